//! C source in, IR and diagnostics out.
//!
//! This crate knows no instruction encodings, prints nothing, and reads files only through [`Files`].

pub mod diagnostic;
pub mod options;
pub mod token;
