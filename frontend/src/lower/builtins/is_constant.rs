//! `__builtin_constant_p` of what is not a constant expression, under optimisation.

use mcc_middle::ir::FunctionFlags;

use crate::lower::prelude::*;

/// The most operations in an operand of `__builtin_constant_p` that inlining may fold.
const FOLDING_BUDGET: i32 = 64;

impl Body<'_> {
    pub(super) fn is_constant(&mut self, id: ExprId) -> Operand {
        let is_late = self.may_ask_optimizer();
        if !self.is_foldable(id, is_late, &mut { FOLDING_BUDGET }) {
            return Operand::ZERO;
        }
        match (self.speculate(id), self.types.class(self.tree[id].ty)) {
            (Value::One(operand), _) if self.build.as_integer(I64, operand).is_some() => Operand::ONE,
            (Value::One(operand), Class::Integer { .. }) if is_late => {
                self.build.intrinsic(Intrinsic::IsConstant, I32, &[operand])
            }
            _ => Operand::ZERO,
        }
    }

    /// Leaving the answer open keeps both branches for now. So the optimiser must be sure to take the function, and
    /// the branch for constants must hold nothing that is an error merely because it is lowered.
    fn may_ask_optimizer(&mut self) -> bool {
        let is_particular = |expr: &Expr| {
            let ExprKind::Global(id) = expr.kind else { return false };
            let global = &self.unit.globals[id];
            global.flags.intersects(GlobalFlags::ALWAYS_INLINE | GlobalFlags::RETURNS_TWICE)
                || global.rare.as_ref().is_some_and(|rare| rare.call_error.is_some())
        };
        let is_plain = || {
            !self.build.function.flags.intersects(FunctionFlags::CALLS_RETURNS_TWICE | FunctionFlags::ALWAYS_INLINE)
                && self.tree.assembly.is_empty()
                && !self.tree.labels.values().any(|label| label.is_address_taken)
                && !self.tree.exprs.values().any(is_particular)
        };
        self.frame.inline_call.is_none() && *self.frame.may_ask_optimizer.get_or_insert_with(is_plain)
    }

    /// Whether an expression has no effect, and reads nothing but locals that never change or, if `is_late`, any in variables.
    fn is_foldable(&self, id: ExprId, is_late: bool, budget: &mut i32) -> bool {
        let operands = match self.tree[id].kind {
            ExprKind::Int(_) | ExprKind::Wide(_) => return true,
            ExprKind::Builtin {
                builtin: Builtin::ObjectSize { .. } | Builtin::IsConstant | Builtin::VaArgPackLength,
                ..
            } => return true,
            ExprKind::Local(local) => {
                let place = self.frame.locals[local.as_u32() as usize];
                return matches!((place, is_late), (Some(Place::One(_)), _) | (Some(Place::Variable(_)), true));
            }
            ExprKind::Convert(operand) | ExprKind::Unary { operand, .. } => [Some(operand), None, None],
            ExprKind::Binary { left, right, .. }
            | ExprKind::Compare { left, right, .. }
            | ExprKind::LogicalAnd { left, right }
            | ExprKind::LogicalOr { left, right } => [Some(left), Some(right), None],
            ExprKind::Conditional { condition, then, otherwise } => [condition, then, otherwise].map(Some),
            _ => return false,
        };
        *budget -= 1;
        *budget >= 0 && operands.into_iter().flatten().all(|operand| self.is_foldable(operand, is_late, budget))
    }
}
