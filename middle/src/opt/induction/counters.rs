//! A loop's counters, the values that follow them, and its test.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::build::fold;
use crate::ir::BinaryOp::*;
use crate::ir::Type::{I32, I64};
use crate::ir::*;
use crate::opt::graph::{EdgeId, Flow, Graph, Loop, Loops, Test};

/// These bound the work on each loop.
const MOST_COUNTERS: usize = 6;
const LONGEST_CHAIN: u32 = 8;
const MOST_DOMINATORS: usize = 8;
const LARGEST_SCALE: u64 = 1 << 20;

/// A parameter of the header to which each iteration adds a constant.
#[derive(Clone, Copy)]
pub struct Counter {
    pub value: Value,
    pub ty: Type,
    pub first: Operand,
    pub next: Value,
    pub step: i64,
}

/// A value that is a multiple of a counter, plus something that the loop does not change.
#[derive(Clone, Copy)]
pub struct Affine {
    pub counter: Counter,
    pub scale: i64,
    /// An invariant by which the scale is multiplied, and its type.
    pub factor: Option<(Operand, Type)>,
    /// Whether an `i32` counter is extended with its sign.
    pub is_signed: bool,
    /// It does not wrap, so that its extension is affine too.
    is_exact: bool,
    /// The operand through which it depends on the counter, and how many instructions lead there.
    pub source: Option<Value>,
    length: u32,
}

/// The loop goes on while a counter stands in this relation to an invariant.
#[derive(Clone, Copy)]
pub struct Bound {
    pub counter: Counter,
    pub condition: Condition,
    pub limit: Operand,
    /// Whether the counter is compared after its step.
    pub tests_next: bool,
}

impl Bound {
    /// Whether the steps lead towards the limit, as they always do for an inequality.
    pub fn is_approached(self) -> bool {
        use Condition::*;
        match self.condition {
            SignedLess | SignedLessEqual | UnsignedLess | UnsignedLessEqual => self.counter.step > 0,
            SignedGreater | SignedGreaterEqual | UnsignedGreater | UnsignedGreaterEqual => self.counter.step < 0,
            condition => condition == NotEqual,
        }
    }

    pub fn is_inclusive(self) -> bool {
        fold::compare(self.condition, 0, 0)
    }

    /// The same comparison of the first count.
    pub fn at_entry(self) -> Test {
        Test { condition: self.condition, ty: self.counter.ty, left: self.counter.first, right: self.limit }
    }
}

/// A loop with a preheader and one edge back.
pub struct Counted<'a> {
    pub graph: &'a mut Graph,
    pub flow: &'a Flow,
    pub loops: &'a Loops,
    pub id: Loop,
    pub header: Label,
    pub entry: EdgeId,
    pub back: EdgeId,
    pub counters: SmallVec<[Counter; MOST_COUNTERS]>,
    pub bound: Option<Bound>,
    pub affine: FxHashMap<Operand, Affine>,
    /// Where [`Counted::compute`] puts instructions, and those that it has made.
    pub ahead: Label,
    computed: FxHashMap<Inst, Operand>,
}

impl<'a> Counted<'a> {
    /// The loop's invariants must have left it.
    pub fn new(graph: &'a mut Graph, flow: &'a Flow, loops: &'a Loops, id: Loop) -> Option<Self> {
        let header = loops.all[id].header;
        let [entry, back] = *flow.incoming(header) else { return None };
        graph.jump_of(entry.from).filter(|_| !loops.contains(id, entry.from))?;
        let as_counter = |(number, &value): (usize, &Value)| {
            let (first, next) = (graph[entry].arguments[number], graph[back].arguments[number].as_value()?);
            let Inst::Binary { op: Add, ty: ty @ (I32 | I64), left, right } = graph[next] else { return None };
            let step = graph.as_integer(ty, right).filter(|step| (1..=LARGEST_SCALE).contains(&step.unsigned_abs()))?;
            (left == value.into() && graph.nodes[value].ty == ty && first != Graph::UNDEFINED).then_some(Counter {
                value,
                ty,
                first,
                next,
                step,
            })
        };
        let parameters = graph.blocks[header].parameters.iter().enumerate();
        let counters: SmallVec<[Counter; MOST_COUNTERS]> =
            parameters.filter_map(as_counter).take(MOST_COUNTERS).collect();
        graph.point = graph.nodes[counters.first()?.next].point;
        let (affine, computed, ahead) = (FxHashMap::default(), FxHashMap::default(), entry.from);
        let mut this =
            Counted { graph, flow, loops, id, header, entry, back, counters, bound: None, affine, ahead, computed };
        this.bound = this.find_bound();
        this.find_affine();
        Some(this)
    }

