//! Puts a loop on vectors ahead of a loop of one block that fills, copies or combines arrays element by element.
//!
//! The loop itself stays. It does what is left over, or everything if the arrays turn out to overlap too closely.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::counters::{Bound, Counted};
use crate::ir::BinaryOp::*;
use crate::ir::Type::I64;
use crate::ir::*;
use crate::opt::alias::{Aliases, Place};
use crate::opt::graph::{Arguments, Edge, Flow, Graph, Loop, Loops, Test, is_pure};

const VECTOR_BYTES: u32 = 16;
/// These bound the code that is added, and what a short loop loses to the checks.
const LARGEST_LOOP: usize = 48;
const MOST_CHECKS: usize = 5;

struct Plan {
    bound: Bound,
    /// The size of an element, negative if the loop goes down.
    stride: i64,
    /// The stores, and what they depend on, in order.
    insts: Vec<Value>,
    /// The accesses that may overlap, the earlier first.
    checks: SmallVec<[[Place; 2]; MOST_CHECKS]>,
}

impl Plan {
    fn element_bytes(&self) -> u32 {
        self.stride.unsigned_abs() as u32
    }

    fn lanes(&self) -> i64 {
        (VECTOR_BYTES / self.element_bytes()).into()
    }

    /// The vector for values of a scalar type. Wider integers lose only bits that are not stored.
    fn vector(&self, ty: Type) -> Option<Type> {
        let bytes = self.element_bytes();
        let lane = if ty.is_integer() && ty.bytes() >= bytes { Type::integer(bytes)? } else { ty };
        Type::vector(lane, VECTOR_BYTES).filter(|_| lane.bytes() == bytes)
    }
}

/// Returns whether it added blocks. The loop must have a preheader, and its invariants must have left it.
pub fn vectorize(graph: &mut Graph, flow: &Flow, loops: &Loops, aliases: &Aliases, id: Loop, fuses: bool) -> bool {
    let [block] = loops.all[id].blocks[..] else { return false };
    let insts = &graph.blocks[block].insts;
    if insts.len() > LARGEST_LOOP || !insts.iter().any(|&value| matches!(graph[value], Inst::Store { .. })) {
        return false;
    }
    let Some(mut counted) = Counted::new(graph, flow, loops, id) else { return false };
    counted.plan(aliases, fuses).map(|plan| counted.add_vector_loop(&plan)).is_some()
}

