//! Lets a function be generated again without assembling its statements again.
//!
//! A statement may define labels and macros and fill other sections, which must happen once. So its code is recorded,
//! and the next attempt gets a copy.

use crate::emit::{Code, Definition, Object, Relocation, Target};
use crate::encode::NOP;

#[derive(Debug)]
pub(super) struct Recording {
    pub text: Vec<u8>,
    addresses: Vec<Target>,
    /// The statement's index in the function's words. The offsets in `code` count from the function's start.
    start: usize,
    code: Code,
}

/// The lengths of a function's lists before a statement.
#[derive(Clone, Copy)]
pub(super) struct Lengths {
    words: usize,
    relocations: usize,
    marks: usize,
}

impl Lengths {
    pub fn of(code: &Code) -> Self {
        Self { words: code.words.len(), relocations: code.relocations.len(), marks: code.marks.len() }
    }
}

impl Recording {
    /// `align` is what the statement itself asked for.
    pub fn new(text: Vec<u8>, addresses: Vec<Target>, function: &Code, before: Lengths, align: u32) -> Self {
        let code = Code {
            words: function.words[before.words..].to_vec(),
            relocations: function.relocations[before.relocations..].to_vec(),
            marks: function.marks[before.marks..].to_vec(),
            align,
            ..Code::default()
        };
        Self { text, addresses, start: before.words, code }
    }

    /// `addresses` are those of this attempt, whose `asm goto` labels may be new.
    pub fn replay(&mut self, addresses: Vec<Target>, object: &mut Object, function: &mut Code) {
        for (&old, &new) in self.addresses.iter().zip(&addresses).filter(|(old, new)| old != new) {
            if let Target::Name(old) = old {
                object.names.get_mut(old).definition = Definition::Alias(new, 0);
            }
        }
        self.addresses = addresses;
        // Padding within the statement stays right only at a like offset.
        let padding = self.start.wrapping_sub(function.words.len()) % (self.code.align as usize / 4).max(1);
        function.words.extend(std::iter::repeat_n(NOP.word(), padding));
        let shift = 4u32.wrapping_mul(function.words.len().wrapping_sub(self.start) as u32);
        function.words.extend_from_slice(&self.code.words);
        function.relocations.extend(
            self.code
                .relocations
                .iter()
                .map(|&relocation| Relocation { offset: relocation.offset.wrapping_add(shift), ..relocation }),
        );
        function.marks.extend(self.code.marks.iter().map(|&(offset, mark)| (offset.wrapping_add(shift), mark)));
        function.align = function.align.max(self.code.align);
    }
}
