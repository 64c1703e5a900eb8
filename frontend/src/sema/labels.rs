//! Named labels and the jumps to them (C17 6.8.1, 6.8.6.1).

use std::ops::Range;

use cranelift_entity::SecondaryMap;
use mcc_middle::Position;
use rustc_hash::FxHashMap;

use super::{Sema, errors};
use crate::parse::terminal::Lexeme;
use crate::token::{Name, TokenKind};
use crate::tree::{ExprId, ExprKind, Label, LabelId, LocalId, StmtId, StmtKind};
use crate::types::{Class, Qualifiers, Type};

/// A statement expression, which no jump may enter. They are numbered as they open.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Region(u32);

#[derive(Clone, Copy)]
struct Jump {
    label: LabelId,
    guard: Option<LocalId>,
    region: Option<Region>,
    position: Position,
}

#[derive(Default)]
pub struct Labels {
    named: FxHashMap<Name, LabelId>,
    /// Each `__label__` with its scope's depth and the label that it hides.
    local: Vec<(usize, Name, Option<LabelId>)>,
    jumps: Vec<Jump>,
    /// How many labels have been defined, `case` included.
    pub defined: u32,
    latest: Option<(LabelId, ExprId)>,
    pub region: Option<Region>,
    /// For each region, the number of regions opened by the time it closed.
    region_ends: Vec<u32>,
    label_regions: FxHashMap<LabelId, Region>,
}

impl Labels {
    /// Gives the region around the new one.
    pub fn enter_region(&mut self) -> Option<Region> {
        self.region_ends.push(u32::MAX);
        self.region.replace(Region(self.region_ends.len() as u32 - 1))
    }

    pub fn leave_region(&mut self, outer: Option<Region>) {
        if let Some(Region(index)) = std::mem::replace(&mut self.region, outer) {
            self.region_ends[index as usize] = self.region_ends.len() as u32;
        }
    }
}

