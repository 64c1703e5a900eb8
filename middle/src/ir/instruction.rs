//! The instructions. Each takes 16 bytes; longer operand lists lie in the function's pools.

use super::{AssemblyBlock, CallSite, Label, List, Operand, SwitchTable, Symbol, Type, Variable};
use crate::debug::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Inst {
    /// The operand as it is now, which a later `Set` does not change.
    Copy {
        ty: Type,
        value: Operand,
    },
    Set {
        variable: Variable,
        value: Operand,
    },
    Unary {
        op: UnaryOp,
        ty: Type,
        value: Operand,
    },
    Binary {
        op: BinaryOp,
        ty: Type,
        left: Operand,
        right: Operand,
    },
    /// An `i32` 0 or 1. On vectors, a vector of the same shape with lanes of all zeros or all ones.
    Compare {
        condition: Condition,
        ty: Type,
        left: Operand,
        right: Operand,
    },
    /// An `i32` 1 where the exact result does not fit `ty`, else 0. The wrapped result is a separate `Binary`.
    Overflows {
        op: OverflowOp,
        ty: Type,
        left: Operand,
        right: Operand,
    },
    /// `then` where the `i32` `condition` is not zero. Of a scalar type no wider than 64 bits.
    Select {
        ty: Type,
        condition: Operand,
        then: Operand,
        otherwise: Operand,
    },
    Convert {
        conversion: Conversion,
        from: Type,
        to: Type,
        value: Operand,
    },
    /// `width` bits from bit `low` on, extended to `ty`.
    ExtractBits {
        ty: Type,
        signed: bool,
        low: u8,
        width: u8,
        value: Operand,
    },
    /// `into`, with `width` bits from bit `low` on replaced by the low bits of `value`.
    InsertBits {
        ty: Type,
        low: u8,
        width: u8,
        into: Operand,
        value: Operand,
    },
    /// Reads a `memory` and extends it to `ty`. The two differ only for integers. Any alignment will do.
    Load {
        ty: Type,
        memory: Type,
        flags: Access,
        address: Operand,
        offset: i32,
    },
    /// Writes the low bits of `value`.
    Store {
        memory: Type,
        flags: Access,
        address: Operand,
        offset: i32,
        value: Operand,
    },
    /// Yields the first element of the result.
    Call(CallSite),
    /// Element `index` of what the preceding call, intrinsic or assembly yields. Only other `Result`s lie between.
    Result {
        ty: Type,
        index: u8,
    },
    /// Yields what [`Intrinsic`] says. `operands` lies in [`Function::operands`](super::Function::operands).
    Intrinsic {
        op: Intrinsic,
        ty: Type,
        operands: List,
    },
    /// The address of this thread's instance of a symbol.
    ThreadLocal {
        symbol: Symbol,
        model: TlsModel,
    },
    /// Yields nothing itself: output operand `n` is `Result` `n`.
    Assembly(AssemblyBlock),

    Label(Label),
    Jump(Label),
    /// Jumps where the scalar comparison holds, and falls through otherwise.
    Branch {
        condition: Condition,
        ty: Type,
        likelihood: Likelihood,
        left: Operand,
        right: Operand,
        target: Label,
    },
    Switch {
        ty: Type,
        value: Operand,
        table: SwitchTable,
    },
    /// Jumps to one of [`Function::label_symbols`](super::Function::label_symbols).
    JumpIndirect(Operand),
    /// One operand for each element of the function's result.
    Return(List),
    Trap,
    Unreachable,

    /// The source of the instructions that follow. Present only with debug information.
    Location(Point),
    /// Left where an instruction was deleted.
    Nop,
}

const _: () = assert!(size_of::<Inst>() == 16);

impl Inst {
    /// Whether control never reaches the next instruction from this one.
    #[inline]
    pub fn ends_path(&self) -> bool {
        use Inst::*;
        matches!(self, Jump(_) | Switch { .. } | JumpIndirect(_) | Return(_) | Trap | Unreachable)
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Access: u8 {
        /// A load sign-extends instead of zero-extending.
        const SIGNED = 1;
        /// Happens exactly once, at its own width. Also serves for relaxed atomics.
        const VOLATILE = 2;
        /// The address is a symbol's, and with the offset a multiple of the size of the access.
        const ALIGNED = 4;
        /// Stands next to an access of the neighbouring place, and nothing is to be computed between the two.
        const PAIRED = 8;
    }
}

/// How often a branch is taken, by `__builtin_expect`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Likelihood {
    #[default]
    Unknown,
    Likely,
    Unlikely,
}

