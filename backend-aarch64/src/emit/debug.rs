//! Sections that describe the object to a debugger. They refer to what is kept, and keep nothing themselves.

use object::elf::{R_AARCH64_ABS32, R_AARCH64_ABS64};

use super::{Object, PieceId, Relocation, SectionKind, Target};
use crate::Error;

/// Makes the sections, given a test of whether a target is in the file.
pub(crate) type Describe<'a> = &'a mut dyn FnMut(&dyn Fn(Target) -> bool) -> Result<Vec<DebugSection>, Error>;

pub(crate) struct DebugSection {
    pub name: &'static str,
    pub bytes: Vec<u8>,
    pub relocations: Vec<DebugRelocation>,
}

pub(crate) struct DebugRelocation {
    pub offset: u32,
    pub target: DebugTarget,
    pub addend: i64,
}

pub(crate) enum DebugTarget {
    /// In eight bytes.
    Address(Target),
    /// An offset into another of the sections, in four bytes.
    Section(usize),
}

impl Object {
    pub(super) fn add_debug_sections(&mut self, sections: Vec<DebugSection>) {
        let first = self.pieces.next_key().as_u32();
        for DebugSection { name, bytes, relocations } in sections {
            let convert = |DebugRelocation { offset, target, addend }| {
                let (kind, target) = match target {
                    DebugTarget::Address(target) => (R_AARCH64_ABS64, target),
                    DebugTarget::Section(index) => {
                        (R_AARCH64_ABS32, Target::Piece(PieceId::from_u32(first + index as u32)))
                    }
                };
                Relocation { offset, kind, target, addend }
            };
            let relocations: Vec<_> = relocations.into_iter().map(convert).collect();
            self.add_bytes(name.as_bytes(), SectionKind::usual_for(name.as_bytes()), 1, &bytes, &relocations);
        }
    }
}
