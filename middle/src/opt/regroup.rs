//! Regroups the sums in a loop so that their invariant terms are added ahead of it, once.

use rustc_hash::FxHashMap;

use super::alias::Place;
use super::graph::{Frequencies, Graph, Loop, Loops};
use crate::ir::BinaryOp::{Add, ShiftLeft};
use crate::ir::*;

/// Bounds the registers that each loop comes to need.
const MOST_SUMS: usize = 3;
/// How many times as often as its loop is entered a block must run.
const LEAST_REPEATS: f32 = 4.0;

struct Regrouper<'a> {
    graph: &'a mut Graph,
    loops: &'a Loops,
    id: Loop,
    preheader: Label,
    sums: FxHashMap<Inst, Operand>,
}

/// Only in innermost loops without calls, where registers are least scarce.
pub fn regroup(graph: &mut Graph, loops: &Loops, frequencies: &Frequencies, id: Loop, preheader: Label) {
    let blocks = &loops.all[id].blocks;
    let calls = |block: Label| graph.blocks[block].insts.iter().any(|&value| matches!(graph[value], Inst::Call(_)));
    if blocks.iter().any(|&block| loops.innermost(block) != Some(id) || calls(block)) {
        return;
    }
    let mut regrouper = Regrouper { graph, loops, id, preheader, sums: FxHashMap::default() };
    for &block in blocks.iter().filter(|&&block| frequencies.of(block) >= LEAST_REPEATS * frequencies.of(preheader)) {
        for value in std::mem::take(&mut regrouper.graph.blocks[block].insts) {
            regrouper.graph.point = regrouper.graph.nodes[value].point;
            regrouper.sum(value).or_else(|| regrouper.access(value, block));
            regrouper.graph.blocks[block].insts.push(value);
        }
    }
}

impl Regrouper<'_> {
    /// The invariant term of a sum, and the other.
    fn terms(&self, sum: Value, ty: Type) -> Option<(Operand, Operand)> {
        let is_invariant =
            |it: Operand| it.as_value().is_none_or(|it| !self.loops.contains(self.id, self.graph.nodes[it].block));
        let Inst::Binary { op: Add, ty: own, left, right } = self.graph[sum] else { return None };
        let terms = if is_invariant(left) { (left, right) } else { (right, left) };
        (own == ty && is_invariant(terms.0) && !is_invariant(terms.1)).then_some(terms)
    }

    fn add_ahead(&mut self, ty: Type, one: Operand, other: Operand) -> Option<Operand> {
        let (left, right) = if self.graph.as_integer(ty, one).is_some() { (other, one) } else { (one, other) };
        let sum = Inst::Binary { op: Add, ty, left, right };
        let has_room = self.sums.len() < MOST_SUMS || self.sums.contains_key(&sum);
        has_room.then(|| *self.sums.entry(sum).or_insert_with(|| self.graph.append(self.preheader, sum).into()))
    }

    /// `(x + a) + b` becomes `(a + b) + x`.
    fn sum(&mut self, value: Value) -> Option<()> {
        let ty = Some(self.graph.nodes[value].ty).filter(|ty| ty.is_integer())?;
        let (outer, inner) = self.terms(value, ty).filter(|terms| self.graph.is_single_use(terms.1))?;
        let (first, right) = self.terms(inner.as_value()?, ty)?;
        self.graph[value] = Inst::Binary { op: Add, ty, left: self.add_ahead(ty, first, outer)?, right };
        Some(())
    }

    /// An access cannot add both an index and an offset, so the offset joins the base.
    fn access(&mut self, value: Value, block: Label) -> Option<()> {
        let place =
            Place::of(&self.graph[value]).filter(|it| it.offset != 0 && self.graph.is_single_use(it.address))?;
        let (base, index) = self.terms(place.address.as_value()?, Type::I64)?;
        let is_scaled_otherwise = match self.graph.definition(index) {
            Some(Inst::Binary { op: ShiftLeft, right, .. }) => {
                right != Operand::small(place.memory.bytes().ilog2() as i16)
            }
            other => matches!(other, Some(Inst::Binary { op: BinaryOp::Mul, .. })),
        };
        let offset = Some(self.graph.integer(Type::I64, place.offset.into())).filter(|_| !is_scaled_otherwise)?;
        let left = self.add_ahead(Type::I64, base, offset)?;
        let sum = self.graph.append(block, Inst::Binary { op: Add, ty: Type::I64, left, right: index });
        if let Inst::Load { address, offset, .. } | Inst::Store { address, offset, .. } = &mut self.graph[value] {
            (*address, *offset) = (sum.into(), 0);
        }
        Some(())
    }
}
