//! What is known about the bits of integers, and what follows from it or from another comparison.

use super::graph::{Graph, Test};
use crate::build::fold::{self, extend, unsigned};
use crate::ir::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bits {
    /// The bits that may be set.
    pub ones: u64,
    /// The value is the sign extension of this many low bits.
    pub signed: u32,
}

pub fn low_mask(bits: u32) -> u64 {
    u64::MAX.unbounded_shr(64 - bits.min(64))
}

impl Bits {
    pub const UNKNOWN: Bits = Bits { ones: u64::MAX, signed: 64 };
    pub const NOTHING: Bits = Bits { ones: 0, signed: 1 };

    fn extended(bits: u32, signed: bool) -> Bits {
        if signed { Bits { ones: u64::MAX, signed: bits } } else { Bits::within(low_mask(bits)) }
    }

    fn within(ones: u64) -> Bits {
        Bits { ones, signed: 64 }
    }

    /// How many low bits may be set.
    pub fn length(self) -> u32 {
        64 - self.ones.leading_zeros()
    }

    #[inline]
    fn read_as(self, ty: Type) -> Bits {
        let ones = unsigned(ty, self.ones as i64);
        Bits { ones, signed: self.signed.min(ty.bits()).min(65 - ones.leading_zeros()) }
    }

    pub fn or(self, other: Bits) -> Bits {
        Bits { ones: self.ones | other.ones, signed: self.signed.max(other.signed) }
    }

    pub fn is_natural(self, ty: Type) -> bool {
        self.length() < ty.bits()
    }

    /// Whether the value equals the extension of its low `bits` bits.
    pub fn fits(self, bits: u32, signed: bool) -> bool {
        if signed { self.signed <= bits } else { self.length() <= bits }
    }

    /// The least and the greatest value, as signed.
    fn range(self, ty: Type) -> (i64, i64) {
        match self.is_natural(ty) {
            true => (0, self.ones.min(low_mask(self.signed - 1)) as i64),
            false => (i64::MIN >> (64 - self.signed), i64::MAX >> (64 - self.signed)),
        }
    }
}

impl Graph {
    #[inline]
    pub fn bits(&self, ty: Type, operand: Operand) -> Bits {
        let bits = match (operand.as_value(), self.as_integer(ty, operand)) {
            (Some(value), _) => self.nodes[value].bits,
            (_, Some(known)) => Bits { ones: known as u64, signed: 65 - (known ^ known >> 63).leading_zeros() },
            _ => Bits::UNKNOWN,
        };
        bits.read_as(ty)
    }

    /// What an instruction's operands say about its result.
    #[inline]
    pub fn infer_bits(&self, inst: &Inst) -> Bits {
        match *inst {
            Inst::Binary { op, ty, left, right } if ty.is_integer() => self.binary_bits(op, ty, left, right),
            Inst::Load { memory, flags, .. } if memory.is_integer() => {
                Bits::extended(memory.bits(), flags.contains(Access::SIGNED))
            }
            Inst::Compare { ty, .. } | Inst::Overflows { ty, .. } if !ty.is_vector() => Bits::within(1),
            Inst::Convert { conversion: Conversion::ZeroExtend, from, value, .. } => {
                Bits::within(self.bits(Type::I32, value).ones & low_mask(from.bits()))
            }
            Inst::Convert { conversion: Conversion::SignExtend, from, value, .. } => {
                Bits::extended(self.bits(Type::I32, value).signed.min(from.bits()), true)
            }
            Inst::ExtractBits { signed, width, .. } => Bits::extended(width.into(), signed),
            Inst::InsertBits { ty, low, width, into, .. } => {
                Bits::within(self.bits(ty, into).ones | low_mask(width.into()) << low)
            }
            Inst::Select { ty, then, otherwise, .. } if ty.is_integer() => {
                self.bits(ty, then).or(self.bits(ty, otherwise))
            }
            Inst::Unary { op, ty, value } if ty.is_integer() => match op {
                UnaryOp::Negate => Bits::extended(self.bits(ty, value).signed + 1, true),
                UnaryOp::Not => Bits::extended(self.bits(ty, value).signed, true),
                UnaryOp::LeadingZeros | UnaryOp::TrailingZeros | UnaryOp::LeadingSigns | UnaryOp::CountOnes => {
                    Bits::within(127)
                }
                _ => Bits::UNKNOWN,
            },
            _ => Bits::UNKNOWN,
        }
    }

