//! Cuts the source lines that a diagnostic points at out of their files, made safe to print.

use std::fmt::Write;
use std::ops::Range;

use bstr::ByteSlice;
use codespan_reporting::files::{Error, Files};

use crate::source::Spot;

/// Of a longer line only a part is shown.
const WIDTH: usize = 200;

/// Appends `text` with what could steer a terminal, or is not UTF-8, written out.
pub(super) fn printable(text: &[u8], out: &mut String) {
    for chunk in text.utf8_chunks() {
        for character in chunk.valid().chars() {
            let reorders_text = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
            if reorders_text || (character.is_control() && character != '\t') {
                _ = write!(out, "<U+{:04X}>", u32::from(character));
            } else {
                out.push(character);
            }
        }
        chunk.invalid().iter().for_each(|byte| _ = write!(out, "<{byte:02X}>"));
    }
}

struct Line {
    number: u32,
    /// In [`Excerpt::text`].
    range: Range<usize>,
}

#[derive(Default)]
struct Excerpt {
    name: String,
    text: String,
    lines: Vec<Line>,
    /// The source's column for each marked offset of `text`.
    columns: Vec<(usize, u32)>,
}

impl Excerpt {
    fn push_line(&mut self, number: u32, text: &[u8]) {
        let start = self.text.len();
        printable(text, &mut self.text);
        self.text.push('\n');
        self.lines.push(Line { number, range: start..self.text.len() });
    }
}

/// The files of one diagnostic, as codespan-reporting sees them.
#[derive(Default)]
pub(super) struct Excerpts(Vec<Excerpt>);

impl Excerpts {
    /// Returns, for each spot and length, a file of the result and a range in it.
    pub fn new(marks: &[(Spot, usize)]) -> (Excerpts, Vec<(usize, Range<usize>)>) {
        let mut sorted: Vec<_> = marks.iter().enumerate().map(|(index, mark)| (mark.0.location(), index)).collect();
        sorted.sort_by_key(|&(location, _)| (location.file, location.line, location.column));
        let (mut excerpts, mut places) = (Vec::new(), vec![(0, 0..0); marks.len()]);
        for in_file in sorted.chunk_by(|(first, _), (second, _)| first.file == second.file) {
            let mut excerpt = Excerpt::default();
            printable(in_file[0].0.file, &mut excerpt.name);
            let mut shown: &[u8] = &[];
            for &(location, index) in in_file {
                let (spot, length) = marks[index];
                let (line, offset) = window(spot, location.column as usize - 1);
                let last = excerpt.lines.last().map(|line| line.number);
                if last != Some(location.line) || shown != line {
                    // Two lines that no label touches are printed as a break.
                    if last.is_some_and(|last| last.wrapping_add(1) != location.line) {
                        (0..2).for_each(|_| excerpt.push_line(0, b""));
                    }
                    excerpt.push_line(location.line, line);
                    shown = line;
                }
                let line_start = excerpt.lines.last().map_or(0, |line| line.range.start);
                let [start, end] = [offset, offset + length].map(|offset| {
                    let mut before = String::new();
                    printable(&line[..character_start(line, offset.min(line.len()))], &mut before);
                    line_start + before.len()
                });
                excerpt.columns.push((start, location.column));
                places[index] = (excerpts.len(), start..end);
            }
            excerpts.push(excerpt);
        }
        (Excerpts(excerpts), places)
    }

    fn line(&self, file: usize, index: usize) -> Result<&Line, Error> {
        let lines = &self.0[file].lines;
        lines.get(index).ok_or(Error::LineTooLarge { given: index, max: lines.len() })
    }
}

/// `offset`, moved back to the start of the character that it is in.
fn character_start(text: &[u8], offset: usize) -> usize {
    text.char_indices().find(|&(_, end, _)| end > offset).map_or(text.len(), |(start, ..)| start)
}

/// The part to show of the line in which `before` bytes precede the spot, and the spot's offset in it.
fn window(spot: Spot<'_>, before: usize) -> (&[u8], usize) {
    let text = spot.inclusion.text.bytes();
    let offset = if before < WIDTH * 3 / 4 { before } else { WIDTH / 2 };
    let start = spot.offset - offset;
    let line = text[start..text.len().min(start + WIDTH)].lines().next().unwrap_or_default();
    (line, offset)
}

impl<'a> Files<'a> for Excerpts {
    type FileId = usize;
    type Name = &'a str;
    type Source = &'a str;

    fn name(&'a self, file: usize) -> Result<&'a str, Error> {
        Ok(&self.0[file].name)
    }

    fn source(&'a self, file: usize) -> Result<&'a str, Error> {
        Ok(&self.0[file].text)
    }

    fn line_index(&'a self, file: usize, offset: usize) -> Result<usize, Error> {
        Ok(self.0[file].lines.partition_point(|line| line.range.end <= offset))
    }

    fn line_number(&'a self, file: usize, index: usize) -> Result<usize, Error> {
        // `#line 0` is possible, but the library cannot print it.
        Ok(self.line(file, index)?.number.max(1) as usize)
    }

    fn column_number(&'a self, file: usize, _: usize, offset: usize) -> Result<usize, Error> {
        Ok(self.0[file].columns.iter().find(|column| column.0 == offset).map_or(1, |column| column.1 as usize))
    }

    fn line_range(&'a self, file: usize, index: usize) -> Result<Range<usize>, Error> {
        Ok(self.line(file, index)?.range.clone())
    }
}
