//! Jump threading: an edge that settles the branch or switch of its target gets a copy of that block without it.

use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::graph::{EdgeId, Flow, Graph, Loops, Test};
use crate::build::fold;
use crate::ir::*;

/// How many dominators of an edge are asked for what they know.
const MOST_DOMINATORS: usize = 6;
const DEEPEST_EVALUATION: u32 = 3;

/// An edge into a block, and the edge by which control then leaves. `None` stands for a branch that stays, but is
/// simpler in a copy of its own.
type Path = (Option<usize>, EdgeId);

/// Copies blocks of at most `largest` instructions. Returns whether it did, and so made variables.
pub fn thread_jumps(graph: &mut Graph, largest: usize) -> bool {
    let flow = Flow::new(graph);
    let loops = Loops::new(graph, &flow);
    let mut plans: Vec<(Label, SmallVec<[Path; 4]>)> = Vec::new();
    for &label in &flow.order {
        let (block, incoming) = (&graph.blocks[label], flow.incoming(label));
        if incoming.len() < 2
            || block.insts.len() > largest
            || !matches!(graph.exit(label), Inst::Branch { .. } | Inst::Switch { .. })
            || !block.insts.iter().all(|&value| graph.is_duplicable(value))
        {
            continue;
        }
        let route = |&edge: &EdgeId| Some((Arrival { graph, flow: &flow, edge, block: label }.route(&loops)?, edge));
        let mut paths: SmallVec<[Path; 4]> = incoming.iter().filter_map(route).collect();
        paths.sort_by_key(|path| path.0);
        plans.extend((!paths.is_empty()).then_some((label, paths)));
    }
    if plans.is_empty() {
        return false;
    }
    demote(graph, &flow, plans.iter().map(|plan| plan.0));
    // Later blocks go first, so that a copy's own edge is already threaded.
    for (label, paths) in plans.into_iter().rev() {
        for alike in paths.chunk_by(|one, other| one.0 == other.0 && one.0.is_some()) {
            let copy = copy_block(graph, label, alike[0].0);
            alike.iter().for_each(|&(_, edge)| graph[edge].target = copy);
        }
    }
    true
}

/// Gives an edge its own copy of its target, if that is short. Leaves variables behind.
pub fn copy_target(graph: &mut Graph, edge: EdgeId, largest: usize) -> Option<Label> {
    let (label, insts) = (graph[edge].target, &graph.blocks[graph[edge].target].insts);
    let is_plain = matches!(graph.exit(label), Inst::Branch { .. } | Inst::Return(_));
    if !is_plain || insts.len() > largest || !insts.iter().all(|&value| graph.is_duplicable(value)) {
        return None;
    }
    demote(graph, &Flow::new(graph), [label].into_iter());
    graph[edge].target = copy_block(graph, label, None);
    Some(graph[edge].target)
}

/// A block as seen from one of its incoming edges.
struct Arrival<'a> {
    graph: &'a Graph,
    flow: &'a Flow,
    edge: EdgeId,
    block: Label,
}

