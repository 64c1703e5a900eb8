//! Reads a word's fields back into arguments.

use std::sync::LazyLock;

use object::elf::RelocationType;

use super::Argument::{self, Close, Integer, Open, Writeback};
use super::argument::{EXTENDS, SHIFTS};
use super::{General, Instruction, Word, encode, names, operator_of};
use crate::encode::form::{
    BitfieldSyntax, ElementField, Field, Form, LaneField, LengthRule, Operand, Sense, SizeRule, WidthRule,
};
use crate::encode::{Arrangement, ExtendKind, FloatImm, LogicalImm, PairOp, ShiftKind, Size, TransferOp, Width, forms};

/// The bits by which forms are looked up.
const GROUP: u32 = 0x3f << 24;

/// For each value of the group's bits, the forms that allow it, with the mask of their fixed bits.
static BY_GROUP: LazyLock<Vec<Vec<(u32, &Form)>>> = LazyLock::new(|| {
    let masked: Vec<_> = forms().map(|form| (form.fixed_mask(), form)).collect();
    let allowing = |group: u32| masked.iter().filter(move |(mask, form)| (form.bits ^ group << 24) & mask & GROUP == 0);
    (0..=GROUP >> 24).map(|group| allowing(group).copied().collect()).collect()
});

/// The preferred spelling of `word` under a relocation or none, and its form.
pub fn decode(word: u32, relocation: Option<RelocationType>) -> Option<(Instruction, &'static Form)> {
    let operator = match relocation {
        Some(kind) => Some(operator_of(kind)?),
        None => None,
    };
    let group = &BY_GROUP[((word & GROUP) >> 24) as usize];
    group.iter().filter(|(mask, form)| (word ^ form.bits) & mask == 0).find_map(|&(_, form)| {
        let instruction = decode_as(form, word, operator)?;
        (encode(&instruction) == Some((word, relocation))).then_some((instruction, form))
    })
}

/// Reads `word` as `form` without checking that it is one.
pub(super) fn decode_as(form: &Form, word: u32, operator: Option<&'static str>) -> Option<Instruction> {
    let instruction = Instruction { mnemonic: Word::new(form.mnemonic())?, arguments: Default::default() };
    let mut decoder = Decoder { word, operator, element: Size::B, list_length: 0, instruction };
    form.operands().iter().try_for_each(|&operand| decoder.operand(operand))?;
    Some(decoder.instruction)
}

/// It need not check what it reads, since the result is encoded again.
struct Decoder {
    word: u32,
    operator: Option<&'static str>,
    element: Size,
    list_length: u32,
    instruction: Instruction,
}

impl Decoder {
    fn bits(&self, lowest: u32, length: u32) -> u32 {
        self.word >> lowest & ((1 << length) - 1)
    }

    fn is_set(&self, bit: u32) -> bool {
        self.bits(bit, 1) != 0
    }

    fn signed(&self, lowest: u32, length: u32) -> i64 {
        ((self.word as i32) << (32 - lowest - length) >> (32 - length)).into()
    }

    fn push(&mut self, argument: Argument) {
        self.instruction.arguments.push(argument);
    }

    fn integer(&mut self, value: impl Into<i64>) {
        self.push(Integer(value.into()));
    }

    /// The symbolic argument if there is one, and otherwise `value`.
    fn relocatable(&self, value: i64) -> Argument {
        self.operator.map_or(Integer(value), Argument::Symbolic)
    }

    fn left_shift(&mut self, amount: u32) {
        if amount != 0 {
            self.push(Argument::Shift(ShiftKind::Lsl, amount));
        }
    }

    fn register_bits(&self) -> u32 {
        32 << self.bits(31, 1)
    }

    fn number(&self, field: Field) -> u8 {
        self.bits(field.place(1).trailing_zeros(), 5) as u8
    }

    fn general(&mut self, field: Field, rule: WidthRule, takes_sp: bool) {
        let is_x = match rule {
            WidthRule::W => false,
            WidthRule::X => true,
            WidthRule::Bit(bit) => self.is_set(bit.into()),
            WidthRule::NotBit22 => !self.is_set(22),
            WidthRule::Suffixed => self.bits(30, 2) == Size::D.log2(),
            WidthRule::Element => self.element == Size::D,
        };
        let (number, width) = (self.number(field), if is_x { Width::X } else { Width::W });
        self.push(Argument::General(General { number, width, is_sp: takes_sp && number == 31 }));
    }

