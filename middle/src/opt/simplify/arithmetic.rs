//! Rules for sums, products and quotients.

use super::Simplifier;
use crate::build::fold;
use crate::ir::BinaryOp::*;
use crate::ir::*;

pub fn commutes(op: BinaryOp) -> bool {
    matches!(op, Add | Mul | And | Or | Xor | SignedMulHigh | UnsignedMulHigh)
}

impl Simplifier<'_> {
    /// Drops what the operation ignores, and puts a constant on the right and a fixed address on the left.
    pub(super) fn order_operands(&mut self, op: BinaryOp, ty: Type, left: &mut Operand, right: &mut Operand) {
        *left = self.read_as(ty, *left);
        *right = if op.is_shift() { self.low_bits(*right, ty.bits().ilog2()) } else { self.read_as(ty, *right) };
        if op.is_shift()
            && let Some(Inst::Binary { op: Sub, left: width, right: value, .. }) = self.graph.definition(*right)
            && self.graph.as_integer(Type::I32, width).is_some_and(|width| width % i64::from(ty.bits()) == 0)
        {
            *right = self.make(Inst::Unary { op: UnaryOp::Negate, ty: Type::I32, value });
        }
        let rank = |operand: Operand| match operand.kind() {
            OperandKind::Immediate(_) | OperandKind::Constant(_) => 2,
            OperandKind::Value(_) => 1,
            _ => 0,
        };
        if commutes(op) && rank(*left) > rank(*right) {
            std::mem::swap(left, right);
        }
    }

    pub(super) fn integer_binary(&mut self, op: BinaryOp, ty: Type, left: Operand, right: Operand) -> Option<Operand> {
        let known = self.graph.as_integer(ty, right);
        if let (Some(left), Some(right)) = (self.graph.as_integer(ty, left), known) {
            return fold::binary(op, ty, left, right).map(|result| self.graph.integer(ty, result));
        }
        match (op, known) {
            (Add, Some(known)) => self.add_constant(ty, left, known),
            (Add, None) => self.add(ty, left, right).or_else(|| self.add(ty, right, left)),
            (Sub, Some(known)) => Some(self.binary_with(Add, ty, left, known.wrapping_neg())),
            (Sub, None) => self.subtract(ty, left, right),
            (Mul, Some(known)) => self.multiply(ty, left, known),
            (SignedDiv | UnsignedDiv | SignedRem | UnsignedRem, _) => self.divide(op, ty, left, right),
            (SignedMulHigh | UnsignedMulHigh, Some(0)) => Some(Operand::ZERO),
            (And | Or | Xor, Some(known)) => self.mask(op, ty, left, known),
            (And | Or | Xor, None) => self.logical(op, ty, left, right),
            (_, Some(count)) if op.is_shift() => self.shift(op, ty, left, count),
            _ if op.is_shift() && left == Operand::ZERO || op == SignedShiftRight && left == Operand::small(-1) => {
                Some(left)
            }
            _ => None,
        }
    }

    /// A sum with a constant that may be looked through. The sum that another block has made for an edge may not,
    /// since its operand would then live on beside it.
    pub(super) fn as_offset(&self, ty: Type, operand: Operand) -> Option<(Operand, i64)> {
        let (base, offset) = self.as_binary_with(Add, ty, operand)?;
        let node = &self.graph.nodes[operand.as_value()?];
        (!node.is_argument || node.block == self.block || base.as_value().is_none()).then_some((base, offset))
    }

    fn add_constant(&mut self, ty: Type, left: Operand, known: i64) -> Option<Operand> {
        if known == 0 {
            return Some(left);
        }
        if let Some((minuend, subtrahend)) = self.as_binary(Sub, ty, left)
            && let Some(minuend) = self.graph.as_integer(ty, minuend)
        {
            let minuend = self.graph.integer(ty, minuend.wrapping_add(known));
            return Some(self.binary(Sub, ty, minuend, subtrahend));
        }
        let (base, earlier) = self.as_offset(ty, left)?;
        Some(self.binary_with(Add, ty, base, earlier.wrapping_add(known)))
    }

    fn as_negation(&self, ty: Type, operand: Operand) -> Option<Operand> {
        match self.graph.definition(operand)? {
            Inst::Unary { op: UnaryOp::Negate, ty: own, value } if own == ty => Some(value),
            _ => None,
        }
    }

    /// Tried with the operands in both orders.
    fn add(&mut self, ty: Type, one: Operand, other: Operand) -> Option<Operand> {
        if let Some(negated) = self.as_negation(ty, other) {
            return Some(self.binary(Sub, ty, one, negated));
        }
        if let Some((minuend, _)) = self.as_binary(Sub, ty, other).filter(|&(_, subtrahend)| subtrahend == one) {
            return Some(minuend);
        }
        // Constants move outwards, where they meet each other or become the offsets of loads and stores.
        let (base, offset) = self.as_offset(ty, one).filter(|_| self.graph.is_single_use(one))?;
        base.as_value()?;
        let sum = self.binary(Add, ty, base, other);
        Some(self.binary_with(Add, ty, sum, offset))
    }

    fn subtract(&mut self, ty: Type, left: Operand, right: Operand) -> Option<Operand> {
        if left == Operand::ZERO {
            return Some(self.make(Inst::Unary { op: UnaryOp::Negate, ty, value: right }));
        }
        if let Some(negated) = self.as_negation(ty, right) {
            return Some(self.binary(Add, ty, left, negated));
        }
        match (self.as_binary(Add, ty, left), self.as_binary(Sub, ty, right)) {
            (Some((one, other)), _) if one == right => return Some(other),
            (Some((one, other)), _) if other == right => return Some(one),
            (_, Some((one, other))) if one == left => return Some(other),
            _ => {}
        }
        let split = |operand| self.as_binary_with(Add, ty, operand).unwrap_or((operand, 0));
        let ((one, first), (other, second)) = (split(left), split(right));
        (one == other).then(|| self.graph.integer(ty, first.wrapping_sub(second)))
    }

    fn multiply(&mut self, ty: Type, left: Operand, known: i64) -> Option<Operand> {
        let bits = fold::unsigned(ty, known);
        match known {
            0 => return Some(Operand::ZERO),
            -1 => return Some(self.make(Inst::Unary { op: UnaryOp::Negate, ty, value: left })),
            _ if bits.is_power_of_two() => return Some(self.binary_with(ShiftLeft, ty, left, bits.ilog2().into())),
            _ => {}
        }
        if !self.graph.is_single_use(left) {
            return None;
        }
        let shifted = self.as_binary_with(ShiftLeft, ty, left).map(|(value, count)| (value, 1 << (count & 63)));
        match self.as_binary_with(Mul, ty, left).or(shifted) {
            Some((value, earlier)) => Some(self.binary_with(Mul, ty, value, known.wrapping_mul(earlier))),
            None => self.scale_offset(Mul, ty, left, known),
        }
    }

    /// `(index + constant) * size` in an address becomes `index * size + constant * size`.
    pub(super) fn scale_offset(&mut self, op: BinaryOp, ty: Type, left: Operand, scale: i64) -> Option<Operand> {
        let (index, offset) =
            self.as_offset(ty, left).filter(|_| ty == Type::POINTER && self.graph.is_single_use(left))?;
        let offset = fold::binary(op, ty, offset, scale).filter(|offset| (-256..4096).contains(offset))?;
        let scaled = self.binary_with(op, ty, index, scale);
        Some(self.binary_with(Add, ty, scaled, offset))
    }

    fn divide(&mut self, op: BinaryOp, ty: Type, left: Operand, right: Operand) -> Option<Operand> {
        let is_natural = |operand| self.graph.bits(ty, operand).is_natural(ty);
        let power = self.graph.as_integer(ty, right).map(|known| fold::unsigned(ty, known));
        Some(match (op, power.filter(|known| known.is_power_of_two())) {
            (SignedDiv | UnsignedDiv, Some(1)) => left,
            (SignedRem | UnsignedRem, Some(1)) => Operand::ZERO,
            (SignedDiv | SignedRem, _) if is_natural(left) && is_natural(right) => {
                self.binary(if op == SignedDiv { UnsignedDiv } else { UnsignedRem }, ty, left, right)
            }
            (UnsignedDiv, Some(power)) => self.binary_with(UnsignedShiftRight, ty, left, power.ilog2().into()),
            (UnsignedRem, Some(power)) => self.binary_with(And, ty, left, (power - 1) as i64),
            // The machine has no remainder, and the program often wants the quotient too.
            (SignedRem | UnsignedRem, None) => {
                let quotient = self.binary(if op == SignedRem { SignedDiv } else { UnsignedDiv }, ty, left, right);
                let product = self.binary(Mul, ty, quotient, right);
                self.binary(Sub, ty, left, product)
            }
            _ => return None,
        })
    }

    pub(super) fn unary(&mut self, op: UnaryOp, ty: Type, value: Operand) -> Option<Operand> {
        if ty.is_integer()
            && let Some(known) = self.graph.as_integer(ty, value)
        {
            return fold::unary(op, ty, known).map(|result| self.graph.integer(ty, result));
        }
        match (op, self.graph.definition(value)) {
            (UnaryOp::Negate | UnaryOp::Not | UnaryOp::SwapBytes, Some(Inst::Unary { op: inner, ty: own, value })) => {
                (inner == op && own == ty).then_some(value)
            }
            (UnaryOp::Negate, None) if ty.is_float() => {
                let bits = self.graph.as_bits(value)?;
                Some(self.graph.constant(ty, bits ^ 1 << (ty.bits() - 1)))
            }
            _ => None,
        }
    }

    pub(super) fn float_binary(&mut self, op: BinaryOp, ty: Type, left: Operand, right: Operand) -> Option<Operand> {
        let right = self.graph.as_bits(right).filter(|_| ty.is_float())?;
        let result = fold::float_binary(op, ty, self.graph.as_bits(left)?, right)?;
        Some(self.graph.constant(ty, result))
    }

    pub(super) fn overflows(&mut self, op: OverflowOp, ty: Type, left: Operand, right: Operand) -> Option<Operand> {
        let overflows = fold::overflows(op, ty, self.graph.as_integer(ty, left)?, self.graph.as_integer(ty, right)?);
        Some(Operand::small(overflows.into()))
    }
}
