//! The checked program: what `sema` builds and `lower` reads.
//!
//! A [`Tree`] holds one top-level declaration and is then cleared; the [`Unit`] lasts. Every conversion is explicit,
//! except that an lvalue where a value is wanted is simply read. Nothing is lowered once an error is reported.

mod builtin;
mod entity;
mod expression;
mod library;
mod statement;
mod written;

use cranelift_entity::{PrimaryMap, entity_impl};
pub use mcc_middle::ir::List;

pub use builtin::*;
pub use entity::*;
pub use expression::*;
pub use library::*;
pub use statement::*;
pub use written::*;

use crate::token::Spellings;
use crate::types::Types;

macro_rules! index {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);
        entity_impl!($name, "");
    )*};
}

index!(ExprId, StmtId, LocalId, GlobalId, LabelId, WideId, SwitchId, AssemblyId);

/// What lasts for the whole translation unit.
pub struct Unit {
    pub names: Spellings,
    pub types: Types,
    pub globals: PrimaryMap<GlobalId, Global>,
    pub embeds: Vec<mcc_middle::image::Shared>,
    pub written: Written,
    /// Once the unit is lowered: strings that are yet to be defined, each of which spells a position.
    pub checked_places: Vec<(mcc_middle::ir::Symbol, mcc_middle::Position)>,
}

#[derive(Clone, Debug, Default)]
pub struct Tree {
    pub exprs: PrimaryMap<ExprId, Expr>,
    pub stmts: PrimaryMap<StmtId, Stmt>,
    pub locals: PrimaryMap<LocalId, Local>,
    pub labels: PrimaryMap<LabelId, Label>,
    pub wides: PrimaryMap<WideId, u128>,
    pub switches: PrimaryMap<SwitchId, Switch>,
    pub assembly: PrimaryMap<AssemblyId, Assembly>,
    /// The initialised objects with static or thread storage that this declaration defines, a function's own included.
    pub statics: Vec<StaticDefinition>,

    pub expr_lists: Vec<ExprId>,
    pub stmt_lists: Vec<StmtId>,
    pub elements: Vec<Element>,
    pub cases: Vec<Case>,
    pub strings: Vec<u8>,
}

impl Tree {
    /// The expressions directly within one, in the order written. Those in statements and elements do not count.
    pub fn operands(&self, id: ExprId) -> impl Iterator<Item = ExprId> {
        use ExprKind::*;
        let (named, list) = match self[id].kind {
            Deref(one) | AddressOf(one) | Convert(one) | Splat(one) | VaArg(one) => ([Some(one), None, None], None),
            Member { base: one, .. } | ComplexPart { complex: one, .. } | Unary { operand: one, .. } => {
                ([Some(one), None, None], None)
            }
            Lane { vector: left, index: right }
            | MakeComplex { real: left, imaginary: right }
            | Binary { left, right, .. }
            | Compare { left, right, .. }
            | PointerAdd { pointer: left, index: right, .. }
            | PointerDifference { left, right }
            | LogicalAnd { left, right }
            | LogicalOr { left, right }
            | Comma { left, right }
            | Assign { target: left, value: right }
            | Update { target: left, value: right, .. } => ([Some(left), Some(right), None], None),
            Conditional { condition, then, otherwise } => ([condition, then, otherwise].map(Some), None),
            Call { callee, arguments } => ([Some(callee), None, None], Some(arguments)),
            Builtin { arguments, .. } => ([None; 3], Some(arguments)),
            _ => ([None; 3], None),
        };
        named.into_iter().flatten().chain(self.expr_lists[list.unwrap_or_default().range()].iter().copied())
    }

    /// Empties the tree and keeps its buffers.
    pub fn clear(&mut self) {
        self.exprs.clear();
        self.stmts.clear();
        self.locals.clear();
        self.labels.clear();
        self.wides.clear();
        self.switches.clear();
        self.assembly.clear();
        self.statics.clear();
        self.expr_lists.clear();
        self.stmt_lists.clear();
        self.elements.clear();
        self.cases.clear();
        self.strings.clear();
    }
}

impl std::ops::Index<ExprId> for Tree {
    type Output = Expr;

    #[inline]
    fn index(&self, id: ExprId) -> &Expr {
        &self.exprs[id]
    }
}
