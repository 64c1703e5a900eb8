//! What the calling convention needs to know of a type.

use crate::ir::Type;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Void,
    /// From 1 to 128 bits. `_Bool` is one unsigned bit.
    Integer {
        bits: u8,
        signed: bool,
    },
    Pointer,
    /// A floating-point number, or a vector of 8 or 16 bytes (with any lanes of that size).
    Simd(Type),
    /// A vector of fewer than 8 bytes. It is handled in memory, like an aggregate.
    TinyVector {
        lane: Type,
        count: u8,
    },
    /// A structure, union, complex number, or vector of more than 16 bytes. A transparent union's argument has the
    /// layout of its first member instead.
    Aggregate(Aggregate),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aggregate {
    pub(super) size: u64,
    pub(super) align: u32,
    /// Whether the natural alignment (AAPCS64 5.10) is 16 or more.
    pub(super) naturally_16_aligned: bool,
    pub(super) members: Members,
    pub(super) complex: bool,
}

impl Layout {
    pub const BOOL: Layout = Layout::Integer { bits: 1, signed: false };

    /// A structure or union. `natural_align` is the greatest alignment among its members as they were laid out
    /// (after `packed` and `_Alignas`, bit-fields included), ignoring an `aligned` attribute on the type itself.
    ///
    /// For `members`, fold the fields with [`Members::followed_by`] or [`Members::overlaid_with`], starting from
    /// [`Members::None`]. It is never needed above 64 bytes, where [`Members::Mixed`] will do.
    pub fn record(size: u64, align: u32, natural_align: u32, members: Members) -> Layout {
        let members = match members {
            _ if size == 0 => Members::None,
            Members::Same { element, count } if u64::from(element.bytes()) * u64::from(count) == size => members,
            _ => Members::Mixed,
        };
        Layout::Aggregate(Aggregate { size, align, naturally_16_aligned: natural_align >= 16, members, complex: false })
    }

    /// A complex number with parts of this scalar layout.
    pub fn complex(part: Layout) -> Layout {
        let (size, align, members) = (2 * part.size(), part.align(), part.members().repeated(2));
        Layout::Aggregate(Aggregate { size, align, naturally_16_aligned: align >= 16, members, complex: true })
    }

    /// A vector of `size` bytes. Lanes for which the IR has no vector type become integers.
    pub fn vector(lane: Type, size: u64) -> Layout {
        match size {
            ..8 => Layout::TinyVector { lane, count: (size as u32 / lane.bytes()) as u8 },
            8 | 16 => {
                let like_integer = Type::integer(lane.bytes()).and_then(|lane| Type::vector(lane, size as u32));
                Layout::Simd(Type::vector(lane, size as u32).or(like_integer).unwrap_or(Type::I64x2))
            }
            _ => Layout::record(size, 16, 16, Members::Mixed),
        }
    }

    pub fn size(self) -> u64 {
        match self {
            Layout::Void => 0,
            Layout::Integer { bits, .. } => u64::from(bits).div_ceil(8).next_power_of_two(),
            Layout::Pointer => 8,
            Layout::Simd(ty) => ty.bytes().into(),
            Layout::TinyVector { lane, count } => u64::from(lane.bytes()) * u64::from(count),
            Layout::Aggregate(aggregate) => aggregate.size,
        }
    }

    pub fn align(self) -> u32 {
        match self {
            Layout::Aggregate(aggregate) => aggregate.align,
            _ => self.size().max(1) as u32,
        }
    }

    /// What a field of this type adds to its record.
    pub fn members(self) -> Members {
        match self {
            Layout::Simd(element) => Members::Same { element, count: 1 },
            Layout::Aggregate(aggregate) => aggregate.members,
            _ => Members::Mixed,
        }
    }
}

/// A summary of a record's fields, enough to recognise a homogeneous aggregate (AAPCS64 5.10.5).
///
/// A bit-field of width zero is `None`; any other bit-field, and a flexible array, is `Mixed`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Members {
    #[default]
    None,
    /// One to four floating-point numbers of one size, or vectors of one size.
    Same {
        element: Type,
        count: u8,
    },
    Mixed,
}

impl Members {
    const MOST: u64 = 4;

    /// An array of these.
    pub fn repeated(self, length: u64) -> Members {
        match self {
            _ if length == 0 => Members::Mixed,
            Members::Same { element, count } => Members::same(element, length.saturating_mul(count.into())),
            _ => self,
        }
    }

    /// With the next field of a structure.
    pub fn followed_by(self, next: Members) -> Members {
        self.combined(next, |a, b| a + b)
    }

    /// With another field of a union.
    pub fn overlaid_with(self, other: Members) -> Members {
        self.combined(other, u8::max)
    }

    fn combined(self, other: Members, total: impl Fn(u8, u8) -> u8) -> Members {
        match (self, other) {
            (Members::None, only) | (only, Members::None) => only,
            (Members::Same { element, count }, Members::Same { element: other, count: more })
                if element.bytes() == other.bytes() && element.is_vector() == other.is_vector() =>
            {
                Members::same(element, total(count, more).into())
            }
            _ => Members::Mixed,
        }
    }

    fn same(element: Type, count: u64) -> Members {
        if count <= Self::MOST { Members::Same { element, count: count as u8 } } else { Members::Mixed }
    }
}
