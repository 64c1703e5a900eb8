//! The object under construction, and its writing as ELF.
//!
//! Functions and data arrive one at a time and are kept as pieces, because a later declaration may still change a
//! symbol's linkage or section. [`Object::finish`] then joins names with symbols (`symbols`), drops what nothing
//! reaches, places the rest (`sections`), fills the fields that need no linker (`relocate`) and writes the file (`elf`).

mod code;
mod debug;
mod elf;
mod landing;
mod name;
mod piece;
mod relocate;
mod sections;
mod symbols;
mod unwind;

use std::ops::Range;

use cranelift_entity::{PrimaryMap, SecondaryMap};
use mcc_middle::image::Image;
use mcc_middle::ir::{Data, Symbol, Symbols};
use object::elf::{R_AARCH64_ABS64, SHF_ALLOC, SHT_NOTE};

pub use code::{Code, Mark, Relocation, Target};
pub(crate) use debug::{DebugRelocation, DebugSection, DebugTarget, Describe};
pub(crate) use name::{Definition, is_temporary};
pub use name::{Name, Names};
pub use piece::PieceId;
use piece::{Contents, Mapping, Piece, Role};
pub(crate) use relocate::{Difference, store_integer};
use sections::Layout;
pub(crate) use sections::SectionKind;
use symbols::SymbolTable;
use unwind::Frames;
pub use unwind::Unwind;
pub(crate) use unwind::push_leb128;

use crate::{Error, View};

/// The largest object file, and so the largest initialised datum: 4 GiB.
pub(crate) const LARGEST_FILE: u64 = u32::MAX as u64;

/// Data up to this size is copied into the shared buffer; larger data keeps its own.
const LARGEST_SHARED_DATA: usize = 4096;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The object may end in a shared library, where another module can preempt its default-visibility symbols.
    pub preemptible: bool,
    pub function_sections: bool,
    pub data_sections: bool,
    /// Every indirect branch target has a landing pad.
    pub branch_targets: bool,
    pub signed_returns: bool,
    /// For the symbol table; none if empty.
    pub source_name: Vec<u8>,
}

#[derive(Debug, Default)]
pub struct Object {
    pub names: Names,
    pieces: PrimaryMap<PieceId, Piece>,
    bytes: Vec<u8>,
    relocations: Vec<Relocation>,
    mappings: Vec<(u32, Mapping)>,
    differences: Vec<Difference>,
    frames: Frames,
    /// Where each IR symbol is defined: its piece, its offset, and whether it names the whole piece.
    places: SecondaryMap<Symbol, Option<(PieceId, u32, bool)>>,
}

impl Object {
    /// Copies `code`, whose marks it sorts.
    pub fn add_function(&mut self, symbol: Symbol, code: &mut Code) -> PieceId {
        let function = self.pieces.next_key();
        let pool = PieceId::from_u32(function.as_u32() + 1);
        let start = self.bytes.len();
        self.bytes.extend(code.words.iter().flat_map(|word| word.to_le_bytes()));
        let size = self.bytes.len() - start;
        let piece = Piece {
            role: Role::Function(symbol),
            size: size as u64,
            align: code.align.max(4),
            contents: Contents::Shared(start..start + size),
            relocations: self.add_relocations(&code.relocations, function, pool),
            mappings: self.add_marks(function, &mut code.marks),
        };
        self.pieces.push(piece);
        self.places[symbol] = Some((function, 0, true));
        self.frames.add(function, 0..size as u32, &code.marks);
        if !code.pool.is_empty() {
            let piece = Piece {
                role: Role::Pool(symbol),
                size: code.pool.len() as u64,
                align: code.pool_align.max(1),
                contents: self.share(&code.pool),
                relocations: self.add_relocations(&code.pool_relocations, function, pool),
                mappings: 0..0,
            };
            self.pieces.push(piece);
        }
        function
    }

    pub fn add_data(&mut self, data: Data) {
        let piece = self.pieces.next_key();
        let first_relocation = self.relocations.len() as u32;
        for address in &data.addresses {
            // A larger offset is never used: such a piece makes the file too large.
            let (offset, target, addend) = (address.offset as u32, Target::Symbol(address.target), address.addend);
            match address.base.map(Target::Symbol) {
                None => self.relocations.push(Relocation { offset, kind: R_AARCH64_ABS64, target, addend }),
                Some(base) => {
                    self.add_difference(Difference { piece, offset, size: address.size, target, base, addend })
                }
            }
        }
        let contents = match View::from(&data.contents) {
            _ if data.addresses.is_empty() && data.contents.is_zero() => Contents::Zero,
            View::Dense(bytes) if bytes.len() <= LARGEST_SHARED_DATA => self.share(bytes),
            _ => Contents::Sparse(Box::new(data.contents)),
        };
        self.places[data.symbol] = Some((piece, 0, true));
        self.pieces.push(Piece {
            role: Role::Data { symbol: data.symbol, writable: data.writable },
            size: data.size,
            align: data.align.max(1),
            contents,
            relocations: first_relocation..self.relocations.len() as u32,
            mappings: 0..0,
        });
    }

    /// The ELF file.
    pub fn finish(self, symbols: &Symbols, options: &Options) -> Result<Image, Error> {
        self.finish_described(symbols, options, &mut |_| Ok(Vec::new()))
    }

