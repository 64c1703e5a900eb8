//! Pieces: the stretches of bytes that are kept or dropped whole, and placed only when the object is finished.

use std::ops::Range;

use cranelift_entity::entity_impl;
use mcc_middle::ir::{Run, Symbol};

use super::sections::SectionKind;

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
    Sparse(Box<Sparse>),
}

/// Bytes with gaps of zeros that take no memory.
#[derive(Debug, Default)]
pub(crate) struct Sparse {
    bytes: Vec<u8>,
    /// For each run, its offset in the piece and its start in `bytes`; ascending.
    starts: Vec<(u64, usize)>,
}

impl Sparse {
    pub(super) fn new(bytes: Vec<u8>, runs: &[Run]) -> Self {
        let mut next = 0;
        let starts = runs.iter().map(|run| {
            let start = next;
            next += run.len as usize;
            (run.offset, start)
        });
        Self { bytes, starts: starts.collect() }
    }

    /// `offset` must not precede the end of what was appended before.
    pub fn append(&mut self, offset: u64, bytes: &[u8]) {
        if self.starts.last().is_none_or(|&(at, start)| at + (self.bytes.len() - start) as u64 != offset) {
            self.starts.push((offset, self.bytes.len()));
        }
        self.bytes.extend_from_slice(bytes);
    }

    /// The bytes from `offset` on, which must lie within a run.
    pub fn tail_mut(&mut self, offset: u64) -> &mut [u8] {
        let (at, start) = self.starts[self.starts.partition_point(|&(at, _)| at <= offset) - 1];
        &mut self.bytes[start + (offset - at) as usize..]
    }

    pub fn is_zero(&self) -> bool {
        self.bytes.iter().all(|&byte| byte == 0)
    }

    /// Writes the runs over `zeros`, which stand for the offsets from `first` on.
    pub fn copy_to(&self, first: u64, zeros: &mut [u8]) {
        let ends = self.starts.iter().skip(1).map(|&(_, start)| start).chain([self.bytes.len()]);
        for (&(at, start), end) in self.starts.iter().zip(ends) {
            zeros[(at - first) as usize..][..end - start].copy_from_slice(&self.bytes[start..end]);
        }
    }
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

    pub fn copy_to(&self, shared: &[u8], zeros: &mut [u8]) {
        match self {
            Self::Zero => {}
            Self::Shared(range) => zeros[..range.len()].copy_from_slice(&shared[range.clone()]),
            Self::Sparse(sparse) => sparse.copy_to(0, zeros),
        }
    }
}

/// Whether an offset holds instructions or data (AAELF64, "Mapping symbols").
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mapping {
    Instructions,
    Data,
}
