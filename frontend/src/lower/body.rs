//! One function's body: the state of lowering it, its parameters and its returns.

use mcc_middle::abi::{Datum, Parameter};
use mcc_middle::build::Builder;
use mcc_middle::ir::{FunctionFlags, Label, Scope, Symbol, Variable};
use mcc_middle::{Position, StackProtector};

use super::describe::BodyDescription;
use super::guards::{Guard, Target};
use super::inline::InlineCall;
use super::landing::Landing;
use super::module::Module;
use super::prelude::*;
use super::stack::StackLimit;
use crate::types::Types;
use crate::{Diagnostic, Options};

/// Lowers one tree into the function under construction, as that function's own body or as one inlined into it.
pub(super) struct Body<'a> {
    pub options: &'a Options,
    pub unit: &'a Unit,
    pub types: &'a Types,
    pub tree: &'a Tree,
    pub build: &'a mut Builder,
    pub module: &'a mut Module,
    pub frame: Frame,
    pub stack: StackLimit,
}

pub(super) struct Frame {
    /// By the local's index; `None` before its declaration.
    pub locals: Vec<Option<Place>>,
    /// The body's outermost scope.
    pub scope: Scope,
    /// The tree's labels are consecutive IR labels from this one on.
    pub first_label: usize,
    /// By the label's index.
    pub label_symbols: Vec<Option<Symbol>>,
    /// Outermost first.
    pub guards: Vec<Guard>,
    /// Holds the label that a jump through shared guards is bound for, once there is such a jump.
    pub destination: Option<Variable>,
    /// Where a `return` through shared guards goes, and what holds its value meanwhile.
    late_return: Option<(Label, Place)>,
    pub landing: Option<Landing>,
    pub break_target: Option<Target>,
    pub continue_target: Option<Target>,
    /// The `x++` that for now only reads `x`.
    pub deferred_increment: Option<ExprId>,
    pub result: Type,
    pub inline_call: Option<InlineCall>,
    /// Known once `__builtin_constant_p` has needed it.
    pub may_ask_optimizer: Option<bool>,
    pub description: BodyDescription,
}

impl Default for Frame {
    fn default() -> Frame {
        Frame {
            locals: Vec::new(),
            scope: Builder::FUNCTION_SCOPE,
            first_label: 0,
            label_symbols: Vec::new(),
            guards: Vec::new(),
            destination: None,
            late_return: None,
            landing: None,
            break_target: None,
            continue_target: None,
            deferred_increment: None,
            result: Type::VOID,
            inline_call: None,
            may_ask_optimizer: None,
            description: BodyDescription::default(),
        }
    }
}

impl<'a> Body<'a> {
    pub fn new(
        options: &'a Options,
        unit: &'a Unit,
        tree: &'a Tree,
        build: &'a mut Builder,
        module: &'a mut Module,
    ) -> Self {
        let frame = module.spare_frames.pop().unwrap_or_default();
        Body { options, unit, types: &unit.types, tree, build, module, frame, stack: StackLimit::new() }
    }

    /// Makes the innermost scope the body's outermost.
    pub fn enter(&mut self, definition: &FunctionDefinition) {
        self.module.active.push(definition.global);
        if self.describes() {
            self.describe_entry(definition);
        }
        let frame = &mut self.frame;
        frame.scope = self.build.scope();
        frame.result = self
            .types
            .function(self.unit.globals[definition.global].ty)
            .map_or(Type::VOID, |ty| ty.result.unqualified());
        (frame.inline_call, frame.may_ask_optimizer) = (None, None);
        frame.locals.clear();
        frame.locals.resize(self.tree.locals.len(), None);
        frame.label_symbols.clear();
        for source in self.tree.labels.values() {
            let label = self.build.label();
            frame.first_label = label.as_u32() as usize - frame.label_symbols.len();
            frame.label_symbols.push(source.is_address_taken.then(|| self.build.label_symbol(label)));
        }
    }

    pub fn end(self, defines_statics: bool) {
        if defines_statics {
            self.module.define_statics(&mut self.build.symbols, self.unit, self.tree, &self.frame.label_symbols);
        }
        self.module.active.pop();
        self.module.spare_frames.push(self.frame);
    }

    pub fn error(&mut self, code: &'static str, message: impl Into<String>, position: Position, label: &str) {
        self.module.diagnostics.push(Diagnostic::error(code, message).at(position, label));
    }

    /// Builds the whole function, short of finishing it.
    pub fn function(&mut self, definition: &FunctionDefinition, symbol: Symbol) {
        let global = &self.unit.globals[definition.global];
        let mut flags = FunctionFlags::empty();
        for (source, flag) in [
            (GlobalFlags::ALWAYS_INLINE, FunctionFlags::ALWAYS_INLINE),
            (GlobalFlags::NEVER_INLINE, FunctionFlags::NEVER_INLINE),
            (GlobalFlags::INLINE, FunctionFlags::INLINE_HINT),
            (GlobalFlags::INTERNAL | GlobalFlags::INLINE_ONLY, FunctionFlags::INTERNAL),
            (GlobalFlags::COLD, FunctionFlags::COLD),
        ] {
            flags.set(flag, global.flags.intersects(source));
        }
        if self.options.language.no_inline && !flags.contains(FunctionFlags::ALWAYS_INLINE) {
            flags |= FunctionFlags::NEVER_INLINE;
        }
        flags.set(FunctionFlags::VARIADIC, self.types.function(global.ty).is_some_and(|ty| ty.variadic));
        flags.set(FunctionFlags::CALLS_RETURNS_TWICE, definition.calls_returns_twice);
        self.build.begin(symbol, definition.position, flags);
        self.module.inlined_size = 0;
        self.enter(definition);
        self.protect(StackProtector::All);
        self.locate(definition.position);

        self.build.declare_result(self.types.layout(self.frame.result));
        for &parameter in &definition.parameters {
            self.parameter(parameter);
        }
        let may_land = definition.calls_returns_twice && self.options.language.exceptions;
        if may_land {
            self.prepare_landing(definition.position);
        }
        self.outermost_block(definition);
        if may_land {
            self.place_landing(definition.position);
        }
    }

