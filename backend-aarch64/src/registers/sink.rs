//! Receives instructions on virtual registers, and assigns and encodes each at once.
//!
//! A name in memory is loaded before an instruction reads it, and stored after one writes it. A temporary takes a free
//! register when it is first written. Temporaries form a stack: the selector releases those above a mark. If registers
//! run out, the oldest temporary moves to memory. None of this changes the flags.

use cranelift_entity::EntityRef;
use mcc_middle::ir::Type;

use super::copies::Copies;
use super::{Home, Homes, Register, RegisterSet, bank_of, size_of_type};
use crate::analysis::{Name, Names};
use crate::buffer::{Buffer, Transfer};
use crate::encode::*;
use crate::frame::Frame;

/// A physical register, a temporary or a name, numbered in that order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VReg(u32);

const FIRST_TEMPORARY: u32 = 64;
/// Far more than the deepest tree needs.
const FIRST_NAME: u32 = FIRST_TEMPORARY + 256;

impl VReg {
    /// Leaves an instruction's field as it is.
    pub const NONE: VReg = VReg(0);
    /// Only for fields in which register 31 reads as zero.
    pub const ZERO: VReg = VReg(ZR as u32);
}

impl From<Register> for VReg {
    #[inline]
    fn from(register: Register) -> VReg {
        VReg(register.0.into())
    }
}

impl From<Name> for VReg {
    #[inline]
    fn from(name: Name) -> VReg {
        VReg(FIRST_NAME + name.as_u32())
    }
}

/// Where a virtual register is: a [`Register`]'s index, or one of these.
type Place = u8;
const NOT_IN_REGISTER: Place = 64;
/// A temporary that is yet to be written; its bank is added.
const UNWRITTEN: Place = 64;
const IN_MEMORY: Place = 66;
const DISCARDED: Place = 67;

/// The memory of a virtual register.
#[derive(Clone, Copy)]
struct Cell {
    bank: Bank,
    size: Size,
    offset: i64,
}

/// What an instruction does with its first operand. It reads the others.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    Reads,
    Writes,
    Updates,
}

pub struct Sink {
    pub buffer: Buffer,
    pub copies: Copies,
    places: Vec<Place>,
    cells: Vec<Cell>,
    next_temporary: u32,
    free: RegisterSet,
    /// The registers that stand in for memory during the current instruction.
    borrowed: RegisterSet,
    locals: Register,
    eviction_area: i64,
    /// How many temporaries the frame must have room for. If it had less, the code is void and is selected again.
    pub evictions: u32,
    /// An `asm` statement's own registers left none to work with.
    pub is_exhausted: bool,
}

impl Default for Sink {
    fn default() -> Self {
        Sink {
            buffer: Buffer::default(),
            copies: Copies::default(),
            places: (0..FIRST_NAME).map(|index| index.min(FIRST_TEMPORARY) as Place).collect(),
            cells: Vec::new(),
            next_temporary: FIRST_TEMPORARY,
            free: RegisterSet::EMPTY,
            borrowed: RegisterSet::EMPTY,
            locals: Register::STACK,
            eviction_area: 0,
            evictions: 0,
            is_exhausted: false,
        }
    }
}

impl Sink {
    #[inline(never)]
    pub fn reset(&mut self, blocks: usize, names: &Names, homes: &Homes, frame: &Frame) {
        self.buffer.reset(blocks);
        self.copies.forget(RegisterSet::TEMPORARIES);
        self.copies.are_allowed = false;
        self.places.resize(FIRST_NAME as usize + names.len(), DISCARDED);
        let unused = Cell { bank: Bank::General, size: Size::D, offset: 0 };
        self.cells.resize(self.cells.len().max(FIRST_NAME as usize + names.len()), unused);
        for (name, data) in names.iter() {
            let owner = data.merged_into.unwrap_or(name);
            self.place(name, data.ty, homes.of(owner), frame.spill(owner));
        }
        (self.locals, self.eviction_area) = (frame.locals(), frame.eviction_area);
        (self.evictions, self.is_exhausted) = (0, false);
    }

    /// `offset` is that of its memory.
    #[inline]
    pub fn place(&mut self, name: Name, ty: Type, home: Home, offset: i64) {
        let index = FIRST_NAME as usize + name.index();
        self.places[index] = match home {
            Home::Register(register) => register.0,
            _ => {
                self.cells[index] = Cell { bank: bank_of(ty), size: size_of_type(ty), offset };
                if home == Home::Memory { IN_MEMORY } else { DISCARDED }
            }
        };
    }

    /// Forgets all temporaries. New ones stay out of `occupied`.
    #[inline]
    pub fn begin_root(&mut self, occupied: RegisterSet) {
        self.next_temporary = FIRST_TEMPORARY;
        self.free = RegisterSet::TEMPORARIES - occupied;
        self.copies.forget(occupied);
    }

