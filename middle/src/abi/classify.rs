//! The one classifier: how a type travels, before locations are chosen (AAPCS64 6.8.2, stage B, and 6.9).
//!
//! Coercions are spelled as Clang spells them. [`Locations`](crate::ir::Locations) then picks registers and slots.

use super::{Aggregate, Layout, Members};
use crate::ir::{Attributes, Passing, Shape, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// Takes no register and no stack: `void`, or an aggregate of size zero.
    Ignore,
    /// In registers, or on the stack if too few are left.
    Direct(Passing),
    /// In memory, whose address travels: a caller's copy of an argument, or an `sret` pointer.
    Indirect(Passing),
}

/// The largest aggregate that travels in general registers.
const REGISTER_PAIR_SIZE: u64 = 16;
const POINTER: Passing = Passing { shape: Shape::Pointer, ..Passing::scalar(Type::POINTER) };

impl Class {
    #[inline]
    pub fn of_argument(layout: Layout) -> Class {
        let defined = |passing: Passing| Passing { attributes: passing.attributes | Attributes::NOUNDEF, ..passing };
        Class::Direct(match layout {
            Layout::Void | Layout::Aggregate(Aggregate { size: 0, .. }) => return Class::Ignore,
            Layout::Integer { bits, signed } => defined(integer(bits, signed)),
            Layout::Pointer => defined(POINTER),
            Layout::Simd(ty) => defined(Passing::scalar(ty)),
            Layout::TinyVector { .. } => Passing::scalar(Type::I32),
            Layout::Aggregate(aggregate) => {
                let stack_align = if aggregate.naturally_16_aligned { 16 } else { 8 };
                let passing = match (aggregate.members, aggregate.size) {
                    (Members::Same { element, count }, _) => Passing { stack_align, ..array(element, count) },
                    (_, ..=8) => Passing::scalar(Type::I64),
                    (_, ..=REGISTER_PAIR_SIZE) => register_pair(aggregate.naturally_16_aligned),
                    _ => return Class::Indirect(defined(POINTER)),
                };
                if aggregate.complex { defined(passing) } else { passing }
            }
        })
    }

    #[inline]
    pub fn of_result(layout: Layout) -> Class {
        Class::Direct(match layout {
            Layout::Void | Layout::Aggregate(Aggregate { size: 0, .. }) => return Class::Ignore,
            Layout::Integer { bits, signed } => integer(bits, signed),
            Layout::Pointer => POINTER,
            Layout::Simd(ty) => Passing::scalar(ty),
            Layout::TinyVector { lane, count } => Passing {
                shape: Shape::Vector { lane, lanes: count },
                ..Passing::scalar(tiny_vector_register(lane, count))
            },
            Layout::Aggregate(Aggregate { size, align, members, .. }) => match (members, size) {
                (Members::Same { element, count }, _) => Passing { shape: Shape::Struct, ..array(element, count) },
                (_, ..=8) => Passing { shape: Shape::Integer(size as u8 * 8), ..Passing::scalar(Type::I64) },
                (_, ..=REGISTER_PAIR_SIZE) => register_pair(align >= 16),
                _ => {
                    let pointee_align_log2 = align.ilog2() as u8;
                    return Class::Indirect(Passing { attributes: Attributes::SRET, pointee_align_log2, ..POINTER });
                }
            },
        })
    }

    /// What travels, if anything does.
    pub fn passing(self) -> Option<Passing> {
        match self {
            Class::Ignore => None,
            Class::Direct(passing) | Class::Indirect(passing) => Some(passing),
        }
    }
}

#[inline]
fn integer(bits: u8, signed: bool) -> Passing {
    let shape = Shape::Integer(bits);
    match bits {
        32 => Passing::scalar(Type::I32),
        64 => Passing::scalar(Type::I64),
        ..32 => {
            let attributes = if signed { Attributes::SIGNEXT } else { Attributes::ZEROEXT };
            Passing { shape, attributes, ..Passing::scalar(Type::I32) }
        }
        33..64 => Passing { shape, ..Passing::scalar(Type::I64) },
        _ => Passing { shape, ..Passing::I128 },
    }
}

fn array(element: Type, count: u8) -> Passing {
    Passing { count, shape: Shape::Array, ..Passing::scalar(element) }
}

fn register_pair(even: bool) -> Passing {
    if even { Passing::I128 } else { array(Type::I64, 2) }
}

/// Clang returns a tiny vector in `d0`: several integer lanes widen to fill it, and other lanes stay as they are.
fn tiny_vector_register(lane: Type, count: u8) -> Type {
    match (lane.is_integer(), count) {
        (true, 4) => Type::I16x4,
        (true, 2) => Type::I32x2,
        _ => Type::F32,
    }
}