    fn size(&self, rule: SizeRule) -> Option<Size> {
        let precision = |lowest| [Some(Size::S), Some(Size::D), None, Some(Size::H)][self.bits(lowest, 2) as usize];
        match rule {
            SizeRule::Fixed(size) => Some(size),
            SizeRule::Element => Some(self.element),
            SizeRule::Doubled => Size::ALL.get(self.element as usize + 1).copied(),
            SizeRule::Precision(lowest) => precision(lowest.into()),
            SizeRule::OtherPrecision | SizeRule::OfGeneral => precision(22),
        }
    }

    fn shape(&self, size: SizeRule, length: LengthRule) -> Option<Arrangement> {
        let full = length == LengthRule::Full || length == LengthRule::Q && self.is_set(30);
        Some(Arrangement { element: self.size(size)?, full })
    }

    fn operand(&mut self, operand: Operand) -> Option<()> {
        match operand {
            _ if operand.is_suffix() => self.suffix(operand)?,
            Operand::Elements(field, _) => self.element = *Size::ALL.get(self.element_log2(field)? as usize)?,
            Operand::General(field, rule) => self.general(field, rule, false),
            Operand::GeneralOrSp(field, rule) => self.general(field, rule, true),
            Operand::GeneralPair(field) => {
                self.general(field, WidthRule::Bit(30), false);
                let &Argument::General(first) = self.instruction.arguments.last()? else { return None };
                self.push(Argument::General(General { number: first.number | 1, ..first }));
            }
            Operand::StackMove => {
                self.general(Field::D, WidthRule::Bit(31), true);
                self.general(Field::N, WidthRule::Bit(31), true);
            }
            Operand::Shifted { .. } => {
                self.general(Field::M, WidthRule::Bit(31), false);
                match SHIFTS[self.bits(22, 2) as usize].1 {
                    ShiftKind::Lsl => self.left_shift(self.bits(10, 6)),
                    kind => self.push(Argument::Shift(kind, self.bits(10, 6))),
                }
            }
            Operand::Extended => self.extended(),
            Operand::Scalar(field, size) => self.push(Argument::Scalar(self.number(field), self.size(size)?)),
            Operand::Vector(field, size, length) => {
                self.push(Argument::Vector(self.number(field), self.shape(size, length)?))
            }
            Operand::Lane(field, size, index) => self.lane(field, self.size(size)?, index),
            Operand::List(field, count, size, length) => {
                self.list_length = count.into();
                self.push(Argument::List { first: self.number(field), count, shape: self.shape(size, length)? });
            }
            Operand::LaneList(count) => {
                let offset = self.bits(30, 1) << 3 | self.bits(10, 3);
                let log2 = self.bits(14, 2) + (self.bits(15, 1) & offset);
                (self.list_length, self.element) = (count.into(), Size::ALL[log2 as usize]);
                self.push(Argument::LaneList {
                    first: self.number(Field::D),
                    count,
                    element: self.element,
                    lane: offset >> log2,
                });
            }
            Operand::Condition | Operand::InvertedCondition => {
                let condition = self.bits(12, 4) ^ u32::from(operand == Operand::InvertedCondition);
                self.push(Argument::Word(Word::new(names::condition_name(condition))?));
            }
            Operand::Named(set) => self.push(names::decode(set, self.word)?),
            Operand::Target(reach) => self.push(self.relocatable(reach.distance(self.word))),
            Operand::Page => self.push(Argument::Symbolic(self.operator?)),
            Operand::Base
            | Operand::Address
            | Operand::UnscaledAddress
            | Operand::PairAddress
            | Operand::PairOffset
            | Operand::ListAddress { .. } => self.address(operand),
            _ => self.immediate(operand)?,
        }
        Some(())
    }

