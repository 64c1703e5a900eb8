//! Decides where each name and temporary lives.
//!
//! Before selection, [`Homes`] gives every name a register or memory for its whole life. During selection, the
//! [`Sink`] turns virtual registers into physical ones as it encodes each instruction.
//!
//! # Invariants
//! - A name never changes its home, so nothing is moved on the edges between blocks.
//! - Temporaries live within one root, and never across a call.

pub mod fixed;
mod homes;
mod set;
mod sink;

pub use homes::{Home, Homes};
pub use set::{Register, RegisterSet, bank_of, size_of_type};
pub use sink::{Effect, Sink, VReg};
