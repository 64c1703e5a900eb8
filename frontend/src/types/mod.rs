//! C's types as interned 32-bit ids, with their sizes and alignments on AArch64 Linux.
//!
//! Equal ids mean the same type. Different ids may still be compatible: ask [`Types::compatible`].

mod basic;
mod compare;
mod passing;
mod record;
mod spell;

use cranelift_entity::{PrimaryMap, entity_impl};
use mcc_middle::Position;
use mcc_middle::ir::List;
use rustc_hash::FxHashMap;

pub use basic::{FloatFormat, FloatKind, IntegerKind};
pub use record::{BitField, Field, FieldId, MemberDeclaration, Record, RecordId, RecordRules};

use crate::token::Name;
use crate::tree::LocalId;

/// The largest object, in bytes: its size in bits still fits 64 bits with room to spare.
pub const MAX_OBJECT_SIZE: u64 = 1 << 60;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Qualifiers: u8 {
        const CONST = 1;
        const VOLATILE = 2;
        const RESTRICT = 4;
        const ATOMIC = 8;
    }
}

/// An index into [`Types`] above four bits of qualifiers. An array carries the qualifiers of its elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type(u32);

const QUALIFIER_BITS: u32 = 4;

impl Type {
    const fn at(index: usize) -> Type {
        Type((index as u32) << QUALIFIER_BITS)
    }

    fn index(self) -> usize {
        (self.0 >> QUALIFIER_BITS) as usize
    }

    pub fn qualifiers(self) -> Qualifiers {
        Qualifiers::from_bits_truncate(self.0 as u8)
    }

    pub fn is(self, qualifiers: Qualifiers) -> bool {
        self.0 & u32::from(qualifiers.bits()) != 0
    }

    pub fn with(self, qualifiers: Qualifiers) -> Type {
        Type(self.0 | u32::from(qualifiers.bits()))
    }

    pub fn without(self, qualifiers: Qualifiers) -> Type {
        Type(self.0 & !u32::from(qualifiers.bits()))
    }

