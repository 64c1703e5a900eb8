//! Loads and stores with their addressing modes, and the addresses of slots and symbols.

use mcc_middle::ir::{Access, BinaryOp, Inst, Operand, OperandKind, Symbol, TlsModel, Type};
use object::elf::*;

use super::{Selector, width_of};
use crate::buffer::Transfer;
use crate::emit::Target;
use crate::encode::*;
use crate::registers::{Effect, Register, VReg, bank_of, size_of_type};

/// A larger offset is not added to a symbol by its relocations, since the sum might be out of their reach.
const LARGEST_ADDEND: u64 = 1 << 20;

#[derive(Clone, Copy)]
pub(super) enum Mode {
    /// The base may be the stack pointer.
    Offset(VReg, i64),
    Indexed(VReg, VReg, Address),
    /// The register holds the page; a relocation supplies the rest.
    InPage(VReg, Target, i64),
}

impl Selector<'_> {
    pub(super) fn load(&mut self, to: VReg, ty: Type, memory: Type, flags: Access, address: Operand, offset: i32) {
        let size = size_of_type(memory);
        let op = match flags.contains(Access::SIGNED) && ty.is_integer() {
            true => TransferOp::load_signed(size, width_of(ty)),
            false => TransferOp::load(bank_of(ty), size),
        };
        let mode = self.addressing_mode(size, flags, address, offset.into());
        self.access(Effect::Writes, op, to, mode, flags);
    }

    pub(super) fn store(&mut self, memory: Type, flags: Access, address: Operand, offset: i32, value: Operand) {
        let size = size_of_type(memory);
        let (bank, source) = match value.kind() {
            OperandKind::Immediate(0) if size < Size::Q => (Bank::General, VReg::ZERO),
            OperandKind::Constant(bits) if size < Size::Q && !memory.is_integer() => {
                (Bank::General, self.constant(Width::X, self.function.constants[bits] as u64))
            }
            _ if memory.is_integer() => {
                (Bank::General, self.register(memory.widened(), self.low_bits(value, memory.bits())))
            }
            OperandKind::Immediate(0) if !flags.contains(Access::VOLATILE) => {
                let (base, offset) = self.base_and_offset(address, offset.into());
                self.store_at(Type::I64, VReg::ZERO, base, offset);
                return self.store_at(Type::I64, VReg::ZERO, base, offset + 8);
            }
            _ => (Bank::Simd, self.register(memory, value)),
        };
        let mode = self.addressing_mode(size, flags, address, offset.into());
        self.access(Effect::Reads, TransferOp::store(bank, size), source, mode, flags);
    }

    pub(super) fn load_at(&mut self, ty: Type, to: VReg, base: VReg, offset: i64) {
        let op = TransferOp::load(bank_of(ty), size_of_type(ty));
        self.access(Effect::Writes, op, to, Mode::Offset(base, offset), Access::empty());
    }

    pub(super) fn store_at(&mut self, ty: Type, from: VReg, base: VReg, offset: i64) {
        let op = TransferOp::store(bank_of(ty), size_of_type(ty));
        self.access(Effect::Reads, op, from, Mode::Offset(base, offset), Access::empty());
    }

    /// Moves folded additions of constants from an address into its offset.
    #[inline]
    fn peel_offset(&self, mut address: Operand, mut offset: i64) -> (Operand, i64) {
        while let Some(&Inst::Binary { op: op @ (BinaryOp::Add | BinaryOp::Sub), left, right, .. }) =
            self.folded(address)
            && let OperandKind::Immediate(value) = right.kind()
        {
            (address, offset) = (left, offset + i64::from(if op == BinaryOp::Sub { -value } else { value }));
        }
        (address, offset)
    }

    pub(super) fn base_and_offset(&mut self, address: Operand, offset: i64) -> (VReg, i64) {
        let (address, offset) = self.peel_offset(address, offset);
        match address.kind() {
            OperandKind::Slot(slot) => (self.frame.locals().into(), self.frame.slot(slot) + offset),
            _ => (self.register(Type::POINTER, address), offset),
        }
    }

    #[inline]
    fn addressing_mode(&mut self, size: Size, flags: Access, address: Operand, offset: i64) -> Mode {
        match self.named(address) {
            Some(base) => Mode::Offset(base, offset),
            None => self.computed_mode(size, flags, address, offset),
        }
    }

    fn computed_mode(&mut self, size: Size, flags: Access, address: Operand, offset: i64) -> Mode {
        let (address, offset) = self.peel_offset(address, offset);
        if let OperandKind::Symbol(symbol) = address.kind()
            && offset.unsigned_abs() < LARGEST_ADDEND
            && (size == Size::B || flags.contains(Access::ALIGNED))
            && self.invariant(Type::POINTER, address).is_none()
        {
            return Mode::InPage(self.page_of(Target::Symbol(symbol), offset), Target::Symbol(symbol), offset);
        }
        if let Some(&Inst::Binary { op: BinaryOp::Add, mut left, mut right, .. }) = self.folded(address) {
            let is_fixed = |base: Operand| matches!(base.kind(), OperandKind::Slot(_) | OperandKind::Symbol(_));
            if is_fixed(right) || self.folded(right).is_none() && self.unscaled(Type::I64, left).1 > 0 {
                (left, right) = (right, left);
            }
            let (unscaled, shift) = self.unscaled(Type::I64, right);
            // Any other shift or product is better swallowed by the addition.
            if (offset == 0 || is_fixed(left))
                && (shift == 0 || shift == size.log2())
                && self.as_product(Type::I64, right).is_none()
            {
                let base = match is_fixed(left) {
                    true => self.fixed_base(left, offset),
                    false => self.register(Type::POINTER, left),
                };
                let (index, kind) = match self.as_extension(Type::I64, unscaled) {
                    Some((word, 32, true)) => (self.register(Type::I32, word), IndexKind::Sxtw),
                    Some((word, 32, false)) => (self.register(Type::I32, word), IndexKind::Uxtw),
                    _ => (self.register(Type::I64, unscaled), IndexKind::X),
                };
                return Mode::Indexed(base, index, Address::indexed(kind, shift > 0));
            }
        }
        let (base, offset) = self.base_and_offset(address, offset);
        Mode::Offset(base, offset)
    }

    fn fixed_base(&mut self, base: Operand, offset: i64) -> VReg {
        if offset == 0 {
            return self.register(Type::POINTER, base);
        }
        let temporary = self.sink.temporary(Bank::General);
        self.address_of(temporary, base, offset);
        temporary
    }

    #[inline(always)]
    pub(super) fn access(&mut self, effect: Effect, op: TransferOp, register: VReg, mode: Mode, flags: Access) {
        match mode {
            Mode::Offset(base, offset) => self.sink.with(effect, [register, base], |buffer, [register, base]| {
                let transfer = Transfer { op, register, base, offset };
                if flags.contains(Access::VOLATILE) {
                    buffer.transfer_alone(transfer);
                } else {
                    buffer.transfer(transfer);
                }
            }),
            Mode::Indexed(base, index, address) => {
                _ = self.sink.instruction(effect, op.encode(address), [register, base, index])
            }
            Mode::InPage(page, target, addend) => {
                let kind = match op.size() {
                    Size::B => R_AARCH64_LDST8_ABS_LO12_NC,
                    Size::H => R_AARCH64_LDST16_ABS_LO12_NC,
                    Size::S => R_AARCH64_LDST32_ABS_LO12_NC,
                    Size::D => R_AARCH64_LDST64_ABS_LO12_NC,
                    Size::Q => R_AARCH64_LDST128_ABS_LO12_NC,
                };
                let at = self.sink.instruction(effect, op.encode(Address::BASE), [register, page, VReg::NONE]);
                self.sink.buffer.relocate(at, kind, target, addend);
            }
        }
    }

    pub(super) fn page_of(&mut self, target: Target, addend: i64) -> VReg {
        let page = self.sink.temporary(Bank::General);
        self.relocated(ADRP, page, VReg::NONE, R_AARCH64_ADR_PREL_PG_HI21, target, addend);
        page
    }

    fn relocated(&mut self, op: Opcode, to: VReg, from: VReg, kind: RelocationType, target: Target, addend: i64) {
        let at = self.sink.define(op, [to, from]);
        self.sink.buffer.relocate(at, kind, target, addend);
    }

    /// `base` is a slot or a symbol; an import has no offset.
    pub(super) fn address_of(&mut self, to: VReg, base: Operand, offset: i64) {
        let mark = self.sink.mark();
        match base.kind() {
            _ if let Some(invariant) = self.invariant(Type::POINTER, base) => {
                self.sink.add_offset(to, invariant, offset)
            }
            OperandKind::Slot(slot) => {
                self.sink.add_offset(to, self.frame.locals().into(), self.frame.slot(slot).wrapping_add(offset));
            }
            OperandKind::Symbol(symbol) => {
                let (target, addend) =
                    (Target::Symbol(symbol), if offset.unsigned_abs() < LARGEST_ADDEND { offset } else { 0 });
                let page = self.page_of(target, addend);
                self.relocated(
                    ADD_IMM.encode(Width::X, AddImm::ZERO),
                    to,
                    page,
                    R_AARCH64_ADD_ABS_LO12_NC,
                    target,
                    addend,
                );
                if addend != offset {
                    self.sink.add_offset(to, to, offset);
                }
            }
            OperandKind::Import(symbol) => self.import(to, Target::Symbol(symbol)),
            _ => unreachable!("{base:?} has no fixed address"),
        }
        self.sink.release(mark);
    }

    pub(super) fn import(&mut self, to: VReg, target: Target) {
        self.load_from_table(to, target, R_AARCH64_ADR_GOT_PAGE, R_AARCH64_LD64_GOT_LO12_NC);
    }

    /// Linkers relax such a pair only if it uses one register throughout.
    fn load_from_table(&mut self, to: VReg, target: Target, page: RelocationType, entry: RelocationType) {
        self.sink.with(Effect::Writes, [to], |buffer, [to]| {
            let at = buffer.push(ADRP.rd(to.number()));
            buffer.push(TransferOp::load(Bank::General, Size::D).encode(Address::BASE).rt(to.number()).rn(to.number()));
            buffer.relocate(at, page, target, 0);
            buffer.relocate(at + 1, entry, target, 0);
        });
    }

    /// The sequences are those of the System V ABI for AArch64, which linkers recognise.
    pub(super) fn thread_local(&mut self, to: VReg, symbol: Symbol, model: TlsModel) {
        let target = Target::Symbol(symbol);
        let add = |amount| ADD_IMM.encode(Width::X, amount);
        let offset = match model {
            TlsModel::LocalExec => {
                let base = self.thread_pointer();
                self.relocated(add(AddImm::SHIFTED_ZERO), base, base, R_AARCH64_TLSLE_ADD_TPREL_HI12, target, 0);
                return self.relocated(add(AddImm::ZERO), to, base, R_AARCH64_TLSLE_ADD_TPREL_LO12_NC, target, 0);
            }
            TlsModel::InitialExec => {
                let offset = self.sink.temporary(Bank::General);
                let (page, entry) = (R_AARCH64_TLSIE_ADR_GOTTPREL_PAGE21, R_AARCH64_TLSIE_LD64_GOTTPREL_LO12_NC);
                self.load_from_table(offset, target, page, entry);
                offset
            }
            TlsModel::Dynamic => {
                let [descriptor, resolver] = [0, 1].map(|number| VReg::from(Register::general(number)));
                let load = TransferOp::load(Bank::General, Size::D).encode(Address::BASE);
                self.relocated(ADRP, descriptor, VReg::NONE, R_AARCH64_TLSDESC_ADR_PAGE21, target, 0);
                self.relocated(load, resolver, descriptor, R_AARCH64_TLSDESC_LD64_LO12, target, 0);
                self.relocated(add(AddImm::ZERO), descriptor, descriptor, R_AARCH64_TLSDESC_ADD_LO12, target, 0);
                self.relocated(BLR, VReg::NONE, resolver, R_AARCH64_TLSDESC_CALL, target, 0);
                descriptor
            }
        };
        let base = self.thread_pointer();
        self.sink.define(ADD.encode(Width::X, Shift::NONE), [to, base, offset]);
    }

    fn thread_pointer(&mut self) -> VReg {
        self.intermediate(MRS.encode(SystemRegister::TPIDR_EL0), VReg::NONE, VReg::NONE)
    }
}
