//! Atomic operations: loops of exclusive loads and stores, or with `+lse` single instructions.
//!
//! Read-modify-write operations work in [fixed registers](crate::registers::fixed), since a spill between an exclusive
//! load and its store could make the store fail for ever.

use mcc_middle::ir::{AtomicOp, Intrinsic, Operand, Ordering, Type};

use super::call::Moves;
use super::{Selector, width_of};
use crate::analysis::Root;
use crate::buffer::{Buffer, CodeLabel};
use crate::encode::*;
use crate::registers::fixed::atomic::{ADDRESS, NEW, OLD, OPERAND};
use crate::registers::{Effect, Register, VReg, size_of_type};

const STATUS: u8 = Register::SCRATCH.number();

fn acquires(ordering: Ordering) -> bool {
    matches!(ordering, Ordering::Acquire | Ordering::AcquireRelease)
}

fn releases(ordering: Ordering) -> bool {
    matches!(ordering, Ordering::Release | Ordering::AcquireRelease)
}

fn load_exclusive(ordering: Ordering, size: Size) -> Opcode {
    if acquires(ordering) { LDAXR } else { LDXR }.encode(size)
}

fn store_exclusive(ordering: Ordering, size: Size) -> Opcode {
    if releases(ordering) { STLXR } else { STXR }.encode(size)
}

fn by_ordering<T: Copy>(ordering: Ordering, relaxed_acquire_release_both: [T; 4]) -> T {
    relaxed_acquire_release_both[usize::from(acquires(ordering)) + 2 * usize::from(releases(ordering))]
}

fn start_loop(buffer: &mut Buffer) -> CodeLabel {
    let again = buffer.new_label();
    buffer.bind(again);
    again
}

fn store_or_repeat(buffer: &mut Buffer, store: Opcode, again: CodeLabel) {
    buffer.push(store.rn(ADDRESS).rs(STATUS));
    buffer.push_to(CBNZ.encode(Width::W).rt(STATUS), Reach::Branch19, again);
}

