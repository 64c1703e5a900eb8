//! The `__atomic` and `__sync` functions, and exclusive loads and stores.

use mcc_middle::ir::Ordering;

use super::super::prelude::*;

impl Body<'_> {
    /// An order that is not constant is the strongest.
    fn ordering(&mut self, id: ExprId) -> Ordering {
        let order = self.scalar(id);
        match self.build.as_integer(I32, order) {
            Some(0) => Ordering::Relaxed,
            Some(1 | 2) => Ordering::Acquire,
            Some(3) => Ordering::Release,
            _ => Ordering::AcquireRelease,
        }
    }

    fn fence(&mut self, order: Ordering) {
        self.build.intrinsic(Intrinsic::Fence(order), I32, &[]);
    }

    pub(super) fn atomic_builtin(&mut self, builtin: AtomicBuiltin, arguments: &[ExprId]) -> Value {
        match builtin {
            AtomicBuiltin::ThreadFence => {
                let order = self.ordering(arguments[0]);
                self.fence(order);
            }
            AtomicBuiltin::SignalFence => {
                self.effect(arguments[0]);
                self.fence(Ordering::Relaxed);
            }
            AtomicBuiltin::ClearExclusive => _ = self.build.intrinsic(Intrinsic::ClearExclusive, I32, &[]),
            _ => return self.atomic_access(builtin, arguments[0], &arguments[1..]),
        }
        Value::Void
    }

    fn atomic_access(&mut self, builtin: AtomicBuiltin, pointer: ExprId, rest: &[ExprId]) -> Value {
        let memory = self.pointer(pointer);
        let object = self.atomic_object(memory, self.pointee(self.tree[pointer].ty));
        let (address, ty) = (object.address, object.ty);
        // The checker allows what needs a word only on types that have one.
        let word = Type::integer_of_size(self.types.size_of(ty), false).unwrap_or(ty);
        let width = IrType::integer(self.types.size_of(ty) as u32).unwrap_or(I64);
        match (builtin, rest) {
            (AtomicBuiltin::Load, &[order]) => {
                let order = self.ordering(order);
                self.atomic_load(object, order)
            }
            (AtomicBuiltin::Store, &[value, order]) => {
                let (value, order) = (self.value(value), self.ordering(order));
                self.atomic_store(object, value, order);
                Value::Void
            }
            (AtomicBuiltin::Update { op, yields_new }, &[operand, ref order @ ..]) => {
                let (operand, order) = (self.value(operand), order.first().map(|&order| self.ordering(order)));
                let old = self.atomic_update(object, op, operand, order.unwrap_or(Ordering::AcquireRelease));
                if order.is_none() {
                    self.fence(Ordering::AcquireRelease);
                }
                if yields_new { self.apply_atomic_op(op, ty, old, operand) } else { old }
            }
            (AtomicBuiltin::CompareExchange, &[expected, desired, weak, success, failure]) => {
                let (expected, desired) = (self.pointer(expected), self.value(desired));
                self.effect(weak);
                let order = match (self.ordering(success), self.ordering(failure)) {
                    (order, Ordering::Relaxed) => order,
                    (Ordering::Relaxed | Ordering::Acquire, Ordering::Acquire) => Ordering::Acquire,
                    _ => Ordering::AcquireRelease,
                };
                self.atomic_compare_exchange(object, expected, desired, order).into()
            }
            (AtomicBuiltin::CompareSwap { yields_bool }, &[expected, desired]) => {
                let [expected, desired] = [expected, desired].map(|operand| {
                    let value = self.value(operand);
                    self.reinterpret(value, ty, word)
                });
                let found = self.compare_exchange_word(address, word, expected, desired, Ordering::AcquireRelease);
                self.fence(Ordering::AcquireRelease);
                if yields_bool {
                    self.compare(CompareOp::Equal, word, found, expected).into()
                } else {
                    self.reinterpret(found, word, ty)
                }
            }
            (AtomicBuiltin::LoadExclusive(order), []) => {
                let bits = self.build.intrinsic(Intrinsic::LoadExclusive(order), width, &[address]);
                self.reinterpret(bits.into(), word, ty)
            }
            (AtomicBuiltin::StoreExclusive(order), &[value]) => {
                let value = self.value(value);
                let bits = self.reinterpret(value, ty, word).operand();
                self.build.intrinsic(Intrinsic::StoreExclusive(order), width, &[address, bits]).into()
            }
            _ => unreachable!("{builtin:?} has the wrong arguments"),
        }
    }
}
