//! Builds a frame and takes it down, with unwind rules that are right at every instruction.

use smallvec::SmallVec;

use super::{Frame, LARGEST_UNPROBED, STACK_ALIGN};
use crate::buffer::Buffer;
use crate::emit::Unwind;
use crate::encode::*;
use crate::registers::{Register, RegisterSet};

/// The smallest guard area that Linux leaves below a stack.
const PROBE_INTERVAL: i64 = 4096;

/// One or two registers of a bank, saved by one instruction.
#[derive(Clone, Copy)]
struct Save {
    first: Register,
    second: Option<Register>,
    offset: i64,
}

impl Save {
    fn registers(self) -> impl Iterator<Item = Register> {
        [Some(self.first), self.second].into_iter().flatten()
    }

    fn instruction(self, loads: bool, indexing: Indexing, offset: i64) -> Opcode {
        let bank = self.first.bank();
        let instruction = match self.second {
            Some(second) => {
                let op = if loads { PairOp::load(bank, Size::D) } else { PairOp::store(bank, Size::D) };
                PairAddress::new(Size::D, indexing, offset).map(|address| op.encode(address).rt2(second.number()))
            }
            None => {
                let op = if loads { TransferOp::load(bank, Size::D) } else { TransferOp::store(bank, Size::D) };
                let address = match indexing {
                    Indexing::Offset => Address::offset(Size::D, offset),
                    _ => Address::unscaled(indexing, offset),
                };
                address.map(|address| op.encode(address))
            }
        };
        instruction.expect("the layout keeps saves within reach").rt(self.first.number()).rn(SP)
    }
}

impl Frame {
    /// In ascending order of address.
    fn saves(&self) -> SmallVec<[Save; 12]> {
        let mut saves = SmallVec::new();
        let mut offset = 0;
        let record = if self.has_record { RegisterSet::general(29, 30) } else { RegisterSet::EMPTY };
        let of_bank = |bank| self.callee_saved & RegisterSet::of_bank(bank);
        for group in [record, of_bank(Bank::General), of_bank(Bank::Simd)] {
            let mut registers = group.iter();
            while let Some(first) = registers.next() {
                let second = registers.next();
                saves.push(Save { first, second, offset });
                offset += if second.is_some() { 16 } else { 8 };
            }
        }
        saves
    }

    /// Whether the stack pointer ends up below the frame record.
    fn is_split(&self) -> bool {
        self.has_record && (self.lowered > 0 || self.moves_stack_pointer || self.align > STACK_ALIGN)
    }

    pub fn epilogue_length(&self) -> u32 {
        let saves = self.callee_saved.len().div_ceil(2) + u32::from(self.has_record);
        1 + if self.is_per_call { 0 } else { saves + u32::from(self.lowered > 0) }
    }

    /// Without `wants_frame`, it is left to the paths that need it.
    pub fn prologue(&self, buffer: &mut Buffer, wants_frame: bool, needs_landing_pad: bool) {
        let builds = wants_frame && !self.is_per_call;
        // `paciasp` is a landing pad too.
        if needs_landing_pad && !(builds && self.signs_return_address) {
            buffer.push(BTI_C);
        }
        if builds {
            self.build(buffer);
        }
    }

    /// Takes the frame down before `exit`. Unless that `is_last`, the code that follows has its frame again.
    pub fn leave(&self, buffer: &mut Buffer, is_last: bool, exit: impl FnOnce(&mut Buffer)) {
        let keeps_rules = !is_last && !self.is_per_call && self.pushed + self.lowered > 0;
        if keeps_rules {
            buffer.unwind(Unwind::Remember);
        }
        if !self.is_per_call {
            self.take_down(buffer);
        }
        exit(buffer);
        if keeps_rules {
            buffer.unwind(Unwind::Recall);
        }
    }

    pub fn build(&self, buffer: &mut Buffer) {
        if self.signs_return_address {
            buffer.push(PACIASP);
            buffer.unwind(Unwind::ToggleSigned);
        }
        let saves = self.saves();
        let pushed = self.pushed as i64;
        for save in &saves {
            if save.offset == 0 {
                buffer.push(save.instruction(false, Indexing::Pre, -pushed));
                buffer.unwind(Unwind::CfaOffset(self.pushed));
            } else {
                buffer.push(save.instruction(false, Indexing::Offset, save.offset));
            }
        }
        self.describe_saves(buffer, &saves);
        if self.has_record {
            buffer.add_offset(Register::FRAME, Register::STACK, 0);
        }
        if self.is_split() {
            buffer.unwind(Unwind::CfaRegister(Register::FRAME.number()));
        }
        self.make_room_for_locals(buffer);
        if self.moves_stack_pointer {
            buffer.add_offset(Register::LOCALS, Register::STACK, 0);
        }
    }