    pub fn unqualified(self) -> Type {
        self.without(Qualifiers::all())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind {
    /// The type of whatever was already reported as wrong. It agrees with everything, and is never lowered.
    Error,
    Void,
    Integer(IntegerKind),
    BitInt {
        bits: u8,
        signed: bool,
    },
    Enum(EnumId),
    Float(FloatKind),
    /// Of a floating or, in GNU C, an integer type.
    Complex(Type),
    Pointer(Type),
    /// `nullptr_t`.
    NullPointer,
    /// `element` is unqualified.
    Array {
        element: Type,
        length: Length,
    },
    Vector {
        element: Type,
        lanes: u32,
    },
    Function(FunctionId),
    Record(RecordId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Length {
    Known(u64),
    Unknown,
    /// The number of elements is in this `size_t` local.
    Variable(LocalId),
    /// `[*]`, or a variable length in a prototype.
    Unspecified,
}

/// What matters about a type for computing with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// Enumerations too. `bool` is the only type with the id [`Type::BOOL`] as its [`Types::underlying`] type.
    Integer {
        bits: u8,
        signed: bool,
    },
    Float(FloatFormat),
    /// `nullptr_t` too.
    Pointer,
    Complex,
    Vector,
    Record,
    Array,
    Function,
    Void,
    Error,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct EnumId(u32);
entity_impl!(EnumId, "enum");

#[derive(Clone, Debug)]
pub struct Enum {
    pub tag: Option<Name>,
    /// What messages call an enumeration without a tag.
    pub typedef_name: Option<Name>,
    pub ty: Type,
    /// `None` while it is incomplete.
    pub underlying: Option<Type>,
    pub has_fixed_type: bool,
    pub is_defined: bool,
    pub enumerators: Vec<(Name, i128)>,
    pub position: Position,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FunctionId(u32);
entity_impl!(FunctionId, "function");

#[derive(Clone, Copy, Debug)]
pub struct FunctionType {
    pub result: Type,
    /// Read with [`Types::parameters`]. Adjusted and unqualified.
    pub parameters: List,
    pub variadic: bool,
    /// False for `()` before C23 and for an old-style definition.
    pub prototyped: bool,
}

/// The size of a type's description, which bounds the work of comparing it. A record or enumeration counts as a name.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    /// The longest chain of pointers, arrays and functions.
    pub depth: u16,
    /// The function types within it, each as often as it is mentioned.
    pub functions: u16,
}

#[derive(Clone, Copy)]
struct Entry {
    kind: TypeKind,
    class: Class,
    complete: bool,
    /// Involves a variable-length array.
    variably_modified: bool,
    extent: Extent,
    /// Zero while incomplete and for variable-length arrays.
    size: u64,
    align: u32,
    /// The type without any alignment that a typedef gave it.
    plain: Type,
    /// The pointer to the unqualified type, or [`Type::ERROR`] before anyone asks.
    pointer: Type,
}

pub struct Types {
    entries: Vec<Entry>,
    interned: FxHashMap<TypeKind, Type>,
    /// Realigned copies of types that were then incomplete.
    incomplete_variants: Vec<Type>,
    functions: PrimaryMap<FunctionId, FunctionType>,
    parameters: Vec<Type>,
    pub records: PrimaryMap<RecordId, Record>,
    pub fields: PrimaryMap<FieldId, Field>,
    pub enums: PrimaryMap<EnumId, Enum>,
}

impl Types {
    pub fn new(signed_char: bool) -> Types {
        let mut types = Types {
            entries: Vec::with_capacity(256),
            interned: FxHashMap::default(),
            incomplete_variants: Vec::new(),
            functions: PrimaryMap::new(),
            parameters: Vec::new(),
            records: PrimaryMap::new(),
            fields: PrimaryMap::new(),
            enums: PrimaryMap::new(),
        };
        types.add_basic_types(signed_char);
        types
    }

    fn add(&mut self, kind: TypeKind, class: Class, layout: Option<(u64, u32)>) -> Type {
        let plain = Type::at(self.entries.len());
        let (size, align) = layout.unwrap_or((0, 1));
        let variably_modified = match kind {
            TypeKind::Array { length: Length::Variable(_) | Length::Unspecified, .. } => true,
            TypeKind::Array { element: inner, .. } | TypeKind::Pointer(inner) => self.is_variably_modified(inner),
            TypeKind::Function(function) => self.is_variably_modified(self.functions[function].result),
            _ => false,
        };
        let (complete, extent) = (layout.is_some(), self.extent_of_new(kind));
        self.entries.push(Entry {
            kind,
            class,
            complete,
            variably_modified,
            extent,
            size,
            align,
            plain,
            pointer: Type::ERROR,
        });
        plain
    }

    fn extent_of_new(&self, kind: TypeKind) -> Extent {
        let (inner, parameters, own_functions) = match kind {
            TypeKind::Array { element: inner, .. } | TypeKind::Pointer(inner) => (inner, &[][..], 0),
            TypeKind::Function(id) => (self.functions[id].result, self.parameters(self.functions[id]), 1),
            _ => return Extent::default(),
        };
        let parts = parameters.iter().map(|&parameter| self.extent(parameter));
        let Extent { depth, functions } = parts.fold(self.extent(inner), |one, other| Extent {
            depth: one.depth.max(other.depth),
            functions: one.functions.saturating_add(other.functions),
        });
        Extent { depth: depth.saturating_add(1), functions: functions.saturating_add(own_functions) }
    }

    pub fn extent(&self, ty: Type) -> Extent {
        self.entries[ty.index()].extent
    }

    fn intern(&mut self, kind: TypeKind, class: Class, layout: Option<(u64, u32)>) -> Type {
        if let Some(&known) = self.interned.get(&kind) {
            return known;
        }
        let ty = self.add(kind, class, layout);
        self.interned.insert(kind, ty);
        ty
    }

    /// Gives a record or an enumeration its layout.
    fn complete(&mut self, ty: Type, class: Class, size: u64, align: u32) {
        self.entries[ty.index()].align = align;
        let variants = self.incomplete_variants.iter().filter(|&&variant| self.plain(variant) == ty);
        for index in variants.chain([&ty]).map(|ty| ty.index()).collect::<smallvec::SmallVec<[_; 2]>>() {
            let entry = &mut self.entries[index];
            (entry.class, entry.size, entry.complete) = (class, size, true);
        }
    }

    #[inline]
    pub fn pointer_to(&mut self, pointee: Type) -> Type {
        let cached = self.entries[pointee.index()].pointer;
        if pointee == pointee.unqualified() && cached != Type::ERROR { cached } else { self.add_pointer(pointee) }
    }

    fn add_pointer(&mut self, pointee: Type) -> Type {
        let (kind, layout) = (TypeKind::Pointer(pointee), Some((8, 8)));
        if pointee.unqualified() == Type::ERROR {
            return Type::ERROR;
        }
        if pointee != pointee.unqualified() {
            return self.intern(kind, Class::Pointer, layout);
        }
        let pointer = self.add(kind, Class::Pointer, layout);
        self.entries[pointee.index()].pointer = pointer;
        pointer
    }

    /// The caller has checked that the size is at most [`MAX_OBJECT_SIZE`].
    pub fn array_of(&mut self, element: Type, length: Length) -> Type {
        let align = self.align_of(element);
        let layout = match length {
            Length::Known(count) => Some((self.size_of(element) * count, align)),
            Length::Variable(_) | Length::Unspecified => Some((0, align)),
            Length::Unknown => None,
        };
        let array = self.intern(TypeKind::Array { element: element.unqualified(), length }, Class::Array, layout);
        self.entries[array.index()].align = self.entries[element.index()].align;
        array.with(element.qualifiers())
    }

    pub fn vector_of(&mut self, element: Type, lanes: u32) -> Type {
        let size = self.size_of(element) * u64::from(lanes);
        let kind = TypeKind::Vector { element: self.plain(element), lanes };
        self.intern(kind, Class::Vector, Some((size, size.min(16) as u32)))
    }

    pub fn complex_of(&mut self, part: Type) -> Type {
        let layout = (2 * self.size_of(part), self.align_of(part));
        self.intern(TypeKind::Complex(self.plain(part)), Class::Complex, Some(layout))
    }

    pub fn bit_int(&mut self, bits: u8, signed: bool) -> Type {
        let size = u32::from(bits).div_ceil(8).next_power_of_two();
        self.intern(TypeKind::BitInt { bits, signed }, Class::Integer { bits, signed }, Some((size.into(), size)))
    }

    pub fn function_returning(&mut self, result: Type, parameters: &[Type], variadic: bool, prototyped: bool) -> Type {
        let parameters = List::append(&mut self.parameters, parameters);
        let function = self.functions.push(FunctionType { result, parameters, variadic, prototyped });
        self.add(TypeKind::Function(function), Class::Function, None)
    }

    /// `ty` as a typedef with the `aligned` attribute has it: the same size, and an alignment that may be lower.
    pub fn realigned(&mut self, ty: Type, align: u32) -> Type {
        let variant = Type::at(self.entries.len());
        self.entries.push(Entry { align, pointer: Type::ERROR, ..self.entries[ty.index()] });
        if !self.is_complete(ty) {
            self.incomplete_variants.push(variant);
        }
        variant.with(ty.qualifiers())
    }

    pub fn add_enum(&mut self, tag: Option<Name>, position: Position) -> EnumId {
        let ty = self.add(TypeKind::Enum(self.enums.next_key()), Class::Integer { bits: 32, signed: false }, None);
        let enumerators = Vec::new();
        self.enums.push(Enum {
            tag,
            typedef_name: None,
            ty,
            underlying: None,
            has_fixed_type: false,
            is_defined: false,
            enumerators,
            position,
        })
    }

    pub fn complete_enum(&mut self, id: EnumId, underlying: Type) {
        self.enums[id].underlying = Some(underlying);
        self.complete(self.enums[id].ty, self.class(underlying), self.size_of(underlying), self.align_of(underlying));
    }

    #[inline]
    pub fn kind(&self, ty: Type) -> TypeKind {
        self.entries[ty.index()].kind
    }

    #[inline]
    pub fn class(&self, ty: Type) -> Class {
        self.entries[ty.index()].class
    }

    /// Without qualifiers, and without any alignment that a typedef gave it.
    #[inline]
    pub fn plain(&self, ty: Type) -> Type {
        self.entries[ty.index()].plain
    }

    /// The [plain](Types::plain) type, with an enumeration replaced by its integer type.
    #[inline]
    pub fn underlying(&self, ty: Type) -> Type {
        match self.kind(ty) {
            TypeKind::Enum(id) => self.enums[id].underlying.unwrap_or(Type::UNSIGNED),
            _ => self.plain(ty),
        }
    }

    pub fn is_complete(&self, ty: Type) -> bool {
        self.entries[ty.index()].complete
    }

    /// Zero for an incomplete type, a function and a [variable-length array](Types::is_variable_length).
    #[inline]
    pub fn size_of(&self, ty: Type) -> u64 {
        self.entries[ty.index()].size
    }

    #[inline]
    pub fn align_of(&self, ty: Type) -> u32 {
        let Entry { size, align, class, .. } = self.entries[ty.index()];
        let lock_free = ty.is(Qualifiers::ATOMIC) && class != Class::Array && size <= 16 && size.is_power_of_two();
        if lock_free { align.max(size as u32) } else { align }
    }

    pub fn is_variably_modified(&self, ty: Type) -> bool {
        self.entries[ty.index()].variably_modified
    }

    /// Whether the size is known only at run time.
    #[inline]
    pub fn is_variable_length(&self, mut ty: Type) -> bool {
        while self.is_variably_modified(ty) {
            match self.kind(ty) {
                TypeKind::Array { length: Length::Variable(_) | Length::Unspecified, .. } => return true,
                TypeKind::Array { element, .. } => ty = element,
                _ => break,
            }
        }
        false
    }

    #[inline]
    pub fn pointee(&self, ty: Type) -> Option<Type> {
        if let TypeKind::Pointer(pointee) = self.kind(ty) { Some(pointee) } else { None }
    }

    /// The element of an array or vector, or a part of a complex type, with the qualifiers of the whole.
    pub fn element(&self, ty: Type) -> Option<Type> {
        match self.kind(ty) {
            TypeKind::Array { element, .. } => Some(element.with(ty.qualifiers())),
            TypeKind::Vector { element, .. } | TypeKind::Complex(element) => {
                Some(element.with(ty.qualifiers() - Qualifiers::ATOMIC))
            }
            _ => None,
        }
    }

    pub fn record(&self, ty: Type) -> Option<&Record> {
        if let TypeKind::Record(id) = self.kind(ty) { Some(&self.records[id]) } else { None }
    }

    pub fn function(&self, ty: Type) -> Option<FunctionType> {
        if let TypeKind::Function(id) = self.kind(ty) { Some(self.functions[id]) } else { None }
    }

    pub fn parameters(&self, function: FunctionType) -> &[Type] {
        &self.parameters[function.parameters.range()]
    }

    pub fn is_integer(&self, ty: Type) -> bool {
        matches!(self.class(ty), Class::Integer { .. })
    }

    pub fn is_signed(&self, ty: Type) -> bool {
        matches!(self.class(ty), Class::Integer { signed: true, .. })
    }

    pub fn is_arithmetic(&self, ty: Type) -> bool {
        matches!(self.class(ty), Class::Integer { .. } | Class::Float(_) | Class::Complex)
    }

    pub fn is_scalar(&self, ty: Type) -> bool {
        matches!(self.class(ty), Class::Integer { .. } | Class::Float(_) | Class::Complex | Class::Pointer)
    }
}
