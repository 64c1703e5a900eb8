//! Floating-point arithmetic. `f16` and `bf16` compute in `f32`, and `f128` calls the library.

use super::integer::Comparison;
use super::{Builder, fold};
use crate::ir::Type::*;
use crate::ir::*;

fn sign_bit(ty: Type) -> u128 {
    1 << (ty.bits() - 1)
}

impl Builder {
    pub(super) fn float_unary(&mut self, op: UnaryOp, ty: Type, value: Operand) -> Operand {
        let name = match (op, self.as_bits(value)) {
            (UnaryOp::Negate, Some(bits)) => return self.constant(ty, bits ^ sign_bit(ty)),
            (UnaryOp::Abs, Some(bits)) => return self.constant(ty, bits & !sign_bit(ty)),
            _ if matches!(ty, F32 | F64) => return self.emit(Inst::Unary { op, ty, value }),
            (UnaryOp::Negate, _) => return self.mask_float(BinaryOp::Xor, ty, value, sign_bit(ty)),
            (UnaryOp::Abs, _) => return self.mask_float(BinaryOp::And, ty, value, sign_bit(ty) - 1),
            _ if ty != F128 => {
                let value = self.float_to_float(ty, F32, value);
                let result = self.float_unary(op, F32, value);
                return self.float_to_float(F32, ty, result);
            }
            (UnaryOp::Sqrt, _) => "sqrtl",
            (UnaryOp::Floor, _) => "floorl",
            (UnaryOp::Ceil, _) => "ceill",
            (UnaryOp::Truncate, _) => "truncl",
            (UnaryOp::Round, _) => "roundl",
            (UnaryOp::RoundEven, _) => "roundevenl",
            (UnaryOp::Rint, _) => "rintl",
            (UnaryOp::NearbyInt, _) => "nearbyintl",
            _ => unreachable!("{op:?} takes an integer"),
        };
        self.call_library(name, &[(F128, value)], Some(F128))
    }

    /// A bitwise operation on the representations of `f16`, `bf16` or `f128` values.
    fn float_bitwise(&mut self, op: BinaryOp, ty: Type, left: Operand, right: Operand) -> Operand {
        let bits_type = if ty == F128 { I64x2 } else { I32 };
        let (left, right) = (self.bitcast(ty, bits_type, left), self.bitcast(ty, bits_type, right));
        let bits = self.binary(op, bits_type, left, right);
        self.bitcast(bits_type, ty, bits)
    }

    fn mask_float(&mut self, op: BinaryOp, ty: Type, value: Operand, mask: u128) -> Operand {
        let mask = self.constant(ty, mask);
        self.float_bitwise(op, ty, value, mask)
    }

    pub(super) fn float_binary(&mut self, op: BinaryOp, ty: Type, left: Operand, right: Operand) -> Operand {
        if let (Some(left), Some(right)) = (self.as_bits(left), self.as_bits(right))
            && let Some(bits) = fold::float_binary(op, ty, left, right)
        {
            return self.constant(ty, bits);
        }
        let name = match op {
            _ if matches!(ty, F32 | F64) => return self.emit(Inst::Binary { op, ty, left, right }),
            BinaryOp::CopySign => {
                let magnitude = self.float_unary(UnaryOp::Abs, ty, left);
                let sign = self.mask_float(BinaryOp::And, ty, right, sign_bit(ty));
                return self.float_bitwise(BinaryOp::Or, ty, magnitude, sign);
            }
            _ if ty != F128 => {
                let (left, right) = (self.float_to_float(ty, F32, left), self.float_to_float(ty, F32, right));
                let result = self.float_binary(op, F32, left, right);
                return self.float_to_float(F32, ty, result);
            }
            BinaryOp::Add => "__addtf3",
            BinaryOp::Sub => "__subtf3",
            BinaryOp::Mul => "__multf3",
            BinaryOp::FloatDiv => "__divtf3",
            BinaryOp::FloatMin => "fminl",
            BinaryOp::FloatMax => "fmaxl",
            _ => unreachable!("{op:?} takes integers"),
        };
        self.call_library(name, &[(F128, left), (F128, right)], Some(F128))
    }

    pub(super) fn simplify_float_comparison(
        &mut self,
        condition: Condition,
        ty: Type,
        left: Operand,
        right: Operand,
    ) -> Comparison {
        use Condition::*;
        let (condition, left, right) = match (self.as_bits(left), self.as_bits(right)) {
            (Some(left), Some(right)) => return Comparison::Known(fold::float_compare(condition, ty, left, right)),
            (Some(_), None) => (condition.swapped(), right, left),
            _ => (condition, left, right),
        };
        if ty != F128 {
            let ((_, left), (ty, right)) = (self.promote_half(ty, left), self.promote_half(ty, right));
            return Comparison::Unknown { condition, ty, left, right };
        }
        // Each routine answers a NaN with a value for which its own comparison with zero fails.
        let (name, condition) = match condition {
            Equal => ("__eqtf2", Equal),
            NotEqual => ("__netf2", NotEqual),
            FloatLess => ("__lttf2", SignedLess),
            FloatNotLess => ("__lttf2", SignedGreaterEqual),
            FloatLessEqual => ("__letf2", SignedLessEqual),
            FloatNotLessEqual => ("__letf2", SignedGreater),
            FloatGreater => ("__gttf2", SignedGreater),
            FloatNotGreater => ("__gttf2", SignedLessEqual),
            FloatGreaterEqual => ("__getf2", SignedGreaterEqual),
            FloatNotGreaterEqual => ("__getf2", SignedLess),
            Unordered => ("__unordtf2", NotEqual),
            Ordered => ("__unordtf2", Equal),
            _ => unreachable!("{condition:?} compares integers"),
        };
        let left = self.call_library(name, &[(F128, left), (F128, right)], Some(I32));
        Comparison::Unknown { condition, ty: I32, left, right: Operand::ZERO }
    }
}
