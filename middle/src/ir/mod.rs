//! The IR: a function is one flat array of instructions in layout order, with labels between them.
//!
//! Temporaries are SSA [`Value`]s, named by the index of their instruction. A scalar local whose address is never
//! taken is a [`Variable`]: operands read it by name and [`Inst::Set`] writes it. There are no phi nodes; a variable
//! carries whatever differs between the paths into a label.
//!
//! # Invariants
//! - A value's instruction precedes its uses in the array, and dominates them.
//! - A variable operand is read when its instruction executes.
//! - Integer values and variables are `i32` or `i64`. An `i32` operation may read an `i64` operand and sees its low
//!   half; the reverse needs [`Conversion::SignExtend`] or [`Conversion::ZeroExtend`].
//! - Control falls from each instruction to the next, into labels too, unless it [ends a path](Inst::ends_path). The
//!   last instruction ends a path.
//! - There is no 128-bit integer arithmetic and no `f16`, `bf16` or `f128` arithmetic: the builder expands them.

mod assembly;
mod function;
mod inspect;
mod instruction;
mod module;
mod operand;
mod signature;
mod types;

pub use assembly::*;
pub use function::*;
pub use inspect::element_types;
pub use instruction::*;
pub use module::*;
pub use operand::*;
pub use signature::*;
pub use types::*;
