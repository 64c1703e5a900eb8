//! Matches written arguments against one form and fills its fields: the driver, suffixes and registers.

use object::elf::RelocationType;

use super::operators::{self, Slot};
use super::{Argument, Encoding, General, names};
use crate::encode::form::{ElementField, Field, Form, LaneField, LengthRule, Operand, SizeRule, WidthRule};
use crate::encode::{Arrangement, ExtendKind, Precision, Shift, ShiftKind, Size, Width, imm5, structure_lane};

/// Each method takes its arguments from the front, and returns `None` if they do not fit.
pub(super) struct Binder<'a> {
    pub arguments: &'a [Argument],
    suffix: &'a [u8],
    pub word: u32,
    /// The shared bits that an operand has decided.
    decided: u32,
    element_field: Option<(ElementField, u8)>,
    pub element: Option<Size>,
    /// The number of registers in the list, if there is one.
    pub list_length: u32,
    names_sp: bool,
    relocation: Option<RelocationType>,
}

pub(super) fn bind(form: &Form, suffix: &[u8], arguments: &[Argument]) -> Option<Encoding> {
    let mut binder = Binder::new(form, suffix, arguments);
    for &operand in form.operands() {
        binder.operand(operand)?;
    }
    if let (Some((_, allowed)), Some(element)) = (binder.element_field, binder.element) {
        require(allowed == u8::MAX || u32::from(allowed) >> (2 * element.log2() + (binder.word >> 30 & 1)) & 1 != 0)?;
    }
    binder.arguments.is_empty().then_some((binder.word, binder.relocation))
}

pub(super) fn takes_suffix(form: &Form, suffix: &[u8]) -> bool {
    let mut binder = Binder::new(form, suffix, &[]);
    let mut suffixes = form.operands().iter().take_while(|operand| operand.is_suffix());
    suffixes.all(|&operand| binder.suffix(operand).is_some()) && binder.suffix.is_empty()
}

pub(super) fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

impl<'a> Binder<'a> {
    fn new(form: &Form, suffix: &'a [u8], arguments: &'a [Argument]) -> Self {
        Self {
            arguments,
            suffix,
            word: form.bits,
            decided: 0,
            element_field: None,
            element: None,
            list_length: 0,
            names_sp: false,
            relocation: None,
        }
    }

    pub fn next(&mut self) -> Option<Argument> {
        self.arguments.split_off_first().copied()
    }

    pub fn fill(&mut self, bits: u32) -> Option<()> {
        self.word |= bits;
        Some(())
    }

    /// Sets a field that other operands may set too.
    pub fn agree(&mut self, lowest: u32, length: u32, value: u32) -> Option<()> {
        let (mask, bits) = (((1 << length) - 1) << lowest, value << lowest);
        require((self.word ^ bits) & mask & self.decided == 0)?;
        self.decided |= mask;
        self.fill(bits)
    }

    pub fn relocate(&mut self, operator: &str, slot: Slot) -> Option<()> {
        self.relocation = Some(operators::relocation(operator, slot)?);
        Some(())
    }

    /// What `sf` says.
    pub fn width(&self) -> Width {
        if self.word >> 31 == 0 { Width::W } else { Width::X }
    }

