//! The values of numbers, character constants and string literals, for `#if` and for the type checker.
//!
//! Input is a token's spelling. Diagnostics come without a position: the caller adds it.

mod number;
mod text;

pub use number::{FloatSuffix, Floating, Integer, IntegerSuffix, Number, number};
pub use text::{Character, Encoding, character, string};
