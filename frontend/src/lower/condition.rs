//! Comparisons and conditions, as branches where they steer and as 0 or 1 where their value is used.

use mcc_middle::ir::{Label, Likelihood};

use super::prelude::*;

/// How many operations the two arms of a choice may take together for both to be computed.
const SELECT_BUDGET: i32 = 3;

/// A comparison that is not yet made.
#[derive(Clone, Copy)]
pub(super) struct Test {
    condition: Condition,
    ty: IrType,
    left: Operand,
    right: Operand,
}

impl Test {
    fn nonzero(ty: IrType, left: Operand) -> Test {
        Test { condition: Condition::NotEqual, ty, left, right: Operand::ZERO }
    }

    /// The test that holds where this one's outcome is `truth`.
    fn being(self, truth: bool) -> Test {
        if truth { self } else { Test { condition: self.condition.negated(), ..self } }
    }
}

#[inline]
pub(super) fn condition(op: CompareOp, repr: Repr) -> Condition {
    use Condition::*;
    let [signed, unsigned, float] = match op {
        CompareOp::Equal => return Equal,
        CompareOp::NotEqual => return NotEqual,
        CompareOp::Less => [SignedLess, UnsignedLess, FloatLess],
        CompareOp::LessEqual => [SignedLessEqual, UnsignedLessEqual, FloatLessEqual],
        CompareOp::Greater => [SignedGreater, UnsignedGreater, FloatGreater],
        CompareOp::GreaterEqual => [SignedGreaterEqual, UnsignedGreaterEqual, FloatGreaterEqual],
    };
    match repr {
        Repr::Integer(integer) | Repr::Wide(integer) if integer.signed => signed,
        Repr::Float(_) => float,
        _ => unsigned,
    }
}

