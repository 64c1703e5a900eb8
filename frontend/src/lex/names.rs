//! Interns spellings. Equal ones get one name, except for long numbers.

use std::hash::Hasher;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

use super::{flag, punctuator};
use crate::token::{Name, Spellings, Token};

/// Most names fit in an entry, and are found without a look at their spelling.
const INLINE: usize = 15;

/// For each length, the bits of a head that hold its bytes.
static MASKS: [u128; INLINE + 1] = {
    let (mut masks, mut length) = ([0; INLINE + 1], 0);
    while length <= INLINE {
        masks[length] = (1 << (8 * length)) - 1;
        length += 1;
    }
    masks
};

struct Entry {
    /// The first [`INLINE`] bytes, and the low bits of the length in the top byte.
    head: [u64; 2],
    hash: u32,
    name: Name,
}

pub struct Names {
    table: HashTable<Entry>,
    pub spellings: Spellings,
    /// Where the lexer puts a spelling together.
    pub(super) scratch: Vec<u8>,
}

/// The table uses the low bits and the top seven.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

#[cold]
fn padded(text: &[u8]) -> [u8; 16] {
    let mut chunk = [0; 16];
    chunk[..text.len()].copy_from_slice(text);
    chunk
}

impl Names {
    pub fn with_capacity(capacity: usize) -> Names {
        Names { table: HashTable::with_capacity(capacity), spellings: Spellings::default(), scratch: Vec::new() }
    }

    pub fn get(&self, name: Name) -> &[u8] {
        self.spellings.get(name)
    }

    pub fn spelling(&self, token: Token) -> &[u8] {
        punctuator(token.kind, token.flags & flag::DIGRAPH != 0).map_or_else(|| self.get(token.name), str::as_bytes)
    }

    /// Appends the tokens, with one space wherever they had any.
    pub fn spell_all(&self, tokens: &[Token], out: &mut Vec<u8>) {
        for (index, &token) in tokens.iter().enumerate() {
            if index > 0 && token.flags & flag::SPACE != 0 {
                out.push(b' ');
            }
            out.extend_from_slice(self.spelling(token));
        }
    }

    #[inline(never)]
    pub fn intern(&mut self, text: &[u8]) -> Name {
        self.intern_prefix(text, text.len())
    }

    /// Interns `text[..length]`. What follows it in `text` lets its head be read in one load.
    #[inline(always)]
    pub fn intern_prefix(&mut self, text: &[u8], length: usize) -> Name {
        let word = u128::from_le_bytes(text.first_chunk().copied().unwrap_or_else(|| padded(text)));
        let word = word & MASKS[length.min(INLINE)];
        let head = [word as u64, (word >> 64) as u64 | (length as u64) << 56];
        let text = &text[..length];
        let mut hasher = FxHasher::default();
        if length <= INLINE {
            hasher.write_u64(head[0]);
            hasher.write_u64(head[1]);
        } else if text[0].is_ascii_digit() {
            // Tables of coefficients hold millions of long numbers, and hardly any twice.
            return self.spellings.push(text);
        } else {
            hasher.write(text);
        }
        let hash = hasher.finish() as u32;
        let is_match = |entry: &Entry| {
            (entry.head[0] ^ head[0]) | (entry.head[1] ^ head[1]) == 0
                && (length <= INLINE || self.spells(entry.name, text))
        };
        match self.table.find(widen(hash), is_match) {
            Some(entry) => entry.name,
            None => self.insert(text, head, hash),
        }
    }

    #[inline(never)]
    fn spells(&self, name: Name, text: &[u8]) -> bool {
        self.get(name) == text
    }

    #[inline(never)]
    fn insert(&mut self, text: &[u8], head: [u64; 2], hash: u32) -> Name {
        let name = self.spellings.push(text);
        self.table.insert_unique(widen(hash), Entry { head, hash, name }, |entry| widen(entry.hash));
        name
    }
}
