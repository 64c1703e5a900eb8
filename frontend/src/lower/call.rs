//! Calls and `va_arg`.

use mcc_middle::Optimization;
use mcc_middle::abi::{self, CallOptions, Datum, Layout};
use smallvec::SmallVec;

use super::prelude::*;

/// An evaluated argument.
#[derive(Clone, Copy)]
pub(super) struct Argument {
    pub value: Value,
    pub ty: Type,
    /// The value is in a temporary of its own.
    pub expendable: bool,
}

pub(super) type Arguments = SmallVec<[Argument; 8]>;

impl Body<'_> {
    /// The value in the form that the calling convention takes.
    #[inline]
    pub(super) fn datum(&mut self, value: Value, ty: Type) -> Datum {
        match value {
            Value::Void => Datum::Void,
            Value::One(operand) => Datum::Scalar(operand),
            Value::Two(..) if self.types.is_integer(ty) => Datum::Wide(value.wide()),
            _ => Datum::Memory(self.spill(value, ty)),
        }
    }

    #[inline]
    pub(super) fn value_of(&mut self, datum: Datum, ty: Type) -> Value {
        match datum {
            Datum::Void => Value::Void,
            // A vector with one 16-byte lane travels in a register, and is held in memory.
            Datum::Scalar(operand) if self.repr(ty) == Repr::Memory => {
                let memory = self.temporary(ty);
                if let Layout::Simd(register) = self.types.layout(ty) {
                    self.build.store(register, Access::empty(), memory, operand);
                }
                Value::Memory(memory)
            }
            Datum::Scalar(operand) => Value::One(operand),
            Datum::Wide(wide) => wide.into(),
            Datum::Memory(memory) => self.load_memory(memory, ty.unqualified()),
        }
    }

    pub(super) fn variadic_argument(&mut self, list: ExprId, ty: Type) -> Value {
        let list = self.pointer(list);
        let datum = self.build.va_arg(list, self.types.layout(ty));
        self.value_of(datum, ty)
    }

    /// Evaluates an [`ExprKind::Call`]. A result that is held in memory may be built in `destination`.
    pub(super) fn call(&mut self, id: ExprId, destination: Option<Pointer>) -> Value {
        let Expr { kind: ExprKind::Call { callee, arguments }, ty, .. } = self.tree[id] else {
            unreachable!("not a call")
        };
        let sources = &self.tree.expr_lists[arguments.range()];
        let mut arguments = Arguments::new();
        self.arguments(sources, &mut arguments);
        self.locate(self.tree[id].position);
        self.note_innermost_cleanup();
        if let ExprKind::AddressOf(function) = self.tree[callee].kind
            && let ExprKind::Global(global) = self.tree[function].kind
        {
            return self.direct_call(global, id, sources, &arguments, destination);
        }
        let callee = self.scalar(callee);
        self.emit_call(callee, &arguments, ty, CallOptions { destination, ..CallOptions::default() })
    }

    pub(super) fn arguments(&mut self, sources: &[ExprId], arguments: &mut Arguments) {
        for &source in sources {
            let Expr { kind, ty, position } = self.tree[source];
            if let ExprKind::Builtin { builtin: Builtin::VaArgPack, .. } = kind {
                arguments.extend_from_slice(self.argument_pack(position));
                continue;
            }
            let value = self.value(source);
            let expendable =
                matches!(kind, ExprKind::Call { .. } | ExprKind::CompoundLiteral { .. } | ExprKind::Assign { .. })
                    && self.types.plain(ty) == ty.unqualified();
            arguments.push(Argument { value, ty, expendable });
        }
    }

    fn direct_call(
        &mut self,
        id: GlobalId,
        call: ExprId,
        sources: &[ExprId],
        arguments: &[Argument],
        destination: Option<Pointer>,
    ) -> Value {
        let (global, Expr { ty, position, .. }) = (&self.unit.globals[id], self.tree[call]);
        if !self.build.is_live() {
            return self.zero(ty);
        }
        if let Some(text) = global.rare.as_ref().and_then(|rare| rare.call_error.as_ref()) {
            self.error(
                "attribute-error",
                text.as_str(),
                position,
                "this function is declared with the `error` attribute",
            );
        }
        let inlined = (self.is_always_inline(id) || self.takes_tiny(id))
            .then(|| self.inline(id, call, sources, arguments, destination));
        let expanded = inlined.flatten().or_else(|| {
            let function = self.library_meaning(id)?;
            self.expand_library(function, sources, arguments, ty)
        });
        let result = expanded.unwrap_or_else(|| {
            let callee = self.callee(id);
            let callee_is_known = global.flags & (GlobalFlags::INTERNAL | GlobalFlags::WEAK) == GlobalFlags::INTERNAL;
            let returns_twice = global.flags.contains(GlobalFlags::RETURNS_TWICE);
            self.emit_call(callee, arguments, ty, CallOptions { destination, callee_is_known, returns_twice })
        });
        if global.flags.contains(GlobalFlags::NO_RETURN) {
            self.build.unreachable();
        }
        result
    }

    /// The library function that a global is, going by its name.
    #[inline]
    fn library_meaning(&mut self, id: GlobalId) -> Option<LibraryFunction> {
        let global = &self.unit.globals[id];
        let is_own = global.flags.contains(GlobalFlags::INTERNAL)
            || global.flags & (GlobalFlags::DEFINED | GlobalFlags::INLINE_ONLY) == GlobalFlags::DEFINED;
        if is_own || self.options.language.no_builtin {
            return None;
        }
        *self.module.globals[id]
            .library
            .get_or_insert_with(|| LibraryFunction::named(self.unit.names.get(global.name?)))
    }

    /// A program that GCC optimises can link without the external definition of an inline function, so under
    /// optimisation calls go to a private copy.
    fn callee(&mut self, id: GlobalId) -> Operand {
        let flags = self.unit.globals[id].flags;
        let wants_body = flags.contains(GlobalFlags::ALWAYS_INLINE)
            || self.options.codegen.optimization != Optimization::Fast
                && flags & (GlobalFlags::INLINE | GlobalFlags::INTERNAL) == GlobalFlags::INLINE;
        if wants_body {
            self.module.lacks_inline_body |= !flags.contains(GlobalFlags::DEFINED) && !self.module.is_complete;
            // Within a GNU inline definition, its own name means the external function.
            let means_external = flags.contains(GlobalFlags::GNU_INLINE) && self.module.active.contains(&id);
            if flags.contains(GlobalFlags::INLINE_ONLY)
                && !means_external
                && let Some(copy) = self.module.private_copy(&mut self.build.symbols, self.unit, id)
            {
                return Operand::symbol(copy);
            }
        }
        self.global_address(id)
    }

    pub(super) fn emit_call(
        &mut self,
        callee: Operand,
        arguments: &[Argument],
        ty: Type,
        options: CallOptions,
    ) -> Value {
        let mut passed = SmallVec::<[abi::Argument; 8]>::new();
        for &Argument { value, ty, expendable } in arguments {
            let layout = self.types.layout(self.types.passed_as(ty));
            let expendable = expendable || !matches!(value, Value::Memory(_));
            passed.push(abi::Argument { layout, value: self.datum(value, ty), expendable });
        }
        let result = self.build.call_function(callee, &passed, self.types.layout(ty), options);
        self.value_of(result, ty)
    }
}
