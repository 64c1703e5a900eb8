//! The builtin functions that reach lowering.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {}
