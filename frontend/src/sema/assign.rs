//! Assignment, and the conversions that are done as if by it (C17 6.5.16).

use mcc_middle::Position;

use super::{Sema, errors};
use crate::Diagnostic;
use crate::parse::terminal::Lexeme;
use crate::token::TokenKind;
use crate::tree::{BinaryOp, ExprId, ExprKind, LocalFlags, LocalId};
use crate::types::{Class, Qualifiers, Type};

/// Why a value is converted, for the message if it cannot be.
#[derive(Clone, Copy)]
pub enum Purpose {
    Assignment,
    Initializer,
    Return,
    /// Counted from 1.
    Argument {
        number: usize,
        callee: ExprId,
    },
}

impl Sema<'_> {
    /// Whether `target` may be written; reports it if not.
    pub(super) fn check_modifiable(&mut self, target: ExprId, position: Position) -> bool {
        let (types, ty) = (&self.unit.types, self.tree[target].ty);
        let diagnostic = match types.class(ty) {
            Class::Error => return false,
            Class::Array => errors::array_assigned(position),
            class if !self.is_lvalue(target) || class == Class::Function => errors::not_assignable(position),
            _ if !types.is_complete(ty) => errors::incomplete_value(position, self.spell(ty)),
            _ if types.has_const_part(ty) => errors::const_assigned(position, self.spell(ty)),
            _ => {
                self.mark_local(target, LocalFlags::ASSIGNED);
                return true;
            }
        };
        self.report(diagnostic);
        false
    }

    pub(super) fn assign(&mut self, target: ExprId, value: ExprId, position: Position) -> ExprId {
        if !self.check_modifiable(target, position) {
            return self.error_expr(position);
        }
        let ty = self.type_of(target);
        let value = self.convert_as_if_assigned(value, ty, Purpose::Assignment);
        self.expr(ExprKind::Assign { target, value }, ty, position)
    }

    /// The assignment of `value` to a new temporary, and that temporary.
    pub(super) fn save(&mut self, value: ExprId) -> (ExprId, LocalId) {
        let (ty, position) = (self.type_of(value), self.position_of(value));
        let local = self.temporary(ty, position);
        let target = self.local_reference(local, position);
        (self.expr(ExprKind::Assign { target, value }, ty, position), local)
    }

    pub fn increment(&mut self, target: ExprId, op: Lexeme, yields_old: bool) -> ExprId {
        if self.class_of(target) == Class::Complex {
            self.pedantic(op.position, "`++` or `--` on a complex number");
        }
        let one = self.int(1, Type::INT, op.position);
        self.update(
            if op.kind() == TokenKind::PlusPlus { BinaryOp::Add } else { BinaryOp::Sub },
            target,
            one,
            yields_old,
            op.position,
        )
    }

    pub(super) fn update(
        &mut self,
        op: BinaryOp,
        target: ExprId,
        value: ExprId,
        yields_old: bool,
        position: Position,
    ) -> ExprId {
        if !self.check_modifiable(target, position) {
            return self.error_expr(position);
        }
        let (ty, value) = (self.type_of(target), self.value(value));
        let (computation, value) = match (op, self.class_of(target), self.class_of(value)) {
            (BinaryOp::Add | BinaryOp::Sub, Class::Pointer, Class::Integer { .. }) => match self.stride(ty, position) {
                Ok(_) => (ty, self.convert(value, Type::LONG)),
                Err(error) => return error,
            },
            (_, own, other) => match self.computation_type(op, target, value) {
                Some(computation) if own == Class::Vector || other != Class::Vector => {
                    (computation, self.right_operand_for(op, value, computation, position))
                }
                _ => return self.invalid_operands(op.spelling(), target, value, position),
            },
        };
        self.expr(ExprKind::Update { op, yields_old, target, value, computation }, ty, position)
    }

    #[inline(always)]
    pub(super) fn convert_as_if_assigned(&mut self, expr: ExprId, to: Type, purpose: Purpose) -> ExprId {
        let (value, to) = (self.value(expr), to.unqualified());
        if self.type_of(value) == to { value } else { self.convert_for_other_type(value, to, purpose) }
    }

    #[inline(never)]
    fn convert_for_other_type(&mut self, value: ExprId, to: Type, purpose: Purpose) -> ExprId {
        type Complaint = fn(Position, String, String) -> Diagnostic;
        let (types, from) = (&self.unit.types, self.type_of(value));
        let complaint: Option<Complaint> = match (types.class(from), types.class(to)) {
            (Class::Integer { .. }, Class::Integer { .. }) => {
                self.check_narrowing(value, to);
                None
            }
            (Class::Error, _) | (_, Class::Error) => None,
            (_, Class::Pointer) if self.is_null_pointer_constant(value) => None,
            _ if to == Type::NULL_POINTER => Some(errors::incompatible_types),
            (Class::Pointer, Class::Pointer) => {
                if self.points_to_function(from) && self.points_to_void(to)
                    || self.points_to_function(to) && self.points_to_void(from)
                {
                    self.pedantic(self.position_of(value), "converting between `void *` and a pointer to a function");
                }
                self.pointer_complaint(from, to)
            }
            (Class::Pointer, Class::Integer { .. }) if types.underlying(to) == Type::BOOL => None,
            _ if from == Type::NULL_POINTER => Some(errors::incompatible_types),
            (Class::Pointer, Class::Integer { .. }) | (Class::Integer { .. }, Class::Pointer) => {
                Some(errors::int_conversion)
            }
            (Class::Vector, Class::Vector) if types.size_of(from) == types.size_of(to) => None,
            _ if types.is_arithmetic(from) && types.is_arithmetic(to) || types.compatible(from, to) => None,
            _ => Some(errors::incompatible_types),
        };
        if let Some(complaint) = complaint {
            if let Purpose::Argument { .. } = purpose
                && let Some(union) = self.transparent_union_holding(value, to)
            {
                return union;
            }
            let diagnostic = complaint(self.position_of(value), self.spell(from), self.spell(to));
            let diagnostic = self.explain(diagnostic, purpose);
            if diagnostic.severity == crate::Severity::Error {
                return self.fail(diagnostic);
            }
            self.report(diagnostic);
        }
        self.convert(value, to)
    }

    fn pointer_complaint(&self, from: Type, to: Type) -> Option<fn(Position, String, String) -> Diagnostic> {
        let types = &self.unit.types;
        let (source, target) = (types.pointee(from)?, types.pointee(to)?);
        if self.points_to_void(from) || self.points_to_void(to) || self.pointees_agree(from, to) {
            let lost = source.qualifiers() - target.qualifiers() - Qualifiers::ATOMIC;
            return (!lost.is_empty() && types.class(source) != Class::Function)
                .then_some(errors::discarded_qualifiers);
        }
        let signless = |ty| match types.kind(types.underlying(ty)) {
            crate::types::TypeKind::Integer(kind) => Some((kind as u8).max(2) / 2 * u8::from(kind as u8 != 0)),
            _ => None,
        };
        let differ_in_sign = signless(source).is_some() && signless(source) == signless(target);
        let same_atomicity = source.is(Qualifiers::ATOMIC) == target.is(Qualifiers::ATOMIC);
        match differ_in_sign && same_atomicity {
            true => self.wants("pointer-sign").then_some(errors::pointer_sign),
            false => Some(errors::incompatible_pointers),
        }
    }

    fn transparent_union_holding(&mut self, value: ExprId, union: Type) -> Option<ExprId> {
        self.unit.types.record(union).filter(|record| record.transparent)?;
        let (from, is_null) = (self.type_of(value), self.is_null_pointer_constant(value));
        self.union_holding(value, union, |sema, member| match sema.unit.types.pointee(member) {
            Some(_) if is_null => true,
            Some(_) => sema.unit.types.pointee(from).is_some() && sema.pointer_complaint(from, member).is_none(),
            None => sema.unit.types.compatible(from, member),
        })
    }

    fn explain(&self, mut diagnostic: Diagnostic, purpose: Purpose) -> Diagnostic {
        diagnostic.labels[0].message = match purpose {
            Purpose::Assignment => "in this assignment".into(),
            Purpose::Initializer => "in this initializer".into(),
            Purpose::Return => "in the value returned here".into(),
            Purpose::Argument { number, .. } => format!("in argument {number}"),
        };
        if let Purpose::Argument { callee, .. } = purpose { self.show_callee(diagnostic, callee) } else { diagnostic }
    }
}
