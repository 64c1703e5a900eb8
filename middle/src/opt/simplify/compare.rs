//! Rules for comparisons and selections, and what the branches above have established.

use rustc_hash::FxHashMap;

use super::Simplifier;
use crate::build::fold;
use crate::ir::Condition::*;
use crate::ir::Type::{I32, I64};
use crate::ir::*;
use crate::opt::graph::{EdgeId, Test};

/// Bounds the work on each comparison.
const MOST_FACTS_CONSULTED: usize = 8;
const MOST_REWRITES: usize = 6;

/// The comparisons that hold in the current block, found by their left operand.
#[derive(Default)]
pub struct Facts {
    /// Each with the block from which it holds, and the previous fact about the same operand.
    stack: Vec<(Test, Label, Option<u32>)>,
    newest: FxHashMap<Operand, Option<u32>>,
}

impl Facts {
    fn about(&self, operand: Operand) -> impl Iterator<Item = Test> {
        let first = self.newest.get(&operand).copied().flatten();
        let indices = std::iter::successors(first, |&index| self.stack[index as usize].2);
        indices.take(MOST_FACTS_CONSULTED).map(|index| self.stack[index as usize].0)
    }
}

impl Simplifier<'_> {
    pub(super) fn learn_from(&mut self, incoming: &[EdgeId]) {
        let Facts { stack, newest } = &mut self.facts;
        while let Some((fact, _, previous)) = stack.pop_if(|entry| !self.flow.dominates(entry.1, self.block)) {
            newest.insert(fact.left, previous);
        }
        if let [edge] = incoming
            && let Some(test) = Test::of(self.graph.exit(edge.from))
        {
            let previous = newest.insert(test.left, Some(stack.len() as u32)).flatten();
            stack.push((test.negated_if(edge.index != 0), self.block, previous));
        }
    }

    pub(super) fn comparison(&mut self, inst: &mut Inst) -> Option<Operand> {
        let test = match self.test(Test::of(*inst)?) {
            Ok(holds) => return Some(Operand::small(holds.into())),
            Err(test) => test,
        };
        *inst = test.compare();
        let is_truth = test.condition == NotEqual && test.right == Operand::ZERO && test.ty.is_integer();
        (is_truth && self.graph.bits(test.ty, test.left).ones == 1).then_some(test.left)
    }

    /// The outcome of a comparison, or else its simplest form.
    pub(super) fn test(&mut self, mut test: Test) -> Result<bool, Test> {
        for _ in 0..MOST_REWRITES {
            if !test.ty.is_integer() {
                let facts = self.facts.about(test.left).chain(self.facts.about(test.right));
                return self.graph.float_outcome(test, facts).ok_or(test);
            }
            (test.left, test.right) = (self.read_as(test.ty, test.left), self.read_as(test.ty, test.right));
            if self.graph.as_integer(test.ty, test.left).is_some() {
                test = test.swapped();
            }
            let implied = |fact| self.graph.implied(fact, test);
            let known = self.graph.outcome(test).or_else(|| self.facts.about(test.left).find_map(implied));
            if let Some(holds) = known.or_else(|| self.facts.about(test.right.as_value()?.into()).find_map(implied)) {
                return Ok(holds);
            }
            match self.rewrite_test(test) {
                Some(simpler) => test = simpler,
                None => break,
            }
        }
        Err(test)
    }

    fn rewrite_test(&mut self, test: Test) -> Option<Test> {
        let Test { condition, ty, left, right } = test;
        let Some(known) = self.graph.as_integer(ty, right) else { return self.narrow_test(test) };
        let is_natural = self.graph.bits(ty, left).is_natural(ty);
        let with_zero = |condition| Some(Test { condition, right: Operand::ZERO, ..test });
        match (condition, known) {
            (UnsignedGreater, 0) | (UnsignedGreaterEqual, 1) => return with_zero(NotEqual),
            (UnsignedLessEqual, 0) | (UnsignedLess, 1) => return with_zero(Equal),
            (UnsignedLess, -1) => return Some(Test { condition: NotEqual, ..test }),
            (UnsignedGreaterEqual, -1) => return Some(Test { condition: Equal, ..test }),
            (SignedGreater, 0) | (SignedGreaterEqual, 1) if is_natural => return with_zero(NotEqual),
            (SignedLessEqual, 0) | (SignedLess, 1) if is_natural => return with_zero(Equal),
            (Equal | NotEqual, 1) if self.graph.bits(ty, left).ones == 1 => return with_zero(condition.negated()),
            _ => {}
        }
        let holds_for = |value| fold::compare(condition, value, known);
        let is_equality = matches!(condition, Equal | NotEqual);
        let is_single = self.graph.is_single_use(left);
        match self.graph.definition(left)? {
            inner @ Inst::Compare { .. } if holds_for(0) != holds_for(1) => {
                Some(Test::of(inner)?.negated_if(holds_for(0)))
            }
            Inst::Select { condition, then, otherwise, .. } => {
                let [then, otherwise] = [then, otherwise].map(|arm| self.graph.as_integer(ty, arm).map(holds_for));
                let truth = Test { condition: NotEqual, ty: I32, left: condition, right: Operand::ZERO };
                (then? != otherwise?).then_some(truth.negated_if(otherwise?))
            }
            Inst::Binary { op: BinaryOp::Sub | BinaryOp::Xor, left, right, .. }
                if is_equality && known == 0 && is_single =>
            {
                Some(Test { left, right, ..test })
            }
            Inst::Binary { op: BinaryOp::Add, .. } if is_equality && is_single => {
                let (left, offset) = self.as_offset(ty, left)?;
                Some(Test { left, right: self.graph.integer(ty, known.wrapping_sub(offset)), ..test })
            }
            _ => self.narrow_test(test),
        }
    }

    /// Compares as `i32` what has been extended from it.
    fn narrow_test(&mut self, test: Test) -> Option<Test> {
        let is_extension = |operand| {
            matches!(
                self.graph.definition(operand),
                Some(Inst::Convert { conversion: Conversion::SignExtend | Conversion::ZeroExtend, from: I32, .. })
            )
        };
        if test.ty != I64 || !is_extension(test.left) && !is_extension(test.right) {
            return None;
        }
        let both = self.graph.bits(I64, test.left).or(self.graph.bits(I64, test.right));
        let condition = match test.condition {
            same if both.fits(32, true) => same,
            _ if !both.fits(32, false) => return None,
            SignedLess => UnsignedLess,
            SignedLessEqual => UnsignedLessEqual,
            SignedGreater => UnsignedGreater,
            SignedGreaterEqual => UnsignedGreaterEqual,
            same => same,
        };
        Some(Test { condition, ty: I32, ..test })
    }

    pub(super) fn select(
        &mut self,
        ty: Type,
        condition: Operand,
        then: Operand,
        otherwise: Operand,
    ) -> Option<Operand> {
        let test = match self.test(Test { condition: NotEqual, ty: I32, left: condition, right: Operand::ZERO }) {
            Ok(holds) => return Some(if holds { then } else { otherwise }),
            Err(test) => test,
        };
        if then == otherwise {
            return Some(then);
        }
        let is_truth =
            |operand| matches!(self.graph.definition(operand), Some(Inst::Compare { ty, .. }) if ty.is_integer());
        for (is_negated, truth, known) in [(false, then, otherwise), (true, otherwise, then)] {
            if ty == I32 && is_truth(truth) && matches!(known, Operand::ZERO | Operand::ONE) {
                let first = self.make(test.negated_if(is_negated == (known == Operand::ZERO)).compare());
                return Some(self.binary(
                    if known == Operand::ZERO { BinaryOp::And } else { BinaryOp::Or },
                    ty,
                    first,
                    truth,
                ));
            }
        }
        let is_inverted = (then, otherwise) == (Operand::ZERO, Operand::ONE);
        (ty.is_integer() && (is_inverted || (then, otherwise) == (Operand::ONE, Operand::ZERO))).then(|| {
            let truth = self.make(test.negated_if(is_inverted).compare());
            self.extend(I32, ty, false, truth)
        })
    }
}
