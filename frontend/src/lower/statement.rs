//! Statements.

use cranelift_entity::EntityRef;
use mcc_middle::Optimization;
use mcc_middle::ir::Label;

use super::guards::Target;
use super::prelude::*;

/// The most operations in a loop's condition for it to be repeated before the loop.
const ROTATION_BUDGET: i32 = 6;

impl Body<'_> {
    pub(super) fn label(&self, id: LabelId) -> Label {
        Label::new(self.frame.first_label + id.index())
    }

    pub(super) fn label_address(&self, id: LabelId) -> Operand {
        Operand::symbol(self.frame.label_symbols[id.index()].expect("the label's address is taken"))
    }

    /// Dead statements are lowered too, into nothing: they may hold labels and declarations.
    pub(super) fn statement(&mut self, mut id: StmtId) {
        if self.stack.is_low() {
            return self.on_new_stack(|this| this.statement(id));
        }
        while let StmtKind::Labeled { label, body } = self.tree.stmts[id].kind {
            let source = &self.tree.labels[label];
            if source.name.is_some() && (source.is_used || source.is_address_taken) {
                self.build.place_open(self.label(label));
            } else {
                self.build.place(self.label(label));
            }
            if self.describes() && source.name.is_some() {
                self.describe_label(label);
            }
            id = body;
        }
        let Stmt { kind, position } = self.tree.stmts[id];
        if self.describes() && self.has_own_code(kind) {
            self.locate(position);
        }
        match kind {
            StmtKind::Empty | StmtKind::Labeled { .. } => {}
            StmtKind::Expr(expr) => self.effect(expr),
            StmtKind::Block { statements, declares, .. } => {
                self.scoped(declares, |this| this.statements(statements.range()))
            }
            StmtKind::Declare { local, elements } => self.declare(local, elements),
            StmtKind::DeclareStatic(global) => self.describe_static(global),
            StmtKind::If { .. } => self.if_chain(id),
            StmtKind::Loop { condition, step, body, tests_first, has_labels } => {
                if self.build.is_live() || has_labels {
                    self.repeat(condition.expand(), step.expand(), body, tests_first);
                }
            }
            StmtKind::Switch { value, body, switch } => self.switch(value, body, self.tree.switches[switch]),
            StmtKind::Goto(_) | StmtKind::Break | StmtKind::Continue => {
                let target = self.jump_target(kind).expect("the jump has a target");
                self.jump(target);
            }
            StmtKind::GotoIndirect(address) => {
                let address = self.scalar(address);
                self.build.jump_indirect(address);
            }
            StmtKind::Return(value) => self.return_statement(id, value.expand()),
            StmtKind::Assembly(assembly) => self.assembly(&self.tree.assembly[assembly], position),
        }
    }

    fn has_own_code(&self, kind: StmtKind) -> bool {
        match kind {
            StmtKind::Block { .. } | StmtKind::Empty | StmtKind::DeclareStatic(_) => false,
            StmtKind::Declare { local, elements: None } => self.types.is_variable_length(self.tree.locals[local].ty),
            _ => true,
        }
    }

    pub(super) fn statements(&mut self, range: std::ops::Range<usize>) {
        for &statement in &self.tree.stmt_lists[range] {
            self.statement(statement);
        }
    }

    pub(super) fn statement_expression(&mut self, block: StmtId, ty: Type) -> Value {
        let ty = ty.unqualified();
        let repr = self.repr(ty);
        let (StmtKind::Block { statements, declares, .. }, false) = (self.tree.stmts[block].kind, repr == Repr::Void)
        else {
            self.statement(block);
            return Value::Void;
        };
        let last = statements.range().end - 1;
        let StmtKind::Expr(result) = self.tree.stmts[self.tree.stmt_lists[last]].kind else {
            unreachable!("the last statement gives the value")
        };
        // The value must outlive the block.
        let memory = (repr == Repr::Memory).then(|| self.temporary(ty));
        self.scoped(declares, |this| {
            this.statements(statements.range().start..last);
            this.locate(this.tree[result].position);
            if let Some(memory) = memory {
                this.initialize(Place::Memory(memory), ty, result);
                return Value::Memory(memory);
            }
            let value = this.value(result);
            this.snapshot(value, ty)
        })
    }

    pub(super) fn label_target(&self, label: LabelId) -> Target {
        Target { label: self.label(label), depth: self.depth_at(label) }
    }

    fn jump_target(&self, kind: StmtKind) -> Option<Target> {
        match kind {
            StmtKind::Goto(label) => Some(self.label_target(label)),
            StmtKind::Break => self.frame.break_target,
            StmtKind::Continue => self.frame.continue_target,
            _ => None,
        }
    }

    /// The target's label, if a plain jump is all that it takes to get there.
    pub(super) fn direct_label(&self, target: Target) -> Option<Label> {
        (target.depth == self.frame.guards.len()).then_some(target.label)
    }

    fn new_target(&mut self) -> Target {
        Target { label: self.build.label(), depth: self.frame.guards.len() }
    }

    /// The statement inside any braces that hold nothing else, if it may share its code with a condition.
    fn bare(&self, id: StmtId) -> StmtKind {
        match self.tree.stmts[id].kind {
            _ if self.is_exact() => StmtKind::Empty,
            StmtKind::Block { statements, declares: false, .. } if statements.len == 1 => {
                self.tree.stmts[self.tree.stmt_lists[statements.start as usize]].kind
            }
            kind => kind,
        }
    }

    /// An `if` and every `else if` after it.
    fn if_chain(&mut self, first: StmtId) {
        let done = self.build.label();
        let mut next = Some(first);
        while let Some(id) = next {
            let Stmt { kind: StmtKind::If { condition, then, otherwise }, position } = self.tree.stmts[id] else {
                self.statement(id);
                break;
            };
            self.locate(position);
            next = otherwise.expand();
            let bare = self.bare(then);
            if let Some(label) = self.jump_target(bare).and_then(|target| self.direct_label(target)) {
                self.branch(condition, true, label);
            } else if next.is_none() {
                if !self.conditional_move(condition, bare) {
                    self.branch(condition, false, done);
                    self.statement(then);
                }
            } else {
                let is_false = self.build.label();
                self.branch(condition, false, is_false);
                self.statement(then);
                self.build.jump(done);
                self.build.place(is_false);
            }
        }
        self.build.place(done);
    }

    /// Lowers `if (condition) variable = value;` without a branch, if it can.
    fn conditional_move(&mut self, condition: ExprId, then: StmtKind) -> bool {
        if let StmtKind::Expr(expr) = then
            && let ExprKind::Assign { target, value } = self.tree[expr].kind
            && let ExprKind::Local(local) = self.tree[target].kind
            && let Some(Place::Variable(variable)) = self.frame.locals[local.index()]
            && let Some(selected) = self.select(condition, [value, target])
        {
            self.build.set(variable, selected);
            return true;
        }
        false
    }

    /// A loop, tested at its bottom.
    fn repeat(&mut self, condition: Option<ExprId>, step: Option<ExprId>, body: StmtId, tests_first: bool) {
        let (exit, next, top, test) = (self.new_target(), self.new_target(), self.build.label(), self.build.label());
        let repeats = !condition.is_some_and(|condition| matches!(self.tree[condition].kind, ExprKind::Int(0)));
        let mut budget = if self.options.codegen.optimization == Optimization::Size { 0 } else { ROTATION_BUDGET };
        match condition.filter(|_| tests_first) {
            Some(condition) if !self.is_duplicable(condition, &mut budget) => self.build.enter_loop(top, test),
            first_test => {
                if let Some(condition) = first_test {
                    self.branch_around_loop(condition, exit.label);
                }
                if repeats {
                    self.build.place_open(top);
                }
            }
        }
        let outer = (self.frame.break_target.replace(exit), self.frame.continue_target.replace(next));
        self.statement(body);
        (self.frame.break_target, self.frame.continue_target) = outer;
        self.build.place(next.label);
        if let Some(step) = step {
            self.locate(self.tree[step].position);
            self.effect(step);
        }
        self.build.place(test);
        match condition {
            Some(condition) => {
                self.locate(self.tree[condition].position);
                self.branch(condition, true, top);
            }
            None => self.build.jump(top),
        }
        self.build.place(exit.label);
    }

    fn switch(&mut self, value: ExprId, body: StmtId, switch: Switch) {
        let (ty, cases) = (self.tree[value].ty, &self.tree.cases[switch.cases.range()]);
        let (value, exit) = (self.value(value), self.new_target());
        let default = switch.default.map_or(exit.label, |label| self.label(label));
        if let Value::Two(..) = value {
            for case in cases {
                let [low, span] =
                    [case.low, case.high.wrapping_sub(case.low)].map(|bits| self.build.wide_constant(bits as u128));
                let distance = self.build.wide_binary(Op::Sub, value.wide(), low);
                let is_within = self.build.wide_compare(Condition::UnsignedLessEqual, distance, span);
                self.build.branch_if(I32, is_within, true, self.label(case.label));
            }
            self.build.jump(default);
        } else {
            let first = self.frame.first_label;
            let cases = cases.iter().map(|case| ir::Case {
                low: case.low as i64,
                high: case.high as i64,
                target: Label::new(first + case.label.index()),
            });
            self.build.switch(self.repr(ty).operand_type(), value.operand(), cases, default);
        }
        let outer = self.frame.break_target.replace(exit);
        self.statement(body);
        self.frame.break_target = outer;
        self.build.place(exit.label);
    }
}
