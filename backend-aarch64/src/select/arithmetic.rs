//! Integer addition, subtraction and the unary operations, and the shifted and extended operands that they swallow.

use mcc_middle::ir::{BinaryOp, Conversion, Inst, Operand, OperandKind, Type, UnaryOp, Value};

use super::float::{move_from_general, move_to_general};
use super::{Selector, width_of};
use crate::analysis::{Root, results_after};
use crate::encode::*;
use crate::registers::{Effect, RegisterSet, VReg};

/// One of the four instructions that add or subtract, in its three forms.
#[derive(Clone, Copy)]
pub(super) struct Addition {
    pub subtracts: bool,
    pub sets_flags: bool,
}

impl Addition {
    pub const COMPARE: Addition = Addition { subtracts: true, sets_flags: true };

    fn pick<T: Copy>(self, add_adds_sub_subs: [T; 4]) -> T {
        add_adds_sub_subs[2 * usize::from(self.subtracts) + usize::from(self.sets_flags)]
    }

    /// Adding a negative number sets the same flags as subtracting its magnitude.
    #[inline]
    pub fn immediate(self, width: Width, value: i64) -> Option<Opcode> {
        let op =
            Addition { subtracts: self.subtracts != (value < 0), ..self }.pick([ADD_IMM, ADDS_IMM, SUB_IMM, SUBS_IMM]);
        Some(op.encode(width, AddImm::new(value.unsigned_abs())?))
    }

    pub fn shifted(self, width: Width, shift: Shift) -> Opcode {
        self.pick([ADD, ADDS, SUB, SUBS]).encode(width, shift)
    }

    fn extended(self, width: Width, extend: Extend) -> Opcode {
        self.pick([ADD_EXT, ADDS_EXT, SUB_EXT, SUBS_EXT]).encode(width, extend)
    }
}

