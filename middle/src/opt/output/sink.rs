//! Moves computations down to the paths that need them.

use cranelift_entity::EntityRef;

use super::steps::as_step;
use crate::ir::*;
use crate::opt::alias::writes_memory;
use crate::opt::graph::{Flow, Frequencies, Graph, Loops, is_pure, may_raise};

/// Bounds the work on each instruction.
const LONGEST_CLIMB: usize = 32;

pub fn sink(graph: &mut Graph, flow: &Flow, loops: &Loops, frequencies: &Frequencies) {
    // For each value, the block that dominates all its uses so far.
    let mut needed_in: Vec<Option<Label>> = vec![None; graph.nodes.len()];
    let note = |graph: &Graph, needed_in: &mut [Option<Label>], operand: Operand, block: Label| {
        if let Some(value) = operand.as_value() {
            let known = &mut needed_in[value.index()];
            let common = flow.common_dominator(block, known.unwrap_or(block), LONGEST_CLIMB);
            *known = common.or(Some(graph.nodes[value].block));
        }
    };
    // For each block, what has sunk into it, last first.
    let mut arrivals: Vec<Vec<Value>> = vec![Vec::new(); graph.blocks.len()];
    for &label in flow.order.iter().rev() {
        let mut insts = std::mem::take(&mut graph.blocks[label].insts);
        graph.for_each_use(label, |_, operand| note(graph, &mut needed_in, operand, label));
        let mut memory_changes = false;
        for &value in insts.iter().rev() {
            let inst = graph[value];
            let stays_in_loop = |&block: &Label| loops.innermost(block) == loops.innermost(label);
            let dominators = std::iter::successors(needed_in[value.index()], |&block| Some(flow.dominator(block)));
            let mut below = dominators.take(LONGEST_CLIMB).take_while(|&block| block != label).filter(stays_in_loop);
            let is_rarer = |&block: &Label| frequencies.of(block) < 0.9 * frequencies.of(label);
            let target = match (inst, as_step(graph, value)) {
                // A step goes after the uses of the old value, so that both can have one register.
                (_, Some((old, _))) => below.next().filter(|_| {
                    needed_in[old.index()].is_some_and(|it| it != label) || {
                        graph.nodes[old].uses > 1 && graph.nodes[old].block != label
                    }
                }),
                (Inst::Load { flags, .. }, _) if !flags.contains(Access::VOLATILE) && !memory_changes => {
                    below.find(|&block| matches!(*flow.incoming(block), [edge] if edge.from == label))
                }
                (Inst::Copy { .. }, _) => None,
                _ if is_pure(&inst) && !may_raise(&inst) => below.next().filter(is_rarer),
                _ => None,
            };
            memory_changes |= writes_memory(&inst);
            if let Some(target) = target {
                graph.nodes[value].block = target;
                arrivals[target.index()].push(value);
            }
            graph.for_each_operand(value, |operand| note(graph, &mut needed_in, operand, target.unwrap_or(label)));
        }
        insts.retain(|&value| graph.nodes[value].block == label);
        graph.blocks[label].insts = insts;
    }
    for (block, arrivals) in graph.blocks.values_mut().zip(arrivals).filter(|(_, arrivals)| !arrivals.is_empty()) {
        block.insts.splice(..0, arrivals.into_iter().rev());
    }
}
