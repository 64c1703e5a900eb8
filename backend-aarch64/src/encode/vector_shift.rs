//! Advanced SIMD shifts by an immediate.

use super::form::syntax::*;
use super::{Arrangement, Opcode};

const BHSD: Operand = Elements(ElementField::Immh, of::B | of::H | of::S | of::D);
const BHS: Operand = Elements(ElementField::Immh, of::B | of::H | of::S);
const SD: Operand = Elements(ElementField::Immh, of::S | of::D);
const ONLY_D: Operand = Elements(ElementField::Immh, of::D);
const LEFT: Operand = Operand::LeftShift;
const RIGHT: Operand = Operand::RightShift;

forms! { FORMS;
    //                          0 Q U 011110 immh immb opcode 1 Rn Rd
    RightShiftOp [BHSD, VD, VN, RIGHT] {
        SSHR_V "sshr"           0b0_0_0_011110_0000_000_00000_1_00000_00000,
        USHR_V "ushr"           0b0_0_1_011110_0000_000_00000_1_00000_00000,
        SSRA_V "ssra"           0b0_0_0_011110_0000_000_00010_1_00000_00000,
        USRA_V "usra"           0b0_0_1_011110_0000_000_00010_1_00000_00000,
        SRSHR_V "srshr"         0b0_0_0_011110_0000_000_00100_1_00000_00000,
        URSHR_V "urshr"         0b0_0_1_011110_0000_000_00100_1_00000_00000,
        SRSRA_V "srsra"         0b0_0_0_011110_0000_000_00110_1_00000_00000,
        URSRA_V "ursra"         0b0_0_1_011110_0000_000_00110_1_00000_00000,
        SRI_V "sri"             0b0_0_1_011110_0000_000_01000_1_00000_00000,
    }
    LeftShiftOp [BHSD, VD, VN, LEFT] {
        SHL_V "shl"             0b0_0_0_011110_0000_000_01010_1_00000_00000,
        SLI_V "sli"             0b0_0_1_011110_0000_000_01010_1_00000_00000,
        SQSHLU_V "sqshlu"       0b0_0_1_011110_0000_000_01100_1_00000_00000,
        SQSHL_IMM_V "sqshl"     0b0_0_0_011110_0000_000_01110_1_00000_00000,
        UQSHL_IMM_V "uqshl"     0b0_0_1_011110_0000_000_01110_1_00000_00000,
    }
    RightShiftOp [UpperHalf, BHS, VD, WIDE_N, RIGHT] {
        SHRN_V "shrn"           0b0_0_0_011110_0000_000_10000_1_00000_00000,
        SQSHRUN_V "sqshrun"     0b0_0_1_011110_0000_000_10000_1_00000_00000,
        RSHRN_V "rshrn"         0b0_0_0_011110_0000_000_10001_1_00000_00000,
        SQRSHRUN_V "sqrshrun"   0b0_0_1_011110_0000_000_10001_1_00000_00000,
        SQSHRN_V "sqshrn"       0b0_0_0_011110_0000_000_10010_1_00000_00000,
        UQSHRN_V "uqshrn"       0b0_0_1_011110_0000_000_10010_1_00000_00000,
        SQRSHRN_V "sqrshrn"     0b0_0_0_011110_0000_000_10011_1_00000_00000,
        UQRSHRN_V "uqrshrn"     0b0_0_1_011110_0000_000_10011_1_00000_00000,
    }
    LeftShiftOp [UpperHalf, BHS, WIDE_D, VN, LEFT] {
        SSHLL_V "sshll"         0b0_0_0_011110_0000_000_10100_1_00000_00000,
        USHLL_V "ushll"         0b0_0_1_011110_0000_000_10100_1_00000_00000,
    }
    RightShiftOp [SD, VD, VN, RIGHT] {
        SCVTF_FIXED_V "scvtf"   0b0_0_0_011110_0000_000_11100_1_00000_00000,
        UCVTF_FIXED_V "ucvtf"   0b0_0_1_011110_0000_000_11100_1_00000_00000,
        FCVTZS_FIXED_V "fcvtzs" 0b0_0_0_011110_0000_000_11111_1_00000_00000,
        FCVTZU_FIXED_V "fcvtzu" 0b0_0_1_011110_0000_000_11111_1_00000_00000,
    }
}

