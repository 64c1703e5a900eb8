//! Checks of overflow (C17 6.5p5), division (6.5.5p5) and shifts (6.5.7).

use mcc_middle::Position;

use super::Shown;
use crate::lower::prelude::*;
use crate::options::Checks;

impl Body<'_> {
    /// For an operation in the type of its left operand, which is yet to be done.
    pub(in crate::lower) fn check_binary(&mut self, op: BinaryOp, left: Shown, right: Shown, position: Position) {
        let (Repr::Integer(integer) | Repr::Wide(integer)) = self.repr(left.1) else { return };
        let can_overflow = integer.signed && !self.options.language.wrapping;
        let checks = self.options.checks;
        match op {
            BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul if can_overflow && checks.contains(Checks::OVERFLOW) => {
                let (_, fails) = self.checked_arithmetic(op, left.1, [left, right]);
                self.stop_at_overflow(fails, op, left, right, position);
            }
            BinaryOp::Div | BinaryOp::Rem => {
                if checks.contains(Checks::DIVISION) {
                    let fails = self.compare_with(CompareOp::Equal, right, 0);
                    self.stop_if(fails, position, &[left], |_| "division by zero: {} is divided by 0".into());
                }
                if can_overflow && checks.contains(Checks::OVERFLOW) {
                    let is_least = self.compare_with(CompareOp::Equal, left, least(integer));
                    let is_minus_one = self.compare_with(CompareOp::Equal, right, -1);
                    let fails = self.build.binary(Op::And, I32, is_least, is_minus_one);
                    self.stop_at_overflow(fails, op, left, right, position);
                }
            }
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight if checks.contains(Checks::SHIFT) => {
                self.check_count(integer, left.1, right, position);
                if can_overflow && op == BinaryOp::ShiftLeft {
                    self.check_shifted(integer, left, right, position);
                }
            }
            _ => {}
        }
    }

    pub(in crate::lower) fn check_negation(&mut self, operand: Shown, position: Position) {
        if let Repr::Integer(integer) | Repr::Wide(integer) = self.repr(operand.1)
            && integer.signed
            && !self.options.language.wrapping
            && self.options.checks.contains(Checks::OVERFLOW)
        {
            let fails = self.compare_with(CompareOp::Equal, operand, least(integer));
            self.stop_if(fails, position, &[operand], |this| {
                format!("signed integer overflow: -({{}}) cannot be represented in type `{}`", this.spell(operand.1))
            });
        }
    }

    pub(super) fn compare_with(&mut self, op: CompareOp, (value, ty): Shown, constant: i128) -> Operand {
        let constant = self.constant(ty, constant as u128);
        self.compare(op, ty, value, constant)
    }

    fn stop_at_overflow(&mut self, fails: Operand, op: BinaryOp, left: Shown, right: Shown, position: Position) {
        let sign = match op {
            BinaryOp::Add => "+",
            BinaryOp::Sub => "-",
            BinaryOp::Mul => "*",
            BinaryOp::Div => "/",
            _ => "%%",
        };
        self.stop_if(fails, position, &[left, right], |this| {
            format!("signed integer overflow: {{}} {sign} {{}} cannot be represented in type `{}`", this.spell(left.1))
        });
    }

    fn check_count(&mut self, shifted: Integer, ty: Type, count: Shown, position: Position) {
        if self.types.is_signed(count.1) {
            let fails = self.compare_with(CompareOp::Less, count, 0);
            self.stop_if(fails, position, &[count], |_| "shift exponent {} is negative".into());
        }
        // The count's own type may be too narrow for the limit.
        let wide = if let Value::Two(..) = count.0 { count.1 } else { Type::UNSIGNED_LONG };
        let widened = (self.convert(count.0, count.1, wide), wide);
        let fails = self.compare_with(CompareOp::GreaterEqual, widened, shifted.bits.into());
        self.stop_if(fails, position, &[count], |this| {
            format!("shift exponent {{}} is too large for {}-bit type `{}`", shifted.bits, this.spell(ty))
        });
    }

    /// C89 defines every left shift by a valid count.
    fn check_shifted(&mut self, integer: Integer, shifted: Shown, count: Shown, position: Position) {
        if self.options.language.standard == crate::Standard::C89 {
            return;
        }
        let (value, ty) = shifted;
        let fails = self.compare_with(CompareOp::Less, shifted, 0);
        self.stop_if(fails, position, &[shifted], |_| "left shift of negative value {}".into());
        let greatest = self.constant(ty, !least(integer) as u128);
        let limit = self.arithmetic(BinaryOp::ShiftRight, ty, greatest, count.0);
        let fails = self.compare(CompareOp::Greater, ty, value, limit);
        self.stop_if(fails, position, &[shifted, count], |this| {
            format!("left shift of {{}} by {{}} places cannot be represented in type `{}`", this.spell(ty))
        });
    }
}

fn least(integer: Integer) -> i128 {
    -1 << (integer.bits - 1)
}
