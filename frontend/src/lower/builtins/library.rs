//! Library functions that are expanded in place.
//!
//! A program may have declared any of them with the wrong type, so each expansion checks what it is given.

use mcc_middle::abi::CallOptions;
use mcc_middle::ir::{Likelihood, UnaryOp as Unary};

use super::super::call::{Argument, Arguments};
use super::super::prelude::*;

/// The longest `memcmp` that is one comparison of words.
const COMPARE_LIMIT: i64 = 8;

impl Body<'_> {
    pub(super) fn library_call(&mut self, function: LibraryFunction, sources: &[ExprId], ty: Type) -> Value {
        let mut arguments = Arguments::new();
        self.arguments(sources, &mut arguments);
        let function = self.unchecked_variant(function, &mut arguments).unwrap_or(function);
        let result = self
            .expand_library(function, sources, &arguments, ty)
            .unwrap_or_else(|| self.call_by_name(function, &arguments, ty));
        if !function.returns() {
            self.build.unreachable();
        }
        result
    }

    fn call_by_name(&mut self, function: LibraryFunction, arguments: &[Argument], ty: Type) -> Value {
        let symbol = function.symbol();
        let callee = self.build.library_function(match &*symbol {
            "powif" => "__powisf2",
            "powi" => "__powidf2",
            "powil" => "__powitf2",
            other => other,
        });
        self.emit_call(callee, arguments, ty, CallOptions::default())
    }

    fn known_size(&self, argument: &Argument) -> Option<i64> {
        let (Value::One(size), Repr::Integer(integer)) = (argument.value, self.repr(argument.ty)) else { return None };
        self.build.as_integer(integer.ty(), size)
    }

    /// The plain function for a `__*_chk` one whose check cannot fail, with the arguments for the check removed.
    fn unchecked_variant(&self, function: LibraryFunction, arguments: &mut Arguments) -> Option<LibraryFunction> {
        let plain = function.stem().strip_prefix("__")?.strip_suffix("_chk")?;
        let (length, check) = match plain {
            "strcpy" | "stpcpy" | "strcat" => (None, 2..3),
            "strncat" => (None, 3..4),
            "sprintf" | "vsprintf" => (None, 1..3),
            "snprintf" | "vsnprintf" => (Some(1), 2..4),
            _ if plain.ends_with("printf") => return None,
            _ => (Some(2), 3..4),
        };
        let room = self.known_size(&arguments[check.end - 1])? as u64;
        let fits = length
            .and_then(|index: usize| self.known_size(&arguments[index]))
            .is_some_and(|length| length as u64 <= room);
        // The formatting functions also take a flag, which asks for checks of the format.
        let has_flag = check.len() == 2 && self.known_size(&arguments[check.start]) != Some(0);
        if has_flag || room != u64::MAX && !fits {
            return None;
        }
        arguments.drain(check);
        LibraryFunction::named(plain.as_bytes())
    }

    pub(in crate::lower) fn expand_library(
        &mut self,
        function: LibraryFunction,
        sources: &[ExprId],
        arguments: &[Argument],
        ty: Type,
    ) -> Option<Value> {
        let prototype = function.prototype();
        let has_type = |(&letter, ty): (&u8, Type)| match (letter, self.types.class(ty)) {
            (b'p' | b'P' | b's' | b'S', class) => class == Class::Pointer,
            (b'i', class) => class == self.types.class(Type::INT),
            (b'l' | b'L' | b'z', Class::Integer { bits, .. }) => bits == 64,
            (b'R', class) => function.real.is_some_and(|real| class == self.types.class(Type::float(real))),
            (b'C', Class::Complex) => function.real.is_some_and(|real| self.element(ty) == Type::float(real)),
            (letter, class) => letter == b'v' && class == Class::Void,
        };
        let types = std::iter::once(ty).chain(arguments.iter().map(|argument| argument.ty));
        if prototype.len() != arguments.len() + 1 || !prototype.iter().zip(types).all(has_type) {
            return None;
        }
        if function.real.is_some() {
            self.expand_math(function, arguments, ty)
        } else {
            self.expand_plain(function.stem(), sources, arguments, ty)
        }
    }

    fn expand_plain(&mut self, name: &str, sources: &[ExprId], arguments: &[Argument], ty: Type) -> Option<Value> {
        let operand = |index: usize| arguments[index].value.operand();
        let pointer = |index: usize| Pointer::from(operand(index));
        let size = arguments.last().and_then(|last| self.known_size(last)).filter(|&size| size >= 0);
        Some(Value::One(match name {
            "memcpy" | "mempcpy" => {
                self.build.copy_memory(pointer(0), pointer(1), size? as u64, Access::empty());
                self.build.address(pointer(0).plus(if name == "mempcpy" { size? } else { 0 }))
            }
            "memmove" => {
                self.build.move_memory(pointer(0), pointer(1), size? as u64);
                operand(0)
            }
            "memset" => {
                self.build.fill_memory(pointer(0), operand(1), size? as u64);
                operand(0)
            }
            "memcmp" | "bcmp" => {
                self.compare_memory(pointer(0), pointer(1), size.filter(|&size| size <= COMPARE_LIMIT)? as u32)
            }
            "strlen" => {
                let length = self.tree.string_at(self.types, *sources.first()?)?.len();
                self.build.integer(I64, length as i64)
            }
            "strcpy" => {
                let text = self.tree.string_at(self.types, *sources.get(1)?)?;
                self.store_literal(pointer(0), &[text, &[0]].concat());
                operand(0)
            }
            "abs" | "labs" | "llabs" | "imaxabs" => {
                self.build.unary(Unary::Abs, self.repr(ty).operand_type(), operand(0))
            }
            "alloca" => self.alloca(operand(0), 1),
            _ => return None,
        }))
    }

    fn compare_memory(&mut self, left: Pointer, right: Pointer, size: u32) -> Operand {
        let words = [left, right].map(|memory| self.build.load_bytes(size, Access::empty(), memory));
        if size <= 1 {
            return self.build.binary(Op::Sub, I32, words[0], words[1]);
        }
        let [left, right] = words.map(|word| self.build.unary(Unary::SwapBytes, I64, word));
        let [above, below] = [Condition::UnsignedGreater, Condition::UnsignedLess]
            .map(|condition| self.build.compare(condition, I64, left, right));
        self.build.binary(Op::Sub, I32, above, below)
    }

    fn expand_math(&mut self, function: LibraryFunction, arguments: &[Argument], ty: Type) -> Option<Value> {
        let (name, float, first) = (function.stem(), self.repr(ty).operand_type(), arguments[0].value);
        let operand = |index: usize| arguments[index].value.operand();
        let unary = match name {
            "creal" | "cimag" => return Some(self.parts(first, arguments[0].ty)[usize::from(name == "cimag")]),
            "conj" => return Some(self.unary(UnaryOp::Complement, ty, first)),
            "copysign" => return Some(self.build.binary(Op::CopySign, float, operand(0), operand(1)).into()),
            "fabs" => Unary::Abs,
            _ if float == IrType::F128 => return None,
            "fmin" => return Some(self.build.binary(Op::FloatMin, float, operand(0), operand(1)).into()),
            "fmax" => return Some(self.build.binary(Op::FloatMax, float, operand(0), operand(1)).into()),
            "fma" if float != IrType::F16 => {
                return Some(self.build.intrinsic(Intrinsic::FusedMultiplyAdd, float, &[0, 1, 2].map(operand)).into());
            }
            "sqrt" if float != IrType::F16 => return Some(self.square_root(function, arguments, ty).into()),
            "sqrt" => Unary::Sqrt,
            "floor" => Unary::Floor,
            "ceil" => Unary::Ceil,
            "trunc" => Unary::Truncate,
            "round" => Unary::Round,
            "roundeven" => Unary::RoundEven,
            "rint" => Unary::Rint,
            "nearbyint" => Unary::NearbyInt,
            _ => return None,
        };
        Some(self.build.unary(unary, float, operand(0)).into())
    }

    /// The instruction, and for a negative operand the library's function as well, which sets `errno`.
    fn square_root(&mut self, function: LibraryFunction, arguments: &[Argument], ty: Type) -> Operand {
        let (float, value) = (self.repr(ty).operand_type(), arguments[0].value.operand());
        let root = self.build.unary(Unary::Sqrt, float, value);
        if self.build.symbols.name(self.build.function.symbol) == function.symbol().as_bytes() {
            return root;
        }
        let (result, done) = (self.build.variable(float), self.build.label());
        self.build.set(result, root);
        self.build.branch_expecting(Likelihood::Likely, Condition::FloatNotLess, float, value, Operand::ZERO, done);
        let reported = self.call_by_name(function, arguments, ty).operand();
        self.build.set(result, reported);
        self.build.place(done);
        result.into()
    }
}
