//! Writes out a short loop of one block whose number of iterations is a small constant.

use rustc_hash::FxHashMap;

use super::graph::{Arguments, EdgeId, Flow, Graph, Test};
use crate::build::fold;
use crate::ir::*;

const MOST_ITERATIONS: usize = 16;
/// The most instructions in all the iterations together.
const LARGEST_RESULT: usize = 80;

/// Returns whether anything changed.
pub fn unroll(graph: &mut Graph) -> bool {
    if !graph.blocks.iter().any(|(label, block)| block.edges.iter().any(|edge| edge.target == label)) {
        return false;
    }
    let flow = Flow::new(graph);
    let mut changed = false;
    for &block in &flow.order {
        if let [entry, back] = *flow.incoming(block)
            && back.from == block
            && entry.from != block
            // The block before may be a loop that has just been written out.
            && let entry = (EdgeId { index: if graph.jump_of(entry.from).is_some() { 0 } else { entry.index }, ..entry })
            && let Some(count) = iterations(graph, entry, back)
        {
            write_out(graph, entry, back, count);
            changed = true;
        }
    }
    changed
}

fn iterations(graph: &Graph, entry: EdgeId, back: EdgeId) -> Option<usize> {
    let (block, test) = (&graph.blocks[back.from], Test::of(graph.exit(back.from))?.negated_if(back.index != 0));
    let Inst::Binary { op: BinaryOp::Add, ty, left: counter, right: step } = graph.definition(test.left)? else {
        return None;
    };
    let number = block.parameters.iter().position(|&parameter| counter == parameter.into())?;
    if ty != test.ty || !ty.is_integer() || graph[back].arguments[number] != test.left {
        return None;
    }
    let [first, step, limit] = [graph[entry].arguments[number], step, test.right].map(|it| graph.as_integer(ty, it));
    let (first, step, limit) = (first?, step?, limit?);
    let after = |count: usize| fold::extend(first.wrapping_add(step.wrapping_mul(count as i64)), ty.bits(), true);
    let count = (1..=MOST_ITERATIONS).find(|&count| !fold::compare(test.condition, after(count), limit))?;
    let is_short = count * block.insts.len() <= LARGEST_RESULT;
    (is_short && block.insts.iter().all(|&value| graph.is_duplicable(value))).then_some(count)
}

/// The instructions themselves serve as the last iteration, since that is what later blocks refer to.
fn write_out(graph: &mut Graph, entry: EdgeId, back: EdgeId, count: usize) {
    let label = back.from;
    let (parameters, insts) = (graph.blocks[label].parameters.clone(), std::mem::take(&mut graph.blocks[label].insts));
    let defined = |operand: Operand| if operand == Graph::UNDEFINED { Operand::ZERO } else { operand };
    let mut arguments = std::mem::take(&mut graph[entry].arguments);
    for _ in 1..count {
        let mut copies: FxHashMap<Operand, Operand> =
            parameters.iter().map(|&it| it.into()).zip(arguments.into_iter().map(defined)).collect();
        for &value in &insts {
            let copy = graph.duplicate(value, label);
            graph.function.update_operands(copy, |operand| *operand = *copies.get(operand).unwrap_or(operand));
            graph.blocks[label].insts.push(copy);
            copies.insert(value.into(), copy.into());
        }
        arguments = graph[back].arguments.iter().map(|it| *copies.get(it).unwrap_or(it)).collect::<Arguments>();
    }
    parameters.into_iter().zip(arguments).for_each(|(parameter, argument)| graph.replace(parameter, argument));
    graph.blocks[label].parameters.clear();
    graph.blocks[label].insts.extend(insts);
    graph.keep_edge(label, 1 - back.index as usize);
}
