//! 128-bit integers, as pairs of `i64`. Only division and conversion to and from floats call the library.

use super::{Builder, Pointer};
use crate::ir::BinaryOp::*;
use crate::ir::Type::*;
use crate::ir::*;

/// A 128-bit integer. To truncate it, take `low`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wide {
    pub low: Operand,
    pub high: Operand,
}

impl Wide {
    pub const ZERO: Wide = Wide { low: Operand::ZERO, high: Operand::ZERO };
}

impl Builder {
    pub fn wide_constant(&mut self, bits: u128) -> Wide {
        Wide { low: self.integer(I64, bits as i64), high: self.integer(I64, (bits >> 64) as i64) }
    }

    /// Extends an `i32` or `i64`.
    pub fn wide_extend(&mut self, from: Type, signed: bool, value: Operand) -> Wide {
        let low = self.extend(from, I64, signed, value);
        Wide { low, high: if signed { self.sign_mask(low) } else { Operand::ZERO } }
    }

    pub fn wide_snapshot(&mut self, value: Wide) -> Wide {
        Wide { low: self.snapshot(value.low), high: self.snapshot(value.high) }
    }

    pub fn wide_load(&mut self, flags: Access, pointer: Pointer) -> Wide {
        Wide { low: self.load(I64, flags, pointer), high: self.load(I64, flags, pointer.plus(8)) }
    }

    pub fn wide_store(&mut self, flags: Access, pointer: Pointer, value: Wide) {
        self.store(I64, flags, pointer, value.low);
        self.store(I64, flags, pointer.plus(8), value.high);
    }

    pub fn wide_select(&mut self, condition: Operand, then: Wide, otherwise: Wide) -> Wide {
        let low = self.select(I64, condition, then.low, otherwise.low);
        Wide { low, high: self.select(I64, condition, then.high, otherwise.high) }
    }

    fn word(&mut self, op: BinaryOp, left: Operand, right: Operand) -> Operand {
        self.binary(op, I64, left, right)
    }

    fn sign_mask(&mut self, word: Operand) -> Operand {
        self.binary_with(SignedShiftRight, I64, word, 63)
    }

    /// An `i64` 1 where `left < right`, unsigned.
    fn carry(&mut self, left: Operand, right: Operand) -> Operand {
        let below = self.compare(Condition::UnsignedLess, I64, left, right);
        self.extend(I32, I64, false, below)
    }

    /// `Negate`, `Not`, `Abs`, `SwapBytes`, `ReverseBits`, or a count of bits.
    pub fn wide_unary(&mut self, op: UnaryOp, value: Wide) -> Wide {
        let count = match op {
            UnaryOp::Negate => return self.wide_binary(Sub, Wide::ZERO, value),
            UnaryOp::Not => return Wide { low: self.unary(op, I64, value.low), high: self.unary(op, I64, value.high) },
            UnaryOp::SwapBytes | UnaryOp::ReverseBits => {
                return Wide { low: self.unary(op, I64, value.high), high: self.unary(op, I64, value.low) };
            }
            UnaryOp::Abs => {
                let negative = self.sign_mask(value.high);
                return self.negate_where(negative, value);
            }
            UnaryOp::CountOnes => {
                let (low, high) = (self.unary(op, I64, value.low), self.unary(op, I64, value.high));
                self.word(Add, low, high)
            }
            UnaryOp::LeadingZeros => self.count_zeros(op, value.high, value.low),
            UnaryOp::TrailingZeros => self.count_zeros(op, value.low, value.high),
            UnaryOp::LeadingSigns => {
                let sign = self.sign_mask(value.high);
                let flipped = self.wide_binary(Xor, value, Wide { low: sign, high: sign });
                let zeros = self.count_zeros(UnaryOp::LeadingZeros, flipped.high, flipped.low);
                self.binary_with(Sub, I64, zeros, 1)
            }
            _ => unreachable!("{op:?} takes a float"),
        };
        Wide { low: count, high: Operand::ZERO }
    }

    fn count_zeros(&mut self, op: UnaryOp, first: Operand, second: Operand) -> Operand {
        let (in_first, in_second) = (self.unary(op, I64, first), self.unary(op, I64, second));
        let in_both = self.binary_with(Add, I64, in_second, 64);
        let stops_in_first = self.truth(I64, first);
        self.select(I64, stops_in_first, in_first, in_both)
    }

