//! Where a local is, and the DWARF expressions that say so (DWARF 5, 2.6).

use gimli::constants as dw;
use gimli::write::{Result, Writer};
use mcc_middle::ir::Symbol;

use super::entry::Section;

#[derive(Clone, Copy)]
pub(super) enum Location {
    None,
    Automatic(Place),
    /// An index into [`Gathered::lists`](super::Gathered::lists).
    Listed(u32),
    Static(Symbol),
    /// A label's offset in its function.
    Code(u32),
}

#[derive(Clone, Copy)]
pub(super) enum Place {
    Whole(Holder),
    Pair {
        low: Holder,
        high: Holder,
        bytes: u8,
    },
    /// At an offset from the address in the holder.
    Indirect(Holder, i32),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holder {
    /// By its DWARF number.
    Register(u8),
    /// At an offset from the frame base.
    Frame(i64),
}

impl Holder {
    pub fn write(self, out: &mut Section) -> Result<()> {
        match self {
            Holder::Register(number @ ..32) => out.write_u8(dw::DW_OP_reg0.0 + number),
            Holder::Register(number) => out.write(&[dw::DW_OP_regx.0, number]),
            Holder::Frame(offset) => {
                out.write_u8(dw::DW_OP_fbreg.0)?;
                out.write_sleb128(offset)
            }
        }
    }

    /// Computes the 64-bit integer that it holds, plus `addend`.
    pub fn write_value(self, out: &mut Section, addend: i32) -> Result<()> {
        if let Holder::Register(number) = self {
            out.write_u8(dw::DW_OP_breg0.0 + number)?;
            return out.write_sleb128(addend.into());
        }
        self.write(out)?;
        out.write_u8(dw::DW_OP_deref.0)?;
        if addend != 0 {
            out.write_u8(dw::DW_OP_consts.0)?;
            out.write_sleb128(addend.into())?;
            out.write_u8(dw::DW_OP_plus.0)?;
        }
        Ok(())
    }
}

impl Place {
    pub fn write(self, out: &mut Section) -> Result<()> {
        match self {
            Place::Whole(holder) => holder.write(out),
            Place::Indirect(holder, offset) => holder.write_value(out, offset),
            Place::Pair { low, high, bytes } => [low, high].into_iter().try_for_each(|half| {
                half.write(out)?;
                out.write(&[dw::DW_OP_piece.0, bytes])
            }),
        }
    }
}
