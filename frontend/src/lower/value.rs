//! How values of C's types are held in IR.
//!
//! An integer narrower than its operands is always kept extended according to its sign.

use super::prelude::*;

/// An evaluated expression. Its operands may be variables, and its memory may be an object that can still change.
#[derive(Clone, Copy, Debug)]
pub(super) enum Value {
    Void,
    One(Operand),
    /// The low and high half of an integer, or the real and imaginary part of a complex number.
    Two(Operand, Operand),
    Memory(Pointer),
}

impl Value {
    /// The only operand, or the low half.
    #[inline]
    pub fn operand(self) -> Operand {
        match self {
            Value::One(operand) | Value::Two(operand, _) => operand,
            _ => unreachable!("{self:?} has no operand"),
        }
    }

    pub fn memory(self) -> Pointer {
        match self {
            Value::Memory(memory) => memory,
            _ => unreachable!("{self:?} is not in memory"),
        }
    }

    pub fn wide(self) -> Wide {
        match self {
            Value::Two(low, high) => Wide { low, high },
            _ => unreachable!("{self:?} is no pair"),
        }
    }
}

impl From<Operand> for Value {
    #[inline]
    fn from(operand: Operand) -> Value {
        Value::One(operand)
    }
}

impl From<Wide> for Value {
    fn from(wide: Wide) -> Value {
        Value::Two(wide.low, wide.high)
    }
}

/// An integer of at most 64 bits, or a pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Integer {
    pub bits: u8,
    pub signed: bool,
}

impl Integer {
    #[inline]
    pub fn ty(self) -> IrType {
        if self.bits <= 32 { I32 } else { I64 }
    }

    #[inline]
    pub fn memory(self) -> IrType {
        match self.bits {
            ..=8 => IrType::I8,
            9..=16 => IrType::I16,
            _ => self.ty(),
        }
    }

    /// Whether every value of `other` is one of this type.
    #[inline]
    pub fn contains(self, other: Integer) -> bool {
        if self.signed == other.signed { self.bits >= other.bits } else { self.signed && self.bits > other.bits }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Repr {
    Void,
    Integer(Integer),
    /// An integer of more than 64 bits: two operands.
    Wide(Integer),
    Float(IrType),
    /// A vector that fills a SIMD register. Half-precision lanes are typed as integers.
    Vector(IrType),
    /// Two operands of this type.
    Complex(IrType),
    /// Records, arrays, other vectors, and complex numbers with wide parts.
    Memory,
}

impl Repr {
    /// The type of each of its operands.
    #[inline]
    pub fn operand_type(self) -> IrType {
        match self {
            Repr::Integer(integer) => integer.ty(),
            Repr::Float(ty) | Repr::Vector(ty) | Repr::Complex(ty) => ty,
            Repr::Wide(_) | Repr::Memory | Repr::Void => I64,
        }
    }
}

impl Body<'_> {
    #[inline(always)]
    pub(super) fn repr(&self, ty: Type) -> Repr {
        match self.types.class(ty) {
            Class::Integer { bits: bits @ ..=64, signed } => Repr::Integer(Integer { bits, signed }),
            Class::Pointer => Repr::Integer(Integer { bits: 64, signed: false }),
            Class::Integer { bits, signed } => Repr::Wide(Integer { bits, signed }),
            Class::Float(format) => Repr::Float(format.ir_type()),
            Class::Void | Class::Error => Repr::Void,
            Class::Record | Class::Array | Class::Function => Repr::Memory,
            Class::Complex | Class::Vector => self.compound_repr(ty),
        }
    }

    #[cold]
    #[inline(never)]
    fn compound_repr(&self, ty: Type) -> Repr {
        let element = self.repr(self.element(ty));
        if self.types.class(ty) == Class::Complex {
            return if let Repr::Wide(_) = element { Repr::Memory } else { Repr::Complex(element.operand_type()) };
        }
        let bytes = u32::try_from(self.types.size_of(ty)).ok();
        self.lane_type(ty)
            .zip(bytes)
            .and_then(|(lane, bytes)| IrType::vector(lane, bytes))
            .map_or(Repr::Memory, Repr::Vector)
    }

    /// The type of a vector's lanes, if SIMD registers can hold them.
    pub(super) fn lane_type(&self, vector: Type) -> Option<IrType> {
        match self.repr(self.element(vector)) {
            Repr::Integer(integer) => Some(integer.memory()),
            Repr::Float(IrType::F16 | IrType::BF16) => Some(IrType::I16),
            Repr::Float(lane @ (IrType::F32 | IrType::F64)) => Some(lane),
            _ => None,
        }
    }

    /// The unqualified element of a vector or array, or part of a complex type.
    pub(super) fn element(&self, ty: Type) -> Type {
        self.types.element(ty).expect("the type has elements").unqualified()
    }

    /// A real value of type `ty` from its bits.
    pub(super) fn constant(&mut self, ty: Type, bits: u128) -> Value {
        match self.repr(ty) {
            Repr::Wide(_) => self.build.wide_constant(bits).into(),
            repr => self.build.constant(repr.operand_type(), bits).into(),
        }
    }

    pub(super) fn zero(&mut self, ty: Type) -> Value {
        match self.repr(ty) {
            Repr::Void => Value::Void,
            Repr::Wide(_) | Repr::Complex(_) => Wide::ZERO.into(),
            Repr::Integer(_) | Repr::Float(_) | Repr::Vector(_) => Operand::ZERO.into(),
            Repr::Memory => {
                let memory = self.temporary(ty);
                self.build.zero_memory(memory, self.types.size_of(ty));
                Value::Memory(memory)
            }
        }
    }

    /// Memory for one object, until the innermost scope ends.
    pub(super) fn temporary(&mut self, ty: Type) -> Pointer {
        self.build.slot(self.types.size_of(ty), self.types.align_of(ty)).into()
    }

    /// Memory that holds the value.
    pub(super) fn spill(&mut self, value: Value, ty: Type) -> Pointer {
        if let Value::Memory(memory) = value {
            return memory;
        }
        let memory = self.temporary(ty);
        self.store_memory(memory, ty.unqualified(), value);
        memory
    }

    /// The value as it is now, whatever is assigned later.
    pub(super) fn snapshot(&mut self, value: Value, ty: Type) -> Value {
        match value {
            Value::Void => value,
            Value::One(operand) => self.build.snapshot(operand).into(),
            Value::Two(..) => self.build.wide_snapshot(value.wide()).into(),
            Value::Memory(_) => {
                let copy = self.temporary(ty);
                self.store_memory(copy, ty.unqualified(), value);
                Value::Memory(copy)
            }
        }
    }
}
