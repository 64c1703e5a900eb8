//! Atomic operations on objects of any type.
//!
//! An aligned object of 1, 2, 4, 8 or 16 bytes is handled as the unsigned integer of that size, its *word*. Any other
//! goes to the library's `__atomic_load` and its kin.

use mcc_middle::ir::{AtomicOp, Ordering};

use super::assign::Change;
use super::prelude::*;

/// `__ATOMIC_SEQ_CST`, which the library gets whatever was asked for.
const SEQUENTIAL: (IrType, Operand) = (I32, Operand::small(5));

/// An object to be accessed atomically.
#[derive(Clone, Copy)]
pub(super) struct AtomicObject {
    pub address: Operand,
    /// Unqualified.
    pub ty: Type,
    word: Option<Type>,
}

impl Body<'_> {
    pub(super) fn atomic_object(&mut self, memory: Pointer, ty: Type) -> AtomicObject {
        let size = self.types.size_of(ty);
        let is_aligned = u64::from(self.types.align_of(ty)) >= size || self.types.is_integer(ty);
        let word = Type::integer_of_size(size, false).filter(|_| is_aligned);
        AtomicObject { address: self.build.address(memory), ty: ty.unqualified(), word }
    }

    pub(super) fn load_atomic_object(&mut self, memory: Pointer, ty: Type) -> Value {
        if self.types.class(ty) == Class::Array {
            return Value::Memory(memory);
        }
        let object = self.atomic_object(memory, ty);
        self.atomic_load(object, Ordering::AcquireRelease)
    }

    pub(super) fn store_atomic_object(&mut self, memory: Pointer, ty: Type, value: Value) {
        let object = self.atomic_object(memory, ty);
        self.atomic_store(object, value, Ordering::AcquireRelease);
    }

    /// A compound assignment to an `_Atomic` object: the old and the new value.
    pub(super) fn update_atomic_object(&mut self, memory: Pointer, ty: Type, change: Change) -> (Value, Value) {
        let (object, order) = (self.atomic_object(memory, ty), Ordering::AcquireRelease);
        let op = match change.op {
            BinaryOp::Add => Some(AtomicOp::Add),
            BinaryOp::Sub => Some(AtomicOp::Sub),
            BinaryOp::And => Some(AtomicOp::And),
            BinaryOp::Or => Some(AtomicOp::Or),
            BinaryOp::Xor => Some(AtomicOp::Xor),
            _ => None,
        };
        let operand = match self.types.class(change.computation) {
            Class::Pointer => {
                let stride = self.stride(self.pointee(ty));
                Some(self.build.binary(Op::Mul, I64, change.operand.operand(), stride).into())
            }
            Class::Integer { .. } if op.is_some() && !self.is_bool(ty) => {
                Some(self.convert(change.operand, change.operand_type, ty))
            }
            _ => None,
        };
        let old = match op.zip(operand) {
            Some((op, operand)) => self.atomic_update(object, op, operand, order),
            None => self.atomic_loop(object, order, |this, old| this.changed(old, object.ty, change)),
        };
        (old, self.changed(old, object.ty, change))
    }

    pub(super) fn atomic_load(&mut self, object: AtomicObject, order: Ordering) -> Value {
        let AtomicObject { address, ty, word } = object;
        let Some(word) = word else {
            let result = self.temporary(ty);
            self.call_atomic_library("__atomic_load", object, &[result], None);
            return self.load_memory(result, ty);
        };
        let bits = match self.repr(word) {
            Repr::Integer(_) if order == Ordering::Relaxed => {
                self.load_memory(address.into(), word.with(Qualifiers::VOLATILE))
            }
            Repr::Integer(integer) => self.build.intrinsic(Intrinsic::LoadAcquire, integer.memory(), &[address]).into(),
            _ => self.compare_exchange_word(address, word, Wide::ZERO.into(), Wide::ZERO.into(), order),
        };
        self.reinterpret(bits, word, ty)
    }

    pub(super) fn atomic_store(&mut self, object: AtomicObject, value: Value, order: Ordering) {
        let AtomicObject { address, ty, word } = object;
        match word.map(|word| (word, self.repr(word))) {
            Some((word, Repr::Integer(integer))) => {
                let bits = self.reinterpret(value, ty, word);
                if order == Ordering::Relaxed {
                    self.store_memory(address.into(), word.with(Qualifiers::VOLATILE), bits);
                } else {
                    self.build.intrinsic(Intrinsic::StoreRelease, integer.memory(), &[address, bits.operand()]);
                }
            }
            Some(_) => _ = self.atomic_update(object, AtomicOp::Exchange, value, order),
            None => {
                let source = self.spill(value, ty);
                self.call_atomic_library("__atomic_store", object, &[source], None);
            }
        }
    }

    /// Returns the old value.
    pub(super) fn atomic_update(
        &mut self,
        object: AtomicObject,
        op: AtomicOp,
        operand: Value,
        order: Ordering,
    ) -> Value {
        let AtomicObject { address, ty, word } = object;
        let Some((word, Repr::Integer(integer))) = word.map(|word| (word, self.repr(word))) else {
            return self.atomic_loop(object, order, |this, old| this.apply_atomic_op(op, ty, old, operand));
        };
        let bits = self.reinterpret(operand, ty, word).operand();
        let old = self.build.intrinsic(Intrinsic::AtomicUpdate(op, order), integer.memory(), &[address, bits]);
        self.reinterpret(old.into(), word, ty)
    }

    pub(super) fn apply_atomic_op(&mut self, op: AtomicOp, ty: Type, old: Value, operand: Value) -> Value {
        let plain = match op {
            AtomicOp::Exchange => return operand,
            AtomicOp::Add => BinaryOp::Add,
            AtomicOp::Sub => BinaryOp::Sub,
            AtomicOp::And | AtomicOp::Nand => BinaryOp::And,
            AtomicOp::Or => BinaryOp::Or,
            AtomicOp::Xor => BinaryOp::Xor,
        };
        let new = self.arithmetic(plain, ty, old, operand);
        if op == AtomicOp::Nand { self.unary(UnaryOp::Complement, ty, new) } else { new }
    }

    /// Replaces the value with what `compute` makes of it, retrying until nothing came between. Returns the old value.
    fn atomic_loop(
        &mut self,
        object: AtomicObject,
        order: Ordering,
        compute: impl FnOnce(&mut Self, Value) -> Value,
    ) -> Value {
        // The guess is kept bit for bit, padding included. A torn first guess only costs another round.
        let (guess, retry) = (self.temporary(object.ty), self.build.label());
        self.build.copy_memory(guess, object.address.into(), self.types.size_of(object.ty), Access::VOLATILE);
        self.build.place_open(retry);
        let old = self.load_memory(guess, object.ty);
        let new = compute(self, old);
        let swapped = self.atomic_compare_exchange(object, guess, new, order);
        self.build.branch_if(I32, swapped, false, retry);
        old
    }

    /// An `i32` 1 if the object held the bytes at `expected` and now holds `desired`. If not, `expected` gets its bytes.
    pub(super) fn atomic_compare_exchange(
        &mut self,
        object: AtomicObject,
        expected: Pointer,
        desired: Value,
        order: Ordering,
    ) -> Operand {
        let AtomicObject { address, ty, word } = object;
        let Some(word) = word else {
            let desired = self.spill(desired, ty);
            let swapped =
                self.call_atomic_library("__atomic_compare_exchange", object, &[expected, desired], Some(I32));
            return self.build.binary_with(Op::And, I32, swapped, 1);
        };
        let (guess, desired) = (self.load_memory(expected, word), self.reinterpret(desired, ty, word));
        let found = self.compare_exchange_word(address, word, guess, desired, order);
        let (swapped, done) = (self.compare(CompareOp::Equal, word, found, guess), self.build.label());
        self.build.branch_if(I32, swapped, true, done);
        self.store_memory(expected, word, found);
        self.build.place(done);
        swapped
    }

    /// Returns the word that was found.
    pub(super) fn compare_exchange_word(
        &mut self,
        address: Operand,
        word: Type,
        expected: Value,
        desired: Value,
        order: Ordering,
    ) -> Value {
        if let Repr::Integer(integer) = self.repr(word) {
            let operands = [address, expected.operand(), desired.operand()];
            return self.build.intrinsic(Intrinsic::CompareExchange(order), integer.memory(), &operands).into();
        }
        let (expected, desired) = (expected.wide(), desired.wide());
        let operands = [address, expected.low, expected.high, desired.low, desired.high];
        let low = self.build.intrinsic(Intrinsic::CompareExchangePair(order), I64, &operands);
        Value::Two(low, self.build.result(I64, 1))
    }

    /// Calls `name(size, object, buffers.., orders..)`. Only the one with a result takes two orders.
    fn call_atomic_library(
        &mut self,
        name: &str,
        object: AtomicObject,
        buffers: &[Pointer],
        result: Option<IrType>,
    ) -> Operand {
        let mut arguments = vec![(I64, self.build.integer(I64, self.size(object.ty))), (I64, object.address)];
        arguments.extend(buffers.iter().map(|&buffer| (I64, self.build.address(buffer))));
        arguments.push(SEQUENTIAL);
        arguments.extend(result.map(|_| SEQUENTIAL));
        self.build.call_library(name, &arguments, result)
    }
}
