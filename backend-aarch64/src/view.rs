//! A part of a file in memory, for the `object` crate to read. Only the contents of sections may have gaps.

use std::ops::Range;

use mcc_middle::image::{Image, Run};
use object::read::elf::SectionHeader as _;
use object::{LittleEndian, ReadRef, elf};

#[derive(Clone, Copy)]
pub enum View<'a> {
    Dense(&'a [u8]),
    Sparse { image: &'a Image, start: u64, size: u64 },
}

impl<'a> From<&'a Image> for View<'a> {
    fn from(image: &'a Image) -> Self {
        Self::of(image, 0, image.end())
    }
}

impl<'a> View<'a> {
    pub const EMPTY: Self = Self::Dense(&[]);

    fn of(image: &'a Image, start: u64, size: u64) -> Self {
        match image.runs_within(start..start + size).next() {
            Some(run) if run.bytes.len() as u64 == size && !run.is_shared() => Self::Dense(run.bytes),
            _ => Self::Sparse { image, start, size },
        }
    }

    #[inline]
    pub fn size(self) -> u64 {
        match self {
            Self::Dense(bytes) => bytes.len() as u64,
            Self::Sparse { size, .. } => size,
        }
    }

    /// `None` if the part reaches past the end.
    #[inline]
    pub fn part(self, offset: u64, size: u64) -> Option<Self> {
        let end = offset.checked_add(size).filter(|&end| end <= self.size())?;
        Some(match self {
            Self::Dense(bytes) => Self::Dense(&bytes[offset as usize..end as usize]),
            Self::Sparse { image, start, .. } => Self::of(image, start + offset, size),
        })
    }

    /// The contents of a section of this file; none for a section of zeros.
    #[inline]
    pub fn section(self, header: &elf::SectionHeader64<LittleEndian>) -> Option<Self> {
        header.file_range(LittleEndian).map_or(Some(Self::EMPTY), |(offset, size)| self.part(offset, size))
    }

    /// The runs, as they would lie if the view began at `offset`.
    #[inline]
    pub fn runs(self, offset: u64) -> impl Iterator<Item = Run<'a>> {
        let (whole, parts) = match self {
            Self::Dense(bytes) => (Some(Run::new(offset, bytes)).filter(|_| !bytes.is_empty()), None),
            Self::Sparse { image, start, size } => {
                (None, Some(image.runs_within(start..start + size).map(move |run| run.at(run.offset - start + offset))))
            }
        };
        whole.into_iter().chain(parts.into_iter().flatten())
    }

    /// The bytes from `offset` to the next gap.
    #[inline]
    pub fn tail(self, offset: u64) -> &'a [u8] {
        match self {
            Self::Dense(bytes) => bytes.get(offset as usize..).unwrap_or_default(),
            Self::Sparse { .. } => self.sparse_tail(offset).unwrap_or_default(),
        }
    }

    #[cold]
    fn sparse_tail(self, offset: u64) -> Option<&'a [u8]> {
        let run = self.part(offset, self.size().checked_sub(offset)?)?.runs(0).next()?;
        (run.offset == 0).then_some(run.bytes)
    }
}

impl<'a> ReadRef<'a> for View<'a> {
    fn len(self) -> Result<u64, ()> {
        Ok(self.size())
    }

    #[inline]
    fn read_bytes_at(self, offset: u64, size: u64) -> Result<&'a [u8], ()> {
        self.tail(offset).read_bytes_at(0, size)
    }

    #[inline]
    fn read_bytes_at_until(self, range: Range<u64>, delimiter: u8) -> Result<&'a [u8], ()> {
        self.tail(range.start).read_bytes_at_until(0..range.end.checked_sub(range.start).ok_or(())?, delimiter)
    }
}
