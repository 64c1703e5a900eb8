//! Names that nothing refers to, and values that nothing reads.

use cranelift_entity::{EntitySet, SecondaryMap};

use super::messages;
use crate::sema::Sema;
use crate::tree::{
    CompareOp, ExprId, ExprKind, FunctionDefinition, Global, GlobalFlags, LocalFlags, LocalId, StmtId, StmtKind,
};
use crate::types::{Class, Qualifiers};

impl Sema<'_> {
    pub(super) fn check_unused_in(&mut self, function: &FunctionDefinition) {
        // How often each local is named, other than to be assigned.
        let mut reads = SecondaryMap::<LocalId, u32>::new();
        let mut results = EntitySet::<StmtId>::new();
        for expr in self.tree.exprs.values() {
            match expr.kind {
                ExprKind::Local(local) => reads[local] += 1,
                ExprKind::Statements(block) if let StmtKind::Block { statements, .. } = self.tree.stmts[block].kind => {
                    results.extend(self.tree.stmt_lists[statements.range()].last().copied());
                }
                _ => {}
            }
        }
        for id in self.tree.stmts.keys().filter(|&id| !results.contains(id)) {
            let StmtKind::Expr(value) = self.tree.stmts[id].kind else { continue };
            match self.tree[value].kind {
                ExprKind::Assign { target, .. } if let Some(local) = self.local_holding(target) => {
                    reads[local] = reads[local].saturating_sub(1);
                }
                _ => self.check_effect(value),
            }
        }
        let mut parameters = EntitySet::<LocalId>::new();
        parameters.extend(function.parameters.iter().copied());
        for id in self.tree.locals.keys() {
            let local = self.tree.locals[id];
            let is_parameter = local.flags.contains(LocalFlags::PARAMETER);
            let is_unread =
                reads[id] == 0 && local.flags.contains(LocalFlags::ASSIGNED) && !local.ty.is(Qualifiers::VOLATILE);
            let complain = match (local.flags.contains(LocalFlags::USED), is_parameter) {
                _ if local.flags.contains(LocalFlags::MAYBE_UNUSED) => continue,
                // That of a prototype inside the function.
                (_, true) if !parameters.contains(id) => continue,
                (false, true) if self.wants("unused-parameter") => messages::unused_parameter,
                (false, false) => messages::unused_variable,
                (true, true) if is_unread => messages::unread_parameter,
                (true, false) if is_unread => messages::unread_variable,
                _ => continue,
            };
            if let Some(name) = local.name {
                self.report(complain(local.position, self.text(name)));
            }
        }
    }

    /// For an expression statement. A constant may be what is left of `0 && f()`, so it passes.
    fn check_effect(&mut self, value: ExprId) {
        use ExprKind::*;
        let expr = self.tree[value];
        let warning = || messages::unused_value(expr.position);
        let is_builtin = |mut operand: ExprId| {
            while let Convert(inner) = self.tree[operand].kind {
                operand = inner;
            }
            matches!(self.tree[operand].kind, Builtin { .. })
        };
        let warning = match expr.kind {
            _ if expr.ty.is(Qualifiers::VOLATILE | Qualifiers::ATOMIC) || self.class_of(value) == Class::Void => return,
            // Some builtins are made of an operator and a simpler builtin.
            Binary { left, .. } | Compare { left, .. } | Unary { operand: left, .. } if is_builtin(left) => return,
            Compare { op: CompareOp::Equal, .. } => warning().note("to assign, write `=`"),
            AddressOf(place) if self.class_of(place) == Class::Function => warning().note("to call it, add `()`"),
            Local(_) | Global(_) | Deref(_) | Member { .. } | Unary { .. } | Binary { .. } | Compare { .. } => {
                warning()
            }
            PointerAdd { .. } | PointerDifference { .. } => warning(),
            _ => return,
        };
        self.report(warning);
    }

    /// At the end of the unit. Headers define constants and inline functions for whoever needs them, so those pass.
    pub(in crate::sema) fn check_unused_globals(&mut self) {
        if self.error_count > 0 || !self.wants("unused-function") && !self.wants("unused-variable") {
            return;
        }
        for id in self.unit.globals.keys() {
            let Global { name: Some(name), ty, flags, position, ref rare, .. } = self.unit.globals[id] else {
                continue;
            };
            let is_reached = rare.as_ref().is_some_and(|rare| rare.constructor.or(rare.destructor).is_some());
            let is_needed = flags.intersects(GlobalFlags::USED | GlobalFlags::INLINE) || is_reached;
            if is_needed || !flags.contains(GlobalFlags::INTERNAL) || ty.is(Qualifiers::VOLATILE) {
                continue;
            }
            if self.unit.types.class(ty) == Class::Function {
                self.report(messages::unused_function(position, self.text(name)));
            } else if !ty.is(Qualifiers::CONST) || flags.contains(GlobalFlags::BLOCK_SCOPE) {
                self.report(messages::unused_variable(position, self.text(name)));
            }
        }
    }
}