impl Likelihood {
    pub fn negated(self) -> Likelihood {
        match self {
            Likelihood::Unknown => Likelihood::Unknown,
            Likelihood::Likely => Likelihood::Unlikely,
            Likelihood::Unlikely => Likelihood::Likely,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    /// Integers, floats and vectors.
    Negate,
    /// Integers and their vectors.
    Not,
    /// Integers and floats.
    Abs,
    /// The width of the type for zero, as is `TrailingZeros`.
    LeadingZeros,
    TrailingZeros,
    /// The number of bits after the sign bit that equal it.
    LeadingSigns,
    CountOnes,
    SwapBytes,
    ReverseBits,
    Sqrt,
    Floor,
    Ceil,
    Truncate,
    /// Halves away from zero.
    Round,
    RoundEven,
    /// In the current rounding mode, raising "inexact".
    Rint,
    NearbyInt,
}

/// Integer arithmetic wraps. Shift counts are taken modulo the width, and may be `i32` for an `i64` shift.
///
/// Vectors have `Add`, `Sub`, `Mul` (but for 64-bit integer lanes), `FloatDiv`, the bitwise operations, and shifts by
/// a vector of counts or by an immediate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    /// Integers and floats, as are `Sub` and `Mul`.
    Add,
    Sub,
    Mul,
    SignedDiv,
    UnsignedDiv,
    SignedRem,
    UnsignedRem,
    /// The upper half of the `i64` product.
    SignedMulHigh,
    UnsignedMulHigh,
    And,
    Or,
    Xor,
    ShiftLeft,
    SignedShiftRight,
    UnsignedShiftRight,
    RotateRight,
    FloatDiv,
    /// As `fmin` and `fmax`: a number wins over a NaN.
    FloatMin,
    FloatMax,
    CopySign,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OverflowOp {
    SignedAdd,
    UnsignedAdd,
    SignedSub,
    UnsignedSub,
    SignedMul,
    UnsignedMul,
}

/// Neighbours are each other's negation. On floats, `Equal` and the `Float` conditions without `Not` are false for a NaN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    Equal,
    NotEqual,
    SignedLess,
    SignedGreaterEqual,
    SignedGreater,
    SignedLessEqual,
    UnsignedLess,
    UnsignedGreaterEqual,
    UnsignedGreater,
    UnsignedLessEqual,
    FloatLess,
    FloatNotLess,
    FloatLessEqual,
    FloatNotLessEqual,
    FloatGreater,
    FloatNotGreater,
    FloatGreaterEqual,
    FloatNotGreaterEqual,
    Unordered,
    Ordered,
}

impl Condition {
    #[rustfmt::skip]
    const ALL: [Condition; 20] = { use Condition::*; [
        Equal, NotEqual, SignedLess, SignedGreaterEqual, SignedGreater, SignedLessEqual,
        UnsignedLess, UnsignedGreaterEqual, UnsignedGreater, UnsignedLessEqual,
        FloatLess, FloatNotLess, FloatLessEqual, FloatNotLessEqual,
        FloatGreater, FloatNotGreater, FloatGreaterEqual, FloatNotGreaterEqual, Unordered, Ordered,
    ] };

    #[inline]
    pub fn negated(self) -> Condition {
        Self::ALL[self as usize ^ 1]
    }

    /// The same comparison with its operands exchanged.
    pub fn swapped(self) -> Condition {
        use Condition::*;
        match self {
            Equal | NotEqual | Unordered | Ordered => self,
            SignedLess | SignedGreaterEqual | UnsignedLess | UnsignedGreaterEqual => Self::ALL[self as usize + 2],
            SignedGreater | SignedLessEqual | UnsignedGreater | UnsignedLessEqual => Self::ALL[self as usize - 2],
            FloatLess | FloatNotLess | FloatLessEqual | FloatNotLessEqual => Self::ALL[self as usize + 4],
            FloatGreater | FloatNotGreater | FloatGreaterEqual | FloatNotGreaterEqual => Self::ALL[self as usize - 4],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Conversion {
    /// From the low 8, 16 or 32 bits, as is `ZeroExtend`.
    SignExtend,
    ZeroExtend,
    /// Between `i32` or `i64` and `f32` or `f64`, as are the next three.
    SignedToFloat,
    UnsignedToFloat,
    FloatToSigned,
    FloatToUnsigned,
    /// Among `f16`, `f32` and `f64`.
    FloatToFloat,
    /// The same bits as another type of that size; `f16` and `bf16` pair with the low half of an `i32`.
    Bitcast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TlsModel {
    LocalExec,
    InitialExec,
    /// Through a TLS descriptor.
    Dynamic,
}

/// Sequential consistency is `AcquireRelease` on AArch64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ordering {
    Relaxed,
    Acquire,
    Release,
    AcquireRelease,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AtomicOp {
    Exchange,
    Add,
    Sub,
    And,
    Or,
    Xor,
    Nand,
}

/// The rarer operations, each with its operands and what it yields. Narrow integers come back zero-extended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Intrinsic {
    /// `(a, b, c)`: `a * b + c`, rounded once.
    FusedMultiplyAdd,
    /// `(scalar)`: a vector with it in every lane.
    Splat,
    /// `(vector)`: that lane. `ty` is the vector's type.
    ExtractLane(u8),
    /// `(vector, scalar)`: the vector with that lane replaced.
    InsertLane(u8),

    /// `(left low, left high, right low, right high)`: the low half of the 128-bit sum or difference, and as `Result` 1
    /// the high half.
    AddPair { subtracts: bool },
    /// `(integer)`: an `i32` 1 if the optimiser finds it constant, else 0.
    IsConstant,

    /// `(bytes)`: the address of that much new stack, aligned to 16.
    Alloca,
    /// `()`: the stack pointer.
    StackSave,
    /// `(saved)`.
    StackRestore,
    /// `()`: the address of this function's frame record.
    FrameAddress,
    /// `()`.
    ReturnAddress,
    /// `(address)`: initialises the `va_list` there.
    VaStart,
    /// `(address)`.
    Prefetch { write: bool, locality: u8 },

    /// `(address)`: the value, with acquire semantics.
    LoadAcquire,
    /// `(address, value)`.
    StoreRelease,
    /// `(address, operand)`: the old value.
    AtomicUpdate(AtomicOp, Ordering),
    /// `(address, expected, desired)`: the old value.
    CompareExchange(Ordering),
    /// `(address, expected low, expected high, desired low, desired high)`: the old low half, and as `Result` 1 the
    /// high half. The read is atomic whether or not the comparison succeeds.
    CompareExchangePair(Ordering),
    /// `()`. `Relaxed` restrains only the compiler.
    Fence(Ordering),
    /// `(address)`: the value. `Relaxed` or `Acquire`.
    LoadExclusive(Ordering),
    /// `(address, value)`: an `i32` 0 on success. `Relaxed` or `Release`.
    StoreExclusive(Ordering),
    /// `()`.
    ClearExclusive,
}
