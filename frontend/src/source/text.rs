//! A file made ready for lexing (translation phase 1), and its lines.

use std::sync::OnceLock;

use memchr::{memchr2, memmem, memrchr};

use super::{File, MAX_FILE_SIZE};
use crate::diagnostic::Diagnostic;

/// Newlines are counted ahead for each block of this size, and within a block on demand.
const BLOCK: usize = 512;

pub(crate) struct Text {
    pub file: File,
    /// The length of the byte-order mark.
    skipped: usize,
    /// The line that each block starts in.
    blocks: OnceLock<Vec<Line>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Line {
    /// Counted from 1.
    pub number: u32,
    pub start: u32,
}

impl Line {
    /// The line that `text[to]` is in, given that `text[from]` is in this one.
    fn advance(self, text: &[u8], from: usize, to: usize) -> Line {
        let span = &text[from..to];
        memrchr(b'\n', span)
            .map_or(self, |last| Line { number: self.number + count_newlines(span), start: (from + last + 1) as u32 })
    }
}

/// Counting in bytes lets the compiler use vectors.
fn count_newlines(text: &[u8]) -> u32 {
    let count = |chunk: &[u8]| chunk.iter().fold(0u8, |count, &byte| count + u8::from(byte == b'\n'));
    text.chunks(128).map(|chunk| u32::from(count(chunk))).sum()
}

impl Text {
    /// Text that needs no checking or conversion.
    pub fn verbatim(file: File) -> Text {
        Text { file, skipped: 0, blocks: OnceLock::new() }
    }

    /// The file's bytes are copied only if it has trigraphs or ends its lines in a lone carriage return.
    pub fn new(mut file: File, name: &str, trigraphs: bool) -> Result<Text, Diagnostic> {
        let refuse = |code, problem: &str| Diagnostic::error(code, format!("`{name}` {problem}"));
        match file.bytes() {
            [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
                return Err(refuse("invalid-encoding", "is saved as UTF-32").note("save it as UTF-8"));
            }
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [1..=255, 0, 1..=255, 0, ..] | [0, 1..=255, 0, 1..=255, ..] => {
                return Err(refuse("invalid-encoding", "is saved as UTF-16").note("save it as UTF-8"));
            }
            bytes if bytes.starts_with(b"\x7fELF") || bytes.starts_with(b"!<arch>\n") => {
                return Err(refuse("invalid-encoding", "is compiled code, not C source"));
            }
            bytes if bytes.len() > MAX_FILE_SIZE => {
                return Err(refuse("limit", &format!("is larger than {} MiB", MAX_FILE_SIZE >> 20)));
            }
            _ => {}
        }
        let bytes = file.bytes();
        if memchr2(b'\r', b'\n', bytes).is_some_and(|at| bytes[at] == b'\r' && !bytes[at..].contains(&b'\n')) {
            let converted: Vec<u8> = bytes.iter().map(|&byte| if byte == b'\r' { b'\n' } else { byte }).collect();
            file.bytes = Box::new(converted);
        }
        if trigraphs && let Some(converted) = replace_trigraphs(file.bytes()) {
            file.bytes = Box::new(converted);
        }
        let skipped = if file.bytes().starts_with(b"\xef\xbb\xbf") { 3 } else { 0 };
        Ok(Text { file, skipped, blocks: OnceLock::new() })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.file.bytes()[self.skipped..]
    }

    /// The line at `offset`, given the one at `known`.
    pub fn line_near(&self, known: usize, line: Line, offset: usize) -> Line {
        match offset.checked_sub(known) {
            Some(..BLOCK) => line.advance(self.bytes(), known, offset),
            None if offset >= line.start as usize => line,
            _ => self.line_at(offset),
        }
    }

    pub fn line_at(&self, offset: usize) -> Line {
        const FIRST: Line = Line { number: 1, start: 0 };
        let text = self.bytes();
        let block = offset / BLOCK;
        if block == 0 {
            return FIRST.advance(text, 0, offset);
        }
        let blocks = self.blocks.get_or_init(|| {
            let mut blocks = vec![FIRST];
            for block in 0..text.len() / BLOCK {
                blocks.push(blocks[block].advance(text, block * BLOCK, (block + 1) * BLOCK));
            }
            blocks
        });
        blocks[block].advance(text, block * BLOCK, offset)
    }
}

/// C17 5.2.1.1. `None` if there are none.
fn replace_trigraphs(text: &[u8]) -> Option<Vec<u8>> {
    const THIRD: &[u8] = b"=(/)'<!>-";
    const MEANING: &[u8] = b"#[\\]^{|}~";
    let finder = memmem::Finder::new(b"??");
    let (mut converted, mut copied, mut from) = (Vec::new(), 0, 0);
    while let Some(found) = finder.find(&text[from..]) {
        let at = from + found;
        from = at + 1;
        if let Some(index) = THIRD.iter().position(|third| text.get(at + 2) == Some(third)) {
            converted.extend_from_slice(&text[copied..at]);
            converted.push(MEANING[index]);
            copied = at + 3;
        }
    }
    (copied > 0).then(|| {
        converted.extend_from_slice(&text[copied..]);
        converted
    })
}
