//! Typed expressions and initialisers. Arithmetic on constants is already folded.

use mcc_middle::Position;

use super::{Builtin, ExprId, GlobalId, LabelId, List, LocalId, StmtId, WideId};
use crate::types::{BitField, FieldId, Type};

#[derive(Clone, Copy, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    /// An lvalue's type keeps its qualifiers, which say how it is accessed.
    pub ty: Type,
    pub position: Position,
}

#[derive(Clone, Copy, Debug)]
pub enum ExprKind {
    Error,
    /// An integer of at most 64 bits, or a pointer, extended according to its type's sign.
    Int(i64),
    /// A wider integer, extended likewise, or the bits of a real floating value.
    Wide(WideId),

    /// An array in [`Tree::strings`](super::Tree::strings), its terminator included.
    String(List),
    /// Only in an [`Element`]: an array of bytes in [`Unit::embeds`](super::Unit::embeds), as many as `ty` holds.
    Embed {
        index: u32,
        skip: u32,
    },
    Local(LocalId),
    /// A function, or an object with static or thread storage.
    Global(GlobalId),
    /// Initialises `local` each time, and designates it. The local lives until the enclosing block ends.
    CompoundLiteral {
        local: LocalId,
        elements: List,
    },
    Deref(ExprId),
    /// `base` need not be an lvalue. Reading a bit-field gives its declared type.
    Member {
        base: ExprId,
        field: FieldId,
    },
    /// Part 0 or 1 of a complex number, which need not be an lvalue.
    ComplexPart {
        complex: ExprId,
        imaginary: bool,
    },
    /// `vector` need not be an lvalue. `index` is a `long`.
    Lane {
        vector: ExprId,
        index: ExprId,
    },

    /// Also the decay of an array or function. The array may be a member of a record that is no lvalue.
    AddressOf(ExprId),
    LabelAddress(LabelId),
    /// Only in a static object's [`Element`]: the address of a `Global`, a `String` or a `LabelAddress`, plus bytes.
    AddressConstant {
        base: ExprId,
        addend: i64,
    },
    /// Only in a static object's [`Element`]: `&&left - &&right + addend`.
    LabelDifference {
        left: LabelId,
        right: LabelId,
        addend: i32,
    },

    /// Between scalar types, complex ones included, or from anything to `void`. To or from a vector it keeps the bits.
    /// To the operand's own type it only makes an rvalue.
    Convert(ExprId),
    /// A vector with this value, of its element type, in every lane.
    Splat(ExprId),
    MakeComplex {
        real: ExprId,
        imaginary: ExprId,
    },
    /// The operand has the result's type, except for `LogicalNot`, which takes any scalar.
    Unary {
        op: UnaryOp,
        operand: ExprId,
    },
    /// Both operands have the result's type, with two exceptions: the count of a scalar shift has any promoted integer
    /// type, and one operand of a complex operation may have the type of a part (C17 G.5).
    Binary {
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
    },
    /// The operands have one type, or are both pointers. Vectors give a vector of signed integers, 0 or -1.
    Compare {
        op: CompareOp,
        left: ExprId,
        right: ExprId,
    },
    /// `index` is a `long` that counts elements, which may have variable length. `void` and functions have size 1.
    PointerAdd {
        pointer: ExprId,
        index: ExprId,
        subtract: bool,
    },
    PointerDifference {
        left: ExprId,
        right: ExprId,
    },
    /// Here and in every other condition, an operand has any scalar type.
    LogicalAnd {
        left: ExprId,
        right: ExprId,
    },
    LogicalOr {
        left: ExprId,
        right: ExprId,
    },
    /// Both arms have the result's type.
    Conditional {
        condition: ExprId,
        then: ExprId,
        otherwise: ExprId,
    },
    Comma {
        left: ExprId,
        right: ExprId,
    },
    /// `value` has the target's type.
    Assign {
        target: ExprId,
        value: ExprId,
    },
    /// `target = (computation) target op value`, where `value` is as a `Binary` of that type wants it, or is the `long`
    /// index of a `PointerAdd` where `computation` is a pointer. Increments are these too.
    Update {
        op: BinaryOp,
        yields_old: bool,
        target: ExprId,
        value: ExprId,
        computation: Type,
    },
    /// `callee` is a pointer to a function. The arguments, in [`Tree::expr_lists`](super::Tree::expr_lists), are
    /// converted or promoted, so their own types say how they travel.
    Call {
        callee: ExprId,
        arguments: List,
    },
    Builtin {
        builtin: Builtin,
        arguments: List,
    },
    /// The operand is the address of the `va_list`.
    VaArg(ExprId),
    /// The size of a variable-length array.
    SizeOf(Type),
    /// `({ .. })`: a `Block`. Unless the type is `void`, its last statement is an `Expr` of that type, and gives the value.
    Statements(StmtId),
}

const _: () = assert!(size_of::<Expr>() == 24);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Negate,
    /// Of a complex number, the conjugate.
    Complement,
    LogicalNot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    ShiftLeft,
    ShiftRight,
    And,
    Or,
    Xor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompareOp {
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
}

/// One step of an initialiser, in [`Tree::elements`](super::Tree::elements).
///
/// An object starts as all zeros and takes its elements in order. They ascend by offset, and overlap only where a later
/// one overwrites part of an earlier array or record. `value` has the type of the subobject; a `String` or `Embed` has
/// the type of just the bytes to copy. For a static object every value is `Int`, `Wide`, `String`, `Embed`,
/// `AddressConstant` or `LabelDifference`.
#[derive(Clone, Copy, Debug)]
pub struct Element {
    pub offset: u64,
    pub value: ExprId,
    pub bits: Option<BitField>,
}
