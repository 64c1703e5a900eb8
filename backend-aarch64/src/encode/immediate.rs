//! Immediates that are valid once constructed. Each holds its instruction fields, already in place.

use super::{Precision, Size, Width};

/// Twelve bits, perhaps shifted left by twelve.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct AddImm(pub(crate) u32);

impl AddImm {
    pub const ZERO: Self = Self(0);
    /// Zero shifted by twelve, for a relocation to fill.
    pub const SHIFTED_ZERO: Self = Self(1 << 22);

    #[inline]
    pub const fn new(value: u64) -> Option<Self> {
        if value < 1 << 12 {
            Some(Self((value as u32) << 10))
        } else if value & !0xfff_000 == 0 {
            Some(Self(Self::SHIFTED_ZERO.0 | (value as u32 >> 12) << 10))
        } else {
            None
        }
    }
}

/// A bit mask: a rotated run of ones, repeated every 2, 4, 8, 16, 32 or 64 bits.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct LogicalImm(pub(crate) u32);

impl LogicalImm {
    /// Bits of `value` beyond `width` are ignored.
    #[inline]
    pub const fn new(width: Width, value: u64) -> Option<Self> {
        let value = match width {
            Width::W => (value as u32 as u64) * 0x1_0000_0001,
            Width::X => value,
        };
        if value == 0 || value == u64::MAX {
            return None;
        }
        // Bring the start of a run to bit 0. The period is then that run plus the zeros that wrapped around.
        let run_start = (value & !value.rotate_left(1)).trailing_zeros();
        let aligned = value.rotate_right(run_start);
        let ones = aligned.trailing_ones();
        let period = ones + aligned.leading_zeros();
        if value.rotate_right(period) != value {
            return None;
        }
        let immr = run_start.wrapping_neg() & (period - 1);
        let imms = ((2 * period).wrapping_neg() | (ones - 1)) & 63;
        Some(Self((period >> 6) << 22 | immr << 16 | imms << 10))
    }

    /// The mask that an instruction's `N:immr:imms` fields stand for.
    pub(crate) fn value_in(word: u32) -> Option<u64> {
        let (immr, imms) = (word >> 16 & 63, word >> 10 & 63);
        let period = 1 << ((word >> 22 & 1) << 6 | !imms & 63).checked_ilog2()?;
        let run = u64::MAX >> (63 - (imms & (period - 1)));
        let repeated = (0..64).step_by(period as usize).fold(0, |mask, start| mask | run << start);
        Some(repeated.rotate_right(immr))
    }
}

/// Sixteen bits at one of a register's four halfwords.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct WideImm(pub(crate) u32);

impl WideImm {
    /// `value` if only one of its halfwords is not zero.
    #[inline]
    pub const fn new(value: u64) -> Option<Self> {
        let index = (value.trailing_zeros() / 16) & 3;
        if value >> (16 * index) <= 0xffff { Some(Self::halfword(value, index)) } else { None }
    }

    /// Halfword `index` (0 to 3) of `value`.
    #[inline]
    pub const fn halfword(value: u64, index: u32) -> Self {
        debug_assert!(index < 4);
        Self(index << 21 | ((value >> (16 * index)) as u32 & 0xffff) << 5)
    }
}

/// A floating-point number with a sign, three bits of exponent and four of fraction. Zero is not one.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct FloatImm(pub(crate) u32);

impl FloatImm {
    /// From a number's representation in `precision`.
    #[inline]
    pub const fn new(precision: Precision, bits: u64) -> Option<Self> {
        let (exponent_bits, fraction_bits) = match precision {
            Precision::Half => (5, 10),
            Precision::Single => (8, 23),
            Precision::Double => (11, 52),
        };
        let bias = (1 << (exponent_bits - 1)) - 1;
        let exponent = (bits >> fraction_bits) & (2 * bias + 1);
        if bits.trailing_zeros() < fraction_bits - 4 || exponent < bias - 3 || exponent > bias + 4 {
            return None;
        }
        let sign = (bits >> (exponent_bits + fraction_bits)) & 1;
        Some(Self((sign << 7 | (bits >> (fraction_bits - 4)) & 0x7f) as u32))
    }

    pub(crate) fn value(self) -> f64 {
        let exponent = (self.0 >> 4 & 7) ^ 4;
        let magnitude = f64::from((16 + (self.0 & 15)) << exponent) / 128.0;
        if self.0 & 0x80 == 0 { magnitude } else { -magnitude }
    }
}

/// The immediate of a conditional comparison: 0 to 31.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct CompareImm(pub(super) u32);

impl CompareImm {
    #[inline]
    pub const fn new(value: u64) -> Option<Self> {
        if value < 32 { Some(Self((value as u32) << 16)) } else { None }
    }
}

