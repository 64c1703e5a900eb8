//! Builtins that concern particular registers. Each becomes inline assembly.

use mcc_middle::Position;
use mcc_middle::ir::{AssemblyOperand, Constraint, InlineAssembly};

use crate::lower::prelude::*;
use crate::tree::SystemRegister;

fn name_of(register: SystemRegister) -> &'static str {
    match register {
        SystemRegister::FloatControl => "fpcr",
        SystemRegister::FloatStatus => "fpsr",
        SystemRegister::ThreadPointer => "tpidr_el0",
    }
}

impl Body<'_> {
    pub(super) fn read_register(&mut self, register: SystemRegister, position: Position) -> Operand {
        let ty = if register == SystemRegister::ThreadPointer { I64 } else { I32 };
        self.with_one_operand(format!("mrs %0, {}", name_of(register)), ty, None, position);
        self.build.result(ty, 0)
    }

    pub(super) fn write_register(&mut self, register: SystemRegister, value: ExprId, position: Position) {
        let value = self.scalar(value);
        self.with_one_operand(format!("msr {}, %0", name_of(register)), I64, Some(value), position);
    }

    /// Without an `input`, the operand is an output.
    fn with_one_operand(&mut self, text: String, ty: ir::Type, input: Option<Operand>, position: Position) {
        let constraint = Constraint::General { zero: false };
        let operands = vec![AssemblyOperand { constraint, ty, input, output: input.is_none(), early_clobber: false }];
        let template = text.into_bytes();
        self.build.assembly(InlineAssembly { template, volatile: true, operands, position, ..Default::default() });
    }

    pub(super) fn save_registers(&mut self, position: Position) {
        let clobbers = (19..=28).map(|number| format!("x{number}")).chain((8..=15).map(|number| format!("d{number}")));
        let clobbers = clobbers.collect();
        self.build.assembly(InlineAssembly { volatile: true, clobbers, position, ..Default::default() });
    }
}
