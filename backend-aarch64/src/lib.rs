//! IR to an ELF object.
