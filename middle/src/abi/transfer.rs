//! Moves a value between the front end's form of it and the elements in which it travels.

use smallvec::{SmallVec, smallvec};

use super::Layout;
use crate::build::{Builder, Pointer, Wide};
use crate::ir::*;

/// A value as the front end holds it.
///
/// An integer narrower than its operands is held extended to them, as its signedness says. The front end hands
/// integers over in that state, which keeps the promise of `signext` and `zeroext`, and gets them back in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Datum {
    Void,
    /// An integer of up to 64 bits, a pointer or a [`Layout::Simd`].
    Scalar(Operand),
    /// A wider integer.
    Wide(Wide),
    /// An aggregate or tiny vector. A value of any other layout may be *given* so too.
    Memory(Pointer),
}

pub(super) type Elements = SmallVec<[Operand; 4]>;

/// The offset and size of each element's share of an object.
fn shares(passing: Passing, size: u64) -> impl Iterator<Item = (i64, u32)> {
    let stride = passing.element.bytes();
    (0..passing.count.into()).map(move |index: u32| ((index * stride).into(), stride.min(size as u32 - index * stride)))
}

impl Builder {
    /// A slot for an aggregate, with room for whole registers.
    pub(super) fn temporary(&mut self, layout: Layout) -> Pointer {
        self.slot(layout.size().next_multiple_of(8), layout.align().max(8)).into()
    }

    /// Loads what is not an aggregate.
    pub(super) fn load_datum(&mut self, layout: Layout, pointer: Pointer) -> Datum {
        match layout {
            Layout::Void => Datum::Void,
            Layout::Integer { bits, signed } => {
                let Some(memory) = Type::integer(layout.size() as u32) else {
                    let value = self.wide_load(Access::empty(), pointer);
                    return self.extend_integer(bits, signed, &[value.low, value.high]);
                };
                let value = self.load(memory, if signed { Access::SIGNED } else { Access::empty() }, pointer);
                self.extend_integer(bits, signed, &[value])
            }
            Layout::Pointer => Datum::Scalar(self.load(Type::POINTER, Access::empty(), pointer)),
            Layout::Simd(ty) => Datum::Scalar(self.load(ty, Access::empty(), pointer)),
            Layout::TinyVector { .. } | Layout::Aggregate(_) => Datum::Memory(pointer),
        }
    }

    /// Clears away whatever a sender left above an integer's bits.
    fn extend_integer(&mut self, bits: u8, signed: bool, elements: &[Operand]) -> Datum {
        let first = elements[0];
        Datum::Scalar(match bits {
            8 => self.extend(Type::I8, Type::I32, signed, first),
            16 => self.extend(Type::I16, Type::I32, signed, first),
            32 | 64 => first,
            ..32 => self.extract_bits(Type::I32, signed, 0, bits, first),
            33..64 => self.extract_bits(Type::I64, signed, 0, bits, first),
            _ => {
                let high = self.extract_bits(Type::I64, signed, 0, bits - 64, elements[1]);
                return Datum::Wide(Wide { low: first, high });
            }
        })
    }

    /// The elements in which a value travels.
    #[inline]
    pub(super) fn send(&mut self, layout: Layout, passing: Passing, value: Datum) -> Elements {
        match (value, layout) {
            (Datum::Scalar(value), _) => smallvec![value],
            (Datum::Wide(value), _) => smallvec![value.low, value.high],
            (Datum::Void, _) => smallvec![Operand::ZERO; passing.count.into()],
            (Datum::Memory(pointer), _) => self.send_from_memory(layout, passing, pointer),
        }
    }

    fn send_from_memory(&mut self, layout: Layout, passing: Passing, pointer: Pointer) -> Elements {
        let (element, flags) = (passing.element, Access::empty());
        match layout {
            Layout::TinyVector { lane, count } if element.is_vector() => {
                smallvec![(0..count).fold(Operand::ZERO, |vector, index| {
                    let value = self.load(lane, flags, pointer.plus(i64::from(lane.bytes()) * i64::from(index)));
                    self.intrinsic(Intrinsic::InsertLane(index), element, &[vector, value])
                })]
            }
            Layout::TinyVector { .. } => {
                let bits = self.load_bytes(layout.size() as u32, flags, pointer);
                smallvec![self.bitcast(Type::I32, element, bits)]
            }
            Layout::Aggregate(_) => shares(passing, layout.size())
                .map(|(offset, size)| match element {
                    Type::I64 => self.load_bytes(size, flags, pointer.plus(offset)),
                    _ => self.load(element, flags, pointer.plus(offset)),
                })
                .collect(),
            _ => {
                let value = self.load_datum(layout, pointer);
                self.send(layout, passing, value)
            }
        }
    }

    /// The value that arrived in `elements`. An aggregate goes to `destination`, or else to a new slot.
    #[inline]
    pub(super) fn receive(
        &mut self,
        layout: Layout,
        passing: Passing,
        elements: &[Operand],
        sender_is_known: bool,
        destination: Option<Pointer>,
    ) -> Datum {
        match layout {
            Layout::Integer { bits, signed } if !sender_is_known || bits > 64 => {
                self.extend_integer(bits, signed, elements)
            }
            Layout::TinyVector { .. } | Layout::Aggregate(_) => {
                Datum::Memory(self.receive_in_memory(layout, passing, elements, destination))
            }
            _ => Datum::Scalar(elements[0]),
        }
    }

    fn receive_in_memory(
        &mut self,
        layout: Layout,
        passing: Passing,
        elements: &[Operand],
        destination: Option<Pointer>,
    ) -> Pointer {
        let (element, flags) = (passing.element, Access::empty());
        let pointer = destination.unwrap_or_else(|| self.temporary(layout));
        match layout {
            Layout::TinyVector { lane, count } if element.is_vector() => {
                for index in 0..count {
                    let value = self.extract_lane(element, false, elements[0], index);
                    self.store(lane, flags, pointer.plus(i64::from(lane.bytes()) * i64::from(index)), value);
                }
            }
            Layout::TinyVector { .. } => {
                let bits = self.bitcast(element, Type::I32, elements[0]);
                self.store_bytes(layout.size() as u32, flags, pointer, bits);
            }
            _ => {
                for ((offset, size), &value) in shares(passing, layout.size()).zip(elements) {
                    if element == Type::I64 && destination.is_some() {
                        self.store_bytes(size, flags, pointer.plus(offset), value);
                    } else {
                        self.store(element, flags, pointer.plus(offset), value);
                    }
                }
            }
        }
        pointer
    }
}
