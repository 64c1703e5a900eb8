//! Scalar floating-point instructions.

use super::form::syntax::*;
use super::{Condition, Flags, FloatImm, Opcode, Precision, Width};

const FTYPE: SizeRule = SizeRule::Precision(22);
const FD: Operand = Scalar(D, FTYPE);
const FN: Operand = Scalar(N, FTYPE);
const FM: Operand = Scalar(M, FTYPE);
const FA: Operand = Scalar(A, FTYPE);
const DOUBLEWORD: SizeRule = SizeRule::Fixed(Size::D);

forms! { FORMS;
    //                      00011110 ftype 1 opcode 10000 Rn Rd
    FloatOp [FD, FN] {
        FMOV "fmov"         0b00011110_00_1_000000_10000_00000_00000,
        FABS "fabs"         0b00011110_00_1_000001_10000_00000_00000,
        FNEG "fneg"         0b00011110_00_1_000010_10000_00000_00000,
        FSQRT "fsqrt"       0b00011110_00_1_000011_10000_00000_00000,
        FRINTN "frintn"     0b00011110_00_1_001000_10000_00000_00000,
        FRINTP "frintp"     0b00011110_00_1_001001_10000_00000_00000,
        FRINTM "frintm"     0b00011110_00_1_001010_10000_00000_00000,
        FRINTZ "frintz"     0b00011110_00_1_001011_10000_00000_00000,
        FRINTA "frinta"     0b00011110_00_1_001100_10000_00000_00000,
        FRINTX "frintx"     0b00011110_00_1_001110_10000_00000_00000,
        FRINTI "frinti"     0b00011110_00_1_001111_10000_00000_00000,
    }
    FloatConvertOp [Scalar(D, SizeRule::Precision(15)), Scalar(N, SizeRule::OtherPrecision)] {
        FCVT "fcvt"         0b00011110_00_1_000100_10000_00000_00000,
    }
    //                      00011110 ftype 1 Rm opcode 10 Rn Rd
    FloatOp [FD, FN, FM] {
        FMUL "fmul"         0b00011110_00_1_00000_0000_10_00000_00000,
        FDIV "fdiv"         0b00011110_00_1_00000_0001_10_00000_00000,
        FADD "fadd"         0b00011110_00_1_00000_0010_10_00000_00000,
        FSUB "fsub"         0b00011110_00_1_00000_0011_10_00000_00000,
        FMAX "fmax"         0b00011110_00_1_00000_0100_10_00000_00000,
        FMIN "fmin"         0b00011110_00_1_00000_0101_10_00000_00000,
        FMAXNM "fmaxnm"     0b00011110_00_1_00000_0110_10_00000_00000,
        FMINNM "fminnm"     0b00011110_00_1_00000_0111_10_00000_00000,
        FNMUL "fnmul"       0b00011110_00_1_00000_1000_10_00000_00000,
    }
    //                      00011111 ftype o1 Rm o0 Ra Rn Rd
    FloatOp [FD, FN, FM, FA] {
        FMADD "fmadd"       0b00011111_00_0_00000_0_00000_00000_00000,
        FMSUB "fmsub"       0b00011111_00_0_00000_1_00000_00000_00000,
        FNMADD "fnmadd"     0b00011111_00_1_00000_0_00000_00000_00000,
        FNMSUB "fnmsub"     0b00011111_00_1_00000_1_00000_00000_00000,
    }
    //                      00011110 ftype 1 Rm 001000 Rn opc 000
    FloatOp [FN, FM] {
        FCMP "fcmp"         0b00011110_00_1_00000_001000_00000_00_000,
        FCMPE "fcmpe"       0b00011110_00_1_00000_001000_00000_10_000,
    }
    FloatOp [FN, Operand::FloatZero] {
        FCMP_ZERO "fcmp"    0b00011110_00_1_00000_001000_00000_01_000,
        FCMPE_ZERO "fcmpe"  0b00011110_00_1_00000_001000_00000_11_000,
    }
    //                      00011110 ftype 1 Rm cond 01 Rn op nzcv
    FloatConditionalCompareOp [FN, FM, Unsigned(0, 4), Operand::Condition] {
        FCCMP "fccmp"       0b00011110_00_1_00000_0000_01_00000_0_0000,
        FCCMPE "fccmpe"     0b00011110_00_1_00000_0000_01_00000_1_0000,
    }
    //                      00011110 ftype 1 Rm cond 11 Rn Rd
    FloatSelectOp [FD, FN, FM, Operand::Condition] {
        FCSEL "fcsel"       0b00011110_00_1_00000_0000_11_00000_00000,
    }
    //                      00011110 ftype 1 imm8 100 00000 Rd
    FloatImmOp [FD, Operand::FloatImm] {
        FMOV_IMM "fmov"     0b00011110_00_1_00000000_100_00000_00000,
    }
    //                      sf 0011110 ftype 1 rmode opcode 000000 Rn Rd
    FloatIntegerOp [RD, FN] {
        FCVTNS "fcvtns"     0b0_0011110_00_1_00_000_000000_00000_00000,
        FCVTNU "fcvtnu"     0b0_0011110_00_1_00_001_000000_00000_00000,
        FCVTAS "fcvtas"     0b0_0011110_00_1_00_100_000000_00000_00000,
        FCVTAU "fcvtau"     0b0_0011110_00_1_00_101_000000_00000_00000,
        FCVTPS "fcvtps"     0b0_0011110_00_1_01_000_000000_00000_00000,
        FCVTPU "fcvtpu"     0b0_0011110_00_1_01_001_000000_00000_00000,
        FCVTMS "fcvtms"     0b0_0011110_00_1_10_000_000000_00000_00000,
        FCVTMU "fcvtmu"     0b0_0011110_00_1_10_001_000000_00000_00000,
        FCVTZS "fcvtzs"     0b0_0011110_00_1_11_000_000000_00000_00000,
        FCVTZU "fcvtzu"     0b0_0011110_00_1_11_001_000000_00000_00000,
    }
    FloatIntegerOp [FD, RN] {
        SCVTF "scvtf"       0b0_0011110_00_1_00_010_000000_00000_00000,
        UCVTF "ucvtf"       0b0_0011110_00_1_00_011_000000_00000_00000,
    }
    FloatIntegerOp [RD, Scalar(N, SizeRule::OfGeneral)] {
        // The two registers must be equally wide, unless the precision is half.
        FMOV_TO_GENERAL "fmov"      0b0_0011110_00_1_00_110_000000_00000_00000,
    }
    FloatIntegerOp [Scalar(D, SizeRule::OfGeneral), RN] {
        FMOV_FROM_GENERAL "fmov"    0b0_0011110_00_1_00_111_000000_00000_00000,
    }
    Opcode [XD, Operand::Lane(N, DOUBLEWORD, LaneField::One)] {
        FMOV_FROM_UPPER "fmov"      0b1_0011110_10_1_01_110_000000_00000_00000,
    }
    Opcode [Operand::Lane(D, DOUBLEWORD, LaneField::One), XN] {
        FMOV_TO_UPPER "fmov"        0b1_0011110_10_1_01_111_000000_00000_00000,
    }
    //                      sf 0011110 ftype 0 rmode opcode scale Rn Rd
    Opcode [RD, FN, Operand::FractionBits] {
        _ "fcvtzs"          0b0_0011110_00_0_11_000_000000_00000_00000,
        _ "fcvtzu"          0b0_0011110_00_0_11_001_000000_00000_00000,
    }
    Opcode [FD, RN, Operand::FractionBits] {
        _ "scvtf"           0b0_0011110_00_0_00_010_000000_00000_00000,
        _ "ucvtf"           0b0_0011110_00_0_00_011_000000_00000_00000,
    }
}

encoders! {
    /// Takes registers only.
    FloatOp(self, precision: Precision) => precision.ftype();
    /// The two precisions must differ.
    FloatConvertOp(self, to: Precision, from: Precision) => from.ftype() | (to as u32) << 15;
    FloatSelectOp(self, precision: Precision, condition: Condition) => precision.ftype() | (condition as u32) << 12;
    FloatConditionalCompareOp(self, precision: Precision, condition: Condition, otherwise: Flags) =>
        precision.ftype() | (condition as u32) << 12 | otherwise.0;
    FloatImmOp(self, precision: Precision, value: FloatImm) => precision.ftype() | value.0 << 13;
    /// Takes one general and one floating-point register.
    FloatIntegerOp(self, width: Width, precision: Precision) => width.sf() | precision.ftype();
}
