//! Integer data processing.

use super::form::syntax::*;
use super::form::{BitfieldSyntax, Sense};
use super::{AddImm, CompareImm, Condition, Extend, Flags, LogicalImm, Opcode, Shift, ShiftKind, WideImm, Width};

const IMM12: Operand = Operand::AddImm(Sense::Same);
const NEGATED_IMM12: Operand = Operand::AddImm(Sense::Opposite);
const MASK: Operand = Operand::LogicalImm(Sense::Same);
const SHIFTED: Operand = Operand::Shifted { rotates: false };
const ROTATED: Operand = Operand::Shifted { rotates: true };
const EXTENDED: Operand = Operand::Extended;
const NZCV: Operand = Unsigned(0, 4);

forms! { FORMS;
    //                      sf op S 100010 sh imm12 Rn Rd
    AddImmOp [RD_SP, RN_SP, IMM12] {
        ADD_IMM "add"       0b0_0_0_100010_0_000000000000_00000_00000,
        SUB_IMM "sub"       0b0_1_0_100010_0_000000000000_00000_00000,
    }
    AddImmOp [RD, RN_SP, IMM12] {
        ADDS_IMM "adds"     0b0_0_1_100010_0_000000000000_00000_00000,
        SUBS_IMM "subs"     0b0_1_1_100010_0_000000000000_00000_00000,
    }
    //                      sf op S 01011 shift 0 Rm imm6 Rn Rd
    ShiftedOp [RD, RN, SHIFTED] {
        ADD "add"           0b0_0_0_01011_00_0_00000_000000_00000_00000,
        ADDS "adds"         0b0_0_1_01011_00_0_00000_000000_00000_00000,
        SUB "sub"           0b0_1_0_01011_00_0_00000_000000_00000_00000,
        SUBS "subs"         0b0_1_1_01011_00_0_00000_000000_00000_00000,
    }
    //                      sf op S 01011 00 1 Rm option imm3 Rn Rd
    ExtendedOp [RD_SP, RN_SP, EXTENDED] {
        ADD_EXT "add"       0b0_0_0_01011_00_1_00000_000_000_00000_00000,
        SUB_EXT "sub"       0b0_1_0_01011_00_1_00000_000_000_00000_00000,
    }
    ExtendedOp [RD, RN_SP, EXTENDED] {
        ADDS_EXT "adds"     0b0_0_1_01011_00_1_00000_000_000_00000_00000,
        SUBS_EXT "subs"     0b0_1_1_01011_00_1_00000_000_000_00000_00000,
    }
    //                      sf opc 01010 shift N Rm imm6 Rn Rd
    ShiftedOp [RD, RN, ROTATED] {
        AND "and"           0b0_00_01010_00_0_00000_000000_00000_00000,
        BIC "bic"           0b0_00_01010_00_1_00000_000000_00000_00000,
        ORR "orr"           0b0_01_01010_00_0_00000_000000_00000_00000,
        ORN "orn"           0b0_01_01010_00_1_00000_000000_00000_00000,
        EOR "eor"           0b0_10_01010_00_0_00000_000000_00000_00000,
        EON "eon"           0b0_10_01010_00_1_00000_000000_00000_00000,
        ANDS "ands"         0b0_11_01010_00_0_00000_000000_00000_00000,
        BICS "bics"         0b0_11_01010_00_1_00000_000000_00000_00000,
    }
    //                      sf opc 100100 N immr imms Rn Rd
    LogicalImmOp [RD_SP, RN, MASK] {
        AND_IMM "and"       0b0_00_100100_0_000000_000000_00000_00000,
        ORR_IMM "orr"       0b0_01_100100_0_000000_000000_00000_00000,
        EOR_IMM "eor"       0b0_10_100100_0_000000_000000_00000_00000,
    }
    LogicalImmOp [RD, RN, MASK] {
        ANDS_IMM "ands"     0b0_11_100100_0_000000_000000_00000_00000,
    }
    //                      sf opc 100101 hw imm16 Rd
    MoveWideOp [RD, Operand::WideImm] {
        MOVN "movn"         0b0_00_100101_00_0000000000000000_00000,
        MOVZ "movz"         0b0_10_100101_00_0000000000000000_00000,
        MOVK "movk"         0b0_11_100101_00_0000000000000000_00000,
    }
    //                      sf opc 100110 N immr imms Rn Rd
    BitfieldOp [RD, RN, Operand::Bitfield(BitfieldSyntax::Raw)] {
        SBFM "sbfm"         0b0_00_100110_0_000000_000000_00000_00000,
        BFM "bfm"           0b0_01_100110_0_000000_000000_00000_00000,
        UBFM "ubfm"         0b0_10_100110_0_000000_000000_00000_00000,
    }
    //                      sf 00 100111 N 0 Rm imms Rn Rd
    ExtractOp [RD, RN, RM, Operand::ExtractPosition] {
        EXTR "extr"         0b0_00_100111_0_0_00000_000000_00000_00000,
    }
    //                      sf op S 11010000 Rm 000000 Rn Rd
    RegisterOp [RD, RN, RM] {
        ADC "adc"           0b0_0_0_11010000_00000_000000_00000_00000,
        ADCS "adcs"         0b0_0_1_11010000_00000_000000_00000_00000,
        SBC "sbc"           0b0_1_0_11010000_00000_000000_00000_00000,
        SBCS "sbcs"         0b0_1_1_11010000_00000_000000_00000_00000,
    }
    //                      sf op 1 11010010 Rm/imm5 cond imm 0 Rn 0 nzcv
    ConditionalCompareOp [RN, RM, NZCV, Operand::Condition] {
        CCMN "ccmn"         0b0_0_1_11010010_00000_0000_0_0_00000_0_0000,
        CCMP "ccmp"         0b0_1_1_11010010_00000_0000_0_0_00000_0_0000,
    }
    ConditionalCompareImmOp [RN, Unsigned(16, 5), NZCV, Operand::Condition] {
        CCMN_IMM "ccmn"     0b0_0_1_11010010_00000_0000_1_0_00000_0_0000,
        CCMP_IMM "ccmp"     0b0_1_1_11010010_00000_0000_1_0_00000_0_0000,
    }
    //                      sf op 0 11010100 Rm cond op2 Rn Rd
    SelectOp [RD, RN, RM, Operand::Condition] {
        CSEL "csel"         0b0_0_0_11010100_00000_0000_00_00000_00000,
        CSINC "csinc"       0b0_0_0_11010100_00000_0000_01_00000_00000,
        CSINV "csinv"       0b0_1_0_11010100_00000_0000_00_00000_00000,
        CSNEG "csneg"       0b0_1_0_11010100_00000_0000_01_00000_00000,
    }
    //                      sf 0 0 11010110 Rm opcode Rn Rd
    RegisterOp [RD, RN, RM] {
        UDIV "udiv"         0b0_0_0_11010110_00000_000010_00000_00000,
        SDIV "sdiv"         0b0_0_0_11010110_00000_000011_00000_00000,
        LSLV "lslv"         0b0_0_0_11010110_00000_001000_00000_00000,
        LSRV "lsrv"         0b0_0_0_11010110_00000_001001_00000_00000,
        ASRV "asrv"         0b0_0_0_11010110_00000_001010_00000_00000,
        RORV "rorv"         0b0_0_0_11010110_00000_001011_00000_00000,
    }
    Opcode [WD, WN, WM] {
        CRC32B "crc32b"     0b0_0_0_11010110_00000_010000_00000_00000,
        CRC32H "crc32h"     0b0_0_0_11010110_00000_010001_00000_00000,
        CRC32W "crc32w"     0b0_0_0_11010110_00000_010010_00000_00000,
        CRC32CB "crc32cb"   0b0_0_0_11010110_00000_010100_00000_00000,
        CRC32CH "crc32ch"   0b0_0_0_11010110_00000_010101_00000_00000,
        CRC32CW "crc32cw"   0b0_0_0_11010110_00000_010110_00000_00000,
    }
    Opcode [WD, WN, XM] {
        CRC32X "crc32x"     0b1_0_0_11010110_00000_010011_00000_00000,
        CRC32CX "crc32cx"   0b1_0_0_11010110_00000_010111_00000_00000,
    }
    //                      sf 1 0 11010110 00000 opcode Rn Rd
    RegisterOp [RD, RN] {
        RBIT "rbit"         0b0_1_0_11010110_00000_000000_00000_00000,
        REV16 "rev16"       0b0_1_0_11010110_00000_000001_00000_00000,
        CLZ "clz"           0b0_1_0_11010110_00000_000100_00000_00000,
        CLS "cls"           0b0_1_0_11010110_00000_000101_00000_00000,
    }
    Opcode [WD, WN] {
        REV_W "rev"         0b0_1_0_11010110_00000_000010_00000_00000,
    }
    Opcode [XD, XN] {
        REV32 "rev32"       0b1_1_0_11010110_00000_000010_00000_00000,
        REV_X "rev"         0b1_1_0_11010110_00000_000011_00000_00000,
        _ "rev64"           REV_X.0,
    }
    //                      sf 00 11011 op31 Rm o0 Ra Rn Rd
    RegisterOp [RD, RN, RM, RA] {
        MADD "madd"         0b0_00_11011_000_00000_0_00000_00000_00000,
        MSUB "msub"         0b0_00_11011_000_00000_1_00000_00000_00000,
    }
    Opcode [XD, WN, WM, XA] {
        SMADDL "smaddl"     0b1_00_11011_001_00000_0_00000_00000_00000,
        SMSUBL "smsubl"     0b1_00_11011_001_00000_1_00000_00000_00000,
        UMADDL "umaddl"     0b1_00_11011_101_00000_0_00000_00000_00000,
        UMSUBL "umsubl"     0b1_00_11011_101_00000_1_00000_00000_00000,
    }
    Opcode [XD, XN, XM] {
        SMULH "smulh"       0b1_00_11011_010_00000_0_11111_00000_00000,
        UMULH "umulh"       0b1_00_11011_110_00000_0_11111_00000_00000,
    }
}

