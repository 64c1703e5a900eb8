//! Induction variables: an address that follows a loop's counter becomes a pointer that steps by itself, and the
//! loop's test then compares that pointer if nothing else needs the counter.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::alias::Place;
use super::graph::{EdgeId, Flow, Frequencies, Graph, Loop, Loops, Test};
use crate::ir::BinaryOp::*;
use crate::ir::Type::{I32, I64};
use crate::ir::*;

/// These bound the work on each loop, and the registers that it comes to need.
const MOST_COUNTERS: usize = 3;
const MOST_POINTERS: usize = 5;
const LONGEST_CHAIN: u32 = 8;
const LARGEST_SCALE: u64 = 1 << 20;

/// A value that is `scale` times the counter, plus something that the loop does not change.
#[derive(Clone, Copy)]
struct Affine {
    scale: i64,
    /// It is computed in every iteration without wrapping, so that its extension is affine too.
    is_exact: bool,
    /// How many instructions lead from the counter to it.
    length: u32,
}

/// An affine address and its loads and stores.
struct Stream {
    address: Value,
    scale: i64,
    accesses: SmallVec<[Value; 4]>,
}

struct Counter<'a> {
    graph: &'a mut Graph,
    loops: &'a Loops,
    id: Loop,
    entry: EdgeId,
    back: EdgeId,
    counter: Value,
    first: Operand,
    next: Value,
    step: i64,
    affine: FxHashMap<Operand, Affine>,
}

/// The loop must have a preheader, and its invariants must have left it.
pub fn reduce_strength(graph: &mut Graph, flow: &Flow, loops: &Loops, frequencies: &Frequencies, id: Loop) {
    let header = loops.all[id].header;
    let [entry, back] = *flow.incoming(header) else { return };
    let insts = loops.all[id].blocks.iter().flat_map(|&block| &graph.blocks[block].insts);
    let is_busy = |&value: &Value| {
        matches!(graph[value], Inst::Call(_))
            && frequencies.of(graph.nodes[value].block) > 0.25 * frequencies.of(header)
    };
    // Across calls, registers are too scarce.
    if graph.jump_of(entry.from).is_none() || loops.contains(id, entry.from) || { insts }.any(is_busy) {
        return;
    }
    let as_counter = |(number, &counter): (usize, &Value)| {
        let (first, next) = (graph[entry].arguments[number], graph[back].arguments[number].as_value()?);
        let Inst::Binary { op: Add, ty: ty @ (I32 | I64), left, right } = graph[next] else { return None };
        let step = graph.as_integer(ty, right).filter(|step| step.unsigned_abs() <= LARGEST_SCALE)?;
        (left == counter.into() && graph.nodes[counter].ty == ty && first != Graph::UNDEFINED)
            .then_some((counter, first, next, step))
    };
    let counters: SmallVec<[_; MOST_COUNTERS]> =
        graph.blocks[header].parameters.iter().enumerate().filter_map(as_counter).take(MOST_COUNTERS).collect();
    for (counter, first, next, step) in counters {
        Counter { graph, loops, id, entry, back, counter, first, next, step, affine: FxHashMap::default() }
            .reduce(flow);
    }
}

