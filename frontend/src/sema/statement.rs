//! Blocks, selection, iteration and `return` (C17 6.8).

use cranelift_entity::packed_option::PackedOption;
use mcc_middle::Position;

use super::assign::Purpose;
use super::labels::Region;
use super::scope::ScopeKind;
use super::switch::OpenSwitch;
use super::{Heights, Mark, Sema, errors, settle};
use crate::tree::{ExprId, ExprKind, LocalId, Stmt, StmtId, StmtKind};
use crate::types::{Class, Type};

/// An open scope that holds statements: a compound statement, or a selection or iteration statement as a whole.
pub struct Block {
    statements: Mark,
    declares: bool,
    has_braces: bool,
    outer_guard: Option<LocalId>,
    /// For a statement expression, the one around it.
    outer_region: Option<Option<Region>>,
    pub(super) scope_depth: usize,
    /// For a block with braces.
    pub(super) heights: Heights,
    position: Position,
}

impl Block {
    pub fn is_control(&self) -> bool {
        !self.has_braces
    }
}

/// What `break`, `continue` and `case` refer to.
#[derive(Clone, Copy)]
pub enum Control {
    /// With the number of labels defined before it.
    Loop(u32),
    Switch(OpenSwitch),
}

#[derive(Clone, Copy)]
pub struct LoopHead {
    condition: PackedOption<ExprId>,
    step: PackedOption<ExprId>,
}