    #[inline]
    pub fn temporary(&mut self, bank: Bank) -> VReg {
        self.places[..FIRST_NAME as usize][self.next_temporary as usize] = UNWRITTEN + bank as Place;
        self.next_temporary += 1;
        VReg(self.next_temporary - 1)
    }

    #[inline]
    pub fn mark(&self) -> VReg {
        VReg(self.next_temporary)
    }

    /// Ends the temporaries made since `mark`.
    #[inline]
    pub fn release(&mut self, mark: VReg) {
        while self.next_temporary > mark.0 {
            self.next_temporary -= 1;
            self.free |= self.registers_of(VReg(self.next_temporary));
        }
    }

    /// The physical register, if there is one now.
    #[inline]
    pub fn registers_of(&self, register: VReg) -> RegisterSet {
        match self.places[register.0 as usize] {
            place @ ..NOT_IN_REGISTER => Register(place).into(),
            _ => RegisterSet::EMPTY,
        }
    }

    pub fn is_discarded(&self, register: VReg) -> bool {
        self.places[register.0 as usize] == DISCARDED
    }

    /// Lets `emit` write code for the physical registers that stand for `operands`.
    #[inline(always)]
    pub fn with<const N: usize, T>(
        &mut self,
        effect: Effect,
        operands: [VReg; N],
        emit: impl FnOnce(&mut Buffer, [Register; N]) -> T,
    ) -> T {
        if effect == Effect::Writes {
            self.claim(operands[0]);
        }
        let mut registers = operands.map(|operand| Register(self.places[operand.0 as usize]));
        let needs_memory = registers.iter().fold(0, |all, register| all | register.0) >= NOT_IN_REGISTER;
        if needs_memory {
            self.bring_in(effect, &operands, &mut registers);
        }
        let result = emit(&mut self.buffer, registers);
        if needs_memory {
            self.put_back(effect, operands[0], registers[0]);
        }
        result
    }

    /// Fills the fields `rd`, `rn`, `rm` and `ra` in that order. Returns the instruction's index.
    #[inline(always)]
    pub fn instruction<const N: usize>(&mut self, effect: Effect, op: Opcode, operands: [VReg; N]) -> u32 {
        self.with(effect, operands, |buffer, registers| {
            let fields = [Opcode::rd, Opcode::rn, Opcode::rm, Opcode::ra];
            buffer.push((0..N).fold(op, |op, index| fields[index](op, registers[index].number())))
        })
    }

    /// An instruction that writes its first operand.
    pub fn define<const N: usize>(&mut self, op: Opcode, operands: [VReg; N]) -> u32 {
        self.instruction(Effect::Writes, op, operands)
    }

    /// An instruction that changes part of its first operand.
    pub fn update<const N: usize>(&mut self, op: Opcode, operands: [VReg; N]) -> u32 {
        self.instruction(Effect::Updates, op, operands)
    }

    /// An instruction that only reads.
    pub fn consume<const N: usize>(&mut self, op: Opcode, operands: [VReg; N]) -> u32 {
        self.instruction(Effect::Reads, op, operands)
    }

    pub fn constant(&mut self, to: VReg, width: Width, value: u64) {
        if value == 0 && self.places[to.0 as usize] == IN_MEMORY {
            self.copies.forget(self.copies.find(to));
            return self.store(to, Register(ZR));
        }
        self.with(Effect::Writes, [to], |buffer, [to]| buffer.load_constant(to, width, value));
    }

    /// `from` may be the stack pointer.
    pub fn add_offset(&mut self, to: VReg, from: VReg, offset: i64) {
        self.with(Effect::Writes, [to, from], |buffer, [to, from]| buffer.add_offset(to, from, offset));
    }

    /// Within one bank. The upper half of an `i32` is left undefined.
    #[inline]
    pub fn copy(&mut self, ty: Type, to: VReg, from: VReg) {
        match (self.places[to.0 as usize], self.places[from.0 as usize]) {
            (to @ ..NOT_IN_REGISTER, from @ ..NOT_IN_REGISTER) if to == from => {}
            (to @ ..NOT_IN_REGISTER, from @ ..NOT_IN_REGISTER) => {
                self.buffer.push(register_move(ty, Register(to), Register(from)));
            }
            _ => self.copy_slowly(ty, to, from),
        }
    }

    fn copy_slowly(&mut self, ty: Type, to: VReg, from: VReg) {
        if to == from || self.is_discarded(to) {
            return;
        }
        self.claim(to);
        match (self.places[to.0 as usize], self.places[from.0 as usize]) {
            (to @ ..NOT_IN_REGISTER, IN_MEMORY) => self.load(Register(to), from),
            (IN_MEMORY, _) => {
                let Cell { bank, size, offset } = self.cells[to.0 as usize];
                let (op, base) = (TransferOp::store(bank, size), self.locals);
                self.with(Effect::Reads, [from], |buffer, [register]| {
                    buffer.transfer(Transfer { op, register, base, offset });
                });
                self.copies.forget(self.copies.find(to));
            }
            _ => {
                _ = self.with(Effect::Writes, [to, from], |buffer, [to, from]| buffer.push(register_move(ty, to, from)))
            }
        }
    }