    /// The parameters have their places.
    pub fn outermost_block(&mut self, definition: &FunctionDefinition) {
        let StmtKind::Block { statements, end, .. } = self.tree.stmts[definition.body].kind else {
            unreachable!("a body is a block")
        };
        if self.describes() {
            definition.parameters.iter().for_each(|&parameter| self.describe_local(parameter));
        }
        self.statements(statements.range());
        // Otherwise the closing brace belongs to the epilogue alone, which every `return` passes.
        if self.must_unwind() || !self.is_exact() {
            self.locate(end);
        }
        if self.must_unwind() {
            self.unwind_to(0);
        }
        self.end_guards(0);
        self.frame.destination = None;
        if let Some((label, holder)) = self.frame.late_return.take() {
            let end = self.build.label();
            self.build.jump(end);
            self.build.place(label);
            let value = if let Place::Nowhere = holder { Value::Void } else { self.load(holder, self.frame.result) };
            self.return_value(value);
            self.build.place(end);
        }
        if self.describes() {
            self.describe_exit();
        }
    }

    fn parameter(&mut self, id: LocalId) {
        let local = &self.tree.locals[id];
        let ty = self.types.passed_as(local.ty).unqualified();
        // Other compilers' code may call even a static function, through a pointer.
        let arrived = match self.build.declare_parameter(self.types.layout(ty), false) {
            Parameter::Scalar(variable) if self.repr(ty) == Repr::Memory => {
                Place::Memory(self.value_of(Datum::Scalar(variable.into()), ty).memory())
            }
            Parameter::Scalar(variable) => Place::Variable(variable),
            Parameter::Wide { low, high } => Place::Variables(low, high),
            Parameter::Memory(memory) => Place::Memory(memory),
        };
        let can_stay = match arrived {
            Place::Memory(_) => {
                self.repr(local.ty) == Repr::Memory
                    && self.types.size_of(local.ty) == self.types.size_of(ty)
                    && self.types.align_of(local.ty).max(local.align) <= self.types.align_of(self.types.plain(ty))
            }
            _ => self.is_private(local) && self.repr(local.ty) != Repr::Memory,
        };
        if can_stay {
            self.protect_if_exposed(local);
            return self.bind(id, arrived);
        }
        let (value, place) = (self.load(arrived, ty), self.allocate(id));
        self.store(place, ty, value);
    }

    pub fn return_statement(&mut self, statement: StmtId, value: Option<ExprId>) {
        let ty = self.frame.result;
        let value = match value {
            Some(discarded) if self.repr(ty) == Repr::Void => {
                self.effect(discarded);
                None
            }
            _ => value,
        };
        match value {
            _ if self.frame.inline_call.is_some() => self.return_inline(statement, value),
            Some(value) => self.return_expression(value),
            None => self.return_value(Value::Void),
        }
    }

    fn return_expression(&mut self, id: ExprId) {
        if self.stack.is_low() {
            return self.on_new_stack(|this| this.return_expression(id));
        }
        let value = match (self.tree[id].kind, self.build.result_pointer()) {
            (_, Some(memory)) => {
                self.initialize(Place::Memory(memory), self.frame.result, id);
                Value::Void
            }
            (ExprKind::Conditional { condition, then, otherwise }, _) if self.frame.guards.is_empty() => {
                match self.select(condition, [then, otherwise]) {
                    Some(selected) => selected.into(),
                    None => return self.choose(condition, [then, otherwise], Self::return_expression),
                }
            }
            _ => self.value(id),
        };
        self.return_value(value);
    }

    fn return_value(&mut self, mut value: Value) {
        let ty = self.frame.result;
        if self.must_unwind() {
            if self.is_long_jump(0) {
                return self.return_late(value);
            }
            value = self.snapshot(value, ty);
            self.unwind_to(0);
        }
        let datum = self.datum(value, ty);
        self.build.return_value(self.types.layout(ty), datum);
    }

    #[cold]
    fn return_late(&mut self, value: Value) {
        let ty = self.frame.result;
        let (label, mut holder) = self.frame.late_return.unwrap_or_else(|| (self.build.label(), Place::Nowhere));
        if !matches!(value, Value::Void) {
            if let Place::Nowhere = holder {
                holder = self.holder_in(self.frame.scope, ty);
            }
            self.store(holder, ty, value);
        }
        self.frame.late_return = Some((label, holder));
        self.jump(Target { label, depth: 0 });
    }

    /// Whether leaving the body takes more than a return, which frees the stack by itself.
    fn must_unwind(&self) -> bool {
        self.frame.inline_call.is_some() || self.innermost_cleanup().is_some()
    }
}
