//! Which bits of an instruction each operand occupies.

use super::names;
use crate::encode::Reach;
use crate::encode::form::{ElementField, Field, Form, LaneField, LengthRule, Operand, SizeRule, WidthRule};

const SF: u32 = 1 << 31;
const Q: u32 = 1 << 30;
const IMM8: u32 = bits(16, 3) | bits(5, 5);

const fn bits(lowest: u8, length: u8) -> u32 {
    ((1 << length) - 1) << lowest
}

impl Form {
    /// The bits that no operand changes.
    pub fn fixed_mask(&self) -> u32 {
        !self.operands().iter().fold(0, |mask, &operand| mask | operand_mask(operand))
    }
}

fn operand_mask(operand: Operand) -> u32 {
    let [d, n, m] = [Field::D, Field::N, Field::M].map(|field| field.place(31));
    match operand {
        Operand::Elements(field, _) => match field {
            ElementField::Size(lowest) => bits(lowest, 2),
            ElementField::Sz(_) => bits(22, 1),
            ElementField::Immh => bits(19, 4),
            ElementField::Imm5 => m,
            ElementField::Transfer => SF | Q | bits(23, 1),
            ElementField::Pair => SF | Q,
        },
        Operand::UpperHalf => Q,
        Operand::ConditionSuffix => bits(0, 4),
        Operand::OrderingSuffix => bits(22, 2),
        Operand::ReleaseSuffix => bits(22, 1),
        Operand::SizeSuffix => SF | Q,
        Operand::General(field, rule) | Operand::GeneralOrSp(field, rule) => field.place(31) | width_mask(rule),
        Operand::GeneralPair(field) => field.place(31) | Q,
        Operand::StackMove => SF | d | n,
        Operand::Shifted { .. } => bits(22, 2) | m | bits(10, 6),
        Operand::Extended => m | bits(10, 6),
        Operand::Scalar(field, size) => field.place(31) | size_mask(size),
        Operand::Vector(field, _, length) | Operand::List(field, _, _, length) => {
            field.place(31) | if length == LengthRule::Q { Q } else { 0 }
        }
        Operand::Lane(field, _, LaneField::Imm4) => field.place(31) | bits(11, 4),
        Operand::Lane(field, _, LaneField::Hlm) => field.place(31) | bits(21, 1) | bits(11, 1),
        Operand::Lane(field, _, LaneField::Imm5 | LaneField::One) => field.place(31),
        Operand::LaneList(_) => Q | bits(14, 2) | bits(10, 3) | d,
        Operand::Unsigned(lowest, length) => bits(lowest, length),
        Operand::Exactly(_) | Operand::FloatZero | Operand::ElementBits => 0,
        Operand::AddImm(_) | Operand::LogicalImm(_) | Operand::MaskValue | Operand::Bitfield(_) => bits(10, 13),
        Operand::WideImm | Operand::WideValue(_) => bits(5, 18),
        Operand::ExtractPosition => bits(22, 1) | bits(10, 6),
        Operand::TestedBit => SF | bits(19, 5) | d,
        Operand::FractionBits => bits(10, 6),
        Operand::FloatImm => bits(13, 8),
        Operand::VectorFloatImm | Operand::VectorByte | Operand::ByteMask => IMM8,
        Operand::VectorImm { .. } => Q | IMM8 | bits(12, 4) | d,
        Operand::LeftShift | Operand::RightShift => bits(16, 7),
        Operand::BytePosition => bits(11, 4),
        Operand::Condition | Operand::InvertedCondition => bits(12, 4),
        Operand::Named(set) => names::mask(set),
        Operand::Target(reach) => reach.mask(),
        Operand::Page => Reach::Adr.mask(),
        Operand::Base => n,
        Operand::Address => bits(24, 1) | bits(10, 12) | n,
        Operand::UnscaledAddress => bits(12, 9) | n,
        Operand::PairAddress => bits(23, 2) | bits(15, 7) | n,
        Operand::PairOffset => bits(15, 7) | n,
        Operand::ListAddress { .. } => bits(23, 1) | m | n,
    }
}

fn width_mask(rule: WidthRule) -> u32 {
    match rule {
        WidthRule::Bit(bit) => bits(bit, 1),
        WidthRule::NotBit22 => bits(22, 1),
        WidthRule::W | WidthRule::X | WidthRule::Suffixed | WidthRule::Element => 0,
    }
}

fn size_mask(rule: SizeRule) -> u32 {
    match rule {
        SizeRule::Precision(lowest) => bits(lowest, 2),
        SizeRule::OtherPrecision | SizeRule::OfGeneral => bits(22, 2),
        SizeRule::Fixed(_) | SizeRule::Element | SizeRule::Doubled => 0,
    }
}
