//! Checks that an instruction is one that the back end has, whatever its operands.

use cranelift_entity::EntityRef;

use super::{Verdict, check_in_scope, ensure};
use crate::ir::Type::*;
use crate::ir::*;

fn is_word(ty: Type) -> bool {
    matches!(ty, I32 | I64)
}

fn is_real(ty: Type) -> bool {
    matches!(ty, F32 | F64)
}

/// Whether the type is an integer, or a vector of them.
fn is_integral(ty: Type) -> bool {
    is_word(ty) || ty.is_vector() && ty.lane().is_integer()
}

pub fn check(function: &Function, at: Value) -> Verdict {
    let supported = match function.insts[at] {
        Inst::Set { variable, .. } => {
            return check_in_scope(function, function.variables[variable].scope, at, variable);
        }
        Inst::Copy { ty, .. } => ty == ty.widened(),
        Inst::Unary { op, ty, .. } => has_unary(op, ty),
        Inst::Binary { op, ty, .. } => has_binary(op, ty),
        Inst::Compare { condition, ty, .. } => has_comparison(condition, ty),
        Inst::Branch { condition, ty, .. } => has_comparison(condition, ty) && !ty.is_vector(),
        Inst::Overflows { ty, .. } => is_word(ty),
        Inst::Select { ty, .. } => is_word(ty) || ty.is_float() && ty != F128,
        Inst::Convert { conversion, from, to, .. } => has_conversion(conversion, from, to),
        Inst::ExtractBits { ty, low, width, .. } | Inst::InsertBits { ty, low, width, .. } => {
            is_word(ty) && width > 0 && u32::from(low) + u32::from(width) <= ty.bits()
        }
        Inst::Load { ty, memory, .. } => ty == memory.widened() || ty == I64 && memory.is_integer(),
        Inst::Call(site) => {
            let call = &function.calls[site];
            return check_count(call.arguments, element_types(&function.passings[call.parameters.range()]).count());
        }
        Inst::Intrinsic { op, ty, operands } => return check_count(operands, op.signature(ty).0.len()),
        Inst::Return(elements) => return check_count(elements, function.result.count.into()),
        Inst::Result { index, .. } => return check_result(function, at, index),
        Inst::Switch { ty, table, .. } => {
            let cases = &function.cases[function.switches[table].cases.range()];
            let ordered = cases.is_sorted_by(|a, b| a.high < b.low) && cases.iter().all(|case| case.low <= case.high);
            ensure!(ordered, "the cases overlap or are out of order");
            is_word(ty)
        }
        _ => true,
    };
    ensure!(supported, "there is no such operation on this type");
    Ok(())
}

fn check_count(operands: List, wanted: usize) -> Verdict {
    ensure!(operands.len as usize == wanted, "{} operands, not {wanted}", operands.len);
    Ok(())
}

fn check_result(function: &Function, at: Value, index: u8) -> Verdict {
    let earlier = &function.insts.as_values_slice()[..at.index()];
    let exists = match earlier.iter().rfind(|inst| !matches!(inst, Inst::Result { .. })) {
        Some(&Inst::Call(site)) => index < function.calls[site].result.count,
        Some(&Inst::Assembly(block)) => {
            function.assembly[block].operands.get(usize::from(index)).is_some_and(|operand| operand.output)
        }
        Some(Inst::Intrinsic { op: Intrinsic::CompareExchangePair(_) | Intrinsic::AddPair { .. }, .. }) => index < 2,
        _ => false,
    };
    ensure!(exists, "the preceding instruction has no such result");
    Ok(())
}

fn has_unary(op: UnaryOp, ty: Type) -> bool {
    use UnaryOp::*;
    match op {
        Negate | Abs => is_integral(ty) || is_real(ty.lane()),
        Not => is_word(ty) || ty.is_vector(),
        LeadingZeros | TrailingZeros | LeadingSigns | CountOnes | SwapBytes | ReverseBits => is_word(ty),
        Sqrt | Floor | Ceil | Truncate | Round | RoundEven | Rint | NearbyInt => is_real(ty.lane()),
    }
}

fn has_binary(op: BinaryOp, ty: Type) -> bool {
    use BinaryOp::*;
    match op {
        Mul if matches!(ty, I64x1 | I64x2) => false,
        Add | Sub | Mul => is_integral(ty) || is_real(ty.lane()),
        SignedDiv | UnsignedDiv | SignedRem | UnsignedRem | RotateRight => is_word(ty),
        SignedMulHigh | UnsignedMulHigh => ty == I64,
        And | Or | Xor => is_word(ty) || ty.is_vector(),
        ShiftLeft | SignedShiftRight | UnsignedShiftRight => is_integral(ty),
        FloatDiv | FloatMin | FloatMax => is_real(ty.lane()),
        CopySign => is_real(ty),
    }
}

fn has_comparison(condition: Condition, ty: Type) -> bool {
    match condition {
        Condition::Equal | Condition::NotEqual => is_integral(ty) || is_real(ty.lane()),
        _ if (condition as u8) < Condition::FloatLess as u8 => is_integral(ty),
        _ => is_real(ty.lane()),
    }
}

fn has_conversion(conversion: Conversion, from: Type, to: Type) -> bool {
    use Conversion::*;
    match conversion {
        SignExtend | ZeroExtend => from.is_integer() && is_word(to) && from.bytes() < to.bytes(),
        SignedToFloat | UnsignedToFloat => is_word(from) && is_real(to),
        FloatToSigned | FloatToUnsigned => is_real(from) && is_word(to),
        FloatToFloat => from != to && [from, to].into_iter().all(|ty| is_real(ty) || ty == F16),
        Bitcast => from.bytes() == to.bytes() || matches!((from, to), (I32, F16 | BF16) | (F16 | BF16, I32)),
    }
}
