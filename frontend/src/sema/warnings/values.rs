//! Conversions, comparisons and results that do not keep the value that was meant.

use mcc_middle::Position;

use super::messages;
use crate::Diagnostic;
use crate::parse::keyword::Keyword;
use crate::parse::terminal::Lexeme;
use crate::sema::{Sema, fold};
use crate::tree::{BinaryOp, ExprId, ExprKind, LibraryFunction, LocalFlags, LocalId, UnaryOp};
use crate::types::{Class, Qualifiers, Type, TypeKind};

/// How many operators deep the sign of a value is looked for.
const SIGN_DEPTH: u32 = 6;

impl Sema<'_> {
    /// Adds a warning about the latest expression, which is withdrawn if that turns out not to be evaluated.
    fn warn_of_value(&mut self, warning: Diagnostic) {
        let latest = self.tree.exprs.keys().next_back().max(self.value_warnings.last().map(|&(expr, _)| expr));
        self.value_warnings.extend(latest.map(|expr| (expr, warning)));
    }

    /// For an implicit conversion between integer types. A value passes if its bits fit, whatever becomes of its sign.
    #[inline]
    pub(in crate::sema) fn check_narrowing(&mut self, value: ExprId, to: Type) {
        if let ExprKind::Int(constant) = self.tree[value].kind
            && !(0..=0xff).contains(&constant)
        {
            self.check_narrowed_constant(value, to);
        }
    }

    fn check_narrowed_constant(&mut self, value: ExprId, to: Type) {
        let class = self.unit.types.class(to);
        let (Some(constant), Class::Integer { bits: bits @ 8.., .. }) = (self.folded_value(value), class) else {
            return;
        };
        if [false, true].into_iter().all(|signed| fold::wrap(Class::Integer { bits, signed }, constant) != constant) {
            let (position, result) = (self.position_of(value), fold::wrap(class, constant) as i128);
            self.warn_of_value(messages::changed_constant(position, constant as i128, self.spell(to), result));
        }
    }

    /// For the operands of a comparison in the type `common`, before they are converted to it.
    pub(in crate::sema) fn check_signs(&mut self, operands: [ExprId; 2], common: Type, equality: bool, at: Position) {
        let types = &self.unit.types;
        let Class::Integer { signed: false, .. } = types.class(common) else { return };
        let [left, right] = operands;
        let (signed, unsigned) = if types.is_signed(self.promoted_type(left)) { (left, right) } else { (right, left) };
        let is_enum = |operand| matches!(types.kind(self.type_of(operand)), TypeKind::Enum(_));
        let is_small = match self.tree[unsigned].kind {
            ExprKind::Int(constant) => equality && (constant as u64) < 1 << (types.size_of(common).min(8) * 8 - 1),
            ExprKind::Convert(inner) => types.size_of(self.type_of(inner)) < types.size_of(common),
            _ => false,
        };
        if self.may_be_negative(signed, SIGN_DEPTH) && !is_small && !is_enum(signed) && !is_enum(unsigned) {
            self.warn_of_value(messages::mixed_signs(at, self.spell_type_of(signed), self.spell_type_of(unsigned)));
        }
    }

    /// False where in doubt.
    fn may_be_negative(&self, value: ExprId, depth: u32) -> bool {
        use ExprKind::*;
        let (expr, inner) = (self.tree[value], |operand| self.may_be_negative(operand, depth - 1));
        match expr.kind {
            _ if depth == 0 || !self.unit.types.is_signed(expr.ty) => false,
            Int(constant) => constant < 0,
            Local(_) | Global(_) => !expr.ty.is(Qualifiers::CONST),
            Call { callee, .. } => {
                let name = self.named_function(callee).and_then(|id| self.unit.globals[id].name);
                name.is_none_or(|name| LibraryFunction::named(self.spelling(name)).is_none())
            }
            Deref(_) | Member { .. } | Update { .. } | PointerDifference { .. } => true,
            Convert(operand) | Unary { op: UnaryOp::Negate, operand } => inner(operand),
            Binary { op: BinaryOp::Add | BinaryOp::Sub | BinaryOp::Div, left, .. } => inner(left),
            _ => false,
        }
    }

    /// For a pointer that a function returns.
    pub(in crate::sema) fn check_returned_address(&mut self, value: ExprId) {
        let mut pointer = value;
        let local = loop {
            pointer = match self.tree[pointer].kind {
                ExprKind::Convert(inner) if self.class_of(inner) == Class::Pointer => inner,
                ExprKind::PointerAdd { pointer, .. } => pointer,
                ExprKind::AddressOf(place) => match self.tree[self.whole_of(place)].kind {
                    ExprKind::Local(local) | ExprKind::CompoundLiteral { local, .. } => break self.tree.locals[local],
                    ExprKind::Deref(pointer) => pointer,
                    _ => return,
                },
                _ => return,
            }
        };
        let what = local.name.map_or("a compound literal".into(), |name| format!("the local `{}`", self.text(name)));
        self.report(messages::local_address(self.position_of(value), what).at(local.position, "declared here"));
    }

    #[cold]
    pub(in crate::sema) fn check_char_subscript(&mut self, index: ExprId, position: Position) {
        if self.wants("char-subscripts") && self.folded_value(index).is_none() {
            self.report(messages::char_subscript(position));
        }
    }

    /// For the operand of `sizeof` or `_Alignof`.
    pub(in crate::sema) fn check_measured(&mut self, operand: LocalId, op: Lexeme) {
        let local = self.tree.locals[operand];
        if let (Some(name), Keyword::Sizeof) = (local.name, op.keyword())
            && local.flags.contains(LocalFlags::ARRAY_PARAMETER)
        {
            let warning = messages::measured_array_parameter(op.position, self.text(name), self.spell(local.ty));
            self.report(warning.at(local.position, "written as an array here"));
        }
    }

    /// Takes back the warnings about the values within the latest expression, which is not evaluated.
    pub(in crate::sema) fn withdraw_within(&mut self, operand: ExprId) {
        if self.value_warnings.is_empty() {
            return;
        }
        let leftmost = |&expr: &ExprId| self.tree.operands(expr).min().filter(|&first| first < expr);
        let first = std::iter::successors(Some(operand), leftmost).last().unwrap_or(operand);
        self.value_warnings.truncate(self.value_warnings.partition_point(|&(expr, _)| expr < first));
    }
}
