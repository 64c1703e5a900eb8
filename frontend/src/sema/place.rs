//! Expressions that designate objects: members, subscripts, `*` and `&` (C17 6.5.2, 6.5.3.2).

use mcc_middle::Position;

use super::{Sema, TypeName, errors};
use crate::parse::terminal::Lexeme;
use crate::tree::{ExprId, ExprKind, LocalFlags, LocalId};
use crate::types::{Class, Qualifiers, Type, TypeKind};

impl Sema<'_> {
    /// The object or value of which `expr` is a member, part or lane, at any depth.
    #[inline]
    pub(super) fn whole_of(&self, mut expr: ExprId) -> ExprId {
        while let ExprKind::Member { base: whole, .. }
        | ExprKind::ComplexPart { complex: whole, .. }
        | ExprKind::Lane { vector: whole, .. } = self.tree[expr].kind
        {
            expr = whole;
        }
        expr
    }

    /// Function designators count too.
    #[inline]
    pub(super) fn is_lvalue(&self, expr: ExprId) -> bool {
        use ExprKind::*;
        matches!(
            self.tree[self.whole_of(expr)].kind,
            Local(_) | Global(_) | Deref(_) | String(_) | CompoundLiteral { .. }
        )
    }

    /// The local that is, or contains, this place.
    #[inline]
    pub(super) fn local_holding(&self, place: ExprId) -> Option<LocalId> {
        match self.tree[self.whole_of(place)].kind {
            ExprKind::Local(local) | ExprKind::CompoundLiteral { local, .. } => Some(local),
            _ => None,
        }
    }

    pub(super) fn mark_local(&mut self, place: ExprId, flags: LocalFlags) {
        if let Some(local) = self.local_holding(place) {
            self.tree.locals[local].flags |= flags;
        }
    }

    pub(super) fn address_of(&mut self, place: ExprId, position: Position) -> ExprId {
        if self.is_error(place) {
            return place;
        }
        if !self.is_lvalue(place) {
            return self.fail(errors::address_of_value(position));
        }
        if self.bit_field_of(place).is_some() {
            return self.fail(errors::address_of_bit_field(position));
        }
        if self.tree[place].ty == Type::VOID && !matches!(self.tree[place].kind, ExprKind::Deref(_)) {
            self.pedantic(position, "taking the address of an object of type `void`");
        }
        self.pointer_to_place(place, self.tree[place].ty, position)
    }

    pub(super) fn pointer_to_place(&mut self, place: ExprId, pointee: Type, position: Position) -> ExprId {
        let pointer = self.unit.types.pointer_to(pointee);
        if let Some(address) = self.absolute_address(place) {
            return self.int(address, pointer, position);
        }
        if let Some(local) = self.local_holding(place) {
            let local = &mut self.tree.locals[local];
            local.flags |= LocalFlags::ADDRESS_TAKEN;
            if local.flags.contains(LocalFlags::REGISTER) {
                let declared = local.position;
                self.report(errors::address_of_register(position).at(declared, "declared `register` here"));
            }
        }
        self.expr(ExprKind::AddressOf(place), pointer, position)
    }

    /// The address of a place such as `((T *)0)->member`, which makes a hand-written `offsetof` constant.
    fn absolute_address(&self, mut place: ExprId) -> Option<i64> {
        let mut offset = 0i64;
        while let ExprKind::Member { base, field } = self.tree[place].kind {
            offset = offset.wrapping_add(self.unit.types.fields[field].offset as i64);
            place = base;
        }
        let ExprKind::Deref(pointer) = self.tree[place].kind else { return None };
        let ExprKind::Int(address) = self.tree[pointer].kind else { return None };
        Some(address.wrapping_add(offset))
    }

    #[inline]
    pub(super) fn dereference(&mut self, pointer: ExprId, position: Position) -> ExprId {
        match self.unit.types.pointee(self.type_of(pointer)) {
            Some(pointee) => self.expr(ExprKind::Deref(pointer), pointee, position),
            None if self.is_error(pointer) => pointer,
            None => self.fail(errors::not_a_pointer(position, self.spell_type_of(pointer))),
        }
    }

    pub fn subscript(&mut self, base: ExprId, index: ExprId, position: Position) -> ExprId {
        let (mut base, mut index) = (self.value(base), self.value(index));
        if self.class_of(index) == Class::Pointer && self.unit.types.is_integer(self.type_of(base)) {
            std::mem::swap(&mut base, &mut index);
        }
        match (self.unit.types.kind(self.type_of(base)), self.class_of(index)) {
            (TypeKind::Error, _) | (_, Class::Error) => self.error_expr(position),
            (TypeKind::Pointer(pointee), Class::Integer { .. })
                if self.unit.types.class(pointee) != Class::Function =>
            {
                if self.type_of(index) == Type::CHAR {
                    self.check_char_subscript(index, position);
                }
                let pointer = self.pointer_add(base, index, false, position);
                self.dereference(pointer, position)
            }
            (TypeKind::Vector { element, .. }, Class::Integer { .. }) => {
                let (index, ty) = (self.convert(index, Type::LONG), element.with(self.tree[base].ty.qualifiers()));
                self.expr(ExprKind::Lane { vector: base, index }, ty, position)
            }
            (_, Class::Integer { .. }) => self.fail(errors::not_an_array(position, self.spell_type_of(base))),
            _ => self.fail(errors::subscript_not_integer(self.position_of(index), self.spell_type_of(index))),
        }
    }

    pub fn member(&mut self, mut base: ExprId, name: Lexeme) -> ExprId {
        loop {
            let whole = self.tree[base].ty;
            let found = match self.unit.types.kind(whole) {
                TypeKind::Record(record) => self.members.find(record, name.name),
                _ => None,
            };
            let Some(id) = found else { return self.no_member(whole, name) };
            let field = &self.unit.types.fields[id];
            let declared = field.position;
            let (anonymous, ty) = (field.name.is_none(), field.ty.with(whole.qualifiers() - Qualifiers::ATOMIC));
            base = self.expr(ExprKind::Member { base, field: id }, ty, name.position);
            if !anonymous {
                self.check_deprecation(name.name, declared, name.position);
                return base;
            }
        }
    }

    #[cold]
    pub(super) fn no_member(&mut self, whole: Type, name: Lexeme) -> ExprId {
        let (types, position, spelled) = (&self.unit.types, name.position, self.spell(whole.unqualified()));
        let diagnostic = match types.record(whole) {
            _ if whole.unqualified() == Type::ERROR => return self.error_expr(position),
            Some(record) if !types.is_complete(whole) => {
                errors::incomplete_record(position, spelled).at(record.position, "declared here, without members")
            }
            Some(record) => {
                let names = record.fields().filter_map(|id| types.fields[id].name);
                self.suggest(errors::no_member(position, spelled, self.text(name.name)), name.name, names)
            }
            None if types.pointee(whole).is_some_and(|pointee| types.record(pointee).is_some()) => {
                errors::not_a_record(position, spelled).note("to reach a member through a pointer, write `->`")
            }
            None => errors::not_a_record(position, spelled),
        };
        self.fail(diagnostic)
    }

    pub fn member_through_pointer(&mut self, base: ExprId, name: Lexeme) -> ExprId {
        let pointer = self.value(base);
        if self.class_of(pointer) == Class::Record {
            let diagnostic = errors::not_a_pointer(name.position, self.spell_type_of(pointer));
            return self.fail(diagnostic.note("to reach a member of a structure itself, write `.`"));
        }
        let record = self.dereference(pointer, name.position);
        self.member(record, name)
    }

    pub fn offsetof_member(&mut self, record: TypeName, name: Lexeme) -> ExprId {
        let pointer = self.unit.types.pointer_to(record.ty);
        let null = self.int(0, pointer, name.position);
        self.member_through_pointer(null, name)
    }

    pub fn offset_of(&mut self, member: ExprId, position: Position) -> ExprId {
        let address = self.address_of(member, position);
        self.convert(address, Type::SIZE)
    }
}
