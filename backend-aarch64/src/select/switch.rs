//! `switch`: a binary search whose leaves are jump tables, bit tests or a few comparisons.

use mcc_middle::ir::{Case, Operand, Switch, Type};
use smallvec::SmallVec;

use super::arithmetic::Addition;
use super::multiply::shifted;
use super::{Distances, Selector, width_of};
use crate::buffer::CodeLabel;
use crate::encode::*;
use crate::registers::{Effect, VReg};

const MOST_COMPARISONS: usize = 5;
/// A table may have this many entries for each case.
const SPARSEST_TABLE: u64 = 12;
/// A function with more IR instructions is not trusted to fit within reach of halfword entries.
const LARGEST_HALFWORD_FUNCTION: u32 = 30_000;
/// The search splits at a wide gap instead of the middle only this often, so that it stays shallow.
const MOST_UNEVEN_SPLITS: u32 = 4;

#[derive(Clone, Copy)]
struct Search {
    ty: Type,
    value: VReg,
    default: CodeLabel,
}

/// The highest value minus the lowest.
fn span(cases: &[Case]) -> u64 {
    cases[cases.len() - 1].high.abs_diff(cases[0].low)
}

impl Selector<'_> {
    #[inline(never)]
    pub(super) fn switch(&mut self, ty: Type, value: Operand, switch: Switch) {
        let mut value = self.register(ty, value);
        if self.sink.registers_of(value).is_empty() {
            let from = std::mem::replace(&mut value, self.sink.temporary(Bank::General));
            self.sink.copy(ty, value, from);
        }
        let search = Search { ty, value, default: self.label(switch.default) };
        if self.search(search, &self.function.cases[switch.cases.range()], MOST_UNEVEN_SPLITS) {
            self.jump(search.default);
        }
    }

    /// Returns whether control may fall out of the code, which it does for the default.
    fn search(&mut self, search: Search, cases: &[Case], uneven_splits: u32) -> bool {
        let mark = self.sink.mark();
        let mut falls_out = true;
        let has_one_target = || cases.iter().all(|case| self.label(case.target) == self.label(cases[0].target));
        if cases.len() > 3 && span(cases) < 64 && has_one_target() {
            self.bit_test(search, cases);
        } else if cases.len() <= MOST_COMPARISONS {
            cases.iter().for_each(|case| self.test_case(search, case));
        } else if span(cases) < SPARSEST_TABLE * cases.len() as u64 {
            self.jump_table(search, cases);
            falls_out = false;
        } else {
            let gap_before = |index: usize| cases[index].low.abs_diff(cases[index - 1].high);
            let widest = (1..cases.len()).max_by_key(|&index| gap_before(index));
            let uneven = widest.filter(|&index| uneven_splits > 0 && gap_before(index) > span(cases) / 2);
            let (lower, upper) = cases.split_at(uneven.unwrap_or(cases.len() / 2));
            let uneven_splits = uneven_splits - u32::from(uneven.is_some());
            let upper_label = self.sink.buffer.new_label();
            self.compare_constant(search.ty, search.value, upper[0].low);
            self.branch_if(Condition::Ge, upper_label);
            if self.search(search, lower, uneven_splits) {
                self.sink.buffer.jump(search.default);
            }
            self.sink.buffer.bind(upper_label);
            falls_out = self.search(search, upper, uneven_splits);
        }
        self.sink.release(mark);
        falls_out
    }

    fn compare_constant(&mut self, ty: Type, value: VReg, constant: i64) {
        let (mark, width) = (self.sink.mark(), width_of(ty));
        match Addition::COMPARE.immediate(width, constant) {
            Some(op) => self.sink.define(op, [VReg::ZERO, value]),
            None => {
                let constant = self.constant(width, constant as u64);
                self.sink.define(Addition::COMPARE.shifted(width, Shift::NONE), [VReg::ZERO, value, constant])
            }
        };
        self.sink.release(mark);
    }

    /// The value minus `low`, with the flags of its unsigned comparison with `high - low`.
    fn index_within(&mut self, Search { ty, value, .. }: Search, low: i64, high: i64) -> VReg {
        let mut index = value;
        if low != 0 {
            index = self.sink.temporary(Bank::General);
            let mark = self.sink.mark();
            self.add_constant(index, ty, value, low.wrapping_neg());
            self.sink.release(mark);
        }
        self.compare_constant(ty, index, high.wrapping_sub(low));
        index
    }

    fn test_case(&mut self, search: Search, case: &Case) {
        let (mark, target) = (self.sink.mark(), self.label(case.target));
        if (case.low, case.high) == (0, 0) {
            self.branch_to(CBZ.encode(width_of(search.ty)), search.value, Reach::Branch19, target);
        } else if case.low == case.high {
            self.compare_constant(search.ty, search.value, case.low);
            self.branch_if(Condition::Eq, target);
        } else {
            self.index_within(search, case.low, case.high);
            self.branch_if(Condition::Ls, target);
        }
        self.sink.release(mark);
    }

    fn bit_test(&mut self, search: Search, cases: &[Case]) {
        let high = cases[cases.len() - 1].high;
        let low = if cases[0].low >= 0 && high < 64 { 0 } else { cases[0].low };
        let index = self.index_within(search, low, high);
        self.branch_if(Condition::Hi, search.default);
        let members =
            cases.iter().flat_map(|case| case.low..=case.high).fold(0, |bits, value| bits | 1 << (value - low));
        let bits = self.constant(Width::X, members);
        self.sink.define(LSRV.encode(Width::X), [bits, bits, index]);
        self.branch_to(TBNZ.encode(0), bits, Reach::Branch14, self.label(cases[0].target));
    }

    /// The table follows the jump, so that one `adr` finds it.
    fn jump_table(&mut self, search: Search, cases: &[Case]) {
        let (low, high) = (cases[0].low, cases[cases.len() - 1].high);
        // A few more entries save the subtraction.
        let low = if (0..8).contains(&low) { 0 } else { low };
        let index = self.index_within(search, low, high);
        self.branch_if(Condition::Hi, search.default);

        let is_small = self.distances == Distances::Estimated && self.length() < LARGEST_HALFWORD_FUNCTION;
        let size = if is_small { Size::H } else { Size::S };
        let (table, base) = (self.sink.buffer.new_label(), self.sink.temporary(Bank::General));
        self.sink
            .with(Effect::Writes, [base], |buffer, [base]| buffer.push_to(ADR.rd(base.number()), Reach::Adr, table));
        let load = TransferOp::load_signed(size, Width::X).encode(Address::indexed(IndexKind::Uxtw, true));
        let distance = self.intermediate(load, base, index);
        self.sink.define(shifted(ADD, Width::X, ShiftKind::Lsl, 2), [base, base, distance]);
        self.sink.consume(BR, [VReg::NONE, base]);

        let mut rest = cases;
        let targets = (low..=high).map(|value| {
            rest = &rest[usize::from(rest[0].high < value)..];
            if rest[0].low <= value { self.label(rest[0].target) } else { search.default }
        });
        let targets: SmallVec<[CodeLabel; 64]> = targets.collect();
        self.sink.buffer.bind(table);
        self.sink.buffer.jump_table(size, targets.into_iter());
    }
}