    #[inline]
    fn describe_saves(&self, buffer: &mut Buffer, saves: &[Save]) {
        for save in saves {
            for (register, offset) in save.registers().zip([save.offset, save.offset + 8]) {
                let offset = offset - self.pushed as i64;
                buffer.unwind(Unwind::Saved { register: register.dwarf_number(), offset });
            }
        }
    }

    #[inline]
    fn describe_absence(&self, buffer: &mut Buffer, saves: &[Save]) {
        if self.is_split() {
            buffer.unwind(Unwind::Cfa { register: SP, offset: 0 });
        } else if self.pushed + self.lowered > 0 {
            buffer.unwind(Unwind::CfaOffset(0));
        }
        for register in saves.iter().flat_map(|save| save.registers()) {
            buffer.unwind(Unwind::Restored(register.dwarf_number()));
        }
    }

    /// Changes only the unwind rules, between code without the frame and code with it that follows, or the reverse.
    pub fn describe(&self, buffer: &mut Buffer, is_present: bool) {
        if is_present {
            buffer.unwind(match self.is_split() {
                true => Unwind::Cfa { register: Register::FRAME.number(), offset: self.pushed },
                false => Unwind::CfaOffset(self.pushed + self.lowered),
            });
            self.describe_saves(buffer, &self.saves());
        } else {
            self.describe_absence(buffer, &self.saves());
        }
        if self.signs_return_address {
            buffer.unwind(Unwind::ToggleSigned);
        }
    }

    fn make_room_for_locals(&self, buffer: &mut Buffer) {
        let lowered = self.lowered as i64;
        if self.align == STACK_ALIGN && !(self.probes && self.lowered > LARGEST_UNPROBED) {
            buffer.add_offset(Register::STACK, Register::STACK, -lowered);
            if lowered > 0 && !self.has_record {
                buffer.unwind(Unwind::CfaOffset(self.lowered));
            }
            return;
        }
        let target = Register::SCRATCH;
        buffer.add_offset(target, Register::STACK, -lowered);
        if let Some(mask) = LogicalImm::new(Width::X, self.align.wrapping_neg()).filter(|_| self.align > STACK_ALIGN) {
            buffer.push(AND_IMM.encode(Width::X, mask).rd(target.number()).rn(target.number()));
        }
        self.lower_stack_to(buffer, target);
    }

    /// Under `-fstack-clash-protection`, touches every page on the way. May change the flags.
    pub fn lower_stack_to(&self, buffer: &mut Buffer, target: Register) {
        let probe = TransferOp::load(Bank::General, Size::D).encode(Address::BASE).rt(ZR).rn(SP);
        if self.probes {
            let (again, done) = (buffer.new_label(), buffer.new_label());
            buffer.bind(again);
            buffer.add_offset(Register::STACK, Register::STACK, -PROBE_INTERVAL);
            buffer.push(SUBS_EXT.encode(Width::X, Extend::NONE).rd(ZR).rn(SP).rm(target.number()));
            buffer.push_to(B_COND.encode(Condition::Ls), Reach::Branch19, done);
            buffer.push(probe);
            buffer.jump(again);
            buffer.bind(done);
        }
        buffer.add_offset(Register::STACK, target, 0);
        if self.probes {
            buffer.push(probe);
        }
    }

    pub fn take_down(&self, buffer: &mut Buffer) {
        if self.is_split() {
            buffer.add_offset(Register::STACK, Register::FRAME, 0);
        } else {
            buffer.add_offset(Register::STACK, Register::STACK, self.lowered as i64);
        }
        let saves = self.saves();
        for save in saves.iter().rev() {
            buffer.push(match save.offset {
                0 => save.instruction(true, Indexing::Post, self.pushed as i64),
                offset => save.instruction(true, Indexing::Offset, offset),
            });
        }
        self.describe_absence(buffer, &saves);
        if self.signs_return_address {
            buffer.push(AUTIASP);
            buffer.unwind(Unwind::ToggleSigned);
        }
    }
}