impl Counted<'_> {
    fn stride_of(&self, place: Place) -> Option<i64> {
        let affine = self.affine.get(&place.address).filter(|affine| affine.factor.is_none())?;
        Some(affine.scale * affine.counter.step).filter(|stride| stride.unsigned_abs() == place.memory.bytes().into())
    }

    fn plan(&mut self, aliases: &Aliases, fuses: bool) -> Option<Plan> {
        let bound = self.bound.filter(|it| it.is_approached() && it.counter.step.unsigned_abs().is_power_of_two())?;
        let (graph, block) = (&*self.graph, &self.graph.blocks[self.header]);
        let stride = self.stride_of(block.insts.iter().find_map(|&value| Place::of(&graph[value]))?)?;
        let mut plan = Plan { bound, stride, insts: Vec::new(), checks: SmallVec::new() };
        if block.parameters.len() != self.counters.len() || plan.element_bytes() == VECTOR_BYTES {
            return None;
        }
        let mut wanted = FxHashSet::default();
        for &value in block.insts.iter().rev() {
            let inst = graph[value];
            if !wanted.remove(&value.into()) && is_pure(&inst) {
                continue;
            }
            let mut want = |operand: Operand| wanted.extend(Some(operand).filter(|&it| !self.is_invariant(it)));
            match inst {
                Inst::Load { memory, flags, .. } | Inst::Store { memory, flags, .. } => {
                    plan.vector(memory).filter(|_| !flags.contains(Access::VOLATILE))?;
                    self.stride_of(Place::of(&inst)?).filter(|&own| own == stride)?;
                    if let Inst::Store { value, .. } = inst {
                        want(value);
                    }
                }
                _ if self.works_on_lanes(&plan, inst, fuses) => graph.for_each_operand(value, want),
                _ => return None,
            }
            plan.insts.push(value);
        }
        plan.insts.reverse();
        let known = [bound.limit, bound.counter.first].map(|it| graph.as_integer(bound.counter.ty, it));
        let is_short =
            |limit: i64, first| limit.abs_diff(first) < (2 * plan.lanes() * bound.counter.step).unsigned_abs();
        if !wanted.is_empty() || matches!(known, [Some(limit), Some(first)] if is_short(limit, first)) {
            return None;
        }
        self.find_checks(&mut plan, aliases)?;
        Some(plan)
    }

    /// With `fuses`, a product might be rounded differently from one that the loop itself computes.
    fn works_on_lanes(&self, plan: &Plan, inst: Inst, fuses: bool) -> bool {
        let bits = 8 * plan.element_bytes();
        match inst {
            Inst::Binary { ty, .. } | Inst::Unary { ty, .. } if plan.vector(ty).is_none() => false,
            Inst::Binary { op: Add | Sub | And | Or | Xor | FloatDiv, .. } => true,
            Inst::Binary { op: Mul, ty, .. } => {
                if ty.is_float() {
                    !fuses
                } else {
                    bits < 64
                }
            }
            Inst::Binary { op: op @ (ShiftLeft | SignedShiftRight | UnsignedShiftRight), ty, left, right } => {
                let is_within =
                    self.graph.as_integer(Type::I32, right).is_some_and(|it| (1..bits.into()).contains(&it));
                is_within && (op == ShiftLeft || self.graph.bits(ty, left).fits(bits, op == SignedShiftRight))
            }
            Inst::Unary { op: UnaryOp::Negate | UnaryOp::Not, .. } => true,
            Inst::Convert { conversion: Conversion::SignExtend | Conversion::ZeroExtend, from, .. } => {
                from.bits() >= bits
            }
            _ => false,
        }
    }

    /// A vector's accesses come before those of the next instruction. That is wrong only if the later instruction is
    /// less than a vector ahead of the earlier, and one of them stores.
    fn find_checks(&self, plan: &mut Plan, aliases: &Aliases) -> Option<()> {
        let access =
            |&value: &Value| Some((Place::of(&self.graph[value])?, matches!(self.graph[value], Inst::Store { .. })));
        let accesses: Vec<(Place, bool)> = plan.insts.iter().filter_map(access).collect();
        for (index, &(later, stores)) in accesses.iter().enumerate() {
            for &(earlier, _) in accesses[..index].iter().filter(|earlier| stores || earlier.1) {
                if earlier.address == later.address {
                    let lead = (i64::from(later.offset) - i64::from(earlier.offset)) * plan.stride.signum();
                    if (1..VECTOR_BYTES.into()).contains(&lead) {
                        return None;
                    }
                } else if aliases.may_overlap(earlier, later) && !plan.checks.contains(&[earlier, later]) {
                    plan.checks.push([earlier, later]);
                }
            }
        }
        (plan.checks.len() <= MOST_CHECKS).then_some(())
    }

    fn first_address(&mut self, place: Place, offset: i64) -> Operand {
        let first = self.affine[&place.address].counter.first;
        let address = place.address.as_value().map_or(place.address, |address| self.evaluate(address, first));
        self.compute_with(Add, I64, address, offset)
    }

    /// Goes on in a new block if the test holds, and along `otherwise` if not.
    fn require(&mut self, test: Test, otherwise: &Edge) {
        if !self.holds_at_entry(test) {
            let next = self.graph.add_block();
            self.graph.set_exit(self.ahead, test.branch(Likelihood::Likely, next), [Edge::to(next), otherwise.clone()]);
            self.ahead = next;
        }
    }

    /// Leaves at least one iteration to the loop, so that all its values are there for the code that follows.
    fn add_vector_loop(&mut self, plan: &Plan) {
        let (bound, scalar) = (plan.bound, self.graph[self.entry].clone());
        let (ty, span) = (bound.counter.ty, plan.lanes() * bound.counter.step.abs());
        if bound.condition != Condition::NotEqual {
            self.require(bound.at_entry(), &scalar);
        }
        let (distance, right) = (self.distance(bound), self.graph.integer(ty, span));
        self.require(Test { condition: Condition::UnsignedGreater, ty, left: distance, right }, &scalar);
        for &[earlier, later] in &plan.checks {
            let [behind, ahead] = if plan.stride > 0 { [earlier, later] } else { [later, earlier] };
            let [low, high] = [behind, ahead].map(|place| self.first_address(place, 0));
            let lead = self.compute(Sub, I64, high, low);
            let left = self.compute_with(Add, I64, lead, i64::from(ahead.offset) - i64::from(behind.offset) - 1);
            let right = Operand::small(VECTOR_BYTES as i16 - 1);
            self.require(Test { condition: Condition::UnsignedGreaterEqual, ty: I64, left, right }, &scalar);
        }
        let before_last = self.compute_with(Add, ty, distance, -1);
        let rounds = self.compute_with(UnsignedShiftRight, ty, before_last, span.ilog2().into());
        let mut rest = Edge::to(self.header);
        for counter in self.counters.clone() {
            let rounds = if counter.ty == I64 { self.widen(ty, false, rounds) } else { rounds };
            let done = self.compute_with(Mul, counter.ty, rounds, plan.lanes() * counter.step);
            rest.arguments.push(self.compute(Add, counter.ty, counter.first, done));
        }

        let body = self.graph.add_block();
        let mut counters = self.translate(plan, body);
        counters.push((self.graph.add_parameter(body, ty), rounds, -1));
        let mut step = |&(value, _, amount): &(Value, Operand, i16)| {
            let (ty, left, right) = (self.graph.nodes[value].ty, value.into(), Operand::small(amount));
            self.graph.append(body, Inst::Binary { op: Add, ty, left, right }).into()
        };
        let nexts: Arguments = counters.iter().map(&mut step).collect();
        let goes_on = Test { condition: Condition::NotEqual, ty, left: nexts[nexts.len() - 1], right: Operand::ZERO };
        self.graph.set_exit(
            body,
            goes_on.branch(Likelihood::Unknown, body),
            [Edge { target: body, arguments: nexts }, rest],
        );
        self.graph.set_jump(self.ahead, Edge { target: body, arguments: counters.iter().map(|it| it.1).collect() });
    }

    /// Fills the new loop's block. Returns its pointers, each with its first value and its step.
    fn translate(&mut self, plan: &Plan, body: Label) -> Vec<(Value, Operand, i16)> {
        let (mut pointers, mut counters) = (FxHashMap::default(), Vec::new());
        let mut vectors: FxHashMap<(Operand, Type), Operand> = FxHashMap::default();
        // A vector that goes down starts this far below its first element.
        let below = if plan.stride > 0 { 0 } else { i64::from(VECTOR_BYTES) + plan.stride };
        let step = VECTOR_BYTES as i16 * plan.stride.signum() as i16;
        for &value in &plan.insts {
            let mut inst = self.graph[value];
            let scalar = Place::of(&inst).map_or(self.graph.nodes[value].ty, |place| place.memory);
            let vector = plan.vector(scalar).expect("the plan has checked each type");
            self.graph.point = self.graph.nodes[value].point;
            let pointer = Place::of(&inst).map(|place| {
                *pointers.entry(place.address).or_insert_with(|| {
                    let pointer = self.graph.add_parameter(body, I64);
                    counters.push((pointer, self.first_address(place, -below), step));
                    Operand::from(pointer)
                })
            });
            let mut lanes_of = |operand: &mut Operand| {
                *operand = *vectors.entry((*operand, vector)).or_insert_with(|| self.splat(vector, *operand));
            };
            match (&mut inst, pointer) {
                (Inst::Load { ty, memory, flags, address, .. }, Some(pointer)) => {
                    (*ty, *memory, *flags, *address) = (vector, vector, Access::empty(), pointer);
                }
                (Inst::Store { memory, flags, address, value, .. }, Some(pointer)) => {
                    lanes_of(value);
                    (*memory, *flags, *address) = (vector, Access::empty(), pointer);
                }
                (Inst::Binary { op, ty, left, right }, _) => {
                    [left, right].into_iter().take(if op.is_shift() { 1 } else { 2 }).for_each(lanes_of);
                    *ty = vector;
                }
                (Inst::Unary { ty, value, .. }, _) => {
                    lanes_of(value);
                    *ty = vector;
                }
                (extension, _) => {
                    let mut same = Operand::ZERO;
                    extension.update_own_operands(|operand| same = *operand);
                    lanes_of(&mut same);
                    vectors.insert((value.into(), vector), same);
                    continue;
                }
            }
            vectors.insert((value.into(), vector), self.graph.append(body, inst).into());
        }
        counters
    }

    fn splat(&mut self, ty: Type, scalar: Operand) -> Operand {
        let operands = List::append(&mut self.graph.function.operands, &[scalar]);
        self.graph.append(self.ahead, Inst::Intrinsic { op: Intrinsic::Splat, ty, operands }).into()
    }
}
