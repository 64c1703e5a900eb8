//! `switch` and its labels (C17 6.8.4.2).

use mcc_middle::Position;

use super::labels::Region;
use super::statement::Control;
use super::{Mark, Sema, errors, fold, settle};
use crate::tree::{Case, ExprId, LabelId, LocalId, StmtId, StmtKind, Switch};
use crate::types::Type;

#[derive(Clone, Copy)]
pub struct OpenSwitch {
    ty: Type,
    /// Before its promotion.
    written: Type,
    cases: Mark,
    default: Option<LabelId>,
    guard: Option<LocalId>,
    region: Option<Region>,
}

impl Sema<'_> {
    pub fn begin_switch(&mut self, expr: ExprId) -> ExprId {
        let mut value = self.value(expr);
        if !self.unit.types.is_integer(self.type_of(value)) && !self.is_error(value) {
            value = self.fail(errors::switch_not_integer(self.position_of(value), self.spell_type_of(value)));
        }
        let written = if self.folded_value(value).is_some() { Type::INT } else { self.type_of(value) };
        let value = self.promote(value);
        let (ty, cases) = (self.type_of(value), Mark::of(&self.stacks.cases));
        let open =
            OpenSwitch { ty, written, cases, default: None, guard: self.body.guard, region: self.body.labels.region };
        self.stacks.controls.push(Control::Switch(open));
        value
    }

    fn innermost_switch(&mut self) -> Option<&mut OpenSwitch> {
        self.stacks
            .controls
            .iter_mut()
            .rev()
            .find_map(|control| if let Control::Switch(open) = control { Some(open) } else { None })
    }

    /// Defines the label of a `case` or `default`, and gives its `switch`.
    fn switch_label(&mut self, position: Position) -> (LabelId, Option<OpenSwitch>) {
        let (label, open) = (self.add_label(None, position), self.innermost_switch().copied());
        self.define_label(label, position);
        match (open, self.body.guard) {
            (None, _) => self.report(errors::misplaced_case(position)),
            (Some(open), Some(guard)) if open.guard != Some(guard) => self.report_jump_past(guard, position),
            (Some(open), _) if open.region != self.body.labels.region => {
                self.report(errors::jump_into_expression(position))
            }
            _ => {}
        }
        (label, open)
    }

    pub fn case_label(&mut self, first: ExprId, last: Option<ExprId>) -> LabelId {
        let (label, open) = self.switch_label(self.position_of(first));
        let low = self.integer_constant(first);
        let high = last.map_or(low, |last| self.integer_constant(last));
        if let (Some(open), Some(low), Some(high)) = (open, low, high) {
            let class = self.unit.types.class(open.ty);
            let [low, high] = [low, high].map(|value| fold::wrap(class, value as u128));
            if fold::compare(crate::tree::CompareOp::LessEqual, class, low, high) {
                self.stacks.cases.push(Case { low: low as i128, high: high as i128, label });
            }
        }
        label
    }

    pub fn default_label(&mut self, position: Position) -> LabelId {
        let (label, _) = self.switch_label(position);
        if let Some(earlier) = self.innermost_switch().and_then(|open| open.default.replace(label)) {
            self.report(errors::duplicate_default(position).at(self.tree.labels[earlier].position, "the first one"));
        }
        label
    }

    pub fn finish_switch(&mut self, value: ExprId, body: StmtId) -> StmtId {
        let Some(Control::Switch(open)) = self.stacks.controls.pop() else {
            unreachable!("the grammar began a switch")
        };
        self.check_distinct_cases(&open);
        if !self.has_syntax_errors {
            self.check_switch(open.written, open.cases, open.default.is_some(), self.position_of(value));
        }
        let cases = settle(&mut self.stacks.cases, open.cases, &mut self.tree.cases);
        let switch = self.tree.switches.push(Switch { cases, default: open.default });
        self.close_control(StmtKind::Switch { value, body, switch })
    }

    fn check_distinct_cases(&mut self, open: &OpenSwitch) {
        let cases = &self.stacks.cases[open.cases.index()..];
        if open.ty == Type::ERROR || cases.is_sorted_by(|one, next| one.high < next.low) {
            return;
        }
        let mut sorted = cases.to_vec();
        sorted.sort_by_key(|case| case.low);
        for pair in sorted.windows(2).filter(|pair| pair[0].high >= pair[1].low) {
            let [first, repeat] = [pair[0].label.min(pair[1].label), pair[0].label.max(pair[1].label)]
                .map(|id| self.tree.labels[id].position);
            self.report(errors::duplicate_case(repeat, pair[1].low).at(first, "first handled here"));
        }
    }
}
