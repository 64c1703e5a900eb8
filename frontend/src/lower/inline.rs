//! Lowers the callee's tree in place of a call: for `always_inline`, and in the default tier for a tiny `static inline`.
//!
//! Working from the tree lets the body see its arguments, as such functions expect: constants for `asm` operands and
//! `__builtin_constant_p`, the objects behind pointers for `__builtin_object_size`, and `__builtin_va_arg_pack`.

use mcc_middle::ir::Label;
use mcc_middle::{Optimization, Position};

use super::builtins::Extent;
use super::call::Argument;
use super::constraint::{self, Allowed};
use super::guards::Target;
use super::prelude::*;
use crate::types::Types;

/// The most expressions that may be inlined into one function. Calls that double at each level soon reach any number.
const MOST_INLINED: usize = 1 << 22;

/// The most expressions and statements that a call may become unasked, with the calls within it.
const TINY: usize = 48;
/// The most bytes that such a body may add to its caller's frame, which may be on the stack many times over.
const TINY_FRAME: u64 = 256;

/// What an inlined body knows of its call.
pub(super) struct InlineCall {
    exit: Label,
    result: Place,
    /// The body's last statement. If that is its only `return`, the value needs no holder.
    last: Option<StmtId>,
    returned: Option<Value>,
    variadic: Option<Vec<Argument>>,
    /// What the parameters that never change point to.
    pub extents: Vec<(LocalId, Extent)>,
}

fn uses(tree: &Tree, is_sought: impl Fn(Builtin) -> bool) -> bool {
    tree.exprs.values().any(|expr| matches!(expr.kind, ExprKind::Builtin { builtin, .. } if is_sought(builtin)))
}

/// Under either of its names.
fn uses_alloca(unit: &Unit, tree: &Tree) -> bool {
    tree.exprs.values().any(|expr| match expr.kind {
        ExprKind::Global(id) => unit.globals[id].name.is_some_and(|name| unit.names.get(name) == b"alloca"),
        kind => matches!(kind, ExprKind::Builtin { builtin: Builtin::Alloca { .. }, .. }),
    })
}

/// Whether the body may stand anywhere, and is likely to cost no more than a call.
pub(super) fn is_tiny(unit: &Unit, tree: &Tree) -> bool {
    use Builtin::*;
    let needs_frame = |builtin| matches!(builtin, FrameAddress | ReturnAddress | SetJump | LongJump | SaveRegisters);
    let is_forced = |expr: &Expr| matches!(expr.kind, ExprKind::Global(id) if unit.globals[id].flags.contains(GlobalFlags::ALWAYS_INLINE));
    size(tree) <= TINY
        && !tree.exprs.values().any(is_forced)
        && tree.assembly.is_empty()
        && !tree.stmts.values().any(|stmt| matches!(stmt.kind, StmtKind::Loop { .. } | StmtKind::Labeled { .. }))
        && !uses(tree, needs_frame)
        && !uses_alloca(unit, tree)
        && frame_size(&unit.types, tree) <= TINY_FRAME
}

/// Whether an `asm` wants a constant where the body has none, so that only a call's arguments can make it valid.
pub(super) fn awaits_constants(tree: &Tree) -> bool {
    let is_immediate = |allowed: &Allowed| !(allowed.general || allowed.simd || allowed.low_simd || allowed.memory);
    tree.assembly.values().flat_map(|assembly| &assembly.operands).any(|operand| {
        !matches!(tree[operand.value].kind, ExprKind::Int(_))
            && constraint::parse(&operand.constraint, false, 0, |_| None)
                .is_ok_and(|it| it.alternatives.iter().all(is_immediate))
    })
}

/// An estimate, from the locals and from the arguments and results of calls.
fn frame_size(types: &Types, tree: &Tree) -> u64 {
    let locals = tree.locals.values().map(|local| types.size_of(local.ty).max(local.align.into()));
    let calls = tree.exprs.keys().filter(|&id| matches!(tree[id].kind, ExprKind::Call { .. }));
    let passed = calls.flat_map(|call| tree.operands(call).skip(1).chain([call])).map(|id| types.size_of(tree[id].ty));
    locals.chain(passed).fold(0, u64::saturating_add)
}

fn size(tree: &Tree) -> usize {
    tree.exprs.len() + tree.stmts.len()
}

