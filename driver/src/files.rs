//! Serves the front end its files: those on disk, and the headers embedded in mcc.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{self, ErrorKind, Read};
use std::ops::Range;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use mcc_frontend::{Contents, File, Files};
use memmap2::{Mmap, MmapOptions, UncheckedAdvice};

/// The embedded headers have paths that begin so.
const EMBEDDED: &[u8] = b"mcc:";
pub const COMPILER_HEADERS: &str = "mcc:compiler";
pub const LIBRARY_HEADERS: &str = "mcc:libc";

/// A smaller file is quicker to read.
const WORTH_MAPPING: usize = 128 << 10;

struct Mapped(Mmap);

impl AsRef<[u8]> for Mapped {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Contents for Mapped {
    fn release(&self, range: Range<usize>) {
        // SAFETY: the mapping is read-only, so its pages come back from the file as they were.
        _ = unsafe { self.0.unchecked_advise_range(UncheckedAdvice::DontNeed, range.start, range.len()) };
    }
}

pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path, limit: usize) -> io::Result<File> {
        if let Some(name) = path.as_os_str().as_bytes().strip_prefix(EMBEDDED) {
            return Ok(File { embedded: true, ..File::new(mcc_runtime::header(name).ok_or(ErrorKind::NotFound)?) });
        }
        let mut file = fs::File::open(path)?;
        let metadata = file.metadata()?;
        let (identity, modified) = (Some((metadata.dev(), metadata.ino())), Some(metadata.mtime()));
        let size = metadata.len() as usize;
        let contents = if (WORTH_MAPPING..=limit).contains(&size) {
            // SAFETY: sound as long as no other process changes the file while it is compiled, which other compilers
            // assume too. It saves a copy, and a page fault for every page.
            File::new(Mapped(unsafe { MmapOptions::new().populate().map(&file) }?))
        } else if (1..WORTH_MAPPING).contains(&size) {
            // One call, where reading to the end takes several.
            let mut bytes = vec![0; size];
            file.read_exact(&mut bytes)?;
            File::new(bytes)
        } else {
            read_up_to(file, limit, size)?
        };
        Ok(File { identity, modified, ..contents })
    }

    fn list(&self, directory: &Path) -> Vec<OsString> {
        let Some(embedded) = directory.as_os_str().as_bytes().strip_prefix(EMBEDDED) else {
            return fs::read_dir(directory).into_iter().flatten().flatten().map(|entry| entry.file_name()).collect();
        };
        let headers = mcc_runtime::header_names().map(|name| Path::new(OsStr::from_bytes(name)));
        let inside = headers.filter(|header| header.parent() == Some(Path::new(OsStr::from_bytes(embedded))));
        inside.filter_map(Path::file_name).map(OsStr::to_owned).collect()
    }
}

/// Reads one byte more than `limit` if there is one, so that the front end can tell.
pub fn read_up_to(source: impl Read, limit: usize, expected: usize) -> io::Result<File> {
    let mut bytes = Vec::with_capacity(expected.min(limit) + 1);
    source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(File::new(bytes))
}
