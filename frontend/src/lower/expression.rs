//! Expressions, evaluated for their value or only for their effects.

use super::prelude::*;

impl Body<'_> {
    /// The value of an expression that takes one operand.
    #[inline]
    pub(super) fn scalar(&mut self, id: ExprId) -> Operand {
        self.value(id).operand()
    }

    /// Half of all expressions are leaves, which need no call.
    #[inline]
    pub(super) fn value(&mut self, id: ExprId) -> Value {
        let expr = &self.tree[id];
        match expr.kind {
            ExprKind::Local(local)
                if let Some(Place::Variable(variable)) = self.frame.locals[local.as_u32() as usize] =>
            {
                Value::One(variable.into())
            }
            ExprKind::Int(value) if let Some(immediate) = Operand::immediate(value) => Value::One(immediate),
            _ => self.compute(id),
        }
    }

    fn compute(&mut self, id: ExprId) -> Value {
        if self.stack.is_low() {
            return self.on_new_stack(|this| this.compute(id));
        }
        let Expr { kind, ty, .. } = self.tree[id];
        match kind {
            ExprKind::Int(value) => self.constant(ty, value as u128),
            ExprKind::Wide(wide) => self.constant(ty, self.tree.wides[wide]),
            ExprKind::Deref(pointer) => {
                let increment = self.defer_increment(pointer);
                let memory = self.dereference(id, pointer);
                let value = self.load_memory(memory, ty);
                self.finish_increment(increment, value)
            }
            ExprKind::Local(_)
            | ExprKind::Global(_)
            | ExprKind::String(_)
            | ExprKind::CompoundLiteral { .. }
            | ExprKind::Member { .. }
            | ExprKind::ComplexPart { .. }
            | ExprKind::Lane { .. } => {
                let place = self.place(id);
                self.load(place, ty)
            }
            ExprKind::AddressOf(_) | ExprKind::PointerAdd { .. } => {
                let pointer = self.pointer(id);
                self.build.address(pointer).into()
            }
            ExprKind::LabelAddress(label) => self.label_address(label).into(),
            ExprKind::Convert(operand) if self.types.class(ty) == Class::Void => {
                self.effect(operand);
                Value::Void
            }
            ExprKind::Convert(operand) => {
                let value = self.value(operand);
                self.convert(value, self.tree[operand].ty, ty)
            }
            ExprKind::Splat(operand) => {
                let value = self.value(operand);
                self.splat(ty, value)
            }
            ExprKind::MakeComplex { real, imaginary } => {
                let parts = [self.value(real), self.value(imaginary)];
                self.make_complex(ty, parts)
            }
            ExprKind::Compare { op, left, right } if self.types.class(ty) == Class::Vector => {
                let operands = (self.value(left), self.value(right));
                self.vector_compare(op, self.tree[left].ty, ty, operands.0, operands.1)
            }
            ExprKind::Compare { .. }
            | ExprKind::LogicalAnd { .. }
            | ExprKind::LogicalOr { .. }
            | ExprKind::Unary { op: UnaryOp::LogicalNot, .. } => self.boolean(id).into(),
            ExprKind::Unary { op, operand } => {
                let value = self.value(operand);
                if self.is_sanitized() && op == UnaryOp::Negate {
                    self.check_negation((value, ty), self.tree[id].position);
                }
                self.unary(op, ty, value)
            }
            ExprKind::Binary { op, left, right } => self.binary(id, op, left, right),
            ExprKind::PointerDifference { left, right } => {
                let element = self.pointee(self.tree[left].ty);
                let (left, right) = (self.scalar(left), self.scalar(right));
                self.pointer_difference(left, right, element).into()
            }
            ExprKind::Conditional { condition, then, otherwise } => self.conditional(ty, condition, [then, otherwise]),
            ExprKind::Comma { left, right } => {
                self.effect(left);
                self.value(right)
            }
            ExprKind::Assign { target, value } => match self.assign(target, value) {
                // That is the object which was copied, and it may change before this value is used.
                source @ Value::Memory(_) => self.snapshot(source, ty),
                value => value,
            },
            ExprKind::Update { .. } => self.update(id, true),
            ExprKind::Call { .. } => self.call(id, None),
            ExprKind::Builtin { builtin, arguments } => {
                self.builtin(builtin, &self.tree.expr_lists[arguments.range()], id)
            }
            ExprKind::VaArg(list) => self.variadic_argument(list, ty),
            ExprKind::SizeOf(sized) => self.run_time_size(sized).into(),
            ExprKind::Statements(block) => {
                let value = self.statement_expression(block, ty);
                self.locate(self.tree[id].position);
                value
            }
            ExprKind::Error
            | ExprKind::Embed { .. }
            | ExprKind::AddressConstant { .. }
            | ExprKind::LabelDifference { .. } => {
                unreachable!("{kind:?} is not evaluated")
            }
        }
    }

    fn binary(&mut self, id: ExprId, op: BinaryOp, left: ExprId, right: ExprId) -> Value {
        let ty = self.tree[id].ty;
        if let Some(float) = self.contraction_type(op, ty) {
            let (left, right) = (self.term(left), self.term(right));
            return self.contract(op, float, left, right).into();
        }
        let (first, second) = (self.value(left), self.value(right));
        if self.types.class(ty) == Class::Complex {
            return self.complex_arithmetic(op, ty, (first, self.tree[left].ty), (second, self.tree[right].ty));
        }
        if self.is_sanitized() {
            self.check_binary(op, (first, ty), (second, self.tree[right].ty), self.tree[id].position);
        }
        self.operator(op, ty, first, second)
    }

    /// Evaluates an expression whose value is not used.
    pub(super) fn effect(&mut self, id: ExprId) {
        if self.stack.is_low() {
            return self.on_new_stack(|this| this.effect(id));
        }
        let expr = &self.tree[id];
        match expr.kind {
            ExprKind::Assign { target, value } => _ = self.assign(target, value),
            ExprKind::Update { .. } => _ = self.update(id, false),
            ExprKind::Call { .. } => _ = self.call(id, None),
            ExprKind::Convert(operand) => self.effect(operand),
            ExprKind::Comma { left, right } => {
                self.effect(left);
                self.effect(right);
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                self.choose(condition, [then, otherwise], Self::effect)
            }
            ExprKind::LogicalAnd { left, right } | ExprKind::LogicalOr { left, right } => {
                let done = self.build.label();
                self.branch(left, matches!(expr.kind, ExprKind::LogicalOr { .. }), done);
                self.effect(right);
                self.build.place(done);
            }
            ExprKind::Local(_) | ExprKind::Global(_) | ExprKind::String(_) if !expr.ty.is(Qualifiers::VOLATILE) => {}
            _ => _ = self.value(id),
        }
    }
}
