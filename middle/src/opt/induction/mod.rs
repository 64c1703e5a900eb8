//! Induction variables. An address that follows a loop's counter becomes a pointer that steps by itself, or an invariant
//! base with the counter as its index. A counter that then serves only the loop's test counts down to zero, or gives
//! way to a pointer.

mod counters;
mod vectorize;

use smallvec::SmallVec;

use super::alias::Place;
use super::graph::{Flow, Frequencies, Graph, Loop, Loops, Test};
use crate::ir::BinaryOp::*;
use crate::ir::Type::{I32, I64};
use crate::ir::*;
use counters::{Affine, Bound, Counted, Counter};
pub use vectorize::vectorize;

/// Bounds the registers that each counter comes to need.
const MOST_STREAMS: usize = 8;

/// An affine address and its loads and stores.
struct Stream {
    address: Value,
    affine: Affine,
    accesses: SmallVec<[(Value, Place); 4]>,
}

impl Stream {
    fn last(&self) -> (Value, Place) {
        self.accesses[self.accesses.len() - 1]
    }

    /// Whether every access could add the counter to one base by itself.
    fn can_be_indexed(&self) -> bool {
        let fits =
            |it: Place| it.offset == self.last().1.offset && [1, it.memory.bytes().into()].contains(&self.affine.scale);
        self.affine.factor.is_none() && self.accesses.iter().all(|access| fits(access.1))
    }
}

/// The loop must have a preheader, and its invariants must have left it.
pub fn reduce_strength(graph: &mut Graph, flow: &Flow, loops: &Loops, frequencies: &Frequencies, id: Loop) {
    let mut insts = loops.all[id].blocks.iter().flat_map(|&block| &graph.blocks[block].insts);
    let is_busy = insts.any(|&value| {
        matches!(graph[value], Inst::Call(_))
            && frequencies.of(graph.nodes[value].block) > 0.25 * frequencies.of(loops.all[id].header)
    });
    // Across calls, registers are too scarce.
    if !is_busy && let Some(mut counted) = Counted::new(graph, flow, loops, id) {
        counted.counters.clone().into_iter().for_each(|counter| _ = counted.reduce(counter, frequencies));
    }
}

