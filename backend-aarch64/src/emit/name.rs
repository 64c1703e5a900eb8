//! Symbols that are known by their text: those of assembly, and the routines that generated code calls.
//!
//! When the object is finished, a name becomes one with the IR symbol that is spelled the same.

use cranelift_entity::{PrimaryMap, entity_impl};
use mcc_middle::Position;
use object::elf::{SymbolBind, SymbolType, SymbolVisibility};
use rustc_hash::FxHashMap;

use super::{PieceId, Target};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name(u32);
entity_impl!(Name);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Definition {
    #[default]
    None,
    At(PieceId, u64),
    Absolute(i64),
    Common {
        align: u64,
    },
    Alias(Target, i64),
}

/// What assembly has said of a name.
#[derive(Clone, Debug, Default)]
pub(crate) struct NameData {
    /// Empty for a numbered or made-up label.
    pub text: Box<[u8]>,
    pub definition: Definition,
    pub binding: Option<SymbolBind>,
    pub kind: Option<SymbolType>,
    pub visibility: Option<SymbolVisibility>,
    pub size: Option<u64>,
    /// From `.symver`: names of the form `name@version`.
    pub versions: Vec<Box<[u8]>>,
    /// The statement and line that first mentioned it.
    pub origin: (Position, u32),
}

#[derive(Debug, Default)]
pub struct Names {
    data: PrimaryMap<Name, NameData>,
    by_text: FxHashMap<Box<[u8]>, Name>,
}

impl Names {
    pub fn intern(&mut self, text: &[u8]) -> Name {
        self.find(text).unwrap_or_else(|| {
            let name = self.data.push(NameData { text: text.into(), ..NameData::default() });
            self.by_text.insert(text.into(), name);
            name
        })
    }

    /// A new label without text, for a [`Mark::Name`](super::Mark::Name) to define.
    pub fn anonymous(&mut self) -> Name {
        self.data.push(NameData::default())
    }

    pub(crate) fn find(&self, text: &[u8]) -> Option<Name> {
        self.by_text.get(text).copied()
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (Name, &NameData)> {
        self.data.values().enumerate().map(|(index, data)| (Name(index as u32), data))
    }

    pub(crate) fn get(&self, name: Name) -> &NameData {
        &self.data[name]
    }

    pub(crate) fn get_mut(&mut self, name: Name) -> &mut NameData {
        &mut self.data[name]
    }
}

/// Whether a symbol of this name stays out of the symbol table.
pub(crate) fn is_temporary(text: &[u8]) -> bool {
    text.is_empty() || text.starts_with(b".L")
}
