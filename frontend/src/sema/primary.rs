//! Identifiers and generic selections (C17 6.5.1).

use mcc_middle::Position;

use super::scope::Meaning;
use super::{Mark, Objection, Sema, TypeName, builtins, errors};
use crate::parse::keyword::Keyword;
use crate::parse::terminal::{Lexeme, Role, Terminal};
use crate::token::TokenKind;
use crate::tree::{ExprId, ExprKind, GlobalFlags, GlobalId, LocalFlags, LocalId};
use crate::types::Type;

#[derive(Clone, Copy)]
pub struct Association {
    /// `None` for `default`.
    ty: Option<Type>,
    value: ExprId,
    position: Position,
}

impl Sema<'_> {
    #[inline(always)]
    pub fn identifier(&mut self, token: Lexeme) -> ExprId {
        let position = token.position;
        match self.scopes.lookup(token.name).map(|binding| binding.meaning) {
            Some(Meaning::Local(local)) => self.local_reference(local, position),
            Some(Meaning::Global(global)) => self.global_reference(global, position),
            meaning => self.other_identifier(token, meaning),
        }
    }

    #[inline(never)]
    fn other_identifier(&mut self, token: Lexeme, meaning: Option<Meaning>) -> ExprId {
        let position = token.position;
        match meaning {
            Some(Meaning::Enumerator(id, index, ty)) => {
                let declared = self.scopes.lookup(token.name).map_or(position, |binding| binding.position);
                self.check_deprecation(token.name, declared, position);
                if self.options.codegen.debug_info {
                    self.unit.written.named.push((self.unit.types.enums[id].ty, None));
                }
                self.folded(self.unit.types.enums[id].enumerators[index as usize].1 as u128, ty, position)
            }
            Some(Meaning::Error) => self.error_expr(position),
            _ => self.undeclared(token),
        }
    }

    #[inline]
    pub(super) fn local_reference(&mut self, id: LocalId, position: Position) -> ExprId {
        let local = &mut self.tree.locals[id];
        local.flags |= LocalFlags::USED;
        let ty = local.ty;
        self.expr(ExprKind::Local(id), ty, position)
    }

    #[inline(never)]
    pub(super) fn global_reference(&mut self, id: GlobalId, position: Position) -> ExprId {
        let global = &mut self.unit.globals[id];
        global.flags |= GlobalFlags::USED;
        let (ty, linkage) = (global.ty, global.flags & (GlobalFlags::INTERNAL | GlobalFlags::BLOCK_SCOPE));
        if let (GlobalFlags::INTERNAL, Some(name)) = (linkage, global.name) {
            self.note_static_use(name, position);
        }
        let global = &self.unit.globals[id];
        if let (Some(name), Some(reason)) = (global.name, global.rare.as_ref().and_then(|rare| rare.deprecated.clone()))
        {
            self.report_deprecation(name, self.unit.globals[id].position, position, reason);
        }
        self.expr(ExprKind::Global(id), ty, position)
    }

    #[cold]
    #[inline(never)]
    fn undeclared(&mut self, token: Lexeme) -> ExprId {
        let Lexeme { name, position, .. } = token;
        let (keyword, is_called) =
            (self.scopes.reservation(name).keyword, self.lookahead.kind() == TokenKind::LeftParen);
        if keyword.terminal() == Terminal::Constant {
            return self.constant(Lexeme { role: Role::word(Terminal::Constant, keyword), ..token });
        }
        if let b"__func__" | b"__FUNCTION__" | b"__PRETTY_FUNCTION__" = self.spelling(name) {
            let function = self.current_function().and_then(|global| self.unit.globals[global].name);
            let text = function.map_or(Vec::new(), |name| self.spelling(name).to_vec());
            return self.made_up_string(&text, position);
        }
        if is_called && let Some(builtin) = builtins::lookup(self.spelling(name)) {
            let callee = self.error_expr(position);
            self.stacks.builtin_callees.push((callee, builtin));
            return callee;
        }
        let is_builtin = self.spelling(name).starts_with(b"__builtin_");
        if is_called && !is_builtin {
            let global = self.declare_implicitly(name, position);
            return self.global_reference(global, position);
        }
        let diagnostic = match is_builtin {
            true if is_called => errors::unknown_builtin(position, self.text(name)),
            _ if self.lookahead.kind() == TokenKind::Star => {
                self.object(Objection::UnknownBeforeStar, position);
                return self.error_expr(position);
            }
            _ => self.unknown_value(name, position),
        };
        self.scopes.bind(name, Meaning::Error, position);
        self.fail(diagnostic)
    }

    pub fn parenthesized(&mut self, expr: ExprId) -> ExprId {
        self.last_parenthesized = Some(expr);
        expr
    }

    pub fn association(&mut self, ty: Option<TypeName>, value: ExprId, position: Position) -> Mark {
        let mark = Mark::of(&self.stacks.associations);
        self.stacks.associations.push(Association { ty: ty.map(|name| name.ty), value, position });
        mark
    }

    /// C17 6.5.1.1.
    pub fn generic(&mut self, control: ExprId, list: Mark, position: Position) -> ExprId {
        let associations = self.stacks.associations.split_off(list.index());
        let value = self.value(control);
        let ty = self.type_of(value);
        for (index, association) in associations.iter().enumerate() {
            let types = &self.unit.types;
            let clashes = |earlier: &&Association| match (earlier.ty, association.ty) {
                (Some(one), Some(other)) => one != Type::ERROR && other != Type::ERROR && types.compatible(one, other),
                (one, other) => one == other,
            };
            if let Some(earlier) = associations[..index].iter().find(clashes) {
                self.report(
                    errors::duplicate_association(association.position).at(earlier.position, "the earlier one"),
                );
            } else if let Some(ty) =
                association.ty.filter(|&ty| !types.is_complete(ty) || types.is_variably_modified(ty))
            {
                self.report(errors::invalid_association(association.position, self.spell(ty)));
            }
        }
        let matching = associations.iter().find(|one| one.ty.is_some_and(|own| self.unit.types.compatible(own, ty)));
        let Some(chosen) = matching.or(associations.iter().find(|one| one.ty.is_none())) else {
            return self.fail(errors::no_association(position, self.spell(ty)));
        };
        let mut previous = control;
        for association in &associations {
            if association.value != chosen.value {
                self.withdraw_warnings(previous, association.value);
            }
            previous = association.value;
        }
        chosen.value
    }

    /// Takes back the warnings about the values that were built after `after`, up to `last`.
    pub(super) fn withdraw_warnings(&mut self, after: ExprId, last: ExprId) {
        let start = self.value_warnings.partition_point(|&(expr, _)| expr <= after);
        let end = self.value_warnings.partition_point(|&(expr, _)| expr <= last);
        self.value_warnings.drain(start..end.max(start));
    }

    pub fn types_compatible(&mut self, left: TypeName, right: TypeName, position: Position) -> ExprId {
        let compatible = self.unit.types.compatible(left.ty.unqualified(), right.ty.unqualified());
        self.int(compatible.into(), Type::INT, position)
    }

    /// `__builtin_va_arg` and `__builtin_convertvector`.
    pub fn builtin_with_type(&mut self, builtin: Lexeme, value: ExprId, target: TypeName) -> ExprId {
        let (position, ty) = (builtin.position, target.ty.unqualified());
        if self.is_error(value) || ty == Type::ERROR {
            return self.error_expr(position);
        }
        if builtin.keyword() == Keyword::ConvertVector {
            return self.convert_vector(value, ty, position);
        }
        let types = &self.unit.types;
        if types.plain(self.type_of(value)) != Type::VA_LIST {
            return self.fail(errors::not_a_va_list(self.position_of(value), self.spell_type_of(value)));
        }
        if !types.is_complete(ty) || types.class(ty) == crate::types::Class::Array {
            return self.fail(errors::invalid_va_arg(position, self.spell(ty)));
        }
        if !types.survives_promotion(ty) {
            self.report(errors::promoted_va_arg(position, self.spell(ty)));
        }
        let list = self.address_of(value, position);
        let result = self.expr(ExprKind::VaArg(list), ty, position);
        self.after_lengths(target, result)
    }
}
