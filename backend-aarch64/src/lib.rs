//! IR to an ELF object.

pub mod emit;
pub mod encode;
mod error;

pub use error::{Error, ErrorKind};
