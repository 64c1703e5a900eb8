//! Comparisons, and the branches and conditional selections that consume them.

use mcc_middle::ir::{self, BinaryOp, Conversion, Inst, Operand, OverflowOp, Type, UnaryOp};

use super::arithmetic::Addition;
use super::bits::unsigned;
use super::float::precision_of;
use super::multiply::shifted;
use super::{Distances, Selector, width_of};
use crate::analysis::{BlockIndex, Root};
use crate::buffer::CodeLabel;
use crate::encode::*;
use crate::registers::{Effect, VReg};

/// How many IR instructions a `tbz` and a `b.cond` are trusted to span.
const TEST_BRANCH_SPAN: u32 = 7_000;
const BRANCH_SPAN: u32 = 200_000;

/// A comparison of scalars.
#[derive(Clone, Copy)]
pub(super) struct Test {
    pub condition: ir::Condition,
    pub ty: Type,
    pub left: Operand,
    pub right: Operand,
}

impl Test {
    fn negated(self) -> Test {
        Test { condition: self.condition.negated(), ..self }
    }

    /// Whether a comparison with zero holds for zero, if it holds for either zero alone or everything else.
    #[inline]
    fn holds_for_zero(self) -> Option<bool> {
        use ir::Condition::*;
        match self.condition {
            _ if self.right != Operand::ZERO || !self.ty.is_integer() => None,
            Equal | UnsignedLessEqual => Some(true),
            NotEqual | UnsignedGreater => Some(false),
            _ => None,
        }
    }
}

fn flag_condition(condition: ir::Condition) -> Condition {
    use ir::Condition::*;
    match condition {
        Equal => Condition::Eq,
        NotEqual => Condition::Ne,
        SignedLess | FloatNotGreaterEqual => Condition::Lt,
        SignedGreaterEqual | FloatGreaterEqual => Condition::Ge,
        SignedGreater | FloatGreater => Condition::Gt,
        SignedLessEqual | FloatNotGreater => Condition::Le,
        UnsignedLess => Condition::Lo,
        UnsignedGreaterEqual => Condition::Hs,
        UnsignedGreater | FloatNotLessEqual => Condition::Hi,
        UnsignedLessEqual | FloatLessEqual => Condition::Ls,
        FloatLess => Condition::Mi,
        FloatNotLess => Condition::Pl,
        Unordered => Condition::Vs,
        Ordered => Condition::Vc,
    }
}

