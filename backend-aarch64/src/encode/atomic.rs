//! Exclusive and ordered accesses, and the atomic operations of the Large System Extensions.
//!
//! Each takes its address from `rn` alone.

use super::form::syntax::*;
use super::{Opcode, Size, Width};

const RT: Operand = General(D, WidthRule::Bit(30));
const RT2: Operand = General(A, WidthRule::Bit(30));
const BASE: Operand = Operand::Base;
/// The size that the mnemonic's last letter gives, or else the register.
const SIZED: Operand = Operand::SizeSuffix;
const ST: Operand = General(D, WidthRule::Suffixed);
const SS: Operand = General(M, WidthRule::Suffixed);

forms! { FORMS;
    //                      size 001000 o2 L o1 Rs o0 Rt2 Rn Rt
    AtomicOp [SIZED, WM, ST, BASE] {
        STXR "stxr"         0b00_001000_0_0_0_00000_0_11111_00000_00000,
        STLXR "stlxr"       0b00_001000_0_0_0_00000_1_11111_00000_00000,
    }
    AtomicOp [SIZED, ST, BASE] {
        LDXR "ldxr"         0b00_001000_0_1_0_11111_0_11111_00000_00000,
        LDAXR "ldaxr"       0b00_001000_0_1_0_11111_1_11111_00000_00000,
        STLR "stlr"         0b00_001000_1_0_0_11111_1_11111_00000_00000,
        LDAR "ldar"         0b00_001000_1_1_0_11111_1_11111_00000_00000,
        _ "ldapr"           0b00_111000_1_0_1_11111_1_10000_00000_00000,
    }
    AtomicPairOp [WM, RT, RT2, BASE] {
        STXP "stxp"         0b10_001000_0_0_1_00000_0_00000_00000_00000,
        STLXP "stlxp"       0b10_001000_0_0_1_00000_1_00000_00000_00000,
    }
    AtomicPairOp [RT, RT2, BASE] {
        LDXP "ldxp"         0b10_001000_0_1_1_11111_0_00000_00000_00000,
        LDAXP "ldaxp"       0b10_001000_0_1_1_11111_1_00000_00000_00000,
    }
    AtomicOp [SIZED, SS, ST, BASE] {
        CAS "cas"           0b00_001000_1_0_1_00000_0_11111_00000_00000,
        CASA "casa"         0b00_001000_1_1_1_00000_0_11111_00000_00000,
        CASL "casl"         0b00_001000_1_0_1_00000_1_11111_00000_00000,
        CASAL "casal"       0b00_001000_1_1_1_00000_1_11111_00000_00000,
    }
    AtomicPairOp [Operand::GeneralPair(M), Operand::GeneralPair(D), BASE] {
        CASP "casp"         0b00_001000_0_0_1_00000_0_11111_00000_00000,
        CASPA "caspa"       0b00_001000_0_1_1_00000_0_11111_00000_00000,
        CASPL "caspl"       0b00_001000_0_0_1_00000_1_11111_00000_00000,
        CASPAL "caspal"     0b00_001000_0_1_1_00000_1_11111_00000_00000,
    }
    //                      size 111000 A R 1 Rs o3 opc 00 Rn Rt
    ModifyOp [Operand::OrderingSuffix, SIZED, SS, ST, BASE] {
        LDADD "ldadd"       0b00_111000_0_0_1_00000_0_000_00_00000_00000,
        LDCLR "ldclr"       0b00_111000_0_0_1_00000_0_001_00_00000_00000,
        LDEOR "ldeor"       0b00_111000_0_0_1_00000_0_010_00_00000_00000,
        LDSET "ldset"       0b00_111000_0_0_1_00000_0_011_00_00000_00000,
        LDSMAX "ldsmax"     0b00_111000_0_0_1_00000_0_100_00_00000_00000,
        LDSMIN "ldsmin"     0b00_111000_0_0_1_00000_0_101_00_00000_00000,
        LDUMAX "ldumax"     0b00_111000_0_0_1_00000_0_110_00_00000_00000,
        LDUMIN "ldumin"     0b00_111000_0_0_1_00000_0_111_00_00000_00000,
        SWP "swp"           0b00_111000_0_0_1_00000_1_000_00_00000_00000,
    }
}

aliases! { ALIASES;
    "stadd"  [Operand::ReleaseSuffix, SIZED, SS, BASE] LDADD.0 | ZR_D,
    "stclr"  [Operand::ReleaseSuffix, SIZED, SS, BASE] LDCLR.0 | ZR_D,
    "steor"  [Operand::ReleaseSuffix, SIZED, SS, BASE] LDEOR.0 | ZR_D,
    "stset"  [Operand::ReleaseSuffix, SIZED, SS, BASE] LDSET.0 | ZR_D,
    "stsmax" [Operand::ReleaseSuffix, SIZED, SS, BASE] LDSMAX.0 | ZR_D,
    "stsmin" [Operand::ReleaseSuffix, SIZED, SS, BASE] LDSMIN.0 | ZR_D,
    "stumax" [Operand::ReleaseSuffix, SIZED, SS, BASE] LDUMAX.0 | ZR_D,
    "stumin" [Operand::ReleaseSuffix, SIZED, SS, BASE] LDUMIN.0 | ZR_D,
}

encoders! {
    /// A store-exclusive puts its status in `rs`. A compare-and-swap expects `rs`, stores `rt` and loads into `rs`.
    AtomicOp(self, size: Size) => size.log2() << 30;
    /// `width` is that of one register.
    AtomicPairOp(self, width: Width) => (width as u32) << 30;
    /// Combines `rs` into memory and loads the old value into `rt`.
    ModifyOp(self, size: Size, acquire: bool, release: bool) =>
        size.log2() << 30 | (acquire as u32) << 23 | (release as u32) << 22;
}