    fn operand(&mut self, operand: Operand) -> Option<()> {
        match operand {
            _ if operand.is_suffix() => self.suffix(operand),
            Operand::Elements(field, allowed) => {
                self.element_field = Some((field, allowed));
                Some(())
            }
            Operand::General(field, rule) => self.general(field, rule, false),
            Operand::GeneralOrSp(field, rule) => self.general(field, rule, true),
            Operand::GeneralPair(field) => {
                let [Argument::General(first), Argument::General(second), ..] = *self.arguments else { return None };
                require(first.number % 2 == 0 && second == General { number: first.number + 1, ..first })?;
                self.general(field, WidthRule::Bit(30), false)?;
                self.next().map(drop)
            }
            Operand::StackMove => {
                self.general(Field::D, WidthRule::Bit(31), true)?;
                self.general(Field::N, WidthRule::Bit(31), true)?;
                require(self.names_sp)
            }
            Operand::Shifted { rotates } => {
                self.general(Field::M, WidthRule::Bit(31), false)?;
                match self.next() {
                    None => Some(()),
                    Some(Argument::Shift(kind, amount)) if rotates || kind != ShiftKind::Ror => {
                        self.fill(Shift::new(self.width(), kind, amount)?.0)
                    }
                    Some(_) => None,
                }
            }
            Operand::Extended => self.extended(),
            Operand::Scalar(..)
            | Operand::Vector(..)
            | Operand::Lane(..)
            | Operand::List(..)
            | Operand::LaneList(_) => {
                let argument = self.next()?;
                self.simd(operand, argument)
            }
            Operand::Condition | Operand::InvertedCondition => {
                let Argument::Word(word) = self.next()? else { return None };
                let (condition, inverts) =
                    (names::condition_named(word.as_bytes())?, operand == Operand::InvertedCondition);
                require(!inverts || condition < crate::encode::Condition::Al as u32)?;
                self.fill((condition ^ u32::from(inverts)) << 12)
            }
            Operand::Named(set) => {
                let argument = self.next()?;
                self.fill(names::encode(set, argument)?)
            }
            Operand::Target(reach) => self.target(reach),
            Operand::Page => self.page(),
            Operand::Base => self.base_alone(),
            Operand::Address => self.address(),
            Operand::UnscaledAddress => self.unscaled_address(),
            Operand::PairAddress => self.pair_address(true),
            Operand::PairOffset => self.pair_address(false),
            Operand::ListAddress { by_element } => self.list_address(by_element),
            _ => self.immediate(operand),
        }
    }

    fn take_suffix(&mut self, letter: u8) -> bool {
        self.suffix.strip_prefix(&[letter]).map(|rest| self.suffix = rest).is_some()
    }

    fn suffix(&mut self, operand: Operand) -> Option<()> {
        match operand {
            Operand::UpperHalf => {
                let is_upper = self.take_suffix(b'2');
                self.agree(30, 1, is_upper.into())
            }
            Operand::ConditionSuffix => {
                self.take_suffix(b'.');
                let condition = names::condition_named(std::mem::take(&mut self.suffix))?;
                self.fill(condition)
            }
            Operand::OrderingSuffix | Operand::ReleaseSuffix => {
                let acquires = operand == Operand::OrderingSuffix && self.take_suffix(b'a');
                let releases = self.take_suffix(b'l');
                self.fill(u32::from(acquires) << 23 | u32::from(releases) << 22)
            }
            _ if self.take_suffix(b'b') => self.agree(30, 2, Size::B.log2()),
            _ if self.take_suffix(b'h') => self.agree(30, 2, Size::H.log2()),
            _ => self.agree(31, 1, 1),
        }
    }

    pub fn number(&mut self, field: Field, number: u8) -> Option<()> {
        self.fill(field.place(number.into()))
    }

    /// The next argument, which must be a general register other than the wrong register 31.
    pub fn next_general(&mut self, takes_sp: bool) -> Option<General> {
        let Argument::General(register) = self.next()? else { return None };
        self.names_sp |= register.is_sp;
        (register.number != 31 || register.is_sp == takes_sp).then_some(register)
    }

    pub fn general(&mut self, field: Field, rule: WidthRule, takes_sp: bool) -> Option<()> {
        let General { number, width, .. } = self.next_general(takes_sp)?;
        let is_x = width == Width::X;
        match rule {
            WidthRule::W => require(!is_x),
            WidthRule::X => require(is_x),
            WidthRule::Bit(bit) => self.agree(bit.into(), 1, is_x.into()),
            WidthRule::NotBit22 => self.agree(22, 1, (!is_x).into()),
            WidthRule::Suffixed if self.word >> 31 == 0 => require(!is_x),
            WidthRule::Suffixed => self.agree(30, 1, is_x.into()),
            WidthRule::Element => require(is_x == (self.element? == Size::D)),
        }?;
        self.number(field, number)
    }

    fn extended(&mut self) -> Option<()> {
        let register = self.next_general(false)?;
        // Next to the stack pointer, `lsl` or nothing stands for the extension that changes nothing.
        let whole = if self.width() == Width::X { ExtendKind::Uxtx } else { ExtendKind::Uxtw };
        let is_plain = self.names_sp && register.width == self.width();
        let (kind, amount) = match self.next() {
            Some(Argument::Extend(kind, amount)) => (kind, amount.unwrap_or(0)),
            Some(Argument::Shift(ShiftKind::Lsl, amount)) if is_plain => (whole, amount),
            None if is_plain => (whole, 0),
            _ => return None,
        };
        let takes_all = matches!(kind, ExtendKind::Uxtx | ExtendKind::Sxtx);
        require(register.width == self.width() || self.width() == Width::X && !takes_all)?;
        self.number(Field::M, register.number)?;
        self.fill(crate::encode::Extend::new(kind, amount)?.0)
    }

