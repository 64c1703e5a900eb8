//! Replaces branches by arithmetic where that is no longer: if-conversion, and two tests of one value as one of a range.

use super::bits::Span;
use super::cost::constant_cost;
use super::graph::{Edge, Flow, Graph, Test, is_pure, may_raise};
use crate::ir::*;

/// In machine instructions, beyond the comparison.
const MOST_COST: u32 = 3;

/// Returns whether anything changed.
pub fn flatten(graph: &mut Graph) -> bool {
    let flow = Flow::new(graph);
    let mut changed = false;
    for &block in flow.order.iter().rev() {
        if let Inst::Branch { likelihood: Likelihood::Unknown, .. } = graph.exit(block) {
            graph.point = graph.nodes[graph.blocks[block].exit].point;
            changed |= (0..2).any(|side| join_tests(graph, &flow, block, side).is_some());
            changed |= convert(graph, &flow, block).is_some();
        }
    }
    changed
}

/// The block that only this edge leads to.
fn own_block(graph: &Graph, flow: &Flow, edge: &Edge) -> Option<Label> {
    (flow.incoming(edge.target).len() == 1 && graph.blocks[edge.target].parameters.is_empty()).then_some(edge.target)
}

/// A test as a value that must lie in a span.
fn as_span(graph: &Graph, test: Test) -> Option<(Operand, Span)> {
    let known = graph.as_integer(test.ty, test.right).filter(|_| test.ty.is_integer())?;
    let span = Span::satisfying(test.ty, test.condition, known)?;
    Some(match graph.definition(test.left) {
        Some(Inst::Binary { op: BinaryOp::Add, ty, left, right })
            if ty == test.ty
                && let Some(offset) = graph.as_integer(ty, right) =>
        {
            (left, Span { first: span.first.wrapping_sub(offset), last: span.last.wrapping_sub(offset) })
        }
        _ => (test.left, span),
    })
}

/// The edge `side` leads to a second branch, which may go where the first branch's other edge goes.
fn join_tests(graph: &mut Graph, flow: &Flow, block: Label, side: usize) -> Option<()> {
    let shared = graph.blocks[block].edges[1 - side].clone();
    let next =
        own_block(graph, flow, &graph.blocks[block].edges[side]).filter(|&it| graph.blocks[it].insts.is_empty())?;
    let (first, second) = (Test::of(graph.exit(block))?, Test::of(graph.exit(next))?);
    let is_shared = |edge: &Edge| edge.target == shared.target && edge.arguments == shared.arguments;
    let second_side = graph.blocks[next].edges.iter().position(is_shared)?;
    let (left, one) = as_span(graph, first.negated_if(side == 0))?;
    let (other_left, other) = as_span(graph, second.negated_if(second_side == 1))?;
    let ty = Some(first.ty).filter(|&ty| ty == second.ty && left == other_left)?;
    let adjoins = |low: Span, high: Span| {
        let end = low.distance(ty, low.last);
        low.distance(ty, high.first).checked_sub(1) == Some(end) && low.distance(ty, high.last) > end
    };
    let (low, high) = [(one, other), (other, one)].into_iter().find(|&(low, high)| adjoins(low, high))?;
    // Test the span or its complement, whichever has the smaller length to compare with.
    let (inside, outside) = (
        Span { first: low.first, last: high.last },
        Span { first: high.last.wrapping_add(1), last: low.first.wrapping_sub(1) },
    );
    let length = |span: Span| span.distance(ty, span.last);
    let (span, condition) = match length(inside) <= length(outside) {
        true => (inside, Condition::UnsignedLessEqual),
        false => (outside, Condition::UnsignedGreater),
    };
    if length(inside).checked_add(length(outside)) != Some(super::bits::low_mask(ty.bits()) - 1) {
        return None;
    }
    let right = graph.integer(ty, span.first.wrapping_neg());
    let left = graph.append(block, Inst::Binary { op: BinaryOp::Add, ty, left, right }).into();
    let test = Test { condition, ty, left, right: graph.integer(ty, length(span) as i64) };
    let onward = graph.blocks[next].edges[1 - second_side].clone();
    graph.set_exit(block, test.branch(Likelihood::Unknown, shared.target), [shared, onward]);
    Some(())
}

/// One side of a branch: the block of its own, if it has one, and the edge into the join.
fn arm(graph: &Graph, flow: &Flow, edge: &Edge) -> (Option<Label>, Edge) {
    let own = own_block(graph, flow, edge).filter(|&own| graph.jump_of(own).is_some());
    (own, own.and_then(|own| graph.jump_of(own)).unwrap_or(edge).clone())
}

fn convert(graph: &mut Graph, flow: &Flow, block: Label) -> Option<()> {
    let [(first, then), (second, mut otherwise)] =
        [0, 1].map(|side| arm(graph, flow, &graph.blocks[block].edges[side]));
    if then.target != otherwise.target {
        return None;
    }
    let (test, parameters) = (Test::of(graph.exit(block))?, graph.blocks[then.target].parameters.clone());
    let mut cost = 0;
    for &value in [first, second].iter().flatten().flat_map(|&own| &graph.blocks[own].insts) {
        let inst = &graph[value];
        let is_slow = matches!(
            inst,
            Inst::Binary { op: BinaryOp::SignedDiv | BinaryOp::UnsignedDiv, .. } | Inst::ThreadLocal { .. }
        );
        cost += match *inst {
            _ if !is_pure(inst) || may_raise(inst) || is_slow || cost > MOST_COST => return None,
            // A conditional selection can do these itself.
            Inst::Binary { op: BinaryOp::Add, right: Operand::ONE, .. } => 0,
            Inst::Unary { op: UnaryOp::Negate | UnaryOp::Not, .. } => 0,
            _ => 1,
        };
    }
    let differs = |number: usize| {
        let (one, other) = (then.arguments[number], otherwise.arguments[number]);
        one != other && one != Graph::UNDEFINED && other != Graph::UNDEFINED
    };
    let differing: Vec<usize> = (0..parameters.len()).filter(|&number| differs(number)).collect();
    for &number in &differing {
        let ty = graph.nodes[parameters[number]].ty;
        if !matches!(ty, Type::I32 | Type::I64 | Type::F32 | Type::F64) {
            return None;
        }
        let is_free = |it: Operand| matches!(graph.as_integer(ty, it), Some(-1..=1)) && ty.is_integer();
        let arms = [then.arguments[number], otherwise.arguments[number]].into_iter().filter(|&it| !is_free(it));
        // Only a comparison of integers serves several selections.
        cost += 1
            + u32::from(number != differing[0] && !test.ty.is_integer())
            + arms.map(|it| constant_cost(graph, ty, it)).sum::<u32>();
    }
    if cost > MOST_COST {
        return None;
    }
    for own in [first, second].into_iter().flatten() {
        let insts = std::mem::take(&mut graph.blocks[own].insts);
        insts.iter().for_each(|&value| (graph.nodes[value].block, graph.nodes[value].is_exact) = (block, false));
        graph.blocks[block].insts.extend(insts);
    }
    let condition = graph.append(block, test.compare()).into();
    for (number, (argument, &then)) in otherwise.arguments.iter_mut().zip(&then.arguments).enumerate() {
        if differing.contains(&number) {
            let ty = graph.nodes[parameters[number]].ty;
            *argument = graph.append(block, Inst::Select { ty, condition, then, otherwise: *argument }).into();
        } else if *argument == Graph::UNDEFINED {
            *argument = then;
        }
    }
    graph.set_jump(block, otherwise);
    Some(())
}