impl Counted<'_> {
    /// The counter's streams, and whether they, its step and the loop's test are all that needs it.
    fn streams(&self, counter: Counter) -> Option<(Vec<Stream>, bool)> {
        let mut streams: Vec<Stream> = Vec::new();
        let of_counter = |operand: Operand| self.affine.get(&operand).filter(|it| it.counter.value == counter.value);
        // The uses of affine values that would go with the counter, and all their uses.
        let (mut own_uses, mut uses) = (2, self.graph.nodes[counter.value].uses);
        for &value in self.loops.all[self.id].blocks.iter().flat_map(|&block| &self.graph.blocks[block].insts) {
            if of_counter(value.into()).is_some() {
                (own_uses, uses) = (own_uses + 1, uses + self.graph.nodes[value].uses);
            } else if let Some(place) = Place::of(&self.graph[value])
                && let Some(address) = place.address.as_value().filter(|it| ![counter.value, counter.next].contains(it))
                && let Some(&affine) = of_counter(place.address)
            {
                let index = streams.iter().position(|stream| stream.address == address).unwrap_or(streams.len());
                if index == MOST_STREAMS {
                    return None;
                }
                streams.extend((index == streams.len()).then(|| Stream { address, affine, accesses: SmallVec::new() }));
                streams[index].accesses.push((value, place));
                own_uses += 1;
            }
        }
        Some((streams, own_uses == uses))
    }

    fn reduce(&mut self, counter: Counter, frequencies: &Frequencies) -> Option<()> {
        let (streams, is_expendable) = self.streams(counter)?;
        // The instructions that each stream takes in an iteration: as it is, as a pointer, and indexed.
        let costs = |stream: &Stream| {
            let share = frequencies.of(self.graph.nodes[stream.address].block) / frequencies.of(self.header);
            let indexed = if stream.can_be_indexed() { 0.0 } else { f32::INFINITY };
            [
                share.min(1.0) * self.present_cost(stream) as f32,
                f32::from(self.block_for_step(stream).is_none()),
                indexed,
            ]
        };
        let costs: SmallVec<[[f32; 3]; MOST_STREAMS]> = streams.iter().map(costs).collect();
        let extra_for_pointers: f32 = costs.iter().map(|it| it[1] - it[0].min(it[1]).min(it[2])).sum();

        // A test against zero needs no comparison, so nothing is gained by replacing it.
        let is_free = |bound: &Bound| {
            use Condition::*;
            bound.tests_next && matches!((bound.condition, bound.limit), (NotEqual | SignedGreaterEqual, Operand::ZERO))
        };
        let bound = self.bound.filter(|it| it.counter.value == counter.value && is_expendable && !is_free(it));
        // A search often ends too soon to pay for setting up several pointers.
        let bound = bound.filter(|_| extra_for_pointers < 1.0 && (streams.len() < 2 || !self.has_other_exit()));
        let counts_down = bound.is_some_and(|bound| self.count_down(bound));
        // An address that is not always used may be anything, and need not compare as the counter does.
        let is_valid = |it: &Stream| {
            it.accesses.iter().any(|&(access, _)| self.flow.dominates(self.graph.nodes[access].block, self.back.from))
        };
        let pointer_to_test =
            streams.iter().position(|it| it.affine.scale > 0 && it.affine.factor.is_none() && is_valid(it));
        let bound = bound.filter(|&it| !counts_down && pointer_to_test.is_some() && self.can_test_pointer(it));
        for (index, (stream, [present, pointer, indexed])) in streams.iter().zip(costs).enumerate() {
            if counts_down || bound.is_some() || pointer < present.min(indexed) {
                let (start, next) = self.make_pointer(stream);
                if let Some(bound) = bound.filter(|_| pointer_to_test == Some(index)) {
                    self.test_pointer(bound, start, next, stream.affine.scale);
                }
            } else if indexed < present {
                self.make_indexed(stream);
            }
        }
        Some(())
    }

    fn has_other_exit(&self) -> bool {
        let leaves =
            |from: Label| self.graph.blocks[from].edges.iter().any(|edge| !self.loops.contains(self.id, edge.target));
        self.loops.all[self.id].blocks.iter().any(|&block| block != self.back.from && leaves(block))
    }

    /// The shift, the extension and the addition make one instruction, or none; whatever else the address needs counts.
    fn present_cost(&self, stream: &Stream) -> u32 {
        let source_of = |value: Value| self.affine[&value.into()].source;
        let subtracts = |value: Value| matches!(self.graph[value], Inst::Binary { op: Sub, .. });
        let is_free = stream.can_be_indexed() && stream.last().1.offset == 0 && !subtracts(stream.address);
        let links = std::iter::successors(source_of(stream.address), |&link| source_of(link));
        let own = links.take_while(|&link| link != stream.affine.counter.value && !self.graph.nodes[link].is_argument);
        let cost = |link: Value| match self.graph[link] {
            Inst::Binary { op: Mul, ty, left, .. } => {
                u32::from(ty == I32 || matches!(self.graph.definition(left), Some(Inst::Convert { .. })))
            }
            Inst::Binary { op, ty, .. } => u32::from(op != ShiftLeft || ty == I32),
            _ => 0,
        };
        let is_shared = |link: Value| {
            matches!(self.graph[link], Inst::Binary { op: Add | Sub, .. }) && self.graph.nodes[link].uses > 1
        };
        u32::from(!is_free) + own.take_while(|&link| !is_shared(link)).map(cost).sum::<u32>()
    }

    /// The block in which the stream's last access can take the pointer's step along.
    fn block_for_step(&self, stream: &Stream) -> Option<Label> {
        let Affine { counter, scale, factor, .. } = stream.affine;
        let block = self.graph.nodes[stream.last().0].block;
        let is_small = factor.is_none() && (-256..256).contains(&(scale * counter.step));
        (is_small && [self.back.from, self.header].contains(&block)).then_some(block)
    }

    /// Gives the accesses an address that already includes `included` of their offsets.
    fn redirect(&mut self, stream: &Stream, new: Value, included: i32) {
        for &(access, _) in &stream.accesses {
            if let Inst::Load { address, offset, .. } | Inst::Store { address, offset, .. } = &mut self.graph[access] {
                (*address, *offset) = (new.into(), *offset - included);
            }
        }
    }

    /// Returns the new counter and its next value.
    fn add_counter(&mut self, ty: Type, first: Operand, step: Operand, stepped_in: Label) -> (Value, Operand) {
        let value = self.graph.add_parameter(self.header, ty);
        let next = self.graph.append(stepped_in, Inst::Binary { op: Add, ty, left: value.into(), right: step }).into();
        self.graph[self.entry].arguments.push(first);
        self.graph[self.back].arguments.push(next);
        (value, next)
    }

    /// Returns the pointer's first value and its next.
    fn make_pointer(&mut self, stream: &Stream) -> (Operand, Operand) {
        let Affine { counter, scale, factor, .. } = stream.affine;
        let (block, last) = (self.block_for_step(stream), stream.last().1.offset);
        let is_near = |access: &(Value, Place)| access.1.offset.abs_diff(last) < 1 << 12;
        let is_taken_along = block.is_some() && i64::from(last) != scale * counter.step;
        let included = if is_taken_along && stream.accesses.iter().all(is_near) { last } else { 0 };
        let start = self.evaluate(stream.address, counter.first);
        let start = self.compute_with(Add, I64, start, included.into());
        let factor = factor.map_or(Operand::ONE, |(factor, ty)| self.widen(ty, true, factor));
        let stride = self.compute_with(Mul, I64, factor, scale * counter.step);
        let (pointer, next) = self.add_counter(I64, start, stride, block.unwrap_or(self.back.from));
        self.redirect(stream, pointer, included);
        (start, next)
    }

    fn make_indexed(&mut self, stream: &Stream) {
        let (Affine { counter, scale, is_signed, .. }, offset) = (stream.affine, stream.last().1.offset);
        let base = self.evaluate(stream.address, Operand::ZERO);
        let base = self.compute_with(Add, I64, base, offset.into());
        let block = self.graph.nodes[stream.address].block;
        let mut added = SmallVec::<[Value; 3]>::new();
        let mut add = |inst: Inst| {
            added.push(self.graph.add(block, inst));
            added[added.len() - 1]
        };
        let mut index = counter.value;
        if counter.ty == I32 {
            let conversion = if is_signed { Conversion::SignExtend } else { Conversion::ZeroExtend };
            index = add(Inst::Convert { conversion, from: I32, to: I64, value: index.into() });
        }
        if scale > 1 {
            let right = Operand::small(scale.ilog2() as i16);
            index = add(Inst::Binary { op: ShiftLeft, ty: I64, left: index.into(), right });
        }
        let address = add(Inst::Binary { op: Add, ty: I64, left: base, right: index.into() });
        let insts = &mut self.graph.blocks[block].insts;
        insts.splice(0..0, added);
        self.redirect(stream, address, offset);
    }

    /// Tests a new counter that ends at zero, if the number of iterations is known. Returns whether it is.
    fn count_down(&mut self, bound: Bound) -> bool {
        let Bound { counter, condition, tests_next, .. } = bound;
        let is_known = match condition {
            _ if counter.step.abs() != 1 || !bound.is_approached() => false,
            Condition::NotEqual => true,
            // A counter that wraps never passes the greatest limit.
            _ if bound.is_inclusive() && !(is_signed(condition) && self.is_exact(counter)) => false,
            _ => self.holds_at_entry(bound.at_entry()),
        };
        let further = i64::from(bound.is_inclusive()) + i64::from(!tests_next);
        if !is_known || further > 1 {
            return false;
        }
        let distance = self.distance(bound);
        let count = self.compute_with(Add, counter.ty, distance, further);
        let (_, left) = self.add_counter(counter.ty, count, Operand::small(-1), self.back.from);
        self.set_test(Test { condition: Condition::NotEqual, ty: counter.ty, left, right: Operand::ZERO });
        true
    }

    fn can_test_pointer(&self, bound: Bound) -> bool {
        bound.tests_next
            && self.is_exact(bound.counter)
            && (is_signed(bound.condition) || bound.condition == Condition::NotEqual)
    }

    /// The distance is at most 52 bits, so the pointers compare as the counts do.
    fn test_pointer(&mut self, bound: Bound, start: Operand, next: Operand, scale: i64) {
        let [limit, first] = [bound.limit, bound.counter.first].map(|value| self.widen(I32, true, value));
        let count = self.compute(Sub, I64, limit, first);
        let distance = self.compute_with(Mul, I64, count, scale);
        let end = self.compute(Add, I64, start, distance);
        self.set_test(Test { condition: bound.condition, ty: I64, left: next, right: end });
    }

    fn set_test(&mut self, goes_on: Test) {
        let exit = self.graph.blocks[self.back.from].exit;
        if let Inst::Branch { likelihood, target, .. } = self.graph[exit] {
            self.graph[exit] = goes_on.negated_if(self.back.index != 0).branch(likelihood, target);
        }
    }
}

fn is_signed(condition: Condition) -> bool {
    use Condition::*;
    matches!(condition, SignedLess | SignedLessEqual | SignedGreater | SignedGreaterEqual)
}
