//! Arithmetic on constants, in the target's formats.
//!
//! A constant is 128 bits: an integer or pointer extended according to its sign, or the bits of a real floating value.

use std::cmp::Ordering;

use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single};
use rustc_apfloat::{Float, FloatConvert, Round, Status};

use crate::tree::{BinaryOp, CompareOp, UnaryOp};
use crate::types::{Class, FloatFormat, Type, Types};

/// Evaluates `$body` with `$name` as the format's `rustc_apfloat` type.
macro_rules! in_format {
    ($format:expr, $name:ident => $body:expr) => {
        match $format {
            FloatFormat::Brain => {
                type $name = BFloat;
                $body
            }
            FloatFormat::Half => {
                type $name = Half;
                $body
            }
            FloatFormat::Single => {
                type $name = Single;
                $body
            }
            FloatFormat::Double => {
                type $name = Double;
                $body
            }
            FloatFormat::Quad => {
                type $name = Quad;
                $body
            }
        }
    };
}

/// Reduces an integer to the range of a type of this class.
#[inline]
pub fn wrap(class: Class, value: u128) -> u128 {
    match class {
        Class::Integer { bits, signed: true } => ((value as i128) << (128 - bits) >> (128 - bits)) as u128,
        Class::Integer { bits, signed: false } => value << (128 - bits) >> (128 - bits),
        _ => u128::from(value as u64),
    }
}

/// The nearest value to a constant's well-formed digits, and whether that overflowed.
pub fn parse_float(format: FloatFormat, digits: &str) -> Option<(u128, bool)> {
    // The standard library rounds the same way on every host, and is many times faster.
    match (format, digits.as_bytes().get(1)) {
        (_, Some(b'x' | b'X')) | (FloatFormat::Brain | FloatFormat::Half | FloatFormat::Quad, _) => {
            in_format!(format, F => {
                let parsed = F::from_str_r(digits, Round::NearestTiesToEven).ok()?;
                Some((parsed.value.to_bits(), parsed.status.contains(Status::OVERFLOW)))
            })
        }
        (FloatFormat::Single, _) => digits.parse().ok().map(|value: f32| (value.to_bits().into(), value.is_infinite())),
        (FloatFormat::Double, _) => digits.parse().ok().map(|value: f64| (value.to_bits().into(), value.is_infinite())),
    }
}

#[inline]
pub fn is_true(class: Class, value: u128) -> bool {
    match class {
        Class::Float(format) => value & !sign_bit(format) != 0,
        _ => value != 0,
    }
}

pub fn sign_bit(format: FloatFormat) -> u128 {
    1 << (format.bytes() * 8 - 1)
}

/// Between integer, pointer and real floating types. A floating value out of range saturates, as the processor's does.
#[inline]
pub fn convert(types: &Types, value: u128, from: Type, to: Type) -> u128 {
    match (types.class(from), types.class(to)) {
        (from, Class::Integer { bits: 1, .. }) if types.underlying(to) == Type::BOOL => is_true(from, value).into(),
        (from @ Class::Float(_), to) | (from, to @ Class::Float(_)) => convert_float(value, from, to),
        (_, to) => wrap(to, value),
    }
}

fn convert_float(value: u128, from: Class, to: Class) -> u128 {
    match (from, to) {
        (Class::Float(from), Class::Float(to)) if from == to => value,
        // Tables of `float` are written in doubles. Rust rounds alike on every host, but leaves a NaN's bits open.
        (Class::Float(FloatFormat::Double), Class::Float(FloatFormat::Single))
            if let double = f64::from_bits(value as u64)
                && !double.is_nan() =>
        {
            (double as f32).to_bits().into()
        }
        (Class::Float(from), Class::Float(to)) => {
            let exact: Quad = in_format!(from, F => F::from_bits(value).convert(&mut false).value);
            in_format!(to, F => FloatConvert::<F>::convert(exact, &mut false).value.to_bits())
        }
        (Class::Float(from), Class::Integer { bits, signed: true }) => {
            in_format!(from, F => F::from_bits(value).to_i128(bits.into()).value as u128)
        }
        (Class::Float(from), Class::Integer { bits, signed: false }) => {
            in_format!(from, F => F::from_bits(value).to_u128(bits.into()).value)
        }
        (Class::Integer { signed: true, .. }, Class::Float(to)) => {
            in_format!(to, F => F::from_i128(value as i128).value.to_bits())
        }
        (_, Class::Float(to)) => in_format!(to, F => F::from_u128(value).value.to_bits()),
        _ => value,
    }
}

pub fn unary(op: UnaryOp, class: Class, value: u128) -> u128 {
    match (op, class) {
        (UnaryOp::LogicalNot, _) => (!is_true(class, value)).into(),
        (_, Class::Float(format)) => value ^ sign_bit(format),
        (UnaryOp::Negate, _) => wrap(class, value.wrapping_neg()),
        (UnaryOp::Complement, _) => wrap(class, !value),
    }
}

