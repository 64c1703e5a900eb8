//! Removes dead code: instructions and parameters that nothing needs, blocks that only jump on, and jumps to blocks
//! with no other way in. It also carries out pending replacements and counts uses.

use cranelift_entity::EntityRef;

use super::graph::{Edge, Graph, is_pure};
use crate::ir::*;

/// Bounds the work on each edge, and ends cycles of empty blocks.
const LONGEST_CHAIN: usize = 8;
/// Bypassing a block gives each of its incoming edges a copy of its arguments.
const MOST_BYPASSED_ARGUMENTS: usize = 32;

pub fn sweep(graph: &mut Graph) {
    let mut reached = Reached::new(graph);
    remove_unused(graph, &reached);
    let mut changed = bypass_empty_blocks(graph, &reached.blocks);
    if changed {
        reached = Reached::new(graph);
    }
    changed |= merge_blocks(graph, &reached);
    if changed {
        remove_unused(graph, &Reached::new(graph));
    }
}

/// The reachable blocks and the edges into each, which is cheaper to find than the whole flow.
struct Reached {
    /// Each block comes after some predecessor.
    blocks: Vec<Label>,
    /// For each block, its newest entry in `edges`, counted from one.
    last: Vec<u32>,
    /// A source, the number of its edge, and the previous entry for the same target.
    edges: Vec<(Label, u32, u32)>,
}

impl Reached {
    fn new(graph: &Graph) -> Reached {
        let count = graph.blocks.len();
        let (mut blocks, mut last, mut edges) = (Vec::with_capacity(count), vec![0; count], Vec::with_capacity(count));
        blocks.push(Graph::ENTRY);
        let mut next = 0;
        while let Some(&from) = blocks.get(next) {
            next += 1;
            for (index, edge) in (0..).zip(&graph.blocks[from].edges) {
                let previous = std::mem::replace(&mut last[edge.target.index()], edges.len() as u32 + 1);
                edges.push((from, index, previous));
                blocks.extend((previous == 0).then_some(edge.target));
            }
        }
        Reached { blocks, last, edges }
    }

    fn incoming(&self, block: Label) -> impl Iterator<Item = (Label, usize)> {
        let mut next = self.last[block.index()];
        std::iter::from_fn(move || {
            let (from, index, previous) = self.edges[next.checked_sub(1)? as usize];
            next = previous;
            Some((from, index as usize))
        })
    }
}

fn has_effect(inst: &Inst) -> bool {
    match inst {
        Inst::Load { flags, .. } => flags.contains(Access::VOLATILE),
        Inst::Result { .. } | Inst::Nop => false,
        _ => !is_pure(inst),
    }
}

fn remove_unused(graph: &mut Graph, reached: &Reached) {
    let mut pending = Vec::with_capacity(graph.nodes.len() / 2);
    // Until it proves to be needed, a parameter's instruction holds its number.
    for &label in &reached.blocks {
        let block = &graph.blocks[label];
        for (number, &parameter) in block.parameters.iter().enumerate() {
            graph.function.insts[parameter] = Inst::Label(Label::new(number));
            (graph.nodes[parameter].uses, graph.nodes[parameter].is_argument) = (0, false);
        }
        for value in block.values() {
            let is_root = has_effect(&graph.function.insts[value]);
            (graph.nodes[value].uses, graph.nodes[value].is_argument) = (is_root.into(), false);
            pending.extend(is_root.then_some(value));
        }
    }
    while let Some(value) = pending.pop() {
        let Graph { function, nodes, blocks, .. } = graph;
        let block = nodes[value].block;
        let mut count = |operand: &mut Operand, is_argument: bool| {
            while let Some(used) = operand.as_value() {
                let node = &mut nodes[used];
                if std::mem::replace(operand, node.replacement) == node.replacement {
                    pending.extend((node.uses == 0).then_some(used));
                    node.uses += 1;
                    node.is_argument |= is_argument;
                    break;
                }
            }
        };
        match function.insts[value] {
            Inst::Label(number) => {
                for (from, index) in reached.incoming(block) {
                    count(&mut blocks[from].edges[index].arguments[number.index()], true);
                }
            }
            _ => function.update_operands(value, |operand| count(operand, false)),
        }
    }
    let Graph { nodes, blocks, .. } = graph;
    for &label in &reached.blocks {
        blocks[label].insts.retain(|&value| nodes[value].uses > 0);
        if label == Graph::ENTRY || blocks[label].parameters.iter().all(|&parameter| nodes[parameter].uses > 0) {
            continue;
        }
        let mut parameters = std::mem::take(&mut blocks[label].parameters);
        for (from, index) in reached.incoming(label) {
            let mut is_used = parameters.iter().map(|&parameter| nodes[parameter].uses > 0);
            blocks[from].edges[index].arguments.retain(|_| is_used.next() == Some(true));
        }
        parameters.retain(|&mut parameter| nodes[parameter].uses > 0);
        blocks[label].parameters = parameters;
    }
}