    pub fn is_invariant(&self, operand: Operand) -> bool {
        operand.as_value().is_none_or(|value| !self.loops.contains(self.id, self.graph.nodes[value].block))
    }

    fn find_bound(&self) -> Option<Bound> {
        let test = Test::of(self.graph.exit(self.back.from))?.negated_if(self.back.index != 0);
        let Test { condition, ty, left, right } = if self.is_invariant(test.left) { test.swapped() } else { test };
        let &counter =
            self.counters.iter().find(|it| it.ty == ty && [it.value, it.next].map(Operand::from).contains(&left))?;
        self.is_invariant(right).then_some(Bound {
            counter,
            condition,
            limit: right,
            tests_next: left == counter.next.into(),
        })
    }

    /// Whether a comparison is known to hold on the way into the loop.
    pub fn holds_at_entry(&self, test: Test) -> bool {
        let test = if test.left.as_value().is_none() { test.swapped() } else { test };
        let dominators = std::iter::successors(Some(self.entry.from), |&block| Some(self.flow.dominator(block)));
        let implied = |block: Label| match *self.flow.incoming(block) {
            [edge] => self.graph.implied(Test::of(self.graph.exit(edge.from))?.negated_if(edge.index != 0), test),
            _ => None,
        };
        self.graph.outcome(test).or_else(|| dominators.take(MOST_DOMINATORS).find_map(implied)) == Some(true)
    }

    /// Whether the counter goes up by one and stops at its limit, which it is below as `less` compares.
    fn stays_below(&self, counter: Counter, less: Condition) -> bool {
        self.bound.is_some_and(|bound| {
            (bound.counter.value, counter.step, bound.condition, bound.tests_next) == (counter.value, 1, less, true)
                && self.holds_at_entry(bound.at_entry())
        })
    }

    pub fn is_exact(&self, counter: Counter) -> bool {
        counter.ty == I32
            && (self.graph.nodes[counter.next].is_exact || self.stays_below(counter, Condition::SignedLess))
    }

    fn find_affine(&mut self) {
        for &counter in &self.counters {
            let is_exact = self.is_exact(counter);
            let own = Affine { counter, scale: 1, factor: None, is_signed: true, is_exact, source: None, length: 0 };
            self.affine.insert(counter.value.into(), own);
        }
        for &block in &self.loops.all[self.id].blocks {
            for &value in &self.graph.blocks[block].insts {
                if let Some(affine) = self.classify(value) {
                    self.affine.insert(value.into(), affine);
                }
            }
        }
    }

