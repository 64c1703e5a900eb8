//! Relocation operators, such as the `lo12` of `:lo12:name`, and the relocation that each gives in each field.

use object::elf::*;

use crate::encode::Size;

/// The kind of field that takes an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slot {
    Page,
    Adr,
    Literal,
    Call,
    Jump,
    ConditionalJump,
    TestJump,
    Add,
    /// The immediate of an `add`, shifted by twelve.
    AddHigh,
    Access(Size),
    Halfword(u32),
}

const OPERATORS: &[(&str, Slot, RelocationType)] = &[
    ("", Slot::Page, R_AARCH64_ADR_PREL_PG_HI21),
    ("pg_hi21", Slot::Page, R_AARCH64_ADR_PREL_PG_HI21),
    ("pg_hi21_nc", Slot::Page, R_AARCH64_ADR_PREL_PG_HI21_NC),
    ("", Slot::Adr, R_AARCH64_ADR_PREL_LO21),
    ("", Slot::Literal, R_AARCH64_LD_PREL_LO19),
    ("", Slot::Call, R_AARCH64_CALL26),
    ("", Slot::Jump, R_AARCH64_JUMP26),
    ("", Slot::ConditionalJump, R_AARCH64_CONDBR19),
    ("", Slot::TestJump, R_AARCH64_TSTBR14),
    ("lo12", Slot::Add, R_AARCH64_ADD_ABS_LO12_NC),
    ("lo12", Slot::Access(Size::B), R_AARCH64_LDST8_ABS_LO12_NC),
    ("lo12", Slot::Access(Size::H), R_AARCH64_LDST16_ABS_LO12_NC),
    ("lo12", Slot::Access(Size::S), R_AARCH64_LDST32_ABS_LO12_NC),
    ("lo12", Slot::Access(Size::D), R_AARCH64_LDST64_ABS_LO12_NC),
    ("lo12", Slot::Access(Size::Q), R_AARCH64_LDST128_ABS_LO12_NC),
    ("got", Slot::Page, R_AARCH64_ADR_GOT_PAGE),
    ("got", Slot::Literal, R_AARCH64_GOT_LD_PREL19),
    ("got_lo12", Slot::Access(Size::D), R_AARCH64_LD64_GOT_LO12_NC),
    ("gotpage_lo15", Slot::Access(Size::D), R_AARCH64_LD64_GOTPAGE_LO15),
    ("gottprel", Slot::Page, R_AARCH64_TLSIE_ADR_GOTTPREL_PAGE21),
    ("gottprel", Slot::Literal, R_AARCH64_TLSIE_LD_GOTTPREL_PREL19),
    ("gottprel_lo12", Slot::Access(Size::D), R_AARCH64_TLSIE_LD64_GOTTPREL_LO12_NC),
    ("tlsdesc", Slot::Page, R_AARCH64_TLSDESC_ADR_PAGE21),
    ("tlsdesc_lo12", Slot::Access(Size::D), R_AARCH64_TLSDESC_LD64_LO12),
    ("tlsdesc_lo12", Slot::Add, R_AARCH64_TLSDESC_ADD_LO12),
    ("tlsgd", Slot::Page, R_AARCH64_TLSGD_ADR_PAGE21),
    ("tlsgd_lo12", Slot::Add, R_AARCH64_TLSGD_ADD_LO12_NC),
    ("tprel_hi12", Slot::AddHigh, R_AARCH64_TLSLE_ADD_TPREL_HI12),
    ("tprel_lo12", Slot::Add, R_AARCH64_TLSLE_ADD_TPREL_LO12),
    ("tprel_lo12_nc", Slot::Add, R_AARCH64_TLSLE_ADD_TPREL_LO12_NC),
    ("tprel_lo12_nc", Slot::Access(Size::B), R_AARCH64_TLSLE_LDST8_TPREL_LO12_NC),
    ("tprel_lo12_nc", Slot::Access(Size::H), R_AARCH64_TLSLE_LDST16_TPREL_LO12_NC),
    ("tprel_lo12_nc", Slot::Access(Size::S), R_AARCH64_TLSLE_LDST32_TPREL_LO12_NC),
    ("tprel_lo12_nc", Slot::Access(Size::D), R_AARCH64_TLSLE_LDST64_TPREL_LO12_NC),
    ("dtprel_hi12", Slot::AddHigh, R_AARCH64_TLSLD_ADD_DTPREL_HI12),
    ("dtprel_lo12_nc", Slot::Add, R_AARCH64_TLSLD_ADD_DTPREL_LO12_NC),
    ("abs_g0", Slot::Halfword(0), R_AARCH64_MOVW_UABS_G0),
    ("abs_g0_nc", Slot::Halfword(0), R_AARCH64_MOVW_UABS_G0_NC),
    ("abs_g1", Slot::Halfword(1), R_AARCH64_MOVW_UABS_G1),
    ("abs_g1_nc", Slot::Halfword(1), R_AARCH64_MOVW_UABS_G1_NC),
    ("abs_g2", Slot::Halfword(2), R_AARCH64_MOVW_UABS_G2),
    ("abs_g2_nc", Slot::Halfword(2), R_AARCH64_MOVW_UABS_G2_NC),
    ("abs_g3", Slot::Halfword(3), R_AARCH64_MOVW_UABS_G3),
    ("tprel_g0", Slot::Halfword(0), R_AARCH64_TLSLE_MOVW_TPREL_G0),
    ("tprel_g0_nc", Slot::Halfword(0), R_AARCH64_TLSLE_MOVW_TPREL_G0_NC),
    ("tprel_g1", Slot::Halfword(1), R_AARCH64_TLSLE_MOVW_TPREL_G1),
    ("tprel_g1_nc", Slot::Halfword(1), R_AARCH64_TLSLE_MOVW_TPREL_G1_NC),
    ("tprel_g2", Slot::Halfword(2), R_AARCH64_TLSLE_MOVW_TPREL_G2),
];

pub fn operator_named(name: &[u8]) -> Option<&'static str> {
    OPERATORS.iter().map(|row| row.0).find(|known| known.as_bytes() == name)
}

pub fn operator_of(kind: RelocationType) -> Option<&'static str> {
    OPERATORS.iter().find(|row| row.2 == kind).map(|row| row.0)
}

pub(super) fn relocation(operator: &str, slot: Slot) -> Option<RelocationType> {
    OPERATORS.iter().find(|row| row.1 == slot && row.0 == operator).map(|row| row.2)
}
