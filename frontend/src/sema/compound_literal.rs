//! Compound literals (C23 6.5.3.6).

use mcc_middle::Position;

use super::initializer::{Initializer, Target};
use super::specifiers::{Storage, Words};
use super::{Sema, TypeName, errors};
use crate::tree::{ExprId, ExprKind, GlobalFlags, LocalFlags};
use crate::types::{Qualifiers, Type};

impl Sema<'_> {
    pub fn begin_compound_literal(&mut self, name: TypeName, position: Position) -> TypeName {
        let specifiers = self.body.type_name_storage.take();
        let (storage, words) = specifiers.map_or((Storage::None, Words::empty()), |one| (one.storage, one.words));
        if matches!(storage, Storage::Typedef | Storage::Extern) || words.intersects(Words::FUNCTION | Words::AUTO) {
            self.report(errors::misplaced_specifier(position, "a compound literal"));
        }
        let is_constexpr = words.contains(Words::CONSTEXPR);
        let mut ty = if is_constexpr { name.ty.with(Qualifiers::CONST) } else { name.ty };
        if !self.may_be_defined(ty, true) || self.unit.types.is_variable_length(ty) {
            self.report(errors::invalid_compound_literal(position, self.spell(ty)));
            ty = Type::ERROR;
        }
        let in_static = self.stacks.initializers.last().is_some_and(|outer| matches!(outer.target, Target::Global(_)));
        let target =
            if self.current_function().is_none() || storage == Storage::Static || in_static && ty.is(Qualifiers::CONST)
            {
                let mut flags = GlobalFlags::INTERNAL | GlobalFlags::BLOCK_SCOPE | GlobalFlags::DEFINED;
                flags.set(GlobalFlags::THREAD_LOCAL, words.contains(Words::THREAD_LOCAL));
                Target::Global(self.add_global(None, ty, flags, position))
            } else {
                self.note_declaration();
                Target::Local(self.add_local(None, ty, LocalFlags::USED | LocalFlags::INITIALIZED, position))
            };
        self.push_initializer(target, ty, is_constexpr, position);
        name
    }

    pub fn finish_compound_literal(&mut self, name: TypeName) -> ExprId {
        let (Initializer { target, prelude, position, .. }, elements) = self.finish_initializer();
        let literal = match target {
            Target::Local(local) => {
                self.expr(ExprKind::CompoundLiteral { local, elements }, self.tree.locals[local].ty, position)
            }
            Target::Global(global) => self.global_reference(global, position),
            _ => self.error_expr(position),
        };
        if prelude.is_none() && name.lengths.is_none() {
            return literal;
        }
        // Through its address, so that it stays an lvalue.
        let address = self.address_of(literal, position);
        let address = self.after_lengths(TypeName { lengths: prelude, ..name }, address);
        let address = self.after_lengths(name, address);
        self.dereference(address, position)
    }

    /// Reports a storage class in a type name that no compound literal has claimed.
    pub(super) fn check_type_name_storage(&mut self) {
        if let Some(specifiers) = self.body.type_name_storage.take() {
            self.report(errors::misplaced_specifier(specifiers.position, "a type name"));
        }
    }
}
