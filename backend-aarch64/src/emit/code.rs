//! A finished function, as the selector hands it over. Every offset is in bytes.

use mcc_middle::ir::Symbol;
use object::elf::RelocationType;

use super::{Name, PieceId, Unwind};

#[derive(Clone, Debug, Default)]
pub struct Code {
    pub words: Vec<u32>,
    /// The fields that they fill are zero in `words`.
    pub relocations: Vec<Relocation>,
    /// In any order, except that marks at one offset take effect in the order given.
    pub marks: Vec<(u32, Mark)>,
    /// A power of two, or zero for the alignment of an instruction.
    pub align: u32,
    /// Constants and jump tables, which go to a read-only section.
    pub pool: Vec<u8>,
    pub pool_align: u32,
    /// PC-relative ones only, since the pool is not written at load time.
    pub pool_relocations: Vec<Relocation>,
}

impl Code {
    /// Empties the code and keeps its buffers.
    pub fn clear(&mut self) {
        self.words.clear();
        self.relocations.clear();
        self.marks.clear();
        self.align = 0;
        self.pool.clear();
        self.pool_align = 0;
        self.pool_relocations.clear();
    }
}

/// A field that depends on an address.
///
/// An `ADR_GOT_PAGE` and its `LD64_GOT_LO12_NC` become `adrp` and `add` if their symbol proves to be bound here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Relocation {
    pub offset: u32,
    pub kind: RelocationType,
    pub target: Target,
    pub addend: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Symbol(Symbol),
    /// A symbol that is known by its name alone, or a label of the assembler.
    Name(Name),
    /// The start of this function.
    Code,
    /// The start of this function's pool.
    Pool,
    /// What the object turns the previous two into.
    Piece(PieceId),
}

/// A fact about one offset in the code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Defines the symbol of a label whose address is taken.
    Symbol(Symbol),
    Name(Name),
    /// Data starts here, among the instructions.
    Data,
    /// Instructions resume here.
    Instructions,
    /// Holds from here on, so it follows the instruction that makes it true.
    Unwind(Unwind),
}
