//! Inline assembly, with its operands lowered and its text not yet read.

use super::{Label, Operand, Type};
use crate::Position;

#[derive(Clone, Debug, Default)]
pub struct InlineAssembly {
    /// Operands are referred to by number: outputs, inputs, then labels. Names are already replaced.
    pub template: Vec<u8>,
    /// Where each line of the template is written; empty if the compiler made it up.
    pub lines: Vec<Position>,
    /// A basic `asm`, in which `%` means nothing.
    pub basic: bool,
    pub volatile: bool,
    pub operands: Vec<AssemblyOperand>,
    pub labels: Vec<Label>,
    /// Registers as the source spells them, `cc` and `memory`.
    pub clobbers: Vec<String>,
    pub position: Position,
}

#[derive(Clone, Debug)]
pub struct AssemblyOperand {
    pub constraint: Constraint,
    pub ty: Type,
    /// What goes in: a value, or for [`Constraint::Memory`] an address. `None` for a pure register output.
    pub input: Option<Operand>,
    /// Whether the register is read afterwards, by the `Result` with this operand's number.
    pub output: bool,
    /// `&`: written before all inputs are read.
    pub early_clobber: bool,
}

/// The one alternative that the front end chose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Constraint {
    /// `r`. With `zero`, the constant 0 is spelled as the zero register (`rZ`).
    General { zero: bool },
    /// `w`, or with `low` `x`: only v0 to v15.
    Simd { low: bool },
    /// A register variable's register, as the source spells it.
    Register(String),
    /// `m` and `Q`: spelled `[xN]`.
    Memory,
    /// An integer or floating-point constant, or a symbol's address plus `addend`. `letter` is the constraint whose
    /// range it must fit; where it does not and `or_register` is set, it goes in a general register.
    Constant { letter: u8, addend: i64, or_register: bool },
    /// An input in the same register as that output.
    Tied(u8),
}
