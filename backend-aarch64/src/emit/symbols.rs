//! Joins the IR's symbols and the assembler's names into one table, and finds the pieces that it keeps alive.

use mcc_middle::Position;
use mcc_middle::ir::{Linkage, SymbolData, SymbolKind, Symbols, Visibility};
use object::elf::{self, SymbolBind, SymbolType, SymbolVisibility};

use super::name::NameData;
use super::piece::Role;
use super::{Definition, Names, Object, PieceId, Target, is_temporary};
use crate::Error;

#[derive(Clone, Debug)]
pub(super) struct Entry<'a> {
    pub name: &'a [u8],
    /// It remains an alias only of an undefined symbol.
    pub definition: Definition,
    pub size: u64,
    pub binding: SymbolBind,
    pub kind: SymbolType,
    pub visibility: SymbolVisibility,
    /// Kept although nothing refers to it.
    pub is_root: bool,
    /// A relocation or a directive needs it in the file.
    pub is_needed: bool,
    pub origin: (Position, u32),
}

pub(super) struct SymbolTable<'a> {
    /// The IR's symbols come first, under their own numbers.
    pub entries: Vec<Entry<'a>>,
    entry_of_name: Vec<u32>,
}

impl<'a> Entry<'a> {
    fn of_symbol(name: &'a [u8], data: &SymbolData) -> Self {
        Self {
            name: if data.linkage == Linkage::Private { b"" } else { name },
            binding: match data.linkage {
                Linkage::Private | Linkage::Internal => elf::STB_LOCAL,
                Linkage::External | Linkage::Common => elf::STB_GLOBAL,
                Linkage::Weak => elf::STB_WEAK,
            },
            kind: match data.kind {
                SymbolKind::Function => elf::STT_FUNC,
                SymbolKind::Object => elf::STT_OBJECT,
                SymbolKind::ThreadLocal => elf::STT_TLS,
            },
            visibility: match data.visibility {
                Visibility::Default => elf::STV_DEFAULT,
                Visibility::Internal => elf::STV_INTERNAL,
                Visibility::Hidden => elf::STV_HIDDEN,
                Visibility::Protected => elf::STV_PROTECTED,
            },
            // A section is named so that something finds its contents without a reference.
            is_root: data.used || data.rare.as_ref().is_some_and(|rare| rare.section.is_some()),
            ..Self::named(name)
        }
    }

    fn named(name: &'a [u8]) -> Self {
        Self {
            name,
            definition: Definition::None,
            size: 0,
            binding: elf::STB_LOCAL,
            kind: elf::STT_NOTYPE,
            visibility: elf::STV_DEFAULT,
            is_root: false,
            is_needed: false,
            origin: (Position::NONE, 0),
        }
    }

    /// Adds what assembly said of the symbol.
    fn absorb(&mut self, name: &NameData) -> Result<(), Error> {
        self.origin = name.origin;
        if name.definition != Definition::None {
            if self.definition != Definition::None {
                return Err(self.error("is defined both in C and in assembly"));
            }
            (self.definition, self.binding) = (name.definition, elf::STB_LOCAL);
        }
        self.binding = name.binding.unwrap_or(self.binding);
        self.kind = name.kind.unwrap_or(self.kind);
        self.visibility = name.visibility.unwrap_or(self.visibility);
        self.size = name.size.unwrap_or(self.size);
        self.is_needed |= name.binding == Some(elf::STB_GLOBAL);
        self.is_root |= !name.versions.is_empty();
        Ok(())
    }

    pub fn error(&self, complaint: &str) -> Error {
        let subject = match self.name {
            b"" => "a local label".to_owned(),
            name => format!("`{}`", String::from_utf8_lossy(name)),
        };
        Error::invalid(format!("{subject} {complaint}")).at(self.origin)
    }

    pub fn is_temporary(&self) -> bool {
        self.binding == elf::STB_LOCAL && is_temporary(self.name)
    }
}

impl<'a> SymbolTable<'a> {
    pub fn new(object: &Object, symbols: &'a Symbols, names: &'a Names) -> Result<Self, Error> {
        const UNMATCHED: u32 = u32::MAX;
        let mut entries = Vec::with_capacity(symbols.len() + names.iter().len());
        let mut entry_of_name = vec![UNMATCHED; names.iter().len()];
        for (symbol, data) in symbols.iter() {
            let mut entry = Entry::of_symbol(symbols.name(symbol), data);
            if let Some((id, offset, is_whole)) = object.places[symbol] {
                let piece = &object.pieces[id];
                entry.definition = match data.linkage {
                    Linkage::Common => Definition::Common { align: piece.align.into() },
                    _ => Definition::At(id, offset.into()),
                };
                (entry.size, entry.kind) = if is_whole { (piece.size, entry.kind) } else { (0, elf::STT_NOTYPE) };
            } else if let Some(original) = data.rare.as_ref().and_then(|rare| rare.alias_of) {
                entry.definition = Definition::Alias(Target::Symbol(original), 0);
            }
            if let Some(name) = names.find(entry.name) {
                // Internal names may repeat: the first has the name, unless an external symbol has it too.
                let matched = &mut entry_of_name[name.as_u32() as usize];
                if *matched == UNMATCHED || entry.binding != elf::STB_LOCAL {
                    *matched = symbol.as_u32();
                }
            }
            entries.push(entry);
        }
        for ((_, name), index) in names.iter().zip(&mut entry_of_name) {
            if *index == UNMATCHED {
                *index = entries.len() as u32;
                entries.push(Entry::named(&name.text));
            }
            entries[*index as usize].absorb(name)?;
        }
        let mut table = Self { entries, entry_of_name };
        table.resolve_aliases()?;
        table.add_versions(names);
        Ok(table)
    }

