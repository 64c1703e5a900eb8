//! SSA construction: turns variables into values and block parameters (Cytron and others' method, pruned by liveness).

use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::graph::{Flow, Graph};
use crate::ir::*;

/// These keep time and memory linear. Once liveness has visited each block this often, or the graph has no
/// arguments to spare, the remaining variables that need parameters live in memory instead.
const VISITS_PER_BLOCK: usize = 512;
/// Where dominance frontiers are larger than this on average, a variable gets a parameter at every join where it lives.
const FRONTIER_PER_BLOCK: usize = 64;

type Blocks = SmallVec<[Label; 4]>;
type Slots = FxHashMap<Operand, (Slot, Type)>;

/// The blocks that set a variable, and those that read it before they do.
#[derive(Clone, Default)]
struct Mentions {
    sets: Blocks,
    reads: Blocks,
}

pub fn promote(graph: &mut Graph) {
    let flow = Flow::new(graph);
    let mentions = find_mentions(graph, &flow);
    let (carried, slots) = place_parameters(graph, &flow, &mentions);
    if !slots.is_empty() {
        keep_in_memory(graph, &flow, &slots);
    }
    rename(graph, &flow, &carried);
    graph.function.variables.clear();
    graph.lifetimes.clear();
}

fn find_mentions(graph: &Graph, flow: &Flow) -> Vec<Mentions> {
    let mut mentions = vec![Mentions::default(); graph.function.variables.len()];
    for &label in &flow.order {
        let read = |mentions: &mut [Mentions], operand: Operand| {
            if let OperandKind::Variable(variable) = operand.kind() {
                let Mentions { sets, reads } = &mut mentions[variable.index()];
                if sets.last() != Some(&label) && reads.last() != Some(&label) {
                    reads.push(label);
                }
            }
        };
        let block = &graph.blocks[label];
        for value in block.values() {
            graph.for_each_operand(value, |operand| read(&mut mentions, operand));
            if let Inst::Set { variable, .. } = graph[value]
                && mentions[variable.index()].sets.last() != Some(&label)
            {
                mentions[variable.index()].sets.push(label);
            }
        }
        block.edges.iter().flat_map(|edge| &edge.arguments).for_each(|&argument| read(&mut mentions, argument));
    }
    mentions
}

/// For each block, the joins at which its dominance ends.
fn frontiers(graph: &Graph, flow: &Flow) -> Option<Vec<Blocks>> {
    let mut budget = FRONTIER_PER_BLOCK * flow.order.len();
    let mut frontiers = vec![Blocks::new(); graph.blocks.len()];
    for &join in &flow.order {
        for edge in flow.incoming(join) {
            let mut block = edge.from;
            while block != flow.dominator(join) && frontiers[block.index()].last() != Some(&join) {
                budget = budget.checked_sub(1)?;
                frontiers[block.index()].push(join);
                block = flow.dominator(block);
            }
        }
    }
    Some(frontiers)
}

/// For each block, the variables that its newest parameters stand for; and the slots of those beyond the budget.
fn place_parameters(graph: &mut Graph, flow: &Flow, mentions: &[Mentions]) -> (Vec<SmallVec<[Variable; 4]>>, Slots) {
    #[derive(Clone, Copy, Default)]
    struct Marks {
        sets: Option<Variable>,
        is_live: Option<Variable>,
        has_parameter: Option<Variable>,
    }
    let frontiers = frontiers(graph, flow);
    let mut carried = vec![SmallVec::new(); graph.blocks.len()];
    let mut marks = vec![Marks::default(); graph.blocks.len()];
    let (mut pending, mut joins): (Vec<Label>, Vec<Label>) = Default::default();
    let mut visits = VISITS_PER_BLOCK * flow.order.len();
    let mut slots = Slots::default();
    for (variable, Mentions { sets, reads }) in graph.function.variables.keys().zip(mentions) {
        if reads.is_empty() || is_plain(flow, sets, reads) {
            continue;
        }
        if visits == 0 || graph.spare_arguments == 0 {
            let ty = graph.function.variables[variable].ty;
            let slot = SlotData { size: ty.bytes().into(), align: ty.bytes(), scope: Scope::FIRST, holds_array: false };
            slots.insert(variable.into(), (graph.function.slots.push(slot), ty));
            continue;
        }
        let (this, lifetime) = (Some(variable), graph.lifetimes[variable].clone());
        let is_in_scope = |graph: &Graph, label: Label| {
            let block = &graph.blocks[label];
            lifetime.contains(&block.insts.first().unwrap_or(&block.exit).as_u32()) || graph.dispatch == Some(label)
        };
        sets.iter().for_each(|block| marks[block.index()].sets = this);
        pending.extend(reads);
        while let Some(block) = pending.pop() {
            visits = visits.saturating_sub(1);
            if marks[block.index()].is_live != this && is_in_scope(graph, block) {
                marks[block.index()].is_live = this;
                joins.extend((frontiers.is_none() && flow.incoming(block).len() > 1).then_some(block));
                let sources = flow.incoming(block).iter().map(|edge| edge.from);
                pending.extend(sources.filter(|from| marks[from.index()].sets != this));
            }
        }
        if let Some(frontiers) = &frontiers {
            pending.extend(sets);
            while let Some(block) = pending.pop() {
                for &join in &frontiers[block.index()] {
                    let marks = &mut marks[join.index()];
                    if marks.is_live == this && std::mem::replace(&mut marks.has_parameter, this) != this {
                        joins.push(join);
                        pending.push(join);
                    }
                }
            }
        }
        for join in joins.drain(..) {
            graph.add_parameter(join, graph.function.variables[variable].ty);
            carried[join.index()].push(variable);
            graph.spare_arguments = graph.spare_arguments.saturating_sub(flow.incoming(join).len());
        }
    }
    (carried, slots)
}

