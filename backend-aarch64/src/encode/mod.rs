//! Describes each AArch64 instruction once, for the selector, the assembler and `-S`.
//!
//! A `forms!` table gives an instruction's mnemonic, its operand syntax and its fixed bits, grouped like the diagram in
//! the Arm Architecture Reference Manual. From one line come a [`Form`], which the assembler and the printer
//! interpret, and a typed constant, whose `encode` takes every operand but the registers:
//!
//! ```
//! use mcc_backend_aarch64::encode::{ADD_IMM, AddImm, Width};
//! let twelve = AddImm::new(12).unwrap();
//! assert_eq!(ADD_IMM.encode(Width::X, twelve).rd(0).rn(1).word(), 0x9100_3020);
//! ```
//!
//! Immediates are validated on construction, so encoding cannot fail. Register 31 is the stack pointer where a form's
//! syntax says `SP`, and in every address base; elsewhere it is the zero register.

/// Defines a table of [`Form`]s, and a constant of the given type for each line that has a name.
macro_rules! forms {
    ($table:ident; $($kind:ident $operands:tt { $($name:tt $mnemonic:literal $bits:expr,)* })*) => {
        $($(pub const $name: $kind = $kind($bits);)*)*
        pub(super) static $table: [Form; [$($($mnemonic,)*)*].len()] =
            [$($(Form::new($mnemonic, $bits, &$operands),)*)*];
    };
}

/// Defines a table of [`Form`]s that are other spellings of instructions, with some of their fields fixed.
macro_rules! aliases {
    ($table:ident; $($mnemonic:literal $operands:tt $bits:expr,)*) => {
        pub(super) static $table: [Form; [$($mnemonic,)*].len()] = [$(Form::new($mnemonic, $bits, &$operands),)*];
    };
}

/// Defines, for each family of instructions, the type of its constants and the fields that `encode` adds to them.
macro_rules! encoders {
    ($($(#[$doc:meta])* $kind:ident($this:ident $(, $parameter:ident: $type:ty)*) => $fields:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub struct $kind(pub(super) u32);

        impl $kind {
            #[inline]
            pub const fn encode($this $(, $parameter: $type)*) -> Opcode {
                Opcode($this.0 | $fields)
            }
        }
    )*};
}

mod atomic;
mod branch;
mod crypto;
mod flags;
mod float;
pub mod form;
mod immediate;
mod integer;
mod memory;
mod operand;
mod system;
mod vector;
mod vector_move;
mod vector_shift;

pub use atomic::*;
pub use branch::*;
pub use float::*;
pub use immediate::*;
pub use integer::*;
pub use memory::*;
pub use operand::*;
pub use system::*;
pub use vector::*;
pub use vector_move::*;
pub use vector_shift::*;

use form::Form;

/// Every form. An alias precedes the instruction that it spells, so the first match is the preferred one.
pub fn forms() -> impl Iterator<Item = &'static Form> {
    let tables: [&'static [Form]; _] = [
        &integer::ALIASES,
        &integer::FORMS,
        &memory::ALIASES,
        &memory::FORMS,
        &atomic::ALIASES,
        &atomic::FORMS,
        &branch::FORMS,
        &system::FORMS,
        &float::FORMS,
        &vector::ALIASES,
        &vector::FORMS,
        &vector::SCALARS,
        &vector_shift::ALIASES,
        &vector_shift::FORMS,
        &vector_shift::SCALARS,
        &vector_move::ALIASES,
        &vector_move::FORMS,
        &crypto::FORMS,
    ];
    tables.into_iter().flatten()
}

/// Register 31 where it reads as zero.
pub const ZR: u8 = 31;
/// Register 31 where it is the stack pointer.
pub const SP: u8 = 31;

/// An instruction whose register fields are zero until they are filled.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Opcode(pub u32);

impl Opcode {
    #[inline]
    const fn register(self, number: u8, lowest_bit: u32) -> Self {
        debug_assert!(number < 32);
        Self(self.0 | (number as u32) << lowest_bit)
    }

    /// Bits 4..0: the destination.
    #[inline]
    pub const fn rd(self, number: u8) -> Self {
        self.register(number, 0)
    }

    /// Bits 9..5: the first source, or an address's base.
    #[inline]
    pub const fn rn(self, number: u8) -> Self {
        self.register(number, 5)
    }

    /// Bits 14..10: the addend of a multiplication.
    #[inline]
    pub const fn ra(self, number: u8) -> Self {
        self.register(number, 10)
    }

    /// Bits 20..16: the second source, or an address's index.
    #[inline]
    pub const fn rm(self, number: u8) -> Self {
        self.register(number, 16)
    }

    /// The register that is transferred or tested; the same field as `rd`.
    #[inline]
    pub const fn rt(self, number: u8) -> Self {
        self.rd(number)
    }

    /// The second register of a pair; the same field as `ra`.
    #[inline]
    pub const fn rt2(self, number: u8) -> Self {
        self.ra(number)
    }

    /// The status or operand of an atomic access; the same field as `rm`.
    #[inline]
    pub const fn rs(self, number: u8) -> Self {
        self.rm(number)
    }

    #[inline]
    pub const fn word(self) -> u32 {
        self.0
    }
}
