//! Directives that emit bytes: numbers, strings, padding and literal pools.

use super::cursor::Cursor;
use super::expression::Expression;
use super::pending::Task;
use super::{Result, Unit};
use crate::Error;
use crate::emit::{LARGEST_FILE, Target, push_leb128, store_integer};
use crate::encode::{B, NOP, Reach, Size};

pub(super) const LARGEST_ALIGN: i64 = 1 << 28;
const LENGTHS: std::ops::Range<i64> = 0..LARGEST_FILE as i64;

impl Unit<'_> {
    /// Calls `item` for each element of a list that may be empty.
    pub(super) fn each(
        &mut self,
        cursor: &mut Cursor,
        mut item: impl FnMut(&mut Self, &mut Cursor) -> Result,
    ) -> Result {
        let mut has_more = !cursor.is_at_end();
        while has_more {
            item(self, cursor)?;
            has_more = cursor.take(b',');
        }
        Ok(())
    }

    pub(super) fn integers(&mut self, cursor: &mut Cursor, size: u8) -> Result {
        self.each(cursor, |unit, cursor| {
            let expression = unit.expression(cursor)?;
            unit.integer(expression, size)
        })
    }

    fn integer(&mut self, expression: Expression, size: u8) -> Result {
        let mut bytes = [0; 8];
        match expression {
            Expression::Constant(value) => store_integer(&mut bytes, size.into(), value)?,
            later => self.defer(Task::Data(size), later),
        }
        self.output.data(&bytes[..size.into()])
    }

    pub(super) fn raw_instructions(&mut self, cursor: &mut Cursor) -> Result {
        self.output.align_for_instruction()?;
        self.each(cursor, |unit, cursor| {
            let word: i64 = unit.constant_in(cursor, i32::MIN.into()..1 << 32)?;
            unit.emit_instruction(word as u32)
        })
    }

    pub(super) fn floats(&mut self, cursor: &mut Cursor, size: Size) -> Result {
        self.each(cursor, |unit, cursor| {
            let bits = if size == Size::S {
                cursor.float().map(|value: f32| value.to_bits().into())
            } else {
                cursor.float().map(f64::to_bits)
            };
            let bits = bits.ok_or_else(|| cursor.expected("a decimal number"))?;
            unit.output.data(&bits.to_le_bytes()[..size.bytes() as usize])
        })
    }

    pub(super) fn leb128(&mut self, cursor: &mut Cursor, signed: bool) -> Result {
        self.each(cursor, |unit, cursor| {
            let mut bytes = Vec::new();
            push_leb128(&mut bytes, unit.constant(cursor)?, signed);
            unit.output.data(&bytes)
        })
    }

    pub(super) fn strings(&mut self, cursor: &mut Cursor, terminator: &[u8]) -> Result {
        self.each(cursor, |unit, cursor| {
            unit.output.data(&cursor.string()?)?;
            while cursor.peek() == Some(b'"') {
                unit.output.data(&cursor.string()?)?;
            }
            unit.output.data(terminator)
        })
    }

    /// `, value`, where the value or both may be left out.
    fn optional_constant(&mut self, cursor: &mut Cursor) -> Result<Option<i64>> {
        if cursor.take(b',') && !matches!(cursor.peek(), None | Some(b',')) {
            self.constant(cursor).map(Some)
        } else {
            Ok(None)
        }
    }

    fn repeat(&mut self, count: u64, pattern: &[u8]) -> Result {
        let length = count * pattern.len() as u64;
        if pattern.iter().all(|&byte| byte == 0) {
            return self.output.zeros(length);
        }
        self.macros.charge(length)?;
        self.output.data(&pattern.repeat(count as usize))
    }

    /// `.space length, fill`
    pub(super) fn space(&mut self, cursor: &mut Cursor) -> Result {
        let length = self.constant_in(cursor, LENGTHS)?;
        let fill = self.optional_constant(cursor)?.unwrap_or(0);
        self.repeat(length, &[fill as u8])
    }

    /// `.fill count, size, value`; only four bytes of the value count.
    pub(super) fn fill(&mut self, cursor: &mut Cursor) -> Result {
        let count = self.constant_in(cursor, LENGTHS)?;
        let size = self.optional_constant(cursor)?.unwrap_or(1).clamp(0, 8) as usize;
        let value = u64::from(self.optional_constant(cursor)?.unwrap_or(0) as u32);
        self.repeat(count, &value.to_le_bytes()[..size])
    }

    /// A number of bytes that is a power of two; zero means one.
    pub(super) fn alignment(&mut self, cursor: &mut Cursor) -> Result<u32> {
        let align = self.constant_in::<u32>(cursor, 0..LARGEST_ALIGN + 1)?.max(1);
        if align.is_power_of_two() {
            Ok(align)
        } else {
            Err(Error::invalid(format!("alignment {align} is not a power of two")))
        }
    }

    /// `.balign bytes, fill, most` or `.p2align power, fill, most`
    pub(super) fn align_directive(&mut self, cursor: &mut Cursor, is_power: bool) -> Result {
        let powers = 0..i64::from(LARGEST_ALIGN.ilog2()) + 1;
        let align = if is_power { 1 << self.constant_in::<u32>(cursor, powers)? } else { self.alignment(cursor)? };
        let (fill, most) = (self.optional_constant(cursor)?, self.optional_constant(cursor)?);
        self.align(align, fill, most.filter(|&most| most > 0).unwrap_or(i64::MAX))
    }

    pub(super) fn align(&mut self, align: u32, fill: Option<i64>, most: i64) -> Result {
        let buffer = self.output.current();
        buffer.align = buffer.align.max(align);
        let padding = u64::from(buffer.size.wrapping_neg() % align);
        if padding as i64 > most {
            return Ok(());
        }
        if fill.is_some() || !buffer.is_executable {
            return self.repeat(padding, &[fill.unwrap_or(0) as u8]);
        }
        self.macros.charge(padding)?;
        self.output.zeros(padding % 4)?;
        (0..padding / 4).try_for_each(|_| self.output.instruction(NOP.word()))
    }

    /// Reads the value of `ldr =`, and returns the address that it will have.
    pub(super) fn literal(&mut self, cursor: &mut Cursor, size: Size) -> Result<Expression> {
        if !matches!(size, Size::S | Size::D) {
            return Err(Error::unsupported("`=` needs a register of 32 or 64 bits"));
        }
        let (value, label) = (self.expression(cursor)?, self.anonymous_name());
        self.output.current().literals.push((label, size.bytes() as u8, value));
        Ok(self.expressions.address(Target::Name(label)))
    }

    /// `.ltorg`
    pub(super) fn place_literals(&mut self) -> Result {
        for (label, size, value) in std::mem::take(&mut self.output.current().literals) {
            if !self.output.is_in_statement() {
                self.align(size.into(), Some(0), i64::MAX)?;
            }
            self.place_label(label);
            self.integer(value, size)?;
        }
        Ok(())
    }

    /// Places a statement's literals at its end, behind a branch.
    pub(super) fn place_literals_in_line(&mut self) -> Result {
        let length: i64 = self.output.current().literals.iter().map(|&(_, size, _)| i64::from(size)).sum();
        if length > 0 {
            let distance = Reach::Branch26.field(4 + length).ok_or_else(|| Error::invalid("too many literals"))?;
            self.output.instruction(B.word() | distance)?;
        }
        self.place_literals()
    }

    pub(super) fn place_all_literals(&mut self) -> Result {
        self.output.section_ids().try_for_each(|id| {
            self.output.select(id);
            self.place_literals()
        })
    }
}