    /// Gives an unwritten temporary a register, if one is free.
    #[inline(always)]
    fn claim(&mut self, register: VReg) {
        let place = &mut self.places[register.0 as usize];
        if *place & !1 == UNWRITTEN
            && let Some(free) = self.copies.take(self.free & RegisterSet::of_bank(bank_of_unwritten(*place)))
        {
            *place = free.0;
            self.free = self.free - free.into();
        }
    }

    #[cold]
    fn bring_in(&mut self, effect: Effect, operands: &[VReg], registers: &mut [Register]) {
        let mut pinned = operands.iter().fold(RegisterSet::EMPTY, |set, &operand| set | self.registers_of(operand));
        for index in (0..operands.len()).rev() {
            let (operand, place) = (operands[index], registers[index].0);
            if place < NOT_IN_REGISTER {
                continue;
            }
            if let Some(same) = (index + 1..operands.len()).find(|&other| operands[other] == operand) {
                registers[index] = registers[same];
                continue;
            }
            let is_unwritten = place & !1 == UNWRITTEN;
            let bank = if is_unwritten { bank_of_unwritten(place) } else { self.cells[operand.0 as usize].bank };
            let copy = (self.copies.find(operand) & self.free).lowest();
            let register = copy.unwrap_or_else(|| self.make_room(bank, pinned));
            self.free = self.free - register.into();
            pinned |= register.into();
            registers[index] = register;
            if is_unwritten {
                self.places[operand.0 as usize] = register.0;
                continue;
            }
            self.borrowed |= register.into();
            if place == IN_MEMORY && (index > 0 || effect != Effect::Writes) {
                if copy.is_none() {
                    self.load(register, operand);
                }
                self.note_copy(operand, register);
            }
        }
    }

    #[cold]
    fn put_back(&mut self, effect: Effect, operand: VReg, register: Register) {
        if effect != Effect::Reads && self.places[operand.0 as usize] == IN_MEMORY {
            self.store(operand, register);
            self.note_copy(operand, register);
        }
        self.free |= std::mem::take(&mut self.borrowed);
    }

    /// An evicted temporary's number is soon used again, so only names count.
    fn note_copy(&mut self, operand: VReg, register: Register) {
        if operand.0 >= FIRST_NAME {
            self.copies.note(operand, register);
        }
    }

    /// Takes a free register, or that of the oldest temporary.
    fn make_room(&mut self, bank: Bank, pinned: RegisterSet) -> Register {
        if let Some(register) = self.copies.take(self.free & RegisterSet::of_bank(bank)) {
            return register;
        }
        for temporary in (FIRST_TEMPORARY..self.next_temporary).map(VReg) {
            if let Some(register) = ((self.registers_of(temporary) - pinned) & RegisterSet::of_bank(bank)).lowest() {
                let number = temporary.0 - FIRST_TEMPORARY;
                let size = if bank == Bank::General { Size::D } else { Size::Q };
                let offset = self.eviction_area + i64::from(number * Size::Q.bytes());
                self.evictions = self.evictions.max(number + 1);
                self.cells[temporary.0 as usize] = Cell { bank, size, offset };
                self.places[temporary.0 as usize] = IN_MEMORY;
                self.store(temporary, register);
                return register;
            }
        }
        self.is_exhausted = true;
        Register::new(bank, 0)
    }

    fn load(&mut self, register: Register, from: VReg) {
        let Cell { bank, size, offset } = self.cells[from.0 as usize];
        self.buffer.transfer(Transfer { op: TransferOp::load(bank, size), register, base: self.locals, offset });
    }

    fn store(&mut self, to: VReg, register: Register) {
        let Cell { bank, size, offset } = self.cells[to.0 as usize];
        self.buffer.transfer(Transfer { op: TransferOp::store(bank, size), register, base: self.locals, offset });
    }
}

#[inline]
fn register_move(ty: Type, to: Register, from: Register) -> Opcode {
    let (to, from) = (to.number(), from.number());
    match ty {
        Type::I64 => ORR.encode(Width::X, Shift::NONE).rd(to).rn(ZR).rm(from),
        _ if ty.is_integer() => ORR.encode(Width::W, Shift::NONE).rd(to).rn(ZR).rm(from),
        _ if ty.bytes() == 16 => ORR_V.encode(true).rd(to).rn(from).rm(from),
        _ => FMOV.encode(Precision::Double).rd(to).rn(from),
    }
}

#[inline]
fn bank_of_unwritten(place: Place) -> Bank {
    if place == UNWRITTEN { Bank::General } else { Bank::Simd }
}
