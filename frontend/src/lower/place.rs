//! Where objects are, and reading and writing them.

use mcc_middle::Optimization;
use mcc_middle::ir::Variable;

use super::prelude::*;
use crate::types::{FieldId, Length};

/// The largest constant that moves from an index into the offset of an access.
const FOLDED_INDEX_LIMIT: i64 = 31;

#[derive(Clone, Copy, Debug)]
pub(super) enum Place {
    Variable(Variable),
    /// The two operands of a [`Value::Two`].
    Variables(Variable, Variable),
    Memory(Pointer),
    /// A bit-field of the record at that address.
    Bits(Pointer, FieldId),
    /// A lane of a vector that is held in a variable.
    Lane {
        vector: Variable,
        ty: Type,
        index: Operand,
    },
    /// What is no lvalue, or is never assigned.
    One(Operand),
    Two(Operand, Operand),
    Nowhere,
}

impl From<Value> for Place {
    fn from(value: Value) -> Place {
        match value {
            Value::Void => Place::Nowhere,
            Value::One(operand) => Place::One(operand),
            Value::Two(first, second) => Place::Two(first, second),
            Value::Memory(memory) => Place::Memory(memory),
        }
    }
}

#[inline]
pub(super) fn access(ty: Type) -> Access {
    if ty.is(Qualifiers::VOLATILE) { Access::VOLATILE } else { Access::empty() }
}

