//! Counting, reversing and rotating bits.

use mcc_middle::ir::UnaryOp as Unary;

use super::super::prelude::*;

impl Body<'_> {
    pub(super) fn bit_operation(&mut self, op: BitOp, arguments: &[ExprId]) -> Value {
        let (ty, value) = (self.tree[arguments[0]].ty, self.value(arguments[0]));
        let second = arguments.get(1).map(|&second| self.scalar(second));
        let (Repr::Integer(integer) | Repr::Wide(integer)) = self.repr(ty) else {
            unreachable!("bits are an integer's")
        };
        let held = if integer.bits > 64 { 128 } else { integer.ty().bits() };
        let spare = i64::from(held) - i64::from(integer.bits);
        let mut unary = |op| match value {
            Value::Two(..) => self.build.wide_unary(op, value.wide()).into(),
            _ => Value::One(self.build.unary(op, integer.ty(), value.operand())),
        };
        let (count, adjustment) = match op {
            BitOp::LeadingZeros => (unary(Unary::LeadingZeros), -spare),
            BitOp::LeadingSigns => (unary(Unary::LeadingSigns), -spare),
            BitOp::TrailingZeros => (unary(Unary::TrailingZeros), 0),
            BitOp::FirstSet => (unary(Unary::TrailingZeros), 1),
            BitOp::CountOnes | BitOp::Parity => (unary(Unary::CountOnes), 0),
            BitOp::SwapBytes | BitOp::ReverseBits => {
                return match unary(if op == BitOp::SwapBytes { Unary::SwapBytes } else { Unary::ReverseBits }) {
                    Value::One(reversed) => {
                        self.build.binary_with(Op::UnsignedShiftRight, integer.ty(), reversed, spare).into()
                    }
                    wide => wide,
                };
            }
            BitOp::RotateLeft | BitOp::RotateRight => {
                return self.rotate(op, integer, value.operand(), second.unwrap_or(Operand::ZERO)).into();
            }
        };
        let count = self.build.binary_with(Op::Add, I32, count.operand(), adjustment);
        Value::One(match if op == BitOp::FirstSet { Some(Operand::ZERO) } else { second } {
            Some(for_zero) => {
                let is_nonzero = self.truth(value, ty);
                self.build.select(I32, is_nonzero, count, for_zero)
            }
            None if op == BitOp::Parity => self.build.binary_with(Op::And, I32, count, 1),
            None => count,
        })
    }

    fn rotate(&mut self, op: BitOp, integer: Integer, mut value: Operand, mut count: Operand) -> Operand {
        if op == BitOp::RotateLeft {
            count = self.build.unary(Unary::Negate, I32, count);
        }
        // Repeated to fill the register, a narrow value rotates along with it.
        if integer.bits < 32 {
            value = self.build.binary_with(Op::Mul, I32, value, i64::from(u32::MAX / ((1 << integer.bits) - 1)));
        }
        let rotated = self.build.binary(Op::RotateRight, integer.ty(), value, count);
        self.wrap(integer, rotated)
    }
}
