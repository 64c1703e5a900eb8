//! Writes one section's instructions and data.

use std::fmt::{self, Write};
use std::ops::Range;

use mcc_middle::image::Run;
use object::elf::*;
use rustc_hash::FxHashMap;

use super::Quoted;
use super::symbols::{Address, Symbols};
use crate::encode::Reach;
use crate::syntax::{Argument, decode};
use crate::{Error, View};

#[derive(Clone, Copy)]
pub(super) struct Reference {
    pub offset: u64,
    pub kind: RelocationType,
    pub address: Address,
}

pub(super) struct Contents<'a> {
    pub section: usize,
    /// Empty in a section of zeros.
    pub bytes: View<'a>,
    pub size: u64,
    /// Those not yet written, ascending.
    pub references: &'a [Reference],
}

/// An instruction's text, split where its address goes.
struct Line {
    before: String,
    after: String,
    /// Where the word itself holds the distance to that address.
    reach: Option<Reach>,
}

/// Programs repeat few words often, so each is decoded once.
#[derive(Default)]
struct Lines(FxHashMap<(u32, Option<RelocationType>), Option<Line>>);

impl Lines {
    fn get(&mut self, word: u32, relocation: Option<RelocationType>) -> Option<&Line> {
        let line = self.0.entry((word, relocation)).or_insert_with(|| {
            let (mut instruction, form) = decode(word, relocation)?;
            let reach = form.reach().filter(|_| relocation.is_none());
            if reach.is_some() {
                *instruction.arguments.last_mut()? = Argument::Symbolic("");
            }
            let mut before = String::new();
            instruction.write(&mut before, &'\0').ok()?;
            let after = before.find('\0').map_or(String::new(), |hole| before.split_off(hole).split_off(1));
            Some(Line { before, after, reach })
        });
        line.as_ref()
    }
}

