//! Checked statements.

use cranelift_entity::packed_option::PackedOption;
use mcc_middle::Position;

use super::{AssemblyId, ExprId, GlobalId, LabelId, List, LocalId, StmtId, SwitchId};
use crate::token::Name;

#[derive(Clone, Copy, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub position: Position,
}

/// Chains of `Labeled` and of `else if` can be very long.
#[derive(Clone, Copy, Debug)]
pub enum StmtKind {
    Empty,
    Expr(ExprId),
    /// A scope. `statements` lies in [`Tree::stmt_lists`](super::Tree::stmt_lists); `end` is the closing brace.
    Block {
        statements: List,
        declares: bool,
        end: Position,
    },
    /// Starts the local's life: allocates a variable-length array, initialises, then arms its cleanup. It comes before
    /// every use of the local outside its own `elements`, and may be jumped over unless the local is a guard.
    Declare {
        local: LocalId,
        elements: Option<List>,
    },
    /// Only under `-g`: an object with static or thread storage is visible in this block.
    DeclareStatic(GlobalId),
    If {
        condition: ExprId,
        then: StmtId,
        otherwise: PackedOption<StmtId>,
    },
    /// `for`, `while`, and without `tests_first` `do`. With `has_labels`, a jump from outside may land inside it.
    Loop {
        condition: PackedOption<ExprId>,
        step: PackedOption<ExprId>,
        body: StmtId,
        tests_first: bool,
        has_labels: bool,
    },
    /// `value` is promoted.
    Switch {
        value: ExprId,
        body: StmtId,
        switch: SwitchId,
    },
    /// A named label, a `case` or a `default`.
    Labeled {
        label: LabelId,
        body: StmtId,
    },
    Goto(LabelId),
    GotoIndirect(ExprId),
    Break,
    Continue,
    /// The value has the function's result type, which may be `void`. In old C it may be missing.
    Return(PackedOption<ExprId>),
    Assembly(AssemblyId),
}

#[derive(Clone, Copy, Debug)]
pub struct Label {
    /// `None` for `case` and `default`.
    pub name: Option<Name>,
    /// Where it is defined, or until then first used.
    pub position: Position,
    pub is_defined: bool,
    pub is_used: bool,
    pub is_address_taken: bool,
    /// The innermost [guard](super::Local::outer_guard) in scope at the label. Every jump to it is in that scope too.
    pub guard: Option<LocalId>,
}

#[derive(Clone, Copy, Debug)]
pub struct Switch {
    /// In [`Tree::cases`](super::Tree::cases); disjoint, in source order.
    pub cases: List,
    pub default: Option<LabelId>,
}

/// The values `low..=high` of the controlling type, extended to 128 bits according to its sign.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    pub low: i128,
    pub high: i128,
    pub label: LabelId,
}

#[derive(Clone, Debug, Default)]
pub struct Assembly {
    pub template: Vec<u8>,
    /// Where each line of the template is written.
    pub lines: Vec<Position>,
    /// Written without a colon.
    pub basic: bool,
    pub volatile: bool,
    /// Outputs, then inputs.
    pub operands: Vec<AssemblyOperand>,
    pub clobbers: Vec<String>,
    pub labels: Vec<LabelId>,
}

/// An output is an lvalue. Where the constraint allows only memory, so is an input, and its address counts as taken.
#[derive(Clone, Debug)]
pub struct AssemblyOperand {
    pub name: Option<Name>,
    /// As written; not yet checked.
    pub constraint: String,
    pub value: ExprId,
    pub is_output: bool,
    pub position: Position,
}
