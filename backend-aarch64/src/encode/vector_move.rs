//! Advanced SIMD instructions that move data: lanes, permutations, constants, and loads and stores of structures.

use super::form::syntax::*;
use super::{Arrangement, BytesOp, FloatImm, Opcode, Precision, VectorOp, Width};

const EVERY: u8 = of::B | of::H | of::S | of::D;
const BY_IMM5: Operand = Elements(ElementField::Imm5, EVERY);
const LANE_D: Operand = Operand::Lane(D, SizeRule::Element, LaneField::Imm5);
const LANE_N: Operand = Operand::Lane(N, SizeRule::Element, LaneField::Imm5);
const SOURCE_LANE: Operand = Operand::Lane(N, SizeRule::Element, LaneField::Imm4);
const GENERAL_N: Operand = General(N, WidthRule::Element);
const DOUBLEWORD: SizeRule = SizeRule::Fixed(Size::D);
const ANY: Operand = Elements(ElementField::Size(10), of::ALL);
const INTERLEAVED: Operand = Elements(ElementField::Size(10), EVERY);
const WHOLE: Operand = Operand::ListAddress { by_element: false };
const BY_ELEMENT: Operand = Operand::ListAddress { by_element: true };

const fn list(count: u8) -> Operand {
    Operand::List(D, count, SizeRule::Element, LengthRule::Q)
}

const fn table(count: u8) -> Operand {
    Operand::List(N, count, SizeRule::Fixed(Size::B), LengthRule::Full)
}

