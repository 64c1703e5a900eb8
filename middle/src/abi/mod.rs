//! The calling convention, AAPCS64 as Linux uses it.
//!
//! The front end describes a type as a [`Layout`]. [`Class::of_argument`] and [`Class::of_result`] say how it travels,
//! and the lowerings, all methods of [`Builder`](crate::build::Builder), follow that one answer:
//!
//! - a definition: `declare_result`, then `declare_parameter` for each parameter; `return_value`;
//! - a call: `call_function`;
//! - `va_arg`.
//!
//! No lowering reads or writes past the end of an aggregate.

mod call;
mod classify;
mod entry;
mod layout;
mod transfer;
mod variadic;

pub use call::{Argument, CallOptions};
pub use classify::Class;
pub use entry::Parameter;
pub use layout::{Aggregate, Layout, Members};
pub use transfer::Datum;
pub use variadic::VA_LIST_SIZE;
