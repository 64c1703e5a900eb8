//! Initialising automatic objects.

use std::ops::Range;

use mcc_middle::image::{Image, Run};
use smallvec::SmallVec;

use super::data::{constant_bits, literal_bytes, write_element};
use super::prelude::*;

/// With this many constants, copying an image beats storing each.
const IMAGE_THRESHOLD: usize = 8;
/// A string of at most this many bytes is stored from registers.
const SHORT_STRING: usize = 8;
/// With more holes than this between the elements, one fill covers them all.
const SEPARATE_HOLES: usize = 3;

impl Body<'_> {
    /// Evaluates an expression into a place that it cannot observe half written.
    pub(super) fn initialize(&mut self, place: Place, ty: Type, id: ExprId) {
        if self.stack.is_low() {
            return self.on_new_stack(|this| this.initialize(place, ty, id));
        }
        // Initialisation is not atomic (C17 7.17.2.1p2).
        let ty = ty.without(Qualifiers::ATOMIC);
        let is_direct = !ty.is(Qualifiers::VOLATILE) && self.repr(ty) == Repr::Memory;
        let value = match (self.tree[id].kind, place) {
            (ExprKind::Conditional { condition, then, otherwise }, _) => {
                match self.select(condition, [then, otherwise]) {
                    Some(selected) => selected.into(),
                    None => {
                        return self.choose(condition, [then, otherwise], |this, arm| this.initialize(place, ty, arm));
                    }
                }
            }
            (ExprKind::Call { .. }, Place::Memory(memory)) if is_direct => self.call(id, Some(memory)),
            (ExprKind::CompoundLiteral { elements, .. }, Place::Memory(_)) if is_direct => {
                return self.initialize_elements(place, ty, elements);
            }
            _ => self.value(id),
        };
        self.store(place, ty, value);
    }

    pub(super) fn initialize_elements(&mut self, place: Place, ty: Type, elements: List) {
        let ty = ty.without(Qualifiers::ATOMIC);
        let elements = &self.tree.elements[elements.range()];
        let class = self.types.class(ty);
        match (elements, place) {
            ([Element { value, bits: None, .. }], _)
                if self.types.plain(self.tree[*value].ty) == self.types.plain(ty) && class != Class::Array =>
            {
                self.initialize(place, ty, *value);
            }
            (_, Place::Memory(memory)) if self.types.is_variable_length(ty) => {
                let arguments =
                    [(I64, self.build.address(memory)), (I32, Operand::ZERO), (I64, self.run_time_size(ty))];
                self.build.call_library("memset", &arguments, None);
            }
            (_, Place::Memory(memory)) => self.initialize_memory(memory, self.types.size_of(ty), elements),
            ([], _) => {
                let zero = self.zero(ty);
                self.store(place, ty, zero);
            }
            _ if class == Class::Vector
                && elements.iter().all(|lane| self.types.class(self.tree[lane.value].ty) != class) =>
            {
                let stride = self.types.size_of(self.element(ty));
                let vector = elements.iter().fold(Operand::ZERO, |vector, element| {
                    let value = self.value(element.value);
                    self.with_lane(vector, ty, Operand::small((element.offset / stride) as i16), value)
                });
                self.store(place, ty, vector.into());
            }
            ([Element { value, .. }], Place::Variable(_)) => self.initialize(place, ty, *value),
            _ => {
                let memory = self.temporary(ty);
                self.initialize_memory(memory, self.types.size_of(ty), elements);
                let value = self.load_memory(memory, ty);
                self.store(place, ty, value);
            }
        }
    }

    fn initialize_memory(&mut self, memory: Pointer, size: u64, elements: &[Element]) {
        if elements.len() >= IMAGE_THRESHOLD && self.copy_image(memory, size, elements) {
            return;
        }
        for hole in self.holes(size, elements) {
            self.build.zero_memory(memory.plus(hole.start as i64), hole.end - hole.start);
        }
        let mut written = 0;
        for element in elements {
            let (expr, target) = (&self.tree[element.value], memory.plus(element.offset as i64));
            let Some(end) = self.written_end(element, written) else { continue };
            written = written.max(end);
            if let Some(bits) = element.bits {
                let value = self.value(element.value);
                self.initialize_bit_field(target, bits, expr.ty, value);
            } else if let Some(Run { bytes, .. }) = literal_bytes(self.unit, self.tree, expr) {
                self.store_literal(target, bytes);
            } else {
                self.initialize(Place::Memory(target), expr.ty.unqualified(), element.value);
            }
        }
    }

    /// Where an element's bytes end, or `None` for a zero that is left to the fill. Earlier ones reach to `written`.
    fn written_end(&self, element: &Element, written: u64) -> Option<u64> {
        let expr = &self.tree[element.value];
        if element.offset >= written && constant_bits(self.tree, expr) == Some(0) {
            return None;
        }
        let size = match (element.bits, literal_bytes(self.unit, self.tree, expr)) {
            (Some(_), _) => 0,
            (_, Some(run)) => run.bytes.len() as u64,
            _ => self.types.size_of(expr.ty),
        };
        Some(element.offset + size)
    }

    /// The ranges to fill with zeros beforehand. They cover the bit-fields.
    fn holes(&self, size: u64, elements: &[Element]) -> SmallVec<[Range<u64>; SEPARATE_HOLES]> {
        let mut holes = SmallVec::<[Range<u64>; SEPARATE_HOLES]>::new();
        let mut is_merged = false;
        let mut add = |hole: Range<u64>| {
            if hole.is_empty() {
                return;
            }
            is_merged |= holes.len() == SEPARATE_HOLES;
            match holes.last_mut() {
                Some(last) if last.end >= hole.start => last.end = hole.end,
                Some(_) if is_merged => holes = smallvec::smallvec![holes[0].start..hole.end],
                _ => holes.push(hole),
            }
        };
        let mut written = 0;
        for element in elements {
            if let Some(end) = self.written_end(element, written) {
                add(written..element.offset);
                written = written.max(end);
            }
        }
        add(written..size);
        holes
    }

    /// Copies the object from read-only data, if all its elements are numbers and strings.
    fn copy_image(&mut self, memory: Pointer, size: u64, elements: &[Element]) -> bool {
        let mut image = Image::default();
        if !elements.iter().all(|element| write_element(&mut image, self.unit, self.tree, element)) {
            return false;
        }
        let mut written = 0;
        for run in image.runs() {
            self.build.zero_memory(memory.plus(written as i64), run.offset - written);
            self.store_literal(memory.plus(run.offset as i64), run.bytes);
            written = run.end();
        }
        self.build.zero_memory(memory.plus(written as i64), size.saturating_sub(written));
        true
    }

    pub(super) fn store_literal(&mut self, memory: Pointer, bytes: &[u8]) {
        if bytes.len() <= SHORT_STRING {
            let word = bytes.iter().rfold(0, |word, &byte| word << 8 | i64::from(byte));
            let word = self.build.integer(I64, word);
            return self.build.store_bytes(bytes.len() as u32, Access::empty(), memory, word);
        }
        let source = self.literal_address(bytes, 1);
        self.build.copy_memory(memory, source.into(), bytes.len() as u64, Access::empty());
    }
}