aliases! { ALIASES;
    "sxtl" [UpperHalf, BHS, WIDE_D, VN] SSHLL_V.0,
    "uxtl" [UpperHalf, BHS, WIDE_D, VN] USHLL_V.0,
}

aliases! { SCALARS;
    "sshr"     [ONLY_D, ED, EN, RIGHT]                     SSHR_V.0 | SCALAR,
    "ushr"     [ONLY_D, ED, EN, RIGHT]                     USHR_V.0 | SCALAR,
    "ssra"     [ONLY_D, ED, EN, RIGHT]                     SSRA_V.0 | SCALAR,
    "usra"     [ONLY_D, ED, EN, RIGHT]                     USRA_V.0 | SCALAR,
    "srshr"    [ONLY_D, ED, EN, RIGHT]                     SRSHR_V.0 | SCALAR,
    "urshr"    [ONLY_D, ED, EN, RIGHT]                     URSHR_V.0 | SCALAR,
    "srsra"    [ONLY_D, ED, EN, RIGHT]                     SRSRA_V.0 | SCALAR,
    "ursra"    [ONLY_D, ED, EN, RIGHT]                     URSRA_V.0 | SCALAR,
    "sri"      [ONLY_D, ED, EN, RIGHT]                     SRI_V.0 | SCALAR,
    "shl"      [ONLY_D, ED, EN, LEFT]                      SHL_V.0 | SCALAR,
    "sli"      [ONLY_D, ED, EN, LEFT]                      SLI_V.0 | SCALAR,
    "scvtf"    [SD, ED, EN, RIGHT]                         SCVTF_FIXED_V.0 | SCALAR,
    "ucvtf"    [SD, ED, EN, RIGHT]                         UCVTF_FIXED_V.0 | SCALAR,
    "fcvtzs"   [SD, ED, EN, RIGHT]                         FCVTZS_FIXED_V.0 | SCALAR,
    "fcvtzu"   [SD, ED, EN, RIGHT]                         FCVTZU_FIXED_V.0 | SCALAR,
    "sqshlu"   [BHSD, ED, EN, LEFT]                        SQSHLU_V.0 | SCALAR,
    "sqshl"    [BHSD, ED, EN, LEFT]                        SQSHL_IMM_V.0 | SCALAR,
    "uqshl"    [BHSD, ED, EN, LEFT]                        UQSHL_IMM_V.0 | SCALAR,
    "sqshrun"  [BHS, ED, WIDE_EN, RIGHT]                   SQSHRUN_V.0 | SCALAR,
    "sqrshrun" [BHS, ED, WIDE_EN, RIGHT]                   SQRSHRUN_V.0 | SCALAR,
    "sqshrn"   [BHS, ED, WIDE_EN, RIGHT]                   SQSHRN_V.0 | SCALAR,
    "uqshrn"   [BHS, ED, WIDE_EN, RIGHT]                   UQSHRN_V.0 | SCALAR,
    "sqrshrn"  [BHS, ED, WIDE_EN, RIGHT]                   SQRSHRN_V.0 | SCALAR,
    "uqrshrn"  [BHS, ED, WIDE_EN, RIGHT]                   UQRSHRN_V.0 | SCALAR,
}

encoders! {
    /// By less than the element's bits. A widening shift takes the narrow `shape`, and extends if `amount` is zero.
    LeftShiftOp(self, shape: Arrangement, amount: u32) => shape.q() | (shape.element.bits() + amount) << 16;
    /// By one to all of the element's bits. A narrowing shift takes the narrow `shape`.
    RightShiftOp(self, shape: Arrangement, amount: u32) => shape.q() | (2 * shape.element.bits() - amount) << 16;
}
