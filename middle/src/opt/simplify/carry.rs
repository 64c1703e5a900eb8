//! Replaces a load at the start of a join by a parameter, where every edge already has the value at hand. A loop's
//! header needs that only of the edges that repeat it, since the load can be made once ahead of the loop.

use cranelift_entity::EntityRef;
use smallvec::SmallVec;

use super::Simplifier;
use crate::ir::*;
use crate::opt::alias::Place;
use crate::opt::graph::{EdgeId, Graph, may_raise};

/// Bounds the work on each load.
const MOST_EDGES: usize = 6;
const DEEPEST_ADDRESS: u32 = 3;

impl Simplifier<'_> {
    /// Runs after the walk, on a load that nothing in its block comes before that writes memory.
    pub(super) fn carry(&mut self, load: Value) -> Option<()> {
        let (inst, block, point) = (self.graph[load], self.graph.nodes[load].block, self.graph.nodes[load].point);
        let Inst::Load { ty, memory, flags, .. } = inst else { return None };
        if self.flow.incoming(block).len() > MOST_EDGES || self.graph.dispatch == Some(block) {
            return None;
        }
        let mut sources = SmallVec::<[(EdgeId, Result<Operand, Place>); MOST_EDGES]>::new();
        for edge in self.live_edges(block).into_iter().filter(|edge| self.is_reached[edge.from.index()]) {
            // An earlier load may have put a block on the edge.
            let target = self.graph[edge].target;
            let last = if target == block { edge } else { EdgeId { from: target, index: 0 } };
            let place = self.place_before(Place::of(&inst)?, block, last)?;
            let is_same_read = |&held: &Operand| match self.graph.definition(held) {
                Some(Inst::Load { ty: own, memory: read, flags: extension, .. }) if ty != memory => {
                    (own, read) == (ty, memory) && !(extension ^ flags).contains(Access::SIGNED)
                }
                _ => ty == memory,
            };
            sources.push((last, self.contents.at_end_of(edge.from, place).filter(is_same_read).ok_or(place)));
        }
        let missing: SmallVec<[EdgeId; 2]> = sources.iter().filter(|it| it.1.is_err()).map(|it| it.0).collect();
        let enters_loop = |edge: EdgeId| {
            let has_repeat = sources.len() > 1 && self.loops.headed_by(block).is_some();
            has_repeat
                && self.flow.incoming(block).iter().filter(|it| !self.flow.dominates(block, it.from)).count() == 1
                && (edge.from.index() >= self.is_reached.len() || !self.flow.dominates(block, edge.from))
        };
        // A load that the loop never changes is better hoisted.
        let is_invariant = sources.iter().all(|it| it.1.is_err() || it.1 == Ok(load.into()));
        if is_invariant || !missing.iter().all(|&edge| enters_loop(edge)) {
            return None;
        }
        for (mut edge, source) in sources {
            let held = source.unwrap_or_else(|Place { address, offset, .. }| {
                if self.graph.jump_of(edge.from).is_none() {
                    edge = EdgeId { from: self.graph.split_edge(edge), index: 0 };
                }
                self.graph.point = point;
                self.graph.append(edge.from, Inst::Load { ty, memory, flags, address, offset }).into()
            });
            self.graph[edge].arguments.push(held);
        }
        let parameter = self.graph.add_parameter(block, ty);
        self.graph.nodes[parameter].bits = self.graph.nodes[load].bits;
        self.graph.replace(load, parameter.into());
        Some(())
    }

    /// An existing operand that is, at the start of an edge, what a value of its target will be.
    fn value_before(&self, value: Value, edge: EdgeId, depth: u32) -> Option<Operand> {
        let (block, mut inst) = (self.graph[edge].target, self.graph[value]);
        if let Inst::Label(_) = inst {
            let number = self.graph.blocks[block].parameters.iter().position(|&parameter| parameter == value)?;
            return Some(self.graph[edge].arguments[number]).filter(|&it| it != Graph::UNDEFINED);
        }
        let mut is_known = depth < DEEPEST_ADDRESS && matches!(inst, Inst::Binary { .. } | Inst::Convert { .. });
        inst.update_own_operands(|operand| {
            if let Some(own) = operand.as_value().filter(|&own| is_known && self.graph.nodes[own].block == block) {
                let before = self.value_before(own, edge, depth + 1);
                (is_known, *operand) = (before.is_some(), before.unwrap_or(*operand));
            }
        });
        let &(found, _) = self.numbered.get(&inst).filter(|_| is_known && !may_raise(&inst))?;
        let is_there =
            edge.from.index() < self.is_reached.len() && self.flow.dominates(self.graph.nodes[found].block, edge.from);
        is_there.then(|| found.into())
    }

    /// The same place, in terms of what exists at the start of an edge into `block`.
    fn place_before(&self, place: Place, block: Label, edge: EdgeId) -> Option<Place> {
        let Some(own) = place.address.as_value().filter(|&value| self.graph.nodes[value].block == block) else {
            return Some(place);
        };
        let address = self.value_before(own, edge, 0)?;
        Some(match self.as_binary_with(BinaryOp::Add, Type::POINTER, address) {
            Some((address, addend)) if self.graph.nodes[own].ty == Type::POINTER => {
                Place { address, offset: place.offset.checked_add(addend.try_into().ok()?)?, ..place }
            }
            _ => Place { address, ..place },
        })
    }
}
