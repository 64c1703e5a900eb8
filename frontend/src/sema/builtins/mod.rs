//! Calls of builtin functions: checks their arguments, folds what is constant, and leaves the rest to lowering.

mod atomic;
mod errors;
mod float;
mod generic;
mod integer;
mod library;
mod names;
mod vector;

use mcc_middle::{Optimization, Position};

pub use names::{BuiltinFunction, lookup};

use super::Sema;
use super::assign::Purpose;
use super::evaluate::Constant;
use crate::tree::{Builtin, ExprId, ExprKind, List};
use crate::types::{Class, Type, TypeKind};

/// The checked call, or the expression that stands for an error.
type Checked<T = ExprId> = Result<T, ExprId>;

/// The deepest frame that `__builtin_frame_address` is asked for in earnest.
const DEEPEST_FRAME: i128 = 0xffff;

#[derive(Clone, Copy)]
struct Call<'a> {
    /// Not yet converted.
    arguments: &'a [ExprId],
    position: Position,
}

impl Sema<'_> {
    #[inline(never)]
    pub(super) fn builtin_call(
        &mut self,
        function: BuiltinFunction,
        arguments: &[ExprId],
        position: Position,
    ) -> ExprId {
        if let Some(&wrong) = arguments.iter().find(|&&argument| self.is_error(argument)) {
            return wrong;
        }
        let call = Call { arguments, position };
        let checked = match function {
            BuiltinFunction::Library(function) => self.library_call(function, call),
            BuiltinFunction::Prototyped(builtin, prototype) => self.prototyped_builtin(builtin, prototype, call),
            BuiltinFunction::Special(special) => self.special_builtin(special, call),
            BuiltinFunction::Bits(op, ty) => self.bit_builtin(op, ty, call),
            BuiltinFunction::Overflow(op, form) => self.overflow_builtin(op, form, call),
            BuiltinFunction::Float(function, kind) => self.float_builtin(function, kind, call),
            BuiltinFunction::Atomic(function) => self.atomic_builtin(function, call),
            BuiltinFunction::SizedAtomic(function, ty) => self.sized_atomic_builtin(function, ty, call),
        };
        checked.unwrap_or_else(|error| error)
    }

    fn builtin(&mut self, builtin: Builtin, arguments: &[ExprId], ty: Type, position: Position) -> ExprId {
        let arguments = List::append(&mut self.tree.expr_lists, arguments);
        self.expr(ExprKind::Builtin { builtin, arguments }, ty, position)
    }

    fn check_count(&mut self, call: Call<'_>, least: usize, most: usize) -> Checked<()> {
        match call.arguments.len() {
            given if given < least => Err(self.fail(super::errors::too_few_arguments(call.position, least, given))),
            given if given > most => {
                Err(self.fail(super::errors::too_many_arguments(self.position_of(call.arguments[most]), most, given)))
            }
            _ => Ok(()),
        }
    }

    fn exactly<const N: usize>(&mut self, call: Call<'_>) -> Checked<[ExprId; N]> {
        self.check_count(call, N, N)?;
        Ok(std::array::from_fn(|index| call.arguments[index]))
    }

    fn checked(&self, expr: ExprId) -> Checked {
        if self.is_error(expr) { Err(expr) } else { Ok(expr) }
    }

    /// An argument, converted as for a parameter of that type.
    fn argument_as(&mut self, call: Call<'_>, index: usize, ty: Type) -> Checked {
        let argument = call.arguments[index];
        let converted =
            self.convert_as_if_assigned(argument, ty, Purpose::Argument { number: index + 1, callee: argument });
        self.checked(converted)
    }

    /// The value of an argument, whose class must suit; `wanted` describes those that do.
    fn argument_of(&mut self, argument: ExprId, wanted: &str, suits: impl Fn(Class) -> bool) -> Checked {
        let value = self.value(argument);
        if suits(self.class_of(self.checked(value)?)) { Ok(value) } else { Err(self.wrong_argument(value, wanted)) }
    }

    fn wrong_argument(&mut self, value: ExprId, wanted: &str) -> ExprId {
        self.fail(errors::argument_type(self.position_of(value), wanted, self.spell_type_of(value)))
    }

    fn constant_argument(&mut self, argument: ExprId, least: i128, most: i128) -> Checked<i128> {
        match self.integer_constant(argument) {
            Some(value) if (least..=most).contains(&value) => Ok(value),
            Some(_) => Err(self.fail(errors::argument_range(self.position_of(argument), least, most))),
            None => Err(self.error_expr(self.position_of(argument))),
        }
    }

    /// `result`, after the effects of `discarded`.
    fn after(&mut self, discarded: &[ExprId], result: ExprId) -> ExprId {
        discarded.iter().rfold(result, |result, &operand| match self.folded_value(operand) {
            Some(_) => result,
            None => self.comma(operand, result, self.position_of(result)),
        })
    }

    fn as_void(&mut self, expr: ExprId) -> ExprId {
        self.expr(ExprKind::Convert(expr), Type::VOID, self.position_of(expr))
    }

    fn prototyped_builtin(&mut self, builtin: Builtin, prototype: &str, call: Call<'_>) -> Checked {
        let (arguments, ty) = self.apply_prototype(prototype.as_bytes(), None, call)?;
        match builtin {
            Builtin::Expect if self.folded_value(arguments[0]).is_some() => {
                return Ok(self.after(&arguments[1..], arguments[0]));
            }
            Builtin::SetJump => self.body.calls_returns_twice = true,
            _ => {}
        }
        Ok(self.builtin(builtin, &arguments, ty, call.position))
    }

    fn special_builtin(&mut self, special: names::Special, call: Call<'_>) -> Checked {
        use names::Special::*;
        let Call { arguments, position } = call;
        Ok(match special {
            VaStart => {
                // C23 drops the second argument, which was never needed.
                self.check_count(call, 1, 2)?;
                let function =
                    self.current_function().and_then(|id| self.unit.types.function(self.unit.globals[id].ty));
                if !function.is_some_and(|function| function.variadic) {
                    return Err(self.fail(errors::not_variadic(position)));
                }
                let list = self.list_argument(arguments[0])?;
                let address = self.address_of(list, position);
                self.builtin(Builtin::VaStart, &[self.checked(address)?], Type::VOID, position)
            }
            VaEnd => {
                let [list] = self.exactly(call)?;
                let list = self.list_argument(list)?;
                self.as_void(list)
            }
            VaCopy => {
                let [to, from] = self.exactly(call)?;
                let (to, from) = (self.list_argument(to)?, self.list_argument(from)?);
                let copied = self.assign(to, from, position);
                self.as_void(copied)
            }
            ExpectWithProbability => {
                self.check_count(call, 3, 3)?;
                self.argument_as(call, 2, Type::DOUBLE)?;
                return self.prototyped_builtin(Builtin::Expect, "lll", Call { arguments: &arguments[..2], position });
            }
            Prefetch => {
                self.check_count(call, 1, 3)?;
                let address = self.argument_of(arguments[0], "a pointer", |class| {
                    matches!(class, Class::Pointer | Class::Integer { .. })
                })?;
                let address = self.convert(address, Type::VOID_POINTER);
                let write = arguments.get(1).map_or(Ok(0), |&write| self.constant_argument(write, 0, 1))? == 1;
                let locality =
                    arguments.get(2).map_or(Ok(3), |&locality| self.constant_argument(locality, 0, 3))? as u8;
                self.builtin(Builtin::Prefetch { write, locality }, &[address], Type::VOID, position)
            }
            AssumeAligned => {
                self.check_count(call, 2, 3)?;
                let pointer = self.argument_of(arguments[0], "a pointer", |class| class == Class::Pointer)?;
                let pointer = self.cast_value(pointer, Type::VOID_POINTER, position);
                self.after(&arguments[1..], pointer)
            }
            SameAddress => {
                self.check_count(call, 1, 1)?;
                let pointer = self.argument_as(call, 0, Type::VOID_POINTER)?;
                self.rvalue(pointer)
            }
            IsConstant => {
                let [operand] = self.exactly(call)?;
                self.constant_query(operand, position)
            }
            ChooseExpr => {
                let [condition, then, otherwise] = self.exactly(call)?;
                let is_true = self.constant_argument(condition, i128::MIN, i128::MAX)? != 0;
                let (after, last) = if is_true { (then, otherwise) } else { (condition, then) };
                self.withdraw_warnings(after, last);
                if is_true { then } else { otherwise }
            }
            ClassifyType => {
                let [operand] = self.exactly(call)?;
                self.int(self.type_class(self.type_of(operand)), Type::INT, position)
            }
            ObjectSize => {
                let [pointer, kind] = self.exactly(call)?;
                let pointer = self.argument_of(pointer, "a pointer", |class| {
                    matches!(class, Class::Pointer | Class::Integer { .. })
                })?;
                let kind = self.constant_argument(kind, 0, 3)?;
                self.builtin(
                    Builtin::ObjectSize { of_member: kind & 1 != 0, at_least: kind & 2 != 0 },
                    &[pointer],
                    Type::SIZE,
                    position,
                )
            }
            AllocaWithAlign => {
                let [_, align] = self.exactly(call)?;
                let (size, bits) = (self.argument_as(call, 0, Type::SIZE)?, self.constant_argument(align, 8, 1 << 30)?);
                if bits.count_ones() != 1 {
                    return Err(self.wrong_argument(align, "a power of two"));
                }
                self.builtin(
                    Builtin::Alloca { align_log2: (bits / 8).ilog2() as u8 },
                    &[size],
                    Type::VOID_POINTER,
                    position,
                )
            }
            FrameAddress | ReturnAddress => {
                let [level] = self.exactly(call)?;
                let level = self.constant_argument(level, 0, DEEPEST_FRAME)?;
                let level = self.int(level as i64, Type::INT, position);
                let builtin = if special == FrameAddress { Builtin::FrameAddress } else { Builtin::ReturnAddress };
                self.builtin(builtin, &[level], Type::VOID_POINTER, position)
            }
            FunctionName => {
                self.check_count(call, 0, 0)?;
                let name = self.current_function().and_then(|global| self.unit.globals[global].name);
                let text = name.map_or(Vec::new(), |name| self.spelling(name).to_vec());
                let string = self.made_up_string(&text, position);
                self.value(string)
            }
            TypeGeneric => return self.type_generic_call(call),
            Shuffle => return self.shuffle(call),
            ShuffleVector => return self.shuffle_vector(call),
        })
    }

    fn list_argument(&mut self, list: ExprId) -> Checked {
        if self.unit.types.plain(self.type_of(list)) == Type::VA_LIST {
            return Ok(list);
        }
        Err(self.fail(super::errors::not_a_va_list(self.position_of(list), self.spell_type_of(list))))
    }

    /// `__builtin_constant_p`. As with GCC, it sees variables and the arguments of an inlined call only under optimisation.
    fn constant_query(&mut self, operand: ExprId, position: Position) -> ExprId {
        let value = if self.class_of(operand) == Class::Array { operand } else { self.value(operand) };
        let is_constant = self.string_text(value).is_some()
            || matches!(self.evaluate(value), Some(Constant::Number(_) | Constant::Complex(_)));
        if !is_constant && self.current_function().is_some() && self.options.codegen.optimization != Optimization::Fast
        {
            return self.builtin(Builtin::IsConstant, &[value], Type::INT, position);
        }
        self.int(is_constant.into(), Type::INT, position)
    }

    /// GCC's number for the type of an argument, after its promotions.
    fn type_class(&self, ty: Type) -> i64 {
        match (self.unit.types.kind(ty), self.unit.types.class(ty)) {
            (TypeKind::BitInt { .. }, _) => 18,
            (TypeKind::Record(record), _) => 12 + i64::from(self.unit.types.records[record].is_union),
            (_, Class::Integer { .. }) => 1,
            (_, Class::Pointer | Class::Array | Class::Function) => 5,
            (_, Class::Float(_)) => 8,
            (_, Class::Complex) => 9,
            (_, Class::Vector) => 19,
            _ => 0,
        }
    }
}
