//! Follows a function in source order, to find whether its end is reached and what is read before it is set.
//!
//! One pass, without a control-flow graph. Wherever that is not enough to be sure, code counts as unreachable and
//! variables as set, so that nothing is reported.

use cranelift_entity::{EntitySet, SecondaryMap};

use super::messages;
use crate::Diagnostic;
use crate::sema::Sema;
use crate::tree::{
    Builtin, ExprId, ExprKind, FunctionDefinition, GlobalFlags, LabelId, List, LocalFlags, LocalId, StmtId, StmtKind,
    UnaryOp,
};
use crate::types::{Class, Length, Qualifiers, Type, TypeKind};

/// What is nested deeper is not looked at.
const DEEPEST: u32 = 100;

struct Flow<'s, 'a> {
    sema: &'s Sema<'a>,
    depth: u32,
    /// Whether control can be here.
    reachable: bool,
    gave_up: bool,
    /// Whether a `break` or a `continue` was reached, of the innermost statement that takes one.
    breaks: bool,
    continues: bool,
    in_reachable_switch: bool,
    jumped_to: EntitySet<LabelId>,
    /// For each local that has no value yet, one more than the number of loops around its declaration.
    unset: SecondaryMap<LocalId, u32>,
    loops: u32,
    /// This many of the open loops may get here first on a later iteration.
    branched_loops: u32,
    /// After a named label, any code may have run already.
    passed_label: bool,
    found: Vec<Diagnostic>,
}

impl Sema<'_> {
    pub(super) fn check_flow(&mut self, function: &FunctionDefinition) {
        let StmtKind::Block { statements, end, .. } = self.tree.stmts[function.body].kind else { return };
        let global = &self.unit.globals[function.global];
        let result = self.unit.types.function(global.ty).map_or(Type::VOID, |function| function.result.unqualified());
        let last = self.tree.stmt_lists[statements.range()].last().map(|&last| self.tree.stmts[last].kind);
        let may_lack_return = result != Type::VOID
            && !matches!(last, Some(StmtKind::Return(_)))
            && self.wants("return-type")
            && !global.flags.contains(GlobalFlags::NO_RETURN)
            && global.name.is_some_and(|name| self.spelling(name) != b"main");
        if !may_lack_return && !self.lints.examines_functions {
            return;
        }
        let mut flow = Flow {
            sema: self,
            depth: 0,
            reachable: true,
            gave_up: false,
            breaks: false,
            continues: false,
            in_reachable_switch: false,
            jumped_to: EntitySet::new(),
            unset: SecondaryMap::new(),
            loops: 0,
            branched_loops: 0,
            passed_label: function.calls_returns_twice,
            found: Vec::new(),
        };
        flow.statement(function.body);
        let Flow { reachable, gave_up, mut found, .. } = flow;
        if let Some(name) = global.name.filter(|_| may_lack_return && reachable && !gave_up) {
            found.push(messages::missing_return(end, self.text(name), self.spell(result)));
        }
        self.diagnostics.append(&mut found);
    }
}

impl Flow<'_, '_> {
    fn nested(&mut self, visit: impl FnOnce(&mut Self)) {
        self.gave_up |= self.depth == DEEPEST;
        if !self.gave_up {
            self.depth += 1;
            visit(self);
            self.depth -= 1;
        }
    }

    fn statement(&mut self, id: StmtId) {
        self.nested(|flow| flow.visit_statement(id));
    }

    fn visit_statement(&mut self, mut id: StmtId) {
        let tree = &self.sema.tree;
        let mut earlier_arm_ends = false;
        loop {
            match tree.stmts[id].kind {
                StmtKind::Labeled { label, body } => {
                    let is_named = tree.labels[label].name.is_some();
                    self.reachable |= if is_named { self.jumped_to.contains(label) } else { self.in_reachable_switch };
                    self.passed_label |= is_named;
                    id = body;
                    continue;
                }
                StmtKind::If { condition, then, otherwise } => {
                    let if_false = self.branch(condition);
                    self.statement(then);
                    earlier_arm_ends |= std::mem::replace(&mut self.reachable, if_false);
                    if let Some(otherwise) = otherwise.expand() {
                        id = otherwise;
                        continue;
                    }
                }
                StmtKind::Empty | StmtKind::DeclareStatic(_) => {}
                StmtKind::Expr(value) => self.discarded(value),
                StmtKind::Block { statements, .. } => {
                    tree.stmt_lists[statements.range()].iter().for_each(|&statement| self.statement(statement));
                }
                StmtKind::Declare { local, elements: Some(elements) } => self.initialize(local, elements),
                StmtKind::Declare { local, elements: None } => self.declare(local, LocalFlags::INITIALIZED),
                StmtKind::Loop { condition, step, body, tests_first, .. } => {
                    self.iteration(condition.expand(), step.expand(), body, tests_first);
                }
                StmtKind::Switch { value, body, switch } => {
                    self.selection(value, body, tree.switches[switch].default.is_some());
                }
                StmtKind::Goto(label) if self.reachable => {
                    self.jumped_to.insert(label);
                    self.reachable = false;
                }
                StmtKind::Goto(_) => {}
                StmtKind::Break => self.breaks |= std::mem::take(&mut self.reachable),
                StmtKind::Continue => self.continues |= std::mem::take(&mut self.reachable),
                StmtKind::GotoIndirect(_) => self.reachable = false,
                StmtKind::Return(value) => {
                    value.expand().into_iter().for_each(|value| self.value(value));
                    self.reachable = false;
                }
                StmtKind::Assembly(assembly) => {
                    let outputs = tree.assembly[assembly].operands.iter().filter(|operand| operand.is_output);
                    outputs.for_each(|output| self.write(output.value));
                }
            }
            self.reachable |= earlier_arm_ends;
            return;
        }
    }

