//! Interns spellings. Equal identifiers get one name. Equal literals need not, and tables hold millions that occur once.

use std::hash::Hasher;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

use super::{flag, punctuator};
use crate::token::{Name, Spellings, Token};

/// Most names fit in an entry, and are found without a look at their spelling.
const INLINE: usize = 15;
/// Literals this short are few and recur, so each is remembered.
const SHORT_LITERAL: usize = 4;
/// Literals that fit in an entry are remembered while there are fewer entries than this.
const ROOM_FOR_LITERALS: usize = 1 << 13;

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
    /// The first [`INLINE`] bytes, and in the top byte the length, or 16 for any more.
    head: [u64; 2],
    hash: u32,
    name: Name,
}

#[derive(Default)]
pub struct Names {
    /// Indices into `entries`. It is read at random, so it is kept small enough for a cache.
    table: HashTable<u32>,
    entries: Vec<Entry>,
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

fn is_literal(text: &[u8]) -> bool {
    matches!(text, [b'0'..=b'9' | b'.' | b'"', ..])
}

impl Names {
    pub fn with_capacity(capacity: usize) -> Names {
        Names { table: HashTable::with_capacity(capacity), entries: Vec::with_capacity(capacity), ..Names::default() }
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

    /// Equal texts get one name.
    #[inline(never)]
    pub fn intern(&mut self, text: &[u8]) -> Name {
        self.find_or_add(text, text.len(), false)
    }

    /// Names the token `text[..length]`. What follows it in `text` lets its head be read in one load.
    #[inline(always)]
    pub(super) fn name_token(&mut self, text: &[u8], length: usize) -> Name {
        self.find_or_add(text, length, true)
    }

    #[inline(always)]
    fn find_or_add(&mut self, text: &[u8], length: usize, is_token: bool) -> Name {
        if is_token && is_literal(text) && self.forgets_literal(length) {
            return self.spellings.push(&text[..length]);
        }
        let word = u128::from_le_bytes(text.first_chunk().copied().unwrap_or_else(|| padded(text)));
        let word = word & MASKS[length.min(INLINE)];
        let head = [word as u64, (word >> 64) as u64 | (length.min(INLINE + 1) as u64) << 56];
        let text = &text[..length];
        let mut hasher = FxHasher::default();
        if length <= INLINE {
            hasher.write_u64(head[0]);
            hasher.write_u64(head[1]);
        } else {
            hasher.write(text);
        }
        let hash = hasher.finish() as u32;
        let is_match = |&index: &u32| {
            let entry = &self.entries[index as usize];
            (entry.head[0] ^ head[0]) | (entry.head[1] ^ head[1]) == 0
                && (length <= INLINE || self.spells(entry.name, text))
        };
        match self.table.find(widen(hash), is_match) {
            Some(&index) => self.entries[index as usize].name,
            None => self.add(text, head, hash),
        }
    }

    #[inline(always)]
    fn forgets_literal(&self, length: usize) -> bool {
        length > if self.entries.len() < ROOM_FOR_LITERALS { INLINE } else { SHORT_LITERAL }
    }

    #[inline(never)]
    fn spells(&self, name: Name, text: &[u8]) -> bool {
        self.get(name) == text
    }

    #[inline(never)]
    fn add(&mut self, text: &[u8], head: [u64; 2], hash: u32) -> Name {
        let (name, count) = (self.spellings.push(text), self.entries.len());
        self.entries.push(Entry { head, hash, name });
        let mut first = count;
        // Left to grow by itself, the table would read the entries at random.
        if count == self.table.capacity() {
            (self.table, first) = (HashTable::with_capacity(2 * count), 0);
        }
        let hash_of = |&index: &u32| widen(self.entries[index as usize].hash);
        (first as u32..=count as u32).for_each(|index| _ = self.table.insert_unique(hash_of(&index), index, hash_of));
        name
    }
}