const INSERTED: Operand = Operand::Bitfield(BitfieldSyntax::Insert);
const EXTRACTED: Operand = Operand::Bitfield(BitfieldSyntax::Extract);
const RIGHT_SHIFT: Operand = Operand::Bitfield(BitfieldSyntax::ShiftRight);
const BOTH_SOURCES: Operand = General(NAndM, WidthRule::Bit(31));

aliases! { ALIASES;
    "mov"    [RD, RM]                                   ORR.0 | ZR_N,
    "mov"    [Operand::StackMove]                       ADD_IMM.0,
    "mov"    [RD, Operand::WideValue(Sense::Same)]      MOVZ.0,
    "mov"    [RD, Operand::WideValue(Sense::Opposite)]  MOVN.0,
    "mov"    [RD_SP, Operand::MaskValue]                ORR_IMM.0 | ZR_N,
    "mvn"    [RD, ROTATED]                              ORN.0 | ZR_N,
    "cmp"    [RN_SP, IMM12]                             SUBS_IMM.0 | ZR_D,
    "cmn"    [RN_SP, IMM12]                             ADDS_IMM.0 | ZR_D,
    "cmp"    [RN, SHIFTED]                              SUBS.0 | ZR_D,
    "cmn"    [RN, SHIFTED]                              ADDS.0 | ZR_D,
    "cmp"    [RN_SP, EXTENDED]                          SUBS_EXT.0 | ZR_D,
    "cmn"    [RN_SP, EXTENDED]                          ADDS_EXT.0 | ZR_D,
    "tst"    [RN, MASK]                                 ANDS_IMM.0 | ZR_D,
    "tst"    [RN, ROTATED]                              ANDS.0 | ZR_D,
    "neg"    [RD, SHIFTED]                              SUB.0 | ZR_N,
    "negs"   [RD, SHIFTED]                              SUBS.0 | ZR_N,
    "ngc"    [RD, RM]                                   SBC.0 | ZR_N,
    "ngcs"   [RD, RM]                                   SBCS.0 | ZR_N,
    "add"    [RD_SP, RN_SP, NEGATED_IMM12]              SUB_IMM.0,
    "sub"    [RD_SP, RN_SP, NEGATED_IMM12]              ADD_IMM.0,
    "adds"   [RD, RN_SP, NEGATED_IMM12]                 SUBS_IMM.0,
    "subs"   [RD, RN_SP, NEGATED_IMM12]                 ADDS_IMM.0,
    "cmp"    [RN_SP, NEGATED_IMM12]                     ADDS_IMM.0 | ZR_D,
    "cmn"    [RN_SP, NEGATED_IMM12]                     SUBS_IMM.0 | ZR_D,
    "bic"    [RD_SP, RN, Operand::LogicalImm(Sense::Opposite)] AND_IMM.0,
    "sxtb"   [WD, WN]                                   SBFM.extract(Width::W, 0, 8).0,
    "sxth"   [WD, WN]                                   SBFM.extract(Width::W, 0, 16).0,
    "sxtb"   [XD, WN]                                   SBFM.extract(Width::X, 0, 8).0,
    "sxth"   [XD, WN]                                   SBFM.extract(Width::X, 0, 16).0,
    "sxtw"   [XD, WN]                                   SBFM.extract(Width::X, 0, 32).0,
    "uxtb"   [WD, WN]                                   UBFM.extract(Width::W, 0, 8).0,
    "uxth"   [WD, WN]                                   UBFM.extract(Width::W, 0, 16).0,
    "uxtw"   [XD, WM]                                   ORR.0 | ZR_N,
    "asr"    [RD, RN, RIGHT_SHIFT]                      SBFM.0,
    "lsr"    [RD, RN, RIGHT_SHIFT]                      UBFM.0,
    "lsl"    [RD, RN, Operand::Bitfield(BitfieldSyntax::ShiftLeft)] UBFM.0,
    "sbfx"   [RD, RN, EXTRACTED]                        SBFM.0,
    "bfxil"  [RD, RN, EXTRACTED]                        BFM.0,
    "ubfx"   [RD, RN, EXTRACTED]                        UBFM.0,
    "sbfiz"  [RD, RN, INSERTED]                         SBFM.0,
    "bfc"    [RD, INSERTED]                             BFM.0 | ZR_N,
    "bfi"    [RD, RN, INSERTED]                         BFM.0,
    "ubfiz"  [RD, RN, INSERTED]                         UBFM.0,
    "ror"    [RD, BOTH_SOURCES, Operand::ExtractPosition] EXTR.0,
    "lsl"    [RD, RN, RM]                               LSLV.0,
    "lsr"    [RD, RN, RM]                               LSRV.0,
    "asr"    [RD, RN, RM]                               ASRV.0,
    "ror"    [RD, RN, RM]                               RORV.0,
    "cset"   [RD, Operand::InvertedCondition]           CSINC.0 | ZR_N | ZR_M,
    "csetm"  [RD, Operand::InvertedCondition]           CSINV.0 | ZR_N | ZR_M,
    "cinc"   [RD, BOTH_SOURCES, Operand::InvertedCondition] CSINC.0,
    "cinv"   [RD, BOTH_SOURCES, Operand::InvertedCondition] CSINV.0,
    "cneg"   [RD, BOTH_SOURCES, Operand::InvertedCondition] CSNEG.0,
    "mul"    [RD, RN, RM]                               MADD.0 | ZR_A,
    "mneg"   [RD, RN, RM]                               MSUB.0 | ZR_A,
    "smull"  [XD, WN, WM]                               SMADDL.0 | ZR_A,
    "smnegl" [XD, WN, WM]                               SMSUBL.0 | ZR_A,
    "umull"  [XD, WN, WM]                               UMADDL.0 | ZR_A,
    "umnegl" [XD, WN, WM]                               UMSUBL.0 | ZR_A,
}

