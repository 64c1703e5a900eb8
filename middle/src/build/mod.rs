//! Builds one function after another, simplifying as it goes.
//!
//! Call [`Builder::begin`], then the methods that append instructions, then [`Builder::finish`].
//!
//! # What callers must know
//! - A method may answer with a constant or with one of its own operands, **a variable included**. Take a
//!   [`snapshot`](Builder::snapshot) of an operand that must outlast a `set` of its variable or the end of its scope.
//! - Truncation is free: pass an `i64` operand where an `i32` is wanted.
//! - On a dead path nothing is emitted, and every result is a constant. Callers need not check.
//! - Every scalar type has every operation: what the back end lacks is expanded here.
//!
//! A fold that looks through an instruction leaves that instruction behind, for the back end to skip if nothing else
//! uses it. [`Pointer`] and [`Builder::branch`] avoid most such leftovers.

mod call;
mod control;
mod convert;
mod float;
pub(crate) mod fold;
mod integer;
mod memory;
mod sweep;
mod vector;
mod wide;

use cranelift_entity::EntityRef;

pub use memory::Pointer;
pub use wide::Wide;

use crate::Position;
use crate::debug::Point;
use crate::ir::*;
use crate::print::FunctionText;
use crate::verify::verify;
use control::LabelState;

pub struct Builder {
    /// The function under construction. After [`Builder::finish`], a [`ModuleSink`] may swap it for another.
    pub function: Function,
    /// The module's symbols, to which library calls add.
    pub symbols: Symbols,
    live: bool,
    scope: Scope,
    labels: Vec<LabelState>,
    /// From this instruction on there is no label and no `Set`, so operands still mean what they did.
    stable_from: u32,
    /// Scopes refer to the instructions below this index, which therefore cannot be popped.
    pinned_below: u32,
    /// The labels that revived a dead path on the promise of a later jump.
    revived: Vec<Label>,
    /// Whether code was emitted that may prove unreachable.
    needs_sweep: bool,
}

impl Default for Builder {
    fn default() -> Self {
        Builder {
            function: Function::default(),
            symbols: Symbols::default(),
            live: false,
            scope: Builder::FUNCTION_SCOPE,
            labels: Vec::new(),
            stable_from: 0,
            pinned_below: 0,
            revived: Vec::new(),
            needs_sweep: false,
        }
    }
}

impl Builder {
    /// The scope that spans the whole function.
    pub const FUNCTION_SCOPE: Scope = Scope::FIRST;

    /// Starts a function with no parameters and no result; [`crate::abi`] adds them.
    pub fn begin(&mut self, symbol: Symbol, position: Position, flags: FunctionFlags) {
        self.function.clear();
        self.function.symbol = symbol;
        self.function.position = position;
        self.function.flags = flags;
        self.scope = self.function.scopes.push(ScopeData { parent: Self::FUNCTION_SCOPE, insts: 0..0 });
        self.live = true;
        self.labels.clear();
        self.stable_from = 0;
        self.pinned_below = 0;
        self.revived.clear();
        self.needs_sweep = false;
    }

    /// Completes the function. If control can still fall off its end, it returns zeros.
    pub fn finish(&mut self) -> &mut Function {
        debug_assert_eq!(self.scope, Self::FUNCTION_SCOPE, "a scope is still open");
        self.return_nothing();
        self.place_omitted_labels();
        if self.needs_sweep || self.revived.iter().any(|label| self.labels[label.index()].uses == 0) {
            self.sweep();
        }
        if !self.function.insts.last().is_some_and(|(_, inst)| inst.ends_path()) {
            self.function.insts.push(Inst::Unreachable);
        }
        self.function.label_count = self.labels.len() as u32;
        self.function.scopes[Self::FUNCTION_SCOPE].insts.end = self.next_index();
        if cfg!(debug_assertions)
            && let Err(problem) = verify(&self.function)
        {
            panic!("invalid IR: {problem}\n{}", FunctionText { function: &self.function, symbols: &self.symbols });
        }
        &mut self.function
    }

    /// Whether control can reach the next instruction.
    #[inline]
    pub fn is_live(&self) -> bool {
        self.live
    }

    #[inline]
    fn next_index(&self) -> u32 {
        self.function.insts.len() as u32
    }

    /// Appends an instruction as it is. Not for `Set`, labels or what jumps or ends a path.
    #[inline]
    pub fn emit(&mut self, inst: Inst) -> Operand {
        if self.live { self.function.insts.push(inst).into() } else { Operand::ZERO }
    }

    /// The instruction behind an operand, if its own operands can be read here instead.
    #[inline]
    fn recent_definition(&self, operand: Operand) -> Option<Inst> {
        match operand.kind() {
            OperandKind::Value(value) if value.as_u32() >= self.stable_from => Some(self.function.insts[value]),
            _ => None,
        }
    }

    /// Attributes the instructions that follow to a source position. Call it only for debug information.
    pub fn locate(&mut self, point: Point) {
        match self.function.insts.last_mut() {
            Some((_, Inst::Location(previous))) if self.live => *previous = point,
            _ => _ = self.emit(Inst::Location(point)),
        }
    }

    /// An `i32` or `i64` constant; `value` is truncated to the type.
    #[inline]
    pub fn integer(&mut self, ty: Type, value: i64) -> Operand {
        let value = if ty == Type::I64 { value } else { i64::from(value as i32) };
        Operand::immediate(value).unwrap_or_else(|| self.function.constants.push(u128::from(value as u64)).into())
    }

