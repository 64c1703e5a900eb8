//! What the command line asks for. The options are GCC's, and `help.txt` lists them.

mod features;
mod idle;
mod parse;
pub mod response;
mod target;

use std::ffi::OsString;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use mcc_frontend::{Listing, Options};

use crate::console::Failure;

pub const HELP: &str = include_str!("help.txt");

#[derive(Default)]
pub struct Invocation {
    /// `-W` options that are perhaps a newer compiler's. As in Clang, only `-Werror` lets them stop a build.
    pub unknown_warnings: Failure,
    pub goal: Goal,
    /// Files, libraries and linker options, whose order matters.
    pub items: Vec<Item>,
    pub output: Option<PathBuf>,
    pub query: Option<Query>,
    /// All but the standard directories and the macros that other options imply.
    pub frontend: Options,
    pub listing: Listing,
    pub dependencies: Dependencies,
    pub linking: Linking,
    pub messages: Messages,
    pub sysroot: Option<PathBuf>,
    /// `-idirafter`.
    pub last_directories: Vec<PathBuf>,
    /// `-B`.
    pub tool_directories: Vec<PathBuf>,
    /// `-Wa,`: options that only an installed assembler understands.
    pub assembler_options: Vec<OsString>,
    /// `-march` and `-mcpu`, as that assembler needs them.
    pub architecture: Vec<OsString>,
    pub response_files: Vec<PathBuf>,
    /// `--run`, with the program's arguments.
    pub run: Option<Vec<OsString>>,
    pub position_independence: PositionIndependence,
    pub optimize: bool,
    pub no_standard_includes: bool,
    pub pthread: bool,
    pub thread_limit: Option<NonZero<usize>>,
    /// `-save-temps`.
    pub saved_place: Option<SavedPlace>,
    /// `-H`.
    pub show_headers: bool,
    pub time_report: bool,
    pub verbose: bool,
}

/// Where to stop. Of several, the one that does least wins.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Goal {
    Preprocess,
    Check,
    Abi,
    Ir,
    Assembly,
    Object,
    #[default]
    Link,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SavedPlace {
    BesideOutput,
    WorkingDirectory,
}

pub enum Item {
    Source(Source),
    /// An object, an archive, or anything else for the linker.
    File(PathBuf),
    Library(OsString),
    LinkerOption(OsString),
}

pub struct Source {
    pub path: PathBuf,
    pub language: SourceLanguage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SourceLanguage {
    C,
    Header,
    Preprocessed,
    Assembly,
    AssemblyWithMacros,
}

impl SourceLanguage {
    pub fn is_assembly(self) -> bool {
        matches!(self, Self::Assembly | Self::AssemblyWithMacros)
    }
}

/// A question that is answered instead of building anything.
pub enum Query {
    Help,
    Version,
    /// The answer is known already.
    Constant(&'static str),
    Sysroot,
    SearchDirectories,
    FileName(OsString),
    ProgramName(OsString),
}

#[derive(Default)]
pub struct Dependencies {
    pub wanted: bool,
    /// `-M` or `-MM`: the rule replaces the preprocessor's output.
    pub only: bool,
    pub system_headers: bool,
    pub phony_targets: bool,
    pub file: Option<PathBuf>,
    /// Already quoted for `make`.
    pub targets: Vec<Vec<u8>>,
}

#[derive(Default)]
pub struct Linking {
    pub directories: Vec<PathBuf>,
    /// `-fuse-ld`.
    pub linker: Option<String>,
    pub pie: Option<bool>,
    pub is_static: bool,
    pub static_pie: bool,
    pub shared: bool,
    /// `-r`.
    pub partial: bool,
    pub export_dynamic: bool,
    pub static_libgcc: bool,
    pub no_start_files: bool,
    pub no_default_libraries: bool,
}

pub struct Messages {
    pub json: bool,
    /// Unset, it depends on the terminal.
    pub color: Option<bool>,
    /// Zero is no limit.
    pub error_limit: usize,
}

impl Default for Messages {
    fn default() -> Self {
        Self { json: false, color: None, error_limit: 20 }
    }
}

/// The last `-fpic` or its kin. The number is the value of `__PIC__`.
#[derive(Clone, Copy)]
pub enum PositionIndependence {
    None,
    Executable(u8),
    Library(u8),
}

impl Default for PositionIndependence {
    fn default() -> Self {
        Self::Executable(2)
    }
}

impl Invocation {
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        self.items.iter().filter_map(|item| if let Item::Source(source) = item { Some(source) } else { None })
    }
}

/// Whether `path` is `-`, which stands for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}
