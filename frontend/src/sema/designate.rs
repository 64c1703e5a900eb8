//! Designators (C17 6.7.9p17 and p18), with the ranges of GNU C.

use super::initializer::{Level, Subobject};
use super::steps::{Filling, Step};
use super::{Mark, Sema, errors};
use crate::parse::terminal::Lexeme;
use crate::tree::ExprId;
use crate::types::{Class, MAX_OBJECT_SIZE, Type, TypeKind};

/// Range designators may add this many steps to one initialiser, which bounds its memory.
const MOST_REPEATED_STEPS: u64 = 1 << 24;

/// A GNU range designator. Its last element is initialised; the others are copies.
#[derive(Clone, Copy)]
pub struct Repetition {
    /// The first step of that element.
    first: Mark,
    copies: u64,
    stride: u64,
}

impl Sema<'_> {
    /// Makes the object that the next designator selects from the innermost level.
    fn enter_designator(&mut self) -> Level {
        if self.initializer().designation.is_none() {
            self.initializer().designation = Some(Mark::of(&self.stacks.ranges));
            while self.level().braces.is_none() {
                self.stacks.levels.pop();
            }
        } else {
            self.descend_into_current();
        }
        *self.level()
    }

    fn descend_into_current(&mut self) {
        let subobject = self.subobject().unwrap_or(Subobject { ty: Type::ERROR, offset: 0, bits: None });
        self.descend(subobject, None);
    }

    /// After a wrong designator, its value goes nowhere.
    fn abandon_designation(&mut self) {
        self.descend(Subobject { ty: Type::ERROR, offset: 0, bits: None }, None);
    }

    pub fn member_designator(&mut self, name: Lexeme) {
        let mut level = self.enter_designator();
        loop {
            let found = match self.unit.types.kind(level.ty) {
                TypeKind::Record(record) => self.members.find(record, name.name).map(|field| (record, field)),
                _ => None,
            };
            let Some((record, field)) = found else {
                self.no_member(level.ty, name);
                return self.abandon_designation();
            };
            let record = &self.unit.types.records[record];
            let index = record.fields().next().map_or(0, |first| field.as_u32() - first.as_u32());
            self.level().index = index.into();
            if self.unit.types.fields[field].name.is_some() {
                return;
            }
            self.descend_into_current();
            level = *self.level();
        }
    }

    pub fn index_designator(&mut self, first: ExprId, last: Option<ExprId>) {
        let (level, position) = (self.enter_designator(), self.position_of(first));
        let low = self.integer_constant(first);
        let high = last.map_or(low, |last| self.integer_constant(last));
        let types = &self.unit.types;
        let stride = types.element(level.ty).map_or(0, |element| types.size_of(element));
        let limit = i128::from(level.count.min(MAX_OBJECT_SIZE / stride.max(1)));
        match (low, high, types.class(level.ty)) {
            (None, ..) | (_, None, _) | (.., Class::Error) => {}
            (Some(low), Some(high), Class::Array) if 0 <= low && low <= high && high < limit => {
                if high > low {
                    self.stacks.ranges.push(Repetition {
                        first: Mark::of(&self.stacks.steps),
                        copies: (high - low) as u64,
                        stride,
                    });
                }
                return self.level().index = high as u64;
            }
            (.., Class::Array) => self.report(errors::designator_out_of_range(position, self.spell(level.ty))),
            _ => self.report(errors::not_an_array(position, self.spell(level.ty))),
        }
        self.abandon_designation();
    }

    /// Forgets what earlier steps said about a subobject. One that a range will copy may overlap earlier steps there.
    pub(super) fn clear_subobject(&mut self, subobject: Subobject) {
        let is_repeated = !self.stacks.ranges.is_empty();
        let step = self.step_over(subobject, Filling::Zero);
        if step.start < self.initializer().reached || is_repeated && self.initializer().reached > 0 {
            self.initializer().is_ordered = false;
            self.stacks.steps.push(step);
        }
    }

    /// Copies the steps of its last element to the other elements of each range from `ranges` on.
    pub(super) fn repeat_over_ranges(&mut self, ranges: Mark) {
        let Some(&Repetition { first, .. }) = self.stacks.ranges.get(ranges.index()) else { return };
        let is_first_zero =
            |sema: &Self, step: &Step| step.value().is_none_or(|value| sema.folded_value(value) == Some(0));
        let earlier = self.initializer().steps.index()..first.index();
        let nothing_earlier = self.stacks.steps[earlier].iter().all(|step| matches!(step.filling, Filling::Member(_)));
        if nothing_earlier && self.stacks.steps[first.index()..].iter().all(|step| is_first_zero(self, step)) {
            return self.stacks.ranges.truncate(ranges.index());
        }
        if !self.initializer().is_for_static {
            (first.index()..self.stacks.steps.len()).for_each(|index| self.evaluate_once(index));
        }
        self.initializer().is_ordered = false;
        for Repetition { first, copies, stride } in self.stacks.ranges.split_off(ranges.index()).into_iter().rev() {
            let original = first.index()..self.stacks.steps.len();
            if copies.saturating_mul(original.len() as u64).saturating_add(original.end as u64) > MOST_REPEATED_STEPS {
                return self.report(errors::range_too_large(self.lookahead.position, MOST_REPEATED_STEPS));
            }
            for copy in (1..=copies).rev().take_while(|_| !original.is_empty()) {
                let start = self.stacks.steps.len();
                self.stacks.steps.extend_from_within(original.clone());
                self.stacks.steps[start..].iter_mut().for_each(|step| step.start -= copy * stride * 8);
            }
        }
    }

    /// Moves a step's computation ahead of the initialiser, so that copies of the step do not repeat it.
    fn evaluate_once(&mut self, index: usize) {
        let Some(value) = self.stacks.steps[index].value() else { return };
        if self.folded_value(value).is_some() || self.class_of(value) == Class::Array {
            return;
        }
        let (position, (right, saved)) = (self.position_of(value), self.save(value));
        let is_bit_field = matches!(self.stacks.steps[index].filling, Filling::BitField(_));
        self.stacks.steps[index].filling = Filling::of(self.local_reference(saved, position), is_bit_field);
        let prelude = match self.initializer().prelude.expand() {
            Some(left) => self.sequence(left, right, position),
            None => right,
        };
        self.initializer().prelude = prelude.into();
    }
}
