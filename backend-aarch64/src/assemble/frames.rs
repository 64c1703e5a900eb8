//! The `.cfi_` directives.

use mcc_middle::Position;

use super::cursor::Cursor;
use super::output::Place;
use super::{Result, Unit, register_named};
use crate::Error;
use crate::emit::{Mark, Unwind};
use crate::encode::Bank;

const OFFSETS: std::ops::Range<i64> = -(1 << 48)..1 << 48;
const FIRST_SIMD_NUMBER: u8 = 64;

/// What lies between `.cfi_startproc` and `.cfi_endproc`.
#[derive(Debug)]
pub(super) struct Frame {
    start: Place,
    origin: (Position, u32),
    marks: Vec<(u32, Mark)>,
    cfa_offset: i64,
    remembered_offsets: Vec<i64>,
}

impl Unit<'_> {
    pub(super) fn require_no_frame(&mut self) -> Result {
        self.frame
            .take()
            .map_or(Ok(()), |frame| Err(Error::invalid("`.cfi_startproc` has no `.cfi_endproc`").at(frame.origin)))
    }

    pub(super) fn frame_directive(&mut self, rule: &str, cursor: &mut Cursor) -> Result {
        let rule = match rule {
            "startproc" => return self.start_frame(),
            "endproc" => return self.end_frame(),
            "escape" => {
                return self.each(cursor, |unit, cursor| {
                    let byte = unit.constant_in(cursor, 0..256)?;
                    unit.add_rule(Unwind::Escape(byte))
                });
            }
            "def_cfa" => {
                Unwind::Cfa { register: self.register_and_comma(cursor)?, offset: self.set_cfa_offset(cursor, 0)? }
            }
            "def_cfa_offset" => Unwind::CfaOffset(self.set_cfa_offset(cursor, 0)?),
            "adjust_cfa_offset" => Unwind::CfaOffset(self.set_cfa_offset(cursor, self.cfa_offset()?)?),
            "def_cfa_register" => Unwind::CfaRegister(self.frame_register(cursor)?),
            "offset" => self.saved(cursor, 0)?,
            "rel_offset" => self.saved(cursor, self.cfa_offset()?)?,
            "register" => {
                Unwind::Moved { register: self.register_and_comma(cursor)?, to: self.frame_register(cursor)? }
            }
            "restore" => return self.rule_for_each(cursor, Unwind::Restored),
            "undefined" => return self.rule_for_each(cursor, Unwind::Undefined),
            "same_value" => Unwind::SameValue(self.frame_register(cursor)?),
            "remember_state" => Unwind::Remember,
            "restore_state" => Unwind::Recall,
            "negate_ra_state" | "window_save" => Unwind::ToggleSigned,
            _ => return Err(Error::unsupported(format!("the directive `.cfi_{rule}` is not supported"))),
        };
        self.add_rule(rule)
    }

    fn start_frame(&mut self) -> Result {
        if self.frame.is_some() || self.output.is_in_statement() {
            return Err(Error::invalid("`.cfi_startproc` is inside another function"));
        }
        let (start, origin) = (self.output.place(), self.origin);
        *self.frame = Some(Frame { start, origin, marks: Vec::new(), cfa_offset: 0, remembered_offsets: Vec::new() });
        Ok(())
    }

    fn end_frame(&mut self) -> Result {
        let end = self.output.place();
        let frame = self.frame.take().filter(|frame| frame.start.buffer == end.buffer);
        let (Some(frame), Some(piece)) = (frame, self.output.current().piece) else { return Err(outside_frame()) };
        self.object.add_frame(piece, frame.start.offset as u32..end.offset as u32, &frame.marks);
        Ok(())
    }

    fn add_rule(&mut self, rule: Unwind) -> Result {
        if self.output.is_in_statement() {
            self.output.mark(Mark::Unwind(rule));
            return Ok(());
        }
        let place = self.output.place();
        let frame = self.frame.as_mut().filter(|frame| frame.start.buffer == place.buffer).ok_or_else(outside_frame)?;
        match rule {
            Unwind::Remember => frame.remembered_offsets.push(frame.cfa_offset),
            Unwind::Recall => {
                let unmatched = || Error::invalid("`.cfi_restore_state` has no `.cfi_remember_state`");
                frame.cfa_offset = frame.remembered_offsets.pop().ok_or_else(unmatched)?;
            }
            _ => {}
        }
        frame.marks.push((place.offset as u32, Mark::Unwind(rule)));
        Ok(())
    }

    fn rule_for_each(&mut self, cursor: &mut Cursor, rule: fn(u8) -> Unwind) -> Result {
        self.each(cursor, |unit, cursor| unit.frame_register(cursor).and_then(|register| unit.add_rule(rule(register))))
    }

    fn cfa_offset(&self) -> Result<i64> {
        let unknown = || Error::unsupported("a relative `.cfi_` directive needs a `.cfi_startproc` in assembly");
        self.frame.as_ref().map(|frame| frame.cfa_offset).ok_or_else(unknown)
    }

    fn set_cfa_offset(&mut self, cursor: &mut Cursor, base: i64) -> Result<u64> {
        let offset = base.saturating_add(self.constant_in(cursor, OFFSETS)?);
        if let Some(frame) = self.frame {
            frame.cfa_offset = offset;
        }
        u64::try_from(offset).map_err(|_| Error::unsupported("the frame's offset is negative"))
    }

    fn saved(&mut self, cursor: &mut Cursor, base: i64) -> Result<Unwind> {
        let register = self.register_and_comma(cursor)?;
        let offset = self.constant_in::<i64>(cursor, OFFSETS)?.saturating_sub(base);
        if offset % 8 != 0 {
            return Err(Error::unsupported("a saved register's offset must be a multiple of 8"));
        }
        Ok(Unwind::Saved { register, offset })
    }

    /// A register's DWARF number.
    fn frame_register(&mut self, cursor: &mut Cursor) -> Result<u8> {
        let mut ahead = *cursor;
        let name = str::from_utf8(ahead.word()).ok().filter(|name| name.starts_with(char::is_alphabetic));
        let Some((bank, number)) = name.and_then(register_named) else { return self.constant_in(cursor, 0..128) };
        *cursor = ahead;
        Ok(if bank == Bank::Simd { FIRST_SIMD_NUMBER + number } else { number })
    }

    fn register_and_comma(&mut self, cursor: &mut Cursor) -> Result<u8> {
        let register = self.frame_register(cursor)?;
        cursor.expect(b',').map(|()| register)
    }
}

fn outside_frame() -> Error {
    Error::invalid("this directive has no `.cfi_startproc` in its section")
}
