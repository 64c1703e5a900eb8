//! Gets operands into registers.

use mcc_middle::ir::{Conversion, Inst, Operand, OperandKind, Type};

use super::{Distances, Selector, width_of};
use crate::analysis::Name;
use crate::encode::*;
use crate::registers::{Effect, VReg, bank_of};

impl<'a> Selector<'a> {
    /// The instruction of a folded operand, which its user must then select or swallow.
    #[inline]
    pub(super) fn folded(&self, operand: Operand) -> Option<&'a Inst> {
        match operand.kind() {
            OperandKind::Value(value) if self.trees.is_folded(value) => Some(&self.insts[value.as_u32() as usize]),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn integer(&self, ty: Type, operand: Operand) -> Option<i64> {
        self.function.integer(ty, operand)
    }

    /// The name that an operand reads, if it is no more than that.
    #[inline]
    pub(super) fn named(&self, operand: Operand) -> Option<VReg> {
        match operand.kind() {
            OperandKind::Variable(variable) => Some(Name::from(variable).into()),
            OperandKind::Value(value) => self.trees.name(value).map(VReg::from),
            _ => None,
        }
    }

    /// The register in which the current loop keeps a constant or an address.
    #[inline]
    pub(super) fn invariant(&self, ty: Type, operand: Operand) -> Option<VReg> {
        let found = self.invariants.iter().find(|invariant| invariant.is(self.function, ty, operand))?;
        Some(found.name.into()).filter(|&name| !self.sink.is_discarded(name))
    }

    /// Fills the registers of the loop that starts with the next block.
    pub(super) fn compute_invariants(&mut self) {
        self.invariants = &[];
        for invariant in self.trees.invariants.of_block(self.block + 1) {
            if !self.sink.is_discarded(invariant.name.into()) {
                self.compute(invariant.ty, invariant.name.into(), invariant.operand);
            }
        }
    }

    /// A register that holds the operand. It must not be written.
    #[inline]
    pub(super) fn register(&mut self, ty: Type, operand: Operand) -> VReg {
        self.named(operand).unwrap_or_else(|| self.materialize(ty, operand))
    }

    fn materialize(&mut self, ty: Type, operand: Operand) -> VReg {
        let folded = self.folded(operand);
        if let Some(source) = folded.and_then(unchanged_source) {
            return self.register(ty, source);
        }
        if folded.is_none()
            && let Some(invariant) = self.invariant(ty, operand)
        {
            return invariant;
        }
        let temporary = self.sink.temporary(bank_of(ty));
        match folded {
            Some(inst) => self.select(temporary, inst),
            None => self.compute(ty, temporary, operand),
        }
        temporary
    }

    /// As [`Self::register`], for a field in which register 31 reads as zero.
    #[inline]
    pub(super) fn register_or_zero(&mut self, ty: Type, operand: Operand) -> VReg {
        if operand == Operand::ZERO && ty.is_integer() { VReg::ZERO } else { self.register(ty, operand) }
    }

    /// Puts an operand in a given register.
    pub(super) fn compute(&mut self, ty: Type, to: VReg, operand: Operand) {
        match operand.kind() {
            OperandKind::Value(_) if let Some(inst) = self.folded(operand) => self.select(to, inst),
            OperandKind::Value(_) | OperandKind::Variable(_) => {
                let from = self.register(ty, operand);
                self.sink.copy(ty, to, from);
            }
            OperandKind::Immediate(value) if ty.is_integer() => {
                self.sink.constant(to, width_of(ty), i64::from(value) as u64)
            }
            OperandKind::Immediate(value) => self.simd_constant(to, ty, i128::from(value) as u128),
            _ if let Some(invariant) = self.invariant(ty, operand) => self.sink.copy(ty, to, invariant),
            OperandKind::Constant(constant) if ty.is_integer() => {
                self.large_constant(to, width_of(ty), self.function.constants[constant] as u64);
            }
            OperandKind::Constant(constant) => self.simd_constant(to, ty, self.function.constants[constant]),
            OperandKind::Slot(_) | OperandKind::Symbol(_) | OperandKind::Import(_) => self.address_of(to, operand, 0),
        }
    }

    /// A literal takes the room of three instructions.
    fn large_constant(&mut self, to: VReg, width: Width, value: u64) {
        let halfwords = |fill: u16| (0..4).filter(|index| (value >> (16 * index)) as u16 != fill).count();
        let is_long =
            width == Width::X && halfwords(0).min(halfwords(u16::MAX)) >= 3 && move_imm(width, value).is_none();
        if is_long && self.distances < Distances::Longest {
            self.sink.with(Effect::Writes, [to], |buffer, [to]| buffer.load_literal(to, Size::D, value.into()));
        } else {
            self.sink.constant(to, width, value);
        }
    }

    pub(super) fn constant(&mut self, width: Width, value: u64) -> VReg {
        let temporary = self.sink.temporary(Bank::General);
        self.large_constant(temporary, width, value);
        temporary
    }

    /// The result of one instruction, in a new general temporary.
    pub(super) fn intermediate(&mut self, op: Opcode, first: VReg, second: VReg) -> VReg {
        let temporary = self.sink.temporary(Bank::General);
        self.sink.define(op, [temporary, first, second]);
        temporary
    }
}

/// The operand of an instruction that changes no bit of its register.
#[inline]
fn unchanged_source(inst: &Inst) -> Option<Operand> {
    match *inst {
        Inst::Copy { value, .. } => Some(value),
        Inst::Convert { conversion: Conversion::Bitcast, from, to, value } if bank_of(from) == bank_of(to) => {
            Some(value)
        }
        _ => None,
    }
}
