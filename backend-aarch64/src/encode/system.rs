//! Exceptions, hints, barriers and system registers.

use super::Opcode;
use super::form::Names;
use super::form::syntax::*;

const fn hint(number: u32) -> u32 {
    0b1101010100_0_00_011_0010_0000_000_11111 | number << 5
}

forms! { FORMS;
    //                      11010100 opc imm16 000 LL
    ExceptionOp [Unsigned(5, 16)] {
        SVC "svc"           0b11010100_000_0000000000000000_000_01,
        _ "hvc"             0b11010100_000_0000000000000000_000_10,
        _ "smc"             0b11010100_000_0000000000000000_000_11,
        BRK "brk"           0b11010100_001_0000000000000000_000_00,
        _ "hlt"             0b11010100_010_0000000000000000_000_00,
    }
    Opcode [Unsigned(0, 16)] {
        UDF "udf"           0,
    }
    Opcode [] {
        NOP "nop"           hint(0),
        YIELD "yield"       hint(1),
        _ "wfe"             hint(2),
        _ "wfi"             hint(3),
        _ "sev"             hint(4),
        _ "sevl"            hint(5),
        XPACLRI "xpaclri"   hint(7),
        _ "pacia1716"       hint(8),
        _ "pacib1716"       hint(10),
        _ "autia1716"       hint(12),
        _ "autib1716"       hint(14),
        _ "csdb"            hint(20),
        _ "paciaz"          hint(24),
        PACIASP "paciasp"   hint(25),
        _ "pacibz"          hint(26),
        PACIBSP "pacibsp"   hint(27),
        _ "autiaz"          hint(28),
        AUTIASP "autiasp"   hint(29),
        _ "autibz"          hint(30),
        AUTIBSP "autibsp"   hint(31),
        BTI "bti"           hint(32),
    }
    Opcode [Operand::Named(Names::BranchTarget)] {
        _ "bti"             BTI.0,
    }
    Opcode [Unsigned(5, 7)] {
        _ "hint"            hint(0),
    }
    //                      1101010100 L op0 op1 CRn CRm op2 Rt
    Opcode [] {
        CLREX "clrex"       0b1101010100_0_00_011_0011_1111_010_11111,
        ISB "isb"           0b1101010100_0_00_011_0011_1111_110_11111,
    }
    Opcode [Unsigned(8, 4)] {
        _ "clrex"           0b1101010100_0_00_011_0011_0000_010_11111,
    }
    BarrierOp [Operand::Named(Names::Barrier)] {
        DSB "dsb"           0b1101010100_0_00_011_0011_0000_100_11111,
        DMB "dmb"           0b1101010100_0_00_011_0011_0000_101_11111,
    }
    BarrierOp [Operand::Named(Names::InstructionBarrier)] {
        _ "isb"             0b1101010100_0_00_011_0011_0000_110_11111,
    }
    Opcode [Operand::Named(Names::ProcessorState), Unsigned(8, 4)] {
        _ "msr"             0b1101010100_0_00_000_0100_0000_000_11111,
    }
    Opcode [Operand::Named(Names::DataCache), XD] {
        _ "dc"              0b1101010100_0_01_000_0000_0000_000_00000,
    }
    Opcode [Operand::Named(Names::InstructionCache), XD] {
        _ "ic"              0b1101010100_0_01_000_0000_0000_000_00000,
    }
    Opcode [Operand::Named(Names::WholeInstructionCache)] {
        _ "ic"              0b1101010100_0_01_000_0000_0000_000_11111,
    }
    Opcode [Operand::Named(Names::Translation), XD] {
        _ "at"              0b1101010100_0_01_000_0000_0000_000_00000,
    }
    Opcode [Operand::Named(Names::Tlb), XD] {
        _ "tlbi"            0b1101010100_0_01_000_0000_0000_000_00000,
    }
    Opcode [Operand::Named(Names::WholeTlb)] {
        _ "tlbi"            0b1101010100_0_01_000_0000_0000_000_11111,
    }
    SystemMoveOp [Operand::Named(Names::SystemRegister), XD] {
        MSR "msr"           0b1101010100_0_10_000_0000_0000_000_00000,
    }
    SystemMoveOp [XD, Operand::Named(Names::SystemRegister)] {
        MRS "mrs"           0b1101010100_1_10_000_0000_0000_000_00000,
    }
}

/// The landing pad of an indirect call.
pub const BTI_C: Opcode = Opcode(BTI.0 | 0b01 << 6);
/// The landing pad of an indirect jump.
pub const BTI_J: Opcode = Opcode(BTI.0 | 0b10 << 6);

encoders! {
    ExceptionOp(self, comment: u16) => (comment as u32) << 5;
    BarrierOp(self, barrier: Barrier) => (barrier as u32) << 8;
    SystemMoveOp(self, register: SystemRegister) => register.0 << 5;
}

/// What a barrier orders. The value is the `CRm` field.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Barrier {
    IshLd = 0b1001,
    IshSt = 0b1010,
    Ish = 0b1011,
    Sy = 0b1111,
}

/// The fields `op0:op1:CRn:CRm:op2`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct SystemRegister(pub(crate) u32);

impl SystemRegister {
    pub const NZCV: Self = Self::new(3, 3, 4, 2, 0);
    pub const FPCR: Self = Self::new(3, 3, 4, 4, 0);
    pub const FPSR: Self = Self::new(3, 3, 4, 4, 1);
    pub const TPIDR_EL0: Self = Self::new(3, 3, 13, 0, 2);

    pub(crate) const fn new(op0: u32, op1: u32, crn: u32, crm: u32, op2: u32) -> Self {
        Self(op0 << 14 | op1 << 11 | crn << 7 | crm << 3 | op2)
    }
}
