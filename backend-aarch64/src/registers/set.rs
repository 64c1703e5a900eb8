//! Physical registers, sets of them, and the roles that the procedure call standard and this back end give them.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use mcc_middle::ir::{Location, Type};

use crate::encode::{Bank, Size};

/// x0 to x30, then register 31, then v0 to v31.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register(pub(super) u8);

impl Register {
    /// Belongs to the sink, which builds far addresses in it; it holds nothing from one instruction to the next.
    pub const SCRATCH: Register = Register::general(16);
    /// Addresses the locals of a function whose stack pointer moves.
    pub const LOCALS: Register = Register::general(28);
    pub const FRAME: Register = Register::general(29);
    pub const LINK: Register = Register::general(30);
    pub const STACK: Register = Register::general(31);

    pub const fn general(number: u8) -> Register {
        Register(number)
    }

    pub const fn simd(number: u8) -> Register {
        Register(32 + number)
    }

    pub const fn new(bank: Bank, number: u8) -> Register {
        Register(32 * bank as u8 + number)
    }

    /// The register of an argument's or result's element; `None` on the stack.
    pub fn of_element(start: Location, element: u8) -> Option<Register> {
        match start {
            Location::General(first) => Some(Register::general(first + element)),
            Location::Simd(first) => Some(Register::simd(first + element)),
            Location::Stack(_) => None,
        }
    }

    /// The register in which element `index` of a result comes back.
    pub fn of_result(ty: Type, index: u8) -> Register {
        if ty.is_integer() { Register::general(index) } else { Register::simd(index) }
    }

    pub const fn number(self) -> u8 {
        self.0 & 31
    }

    /// AADWARF64, "DWARF register names".
    pub const fn dwarf_number(self) -> u8 {
        self.number() + if self.0 < 32 { 0 } else { 64 }
    }

    pub const fn bank(self) -> Bank {
        if self.0 < 32 { Bank::General } else { Bank::Simd }
    }
}

pub fn bank_of(ty: Type) -> Bank {
    if ty.is_integer() { Bank::General } else { Bank::Simd }
}

pub fn size_of_type(ty: Type) -> Size {
    Size::ALL[ty.bytes().ilog2() as usize]
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RegisterSet(u64);

impl RegisterSet {
    pub const EMPTY: Self = Self(0);
    /// Of v8 to v15 a callee keeps only the low halves.
    pub const CALLEE_SAVED: Self = Self::general(19, 28).union(Self::simd(8, 15));
    /// The caller-saved registers that may be a home. x18 is left to the platform.
    pub const CALLER_SAVED_HOMES: Self = Self::general(0, 12).union(Self::simd(0, 7)).union(Self::simd(16, 27));
    /// Serve for temporaries wherever they are no one's home. Four of each bank never are, and none takes an argument.
    pub const TEMPORARIES: Self = Self::general(9, 15).union(Self::general(17, 17)).union(Self::simd(24, 31));

    pub const fn general(first: u8, last: u8) -> Self {
        Self((2 << last) - (1 << first))
    }

    pub const fn simd(first: u8, last: u8) -> Self {
        Self(Self::general(first, last).0 << 32)
    }

    pub const fn of_bank(bank: Bank) -> Self {
        match bank {
            Bank::General => Self::general(0, 31),
            Bank::Simd => Self::simd(0, 31),
        }
    }

    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub fn contains(self, register: Register) -> bool {
        self.0 >> register.0 & 1 != 0
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// How many members come before `register`.
    pub fn rank(self, register: Register) -> u32 {
        (self.0 & ((1 << register.0) - 1)).count_ones()
    }

    pub fn lowest(self) -> Option<Register> {
        (self.0 != 0).then(|| Register(self.0.trailing_zeros() as u8))
    }

    pub fn highest(self) -> Option<Register> {
        self.0.checked_ilog2().map(|index| Register(index as u8))
    }

    pub fn iter(mut self) -> impl Iterator<Item = Register> {
        std::iter::from_fn(move || self.lowest().inspect(|_| self.0 &= self.0 - 1))
    }
}

impl From<Register> for RegisterSet {
    fn from(register: Register) -> Self {
        Self(1 << register.0)
    }
}

impl BitOr for RegisterSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

impl BitOrAssign for RegisterSet {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for RegisterSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for RegisterSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
