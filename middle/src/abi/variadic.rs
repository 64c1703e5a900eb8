//! `va_arg` (AAPCS64, appendix "Variable argument lists").
//!
//! A `va_list` is `{ void *stack, *gr_top, *vr_top; int gr_offs, vr_offs; }`. Each offset counts up to zero, towards
//! the top of an area in which the prologue saved the argument registers of its kind.

use super::{Class, Datum, Layout};
use crate::build::{Builder, Pointer};
use crate::ir::BinaryOp::{Add, And};
use crate::ir::Type::{I32, I64};
use crate::ir::*;

pub const VA_LIST_SIZE: u64 = 32;
const STACK: i64 = 0;
const PLAIN: Access = Access::empty();

struct SaveArea {
    top_field: i64,
    offset_field: i64,
    register_size: i64,
}

const GENERAL: SaveArea = SaveArea { top_field: 8, offset_field: 24, register_size: 8 };
const SIMD: SaveArea = SaveArea { top_field: 16, offset_field: 28, register_size: 16 };

impl Builder {
    /// Takes the next argument from the `va_list` at `list`. An aggregate may be left where the caller put it.
    pub fn va_arg(&mut self, list: Pointer, layout: Layout) -> Datum {
        let pointer = match Class::of_argument(layout) {
            Class::Ignore => self.temporary(layout),
            Class::Direct(passing) => self.next_argument(list, layout, passing),
            Class::Indirect(passing) => {
                let holder = self.next_argument(list, Layout::Pointer, passing);
                self.load(I64, PLAIN, holder).into()
            }
        };
        self.load_datum(layout, pointer)
    }

    fn next_argument(&mut self, list: Pointer, layout: Layout, passing: Passing) -> Pointer {
        let general = passing.element.is_integer();
        let area = if general { GENERAL } else { SIMD };
        let (count, element_size) = (i64::from(passing.count), i64::from(passing.element.bytes()));
        let (address, on_stack, done) = (self.variable(I64), self.label(), self.label());

        let mut offset = self.load(I32, PLAIN, list.plus(area.offset_field));
        self.branch(Condition::SignedGreaterEqual, I32, offset, Operand::ZERO, on_stack);
        if general && passing.stack_align == 16 {
            offset = self.align_to_16(I32, offset);
        }
        let next = self.binary_with(Add, I32, offset, count * area.register_size);
        self.store(I32, PLAIN, list.plus(area.offset_field), next);
        if count > 1 {
            self.branch(Condition::SignedGreater, I32, next, Operand::ZERO, on_stack);
        }
        let top = self.load(I64, PLAIN, list.plus(area.top_field));
        let offset = self.extend(I32, I64, true, offset);
        let mut saved = self.binary(Add, I64, top, offset);
        if count > 1 && element_size < area.register_size {
            // The members of a homogeneous aggregate lie a register apart.
            let gathered = self.temporary(layout);
            for index in 0..count {
                let member = self.load(passing.element, PLAIN, Pointer::from(saved).plus(index * area.register_size));
                self.store(passing.element, PLAIN, gathered.plus(index * element_size), member);
            }
            saved = gathered.base;
        }
        self.set(address, saved);
        self.jump(done);

        self.place(on_stack);
        let mut stacked = self.load(I64, PLAIN, list.plus(STACK));
        if passing.stack_align == 16 {
            stacked = self.align_to_16(I64, stacked);
        }
        let next = self.binary_with(Add, I64, stacked, (count * element_size + 7) & !7);
        self.store(I64, PLAIN, list.plus(STACK), next);
        self.set(address, stacked);
        self.place(done);
        self.snapshot(address.into()).into()
    }

    fn align_to_16(&mut self, ty: Type, value: Operand) -> Operand {
        let raised = self.binary_with(Add, ty, value, 15);
        self.binary_with(And, ty, raised, -16)
    }
}
