//! The builtin functions that reach lowering, each with its arguments as the checker leaves them.

use mcc_middle::ir::{AtomicOp, Ordering};

use super::{BinaryOp, CompareOp, LibraryFunction};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    /// A call of the library's function, or its expansion, whatever the program declares under that name.
    Library(LibraryFunction),

    /// `(address of the list)`.
    VaStart,
    /// `()`: as a call's last argument, the variadic arguments of the function that is being inlined.
    VaArgPack,
    VaArgPackLength,

    /// `(value, expected)`, both `long`.
    Expect,
    Unreachable,
    Trap,
    /// `(address)`.
    Prefetch {
        write: bool,
        locality: u8,
    },
    /// `(operand)`, which is not evaluated: whether inlining has made it a constant.
    IsConstant,
    /// `(pointer)`, which is not evaluated.
    ObjectSize {
        of_member: bool,
        at_least: bool,
    },

    /// `(size)`.
    Alloca {
        align_log2: u8,
    },
    StackSave,
    /// `(saved)`.
    StackRestore,
    /// `(level)`, a constant.
    FrameAddress,
    /// `(level)`, a constant.
    ReturnAddress,
    /// `(buffer)` of five words.
    SetJump,
    /// `(buffer)`.
    LongJump,
    /// `()`: makes the function save every callee-saved register, where a garbage collector can find it.
    SaveRegisters,
    /// `()`.
    ReadRegister(SystemRegister),
    /// `(value)`.
    WriteRegister(SystemRegister),

    /// `(left, right, pointer to the result)`, of any integer types.
    Overflow(BinaryOp),
    /// `(left, right, a value of the result's type)`.
    OverflowTest(BinaryOp),
    /// `(integer)`; a rotation also takes its count, and a count of zeros may take its answer for zero.
    Bits(BitOp),

    /// `(real)`: an `int`.
    Classify(FloatTest),
    /// `(NaN, infinite, normal, subnormal, zero, real)`: one of the five `int`s.
    FloatClass,
    /// `(left, right)` of one real type, as are the next two.
    Unordered,
    LessOrGreater,
    /// Unlike the operator, raises no exception for a quiet NaN.
    QuietCompare(CompareOp),

    /// `(vector, mask)` or `(vector, vector, mask)`.
    Shuffle,
    /// `(vector, vector, constant indices ..)`.
    ShuffleConstant,
    /// `(vector)`, converted lane by lane.
    ConvertVector,

    Atomic(AtomicBuiltin),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BitOp {
    LeadingZeros,
    TrailingZeros,
    LeadingSigns,
    CountOnes,
    Parity,
    /// One more than the index of the lowest bit that is set, or zero.
    FirstSet,
    SwapBytes,
    ReverseBits,
    RotateLeft,
    RotateRight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatTest {
    Nan,
    Signaling,
    Infinite,
    /// -1, 0 or 1.
    InfiniteSign,
    Finite,
    Normal,
    Subnormal,
    Zero,
    SignBit,
}

/// The first argument points to the object, and values have its type. An order is an `int`, `__ATOMIC_RELAXED` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AtomicBuiltin {
    /// `(object, order)`.
    Load,
    /// `(object, value, order)`.
    Store,
    /// `(object, value, order)`. Without the order it is a full barrier, as the `__sync` functions are.
    Update {
        op: AtomicOp,
        yields_new: bool,
    },
    /// `(object, pointer to the expected value, desired, weak, order, order on failure)`.
    CompareExchange,
    /// `(object, expected, desired)`, a full barrier: whether it swapped, or else the old value.
    CompareSwap {
        yields_bool: bool,
    },
    /// `(order)`.
    ThreadFence,
    SignalFence,
    /// `(object)`.
    LoadExclusive(Ordering),
    /// `(object, value)`.
    StoreExclusive(Ordering),
    ClearExclusive,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SystemRegister {
    FloatControl,
    FloatStatus,
    ThreadPointer,
}