impl<'a> Selector<'a> {
    /// The folded comparison, overflow check or junction of which an operand is the 0 or 1.
    pub(super) fn as_truth(&self, operand: Operand) -> Option<&'a Inst> {
        match self.folded(operand)? {
            inst @ Inst::Compare { ty, .. } if !ty.is_vector() => Some(inst),
            inst @ Inst::Overflows { .. } => Some(inst),
            inst @ Inst::Binary { op: BinaryOp::And | BinaryOp::Or, .. } => self.as_junction(inst).map(|_| inst),
            &Inst::Convert { conversion: Conversion::SignExtend | Conversion::ZeroExtend, value, .. } => {
                self.as_truth(value)
            }
            _ => None,
        }
    }

    /// An `And` or `Or` of two truths, the second of which compares integers.
    #[inline]
    pub(super) fn as_junction(&self, inst: &Inst) -> Option<(BinaryOp, &'a Inst, Test)> {
        let Inst::Binary { op: op @ (BinaryOp::And | BinaryOp::Or), left, right, .. } = *inst else { return None };
        let as_test = |operand| match *self.folded(operand)? {
            Inst::Compare { condition, ty, left, right } if ty.is_integer() => {
                Some(Test { condition, ty, left, right })
            }
            _ => None,
        };
        let (first, second) = as_test(right).map(|test| (left, test)).or_else(|| Some((right, as_test(left)?)))?;
        Some((op, self.as_truth(first)?, second))
    }

    /// The second comparison is made only if the first leaves the outcome open; otherwise the flags are set to give it.
    fn compare_conditionally(
        &mut self,
        op: BinaryOp,
        first: &Inst,
        Test { condition, ty, left, right }: Test,
    ) -> Condition {
        let (mark, width, holds) = (self.sink.mark(), width_of(ty), flag_condition(condition));
        let small = self.integer(ty, right).and_then(|value| Some((value < 0, CompareImm::new(value.unsigned_abs())?)));
        let left = self.register(ty, left);
        let right = if small.is_some() { VReg::NONE } else { self.register(ty, right) };
        let so_far = self.flags_of(first);
        let (is_open, settled) =
            if op == BinaryOp::And { (so_far, holds.inverted()) } else { (so_far.inverted(), holds) };
        let flags = settled.satisfying_flags();
        let instruction = match small {
            Some((is_negative, value)) => {
                if is_negative { CCMN_IMM } else { CCMP_IMM }.encode(width, value, is_open, flags)
            }
            None => CCMP.encode(width, is_open, flags),
        };
        self.sink.consume(instruction, [VReg::NONE, left, right]);
        self.sink.release(mark);
        holds
    }

    /// Looks through comparisons of a comparison with zero.
    #[inline]
    fn simplified(&self, mut test: Test) -> Test {
        while let Some(negates) = test.holds_for_zero()
            && let Some(&Inst::Compare { condition, ty, left, right }) = self.as_truth(test.left)
        {
            test = Test { condition: if negates { condition.negated() } else { condition }, ty, left, right };
        }
        test
    }

    pub(super) fn branch(&mut self, mut test: Test, mut target: CodeLabel) {
        // A branch around a jump becomes the opposite branch.
        let next = &self.flow.blocks[self.next_block as usize];
        if !next.is_target
            && self.splits.region_of(self.next_block) == self.region
            && let Some(beyond) = self.bare_destination(self.next_block)
            && self.block_after(self.next_block) == target.0
        {
            self.next_block = target.0;
            (test, target) = (test.negated(), beyond);
        }
        self.branch_on(test, target);
    }

    /// Where a block leads that would be no more than one jump.
    #[inline]
    fn bare_destination(&self, index: BlockIndex) -> Option<CodeLabel> {
        let block = &self.flow.blocks[index as usize];
        let (epilogue, last_return) = self.last_epilogue;
        let roots = &self.trees.roots[block.roots.start as usize..block.roots.end as usize];
        let has_code =
            |root: &Root| self.function.debug.is_exact || !matches!(self.insts[root.inst as usize], Inst::Location(_));
        // The last root comes first.
        let only_returns = !roots.iter().skip(1).any(has_code)
            && index != last_return
            && self.has_frame
            && self.length() < TEST_BRANCH_SPAN
            && block
                .exit
                .is_some_and(|exit| matches!(self.insts[exit as usize], Inst::Return(results) if results.len == 0));
        block.only_jumps_to.map(|label| self.label(label)).or(only_returns.then_some(epilogue))
    }

    fn branch_on(&mut self, test: Test, target: CodeLabel) {
        let test = self.simplified(test);
        if let Some((value, bit, if_set)) = self.as_bit_test(test) {
            let value = self.register(if bit < 32 { Type::I32 } else { Type::I64 }, value);
            self.branch_to(if if_set { TBNZ } else { TBZ }.encode(bit), value, Reach::Branch14, target);
        } else if let Some(if_zero) = test.holds_for_zero()
            && self.as_truth(test.left).is_none()
        {
            let (ty, value) = match self.as_extension(test.ty, test.left) {
                Some((source, 32, _)) => (Type::I32, source),
                _ => (test.ty, test.left),
            };
            let value = self.register(ty, value);
            self.branch_to(if if_zero { CBZ } else { CBNZ }.encode(width_of(ty)), value, Reach::Branch19, target);
        } else {
            let holds = self.compare(test);
            self.branch_if(holds, target);
        }
    }

    /// A test of one bit: the operand that has it, its number, and whether the test holds if it is set.
    #[inline]
    fn as_bit_test(&self, test: Test) -> Option<(Operand, u32, bool)> {
        use ir::Condition::*;
        let Test { condition, ty, left, right } = test;
        let (value, bit, if_set) = match (condition, self.integer(ty, right)?) {
            (SignedLess, 0) | (SignedLessEqual, -1) => (left, ty.bits() - 1, true),
            (SignedGreaterEqual, 0) | (SignedGreater, -1) => (left, ty.bits() - 1, false),
            (Equal | NotEqual, expected) if ty.is_integer() => {
                let (value, bit, when_set) = match *self.folded(left)? {
                    Inst::Binary { op: BinaryOp::And, left, right, .. } => {
                        let mask = self.integer(ty, right).filter(|&mask| unsigned(ty, mask).is_power_of_two())?;
                        (left, mask.trailing_zeros(), mask)
                    }
                    Inst::ExtractBits { signed: false, low, width: 1, value, .. } => (value, low.into(), 1),
                    _ => return None,
                };
                if expected != 0 && expected != when_set {
                    return None;
                }
                (value, bit, (condition == Equal) == (expected != 0))
            }
            _ => return None,
        };
        match self.as_shift(ty, value) {
            Some((source, ShiftKind::Lsr | ShiftKind::Asr, amount)) if bit + amount < ty.bits() => {
                Some((source, bit + amount, if_set))
            }
            _ => Some((self.low_bits(value, bit + 1), bit, if_set)),
        }
    }

    pub(super) fn branch_if(&mut self, condition: Condition, target: CodeLabel) {
        self.branch_to(B_COND.encode(condition), VReg::NONE, Reach::Branch19, target);
    }

    pub(super) fn branch_to(&mut self, op: Opcode, tested: VReg, reach: Reach, target: CodeLabel) {
        let (span, distrusted) = match reach {
            Reach::Branch14 => (TEST_BRANCH_SPAN, Distances::Long),
            _ => (BRANCH_SPAN, Distances::Longest),
        };
        let here = self.progress(self.block + 1);
        let is_far = self.distances >= distrusted
            || self.destination(target).is_some_and(|block| self.progress(block).abs_diff(here) > span);
        self.sink.with(Effect::Reads, [tested], |buffer, [tested]| match is_far {
            false => buffer.push_to(op.rt(tested.number()), reach, target),
            true => buffer.far_branch(op.rt(tested.number()), reach, target),
        });
    }

    /// Sets the flags for a truth, and returns the condition under which it yields 1.
    pub(super) fn flags_of(&mut self, inst: &Inst) -> Condition {
        match *inst {
            Inst::Compare { condition, ty, left, right } => {
                self.compare(self.simplified(Test { condition, ty, left, right }))
            }
            Inst::Overflows { op, ty, left, right } => self.overflows(op, ty, left, right),
            _ if let Some((op, first, second)) = self.as_junction(inst) => {
                self.compare_conditionally(op, first, second)
            }
            _ => unreachable!("{inst:?} sets no flags"),
        }
    }

    pub(super) fn truth(&mut self, to: VReg, inst: &Inst) {
        let holds = self.flags_of(inst);
        self.sink.define(CSINC.encode(Width::W, holds.inverted()), [to, VReg::ZERO, VReg::ZERO]);
    }

    fn compare(&mut self, test: Test) -> Condition {
        let mark = self.sink.mark();
        let holds = if test.ty.is_integer() { self.compare_integers(test) } else { self.compare_floats(test) };
        self.sink.release(mark);
        holds
    }

    fn compare_integers(&mut self, test: Test) -> Condition {
        let Test { mut condition, ty, mut left, mut right } = test;
        if let Some(if_zero) = test.holds_for_zero() {
            let unless_zero = match self.folded(left) {
                Some(_) if let Some(truth) = self.as_truth(left) => Some(self.flags_of(truth)),
                Some(&Inst::Binary { op: BinaryOp::And, ty: own, left, right }) if own == ty => {
                    self.logical_form((ANDS_IMM, ANDS, BICS), VReg::ZERO, ty, left, right);
                    Some(self.spare_comparison(Condition::Ne))
                }
                _ => None,
            };
            if let Some(holds) = unless_zero {
                return if if_zero { holds.inverted() } else { holds };
            }
        }
        let is_swallowed =
            |operand| self.as_scaled_extension(ty, operand).is_some() || self.as_shift(ty, operand).is_some();
        if self.integer(ty, right).is_none()
            && (self.integer(ty, left).is_some() || is_swallowed(left) && !is_swallowed(right))
        {
            (condition, left, right) = (condition.swapped(), right, left);
        }
        self.addition(Addition::COMPARE, VReg::ZERO, ty, left, right);
        self.spare_comparison(flag_condition(condition))
    }

    #[inline]
    fn spare_comparison(&mut self, wanted: Condition) -> Condition {
        if self.is_optimized { self.sink.buffer.spare_comparison(wanted) } else { wanted }
    }

    fn compare_floats(&mut self, Test { condition, ty, left, right }: Test) -> Condition {
        use ir::Condition::*;
        // C17 F.9.3: the relational operators raise "invalid" for a NaN.
        let is_quiet = matches!(condition, Equal | NotEqual | Unordered | Ordered);
        let left = self.register(ty, left);
        let (op, right) = match right {
            Operand::ZERO => (if is_quiet { FCMP_ZERO } else { FCMPE_ZERO }, VReg::NONE),
            _ => (if is_quiet { FCMP } else { FCMPE }, self.register(ty, right)),
        };
        self.sink.consume(op.encode(precision_of(ty)), [VReg::NONE, left, right]);
        flag_condition(condition)
    }

    fn overflows(&mut self, op: OverflowOp, ty: Type, left: Operand, right: Operand) -> Condition {
        use OverflowOp::*;
        if let SignedAdd | UnsignedAdd | SignedSub | UnsignedSub = op {
            let addition = Addition { subtracts: matches!(op, SignedSub | UnsignedSub), sets_flags: true };
            self.addition(addition, VReg::ZERO, ty, left, right);
            return match op {
                UnsignedAdd => Condition::Hs,
                UnsignedSub => Condition::Lo,
                _ => Condition::Vs,
            };
        }
        let (left, right) = (self.register(ty, left), self.register(ty, right));
        // The exact product must equal the extension of its lower half.
        if ty == Type::I32 {
            let (multiply, kind) =
                if op == SignedMul { (SMADDL, ExtendKind::Sxtw) } else { (UMADDL, ExtendKind::Uxtw) };
            let product = self.intermediate(multiply.ra(ZR), left, right);
            let extend = Extend::new(kind, 0).expect("no shift is in range");
            self.sink.define(SUBS_EXT.encode(Width::X, extend), [VReg::ZERO, product, product]);
        } else {
            let upper = self.intermediate(if op == SignedMul { SMULH } else { UMULH }, left, right);
            let lower =
                if op == SignedMul { self.intermediate(MADD.encode(Width::X).ra(ZR), left, right) } else { VReg::ZERO };
            self.sink.define(shifted(SUBS, Width::X, ShiftKind::Asr, 63), [VReg::ZERO, upper, lower]);
        }
        Condition::Ne
    }

    pub(super) fn choose(&mut self, to: VReg, ty: Type, condition: Operand, mut then: Operand, mut otherwise: Operand) {
        let mut test =
            Test { condition: ir::Condition::NotEqual, ty: Type::I32, left: condition, right: Operand::ZERO };
        if !ty.is_integer() {
            let operands = [to, self.register(ty, then), self.register(ty, otherwise)];
            let holds = self.compare(self.simplified(test));
            self.sink.define(FCSEL.encode(Precision::Double, holds), operands);
            return;
        }
        if self.as_alternative(ty, otherwise).is_none() && self.as_alternative(ty, then).is_some() {
            (test, then, otherwise) = (test.negated(), otherwise, then);
        }
        let (op, otherwise) = self.as_alternative(ty, otherwise).unwrap_or((CSEL, otherwise));
        let operands = [to, self.register_or_zero(ty, then), self.register_or_zero(ty, otherwise)];
        let holds = self.compare(self.simplified(test));
        self.sink.define(op.encode(width_of(ty), holds), operands);
    }

    /// The conditional selection that computes this operand from its second source.
    fn as_alternative(&self, ty: Type, operand: Operand) -> Option<(SelectOp, Operand)> {
        match (self.integer(ty, operand), self.folded(operand)) {
            (Some(1), _) => Some((CSINC, Operand::ZERO)),
            (Some(-1), _) => Some((CSINV, Operand::ZERO)),
            (_, Some(&Inst::Binary { op: BinaryOp::Add, left, right: Operand::ONE, .. })) => Some((CSINC, left)),
            (_, Some(&Inst::Unary { op: UnaryOp::Not, value, .. })) => Some((CSINV, value)),
            (_, Some(&Inst::Unary { op: UnaryOp::Negate, value, .. })) => Some((CSNEG, value)),
            _ => None,
        }
    }
}
