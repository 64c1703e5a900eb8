//! What an initialiser stores, as steps at bit offsets. Designators may put steps out of order, and let a later one
//! override an earlier one (C17 6.7.9p19), which is mended at the end.
//!
//! The numbers of a long static table are packed into bytes as they arrive, and their expressions dropped.

use std::collections::BTreeMap;
use std::ops::Range;

use super::contents::span;
use super::initializer::{Initializer, LARGEST_REMEMBERED, Subobject, Target};
use super::{Mark, Sema, errors};
use crate::tree::{Element, ExprId, ExprKind, List};
use crate::types::{BitField, FieldId};

/// What goes into bits `start..start + len`.
#[derive(Clone, Copy)]
pub struct Step {
    pub start: u64,
    pub len: u64,
    pub filling: Filling,
}

#[derive(Clone, Copy)]
pub enum Filling {
    Zero,
    /// Says which member of a union the following steps fill. Zero, if earlier ones filled another.
    Member(FieldId),
    /// Later steps cover it all.
    Overridden,
    Value(ExprId),
    BitField(ExprId),
    /// The tree's strings from this index on. No earlier step reaches beyond it into its bits.
    Packed(u32),
}

impl Filling {
    pub fn of(value: ExprId, is_bit_field: bool) -> Filling {
        if is_bit_field { Filling::BitField(value) } else { Filling::Value(value) }
    }
}

impl Step {
    pub fn end(&self) -> u64 {
        self.start + self.len
    }

    pub fn value(&self) -> Option<ExprId> {
        if let Filling::Value(value) | Filling::BitField(value) = self.filling { Some(value) } else { None }
    }

    /// Bits `start..end` of a packed step, if there are any.
    fn part(&self, start: u64, end: u64) -> Option<Step> {
        let (Filling::Packed(first), true) = (self.filling, start < end) else { return None };
        Some(Step { start, len: end - start, filling: Filling::Packed(first + ((start - self.start) / 8) as u32) })
    }
}

