//! Finds the 128-bit sums and differences that lowering has spelled out, and makes each one instruction with two results.
//!
//! This comes last, since the other passes understand only the halves.

use crate::ir::BinaryOp::{Add, Sub};
use crate::ir::Type::I64;
use crate::ir::*;
use crate::opt::graph::{Flow, Graph};

/// The lower half is this near before the upper one, which bounds the work on each.
const FARTHEST_LOW: usize = 8;

/// Returns whether it found any, and so left dead code and replacements behind.
pub fn join_carries(graph: &mut Graph, flow: &Flow) -> bool {
    let before = graph.nodes.len();
    for &block in &flow.order {
        let insts = &mut graph.blocks[block].insts;
        for value in std::mem::replace(insts, Vec::with_capacity(insts.len())) {
            join(graph, block, value);
            graph.blocks[block].insts.push(value);
        }
    }
    graph.nodes.len() > before
}

/// The operands of a comparison `left < right` whose 0 or 1 this is.
fn as_carry(graph: &Graph, operand: Operand) -> Option<(Operand, Operand)> {
    let Inst::Convert { conversion: Conversion::ZeroExtend, value, .. } = graph.definition(operand)? else {
        return None;
    };
    match graph.definition(value)? {
        Inst::Compare { condition: Condition::UnsignedLess, ty: I64, left, right } => Some((left, right)),
        _ => None,
    }
}

/// The block has its instructions up to `high`.
fn join(graph: &mut Graph, block: Label, high: Value) -> Option<()> {
    let insts = &graph.blocks[block].insts;
    let Inst::Binary { op: op @ (Add | Sub), ty: I64, left: upper, right: carry } = graph[high] else { return None };
    let (less, greater) = as_carry(graph, carry)?;
    let operands_of = |operand: Operand| match graph.definition(operand)? {
        Inst::Binary { op: own, ty: I64, left, right } if own == op => Some([left, right]),
        _ => None,
    };
    let is_low = |&value: &Value| {
        operands_of(value.into()).is_some_and(|own| {
            if op == Add { less == value.into() && own.contains(&greater) } else { own == [less, greater] }
        })
    };
    let near = insts.len().saturating_sub(FARTHEST_LOW);
    let position = near + insts[near..].iter().position(is_low)?;
    let (low, between) = (insts[position], &insts[position..]);
    let lows = operands_of(low.into())?;
    let highs = operands_of(upper).filter(|_| graph.is_single_use(upper)).unwrap_or([upper, Operand::ZERO]);
    // The pair takes the place of the lower half, so all four operands must be there by then.
    if highs.iter().any(|operand| operand.as_value().is_some_and(|value| between.contains(&value))) {
        return None;
    }
    graph.point = graph.nodes[low].point;
    let operands = List::append(&mut graph.function.operands, &[lows[0], highs[0], lows[1], highs[1]]);
    let pair = graph.add(block, Inst::Intrinsic { op: Intrinsic::AddPair { subtracts: op == Sub }, ty: I64, operands });
    let second = graph.add(block, Inst::Result { ty: I64, index: 1 });
    graph.blocks[block].insts.splice(position..position, [pair, second]);
    graph.replace(low, pair.into());
    graph.replace(high, second.into());
    Some(())
}
