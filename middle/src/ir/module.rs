//! What lies outside functions: symbols, static data, and the stream in which a module travels.

use std::hash::BuildHasher;
use std::ops::{Index, IndexMut};

use cranelift_entity::PrimaryMap;
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::{Function, List, Symbol};
use crate::image::Image;
use crate::{Position, debug};

/// Receives a module one definition at a time. Its [`Symbols`] are final only after the last.
pub trait ModuleSink {
    /// The sink may keep `function` and leave any other in its place, for the caller to clear and reuse.
    fn function(&mut self, function: &mut Function);
    fn data(&mut self, data: Data);
    /// File-scope assembly, and where each of its lines is written.
    fn assembly(&mut self, text: Vec<u8>, lines: Vec<Position>);
}

/// The sink for when only the checks are wanted.
pub struct Discard;

impl ModuleSink for Discard {
    fn function(&mut self, _: &mut Function) {}

    fn data(&mut self, _: Data) {}

    fn assembly(&mut self, _: Vec<u8>, _: Vec<Position>) {}
}

/// The definition of an object with static or thread storage.
#[derive(Clone, Debug)]
pub struct Data {
    pub symbol: Symbol,
    pub size: u64,
    pub align: u32,
    pub writable: bool,
    pub contents: Image,
    /// Each lies within a run.
    pub addresses: Vec<Address>,
}

impl Data {
    pub fn constant(symbol: Symbol, align: u32, bytes: &[u8]) -> Self {
        Self { symbol, size: bytes.len() as u64, align, writable: false, contents: bytes.into(), addresses: Vec::new() }
    }
}

/// `target + addend` in eight bytes; or `target - base + addend` in `size` bytes, for two labels of one function.
#[derive(Clone, Copy, Debug)]
pub struct Address {
    pub offset: u64,
    pub target: Symbol,
    pub addend: i64,
    pub base: Option<Symbol>,
    pub size: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Linkage {
    /// Made by the compiler, such as a string literal; it needs no entry in the symbol table.
    Private,
    Internal,
    #[default]
    External,
    Weak,
    /// A tentative definition under `-fcommon`. Its [`Data`] gives size and alignment.
    Common,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Visibility {
    #[default]
    Default,
    Internal,
    Hidden,
    Protected,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SymbolKind {
    #[default]
    Function,
    Object,
    ThreadLocal,
}

/// A symbol is defined where the stream held its function or data, or where it is an alias.
#[derive(Clone, Debug, Default)]
pub struct SymbolData {
    name: List,
    pub kind: SymbolKind,
    pub linkage: Linkage,
    pub visibility: Visibility,
    /// Kept although nothing refers to it.
    pub used: bool,
    pub rare: Option<Box<RareAttributes>>,
}

#[derive(Clone, Debug, Default)]
pub struct RareAttributes {
    pub section: Option<Vec<u8>>,
    /// Another name for that symbol, which this module defines.
    pub alias_of: Option<Symbol>,
    /// Runs before `main`, with this priority; 65535 where none is given.
    pub constructor: Option<u16>,
    pub destructor: Option<u16>,
    /// A requested alignment, which a declaration after the definition may raise.
    pub align: Option<u32>,
}

#[derive(Clone, Debug, Default)]
pub struct Symbols {
    symbols: PrimaryMap<Symbol, SymbolData>,
    names: Vec<u8>,
    /// Each with the hash of its first name, and that name.
    externals: HashTable<(Symbol, u32, List)>,
    /// What a debugger is told of them, under `-g`.
    pub debug: Option<Box<debug::Module>>,
}

impl Symbols {
    /// The one external symbol of this name, made on first request.
    pub fn external(&mut self, name: &[u8], kind: SymbolKind) -> Symbol {
        let (hash, widen) = (FxBuildHasher.hash_one(name) as u32, |hash| u64::from(hash) << 32 | u64::from(hash));
        if let Some(&(symbol, ..)) = self.externals.find(widen(hash), |known| self.names[known.2.range()] == *name) {
            return symbol;
        }
        let symbol = self.add(name, kind, Linkage::External);
        self.externals.insert_unique(widen(hash), (symbol, hash, self.symbols[symbol].name), |known| widen(known.1));
        symbol
    }

    /// A new symbol. The names of internal ones may repeat, and a private one's is empty.
    pub fn add(&mut self, name: &[u8], kind: SymbolKind, linkage: Linkage) -> Symbol {
        let name = List::append(&mut self.names, name);
        self.symbols.push(SymbolData { name, kind, linkage, ..SymbolData::default() })
    }

    pub fn name(&self, symbol: Symbol) -> &[u8] {
        &self.names[self.symbols[symbol].name.range()]
    }

    pub fn rename(&mut self, symbol: Symbol, name: &[u8]) {
        self.symbols[symbol].name = List::append(&mut self.names, name);
    }

    pub fn len(&self) -> usize {
        self.symbols.len()
    }

    pub fn is_empty(&self) -> bool {
        self.symbols.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Symbol, &SymbolData)> {
        self.symbols.iter()
    }
}

impl Index<Symbol> for Symbols {
    type Output = SymbolData;

    fn index(&self, symbol: Symbol) -> &SymbolData {
        &self.symbols[symbol]
    }
}

impl IndexMut<Symbol> for Symbols {
    fn index_mut(&mut self, symbol: Symbol) -> &mut SymbolData {
        &mut self.symbols[symbol]
    }
}
