//! Tags, and what the bodies of structures, unions and enumerations share (C17 6.7.2.3).

use mcc_middle::Position;

use super::scope::Meaning;
use super::{Mark, Objection, Sema, Specifier, errors};
use crate::parse::keyword::Keyword;
use crate::parse::terminal::Lexeme;
use crate::token::{Name, TokenKind};
use crate::types::{RecordRules, Type, TypeKind};

/// A member of an anonymous record is entered in each one around it. C asks for 63.
pub const DEEPEST_BODY: usize = 256;

/// A definition that is being read.
#[derive(Clone, Copy)]
pub struct TagBody {
    pub ty: Type,
    pub members: Mark,
    pub rules: RecordRules,
    pub transparent: bool,
    pub mode: Option<Name>,
    /// The earlier definition that C23 lets this one repeat.
    pub repeats: Option<Type>,
    pub position: Position,
}

impl Sema<'_> {
    fn add_tag(&mut self, keyword: Lexeme, tag: Option<Lexeme>) -> Type {
        let (name, position) = (tag.map(|tag| tag.name), tag.unwrap_or(keyword).position);
        let types = &mut self.unit.types;
        if keyword.keyword() == Keyword::Enum {
            let id = types.add_enum(name, position);
            types.enums[id].ty
        } else {
            let id = types.add_record(keyword.keyword() == Keyword::Union, name, position);
            types.records[id].ty
        }
    }

    /// The type of a tag, which is declared in the innermost scope if it is not found.
    pub(super) fn tagged_type(&mut self, keyword: Lexeme, tag: Lexeme, innermost_only: bool) -> Type {
        if let Some(binding) = self.scopes.lookup_tag(tag.name, innermost_only)
            && let Meaning::Tag(ty) = binding.meaning
        {
            let declared_with = match self.unit.types.record(ty) {
                Some(record) if record.is_union => Keyword::Union,
                Some(_) => Keyword::Struct,
                None => Keyword::Enum,
            };
            if declared_with == keyword.keyword() || ty == Type::ERROR {
                return ty;
            }
            self.report(errors::wrong_tag(tag.position, self.spell(ty)).at(binding.position, "declared here"));
        }
        let ty = self.add_tag(keyword, Some(tag));
        self.scopes.bind(tag.name, Meaning::Tag(ty), tag.position);
        ty
    }

    pub fn tag_reference(&mut self, keyword: Lexeme, attributes: Mark, tag: Lexeme) -> Specifier {
        self.stacks.attributes.truncate(attributes.index());
        let stands_alone = self.lookahead.kind() == TokenKind::Semicolon && self.stacks.bodies.is_empty();
        let ty = self.tagged_type(keyword, tag, stands_alone && keyword.keyword() != Keyword::Enum);
        if keyword.keyword() == Keyword::Enum && !self.unit.types.is_complete(ty) {
            self.pedantic(tag.position, "a reference to an enumeration before its definition");
        }
        if let Some(binding) = self.scopes.lookup_tag(tag.name, false).filter(|_| !stands_alone) {
            self.check_deprecation(tag.name, binding.position, tag.position);
        }
        Specifier::Tag(ty, keyword.position)
    }

    pub(super) fn begin_body(&mut self, keyword: Lexeme, attributes: Mark, tag: Option<Lexeme>) -> Type {
        let mut ty = match tag {
            Some(tag) => self.tagged_type(keyword, tag, true),
            None => self.add_tag(keyword, None),
        };
        let position = tag.unwrap_or(keyword).position;
        if self.stacks.bodies.len() == DEEPEST_BODY {
            self.object(Objection::BodyTooDeep, position);
        }
        let types = &self.unit.types;
        let earlier = match types.kind(ty) {
            TypeKind::Record(id) => {
                Some(types.records[id].position).filter(|_| types.is_complete(ty) || types.records[id].is_being_defined)
            }
            TypeKind::Enum(id) => Some(types.enums[id].position).filter(|_| types.enums[id].is_defined),
            _ => None,
        };
        let mut repeats = None;
        if let Some(earlier) = earlier {
            if self.options.language.standard >= crate::options::Standard::C23 && types.is_complete(ty) {
                repeats = Some(ty);
            } else {
                self.report(errors::redefinition(position, self.spell(ty)).at(earlier, "first defined here"));
            }
            ty = self.add_tag(keyword, tag);
        }
        let (members, rules) = (Mark::of(&self.stacks.members), RecordRules::default());
        self.stacks.bodies.push(TagBody { ty, members, rules, transparent: false, mode: None, repeats, position });
        self.add_body_attributes(attributes);
        ty
    }

    pub(super) fn tag_body(&self) -> TagBody {
        *self.stacks.bodies.last().expect("the grammar began a body")
    }

    /// The type that the innermost body gives its specifiers.
    pub(super) fn body_type(&self) -> Type {
        self.tag_body().repeats.unwrap_or(self.tag_body().ty)
    }

    pub fn close_body(&mut self) -> Specifier {
        let max_align = self.pragmas.pack;
        let body = self.stacks.bodies.last_mut().expect("the grammar began a body");
        body.rules.max_align = max_align;
        Specifier::Body(body.position)
    }

    pub(super) fn add_body_attributes(&mut self, mark: Mark) {
        if self.attribute_mark().0 == mark.0 {
            return;
        }
        let attributes = self.take_attributes(mark);
        let tag = match self.unit.types.kind(self.tag_body().ty) {
            TypeKind::Record(id) => self.unit.types.records[id].tag,
            TypeKind::Enum(id) => self.unit.types.enums[id].tag,
            _ => None,
        };
        if let Some(binding) = tag.and_then(|tag| self.scopes.lookup_tag(tag, true)) {
            self.note_deprecation(binding.name, binding.position, &attributes);
        }
        let body = self.stacks.bodies.last_mut().expect("the grammar began a body");
        body.rules.packed |= attributes.packed;
        body.rules.align = body.rules.align.max(attributes.align);
        body.transparent |= attributes.transparent;
        body.mode = attributes.mode.or(body.mode);
    }

    pub(super) fn complete_body(&mut self) {
        let body = self.tag_body();
        self.stacks.bodies.pop();
        match self.unit.types.kind(body.ty) {
            TypeKind::Record(id) => self.complete_record(id, body),
            TypeKind::Enum(id) => self.complete_enum(id, body),
            _ => {}
        }
        if let Some(earlier) = body.repeats
            && !self.unit.types.same_definition(earlier, body.ty)
        {
            self.report(errors::redefinition(body.position, self.spell(earlier)));
        }
    }
}
