//! Interns spellings.

use std::hash::Hasher;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

use super::{flag, punctuator};
use crate::token::{Name, Spellings, Token};

/// Most names fit in an entry, and are found without a look at their spelling.
const INLINE: usize = 7;

struct Entry {
    /// The first [`INLINE`] bytes, and the length in the top byte.
    head: u64,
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

    pub fn intern(&mut self, text: &[u8]) -> Name {
        self.intern_prefix(text, text.len())
    }

    /// Interns `text[..length]`. What follows it in `text` lets its head be read in one load.
    #[inline(always)]
    pub fn intern_prefix(&mut self, text: &[u8], length: usize) -> Name {
        let word = text.first_chunk().map_or_else(
            || text.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
            |&chunk| u64::from_le_bytes(chunk),
        );
        let head = word & ((1 << (8 * length.min(INLINE))) - 1) | (length.min(255) as u64) << 56;
        let text = &text[..length];
        let mut hasher = FxHasher::default();
        if length <= INLINE {
            hasher.write_u64(head);
        } else {
            hasher.write(text);
        }
        let hash = hasher.finish() as u32;
        let is_match = |entry: &Entry| entry.head == head && (length <= INLINE || self.get(entry.name) == text);
        match self.table.find(widen(hash), is_match) {
            Some(entry) => entry.name,
            None => self.insert(text, head, hash),
        }
    }

    #[inline(never)]
    fn insert(&mut self, text: &[u8], head: u64, hash: u32) -> Name {
        let name = self.spellings.push(text);
        self.table.insert_unique(widen(hash), Entry { head, hash, name }, |entry| widen(entry.hash));
        name
    }
}