    /// Negates where `mask` is all ones, and does nothing where it is zero.
    fn negate_where(&mut self, mask: Operand, value: Wide) -> Wide {
        let mask = Wide { low: mask, high: mask };
        let flipped = self.wide_binary(Xor, value, mask);
        self.wide_binary(Sub, flipped, mask)
    }

    /// Arithmetic, bitwise operations and shifts. A shift's count is `right.low`, which may be an `i32`.
    pub fn wide_binary(&mut self, op: BinaryOp, left: Wide, right: Wide) -> Wide {
        let name = match op {
            And | Or | Xor => {
                return Wide { low: self.word(op, left.low, right.low), high: self.word(op, left.high, right.high) };
            }
            Add | Sub => {
                let (low, high) = (self.word(op, left.low, right.low), self.word(op, left.high, right.high));
                let carry = if op == Add { self.carry(low, left.low) } else { self.carry(left.low, right.low) };
                return Wide { low, high: self.word(op, high, carry) };
            }
            Mul => return self.wide_multiply(left, right),
            ShiftLeft | SignedShiftRight | UnsignedShiftRight => return self.wide_shift(op, left, right.low),
            SignedDiv => "__divti3",
            UnsignedDiv => "__udivti3",
            SignedRem => "__modti3",
            UnsignedRem => "__umodti3",
            _ => unreachable!("{op:?} has no 128-bit form"),
        };
        let callee = self.library_function(name);
        let low = self.call(callee, &[Passing::I128; 2], &[left.low, left.high, right.low, right.high], Passing::I128);
        Wide { low, high: self.result(I64, 1) }
    }

    fn is_sign_extended_word(&self, value: Wide) -> bool {
        let sign = Inst::Binary { op: SignedShiftRight, ty: I64, left: value.low, right: Operand::small(63) };
        self.recent_definition(value.high) == Some(sign)
    }

    fn wide_multiply(&mut self, left: Wide, right: Wide) -> Wide {
        let low = self.word(Mul, left.low, right.low);
        if self.is_sign_extended_word(left) && self.is_sign_extended_word(right) {
            return Wide { low, high: self.word(SignedMulHigh, left.low, right.low) };
        }
        let mut high = self.word(UnsignedMulHigh, left.low, right.low);
        for (a, b) in [(left.low, right.high), (left.high, right.low)] {
            let cross = self.word(Mul, a, b);
            high = self.word(Add, high, cross);
        }
        Wide { low, high }
    }

    /// Shifts by the `i32` `count`, modulo 128.
    pub fn wide_shift(&mut self, op: BinaryOp, value: Wide, count: Operand) -> Wide {
        // Bits move from the `source` word into the `target` word.
        let (source, target, inwards, outwards) = match op {
            ShiftLeft => (value.low, value.high, ShiftLeft, UnsignedShiftRight),
            _ => (value.high, value.low, UnsignedShiftRight, ShiftLeft),
        };
        let known = self.as_integer(I32, count).map(|count| count & 127);
        let shifted = self.word(op, source, count);
        let mut near = target;
        if known.is_none_or(|count| (1..64).contains(&count)) {
            let crossing = match known {
                Some(count) => self.binary_with(outwards, I64, source, 64 - count),
                None => {
                    // In two steps, so that a count of zero moves nothing across.
                    let once = self.binary_with(outwards, I64, source, 1);
                    let rest = self.unary(UnaryOp::Not, I32, count);
                    self.word(outwards, once, rest)
                }
            };
            let kept = self.word(inwards, target, count);
            near = self.word(Or, kept, crossing);
        }
        let fill = if op == SignedShiftRight { self.sign_mask(source) } else { Operand::ZERO };
        let far = self.binary_with(And, I32, count, 64);
        let (source, target) = (self.select(I64, far, fill, shifted), self.select(I64, far, shifted, near));
        if op == ShiftLeft { Wide { low: source, high: target } } else { Wide { low: target, high: source } }
    }

    /// An `i32` 0 or 1.
    pub fn wide_compare(&mut self, condition: Condition, left: Wide, right: Wide) -> Operand {
        use Condition::*;
        let unsigned = match condition {
            Equal | NotEqual => {
                let difference = self.wide_binary(Xor, left, right);
                let any = self.word(Or, difference.low, difference.high);
                return self.compare(condition, I64, any, Operand::ZERO);
            }
            SignedLess => UnsignedLess,
            SignedLessEqual => UnsignedLessEqual,
            SignedGreater => UnsignedGreater,
            SignedGreaterEqual => UnsignedGreaterEqual,
            unsigned => unsigned,
        };
        let by_low = self.compare(unsigned, I64, left.low, right.low);
        let by_high = self.compare(condition, I64, left.high, right.high);
        let tied = self.compare(Equal, I64, left.high, right.high);
        self.select(I32, tied, by_low, by_high)
    }

