//! Structures and unions, and their layout (AAPCS64 5.10 and 10.1.8).

use cranelift_entity::{EntityRef, entity_impl};
use mcc_middle::Position;
use mcc_middle::abi::Members;
use mcc_middle::ir::List;

use super::{Class, Length, Qualifiers, Type, TypeKind, Types};
use crate::token::Name;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RecordId(u32);
entity_impl!(RecordId, "record");

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FieldId(u32);
entity_impl!(FieldId, "field");

#[derive(Clone, Debug)]
pub struct Record {
    pub tag: Option<Name>,
    /// What messages call a record without a tag.
    pub typedef_name: Option<Name>,
    pub ty: Type,
    pub is_union: bool,
    pub is_being_defined: bool,
    /// A union that is passed as its first member.
    pub transparent: bool,
    /// At any depth.
    pub has_const_member: bool,
    pub has_flexible_array: bool,
    /// The largest alignment of a member, before any `aligned` attribute on the record itself: the one that decides how
    /// it is passed (AAPCS64 5.10.1, "natural alignment").
    pub natural_align: u32,
    pub(super) members: Members,
    fields: List,
    pub position: Position,
}

impl Record {
    /// Unnamed and zero-width bit-fields included.
    pub fn fields(&self) -> impl DoubleEndedIterator<Item = FieldId> + ExactSizeIterator + Clone + use<> {
        self.fields.range().map(FieldId::new)
    }

    pub fn field(&self, index: usize) -> Option<FieldId> {
        self.fields.range().nth(index).map(FieldId::new)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// `None` for an unnamed bit-field and for an anonymous record.
    pub name: Option<Name>,
    pub ty: Type,
    /// For a bit-field, the byte that holds its lowest bit.
    pub offset: u64,
    pub bits: Option<BitField>,
    pub align: u32,
    pub parent: RecordId,
    pub position: Position,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitField {
    /// Below 8. In a packed record `low + width` may reach past the declared type's size.
    pub low: u8,
    pub width: u8,
}

#[derive(Clone, Copy, Debug)]
pub struct MemberDeclaration {
    pub name: Option<Name>,
    pub ty: Type,
    pub width: Option<u8>,
    /// From `aligned` or `_Alignas`; zero without.
    pub align: u32,
    pub packed: bool,
    pub position: Position,
}

impl MemberDeclaration {
    pub fn new(name: Option<Name>, ty: Type, position: Position) -> Self {
        Self { name, ty, width: None, align: 0, packed: false, position }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct RecordRules {
    pub packed: bool,
    /// From `aligned` on the record; zero without.
    pub align: u32,
    /// From `#pragma pack`.
    pub max_align: Option<u32>,
}

impl Types {
    pub fn add_record(&mut self, is_union: bool, tag: Option<Name>, position: Position) -> RecordId {
        let ty = self.add(TypeKind::Record(self.records.next_key()), Class::Record, None);
        self.records.push(Record {
            tag,
            typedef_name: None,
            ty,
            is_union,
            is_being_defined: false,
            transparent: false,
            has_const_member: false,
            has_flexible_array: false,
            natural_align: 1,
            members: Members::None,
            fields: List::default(),
            position,
        })
    }

    /// Completes the record. Its size saturates just above [`MAX_OBJECT_SIZE`](super::MAX_OBJECT_SIZE).
    pub fn lay_out(&mut self, id: RecordId, members: &[MemberDeclaration], rules: RecordRules) {
        const MAX_BITS: u64 = (super::MAX_OBJECT_SIZE + 1) * 8;
        let fields = List { start: self.fields.len() as u32, len: members.len() as u32 };
        let is_union = self.records[id].is_union;
        let (mut end, mut natural_align) = (0u64, 1);
        for member in members {
            let (start, align) = self.place(member, if is_union { 0 } else { end }, rules);
            let bits = member.width.map_or(self.size_of(member.ty) * 8, u64::from);
            end = end.max(start.saturating_add(bits)).min(MAX_BITS);
            natural_align = natural_align.max(align);
            let MemberDeclaration { name, ty, position, .. } = *member;
            let bits = member.width.map(|width| BitField { low: (start % 8) as u8, width });
            self.fields.push(Field { name, ty, offset: start / 8, bits, align, parent: id, position });
        }
        let has_const_member = members.iter().any(|member| self.has_const_part(member.ty));
        let has_flexible_array = members.iter().any(|member| match self.kind(member.ty) {
            TypeKind::Array { length, .. } => length == Length::Unknown,
            TypeKind::Record(inner) => self.records[inner].has_flexible_array,
            _ => false,
        });
        let members = self.summarize(members, is_union);
        let record = &mut self.records[id];
        *record = Record { fields, members, natural_align, has_const_member, has_flexible_array, ..*record };
        let (ty, align) = (record.ty, natural_align.max(rules.align));
        self.complete(ty, Class::Record, end.div_ceil(8).next_multiple_of(align.into()), align);
    }

    /// The first bit of a member at or after bit `free`, and the alignment that it asks of the record.
    fn place(&self, member: &MemberDeclaration, free: u64, rules: RecordRules) -> (u64, u32) {
        let type_align = self.align_of(member.ty);
        let round = |bits: u64, align: u32| bits.next_multiple_of(u64::from(align) * 8);
        if member.width == Some(0) {
            // Packing does not touch a zero-width bit-field.
            let align = type_align.max(member.align);
            return (round(free, align), align);
        }
        // Under `#pragma pack`, only the pragma limits a bit-field's alignment.
        let packed = (member.packed || rules.packed) && (member.width.is_none() || rules.max_align.is_none());
        let cap = |align: u32| rules.max_align.map_or(align, |most| align.min(most));
        let align = cap(member.align.max(if packed { 1 } else { type_align }));
        let Some(width) = member.width else { return (round(free, align), align) };
        let start = if member.align == 0 { free } else { round(free, cap(member.align)) };
        let straddles = start % (u64::from(type_align) * 8) + u64::from(width) > self.size_of(member.ty) * 8;
        let may_straddle = packed || rules.max_align.is_some();
        (if straddles && !may_straddle { round(start, type_align) } else { start }, align)
    }

    /// Whether assigning to an object of this type would write something `const` (C17 6.3.2.1p1).
    pub fn has_const_part(&self, mut ty: Type) -> bool {
        loop {
            match self.kind(ty) {
                _ if ty.is(Qualifiers::CONST) => return true,
                TypeKind::Array { element, .. } => ty = element,
                TypeKind::Record(id) => return self.records[id].has_const_member,
                _ => return false,
            }
        }
    }
}
