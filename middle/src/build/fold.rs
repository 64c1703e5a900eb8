//! Evaluates operations on constants. Integers come and go sign-extended from their type.

use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single};
use rustc_apfloat::{Float, FloatConvert, Status};

use crate::ir::*;

/// The low `bits` bits of `value`, extended to 64.
#[inline]
pub fn extend(value: i64, bits: u32, signed: bool) -> i64 {
    let unused = 64 - bits;
    if signed { value << unused >> unused } else { ((value as u64) << unused >> unused) as i64 }
}

#[inline]
pub fn unsigned(ty: Type, value: i64) -> u64 {
    if ty == Type::I64 { value as u64 } else { u64::from(value as u32) }
}

pub fn unary(op: UnaryOp, ty: Type, value: i64) -> Option<i64> {
    let (bits, unused) = (unsigned(ty, value), 64 - ty.bits());
    Some(match op {
        UnaryOp::Negate => value.wrapping_neg(),
        UnaryOp::Not => !value,
        UnaryOp::Abs => value.wrapping_abs(),
        UnaryOp::LeadingZeros => (bits.leading_zeros() - unused).into(),
        UnaryOp::TrailingZeros => bits.trailing_zeros().min(ty.bits()).into(),
        UnaryOp::LeadingSigns => ((value ^ value >> 63).leading_zeros() - unused - 1).into(),
        UnaryOp::CountOnes => bits.count_ones().into(),
        UnaryOp::SwapBytes => (bits.swap_bytes() >> unused) as i64,
        UnaryOp::ReverseBits => (bits.reverse_bits() >> unused) as i64,
        _ => return None,
    })
}

/// `None` for a division by zero.
pub fn binary(op: BinaryOp, ty: Type, left: i64, right: i64) -> Option<i64> {
    use BinaryOp::*;
    let (unsigned_left, unsigned_right) = (unsigned(ty, left), unsigned(ty, right));
    let count = right as u32 & (ty.bits() - 1);
    Some(match op {
        Add => left.wrapping_add(right),
        Sub => left.wrapping_sub(right),
        Mul => left.wrapping_mul(right),
        SignedDiv => left.checked_div(right)?,
        SignedRem => left.checked_rem(right)?,
        UnsignedDiv => unsigned_left.checked_div(unsigned_right)? as i64,
        UnsignedRem => unsigned_left.checked_rem(unsigned_right)? as i64,
        SignedMulHigh => ((i128::from(left) * i128::from(right)) >> 64) as i64,
        UnsignedMulHigh => ((u128::from(unsigned_left) * u128::from(unsigned_right)) >> 64) as i64,
        And => left & right,
        Or => left | right,
        Xor => left ^ right,
        ShiftLeft => left << count,
        SignedShiftRight => left >> count,
        UnsignedShiftRight => (unsigned_left >> count) as i64,
        RotateRight if ty == Type::I64 => left.rotate_right(count),
        RotateRight => (left as i32).rotate_right(count).into(),
        FloatDiv | FloatMin | FloatMax | CopySign => return None,
    })
}

pub fn compare(condition: Condition, left: i64, right: i64) -> bool {
    use Condition::*;
    // Sign extension keeps the unsigned order too.
    match condition {
        Equal => left == right,
        SignedLess => left < right,
        SignedGreater => left > right,
        UnsignedLess => (left as u64) < right as u64,
        UnsignedGreater => left as u64 > right as u64,
        NotEqual | SignedGreaterEqual | SignedLessEqual | UnsignedGreaterEqual | UnsignedLessEqual => {
            !compare(condition.negated(), left, right)
        }
        _ => unreachable!("{condition:?} compares floats"),
    }
}

pub fn overflows(op: OverflowOp, ty: Type, left: i64, right: i64) -> bool {
    use OverflowOp::*;
    let signed = matches!(op, SignedAdd | SignedSub | SignedMul);
    let exact = |value| if signed { i128::from(value) } else { i128::from(unsigned(ty, value)) };
    let result = match op {
        SignedAdd | UnsignedAdd => exact(left).checked_add(exact(right)),
        SignedSub | UnsignedSub => exact(left).checked_sub(exact(right)),
        SignedMul | UnsignedMul => exact(left).checked_mul(exact(right)),
    };
    result.is_none_or(|result| result != exact(extend(result as i64, ty.bits(), true)))
}

/// Evaluates `$body` with `$format` naming the floating-point format of `$ty`.
macro_rules! with_format {
    ($ty:expr, $format:ident => $body:expr) => {
        with_format!($ty, $format => $body, F16 Half, BF16 BFloat, F32 Single, F64 Double, F128 Quad)
    };
    ($ty:expr, $format:ident => $body:expr, $($variant:ident $actual:ident),*) => {
        match $ty {
            $(Type::$variant => {
                type $format = $actual;
                $body
            })*
            other => unreachable!("{other:?} is no floating-point type"),
        }
    };
}

/// Every format's values are among binary128's.
fn exactly(ty: Type, bits: u128) -> Quad {
    with_format!(ty, Format => Format::from_bits(bits).convert(&mut false).value)
}

/// `None` where the operation raises an exception other than "inexact", which the program may look for.
pub fn float_binary(op: BinaryOp, ty: Type, left: u128, right: u128) -> Option<u128> {
    with_format!(ty, Format => {
        let (left, right) = (Format::from_bits(left), Format::from_bits(right));
        let result = match op {
            BinaryOp::Add => left + right,
            BinaryOp::Sub => left - right,
            BinaryOp::Mul => left * right,
            BinaryOp::FloatDiv => left / right,
            _ => return None,
        };
        (Status::INEXACT.contains(result.status) && !result.value.is_nan()).then(|| result.value.to_bits())
    })
}

pub fn float_compare(condition: Condition, ty: Type, left: u128, right: u128) -> bool {
    use Condition::*;
    let (a, b) = (exactly(ty, left), exactly(ty, right));
    match condition {
        Equal => a == b,
        FloatLess => a < b,
        FloatLessEqual => a <= b,
        FloatGreater => a > b,
        FloatGreaterEqual => a >= b,
        Unordered => a.is_nan() || b.is_nan(),
        NotEqual | FloatNotLess | FloatNotLessEqual | FloatNotGreater | FloatNotGreaterEqual | Ordered => {
            !float_compare(condition.negated(), ty, left, right)
        }
        _ => unreachable!("{condition:?} compares integers"),
    }
}

pub fn float_to_float(from: Type, to: Type, bits: u128) -> u128 {
    let value = exactly(from, bits);
    with_format!(to, Format => FloatConvert::<Format>::convert(value, &mut false).value.to_bits())
}

pub fn integer_to_float(to: Type, value: i128) -> u128 {
    with_format!(to, Format => Format::from_i128(value).value.to_bits())
}

/// Saturates, as the hardware does.
pub fn float_to_integer(from: Type, to: Type, signed: bool, bits: u128) -> i64 {
    let (value, width) = (exactly(from, bits), to.bits() as usize);
    if signed { value.to_i128(width).value as i64 } else { value.to_u128(width).value as i64 }
}
