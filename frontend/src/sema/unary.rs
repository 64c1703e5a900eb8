//! Prefix operators, `sizeof` and `_Alignof` (C17 6.5.3).

use mcc_middle::Position;

use super::{Sema, TypeName, errors, fold};
use crate::parse::keyword::Keyword;
use crate::parse::terminal::Lexeme;
use crate::token::TokenKind;
use crate::tree::{BinaryOp, ExprId, ExprKind, UnaryOp};
use crate::types::{Class, Type};

impl Sema<'_> {
    pub fn prefix(&mut self, op: Lexeme, operand: ExprId) -> ExprId {
        let position = op.position;
        if op.kind() == TokenKind::Ampersand {
            return self.address_of(operand, position);
        }
        let value = self.value(operand);
        let (types, ty) = (&self.unit.types, self.type_of(value));
        let is_number = types.is_arithmetic(ty) || types.class(ty) == Class::Vector;
        let has_bits = types.class(ty) == Class::Complex || types.is_integer(types.element(ty).unwrap_or(ty));
        match op.kind() {
            _ if ty == Type::ERROR => value,
            TokenKind::Star => self.dereference(value, position),
            TokenKind::Bang if types.is_scalar(ty) => self.unary(UnaryOp::LogicalNot, value, position),
            TokenKind::Minus if is_number => self.unary(UnaryOp::Negate, value, position),
            TokenKind::Tilde if has_bits => self.unary(UnaryOp::Complement, value, position),
            TokenKind::Plus if is_number => {
                let promoted = self.promote(value);
                self.rvalue(promoted)
            }
            TokenKind::Identifier if types.is_arithmetic(ty) => {
                self.complex_part(value, op.keyword() == Keyword::Imaginary, position)
            }
            _ => self.fail(errors::invalid_operand(position, self.spell(ty))),
        }
    }

    pub(super) fn unary(&mut self, op: UnaryOp, value: ExprId, position: Position) -> ExprId {
        if op == UnaryOp::Complement && self.class_of(value) == Class::Complex {
            self.pedantic(position, "`~` on a complex number");
        }
        let operand = if op == UnaryOp::LogicalNot { value } else { self.promote(value) };
        let ty = if op == UnaryOp::LogicalNot { Type::INT } else { self.type_of(operand) };
        if let (UnaryOp::Negate, Some(constant)) = (op, self.folded_value(operand)) {
            self.check_overflow(BinaryOp::Sub, ty, [0, constant], position);
        }
        match self.folded_value(operand) {
            Some(constant) => {
                let result = self.folded(fold::unary(op, self.class_of(operand), constant), ty, position);
                self.folded_from([operand], result)
            }
            None => self.expr(ExprKind::Unary { op, operand }, ty, position),
        }
    }

    pub(super) fn complex_part(&mut self, complex: ExprId, imaginary: bool, position: Position) -> ExprId {
        match self.unit.types.element(self.tree[complex].ty) {
            Some(part) => self.expr(ExprKind::ComplexPart { complex, imaginary }, part, position),
            None if imaginary => {
                let zero = self.folded(0, self.type_of(complex), position);
                if self.folded_value(complex).is_some() { zero } else { self.comma(complex, zero, position) }
            }
            None => complex,
        }
    }

    pub fn measure_type(&mut self, op: Lexeme, name: TypeName) -> ExprId {
        let result = self.measure(op, name.ty);
        if matches!(self.tree[result].kind, ExprKind::SizeOf(_)) { self.after_lengths(name, result) } else { result }
    }

    pub fn measure_expression(&mut self, op: Lexeme, operand: ExprId) -> ExprId {
        let (position, ty) = (op.position, self.tree[operand].ty);
        let mut declared_align = 0;
        match self.tree[operand].kind {
            ExprKind::Member { field, .. } if self.unit.types.fields[field].bits.is_some() => {
                return self.fail(errors::measured_bit_field(position));
            }
            ExprKind::Member { field, .. } => declared_align = self.unit.types.fields[field].align,
            ExprKind::Local(local) => {
                declared_align = self.tree.locals[local].align;
                self.check_measured(local, op);
            }
            ExprKind::Global(global) => declared_align = self.unit.globals[global].align,
            _ => {}
        }
        if op.keyword() == Keyword::Alignof && declared_align != 0 {
            return self.int(declared_align.into(), Type::SIZE, position);
        }
        let result = self.measure(op, ty);
        if matches!(self.tree[result].kind, ExprKind::SizeOf(_)) {
            return self.comma(operand, result, position);
        }
        self.withdraw_within(operand);
        result
    }

    fn measure(&mut self, op: Lexeme, ty: Type) -> ExprId {
        let (types, position, is_size) = (&self.unit.types, op.position, op.keyword() == Keyword::Sizeof);
        let value = match types.class(ty) {
            Class::Error => return self.error_expr(position),
            class @ (Class::Void | Class::Function) => {
                self.pedantic(position, "measuring `void` or a function");
                if class == Class::Function && !is_size { 4 } else { 1 }
            }
            class if !types.is_complete(ty) && (is_size || class != Class::Array) => {
                return self.fail(errors::measured_incomplete(position, self.spell(ty)));
            }
            _ if !is_size => types.align_of(ty).into(),
            _ if types.is_variable_length(ty) => return self.expr(ExprKind::SizeOf(ty), Type::SIZE, position),
            _ => types.size_of(ty),
        };
        self.int(value as i64, Type::SIZE, position)
    }
}