impl Selector<'_> {
    pub(super) fn integer_binary(&mut self, to: VReg, op: BinaryOp, ty: Type, left: Operand, right: Operand) {
        use BinaryOp::*;
        match op {
            Add | Sub => self.add(to, op == Sub, ty, left, right),
            Mul => self.multiply(to, ty, left, right),
            And | Or | Xor => self.logical(to, op, ty, left, right),
            ShiftLeft => self.shift(to, ShiftKind::Lsl, ty, left, right),
            SignedShiftRight => self.shift(to, ShiftKind::Asr, ty, left, right),
            UnsignedShiftRight => self.shift(to, ShiftKind::Lsr, ty, left, right),
            RotateRight => self.shift(to, ShiftKind::Ror, ty, left, right),
            SignedDiv | UnsignedDiv => self.divide(to, op == SignedDiv, ty, left, right),
            SignedRem | UnsignedRem => self.remainder(to, op == SignedRem, ty, left, right),
            SignedMulHigh | UnsignedMulHigh => {
                let operands = [to, self.register(ty, left), self.register(ty, right)];
                self.sink.define(if op == SignedMulHigh { SMULH } else { UMULH }, operands);
            }
            FloatDiv | FloatMin | FloatMax | CopySign => unreachable!("{op:?} on integers"),
        }
    }

    fn add(&mut self, to: VReg, subtracts: bool, ty: Type, mut left: Operand, mut right: Operand) {
        // A larger constant goes in a register, like any other operand.
        if let Some(value) = self.integer(ty, right).filter(|value| value.unsigned_abs() < 1 << 24) {
            let value = if subtracts { -value } else { value };
            if ty == Type::I64 && matches!(left.kind(), OperandKind::Slot(_) | OperandKind::Symbol(_)) {
                return self.address_of(to, left, value);
            }
            let left = self.register(ty, left);
            return self.add_constant(to, ty, left, value);
        }
        if !subtracts
            && self.folded(left).is_some()
            && self.second_operand_gain(ty, left) > self.second_operand_gain(ty, right)
        {
            (left, right) = (right, left);
        }
        if let Some(factors) = self.as_product(ty, right) {
            let addend = self.register_or_zero(ty, left);
            return self.multiply_add(to, ty, factors, subtracts, addend);
        }
        if !subtracts && let Some(comparison) = self.as_truth(right) {
            let left = self.register_or_zero(ty, left);
            let holds = self.flags_of(comparison);
            self.sink.define(CSINC.encode(width_of(ty), holds.inverted()), [to, left, left]);
            return;
        }
        self.addition(Addition { subtracts, sets_flags: false }, to, ty, left, right);
    }

    /// The lower half waits in a temporary if its own register holds an upper half until then.
    pub(super) fn add_pair(&mut self, root: Root, subtracts: bool, operands: &[Operand]) {
        let occupied =
            (0..3).fold(RegisterSet::EMPTY, |all, later| all | self.homes.occupied_at(root.position + later));
        self.sink.begin_root(occupied);
        let highs = [operands[1], operands[3]].map(|operand| self.register_or_zero(Type::I64, operand));
        let results = [Some(root.inst), results_after(self.insts, root.inst).next().map(|result| result.0)];
        let [low, high] = results.map(|inst| self.trees.name(Value::from_u32(inst?)).map(VReg::from));
        let is_free = |&low: &VReg| {
            highs.iter().all(|&it| it != low && !self.sink.registers_of(it).meets(self.sink.registers_of(low)))
        };
        let first = low.filter(is_free).unwrap_or_else(|| self.sink.temporary(Bank::General));
        let mark = self.sink.mark();
        self.addition(Addition { subtracts, sets_flags: true }, first, Type::I64, operands[0], operands[2]);
        self.sink.release(mark);
        if let Some(high) = high {
            self.sink.define(if subtracts { SBC } else { ADC }.encode(Width::X), [high, highs[0], highs[1]]);
        }
        low.into_iter().for_each(|low| self.sink.copy(Type::I64, low, first));
    }

    /// Roughly, how many instructions are saved by making this the second operand of an addition.
    fn second_operand_gain(&self, ty: Type, operand: Operand) -> u8 {
        if self.as_scaled_extension(ty, operand).is_some() || self.as_product(ty, operand).is_some() {
            2
        } else {
            u8::from(self.as_shift(ty, operand).is_some() || self.as_truth(operand).is_some())
        }
    }

    /// `left` plus or minus `right`, in the form that swallows most of `right`.
    pub(super) fn addition(&mut self, addition: Addition, to: VReg, ty: Type, left: Operand, right: Operand) {
        let width = width_of(ty);
        if let Some(op) = self.integer(ty, right).and_then(|value| addition.immediate(width, value)) {
            let left = self.register(ty, left);
            self.sink.define(op, [to, left]);
        } else if let Some((source, extend)) = self.as_scaled_extension(ty, right) {
            let operands = [to, self.register(ty, left), self.register(Type::I32, source)];
            self.sink.define(addition.extended(width, extend), operands);
        } else {
            let left = self.register_or_zero(ty, left);
            let (right, shift) = self.shifted_register(ty, right, false);
            self.sink.define(addition.shifted(width, shift), [to, left, right]);
        }
    }

    pub(super) fn add_constant(&mut self, to: VReg, ty: Type, from: VReg, value: i64) {
        let (width, add) = (width_of(ty), Addition { subtracts: false, sets_flags: false });
        let low = value % 0x1000;
        if width == Width::X && value.unsigned_abs() <= 256 {
            self.sink.with(Effect::Writes, [to, from], |buffer, [to, from]| buffer.step(to, from, value));
        } else if let Some(op) = add.immediate(width, value) {
            self.sink.define(op, [to, from]);
        } else if let (Some(high), Some(low)) = (add.immediate(width, value - low), add.immediate(width, low)) {
            let partial = self.intermediate(high, from, VReg::NONE);
            self.sink.define(low, [to, partial]);
        } else {
            let value = self.constant(width, value as u64);
            self.sink.define(add.shifted(width, Shift::NONE), [to, from, value]);
        }
    }

    /// A folded shift by a constant, or multiplication by a power of two.
    #[inline]
    pub(super) fn as_shift(&self, ty: Type, operand: Operand) -> Option<(Operand, ShiftKind, u32)> {
        let &Inst::Binary { op, ty: own, left, right } = self.folded(operand)? else { return None };
        let amount = self.integer(ty, right).filter(|_| own == ty)?;
        let kind = match op {
            BinaryOp::ShiftLeft => ShiftKind::Lsl,
            BinaryOp::UnsignedShiftRight => ShiftKind::Lsr,
            BinaryOp::SignedShiftRight => ShiftKind::Asr,
            BinaryOp::RotateRight => ShiftKind::Ror,
            BinaryOp::Mul if amount > 0 && amount.count_ones() == 1 => {
                return Some((left, ShiftKind::Lsl, amount.ilog2()));
            }
            _ => return None,
        };
        Some((left, kind, amount as u32 & (ty.bits() - 1)))
    }

    /// A folded extension to `ty`: what is extended, from how many bits, and whether with its sign.
    #[inline]
    pub(super) fn as_extension(&self, ty: Type, operand: Operand) -> Option<(Operand, u32, bool)> {
        match *self.folded(operand)? {
            Inst::Convert {
                conversion: conversion @ (Conversion::SignExtend | Conversion::ZeroExtend),
                from,
                value,
                ..
            } if from.bits() < ty.bits() => Some((value, from.bits(), conversion == Conversion::SignExtend)),
            Inst::Binary { op: BinaryOp::And, left, right, .. } => match right.kind() {
                OperandKind::Immediate(0xff) => Some((left, 8, false)),
                OperandKind::Immediate(0xffff) => Some((left, 16, false)),
                _ => None,
            },
            _ => None,
        }
    }

    /// An operand without its left shift, and the amount of that.
    #[inline]
    pub(super) fn unscaled(&self, ty: Type, operand: Operand) -> (Operand, u32) {
        match self.as_shift(ty, operand) {
            Some((source, ShiftKind::Lsl, amount)) => (source, amount),
            _ => (operand, 0),
        }
    }

    pub(super) fn as_scaled_extension(&self, ty: Type, operand: Operand) -> Option<(Operand, Extend)> {
        let (extension, amount) = self.unscaled(ty, operand);
        let (source, bits, signed) = self.as_extension(ty, extension)?;
        let kind = match (bits, signed) {
            (8, false) => ExtendKind::Uxtb,
            (16, false) => ExtendKind::Uxth,
            (_, false) => ExtendKind::Uxtw,
            (8, true) => ExtendKind::Sxtb,
            (16, true) => ExtendKind::Sxth,
            (_, true) => ExtendKind::Sxtw,
        };
        Some((source, Extend::new(kind, amount)?))
    }

    #[inline]
    pub(super) fn shifted_register(&mut self, ty: Type, operand: Operand, may_rotate: bool) -> (VReg, Shift) {
        if let Some((source, kind, amount)) = self.as_shift(ty, operand)
            && (may_rotate || kind != ShiftKind::Ror)
            && let Some(shift) = Shift::new(width_of(ty), kind, amount)
        {
            return (self.register(ty, source), shift);
        }
        (self.register_or_zero(ty, operand), Shift::NONE)
    }

    pub(super) fn integer_unary(&mut self, to: VReg, op: UnaryOp, ty: Type, value: Operand) {
        let width = width_of(ty);
        if op == UnaryOp::Negate
            && let Some(comparison) = self.as_truth(value)
        {
            let holds = self.flags_of(comparison);
            self.sink.define(CSINV.encode(width, holds.inverted()), [to, VReg::ZERO, VReg::ZERO]);
            return;
        }
        if let UnaryOp::Negate | UnaryOp::Not = op {
            let (value, shift) = self.shifted_register(ty, value, op == UnaryOp::Not);
            self.sink.define(if op == UnaryOp::Not { ORN } else { SUB }.encode(width, shift), [to, VReg::ZERO, value]);
            return;
        }
        let value = self.register(ty, value);
        match op {
            UnaryOp::Abs => {
                self.sink.define(SUBS_IMM.encode(width, AddImm::ZERO), [VReg::ZERO, value]);
                self.sink.define(CSNEG.encode(width, Condition::Ge), [to, value, value])
            }
            UnaryOp::LeadingZeros => self.sink.define(CLZ.encode(width), [to, value]),
            UnaryOp::TrailingZeros => {
                let reversed = self.intermediate(RBIT.encode(width), value, VReg::NONE);
                self.sink.define(CLZ.encode(width), [to, reversed])
            }
            UnaryOp::LeadingSigns => self.sink.define(CLS.encode(width), [to, value]),
            UnaryOp::CountOnes => {
                let bytes = self.sink.temporary(Bank::Simd);
                self.sink.define(move_from_general(ty), [bytes, value]);
                self.sink.define(CNT_V.encode(false), [bytes, bytes]);
                self.sink.define(ADDV_V.encode(Arrangement::B8), [bytes, bytes]);
                self.sink.define(move_to_general(Type::I32), [to, bytes])
            }
            UnaryOp::SwapBytes => self.sink.define(if width == Width::X { REV_X } else { REV_W }, [to, value]),
            UnaryOp::ReverseBits => self.sink.define(RBIT.encode(width), [to, value]),
            _ => unreachable!("{op:?} on integers"),
        };
    }
}
