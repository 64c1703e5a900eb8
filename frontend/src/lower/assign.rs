//! Assignment, compound assignment and increments.
//!
//! The right operand is evaluated first, so that no address need survive a call in it.

use super::arithmetic::Term;
use super::prelude::*;

impl Body<'_> {
    pub(super) fn assign(&mut self, target: ExprId, value: ExprId) -> Value {
        let Expr { kind, ty, .. } = self.tree[target];
        match (kind, self.tree[value].kind) {
            // Each arm can set the variable itself.
            (ExprKind::Local(local), ExprKind::Conditional { .. }) if self.is_in_register(local) => {
                let place = self.local(local);
                self.initialize(place, ty, value);
                self.load(place, ty)
            }
            (ExprKind::Local(local), ExprKind::Call { .. }) if self.is_private_memory(local) => {
                let memory = self.object_address(target);
                let result = self.call(value, Some(memory));
                self.store(Place::Memory(memory), ty, result)
            }
            // With no call to find the target, a chain of large objects needs no temporary.
            (_, ExprKind::Assign { target: middle, .. })
                if self.repr(ty) == Repr::Memory
                    && self.is_plain_object(middle)
                    && self.is_duplicable(target, &mut 16) =>
            {
                self.effect(value);
                self.assign(target, middle)
            }
            (ExprKind::Deref(pointer), _) => {
                let value = self.value(value);
                let increment = self.defer_increment(pointer);
                let memory = self.dereference(target, pointer);
                self.store_memory(memory, ty, value);
                self.finish_increment(increment, value)
            }
            _ => {
                let value = self.value(value);
                let place = self.place(target);
                self.store(place, ty, value)
            }
        }
    }

    fn is_plain_object(&self, id: ExprId) -> bool {
        let Expr { kind, ty, .. } = self.tree[id];
        matches!(kind, ExprKind::Local(_) | ExprKind::Global(_)) && !ty.is(Qualifiers::VOLATILE | Qualifiers::ATOMIC)
    }

    /// In `*p++` and `a[i++]`, holds the increment back until after the access, which then needs no copy of the old value.
    #[inline]
    pub(super) fn defer_increment(&mut self, pointer: ExprId) -> Option<ExprId> {
        let mut id = pointer;
        if let ExprKind::PointerAdd { index, .. } = self.tree[id].kind {
            id = if let ExprKind::Convert(narrow) = self.tree[index].kind { narrow } else { index };
        }
        let ExprKind::Update { yields_old: true, target, .. } = self.tree[id].kind else { return None };
        let ExprKind::Local(local) = self.tree[target].kind else { return None };
        // The base of `a[i++]` is evaluated first, and must not defer an increment of its own meanwhile.
        if self.frame.deferred_increment.is_some() || !self.is_in_register(local) {
            return None;
        }
        self.frame.deferred_increment = Some(id);
        Some(id)
    }

    /// Performs a deferred increment, and returns `accessed` unaffected by it.
    #[inline]
    pub(super) fn finish_increment(&mut self, increment: Option<ExprId>, mut accessed: Value) -> Value {
        if let Some(increment) = increment {
            if let Value::Memory(memory) = &mut accessed {
                memory.base = self.build.snapshot(memory.base);
            }
            self.frame.deferred_increment = None;
            self.update(increment, false);
        }
        accessed
    }

    /// Evaluates an [`ExprKind::Update`].
    pub(super) fn update(&mut self, id: ExprId, is_used: bool) -> Value {
        let ExprKind::Update { op, yields_old, target, value, computation } = self.tree[id].kind else {
            unreachable!("not an update")
        };
        if self.frame.deferred_increment == Some(id) {
            return self.value(target);
        }
        let ty = self.tree[target].ty;
        if let Some(float) =
            self.contraction_type(op, computation).filter(|_| !yields_old && !ty.is(Qualifiers::ATOMIC))
        {
            let (term, place) = (self.term(value), self.place(target));
            let old = self.load(place, ty);
            let old = Term::Plain(self.convert(old, ty, computation).operand());
            let new = self.contract(op, float, old, term);
            let new = self.convert(new.into(), computation, ty);
            return self.store(place, ty, new);
        }
        let (operand, wraps) = (self.value(value), ty.is(Qualifiers::ATOMIC));
        let change = Change { op, computation, operand, operand_type: self.tree[value].ty, wraps };
        let place = self.place(target);
        if let (Place::Memory(memory), true) = (place, ty.is(Qualifiers::ATOMIC)) {
            let (old, new) = self.update_atomic_object(memory, ty, change);
            return if yields_old { old } else { new };
        }
        let mut old = self.load(place, ty);
        if yields_old && is_used {
            old = self.snapshot(old, ty);
        }
        if self.is_sanitized() && self.types.is_integer(computation) {
            let left = (self.convert(old, ty, computation), computation);
            self.check_binary(op, left, (change.operand, change.operand_type), self.tree[id].position);
        }
        let new = self.changed(old, ty, change);
        let new = self.store(place, ty, new);
        if yields_old { old } else { new }
    }

    /// What a compound assignment makes of `old`.
    pub(super) fn changed(&mut self, old: Value, ty: Type, change: Change) -> Value {
        let Change { op, computation, operand, operand_type, wraps } = change;
        let new = match self.types.class(computation) {
            Class::Pointer => {
                let moved =
                    self.index(old.operand().into(), operand.operand(), self.pointee(computation), op == BinaryOp::Sub);
                return self.build.address(moved).into();
            }
            Class::Complex => {
                // A real target stays real (C17 G.5).
                let as_type =
                    if self.types.class(ty) == Class::Complex { computation } else { self.element(computation) };
                let old = self.convert(old, ty, as_type);
                self.complex_arithmetic(op, computation, (old, as_type), (operand, operand_type))
            }
            _ => {
                let old = self.convert(old, ty, computation);
                match wraps {
                    true => self.arithmetic(op, computation, old, operand),
                    false => self.operator(op, computation, old, operand),
                }
            }
        };
        self.convert(new, computation, ty)
    }
}

/// The operator and evaluated right operand of a compound assignment.
#[derive(Clone, Copy)]
pub(super) struct Change {
    pub op: BinaryOp,
    pub computation: Type,
    pub operand: Value,
    pub operand_type: Type,
    /// Atomic arithmetic does (C17 7.17.7.5p3).
    pub wraps: bool,
}
