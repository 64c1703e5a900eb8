//! Splits text into statements, without their comments.

use std::ops::Range;

use super::Result;
use crate::Error;

pub(super) struct Statements {
    text: Vec<u8>,
    /// Each statement that is not blank, and the line on which it starts.
    list: Vec<(Range<usize>, u32)>,
}

impl Statements {
    pub fn new(source: &[u8]) -> Result<Self> {
        let mut this = Self { text: Vec::with_capacity(source.len()), list: Vec::new() };
        let (mut rest, mut start, mut line, mut first_line) = (source, 0, 1, 1);
        while !rest.is_empty() {
            let line_length = || rest.iter().position(|&byte| byte == b'\n').unwrap_or(rest.len());
            let length = match rest {
                [end @ (b'\n' | b';'), ..] => {
                    this.end_statement(start, first_line);
                    line += u32::from(*end == b'\n');
                    (start, first_line) = (this.text.len(), line);
                    1
                }
                [b'/', b'/', ..] => line_length(),
                [b'#', ..] if this.text.len() == start => line_length(),
                [b'/', b'*', body @ ..] => {
                    let unclosed = || Error { line, ..Error::invalid("this comment is never closed") };
                    let length = body.windows(2).position(|pair| pair == b"*/").ok_or_else(unclosed)?;
                    line += body[..length].iter().filter(|&&byte| byte == b'\n').count() as u32;
                    if this.text.len() == start {
                        first_line = line;
                    } else {
                        this.text.push(b' ');
                    }
                    length + 4
                }
                [byte, ..] if byte.is_ascii_whitespace() && this.text.len() == start => 1,
                _ => {
                    let length = token_length(rest);
                    this.text.extend_from_slice(&rest[..length]);
                    length
                }
            };
            rest = &rest[length..];
        }
        this.end_statement(start, first_line);
        Ok(this)
    }

    fn end_statement(&mut self, start: usize, line: u32) {
        if start < self.text.len() {
            self.list.push((start..self.text.len(), line));
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&[u8], u32)> {
        self.list.iter().map(|(range, line)| (self.text[range.clone()].trim_ascii_end(), *line))
    }
}

/// The length of the string or character constant that starts `text`, or else 1. None goes past its line.
pub(super) fn token_length(text: &[u8]) -> usize {
    match text {
        [b'"', ..] => {
            let mut length = 1;
            loop {
                match text[length..] {
                    [] | [b'\n', ..] => return length,
                    [b'"', ..] => return length + 1,
                    [b'\\', next, ..] if next != b'\n' => length += 2,
                    _ => length += 1,
                }
            }
        }
        [b'\'', b'\n', ..] | [b'\'', b'\\', b'\n', ..] => 1,
        [b'\'', b'\\', _, b'\'', ..] => 4,
        [b'\'', b'\\', _, ..] | [b'\'', _, b'\'', ..] => 3,
        [b'\'', _, ..] => 2,
        _ => 1,
    }
}
