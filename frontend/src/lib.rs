//! C source in, IR and diagnostics out.
//!
//! This crate knows no instruction encodings, prints nothing, and reads files only through [`Files`].

mod abi_report;
pub mod diagnostic;
pub mod lex;
pub mod literal;
pub mod lower;
pub mod options;
mod parse;
mod pipeline;
mod preprocess;
mod sema;
mod source;
mod supply;
pub mod token;
pub mod tree;
pub mod types;

pub use diagnostic::{Diagnostic, Severity, Style, Warnings, render};
pub use options::{
    Checks, InputKind, Language, Listing, ListingContent, MacroOption, Options, PreprocessorOptions, Standard,
};
pub use pipeline::{Report, compile, compile_beside, describe_abi, preprocess, retrace};
pub use preprocess::Dependency;
pub use source::{Contents, DebugLines, File, Files, Location, MAX_FILE_SIZE, SourceMap};