forms! { FORMS;
    //                          0 Q op 01110000 imm5 0 imm4 1 Rn Rd
    DupLaneOp [BY_IMM5, VD, LANE_N] {
        DUP_LANE "dup"          0b0_0_0_01110000_00000_0_0000_1_00000_00000,
    }
    DupOp [BY_IMM5, VD, GENERAL_N] {
        DUP_GENERAL "dup"       0b0_0_0_01110000_00000_0_0001_1_00000_00000,
    }
    LaneOp [BY_IMM5, ED, LANE_N] {
        DUP_SCALAR "dup"        0b0_1_0_11110000_00000_0_0000_1_00000_00000,
    }
    LaneOp [BY_IMM5, LANE_D, GENERAL_N] {
        INS_GENERAL "ins"       0b0_1_0_01110000_00000_0_0011_1_00000_00000,
    }
    InsertLaneOp [BY_IMM5, LANE_D, SOURCE_LANE] {
        INS_LANE "ins"          0b0_1_1_01110000_00000_0_0000_1_00000_00000,
    }
    SignedLaneOp [Elements(ElementField::Imm5, of::B | of::H | of::S4), General(D, WidthRule::Bit(30)), LANE_N] {
        SMOV "smov"             0b0_0_0_01110000_00000_0_0101_1_00000_00000,
    }
    UnsignedLaneOp [Elements(ElementField::Imm5, of::B | of::H | of::S), WD, LANE_N] {
        UMOV "umov"             0b0_0_0_01110000_00000_0_0111_1_00000_00000,
    }
    Opcode [Elements(ElementField::Imm5, of::D), XD, LANE_N] {
        _ "umov"                0b0_1_0_01110000_00000_0_0111_1_00000_00000,
    }
    //                          0 Q 001110 size 0 Rm 0 opcode 10 Rn Rd
    VectorOp [Elements(ElementField::Size(22), EVERY), VD, VN, VM] {
        UZP1_V "uzp1"           0b0_0_001110_00_0_00000_0_001_10_00000_00000,
        TRN1_V "trn1"           0b0_0_001110_00_0_00000_0_010_10_00000_00000,
        ZIP1_V "zip1"           0b0_0_001110_00_0_00000_0_011_10_00000_00000,
        UZP2_V "uzp2"           0b0_0_001110_00_0_00000_0_101_10_00000_00000,
        TRN2_V "trn2"           0b0_0_001110_00_0_00000_0_110_10_00000_00000,
        ZIP2_V "zip2"           0b0_0_001110_00_0_00000_0_111_10_00000_00000,
    }
    //                          0 Q 101110 000 Rm 0 imm4 0 Rn Rd
    ExtractBytesOp [BYTES_D, BYTES_N, BYTES_M, Operand::BytePosition] {
        EXT_V "ext"             0b0_0_101110_000_00000_0_0000_0_00000_00000,
    }
    //                          0 Q 001110 000 Rm 0 len op 00 Rn Rd
    BytesOp [BYTES_D, table(1), BYTES_M] {
        TBL1 "tbl"              0b0_0_001110_000_00000_0_00_0_00_00000_00000,
        TBX1 "tbx"              0b0_0_001110_000_00000_0_00_1_00_00000_00000,
    }
    BytesOp [BYTES_D, table(2), BYTES_M] {
        TBL2 "tbl"              0b0_0_001110_000_00000_0_01_0_00_00000_00000,
        TBX2 "tbx"              0b0_0_001110_000_00000_0_01_1_00_00000_00000,
    }
    BytesOp [BYTES_D, table(3), BYTES_M] {
        TBL3 "tbl"              0b0_0_001110_000_00000_0_10_0_00_00000_00000,
        TBX3 "tbx"              0b0_0_001110_000_00000_0_10_1_00_00000_00000,
    }
    BytesOp [BYTES_D, table(4), BYTES_M] {
        TBL4 "tbl"              0b0_0_001110_000_00000_0_11_0_00_00000_00000,
        TBX4 "tbx"              0b0_0_001110_000_00000_0_11_1_00_00000_00000,
    }
    //                          0 Q op 0111100000 abc cmode 01 defgh Rd
    Opcode [Operand::VectorImm { logical: false }] {
        MOVI "movi"             0b0_0_0_0111100000_000_0000_01_00000_00000,
        MVNI "mvni"             0b0_0_1_0111100000_000_0000_01_00000_00000,
    }
    Opcode [Operand::VectorImm { logical: true }] {
        _ "orr"                 0b0_0_0_0111100000_000_0001_01_00000_00000,
        _ "bic"                 0b0_0_1_0111100000_000_0001_01_00000_00000,
    }
    Opcode [BYTES_D, Operand::VectorByte] {
        MOVI_BYTES "movi"       0b0_0_0_0111100000_000_1110_01_00000_00000,
    }
    Opcode [Scalar(D, DOUBLEWORD), Operand::ByteMask] {
        MOVI_D "movi"           0b0_0_1_0111100000_000_1110_01_00000_00000,
    }
    Opcode [Vector(D, DOUBLEWORD, LengthRule::Full), Operand::ByteMask] {
        MOVI_2D "movi"          0b0_1_1_0111100000_000_1110_01_00000_00000,
    }
    Opcode [Vector(D, SizeRule::Fixed(Size::S), LengthRule::Q), Operand::VectorFloatImm] {
        FMOV_IMM_S_V "fmov"     0b0_0_0_0111100000_000_1111_01_00000_00000,
    }
    Opcode [Vector(D, DOUBLEWORD, LengthRule::Full), Operand::VectorFloatImm] {
        FMOV_IMM_2D "fmov"      0b0_1_1_0111100000_000_1111_01_00000_00000,
    }
    //                          0 Q 001100 post L 0 Rm opcode size Rn Rt
    StructureOp [ANY, list(1), WHOLE] {
        ST1 "st1"               0b0_0_001100_0_0_0_00000_0111_00_00000_00000,
        LD1 "ld1"               0b0_0_001100_0_1_0_00000_0111_00_00000_00000,
    }
    StructureOp [ANY, list(2), WHOLE] {
        ST1_X2 "st1"            0b0_0_001100_0_0_0_00000_1010_00_00000_00000,
        LD1_X2 "ld1"            0b0_0_001100_0_1_0_00000_1010_00_00000_00000,
    }
    StructureOp [ANY, list(3), WHOLE] {
        ST1_X3 "st1"            0b0_0_001100_0_0_0_00000_0110_00_00000_00000,
        LD1_X3 "ld1"            0b0_0_001100_0_1_0_00000_0110_00_00000_00000,
    }
    StructureOp [ANY, list(4), WHOLE] {
        ST1_X4 "st1"            0b0_0_001100_0_0_0_00000_0010_00_00000_00000,
        LD1_X4 "ld1"            0b0_0_001100_0_1_0_00000_0010_00_00000_00000,
    }
    StructureOp [INTERLEAVED, list(2), WHOLE] {
        ST2 "st2"               0b0_0_001100_0_0_0_00000_1000_00_00000_00000,
        LD2 "ld2"               0b0_0_001100_0_1_0_00000_1000_00_00000_00000,
    }
    StructureOp [INTERLEAVED, list(3), WHOLE] {
        ST3 "st3"               0b0_0_001100_0_0_0_00000_0100_00_00000_00000,
        LD3 "ld3"               0b0_0_001100_0_1_0_00000_0100_00_00000_00000,
    }
    StructureOp [INTERLEAVED, list(4), WHOLE] {
        ST4 "st4"               0b0_0_001100_0_0_0_00000_0000_00_00000_00000,
        LD4 "ld4"               0b0_0_001100_0_1_0_00000_0000_00_00000_00000,
    }
    //                          0 Q 001101 post L R Rm opcode S size Rn Rt
    StructureOp [ANY, list(1), BY_ELEMENT] {
        LD1R "ld1r"             0b0_0_001101_0_1_0_00000_110_0_00_00000_00000,
    }
    StructureLaneOp [Operand::LaneList(1), BY_ELEMENT] {
        ST1_LANE "st1"          0b0_0_001101_0_0_0_00000_000_0_00_00000_00000,
        LD1_LANE "ld1"          0b0_0_001101_0_1_0_00000_000_0_00_00000_00000,
    }
    StructureOp [ANY, list(2), BY_ELEMENT] {
        LD2R "ld2r"             0b0_0_001101_0_1_1_00000_110_0_00_00000_00000,
    }
    StructureLaneOp [Operand::LaneList(2), BY_ELEMENT] {
        ST2_LANE "st2"          0b0_0_001101_0_0_1_00000_000_0_00_00000_00000,
        LD2_LANE "ld2"          0b0_0_001101_0_1_1_00000_000_0_00_00000_00000,
    }
    StructureOp [ANY, list(3), BY_ELEMENT] {
        LD3R "ld3r"             0b0_0_001101_0_1_0_00000_111_0_00_00000_00000,
    }
    StructureLaneOp [Operand::LaneList(3), BY_ELEMENT] {
        ST3_LANE "st3"          0b0_0_001101_0_0_0_00000_001_0_00_00000_00000,
        LD3_LANE "ld3"          0b0_0_001101_0_1_0_00000_001_0_00_00000_00000,
    }
    StructureOp [ANY, list(4), BY_ELEMENT] {
        LD4R "ld4r"             0b0_0_001101_0_1_1_00000_111_0_00_00000_00000,
    }
    StructureLaneOp [Operand::LaneList(4), BY_ELEMENT] {
        ST4_LANE "st4"          0b0_0_001101_0_0_1_00000_001_0_00_00000_00000,
        LD4_LANE "ld4"          0b0_0_001101_0_1_1_00000_001_0_00_00000_00000,
    }
}

