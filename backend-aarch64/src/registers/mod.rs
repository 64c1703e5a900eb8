//! Decides where each name and temporary lives.
//!
//! Before selection, [`Homes`] gives every name a register or memory for its whole life, and in an optimised function
//! [`Splits`] gives some another for part of it. During selection, the [`Sink`] turns virtual registers into physical
//! ones as it encodes each instruction.
//!
//! # Invariants
//! - A name changes its place only on an edge between two regions, and the default tier has one region.
//! - Temporaries live within one root, and never across a call.

mod copies;
pub mod fixed;
mod homes;
mod set;
mod sink;
mod split;

pub use homes::{Home, Homes};
pub use set::{Register, RegisterSet, bank_of, size_of_type};
pub use sink::{Effect, Sink, VReg};
pub use split::{OUTERMOST, Piece, RegionIndex, Splits};