    fn declare(&mut self, id: LocalId, exempt: LocalFlags) {
        let (local, types) = (&self.sema.tree.locals[id], &self.sema.unit.types);
        let is_tracked = types.is_scalar(local.ty)
            && types.class(local.ty) != Class::Complex
            && !local.flags.intersects(LocalFlags::ADDRESS_TAKEN | exempt)
            && !local.ty.is(Qualifiers::VOLATILE)
            && local.register.is_none();
        if is_tracked && self.sema.lints.examines_functions {
            self.unset[id] = self.loops + 1;
        }
    }

    /// `int x = x;` is how programs silence the warning.
    fn initialize(&mut self, id: LocalId, elements: List) {
        let tree = &self.sema.tree;
        if !matches!(tree.elements[elements.range()], [only] if matches!(tree[only.value].kind, ExprKind::Local(_))) {
            self.declare(id, LocalFlags::empty());
        }
        self.elements(elements);
        self.unset[id] = 0;
    }

    /// Goes on where the condition holds, and gives whether the other way can be taken.
    fn branch(&mut self, condition: ExprId) -> bool {
        self.value(condition);
        let (reached, truth) = (self.reachable, self.truth(condition, 8));
        self.reachable = reached && truth != Some(false);
        self.branched_loops = self.loops;
        reached && truth != Some(true)
    }

    fn truth(&self, value: ExprId, depth: u32) -> Option<bool> {
        let (tree, depth) = (&self.sema.tree, depth.checked_sub(1)?);
        match tree[value].kind {
            ExprKind::AddressOf(_) => Some(true),
            ExprKind::Convert(inner) | ExprKind::Comma { right: inner, .. } => self.truth(inner, depth),
            ExprKind::Unary { op: UnaryOp::LogicalNot, operand } => self.truth(operand, depth).map(|truth| !truth),
            ExprKind::Builtin { builtin: Builtin::Expect, arguments } => {
                self.truth(tree.expr_lists[arguments.range()][0], depth)
            }
            kind @ (ExprKind::LogicalAnd { left, right } | ExprKind::LogicalOr { left, right }) => {
                let deciding = Some(matches!(kind, ExprKind::LogicalOr { .. }));
                let [left, right] = [left, right].map(|operand| self.truth(operand, depth));
                if left == deciding || right == deciding { deciding } else { left.and(right) }
            }
            _ => self.sema.folded_truth(value),
        }
    }

    fn iteration(&mut self, condition: Option<ExprId>, step: Option<ExprId>, body: StmtId, tests_first: bool) {
        let outer = (std::mem::take(&mut self.breaks), std::mem::take(&mut self.continues));
        // The test of an inner loop is a branch within the outer ones.
        self.branched_loops = self.loops;
        self.loops += 1;
        let test = |flow: &mut Self| {
            let before = flow.branched_loops;
            let ends = condition.is_some_and(|condition| flow.branch(condition));
            flow.branched_loops = before;
            ends
        };
        let mut ends = tests_first && test(self);
        self.statement(body);
        self.reachable |= self.continues;
        step.into_iter().for_each(|step| self.discarded(step));
        ends |= !tests_first && test(self);
        self.loops -= 1;
        self.branched_loops = self.loops;
        self.reachable = ends || self.breaks;
        (self.breaks, self.continues) = outer;
    }

    fn selection(&mut self, value: ExprId, body: StmtId, has_default: bool) {
        let (tree, types) = (&self.sema.tree, &self.sema.unit.types);
        self.value(value);
        self.branched_loops = self.loops;
        let entered = std::mem::take(&mut self.reachable) && self.sema.folded_value(value).is_none();
        let outer = (std::mem::take(&mut self.breaks), std::mem::replace(&mut self.in_reachable_switch, entered));
        self.statement(body);
        // The cases may cover all the values of an enumeration, a `bool` or a mask.
        let may_be_covered = match tree[value].kind {
            ExprKind::Convert(inner) => {
                self.sema.type_of(inner) == Type::BOOL || matches!(types.kind(tree[inner].ty), TypeKind::Enum(_))
            }
            ExprKind::Binary { .. } | ExprKind::Compare { .. } => true,
            _ => false,
        };
        self.reachable |= self.breaks || entered && !has_default && !may_be_covered;
        (self.breaks, self.in_reachable_switch) = outer;
    }

