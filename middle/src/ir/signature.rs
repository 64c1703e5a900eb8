//! How arguments and results travel, after ABI lowering. No C aggregate is left here.

use super::Type;

/// One argument or result: `count` elements, each one IR operand, which travel all in registers or all on the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Passing {
    /// A narrow integer's operand is an `i32`.
    pub element: Type,
    /// Zero for a `void` result.
    pub count: u8,
    pub shape: Shape,
    pub attributes: Attributes,
    /// The alignment of a stack slot: 8 or 16. With 16, integer elements also start at an even register.
    pub stack_align: u8,
    /// The logarithm of the alignment of what an `sret` pointer addresses.
    pub pointee_align_log2: u8,
}

/// How a [`Passing`] is spelled in a signature. It does not affect where the elements go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// The element type itself.
    Scalar,
    /// `ptr`.
    Pointer,
    /// An integer of this many bits, such as `i1`, `i24` or `i128`.
    Integer(u8),
    /// `[count x element]`.
    Array,
    /// `{element, ..}`.
    Struct,
    /// A vector of fewer than 8 bytes, whatever register type carries it.
    Vector { lane: Type, lanes: u8 },
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Attributes: u8 {
        /// The address of the result, which travels in x8.
        const SRET = 1;
        /// The sender extends the value to 32 bits. A receiver relies on that only where it knows the sender.
        const SIGNEXT = 2;
        const ZEROEXT = 4;
        const NOUNDEF = 8;
    }
}

impl Passing {
    pub const VOID: Passing = Passing { count: 0, ..Passing::scalar(Type::I64) };
    pub const I128: Passing =
        Passing { count: 2, shape: Shape::Integer(128), stack_align: 16, ..Passing::scalar(Type::I64) };

    pub const fn scalar(element: Type) -> Passing {
        let stack_align = match element {
            Type::F128 | Type::I8x16 | Type::I16x8 | Type::I32x4 | Type::I64x2 | Type::F32x4 | Type::F64x2 => 16,
            _ => 8,
        };
        let attributes = Attributes::empty();
        Passing { element, count: 1, shape: Shape::Scalar, attributes, stack_align, pointee_align_log2: 0 }
    }
}

impl Default for Passing {
    fn default() -> Self {
        Passing::VOID
    }
}

/// Where a [`Passing`] starts. Its elements take consecutive registers, or lie packed on the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
    General(u8),
    Simd(u8),
    /// Bytes above the caller's stack pointer.
    Stack(u32),
}

/// Hands out registers and stack slots to a call's arguments, in order (AAPCS64 stage C).
///
/// A result travels where it would as the first argument.
#[derive(Clone, Copy, Debug, Default)]
pub struct Locations {
    pub general_used: u8,
    pub simd_used: u8,
    pub stack_used: u32,
}

impl Locations {
    pub const ARGUMENT_REGISTERS: u8 = 8;
    const RESULT_ADDRESS_REGISTER: u8 = 8;

    #[inline(always)]
    pub fn assign(&mut self, passing: Passing) -> Location {
        if passing.attributes.contains(Attributes::SRET) {
            return Location::General(Self::RESULT_ADDRESS_REGISTER);
        }
        let general = passing.element.is_integer();
        let used = if general { &mut self.general_used } else { &mut self.simd_used };
        let first = if general && passing.stack_align == 16 { used.next_multiple_of(2) } else { *used };
        if first + passing.count <= Self::ARGUMENT_REGISTERS {
            *used = first + passing.count;
            return if general { Location::General(first) } else { Location::Simd(first) };
        }
        *used = Self::ARGUMENT_REGISTERS;
        let offset = self.stack_used.next_multiple_of(passing.stack_align.into());
        self.stack_used = offset + (passing.element.bytes() * u32::from(passing.count)).next_multiple_of(8);
        Location::Stack(offset)
    }
}
