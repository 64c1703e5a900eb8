//! IR to an AArch64 ELF object. This crate knows nothing of C.
//!
//! [`Backend`] takes each function through `analysis`, gives its names homes in `registers`, lays out its `frame`, and
//! lets `select` turn it into instructions, which [`encode`] describes. [`emit`] gathers them into the object.
//! [`assemble`] reads assembly text, and [`print`](mod@print) writes it.

mod analysis;
pub mod assemble;
mod backend;
mod buffer;
mod debug;
pub mod emit;
pub mod encode;
mod error;
mod frame;
pub mod print;
mod registers;
mod select;
mod syntax;
mod view;

pub use backend::Backend;
pub use error::{Error, ErrorKind};
pub use view::View;