impl Body<'_> {
    #[inline]
    fn comparison(&mut self, op: CompareOp, ty: Type, left: Value, right: Value) -> Test {
        let repr = self.repr(ty);
        let condition = condition(op, repr);
        match repr {
            Repr::Integer(_) | Repr::Float(_) => {
                Test { condition, ty: repr.operand_type(), left: left.operand(), right: right.operand() }
            }
            Repr::Wide(_) => Test::nonzero(I32, self.build.wide_compare(condition, left.wide(), right.wide())),
            _ => Test::nonzero(I32, self.complex_equal(ty, left, right)).being(op == CompareOp::Equal),
        }
    }

    #[inline]
    fn nonzero(&mut self, value: Value, ty: Type) -> Test {
        if let Value::One(operand) = value {
            return Test::nonzero(self.repr(ty).operand_type(), operand);
        }
        let zero = self.zero(ty);
        self.comparison(CompareOp::NotEqual, ty, value, zero)
    }

    fn outcome(&mut self, test: Test) -> Operand {
        self.build.compare(test.condition, test.ty, test.left, test.right)
    }

    /// An `i32` 0 or 1.
    pub(super) fn compare(&mut self, op: CompareOp, ty: Type, left: Value, right: Value) -> Operand {
        let test = self.comparison(op, ty, left, right);
        self.outcome(test)
    }

    /// An `i32` 1 where a scalar is not zero, else 0.
    pub(super) fn truth(&mut self, value: Value, ty: Type) -> Operand {
        let test = self.nonzero(value, ty);
        self.outcome(test)
    }

    /// Looks through `!` and through conversions that keep zero apart from the rest. Flips `truth` for each `!`.
    #[inline]
    fn bare_condition(&self, mut id: ExprId, mut truth: bool) -> (ExprId, bool) {
        loop {
            let expr = &self.tree[id];
            id = match expr.kind {
                ExprKind::Unary { op: UnaryOp::LogicalNot, operand } => {
                    truth = !truth;
                    operand
                }
                ExprKind::Convert(inner) => match (self.repr(self.tree[inner].ty), self.repr(expr.ty)) {
                    (Repr::Integer(from), Repr::Integer(to)) if to.bits >= from.bits || self.is_bool(expr.ty) => inner,
                    _ => return (id, truth),
                },
                ExprKind::Compare { op: op @ (CompareOp::Equal | CompareOp::NotEqual), left, right }
                    if matches!(self.tree[right].kind, ExprKind::Int(0)) =>
                {
                    truth ^= op == CompareOp::Equal;
                    left
                }
                _ => return (id, truth),
            }
        }
    }

    /// Evaluates a bare condition up to its last comparison.
    #[inline]
    fn test(&mut self, id: ExprId) -> Test {
        let expr = &self.tree[id];
        if let ExprKind::Compare { op, left, right } = expr.kind {
            let ty = self.tree[left].ty;
            let (left, right) = (self.value(left), self.value(right));
            return self.comparison(op, ty, left, right);
        }
        let value = self.value(id);
        self.nonzero(value, expr.ty)
    }

    /// The `int` value of a comparison or logical operation.
    pub(super) fn boolean(&mut self, id: ExprId) -> Operand {
        let (bare, truth) = self.bare_condition(id, true);
        if !matches!(self.tree[bare].kind, ExprKind::LogicalAnd { .. } | ExprKind::LogicalOr { .. }) {
            let test = self.test(bare).being(truth);
            return self.outcome(test);
        }
        let (result, is_false) = (self.build.variable(I32), self.build.label());
        self.build.set(result, Operand::ZERO);
        self.branch(id, false, is_false);
        let known = match (self.build.is_used(is_false), self.build.is_live()) {
            (false, _) => Some(Operand::ONE),
            (true, false) => Some(Operand::ZERO),
            (true, true) => None,
        };
        self.build.set(result, Operand::ONE);
        self.build.place(is_false);
        known.unwrap_or(result.into())
    }

    /// Leaves for `exit` unless a loop's condition holds at first. That is often known, as in `for (i = 0; i < 8; ..)`.
    pub(super) fn branch_around_loop(&mut self, id: ExprId, exit: Label) {
        if let ExprKind::Compare { op, left, right } = self.tree[id].kind
            && let counter = if let ExprKind::Convert(inner) = self.tree[left].kind { inner } else { left }
            && let ExprKind::Local(local) = self.tree[counter].kind
            && let Some(Place::Variable(variable)) = self.frame.locals[local.as_u32() as usize]
            && let Some(start) = self.build.just_set_to(variable)
            && let ir::OperandKind::Immediate(_) = start.kind()
        {
            let ty = self.tree[left].ty;
            let (start, limit) = (self.convert(start.into(), self.tree[counter].ty, ty), self.value(right));
            let Test { condition, ty, left, right } = self.comparison(op, ty, start, limit).being(false);
            return self.build.branch(condition, ty, left, right, exit);
        }
        self.branch(id, false, exit);
    }

    /// Jumps to `target` where the condition's truth is `truth`, and falls through otherwise.
    #[inline]
    pub(super) fn branch(&mut self, id: ExprId, truth: bool, target: Label) {
        self.branch_expecting(id, truth, target, Likelihood::Unknown);
    }

    fn branch_expecting(&mut self, id: ExprId, truth: bool, target: Label, likelihood: Likelihood) {
        if self.stack.is_low() {
            return self.on_new_stack(|this| this.branch_expecting(id, truth, target, likelihood));
        }
        let (id, truth) = self.bare_condition(id, truth);
        match self.tree[id].kind {
            kind @ (ExprKind::LogicalAnd { left, right } | ExprKind::LogicalOr { left, right }) => {
                let deciding = matches!(kind, ExprKind::LogicalOr { .. });
                if deciding == truth {
                    let either = if likelihood == Likelihood::Unlikely { likelihood } else { Likelihood::Unknown };
                    self.branch_expecting(left, truth, target, either);
                    self.locate(self.tree[right].position);
                    self.branch_expecting(right, truth, target, likelihood);
                } else {
                    let decided = self.build.label();
                    self.branch(left, deciding, decided);
                    self.locate(self.tree[right].position);
                    self.branch_expecting(right, truth, target, likelihood);
                    self.build.place(decided);
                }
            }
            ExprKind::Comma { left, right } => {
                self.effect(left);
                self.branch_expecting(right, truth, target, likelihood);
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                self.choose(condition, [then, otherwise], |this, arm| {
                    this.branch_expecting(arm, truth, target, likelihood)
                });
            }
            ExprKind::Builtin { builtin: Builtin::Expect, arguments }
                if let [value, expected] = self.tree.expr_lists[arguments.range()]
                    && let ExprKind::Int(expected) = self.tree[expected].kind =>
            {
                let likelihood = if (expected != 0) == truth { Likelihood::Likely } else { Likelihood::Unlikely };
                self.branch_expecting(value, truth, target, likelihood);
            }
            _ => {
                let Test { condition, ty, left, right } = self.test(id).being(truth);
                self.build.branch_expecting(likelihood, condition, ty, left, right, target);
            }
        }
    }

    /// Branches, and has `lower` deal with each arm.
    pub(super) fn choose(
        &mut self,
        condition: ExprId,
        [then, otherwise]: [ExprId; 2],
        mut lower: impl FnMut(&mut Self, ExprId),
    ) {
        let (is_false, done) = (self.build.label(), self.build.label());
        self.branch(condition, false, is_false);
        lower(self, then);
        self.build.jump(done);
        self.build.place(is_false);
        lower(self, otherwise);
        self.build.place(done);
    }

    pub(super) fn conditional(&mut self, ty: Type, condition: ExprId, arms: [ExprId; 2]) -> Value {
        if let Some(selected) = self.select(condition, arms) {
            return selected.into();
        }
        let (ty, is_false) = (ty.unqualified(), self.build.label());
        self.branch(condition, false, is_false);
        // Where only one arm can run, its value may be a constant that an `asm` or a builtin is waiting for.
        if !self.build.is_used(is_false) {
            return self.value(arms[0]);
        }
        if !self.build.is_live() {
            self.build.place(is_false);
            return self.value(arms[1]);
        }
        let (result, done) = (self.holder(ty), self.build.label());
        self.initialize(result, ty, arms[0]);
        self.build.jump(done);
        self.build.place(is_false);
        self.initialize(result, ty, arms[1]);
        self.build.place(done);
        self.load(result, ty)
    }

    /// Computes both arms and picks one, if that is safe and cheaper than a branch.
    pub(super) fn select(&mut self, condition: ExprId, arms: [ExprId; 2]) -> Option<Operand> {
        let ty = match self.repr(self.tree[arms[0]].ty) {
            Repr::Integer(integer) => integer.ty(),
            Repr::Float(float @ (IrType::F32 | IrType::F64)) => float,
            _ => return None,
        };
        let mut budget = SELECT_BUDGET;
        if self.is_sanitized() || !arms.iter().all(|&arm| self.is_speculable(arm, &mut budget)) {
            return None;
        }
        let (condition, truth) = self.bare_condition(condition, true);
        if let ExprKind::LogicalAnd { .. }
        | ExprKind::LogicalOr { .. }
        | ExprKind::Builtin { builtin: Builtin::Expect, .. } = self.tree[condition].kind
        {
            return None;
        }
        let test = self.test(condition).being(truth);
        let [then, otherwise] = arms.map(|arm| self.speculate(arm).operand());
        let outcome = self.outcome(test);
        Some(self.build.select(ty, outcome, then, otherwise))
    }

    /// Computes what the program may never evaluate, and so promises nothing about.
    pub(super) fn speculate(&mut self, id: ExprId) -> Value {
        let (promises, value) = (self.build.function.exact.len(), self.value(id));
        self.build.function.exact.truncate(promises);
        value
    }

    /// Whether an expression has no effect, cannot fault, and takes no more operations than are left in `budget`.
    fn is_speculable(&self, id: ExprId, budget: &mut i32) -> bool {
        let expr = &self.tree[id];
        let is_integer = |id: ExprId| matches!(self.repr(self.tree[id].ty), Repr::Integer(_));
        let operands = match expr.kind {
            ExprKind::Int(_) | ExprKind::Wide(_) => return true,
            ExprKind::Local(local) => return self.is_in_register(local),
            // Floating-point operations may raise exceptions.
            ExprKind::Unary { op: UnaryOp::Negate | UnaryOp::Complement, operand } => [Some(operand), None],
            ExprKind::Convert(operand) if is_integer(operand) && is_integer(id) => [Some(operand), None],
            ExprKind::Binary { op, left, right } if !matches!(op, BinaryOp::Div | BinaryOp::Rem) && is_integer(id) => {
                [Some(left), Some(right)]
            }
            ExprKind::PointerAdd { pointer, index, .. } => [Some(pointer), Some(index)],
            _ => return false,
        };
        *budget -= 1;
        *budget >= 0 && operands.into_iter().flatten().all(|operand| self.is_speculable(operand, budget))
    }

    /// Whether an expression is worth lowering twice, and can be: it has no labels and at most `budget` operations.
    pub(super) fn is_duplicable(&self, id: ExprId, budget: &mut i32) -> bool {
        let operands = match self.tree[id].kind {
            ExprKind::Int(_) | ExprKind::Wide(_) | ExprKind::Local(_) | ExprKind::Global(_) => return true,
            ExprKind::Convert(operand)
            | ExprKind::Deref(operand)
            | ExprKind::AddressOf(operand)
            | ExprKind::Member { base: operand, .. }
            | ExprKind::Unary { operand, .. } => [Some(operand), None],
            ExprKind::Binary { left, right, .. }
            | ExprKind::Compare { left, right, .. }
            | ExprKind::LogicalAnd { left, right }
            | ExprKind::LogicalOr { left, right }
            | ExprKind::PointerAdd { pointer: left, index: right, .. }
            | ExprKind::Assign { target: left, value: right }
            | ExprKind::Update { target: left, value: right, .. } => [Some(left), Some(right)],
            _ => return false,
        };
        *budget -= 1;
        *budget >= 0 && operands.into_iter().flatten().all(|operand| self.is_duplicable(operand, budget))
    }
}
