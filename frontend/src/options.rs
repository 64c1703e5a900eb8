//! What the command line can change in the front end.

use std::borrow::Cow;
use std::path::PathBuf;

use mcc_middle::CodegenOptions;

use crate::diagnostic::Warnings;

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub language: Language,
    pub preprocessor: PreprocessorOptions,
    pub warnings: Warnings,
    pub codegen: CodegenOptions,
    pub debug: DebugOptions,
    pub checks: Checks,
    /// Allows a thread for the preprocessor. A small input starts none.
    pub preprocessor_thread: bool,
}

bitflags::bitflags! {
    /// The undefined behaviour at which `-fsanitize` stops a program.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Checks: u8 {
        const OVERFLOW = 1;
        const DIVISION = 1 << 1;
        const SHIFT = 1 << 2;
        const NULL = 1 << 3;
        const ALIGNMENT = 1 << 4;
        const BOUNDS = 1 << 5;
    }
}

/// How debug information names files.
#[derive(Clone, Debug, Default)]
pub struct DebugOptions {
    /// The working directory.
    pub directory: Vec<u8>,
    /// `-ffile-prefix-map` and `-fdebug-prefix-map`.
    pub prefix_maps: Vec<PrefixMap>,
}

/// An old and a new prefix.
pub type PrefixMap = (Vec<u8>, Vec<u8>);

/// Applies the last map that matches.
pub(crate) fn remap<'a>(maps: &[PrefixMap], path: &'a [u8]) -> Cow<'a, [u8]> {
    let mapped = maps.iter().rev().find_map(|(old, new)| Some([new, path.strip_prefix(&old[..])?].concat()));
    mapped.map_or(path.into(), Cow::Owned)
}

#[derive(Clone, Debug, Default)]
pub struct PreprocessorOptions {
    pub input: InputKind,
    /// `-iquote`.
    pub quote_directories: Vec<PathBuf>,
    /// `-I`, then `CPATH`.
    pub directories: Vec<PathBuf>,
    /// `-isystem`, the standard directories, then `-idirafter`.
    pub system_directories: Vec<PathBuf>,
    /// `--embed-dir`.
    pub embed_directories: Vec<PathBuf>,
    /// The standard directories are mcc's own, so a missing header may be one that only `--sysroot` supplies.
    pub own_headers: bool,
    /// `-ffreestanding`.
    pub freestanding: bool,
    /// `-undef`: only the macros of ISO C are predefined.
    pub only_standard_macros: bool,
    /// Macros that follow from other options, such as `__OPTIMIZE__` and `__PIC__`, then `-D` and `-U`, in order.
    pub macros: Vec<MacroOption>,
    /// `-imacros`.
    pub macro_files: Vec<PathBuf>,
    /// `-include`.
    pub includes: Vec<PathBuf>,
    /// `-ffile-prefix-map` and `-fmacro-prefix-map`.
    pub prefix_maps: Vec<PrefixMap>,
    /// `SOURCE_DATE_EPOCH`. Without it, `__DATE__` and `__TIME__` read the clock.
    pub source_date_epoch: Option<i64>,
    /// `-trigraphs`; strict modes before C23 have them anyway.
    pub trigraphs: bool,
    /// `-MG`: a missing header is a dependency, not an error.
    pub generated_headers: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum InputKind {
    #[default]
    C,
    /// A `.i` file: line markers and pragmas count, and nothing is expanded.
    Preprocessed,
    /// A `.S` file: unknown directives and stray characters pass through.
    Assembler,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MacroOption {
    /// `NAME`, `NAME=VALUE` or `NAME(PARAMETERS)=VALUE`.
    Define(Vec<u8>),
    Undefine(Vec<u8>),
}

/// What `-E` prints.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    pub content: ListingContent,
    /// `-P`.
    pub no_line_markers: bool,
    /// `-C`.
    pub comments: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ListingContent {
    #[default]
    Text,
    /// `-dD`.
    TextAndMacros,
    /// `-dM`.
    Macros,
    /// `-M` wants only the dependencies.
    Nothing,
}

/// The edition of ISO C.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standard {
    C89,
    C99,
    C11,
    #[default]
    C17,
    C23,
}

/// The dialect. The default is `-std=gnu17`.
#[derive(Clone, Debug, Default)]
pub struct Language {
    pub standard: Standard,
    /// `-std=c..`, not `-std=gnu..`.
    pub strict: bool,
    /// `-fpermissive`: implicit declarations, implicit `int` and pointer mix-ups are warnings.
    pub permissive: bool,
    /// `-fno-inline`: only `always_inline` functions are inlined.
    pub no_inline: bool,
    /// `-fgnu89-inline`; also the meaning of `inline` before C99.
    pub gnu89_inline: bool,
    pub signed_char: bool,
    /// `-fshort-enums`: every enumeration is packed.
    pub short_enums: bool,
    /// `-fcommon`.
    pub common: bool,
    /// `-ffreestanding` or `-fno-builtin`: library functions are not known by name.
    pub no_builtin: bool,
    /// `-fwrapv`.
    pub wrapping: bool,
    /// `-fexceptions`. Any frame lets an exception pass; with this, its cleanups run too.
    pub exceptions: bool,
}

impl Language {
    /// Whether implicit declarations, implicit `int` and pointer mix-ups are only warned about.
    pub fn allows_old_c(&self) -> bool {
        self.permissive || self.standard == Standard::C89
    }
}