impl Counter<'_> {
    fn is_invariant(&self, operand: Operand) -> bool {
        operand.as_value().is_none_or(|value| !self.loops.contains(self.id, self.graph.nodes[value].block))
    }

    /// `is_sure` says that the instruction runs in every iteration that is followed by another.
    fn classify(&self, value: Value, is_sure: bool) -> Option<Affine> {
        let (source, factor, is_exact) = match self.graph[value] {
            Inst::Binary { op, ty: ty @ (I32 | I64), left, right } => {
                let (source, factor) = match (op, self.graph.as_integer(ty, right)) {
                    (Add | Sub, _) if self.is_invariant(right) => (left, 1),
                    (Add, _) if self.is_invariant(left) => (right, 1),
                    (Mul, Some(factor)) => (left, factor),
                    (ShiftLeft, Some(count @ 0..20)) => (left, 1 << count),
                    _ => return None,
                };
                let is_same_type = self.graph.nodes[source.as_value()?].ty == ty;
                (is_same_type.then_some(source)?, factor, is_sure && self.graph.nodes[value].is_exact)
            }
            Inst::Convert { conversion: Conversion::SignExtend, from: I32, value, .. } => {
                (self.affine.get(&value)?.is_exact.then_some(value)?, 1, false)
            }
            _ => return None,
        };
        let source = self.affine.get(&source).filter(|source| source.length < LONGEST_CHAIN)?;
        let scale =
            source.scale.checked_mul(factor).filter(|scale| (1..=LARGEST_SCALE).contains(&scale.unsigned_abs()))?;
        Some(Affine { scale, is_exact: is_exact && source.is_exact, length: source.length + 1 })
    }

    fn reduce(&mut self, flow: &Flow) {
        let is_exact = self.graph.nodes[self.next].is_exact && self.graph.nodes[self.next].ty == I32;
        self.affine.insert(self.counter.into(), Affine { scale: 1, is_exact, length: 0 });
        let mut streams: Vec<Stream> = Vec::new();
        // The uses of affine values that would go with the counter, and all their uses.
        let (mut own_uses, mut uses) = (2, self.graph.nodes[self.counter].uses);
        for &block in &self.loops.all[self.id].blocks {
            let is_sure = flow.dominates(block, self.back.from);
            for &value in &self.graph.blocks[block].insts {
                let address = Place::of(&self.graph[value]).and_then(|place| place.address.as_value());
                if let Some(affine) = self.classify(value, is_sure) {
                    self.affine.insert(value.into(), affine);
                    (own_uses, uses) = (own_uses + 1, uses + self.graph.nodes[value].uses);
                } else if let Some(address) = address.filter(|&it| is_sure && it != self.counter && it != self.next)
                    && let Some(&Affine { scale, .. }) = self.affine.get(&address.into())
                {
                    let known = streams.iter().position(|stream| stream.address == address);
                    if known.is_none() && streams.len() == MOST_POINTERS {
                        return;
                    }
                    streams.extend(known.is_none().then(|| Stream { address, scale, accesses: SmallVec::new() }));
                    let index = known.unwrap_or(streams.len() - 1);
                    streams[index].accesses.push(value);
                    own_uses += 1;
                }
            }
        }
        let test =
            self.replaceable_test(is_exact).filter(|_| own_uses == uses && streams.iter().any(|it| it.scale > 0));
        let takes_all = test.is_some() && streams.iter().map(|stream| self.gain(stream)).sum::<i32>() >= 0;
        streams.retain(|stream| takes_all || self.gain(stream) > 0);
        let mut test = test.filter(|_| takes_all);
        self.graph.point = self.graph.nodes[self.next].point;
        for stream in &streams {
            let (start, next) = self.make_pointer(stream);
            if let Some(test) = test.take_if(|_| stream.scale > 0) {
                self.replace_test(test, start, next, stream.scale);
            }
        }
    }

    /// The instructions that a pointer saves in each iteration.
    fn gain(&self, stream: &Stream) -> i32 {
        let places = || stream.accesses.iter().filter_map(|&access| Some((access, Place::of(&self.graph[access])?)));
        let stride = stream.scale * self.step;
        let takes_step_along = places().next_back().is_some_and(|(access, place)| {
            let fits = (place.offset == 0 || i64::from(place.offset) == stride) && (-256..256).contains(&stride);
            fits && self.graph.nodes[access].block == self.back.from
        });
        let is_indexed =
            places().all(|(_, it)| it.offset == 0 && [1, it.memory.bytes().into()].contains(&stream.scale));
        let (mut cost, mut link) = (i32::from(!is_indexed), stream.address);
        // The shift, the extension and the addition make one instruction; whatever else only this address needs counts.
        while let Some(source) =
            self.affine_source(link).filter(|&it| self.graph.nodes[it].uses == 1 && it != self.counter)
        {
            cost += match self.graph[source] {
                Inst::Binary { op: Mul, left, .. } => {
                    self.graph.definition(left).is_some_and(|it| matches!(it, Inst::Convert { .. })).into()
                }
                Inst::Binary { op: Add | Sub, .. } => 1,
                _ => 0,
            };
            link = source;
        }
        cost - i32::from(!takes_step_along)
    }

    fn affine_source(&self, value: Value) -> Option<Value> {
        let mut found = None;
        self.graph
            .for_each_operand(value, |it| found = found.or(it.as_value().filter(|_| self.affine.contains_key(&it))));
        found
    }

    /// A copy in the preheader, for the first iteration.
    fn first_value(&mut self, value: Value) -> Operand {
        let Some(source) = self.affine_source(value) else { return self.first };
        let (first, copy) = (self.first_value(source), self.graph.duplicate(value, self.entry.from));
        self.graph.function.update_operands(copy, |it| *it = if *it == source.into() { first } else { *it });
        self.add_to_preheader(self.graph[copy])
    }

    /// Folds what a counter that starts at a constant makes trivial.
    fn add_to_preheader(&mut self, inst: Inst) -> Operand {
        let graph = &mut *self.graph;
        match inst {
            Inst::Convert { value, .. } if let Some(known) = graph.as_integer(I32, value) => graph.integer(I64, known),
            Inst::Binary { op, ty, left, right } => match (op, graph.as_integer(ty, left), graph.as_integer(ty, right))
            {
                (_, Some(left), Some(right)) => {
                    graph.integer(ty, crate::build::fold::binary(op, ty, left, right).unwrap_or(0))
                }
                (Add | Sub | ShiftLeft, _, Some(0)) | (Mul, _, Some(1)) => left,
                (Add, Some(0), _) => right,
                (Add, Some(_), _) => {
                    graph.append(self.entry.from, Inst::Binary { op, ty, left: right, right: left }).into()
                }
                _ => graph.append(self.entry.from, inst).into(),
            },
            _ => graph.append(self.entry.from, inst).into(),
        }
    }

    /// Returns the pointer's first value and its next.
    fn make_pointer(&mut self, stream: &Stream) -> (Operand, Operand) {
        let start = self.first_value(stream.address);
        let graph = &mut *self.graph;
        let (pointer, right) =
            (graph.add_parameter(graph[self.back].target, I64), graph.integer(I64, stream.scale * self.step));
        let next = graph.append(self.back.from, Inst::Binary { op: Add, ty: I64, left: pointer.into(), right }).into();
        graph[self.entry].arguments.push(start);
        graph[self.back].arguments.push(next);
        for &access in &stream.accesses {
            if let Inst::Load { address, .. } | Inst::Store { address, .. } = &mut graph[access] {
                *address = pointer.into();
            }
        }
        (start, next)
    }

    /// A signed comparison of the next count with an invariant, at the end of the loop.
    fn replaceable_test(&self, is_exact: bool) -> Option<Test> {
        use Condition::*;
        let test = Test::of(self.graph.exit(self.back.from))?;
        let test = if test.right == self.next.into() { test.swapped() } else { test };
        let is_signed = matches!(
            test.condition,
            Equal | NotEqual | SignedLess | SignedLessEqual | SignedGreater | SignedGreaterEqual
        );
        // A test against zero needs no comparison.
        let is_worth = test.right != Operand::ZERO;
        (is_exact && is_signed && is_worth && test.left == self.next.into() && self.is_invariant(test.right))
            .then_some(test)
    }

    /// The distance is at most 52 bits, so the pointers compare as the counts do.
    fn replace_test(&mut self, test: Test, start: Operand, next: Operand, scale: i64) {
        let [limit, first] = [test.right, self.first].map(|value| {
            self.add_to_preheader(Inst::Convert { conversion: Conversion::SignExtend, from: I32, to: I64, value })
        });
        let count = self.add_to_preheader(Inst::Binary { op: Sub, ty: I64, left: limit, right: first });
        let (op, factor) = if scale.count_ones() == 1 { (ShiftLeft, scale.ilog2().into()) } else { (Mul, scale) };
        let right = self.graph.integer(I64, factor);
        let distance = self.add_to_preheader(Inst::Binary { op, ty: I64, left: count, right });
        let end = self.add_to_preheader(Inst::Binary { op: Add, ty: I64, left: start, right: distance });
        let exit = self.graph.blocks[self.back.from].exit;
        if let Inst::Branch { likelihood, target, .. } = self.graph[exit] {
            self.graph[exit] =
                Test { condition: test.condition, ty: I64, left: next, right: end }.branch(likelihood, target);
        }
    }
}
