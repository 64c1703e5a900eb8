//! The types that every translation unit starts with, at fixed ids.

use mcc_middle::Position;

use super::{Class, MemberDeclaration, RecordRules, Type, TypeKind, Types};
use crate::token::Name;

/// In order of rank, each unsigned type after its signed one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum IntegerKind {
    Bool,
    Char,
    SignedChar,
    UnsignedChar,
    Short,
    UnsignedShort,
    Int,
    Unsigned,
    Long,
    UnsignedLong,
    LongLong,
    UnsignedLongLong,
    Int128,
    UnsignedInt128,
}

/// In order of preference for the usual arithmetic conversions (C23 H.4.3).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FloatKind {
    /// `__bf16`.
    Brain,
    /// `__fp16`, which is promoted to `float`.
    StorageHalf,
    Float16,
    Float,
    Float32,
    Float32x,
    Double,
    Float64,
    Float64x,
    LongDouble,
    Float128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatFormat {
    Brain,
    Half,
    Single,
    Double,
    Quad,
}

impl FloatFormat {
    pub fn bytes(self) -> u32 {
        match self {
            FloatFormat::Brain | FloatFormat::Half => 2,
            FloatFormat::Single => 4,
            FloatFormat::Double => 8,
            FloatFormat::Quad => 16,
        }
    }
}

/// Kind, spelling, bits, signedness.
pub(super) const INTEGERS: [(IntegerKind, &str, u8, bool); 14] = [
    (IntegerKind::Bool, "_Bool", 1, false),
    (IntegerKind::Char, "char", 8, false),
    (IntegerKind::SignedChar, "signed char", 8, true),
    (IntegerKind::UnsignedChar, "unsigned char", 8, false),
    (IntegerKind::Short, "short", 16, true),
    (IntegerKind::UnsignedShort, "unsigned short", 16, false),
    (IntegerKind::Int, "int", 32, true),
    (IntegerKind::Unsigned, "unsigned int", 32, false),
    (IntegerKind::Long, "long", 64, true),
    (IntegerKind::UnsignedLong, "unsigned long", 64, false),
    (IntegerKind::LongLong, "long long", 64, true),
    (IntegerKind::UnsignedLongLong, "unsigned long long", 64, false),
    (IntegerKind::Int128, "__int128", 128, true),
    (IntegerKind::UnsignedInt128, "unsigned __int128", 128, false),
];

pub(super) const FLOATS: [(FloatKind, &str, FloatFormat); 11] = [
    (FloatKind::Brain, "__bf16", FloatFormat::Brain),
    (FloatKind::StorageHalf, "__fp16", FloatFormat::Half),
    (FloatKind::Float16, "_Float16", FloatFormat::Half),
    (FloatKind::Float, "float", FloatFormat::Single),
    (FloatKind::Float32, "_Float32", FloatFormat::Single),
    (FloatKind::Float32x, "_Float32x", FloatFormat::Double),
    (FloatKind::Double, "double", FloatFormat::Double),
    (FloatKind::Float64, "_Float64", FloatFormat::Double),
    (FloatKind::Float64x, "_Float64x", FloatFormat::Quad),
    (FloatKind::LongDouble, "long double", FloatFormat::Quad),
    (FloatKind::Float128, "_Float128", FloatFormat::Quad),
];

const FIRST_INTEGER: usize = 3;
const FIRST_FLOAT: usize = FIRST_INTEGER + INTEGERS.len();
const FIRST_DERIVED: usize = FIRST_FLOAT + FLOATS.len();

