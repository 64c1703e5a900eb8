//! The IR and the calling convention: the narrow waist between front end and back end.
//!
//! This crate knows neither C syntax nor instruction encodings.

pub mod abi;
pub mod build;
pub mod debug;
pub mod image;
pub mod ir;
pub mod opt;
mod options;
mod position;
pub mod print;
pub mod progress;
pub mod reciprocal;
pub mod threads;
pub mod verify;

pub use options::{CodegenOptions, Optimization, Relocatable, StackProtector};
pub use position::Position;
