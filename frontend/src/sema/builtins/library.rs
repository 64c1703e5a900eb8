//! `__builtin_X` for a library function X, and the prototypes of such functions.

use smallvec::SmallVec;

use super::super::{Sema, fold};
use super::{Call, Checked};
use crate::tree::{Builtin, ExprId, LibraryFunction};
use crate::types::{FloatKind, Qualifiers, Type};

pub(super) type Arguments = SmallVec<[ExprId; 6]>;

/// The letters of the parameters, and whether an ellipsis follows them.
fn parameters(prototype: &[u8]) -> (&[u8], bool) {
    prototype[1..].strip_suffix(b".").map_or((&prototype[1..], false), |named| (named, true))
}

impl Sema<'_> {
    fn lettered_type(&mut self, letter: u8, real: Option<FloatKind>) -> Type {
        let (types, real) = (&mut self.unit.types, real.map_or(Type::DOUBLE, Type::float));
        match letter {
            b'v' | b'!' => Type::VOID,
            b'i' => Type::INT,
            b'u' => Type::UNSIGNED,
            b'l' => Type::LONG,
            b'L' => Type::LONG_LONG,
            b'z' => Type::SIZE,
            b'p' => Type::VOID_POINTER,
            b'P' => types.pointer_to(Type::VOID.with(Qualifiers::CONST)),
            b's' => types.pointer_to(Type::CHAR),
            b'S' => types.pointer_to(Type::CHAR.with(Qualifiers::CONST)),
            b'I' => types.pointer_to(Type::INT),
            b'a' => Type::VA_LIST,
            b'Q' => Type::LONG_DOUBLE,
            b'R' => real,
            b'r' => types.pointer_to(real),
            b'C' => types.complex_of(real),
            _ => unreachable!("no type has the letter {}", char::from(letter)),
        }
    }

    /// The type that a library function has where old C declares it by calling it.
    pub(in crate::sema) fn library_type(&mut self, function: LibraryFunction) -> Type {
        let (letters, variadic) = parameters(function.prototype());
        let result = self.lettered_type(function.prototype()[0], function.real);
        let types: SmallVec<[Type; 6]> =
            letters.iter().map(|&letter| self.lettered_type(letter, function.real)).collect();
        self.unit.types.function_returning(result, &types, variadic, true)
    }

    /// The converted arguments, and the result's type.
    pub(super) fn apply_prototype(
        &mut self,
        prototype: &[u8],
        real: Option<FloatKind>,
        call: Call<'_>,
    ) -> Checked<(Arguments, Type)> {
        let (letters, variadic) = parameters(prototype);
        self.check_count(call, letters.len(), if variadic { usize::MAX } else { letters.len() })?;
        let mut arguments = Arguments::new();
        for (index, &letter) in letters.iter().enumerate() {
            let ty = self.lettered_type(letter, real);
            arguments.push(self.argument_as(call, index, ty)?);
        }
        for &argument in &call.arguments[letters.len()..] {
            let value = self.argument_of(argument, "a value", |class| class != crate::types::Class::Void)?;
            arguments.push(self.promote_argument(value));
        }
        Ok((arguments, self.lettered_type(prototype[0], real)))
    }

    pub(super) fn library_call(&mut self, function: LibraryFunction, call: Call<'_>) -> Checked {
        let (arguments, ty) = self.apply_prototype(function.prototype(), function.real, call)?;
        Ok(match self.fold_library_call(function, &arguments, ty) {
            Some(value) => self.folded(value, ty, call.position),
            None => self.builtin(Builtin::Library(function), &arguments, ty, call.position),
        })
    }

    fn fold_library_call(&self, function: LibraryFunction, arguments: &[ExprId], ty: Type) -> Option<u128> {
        let text = |index: usize| self.tree.string_at(&self.unit.types, arguments[index]);
        match function.stem() {
            "strlen" => Some(text(0)?.len() as u128),
            "strcmp" => Some(text(0)?.cmp(text(1)?) as i8 as u128),
            "abs" | "labs" | "llabs" | "imaxabs" => {
                Some(fold::wrap(self.unit.types.class(ty), (self.folded_value(arguments[0])? as i128).unsigned_abs()))
            }
            "nan" => self.fold_nan(arguments[0], ty, true),
            name => self.fold_math(name, arguments, ty),
        }
    }
}
