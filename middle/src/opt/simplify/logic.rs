//! Rules for bitwise operations, shifts and bit-fields.

use super::Simplifier;
use crate::build::fold::{self, unsigned};
use crate::ir::BinaryOp::*;
use crate::ir::*;
use crate::opt::bits::low_mask;

impl Simplifier<'_> {
    /// `And`, `Or` or `Xor` with a constant.
    pub(super) fn mask(&mut self, op: BinaryOp, ty: Type, left: Operand, known: i64) -> Option<Operand> {
        let (ones, mask) = (self.graph.bits(ty, left).ones, unsigned(ty, known));
        match op {
            And if ones & !mask == 0 => return Some(left),
            And if ones & mask == 0 => return Some(Operand::ZERO),
            Or | Xor if mask == 0 => return Some(left),
            Or if ones & !mask == 0 => return Some(self.graph.integer(ty, known)),
            Xor if known == -1 => return Some(self.make(Inst::Unary { op: UnaryOp::Not, ty, value: left })),
            Xor if known == 1
                && ty == Type::I32
                && matches!(self.graph.definition(left), Some(Inst::Compare { .. })) =>
            {
                return Some(self.make(Inst::Compare { condition: Condition::Equal, ty, left, right: Operand::ZERO }));
            }
            _ => {}
        }
        if let Some((value, earlier)) = self.as_binary_with(op, ty, left) {
            return Some(self.binary_with(op, ty, value, fold::binary(op, ty, earlier, known)?));
        }
        if op != And {
            return None;
        }
        let unaffected = self.as_binary_with(Or, ty, left).filter(|&(_, set)| set & known == 0).map(|(value, _)| value);
        let simpler = unaffected.unwrap_or_else(|| self.low_bits(left, 64 - mask.leading_zeros()));
        (simpler != left && self.is_readable(ty, simpler)).then(|| self.binary_with(And, ty, simpler, known))
    }

    pub(super) fn logical(&mut self, op: BinaryOp, ty: Type, left: Operand, right: Operand) -> Option<Operand> {
        if left == right {
            return Some(if op == Xor { Operand::ZERO } else { left });
        }
        if op == And {
            return (self.graph.bits(ty, left).ones & self.graph.bits(ty, right).ones == 0).then_some(Operand::ZERO);
        }
        self.rotation(op, ty, left, right).or_else(|| self.rotation(op, ty, right, left))
    }

    /// `x << n | x >> (width - n)`.
    fn rotation(&mut self, op: BinaryOp, ty: Type, high: Operand, low: Operand) -> Option<Operand> {
        let (value, up) = self.as_binary(ShiftLeft, ty, high)?;
        let (_, down) = self.as_binary(UnsignedShiftRight, ty, low).filter(|&(other, _)| other == value)?;
        let is_whole_turns = |count: i64| count % i64::from(ty.bits()) == 0;
        let complements = |one: Operand, other: Operand| match self.graph.definition(one) {
            Some(Inst::Unary { op: UnaryOp::Negate, value, .. }) => self.are_same_count(ty, value, other),
            Some(Inst::Binary { op: Sub, left, right, .. }) => {
                self.are_same_count(ty, right, other)
                    && self.graph.as_integer(Type::I32, left).is_some_and(is_whole_turns)
            }
            _ => false,
        };
        let rotates = match (self.graph.as_integer(Type::I32, up), self.graph.as_integer(Type::I32, down)) {
            (Some(up), Some(down)) => is_whole_turns(up + down) && !is_whole_turns(up),
            // With a count of zero, `Xor` would cancel the two.
            _ => op == Or && (complements(up, down) || complements(down, up)),
        };
        rotates.then(|| self.binary(RotateRight, ty, value, down))
    }

    fn are_same_count(&self, ty: Type, one: Operand, other: Operand) -> bool {
        self.low_bits(one, ty.bits().ilog2()) == other
    }

    pub(super) fn shift(&mut self, op: BinaryOp, ty: Type, value: Operand, count: i64) -> Option<Operand> {
        let (width, bits) = (i64::from(ty.bits()), self.graph.bits(ty, value));
        if !(1..width).contains(&count) {
            return Some(if count == 0 { value } else { self.binary_with(op, ty, value, count & (width - 1)) });
        }
        match op {
            SignedShiftRight if bits.is_natural(ty) => {
                return Some(self.binary_with(UnsignedShiftRight, ty, value, count));
            }
            UnsignedShiftRight if bits.ones >> count == 0 => return Some(Operand::ZERO),
            _ => {}
        }
        if let Some((source, earlier)) = self.as_binary_with(op, ty, value).filter(|_| op != RotateRight) {
            return Some(match (earlier & (width - 1)) + count {
                total if total < width || op == SignedShiftRight => {
                    self.binary_with(op, ty, source, total.min(width - 1))
                }
                _ => Operand::ZERO,
            });
        }
        match (op, self.graph.definition(value)?) {
            (ShiftLeft, Inst::Binary { op: SignedShiftRight | UnsignedShiftRight, ty: own, left, right }) => {
                let is_undone = own == ty && self.graph.as_integer(Type::I32, right) == Some(count);
                is_undone.then(|| self.binary_with(And, ty, left, -1 << count))
            }
            (ShiftLeft, _) => self.scale_offset(op, ty, value, count),
            (SignedShiftRight | UnsignedShiftRight, Inst::Binary { op: ShiftLeft, .. }) => {
                let (source, up) =
                    self.as_binary_with(ShiftLeft, ty, value).filter(|&(_, up)| (0..=count).contains(&up))?;
                let (signed, low, width) = (op == SignedShiftRight, (count - up) as u8, (width - count) as u8);
                Some(self.make(Inst::ExtractBits { ty, signed, low, width, value: source }))
            }
            (UnsignedShiftRight, Inst::InsertBits { ty: own, low, width: length, value: field, .. }) => {
                let is_top_field = own == ty && i64::from(low) == count && i64::from(low + length) == width;
                is_top_field.then(|| self.zero_extended(ty, length.into(), field))
            }
            _ => None,
        }
    }

    /// The low bits of an operand that is an `i32` unless more than 32 are wanted.
    fn zero_extended(&mut self, ty: Type, bits: u32, mut value: Operand) -> Operand {
        let from = if bits > 32 { Type::I64 } else { Type::I32 };
        value = self.binary_with(And, from, value, low_mask(bits) as i64);
        self.extend(from, ty, false, value)
    }

    pub(super) fn extract(&mut self, ty: Type, signed: bool, low: u8, width: u8, value: Operand) -> Option<Operand> {
        if let Some(known) = self.graph.as_integer(ty, value) {
            return Some(self.graph.integer(ty, fold::extend(known >> low, width.into(), signed)));
        }
        if low == 0 && !signed {
            return Some(self.binary_with(And, ty, value, low_mask(width.into()) as i64));
        }
        if low == 0 && self.graph.bits(ty, value).fits(width.into(), true) {
            return Some(value);
        }
        if let Some(from) = Type::integer(u32::from(width) / 8).filter(|_| low == 0 && width.is_multiple_of(8)) {
            return Some(self.extend(from, ty, true, value));
        }
        match self.graph.definition(value)? {
            Inst::InsertBits { low: start, width: length, into, value: field, .. } => {
                if (start, length) == (low, width) && !signed {
                    return Some(self.zero_extended(ty, width.into(), field));
                }
                let is_apart = start + length <= low || low + width <= start;
                is_apart.then(|| self.make(Inst::ExtractBits { ty, signed, low, width, value: into }))
            }
            _ => None,
        }
    }

    pub(super) fn insert(
        &mut self,
        ty: Type,
        low: u8,
        width: u8,
        into: &mut Operand,
        value: &mut Operand,
    ) -> Option<Operand> {
        let field = (low_mask(width.into()) << low) as i64;
        *value = self.low_bits(*value, width.into());
        if u32::from(low + width) == ty.bits() {
            // Putting the top of a value back where it came from changes nothing.
            let kept = self.low_bits(*into, low.into());
            if self.as_binary_with(UnsignedShiftRight, ty, *value) == Some((kept, low.into())) {
                return Some(kept);
            }
            *into = if self.is_readable(ty, kept) { kept } else { *into };
        }
        let inserted = self.graph.as_integer(ty, *value)? << low & field;
        (inserted == 0 || inserted == field || self.graph.as_integer(ty, *into).is_some()).then(|| {
            let cleared = if inserted == field { *into } else { self.binary_with(And, ty, *into, !field) };
            self.binary_with(Or, ty, cleared, inserted)
        })
    }
}
