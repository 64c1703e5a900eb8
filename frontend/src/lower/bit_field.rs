//! Bit-fields.
//!
//! An access never touches a byte of another memory location (C17 3.14). Within that limit a volatile one has the width
//! of its declared type (AAPCS64 10.1.8.5), and any other is as narrow as one load or store allows.

use std::ops::Range;

use cranelift_entity::EntityRef;

use super::place::access;
use super::prelude::*;
use crate::types::{BitField, FieldId};

/// At most 64 bits within at most 8 bytes.
#[derive(Clone, Copy)]
struct Window {
    memory: Pointer,
    bytes: u32,
    low: u8,
    width: u8,
    flags: Access,
}

impl Window {
    fn exact(memory: Pointer, low: u8, width: u8, flags: Access) -> Window {
        Window { memory, bytes: u32::from(low + width).div_ceil(8), low, width, flags }
    }

    /// The first 8 bytes of a window that is too long, and the rest.
    fn split(self) -> (Window, Window) {
        let width = 64 - self.low;
        (Window { bytes: 8, width, ..self }, Window::exact(self.memory.plus(8), 0, self.width - width, self.flags))
    }

    /// The parts that hold the low and the high half of a wide value.
    fn halves(self) -> (Window, Window) {
        let Window { memory, low, width, flags, .. } = self;
        (Window::exact(memory, low, 64, flags), Window::exact(memory.plus(8), low, width - 64, flags))
    }
}

impl Body<'_> {
    pub(super) fn load_bit_field(&mut self, record: Pointer, field: FieldId, ty: Type) -> Value {
        let window = self.window(record, field, access(ty));
        match self.repr(ty) {
            Repr::Wide(Integer { signed, .. }) if window.width > 64 => {
                let (low, high) = window.halves();
                Value::Two(self.read_window(low, I64, false), self.read_window(high, I64, signed))
            }
            Repr::Wide(Integer { signed, .. }) => {
                let low = self.read_window(window, I64, signed);
                self.build.wide_extend(I64, signed, low).into()
            }
            repr => self.read_window(window, repr.operand_type(), self.types.is_signed(ty)).into(),
        }
    }

    /// Returns the value as the field holds it.
    pub(super) fn store_bit_field(&mut self, record: Pointer, field: FieldId, ty: Type, value: Value) -> Value {
        let window = self.window(record, field, access(ty));
        self.write_value(window, ty, value);
        let signed = self.types.is_signed(ty);
        match self.repr(ty) {
            Repr::Wide(_) if window.width > 64 => {
                self.wrap_wide(Integer { bits: window.width, signed }, value.wide()).into()
            }
            Repr::Wide(_) => {
                let low = self.build.extract_bits(I64, signed, 0, window.width, value.operand());
                self.build.wide_extend(I64, signed, low).into()
            }
            repr => self.build.extract_bits(repr.operand_type(), signed, 0, window.width, value.operand()).into(),
        }
    }

    /// Stores a bit-field of an object that is being initialised; `memory` holds its lowest bit.
    pub(super) fn initialize_bit_field(&mut self, memory: Pointer, bits: BitField, ty: Type, value: Value) {
        self.write_value(Window::exact(memory, bits.low, bits.width, Access::empty()), ty, value);
    }

    fn window(&self, record: Pointer, id: FieldId, flags: Access) -> Window {
        let field = &self.types.fields[id];
        let BitField { low, width } = field.bits.expect("the field is a bit-field");
        let exact = Window::exact(record.plus(field.offset as i64), low, width, flags);
        let container = self.types.size_of(field.ty);
        if exact.bytes > 8 || exact.bytes.is_power_of_two() && flags.is_empty() {
            return exact;
        }
        let (allowed, end) = (self.memory_location(id), field.offset + u64::from(exact.bytes));
        let rounded = u64::from(exact.bytes.next_power_of_two());
        let declared = (!flags.is_empty() && container <= 8).then(|| (field.offset / container * container, container));
        let candidates = [(field.offset, rounded), (end.saturating_sub(rounded), rounded)];
        let fits =
            |&(start, bytes): &(u64, u64)| allowed.start <= start && (end..=allowed.end).contains(&(start + bytes));
        declared.into_iter().chain(candidates).find(fits).map_or(exact, |(start, bytes)| Window {
            memory: record.plus(start as i64),
            bytes: bytes as u32,
            low: low + (field.offset - start) as u8 * 8,
            ..exact
        })
    }

    /// The bytes that a bit-field shares with nothing but adjacent bit-fields and padding, as far as they can matter.
    fn memory_location(&self, id: FieldId) -> Range<u64> {
        // Every bit-field takes a bit, so this many neighbours span the widest access.
        const REACH: usize = 128;
        let fields = &self.types.fields;
        let record = &self.types.records[fields[id].parent];
        let size = self.types.size_of(record.ty);
        if record.is_union {
            return 0..size;
        }
        let first = record.fields().next().map_or(0, FieldId::index);
        let members = &fields.as_values_slice()[first..][..record.fields().len()];
        let (before, after) = members.split_at(id.index() - first);
        let separates = |field: &&crate::types::Field| field.bits.is_none_or(|bits| bits.width == 0);
        let start = before
            .iter()
            .rev()
            .take(REACH)
            .find(separates)
            .map_or(0, |field| field.offset + if field.bits.is_some() { 0 } else { self.types.size_of(field.ty) });
        start..after.iter().take(REACH).find(separates).map_or(size, |field| field.offset)
    }

    fn read_word(&mut self, window: Window, ty: IrType) -> Operand {
        match IrType::integer(window.bytes) {
            Some(memory) => self.build.load_as(ty, memory, window.flags, window.memory),
            None => self.build.load_bytes(window.bytes, window.flags, window.memory),
        }
    }

    fn read_window(&mut self, window: Window, ty: IrType, signed: bool) -> Operand {
        if window.bytes > 8 {
            let (first, rest) = window.split();
            let (low, high) = (self.read_window(first, I64, false), self.read_window(rest, I64, signed));
            let high = self.build.binary_with(Op::ShiftLeft, I64, high, first.width.into());
            return self.build.binary(Op::Or, I64, low, high);
        }
        let ty = if window.bytes > 4 { I64 } else { ty };
        let word = self.read_word(window, ty);
        self.build.extract_bits(ty, signed, window.low, window.width, word)
    }

    fn write_value(&mut self, window: Window, ty: Type, value: Value) {
        if window.width > 64 {
            let (low, high) = window.halves();
            self.write_window(low, I64, value.wide().low);
            self.write_window(high, I64, value.wide().high);
        } else {
            self.write_window(window, self.repr(ty).operand_type(), value.operand());
        }
    }

    fn write_window(&mut self, window: Window, value_type: IrType, value: Operand) {
        let ty = if window.bytes > 4 || !window.bytes.is_power_of_two() { I64 } else { I32 };
        let value = self.build.extend(value_type, ty, false, value);
        if window.bytes > 8 {
            let (first, rest) = window.split();
            let high = self.build.binary_with(Op::UnsignedShiftRight, I64, value, first.width.into());
            self.write_window(first, I64, value);
            return self.write_window(rest, I64, high);
        }
        let word = if u32::from(window.width) == window.bytes * 8 {
            value
        } else {
            let old = self.read_word(window, ty);
            self.build.insert_bits(ty, window.low, window.width, old, value)
        };
        self.build.store_bytes(window.bytes, window.flags, window.memory, word);
    }
}