fn keep_in_memory(graph: &mut Graph, flow: &Flow, slots: &Slots) {
    let (flags, offset) = (Access::empty(), 0);
    for &block in &flow.order {
        let load = |graph: &mut Graph, operand: Operand| match slots.get(&operand) {
            Some(&(slot, ty)) => {
                graph.append(block, Inst::Load { ty, memory: ty, flags, address: slot.into(), offset }).into()
            }
            None => operand,
        };
        for user in std::mem::take(&mut graph.blocks[block].insts) {
            graph.point = graph.nodes[user].point;
            graph.rewrite_operands(user, load);
            if let Inst::Set { variable, value } = graph[user]
                && let Some(&(slot, memory)) = slots.get(&variable.into())
            {
                graph[user] = Inst::Store { memory, flags, address: slot.into(), offset, value };
            }
            graph.blocks[block].insts.push(user);
        }
        graph.rewrite_operands(graph.blocks[block].exit, load);
        let mut edges = std::mem::take(&mut graph.blocks[block].edges);
        edges.iter_mut().flat_map(|edge| &mut edge.arguments).for_each(|argument| *argument = load(graph, *argument));
        graph.blocks[block].edges = edges;
    }
}

/// Whether one block sets the variable, and comes before every read.
fn is_plain(flow: &Flow, sets: &[Label], reads: &[Label]) -> bool {
    matches!(*sets, [only] if reads.iter().all(|&read| read != only && flow.dominates(only, read)))
}

fn rename(graph: &mut Graph, flow: &Flow, carried: &[SmallVec<[Variable; 4]>]) {
    let mut current = vec![Graph::UNDEFINED; graph.function.variables.len()];
    // What each block on the way down the dominator tree has overwritten.
    let mut undo: Vec<(Label, Variable, Operand)> = Vec::new();
    let read = |current: &[Operand], operand: Operand| match operand.kind() {
        OperandKind::Variable(variable) => current[variable.index()],
        _ => operand,
    };
    for &label in &flow.order {
        while let Some((_, variable, old)) = undo.pop_if(|&mut (block, ..)| !flow.dominates(block, label)) {
            current[variable.index()] = old;
        }
        let mut set = |current: &mut [Operand], variable: Variable, value: Operand| {
            undo.push((label, variable, std::mem::replace(&mut current[variable.index()], value)));
        };
        let (block, function) = (&mut graph.blocks[label], &mut graph.function);
        for (&variable, &parameter) in carried[label.index()].iter().rev().zip(block.parameters.iter().rev()) {
            set(&mut current, variable, parameter.into());
        }
        let mut visit = |value: Value| {
            if let Inst::Set { variable, value } = function.insts[value] {
                let value = read(&current, value);
                set(&mut current, variable, value);
                return false;
            }
            function.update_operands(value, |operand| {
                *operand = Some(read(&current, *operand)).filter(|&it| it != Graph::UNDEFINED).unwrap_or(Operand::ZERO);
            });
            true
        };
        block.insts.retain(|&value| visit(value));
        visit(block.exit);
        for edge in &mut block.edges {
            edge.arguments.iter_mut().for_each(|argument| *argument = read(&current, *argument));
            edge.arguments.extend(carried[edge.target.index()].iter().map(|variable| current[variable.index()]));
        }
    }
}
