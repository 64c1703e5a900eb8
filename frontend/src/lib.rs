//! C source in, IR and diagnostics out.
//!
//! This crate knows no instruction encodings, prints nothing, and reads files only through [`Files`].

pub mod diagnostic;
pub mod literal;
pub mod options;
mod source;
pub mod token;
pub mod tree;
pub mod types;

pub use diagnostic::{Diagnostic, Severity, Warnings};
pub use options::{InputKind, Language, Listing, ListingContent, MacroOption, Options, PreprocessorOptions, Standard};
pub use source::{File, Files, MAX_FILE_SIZE};
