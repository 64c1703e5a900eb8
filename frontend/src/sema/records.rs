//! The members of structures and unions (C17 6.7.2.1).

use rustc_hash::FxHashMap;

use super::declarator::Context;
use super::specifiers::Words;
use super::tags::TagBody;
use super::{Mark, Sema, errors};
use crate::parse::terminal::Lexeme;
use crate::token::Name;
use crate::tree::ExprId;
use crate::types::{Class, FieldId, Length, MAX_OBJECT_SIZE, MemberDeclaration, Qualifiers, RecordId, Type, TypeKind};

/// Finds a record's member by name, or the anonymous member that holds it.
#[derive(Default)]
pub struct Members(FxHashMap<(RecordId, Name), FieldId>);

impl Members {
    #[inline]
    pub fn find(&self, record: RecordId, name: Name) -> Option<FieldId> {
        self.0.get(&(record, name)).copied()
    }
}

impl Sema<'_> {
    pub fn begin_record(&mut self, keyword: Lexeme, attributes: Mark, tag: Option<Lexeme>) {
        let ty = self.begin_body(keyword, attributes, tag);
        if let TypeKind::Record(id) = self.unit.types.kind(ty) {
            let record = &mut self.unit.types.records[id];
            (record.is_being_defined, record.position) = (true, tag.unwrap_or(keyword).position);
        }
    }

    pub fn anonymous_member(&mut self) {
        let mark = self.specifiers().attributes.0;
        let attributes = self.gather_attributes(mark);
        let specifiers = self.pop_specifiers();
        let ty = specifiers.ty.unwrap_or(Type::ERROR).with(specifiers.qualifiers);
        if specifiers.words.contains(Words::HAS_BODY)
            && self.unit.types.record(ty).is_some_and(|record| record.tag.is_none())
        {
            let (align, packed) = (attributes.align.max(specifiers.align), attributes.packed);
            self.stacks.members.push(MemberDeclaration {
                align,
                packed,
                ..MemberDeclaration::new(None, ty, specifiers.position)
            });
        } else if !matches!(self.unit.types.kind(ty), TypeKind::Enum(_) | TypeKind::Error) {
            self.report(errors::declares_nothing(specifiers.position));
        }
    }

    pub fn declare_member(&mut self, width: Option<ExprId>) {
        let specifiers = *self.specifiers();
        let declared = self.finish_declarator(Context::Ordinary);
        let (types, mut ty, position) = (&self.unit.types, declared.ty, declared.position);
        let is_flexible = matches!(types.kind(ty), TypeKind::Array { length: Length::Unknown, .. });
        if specifiers.has_storage_or_function_words() {
            self.report(errors::misplaced_specifier(specifiers.position, "a member"));
        } else if types.is_variably_modified(ty) {
            self.report(errors::variable_length_member(position));
            ty = Type::ERROR;
        } else if !types.is_complete(ty) && !is_flexible {
            self.report(errors::incomplete_member(position, self.spell(ty)));
            ty = Type::ERROR;
        } else if width.is_some() && specifiers.words.contains(Words::ALIGNAS) {
            self.report(errors::misplaced_specifier(specifiers.position, "a bit-field"));
        }
        let align = declared.attributes.align.max(self.checked_alignas(&specifiers, ty));
        let width = width.and_then(|width| self.bit_field_width(width, ty, declared.name.is_some()));
        if let Some(name) = declared.name {
            self.note_deprecation(name, position, &declared.attributes);
        }
        let packed = declared.attributes.packed;
        self.stacks.members.push(MemberDeclaration { name: declared.name, ty, width, align, packed, position });
    }

    fn bit_field_width(&mut self, width: ExprId, ty: Type, is_named: bool) -> Option<u8> {
        let position = self.position_of(width);
        let diagnostic = match (self.integer_constant(width)?, self.unit.types.class(ty)) {
            (_, Class::Error) => return None,
            (0, _) if is_named => errors::named_zero_width(position),
            (width, Class::Integer { bits, .. }) if !ty.is(Qualifiers::ATOMIC) => {
                match (0..=bits.into()).contains(&width) {
                    true => return Some(width as u8),
                    false => errors::invalid_width(position, self.spell(ty), bits),
                }
            }
            _ => errors::invalid_bit_field_type(position, self.spell(ty)),
        };
        self.report(diagnostic);
        None
    }

    pub(super) fn complete_record(&mut self, id: RecordId, body: TagBody) {
        let types = &mut self.unit.types;
        types.lay_out(id, &self.stacks.members[body.members.index()..], body.rules);
        self.stacks.members.truncate(body.members.index());
        types.records[id].is_being_defined = false;
        let (fields, is_union) = (types.records[id].fields(), types.records[id].is_union);
        if types.size_of(body.ty) > MAX_OBJECT_SIZE {
            self.report(errors::object_too_large(body.position));
        } else if fields.len() == 0 {
            self.pedantic(body.position, "a structure or union without members");
        }
        let count = fields.len();
        for (index, field_id) in fields.enumerate() {
            let field = self.unit.types.fields[field_id];
            let is_flexible = !self.unit.types.is_complete(field.ty);
            if is_flexible && (is_union || index + 1 < count || index == 0) {
                self.report(errors::misplaced_flexible_array(field.position));
            }
            self.index_member(id, field_id);
        }
        if body.transparent {
            self.make_transparent(body.ty, body.position);
        }
    }

    /// Enters the names that a member brings into its record.
    fn index_member(&mut self, record: RecordId, direct: FieldId) {
        let mut pending = smallvec::SmallVec::<[FieldId; 8]>::from_slice(&[direct]);
        while let Some(field) = pending.pop().map(|id| self.unit.types.fields[id]) {
            let Some(name) = field.name else {
                pending.extend(
                    self.unit.types.record(field.ty).into_iter().flat_map(|anonymous| anonymous.fields().rev()),
                );
                continue;
            };
            if let Some(earlier) = self.members.0.insert((record, name), direct) {
                let earlier = self.unit.types.fields[earlier].position;
                self.report(
                    errors::duplicate_member(field.position, self.text(name)).at(earlier, "first declared here"),
                );
            }
        }
    }

    pub(super) fn make_transparent(&mut self, ty: Type, position: mcc_middle::Position) {
        let types = &mut self.unit.types;
        if let TypeKind::Record(id) = types.kind(ty)
            && let Some(first) = types.records[id].fields().next().map(|first| types.fields[first].ty)
            && types.records[id].is_union
            && types.size_of(first) == types.size_of(ty)
            && !matches!(types.class(first), Class::Float(_) | Class::Vector)
        {
            types.records[id].transparent = true;
        } else {
            self.report(errors::cannot_be_transparent(position));
        }
    }
}
