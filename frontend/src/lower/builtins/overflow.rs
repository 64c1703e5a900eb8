//! Checked addition, subtraction and multiplication, of operands and a result with any integer types.

use mcc_middle::ir::OverflowOp;

use super::super::prelude::*;

/// An operand and its type.
type Typed = (Value, Type);

const WIDE: Type = Type::UNSIGNED_INT128;

fn overflow_op(op: BinaryOp, signed: bool) -> OverflowOp {
    match (op, signed) {
        (BinaryOp::Add, true) => OverflowOp::SignedAdd,
        (BinaryOp::Add, false) => OverflowOp::UnsignedAdd,
        (BinaryOp::Sub, true) => OverflowOp::SignedSub,
        (BinaryOp::Sub, false) => OverflowOp::UnsignedSub,
        (_, true) => OverflowOp::SignedMul,
        (_, false) => OverflowOp::UnsignedMul,
    }
}

impl Body<'_> {
    fn range(&self, ty: Type) -> Integer {
        let (Repr::Integer(integer) | Repr::Wide(integer)) = self.repr(ty) else { unreachable!("not an integer") };
        integer
    }

    /// An `i32` 1 where the exact result does not fit.
    pub(super) fn overflow(&mut self, op: BinaryOp, arguments: &[ExprId], stores: bool) -> Operand {
        let (left, right, third) = (arguments[0], arguments[1], arguments[2]);
        let target = if stores { self.pointee(self.tree[third].ty) } else { self.tree[third].ty };
        let operands = [left, right].map(|id| (self.value(id), self.tree[id].ty));
        let place = if stores {
            Place::Memory(self.pointer(third))
        } else {
            self.effect(third);
            Place::Nowhere
        };
        let (result, overflowed) = self.checked_arithmetic(op, target.unqualified(), operands);
        self.store(place, target, result);
        overflowed
    }

    /// The wrapped result, and an `i32` 1 where it is not the exact one.
    pub(in crate::lower) fn checked_arithmetic(
        &mut self,
        op: BinaryOp,
        ty: Type,
        operands: [Typed; 2],
    ) -> (Value, Operand) {
        let range = self.range(ty);
        if matches!(range.bits, 32 | 64 | 128) && operands.iter().all(|&operand| self.is_within(operand, range)) {
            self.overflow_in(op, ty, operands)
        } else if operands.iter().all(|&(_, ty)| self.range(ty).bits <= 32) && op != BinaryOp::Mul {
            self.overflow_through_long(op, ty, operands)
        } else {
            self.overflow_in_general(op, ty, operands)
        }
    }

    fn is_within(&self, (value, ty): Typed, range: Integer) -> bool {
        let is_small =
            |operand| self.build.as_integer(self.range(ty).ty(), operand).is_some_and(|known| known >> 31 == 0);
        range.contains(self.range(ty)) || matches!(value, Value::One(operand) if is_small(operand))
    }

    /// For a type that holds both operands and that the machine computes in.
    fn overflow_in(&mut self, op: BinaryOp, ty: Type, operands: [Typed; 2]) -> (Value, Operand) {
        let (range, [left, right]) = (self.range(ty), operands.map(|(value, from)| self.convert(value, from, ty)));
        let checked = overflow_op(op, range.signed);
        if range.bits == 128 {
            let (result, overflowed) = self.build.wide_overflowing(checked, left.wide(), right.wide());
            return (result.into(), overflowed);
        }
        let result = self.arithmetic(op, ty, left, right);
        (result, self.build.overflows(checked, range.ty(), left.operand(), right.operand()))
    }

    /// For an exact result that fits `long`.
    fn overflow_through_long(&mut self, op: BinaryOp, ty: Type, operands: [Typed; 2]) -> (Value, Operand) {
        let [left, right] = operands.map(|(value, from)| self.convert(value, from, Type::LONG));
        let exact = self.arithmetic(op, Type::LONG, left, right);
        let result = self.convert(exact, Type::LONG, ty);
        let overflowed = if self.range(ty).bits >= 64 && !self.types.is_signed(ty) {
            self.compare(CompareOp::Less, Type::LONG, exact, Operand::ZERO.into())
        } else {
            let kept = self.convert(result, ty, Type::LONG);
            self.compare(CompareOp::NotEqual, Type::LONG, kept, exact)
        };
        (result, overflowed)
    }

    /// The low 128 bits of a value, and an `i32` 1 where it is negative.
    fn split_sign(&mut self, (value, ty): Typed) -> (Wide, Operand) {
        let zero = self.zero(ty);
        (self.convert(value, ty, WIDE).wide(), self.compare(CompareOp::Less, ty, value, zero))
    }

    fn negated_if(&mut self, condition: Operand, value: Wide) -> Wide {
        let negated = self.build.wide_unary(ir::UnaryOp::Negate, value);
        self.build.wide_select(condition, negated, value)
    }

    /// Computes the exact result as `low - debt * 2^128`. It fits only where `debt` is the sign that `low` gets in `ty`.
    fn overflow_in_general(&mut self, op: BinaryOp, ty: Type, operands: [Typed; 2]) -> (Value, Operand) {
        let [(left, left_sign), (right, right_sign)] = operands.map(|operand| self.split_sign(operand));
        let (low, debt) = if op == BinaryOp::Mul {
            let (left, right) = (self.negated_if(left_sign, left), self.negated_if(right_sign, right));
            let (magnitude, too_large) = self.build.wide_overflowing(OverflowOp::UnsignedMul, left, right);
            let (signs_differ, is_nonzero) =
                (self.build.binary(Op::Xor, I32, left_sign, right_sign), self.truth(magnitude.into(), WIDE));
            let is_negative = self.build.binary(Op::And, I32, signs_differ, is_nonzero);
            (self.negated_if(is_negative, magnitude), self.build.select(I32, too_large, Operand::small(2), is_negative))
        } else {
            let (low, carry) = self.build.wide_overflowing(overflow_op(op, false), left, right);
            let (same, opposite) = if op == BinaryOp::Add { (Op::Add, Op::Sub) } else { (Op::Sub, Op::Add) };
            let signs = self.build.binary(same, I32, left_sign, right_sign);
            (low, self.build.binary(opposite, I32, signs, carry))
        };
        let result = self.convert(low.into(), WIDE, ty);
        let (kept, sign) = self.split_sign((result, ty));
        let bits_differ = self.build.wide_compare(Condition::NotEqual, kept, low);
        let sign_differs = self.build.compare(Condition::NotEqual, I32, sign, debt);
        (result, self.build.binary(Op::Or, I32, bits_differ, sign_differs))
    }
}