impl Type {
    pub const ERROR: Type = Type::at(0);
    pub const VOID: Type = Type::at(1);
    pub const NULL_POINTER: Type = Type::at(2);
    pub const BOOL: Type = Type::integer(IntegerKind::Bool);
    pub const CHAR: Type = Type::integer(IntegerKind::Char);
    pub const SIGNED_CHAR: Type = Type::integer(IntegerKind::SignedChar);
    pub const UNSIGNED_CHAR: Type = Type::integer(IntegerKind::UnsignedChar);
    pub const SHORT: Type = Type::integer(IntegerKind::Short);
    pub const UNSIGNED_SHORT: Type = Type::integer(IntegerKind::UnsignedShort);
    pub const INT: Type = Type::integer(IntegerKind::Int);
    pub const UNSIGNED: Type = Type::integer(IntegerKind::Unsigned);
    pub const LONG: Type = Type::integer(IntegerKind::Long);
    pub const UNSIGNED_LONG: Type = Type::integer(IntegerKind::UnsignedLong);
    pub const LONG_LONG: Type = Type::integer(IntegerKind::LongLong);
    pub const UNSIGNED_LONG_LONG: Type = Type::integer(IntegerKind::UnsignedLongLong);
    pub const INT128: Type = Type::integer(IntegerKind::Int128);
    pub const UNSIGNED_INT128: Type = Type::integer(IntegerKind::UnsignedInt128);
    pub const FLOAT: Type = Type::float(FloatKind::Float);
    pub const DOUBLE: Type = Type::float(FloatKind::Double);
    pub const LONG_DOUBLE: Type = Type::float(FloatKind::LongDouble);
    pub const VOID_POINTER: Type = Type::at(FIRST_DERIVED);
    /// AAPCS64's 32-byte `struct __va_list`.
    pub const VA_LIST: Type = Type::at(FIRST_DERIVED + 1);
    pub const SIZE: Type = Type::UNSIGNED_LONG;

    pub const fn integer(kind: IntegerKind) -> Type {
        Type::at(FIRST_INTEGER + kind as usize)
    }

    pub const fn float(kind: FloatKind) -> Type {
        Type::at(FIRST_FLOAT + kind as usize)
    }

    /// The lowest-ranking standard integer type of this size.
    pub fn integer_of_size(bytes: u64, signed: bool) -> Option<Type> {
        let fits = |&&(_, _, bits, sign): &&(_, _, u8, bool)| u64::from(bits) == bytes * 8 && sign == signed;
        INTEGERS[IntegerKind::SignedChar as usize..].iter().find(fits).map(|entry| Type::integer(entry.0))
    }
}

impl Types {
    pub(super) fn add_basic_types(&mut self, signed_char: bool) {
        self.add(TypeKind::Error, Class::Error, Some((1, 1)));
        self.add(TypeKind::Void, Class::Void, None);
        self.add(TypeKind::NullPointer, Class::Pointer, Some((8, 8)));
        for (kind, _, bits, signed) in INTEGERS {
            let class = Class::Integer { bits, signed: signed || kind == IntegerKind::Char && signed_char };
            let size = bits.div_ceil(8);
            self.add(TypeKind::Integer(kind), class, Some((size.into(), size.into())));
        }
        for (kind, _, format) in FLOATS {
            self.add(TypeKind::Float(kind), Class::Float(format), Some((format.bytes().into(), format.bytes())));
        }
        self.pointer_to(Type::VOID);

        let va_list = self.add_record(false, None, Position::NONE);
        let members = [Type::VOID_POINTER, Type::VOID_POINTER, Type::VOID_POINTER, Type::INT, Type::INT]
            .map(|ty| MemberDeclaration::new(None::<Name>, ty, Position::NONE));
        self.lay_out(va_list, &members, RecordRules::default());
    }

    /// The unsigned integer type of the same rank.
    pub fn unsigned_of(&mut self, ty: Type) -> Type {
        match self.kind(self.underlying(ty)) {
            TypeKind::BitInt { bits, .. } => self.bit_int(bits, false),
            TypeKind::Integer(IntegerKind::Char) => Type::UNSIGNED_CHAR,
            TypeKind::Integer(kind) if INTEGERS[kind as usize].3 => Type::integer(INTEGERS[kind as usize + 1].0),
            _ => self.underlying(ty),
        }
    }
}