/// `None` for an integer division by zero and for a negative shift count.
#[inline]
pub fn binary(op: BinaryOp, class: Class, left: u128, right: u128) -> Option<u128> {
    let signed = match class {
        Class::Float(format) => {
            return in_format!(format, F => float_binary(op, F::from_bits(left), F::from_bits(right)));
        }
        class => matches!(class, Class::Integer { signed: true, .. }),
    };
    let count = || ((right as i128) >= 0).then_some(right.min(128) as u32);
    let exact = match op {
        BinaryOp::Add => left.wrapping_add(right),
        BinaryOp::Sub => left.wrapping_sub(right),
        BinaryOp::Mul => left.wrapping_mul(right),
        BinaryOp::Div | BinaryOp::Rem if right == 0 => return None,
        BinaryOp::Div if signed => (left as i128).wrapping_div(right as i128) as u128,
        BinaryOp::Rem if signed => (left as i128).wrapping_rem(right as i128) as u128,
        BinaryOp::Div => left / right,
        BinaryOp::Rem => left % right,
        BinaryOp::ShiftLeft => left.unbounded_shl(count()?),
        BinaryOp::ShiftRight if signed => (left as i128).unbounded_shr(count()?) as u128,
        BinaryOp::ShiftRight => left.unbounded_shr(count()?),
        BinaryOp::And => left & right,
        BinaryOp::Or => left | right,
        BinaryOp::Xor => left ^ right,
    };
    Some(wrap(class, exact))
}

/// Whether signed arithmetic leaves its type's range.
pub fn overflows(op: BinaryOp, class: Class, operands: [u128; 2]) -> bool {
    let ([left, right], Class::Integer { signed: true, .. }) = (operands.map(|value| value as i128), class) else {
        return false;
    };
    let exact = match op {
        BinaryOp::Add => left.checked_add(right),
        BinaryOp::Sub => left.checked_sub(right),
        BinaryOp::Mul => left.checked_mul(right),
        BinaryOp::Div => left.checked_div(right),
        _ => return false,
    };
    exact.is_none_or(|exact| wrap(class, exact as u128) != exact as u128)
}

fn float_binary<F: Float>(op: BinaryOp, left: F, right: F) -> Option<u128> {
    let result = match op {
        BinaryOp::Add => left + right,
        BinaryOp::Sub => left - right,
        BinaryOp::Mul => left * right,
        BinaryOp::Div => left / right,
        _ => return None,
    };
    Some(result.value.to_bits())
}

pub fn compare(op: CompareOp, class: Class, left: u128, right: u128) -> bool {
    let ordering = match class {
        Class::Float(format) => in_format!(format, F => F::from_bits(left).partial_cmp(&F::from_bits(right))),
        Class::Integer { signed: true, .. } => Some((left as i128).cmp(&(right as i128))),
        _ => Some(left.cmp(&right)),
    };
    match op {
        CompareOp::Equal => ordering.is_some_and(Ordering::is_eq),
        CompareOp::NotEqual => ordering.is_none_or(Ordering::is_ne),
        CompareOp::Less => ordering.is_some_and(Ordering::is_lt),
        CompareOp::LessEqual => ordering.is_some_and(Ordering::is_le),
        CompareOp::Greater => ordering.is_some_and(Ordering::is_gt),
        CompareOp::GreaterEqual => ordering.is_some_and(Ordering::is_ge),
    }
}

/// On parts of this class. Floating parts are computed in binary128, where no product of narrower ones overflows.
pub fn complex_binary(op: BinaryOp, class: Class, left: [u128; 2], right: [u128; 2]) -> Option<[u128; 2]> {
    let wide = if let Class::Float(_) = class { Class::Float(FloatFormat::Quad) } else { class };
    let [left, right] = [left, right].map(|parts| parts.map(|part| convert_float(part, class, wide)));
    let is_nan = |&part: &u128| compare(CompareOp::NotEqual, wide, part, part);
    let result = match schoolbook(op, wide, left, right)? {
        // C17 G.5.1p4. What else becomes of infinities is left to the run time.
        _ if op == BinaryOp::Div && right.iter().all(|&part| compare(CompareOp::Equal, wide, part, 0)) => {
            [binary(op, wide, left[0], right[0])?, binary(op, wide, left[1], right[0])?]
        }
        parts
            if matches!(op, BinaryOp::Mul | BinaryOp::Div)
                && parts.iter().all(is_nan)
                && !left.iter().chain(&right).any(is_nan) =>
        {
            return None;
        }
        parts => parts,
    };
    Some(result.map(|part| convert_float(part, wide, class)))
}

fn schoolbook(op: BinaryOp, class: Class, [a, b]: [u128; 2], [c, d]: [u128; 2]) -> Option<[u128; 2]> {
    use BinaryOp::{Add, Div, Mul, Sub};
    let apply = |op, left, right| binary(op, class, left, right);
    let products = |op, [p, q, r, s]: [u128; 4]| apply(op, apply(Mul, p, q)?, apply(Mul, r, s)?);
    match op {
        Mul => Some([products(Sub, [a, c, b, d])?, products(Add, [a, d, b, c])?]),
        Div => {
            let norm = products(Add, [c, c, d, d])?;
            Some([apply(Div, products(Add, [a, c, b, d])?, norm)?, apply(Div, products(Sub, [b, c, a, d])?, norm)?])
        }
        _ => Some([apply(op, a, c)?, apply(op, b, d)?]),
    }
}