    /// The entry of a symbol or name.
    #[inline]
    pub fn index_of(&self, target: Target) -> Option<usize> {
        match target {
            Target::Symbol(symbol) => Some(symbol.as_u32() as usize),
            Target::Name(name) => Some(self.entry_of_name[name.as_u32() as usize] as usize),
            Target::Code | Target::Pool | Target::Piece(_) => None,
        }
    }

    /// The piece and offset at which `target` lies, if this object defines it.
    #[inline]
    pub fn place_of(&self, target: Target) -> Option<(PieceId, u64)> {
        match (target, self.index_of(target).map(|index| self.entries[index].definition)) {
            (Target::Piece(piece), _) => Some((piece, 0)),
            (_, Some(Definition::At(piece, offset))) => Some((piece, offset)),
            _ => None,
        }
    }

    /// Whether `target` lies in one of the `live` pieces, or is common.
    pub fn is_defined_in(&self, target: Target, live: &[bool]) -> bool {
        let is_common = |index: usize| matches!(self.entries[index].definition, Definition::Common { .. });
        self.place_of(target)
            .map_or(self.index_of(target).is_some_and(is_common), |(piece, _)| live[piece.as_u32() as usize])
    }

    /// Gives each alias its original's definition, and makes whatever remains undefined external.
    fn resolve_aliases(&mut self) -> Result<(), Error> {
        let mut chain = Vec::new();
        for first in 0..self.entries.len() {
            let mut index = first;
            while let Definition::Alias(target, addend) = self.entries[index].definition {
                if chain.len() > self.entries.len() {
                    return Err(self.entries[first].error("is defined in terms of itself"));
                }
                let Some(original) = self.index_of(target) else { break };
                chain.push((index, target, addend, original));
                index = original;
            }
            while let Some((index, target, addend, original)) = chain.pop() {
                let Entry { definition, size, kind, .. } = self.entries[original];
                let alias = &mut self.entries[index];
                alias.definition = match definition {
                    Definition::At(piece, offset) => Definition::At(piece, offset.wrapping_add_signed(addend)),
                    Definition::Absolute(value) => Definition::Absolute(value.wrapping_add(addend)),
                    Definition::Alias(target, more) => Definition::Alias(target, addend.wrapping_add(more)),
                    Definition::None | Definition::Common { .. } => Definition::Alias(target, addend),
                };
                alias.size = if alias.size == 0 { size } else { alias.size };
                alias.kind = if alias.kind == elf::STT_NOTYPE { kind } else { alias.kind };
            }
            let entry = &mut self.entries[first];
            let lies_elsewhere = matches!(entry.definition, Definition::None | Definition::Common { .. });
            if lies_elsewhere && entry.binding == elf::STB_LOCAL && !is_temporary(entry.name) {
                entry.binding = elf::STB_GLOBAL;
            }
        }
        Ok(())
    }

    /// `.symver` gives a definition another name, and renames a reference.
    fn add_versions(&mut self, names: &'a Names) {
        for ((_, name), &index) in names.iter().zip(&self.entry_of_name) {
            for version in &name.versions {
                let entry = &mut self.entries[index as usize];
                if entry.definition == Definition::None {
                    entry.name = version;
                } else {
                    let copy = Entry { name: version, ..entry.clone() };
                    self.entries.push(copy);
                }
            }
        }
    }

    /// For each piece, whether another object or a kept piece can reach it.
    pub fn live_pieces(&self, object: &Object) -> Vec<bool> {
        let mut live = vec![false; object.pieces.len()];
        let mut pending = Vec::new();
        let mut reach = |piece: PieceId, pending: &mut Vec<PieceId>| {
            if !std::mem::replace(&mut live[piece.as_u32() as usize], true) {
                pending.push(piece);
            }
        };
        for (id, _) in object.pieces.iter().filter(|(_, piece)| matches!(piece.role, Role::Placed(_))) {
            reach(id, &mut pending);
        }
        for entry in self.entries.iter().filter(|entry| entry.is_root || entry.binding != elf::STB_LOCAL) {
            if let Definition::At(piece, _) = entry.definition {
                reach(piece, &mut pending);
            }
        }
        // Differences are rare enough to keep their operands whether or not they are themselves kept.
        for target in object.differences.iter().flat_map(|difference| [difference.target, difference.base]) {
            if let Some((piece, _)) = self.place_of(target) {
                reach(piece, &mut pending);
            }
        }
        while let Some(piece) = pending.pop() {
            for relocation in object.relocations_of(&object.pieces[piece]) {
                if let Some((piece, _)) = self.place_of(relocation.target) {
                    reach(piece, &mut pending);
                }
            }
        }
        live
    }
}