impl Arrival<'_> {
    fn route(&self, loops: &Loops) -> Option<Option<usize>> {
        let (graph, repeats) = (self.graph, loops.headed_by(self.block));
        if let Inst::Switch { ty, value, table } = graph.exit(self.block) {
            return Some(Some(graph.switch_edge(table, self.integer(ty, value, 0)?)));
        }
        let test = Test::of(graph.exit(self.block))?;
        let Some(holds) = self.decide(test, 0) else {
            let tested = self.operand(test.left, 0).filter(|&it| it != test.left && graph.is_single_use(it))?;
            let is_truth = matches!(graph.definition(tested), Some(Inst::Compare { .. }));
            return (is_truth && repeats.is_none() && graph.blocks[self.block].insts.is_empty()).then_some(None);
        };
        let (taken, edges) = (usize::from(!holds), &graph.blocks[self.block].edges);
        // A path through a header must not give the loop a second entry or a second header.
        let keeps_loop = repeats.is_none_or(|id| {
            let is_inside = |index: usize| loops.contains(id, edges[index].target);
            let enters_alone =
                || self.flow.incoming(self.block).iter().filter(|it| !loops.contains(id, it.from)).count() == 1;
            !is_inside(taken) || !is_inside(1 - taken) && !loops.contains(id, self.edge.from) && enters_alone()
        });
        keeps_loop.then_some(Some(taken))
    }

    /// What an operand is on this edge, if that can be said without the block's own instructions.
    fn operand(&self, operand: Operand, depth: u32) -> Option<Operand> {
        let Some(value) = operand.as_value().filter(|&value| self.graph.nodes[value].block == self.block) else {
            return Some(operand);
        };
        let result = match self.graph[value] {
            Inst::Label(_) => {
                let number = self.graph.blocks[self.block].parameters.iter().position(|&own| own == value)?;
                return Some(self.graph[self.edge].arguments[number]).filter(|&it| it != Graph::UNDEFINED);
            }
            _ if depth == DEEPEST_EVALUATION => return None,
            Inst::Binary { op, ty, left, right } if ty.is_integer() => {
                let result =
                    fold::binary(op, ty, self.integer(ty, left, depth + 1)?, self.integer(ty, right, depth + 1)?)?;
                fold::extend(result, ty.bits(), true)
            }
            Inst::Convert {
                conversion: conversion @ (Conversion::SignExtend | Conversion::ZeroExtend),
                from,
                value,
                ..
            } => fold::extend(
                self.integer(Type::I32, value, depth + 1)?,
                from.bits(),
                conversion == Conversion::SignExtend,
            ),
            inst => self.decide(Test::of(inst)?, depth + 1)?.into(),
        };
        Operand::immediate(result)
    }

    fn integer(&self, ty: Type, operand: Operand, depth: u32) -> Option<i64> {
        self.graph.as_integer(ty, self.operand(operand, depth)?)
    }

    fn decide(&self, test: Test, depth: u32) -> Option<bool> {
        let test = Test { left: self.operand(test.left, depth)?, right: self.operand(test.right, depth)?, ..test };
        self.graph.outcome(test).or_else(|| {
            let dominators = std::iter::successors(Some(self.edge.from), |&block| Some(self.flow.dominator(block)));
            let sole_entries = dominators.take(MOST_DOMINATORS).filter_map(|block| match *self.flow.incoming(block) {
                [edge] => Some(edge),
                _ => None,
            });
            std::iter::once(self.edge).chain(sole_entries).find_map(|edge| {
                self.graph.implied(Test::of(self.graph.exit(edge.from))?.negated_if(edge.index != 0), test)
            })
        })
    }
}

/// Passes through variables whatever other blocks use of these blocks' values, so that a copy can provide it too.
fn demote(graph: &mut Graph, flow: &Flow, blocks: impl Iterator<Item = Label>) {
    let mut is_copied = vec![false; graph.blocks.len()];
    blocks.for_each(|block| is_copied[block.index()] = true);
    let mut variables: FxHashMap<Value, Variable> = FxHashMap::default();
    let mut demoted = Vec::new();
    for &label in &flow.order {
        let Graph { function, nodes, blocks, .. } = graph;
        let first = function.variables.len();
        let mut demote = |operand: &mut Operand| {
            if let Some(value) = operand.as_value()
                && nodes[value].block != label
                && is_copied[nodes[value].block.index()]
            {
                let variable = *variables.entry(value).or_insert_with(|| {
                    demoted.push(value);
                    Variable::new(first + demoted.len() - 1)
                });
                *operand = variable.into();
            }
        };
        blocks[label].values().for_each(|value| function.update_operands(value, &mut demote));
        blocks[label].edges.iter_mut().flat_map(|edge| &mut edge.arguments).for_each(demote);
    }
    for value in demoted {
        let variable = graph.add_variable(graph.nodes[value].ty);
        graph.append(graph.nodes[value].block, Inst::Set { variable, value: value.into() });
    }
}

/// The copy ends in a jump along the edge `taken`, or else as the block does.
fn copy_block(graph: &mut Graph, label: Label, taken: Option<usize>) -> Label {
    let copy = graph.add_block();
    let original = &graph.blocks[label];
    let (parameters, insts, exit) = (original.parameters.clone(), original.insts.clone(), original.exit);
    let mut edges: SmallVec<[_; 2]> =
        original.edges[taken.map_or(0..original.edges.len(), |taken| taken..taken + 1)].into();
    let mut copies: FxHashMap<Operand, Operand> = FxHashMap::default();
    for parameter in parameters {
        copies.insert(parameter.into(), graph.add_parameter(copy, graph.nodes[parameter].ty).into());
    }
    let redirect = |copies: &FxHashMap<Operand, Operand>, it: &mut Operand| *it = *copies.get(it).unwrap_or(it);
    for value in insts.into_iter().chain([exit]) {
        let twin = graph.duplicate(value, copy);
        graph.function.update_operands(twin, |operand| redirect(&copies, operand));
        copies.insert(value.into(), twin.into());
        if value == exit { graph.blocks[copy].exit = twin } else { graph.blocks[copy].insts.push(twin) }
    }
    edges.iter_mut().flat_map(|edge| &mut edge.arguments).for_each(|argument| redirect(&copies, argument));
    graph.blocks[copy].edges = edges;
    if taken.is_some() {
        graph.keep_edge(copy, 0);
    }
    copy
}
