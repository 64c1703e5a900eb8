//! Settles a comparison of floating-point numbers by ruling out some of the four ways in which two can be related.

use super::graph::{Graph, Test};
use crate::build::fold::float_compare;
use crate::ir::*;

bitflags::bitflags! {
    #[derive(Clone, Copy)]
    struct Relations: u8 {
        const LESS = 1;
        const EQUAL = 2;
        const GREATER = 4;
        const UNORDERED = 8;
    }
}

/// Those for which a comparison holds.
fn relations(condition: Condition) -> Relations {
    match condition {
        Condition::Equal => Relations::EQUAL,
        Condition::FloatLess => Relations::LESS,
        Condition::FloatLessEqual => Relations::LESS | Relations::EQUAL,
        Condition::FloatGreater => Relations::GREATER,
        Condition::FloatGreaterEqual => Relations::GREATER | Relations::EQUAL,
        Condition::Unordered => Relations::UNORDERED,
        negative => !relations(negative.negated()),
    }
}

impl Graph {
    /// The outcome, if it follows from the operands and from comparisons that are known to hold.
    pub fn float_outcome(&self, test: Test, facts: impl Iterator<Item = Test>) -> Option<bool> {
        let Test { condition, ty, left, right } = test;
        if let (Some(left), Some(right)) = (self.as_bits(left), self.as_bits(right)) {
            return Some(float_compare(condition, ty, left, right));
        }
        let is_nan = |operand| self.as_bits(operand).is_some_and(|it| float_compare(Condition::Unordered, ty, it, it));
        let is_magnitude = |operand| matches!(self.definition(operand), Some(Inst::Unary { op: UnaryOp::Abs, .. }));
        let mut possible = match (left, right) {
            _ if is_nan(left) || is_nan(right) => Relations::UNORDERED,
            (_, Operand::ZERO) if is_magnitude(left) => !Relations::LESS,
            (Operand::ZERO, _) if is_magnitude(right) => !Relations::GREATER,
            _ => Relations::all(),
        };
        for fact in facts.flat_map(|fact| [fact, fact.swapped()]) {
            if (fact.ty, fact.left, fact.right) == (ty, left, right) {
                possible &= relations(fact.condition);
            }
        }
        let holds = relations(condition);
        if holds.contains(possible) { Some(true) } else { (!holds.intersects(possible)).then_some(false) }
    }
}