aliases! { ALIASES;
    "mov" [BY_IMM5, ED, LANE_N]                             DUP_SCALAR.0,
    "mov" [BY_IMM5, LANE_D, GENERAL_N]                      INS_GENERAL.0,
    "mov" [BY_IMM5, LANE_D, SOURCE_LANE]                    INS_LANE.0,
    "mov" [Elements(ElementField::Imm5, of::S), WD, LANE_N] UMOV.0,
    "mov" [Elements(ElementField::Imm5, of::D), XD, LANE_N] UMOV.0 | Q,
}

encoders! {
    DupOp(self, shape: Arrangement) => shape.q() | imm5(shape.element, 0);
    DupLaneOp(self, shape: Arrangement, lane: u32) => shape.q() | imm5(shape.element, lane);
    LaneOp(self, element: Size, lane: u32) => imm5(element, lane);
    InsertLaneOp(self, element: Size, to: u32, from: u32) => imm5(element, to) | from << element.log2() << 11;
    /// `width` must exceed the element's.
    SignedLaneOp(self, width: Width, element: Size, lane: u32) => (width as u32) << 30 | imm5(element, lane);
    UnsignedLaneOp(self, element: Size, lane: u32) => (matches!(element, Size::D) as u32) << 30 | imm5(element, lane);
    /// Takes the bytes of `rm:rn` from `first` up.
    ExtractBytesOp(self, full: bool, first: u32) => (full as u32) << 30 | first << 11;
    /// Transfers consecutive registers from `rt` on, at the address in `rn`.
    StructureOp(self, shape: Arrangement) => shape.q() | shape.element.log2() << 10;
    StructureLaneOp(self, element: Size, lane: u32) => structure_lane(element, lane);
}

