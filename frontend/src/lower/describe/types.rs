//! C's types as a debugger is told them.
//!
//! A type gets its number when it is first mentioned, and its description when the unit ends: a record may be completed
//! after a function has used a pointer to it, and no chain of types can overflow the stack.

use cranelift_entity::EntityRef;
use mcc_middle::Position;
use mcc_middle::debug::{self, Bound, Encoding, Member, Qualifier, TypeId};
use rustc_hash::FxHashMap;

use super::Describer;
use crate::lower::prelude::*;
use crate::types::{IntegerKind, Length, Record};

/// The members of `va_list`, which AAPCS64 names but C cannot.
const VA_LIST_MEMBERS: [&str; 5] = ["__stack", "__gr_top", "__vr_top", "__gr_offs", "__vr_offs"];

const QUALIFIERS: [(Qualifiers, Qualifier); 4] = [
    (Qualifiers::CONST, Qualifier::Const),
    (Qualifiers::VOLATILE, Qualifier::Volatile),
    (Qualifiers::RESTRICT, Qualifier::Restrict),
    (Qualifiers::ATOMIC, Qualifier::Atomic),
];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    ty: Type,
    /// The name for whichever part of the type it stands for.
    typedef: Option<TypedefId>,
    /// The body that holds the lengths of a variably modified type; otherwise zero.
    body: u32,
}

#[derive(Default)]
pub(super) struct TypeIds {
    ids: FxHashMap<Key, TypeId>,
    keys: Vec<Key>,
}

pub(super) fn bound(body: u32, length: LocalId) -> Bound {
    u64::from(body) << 32 | u64::from(length.as_u32())
}

impl Describer {
    /// The type of the declarator at `position`.
    pub(super) fn declared_type(&mut self, unit: &Unit, ty: Type, position: Position, body: u32) -> TypeId {
        self.type_id(unit, Key { ty, typedef: unit.written.base_of(position), body })
    }

    fn type_id(&mut self, unit: &Unit, mut key: Key) -> TypeId {
        if !unit.types.is_variably_modified(key.ty) {
            key.body = 0;
        }
        // A record is described once, even where an alignment or a misplaced name would tell two mentions apart.
        let is_leaf = !matches!(unit.types.class(key.ty), Class::Pointer | Class::Array | Class::Function);
        if is_leaf && key.typedef.is_none_or(|id| unit.written.typedefs[id].ty.unqualified() != key.ty.unqualified()) {
            (key.ty, key.typedef) = (unit.types.plain(key.ty).with(key.ty.qualifiers()), None);
        }
        let TypeIds { ids, keys } = &mut self.types;
        *ids.entry(key).or_insert_with(|| {
            keys.push(key);
            TypeId::new(keys.len() - 1)
        })
    }

    pub(super) fn finish_types(&mut self, unit: &Unit) {
        for &(ty, typedef) in unit.written.named.iter().filter(|&&(ty, _)| !unit.types.is_variably_modified(ty)) {
            let known = self.types.keys.len();
            let id = self.type_id(unit, Key { ty, typedef, body: 0 });
            self.module.named_types.extend((self.types.keys.len() > known).then_some(id));
        }
        while let Some(&key) = self.types.keys.get(self.module.types.len()) {
            let described = self.describe_type(unit, key);
            self.module.types.push(described);
        }
    }