    fn elements(&mut self, elements: List) {
        self.sema.tree.elements[elements.range()].iter().for_each(|element| self.value(element.value));
    }

    /// `(void)x` does not read `x`.
    fn discarded(&mut self, value: ExprId) {
        match self.sema.tree[value].kind {
            ExprKind::Local(_) => {}
            ExprKind::Convert(inner) => self.nested(|flow| flow.discarded(inner)),
            _ => self.value(value),
        }
    }

    fn value(&mut self, id: ExprId) {
        self.nested(|flow| flow.visit_value(id));
    }

    fn visit_value(&mut self, id: ExprId) {
        let tree = &self.sema.tree;
        match tree[id].kind {
            ExprKind::Local(local) => self.read(local, id),
            ExprKind::AddressOf(place) => match tree[self.sema.whole_of(place)].kind {
                // An address alone may be computed from any pointer, and may lie just past its array.
                ExprKind::Deref(pointer) if matches!(tree[pointer].kind, ExprKind::Local(_)) => {}
                ExprKind::Deref(pointer) => self.value(pointer),
                _ => self.value(place),
            },
            ExprKind::Deref(pointer) => {
                self.value(pointer);
                self.check_bounds(pointer);
            }
            ExprKind::Assign { target, value } => {
                self.value(value);
                self.write(target);
            }
            ExprKind::Convert(inner) if tree[id].ty == Type::VOID => self.discarded(inner),
            ExprKind::Comma { left, right } => {
                self.discarded(left);
                self.value(right);
            }
            ExprKind::LogicalAnd { left, right } => {
                let skipped = self.branch(left);
                self.value(right);
                self.reachable |= skipped;
            }
            ExprKind::LogicalOr { left, right } => {
                let if_false = self.branch(left);
                let skipped = std::mem::replace(&mut self.reachable, if_false);
                self.value(right);
                self.reachable |= skipped;
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                let if_false = self.branch(condition);
                self.value(then);
                let first_arm_ends = std::mem::replace(&mut self.reachable, if_false);
                self.value(otherwise);
                self.reachable |= first_arm_ends;
            }
            ExprKind::CompoundLiteral { elements, .. } => self.elements(elements),
            ExprKind::Statements(block) => self.statement(block),
            ExprKind::Builtin { builtin: Builtin::IsConstant | Builtin::ObjectSize { .. }, .. } => {}
            _ => {
                tree.operands(id).for_each(|operand| self.value(operand));
                self.reachable &= self.returns(id);
            }
        }
    }

    fn returns(&self, id: ExprId) -> bool {
        let sema = self.sema;
        match sema.tree[id].kind {
            ExprKind::Builtin { builtin: Builtin::Unreachable | Builtin::Trap | Builtin::LongJump, .. } => false,
            ExprKind::Builtin { builtin: Builtin::Library(function), .. } => function.returns(),
            ExprKind::Call { callee, .. } => match sema.named_function(callee).map(|id| &sema.unit.globals[id]) {
                Some(global) => {
                    let exits = |name| matches!(sema.spelling(name), b"abort" | b"exit" | b"_exit" | b"_Exit");
                    !global.flags.contains(GlobalFlags::NO_RETURN) && !global.name.is_some_and(exits)
                }
                // Types do not record `noreturn`, so a pointer to a `void` function may have it.
                None => sema.tree[id].ty != Type::VOID,
            },
            _ => true,
        }
    }

    fn write(&mut self, place: ExprId) {
        match self.sema.local_holding(place) {
            Some(local) if self.unset[local] != 0 => self.unset[local] = 0,
            _ => self.value(place),
        }
    }

    fn read(&mut self, id: LocalId, expr: ExprId) {
        let (declared_in, local) = (self.unset[id], &self.sema.tree.locals[id]);
        if declared_in == 0 || !self.reachable {
            return;
        }
        self.unset[id] = 0;
        let later_code_may_precede = self.passed_label || self.branched_loops >= declared_in;
        if let Some(name) =
            local.name.filter(|_| !later_code_may_precede || !local.flags.contains(LocalFlags::ASSIGNED))
        {
            let warning = messages::uninitialized(self.sema.position_of(expr), self.sema.text(name));
            self.found.push(warning.at(local.position, "declared here without one"));
        }
    }

    /// An array of one element often stands for a longer one.
    fn check_bounds(&mut self, pointer: ExprId) {
        let (tree, types) = (&self.sema.tree, &self.sema.unit.types);
        if let ExprKind::PointerAdd { pointer: start, index, subtract: false } = tree[pointer].kind
            && let (ExprKind::AddressOf(array), ExprKind::Int(index)) = (tree[start].kind, tree[index].kind)
            && let ExprKind::Local(_) | ExprKind::Global(_) = tree[array].kind
            && let TypeKind::Array { length: Length::Known(length @ 2..), .. } = types.kind(tree[array].ty)
            && types.pointee(tree[start].ty) == types.element(tree[array].ty)
            && index as u64 >= length
            && self.reachable
        {
            self.found.push(messages::outside_array(tree[pointer].position, index, self.sema.spell_type_of(array)));
        }
    }
}