encoders! {
    /// Takes registers only.
    RegisterOp(self, width: Width) => width.sf();
    AddImmOp(self, width: Width, value: AddImm) => width.sf() | value.0;
    ShiftedOp(self, width: Width, shift: Shift) => width.sf() | shift.0;
    ExtendedOp(self, width: Width, extend: Extend) => width.sf() | extend.0;
    LogicalImmOp(self, width: Width, mask: LogicalImm) => width.sf() | mask.0;
    MoveWideOp(self, width: Width, value: WideImm) => width.sf() | value.0;
    /// Both numbers count modulo the width.
    BitfieldOp(self, width: Width, immr: u32, imms: u32) => sf_and_n(width) | modulo(width, immr) << 16 | modulo(width, imms) << 10;
    /// Takes the bits of `rn:rm` from `position` up; with one register in both fields, it rotates right.
    ExtractOp(self, width: Width, position: u32) => sf_and_n(width) | modulo(width, position) << 10;
    SelectOp(self, width: Width, condition: Condition) => width.sf() | (condition as u32) << 12;
    /// Compares if `condition` holds, and sets the flags to `otherwise` if not.
    ConditionalCompareOp(self, width: Width, condition: Condition, otherwise: Flags) =>
        width.sf() | (condition as u32) << 12 | otherwise.0;
    ConditionalCompareImmOp(self, width: Width, value: CompareImm, condition: Condition, otherwise: Flags) =>
        width.sf() | value.0 | (condition as u32) << 12 | otherwise.0;
}

