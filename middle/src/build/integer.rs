//! Arithmetic and comparison on `i32` and `i64`.

use super::{Builder, fold};
use crate::ir::BinaryOp::*;
use crate::ir::*;

/// A scalar comparison that the back end has, or its answer.
pub(super) enum Comparison {
    Known(bool),
    Unknown { condition: Condition, ty: Type, left: Operand, right: Operand },
}

impl Builder {
    pub(super) fn integer_unary(&mut self, op: UnaryOp, ty: Type, value: Operand) -> Operand {
        match self.as_integer(ty, value).and_then(|known| fold::unary(op, ty, known)) {
            Some(result) => self.integer(ty, result),
            None => self.emit(Inst::Unary { op, ty, value }),
        }
    }

    pub(super) fn integer_binary(&mut self, op: BinaryOp, ty: Type, left: Operand, right: Operand) -> Operand {
        match (self.as_integer(ty, left), self.as_integer(ty, right)) {
            (None, Some(known)) => return self.binary_with_known(op, ty, left, right, known),
            (Some(known), None) if matches!(op, Add | Mul | And | Or | Xor | SignedMulHigh | UnsignedMulHigh) => {
                return self.binary_with_known(op, ty, right, left, known);
            }
            (Some(0), None) if op == Sub => return self.emit(Inst::Unary { op: UnaryOp::Negate, ty, value: right }),
            (Some(left), Some(right)) => {
                if let Some(result) = fold::binary(op, ty, left, right) {
                    return self.integer(ty, result);
                }
            }
            _ => {}
        }
        self.emit(Inst::Binary { op, ty, left, right })
    }

    /// Adds `left op right` to [`Function::exact`]. `result` is what was just made of it.
    pub fn promise_exact(&mut self, op: BinaryOp, left: Operand, right: Operand, result: Operand) {
        let Some((last, &Inst::Binary { op: own, left: first, right: second, .. })) = self.function.insts.last() else {
            return;
        };
        let is_same = matches!(op, Add | Sub | Mul) && (own, first, second) == (op, left, right);
        let is_negated = matches!((right.kind(), second.kind()), (OperandKind::Immediate(one), OperandKind::Immediate(other)) if one == -other);
        if result == last.into() && (is_same || (op, own, first) == (Sub, Add, left) && is_negated) {
            self.function.exact.push(last);
        }
    }

    /// `known` is the value of `right`, and `left` is no constant.
    #[inline]
    fn binary_with_known(&mut self, op: BinaryOp, ty: Type, left: Operand, right: Operand, known: i64) -> Operand {
        let bits = fold::unsigned(ty, known);
        let (op, right) = match (op, known) {
            (Add | Sub | Or | Xor, 0) | (Mul | SignedDiv | UnsignedDiv, 1) | (And, -1) => return left,
            (Mul | And | SignedMulHigh | UnsignedMulHigh, 0) | (SignedRem | UnsignedRem, 1) => return Operand::ZERO,
            (Or, -1) => return right,
            (Xor, -1) => return self.emit(Inst::Unary { op: UnaryOp::Not, ty, value: left }),
            (Mul | SignedDiv, -1) => return self.emit(Inst::Unary { op: UnaryOp::Negate, ty, value: left }),
            (Add, _) => return self.add_known(ty, left, known),
            (Sub, _) => return self.add_known(ty, left, known.wrapping_neg()),
            (Mul, _) if bits.is_power_of_two() => (ShiftLeft, Operand::small(bits.ilog2() as i16)),
            (UnsignedDiv, _) if bits.is_power_of_two() => (UnsignedShiftRight, Operand::small(bits.ilog2() as i16)),
            (UnsignedRem, _) if bits.is_power_of_two() => (And, self.integer(ty, (bits - 1) as i64)),
            (ShiftLeft | SignedShiftRight | UnsignedShiftRight | RotateRight, _) => {
                match bits as u32 & (ty.bits() - 1) {
                    0 => return left,
                    count => (op, Operand::small(count as i16)),
                }
            }
            _ => (op, right),
        };
        self.emit(Inst::Binary { op, ty, left, right })
    }

    fn add_known(&mut self, ty: Type, value: Operand, addend: i64) -> Operand {
        let (left, earlier) = self.split_addend(ty, value);
        match self.integer(ty, addend.wrapping_add(earlier)) {
            Operand::ZERO => left,
            right => self.emit(Inst::Binary { op: Add, ty, left, right }),
        }
    }

    /// `value` as a sum of another operand and a constant, which is zero if there is no such sum.
    #[inline]
    pub fn split_addend(&self, ty: Type, value: Operand) -> (Operand, i64) {
        if let Some(Inst::Binary { op: Add, ty: sum_type, left, right }) = self.recent_definition(value)
            && sum_type == ty
            && let Some(addend) = self.as_integer(ty, right)
        {
            return (left, addend);
        }
        (value, 0)
    }

