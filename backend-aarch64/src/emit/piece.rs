//! Pieces: the stretches of bytes that are kept or dropped whole, and placed only when the object is finished.

use std::ops::Range;

use cranelift_entity::entity_impl;
use mcc_middle::image::{Image, Run};
use mcc_middle::ir::Symbol;

use super::sections::SectionKind;
use crate::View;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PieceId(u32);
entity_impl!(PieceId);

#[derive(Debug)]
pub(super) struct Piece {
    pub role: Role,
    pub size: u64,
    pub align: u32,
    pub contents: Contents,
    /// In the object's lists of these.
    pub relocations: Range<u32>,
    pub mappings: Range<u32>,
}

/// What decides a piece's section.
#[derive(Debug)]
pub(super) enum Role {
    Function(Symbol),
    Pool(Symbol),
    Data {
        symbol: Symbol,
        writable: bool,
    },
    /// Always kept, in this section.
    Placed(Box<(Vec<u8>, SectionKind)>),
}

#[derive(Debug)]
pub(super) enum Contents {
    Zero,
    /// In the object's buffer; whatever follows is zero.
    Shared(Range<usize>),
    Sparse(Box<Image>),
}

impl Contents {
    /// The bytes from `offset` on, where a relocation applies.
    pub fn tail_mut<'a>(&'a mut self, shared: &'a mut [u8], offset: u32) -> &'a mut [u8] {
        match self {
            Self::Zero => unreachable!("a piece with relocations has bytes"),
            Self::Shared(range) => &mut shared[range.start + offset as usize..range.end],
            Self::Sparse(sparse) => sparse.tail_mut(offset.into()),
        }
    }

    /// The runs, for a piece at `offset`.
    pub fn runs<'a>(&'a self, shared: &'a [u8], offset: u64) -> impl Iterator<Item = Run<'a>> {
        let view = match self {
            Self::Zero => View::EMPTY,
            Self::Shared(range) => View::Dense(&shared[range.clone()]),
            Self::Sparse(image) => View::from(&**image),
        };
        view.runs(offset)
    }
}

/// Whether an offset holds instructions or data (AAELF64, "Mapping symbols").
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mapping {
    Instructions,
    Data,
}