impl Sema<'_> {
    pub(super) fn add_label(&mut self, name: Option<Name>, position: Position) -> LabelId {
        self.tree.labels.push(Label {
            name,
            position,
            is_defined: false,
            is_used: false,
            is_address_taken: false,
            guard: None,
        })
    }

    fn label_named(&mut self, token: Lexeme) -> LabelId {
        if let Some(&label) = self.body.labels.named.get(&token.name) {
            return label;
        }
        let label = self.add_label(Some(token.name), token.position);
        self.body.labels.named.insert(token.name, label);
        label
    }

    pub(super) fn define_label(&mut self, id: LabelId, position: Position) {
        let label = &mut self.tree.labels[id];
        (label.is_defined, label.position, label.guard) = (true, position, self.body.guard);
        self.body.labels.defined += 1;
        self.body.labels.latest = Some((id, self.tree.exprs.next_key()));
    }

    pub fn named_label(&mut self, token: Lexeme) -> LabelId {
        let id = self.label_named(token);
        if let Label { is_defined: true, position, .. } = self.tree.labels[id] {
            self.report(
                errors::duplicate_label(token.position, self.text(token.name)).at(position, "first defined here"),
            );
        }
        self.define_label(id, token.position);
        self.body.labels.label_regions.extend(self.body.labels.region.map(|region| (id, region)));
        id
    }

    pub(super) fn mark_latest_label_unused(&mut self) {
        if let Some((label, _)) = self.body.labels.latest {
            self.tree.labels[label].is_used = true;
        }
    }

    /// Whether a label was defined while the expressions after `after`, up to `last`, were read.
    pub(super) fn may_hold_label(&self, last: ExprId, after: ExprId) -> bool {
        self.body.labels.latest.is_some_and(|(_, next)| after < next && next <= last)
    }

    pub fn labeled(&mut self, label: LabelId, body: Option<StmtId>) -> StmtId {
        let position = self.tree.labels[label].position;
        let body = body.unwrap_or_else(|| self.empty_statement(position));
        self.statement(StmtKind::Labeled { label, body }, position)
    }

    pub fn block_label(&mut self, label: LabelId) {
        if self.lookahead.kind() == TokenKind::RightBrace || self.lookahead.terminal().starts_specifiers() {
            self.pedantic_before_c23(self.lookahead.position, "a label that no statement follows");
        }
        let statement = self.labeled(label, None);
        self.block_statement(statement);
    }

    pub fn local_label(&mut self, token: Lexeme) {
        let label = self.add_label(Some(token.name), token.position);
        let hidden = self.body.labels.named.insert(token.name, label);
        self.body.labels.local.push((self.scopes.depth(), token.name, hidden));
    }

    #[inline]
    pub(super) fn close_local_labels(&mut self) {
        let (labels, depth) = (&mut self.body.labels, self.scopes.depth());
        while let Some((_, name, hidden)) = labels.local.pop_if(|(own, ..)| *own >= depth) {
            match hidden {
                Some(hidden) => labels.named.insert(name, hidden),
                None => labels.named.remove(&name),
            };
        }
    }

    /// The label that a `goto` or an `asm goto` here names.
    pub(super) fn jump_to(&mut self, token: Lexeme) -> LabelId {
        let label = self.label_named(token);
        self.tree.labels[label].is_used = true;
        let (guard, region) = (self.body.guard, self.body.labels.region);
        self.body.labels.jumps.push(Jump { label, guard, region, position: token.position });
        label
    }

    pub fn goto(&mut self, token: Lexeme) -> StmtId {
        let label = self.jump_to(token);
        self.statement(StmtKind::Goto(label), token.position)
    }

    pub fn goto_indirect(&mut self, target: ExprId, position: Position) -> StmtId {
        let mut value = self.value(target);
        if !matches!(self.class_of(value), Class::Pointer | Class::Error) {
            let pointer = self.unit.types.pointer_to(Type::VOID.with(Qualifiers::CONST));
            value = self.convert_as_if_assigned(value, pointer, super::assign::Purpose::Assignment);
        }
        self.statement(StmtKind::GotoIndirect(value), position)
    }

    pub fn label_address(&mut self, token: Lexeme) -> ExprId {
        if self.current_function().is_none() {
            return self.fail(errors::undefined_label(token.position, self.text(token.name)));
        }
        let id = self.label_named(token);
        (self.tree.labels[id].is_used, self.tree.labels[id].is_address_taken) = (true, true);
        self.expr(ExprKind::LabelAddress(id), Type::VOID_POINTER, token.position)
    }

    pub(super) fn report_jump_past(&mut self, guard: LocalId, position: Position) {
        let local = self.tree.locals[guard];
        let name = local.name.map(|name| self.text(name)).unwrap_or_default();
        let reason = if local.cleanup.is_some() { "it has a cleanup" } else { "its type has a variable length" };
        self.report(errors::jump_into_scope(position, name).at(local.position, reason));
    }

    /// Numbers the locals so that those in the scope of each guard follow it, and gives each one's range of numbers.
    fn guard_extents(&self) -> SecondaryMap<LocalId, Range<u32>> {
        let mut extents: SecondaryMap<LocalId, Range<u32>> = SecondaryMap::with_default(0..1);
        for (id, local) in self.tree.locals.iter().rev() {
            let size = extents[id].end;
            local.outer_guard.into_iter().for_each(|outer| extents[outer].end += size);
        }
        // Each local takes the top of the numbers that its guard has left.
        let (mut left, mut left_outside) = (SecondaryMap::<LocalId, u32>::new(), self.tree.locals.len() as u32);
        for (id, local) in &self.tree.locals {
            let top = local.outer_guard.map_or(&mut left_outside, |outer| &mut left[outer]);
            let extent = *top - extents[id].end..*top;
            *top = extent.start;
            (left[id], extents[id]) = (extent.end, extent.clone());
        }
        extents
    }

    /// Checks the labels and jumps of the function that just ended.
    pub(super) fn finish_labels(&mut self) {
        for id in self.tree.labels.keys() {
            match self.tree.labels[id] {
                Label { name: Some(name), is_defined: false, is_used: true, position, .. } => {
                    self.report(errors::undefined_label(position, self.text(name)));
                }
                Label { name: Some(name), is_used: false, position, .. } if self.wants("unused-label") => {
                    self.report(errors::unused_label(position, self.text(name)));
                }
                _ => {}
            }
        }
        let mut extents = None;
        while let Some(Jump { label, guard, region, position }) = self.body.labels.jumps.pop() {
            let labels = &self.body.labels;
            let is_in_scope = |needed: &LocalId| {
                guard.is_some_and(|guard| {
                    let extents = extents.get_or_insert_with(|| self.guard_extents());
                    extents[*needed].contains(&extents[guard].start)
                })
            };
            let encloses = |&Region(own): &Region| {
                region.is_some_and(|from| (own..labels.region_ends[own as usize]).contains(&from.0))
            };
            let needed = self.tree.labels[label].guard;
            if let (Some(needed), None) = (needed, needed.filter(is_in_scope)) {
                self.report_jump_past(needed, position);
            } else if !labels.label_regions.get(&label).is_none_or(encloses) {
                self.report(errors::jump_into_expression(position));
            }
        }
        let labels = &mut self.body.labels;
        labels.named.clear();
        labels.region_ends.clear();
        labels.label_regions.clear();
        labels.latest = None;
    }
}