impl Sema<'_> {
    pub(super) fn step_over(&self, Subobject { ty, offset, bits }: Subobject, filling: Filling) -> Step {
        let Range { start, end } = span(&self.unit.types, offset, bits, ty);
        Step { start, len: end - start, filling }
    }

    pub(super) fn next_nodes(&self) -> (Mark, Mark) {
        (Mark(self.tree.exprs.len() as u32), Mark(self.tree.wides.len() as u32))
    }

    #[inline]
    pub(super) fn add_step(&mut self, subobject: Subobject, value: ExprId) {
        let step = self.step_over(subobject, Filling::of(value, subobject.bits.is_some()));
        let initializer = self.initializer();
        initializer.is_ordered &= step.start >= initializer.reached;
        initializer.reached = initializer.reached.max(step.end());
        if subobject.offset < LARGEST_REMEMBERED || self.pack(step).is_none() {
            self.stacks.steps.push(step);
        }
        self.initializer().unused = self.next_nodes();
    }

    pub(super) fn choose_member(&mut self, union: Subobject, member: FieldId) {
        let step = self.step_over(union, Filling::Member(member));
        let initializer = self.initializer();
        initializer.is_ordered &= step.start >= initializer.reached;
        self.stacks.steps.push(step);
    }

    /// Clears each union that changes its member. Which one a struct's value holds is unknown, so that stays.
    fn switch_members(&mut self, first: usize) {
        let (fields, mut chosen) = (&self.unit.types.fields, BTreeMap::new());
        let mut kept = first;
        for index in first..self.stacks.steps.len() {
            let mut step = self.stacks.steps[index];
            if let Filling::Member(member) = step.filling {
                let union = (step.start, step.len, fields[member].parent.as_u32());
                if chosen.insert(union, member).is_none_or(|earlier| earlier == member) {
                    continue;
                }
                step.filling = Filling::Zero;
            } else if step.value().is_some() && !chosen.is_empty() {
                chosen.extract_if((step.start, 0, 0)..(step.end(), 0, 0), |union, _| union.1 < step.len).for_each(drop);
            }
            self.stacks.steps[kept] = step;
            kept += 1;
        }
        self.stacks.steps.truncate(kept);
    }

    /// Adds the step as bytes, if it is a number that only the object's image needs.
    #[inline(never)]
    fn pack(&mut self, step: Step) -> Option<()> {
        let Initializer {
            target: Target::Global(global), is_constexpr: false, is_ordered: true, steps, unused, ..
        } = *self.initializer()
        else {
            return None;
        };
        let Filling::Value(value) = step.filling else { return None };
        // Other initialisers may read a compound literal, and a range repeats its steps.
        self.unit.globals[global].name.filter(|_| self.stacks.ranges.is_empty())?;
        let bytes = match self.tree[value].kind {
            ExprKind::Int(number) => i128::from(number).to_le_bytes(),
            ExprKind::Wide(id) => self.tree.wides[id].to_le_bytes(),
            _ => return None,
        };
        let next = self.tree.strings.len() as u64;
        match self.stacks.steps[steps.index()..].last_mut() {
            Some(Step { start, len, filling: Filling::Packed(first) })
                if *start + *len == step.start && u64::from(*first) + *len / 8 == next =>
            {
                *len += step.len;
            }
            _ => self.stacks.steps.push(Step { filling: Filling::Packed(next as u32), ..step }),
        }
        self.tree.strings.extend_from_slice(&bytes[..step.len as usize / 8]);
        self.drop_numbers(unused);
        Some(())
    }

    /// Forgets the newest expressions if they are all numbers, which no statement, type or object can have kept.
    fn drop_numbers(&mut self, (exprs, wides): (Mark, Mark)) {
        let mut newest = self.tree.exprs.values().as_slice()[exprs.index()..].iter();
        let is_warned_of = self.value_warnings.last().is_some_and(|(expr, _)| expr.as_u32() >= exprs.0);
        if is_warned_of || !newest.all(|expr| matches!(expr.kind, ExprKind::Int(_) | ExprKind::Wide(_))) {
            return;
        }
        for id in exprs.0..self.tree.exprs.len() as u32 {
            self.loose_constants.remove(&ExprId::from_u32(id));
        }
        self.last_parenthesized = None;
        truncate(&mut self.tree.exprs, exprs);
        truncate(&mut self.tree.wides, wides);
    }

    /// Takes a static object's aggregates apart, and packs its strings, so that later steps can override any part.
    fn split_steps(&mut self, first: usize) {
        let is_aggregate =
            |sema: &Self, step: &Step| step.value().is_some_and(|it| !sema.unit.types.is_scalar(sema.type_of(it)));
        let Some(first) = (first..self.stacks.steps.len()).find(|&at| is_aggregate(self, &self.stacks.steps[at]))
        else {
            return;
        };
        let mut parts = Vec::new();
        for step in self.stacks.steps.split_off(first) {
            let whole = step.value().filter(|_| is_aggregate(self, &step)).map(|value| Element {
                offset: step.start / 8,
                value,
                bits: None,
            });
            parts.clear();
            if whole.and_then(|whole| self.constant_elements(whole, &mut parts)).is_none() {
                self.stacks.steps.push(step);
                continue;
            }
            self.stacks.steps.push(Step { filling: Filling::Zero, ..step });
            for &Element { offset, value, bits } in &parts {
                let filling = match self.tree[value].kind {
                    ExprKind::String(bytes) => Filling::Packed(bytes.start),
                    _ => Filling::of(value, bits.is_some()),
                };
                self.stacks.steps.push(self.step_over(Subobject { ty: self.type_of(value), offset, bits }, filling));
            }
        }
    }

    /// Drops what later steps override, and sorts the rest.
    pub(super) fn order_steps(&mut self) {
        let first = self.initializer().steps.index();
        self.switch_members(first);
        if self.initializer().is_for_static {
            self.split_steps(first);
        }
        let steps = &mut self.stacks.steps[first..];
        // Disorder is local, as within one row of a table. Each stretch lies wholly before the next, and has its first
        // step and the end of its bits here.
        let mut stretches: Vec<(usize, u64)> = Vec::new();
        for (index, step) in steps.iter().enumerate() {
            let mut stretch = (index, step.end());
            while let Some((first, end)) = stretches.pop_if(|&mut (_, end)| end > step.start) {
                stretch = (first, end.max(stretch.1));
            }
            stretches.push(stretch);
        }
        let (mut rest, mut sorted, mut remains) = (steps, Vec::new(), Vec::new());
        for (first, _) in stretches.into_iter().rev() {
            let stretch = rest.split_off_mut(first..).expect("the stretches ascend");
            stretch.clone_into(&mut sorted);
            sorted.sort_by_key(|step| step.start);
            if sorted.is_sorted_by(|one, next| one.end() <= next.start) {
                stretch.copy_from_slice(&sorted);
            } else {
                drop_overridden(stretch, &mut remains);
                stretch.sort_by_key(|step| step.start);
            }
        }
        if !remains.is_empty() {
            self.stacks.steps.append(&mut remains);
            self.stacks.steps[first..].sort_by_key(|step| step.start);
        }
    }

    /// Moves the steps into the tree, as constants where the object is static.
    pub(super) fn settle_steps(&mut self, initializer: &Initializer) -> List {
        let first = self.tree.elements.len();
        let (mut constants, mut filled) = (Vec::new(), 0);
        for index in initializer.steps.index()..self.stacks.steps.len() {
            let Step { start, len, filling } = self.stacks.steps[index];
            let (value, bits) = match filling {
                // Within an earlier value. A bit-field's zero has a step of its own.
                Filling::Zero if start < filled && (start | len).is_multiple_of(8) => {
                    let zeros =
                        List { start: self.tree.strings.len() as u32, len: (len.min(filled - start) / 8) as u32 };
                    self.tree.strings.resize(zeros.range().end, 0);
                    (self.bytes_value(zeros, initializer.position), None)
                }
                Filling::Zero | Filling::Member(_) | Filling::Overridden => continue,
                _ if len == 0 && initializer.is_static => continue,
                Filling::Value(value) => (value, None),
                Filling::BitField(value) => (value, Some(BitField { low: (start % 8) as u8, width: len as u8 })),
                Filling::Packed(start) => {
                    (self.bytes_value(List { start, len: (len / 8) as u32 }, initializer.position), None)
                }
            };
            filled = filled.max(start + len);
            let element = Element { offset: start / 8, value, bits };
            if !initializer.is_static || matches!(self.tree[value].kind, ExprKind::Int(_)) {
                self.tree.elements.push(element);
            } else if self.constant_elements(element, &mut constants).is_none() {
                self.report(errors::initializer_not_constant(self.position_of(value)));
            } else if matches!(initializer.target, Target::Local(_)) {
                self.tree.elements.push(element);
            } else {
                self.tree.elements.extend_from_slice(&constants);
            }
            constants.clear();
        }
        self.stacks.steps.truncate(initializer.steps.index());
        List { start: first as u32, len: (self.tree.elements.len() - first) as u32 }
    }
}

