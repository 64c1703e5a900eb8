//! Finds and reads files, each at most once, and remembers which were used.

use std::ffi::OsStr;
use std::io::{self, ErrorKind};
use std::ops::{Index, IndexMut};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bstr::ByteSlice;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Texts;
use crate::diagnostic::Diagnostic;
use crate::options::{InputKind, Options, Standard};
use crate::source::{File, Files, MAX_FILE_SIZE, Text};
use crate::token::Name;

/// A file that the unit includes or embeds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dependency {
    pub path: PathBuf,
    pub system: bool,
    /// As [`File::identity`], where the file was read as a header.
    pub identity: Option<(u64, u64)>,
}

#[derive(Clone, Copy)]
pub(super) struct FileId(usize);

pub(super) struct Header<'a> {
    pub path: Arc<[u8]>,
    pub text: Arc<Text>,
    pub bytes: &'a [u8],
    /// While this macro is defined, the file has no effect.
    pub guard: Option<Name>,
    once: bool,
    /// The bytes before this have been released.
    released: usize,
}

impl Header<'_> {
    /// Releases what lies before the last `unread` bytes, once that is worth a system call.
    pub fn release_up_to(&mut self, unread: usize) {
        let read = self.bytes.len().saturating_sub(unread);
        if read >= self.released + (1 << 20) {
            self.text.file.bytes.release(std::mem::replace(&mut self.released, read)..read);
        }
    }
}

/// What to look for and where.
pub(super) struct Search<'a> {
    pub name: &'a [u8],
    /// Tried first: that of the including file, with its final `/`, or empty for the working directory.
    pub beside: Option<&'a [u8]>,
    /// An index into the search path.
    pub from: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Found {
    pub file: FileId,
    /// Where an `#include_next` in it starts.
    pub next_directory: usize,
    pub system: bool,
}

pub(super) struct Headers<'a> {
    files: &'a dyn Files,
    texts: &'a Texts,
    trigraphs: bool,
    directories: Vec<&'a Path>,
    pub first_angled: usize,
    first_system: usize,
    headers: Vec<Header<'a>>,
    /// Every path tried.
    by_path: FxHashMap<Arc<[u8]>, Option<FileId>>,
    once: FxHashSet<(u64, u64)>,
    listed: FxHashSet<Arc<[u8]>>,
    pub dependencies: Vec<Dependency>,
    candidate: Vec<u8>,
}

pub(super) fn as_path(bytes: &[u8]) -> &Path {
    Path::new(OsStr::from_bytes(bytes))
}

impl<'a> Headers<'a> {
    pub fn new(files: &'a dyn Files, texts: &'a Texts, options: &'a Options) -> Headers<'a> {
        let (language, options) = (&options.language, &options.preprocessor);
        // As in GCC, a repeated directory keeps its first place, but `-I` cannot move a system directory.
        let mut seen = FxHashSet::default();
        let mut unseen = |list: &'a [PathBuf]| -> Vec<&'a Path> {
            list.iter().map(PathBuf::as_path).filter(|&directory| seen.insert(directory)).collect()
        };
        let (system, angled) = (unseen(&options.system_directories), unseen(&options.directories));
        let quoted: Vec<&Path> = options.quote_directories.iter().map(PathBuf::as_path).collect();
        Headers {
            files,
            texts,
            trigraphs: options.input != InputKind::Preprocessed
                && (options.trigraphs || (language.strict && language.standard < Standard::C23)),
            first_angled: quoted.len(),
            first_system: quoted.len() + angled.len(),
            directories: [quoted, angled, system].concat(),
            headers: Vec::new(),
            by_path: FxHashMap::default(),
            once: FxHashSet::default(),
            listed: FxHashSet::default(),
            dependencies: Vec::new(),
            candidate: Vec::new(),
        }
    }

    pub fn add(&mut self, path: &[u8], file: File) -> Result<FileId, Diagnostic> {
        Ok(self.add_text(path, Text::new(file, &path.to_str_lossy(), self.trigraphs)?))
    }

    pub fn add_text(&mut self, path: &[u8], text: Text) -> FileId {
        let text = Arc::new(text);
        let bytes = self.texts.push_get(text.clone()).bytes();
        self.headers.push(Header { path: path.into(), text, bytes, guard: None, once: false, released: 0 });
        FileId(self.headers.len() - 1)
    }

    /// `None` if there is no such file.
    pub fn read(&self, path: &[u8], limit: usize) -> Result<Option<File>, Diagnostic> {
        let is_absent = |error: &io::Error| {
            matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::IsADirectory)
        };
        match self.files.read(as_path(path), limit) {
            Ok(file) => Ok(Some(file)),
            Err(error) if is_absent(&error) => Ok(None),
            Err(error) => {
                Err(Diagnostic::error("unreadable-file", format!("cannot read `{}`: {error}", path.as_bstr())))
            }
        }
    }