#[inline]
pub(crate) const fn imm5(element: Size, lane: u32) -> u32 {
    debug_assert!(lane < 16 >> element.log2());
    (2 * lane + 1) << element.log2() << 16
}

/// The fields `Q`, `opcode<2:1>`, `S` and `size` of a load or store of one lane.
#[inline]
pub(crate) const fn structure_lane(element: Size, lane: u32) -> u32 {
    let (opcode, doubleword) = if matches!(element, Size::D) { (2, 1) } else { (element.log2(), 0) };
    let offset = lane << element.log2() | doubleword;
    (offset >> 3) << 30 | opcode << 14 | (offset & 7) << 10
}

/// The fields `abc` and `defgh`.
#[inline]
pub(crate) const fn vector_imm8(value: u32) -> u32 {
    (value >> 5) << 16 | (value & 31) << 5
}

/// One bit for each byte of `pattern`, if each is 0 or 255.
#[inline]
pub(crate) fn byte_mask(pattern: u64) -> Option<u32> {
    pattern
        .to_be_bytes()
        .iter()
        .try_fold(0, |mask, &byte| matches!(byte, 0 | 255).then_some(2 * mask + u32::from(byte & 1)))
}

/// The one instruction that puts `pattern` in the lower half of `rd`, if there is one. The upper half gets the same
/// if `full`, and otherwise zero.
pub fn move_vector_imm(full: bool, pattern: u64) -> Option<Opcode> {
    let with =
        |form: Opcode, cmode: u32, imm8: u32| Opcode(form.0 | u32::from(full) << 30 | cmode << 12 | vector_imm8(imm8));
    let repeats = |bits| pattern.rotate_left(bits) == pattern;
    if let Some(mask) = byte_mask(pattern) {
        return Some(with(MOVI_D, 0, mask));
    }
    if repeats(8) {
        return Some(with(MOVI_BYTES, 0, pattern as u32 & 0xff));
    }
    if !repeats(32) {
        return FloatImm::new(Precision::Double, pattern).filter(|_| full).map(|value| with(FMOV_IMM_2D, 0, value.0));
    }
    let (element, cmode) = if repeats(16) { (0xffff, 0b1000) } else { (u32::MAX, 0b0000) };
    for (form, value) in [(MOVI, pattern as u32 & element), (MVNI, !pattern as u32 & element)] {
        let byte = value.trailing_zeros() / 8;
        if value >> (8 * byte) <= 0xff {
            return Some(with(form, cmode | byte << 1, value >> (8 * byte)));
        }
    }
    FloatImm::new(Precision::Single, pattern & 0xffff_ffff).map(|value| with(FMOV_IMM_S_V, 0, value.0))
}
