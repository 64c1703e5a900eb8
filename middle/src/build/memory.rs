//! Loads, stores, and copies and fills of a known size.

use smallvec::SmallVec;

use super::Builder;
use crate::ir::Type::*;
use crate::ir::*;

/// The address `base + offset`, not yet computed. Operands and slots convert into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pointer {
    pub base: Operand,
    pub offset: i64,
}

impl Pointer {
    #[inline]
    pub fn plus(self, bytes: i64) -> Pointer {
        Pointer { base: self.base, offset: self.offset.wrapping_add(bytes) }
    }
}

impl From<Operand> for Pointer {
    #[inline]
    fn from(base: Operand) -> Pointer {
        Pointer { base, offset: 0 }
    }
}

impl From<Slot> for Pointer {
    #[inline]
    fn from(slot: Slot) -> Pointer {
        Operand::from(slot).into()
    }
}

/// Larger blocks go to `memcpy` and `memset`.
const INLINE_LIMIT: u64 = 128;
/// Up to this size, pairs of zero registers beat a zero vector.
const SCALAR_FILL_LIMIT: u64 = 32;

/// Covers `size` bytes with accesses of at most `widest` bytes. With `overlap`, the last may go back over earlier ones.
fn pieces(size: u64, widest: u64, overlap: bool) -> SmallVec<[(Type, i64); 12]> {
    let mut pieces = SmallVec::new();
    let mut done = 0;
    while done < size {
        let rest = size - done;
        let covering = rest.next_power_of_two();
        let bytes = if overlap && covering <= size.min(widest) { covering } else { widest.min(1 << rest.ilog2()) };
        let offset = done.min(size - bytes);
        pieces.push((Type::integer(bytes as u32).unwrap_or(I8x16), offset as i64));
        done = offset + bytes;
    }
    pieces
}

impl Builder {
    /// Computes a pointer's address.
    #[inline]
    pub fn address(&mut self, pointer: Pointer) -> Operand {
        if pointer.offset == 0 {
            pointer.base
        } else {
            self.binary_with(BinaryOp::Add, I64, pointer.base, pointer.offset)
        }
    }

    #[inline]
    fn addressing_mode(&mut self, pointer: Pointer) -> (Operand, i32) {
        let (base, addend) = self.split_addend(I64, pointer.base);
        match i32::try_from(pointer.offset.wrapping_add(addend)) {
            Ok(offset) => (base, offset),
            Err(_) => (self.address(pointer), 0),
        }
    }

    /// Reads a `memory`. An `i8` or `i16` is extended to `i32`, as `flags` says.
    #[inline]
    pub fn load(&mut self, memory: Type, flags: Access, pointer: impl Into<Pointer>) -> Operand {
        self.load_as(memory.widened(), memory, flags, pointer.into())
    }

    /// Reads a `memory` and extends it to `ty`.
    pub fn load_as(&mut self, ty: Type, memory: Type, mut flags: Access, pointer: Pointer) -> Operand {
        if ty == memory {
            flags.remove(Access::SIGNED);
        }
        let (address, offset) = self.addressing_mode(pointer);
        self.emit(Inst::Load { ty, memory, flags, address, offset })
    }

    /// Writes a `memory`; of an integer, the low bits.
    pub fn store(&mut self, memory: Type, flags: Access, pointer: impl Into<Pointer>, mut value: Operand) {
        if let Some(Inst::Convert { conversion, from, value: source, .. }) = self.recent_definition(value)
            && matches!(conversion, Conversion::SignExtend | Conversion::ZeroExtend)
            && from.bytes() >= memory.bytes()
        {
            value = source;
        }
        let (address, offset) = self.addressing_mode(pointer.into());
        self.emit(Inst::Store { memory, flags: flags - Access::SIGNED, address, offset, value });
    }

    /// Reads exactly `size` bytes, from 1 to 8, as an `i64` with zeros above them.
    pub fn load_bytes(&mut self, size: u32, flags: Access, pointer: Pointer) -> Operand {
        let flags = flags & Access::VOLATILE;
        pieces(size.into(), 8, flags.is_empty()).into_iter().fold(Operand::ZERO, |word, (memory, offset)| {
            let piece = self.load_as(I64, memory, flags, pointer.plus(offset));
            let piece = self.binary_with(BinaryOp::ShiftLeft, I64, piece, offset * 8);
            self.binary(BinaryOp::Or, I64, word, piece)
        })
    }

    /// Writes the low `size` bytes, from 1 to 8, of an `i64`.
    pub fn store_bytes(&mut self, size: u32, flags: Access, pointer: Pointer, word: Operand) {
        for (memory, offset) in pieces(size.into(), 8, !flags.contains(Access::VOLATILE)) {
            let piece = self.binary_with(BinaryOp::UnsignedShiftRight, I64, word, offset * 8);
            self.store(memory, flags, pointer.plus(offset), piece);
        }
    }

    /// Copies between blocks that are disjoint or the same.
    pub fn copy_memory(&mut self, to: Pointer, from: Pointer, size: u64, flags: Access) {
        if size > INLINE_LIMIT {
            let source = self.address(from);
            return self.call_block_function("memcpy", to, (I64, source), size);
        }
        // Two loads and then two stores, which the back end can pair.
        for pair in pieces(size, 16, !flags.contains(Access::VOLATILE)).chunks(2) {
            self.move_pieces(to, from, pair, flags);
        }
    }

    /// Copies between blocks that may overlap.
    pub fn move_memory(&mut self, to: Pointer, from: Pointer, size: u64) {
        if size > INLINE_LIMIT / 2 {
            let source = self.address(from);
            return self.call_block_function("memmove", to, (I64, source), size);
        }
        self.move_pieces(to, from, &pieces(size, 16, true), Access::empty());
    }

    /// Loads all the pieces before it stores any.
    fn move_pieces(&mut self, to: Pointer, from: Pointer, pieces: &[(Type, i64)], flags: Access) {
        let values: SmallVec<[Operand; 4]> =
            pieces.iter().map(|&(memory, offset)| self.load(memory, flags, from.plus(offset))).collect();
        for (&(memory, offset), value) in pieces.iter().zip(values) {
            self.store(memory, flags, to.plus(offset), value);
        }
    }

    pub fn zero_memory(&mut self, to: Pointer, size: u64) {
        self.fill_memory(to, Operand::ZERO, size);
    }

    /// Sets every byte to the low byte of the `i32` `byte`.
    pub fn fill_memory(&mut self, to: Pointer, byte: Operand, size: u64) {
        if size > INLINE_LIMIT {
            return self.call_block_function("memset", to, (I32, byte), size);
        }
        let word = self.extend(I8, I64, false, byte);
        let word = self.binary_with(BinaryOp::Mul, I64, word, 0x0101_0101_0101_0101);
        let vector = (size > SCALAR_FILL_LIMIT).then(|| self.intrinsic(Intrinsic::Splat, I8x16, &[byte]));
        for (memory, offset) in pieces(size, if vector.is_some() { 16 } else { 8 }, true) {
            self.store(memory, Access::empty(), to.plus(offset), vector.filter(|_| memory == I8x16).unwrap_or(word));
        }
    }

    fn call_block_function(&mut self, name: &str, to: Pointer, source: (Type, Operand), size: u64) {
        let (to, size) = (self.address(to), self.integer(I64, size as i64));
        self.call_library(name, &[(I64, to), source, (I64, size)], None);
    }
}
