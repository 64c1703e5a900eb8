//! Finds the constants and the addresses of symbols that are worth a register for the length of a loop.
//!
//! Only outermost loops with one entrance count. Each invariant becomes a name that is live throughout its loop; if the
//! name gets no register, nothing is lost.

use std::ops::Range;

use mcc_middle::ir::{Function, Operand, OperandKind, Type};

use super::{BlockIndex, Name, Names};
use crate::encode::{Width, move_imm};

/// Bounds the search at each use.
const MOST_CANDIDATES: usize = 16;
/// An invariant's uses must be this many times as frequent as its loop's entrance.
const LEAST_GAIN: u64 = 3;

#[derive(Clone, Copy)]
pub struct Invariant<N = Name> {
    pub ty: Type,
    pub operand: Operand,
    pub name: N,
}

impl<N> Invariant<N> {
    #[inline]
    pub fn is(&self, function: &Function, ty: Type, operand: Operand) -> bool {
        match (self.operand.kind(), operand.kind()) {
            (OperandKind::Constant(own), OperandKind::Constant(other)) => {
                self.ty == ty && function.constants[own] == function.constants[other]
            }
            _ => self.operand == operand && ty.is_integer(),
        }
    }
}

#[derive(Default)]
pub struct Invariants {
    /// The loop that is being walked, and the position at which it ends.
    open: Option<(Range<BlockIndex>, u32)>,
    /// Each with the frequency of its uses.
    candidates: Vec<(Invariant<()>, u64)>,
    chosen: Vec<Invariant>,
    /// From the last to the first, each loop's blocks and its share of `chosen`.
    loops: Vec<(Range<BlockIndex>, Range<usize>)>,
}

impl Invariants {
    pub fn of_block(&self, block: BlockIndex) -> &[Invariant] {
        match self.loops.get(self.loops.partition_point(|(blocks, _)| blocks.start > block)) {
            Some((blocks, chosen)) if blocks.contains(&block) => &self.chosen[chosen.clone()],
            _ => &[],
        }
    }

    pub(super) fn could_be(operand: Operand) -> bool {
        !matches!(operand.kind(), OperandKind::Value(_) | OperandKind::Variable(_) | OperandKind::Slot(_))
    }

    pub(super) fn clear(&mut self) {
        self.open = None;
        self.chosen.clear();
        self.loops.clear();
    }

    pub(super) fn open_loop(&mut self, blocks: Range<BlockIndex>, end_position: u32) {
        self.open = Some((blocks, end_position));
        self.candidates.clear();
    }

    #[inline]
    pub(super) fn note(&mut self, function: &Function, ty: Type, operand: Operand, frequency: u64) {
        // A constant that one instruction makes is likely to fit the instruction that uses it.
        let width = if ty == Type::I64 { Width::X } else { Width::W };
        let is_simple = || {
            ty.is_integer()
                && function.integer(ty, operand).is_some_and(|value| move_imm(width, value as u64).is_some())
        };
        if self.open.is_some() && !is_simple() {
            self.count(function, ty, operand, frequency);
        }
    }

    /// A multiplication takes no immediate, unless it becomes a shift and perhaps an addition.
    pub(super) fn note_factor(&mut self, function: &Function, factor: i32, operand: Operand, frequency: u64) {
        if self.open.is_some() && (factor & !1).count_ones() > 1 {
            self.count(function, Type::I64, operand, frequency);
        }
    }

    fn count(&mut self, function: &Function, ty: Type, operand: Operand, frequency: u64) {
        let ty = match operand.kind() {
            OperandKind::Constant(_) => ty,
            _ => Type::POINTER,
        };
        let candidate = (Invariant { ty, operand, name: () }, frequency);
        if let Some((_, weight)) = self.candidates.iter_mut().find(|(known, _)| known.is(function, ty, operand)) {
            *weight += frequency;
        } else if self.candidates.len() < MOST_CANDIDATES {
            self.candidates.push(candidate);
        } else if let Some(lightest) = self.candidates.iter_mut().min_by_key(|it| it.1).filter(|it| it.1 < frequency) {
            *lightest = candidate;
        }
    }

    /// Names the invariants, which are live from `position` on. Returns whether there are any.
    pub(super) fn close_loop(&mut self, names: &mut Names, position: u32, entrance_frequency: u64) -> bool {
        let Some((blocks, end_position)) = self.open.take() else { return false };
        let first = self.chosen.len();
        for &(Invariant { ty, operand, .. }, weight) in &self.candidates {
            if weight >= LEAST_GAIN * entrance_frequency {
                let name = names.add_live(ty, position..end_position, weight - entrance_frequency);
                names[name].is_invariant = true;
                self.chosen.push(Invariant { ty, operand, name });
            }
        }
        self.loops.push((blocks, first..self.chosen.len()));
        self.chosen.len() > first
    }
}
