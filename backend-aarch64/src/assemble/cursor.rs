//! Reads the tokens of one statement.

use super::template::ADDRESS_MARKER;
use super::{Result, quoted};
use crate::Error;

/// Every method first skips blanks.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a>(pub &'a [u8]);

pub(super) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'$' | ADDRESS_MARKER | 0x80..)
}

impl<'a> Cursor<'a> {
    pub fn rest(&mut self) -> &'a [u8] {
        self.0 = self.0.trim_ascii_start();
        self.0
    }

    pub fn peek(&mut self) -> Option<u8> {
        self.rest().first().copied()
    }

    pub fn is_at_end(&mut self) -> bool {
        self.rest().is_empty()
    }

    pub fn take(&mut self, byte: u8) -> bool {
        self.take_text(&[byte])
    }

    pub fn take_text(&mut self, text: &[u8]) -> bool {
        self.rest().strip_prefix(text).map(|rest| self.0 = rest).is_some()
    }

    pub fn take_rest(&mut self) -> &'a [u8] {
        self.take_while(|_| true)
    }

    pub fn take_while(&mut self, accepts: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = self.rest();
        let taken;
        (taken, self.0) = rest.split_at(rest.iter().position(|&byte| !accepts(byte)).unwrap_or(rest.len()));
        taken
    }

    /// A name or a number; empty if there is neither.
    pub fn word(&mut self) -> &'a [u8] {
        self.take_while(is_name_byte)
    }

    /// A symbol's name, which may be quoted.
    pub fn name(&mut self) -> Result<Vec<u8>> {
        match self.peek() {
            Some(b'"') => self.string(),
            Some(byte) if is_name_byte(byte) && !byte.is_ascii_digit() => Ok(self.word().to_vec()),
            _ => Err(self.expected("a name")),
        }
    }

    pub fn expected(&mut self, what: &str) -> Error {
        let place =
            if self.is_at_end() { "at the end of the line".to_owned() } else { format!("before {}", quoted(self.0)) };
        // Other assemblers know more syntax than this one.
        Error::unsupported(format!("expected {what} {place}"))
    }

    pub fn expect(&mut self, byte: u8) -> Result {
        if self.take(byte) { Ok(()) } else { Err(self.expected(&quoted(&[byte]))) }
    }

    pub fn expect_end(&mut self) -> Result {
        if self.is_at_end() { Ok(()) } else { Err(self.expected("the end of the line")) }
    }

    pub fn string(&mut self) -> Result<Vec<u8>> {
        self.expect(b'"')?;
        let mut bytes = Vec::new();
        while self.0.first() != Some(&b'"') {
            bytes.push(self.character().ok_or_else(|| Error::invalid("this string is never closed"))?);
        }
        self.0 = &self.0[1..];
        Ok(bytes)
    }

    /// The next byte of a string or character constant, even a blank.
    pub fn character(&mut self) -> Option<u8> {
        let first = *self.0.split_off_first()?;
        if first != b'\\' {
            return Some(first);
        }
        if self.0.first()?.is_ascii_digit() {
            return Some(self.digits(8, 3));
        }
        Some(match *self.0.split_off_first()? {
            b'x' | b'X' => self.digits(16, usize::MAX),
            b'b' => 0x08,
            b'f' => 0x0c,
            b'n' => b'\n',
            b'r' => b'\r',
            b't' => b'\t',
            b'v' => 0x0b,
            other => other,
        })
    }

    fn digits(&mut self, radix: u8, most: usize) -> u8 {
        let digits = self.0.iter().take(most).map_while(|&byte| char::from(byte).to_digit(radix.into()));
        let (count, value) =
            digits.fold((0, 0u8), |(count, value), digit| (count + 1, value.wrapping_mul(radix) | digit as u8));
        self.0 = &self.0[count..];
        value
    }

    /// A decimal number of any kind, if the operand is one.
    pub fn float<T: std::str::FromStr>(&mut self) -> Option<T> {
        let mut ahead = *self;
        let text = ahead.take_while(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'+' | b'-'));
        let value = str::from_utf8(text).ok()?.parse().ok()?;
        *self = ahead;
        Some(value)
    }
}
