//! Fills the fields of numeric operands.

use super::Argument;
use super::bind::{Binder, require};
use super::operators::Slot;
use crate::encode::form::{BitfieldSyntax, Field, Operand, Sense};
use crate::encode::{AddImm, FloatImm, LogicalImm, Precision, ShiftKind, Size, WideImm, Width, byte_mask, vector_imm8};

impl Binder<'_> {
    pub(super) fn immediate(&mut self, operand: Operand) -> Option<()> {
        let bits = match operand {
            Operand::Unsigned(lowest, length) => self.below(1 << length)? << lowest,
            Operand::Exactly(value) => require(self.integer()? == value.into()).map(|()| 0)?,
            Operand::FloatZero => require(self.float()?.to_bits() == 0).map(|()| 0)?,
            Operand::AddImm(sense) => self.add_immediate(sense)?,
            Operand::LogicalImm(sense) => self.mask(sense)?,
            Operand::MaskValue => self.mask(Sense::Same)?,
            Operand::WideImm => self.wide_immediate()?,
            Operand::WideValue(sense) => WideImm::new(self.register_value(sense)?)?.0,
            Operand::Bitfield(syntax) => self.bitfield(syntax)?,
            Operand::ExtractPosition => self.below(self.width().bits())? << 10 | (self.width() as u32) << 22,
            Operand::TestedBit => {
                let register = self.next_general(false)?;
                let bit = self.below(register.width.bits())?;
                (bit >> 5) << 31 | (bit & 31) << 19 | u32::from(register.number)
            }
            Operand::FractionBits => (64 - self.up_to(self.width().bits())?) << 10,
            Operand::FloatImm => self.float_immediate()? << 13,
            Operand::VectorFloatImm => vector_imm8(self.float_immediate()?),
            Operand::VectorImm { logical } => self.vector_immediate(logical)?,
            Operand::VectorByte => {
                let byte = self.byte()?;
                require(self.left_shift()?.unwrap_or(0) == 0).map(|()| byte)?
            }
            Operand::ByteMask => vector_imm8(byte_mask(self.integer()? as u64)?),
            Operand::LeftShift => self.below(self.element?.bits())? << 16,
            Operand::RightShift => (self.element?.bits() - self.up_to(self.element?.bits())?) << 16,
            Operand::ElementBits => require(self.integer()? == self.element?.bits().into()).map(|()| 0)?,
            Operand::BytePosition => self.below(8 << (self.word >> 30 & 1))? << 11,
            _ => unreachable!("{operand:?} is not numeric"),
        };
        self.fill(bits)
    }

    fn integer(&mut self) -> Option<i64> {
        if let Argument::Integer(value) = self.next()? { Some(value) } else { None }
    }

    /// A number from 0 to `limit - 1`.
    fn below(&mut self, limit: u32) -> Option<u32> {
        u32::try_from(self.integer()?).ok().filter(|&value| value < limit)
    }

    /// A number from 1 to `limit`.
    fn up_to(&mut self, limit: u32) -> Option<u32> {
        self.below(limit + 1).filter(|&value| value > 0)
    }

    fn float(&mut self) -> Option<f64> {
        match self.next()? {
            Argument::Float(value) => Some(value),
            Argument::Integer(value) => Some(value as f64),
            _ => None,
        }
    }

    fn float_immediate(&mut self) -> Option<u32> {
        Some(FloatImm::new(Precision::Double, self.float()?.to_bits())?.0)
    }

    /// The amount of a final `lsl`, if one is written.
    fn left_shift(&mut self) -> Option<Option<u32>> {
        match self.next() {
            None => Some(None),
            Some(Argument::Shift(ShiftKind::Lsl, amount)) => Some(Some(amount)),
            Some(_) => None,
        }
    }

    /// A number that fits the register, signed or not, as its bits.
    fn register_value(&mut self, sense: Sense) -> Option<u64> {
        let value = self.integer()?;
        let value = if sense == Sense::Opposite { !value } else { value };
        match self.width() {
            Width::X => Some(value as u64),
            Width::W => matches!(value >> 32, 0 | -1).then_some(value as u32 as u64),
        }
    }

    fn mask(&mut self, sense: Sense) -> Option<u32> {
        Some(LogicalImm::new(self.width(), self.register_value(sense)?)?.0)
    }

    fn add_immediate(&mut self, sense: Sense) -> Option<u32> {
        let (argument, shift) = (self.next()?, self.left_shift()?);
        let value = match (argument, sense) {
            (Argument::Integer(value), Sense::Same) => value as u64,
            (Argument::Integer(value @ ..0), Sense::Opposite) => value.wrapping_neg() as u64,
            (Argument::Symbolic(operator), Sense::Same) => {
                if matches!(shift, None | Some(0)) && self.relocate(operator, Slot::Add).is_some() {
                    return Some(AddImm::ZERO.0);
                }
                require(matches!(shift, None | Some(12)))?;
                return self.relocate(operator, Slot::AddHigh).map(|()| AddImm::SHIFTED_ZERO.0);
            }
            _ => return None,
        };
        let unshifted = AddImm::new(value)?.0;
        match shift {
            None => Some(unshifted),
            Some(0) if value < 1 << 12 => Some(unshifted),
            Some(12) if value < 1 << 12 => Some(unshifted | AddImm::SHIFTED_ZERO.0),
            Some(_) => None,
        }
    }

    fn wide_immediate(&mut self) -> Option<u32> {
        let halfwords = self.width().bits() / 16;
        if let [Argument::Symbolic(operator)] = *self.arguments {
            self.next();
            let index = (0..halfwords).find(|&index| self.relocate(operator, Slot::Halfword(index)).is_some())?;
            return Some(WideImm::halfword(0, index).0);
        }
        let (value, shift) = (self.below(1 << 16)?, self.left_shift()?.unwrap_or(0));
        require(shift % 16 == 0 && shift / 16 < halfwords)?;
        Some(WideImm::halfword(u64::from(value) << shift, shift / 16).0)
    }

    fn bitfield(&mut self, syntax: BitfieldSyntax) -> Option<u32> {
        let bits = self.width().bits();
        let first = self.below(bits)?;
        let (immr, imms) = match syntax {
            BitfieldSyntax::Raw => (first, self.below(bits)?),
            BitfieldSyntax::ShiftLeft => ((bits - first) % bits, bits - 1 - first),
            BitfieldSyntax::ShiftRight => (first, bits - 1),
            BitfieldSyntax::Extract => (first, first + self.up_to(bits - first)? - 1),
            BitfieldSyntax::Insert => ((bits - first) % bits, self.up_to(bits - first)? - 1),
        };
        Some((self.width() as u32) << 22 | immr << 16 | imms << 10)
    }

    fn byte(&mut self) -> Option<u32> {
        self.integer().filter(|value| (-128..256).contains(value)).map(|value| vector_imm8(value as u32 & 0xff))
    }

    fn vector_immediate(&mut self, logical: bool) -> Option<u32> {
        let Argument::Vector(number, shape) = self.next()? else { return None };
        let byte = self.byte()?;
        let cmode = match (shape.element, self.next().unwrap_or(Argument::Shift(ShiftKind::Lsl, 0))) {
            (Size::S, Argument::Shift(ShiftKind::Lsl, amount @ (0 | 8 | 16 | 24))) => amount / 4,
            (Size::H, Argument::Shift(ShiftKind::Lsl, amount @ (0 | 8))) => 0b1000 | (amount / 4),
            (Size::S, Argument::ShiftOnes(amount @ (8 | 16))) if !logical => 0b1100 | (amount / 16),
            _ => return None,
        };
        self.number(Field::D, number)?;
        Some(u32::from(shape.full) << 30 | cmode << 12 | byte)
    }
}