    fn describe_type(&mut self, unit: &Unit, key: Key) -> debug::Type {
        let (types, ty) = (&unit.types, key.ty);
        let typedef = key.typedef.map(|id| unit.written.typedefs[id]);
        let typedef = typedef.filter(|typedef| typedef.ty.unqualified() == ty.unqualified());
        let outer_qualifiers = match typedef {
            Some(typedef) => ty.qualifiers() - typedef.ty.qualifiers(),
            None if types.class(ty) == Class::Array => Qualifiers::empty(),
            None => ty.qualifiers(),
        };
        let mut part = |ty| self.type_id(unit, Key { ty, ..key });
        if let Some(&(flag, qualifier)) = QUALIFIERS.iter().find(|&&(flag, _)| outer_qualifiers.contains(flag)) {
            return debug::Type::Qualified(qualifier, part(ty.without(flag)));
        }
        if let Some(Typedef { name, position, ty, base }) = typedef {
            let ty = self.type_id(unit, Key { ty, typedef: base, ..key });
            return debug::Type::Alias { name: self.text(unit, Some(name)), position, ty };
        }
        match types.kind(ty) {
            TypeKind::Error | TypeKind::Void => debug::Type::Void,
            TypeKind::NullPointer => debug::Type::Pointer(part(Type::VOID)),
            TypeKind::Pointer(pointee) => debug::Type::Pointer(part(pointee)),
            TypeKind::Vector { element, lanes } => debug::Type::Vector { element: part(element), lanes },
            TypeKind::Array { element, length } => {
                let length = match length {
                    Length::Known(count) => debug::Length::Known(count),
                    Length::Variable(local) => debug::Length::Variable(bound(key.body, local)),
                    Length::Unknown | Length::Unspecified => debug::Length::Unknown,
                };
                debug::Type::Array { element: part(element.with(ty.qualifiers())), length }
            }
            TypeKind::Function(_) => {
                let function = types.function(ty).expect("its kind says so");
                let result = part(function.result);
                let plain = |&ty| self.type_id(unit, Key { ty, typedef: None, body: 0 });
                let parameters = types.parameters(function).iter().map(plain).collect();
                debug::Type::Function {
                    result,
                    parameters,
                    prototyped: function.prototyped,
                    variadic: function.variadic,
                }
            }
            TypeKind::Record(id) => self.describe_record(unit, &types.records[id]),
            TypeKind::Enum(id) => {
                let (data, underlying) = (&types.enums[id], types.underlying(ty));
                debug::Type::Enumeration {
                    underlying: part(underlying),
                    name: self.text(unit, data.tag),
                    position: data.position,
                    size: types.size_of(underlying),
                    values: data
                        .enumerators
                        .iter()
                        .map(|&(name, value)| (self.text(unit, Some(name)), value))
                        .collect(),
                }
            }
            TypeKind::Integer(_) | TypeKind::BitInt { .. } | TypeKind::Float(_) | TypeKind::Complex(_) => {
                let name = List::append(&mut self.module.text, types.spell(ty, &unit.names).as_bytes());
                debug::Type::Base { name, encoding: encoding(unit, ty), size: types.size_of(ty) }
            }
        }
    }

    fn describe_record(&mut self, unit: &Unit, record: &Record) -> debug::Type {
        let mut members = Vec::with_capacity(record.fields().len());
        for (index, field) in record.fields().map(|id| &unit.types.fields[id]).enumerate() {
            let name = match field.name {
                None if field.bits.is_some() => continue,
                None if record.ty == Type::VA_LIST => {
                    List::append(&mut self.module.text, VA_LIST_MEMBERS[index].as_bytes())
                }
                name => self.text(unit, name),
            };
            members.push(Member {
                name,
                ty: self.declared_type(unit, field.ty, field.position, 0),
                bit_offset: 8 * field.offset + field.bits.map_or(0, |bits| bits.low.into()),
                width: field.bits.map(|bits| bits.width),
            });
        }
        let size = unit.types.is_complete(record.ty).then(|| unit.types.size_of(record.ty));
        let Record { tag, position, is_union, .. } = *record;
        debug::Type::Record { name: self.text(unit, tag), position, is_union, size, members }
    }
}

fn encoding(unit: &Unit, ty: Type) -> Encoding {
    use IntegerKind::{Bool, Char, SignedChar, UnsignedChar};
    match (unit.types.kind(ty), unit.types.is_signed(ty)) {
        (TypeKind::Integer(Bool), _) => Encoding::Boolean,
        (TypeKind::Integer(Char | SignedChar), true) => Encoding::SignedCharacter,
        (TypeKind::Integer(Char | UnsignedChar), false) => Encoding::UnsignedCharacter,
        (TypeKind::Float(_), _) => Encoding::Float,
        (TypeKind::Complex(part), _) if unit.types.is_integer(part) => Encoding::ComplexInteger,
        (TypeKind::Complex(_), _) => Encoding::ComplexFloat,
        (_, true) => Encoding::Signed,
        (_, false) => Encoding::Unsigned,
    }
}