impl Body<'_> {
    /// Whether to inline a function that does not ask for it. If so, its size is taken from the allowance.
    pub(super) fn takes_tiny(&mut self, id: GlobalId) -> bool {
        let (codegen, flags) = (&self.options.codegen, self.unit.globals[id].flags);
        let Some(kept) = self.module.globals[id].kept.as_ref().filter(|kept| kept.is_tiny) else { return false };
        if codegen.optimization != Optimization::Fast
            || codegen.debug_info
            || self.options.language.no_inline
            || flags & (GlobalFlags::INTERNAL | GlobalFlags::NEVER_INLINE) != GlobalFlags::INTERNAL
        {
            return false;
        }
        let is_nested = self.module.active.len() > 1
            && self.module.active.last().is_some_and(|&caller| !self.is_always_inline(caller));
        let allowance = if is_nested { self.module.tiny_allowance } else { TINY };
        allowance.checked_sub(size(&kept.tree)).map(|rest| self.module.tiny_allowance = rest).is_some()
    }

    pub(super) fn is_always_inline(&self, id: GlobalId) -> bool {
        // Programs count on the optimiser to inline such a function.
        let awaits_constants = || self.module.globals[id].kept.as_ref().is_some_and(|kept| kept.awaits_constants);
        self.unit.globals[id].flags.contains(GlobalFlags::ALWAYS_INLINE)
            || self.options.codegen.optimization != Optimization::Fast && awaits_constants()
    }

    /// `None` where the function has no body yet, is recursive, or needs a frame of its own.
    pub(super) fn inline(
        &mut self,
        id: GlobalId,
        call: ExprId,
        sources: &[ExprId],
        arguments: &[Argument],
        destination: Option<Pointer>,
    ) -> Option<Value> {
        let kept = self.module.globals[id].kept.clone().filter(|kept| kept.can_be_copied())?;
        let (tree, definition, ty) = (&kept.tree, &kept.definition, self.tree[call].ty.unqualified());
        let (named, variadic) = arguments.split_at_checked(definition.parameters.len())?;
        // Without a prototype, arguments may have any type.
        let agrees = |(&parameter, argument): (&LocalId, &Argument)| {
            let types = [tree.locals[parameter].ty, argument.ty].map(|ty| self.types.passed_as(ty));
            self.types.layout(types[0]) == self.types.layout(types[1])
        };
        if self.module.active.contains(&id)
            || !definition.parameters.iter().zip(named).all(agrees)
            || uses(tree, |builtin| builtin == Builtin::VaStart)
        {
            return None;
        }
        if self.is_always_inline(id) {
            self.charge_inlining(tree, self.tree[call].position)?;
        }

        let result = destination.map_or_else(|| self.holder(ty), Place::Memory);
        let is_fixed =
            |id: LocalId| !tree.locals[id].flags.intersects(LocalFlags::ASSIGNED | LocalFlags::ADDRESS_TAKEN);
        let pointers = definition.parameters.iter().zip(sources).filter(|&(&parameter, _)| is_fixed(parameter));
        let extents = pointers.filter_map(|(&parameter, &source)| Some((parameter, self.extent(source)?))).collect();
        let saved_stack = uses_alloca(self.unit, tree).then(|| self.save_stack());
        self.build.open_scope();
        let variadic = self.types.function(self.unit.globals[id].ty).is_some_and(|ty| ty.variadic).then(|| {
            let fixed = |argument: &Argument| Argument {
                value: self.snapshot(argument.value, argument.ty),
                ty: argument.ty,
                expendable: false,
            };
            variadic.iter().map(fixed).collect()
        });
        let last = match tree.stmts[definition.body].kind {
            StmtKind::Block { statements, .. } => tree.stmt_lists[statements.range()].last().copied(),
            _ => None,
        };
        let exit = self.build.label();

        let mut callee =
            Body { stack: self.stack, ..Body::new(self.options, self.unit, tree, self.build, self.module) };
        callee.enter(definition);
        callee.frame.inline_call = Some(InlineCall { exit, result, last, returned: None, variadic, extents });
        for (&parameter, argument) in definition.parameters.iter().zip(named) {
            callee.pass_inline(parameter, argument);
        }
        callee.outermost_block(definition);
        let returned = callee.frame.inline_call.take().and_then(|call| call.returned);
        callee.end(!kept.statics_defined.replace(true));

        self.build.place(exit);
        self.build.close_scope();
        if let Some(saved) = saved_stack {
            self.restore_stack(saved);
        }
        self.locate(self.tree[call].position);
        Some(returned.unwrap_or_else(|| self.load(result, ty)))
    }

    fn charge_inlining(&mut self, tree: &Tree, position: Position) -> Option<()> {
        self.module.inlined_size += size(tree);
        if self.module.inlined_size > MOST_INLINED && !std::mem::replace(&mut self.module.inlined_too_much, true) {
            let message = format!("`always_inline` may copy {MOST_INLINED} expressions into one function");
            self.error("limit", message, position, "this call goes past that");
        }
        (!self.module.inlined_too_much).then_some(())
    }

    fn pass_inline(&mut self, id: LocalId, argument: &Argument) {
        let local = &self.tree.locals[id];
        let is_fixed = self.is_private(local) && !local.flags.contains(LocalFlags::ASSIGNED);
        // The callee cannot reach the caller's variables, so they may stand for its parameters.
        if is_fixed && self.repr(local.ty) != Repr::Memory && !matches!(argument.value, Value::Memory(_)) {
            return self.bind(id, argument.value.into());
        }
        // Either side may be a transparent union where the other is its member.
        let ty = if self.repr(local.ty) == Repr::Memory { argument.ty } else { local.ty }.unqualified();
        let (value, place) = (self.load(argument.value.into(), ty), self.allocate(id));
        self.store(place, ty, value);
    }

    pub(super) fn return_inline(&mut self, statement: StmtId, value: Option<ExprId>) {
        let Some(InlineCall { exit, result, last, .. }) = self.frame.inline_call else { return };
        let ty = self.frame.result;
        if let Some(value) = value {
            if last == Some(statement) && self.repr(ty) != Repr::Memory {
                let value = self.value(value);
                if !self.build.is_used(exit) && self.frame.destination.is_none() {
                    let returned = Some(self.snapshot(value, ty));
                    return self.frame.inline_call.iter_mut().for_each(|call| call.returned = returned);
                }
                self.store(result, ty, value);
            } else {
                self.initialize(result, ty, value);
            }
        }
        self.jump(Target { label: exit, depth: 0 });
    }

    /// The variadic arguments of the call that is being inlined.
    pub(super) fn argument_pack(&mut self, position: Position) -> &[Argument] {
        if self.frame.inline_call.as_ref().is_none_or(|call| call.variadic.is_none()) && self.build.is_live() {
            let message = "only a variadic `always_inline` function has an argument pack, and only where it is inlined";
            self.error("argument-pack", message, position, "used here");
        }
        self.frame.inline_call.as_ref().and_then(|call| call.variadic.as_deref()).unwrap_or_default()
    }
}
