//! The vocabulary in which the tables describe an instruction's operands.
//!
//! Operands may share a field, as every register of `add` shares `sf`; they must then agree on its value. A [`Form`]
//! holds no pointer, so that the tables cost nothing when the program is loaded.

use super::{Reach, Size};

const LONGEST_MNEMONIC: usize = 12;
const MOST_OPERANDS: usize = 6;

/// One spelling of one instruction.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    /// The instruction with every operand's field zero.
    pub bits: u32,
    mnemonic: [u8; LONGEST_MNEMONIC],
    mnemonic_length: u8,
    operands: [Operand; MOST_OPERANDS],
    operand_count: u8,
}

impl Form {
    pub(super) const fn new(name: &str, bits: u32, syntax: &[Operand]) -> Self {
        let mut mnemonic = [0; LONGEST_MNEMONIC];
        mnemonic.split_at_mut(name.len()).0.copy_from_slice(name.as_bytes());
        let mut operands = [Operand::Base; MOST_OPERANDS];
        operands.split_at_mut(syntax.len()).0.copy_from_slice(syntax);
        Self { bits, mnemonic, mnemonic_length: name.len() as u8, operands, operand_count: syntax.len() as u8 }
    }

    pub fn mnemonic(&self) -> &[u8] {
        &self.mnemonic[..self.mnemonic_length.into()]
    }

    pub fn operands(&self) -> &[Operand] {
        &self.operands[..self.operand_count.into()]
    }

    /// The field of its last operand, if that is a distance from the instruction.
    pub fn reach(&self) -> Option<Reach> {
        if let &Operand::Target(reach) = self.operands().last()? { Some(reach) } else { None }
    }
}

/// Where a register's number goes.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Field {
    D,
    N,
    A,
    M,
    /// Both sources, in an alias.
    NAndM,
}

impl Field {
    /// `number` in this field.
    pub const fn place(self, number: u32) -> u32 {
        match self {
            Self::D => number,
            Self::N => number << 5,
            Self::A => number << 10,
            Self::M => number << 16,
            Self::NAndM => Self::N.place(number) | Self::M.place(number),
        }
    }
}

/// What decides between a W and an X register.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum WidthRule {
    W,
    X,
    /// X if this bit is set.
    Bit(u8),
    /// W if bit 22 is set: the sign-extending loads.
    NotBit22,
    /// A W register after a size suffix; otherwise X if bit 30 is set.
    Suffixed,
    /// X if the elements are doublewords.
    Element,
}

/// The size of a SIMD register or of its elements.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum SizeRule {
    Fixed(Size),
    /// What [`Operand::Elements`] encodes.
    Element,
    /// Twice that.
    Doubled,
    /// By the `ftype` code whose lower bit is this one.
    Precision(u8),
    /// By `ftype`, and not that of the result.
    OtherPrecision,
    /// By `ftype`, and either half precision or as wide as `sf` says.
    OfGeneral,
}

/// What decides between a 64-bit and a 128-bit vector.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum LengthRule {
    /// The `Q` bit.
    Q,
    Half,
    Full,
}

/// Where the size of the elements is encoded.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ElementField {
    /// Two bits, of which this is the lower.
    Size(u8),
    /// Bit 22: this size if it is clear, and twice that if it is set.
    Sz(Size),
    /// The highest set bit of `immh`.
    Immh,
    /// The lowest set bit of `imm5`.
    Imm5,
    /// `size` and the upper bit of `opc`, in a load or store of a SIMD register.
    Transfer,
    /// `opc`, in a load or store of a SIMD pair or literal.
    Pair,
}

/// Where a lane's index is encoded.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum LaneField {
    Imm5,
    Imm4,
    /// `H:L:M`, in arithmetic by element.
    Hlm,
    /// Always lane 1.
    One,
}

/// How a bit-field move spells its `immr` and `imms`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum BitfieldSyntax {
    Raw,
    ShiftLeft,
    ShiftRight,
    /// `#lsb, #width` in the source.
    Extract,
    /// `#lsb, #width` in the destination.
    Insert,
}

/// How a written number relates to the encoded one.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Sense {
    Same,
    /// Negated for an addition, complemented for a mask.
    Opposite,
}

/// A set of names for the values of a field.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Names {
    Barrier,
    InstructionBarrier,
    Prefetch,
    BranchTarget,
    SystemRegister,
    ProcessorState,
    DataCache,
    InstructionCache,
    WholeInstructionCache,
    Translation,
    Tlb,
    WholeTlb,
}

