//! Calls, and the parallel moves by which values enter and leave fixed registers.

use mcc_middle::ir::{Call, Location, Locations, Operand, OperandKind, Type, Value};
use object::elf::{R_AARCH64_CALL26, R_AARCH64_JUMP26};
use smallvec::SmallVec;

use super::Selector;
use crate::analysis::{Root, results_after};
use crate::buffer::Buffer;
use crate::emit::Target;
use crate::encode::*;
use crate::registers::{Register, RegisterSet, VReg, bank_of};

#[derive(Clone, Copy)]
enum Source {
    Operand(Operand),
    Register(VReg),
}

#[derive(Clone, Copy)]
pub(super) struct Move {
    ty: Type,
    to: VReg,
    from: Source,
    /// The physical registers that computing the source reads.
    reads: RegisterSet,
}

impl Move {
    pub fn out_of(from: Register, ty: Type, to: VReg) -> Move {
        Move { ty, to, from: Source::Register(from.into()), reads: from.into() }
    }
}

pub(super) type Moves = SmallVec<[Move; 8]>;

impl Selector<'_> {
    #[inline(never)]
    pub(super) fn call(&mut self, root: Root, call: &Call) {
        if self.frame.is_per_call && !call.is_tail {
            self.frame.build(&mut self.sink.buffer);
        }
        let kept = self.homes.occupied_at(root.position + 1) - RegisterSet::CALLEE_SAVED;
        for register in (kept - self.saves.stored).iter() {
            self.store_at(whole(register), register.into(), self.frame.locals().into(), self.frame.call_save(register));
        }

        let mut moves = Moves::new();
        let mut locations = Locations::default();
        let mut arguments = self.function.operands[call.arguments.range()].iter();
        for &passing in &self.function.passings[call.parameters.range()] {
            let (start, ty) = (locations.assign(passing), passing.element.widened());
            for (element, &argument) in (0..passing.count).zip(&mut arguments) {
                if let Location::Stack(offset) = start {
                    let mark = self.sink.mark();
                    let value = self.register_or_zero(ty, argument);
                    let offset = offset + u32::from(element) * passing.element.bytes();
                    self.store_at(ty, value, Register::STACK.into(), offset.into());
                    self.sink.release(mark);
                } else if let Some(register) = Register::of_element(start, element) {
                    self.fill(register, ty, argument, &mut moves);
                }
            }
        }

        if let OperandKind::Symbol(symbol) | OperandKind::Import(symbol) = call.callee.kind() {
            self.move_all(&mut moves);
            if call.is_tail {
                return self.exit_by(|buffer| {
                    let at = buffer.push(B);
                    buffer.relocate(at, R_AARCH64_JUMP26, Target::Symbol(symbol), 0);
                });
            }
            self.call_symbol(Target::Symbol(symbol));
        } else {
            let mut callee = self.register(Type::POINTER, call.callee);
            if moves.iter().any(|argument| self.sink.registers_of(argument.to).meets(self.sink.registers_of(callee))) {
                let from = std::mem::replace(&mut callee, self.sink.temporary(Bank::General));
                self.sink.copy(Type::POINTER, callee, from);
            }
            self.move_all(&mut moves);
            if call.is_tail {
                // Taking the frame down spares this register, and a function's landing pad accepts a jump through it.
                let through = Register::general(17);
                self.sink.copy(Type::POINTER, through.into(), callee);
                let jump = |buffer: &mut Buffer| _ = buffer.push(BR.rn(through.number()));
                return self.exit_by(jump);
            }
            self.sink.consume(BLR, [VReg::NONE, callee]);
        }
        if call.returns_twice && self.options.branch_targets {
            self.sink.buffer.push(BTI_J);
        }

        self.begin(root.position + 1);
        let ty = call.result.element;
        self.take_results(root, ty, |element| Register::of_result(ty, element));
        for register in self.needed_after(root, kept).iter() {
            self.load_at(whole(register), register.into(), self.frame.locals().into(), self.frame.call_save(register));
        }
        if self.frame.is_per_call {
            self.frame.take_down(&mut self.sink.buffer);
        }
    }

    /// Computes an operand into a register at once if nothing lives there, and otherwise adds that to `moves`.
    #[inline]
    pub(super) fn fill(&mut self, register: Register, ty: Type, operand: Operand, moves: &mut Moves) {
        if !self.homes.occupied_at(self.position).contains(register) {
            self.compute(ty, register.into(), operand);
        } else if !self.home_of(operand).contains(register) {
            moves.push(self.move_into(register, ty, operand));
        }
    }

    pub(super) fn call_symbol(&mut self, target: Target) {
        let at = self.sink.buffer.push(BL);
        self.sink.buffer.relocate(at, R_AARCH64_CALL26, target, 0);
    }

    /// Moves a root's own value, of type `ty`, and its `Result`s from their registers to their homes.
    #[inline]
    pub(super) fn take_results(&mut self, root: Root, ty: Type, register_of: impl Fn(u8) -> Register) {
        if results_after(self.insts, root.inst).next().is_none() {
            if let Some(name) = self.trees.name(Value::from_u32(root.inst)) {
                self.sink.copy(ty.widened(), name.into(), register_of(0).into());
            }
            return;
        }
        let mut moves = Moves::new();
        for (index, ty, element) in std::iter::once((root.inst, ty, 0)).chain(results_after(self.insts, root.inst)) {
            if let Some(name) = self.trees.name(Value::from_u32(index)) {
                moves.push(Move::out_of(register_of(element), ty.widened(), name.into()));
            }
        }
        self.move_all(&mut moves);
    }

    #[inline]
    pub(super) fn move_into(&self, to: Register, ty: Type, from: Operand) -> Move {
        Move { ty, to: to.into(), from: Source::Operand(from), reads: self.registers_read(from) }
    }

    pub(super) fn registers_read(&self, operand: Operand) -> RegisterSet {
        if let Some(inst) = self.folded(operand) {
            let mut reads = RegisterSet::EMPTY;
            self.function.for_each_operand(inst, |_, operand| reads |= self.registers_read(operand));
            return reads;
        }
        // An invariant lives through the move, so its register is no destination.
        self.home_of(operand)
    }

    /// The register of an operand that is a name with one.
    #[inline]
    pub(super) fn home_of(&self, operand: Operand) -> RegisterSet {
        self.named(operand).map_or(RegisterSet::EMPTY, |name| self.sink.registers_of(name))
    }

    /// Does the moves as if at once: each waits until no other needs what its destination holds.
    #[inline]
    pub(super) fn move_all(&mut self, moves: &mut [Move]) {
        match *moves {
            [] => {}
            [only] => self.move_one(only.ty, only.to, only.from),
            _ => self.move_several(moves),
        }
    }

    fn move_several(&mut self, mut moves: &mut [Move]) {
        while !moves.is_empty() {
            let (mut once, mut twice) = (RegisterSet::EMPTY, RegisterSet::EMPTY);
            for pending in moves.iter() {
                twice |= once & pending.reads;
                once |= pending.reads;
            }
            let (mut waiting, mut awaited) = (0, RegisterSet::EMPTY);
            for index in 0..moves.len() {
                let pending = moves[index];
                let target = self.sink.registers_of(pending.to);
                if target.meets(twice | (once - pending.reads)) {
                    moves[waiting] = pending;
                    waiting += 1;
                    awaited |= target;
                } else {
                    self.move_one(pending.ty, pending.to, pending.from);
                }
            }
            // If all wait, they form cycles, and a temporary breaks one.
            if waiting == moves.len() {
                let cut = moves.iter_mut().find(|it| it.reads.meets(awaited - self.sink.registers_of(it.to)));
                let cut = cut.expect("no two moves have one destination");
                let temporary = self.sink.temporary(bank_of(cut.ty));
                self.move_one(cut.ty, temporary, cut.from);
                (cut.from, cut.reads) = (Source::Register(temporary), RegisterSet::EMPTY);
            }
            moves = &mut moves[..waiting];
        }
    }

    #[inline]
    fn move_one(&mut self, ty: Type, to: VReg, from: Source) {
        match from {
            Source::Operand(operand) => self.compute(ty, to, operand),
            Source::Register(from) => self.sink.copy(ty, to, from),
        }
    }
}

/// A type that fills the register.
pub(super) fn whole(register: Register) -> Type {
    if register.bank() == Bank::General { Type::I64 } else { Type::F128 }
}
