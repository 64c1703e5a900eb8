//! IR to an ELF object.

pub mod encode;
