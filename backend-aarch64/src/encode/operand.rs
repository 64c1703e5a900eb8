//! The operands that are neither registers nor numbers: widths, conditions, shifts and extensions.

/// The width of a general register.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Width {
    W,
    X,
}

impl Width {
    #[inline]
    pub const fn bits(self) -> u32 {
        32 << self as u32
    }

    #[inline]
    pub const fn size(self) -> Size {
        match self {
            Self::W => Size::S,
            Self::X => Size::D,
        }
    }

    /// The `sf` bit, in place.
    #[inline]
    pub(super) const fn sf(self) -> u32 {
        (self as u32) << 31
    }
}

/// The size of a memory access, a SIMD register or a vector element. The value is the logarithm of its bytes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub enum Size {
    B,
    H,
    S,
    D,
    Q,
}

impl Size {
    pub const ALL: [Self; 5] = [Self::B, Self::H, Self::S, Self::D, Self::Q];

    #[inline]
    pub const fn from_bytes(bytes: u64) -> Option<Self> {
        if bytes.is_power_of_two() && bytes <= 16 { Some(Self::ALL[bytes.trailing_zeros() as usize]) } else { None }
    }

    #[inline]
    pub const fn log2(self) -> u32 {
        self as u32
    }

    #[inline]
    pub const fn bytes(self) -> u32 {
        1 << self as u32
    }

    #[inline]
    pub const fn bits(self) -> u32 {
        8 << self as u32
    }
}

/// A scalar floating-point format. The value is the `ftype` field.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Precision {
    Single = 0b00,
    Double = 0b01,
    /// Without the FP16 extension, only `fcvt` takes it.
    Half = 0b11,
}

impl Precision {
    #[inline]
    pub const fn size(self) -> Size {
        match self {
            Self::Half => Size::H,
            Self::Single => Size::S,
            Self::Double => Size::D,
        }
    }

    #[inline]
    pub const fn from_size(size: Size) -> Option<Self> {
        match size {
            Size::H => Some(Self::Half),
            Size::S => Some(Self::Single),
            Size::D => Some(Self::Double),
            Size::B | Size::Q => None,
        }
    }

    /// The `ftype` field, in place.
    #[inline]
    pub(super) const fn ftype(self) -> u32 {
        (self as u32) << 22
    }
}

/// The shape of a vector: its element size, and whether it fills 128 bits or 64.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Arrangement {
    pub element: Size,
    pub full: bool,
}

impl Arrangement {
    pub const B8: Self = Self { element: Size::B, full: false };
    pub const B16: Self = Self { element: Size::B, full: true };
    pub const H4: Self = Self { element: Size::H, full: false };
    pub const H8: Self = Self { element: Size::H, full: true };
    pub const S2: Self = Self { element: Size::S, full: false };
    pub const S4: Self = Self { element: Size::S, full: true };
    /// Only loads and stores take it; arithmetic has scalar forms instead.
    pub const D1: Self = Self { element: Size::D, full: false };
    pub const D2: Self = Self { element: Size::D, full: true };

    #[inline]
    pub const fn bytes(self) -> u32 {
        8 << self.full as u32
    }

    #[inline]
    pub const fn lanes(self) -> u32 {
        self.bytes() >> self.element.log2()
    }

    /// The `Q` bit, in place.
    #[inline]
    pub(super) const fn q(self) -> u32 {
        (self.full as u32) << 30
    }
}

/// A test of the flags. The value is the `cond` field.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Condition {
    Eq,
    Ne,
    Hs,
    Lo,
    Mi,
    Pl,
    Vs,
    Vc,
    Hi,
    Ls,
    Ge,
    Lt,
    Gt,
    Le,
    Al,
    Nv,
}

impl Condition {
    /// The condition in the low four bits.
    #[inline]
    pub const fn from_field(field: u32) -> Self {
        use Condition::*;
        [Eq, Ne, Hs, Lo, Mi, Pl, Vs, Vc, Hi, Ls, Ge, Lt, Gt, Le, Al, Nv][(field & 15) as usize]
    }

    #[inline]
    pub const fn inverted(self) -> Self {
        Self::from_field(self as u32 ^ 1)
    }

    /// A value of the flags under which the condition holds, for a conditional comparison.
    #[inline]
    pub const fn satisfying_flags(self) -> Flags {
        Flags(match self {
            Self::Eq | Self::Le => 0b0100,
            Self::Hs | Self::Hi => 0b0010,
            Self::Mi | Self::Lt => 0b1000,
            Self::Vs => 0b0001,
            _ => 0,
        })
    }
}

/// A value of the flags N, Z, C and V.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Flags(pub(super) u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum ShiftKind {
    Lsl,
    Lsr,
    Asr,
    /// Not for addition or subtraction.
    Ror,
}

/// The shift of a second source register.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Shift(pub(crate) u32);

impl Shift {
    pub const NONE: Self = Self(0);

    #[inline]
    pub const fn new(width: Width, kind: ShiftKind, amount: u32) -> Option<Self> {
        if amount < width.bits() { Some(Self((kind as u32) << 22 | amount << 10)) } else { None }
    }
}

/// The extension of a second source register or an index. The value is the `option` field.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum ExtendKind {
    Uxtb,
    Uxth,
    Uxtw,
    /// No extension, written `lsl`.
    Uxtx,
    Sxtb,
    Sxth,
    Sxtw,
    Sxtx,
}

/// An extension, then a left shift by at most 4.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Extend(pub(crate) u32);

impl Extend {
    /// Leaves a 64-bit register as it is: the way to add one to the stack pointer.
    pub const NONE: Self = Self((ExtendKind::Uxtx as u32) << 13);

    #[inline]
    pub const fn new(kind: ExtendKind, amount: u32) -> Option<Self> {
        if amount <= 4 { Some(Self((kind as u32) << 13 | amount << 10)) } else { None }
    }
}
