//! Automatic objects: where they live, and for how long.

use mcc_middle::StackProtector;
use mcc_middle::ir::{FunctionFlags, Scope};

use rustc_hash::FxHashSet;

use super::guards::GuardExit;
use super::prelude::*;
use crate::types::Types;

/// The alignment of the stack pointer.
const STACK_ALIGN: u32 = 16;
/// The smallest character array that `-fstack-protector` guards.
const SMALLEST_BUFFER: u64 = 8;

impl Body<'_> {
    #[inline]
    pub(super) fn local(&mut self, id: LocalId) -> Place {
        // The checker's own locals have no declaration.
        self.frame.locals[id.as_u32() as usize].unwrap_or_else(|| self.allocate_in(self.frame.scope, id))
    }

    pub(super) fn bind(&mut self, id: LocalId, place: Place) {
        self.frame.locals[id.as_u32() as usize] = Some(place);
    }

    /// Whether reading the local takes no instruction.
    #[inline]
    pub(super) fn is_in_register(&self, id: LocalId) -> bool {
        matches!(self.frame.locals[id.as_u32() as usize], Some(Place::Variable(_) | Place::One(_)))
    }

    /// Whether only this function's own expressions can see the local change.
    #[inline]
    pub(super) fn is_private(&self, local: &Local) -> bool {
        !local.flags.contains(LocalFlags::ADDRESS_TAKEN)
            && !local.ty.is(Qualifiers::VOLATILE | Qualifiers::ATOMIC)
            && !self.build.function.flags.contains(FunctionFlags::CALLS_RETURNS_TWICE)
    }

    pub(super) fn is_private_memory(&self, id: LocalId) -> bool {
        let local = &self.tree.locals[id];
        self.repr(local.ty) == Repr::Memory && self.is_private(local)
    }

    pub(super) fn allocate(&mut self, id: LocalId) -> Place {
        self.allocate_in(self.build.scope(), id)
    }

    fn allocate_in(&mut self, scope: Scope, id: LocalId) -> Place {
        let local = &self.tree.locals[id];
        let place = if self.is_private(local) && self.repr(local.ty) != Repr::Memory {
            self.holder_in(scope, local.ty)
        } else {
            let align = self.types.align_of(local.ty).max(local.align);
            let slot = self.build.slot_in(scope, self.types.size_of(local.ty), align);
            self.build.function.slots[slot].holds_array = self.protect_if_exposed(local);
            Place::Memory(slot.into())
        };
        self.bind(id, place);
        place
    }

    pub(super) fn declare(&mut self, id: LocalId, elements: Option<List>) {
        let local = &self.tree.locals[id];
        let place = match local.cleanup {
            _ if self.types.is_variable_length(local.ty) => self.allocate_variable_length(id),
            // The landing pad lies outside every block.
            Some(_) if self.frame.landing.is_some() => self.allocate_in(self.frame.scope, id),
            _ => self.allocate(id),
        };
        if self.describes() {
            self.describe_local(id);
        }
        if let Some(elements) = elements {
            self.initialize_elements(place, local.ty, elements);
            self.propagate_constant(id, place);
        } else if local.register.is_some() {
            self.read_frame_register(id, place);
        } else if let (Place::Variable(_), Repr::Integer(Integer { bits: ..32, .. })) = (place, self.repr(local.ty)) {
            // Even an indeterminate value must be in its type's range, since reads do not extend it.
            self.store(place, local.ty, Value::One(Operand::ZERO));
        }
        if let Some(cleanup) = local.cleanup {
            self.add_guard(id, GuardExit::Cleanup(cleanup));
        }
    }

    /// Programs read the stack pointer and its kin by declaring a register variable without a value.
    #[cold]
    fn read_frame_register(&mut self, id: LocalId, place: Place) {
        let ty = self.tree.locals[id].ty;
        let intrinsic = match self.register_name(id).as_deref() {
            _ if !matches!(self.repr(ty), Repr::Integer(_)) => return,
            Some("sp") => Intrinsic::StackSave,
            Some("x29" | "fp") => Intrinsic::FrameAddress,
            Some("x30" | "lr") => Intrinsic::ReturnAddress,
            _ => return,
        };
        let value = self.build.intrinsic(intrinsic, I64, &[]);
        let value = self.convert(value.into(), Type::UNSIGNED_LONG, ty);
        self.store(place, ty, value);
    }

    /// Lets a small constant stand for a variable that was just set to it and is never assigned.
    fn propagate_constant(&mut self, id: LocalId, place: Place) {
        let local = &self.tree.locals[id];
        if let Place::Variable(own) = place
            && !local.flags.contains(LocalFlags::ASSIGNED)
            && local.register.is_none()
            && !self.is_exact()
            && let Some(value) = self.build.just_set_to(own)
            && let ir::OperandKind::Immediate(_) = value.kind()
        {
            self.bind(id, Place::One(value));
        }
    }

    fn allocate_variable_length(&mut self, id: LocalId) -> Place {
        let local = &self.tree.locals[id];
        let saved = self.save_stack();
        self.add_guard(id, GuardExit::RestoreStack(saved));
        let size = self.run_time_size(local.ty);
        let address = self.alloca(size, self.types.align_of(local.ty).max(local.align));
        let base = self.build.variable(I64);
        self.build.set(base, address);
        let place = Place::Memory(Operand::from(base).into());
        self.bind(id, place);
        place
    }

    /// Keeps the stack pointer in memory: it is read once, and must outlast `longjmp`.
    pub(super) fn save_stack(&mut self) -> Place {
        let saved = Place::Memory(self.temporary(Type::VOID_POINTER));
        let pointer = self.build.intrinsic(Intrinsic::StackSave, I64, &[]);
        self.store(saved, Type::VOID_POINTER, pointer.into());
        saved
    }

    pub(super) fn restore_stack(&mut self, saved: Place) {
        let pointer = self.load(saved, Type::VOID_POINTER).operand();
        self.build.intrinsic(Intrinsic::StackRestore, I64, &[pointer]);
    }

    pub(super) fn alloca(&mut self, size: Operand, align: u32) -> Operand {
        self.protect(StackProtector::Buffers);
        let slack = i64::from(align.saturating_sub(STACK_ALIGN));
        let size = self.build.binary_with(Op::Add, I64, size, slack);
        let address = self.build.intrinsic(Intrinsic::Alloca, I64, &[size]);
        let address = self.build.binary_with(Op::Add, I64, address, slack);
        self.build.binary_with(Op::And, I64, address, !slack)
    }

    /// Lowers the inside of a block.
    #[inline]
    pub(super) fn scoped<T>(&mut self, declares: bool, inside: impl FnOnce(&mut Self) -> T) -> T {
        if !declares {
            return inside(self);
        }
        let depth = self.frame.guards.len();
        self.build.open_scope();
        if self.describes() {
            self.open_block();
        }
        let result = inside(self);
        self.unwind_to(depth);
        self.end_guards(depth);
        if self.describes() {
            self.close_block();
        }
        self.build.close_scope();
        result
    }

    /// Asks for a canary if the policy is at least `needed`.
    pub(super) fn protect(&mut self, needed: StackProtector) {
        let is_exempt = |&id: &GlobalId| self.unit.globals[id].flags.contains(GlobalFlags::NO_STACK_PROTECTOR);
        if self.options.codegen.stack_protector as u8 >= needed as u8
            && !self.module.active.first().is_some_and(is_exempt)
        {
            self.build.function.flags |= FunctionFlags::STACK_PROTECTED;
        }
    }

    /// Returns whether `local` holds an array, if any stack protector is on.
    pub(super) fn protect_if_exposed(&mut self, local: &Local) -> bool {
        if self.options.codegen.stack_protector == StackProtector::Off {
            return false;
        }
        if local.flags.contains(LocalFlags::ADDRESS_TAKEN) {
            self.protect(StackProtector::Strong);
        }
        let needed = *self.module.protectors.entry(local.ty).or_insert_with(|| protector_for(self.types, local.ty));
        needed.map(|needed| self.protect(needed)).is_some()
    }
}

/// The least policy that guards the arrays in an object, if it has any.
fn protector_for(types: &Types, ty: Type) -> Option<StackProtector> {
    let (mut pending, mut seen, mut needed) = (vec![ty], FxHashSet::default(), None);
    while let Some(ty) = pending.pop() {
        match types.kind(ty) {
            TypeKind::Array { element, .. } => {
                if types.is_integer(element) && types.size_of(element) == 1 && types.size_of(ty) >= SMALLEST_BUFFER {
                    return Some(StackProtector::Buffers);
                }
                needed = Some(StackProtector::Strong);
                pending.push(element);
            }
            TypeKind::Record(record) if seen.insert(record) => {
                pending.extend(types.records[record].fields().map(|field| types.fields[field].ty));
            }
            _ => {}
        }
    }
    needed
}