    fn suffix(&mut self, operand: Operand) -> Option<()> {
        let letter = |bit, letter: &'static [u8]| if self.is_set(bit) { letter } else { b"" };
        let parts: [&[u8]; 2] = match operand {
            Operand::UpperHalf => [letter(30, b"2"), b""],
            Operand::ConditionSuffix => [b".", names::condition_name(self.word)],
            Operand::OrderingSuffix | Operand::ReleaseSuffix => [letter(23, b"a"), letter(22, b"l")],
            _ => [[b"b".as_slice(), b"h", b"", b""][self.bits(30, 2) as usize], b""],
        };
        parts.iter().try_for_each(|part| self.instruction.mnemonic.push(part))
    }

    fn element_log2(&self, field: ElementField) -> Option<u32> {
        Some(match field {
            ElementField::Size(lowest) => self.bits(lowest.into(), 2),
            ElementField::Sz(smaller) => smaller.log2() + self.bits(22, 1),
            ElementField::Immh => self.bits(19, 4).checked_ilog2()?,
            ElementField::Imm5 => self.bits(16, 5).trailing_zeros(),
            ElementField::Transfer => TransferOp::size_in(self.word).log2(),
            ElementField::Pair => 2 + self.bits(30, 2),
        })
    }

    fn extended(&mut self) {
        let (kind, amount) = (EXTENDS[self.bits(13, 3) as usize].1, self.bits(10, 3));
        let takes_all = matches!(kind, ExtendKind::Uxtx | ExtendKind::Sxtx);
        let names_sp = self
            .instruction
            .arguments
            .iter()
            .any(|argument| matches!(argument, Argument::General(register) if register.is_sp));
        self.general(Field::M, if takes_all { WidthRule::Bit(31) } else { WidthRule::W }, false);
        if names_sp && kind == ExtendKind::Uxtx && self.is_set(31) {
            self.left_shift(amount);
        } else {
            self.push(Argument::Extend(kind, (amount != 0).then_some(amount)));
        }
    }

    fn lane(&mut self, field: Field, element: Size, index: LaneField) {
        let offset = match index {
            LaneField::Imm5 => self.bits(17, 4),
            LaneField::Imm4 => self.bits(11, 4),
            LaneField::Hlm => self.bits(11, 1) << 3 | self.bits(20, 2) << 1,
            LaneField::One => element.bytes(),
        };
        let registers = if index == LaneField::Hlm && element == Size::H { 16 } else { 32 };
        self.push(Argument::Lane(self.number(field) % registers, element, offset >> element.log2()));
    }

    /// Pushes a register's whole value, as a signed number.
    fn register_value(&mut self, value: u64) {
        self.integer(if self.is_set(31) || (value as u32) < 0xffff_0000 {
            value as i64
        } else {
            (value as i32).into()
        });
    }

    fn immediate(&mut self, operand: Operand) -> Option<()> {
        let all = u64::MAX >> (64 - self.register_bits());
        let imm8 = self.bits(16, 3) << 5 | self.bits(5, 5);
        match operand {
            Operand::Unsigned(lowest, length) => self.integer(self.bits(lowest.into(), length.into())),
            Operand::Exactly(value) => self.integer(value),
            Operand::FloatZero => self.push(Argument::Float(0.0)),
            Operand::AddImm(Sense::Opposite) | Operand::LogicalImm(Sense::Opposite) => return None,
            Operand::AddImm(Sense::Same) => {
                self.push(self.relocatable(self.bits(10, 12).into()));
                self.left_shift(12 * self.bits(22, 1));
            }
            Operand::LogicalImm(Sense::Same) | Operand::MaskValue => {
                self.register_value(LogicalImm::value_in(self.word)? & all)
            }
            Operand::WideImm => {
                self.push(self.relocatable(self.bits(5, 16).into()));
                self.left_shift(if self.operator.is_some() { 0 } else { 16 * self.bits(21, 2) });
            }
            Operand::WideValue(sense) => {
                let value = u64::from(self.bits(5, 16)) << (16 * self.bits(21, 2));
                self.register_value(if sense == Sense::Same { value } else { !value & all });
            }
            Operand::Bitfield(syntax) => self.bitfield(syntax),
            Operand::ExtractPosition => self.integer(self.bits(10, 6)),
            Operand::TestedBit => {
                self.general(Field::D, WidthRule::Bit(31), false);
                self.integer(self.bits(31, 1) << 5 | self.bits(19, 5));
            }
            Operand::FractionBits => self.integer(64 - self.bits(10, 6)),
            Operand::FloatImm => self.push(Argument::Float(FloatImm(self.bits(13, 8)).value())),
            Operand::VectorFloatImm => self.push(Argument::Float(FloatImm(imm8).value())),
            Operand::VectorImm { .. } => {
                let element = if self.bits(14, 2) == 0b10 { Size::H } else { Size::S };
                self.push(Argument::Vector(
                    self.number(Field::D),
                    self.shape(SizeRule::Fixed(element), LengthRule::Q)?,
                ));
                self.integer(imm8);
                match self.bits(14, 2) {
                    0b11 => self.push(Argument::ShiftOnes(8 << self.bits(12, 1))),
                    _ => self.left_shift(8 * self.bits(13, 2)),
                }
            }
            Operand::VectorByte => self.integer(imm8),
            Operand::ByteMask => {
                self.integer(i64::from_le_bytes(std::array::from_fn(|byte| 255 * (imm8 >> byte & 1) as u8)))
            }
            Operand::LeftShift => self.integer(self.bits(16, 7) - self.element.bits()),
            Operand::RightShift => self.integer(2 * self.element.bits() - self.bits(16, 7)),
            Operand::ElementBits => self.integer(self.element.bits()),
            Operand::BytePosition => self.integer(self.bits(11, 4)),
            _ => unreachable!("{operand:?} is not numeric"),
        }
        Some(())
    }

