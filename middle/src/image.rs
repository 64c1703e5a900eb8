//! The bytes of a static object or of a file, less their long stretches of zeros.
//!
//! A sparse array of a gigabyte is an image of a few bytes, from its initialiser to the executable. An `#embed` resource
//! is a run that every later image shares, so only the output file gets a copy.

use std::fmt;
use std::ops::{Deref, Range};
use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

/// Fewer zeros than this do not end a run.
const SMALLEST_GAP: u64 = 64;
/// Fewer bytes than this are quicker to copy than to share.
const SMALLEST_SHARED: usize = 1 << 16;
/// A file up to this size is one run, which spares sorting its parts.
const LARGEST_DENSE: u64 = 1 << 22;

/// A part of bytes that never change.
#[derive(Clone)]
pub struct Shared {
    owner: Arc<dyn AsRef<[u8]> + Send + Sync>,
    range: Range<usize>,
}

impl Shared {
    pub fn new(owner: Arc<dyn AsRef<[u8]> + Send + Sync>) -> Self {
        Self { range: 0..(*owner).as_ref().len(), owner }
    }

    pub fn slice(&self, range: Range<usize>) -> Self {
        Self { owner: self.owner.clone(), range: self.range.start + range.start..self.range.start + range.end }
    }
}

impl Deref for Shared {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &(*self.owner).as_ref()[self.range.clone()]
    }
}

impl fmt::Debug for Shared {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} shared bytes", self.len())
    }
}

/// Bytes at an offset.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub offset: u64,
    pub bytes: &'a [u8],
    /// Holds `bytes`, from this index on.
    shared: Option<(&'a Shared, usize)>,
}

impl<'a> Run<'a> {
    pub fn new(offset: u64, bytes: &'a [u8]) -> Self {
        Self { offset, bytes, shared: None }
    }

    pub fn shared(offset: u64, shared: &'a Shared) -> Self {
        Self { offset, bytes: shared, shared: Some((shared, 0)) }
    }

    pub fn end(&self) -> u64 {
        self.offset + self.bytes.len() as u64
    }

    pub fn is_shared(&self) -> bool {
        self.shared.is_some()
    }

    pub fn at(self, offset: u64) -> Self {
        Self { offset, ..self }
    }

    /// The part within `range`, which must touch the run.
    pub fn within(self, range: Range<u64>) -> Self {
        let offset = self.offset.max(range.start);
        let [start, end] = [offset, self.end().min(range.end)].map(|at| (at - self.offset) as usize);
        Self { offset, bytes: &self.bytes[start..end], shared: self.shared.map(|(all, index)| (all, index + start)) }
    }
}

#[derive(Clone, Debug)]
enum Stored {
    Own(Range<usize>),
    Shared(Box<Shared>),
}

impl Stored {
    fn len(&self) -> u64 {
        match self {
            Self::Own(range) => range.len() as u64,
            Self::Shared(shared) => shared.len() as u64,
        }
    }
}

/// A write must not start before an earlier one did.
#[derive(Clone, Debug, Default)]
pub struct Image {
    /// The contents of the runs that are not shared, one after another.
    bytes: SmallVec<[u8; 16]>,
    /// By offset; disjoint and ascending. Whatever they leave out is zero.
    runs: SmallVec<[(u64, Stored); 1]>,
}

impl From<Vec<u8>> for Image {
    fn from(bytes: Vec<u8>) -> Self {
        Self::dense(bytes.into())
    }
}

impl From<&[u8]> for Image {
    fn from(bytes: &[u8]) -> Self {
        Self::dense(SmallVec::from_slice(bytes))
    }
}

impl Image {
    fn dense(bytes: SmallVec<[u8; 16]>) -> Self {
        Self { runs: smallvec![(0, Stored::Own(0..bytes.len()))], bytes }
    }

