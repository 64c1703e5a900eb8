//! The `__atomic` and `__sync` functions, and exclusive loads and stores.

use mcc_middle::ir::AtomicOp;

use super::super::Sema;
use super::names::AtomicFunction;
use super::{Call, Checked};
use crate::tree::{AtomicBuiltin, Builtin, ExprId, ExprKind};
use crate::types::{Class, Qualifiers, Type};

const ACQUIRE: i64 = 2;
const RELEASE: i64 = 3;
const SEQUENTIAL: i64 = 5;

const EXCHANGE: AtomicBuiltin = AtomicBuiltin::Update { op: AtomicOp::Exchange, yields_new: false };

/// Which types of object a function works on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Objects {
    Any,
    IntegersAndPointers,
    /// Scalars that fit one register.
    Words,
}

impl Sema<'_> {
    /// The pointer to the object, and the type of the object's values.
    fn atomic_object(&mut self, argument: ExprId, objects: Objects, writes: bool) -> Checked<(ExprId, Type)> {
        let pointer = self.value(argument);
        let types = &self.unit.types;
        let suits = |&ty: &Type| match (objects, types.class(ty)) {
            _ if types.size_of(ty) == 0 || writes && ty.is(Qualifiers::CONST) => false,
            (Objects::Any, class) => class != Class::Array,
            (Objects::IntegersAndPointers, class) => matches!(class, Class::Integer { .. } | Class::Pointer),
            (Objects::Words, class) => {
                matches!(class, Class::Integer { .. } | Class::Pointer | Class::Float(_)) && types.size_of(ty) <= 8
            }
        };
        let Some(ty) = types.pointee(self.type_of(self.checked(pointer)?)).filter(suits) else {
            let what = match objects {
                Objects::Any => "object of known size",
                Objects::IntegersAndPointers => "integer or pointer",
                Objects::Words => "scalar of at most 8 bytes",
            };
            return Err(self.wrong_argument(
                pointer,
                &format!("a pointer to {} {what}", if writes { "a modifiable" } else { "some" }),
            ));
        };
        Ok((pointer, ty.unqualified()))
    }

    /// A value for an object of type `ty`. Integers and pointers mix freely.
    fn atomic_value(&mut self, call: Call<'_>, index: usize, ty: Type, indirect: bool) -> Checked {
        if indirect {
            let pointer = self.atomic_buffer(call.arguments[index], ty)?;
            return Ok(self.dereference(pointer, call.position));
        }
        let value = self.value(call.arguments[index]);
        let is_word = |class| matches!(class, Class::Integer { .. } | Class::Pointer);
        if is_word(self.class_of(value)) && is_word(self.unit.types.class(ty)) {
            return Ok(self.convert(value, ty));
        }
        self.argument_as(call, index, ty)
    }

    /// A pointer to plain memory for a value of type `ty`.
    fn atomic_buffer(&mut self, argument: ExprId, ty: Type) -> Checked {
        let pointer = self.value(argument);
        let types = &self.unit.types;
        let suits =
            |&pointee: &Type| types.size_of(pointee) == types.size_of(ty) || types.class(pointee) == Class::Void;
        if types.pointee(self.type_of(self.checked(pointer)?)).filter(suits).is_none() {
            return Err(self.wrong_argument(pointer, "a pointer to something of the atomic object's size"));
        }
        let wanted = self.unit.types.pointer_to(ty);
        Ok(self.convert(pointer, wanted))
    }

    /// `*buffer = value`, without a value.
    fn deliver(&mut self, value: ExprId, buffer: ExprId, call: Call<'_>) -> Checked {
        let ty = self.type_of(value);
        let pointer = self.atomic_buffer(buffer, ty)?;
        let target = self.dereference(pointer, call.position);
        let assigned = self.expr(ExprKind::Assign { target, value }, ty, call.position);
        Ok(self.as_void(assigned))
    }

    fn order(&mut self, call: Call<'_>, index: usize) -> Checked {
        self.argument_as(call, index, Type::INT)
    }

    /// Takes the object for one of type `ty`, whatever it is.
    pub(super) fn sized_atomic_builtin(&mut self, function: AtomicFunction, ty: Type, call: Call<'_>) -> Checked {
        self.check_count(call, 1, usize::MAX)?;
        let mut arguments = call.arguments.to_vec();
        let pointer = self.argument_of(arguments[0], "a pointer", |class| class == Class::Pointer)?;
        let wanted = self.unit.types.pointer_to(ty);
        arguments[0] = self.convert(pointer, wanted);
        self.atomic_builtin(function, Call { arguments: &arguments, ..call })
    }

    pub(super) fn atomic_builtin(&mut self, function: AtomicFunction, call: Call<'_>) -> Checked {
        use AtomicFunction::*;
        let Call { arguments, position } = call;
        let emit = |sema: &mut Self, builtin, arguments: &[ExprId], ty| {
            sema.builtin(Builtin::Atomic(builtin), arguments, ty, position)
        };
        let objects = |indirect| if indirect { Objects::Any } else { Objects::IntegersAndPointers };
        // The `__sync` functions ignore further arguments.
        let (least, most) = match function {
            Synchronize => (0, usize::MAX),
            Unlock => (1, usize::MAX),
            Lock | Update { has_order: false, .. } => (2, usize::MAX),
            CompareSwap { .. } => (3, usize::MAX),
            LoadExclusive(_) => (1, 1),
            Load { indirect: false } | TestAndSet | Clear | IsLockFree | StoreExclusive(_) => (2, 2),
            Load { .. } | Store { .. } | Exchange { indirect: false } | Update { .. } => (3, 3),
            Exchange { .. } => (4, 4),
            CompareExchange { .. } => (6, 6),
        };
        self.check_count(call, least, most)?;
        match function {
            Load { indirect } => {
                let ((object, ty), order) =
                    (self.atomic_object(arguments[0], objects(indirect), false)?, self.order(call, least - 1)?);
                let loaded = emit(self, AtomicBuiltin::Load, &[object, order], ty);
                if indirect { self.deliver(loaded, arguments[1], call) } else { Ok(loaded) }
            }
            Store { indirect } | Exchange { indirect } => {
                let (object, ty) = self.atomic_object(arguments[0], objects(indirect), true)?;
                let operands = [object, self.atomic_value(call, 1, ty, indirect)?, self.order(call, least - 1)?];
                if let Store { .. } = function {
                    return Ok(emit(self, AtomicBuiltin::Store, &operands, Type::VOID));
                }
                let old = emit(self, EXCHANGE, &operands, ty);
                if indirect { self.deliver(old, arguments[2], call) } else { Ok(old) }
            }
            CompareExchange { indirect } => {
                let (object, ty) = self.atomic_object(arguments[0], objects(indirect), true)?;
                let (expected, desired) =
                    (self.atomic_buffer(arguments[1], ty)?, self.atomic_value(call, 2, ty, indirect)?);
                let operands = [
                    object,
                    expected,
                    desired,
                    self.argument_as(call, 3, Type::BOOL)?,
                    self.order(call, 4)?,
                    self.order(call, 5)?,
                ];
                Ok(emit(self, AtomicBuiltin::CompareExchange, &operands, Type::BOOL))
            }
            Update { op, yields_new, has_order } => {
                let (object, ty) = self.atomic_object(arguments[0], Objects::IntegersAndPointers, true)?;
                if self.unit.types.underlying(ty) == Type::BOOL {
                    return Err(self.wrong_argument(object, "a pointer to an integer other than `_Bool`"));
                }
                let operands = [
                    object,
                    self.atomic_value(call, 1, ty, false)?,
                    if has_order { self.order(call, 2)? } else { object },
                ];
                Ok(emit(self, AtomicBuiltin::Update { op, yields_new }, &operands[..least], ty))
            }
            CompareSwap { yields_bool } => {
                let (object, ty) = self.atomic_object(arguments[0], Objects::IntegersAndPointers, true)?;
                let operands = [object, self.atomic_value(call, 1, ty, false)?, self.atomic_value(call, 2, ty, false)?];
                Ok(emit(
                    self,
                    AtomicBuiltin::CompareSwap { yields_bool },
                    &operands,
                    if yields_bool { Type::BOOL } else { ty },
                ))
            }
            TestAndSet | Clear => {
                let pointer = self.argument_of(arguments[0], "a pointer", |class| class == Class::Pointer)?;
                let (to_byte, byte) =
                    (self.unit.types.pointer_to(Type::UNSIGNED_CHAR), i64::from(function == TestAndSet));
                let operands = [
                    self.convert(pointer, to_byte),
                    self.int(byte, Type::UNSIGNED_CHAR, position),
                    self.order(call, 1)?,
                ];
                if function == Clear {
                    return Ok(emit(self, AtomicBuiltin::Store, &operands, Type::VOID));
                }
                let old = emit(self, EXCHANGE, &operands, Type::UNSIGNED_CHAR);
                Ok(self.convert(old, Type::BOOL))
            }
            Lock => {
                let (object, ty) = self.atomic_object(arguments[0], Objects::IntegersAndPointers, true)?;
                let operands = [object, self.atomic_value(call, 1, ty, false)?, self.int(ACQUIRE, Type::INT, position)];
                Ok(emit(self, EXCHANGE, &operands, ty))
            }
            Unlock => {
                let (object, ty) = self.atomic_object(arguments[0], Objects::IntegersAndPointers, true)?;
                let operands = [object, self.folded(0, ty, position), self.int(RELEASE, Type::INT, position)];
                Ok(emit(self, AtomicBuiltin::Store, &operands, Type::VOID))
            }
            Synchronize => {
                let order = self.int(SEQUENTIAL, Type::INT, position);
                Ok(emit(self, AtomicBuiltin::ThreadFence, &[order], Type::VOID))
            }
            IsLockFree => {
                let size = self.constant_argument(arguments[0], 0, u64::MAX.into())?;
                Ok(self.int(matches!(size, 1 | 2 | 4 | 8 | 16).into(), Type::BOOL, position))
            }
            LoadExclusive(order) => {
                let (object, ty) = self.atomic_object(arguments[0], Objects::Words, false)?;
                Ok(emit(self, AtomicBuiltin::LoadExclusive(order), &[object], ty))
            }
            StoreExclusive(order) => {
                let (object, ty) = self.atomic_object(arguments[1], Objects::Words, true)?;
                let operands = [object, self.atomic_value(call, 0, ty, false)?];
                Ok(emit(self, AtomicBuiltin::StoreExclusive(order), &operands, Type::INT))
            }
        }
    }
}
