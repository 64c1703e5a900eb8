//! Enumerations (C23 6.7.3.3).

use super::scope::Meaning;
use super::tags::TagBody;
use super::{Mark, Sema, errors, fold};
use crate::parse::terminal::Lexeme;
use crate::tree::ExprId;
use crate::types::{EnumId, Type, TypeKind};

impl Sema<'_> {
    pub fn begin_enum(&mut self, keyword: Lexeme, attributes: Mark, tag: Option<Lexeme>, base: Option<Type>) {
        let ty = self.begin_body(keyword, attributes, tag);
        let TypeKind::Enum(id) = self.unit.types.kind(ty) else { return };
        self.fix_enum_type(id, base, tag.unwrap_or(keyword));
        self.unit.types.enums[id].is_defined = true;
    }

    /// `enum E : T;`
    pub fn declare_fixed_enum(&mut self, keyword: Lexeme, attributes: Mark, tag: Lexeme, base: Type) {
        self.stacks.attributes.truncate(attributes.index());
        let ty = self.tagged_type(keyword, tag, true);
        if let TypeKind::Enum(id) = self.unit.types.kind(ty) {
            self.fix_enum_type(id, Some(base), tag);
        }
    }

    fn fix_enum_type(&mut self, id: EnumId, base: Option<Type>, tag: Lexeme) {
        let known = &mut self.unit.types.enums[id];
        if known.underlying.is_some() && (known.underlying != base || !known.has_fixed_type) {
            let earlier = known.position;
            self.report(errors::conflicting_enum_base(tag.position).at(earlier, "first declared here"));
        } else if let Some(base) = base {
            known.has_fixed_type = true;
            self.unit.types.complete_enum(id, base);
        }
    }

    fn holds(&self, ty: Type, value: i128) -> bool {
        fold::wrap(self.unit.types.class(ty), value as u128) == value as u128
    }

    /// An enumerator without a value has this type, if that holds it (C23 6.7.3.3p12).
    fn last_enumerator_type(&self, id: EnumId) -> Type {
        let last = self.unit.types.enums[id].enumerators.last().and_then(|&(name, _)| self.scopes.lookup(name));
        if let Some(Meaning::Enumerator(.., ty)) = last.map(|last| last.meaning) { ty } else { Type::INT }
    }

    pub fn enumerator(&mut self, token: Lexeme, attributes: Mark, given: Option<ExprId>) {
        let attributes = self.take_attributes(attributes);
        self.note_deprecation(token.name, token.position, &attributes);
        let body = self.tag_body();
        let TypeKind::Enum(id) = self.unit.types.kind(body.ty) else { return };
        let next = self.unit.types.enums[id].enumerators.last().map_or(0, |&(_, last)| last.saturating_add(1));
        let value = given.and_then(|given| self.integer_constant(given)).unwrap_or(next);
        let candidates = match self.unit.types.enums[id].has_fixed_type {
            true => [body.ty; 4],
            false => [
                Type::INT,
                given.map_or_else(|| self.last_enumerator_type(id), |given| self.promoted_type(given)),
                Type::LONG,
                Type::UNSIGNED_LONG,
            ],
        };
        let fits = |&ty: &Type| self.unit.types.is_integer(ty) && self.holds(ty, value);
        let ty = candidates.into_iter().find(fits).unwrap_or_else(|| {
            self.report(errors::enumerator_out_of_range(token.position, value));
            Type::INT
        });
        if ty != Type::INT && ty != body.ty && self.options.language.standard < crate::options::Standard::C23 {
            self.pedantic(token.position, "an enumerator outside the range of `int`");
        }
        let enumerators = &mut self.unit.types.enums[id].enumerators;
        let meaning = Meaning::Enumerator(id, enumerators.len() as u32, ty);
        enumerators.push((token.name, value));
        if body.repeats.is_none() {
            self.bind_once(token.name, meaning, token.position);
        }
    }

    pub(super) fn complete_enum(&mut self, id: EnumId, body: TagBody) {
        let known = &self.unit.types.enums[id];
        if known.has_fixed_type {
            return;
        }
        let values = known.enumerators.iter().map(|&(_, value)| value);
        let (least, most) = (values.clone().min().unwrap_or(0), values.max().unwrap_or(0));
        let is_packed = body.rules.packed || self.options.language.short_enums;
        let sizes = [1, 2, 4, 8].into_iter().filter(|&size| is_packed || size >= 4);
        let mut candidates = sizes.filter_map(|size| Type::integer_of_size(size, least < 0));
        let mut underlying = candidates.find(|&ty| self.holds(ty, least) && self.holds(ty, most));
        if let (Some(ty), Some(mode)) = (underlying, body.mode) {
            underlying =
                self.type_in_mode(ty, mode).filter(|&ty| self.unit.types.is_integer(ty) && self.holds(ty, most));
        }
        if underlying.is_none() {
            self.report(errors::enumerator_out_of_range(body.position, most));
        }
        self.unit.types.complete_enum(id, underlying.unwrap_or(Type::LONG));
        if body.repeats.is_some() || self.holds(Type::INT, least) && self.holds(Type::INT, most) {
            return;
        }
        // GCC 12 keeps those that fit as `int`; C23 gives all of them the enumerated type.
        let retypes_all = self.options.language.standard >= crate::options::Standard::C23;
        for (index, (name, value)) in (0..).zip(self.unit.types.enums[id].enumerators.clone()) {
            let is_ours = matches!(self.scopes.lookup(name).map(|one| one.meaning), Some(Meaning::Enumerator(own, ..)) if own == id);
            if is_ours && (retypes_all || !self.holds(Type::INT, value)) {
                self.scopes.rebind(name, Meaning::Enumerator(id, index, body.ty));
            }
        }
    }
}