impl Body<'_> {
    /// Evaluates any expression as far as possible without reading the object that it designates.
    pub(super) fn place(&mut self, id: ExprId) -> Place {
        if self.stack.is_low() {
            return self.on_new_stack(|this| this.place(id));
        }
        let expr = &self.tree[id];
        match expr.kind {
            ExprKind::Local(local) => self.local(local),
            ExprKind::Deref(pointer) => Place::Memory(self.dereference(id, pointer)),
            ExprKind::Member { base, field } => {
                let record = self.object_address(base);
                match self.types.fields[field] {
                    member if member.bits.is_some() => Place::Bits(record, field),
                    member => Place::Memory(record.plus(member.offset as i64)),
                }
            }
            ExprKind::Global(global) => Place::Memory(self.global_address(global).into()),
            ExprKind::String(list) => {
                let bytes = &self.tree.strings[list.range()];
                Place::Memory(self.literal_address(bytes, self.types.align_of(expr.ty)).into())
            }
            ExprKind::CompoundLiteral { local, elements } => {
                let place = self.allocate(local);
                self.initialize_elements(place, self.tree.locals[local].ty, elements);
                place
            }
            ExprKind::ComplexPart { complex, imaginary } => match self.place(complex) {
                Place::Variables(real, other) => Place::Variable(if imaginary { other } else { real }),
                Place::Two(real, other) => Place::One(if imaginary { other } else { real }),
                Place::Memory(memory) => Place::Memory(memory.plus(i64::from(imaginary) * self.size(expr.ty))),
                place => unreachable!("{place:?} holds no complex number"),
            },
            ExprKind::Lane { vector, index } => {
                let (place, ty) = (self.place(vector), self.tree[vector].ty);
                let index = self.scalar(index);
                match place {
                    Place::Variable(vector) => Place::Lane { vector, ty, index },
                    Place::Memory(memory) => Place::Memory(self.index(memory, index, expr.ty, false)),
                    _ => {
                        let vector = self.load(place, ty);
                        self.lane(vector, ty, index).into()
                    }
                }
            }
            _ => self.value(id).into(),
        }
    }

    /// The address of an object, or of a copy of a value.
    #[inline]
    pub(super) fn object_address(&mut self, id: ExprId) -> Pointer {
        let expr = &self.tree[id];
        if let ExprKind::Deref(pointer) = expr.kind {
            return self.dereference(id, pointer);
        }
        let place = self.place(id);
        self.place_address(place, expr.ty)
    }

    #[inline]
    pub(super) fn place_address(&mut self, place: Place, ty: Type) -> Pointer {
        if let Place::Memory(memory) = place {
            return memory;
        }
        let value = self.load(place, ty);
        self.spill(value, ty)
    }

    /// Evaluates a pointer, keeping a constant offset apart.
    pub(super) fn pointer(&mut self, id: ExprId) -> Pointer {
        if self.stack.is_low() {
            return self.on_new_stack(|this| this.pointer(id));
        }
        let expr = &self.tree[id];
        match expr.kind {
            ExprKind::AddressOf(_) | ExprKind::PointerAdd { .. } if self.is_sanitized() => {
                self.checked_pointer(id, false)
            }
            ExprKind::AddressOf(object) => self.object_address(object),
            ExprKind::Convert(inner) if self.types.class(self.tree[inner].ty) == Class::Pointer => self.pointer(inner),
            ExprKind::PointerAdd { pointer, index, subtract } => {
                let (base, element) = (self.pointer(pointer), self.pointee(expr.ty));
                let Some((variable, constant)) = self.split_index(index) else {
                    let index = self.scalar(index);
                    return self.index(base, index, element, subtract);
                };
                let value = self.value(variable);
                let index = self.convert(value, self.tree[variable].ty, Type::LONG).operand();
                let moved = self.index(base, index, element, subtract);
                self.index(moved, constant, element, subtract)
            }
            _ => self.scalar(id).into(),
        }
    }

    /// An index as the sum of an expression and a small constant, where that sum cannot wrap short of 64 bits.
    #[inline]
    fn split_index(&self, index: ExprId) -> Option<(ExprId, Operand)> {
        let sum = &self.tree[if let ExprKind::Convert(inner) = self.tree[index].kind { inner } else { index }];
        let ExprKind::Binary { op: op @ (BinaryOp::Add | BinaryOp::Sub), left, right } = sum.kind else { return None };
        let ExprKind::Int(constant @ 0..=FOLDED_INDEX_LIMIT) = self.tree[right].kind else { return None };
        let is_exact = matches!(self.types.class(sum.ty), Class::Integer { bits: 64, .. })
            || sum.ty == Type::INT && !self.options.language.wrapping;
        is_exact.then(|| (left, Operand::small(if op == BinaryOp::Add { constant } else { -constant } as i16)))
    }

    pub(super) fn pointee(&self, pointer: Type) -> Type {
        self.types.pointee(pointer).unwrap_or(Type::VOID)
    }

    /// `base` moved by an `i64` count of elements.
    pub(super) fn index(&mut self, base: Pointer, index: Operand, element: Type, subtract: bool) -> Pointer {
        let stride = self.stride(element);
        let bytes = self.build.binary(Op::Mul, I64, index, stride);
        match self.build.as_integer(I64, bytes) {
            Some(bytes) => base.plus(if subtract { bytes.wrapping_neg() } else { bytes }),
            None => {
                let op = if subtract { Op::Sub } else { Op::Add };
                let moved = self.build.binary(op, I64, base.base, bytes);
                // An address that serves as the index would be taken for the object.
                let may_be_address = || {
                    stride == Operand::ONE
                        && matches!(base.base.kind(), ir::OperandKind::Value(_) | ir::OperandKind::Variable(_))
                        && !index
                            .as_value()
                            .is_some_and(|it| matches!(self.build.function.insts[it], ir::Inst::Convert { .. }))
                };
                if self.options.codegen.optimization != Optimization::Fast && !may_be_address() {
                    self.build.promise_exact(op, base.base, bytes, moved);
                }
                Pointer { base: moved, offset: base.offset }
            }
        }
    }

    #[inline]
    pub(super) fn size(&self, ty: Type) -> i64 {
        self.types.size_of(ty) as i64
    }

    /// The distance between elements, which is 1 for `void` and functions.
    #[inline]
    pub(super) fn stride(&mut self, element: Type) -> Operand {
        match self.size(element) {
            0 if matches!(self.types.class(element), Class::Void | Class::Function) => Operand::ONE,
            0 => self.run_time_size(element),
            size => self.build.integer(I64, size),
        }
    }

    pub(super) fn run_time_size(&mut self, mut ty: Type) -> Operand {
        let mut count = Operand::ONE;
        while let (TypeKind::Array { element, length }, 0) = (self.types.kind(ty), self.size(ty)) {
            let length = match length {
                Length::Known(length) => self.build.integer(I64, length as i64),
                Length::Variable(local) => {
                    let place = self.local(local);
                    self.load(place, Type::SIZE).operand()
                }
                Length::Unknown | Length::Unspecified => Operand::ZERO,
            };
            (count, ty) = (self.build.binary(Op::Mul, I64, count, length), element);
        }
        self.build.binary_with(Op::Mul, I64, count, self.size(ty))
    }

    /// `ty` has the qualifiers of the lvalue.
    #[inline]
    pub(super) fn load(&mut self, place: Place, ty: Type) -> Value {
        match place {
            Place::Variable(variable) => Value::One(variable.into()),
            Place::Memory(memory) => self.load_memory(memory, ty),
            Place::Variables(first, second) => Value::Two(first.into(), second.into()),
            Place::Bits(record, field) => self.load_bit_field(record, field, ty),
            Place::Lane { vector, ty, index } => self.lane(Value::One(vector.into()), ty, index),
            Place::One(operand) => Value::One(operand),
            Place::Two(first, second) => Value::Two(first, second),
            Place::Nowhere => Value::Void,
        }
    }

    /// [`Access::ALIGNED`] for a scalar at an aligned offset from a symbol.
    #[inline]
    fn alignment(&self, memory: Pointer, ty: Type) -> Access {
        let ir::OperandKind::Symbol(symbol) = memory.base.kind() else { return Access::empty() };
        let known = 1 << memory.offset.trailing_zeros().min(self.module.alignments[symbol].into());
        if self.size(ty) <= known && self.repr(ty) != Repr::Memory { Access::ALIGNED } else { Access::empty() }
    }

    pub(super) fn load_memory(&mut self, memory: Pointer, ty: Type) -> Value {
        if ty.is(Qualifiers::ATOMIC) {
            return self.load_atomic_object(memory, ty);
        }
        let flags = access(ty) | self.alignment(memory, ty);
        match self.repr(ty) {
            Repr::Integer(integer) => {
                let flags = if integer.signed { flags | Access::SIGNED } else { flags };
                let loaded = self.build.load(integer.memory(), flags, memory);
                // The padding of a `_BitInt` may hold anything (AAPCS64 10.1.1).
                let is_padded = u32::from(integer.bits) != integer.memory().bits() && !self.is_bool(ty);
                if is_padded { self.wrap(integer, loaded) } else { loaded }.into()
            }
            Repr::Float(loaded) | Repr::Vector(loaded) => self.build.load(loaded, flags, memory).into(),
            Repr::Wide(integer) => {
                let loaded = self.build.wide_load(flags, memory);
                self.wrap_wide(integer, loaded).into()
            }
            Repr::Complex(_) => {
                let part = self.element(ty).with(ty.qualifiers());
                let real = self.load_memory(memory, part).operand();
                Value::Two(real, self.load_memory(memory.plus(self.size(part)), part).operand())
            }
            Repr::Memory if flags.is_empty() || self.types.class(ty) == Class::Array => Value::Memory(memory),
            Repr::Memory => {
                let copy = self.temporary(ty);
                self.build.copy_memory(copy, memory, self.types.size_of(ty), flags);
                Value::Memory(copy)
            }
            Repr::Void => Value::Void,
        }
    }

    /// Returns what the place then holds, without reading it again.
    #[inline]
    pub(super) fn store(&mut self, place: Place, ty: Type, value: Value) -> Value {
        match place {
            Place::Variable(variable) => {
                let operand = value.operand();
                self.build.set(variable, operand);
                // Reading the variable instead leaves a computed value with one use, so it can be computed in place.
                return if let ir::OperandKind::Value(_) = operand.kind() {
                    Value::One(variable.into())
                } else {
                    value
                };
            }
            Place::Memory(memory) => self.store_memory(memory, ty, value),
            Place::Variables(first, second) => {
                let Wide { low, high } = value.wide();
                let high = if high == first.into() { self.build.snapshot(high) } else { high };
                self.build.set(first, low);
                self.build.set(second, high);
                return Value::Two(first.into(), second.into());
            }
            Place::Bits(record, field) => return self.store_bit_field(record, field, ty, value),
            Place::Lane { vector, ty, index } => {
                let changed = self.with_lane(vector.into(), ty, index, value);
                self.build.set(vector, changed);
            }
            Place::One(_) | Place::Two(..) => unreachable!("{place:?} is no lvalue"),
            Place::Nowhere => {}
        }
        value
    }

    pub(super) fn store_memory(&mut self, memory: Pointer, ty: Type, value: Value) {
        if ty.is(Qualifiers::ATOMIC) {
            return self.store_atomic_object(memory, ty, value);
        }
        let flags = access(ty) | self.alignment(memory, ty);
        match (self.repr(ty), value) {
            (Repr::Integer(integer), _) => self.build.store(integer.memory(), flags, memory, value.operand()),
            (Repr::Float(stored) | Repr::Vector(stored), _) => self.build.store(stored, flags, memory, value.operand()),
            (Repr::Wide(_), _) => self.build.wide_store(flags, memory, value.wide()),
            (_, Value::Two(real, imaginary)) => {
                let part = self.element(ty).with(ty.qualifiers());
                self.store_memory(memory, part, real.into());
                self.store_memory(memory.plus(self.size(part)), part, imaginary.into());
            }
            (_, Value::Memory(source)) if source != memory => {
                self.build.copy_memory(memory, source, self.types.size_of(ty), flags);
            }
            _ => {}
        }
    }

    /// A new place for a value of the type, in variables if it can be.
    pub(super) fn holder(&mut self, ty: Type) -> Place {
        self.holder_in(self.build.scope(), ty)
    }

    #[inline]
    pub(super) fn holder_in(&mut self, scope: ir::Scope, ty: Type) -> Place {
        let repr = self.repr(ty);
        let mut variable = || self.build.variable_in(scope, repr.operand_type());
        match repr {
            Repr::Integer(_) | Repr::Float(_) | Repr::Vector(_) => Place::Variable(variable()),
            Repr::Wide(_) | Repr::Complex(_) => Place::Variables(variable(), variable()),
            Repr::Memory => {
                Place::Memory(self.build.slot_in(scope, self.types.size_of(ty), self.types.align_of(ty)).into())
            }
            Repr::Void => Place::Nowhere,
        }
    }
}
