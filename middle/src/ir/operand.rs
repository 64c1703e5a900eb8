//! What an instruction reads, in 32 bits.

use cranelift_entity::entity_impl;

macro_rules! index {
    ($($(#[$doc:meta])* $name:ident $prefix:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);
        entity_impl!($name, $prefix);
    )*};
}

index! {
    /// An instruction, and the value that it yields.
    Value "%";
    /// A mutable scalar without an address.
    Variable "$";
    /// Memory in the frame.
    Slot "slot";
    /// An entry of [`Function::constants`](super::Function::constants).
    Constant "constant";
    Label "label";
    /// A lexical block, which bounds the lifetime of its slots and variables.
    Scope "scope";
    CallSite "call";
    SwitchTable "table";
    AssemblyBlock "asm";
    /// A function or object of the module, or one that it imports.
    Symbol "symbol";
}

impl Label {
    pub const FIRST: Label = Label(0);
}

impl Scope {
    pub const FIRST: Scope = Scope(0);
}

/// An [`OperandKind`], packed. Its type is the one that the instruction expects there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Operand(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OperandKind {
    Value(Value),
    Variable(Variable),
    /// A small bit pattern, sign-extended to the expected type. Zero is also `+0.0` and the zero vector; other
    /// floating-point and vector constants are always [`OperandKind::Constant`].
    Immediate(i32),
    /// Any other bit pattern. Integers are stored sign-extended from their type to 64 bits.
    Constant(Constant),
    /// The address of a slot.
    Slot(Slot),
    /// The address of a symbol that is sure to be defined in this executable or library.
    Symbol(Symbol),
    /// The address of a symbol that may lie elsewhere or be null. Calls reach it directly, other uses through the GOT.
    Import(Symbol),
}

const TAG_BITS: u32 = 3;
const VALUE: u32 = 0;
const VARIABLE: u32 = 1;
const IMMEDIATE: u32 = 2;
const CONSTANT: u32 = 3;
const SLOT: u32 = 4;
const SYMBOL: u32 = 5;
const IMPORT: u32 = 6;

impl Operand {
    pub const ZERO: Operand = Operand::small(0);
    pub const ONE: Operand = Operand::small(1);

    /// Differs from every real operand.
    pub(crate) const NONE: Operand = Operand(u32::MAX);

    pub const fn small(value: i16) -> Operand {
        Operand((value as u32) << TAG_BITS | IMMEDIATE)
    }

    /// `None` where the value needs a [`Constant`].
    #[inline]
    pub fn immediate(value: i64) -> Option<Operand> {
        let packed = (value as i32) << TAG_BITS;
        (i64::from(packed >> TAG_BITS) == value).then_some(Operand(packed as u32 | IMMEDIATE))
    }

    pub fn symbol(symbol: Symbol) -> Operand {
        Operand(symbol.0 << TAG_BITS | SYMBOL)
    }

    pub fn import(symbol: Symbol) -> Operand {
        Operand(symbol.0 << TAG_BITS | IMPORT)
    }

    #[inline]
    pub fn as_value(self) -> Option<Value> {
        (self.0 & ((1 << TAG_BITS) - 1) == VALUE).then_some(Value(self.0 >> TAG_BITS))
    }

    /// The symbol whose address this is, imported or not.
    #[inline]
    pub fn as_symbol(self) -> Option<Symbol> {
        if let OperandKind::Symbol(symbol) | OperandKind::Import(symbol) = self.kind() { Some(symbol) } else { None }
    }

    #[inline]
    pub fn kind(self) -> OperandKind {
        let index = self.0 >> TAG_BITS;
        match self.0 & ((1 << TAG_BITS) - 1) {
            VALUE => OperandKind::Value(Value(index)),
            VARIABLE => OperandKind::Variable(Variable(index)),
            IMMEDIATE => OperandKind::Immediate(self.0 as i32 >> TAG_BITS),
            CONSTANT => OperandKind::Constant(Constant(index)),
            SLOT => OperandKind::Slot(Slot(index)),
            SYMBOL => OperandKind::Symbol(Symbol(index)),
            _ => OperandKind::Import(Symbol(index)),
        }
    }
}

macro_rules! operand_from {
    ($($index:ident $tag:ident),*) => {$(
        impl From<$index> for Operand {
            #[inline]
            fn from(index: $index) -> Operand {
                Operand(index.0 << TAG_BITS | $tag)
            }
        }
    )*};
}

operand_from!(Value VALUE, Variable VARIABLE, Constant CONSTANT, Slot SLOT);

impl std::fmt::Debug for Operand {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.kind().fmt(formatter)
    }
}

/// A run of entries in one of a function's pools.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct List {
    pub start: u32,
    pub len: u32,
}

impl List {
    pub fn append<T: Copy>(pool: &mut Vec<T>, entries: &[T]) -> List {
        let start = pool.len() as u32;
        pool.extend_from_slice(entries);
        List { start, len: entries.len() as u32 }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }
}
