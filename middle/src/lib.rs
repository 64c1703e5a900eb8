//! The IR and the calling convention.

mod position;

pub use position::Position;
