//! Implicit conversions and casts (C17 6.3, 6.5.4).

use mcc_middle::Position;

use super::{Sema, TypeName, errors, fold};
use crate::tree::{Element, ExprId, ExprKind, List};
use crate::types::{BitField, Class, FloatKind, Qualifiers, Type, TypeKind};

impl Sema<'_> {
    /// The expression where its value is wanted: arrays and functions decay (6.3.2.1). An lvalue stays as it is.
    #[inline(always)]
    pub(super) fn value(&mut self, expr: ExprId) -> ExprId {
        let ty = self.tree[expr].ty;
        match self.unit.types.class(ty) {
            Class::Integer { .. } | Class::Pointer if !ty.is(Qualifiers::CONST) && self.unit.types.is_complete(ty) => {
                expr
            }
            _ => self.unusual_value(expr),
        }
    }

    #[inline(never)]
    fn unusual_value(&mut self, expr: ExprId) -> ExprId {
        let (ty, position) = (self.tree[expr].ty, self.position_of(expr));
        match self.unit.types.class(ty) {
            Class::Array | Class::Function => {
                let pointee = self.unit.types.element(ty).unwrap_or(ty);
                self.pointer_to_place(expr, pointee, position)
            }
            Class::Void => expr,
            _ if !self.unit.types.is_complete(ty) => self.fail(errors::incomplete_value(position, self.spell(ty))),
            _ => self.constexpr_value(expr).unwrap_or(expr),
        }
    }

    /// As [`Sema::value`], and never an lvalue.
    pub(super) fn rvalue(&mut self, expr: ExprId) -> ExprId {
        let value = self.value(expr);
        if !self.is_lvalue(value) {
            return value;
        }
        self.expr(ExprKind::Convert(value), self.type_of(value), self.position_of(value))
    }

    /// Converts a [value](Sema::value) to a type that is known to suit it.
    #[inline]
    pub(super) fn convert(&mut self, value: ExprId, to: Type) -> ExprId {
        let to = to.unqualified();
        if self.type_of(value) == to { value } else { self.convert_to_other(value, to) }
    }

    fn convert_to_other(&mut self, value: ExprId, to: Type) -> ExprId {
        let (from, position) = (self.type_of(value), self.position_of(value));
        if from == Type::ERROR || to == Type::ERROR {
            return self.error_expr(position);
        }
        let class = self.unit.types.class(to);
        if let Some(constant) = self.folded_value(value)
            && matches!(class, Class::Integer { .. } | Class::Float(_) | Class::Pointer)
        {
            // A constant has one user, so its node can change in place.
            let kind = self.folded_kind(fold::convert(&self.unit.types, constant, from, to), to);
            let node = &mut self.tree.exprs[value];
            (node.kind, node.ty) = (kind, to);
            return value;
        }
        self.expr(ExprKind::Convert(value), to, position)
    }

    /// The bit-field whose value this is.
    #[inline]
    pub(super) fn bit_field_of(&self, mut expr: ExprId) -> Option<BitField> {
        loop {
            expr = match self.tree[expr].kind {
                ExprKind::Member { field, .. } => return self.unit.types.fields[field].bits,
                ExprKind::Assign { target, .. } | ExprKind::Update { target, .. } => target,
                ExprKind::Comma { right, .. } => right,
                _ => return None,
            };
        }
    }

    /// The type after the integer promotions (6.3.1.1p2).
    #[inline]
    pub(super) fn promoted_type(&self, value: ExprId) -> Type {
        let (types, ty) = (&self.unit.types, self.type_of(value));
        match (types.class(ty), types.kind(ty)) {
            _ if ty == Type::INT => ty,
            (_, TypeKind::BitInt { .. }) => types.plain(ty),
            (Class::Integer { bits: ..32, .. }, _) => Type::INT,
            (Class::Integer { signed, .. }, _) => match self.bit_field_of(value) {
                Some(BitField { width: 32, .. }) if !signed => Type::UNSIGNED,
                Some(BitField { width: ..=32, .. }) => Type::INT,
                _ => types.underlying(ty),
            },
            (_, TypeKind::Float(FloatKind::StorageHalf)) => Type::FLOAT,
            _ => types.plain(ty),
        }
    }

    pub(super) fn promote(&mut self, value: ExprId) -> ExprId {
        self.convert(value, self.promoted_type(value))
    }

    /// The default argument promotions (6.5.2.2p6).
    pub(super) fn promote_argument(&mut self, value: ExprId) -> ExprId {
        let promoted = self.promoted_type(value);
        self.convert(value, if promoted == Type::FLOAT { Type::DOUBLE } else { promoted })
    }

    /// The usual arithmetic conversions (6.3.1.8), on two arithmetic values.
    #[inline]
    pub(super) fn common_type(&mut self, left: ExprId, right: ExprId) -> Type {
        let (left, right) = (self.promoted_type(left), self.promoted_type(right));
        if left == right { left } else { self.common_type_of(left, right) }
    }

    pub(super) fn common_type_of(&mut self, left: Type, right: Type) -> Type {
        let types = &mut self.unit.types;
        match (types.kind(left), types.kind(right)) {
            (TypeKind::Complex(_), _) | (_, TypeKind::Complex(_)) => {
                let (left, right) = (types.element(left).unwrap_or(left), types.element(right).unwrap_or(right));
                let part = self.common_type_of(left, right);
                self.unit.types.complex_of(part)
            }
            (TypeKind::Float(one), TypeKind::Float(other)) => Type::float(one.max(other)),
            (TypeKind::Float(_), _) => left,
            (_, TypeKind::Float(_)) => right,
            _ => {
                let rank = |ty| match (types.class(ty), types.kind(ty)) {
                    (Class::Integer { bits, .. }, TypeKind::Integer(kind)) => (bits, Some(kind)),
                    (Class::Integer { bits, .. }, _) => (bits, None),
                    _ => (0, None),
                };
                let (lower, higher) = if rank(left) < rank(right) { (left, right) } else { (right, left) };
                let loses_values =
                    types.is_signed(higher) && !types.is_signed(lower) && rank(lower).0 == rank(higher).0;
                if loses_values { types.unsigned_of(higher) } else { higher }
            }
        }
    }

    /// C23 6.3.2.3p3.
    pub(super) fn is_null_pointer_constant(&self, value: ExprId) -> bool {
        let ty = self.type_of(value);
        // An integer that folds to zero is let pass, since it could otherwise only be refused.
        let suits =
            self.unit.types.is_integer(ty) || ty == Type::VOID_POINTER && !self.loose_constants.contains(&value);
        ty == Type::NULL_POINTER || suits && self.folded_value(value) == Some(0)
    }

    /// Passes on to a folded `result` that one of its operands is no constant expression.
    #[inline]
    pub(super) fn folded_from<const N: usize>(&mut self, operands: [ExprId; N], result: ExprId) -> ExprId {
        if !self.loose_constants.is_empty() && operands.iter().any(|operand| self.loose_constants.contains(operand)) {
            self.loose_constants.insert(result);
        }
        result
    }

    /// Notes an operand that folding drops.
    pub(super) fn drop_operand(&mut self, operand: ExprId) {
        if self.folded_value(operand).is_none() && !self.is_undefined_arithmetic(operand) {
            self.loose_constants.insert(operand);
        }
    }

    /// Whether only its lack of a value keeps this from being folded, as with `1 / 0`.
    fn is_undefined_arithmetic(&self, value: ExprId) -> bool {
        matches!(self.tree[value].kind, ExprKind::Binary { left, right, .. }
            if [left, right].iter().all(|&operand| self.folded_value(operand).is_some()))
    }

    /// The value of an operand that is compared with zero.
    #[inline]
    pub(super) fn condition(&mut self, expr: ExprId) -> ExprId {
        let value = self.value(expr);
        if self.unit.types.is_scalar(self.type_of(value)) || self.is_error(value) {
            return value;
        }
        self.fail(errors::scalar_required(self.position_of(value), self.spell_type_of(value)))
    }

    pub fn cast(&mut self, target: TypeName, operand: ExprId, position: Position) -> ExprId {
        let value = self.value(operand);
        let result = self.cast_value(value, target.ty.unqualified(), position);
        self.after_lengths(target, result)
    }

    pub(super) fn cast_value(&mut self, value: ExprId, to: Type, position: Position) -> ExprId {
        let (types, from) = (&self.unit.types, self.type_of(value));
        let same_size = types.size_of(from) == types.size_of(to);
        let allowed = match (types.class(from), types.class(to)) {
            (Class::Error, _) | (_, Class::Error) => return self.error_expr(position),
            (_, Class::Void) => true,
            _ if !types.is_complete(to) => false,
            _ if to == Type::NULL_POINTER => self.is_null_pointer_constant(value),
            (Class::Pointer, Class::Integer { bits, .. }) => {
                if bits < 64 && bits > 1 && self.folded_value(value).is_none() {
                    self.report(errors::pointer_to_int_cast(position, self.spell(to)));
                }
                from != Type::NULL_POINTER || to == Type::BOOL
            }
            (Class::Integer { bits, .. }, Class::Pointer) => {
                let plain = matches!(types.kind(from), TypeKind::Integer(_)) && from != Type::BOOL;
                if bits < 64 && plain && self.folded_value(value).is_none() {
                    self.report(errors::int_to_pointer_cast(position, self.spell(from)));
                }
                true
            }
            (Class::Pointer, Class::Pointer) => true,
            (Class::Vector, Class::Vector | Class::Integer { .. }) | (Class::Integer { .. }, Class::Vector) => {
                same_size
            }
            (_, Class::Record) if types.compatible(from, to) => true,
            (_, Class::Record) => {
                match self.union_holding(value, to, |sema, ty| sema.unit.types.compatible(ty, from)) {
                    Some(union) => {
                        self.pedantic(position, "a cast to a union");
                        return self.rvalue(union);
                    }
                    None => false,
                }
            }
            _ => types.is_arithmetic(from) && types.is_arithmetic(to),
        };
        if !allowed {
            return self.fail(errors::invalid_cast(position, self.spell(from), self.spell(to)));
        }
        if self.unit.types.class(to) == Class::Record {
            self.pedantic(position, "a cast to a structure or union");
        }
        if self.unit.types.class(from) == Class::Pointer && self.folded_value(value).is_some() {
            self.loose_constants.insert(value);
        }
        if from == to && self.folded_value(value).is_none() {
            return self.expr(ExprKind::Convert(value), to, position);
        }
        self.convert(value, to)
    }

    /// A temporary of a union type, with `value` in the first member that suits.
    pub(super) fn union_holding(
        &mut self,
        value: ExprId,
        union: Type,
        suits: impl Fn(&Self, Type) -> bool,
    ) -> Option<ExprId> {
        let fields = self.unit.types.record(union).filter(|record| record.is_union)?.fields();
        let field = fields.map(|id| self.unit.types.fields[id]).find(|field| suits(self, field.ty.unqualified()))?;
        let position = self.position_of(value);
        let element = Element { offset: 0, value: self.convert(value, field.ty), bits: field.bits };
        let elements = List::append(&mut self.tree.elements, &[element]);
        let local = self.temporary(union, position);
        Some(self.expr(ExprKind::CompoundLiteral { local, elements }, union, position))
    }
}