    /// A file of `len` bytes, from disjoint `contents` in any order. [`Self::tail_mut`] reaches all of `room`.
    pub fn assemble<'a>(
        len: u64,
        contents: impl Iterator<Item = Run<'a>>,
        room: impl Iterator<Item = Range<u64>>,
    ) -> Self {
        if len <= LARGEST_DENSE {
            let mut bytes = vec![0; len as usize];
            contents.for_each(|run| bytes[run.offset as usize..][..run.bytes.len()].copy_from_slice(run.bytes));
            return bytes.into();
        }
        let room = room.chain(Some(len..len)).map(|range| (Run::new(range.start, &[]), range.end - range.start));
        let mut parts: Vec<_> = contents.map(|run| (run, 0)).chain(room).collect();
        parts.sort_by_key(|(run, _)| run.offset);
        let mut image = Self::default();
        for (run, room) in parts {
            image.write(run);
            if room > 0 || run.offset == len {
                image.window(run.offset, room as usize);
            }
        }
        image
    }

    /// Where the last run ends.
    pub fn end(&self) -> u64 {
        self.runs.last().map_or(0, |(offset, stored)| offset + stored.len())
    }

    pub fn runs(&self) -> impl ExactSizeIterator<Item = Run<'_>> {
        self.runs.iter().map(|run| self.run(run))
    }

    /// The parts of the runs that lie within `range`.
    pub fn runs_within(&self, range: Range<u64>) -> impl Iterator<Item = Run<'_>> {
        let runs = self.runs[self.first_after(range.start)..].iter().take_while(move |run| run.0 < range.end);
        runs.map(move |run| self.run(run).within(range.start..range.end))
    }

    /// Writes the runs over `zeros`, which stand for the offsets from `first` on.
    pub fn copy_to(&self, first: u64, zeros: &mut [u8]) {
        for run in self.runs_within(first..first + zeros.len() as u64) {
            zeros[(run.offset - first) as usize..][..run.bytes.len()].copy_from_slice(run.bytes);
        }
    }

    pub fn to_vec(&self) -> Vec<u8> {
        let mut bytes = vec![0; self.end() as usize];
        self.copy_to(0, &mut bytes);
        bytes
    }

    pub fn is_zero(&self) -> bool {
        self.runs().all(|run| run.bytes.iter().all(|&byte| byte == 0))
    }

    /// The bytes from `offset` to the end of their run; none in a gap or in a shared run.
    #[inline]
    pub fn tail_mut(&mut self, offset: u64) -> &mut [u8] {
        match self.runs.get(self.first_after(offset)) {
            Some((at, Stored::Own(range))) if *at <= offset => {
                &mut self.bytes[range.start + (offset - at) as usize..range.end]
            }
            _ => &mut [],
        }
    }

    /// `len` bytes to write, which hold what was there.
    #[inline]
    pub fn window(&mut self, offset: u64, len: usize) -> &mut [u8] {
        let start = match self.runs.last_mut() {
            Some((at, Stored::Own(range))) if offset < *at + range.len() as u64 + SMALLEST_GAP => {
                let start = range.start + (offset - *at) as usize;
                range.end = range.end.max(start + len);
                start
            }
            _ => self.begin_run(offset, len),
        };
        self.bytes.resize(self.bytes.len().max(start + len), 0);
        &mut self.bytes[start..start + len]
    }

    #[inline]
    pub fn write(&mut self, run: Run) {
        match run.shared {
            _ if run.bytes.is_empty() => {}
            Some((shared, index)) if run.bytes.len() >= SMALLEST_SHARED && run.offset >= self.end() => {
                self.runs.push((run.offset, Stored::Shared(Box::new(shared.slice(index..index + run.bytes.len())))));
            }
            _ => self.window(run.offset, run.bytes.len()).copy_from_slice(run.bytes),
        }
    }

    /// Returns the index in `bytes` of `offset`. A shared run that it lies in is copied.
    fn begin_run(&mut self, offset: u64, len: usize) -> usize {
        let (first, mut at) = (self.bytes.len(), offset);
        if offset < self.end()
            && let Some((start, Stored::Shared(shared))) = self.runs.pop()
        {
            self.bytes.extend_from_slice(&shared);
            at = start;
        }
        let start = first + (offset - at) as usize;
        self.runs.push((at, Stored::Own(first..self.bytes.len().max(start + len))));
        start
    }

    /// The index of the first run that ends after `offset`.
    #[inline]
    fn first_after(&self, offset: u64) -> usize {
        self.runs.partition_point(|(at, stored)| at + stored.len() <= offset)
    }

    fn run<'a>(&'a self, (offset, stored): &'a (u64, Stored)) -> Run<'a> {
        match stored {
            Stored::Own(range) => Run::new(*offset, &self.bytes[range.clone()]),
            Stored::Shared(shared) => Run::shared(*offset, shared),
        }
    }
}