    fn binary_bits(&self, op: BinaryOp, ty: Type, left: Operand, right: Operand) -> Bits {
        use BinaryOp::*;
        let (a, b) = (self.bits(ty, left), self.bits(ty, right));
        let count = self.as_integer(Type::I32, right).map(|count| count as u32 & (ty.bits() - 1));
        let (widest, common_zeros) = (a.signed.max(b.signed), (a.ones | b.ones).trailing_zeros());
        match (op, count) {
            (And, _) => Bits { ones: a.ones & b.ones, signed: widest },
            (Or | Xor, _) => a.or(b),
            (Add, _) => Bits { ones: low_mask(a.or(b).length() + 1) & !low_mask(common_zeros), signed: widest + 1 },
            (Sub, _) => Bits { ones: !low_mask(common_zeros), signed: widest + 1 },
            (Mul, _) => {
                let zeros = a.ones.trailing_zeros() + b.ones.trailing_zeros();
                Bits { ones: low_mask(a.length() + b.length()) & !low_mask(zeros), signed: a.signed + b.signed }
            }
            (ShiftLeft, Some(count)) => Bits { ones: a.ones << count, signed: a.signed + count },
            (UnsignedShiftRight, Some(count)) => Bits::within(a.ones >> count),
            (SignedShiftRight, _) => Bits::extended(a.signed.saturating_sub(count.unwrap_or(0)).max(1), true),
            (UnsignedShiftRight | UnsignedDiv, _) => Bits::within(low_mask(a.length())),
            _ => Bits::UNKNOWN,
        }
    }

    /// The outcome of a comparison, if its operands alone settle it.
    pub fn outcome(&self, test: Test) -> Option<bool> {
        let Test { condition, ty, left, right } = test;
        if !ty.is_integer() {
            return self.float_outcome(test, std::iter::empty());
        }
        if left == right {
            return Some(fold::compare(condition, 0, 0));
        }
        let known = self.as_integer(ty, right)?;
        if let Some(left) = self.as_integer(ty, left) {
            return Some(fold::compare(condition, left, known));
        }
        if let Condition::Equal | Condition::NotEqual = condition {
            let is_object = ty == Type::POINTER && matches!(left.kind(), OperandKind::Slot(_) | OperandKind::Symbol(_));
            if is_object && known == 0 || unsigned(ty, known) & !self.bits(ty, left).ones != 0 {
                return Some(condition == Condition::NotEqual);
            }
        }
        let (low, high) = self.bits(ty, left).range(ty);
        Span { first: low, last: high }.decides(ty, condition, known)
    }

    /// The outcome of `test`, if it follows from the `fact` that another comparison holds.
    pub fn implied(&self, mut fact: Test, test: Test) -> Option<bool> {
        if fact.left != test.left {
            fact = fact.swapped();
        }
        if fact.left != test.left || fact.ty != test.ty {
            return None;
        }
        if fact.right == test.right {
            if fact.condition == test.condition || fact.condition == test.condition.negated() {
                return Some(fact.condition == test.condition);
            }
            // Five pairs stand for all the ways in which two integers can be ordered, as signed and as unsigned.
            let pairs = [(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().filter(|_| test.ty.is_integer());
            let possible = pairs.filter(|&(left, right)| fold::compare(fact.condition, left, right));
            let mut outcomes = possible.map(|(left, right)| fold::compare(test.condition, left, right));
            if let Some(outcome) = outcomes.next().filter(|&first| outcomes.all(|other| other == first)) {
                return Some(outcome);
            }
        }
        let ty = Some(test.ty).filter(|ty| ty.is_integer())?;
        let span = Span::satisfying(ty, fact.condition, self.as_integer(ty, fact.right)?)?;
        span.decides(ty, test.condition, self.as_integer(ty, test.right)?)
    }
}

/// The integers from `first` up to `last`, which may wrap around.
#[derive(Clone, Copy)]
pub struct Span {
    pub first: i64,
    pub last: i64,
}

impl Span {
    /// The values that stand in this relation to a constant; `None` if none does.
    pub fn satisfying(ty: Type, condition: Condition, known: i64) -> Option<Span> {
        use Condition::*;
        let (min, max) = (extend(1 << (ty.bits() - 1), ty.bits(), true), low_mask(ty.bits() - 1) as i64);
        let (below, above) = (known.wrapping_sub(1), known.wrapping_add(1));
        let (first, last) = match condition {
            Equal => (known, known),
            NotEqual => (above, below),
            SignedLess if known != min => (min, below),
            SignedLessEqual => (min, known),
            SignedGreater if known != max => (above, max),
            SignedGreaterEqual => (known, max),
            UnsignedLess if known != 0 => (0, below),
            UnsignedLessEqual => (0, known),
            UnsignedGreater if known != -1 => (above, -1),
            UnsignedGreaterEqual => (known, -1),
            _ => return None,
        };
        Some(Span { first, last })
    }

    /// How far a value lies above the first.
    pub fn distance(self, ty: Type, value: i64) -> u64 {
        unsigned(ty, value.wrapping_sub(self.first))
    }

    fn contains(self, ty: Type, other: Span) -> bool {
        let [first, last, end] = [other.first, other.last, self.last].map(|value| self.distance(ty, value));
        first <= last && last <= end || end == low_mask(ty.bits())
    }

    fn decides(self, ty: Type, condition: Condition, known: i64) -> Option<bool> {
        let all = |condition| Span::satisfying(ty, condition, known).is_some_and(|span| span.contains(ty, self));
        if all(condition) { Some(true) } else { all(condition.negated()).then_some(false) }
    }
}
