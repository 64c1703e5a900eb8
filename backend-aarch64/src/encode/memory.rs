//! Ordinary loads and stores, of one register or two.

use super::form::syntax::*;
use super::{Address, Opcode, PairAddress, Reach, Width};

const RT: Operand = General(D, WidthRule::Bit(30));
const SIGN_EXTENDED: Operand = General(D, WidthRule::NotBit22);
const FT: Operand = Scalar(D, SizeRule::Element);
const FT2: Operand = Scalar(A, SizeRule::Element);
const ANY_SIMD: Operand = Elements(ElementField::Transfer, of::ALL);
const WIDE_SIMD: Operand = Elements(ElementField::Pair, of::ALL);
const PREFETCH: Operand = Operand::Named(super::form::Names::Prefetch);
const ADDRESS: Operand = Operand::Address;
const UNSCALED: Operand = Operand::UnscaledAddress;
const LITERAL: Operand = Operand::Target(Reach::Branch19);

forms! { FORMS;
    //                      size 111 V 0 scaled opc mode Rn Rt
    TransferOp [WD, ADDRESS] {
        STRB "strb"         0b00_111_0_0_0_00_000000000000_00000_00000,
        LDRB "ldrb"         0b00_111_0_0_0_01_000000000000_00000_00000,
        STRH "strh"         0b01_111_0_0_0_00_000000000000_00000_00000,
        LDRH "ldrh"         0b01_111_0_0_0_01_000000000000_00000_00000,
    }
    TransferOp [SIGN_EXTENDED, ADDRESS] {
        LDRSB_X "ldrsb"     0b00_111_0_0_0_10_000000000000_00000_00000,
        LDRSH_X "ldrsh"     0b01_111_0_0_0_10_000000000000_00000_00000,
    }
    TransferOp [RT, ADDRESS] {
        STR_W "str"         0b10_111_0_0_0_00_000000000000_00000_00000,
        LDR_W "ldr"         0b10_111_0_0_0_01_000000000000_00000_00000,
    }
    TransferOp [XD, ADDRESS] {
        LDRSW "ldrsw"       0b10_111_0_0_0_10_000000000000_00000_00000,
    }
    TransferOp [PREFETCH, ADDRESS] {
        // Takes a [`prefetch_hint`] for `rt`, and the offsets of a doubleword access.
        PRFM "prfm"         0b11_111_0_0_0_10_000000000000_00000_00000,
    }
    TransferOp [ANY_SIMD, FT, ADDRESS] {
        STR_B "str"         0b00_111_1_0_0_00_000000000000_00000_00000,
        LDR_B "ldr"         0b00_111_1_0_0_01_000000000000_00000_00000,
    }
    //                      opc 011 V 00 imm19 Rt
    Opcode [RT, LITERAL] {
        LDR_LITERAL_W "ldr" 0b00_011_0_00_0000000000000000000_00000,
    }
    Opcode [XD, LITERAL] {
        _ "ldrsw"           0b10_011_0_00_0000000000000000000_00000,
    }
    Opcode [PREFETCH, LITERAL] {
        _ "prfm"            0b11_011_0_00_0000000000000000000_00000,
    }
    Opcode [WIDE_SIMD, FT, LITERAL] {
        LDR_LITERAL_S "ldr" 0b00_011_1_00_0000000000000000000_00000,
    }
    //                      opc 101 V 0 mode L imm7 Rt2 Rn Rt
    PairOp [RD, RA, Operand::PairAddress] {
        STP_W "stp"         0b00_101_0_0_00_0_0000000_00000_00000_00000,
        LDP_W "ldp"         0b00_101_0_0_00_1_0000000_00000_00000_00000,
    }
    PairOp [XD, XA, Operand::PairAddress] {
        LDPSW "ldpsw"       0b01_101_0_0_00_1_0000000_00000_00000_00000,
    }
    PairOp [WIDE_SIMD, FT, FT2, Operand::PairAddress] {
        STP_S "stp"         0b00_101_1_0_00_0_0000000_00000_00000_00000,
        LDP_S "ldp"         0b00_101_1_0_00_1_0000000_00000_00000_00000,
    }
}

/// The mode bits of an access made with a user program's privilege.
const UNPRIVILEGED: u32 = 0b10 << 10;

