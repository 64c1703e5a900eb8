//! Which builtin function a name stands for.

use mcc_middle::ir::{AtomicOp, Ordering};

use crate::tree::{
    AtomicBuiltin, BinaryOp, BitOp, Builtin, CompareOp, FloatTest, LibraryFunction, SystemRegister, float_suffix,
};
use crate::types::{FloatKind, Type};

#[derive(Clone, Copy)]
pub enum BuiltinFunction {
    Library(LibraryFunction),
    /// With a prototype in the notation of [`LibraryFunction`].
    Prototyped(Builtin, &'static str),
    Special(Special),
    /// With its operand's type, unless it takes any unsigned one.
    Bits(BitOp, Option<Type>),
    Overflow(BinaryOp, OverflowForm),
    /// With the type that its suffix names.
    Float(FloatFunction, Option<FloatKind>),
    Atomic(AtomicFunction),
    /// With the unsigned type whose size its suffix gives, as in `__sync_fetch_and_add_4`.
    SizedAtomic(AtomicFunction, Type),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Special {
    VaStart,
    VaEnd,
    VaCopy,
    ExpectWithProbability,
    Prefetch,
    AssumeAligned,
    /// Return addresses need no decoding on AArch64.
    SameAddress,
    IsConstant,
    ChooseExpr,
    ClassifyType,
    ObjectSize,
    AllocaWithAlign,
    FrameAddress,
    ReturnAddress,
    FunctionName,
    TypeGeneric,
    Shuffle,
    ShuffleVector,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OverflowForm {
    Generic,
    /// `_p`: stores nothing.
    Test,
    Fixed(Type),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FloatFunction {
    Infinity,
    SignalingNan,
    Test(FloatTest),
    Class,
    Compare(CompareOp),
    Unordered,
    LessOrGreater,
    Complex,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AtomicFunction {
    /// These four pass values, or without `_n` pointers to them.
    Load {
        indirect: bool,
    },
    Store {
        indirect: bool,
    },
    Exchange {
        indirect: bool,
    },
    CompareExchange {
        indirect: bool,
    },
    Update {
        op: AtomicOp,
        yields_new: bool,
        has_order: bool,
    },
    CompareSwap {
        yields_bool: bool,
    },
    TestAndSet,
    Clear,
    Lock,
    Unlock,
    Synchronize,
    IsLockFree,
    LoadExclusive(Ordering),
    StoreExclusive(Ordering),
}

pub fn lookup(name: &[u8]) -> Option<BuiltinFunction> {
    let name = std::str::from_utf8(name.strip_prefix(b"__")?).ok()?;
    match name.split_once('_')? {
        ("builtin", name) => fixed(name)
            .or_else(|| special(name).map(BuiltinFunction::Special))
            .or_else(|| bits(name))
            .or_else(|| overflow(name))
            .or_else(|| float(name))
            .or_else(|| LibraryFunction::named(name.as_bytes()).map(BuiltinFunction::Library)),
        ("atomic", "thread_fence") => {
            Some(BuiltinFunction::Prototyped(Builtin::Atomic(AtomicBuiltin::ThreadFence), "vi"))
        }
        ("atomic", "signal_fence") => {
            Some(BuiltinFunction::Prototyped(Builtin::Atomic(AtomicBuiltin::SignalFence), "vi"))
        }
        ("atomic", name) => atomic(name).map(BuiltinFunction::Atomic).or_else(|| sized(name, atomic)),
        ("sync", name) => sync(name).map(BuiltinFunction::Atomic).or_else(|| sized(name, sync)),
        _ => None,
    }
}

fn fixed(name: &str) -> Option<BuiltinFunction> {
    let exclusive = |function| Some(BuiltinFunction::Atomic(function));
    let (builtin, prototype) = match name {
        "expect" => (Builtin::Expect, "lll"),
        "unreachable" => (Builtin::Unreachable, "v"),
        "trap" => (Builtin::Trap, "v"),
        "va_arg_pack" => (Builtin::VaArgPack, "i"),
        "va_arg_pack_len" => (Builtin::VaArgPackLength, "i"),
        "alloca" => (Builtin::Alloca { align_log2: 0 }, "pz"),
        "stack_save" => (Builtin::StackSave, "p"),
        "stack_restore" => (Builtin::StackRestore, "vp"),
        "setjmp" => (Builtin::SetJump, "ip"),
        "longjmp" => (Builtin::LongJump, "vpi"),
        "unwind_init" => (Builtin::SaveRegisters, "v"),
        "thread_pointer" => (Builtin::ReadRegister(SystemRegister::ThreadPointer), "p"),
        "aarch64_get_fpcr" => (Builtin::ReadRegister(SystemRegister::FloatControl), "u"),
        "aarch64_get_fpsr" => (Builtin::ReadRegister(SystemRegister::FloatStatus), "u"),
        "aarch64_set_fpcr" => (Builtin::WriteRegister(SystemRegister::FloatControl), "vz"),
        "aarch64_set_fpsr" => (Builtin::WriteRegister(SystemRegister::FloatStatus), "vz"),
        "arm_clrex" => (Builtin::Atomic(AtomicBuiltin::ClearExclusive), "v"),
        "arm_ldrex" => return exclusive(AtomicFunction::LoadExclusive(Ordering::Relaxed)),
        "arm_ldaex" => return exclusive(AtomicFunction::LoadExclusive(Ordering::Acquire)),
        "arm_strex" => return exclusive(AtomicFunction::StoreExclusive(Ordering::Relaxed)),
        "arm_stlex" => return exclusive(AtomicFunction::StoreExclusive(Ordering::Release)),
        _ => return None,
    };
    Some(BuiltinFunction::Prototyped(builtin, prototype))
}

fn special(name: &str) -> Option<Special> {
    Some(match name {
        "va_start" | "c23_va_start" => Special::VaStart,
        "va_end" => Special::VaEnd,
        "va_copy" => Special::VaCopy,
        "expect_with_probability" => Special::ExpectWithProbability,
        "prefetch" => Special::Prefetch,
        "assume_aligned" => Special::AssumeAligned,
        "extract_return_addr" | "frob_return_addr" => Special::SameAddress,
        "constant_p" => Special::IsConstant,
        "choose_expr" => Special::ChooseExpr,
        "classify_type" => Special::ClassifyType,
        "object_size" | "dynamic_object_size" => Special::ObjectSize,
        "alloca_with_align" => Special::AllocaWithAlign,
        "frame_address" => Special::FrameAddress,
        "return_address" => Special::ReturnAddress,
        "FUNCTION" => Special::FunctionName,
        "tgmath" => Special::TypeGeneric,
        "shuffle" => Special::Shuffle,
        "shufflevector" => Special::ShuffleVector,
        _ => return None,
    })
}

/// The integer type that a suffix of `l`s picks.
fn by_length(suffix: &str, signed: bool) -> Option<Type> {
    let [unsigned_type, signed_type] = match suffix {
        "" => [Type::UNSIGNED, Type::INT],
        "l" | "imax" => [Type::UNSIGNED_LONG, Type::LONG],
        "ll" => [Type::UNSIGNED_LONG_LONG, Type::LONG_LONG],
        _ => return None,
    };
    Some(if signed { signed_type } else { unsigned_type })
}

fn bits(name: &str) -> Option<BuiltinFunction> {
    const STEMS: [(&str, BitOp); 10] = [
        ("clz", BitOp::LeadingZeros),
        ("ctz", BitOp::TrailingZeros),
        ("clrsb", BitOp::LeadingSigns),
        ("popcount", BitOp::CountOnes),
        ("parity", BitOp::Parity),
        ("ffs", BitOp::FirstSet),
        ("bswap", BitOp::SwapBytes),
        ("bitreverse", BitOp::ReverseBits),
        ("rotateleft", BitOp::RotateLeft),
        ("rotateright", BitOp::RotateRight),
    ];
    let (suffix, op) = STEMS.iter().find_map(|&(stem, op)| Some((name.strip_prefix(stem)?, op)))?;
    let ty = match (op, suffix) {
        (BitOp::LeadingZeros | BitOp::TrailingZeros | BitOp::CountOnes | BitOp::Parity, "g") => None,
        (BitOp::SwapBytes, "16" | "32" | "64" | "128")
        | (BitOp::ReverseBits | BitOp::RotateLeft | BitOp::RotateRight, "8" | "16" | "32" | "64") => {
            Type::integer_of_size(suffix.parse::<u64>().ok()? / 8, false)
        }
        (BitOp::SwapBytes | BitOp::ReverseBits | BitOp::RotateLeft | BitOp::RotateRight, _) => return None,
        _ => Some(by_length(suffix, matches!(op, BitOp::LeadingSigns | BitOp::FirstSet))?),
    };
    Some(BuiltinFunction::Bits(op, ty))
}

fn overflow(name: &str) -> Option<BuiltinFunction> {
    let (stem, tail) = name.split_once("_overflow")?;
    let operations = [("add", BinaryOp::Add), ("sub", BinaryOp::Sub), ("mul", BinaryOp::Mul)];
    let ((sign, length), op) = operations.iter().find_map(|&(word, op)| Some((stem.split_once(word)?, op)))?;
    let form = match (sign, length, tail) {
        ("", "", "") => OverflowForm::Generic,
        ("", "", "_p") => OverflowForm::Test,
        ("s" | "u", _, "") => OverflowForm::Fixed(by_length(length, sign == "s")?),
        _ => return None,
    };
    Some(BuiltinFunction::Overflow(op, form))
}

fn float(name: &str) -> Option<BuiltinFunction> {
    use FloatFunction::*;
    let generic = match name {
        "isnan" => Test(FloatTest::Nan),
        "issignaling" => Test(FloatTest::Signaling),
        "isinf" | "isinf_sign" => Test(if name == "isinf" { FloatTest::Infinite } else { FloatTest::InfiniteSign }),
        "isfinite" => Test(FloatTest::Finite),
        "isnormal" => Test(FloatTest::Normal),
        "issubnormal" => Test(FloatTest::Subnormal),
        "iszero" => Test(FloatTest::Zero),
        "signbit" => Test(FloatTest::SignBit),
        "fpclassify" => Class,
        "isgreater" => Compare(CompareOp::Greater),
        "isgreaterequal" => Compare(CompareOp::GreaterEqual),
        "isless" => Compare(CompareOp::Less),
        "islessequal" => Compare(CompareOp::LessEqual),
        "islessgreater" => LessOrGreater,
        "isunordered" => Unordered,
        "complex" => Complex,
        _ => {
            let suffixed = [
                ("inf", Infinity),
                ("huge_val", Infinity),
                ("nans", SignalingNan),
                ("isnan", Test(FloatTest::Nan)),
                ("isinf", Test(FloatTest::Infinite)),
                ("finite", Test(FloatTest::Finite)),
                ("signbit", Test(FloatTest::SignBit)),
            ];
            return suffixed.iter().find_map(|&(stem, function)| {
                Some(BuiltinFunction::Float(function, Some(float_suffix(name.strip_prefix(stem)?.as_bytes())?)))
            });
        }
    };
    Some(BuiltinFunction::Float(generic, None))
}

/// `fetch_add` and `add_fetch`, or with `joint` `_and_`, `fetch_and_add` and `add_and_fetch`.
fn update(name: &str, joint: &str, has_order: bool) -> Option<AtomicFunction> {
    let before = name.strip_prefix("fetch").and_then(|rest| rest.strip_prefix(joint));
    let op = match before.or_else(|| name.strip_suffix("fetch")?.strip_suffix(joint))? {
        "add" => AtomicOp::Add,
        "sub" => AtomicOp::Sub,
        "and" => AtomicOp::And,
        "or" => AtomicOp::Or,
        "xor" => AtomicOp::Xor,
        "nand" => AtomicOp::Nand,
        _ => return None,
    };
    Some(AtomicFunction::Update { op, yields_new: before.is_none(), has_order })
}

fn atomic(name: &str) -> Option<AtomicFunction> {
    let (stem, indirect) = name.strip_suffix("_n").map_or((name, true), |stem| (stem, false));
    Some(match (stem, indirect) {
        ("load", _) => AtomicFunction::Load { indirect },
        ("store", _) => AtomicFunction::Store { indirect },
        ("exchange", _) => AtomicFunction::Exchange { indirect },
        ("compare_exchange", _) => AtomicFunction::CompareExchange { indirect },
        ("test_and_set", true) => AtomicFunction::TestAndSet,
        ("clear", true) => AtomicFunction::Clear,
        ("always_lock_free" | "is_lock_free", true) => AtomicFunction::IsLockFree,
        _ => return update(name, "_", true),
    })
}

fn sync(name: &str) -> Option<AtomicFunction> {
    Some(match name {
        "bool_compare_and_swap" => AtomicFunction::CompareSwap { yields_bool: true },
        "val_compare_and_swap" => AtomicFunction::CompareSwap { yields_bool: false },
        "lock_test_and_set" => AtomicFunction::Lock,
        "lock_release" => AtomicFunction::Unlock,
        "synchronize" => AtomicFunction::Synchronize,
        _ => return update(name, "_and_", false),
    })
}

fn sized(name: &str, family: fn(&str) -> Option<AtomicFunction>) -> Option<BuiltinFunction> {
    use AtomicFunction::*;
    let (stem, bytes) = name.rsplit_once('_')?;
    let function = match family(stem)? {
        Load { indirect: true } => Load { indirect: false },
        Store { indirect: true } => Store { indirect: false },
        Exchange { indirect: true } => Exchange { indirect: false },
        CompareExchange { indirect: true } => CompareExchange { indirect: false },
        function @ (Update { .. } | CompareSwap { .. } | Lock | Unlock) => function,
        _ => return None,
    };
    Some(BuiltinFunction::SizedAtomic(function, Type::integer_of_size(bytes.parse().ok()?, false)?))
}
