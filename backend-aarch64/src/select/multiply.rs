//! Integer multiplication and division, with the shorter ways for constants.

use mcc_middle::Optimization;
use mcc_middle::ir::{BinaryOp, Inst, Operand, Type};
use mcc_middle::reciprocal::Reciprocal;

use super::bits::unsigned;
use super::{Selector, width_of};
use crate::encode::*;
use crate::registers::VReg;

pub(super) fn shifted(op: ShiftedOp, width: Width, kind: ShiftKind, amount: u32) -> Opcode {
    op.encode(width, Shift::new(width, kind, amount).expect("the amount is less than the width"))
}

impl Selector<'_> {
    /// The factors of a folded multiplication that is no mere shift.
    #[inline]
    pub(super) fn as_product(&self, ty: Type, operand: Operand) -> Option<(Operand, Operand)> {
        match *self.folded(operand)? {
            Inst::Binary { op: BinaryOp::Mul, ty: own, left, right }
                if own == ty && self.as_shift(ty, operand).is_none() =>
            {
                Some((left, right))
            }
            _ => None,
        }
    }

    pub(super) fn multiply(&mut self, to: VReg, ty: Type, left: Operand, right: Operand) {
        match self.integer(ty, right).map(|factor| unsigned(ty, factor)) {
            Some(factor) if factor.is_power_of_two() => {
                self.shift_by_constant(to, ShiftKind::Lsl, ty, left, factor.ilog2())
            }
            Some(factor @ 1..) if (factor - 1).is_power_of_two() => {
                let left = self.register(ty, left);
                self.sink.define(shifted(ADD, width_of(ty), ShiftKind::Lsl, factor.ilog2()), [to, left, left]);
            }
            _ => self.multiply_add(to, ty, (left, right), false, VReg::ZERO),
        }
    }

    pub(super) fn multiply_add(
        &mut self,
        to: VReg,
        ty: Type,
        factors: (Operand, Operand),
        subtracts: bool,
        addend: VReg,
    ) {
        let word = |factor, signed| match (self.as_extension(ty, factor), self.integer(ty, factor)) {
            (Some((source, 32, is_signed)), _) => (is_signed == signed).then_some(source),
            (_, Some(0..=0x7fff_ffff)) => Some(factor),
            _ => None,
        };
        let words = |signed| Some((word(factors.0, signed)?, word(factors.1, signed)?)).filter(|_| ty == Type::I64);
        let (op, ty, (left, right)) = if let Some(words) = words(true) {
            (if subtracts { SMSUBL } else { SMADDL }, Type::I32, words)
        } else if let Some(words) = words(false) {
            (if subtracts { UMSUBL } else { UMADDL }, Type::I32, words)
        } else {
            (if subtracts { MSUB } else { MADD }.encode(width_of(ty)), ty, factors)
        };
        let operands = [to, self.register(ty, left), self.register(ty, right), addend];
        self.sink.define(op, operands);
    }

    pub(super) fn divide(&mut self, to: VReg, signed: bool, ty: Type, left: Operand, right: Operand) {
        let dividend = self.register(ty, left);
        if !self.divide_by_constant(to, signed, ty, dividend, right) {
            let divisor = self.register(ty, right);
            self.sink.define(if signed { SDIV } else { UDIV }.encode(width_of(ty)), [to, dividend, divisor]);
        }
    }

    pub(super) fn remainder(&mut self, to: VReg, signed: bool, ty: Type, left: Operand, right: Operand) {
        let width = width_of(ty);
        let dividend = self.register(ty, left);
        if let Some(divisor) = self.integer(ty, right).filter(|&divisor| divisor > 0 && divisor & (divisor - 1) == 0)
            && let Some(mask) = LogicalImm::new(width, divisor as u64 - 1)
        {
            let and = AND_IMM.encode(width, mask);
            if !signed {
                self.sink.define(and, [to, dividend]);
                return;
            }
            let negated = self.intermediate(SUBS.encode(width, Shift::NONE), VReg::ZERO, dividend);
            self.sink.define(and, [negated, negated]);
            let positive = self.intermediate(and, dividend, VReg::NONE);
            self.sink.define(CSNEG.encode(width, Condition::Mi), [to, positive, negated]);
            return;
        }
        let quotient = self.sink.temporary(Bank::General);
        let mark = self.sink.mark();
        let is_done = self.divide_by_constant(quotient, signed, ty, dividend, right);
        self.sink.release(mark);
        let divisor = self.register(ty, right);
        if !is_done {
            self.sink.define(if signed { SDIV } else { UDIV }.encode(width), [quotient, dividend, divisor]);
        }
        self.sink.define(MSUB.encode(width), [to, quotient, divisor, dividend]);
    }

    /// Returns whether the divisor is a constant for which something beats the divider.
    fn divide_by_constant(&mut self, to: VReg, signed: bool, ty: Type, dividend: VReg, divisor: Operand) -> bool {
        let (width, bits) = (width_of(ty), ty.bits());
        let Some(divisor) = self.integer(ty, divisor).filter(|&divisor| divisor > 1).map(i64::cast_unsigned) else {
            return false;
        };
        if divisor.is_power_of_two() {
            let (shift, mut biased) = (divisor.ilog2(), dividend);
            if signed {
                // Adding `divisor - 1` to a negative dividend rounds towards zero.
                let signs = match shift {
                    1 => dividend,
                    _ => self.intermediate(shift_imm(width, ShiftKind::Asr, bits - 1), dividend, VReg::NONE),
                };
                biased = self.intermediate(shifted(ADD, width, ShiftKind::Lsr, bits - shift), dividend, signs);
            }
            self.sink
                .define(shift_imm(width, if signed { ShiftKind::Asr } else { ShiftKind::Lsr }, shift), [to, biased]);
            return true;
        }
        let reciprocal =
            Reciprocal::new(divisor, bits, signed).filter(|_| self.options.optimization != Optimization::Size);
        let Some(Reciprocal { multiplier, mut shift }) = reciprocal else { return false };

        let product = self.constant(width, multiplier);
        let multiply = match (width, signed) {
            (Width::W, true) => SMADDL.ra(ZR),
            (Width::W, false) => UMADDL.ra(ZR),
            (Width::X, true) => SMULH,
            (Width::X, false) => UMULH,
        };
        self.sink.define(multiply, [product, dividend, product]);
        if signed && multiplier >> (bits - 1) != 0 {
            // The multiplier was taken as negative, which left the upper half short by the dividend.
            self.sink.define(shifted(ADD, Width::X, ShiftKind::Lsl, 64 - bits), [product, product, dividend]);
        }
        shift += 64 - bits;
        if signed {
            if shift > 0 {
                self.sink.define(shift_imm(Width::X, ShiftKind::Asr, shift), [product, product]);
            }
            self.sink.define(shifted(SUB, width, ShiftKind::Asr, bits - 1), [to, product, dividend]);
        } else {
            self.sink.define(shift_imm(Width::X, ShiftKind::Lsr, shift), [to, product]);
        }
        true
    }
}