    /// The directory to try at this step of a search, the index of the next, and whether it is a system directory.
    fn place<'s>(&self, search: &Search<'s>, step: usize) -> Option<(&'s [u8], usize, bool)>
    where
        'a: 's,
    {
        match (search.beside, step) {
            _ if search.name.starts_with(b"/") => (step == 0).then_some((b"", 0, false)),
            (Some(directory), 0) => Some((directory, 0, false)),
            (beside, _) => {
                let index = search.from + step - usize::from(beside.is_some());
                Some((self.directories.get(index)?.as_os_str().as_bytes(), index + 1, index >= self.first_system))
            }
        }
    }

    pub fn find(&mut self, search: &Search) -> Result<Option<Found>, Diagnostic> {
        let mut step = 0;
        while let Some((directory, next_directory, system)) = self.place(search, step) {
            join(directory, search.name, &mut self.candidate);
            if let Some(file) = self.open_candidate()? {
                return Ok(Some(Found { file, next_directory, system }));
            }
            step += 1;
        }
        Ok(None)
    }

    fn open_candidate(&mut self) -> Result<Option<FileId>, Diagnostic> {
        if let Some(&known) = self.by_path.get(&self.candidate[..]) {
            return Ok(known);
        }
        let path: Arc<[u8]> = self.candidate[..].into();
        let file = self.read(&path, MAX_FILE_SIZE + 1)?.map(|file| self.add(&path, file)).transpose()?;
        self.by_path.insert(path, file);
        Ok(file)
    }

    /// The name of an existing header that is spelled much like the one that was not found.
    pub fn similar(&self, search: &Search) -> Option<String> {
        let (folder, name) = search.name.split_at(search.name.rfind_byte(b'/').map_or(0, |slash| slash + 1));
        let name = name.to_str_lossy().to_lowercase();
        let mut path = Vec::new();
        let entries = (0..).map_while(|step| self.place(search, step)).flat_map(|(directory, ..)| {
            join(if directory.is_empty() && !folder.starts_with(b"/") { b"." } else { directory }, folder, &mut path);
            self.files.list(as_path(&path))
        });
        let distance = |entry: &str| {
            let entry = entry.to_lowercase();
            if entry.strip_suffix(".h") == Some(&name) { 0 } else { strsim::osa_distance(&name, &entry) }
        };
        let same_ending = |entry: &String| !name.contains('.') || name.ends_with(".h") == entry.ends_with(".h");
        let (distance, best) = entries
            .filter_map(|entry| entry.into_string().ok().filter(same_ending))
            .map(|entry| (distance(&entry), entry))
            .min()?;
        let suggestion = format!("{}{best}", folder.as_bstr());
        (distance <= name.len() / 5 && suggestion.as_bytes() != search.name).then_some(suggestion)
    }

    pub fn mark_once(&mut self, file: FileId) {
        self[file].once = true;
        self.once.extend(self.headers[file.0].text.file.identity);
    }

    pub fn is_once(&self, file: FileId) -> bool {
        self[file].once || self[file].text.file.identity.is_some_and(|identity| self.once.contains(&identity))
    }

    pub fn depend_on(&mut self, path: &Arc<[u8]>, system: bool) {
        if self.listed.insert(path.clone()) {
            let identity = self.by_path.get(path).and_then(|&file| self[file?].text.file.identity);
            self.dependencies.push(Dependency { path: as_path(path).to_owned(), system, identity });
        }
    }
}

pub(super) fn join(directory: &[u8], name: &[u8], path: &mut Vec<u8>) {
    path.clear();
    if !name.starts_with(b"/") {
        path.extend_from_slice(directory);
    }
    if path.last().is_some_and(|&last| last != b'/') {
        path.push(b'/');
    }
    path.extend_from_slice(name);
}

impl<'a> Index<FileId> for Headers<'a> {
    type Output = Header<'a>;

    fn index(&self, file: FileId) -> &Header<'a> {
        &self.headers[file.0]
    }
}

impl<'a> IndexMut<FileId> for Headers<'a> {
    fn index_mut(&mut self, file: FileId) -> &mut Header<'a> {
        &mut self.headers[file.0]
    }
}