aliases! { ALIASES;
    "sturb"  [WD, UNSCALED]                             STRB.0,
    "ldurb"  [WD, UNSCALED]                             LDRB.0,
    "sturh"  [WD, UNSCALED]                             STRH.0,
    "ldurh"  [WD, UNSCALED]                             LDRH.0,
    "ldursb" [SIGN_EXTENDED, UNSCALED]                  LDRSB_X.0,
    "ldursh" [SIGN_EXTENDED, UNSCALED]                  LDRSH_X.0,
    "stur"   [RT, UNSCALED]                             STR_W.0,
    "ldur"   [RT, UNSCALED]                             LDR_W.0,
    "ldursw" [XD, UNSCALED]                             LDRSW.0,
    "prfum"  [PREFETCH, UNSCALED]                       PRFM.0,
    "stur"   [ANY_SIMD, FT, UNSCALED]                   STR_B.0,
    "ldur"   [ANY_SIMD, FT, UNSCALED]                   LDR_B.0,
    "sttrb"  [WD, UNSCALED]                             STRB.0 | UNPRIVILEGED,
    "ldtrb"  [WD, UNSCALED]                             LDRB.0 | UNPRIVILEGED,
    "sttrh"  [WD, UNSCALED]                             STRH.0 | UNPRIVILEGED,
    "ldtrh"  [WD, UNSCALED]                             LDRH.0 | UNPRIVILEGED,
    "ldtrsb" [SIGN_EXTENDED, UNSCALED]                  LDRSB_X.0 | UNPRIVILEGED,
    "ldtrsh" [SIGN_EXTENDED, UNSCALED]                  LDRSH_X.0 | UNPRIVILEGED,
    "sttr"   [RT, UNSCALED]                             STR_W.0 | UNPRIVILEGED,
    "ldtr"   [RT, UNSCALED]                             LDR_W.0 | UNPRIVILEGED,
    "ldtrsw" [XD, UNSCALED]                             LDRSW.0 | UNPRIVILEGED,
    "stnp"   [RD, RA, Operand::PairOffset]              STP_W.0,
    "ldnp"   [RD, RA, Operand::PairOffset]              LDP_W.0,
    "stnp"   [WIDE_SIMD, FT, FT2, Operand::PairOffset]  STP_S.0,
    "ldnp"   [WIDE_SIMD, FT, FT2, Operand::PairOffset]  LDP_S.0,
}

encoders! {
    /// A load or store of one register. The address must have been made for its [`size`](Self::size).
    TransferOp(self, address: Address) => address.0;
    /// A load or store of two registers. The address must have been made for its [`size`](Self::size).
    PairOp(self, address: PairAddress) => address.0;
}

/// Which kind of register a load or store transfers.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Bank {
    General,
    Simd,
}

const SIMD: u32 = 1 << 26;
const LOADS: u32 = 1 << 22;

impl TransferOp {
    #[inline]
    pub const fn store(bank: Bank, size: Size) -> Self {
        debug_assert!(matches!(bank, Bank::Simd) || !matches!(size, Size::Q));
        Self(STRB.0 | (bank as u32 * SIMD) | (size.log2() & 3) << 30 | (size.log2() >> 2) << 23)
    }

    /// Fills the rest of the register with zeros.
    #[inline]
    pub const fn load(bank: Bank, size: Size) -> Self {
        Self(Self::store(bank, size).0 | LOADS)
    }

    /// Extends the sign to `width`; an ordinary load if `size` is that wide already.
    #[inline]
    pub const fn load_signed(size: Size, width: Width) -> Self {
        if size.bits() >= width.bits() {
            return Self::load(Bank::General, size);
        }
        Self(LDRSB_X.0 | size.log2() << 30 | (1 - width as u32) << 22)
    }

    #[inline]
    pub const fn size(self) -> Size {
        Self::size_in(self.0)
    }

    #[inline]
    pub(crate) const fn size_in(word: u32) -> Size {
        if word & SIMD != 0 && word >> 23 & 1 != 0 { Size::Q } else { Size::ALL[(word >> 30) as usize] }
    }
}

impl PairOp {
    /// `size` is that of one register, and at least four bytes.
    #[inline]
    pub const fn store(bank: Bank, size: Size) -> Self {
        match bank {
            Bank::General => Self(STP_W.0 | (size.log2() - 2) << 31),
            Bank::Simd => Self(STP_S.0 | (size.log2() - 2) << 30),
        }
    }

    #[inline]
    pub const fn load(bank: Bank, size: Size) -> Self {
        Self(Self::store(bank, size).0 | LOADS)
    }

    #[inline]
    pub const fn size(self) -> Size {
        Self::size_in(self.0)
    }

    #[inline]
    pub(crate) const fn size_in(word: u32) -> Size {
        let steps = if word & SIMD == 0 { word >> 31 } else { word >> 30 };
        if steps >= 2 { Size::Q } else { Size::ALL[2 + steps as usize] }
    }
}

/// Loads at least four bytes from a place within [`Reach::Branch19`].
#[inline]
pub const fn load_literal(bank: Bank, size: Size) -> Opcode {
    Opcode(LDR_LITERAL_W.0 | (bank as u32 * SIMD) | (size.log2() - 2) << 30)
}

/// The `rt` of a [`PRFM`] for the arguments of `__builtin_prefetch`: `locality` runs from 0 (used once) to 3.
#[inline]
pub const fn prefetch_hint(write: bool, locality: u8) -> u8 {
    let cache_and_policy = match locality {
        0 => 0b00_1,
        1 => 0b10_0,
        2 => 0b01_0,
        _ => 0b00_0,
    };
    (write as u8) << 4 | cache_and_policy
}
