//! Branches and PC-relative addresses. The distance is left zero, for a [`Reach`] or a relocation to fill.

use super::form::syntax::*;
use super::{Condition, Opcode, Reach, Width};

forms! { FORMS;
    //                      op 00101 imm26
    Opcode [Operand::Target(Reach::Branch26)] {
        B "b"               0b0_00101_00000000000000000000000000,
        BL "bl"             0b1_00101_00000000000000000000000000,
    }
    //                      0101010 0 imm19 0 cond
    ConditionalBranchOp [Operand::ConditionSuffix, Operand::Target(Reach::Branch19)] {
        B_COND "b"          0b0101010_0_0000000000000000000_0_0000,
    }
    //                      sf 011010 op imm19 Rt
    CompareBranchOp [RD, Operand::Target(Reach::Branch19)] {
        CBZ "cbz"           0b0_011010_0_0000000000000000000_00000,
        CBNZ "cbnz"         0b0_011010_1_0000000000000000000_00000,
    }
    //                      b5 011011 op b40 imm14 Rt
    TestBranchOp [Operand::TestedBit, Operand::Target(Reach::Branch14)] {
        TBZ "tbz"           0b0_011011_0_00000_00000000000000_00000,
        TBNZ "tbnz"         0b0_011011_1_00000_00000000000000_00000,
    }
    //                      1101011 opc 11111 op3 Rn op4
    Opcode [] {
        // Returns through x30; it has no open field.
        RET "ret"           0b1101011_0010_11111_000000_11110_00000,
        _ "retaa"           0b1101011_0010_11111_000010_11111_11111,
        _ "retab"           0b1101011_0010_11111_000011_11111_11111,
        _ "eret"            0b1101011_0100_11111_000000_11111_00000,
    }
    Opcode [XN] {
        BR "br"             0b1101011_0000_11111_000000_00000_00000,
        BLR "blr"           0b1101011_0001_11111_000000_00000_00000,
        _ "ret"             0b1101011_0010_11111_000000_00000_00000,
    }
    //                      op immlo 10000 immhi Rd
    Opcode [XD, Operand::Target(Reach::Adr)] {
        ADR "adr"           0b0_00_10000_0000000000000000000_00000,
    }
    Opcode [XD, Operand::Page] {
        ADRP "adrp"         0b1_00_10000_0000000000000000000_00000,
    }
}

encoders! {
    ConditionalBranchOp(self, condition: Condition) => condition as u32;
    CompareBranchOp(self, width: Width) => width.sf();
    TestBranchOp(self, bit: u32) => (bit >> 5 & 1) << 31 | (bit & 31) << 19;
}

impl Opcode {
    /// A `b.cond`, `cbz`, `cbnz`, `tbz` or `tbnz` that is taken exactly when this one is not.
    #[inline]
    pub const fn inverted_branch(self) -> Self {
        let tests_flags = self.0 >> 24 == B_COND.0 >> 24;
        Self(self.0 ^ if tests_flags { 1 } else { CBZ.0 ^ CBNZ.0 })
    }
}