/// `value` as a field of `bits` bits that counts in steps of `1 << scale`, if it fits.
#[inline]
pub(crate) const fn signed_field(value: i64, bits: u32, scale: u32) -> Option<u32> {
    let steps = value >> scale;
    if steps << scale == value && steps >= -(1 << (bits - 1)) && steps < 1 << (bits - 1) {
        Some(steps as u32 & ((1 << bits) - 1))
    } else {
        None
    }
}

/// How an address treats its base register.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Indexing {
    /// `[base, #offset]`
    Offset,
    /// `[base, #offset]!`
    Pre,
    /// `[base], #offset`
    Post,
}

/// The addressing mode of a load or store of one register. The base goes in `rn`, and an index in `rm`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Address(pub(crate) u32);

impl Address {
    /// The base alone; also the mode whose offset a `:lo12:` relocation fills.
    pub const BASE: Self = Self(1 << 24);

    /// The scaled form if it can hold `offset`, or else the unscaled one.
    #[inline]
    pub const fn offset(size: Size, offset: i64) -> Option<Self> {
        let steps = (offset as u64).rotate_right(size.log2());
        if steps < 1 << 12 {
            Some(Self(Self::BASE.0 | (steps as u32) << 10))
        } else {
            Self::unscaled(Indexing::Offset, offset)
        }
    }

    /// An offset of -256 to 255 bytes.
    #[inline]
    pub const fn unscaled(indexing: Indexing, offset: i64) -> Option<Self> {
        let Some(imm9) = signed_field(offset, 9, 0) else { return None };
        let mode = match indexing {
            Indexing::Offset => 0b00,
            Indexing::Post => 0b01,
            Indexing::Pre => 0b11,
        };
        Some(Self(imm9 << 12 | mode << 10))
    }

    /// An index register, multiplied by the size of the access if `scaled`.
    #[inline]
    pub const fn indexed(index: IndexKind, scaled: bool) -> Self {
        Self(1 << 21 | (index as u32) << 13 | (scaled as u32) << 12 | 0b10 << 10)
    }
}

/// How an index register is read. The value is the `option` field.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum IndexKind {
    Uxtw = 0b010,
    X = 0b011,
    Sxtw = 0b110,
    Sxtx = 0b111,
}

/// The addressing mode of a load or store of two registers.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct PairAddress(pub(crate) u32);

impl PairAddress {
    /// An offset of -64 to 63 times the size of one register.
    #[inline]
    pub const fn new(size: Size, indexing: Indexing, offset: i64) -> Option<Self> {
        let Some(imm7) = signed_field(offset, 7, size.log2()) else { return None };
        let mode = match indexing {
            Indexing::Post => 0b01,
            Indexing::Offset => 0b10,
            Indexing::Pre => 0b11,
        };
        Some(Self(mode << 23 | imm7 << 15))
    }
}

/// The field in which an instruction holds the distance to its target.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Reach {
    /// `b`, `bl`: 128 MiB either way.
    Branch26,
    /// `b.cond`, `cbz`, literal loads: 1 MiB.
    Branch19,
    /// `tbz`: 32 KiB.
    Branch14,
    /// `adr`: 1 MiB, to the byte.
    Adr,
}

impl Reach {
    /// The bits to set in an instruction whose target lies `distance` bytes after it, if it reaches that far.
    #[inline]
    pub fn field(self, distance: i64) -> Option<u32> {
        match self {
            Self::Branch26 => signed_field(distance, 26, 2),
            Self::Branch19 => signed_field(distance, 19, 2).map(|field| field << 5),
            Self::Branch14 => signed_field(distance, 14, 2).map(|field| field << 5),
            Self::Adr => signed_field(distance, 21, 0).map(|field| (field & 3) << 29 | (field >> 2) << 5),
        }
    }

    #[inline]
    pub const fn mask(self) -> u32 {
        match self {
            Self::Branch26 => 0x03ff_ffff,
            Self::Branch19 => 0x7ffff << 5,
            Self::Branch14 => 0x3fff << 5,
            Self::Adr => 3 << 29 | 0x7ffff << 5,
        }
    }

    /// The distance in bytes that `word` holds.
    #[inline]
    pub const fn distance(self, word: u32) -> i64 {
        let signed = word as i32;
        (match self {
            Self::Branch26 => (signed << 6 >> 6) * 4,
            Self::Branch19 => (signed << 8 >> 13) * 4,
            Self::Branch14 => (signed << 13 >> 18) * 4,
            Self::Adr => (signed << 8 >> 13) * 4 + (signed >> 29 & 3),
        }) as i64
    }
}
