//! IR to an ELF object.

pub mod assemble;
pub mod emit;
pub mod encode;
mod error;
pub mod print;
mod syntax;

pub use error::{Error, ErrorKind};
