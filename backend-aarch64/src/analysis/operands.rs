//! What each instruction reads and yields.

use mcc_middle::ir::{Function, Inst, Intrinsic, Operand, Type};

#[inline(always)]
pub fn for_each_operand(function: &Function, inst: &Inst, mut visit: impl FnMut(Operand)) {
    let few;
    let operands: &[Operand] = match *inst {
        Inst::Copy { ref value, .. }
        | Inst::Set { ref value, .. }
        | Inst::Unary { ref value, .. }
        | Inst::Convert { ref value, .. }
        | Inst::ExtractBits { ref value, .. }
        | Inst::Load { address: ref value, .. }
        | Inst::Switch { ref value, .. }
        | Inst::JumpIndirect(ref value) => std::slice::from_ref(value),
        Inst::Binary { left, right, .. }
        | Inst::Compare { left, right, .. }
        | Inst::Overflows { left, right, .. }
        | Inst::Branch { left, right, .. }
        | Inst::InsertBits { into: left, value: right, .. }
        | Inst::Store { address: left, value: right, .. } => {
            few = [left, right, right];
            &few[..2]
        }
        Inst::Select { condition, then, otherwise, .. } => {
            few = [condition, then, otherwise];
            &few
        }
        Inst::Intrinsic { operands, .. } | Inst::Return(operands) => &function.operands[operands.range()],
        Inst::Call(site) => {
            let call = &function.calls[site];
            visit(call.callee);
            &function.operands[call.arguments.range()]
        }
        Inst::Assembly(block) => {
            return function.assembly[block].operands.iter().filter_map(|operand| operand.input).for_each(visit);
        }
        _ => return,
    };
    operands.iter().copied().for_each(visit);
}

/// The type of the value of an instruction that yields one.
#[inline]
pub fn result_type(function: &Function, inst: &Inst) -> Type {
    match *inst {
        Inst::Compare { ty, .. } if ty.is_vector() => ty,
        Inst::Compare { .. } | Inst::Overflows { .. } => Type::I32,
        Inst::Call(site) => function.calls[site].result.element.widened(),
        Inst::Intrinsic { op, ty, .. } => match op {
            Intrinsic::ExtractLane(_) => ty.lane().widened(),
            Intrinsic::StoreExclusive(_) => Type::I32,
            Intrinsic::Alloca
            | Intrinsic::StackSave
            | Intrinsic::FrameAddress
            | Intrinsic::ReturnAddress
            | Intrinsic::CompareExchangePair(_) => Type::I64,
            _ => ty.widened(),
        },
        Inst::Copy { ty, .. }
        | Inst::Unary { ty, .. }
        | Inst::Binary { ty, .. }
        | Inst::Select { ty, .. }
        | Inst::Convert { to: ty, .. }
        | Inst::ExtractBits { ty, .. }
        | Inst::InsertBits { ty, .. }
        | Inst::Load { ty, .. }
        | Inst::Result { ty, .. } => ty.widened(),
        _ => Type::POINTER,
    }
}
