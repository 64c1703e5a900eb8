//! Chooses each kept piece's section and offset.

use std::borrow::Cow;

use mcc_middle::ir::{Linkage, Symbol, SymbolKind, Symbols};
use object::elf::*;
use rustc_hash::FxHashMap;

use super::piece::{Contents, Mapping, Piece, Role};
use super::relocate::Unresolved;
use super::{LARGEST_FILE, Object, Options, PieceId};
use crate::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SectionKind {
    pub kind: SectionType,
    pub flags: SectionFlags,
    pub entry_size: u64,
}

impl SectionKind {
    pub fn new(kind: SectionType, flags: SectionFlags) -> Self {
        Self { kind, flags, entry_size: 0 }
    }

    pub fn read_only() -> Self {
        Self::new(SHT_PROGBITS, SHF_ALLOC)
    }

    /// What the System V ABI and GNU's conventions give a section of this name.
    pub fn usual_for(name: &[u8]) -> Self {
        let writable = SHF_ALLOC | SHF_WRITE;
        let mut parts = name.split(|&byte| byte == b'.');
        let (kind, flags) = match (parts.next(), parts.next().unwrap_or_default()) {
            (Some([_, ..]), _) => (SHT_PROGBITS, SectionFlags(0)),
            (_, b"text" | b"init" | b"fini") => (SHT_PROGBITS, SHF_ALLOC | SHF_EXECINSTR),
            (_, b"rodata") => (SHT_PROGBITS, SHF_ALLOC),
            (_, b"data") => (SHT_PROGBITS, writable),
            (_, b"bss" | b"noinit") => (SHT_NOBITS, writable),
            (_, b"tdata") => (SHT_PROGBITS, writable | SHF_TLS),
            (_, b"tbss") => (SHT_NOBITS, writable | SHF_TLS),
            (_, b"init_array") => (SHT_INIT_ARRAY, writable),
            (_, b"fini_array") => (SHT_FINI_ARRAY, writable),
            (_, b"preinit_array") => (SHT_PREINIT_ARRAY, writable),
            (_, b"note") if name != b".note.GNU-stack" => (SHT_NOTE, SectionFlags(0)),
            _ => (SHT_PROGBITS, SectionFlags(0)),
        };
        Self::new(kind, flags)
    }

    pub fn has(self, flag: SectionFlags) -> bool {
        self.flags.0 & flag.0 != 0
    }
}

/// The sections that a definition gets unless it names one.
#[derive(Clone, Copy)]
enum Standard {
    Text,
    ReadOnly,
    RelocatedReadOnly,
    Data,
    Zero,
    ThreadData,
    ThreadZero,
}

const STANDARD_NAMES: [&str; 7] = [".text", ".rodata", ".data.rel.ro", ".data", ".bss", ".tdata", ".tbss"];

pub(super) struct Section {
    pub name: Vec<u8>,
    pub kind: SectionKind,
    pub size: u64,
    pub align: u32,
    /// Where the kind of contents changes; only executable sections get symbols for them.
    pub mappings: Vec<(u64, Mapping)>,
    pub relocations: Vec<Unresolved>,
    /// A relocation refers to the section's own symbol.
    pub needs_symbol: bool,
}

#[derive(Default)]
pub(super) struct Layout {
    pub sections: Vec<Section>,
    /// Each kept piece's section and offset.
    places: Vec<Option<(u32, u64)>>,
    by_name: FxHashMap<Vec<u8>, u32>,
    standard: [Option<u32>; STANDARD_NAMES.len()],
}

impl Layout {
    pub fn new(object: &Object, live: &[bool], symbols: &Symbols, options: &Options) -> Result<Self, Error> {
        let mut layout = Self { places: Vec::with_capacity(live.len()), ..Self::default() };
        for (piece, &is_live) in object.pieces.values().zip(live) {
            let place = if is_live { Some(layout.place(object, piece, symbols, options)?) } else { None };
            layout.places.push(place);
        }
        Ok(layout)
    }

    #[inline]
    pub fn place_of(&self, piece: PieceId) -> Option<(u32, u64)> {
        self.places[piece.as_u32() as usize]
    }

