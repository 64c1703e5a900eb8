//! What a debugger is told about a module, in terms that belong to no source language and to no file format.
//!
//! Each function carries a [`Body`], and each `Location` instruction a [`Point`] in it. Since instructions name their
//! block and not the reverse, they may be moved, copied and deleted freely. What functions share lies in the [`Module`],
//! which is complete only after the last of them.

use cranelift_entity::{EntityRef, PrimaryMap, entity_impl};

use crate::Position;
use crate::ir::{List, Slot, Symbol, Variable};

/// A stretch of source in which names are declared.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct Block(u32);
entity_impl!(Block, "block");

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TypeId(u32);
entity_impl!(TypeId, "type");

/// A function as the source defines it, however many copies of it there are.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Subprogram(u32);
entity_impl!(Subprogram, "subprogram");

/// A name, in [`Module::text`]. It is empty for what has none.
pub type Text = List;

/// Identifies the length of a variable-length array within the module.
pub type Bound = u64;

/// Where instructions come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    pub position: Position,
    pub block: Block,
}

/// Empty without debug information.
#[derive(Clone, Debug, Default)]
pub struct Body {
    /// Each follows its parent. The first is the function's own, and its own parent.
    pub blocks: PrimaryMap<Block, BlockData>,
    /// Within a block, in the order of their declarations.
    pub locals: Vec<Local>,
    /// The end of the function's text.
    pub end: Position,
    /// Every local must be readable throughout its block, and every statement must keep code of its own. Otherwise the
    /// code is what it would be without debug information, no local names a variable, and a slot may be stale or gone.
    pub is_exact: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct BlockData {
    pub parent: Block,
    /// The function whose outermost block this is.
    pub subprogram: Option<Subprogram>,
    /// The call that was replaced, if that function is inlined.
    pub call: Position,
}

#[derive(Clone, Copy, Debug)]
pub struct Local {
    pub block: Block,
    pub name: Text,
    pub position: Position,
    pub kind: LocalKind,
    pub storage: Storage,
}

#[derive(Clone, Copy, Debug)]
pub enum LocalKind {
    Parameter(TypeId),
    Object(TypeId),
    /// It has no name, and holds 64 bits.
    Length(Bound),
    /// It stands before the first `Location` with this position.
    Label(Position),
}

#[derive(Clone, Copy, Debug)]
pub enum Storage {
    None,
    Variable(Variable),
    /// Two halves of `bytes` each.
    Pair {
        low: Variable,
        high: Variable,
        bytes: u8,
    },
    Slot(Slot, i32),
    /// At an offset from the address in a variable.
    Indirect(Variable, i32),
    Static(Symbol),
    /// That element of the function's parameters, which holds the local at least until it is assigned.
    Argument {
        element: u8,
        is_assigned: bool,
    },
}

impl Body {
    pub fn clear(&mut self) {
        self.blocks.clear();
        self.locals.clear();
        self.is_exact = false;
    }

    /// Takes in the blocks and locals of a function that is inlined at `call`, with its slots numbered from
    /// `first_slot`. Returns what its points become.
    pub fn inline(&mut self, callee: &Body, call: Point, first_slot: usize) -> impl Fn(Point) -> Point + use<> {
        let first = self.blocks.len();
        let moved = move |block: Block| Block::new(first + block.index());
        for (block, &data) in &callee.blocks {
            self.blocks.push(match block.index() {
                0 => BlockData { parent: call.block, call: call.position, ..data },
                _ => BlockData { parent: moved(data.parent), ..data },
            });
        }
        self.locals.extend(callee.locals.iter().map(|&local| {
            let storage = match local.storage {
                Storage::Slot(slot, offset) => Storage::Slot(Slot::new(first_slot + slot.index()), offset),
                Storage::Argument { .. } => Storage::None,
                other => other,
            };
            Local { block: moved(local.block), storage, ..local }
        }));
        move |point| Point { block: moved(point.block), ..point }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Module {
    pub text: Vec<u8>,
    pub types: PrimaryMap<TypeId, Type>,
    /// Types that the source names although no object may have them.
    pub named_types: Vec<TypeId>,
    pub subprograms: PrimaryMap<Subprogram, SubprogramData>,
    /// The objects that are defined outside functions.
    pub globals: Vec<Global>,
}

impl Module {
    pub fn text(&self, text: Text) -> &[u8] {
        &self.text[text.range()]
    }
}

#[derive(Clone, Copy, Debug)]
pub struct SubprogramData {
    pub name: Text,
    pub position: Position,
    pub result: TypeId,
    pub external: bool,
    pub prototyped: bool,
    pub variadic: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Global {
    pub name: Text,
    pub position: Position,
    pub ty: TypeId,
    pub symbol: Symbol,
    pub external: bool,
}

#[derive(Clone, Debug)]
pub enum Type {
    Void,
    Base {
        name: Text,
        encoding: Encoding,
        size: u64,
    },
    Pointer(TypeId),
    Qualified(Qualifier, TypeId),
    Alias {
        name: Text,
        position: Position,
        ty: TypeId,
    },
    Array {
        element: TypeId,
        length: Length,
    },
    Vector {
        element: TypeId,
        lanes: u32,
    },
    /// `size` is `None` where the members are unknown.
    Record {
        name: Text,
        position: Position,
        is_union: bool,
        size: Option<u64>,
        members: Vec<Member>,
    },
    Enumeration {
        name: Text,
        position: Position,
        underlying: TypeId,
        size: u64,
        values: Vec<(Text, i128)>,
    },
    Function {
        result: TypeId,
        parameters: Vec<TypeId>,
        prototyped: bool,
        variadic: bool,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum Encoding {
    Boolean,
    Signed,
    Unsigned,
    SignedCharacter,
    UnsignedCharacter,
    Float,
    ComplexFloat,
    ComplexInteger,
}

#[derive(Clone, Copy, Debug)]
pub enum Qualifier {
    Const,
    Volatile,
    Restrict,
    Atomic,
}

#[derive(Clone, Copy, Debug)]
pub enum Length {
    Known(u64),
    Variable(Bound),
    Unknown,
}

#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub name: Text,
    pub ty: TypeId,
    pub bit_offset: u64,
    /// For a bit-field.
    pub width: Option<u8>,
}

/// Files are numbered from 0, the main one, in the order in which they are first met.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub file: u32,
    /// From 1; 0 for what the compiler made up.
    pub number: u32,
}

/// Says what positions mean, which only the front end knows.
pub trait Sources {
    fn line(&mut self, position: Position) -> Line;
    fn file_name(&self, file: u32) -> &[u8];
    /// Where relative names start.
    fn directory(&self) -> &[u8];
}