impl Sema<'_> {
    #[inline]
    pub(super) fn statement(&mut self, kind: StmtKind, position: Position) -> StmtId {
        self.tree.stmts.push(Stmt { kind, position })
    }

    /// Appends to the innermost block.
    pub(super) fn add_statement(&mut self, kind: StmtKind, position: Position) {
        if let StmtKind::Declare { .. } | StmtKind::DeclareStatic(_) = kind {
            self.note_declaration();
        }
        let statement = self.statement(kind, position);
        self.block_statement(statement);
    }

    #[inline]
    pub fn block_statement(&mut self, statement: StmtId) {
        self.body.statements.push(statement);
    }

    /// The innermost block now has a local of its own.
    pub(super) fn note_declaration(&mut self) {
        if let Some(block) = self.body.blocks.last_mut() {
            block.declares = true;
        }
    }

    pub fn is_among_statements(&self) -> bool {
        self.body
            .blocks
            .last()
            .is_some_and(|block| block.heights.bodies.index() == self.stacks.bodies.len() || !block.has_braces)
    }

    pub(super) fn is_in_for_declaration(&self) -> bool {
        self.body.blocks.last().is_some_and(Block::is_control)
    }

    pub fn outermost_open_brace(&self) -> Option<Position> {
        self.body.blocks.iter().find(|block| block.has_braces).map(|block| block.position)
    }

    /// For a scope that is already open.
    pub(super) fn push_block(&mut self, position: Position, outer_region: Option<Option<Region>>) {
        self.body.blocks.push(Block {
            statements: Mark::of(&self.body.statements),
            declares: false,
            has_braces: true,
            outer_guard: self.body.guard,
            outer_region,
            scope_depth: self.scopes.depth(),
            heights: self.stacks.heights(),
            position,
        });
    }

    pub fn open_block(&mut self, position: Position) {
        self.scopes.open(ScopeKind::Block);
        self.push_block(position, None);
    }

    pub fn open_expression_block(&mut self, position: Position) {
        if self.current_function().is_none() {
            self.report(errors::statement_expression_outside_function(position));
        }
        self.scopes.open(ScopeKind::Block);
        let outer = self.body.labels.enter_region();
        self.push_block(position, Some(outer));
    }

    pub fn open_control(&mut self, position: Position) {
        self.open_block(position);
        if let Some(block) = self.body.blocks.last_mut() {
            block.has_braces = false;
        }
    }

    fn pop_block(&mut self) -> Block {
        let block = self.body.blocks.pop().expect("the grammar opened a block");
        self.close_local_labels();
        self.scopes.close();
        self.body.guard = block.outer_guard;
        if let Some(outer) = block.outer_region {
            self.body.labels.leave_region(outer);
        }
        block
    }

    pub fn close_block(&mut self, end: Position) -> StmtId {
        self.check_type_name_storage();
        let Block { statements, declares, position, .. } = self.pop_block();
        if end != position {
            self.last_block_end = end;
        }
        let statements = settle(&mut self.body.statements, statements, &mut self.tree.stmt_lists);
        self.statement(StmtKind::Block { statements, declares, end }, position)
    }

    /// The statements around a resumed block are lost to the parser, so they are dropped here too.
    pub fn close_resumed_block(&mut self, end: Position) -> StmtId {
        let block = self.close_block(end);
        self.abandon_statement();
        self.body.resumed_end = end;
        block
    }

    /// Ends a selection or iteration statement, inside a block of its own if it declares anything.
    pub(super) fn close_control(&mut self, kind: StmtKind) -> StmtId {
        let block = self.body.blocks.last().expect("the grammar opened the statement");
        let (position, is_bare) =
            (block.position, !block.declares && block.statements.index() == self.body.statements.len());
        let statement = self.statement(kind, position);
        if is_bare {
            self.pop_block();
            return statement;
        }
        self.block_statement(statement);
        self.close_block(position)
    }

    pub fn statement_expression(&mut self, end: Position) -> ExprId {
        let first = self.body.blocks.last().map_or(0, |block| block.statements.index());
        while self.body.statements.len() > first
            && self.body.statements.pop_if(|last| matches!(self.tree.stmts[*last].kind, StmtKind::Empty)).is_some()
        {
        }
        let last = self.body.statements[first..].last().copied();
        let mut ty = Type::VOID;
        if let Some(last) = last
            && let StmtKind::Expr(value) = self.tree.stmts[last].kind
        {
            // Its value is used after all.
            let position = self.position_of(value);
            self.diagnostics.pop_if(|one| one.code == "unused-result" && one.labels[0].position == position);
            ty = self.type_of(value);
        }
        let block = self.close_block(end);
        self.expr(ExprKind::Statements(block), ty, self.tree.stmts[block].position)
    }

    pub fn expression_statement(&mut self, expr: ExprId) -> StmtId {
        let value = self.discarded(expr);
        mcc_middle::progress::reach(self.position_of(value));
        self.statement(StmtKind::Expr(value), self.position_of(value))
    }

    pub fn empty_statement(&mut self, position: Position) -> StmtId {
        self.statement(StmtKind::Empty, position)
    }

    pub fn statement_condition(&mut self, expr: ExprId) -> ExprId {
        if matches!(self.tree[expr].kind, ExprKind::Assign { .. }) && self.last_parenthesized != Some(expr) {
            self.report(errors::assignment_as_condition(self.position_of(expr)));
        }
        self.condition(expr)
    }

    pub fn finish_if(&mut self, condition: ExprId, then: StmtId, otherwise: Option<StmtId>) -> StmtId {
        self.close_control(StmtKind::If { condition, then, otherwise: otherwise.into() })
    }

    pub fn for_expression(&mut self, expr: ExprId) {
        let statement = self.expression_statement(expr);
        self.block_statement(statement);
    }

    pub fn begin_loop(&mut self, condition: Option<ExprId>, step: Option<ExprId>) -> LoopHead {
        self.stacks.controls.push(Control::Loop(self.body.labels.defined));
        let condition = condition.map(|condition| self.statement_condition(condition)).into();
        LoopHead { condition, step: step.map(|step| self.discarded(step)).into() }
    }

    /// Gives whether the body holds a label.
    pub fn end_loop_body(&mut self) -> bool {
        matches!(self.stacks.controls.pop(), Some(Control::Loop(before)) if before != self.body.labels.defined)
    }

    pub fn finish_loop(&mut self, LoopHead { condition, step }: LoopHead, body: StmtId) -> StmtId {
        let has_labels = self.end_loop_body();
        self.close_control(StmtKind::Loop { condition, step, body, tests_first: true, has_labels })
    }

    pub fn finish_do(&mut self, body: StmtId, (has_labels, condition): (bool, ExprId)) -> StmtId {
        let condition = self.statement_condition(condition).into();
        self.close_control(StmtKind::Loop { condition, step: None.into(), body, tests_first: false, has_labels })
    }

    pub fn break_statement(&mut self, position: Position) -> StmtId {
        if self.stacks.controls.is_empty() {
            self.report(errors::misplaced_break(position));
        }
        self.statement(StmtKind::Break, position)
    }

    pub fn continue_statement(&mut self, position: Position) -> StmtId {
        if !self.stacks.controls.iter().rev().any(|control| matches!(control, Control::Loop(_))) {
            self.report(errors::misplaced_continue(position));
        }
        self.statement(StmtKind::Continue, position)
    }

    pub fn return_statement(&mut self, value: Option<ExprId>, position: Position) -> StmtId {
        let result = self.result_type();
        let value = match (value, self.unit.types.class(result)) {
            (None, Class::Void | Class::Error) => None,
            (None, _) => {
                self.report(errors::return_without_value(position, self.spell(result)));
                None
            }
            (Some(value), Class::Void) => {
                let value = self.value(value);
                match self.class_of(value) {
                    Class::Error => {}
                    Class::Void => self.pedantic(position, "`return` with an expression in a `void` function"),
                    _ => self.report(errors::return_with_value(position)),
                }
                Some(self.convert(value, Type::VOID))
            }
            (Some(value), class) => {
                let value = self.convert_as_if_assigned(value, result, Purpose::Return);
                if class == Class::Pointer {
                    self.check_returned_address(value);
                }
                Some(value)
            }
        };
        self.statement(StmtKind::Return(value.into()), position)
    }
}