/// Whether a block does nothing but jump, and its parameters serve only that jump.
fn only_jumps(graph: &Graph, label: Label) -> bool {
    let block = &graph.blocks[label];
    let Some(edge) = graph.jump_of(label).filter(|edge| block.insts.is_empty() && edge.target != label) else {
        return false;
    };
    let is_own = |argument: &&Operand| argument.as_value().is_some_and(|value| graph.nodes[value].block == label);
    let uses: u32 = block.parameters.iter().map(|&parameter| graph.nodes[parameter].uses).sum();
    edge.arguments.len() <= MOST_BYPASSED_ARGUMENTS && edge.arguments.iter().filter(is_own).count() == uses as usize
}

fn bypass_empty_blocks(graph: &mut Graph, blocks: &[Label]) -> bool {
    let mut is_empty = vec![false; graph.blocks.len()];
    blocks.iter().for_each(|&label| is_empty[label.index()] = only_jumps(graph, label));
    let mut changed = false;
    for &label in blocks.iter().rev() {
        for index in 0..graph.blocks[label].edges.len() {
            for _ in 0..LONGEST_CHAIN {
                let edge = &graph.blocks[label].edges[index];
                if !is_empty[edge.target.index()] {
                    break;
                }
                let onward = &graph.blocks[edge.target];
                let passed = |&argument: &Operand| {
                    let own = onward.parameters.iter().position(|&parameter| argument == parameter.into());
                    own.map_or(argument, |number| edge.arguments[number])
                };
                let Edge { target, arguments } = &onward.edges[0];
                graph.blocks[label].edges[index] =
                    Edge { target: *target, arguments: arguments.iter().map(passed).collect() };
                changed = true;
            }
        }
        changed |= drop_pointless_choice(graph, label);
    }
    changed
}

/// A branch or switch becomes a jump if all its edges are alike, or if one of a branch's two cannot be taken.
fn drop_pointless_choice(graph: &mut Graph, label: Label) -> bool {
    if !matches!(graph.exit(label), Inst::Branch { .. } | Inst::Switch { .. }) {
        return false;
    }
    let edges = &graph.blocks[label].edges;
    let is_impossible =
        |edge: &Edge| graph.blocks[edge.target].insts.is_empty() && graph.exit(edge.target) == Inst::Unreachable;
    let first = edges.iter().position(|edge| !is_impossible(edge)).unwrap_or(0);
    let is_alike = |edge: &Edge| edge.target == edges[first].target && edge.arguments == edges[first].arguments;
    let is_pointless = edges.iter().all(|edge| is_alike(edge) || is_impossible(edge));
    if is_pointless {
        graph.keep_edge(label, first);
    }
    is_pointless
}

/// Returns whether replacements are pending.
fn merge_blocks(graph: &mut Graph, reached: &Reached) -> bool {
    let mut replaced = false;
    for &label in &reached.blocks {
        // A block that has been merged away has no edges left.
        while !graph.blocks[label].edges.is_empty()
            && let Some(next) = graph.jump_of(label).map(|edge| edge.target)
            && reached.incoming(next).nth(1).is_none()
            && graph.dispatch != Some(next)
        {
            let edges = std::mem::take(&mut graph.blocks[next].edges);
            let arrival = std::mem::replace(&mut graph.blocks[label].edges, edges);
            for (parameter, &argument) in
                std::mem::take(&mut graph.blocks[next].parameters).into_iter().zip(&arrival[0].arguments)
            {
                graph.replace(parameter, argument);
                replaced = true;
            }
            // A value that is folded into the function's one `Return` belongs to the statement that returns it.
            if graph.blocks[next].insts.is_empty() && matches!(graph.exit(next), Inst::Return(_)) {
                graph.nodes[graph.blocks[next].exit].point = graph.nodes[graph.blocks[label].exit].point;
            }
            graph.blocks[next].values().for_each(|value| graph.nodes[value].block = label);
            let next = &mut graph.blocks[next];
            let (insts, exit, is_cold) = (std::mem::take(&mut next.insts), next.exit, next.is_cold);
            let block = &mut graph.blocks[label];
            block.insts.extend(insts);
            block.exit = exit;
            block.is_cold |= is_cold;
        }
    }
    replaced
}

/// As [`sweep`], but leaves every block and edge in place.
pub fn sweep_instructions(graph: &mut Graph) {
    remove_unused(graph, &Reached::new(graph));
}