    fn simd(&mut self, operand: Operand, argument: Argument) -> Option<()> {
        match (operand, argument) {
            (Operand::Scalar(field, rule), Argument::Scalar(number, size)) => {
                self.size(rule, size)?;
                self.number(field, number)
            }
            (Operand::Vector(field, size, length), Argument::Vector(number, shape)) => {
                self.shape(size, length, shape)?;
                self.number(field, number)
            }
            (Operand::Lane(field, rule, index), Argument::Lane(number, element, lane)) => {
                self.size(rule, element)?;
                require(element < Size::Q && lane < 16 >> element.log2())?;
                self.fill(lane_bits(index, number, element, lane)?)?;
                self.number(field, number)
            }
            (Operand::List(field, wanted, size, length), Argument::List { first, count, shape }) if count == wanted => {
                self.list_length = count.into();
                self.shape(size, length, shape)?;
                self.number(field, first)
            }
            (Operand::LaneList(wanted), Argument::LaneList { first, count, element, lane }) if count == wanted => {
                require(element < Size::Q && lane < 16 >> element.log2())?;
                (self.list_length, self.element) = (count.into(), Some(element));
                self.fill(structure_lane(element, lane))?;
                self.number(Field::D, first)
            }
            _ => None,
        }
    }

    fn shape(&mut self, size: SizeRule, length: LengthRule, shape: Arrangement) -> Option<()> {
        self.size(size, shape.element)?;
        match length {
            LengthRule::Q => self.agree(30, 1, shape.full.into()),
            LengthRule::Half => require(!shape.full),
            LengthRule::Full => require(shape.full),
        }
    }

    fn size(&mut self, rule: SizeRule, size: Size) -> Option<()> {
        match rule {
            SizeRule::Fixed(wanted) => require(size == wanted),
            SizeRule::Element => self.elements(size),
            SizeRule::Doubled => self.elements(Size::ALL[(size as usize).checked_sub(1)?]),
            SizeRule::Precision(lowest) => self.agree(lowest.into(), 2, Precision::from_size(size)? as u32),
            SizeRule::OtherPrecision => {
                let precision = Precision::from_size(size)? as u32;
                require(precision != self.word >> 15 & 3)?;
                self.agree(22, 2, precision)
            }
            SizeRule::OfGeneral => {
                self.agree(22, 2, Precision::from_size(size)? as u32)?;
                if size == Size::H { Some(()) } else { self.agree(31, 1, (size == Size::D).into()) }
            }
        }
    }

    fn elements(&mut self, size: Size) -> Option<()> {
        if let Some(earlier) = self.element.replace(size) {
            return require(earlier == size);
        }
        let log2 = size.log2();
        let bits = match self.element_field?.0 {
            ElementField::Transfer => (log2 & 3) << 30 | (log2 >> 2) << 23,
            ElementField::Pair => log2.checked_sub(2)? << 30,
            _ if size == Size::Q => return None,
            ElementField::Size(lowest) => log2 << lowest,
            ElementField::Sz(smaller) => log2.checked_sub(smaller.log2()).filter(|&bit| bit < 2)? << 22,
            ElementField::Immh => size.bits() << 16,
            ElementField::Imm5 => imm5(size, 0),
        };
        self.fill(bits)
    }
}

fn lane_bits(field: LaneField, register: u8, element: Size, lane: u32) -> Option<u32> {
    let offset = lane << element.log2();
    match field {
        LaneField::Imm5 => Some(imm5(element, lane)),
        LaneField::Imm4 => Some(offset << 11),
        LaneField::One => (lane == 1).then_some(0),
        // A halfword's index takes the register's highest bit.
        LaneField::Hlm => {
            (element != Size::H || register < 16).then_some((offset >> 3) << 11 | (offset >> 1 & 3) << 20)
        }
    }
}
