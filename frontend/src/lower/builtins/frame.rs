//! Walking the chain of frame records, and GCC's own `setjmp` and `longjmp`.

use mcc_middle::Position;
use mcc_middle::ir::{Constraint, InlineAssembly};

use super::super::prelude::*;

/// A frame record holds the caller's record's address, then the return address.
const RETURN_ADDRESS_OFFSET: i64 = 8;

/// The buffer holds x29, where to resume, sp, and x19, which may address the frame. Every other register is given up.
const SET_JUMP: &str = "adr x2, .Lresume%=\n\tmov x3, sp\n\tstp x29, x2, [x0]\n\tstp x3, x19, [x0, #16]\n\tmov x0, #0\n\
    .Lresume%=:\n\thint #36";
const LONG_JUMP: &str = "ldp x2, x19, [x0, #16]\n\tldp x29, x1, [x0]\n\tmov sp, x2\n\tmov x0, #1\n\tbr x1";

impl Body<'_> {
    pub(super) fn frame_address(&mut self, level: ExprId) -> Operand {
        let ExprKind::Int(level) = self.tree[level].kind else { unreachable!("the level is constant") };
        let own = self.build.intrinsic(Intrinsic::FrameAddress, I64, &[]);
        (0..level).fold(own, |record, _| self.build.load(I64, Access::VOLATILE, record))
    }

    pub(super) fn return_address(&mut self, level: ExprId) -> Operand {
        if let ExprKind::Int(0) = self.tree[level].kind {
            return self.build.intrinsic(Intrinsic::ReturnAddress, I64, &[]);
        }
        let record = Pointer::from(self.frame_address(level));
        self.build.load(I64, Access::VOLATILE, record.plus(RETURN_ADDRESS_OFFSET))
    }

    pub(super) fn set_jump(&mut self, buffer: ExprId, position: Position) -> Operand {
        let general = (1..=30).filter(|number| ![19, 29].contains(number)).map(|number| format!("x{number}"));
        let clobbers = general.chain((0..32).map(|number| format!("v{number}"))).collect();
        self.jump_assembly(SET_JUMP, buffer, clobbers, position);
        self.build.result(I64, 0)
    }

    pub(super) fn long_jump(&mut self, buffer: ExprId, position: Position) {
        self.jump_assembly(LONG_JUMP, buffer, Vec::new(), position);
        self.build.unreachable();
    }

    fn jump_assembly(&mut self, text: &str, buffer: ExprId, mut clobbers: Vec<String>, position: Position) {
        let (constraint, input) = (Constraint::Register("x0".into()), Some(self.scalar(buffer)));
        let operands = vec![ir::AssemblyOperand { constraint, ty: I64, input, output: true, early_clobber: false }];
        clobbers.extend(["cc".into(), "memory".into()]);
        let template = text.into();
        self.build.assembly(InlineAssembly {
            template,
            volatile: true,
            operands,
            clobbers,
            position,
            ..InlineAssembly::default()
        });
    }
}