    fn bitfield(&mut self, syntax: BitfieldSyntax) {
        let [bits, immr, imms] = [self.register_bits(), self.bits(16, 6), self.bits(10, 6)].map(i64::from);
        let (first, second) = match syntax {
            BitfieldSyntax::Raw => (immr, Some(imms)),
            BitfieldSyntax::ShiftLeft => (bits - 1 - imms, None),
            BitfieldSyntax::ShiftRight => (immr, None),
            BitfieldSyntax::Extract => (immr, Some(imms + 1 - immr)),
            BitfieldSyntax::Insert => ((bits - immr) % bits, Some(imms + 1)),
        };
        self.instruction.arguments.extend([first].into_iter().chain(second).map(Integer));
    }

    fn address(&mut self, operand: Operand) {
        self.push(Open);
        self.general(Field::N, WidthRule::X, true);
        // Single and paired transfers number their modes alike: 1 is post-indexed, and 3 pre-indexed.
        let (offset, mode) = match operand {
            Operand::Address if self.is_set(24) => {
                (self.relocatable(i64::from(self.bits(10, 12)) << TransferOp::size_in(self.word).log2()), 0)
            }
            Operand::Address if self.is_set(21) => return self.index(),
            Operand::Address | Operand::UnscaledAddress => (Integer(self.signed(12, 9)), self.bits(10, 2)),
            Operand::PairAddress | Operand::PairOffset => {
                (Integer(self.signed(15, 7) << PairOp::size_in(self.word).log2()), self.bits(23, 2))
            }
            Operand::ListAddress { by_element } if self.is_set(23) => {
                let each = if by_element { self.element.bytes() } else { 8 << self.bits(30, 1) };
                match self.number(Field::M) {
                    31 => (Integer((each * self.list_length).into()), 1),
                    number => (Argument::General(General { number, width: Width::X, is_sp: false }), 1),
                }
            }
            _ => (Integer(0), 0),
        };
        let rest: &[Argument] = match mode {
            1 => &[Close, offset],
            3 => &[offset, Close, Writeback],
            _ if offset == Integer(0) => &[Close],
            _ => &[offset, Close],
        };
        self.instruction.arguments.extend_from_slice(rest);
    }

    fn index(&mut self) {
        self.general(Field::M, WidthRule::Bit(13), false);
        let amount = self.is_set(12).then(|| TransferOp::size_in(self.word).log2());
        match (EXTENDS[self.bits(13, 3) as usize].1, amount) {
            (ExtendKind::Uxtx, None) => {}
            (ExtendKind::Uxtx, Some(amount)) => self.push(Argument::Shift(ShiftKind::Lsl, amount)),
            (kind, amount) => self.push(Argument::Extend(kind, amount)),
        }
        self.push(Close);
    }
}
