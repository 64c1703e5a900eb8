//! Estimates of what constants cost on AArch64. A wrong estimate makes code slower, never wrong.

use super::graph::Graph;
use crate::build::fold::unsigned;
use crate::ir::*;

/// How many instructions put a constant or a fixed address in a register.
pub fn constant_cost(graph: &Graph, ty: Type, operand: Operand) -> u32 {
    match operand.kind() {
        OperandKind::Value(_) | OperandKind::Variable(_) => 0,
        OperandKind::Slot(_) => 1,
        OperandKind::Symbol(_) | OperandKind::Import(_) => 2,
        _ if !ty.is_integer() => 1 + u32::from(operand != Operand::ZERO),
        _ => {
            let known = graph.as_integer(ty, operand).unwrap_or(0);
            let halves =
                |bits: i64| (0..4).filter(|half| unsigned(ty, bits) >> (16 * half) & 0xffff != 0).count() as u32;
            if is_mask(ty, known) { 1 } else { halves(known).min(halves(!known)).max(1) }
        }
    }
}

/// Whether the bits are one run of ones, rotated, or bytes that are all the same such run.
fn is_mask(ty: Type, known: i64) -> bool {
    let bits = if ty == Type::I64 { known as u64 } else { unsigned(ty, known) * 0x1_0000_0001 };
    let period = [2, 4, 8, 16, 32].into_iter().find(|&period| bits.rotate_left(period) == bits).unwrap_or(64);
    (bits ^ bits.rotate_left(1)).count_ones() == 2 * 64 / period
}

/// How many instructions `user` would save if one of its operands, read as `ty`, were in a register already.
pub fn saving(graph: &Graph, user: &Inst, ty: Type, operand: Operand) -> u32 {
    let cost = constant_cost(graph, ty, operand);
    let known = graph.as_integer(ty, operand).filter(|_| ty.is_integer());
    let is_small = known.map(i64::unsigned_abs).is_some_and(|it| it < 1 << 12 || it % (1 << 12) == 0 && it < 1 << 24);
    let is_free = match *user {
        Inst::Load { address, .. } | Inst::Store { address, .. } if address == operand => {
            return match operand.kind() {
                OperandKind::Slot(_) => 0,
                OperandKind::Symbol(_) => 1,
                _ => cost,
            };
        }
        Inst::Call(site) => {
            return if graph.function.calls[site].callee == operand { 0 } else { cost.saturating_sub(1) };
        }
        Inst::Store { .. } | Inst::InsertBits { .. } => operand == Operand::ZERO,
        Inst::Compare { .. } | Inst::Branch { .. } => is_small || operand == Operand::ZERO,
        Inst::Select { .. } => matches!(known, Some(-1..=1)),
        Inst::Binary { op, ty, left, right } if operand == right && left != right && !ty.is_float() => {
            match (op, known) {
                (BinaryOp::Add | BinaryOp::Sub, _) => is_small,
                (BinaryOp::And | BinaryOp::Or | BinaryOp::Xor, Some(known)) => is_mask(ty, known),
                (BinaryOp::Mul, Some(known)) => (unsigned(ty, known).wrapping_sub(1)).is_power_of_two(),
                (BinaryOp::SignedDiv | BinaryOp::UnsignedDiv | BinaryOp::SignedRem | BinaryOp::UnsignedRem, _) => true,
                _ => op.is_shift(),
            }
        }
        // The constant goes into the relocations or the offset.
        Inst::Binary { op: BinaryOp::Add, right, .. } => graph.as_integer(ty, right).is_some() && ty.is_integer(),
        Inst::Binary { .. }
        | Inst::Convert { .. }
        | Inst::Copy { .. }
        | Inst::Intrinsic { op: Intrinsic::FusedMultiplyAdd, .. } => false,
        _ => true,
    };
    if is_free { 0 } else { cost }
}