/// `PrimaryMap` has no such method.
fn truncate<K: cranelift_entity::EntityRef, V>(map: &mut cranelift_entity::PrimaryMap<K, V>, len: Mark) {
    let mut values: Vec<V> = std::mem::take(map).into();
    values.truncate(len.index());
    *map = values.into();
}

/// Marks the steps that later ones wholly override. A packed step gives way to its other parts, in `remains`.
fn drop_overridden(steps: &mut [Step], remains: &mut Vec<Step>) {
    // Disjoint ranges of bits that later steps cover, as start to end.
    let mut covered = BTreeMap::<u64, u64>::new();
    for step in steps.iter_mut().rev() {
        let (mut start, mut end) = (step.start, step.end());
        let (mut uncovered_end, mut is_overridden) = (end, matches!(step.filling, Filling::Packed(_)));
        while let Some((&low, &high)) = covered.range(..=end).next_back().filter(|&(_, &high)| high >= start) {
            is_overridden |= low <= step.start && step.end() <= high && step.len > 0;
            remains.extend(step.part(high, uncovered_end));
            uncovered_end = uncovered_end.min(low);
            covered.remove(&low);
            (start, end) = (start.min(low), end.max(high));
        }
        remains.extend(step.part(step.start, uncovered_end));
        covered.insert(start, end);
        if is_overridden {
            step.filling = Filling::Overridden;
        }
    }
}
