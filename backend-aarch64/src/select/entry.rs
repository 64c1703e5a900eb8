//! Entering and leaving a function: parameters, variadic save areas, results and the stack protector.

use mcc_middle::debug::Point;
use mcc_middle::ir::{Location, Locations, Operand, Type};

use super::Selector;
use super::call::{Move, Moves, whole};
use crate::analysis::{ENTRY_FREQUENCY, Name};
use crate::buffer::Buffer;
use crate::emit::Target;
use crate::encode::*;
use crate::frame::{GENERAL_SAVE_AREA, SIMD_SAVE_AREA};
use crate::registers::{Register, RegisterSet, VReg};

const ARGUMENT_REGISTERS: u8 = 8;

impl Selector<'_> {
    pub(super) fn enter(&mut self) {
        self.frame.prologue(&mut self.sink.buffer, self.has_frame, self.options.branch_targets);
        self.begin(self.trees.first_position);
        if let Some(area) = self.frame.variadic_area {
            self.save_variadic_registers(area);
        }
        let mut moves = Moves::new();
        let named = self.for_each_parameter(|_, ty, name, start, element| {
            moves.extend(Register::of_element(start, element).map(|from| Move::out_of(from, ty.widened(), name)));
        });
        self.move_all(&mut moves);
        if named.stack_used > 0 {
            self.for_each_parameter(|selector, ty, name, start, element| {
                if let Location::Stack(offset) = start {
                    let (base, offset) = selector.frame.incoming(offset + u32::from(element) * ty.bytes());
                    selector.load_at(ty.widened(), name, base.into(), offset);
                }
            });
        }
        if let Some(canary) = self.frame.canary {
            self.begin(self.trees.first_position);
            let guard = self.stack_guard();
            self.store_at(Type::I64, guard, self.frame.locals().into(), canary);
            self.sink.constant(guard, Width::X, 0);
        }
    }

    /// Visits the elements that something reads. Returns what the parameters use up.
    fn for_each_parameter(&mut self, mut visit: impl FnMut(&mut Self, Type, VReg, Location, u8)) -> Locations {
        let mut locations = Locations::default();
        let mut variables = self.function.parameter_variables.iter();
        for &passing in &self.function.parameters {
            let start = locations.assign(passing);
            for (element, &variable) in (0..passing.count).zip(&mut variables) {
                let name = Name::from(variable).into();
                if !self.sink.is_discarded(name) {
                    visit(self, passing.element, name, start, element);
                }
            }
        }
        locations
    }

    fn named_parameters(&mut self) -> Locations {
        self.for_each_parameter(|_, _, _, _, _| {})
    }

    fn save_variadic_registers(&mut self, area: i64) {
        let named = self.named_parameters();
        let general = (named.general_used..ARGUMENT_REGISTERS).map(|n| (Register::general(n), 8 * i64::from(n)));
        let simd =
            (named.simd_used..ARGUMENT_REGISTERS).map(|n| (Register::simd(n), GENERAL_SAVE_AREA + 16 * i64::from(n)));
        for (register, offset) in general.chain(simd) {
            self.store_at(whole(register), register.into(), self.frame.locals().into(), area + offset);
        }
    }

    /// Fills `{stack, gr_top, vr_top, gr_offs, vr_offs}` (AAPCS64, "The va_list type").
    pub(super) fn start_variadic_list(&mut self, list: Operand) {
        let (named, locals) = (self.named_parameters(), self.frame.locals());
        let general_top = self.frame.variadic_area.unwrap_or_default() + GENERAL_SAVE_AREA;
        let (list, offset) = self.base_and_offset(list, 0);
        let [first, second] = [(); 2].map(|()| self.sink.temporary(Bank::General));

        let (base, stack) = self.frame.incoming(named.stack_used);
        self.sink.add_offset(first, base.into(), stack);
        self.sink.add_offset(second, locals.into(), general_top);
        self.store_at(Type::I64, first, list, offset);
        self.store_at(Type::I64, second, list, offset + 8);

        let below_top = |used: u8, bytes: i32| u64::from((i32::from(ARGUMENT_REGISTERS - used) * -bytes) as u32);
        self.sink.add_offset(first, locals.into(), general_top + SIMD_SAVE_AREA);
        self.sink.constant(second, Width::X, below_top(named.general_used, 8) | below_top(named.simd_used, 16) << 32);
        self.store_at(Type::I64, first, list, offset + 16);
        self.store_at(Type::I64, second, list, offset + 24);
    }

    #[inline(never)]
    pub(super) fn leave(&mut self, results: &[Operand]) {
        let ty = self.function.result.element.widened();
        let mut moves = Moves::new();
        for (element, &result) in (0..).zip(results) {
            self.fill(Register::of_result(ty, element), ty, result, &mut moves);
        }
        self.move_all(&mut moves);

        let (shared, last_block) = self.last_epilogue;
        if !self.has_frame {
            self.sink.buffer.push(RET);
            return;
        }
        if self.block == last_block {
            if self.function.debug.is_exact {
                self.sink.buffer.pad_empty_statement();
            }
            self.sink.buffer.bind(shared);
            if self.options.debug_info {
                self.sink.buffer.locate(Point { position: self.function.debug.end, ..Point::default() }, false);
            }
        } else if self.frame.canary.is_some() || self.function.debug.is_exact || !self.deserves_own_epilogue() {
            return self.sink.buffer.jump(shared);
        }
        if let Some(canary) = self.frame.canary {
            self.check_canary(canary);
        }
        self.exit_by(|buffer| _ = buffer.push(RET));
    }

    /// Takes the frame down, if there is one here, before `exit`.
    pub(super) fn exit_by(&mut self, exit: impl FnOnce(&mut Buffer)) {
        let is_last = self.next_block as usize == self.flow.blocks.len() - 1 && self.splits.crossings.is_empty();
        if self.has_frame {
            self.frame.leave(&mut self.sink.buffer, is_last, exit)
        } else {
            exit(&mut self.sink.buffer)
        }
    }

    fn deserves_own_epilogue(&self) -> bool {
        let is_frequent = self.flow.blocks[self.block as usize].frequency >= ENTRY_FREQUENCY / 2;
        self.frame.epilogue_length() <= if is_frequent { 3 } else { 1 }
    }

    fn stack_guard(&mut self) -> VReg {
        let guard = self.sink.temporary(Bank::General);
        let name = self.object.names.intern(b"__stack_chk_guard");
        self.import(guard, Target::Name(name));
        self.load_at(Type::I64, guard, guard, 0);
        guard
    }

    /// Leaves the guard's value in no register.
    fn check_canary(&mut self, canary: i64) {
        self.sink.begin_root(RegisterSet::EMPTY);
        let (guard, found) = (self.stack_guard(), self.sink.temporary(Bank::General));
        self.load_at(Type::I64, found, self.frame.locals().into(), canary);
        self.sink.define(SUBS.encode(Width::X, Shift::NONE), [guard, guard, found]);
        self.sink.constant(found, Width::X, 0);
        let intact = self.sink.buffer.new_label();
        self.branch_if(Condition::Eq, intact);
        let name = self.object.names.intern(b"__stack_chk_fail");
        self.call_symbol(Target::Name(name));
        self.sink.buffer.bind(intact);
    }
}