    fn classify(&self, value: Value) -> Option<Affine> {
        let follow = |operand: Operand| {
            let source = self.affine.get(&operand).filter(|source| source.length < LONGEST_CHAIN)?;
            Some(Affine { source: operand.as_value(), length: source.length + 1, ..*source })
        };
        match self.graph[value] {
            Inst::Binary { op: op @ (Add | Sub | Mul | ShiftLeft), ty: ty @ (I32 | I64), left, right } => {
                let (source, other) = if self.is_invariant(right) { (left, right) } else { (right, left) };
                let mut affine = follow(source).filter(|_| self.is_invariant(other))?;
                let times = match (op, self.graph.as_integer(ty, right)) {
                    _ if self.graph.nodes[affine.source?].ty != ty => return None,
                    (Sub, _) if source == right => -1,
                    (Add | Sub, _) => 1,
                    (Mul, Some(times)) => times,
                    (Mul, None) if affine.factor.replace((other, ty)).is_none() => 1,
                    (ShiftLeft, Some(count @ 0..20)) => 1 << count,
                    _ => return None,
                };
                affine.scale =
                    affine.scale.checked_mul(times).filter(|it| (1..=LARGEST_SCALE).contains(&it.unsigned_abs()))?;
                affine.is_exact &= self.graph.nodes[value].is_exact;
                Some(affine)
            }
            Inst::Convert { conversion: Conversion::SignExtend, from: I32, value, .. } => {
                follow(value).filter(|affine| affine.is_exact).map(|affine| Affine { is_exact: false, ..affine })
            }
            Inst::Convert { conversion: Conversion::ZeroExtend, from: I32, value, .. } => {
                let is_plain = |it: &Affine| it.length == 1 && it.counter.ty == I32;
                let affine =
                    follow(value).filter(|it| is_plain(it) && self.stays_below(it.counter, Condition::UnsignedLess))?;
                Some(Affine { is_signed: false, is_exact: false, ..affine })
            }
            _ => None,
        }
    }

    /// What an affine value would be at a given count. It is computed in 64 bits throughout, since the program may not
    /// compute it at that count, and so promises nothing about overflow there.
    pub fn evaluate(&mut self, value: Value, count: Operand) -> Operand {
        let Affine { counter, is_signed, source, .. } = self.affine[&value.into()];
        match (source, self.graph[value]) {
            (Some(source), Inst::Binary { op, ty, left, right }) => {
                let [left, right] = [left, right].map(|operand| match operand == source.into() {
                    true => self.evaluate(source, count),
                    false => self.widen(ty, true, operand),
                });
                self.compute(op, I64, left, right)
            }
            (Some(source), _) if is_signed => self.evaluate(source, count),
            _ => self.widen(counter.ty, is_signed, count),
        }
    }

    pub fn widen(&mut self, from: Type, is_signed: bool, value: Operand) -> Operand {
        let conversion = if is_signed { Conversion::SignExtend } else { Conversion::ZeroExtend };
        match self.graph.as_integer(from, value) {
            _ if from == I64 => value,
            Some(known) => self.graph.integer(I64, fold::extend(known, from.bits(), is_signed)),
            None => self.append(Inst::Convert { conversion, from, to: I64, value }),
        }
    }

    /// An operation ahead of the loop, unless constants make it trivial.
    pub fn compute(&mut self, op: BinaryOp, ty: Type, left: Operand, right: Operand) -> Operand {
        match (op, self.graph.as_integer(ty, left), self.graph.as_integer(ty, right)) {
            (_, Some(left), Some(right)) => self.graph.integer(ty, fold::binary(op, ty, left, right).unwrap_or(0)),
            (Add | Sub | ShiftLeft | UnsignedShiftRight, _, Some(0)) | (Mul, _, Some(1)) => left,
            (Mul, _, Some(0)) => right,
            (Add | Mul, Some(_), _) => self.compute(op, ty, right, left),
            (Sub, _, Some(known)) => self.compute_with(Add, ty, left, known.wrapping_neg()),
            (Mul, _, Some(known @ 2..)) if known.count_ones() == 1 => {
                self.compute_with(ShiftLeft, ty, left, known.ilog2().into())
            }
            _ => self.append(Inst::Binary { op, ty, left, right }),
        }
    }

    pub fn compute_with(&mut self, op: BinaryOp, ty: Type, left: Operand, right: i64) -> Operand {
        let right = self.graph.integer(ty, right);
        self.compute(op, ty, left, right)
    }

    /// How far the first count is from the limit, in the direction of the steps.
    pub fn distance(&mut self, Bound { counter, limit, .. }: Bound) -> Operand {
        let (high, low) = if counter.step > 0 { (limit, counter.first) } else { (counter.first, limit) };
        self.compute(Sub, counter.ty, high, low)
    }

    fn append(&mut self, inst: Inst) -> Operand {
        *self.computed.entry(inst).or_insert_with(|| self.graph.append(self.ahead, inst).into())
    }
}