    fn place(
        &mut self,
        object: &Object,
        piece: &Piece,
        symbols: &Symbols,
        options: &Options,
    ) -> Result<(u32, u64), Error> {
        let mut align = piece.align;
        let requested = |symbol: Symbol| symbols[symbol].rare.as_ref().and_then(|rare| rare.align).unwrap_or(1);
        let index = match piece.role {
            Role::Placed(ref section) => self.named(&section.0, section.1),
            Role::Function(symbol) => {
                align = align.max(requested(symbol));
                self.of_definition(symbols, symbol, Standard::Text, options.function_sections)
            }
            Role::Pool(symbol) => self.of_symbol(symbols, symbol, Standard::ReadOnly, options.function_sections),
            Role::Data { symbol, writable } => {
                align = align.max(requested(symbol));
                let standard = match (symbols[symbol].kind, writable, matches!(piece.contents, Contents::Zero)) {
                    (SymbolKind::ThreadLocal, _, true) => Standard::ThreadZero,
                    (SymbolKind::ThreadLocal, _, false) => Standard::ThreadData,
                    (_, true, true) => Standard::Zero,
                    (_, true, false) => Standard::Data,
                    (_, false, _) if piece.relocations.is_empty() => Standard::ReadOnly,
                    (_, false, _) => Standard::RelocatedReadOnly,
                };
                self.of_definition(symbols, symbol, standard, options.data_sections)
            }
        };
        let section = &mut self.sections[index as usize];
        let name = || String::from_utf8_lossy(&section.name);
        let is_empty = section.kind.kind == SHT_NOBITS;
        if is_empty && !piece.is_zero() {
            return Err(Error::invalid(format!("section `{}` can hold only zeros", name())));
        }
        let offset = section.size.next_multiple_of(align.into());
        let largest = if is_empty { i64::MAX as u64 } else { LARGEST_FILE };
        let Some(end) = offset.checked_add(piece.size).filter(|&end| end <= largest) else {
            return Err(Error::invalid(format!("section `{}` is larger than {largest} bytes", name())));
        };
        (section.size, section.align) = (end, section.align.max(align));
        if piece.size > 0 {
            section.map(
                offset,
                if matches!(piece.role, Role::Function(_)) { Mapping::Instructions } else { Mapping::Data },
            );
            for &(at, mapping) in &object.mappings[piece.mappings.start as usize..piece.mappings.end as usize] {
                section.map(offset + u64::from(at), mapping);
            }
        }
        Ok((index, offset))
    }

    /// The section that `symbol` names, or else the standard one.
    fn of_definition(&mut self, symbols: &Symbols, symbol: Symbol, standard: Standard, apart: bool) -> u32 {
        let Some(name) = symbols[symbol].rare.as_ref().and_then(|rare| rare.section.as_ref()) else {
            return self.of_symbol(symbols, symbol, standard, apart);
        };
        let flags = SectionKind::usual_for(STANDARD_NAMES[standard as usize].as_bytes()).flags;
        let usual = SectionKind::usual_for(name);
        self.named(name, SectionKind::new(usual.kind, usual.flags | flags))
    }

    /// A standard section, or if `apart` a section of that kind for `symbol` alone.
    fn of_symbol(&mut self, symbols: &Symbols, symbol: Symbol, standard: Standard, apart: bool) -> u32 {
        if !apart && let Some(index) = self.standard[standard as usize] {
            return index;
        }
        let prefix = STANDARD_NAMES[standard as usize].as_bytes();
        let kind = SectionKind::usual_for(prefix);
        if apart {
            let suffix = match symbols[symbol].linkage {
                Linkage::Private => Cow::Owned(format!(".L{}", symbol.as_u32()).into_bytes()),
                _ => Cow::Borrowed(symbols.name(symbol)),
            };
            return self.named(&[prefix, b".", &suffix].concat(), kind);
        }
        let index = self.named(prefix, kind);
        *self.standard[standard as usize].insert(index)
    }

    fn named(&mut self, name: &[u8], kind: SectionKind) -> u32 {
        if let Some(&index) = self.by_name.get(name) {
            self.sections[index as usize].kind.flags |= kind.flags;
            return index;
        }
        let index = self.sections.len() as u32;
        self.by_name.insert(name.to_vec(), index);
        let (mappings, relocations) = (Vec::new(), Vec::new());
        self.sections.push(Section {
            name: name.to_vec(),
            kind,
            size: 0,
            align: 1,
            mappings,
            relocations,
            needs_symbol: false,
        });
        index
    }
}

impl Section {
    fn map(&mut self, offset: u64, mapping: Mapping) {
        self.mappings.pop_if(|&mut (last, _)| last == offset);
        if self.mappings.last().is_none_or(|&(_, last)| last != mapping) {
            self.mappings.push((offset, mapping));
        }
    }
}

impl Piece {
    fn is_zero(&self) -> bool {
        match &self.contents {
            Contents::Zero => true,
            Contents::Shared(_) => false,
            Contents::Sparse(sparse) => self.relocations.is_empty() && sparse.is_zero(),
        }
    }
}