impl Contents<'_> {
    pub fn write(mut self, symbols: &mut Symbols, text: &mut String) -> Result<(), Error> {
        let mut lines = Lines::default();
        self.name_branch_targets(symbols, &mut lines);
        let mut labels = symbols.labels[self.section].iter().peekable();
        let (mut here, mut is_code) = (0, false);
        while here < self.size {
            while let Some(label) = labels.next_if(|&(&offset, _)| offset <= here) {
                symbols.write_labels(text, self.section, label, here)?;
                is_code = label.1.starts_code.unwrap_or(is_code);
            }
            let mut reference = self.take_reference(here);
            if let Some(Reference { kind: R_AARCH64_TLSDESC_CALL, address, .. }) = reference {
                writeln!(text, "\t.tlsdesccall\t{}", symbols.display(address))?;
                reference = self.take_reference(here);
            }
            here += match (self.word_at(here).filter(|_| is_code), reference) {
                (Some(word), _) => {
                    self.write_instruction(text, symbols, &mut lines, (here, word), reference).map(|()| 4)?
                }
                (None, Some(reference)) => write_address(text, symbols, reference)?,
                (None, None) => {
                    let next_label = labels.peek().map(|&(&offset, _)| offset);
                    let next_reference = self.references.first().map(|reference| reference.offset);
                    let end = next_label.into_iter().chain(next_reference).fold(self.size, u64::min);
                    self.write_data(text, here..end).map(|()| end - here)?
                }
            };
        }
        Ok(labels.try_for_each(|label| symbols.write_labels(text, self.section, label, here))?)
    }

    fn take_reference(&mut self, here: u64) -> Option<Reference> {
        self.references.first().filter(|reference| reference.offset <= here)?;
        self.references.split_off_first().copied()
    }

    fn word_at(&self, offset: u64) -> Option<u32> {
        self.bytes.tail(offset).first_chunk().map(|&bytes| u32::from_le_bytes(bytes))
    }

    fn name_branch_targets(&self, symbols: &mut Symbols, lines: &mut Lines) {
        let changes =
            symbols.labels[self.section].iter().filter_map(|(&offset, labels)| Some((offset, labels.starts_code?)));
        let changes: Vec<_> = changes.chain([(self.size, false)]).collect();
        for offset in changes.windows(2).filter(|pair| pair[0].1).flat_map(|pair| (pair[0].0..pair[1].0).step_by(4)) {
            if let Some(word) = self.word_at(offset)
                && let Some(reach) = lines.get(word, None).and_then(|line| line.reach)
                && self.references.binary_search_by_key(&offset, |reference| reference.offset).is_err()
            {
                symbols.place(self.section, offset.wrapping_add_signed(reach.distance(word)));
            }
        }
    }

    fn write_instruction(
        &self,
        text: &mut String,
        symbols: &Symbols,
        lines: &mut Lines,
        (here, word): (u64, u32),
        reference: Option<Reference>,
    ) -> Result<(), Error> {
        let Some(Line { before, after, reach }) = lines.get(word, reference.map(|reference| reference.kind)) else {
            return match reference {
                None => Ok(writeln!(text, "\t.inst\t{word:#010x}")?),
                Some(reference) => Err(unwritable(reference)),
            };
        };
        let target =
            reach.map(|reach| symbols.named_place(self.section, here.wrapping_add_signed(reach.distance(word))));
        text.extend(["\t", before]);
        if let Some(address) = target.or(reference.map(|reference| reference.address)) {
            write!(text, "{}{after}", symbols.display(address))?;
        }
        text.push('\n');
        Ok(())
    }

    fn write_data(&self, text: &mut String, range: Range<u64>) -> fmt::Result {
        let part = self.bytes.part(range.start, range.end - range.start).unwrap_or(View::EMPTY);
        let mut here = range.start;
        for run in part.runs(range.start).chain([Run::new(range.end, &[])]) {
            if run.offset > here {
                writeln!(text, "\t.zero\t{}", run.offset - here)?;
            }
            Self::write_bytes(text, run.bytes)?;
            here = run.end();
        }
        Ok(())
    }

    fn write_bytes(text: &mut String, mut rest: &[u8]) -> fmt::Result {
        const BYTES_IN_LINE: usize = 16;
        const SHORTEST_STRING: usize = 3;
        while !rest.is_empty() {
            let zeros = rest.iter().take_while(|&&byte| byte == 0).count();
            let characters = rest.iter().take_while(|byte| matches!(byte, b' '..=b'~' | b'\n' | b'\t')).count();
            let is_terminated = rest.get(characters) == Some(&0);
            let length = if zeros >= BYTES_IN_LINE || zeros == rest.len() {
                writeln!(text, "\t.zero\t{zeros}").map(|()| zeros)?
            } else if characters >= BYTES_IN_LINE
                || is_terminated && (characters >= SHORTEST_STRING || characters + 1 == rest.len())
            {
                let directive = if is_terminated { "string" } else { "ascii" };
                writeln!(text, "\t.{directive}\t{}", Quoted(&rest[..characters]))?;
                characters + usize::from(is_terminated)
            } else {
                let line = &rest[..rest.len().min(BYTES_IN_LINE)];
                for (index, byte) in line.iter().enumerate() {
                    write!(text, "{}{byte}", if index == 0 { "\t.byte\t" } else { ", " })?;
                }
                writeln!(text).map(|()| line.len())?
            };
            rest = &rest[length..];
        }
        Ok(())
    }
}

/// Returns the field's size.
fn write_address(text: &mut String, symbols: &Symbols, reference: Reference) -> Result<u64, Error> {
    let (size, base) = match reference.kind {
        R_AARCH64_ABS64 => (8, ""),
        R_AARCH64_ABS32 => (4, ""),
        R_AARCH64_ABS16 => (2, ""),
        R_AARCH64_PREL64 => (8, " - ."),
        R_AARCH64_PREL32 => (4, " - ."),
        R_AARCH64_PREL16 => (2, " - ."),
        _ => return Err(unwritable(reference)),
    };
    writeln!(text, "\t.{size}byte\t{}{base}", symbols.display(reference.address))?;
    Ok(size)
}

fn unwritable(reference: Reference) -> Error {
    Error::unsupported(format!(
        "relocation {} at {:#x} cannot be written in assembly",
        reference.kind.0, reference.offset
    ))
}