    /// A constant of any type, from its bit pattern.
    pub fn constant(&mut self, ty: Type, bits: u128) -> Operand {
        match bits {
            _ if ty.is_integer() => self.integer(ty, bits as i64),
            0 => Operand::ZERO,
            _ => self.function.constants.push(bits).into(),
        }
    }

    /// The value of a constant integer operand, sign-extended from `ty`.
    #[inline]
    pub fn as_integer(&self, ty: Type, operand: Operand) -> Option<i64> {
        self.function.integer(ty, operand)
    }

    /// The bit pattern of a constant floating-point or vector operand.
    pub fn as_bits(&self, operand: Operand) -> Option<u128> {
        match operand.kind() {
            OperandKind::Immediate(0) => Some(0),
            OperandKind::Constant(constant) => Some(self.function.constants[constant]),
            _ => None,
        }
    }

    /// Opens a lifetime for the slots and variables that follow.
    pub fn open_scope(&mut self) {
        let start = self.next_index();
        self.pinned_below = start;
        self.scope = self.function.scopes.push(ScopeData { parent: self.scope, insts: start..start });
    }

    pub fn close_scope(&mut self) {
        let end = self.next_index();
        self.pinned_below = end;
        // No fold may stretch the use of a variable past the end of its scope.
        self.stable_from = end;
        let scope = &mut self.function.scopes[self.scope];
        scope.insts.end = end;
        self.scope = scope.parent;
    }

    /// The innermost open scope.
    pub fn scope(&self) -> Scope {
        self.scope
    }

    /// Frame memory that lasts until the innermost scope closes. `slot.into()` is its address.
    pub fn slot(&mut self, size: u64, align: u32) -> Slot {
        self.slot_in(self.scope, size, align)
    }

    pub fn slot_in(&mut self, scope: Scope, size: u64, align: u32) -> Slot {
        self.function.slots.push(SlotData { size, align, scope, holds_array: false })
    }

    /// A variable that lasts until the innermost scope closes. `variable.into()` reads it.
    #[inline]
    pub fn variable(&mut self, ty: Type) -> Variable {
        self.variable_in(self.scope, ty)
    }

    #[inline]
    pub fn variable_in(&mut self, scope: Scope, ty: Type) -> Variable {
        self.function.variables.push(VariableData { ty: ty.widened(), scope })
    }

    #[inline]
    pub fn set(&mut self, variable: Variable, value: Operand) {
        if value != variable.into() {
            self.emit(Inst::Set { variable, value });
            self.stable_from = self.next_index();
        }
    }

    /// What the last instruction set the variable to, if it did.
    pub fn just_set_to(&self, variable: Variable) -> Option<Operand> {
        // A debugger may set the variable at any location where the code is exact.
        let is_transparent = |inst: &&Inst| matches!(inst, Inst::Location(_)) && !self.function.debug.is_exact;
        match self.function.insts.values().rev().find(|inst| !is_transparent(inst)) {
            Some(&Inst::Set { variable: set, value }) if set == variable => Some(value),
            _ => None,
        }
    }

    /// The operand as it is now: a variable is copied, and anything else returned as it is.
    #[inline]
    pub fn snapshot(&mut self, value: Operand) -> Operand {
        match value.kind() {
            OperandKind::Variable(variable) => {
                self.emit(Inst::Copy { ty: self.function.variables[variable].ty, value })
            }
            _ => value,
        }
    }

    /// On any scalar or vector type.
    #[inline]
    pub fn unary(&mut self, op: UnaryOp, ty: Type, value: Operand) -> Operand {
        if ty.is_integer() {
            self.integer_unary(op, ty, value)
        } else if ty.is_float() {
            self.float_unary(op, ty, value)
        } else {
            self.emit(Inst::Unary { op, ty, value })
        }
    }

    /// On any scalar or vector type. `f16` and `bf16` results are rounded to their type.
    #[inline]
    pub fn binary(&mut self, op: BinaryOp, ty: Type, left: Operand, right: Operand) -> Operand {
        if ty.is_integer() {
            self.integer_binary(op, ty, left, right)
        } else if ty.is_float() {
            self.float_binary(op, ty, left, right)
        } else {
            self.vector_binary(op, ty, left, right)
        }
    }

    /// [`Builder::binary`] on integers, with a constant on the right.
    #[inline]
    pub fn binary_with(&mut self, op: BinaryOp, ty: Type, left: Operand, right: i64) -> Operand {
        let right = self.integer(ty, right);
        self.integer_binary(op, ty, left, right)
    }

    /// `then` where the `i32` `condition` is not zero, else `otherwise`. Of any type.
    pub fn select(&mut self, ty: Type, condition: Operand, then: Operand, otherwise: Operand) -> Operand {
        if let Some(known) = self.as_integer(Type::I32, condition) {
            return if known != 0 { then } else { otherwise };
        }
        if then == otherwise {
            return then;
        }
        if matches!(ty, Type::I32 | Type::I64 | Type::F32 | Type::F64) {
            return self.emit(Inst::Select { ty, condition, then, otherwise });
        }
        let (chosen, done) = (self.variable(ty), self.label());
        self.set(chosen, then);
        self.branch_if(Type::I32, condition, true, done);
        self.set(chosen, otherwise);
        self.place(done);
        chosen.into()
    }
}