    /// On scalars an `i32` 0 or 1; on vectors, lanes of all zeros or all ones.
    pub fn compare(&mut self, condition: Condition, ty: Type, left: Operand, right: Operand) -> Operand {
        if ty.is_vector() {
            return self.emit(Inst::Compare { condition, ty, left, right });
        }
        if condition == Condition::NotEqual && right == Operand::ZERO && ty == Type::I32 && self.is_boolean(left) {
            return left;
        }
        match self.simplify_comparison(condition, ty, left, right) {
            Comparison::Known(truth) => Operand::small(truth.into()),
            Comparison::Unknown { condition, ty, left, right } => {
                self.emit(Inst::Compare { condition, ty, left, right })
            }
        }
    }

    /// An `i32` 1 where a scalar is not zero, else 0.
    pub fn truth(&mut self, ty: Type, value: Operand) -> Operand {
        self.compare(Condition::NotEqual, ty, value, Operand::ZERO)
    }

    #[inline]
    pub(super) fn simplify_comparison(
        &mut self,
        condition: Condition,
        ty: Type,
        left: Operand,
        right: Operand,
    ) -> Comparison {
        if !ty.is_integer() {
            return self.simplify_float_comparison(condition, ty, left, right);
        }
        let (condition, left, right) = match (self.as_integer(ty, left), self.as_integer(ty, right)) {
            (Some(left), Some(right)) => return Comparison::Known(fold::compare(condition, left, right)),
            (Some(_), None) => (condition.swapped(), right, left),
            _ => (condition, left, right),
        };
        if right == Operand::ZERO {
            self.simplify_zero_test(condition, ty, left)
        } else {
            Comparison::Unknown { condition, ty, left, right }
        }
    }

    fn simplify_zero_test(&self, condition: Condition, mut ty: Type, mut left: Operand) -> Comparison {
        let right = Operand::ZERO;
        let nonzero = match condition {
            Condition::NotEqual | Condition::UnsignedGreater => true,
            Condition::Equal | Condition::UnsignedLessEqual => false,
            Condition::UnsignedLess => return Comparison::Known(false),
            Condition::UnsignedGreaterEqual => return Comparison::Known(true),
            _ => return Comparison::Unknown { condition, ty, left, right },
        };
        if ty == Type::POINTER && matches!(left.kind(), OperandKind::Slot(_) | OperandKind::Symbol(_)) {
            return Comparison::Known(nonzero);
        }
        if let Some(Inst::Convert { conversion, from: Type::I32, value, .. }) = self.recent_definition(left)
            && matches!(conversion, Conversion::SignExtend | Conversion::ZeroExtend)
        {
            (ty, left) = (Type::I32, value);
        }
        let oriented = |condition: Condition| if nonzero { condition } else { condition.negated() };
        match self.recent_definition(left) {
            Some(Inst::Compare { condition, ty, left, right }) => {
                Comparison::Unknown { condition: oriented(condition), ty, left, right }
            }
            _ => Comparison::Unknown { condition: oriented(Condition::NotEqual), ty, left, right },
        }
    }

    /// An `i32` 1 where the exact result does not fit `ty`, else 0.
    pub fn overflows(&mut self, op: OverflowOp, ty: Type, left: Operand, right: Operand) -> Operand {
        match (self.as_integer(ty, left), self.as_integer(ty, right)) {
            (Some(left), Some(right)) => Operand::small(fold::overflows(op, ty, left, right).into()),
            _ => self.emit(Inst::Overflows { op, ty, left, right }),
        }
    }

    /// `width` bits, at least one, from bit `low` on, extended to `ty`.
    pub fn extract_bits(&mut self, ty: Type, signed: bool, low: u8, width: u8, value: Operand) -> Operand {
        if let Some(known) = self.as_integer(ty, value) {
            self.integer(ty, fold::extend(known >> low, width.into(), signed))
        } else if u32::from(low + width) == ty.bits() {
            self.binary_with(if signed { SignedShiftRight } else { UnsignedShiftRight }, ty, value, low.into())
        } else if low == 0 && self.is_extended(value, width.into(), signed, ty) {
            value
        } else {
            self.emit(Inst::ExtractBits { ty, signed, low, width, value })
        }
    }

    /// `into`, with `width` bits, at least one, from bit `low` on replaced by the low bits of `value`.
    pub fn insert_bits(&mut self, ty: Type, low: u8, width: u8, into: Operand, value: Operand) -> Operand {
        let mask = fold::extend(-1, width.into(), false) << low;
        match (self.as_integer(ty, into), self.as_integer(ty, value).map(|known| known << low & mask)) {
            _ if u32::from(width) == ty.bits() => value,
            (Some(into), Some(field)) => self.integer(ty, into & !mask | field),
            (_, Some(0)) => self.binary_with(And, ty, into, !mask),
            (_, Some(field)) if field == mask => self.binary_with(Or, ty, into, mask),
            _ => self.emit(Inst::InsertBits { ty, low, width, into, value }),
        }
    }
}
