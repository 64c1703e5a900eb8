//! The binary, conditional and comma operators (C17 6.5.5 to 6.5.17).

use mcc_middle::Position;

use super::{Sema, errors, fold};
use crate::tree::{BinaryOp, CompareOp, ExprId, ExprKind};
use crate::types::{Class, Qualifiers, Type};

impl BinaryOp {
    pub(super) fn is_shift(self) -> bool {
        matches!(self, BinaryOp::ShiftLeft | BinaryOp::ShiftRight)
    }

    pub(super) fn takes_floats(self) -> bool {
        matches!(self, BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul | BinaryOp::Div)
    }

    pub(super) fn spelling(self) -> &'static str {
        ["+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^"][self as usize]
    }
}

impl CompareOp {
    pub(super) fn is_equality(self) -> bool {
        matches!(self, CompareOp::Equal | CompareOp::NotEqual)
    }

    pub(super) fn spelling(self) -> &'static str {
        ["==", "!=", "<", "<=", ">", ">="][self as usize]
    }
}

impl Sema<'_> {
    #[cold]
    pub(super) fn invalid_operands(&mut self, op: &str, left: ExprId, right: ExprId, position: Position) -> ExprId {
        if self.is_error(left) || self.is_error(right) {
            return self.error_expr(position);
        }
        self.fail(errors::invalid_operands(position, op, self.spell_type_of(left), self.spell_type_of(right)))
    }

    pub(super) fn binary(&mut self, op: BinaryOp, left: ExprId, right: ExprId, position: Position) -> ExprId {
        let (left, right) = (self.value(left), self.value(right));
        match (op, self.class_of(left), self.class_of(right)) {
            (BinaryOp::Add | BinaryOp::Sub, Class::Pointer, Class::Integer { .. }) => {
                return self.pointer_add(left, right, op == BinaryOp::Sub, position);
            }
            (BinaryOp::Add, Class::Integer { .. }, Class::Pointer) => {
                return self.pointer_add(right, left, false, position);
            }
            (BinaryOp::Sub, Class::Pointer, Class::Pointer) => return self.pointer_difference(left, right, position),
            _ => {}
        }
        let Some(ty) = self.computation_type(op, left, right) else {
            return self.invalid_operands(op.spelling(), left, right, position);
        };
        let (left, right) = (self.operand_for(left, ty), self.right_operand_for(op, right, ty, position));
        if let (Some(one), Some(other)) = (self.folded_value(left), self.folded_value(right))
            && let Some(result) = fold::binary(op, self.unit.types.class(ty), one, other)
        {
            self.check_overflow(op, ty, [one, other], position);
            let result = self.folded(result, ty, position);
            return self.folded_from([left, right], result);
        }
        self.expr(ExprKind::Binary { op, left, right }, ty, position)
    }

    /// A constant expression must stay in its type's range (6.6p4).
    pub(super) fn check_overflow(&mut self, op: BinaryOp, ty: Type, operands: [u128; 2], position: Position) {
        if fold::overflows(op, self.unit.types.class(ty), operands) && !self.options.language.wrapping {
            self.value_warnings.push((self.tree.exprs.next_key(), errors::constant_overflow(position, self.spell(ty))));
        }
    }

    /// The type in which an arithmetic operation on two values is done; `None` where it is not allowed.
    #[inline]
    pub(super) fn computation_type(&mut self, op: BinaryOp, left: ExprId, right: ExprId) -> Option<Type> {
        let types = &self.unit.types;
        match (self.class_of(left), self.class_of(right)) {
            (Class::Integer { .. }, Class::Integer { .. }) if op.is_shift() => Some(self.promoted_type(left)),
            (Class::Integer { .. }, Class::Integer { .. }) => Some(self.common_type(left, right)),
            (Class::Vector, _) | (_, Class::Vector) => self.vector_computation_type(op.takes_floats(), left, right),
            _ => {
                let arithmetic = types.is_arithmetic(self.type_of(left)) && types.is_arithmetic(self.type_of(right));
                (arithmetic && op.takes_floats()).then(|| self.common_type(left, right))
            }
        }
    }

    /// Converts an operand for an operation in `ty`. Beside a complex operand, a real one stays real (G.5).
    #[inline]
    pub(super) fn operand_for(&mut self, value: ExprId, ty: Type) -> ExprId {
        match self.unit.types.class(ty) {
            class @ (Class::Complex | Class::Vector) if self.class_of(value) != class => {
                let scalar = self.convert(value, self.unit.types.element(ty).unwrap_or(ty));
                if class == Class::Vector {
                    self.expr(ExprKind::Splat(scalar), ty, self.position_of(value))
                } else {
                    scalar
                }
            }
            _ => self.convert(value, ty),
        }
    }

    pub(super) fn right_operand_for(&mut self, op: BinaryOp, right: ExprId, ty: Type, position: Position) -> ExprId {
        let Class::Integer { bits, .. } = self.unit.types.class(ty) else { return self.operand_for(right, ty) };
        let warning = match self.folded_value(right) {
            Some(0) if matches!(op, BinaryOp::Div | BinaryOp::Rem) => Some(errors::division_by_zero(position)),
            Some(count) if op.is_shift() && (count as i128) < 0 => Some(errors::negative_shift(position)),
            Some(count) if op.is_shift() && count >= bits.into() => Some(errors::wide_shift(position, count, bits)),
            _ => None,
        };
        if let Some(warning) = warning {
            self.value_warnings.push((self.tree.exprs.next_key(), warning));
        }
        if op.is_shift() { self.promote(right) } else { self.convert(right, ty) }
    }

    /// The size of what a pointer steps over, where that is constant. Reports a type that has none.
    pub(super) fn stride(&mut self, pointer: Type, position: Position) -> Result<Option<u64>, ExprId> {
        let types = &self.unit.types;
        let Some(pointee) = types.pointee(pointer) else {
            return Err(self.fail(errors::not_a_pointer(position, self.spell(pointer))));
        };
        if types.is_complete(pointee) {
            return Ok((!types.is_variable_length(pointee)).then(|| types.size_of(pointee)));
        }
        if !matches!(types.class(pointee), Class::Void | Class::Function) {
            return Err(self.fail(errors::incomplete_arithmetic(position, self.spell(pointee))));
        }
        self.pedantic(position, "arithmetic on a pointer to `void` or to a function");
        Ok(Some(1))
    }

    pub(super) fn pointer_add(&mut self, pointer: ExprId, index: ExprId, subtract: bool, position: Position) -> ExprId {
        let ty = self.type_of(pointer);
        let stride = match self.stride(ty, position) {
            Ok(stride) => stride,
            Err(error) => return error,
        };
        let index = self.convert(index, Type::LONG);
        if let (ExprKind::Int(address), ExprKind::Int(count), Some(stride)) =
            (self.tree[pointer].kind, self.tree[index].kind, stride)
        {
            let bytes = count.wrapping_mul(stride as i64);
            return self.int(
                if subtract { address.wrapping_sub(bytes) } else { address.wrapping_add(bytes) },
                ty,
                position,
            );
        }
        self.expr(ExprKind::PointerAdd { pointer, index, subtract }, ty, position)
    }

    /// Whether two pointers point to versions of compatible types.
    pub(super) fn pointees_agree(&self, left: Type, right: Type) -> bool {
        let types = &self.unit.types;
        let bare = |pointer| types.pointee(pointer).map(|ty: Type| ty.without(!Qualifiers::ATOMIC));
        bare(left).zip(bare(right)).is_some_and(|(left, right)| types.compatible(left, right))
    }

    pub(super) fn points_to_void(&self, pointer: Type) -> bool {
        self.unit.types.pointee(pointer).is_some_and(|pointee| self.unit.types.class(pointee) == Class::Void)
    }

    pub(super) fn points_to_function(&self, pointer: Type) -> bool {
        self.unit.types.pointee(pointer).is_some_and(|pointee| self.unit.types.class(pointee) == Class::Function)
    }

    fn pointer_difference(&mut self, left: ExprId, right: ExprId, position: Position) -> ExprId {
        if !self.pointees_agree(self.type_of(left), self.type_of(right)) {
            return self.invalid_operands("-", left, right, position);
        }
        match (self.stride(self.type_of(left), position), self.tree[left].kind, self.tree[right].kind) {
            (Err(error), ..) => error,
            (Ok(Some(0)), ..) => self.fail(errors::empty_difference(position)),
            (Ok(Some(stride)), ExprKind::Int(one), ExprKind::Int(other)) => {
                self.int(one.wrapping_sub(other) / stride as i64, Type::LONG, position)
            }
            _ => self.expr(ExprKind::PointerDifference { left, right }, Type::LONG, position),
        }
    }

    pub(super) fn compare(&mut self, op: CompareOp, left: ExprId, right: ExprId, position: Position) -> ExprId {
        let (left, right) = (self.value(left), self.value(right));
        let (one, other) = (self.type_of(left), self.type_of(right));
        let ty = match (self.class_of(left), self.class_of(right)) {
            (Class::Integer { .. } | Class::Float(_), Class::Integer { .. } | Class::Float(_)) => {
                let common = self.common_type(left, right);
                if one != other && self.wants("sign-compare") {
                    self.check_signs([left, right], common, op.is_equality(), position);
                }
                common
            }
            (Class::Pointer, Class::Pointer)
                if op.is_equality() || one != Type::NULL_POINTER && other != Type::NULL_POINTER =>
            {
                let general = |sema: &Self, ty| ty == Type::NULL_POINTER || op.is_equality() && sema.points_to_void(ty);
                if one != other && !general(self, one) && !general(self, other) && !self.pointees_agree(one, other) {
                    self.report(errors::distinct_pointers(position, self.spell(one), self.spell(other)));
                }
                let to_functions = [one, other].map(|ty| self.points_to_function(ty));
                let to_void = [left, right]
                    .map(|side| self.points_to_void(self.type_of(side)) && !self.is_null_pointer_constant(side));
                if to_functions.contains(&true) && (!op.is_equality() || to_void.contains(&true)) {
                    self.pedantic(position, "ordering pointers to functions, or comparing one with `void *`");
                }
                return self.comparison(op, left, right, position);
            }
            (Class::Pointer, Class::Integer { .. }) => {
                self.pointer_beside_integer(one, right, op.is_equality(), position)
            }
            (Class::Integer { .. }, Class::Pointer) => {
                self.pointer_beside_integer(other, left, op.is_equality(), position)
            }
            (Class::Vector, _) | (_, Class::Vector) => return self.compare_vectors(op, left, right, position),
            _ if op.is_equality() && self.unit.types.is_arithmetic(one) && self.unit.types.is_arithmetic(other) => {
                self.common_type(left, right)
            }
            _ => return self.invalid_operands(op.spelling(), left, right, position),
        };
        let (left, right) = (self.convert(left, ty), self.convert(right, ty));
        self.comparison(op, left, right, position)
    }

    fn pointer_beside_integer(&mut self, pointer: Type, integer: ExprId, equality: bool, position: Position) -> Type {
        if !self.is_null_pointer_constant(integer) {
            self.report(errors::pointer_and_integer(position, self.spell(pointer), self.spell_type_of(integer)));
        } else if !equality {
            self.pedantic(position, "ordering a pointer against zero");
        }
        pointer
    }

    fn comparison(&mut self, op: CompareOp, left: ExprId, right: ExprId, position: Position) -> ExprId {
        match (self.folded_value(left), self.folded_value(right)) {
            (Some(one), Some(other)) => {
                let result = self.int(fold::compare(op, self.class_of(left), one, other).into(), Type::INT, position);
                self.folded_from([left, right], result)
            }
            _ => self.expr(ExprKind::Compare { op, left, right }, Type::INT, position),
        }
    }

    #[inline]
    pub(super) fn folded_truth(&self, value: ExprId) -> Option<bool> {
        self.folded_value(value).map(|constant| fold::is_true(self.class_of(value), constant))
    }

    /// `||`, or else `&&`.
    pub(super) fn logical(&mut self, is_or: bool, left: ExprId, right: ExprId, position: Position) -> ExprId {
        let (left, right) = (self.condition(left), self.condition(right));
        let result = match (self.folded_truth(left), self.folded_truth(right)) {
            _ if self.is_error(left) || self.is_error(right) => return self.error_expr(position),
            (Some(decided), _) if decided == is_or && !self.may_hold_label(right, left) => {
                self.withdraw_warnings(left, right);
                self.drop_operand(right);
                decided
            }
            (Some(_), Some(result)) => result,
            _ if is_or => return self.expr(ExprKind::LogicalOr { left, right }, Type::INT, position),
            _ => return self.expr(ExprKind::LogicalAnd { left, right }, Type::INT, position),
        };
        let result = self.int(result.into(), Type::INT, position);
        self.folded_from([left, right], result)
    }

    /// Without `middle`, GNU's `a ?: b`.
    pub(super) fn conditional(
        &mut self,
        condition: ExprId,
        middle: Option<ExprId>,
        last: ExprId,
        position: Position,
    ) -> ExprId {
        let mut condition = self.condition(condition);
        let then = match (middle, self.folded_value(condition)) {
            (Some(middle), _) => self.value(middle),
            (None, Some(constant)) => self.folded(constant, self.type_of(condition), position),
            (None, None) if self.evaluate_strictly(condition).is_some() => condition,
            (None, None) => {
                let value = self.promote(condition);
                let saved;
                (condition, saved) = self.save(value);
                self.local_reference(saved, position)
            }
        };
        let otherwise = self.value(last);
        let ty = match self.conditional_type(then, otherwise, position) {
            Some(ty) if !self.is_error(condition) => ty,
            Some(_) => return condition,
            None => return self.invalid_operands("?:", then, otherwise, position),
        };
        let truth = self.folded_truth(condition).filter(|_| !self.may_hold_label(last, condition));
        match truth {
            Some(true) => self.withdraw_warnings(middle.unwrap_or(condition), last),
            Some(false) => self.withdraw_warnings(condition, middle.unwrap_or(condition)),
            None => {}
        }
        let (then, otherwise) = (self.convert(then, ty), self.convert(otherwise, ty));
        match truth.map(|truth| if truth { then } else { otherwise }) {
            Some(chosen) if self.folded_value(chosen).is_some() => {
                self.drop_operand(if chosen == then { otherwise } else { then });
                self.folded_from([condition, then, otherwise], chosen)
            }
            Some(chosen) => self.expr(ExprKind::Convert(chosen), ty, position),
            None => self.expr(ExprKind::Conditional { condition, then, otherwise }, ty, position),
        }
    }

    /// C17 6.5.15p5 and p6.
    fn conditional_type(&mut self, then: ExprId, otherwise: ExprId, position: Position) -> Option<Type> {
        let (types, one, other) = (&self.unit.types, self.type_of(then), self.type_of(otherwise));
        Some(match (types.class(one), types.class(other)) {
            (Class::Error, _) | (_, Class::Error) => return None,
            _ if types.is_arithmetic(one) && types.is_arithmetic(other) => self.common_type(then, otherwise),
            (Class::Void, _) | (_, Class::Void) => {
                if one != other {
                    self.pedantic(position, "a conditional with only one `void` arm");
                }
                Type::VOID
            }
            _ if one == other => one,
            (Class::Pointer, _) if self.is_null_pointer_constant(otherwise) && one != Type::NULL_POINTER => one,
            (_, Class::Pointer) if self.is_null_pointer_constant(then) => other,
            (Class::Pointer, Class::Pointer) => {
                let (first, second) = (types.pointee(one)?, types.pointee(other)?);
                let pointee = if self.pointees_agree(one, other) {
                    self.unit.types.composite(first.unqualified(), second.unqualified()).with(first.qualifiers())
                } else {
                    if !self.points_to_void(one) && !self.points_to_void(other) {
                        self.report(errors::mismatched_arms(position, self.spell(one), self.spell(other)));
                    }
                    Type::VOID
                };
                self.unit
                    .types
                    .pointer_to(pointee.with((first.qualifiers() | second.qualifiers()) - Qualifiers::ATOMIC))
            }
            (Class::Pointer, Class::Integer { .. }) | (Class::Integer { .. }, Class::Pointer) => {
                let pointer = if types.is_integer(one) { other } else { one };
                self.report(errors::pointer_and_integer_arms(position, self.spell(one), self.spell(other)));
                pointer
            }
            _ if types.compatible(one, other) => one,
            _ => return None,
        })
    }

    pub fn comma(&mut self, left: ExprId, right: ExprId, position: Position) -> ExprId {
        let (left, right) = (self.discarded(left), self.value(right));
        self.sequence(left, right, position)
    }

    /// `left, right`, of operands that are already checked.
    pub(super) fn sequence(&mut self, left: ExprId, right: ExprId, position: Position) -> ExprId {
        self.expr(ExprKind::Comma { left, right }, self.type_of(right), position)
    }
}