    /// The wrapped result, and an `i32` 1 where the exact one does not fit.
    pub fn wide_overflowing(&mut self, op: OverflowOp, left: Wide, right: Wide) -> (Wide, Operand) {
        use OverflowOp::*;
        let wrapping = match op {
            SignedAdd | UnsignedAdd => Add,
            SignedSub | UnsignedSub => Sub,
            SignedMul | UnsignedMul => Mul,
        };
        let result = self.wide_binary(wrapping, left, right);
        let overflowed = match op {
            UnsignedAdd => self.wide_compare(Condition::UnsignedLess, result, left),
            UnsignedSub => self.wide_compare(Condition::UnsignedLess, left, right),
            SignedAdd | SignedSub => {
                let changed = self.word(Xor, left.high, result.high);
                let other = self.word(Xor, right.high, if op == SignedAdd { result.high } else { left.high });
                let both = self.word(And, changed, other);
                self.compare(Condition::SignedLess, I64, both, Operand::ZERO)
            }
            UnsignedMul => self.unsigned_product_overflows(left, right),
            SignedMul => self.signed_product_overflows(left, right),
        };
        (result, overflowed)
    }

    fn unsigned_product_overflows(&mut self, left: Wide, right: Wide) -> Operand {
        let (left_large, right_large) = (self.truth(I64, left.high), self.truth(I64, right.high));
        let mut overflowed = self.binary(And, I32, left_large, right_large);
        let mut high = self.word(UnsignedMulHigh, left.low, right.low);
        for (a, b) in [(left.low, right.high), (left.high, right.low)] {
            let cross = self.word(Mul, a, b);
            let in_product = self.overflows(OverflowOp::UnsignedMul, I64, a, b);
            let in_sum = self.overflows(OverflowOp::UnsignedAdd, I64, high, cross);
            high = self.word(Add, high, cross);
            overflowed = self.binary(Or, I32, overflowed, in_product);
            overflowed = self.binary(Or, I32, overflowed, in_sum);
        }
        overflowed
    }

    fn signed_product_overflows(&mut self, left: Wide, right: Wide) -> Operand {
        let signs = self.word(Xor, left.high, right.high);
        let negative = self.sign_mask(signs);
        let (left, right) = (self.wide_unary(UnaryOp::Abs, left), self.wide_unary(UnaryOp::Abs, right));
        let (magnitude, wrapped) = self.wide_overflowing(OverflowOp::UnsignedMul, left, right);
        // The greatest magnitude is 2^127 - 1, or for a negative product its complement, 2^127.
        let greatest = self.wide_constant(i128::MAX as u128);
        let greatest = self.wide_binary(Xor, greatest, Wide { low: negative, high: negative });
        let too_large = self.wide_compare(Condition::UnsignedGreater, magnitude, greatest);
        self.binary(Or, I32, wrapped, too_large)
    }

    pub fn wide_to_float(&mut self, to: Type, signed: bool, value: Wide) -> Operand {
        let (through, names) = match to {
            F16 | F32 => (F32, ["__floatuntisf", "__floattisf"]),
            F64 => (F64, ["__floatuntidf", "__floattidf"]),
            _ => (F128, ["__floatuntitf", "__floattitf"]),
        };
        let callee = self.library_function(names[usize::from(signed)]);
        let result = self.call(callee, &[Passing::I128], &[value.low, value.high], Passing::scalar(through));
        self.float_to_float(through, to, result)
    }

    pub fn float_to_wide(&mut self, from: Type, signed: bool, value: Operand) -> Wide {
        let (from, value) = self.promote_half(from, value);
        let names = match from {
            F32 => ["__fixunssfti", "__fixsfti"],
            F64 => ["__fixunsdfti", "__fixdfti"],
            _ => ["__fixunstfti", "__fixtfti"],
        };
        let callee = self.library_function(names[usize::from(signed)]);
        let low = self.call(callee, &[Passing::scalar(from)], &[value], Passing::I128);
        Wide { low, high: self.result(I64, 1) }
    }
}
