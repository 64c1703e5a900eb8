//! Gives each user its own copy of a value that it can compute for nothing, as part of one machine instruction.
//!
//! The selector folds only a value with one use in its own block; value numbering and hoisting have made others.

use cranelift_entity::EntityRef;

use crate::ir::BinaryOp::*;
use crate::ir::*;
use crate::opt::graph::{Flow, Frequencies, Graph, Test};

/// Leaves the originals behind as dead code.
pub fn fuse(graph: &mut Graph, flow: &Flow, frequencies: &Frequencies) {
    let mut is_kept = vec![false; graph.nodes.len()];
    for &block in &flow.order {
        graph.for_each_use(block, |user, operand| {
            if let Some(value) = operand.as_value() {
                let is_hoisted = frequencies.of(block) > 1.5 * frequencies.of(graph.nodes[value].block);
                is_kept[value.index()] |= !swallows(graph, user, value, is_hoisted);
            }
        });
        let arguments = graph.blocks[block].edges.iter().flat_map(|edge| &edge.arguments);
        arguments.filter_map(|argument| argument.as_value()).for_each(|value| is_kept[value.index()] = true);
    }
    for &block in flow.order.iter().rev() {
        let insts = &mut graph.blocks[block].insts;
        for value in std::mem::replace(insts, Vec::with_capacity(insts.len())) {
            copy_operands(graph, &is_kept, block, value, 0);
            graph.blocks[block].insts.push(value);
        }
        copy_operands(graph, &is_kept, block, graph.blocks[block].exit, 0);
    }
}

/// The longest chain that one instruction swallows: an addition, a shift and an extension.
const DEEPEST_COPY: u32 = 3;

fn copy_operands(graph: &mut Graph, is_kept: &[bool], block: Label, user: Value, depth: u32) {
    let is_copied = |graph: &Graph, operand: Operand| {
        operand.as_value().filter(|&value| {
            let is_next = graph.blocks[block].insts.last() == Some(&value);
            let is_shared = graph.nodes[value].uses > 1 || !is_next || depth > 0;
            is_shared && is_kept.get(value.index()) != Some(&true) && depth < DEEPEST_COPY
        })
    };
    let mut any = false;
    graph.for_each_operand(user, |operand| any |= is_copied(graph, operand).is_some());
    if any {
        graph.rewrite_operands(user, |graph, operand| {
            let Some(value) = is_copied(graph, operand) else { return operand };
            let copy = graph.duplicate(value, block);
            copy_operands(graph, is_kept, block, copy, depth + 1);
            graph.blocks[block].insts.push(copy);
            copy.into()
        });
    }
}

fn shift_count(graph: &Graph, operand: Operand) -> Option<i64> {
    match graph.definition(operand)? {
        Inst::Binary { op, ty, right, .. } if op.is_shift() && ty.is_integer() => graph.as_integer(Type::I32, right),
        _ => None,
    }
}

fn is_extension(graph: &Graph, operand: Operand) -> bool {
    matches!(
        graph.definition(operand),
        Some(Inst::Convert { conversion: Conversion::SignExtend | Conversion::ZeroExtend, .. })
    )
}

/// With `is_hoisted`, the user runs more often than the value, so the copy must need no more registers.
fn swallows(graph: &Graph, user: Value, value: Value, is_hoisted: bool) -> bool {
    let (operand, user) = (Operand::from(value), graph[user]);
    let is_address = match user {
        Inst::Load { address, .. } => address == operand,
        Inst::Store { address, value, .. } => address == operand && value != operand,
        _ => false,
    };
    // Whether this is the one operand that a two-operand instruction can shift or extend.
    let is_second = |left: Operand, right: Operand, commutes: bool| {
        let is_taken = right.as_value().is_none() || shift_count(graph, right).is_some() || is_extension(graph, right);
        left != right && (right == operand || commutes && !is_taken)
    };
    match (graph[value], user) {
        (Inst::Compare { ty, .. }, Inst::Select { condition, .. }) => condition == operand && !ty.is_vector(),
        (Inst::Binary { op: Add, ty: Type::I64, left, right }, _) if right.as_value().is_none() => match left.kind() {
            OperandKind::Slot(_) => !is_hoisted || matches!(user, Inst::Call(_)),
            OperandKind::Value(_) => is_address || matches!(user, Inst::Call(_)) && !is_hoisted,
            _ => false,
        },
        (
            Inst::Binary { op: Add, left, right, .. },
            Inst::Load { memory, offset: 0, .. } | Inst::Store { memory, offset: 0, .. },
        ) => {
            let scale = |operand| shift_count(graph, operand).is_none_or(|count| 1 << (count & 31) == memory.bytes());
            let is_product = matches!(graph.definition(right), Some(Inst::Binary { op: Mul, .. }));
            is_address && !is_hoisted && left.as_value().is_some() && scale(left) && scale(right) && !is_product
        }
        (Inst::Binary { op: And, ty, right, .. }, Inst::Branch { .. }) if let Some(test) = Test::of(user) => {
            let is_bit = graph.as_integer(ty, right).is_some_and(|mask| mask.count_ones() == 1);
            is_bit && test.right == Operand::ZERO && matches!(test.condition, Condition::Equal | Condition::NotEqual)
        }
        (
            Inst::Binary { op: shift, ty: own, .. },
            Inst::Binary { op: op @ (Add | Sub | And | Or | Xor), ty, left, right },
        ) => {
            let can_shift = shift != RotateRight || !matches!(op, Add | Sub);
            shift_count(graph, operand).is_some() && own == ty && can_shift && is_second(left, right, op != Sub)
        }
        (Inst::Convert { .. }, Inst::Binary { op, ty, left, right })
            if is_extension(graph, operand) && ty.is_integer() =>
        {
            match op {
                Add | Sub => is_second(left, right, op == Add),
                ShiftLeft => right.as_value().is_none(),
                _ => false,
            }
        }
        _ => false,
    }
}
