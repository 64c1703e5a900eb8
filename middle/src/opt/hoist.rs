//! Moves out of each loop what does not change in it: computations, loads, and constants that take instructions to make.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::alias::{Aliases, Place, writes_memory};
use super::cost::{constant_cost, saving};
use super::graph::{Edge, Flow, Frequencies, Graph, Loop, Loops, is_pure, may_raise};
use super::module::Module;
use super::nest::Nest;
use crate::ir::*;

/// A loop with more writes than this keeps its loads, which bounds the work on each.
const MOST_WRITES: usize = 48;
/// How many constants get a register throughout a loop, with and without calls in it.
const MOST_CONSTANTS_ACROSS_CALLS: usize = 5;
const MOST_CONSTANTS: usize = 14;

pub struct Hoister<'a> {
    graph: &'a mut Graph,
    module: &'a Module<'a>,
    flow: &'a Flow,
    loops: &'a Loops,
    frequencies: &'a Frequencies,
    id: Loop,
    blocks: &'a [Label],
    /// The header's dominator. Only the block that indirect jumps go through may have other ways in.
    preheader: Label,
}

impl<'a> Hoister<'a> {
    pub fn new(graph: &'a mut Graph, module: &'a Module, nest: &'a Nest, id: Loop) -> Self {
        let Nest { flow, loops, frequencies } = nest;
        let (blocks, preheader) = (&loops.all[id].blocks[..], flow.dominator(loops.all[id].header));
        Hoister { graph, module, flow, loops, frequencies, id, blocks, preheader }
    }

    fn is_invariant(&self, value: Value) -> bool {
        let mut is_invariant = true;
        self.graph.for_each_operand(value, |operand| {
            is_invariant &=
                operand.as_value().is_none_or(|it| !self.loops.contains(self.id, self.graph.nodes[it].block));
        });
        is_invariant
    }

    /// The last block that is sure to run once the loop is entered, unless something on the way does not return.
    fn last_sure_block(&self) -> Label {
        let ends_iteration = |edge: &Edge| edge.target == self.blocks[0] || !self.loops.contains(self.id, edge.target);
        let ends =
            self.blocks.iter().copied().filter(|&block| self.graph.blocks[block].edges.iter().any(ends_iteration));
        let header = self.blocks[0];
        ends.reduce(|one, other| self.flow.common_dominator(one, other, self.blocks.len()).unwrap_or(header))
            .unwrap_or(header)
    }

    /// Whether a load cannot fault.
    fn is_within_object(&self, place: Place) -> bool {
        let size = match place.address.kind() {
            OperandKind::Slot(slot) => self.graph.function.slots[slot].size,
            OperandKind::Symbol(symbol) => self.module.data(symbol).map_or(0, |data| data.size),
            _ => 0,
        };
        place.offset >= 0 && place.bytes().end as u64 <= size
    }

    pub fn move_invariants(&mut self, aliases: &Aliases) {
        if self.graph.dispatch == Some(self.blocks[0]) {
            return;
        }
        let insts = self.blocks.iter().flat_map(|&block| &self.graph.blocks[block].insts).map(|&it| self.graph[it]);
        let writes: Vec<Inst> = insts.filter(writes_memory).take(MOST_WRITES + 1).collect();
        let may_change_rounding =
            writes.len() > MOST_WRITES || writes.iter().any(|it| !matches!(it, Inst::Store { .. }));
        let (last_sure, mut may_have_stopped) = (self.last_sure_block(), false);
        for &block in self.blocks {
            let pays = self.frequencies.of(block) > self.frequencies.of(self.preheader);
            // An inner cycle may go on for ever.
            may_have_stopped |= block != self.blocks[0] && self.flow.starts_cycle(block);
            let mut insts = std::mem::take(&mut self.graph.blocks[block].insts);
            insts.retain(|&value| {
                let inst = self.graph[value];
                let is_sure = !may_have_stopped && self.flow.dominates(block, last_sure);
                let can_move = pays
                    && self.is_invariant(value)
                    && match (inst, Place::of(&inst)) {
                        (Inst::Load { flags, .. }, Some(place)) => {
                            !flags.contains(Access::VOLATILE)
                                && (is_sure || self.is_within_object(place))
                                && writes.len() <= MOST_WRITES
                                && !writes.iter().any(|write| aliases.may_change(write, place))
                        }
                        (Inst::Copy { .. }, _) => false,
                        _ => is_pure(&inst) && (is_sure && !may_change_rounding || !may_raise(&inst)),
                    };
                may_have_stopped |= writes_memory(&inst) && !matches!(inst, Inst::Store { .. });
                if can_move {
                    (self.graph.nodes[value].block, self.graph.nodes[value].is_exact) = (self.preheader, false);
                    self.graph.blocks[self.preheader].insts.push(value);
                }
                !can_move
            });
            self.graph.blocks[block].insts = insts;
        }
    }

    pub fn share_constants(&mut self) {
        let graph = &mut *self.graph;
        // Each constant's type, what a register would save, and its users.
        let mut found: Vec<(Operand, Type, f32, SmallVec<[Value; 4]>)> = Vec::new();
        let mut index_of: FxHashMap<(Operand, Type), usize> = FxHashMap::default();
        let mut calls = 0.0;
        for &block in self.blocks {
            let frequency = self.frequencies.of(block);
            for user in graph.blocks[block].values() {
                calls += if matches!(graph[user], Inst::Call(_)) { frequency } else { 0.0 };
                graph.function.for_each_operand(&graph[user], |ty, operand| {
                    let saved = if operand.as_value().is_some() { 0 } else { saving(graph, &graph[user], ty, operand) };
                    if saved > 0 {
                        let index = *index_of.entry((operand, ty)).or_insert_with(|| {
                            found.push((operand, ty, 0.0, SmallVec::new()));
                            found.len() - 1
                        });
                        found[index].2 += saved as f32 * frequency;
                        found[index].3.push(user);
                    }
                });
            }
        }
        found.sort_by(|one, other| other.2.total_cmp(&one.2));
        let entries = self.frequencies.of(self.preheader);
        let (most, overhead) = if calls > entries { (MOST_CONSTANTS_ACROSS_CALLS, 3) } else { (MOST_CONSTANTS, 1) };
        for (constant, ty, saved, users) in found.into_iter().take(most) {
            if saved > entries * (constant_cost(graph, ty, constant) + overhead) as f32 {
                graph.point = graph.nodes[graph.blocks[self.preheader].exit].point;
                let shared = graph.append(self.preheader, Inst::Copy { ty, value: constant });
                users.into_iter().for_each(|user| read_from_register(graph, user, ty, constant, shared));
            }
        }
    }
}

pub fn read_from_register(graph: &mut Graph, user: Value, ty: Type, constant: Operand, shared: Value) {
    if let Inst::Copy { .. } = graph[user] {
        return graph.replace(user, shared.into());
    }
    // The same bits may stand for operands of different types.
    let mut is_alike = true;
    graph.function.for_each_operand(&graph[user], |own, operand| is_alike &= operand != constant || own == ty);
    if is_alike {
        graph
            .function
            .update_operands(user, |operand| *operand = if *operand == constant { shared.into() } else { *operand });
        if let Inst::Load { flags, address, .. } | Inst::Store { flags, address, .. } = &mut graph[user]
            && *address == shared.into()
        {
            flags.remove(Access::ALIGNED);
        }
    }
}
