//! Instructions as GNU syntax writes them, and the two ways between that and their encodings.
//!
//! [`encode`] and [`decode`] interpret the same tables. A decoding counts only if it encodes to the same word again,
//! which is also what chooses among aliases.

mod argument;
mod bind;
mod bind_address;
mod bind_immediate;
mod decode;
mod masks;
mod names;
mod operators;
mod system_names;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use object::elf::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub use argument::{Argument, General, Word, register};
pub use decode::decode;
pub use operators::operator_named;
use operators::operator_of;

use crate::encode::form::Form;
use crate::encode::forms;

#[derive(Clone, Debug)]
pub struct Instruction {
    pub mnemonic: Word,
    pub arguments: SmallVec<[Argument; 8]>,
}

/// An instruction's word, and the relocation that its symbolic argument needs.
pub type Encoding = (u32, Option<RelocationType>);

static BY_MNEMONIC: LazyLock<FxHashMap<&[u8], SmallVec<[&Form; 2]>>> = LazyLock::new(|| {
    let mut index = FxHashMap::<_, SmallVec<_>>::with_capacity_and_hasher(600, Default::default());
    for form in forms() {
        index.entry(form.mnemonic()).or_default().push(form);
    }
    index
});

/// The forms that a mnemonic may stand for, each with the suffix that follows the form's own mnemonic.
pub fn candidates(mnemonic: &[u8]) -> impl Iterator<Item = (&'static Form, &[u8])> {
    const LONGEST_SUFFIX: usize = 3;
    (mnemonic.len().saturating_sub(LONGEST_SUFFIX)..=mnemonic.len()).rev().flat_map(|length| {
        let (stem, suffix) = mnemonic.split_at(length);
        let forms = BY_MNEMONIC.get(stem).into_iter().flatten();
        forms.filter(move |form| bind::takes_suffix(form, suffix)).map(move |&form| (form, suffix))
    })
}

pub fn encode(instruction: &Instruction) -> Option<Encoding> {
    candidates(instruction.mnemonic.as_bytes())
        .find_map(|(form, suffix)| bind::bind(form, suffix, &instruction.arguments))
}

/// The letters of a `.section` directive.
pub const SECTION_FLAGS: [(u8, SectionFlags); 8] = [
    (b'a', SHF_ALLOC),
    (b'w', SHF_WRITE),
    (b'x', SHF_EXECINSTR),
    (b'M', SHF_MERGE),
    (b'S', SHF_STRINGS),
    (b'T', SHF_TLS),
    (b'R', SHF_GNU_RETAIN),
    (b'e', SHF_EXCLUDE),
];

pub const SECTION_TYPES: [(&str, SectionType); 6] = [
    ("progbits", SHT_PROGBITS),
    ("nobits", SHT_NOBITS),
    ("note", SHT_NOTE),
    ("init_array", SHT_INIT_ARRAY),
    ("fini_array", SHT_FINI_ARRAY),
    ("preinit_array", SHT_PREINIT_ARRAY),
];