#[inline]
const fn sf_and_n(width: Width) -> u32 {
    width.sf() | (width as u32) << 22
}

#[inline]
const fn modulo(width: Width, position: u32) -> u32 {
    position & (width.bits() - 1)
}

impl BitfieldOp {
    /// `ubfx`, `sbfx` or `bfxil`, and so the extensions: moves `length` bits from `lowest` to bit 0.
    #[inline]
    pub const fn extract(self, width: Width, lowest: u32, length: u32) -> Opcode {
        debug_assert!(length > 0 && lowest + length <= width.bits());
        self.encode(width, lowest, lowest + length - 1)
    }

    /// `ubfiz`, `sbfiz` or `bfi`: moves `length` bits from bit 0 to `lowest`.
    #[inline]
    pub const fn insert(self, width: Width, lowest: u32, length: u32) -> Opcode {
        debug_assert!(length > 0 && lowest + length <= width.bits());
        self.encode(width, lowest.wrapping_neg(), length - 1)
    }
}

/// Shifts `rn` by `amount` modulo the width. A rotation needs the same register in `rm`.
#[inline]
pub const fn shift_imm(width: Width, kind: ShiftKind, amount: u32) -> Opcode {
    let amount = modulo(width, amount);
    match kind {
        ShiftKind::Lsl => UBFM.insert(width, amount, width.bits() - amount),
        ShiftKind::Lsr => UBFM.extract(width, amount, width.bits() - amount),
        ShiftKind::Asr => SBFM.extract(width, amount, width.bits() - amount),
        ShiftKind::Ror => EXTR.encode(width, amount),
    }
}

/// The one instruction that puts `value` in `rd`, if there is one. Bits beyond `width` are ignored.
#[inline]
pub const fn move_imm(width: Width, value: u64) -> Option<Opcode> {
    let all = u64::MAX >> (64 - width.bits());
    if let Some(value) = WideImm::new(value & all) {
        Some(MOVZ.encode(width, value))
    } else if let Some(complement) = WideImm::new(!value & all) {
        Some(MOVN.encode(width, complement))
    } else if let Some(mask) = LogicalImm::new(width, value) {
        Some(ORR_IMM.encode(width, mask).rn(super::ZR))
    } else {
        None
    }
}