impl Selector<'_> {
    pub(super) fn atomic(&mut self, to: VReg, op: Intrinsic, ty: Type, operands: &[Operand]) {
        let size = size_of_type(ty);
        match (op, operands) {
            (Intrinsic::LoadAcquire, &[address]) => {
                let address = self.register(Type::POINTER, address);
                self.sink.define(LDAR.encode(size), [to, address]);
            }
            (Intrinsic::LoadExclusive(ordering), &[address]) => {
                let address = self.register(Type::POINTER, address);
                self.sink.define(load_exclusive(ordering, size), [to, address]);
            }
            (Intrinsic::StoreRelease, &[address, value]) => {
                let operands = [self.register_or_zero(ty.widened(), value), self.register(Type::POINTER, address)];
                self.sink.consume(STLR.encode(size), operands);
            }
            (Intrinsic::StoreExclusive(ordering), &[address, value]) => {
                let (value, address) =
                    (self.register_or_zero(ty.widened(), value), self.register(Type::POINTER, address));
                // The status needs a register other than those two, which a new temporary is.
                let status = self.sink.temporary(Bank::General);
                self.sink.with(Effect::Writes, [status, value, address], |buffer, [status, value, address]| {
                    buffer.push(
                        store_exclusive(ordering, size).rs(status.number()).rt(value.number()).rn(address.number()),
                    )
                });
                self.sink.copy(Type::I32, to, status);
            }
            (Intrinsic::AtomicUpdate(update, ordering), _) => {
                self.fill_atomic_registers(ty, &[OPERAND], operands);
                self.update_atomically(update, ordering, ty);
                self.sink.copy(ty.widened(), to, Register::general(OLD).into());
            }
            (Intrinsic::CompareExchange(ordering), _) => {
                self.fill_atomic_registers(ty, &[if self.options.lse { OLD } else { OPERAND }, NEW], operands);
                self.compare_exchange(ordering, ty);
                self.sink.copy(ty.widened(), to, Register::general(OLD).into());
            }
            (Intrinsic::Fence(Ordering::Relaxed), _) => {}
            (Intrinsic::Fence(Ordering::Acquire), _) => _ = self.sink.buffer.push(DMB.encode(Barrier::IshLd)),
            (Intrinsic::Fence(_), _) => _ = self.sink.buffer.push(DMB.encode(Barrier::Ish)),
            (Intrinsic::ClearExclusive, _) => _ = self.sink.buffer.push(CLREX),
            _ => unreachable!("{op:?} with {} operands", operands.len()),
        }
    }

    /// The first operand is the address; the others go to `registers`.
    fn fill_atomic_registers(&mut self, ty: Type, registers: &[u8], operands: &[Operand]) {
        let mut moves = Moves::new();
        moves.push(self.move_into(Register::general(ADDRESS), Type::POINTER, operands[0]));
        for (&register, &operand) in registers.iter().zip(&operands[1..]) {
            moves.push(self.move_into(Register::general(register), ty.widened(), operand));
        }
        self.move_all(&mut moves);
    }

    fn update_atomically(&mut self, update: AtomicOp, ordering: Ordering, ty: Type) {
        let (buffer, size, width) = (&mut self.sink.buffer, size_of_type(ty), width_of(ty));
        let plain = |op: ShiftedOp| op.encode(width, Shift::NONE);
        // With LSE: the instruction, and what must be done to its operand first.
        let (combine, single) = match update {
            AtomicOp::Exchange => (None, Some((SWP, None))),
            AtomicOp::Add => (Some(ADD), Some((LDADD, None))),
            AtomicOp::Sub => (Some(SUB), Some((LDADD, Some(SUB)))),
            AtomicOp::And => (Some(AND), Some((LDCLR, Some(ORN)))),
            AtomicOp::Or => (Some(ORR), Some((LDSET, None))),
            AtomicOp::Xor => (Some(EOR), Some((LDEOR, None))),
            AtomicOp::Nand => (Some(AND), None),
        };
        if let Some((op, preparation)) = single.filter(|_| self.options.lse) {
            if let Some(preparation) = preparation {
                buffer.push(plain(preparation).rd(OPERAND).rn(ZR).rm(OPERAND));
            }
            buffer.push(op.encode(size, acquires(ordering), releases(ordering)).rs(OPERAND).rt(OLD).rn(ADDRESS));
            return;
        }
        let again = start_loop(buffer);
        buffer.push(load_exclusive(ordering, size).rt(OLD).rn(ADDRESS));
        if let Some(op) = combine {
            buffer.push(plain(op).rd(NEW).rn(OLD).rm(OPERAND));
        }
        if update == AtomicOp::Nand {
            buffer.push(plain(ORN).rd(NEW).rn(ZR).rm(NEW));
        }
        store_or_repeat(
            buffer,
            store_exclusive(ordering, size).rt(if combine.is_some() { NEW } else { OPERAND }),
            again,
        );
    }

    fn compare_exchange(&mut self, ordering: Ordering, ty: Type) {
        let (buffer, size) = (&mut self.sink.buffer, size_of_type(ty));
        if self.options.lse {
            buffer.push(by_ordering(ordering, [CAS, CASA, CASL, CASAL]).encode(size).rs(OLD).rt(NEW).rn(ADDRESS));
            return;
        }
        let kind = [ExtendKind::Uxtb, ExtendKind::Uxth, ExtendKind::Uxtw, ExtendKind::Uxtx][size as usize];
        let extend = Extend::new(kind, 0).expect("no shift is in range");
        let (again, done) = (start_loop(buffer), buffer.new_label());
        buffer.push(load_exclusive(ordering, size).rt(OLD).rn(ADDRESS));
        buffer.push(SUBS_EXT.encode(width_of(ty), extend).rd(ZR).rn(OLD).rm(OPERAND));
        buffer.push_to(B_COND.encode(Condition::Ne), Reach::Branch19, done);
        store_or_repeat(buffer, store_exclusive(ordering, size).rt(NEW), again);
        buffer.bind(done);
    }

    pub(super) fn compare_exchange_pair(&mut self, root: Root, ordering: Ordering, operands: &[Operand]) {
        let expected = if self.options.lse { OLD } else { OPERAND };
        self.fill_atomic_registers(Type::I64, &[expected, expected + 1, NEW, NEW + 1], operands);
        let buffer = &mut self.sink.buffer;
        if self.options.lse {
            buffer
                .push(by_ordering(ordering, [CASP, CASPA, CASPL, CASPAL]).encode(Width::X).rs(OLD).rt(NEW).rn(ADDRESS));
        } else {
            let store = if releases(ordering) { STLXP } else { STXP }.encode(Width::X);
            let (again, differs, done) = (start_loop(buffer), buffer.new_label(), buffer.new_label());
            buffer
                .push(if acquires(ordering) { LDAXP } else { LDXP }.encode(Width::X).rt(OLD).rt2(OLD + 1).rn(ADDRESS));
            for half in 0..2 {
                buffer.push(SUBS.encode(Width::X, Shift::NONE).rd(ZR).rn(OLD + half).rm(OPERAND + half));
                buffer.push_to(B_COND.encode(Condition::Ne), Reach::Branch19, differs);
            }
            store_or_repeat(buffer, store.rt(NEW).rt2(NEW + 1), again);
            buffer.jump(done);
            // Only a successful store shows that the two halves were read together.
            buffer.bind(differs);
            store_or_repeat(buffer, store.rt(OLD).rt2(OLD + 1), again);
            buffer.bind(done);
        }
        self.begin(root.position + 1);
        self.take_results(root, Type::I64, |half| Register::general(OLD + half));
    }
}
