//! Fills the fields of branch targets and memory operands.

use super::Argument::{self, Close, Integer, Open, Symbolic, Writeback};
use super::bind::{Binder, require};
use super::operators::Slot;
use crate::encode::form::{Field, WidthRule};
use crate::encode::{
    Address, BL, ExtendKind, IndexKind, Indexing, LDR_LITERAL_W, PRFM, PairAddress, PairOp, Reach, ShiftKind,
    TransferOp, Width,
};

impl Binder<'_> {
    /// A number is a distance from the instruction.
    pub(super) fn target(&mut self, reach: Reach) -> Option<()> {
        let is_load = self.word >> 27 & 0b111 == LDR_LITERAL_W.0 >> 27;
        let slot = match reach {
            Reach::Branch26 if self.word == BL.0 => Slot::Call,
            Reach::Branch26 => Slot::Jump,
            Reach::Branch19 if is_load => Slot::Literal,
            Reach::Branch19 => Slot::ConditionalJump,
            Reach::Branch14 => Slot::TestJump,
            Reach::Adr => Slot::Adr,
        };
        match self.next()? {
            Integer(distance) => self.fill(reach.field(distance)?),
            Symbolic(operator) => self.relocate(operator, slot),
            _ => None,
        }
    }

    pub(super) fn page(&mut self) -> Option<()> {
        let Symbolic(operator) = self.next()? else { return None };
        self.relocate(operator, Slot::Page)
    }

    /// Takes `[Xn`.
    fn base(&mut self) -> Option<()> {
        require(self.next()? == Open)?;
        self.general(Field::N, WidthRule::X, true)
    }

    /// Takes what follows the base in an address with a numeric offset or none.
    fn offset(&mut self) -> Option<(Indexing, i64)> {
        match *std::mem::take(&mut self.arguments) {
            [Close] => Some((Indexing::Offset, 0)),
            [Integer(offset), Close] => Some((Indexing::Offset, offset)),
            [Integer(offset), Close, Writeback] => Some((Indexing::Pre, offset)),
            [Close, Integer(offset)] => Some((Indexing::Post, offset)),
            _ => None,
        }
    }

    pub(super) fn base_alone(&mut self) -> Option<()> {
        self.base()?;
        require(self.offset()? == (Indexing::Offset, 0))
    }

    pub(super) fn unscaled_address(&mut self) -> Option<()> {
        self.base()?;
        let (Indexing::Offset, offset) = self.offset()? else { return None };
        self.fill(Address::unscaled(Indexing::Offset, offset)?.0)
    }

    pub(super) fn address(&mut self) -> Option<()> {
        let size = TransferOp::size_in(self.word);
        let is_prefetch = self.word >> 22 == PRFM.encode(Address(0)).0 >> 22;
        self.base()?;
        let address = match *self.arguments {
            [Symbolic(operator), Close] => {
                self.arguments = &[];
                self.relocate(operator, Slot::Access(size)).map(|()| Address::BASE)?
            }
            [Argument::General(_), ..] => self.index(size.log2())?,
            _ => match self.offset()? {
                (Indexing::Offset, offset) => Address::offset(size, offset)?,
                (indexing, offset) => Address::unscaled(indexing, offset).filter(|_| !is_prefetch)?,
            },
        };
        self.fill(address.0)
    }

    fn index(&mut self, scale: u32) -> Option<Address> {
        let index = self.next_general(false)?;
        let (kind, amount) = match (index.width, std::mem::take(&mut self.arguments)) {
            (Width::X, [Close]) => (IndexKind::X, None),
            (Width::X, &[Argument::Shift(ShiftKind::Lsl, amount), Close]) => (IndexKind::X, Some(amount)),
            (Width::X, &[Argument::Extend(ExtendKind::Sxtx, amount), Close]) => (IndexKind::Sxtx, amount),
            (Width::W, &[Argument::Extend(ExtendKind::Sxtw, amount), Close]) => (IndexKind::Sxtw, amount),
            (Width::W, &[Argument::Extend(ExtendKind::Uxtw, amount), Close]) => (IndexKind::Uxtw, amount),
            _ => return None,
        };
        require(amount.is_none_or(|amount| amount == 0 || amount == scale))?;
        self.number(Field::M, index.number)?;
        Some(Address::indexed(kind, amount == Some(scale)))
    }

    /// A pair that is not `temporal` has mode zero, and no writeback.
    pub(super) fn pair_address(&mut self, temporal: bool) -> Option<()> {
        const MODE: u32 = 0b11 << 23;
        self.base()?;
        let (indexing, offset) = self.offset()?;
        let address = PairAddress::new(PairOp::size_in(self.word), indexing, offset)?.0;
        require(temporal || indexing == Indexing::Offset)?;
        self.fill(if temporal { address } else { address & !MODE })
    }

    pub(super) fn list_address(&mut self, by_element: bool) -> Option<()> {
        const ADVANCES: u32 = 1 << 23;
        self.base()?;
        require(self.next()? == Close)?;
        let each = if by_element { self.element?.bytes() } else { 8 << (self.word >> 30 & 1) };
        let step = match self.next() {
            None => return Some(()),
            Some(Integer(bytes)) if bytes == (each * self.list_length).into() => 31,
            Some(Argument::General(step)) if step.width == Width::X && step.number < 31 => step.number,
            Some(_) => return None,
        };
        self.number(Field::M, step)?;
        self.fill(ADVANCES)
    }
}