/// One operand's syntax and fields.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Operand {
    /// Not written: where the element size goes, and the arrangements allowed, as a set of `2 * size + Q`.
    Elements(ElementField, u8),
    /// A `2` after the mnemonic, which sets `Q`.
    UpperHalf,
    /// A condition that ends the mnemonic.
    ConditionSuffix,
    /// `a`, `l`, `al` or nothing after the mnemonic: acquire and release.
    OrderingSuffix,
    /// `l` or nothing after the mnemonic.
    ReleaseSuffix,
    /// `b`, `h` or nothing after the mnemonic: the size of an atomic access.
    SizeSuffix,

    /// A general register, of which 31 is the zero register.
    General(Field, WidthRule),
    /// A general register, of which 31 is the stack pointer.
    GeneralOrSp(Field, WidthRule),
    /// An even register and its successor.
    GeneralPair(Field),
    /// Both registers of a `mov` that names the stack pointer.
    StackMove,
    /// `Rm{, shift #amount}`
    Shifted {
        rotates: bool,
    },
    /// `Rm{, extend #amount}`
    Extended,
    Scalar(Field, SizeRule),
    Vector(Field, SizeRule, LengthRule),
    Lane(Field, SizeRule, LaneField),
    /// So many consecutive vectors.
    List(Field, u8, SizeRule, LengthRule),
    /// One lane of so many consecutive vectors.
    LaneList(u8),

    /// A field's lowest bit and its number of bits.
    Unsigned(u8, u8),
    /// A number that has no field.
    Exactly(u8),
    FloatZero,
    AddImm(Sense),
    LogicalImm(Sense),
    /// `#imm16{, lsl #shift}`
    WideImm,
    /// The value that `movz` or, if opposite, `movn` gives.
    WideValue(Sense),
    /// The value of a `mov` that only a mask can give.
    MaskValue,
    Bitfield(BitfieldSyntax),
    /// The bit at which `extr` starts.
    ExtractPosition,
    /// The bit that `tbz` tests, with its register.
    TestedBit,
    /// The fraction bits of a scalar fixed-point conversion.
    FractionBits,
    FloatImm,
    VectorFloatImm,
    /// The vector and immediate of `movi` and its kin; only those of `orr` and `bic` if `logical`.
    VectorImm {
        logical: bool,
    },
    /// The byte that `movi` repeats.
    VectorByte,
    /// A doubleword whose bytes are each 0 or 255.
    ByteMask,
    LeftShift,
    RightShift,
    /// The element's own size in bits, for `shll`.
    ElementBits,
    /// The byte at which `ext` starts.
    BytePosition,
    Condition,
    InvertedCondition,
    Named(Names),

    Target(Reach),
    /// The operand of `adrp`.
    Page,
    /// `[Xn]`
    Base,
    /// Any mode of a load or store of one register.
    Address,
    /// `[Xn{, #imm9}]`
    UnscaledAddress,
    PairAddress,
    /// `[Xn{, #imm7}]`, for the non-temporal pairs.
    PairOffset,
    /// `[Xn]`, perhaps advanced by a register or by the bytes transferred, which are whole vectors unless `by_element`.
    ListAddress {
        by_element: bool,
    },
}

impl Operand {
    /// Whether it is written as part of the mnemonic. Such operands come first.
    pub fn is_suffix(self) -> bool {
        matches!(
            self,
            Self::UpperHalf | Self::ConditionSuffix | Self::OrderingSuffix | Self::ReleaseSuffix | Self::SizeSuffix
        )
    }
}

/// Short names for the operands that the tables use most.
pub(super) mod syntax {
    pub use super::Field::{A, D, M, N, NAndM};
    pub use super::Operand::{self, Elements, General, GeneralOrSp, Scalar, Unsigned, UpperHalf, Vector};
    pub use super::{ElementField, Form, LaneField, LengthRule, SizeRule, WidthRule};
    pub use crate::encode::Size;

    const SF: WidthRule = WidthRule::Bit(31);
    pub const RD: Operand = General(D, SF);
    pub const RN: Operand = General(N, SF);
    pub const RM: Operand = General(M, SF);
    pub const RA: Operand = General(A, SF);
    pub const RD_SP: Operand = GeneralOrSp(D, SF);
    pub const RN_SP: Operand = GeneralOrSp(N, SF);
    pub const WD: Operand = General(D, WidthRule::W);
    pub const WN: Operand = General(N, WidthRule::W);
    pub const WM: Operand = General(M, WidthRule::W);
    pub const XD: Operand = General(D, WidthRule::X);
    pub const XN: Operand = General(N, WidthRule::X);
    pub const XM: Operand = General(M, WidthRule::X);
    pub const XA: Operand = General(A, WidthRule::X);

    pub const VD: Operand = Vector(D, SizeRule::Element, LengthRule::Q);
    pub const VN: Operand = Vector(N, SizeRule::Element, LengthRule::Q);
    pub const VM: Operand = Vector(M, SizeRule::Element, LengthRule::Q);
    pub const WIDE_D: Operand = Vector(D, SizeRule::Doubled, LengthRule::Full);
    pub const WIDE_N: Operand = Vector(N, SizeRule::Doubled, LengthRule::Full);
    pub const WIDE_M: Operand = Vector(M, SizeRule::Doubled, LengthRule::Full);
    pub const BYTES_D: Operand = Vector(D, SizeRule::Fixed(Size::B), LengthRule::Q);
    pub const BYTES_N: Operand = Vector(N, SizeRule::Fixed(Size::B), LengthRule::Q);
    pub const BYTES_M: Operand = Vector(M, SizeRule::Fixed(Size::B), LengthRule::Q);
    /// Scalars of the element size.
    pub const ED: Operand = Scalar(D, SizeRule::Element);
    pub const EN: Operand = Scalar(N, SizeRule::Element);
    pub const EM: Operand = Scalar(M, SizeRule::Element);
    pub const WIDE_ED: Operand = Scalar(D, SizeRule::Doubled);
    pub const WIDE_EN: Operand = Scalar(N, SizeRule::Doubled);

    /// Sets of arrangements, for [`Operand::Elements`].
    pub mod of {
        pub const B: u8 = 0b00_00_00_11;
        pub const H: u8 = 0b00_00_11_00;
        pub const S: u8 = 0b00_11_00_00;
        pub const S4: u8 = 0b00_10_00_00;
        pub const D: u8 = 0b10_00_00_00;
        pub const ALL: u8 = u8::MAX;
    }

    /// Turns a vector instruction into its scalar namesake.
    pub const SCALAR: u32 = 0b0101 << 28;
    pub const Q: u32 = 1 << 30;

    /// The zero register in each field, for aliases.
    pub const ZR_D: u32 = 31;
    pub const ZR_N: u32 = 31 << 5;
    pub const ZR_A: u32 = 31 << 10;
    pub const ZR_M: u32 = 31 << 16;
}