    pub(crate) fn finish_described(
        mut self,
        symbols: &Symbols,
        options: &Options,
        describe: Describe,
    ) -> Result<Image, Error> {
        self.add_constructors(symbols);
        self.add_notes(options);
        let names = std::mem::take(&mut self.names);
        let mut table = SymbolTable::new(&self, symbols, &names)?;
        let mut live = table.live_pieces(&self);
        if let Some((bytes, relocations)) = self.frames.section(&live) {
            self.add_bytes(b".eh_frame", SectionKind::read_only(), 8, &bytes, &relocations);
        }
        self.add_debug_sections(describe(&|target| table.is_defined_in(target, &live))?);
        live.resize(self.pieces.len(), true);
        let mut layout = Layout::new(&self, &live, symbols, options)?;
        relocate::apply(&mut self, &live, &mut table, &mut layout, options)?;
        elf::write(&self, &table, &layout, options)
    }

    /// An empty piece that is always kept, for [`Self::fill_piece`].
    pub(crate) fn reserve_piece(&mut self, section: &[u8], kind: SectionKind) -> PieceId {
        let role = Role::Placed(Box::new((section.to_vec(), kind)));
        self.pieces.push(Piece { role, size: 0, align: 1, contents: Contents::Zero, relocations: 0..0, mappings: 0..0 })
    }

    pub(crate) fn fill_piece(
        &mut self,
        id: PieceId,
        (size, align): (u64, u32),
        bytes: Image,
        relocations: &[Relocation],
        marks: &mut [(u32, Mark)],
    ) {
        let relocations = self.add_relocations(relocations, id, id);
        let mappings = self.add_marks(id, marks);
        let piece = &mut self.pieces[id];
        (piece.size, piece.align, piece.relocations, piece.mappings) = (size, align, relocations, mappings);
        piece.contents = Contents::Sparse(Box::new(bytes));
    }

    /// Describes how to unwind through `extent` of a piece.
    pub(crate) fn add_frame(&mut self, piece: PieceId, extent: Range<u32>, marks: &[(u32, Mark)]) {
        self.frames.add(piece, extent, marks);
    }

    pub(crate) fn add_difference(&mut self, difference: Difference) {
        self.differences.push(difference);
    }

    fn share(&mut self, bytes: &[u8]) -> Contents {
        self.bytes.extend_from_slice(bytes);
        Contents::Shared(self.bytes.len() - bytes.len()..self.bytes.len())
    }

    fn add_relocations(&mut self, relocations: &[Relocation], code: PieceId, pool: PieceId) -> Range<u32> {
        let first = self.relocations.len() as u32;
        self.relocations.extend(relocations.iter().map(|&relocation| match relocation.target {
            Target::Code => Relocation { target: Target::Piece(code), ..relocation },
            Target::Pool => Relocation { target: Target::Piece(pool), ..relocation },
            _ => relocation,
        }));
        first..self.relocations.len() as u32
    }

    /// Sorts `marks`, defines their labels, and returns their mappings.
    fn add_marks(&mut self, piece: PieceId, marks: &mut [(u32, Mark)]) -> Range<u32> {
        marks.sort_by_key(|&(offset, _)| offset);
        let first = self.mappings.len() as u32;
        for &mut (offset, mark) in marks {
            match mark {
                Mark::Symbol(symbol) => self.places[symbol] = Some((piece, offset, false)),
                Mark::Name(name) => self.names.get_mut(name).definition = Definition::At(piece, offset.into()),
                Mark::Data => self.mappings.push((offset, Mapping::Data)),
                Mark::Instructions => self.mappings.push((offset, Mapping::Instructions)),
                Mark::Unwind(_) => {}
            }
        }
        first..self.mappings.len() as u32
    }

    fn relocations_of(&self, piece: &Piece) -> &[Relocation] {
        &self.relocations[piece.relocations.start as usize..piece.relocations.end as usize]
    }

    fn add_bytes(
        &mut self,
        section: &[u8],
        kind: SectionKind,
        align: u32,
        bytes: &[u8],
        relocations: &[Relocation],
    ) -> PieceId {
        let id = self.reserve_piece(section, kind);
        let (contents, relocations) = (self.share(bytes), self.add_relocations(relocations, id, id));
        let piece = &mut self.pieces[id];
        (piece.size, piece.align, piece.contents, piece.relocations) =
            (bytes.len() as u64, align, contents, relocations);
        id
    }

    fn add_constructors(&mut self, symbols: &Symbols) {
        for (symbol, data) in symbols.iter() {
            let Some(rare) = &data.rare else { continue };
            for (array, priority) in [(".init_array", rare.constructor), (".fini_array", rare.destructor)] {
                let Some(priority) = priority.filter(|_| self.places[symbol].is_some()) else { continue };
                let section = if priority == u16::MAX { array.to_owned() } else { format!("{array}.{priority:05}") };
                let entry = Relocation { offset: 0, kind: R_AARCH64_ABS64, target: Target::Symbol(symbol), addend: 0 };
                self.add_bytes(section.as_bytes(), SectionKind::usual_for(section.as_bytes()), 8, &[0; 8], &[entry]);
            }
        }
    }

    /// Says that the stack need not be executable, and which branch protections every function has.
    fn add_notes(&mut self, options: &Options) {
        use object::elf::{GNU_PROPERTY_AARCH64_FEATURE_1_AND, NT_GNU_PROPERTY_TYPE_0};
        self.reserve_piece(b".note.GNU-stack", SectionKind::usual_for(b".note.GNU-stack"));
        let features = u32::from(options.branch_targets) | u32::from(options.signed_returns) << 1;
        if features != 0 {
            let header = [4, 16, NT_GNU_PROPERTY_TYPE_0.0, u32::from_le_bytes(*b"GNU\0")];
            let property = [GNU_PROPERTY_AARCH64_FEATURE_1_AND.0, 4, features, 0];
            let note: Vec<u8> = header.into_iter().chain(property).flat_map(u32::to_le_bytes).collect();
            self.add_bytes(b".note.gnu.property", SectionKind::new(SHT_NOTE, SHF_ALLOC), 8, &note, &[]);
        }
    }
}
