//! Where source bytes come from, and what a [`mcc_middle::Position`] means.

mod lines;
mod map;
mod text;

use std::ffi::OsString;
use std::io;
use std::ops::Range;
use std::path::Path;

pub use lines::DebugLines;
pub use map::{Location, SourceMap};
pub(crate) use map::{Origin, Spot};
pub(crate) use text::Text;

/// The largest source file or `#embed` resource.
pub const MAX_FILE_SIZE: usize = 256 << 20;

/// The front end's only access to files, real or embedded.
pub trait Files: Sync {
    /// Reads a file. More than `limit` bytes may be returned but are not needed, so an endless device can be cut off.
    ///
    /// `NotFound`, `NotADirectory` and `IsADirectory` continue a header search; any other error is reported.
    fn read(&self, path: &Path, limit: usize) -> io::Result<File>;

    /// The names in a directory, or none. Used only to suggest a header's spelling.
    fn list(&self, directory: &Path) -> Vec<OsString>;
}

/// Owned, static or mapped bytes.
pub trait Contents: AsRef<[u8]> + Send + Sync {
    /// These bytes will seldom be read again, so a mapping may give their pages back until they are.
    fn release(&self, _: Range<usize>) {}
}

impl Contents for Vec<u8> {}
impl Contents for &'static [u8] {}

pub struct File {
    pub bytes: Box<dyn Contents>,
    /// Part of mcc itself, and so no dependency for `make`.
    pub embedded: bool,
    /// Device and inode, by which `#pragma once` knows a file under another name.
    pub identity: Option<(u64, u64)>,
    /// Seconds since 1970, for `__TIMESTAMP__`.
    pub modified: Option<i64>,
}

impl File {
    pub fn new(bytes: impl Contents + 'static) -> File {
        File { bytes: Box::new(bytes), embedded: false, identity: None, modified: None }
    }

    pub fn bytes(&self) -> &[u8] {
        (*self.bytes).as_ref()
    }
}
