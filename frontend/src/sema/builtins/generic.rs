//! `__builtin_tgmath(functions.., arguments..)`, which calls the function that suits the arguments (C23 7.27).

use super::super::Sema;
use super::{Call, Checked, errors};
use crate::tree::ExprId;
use crate::types::{Class, FloatKind, FunctionType, Type, TypeKind};

impl Sema<'_> {
    fn candidate(&mut self, function: ExprId) -> Checked<FunctionType> {
        let (types, ty) = (&self.unit.types, self.type_of(function));
        let found = types.function(types.pointee(ty).unwrap_or(ty));
        let suits = |function: &FunctionType| function.prototyped && !function.variadic && function.parameters.len > 0;
        found
            .filter(suits)
            .ok_or_else(|| self.wrong_argument(function, "a function with a prototype and fixed parameters"))
    }

    /// The real type of a floating type, and whether that is complex.
    fn floating_kind(&self, ty: Type) -> Option<(FloatKind, bool)> {
        match self.unit.types.kind(ty) {
            TypeKind::Float(kind) => Some((kind, false)),
            TypeKind::Complex(part) => {
                Some((self.floating_kind(part).map_or(FloatKind::Double, |(kind, _)| kind), true))
            }
            _ => None,
        }
    }

    pub(super) fn type_generic_call(&mut self, call: Call<'_>) -> Checked {
        self.check_count(call, 3, usize::MAX)?;
        let first = self.candidate(call.arguments[0])?;
        let count = first.parameters.len as usize;
        self.check_count(call, count + 2, usize::MAX)?;
        let (functions, arguments) = call.arguments.split_at(call.arguments.len() - count);
        let candidates = functions.iter().map(|&function| self.candidate(function)).collect::<Checked<Vec<_>>>()?;
        let types = &self.unit.types;
        let parameter = |function: FunctionType, index: usize| types.parameters(function).get(index).copied();
        let generic: Vec<usize> = (0..count)
            .filter(|&index| candidates.iter().any(|&other| parameter(other, index) != parameter(first, index)))
            .collect();

        // An integer counts as `double`, or as the `_Float64` to which a function with a `_FloatN` result narrows.
        let narrows =
            candidates.iter().all(|other| other.result == first.result) && self.floating_kind(first.result).is_some();
        let is_interchange =
            narrows && !matches!(types.plain(first.result), Type::FLOAT | Type::DOUBLE | Type::LONG_DOUBLE);
        let for_integers = (if is_interchange { FloatKind::Float64 } else { FloatKind::Double }, false);
        let kinds =
            generic.iter().map(|&index| self.floating_kind(self.type_of(arguments[index])).unwrap_or(for_integers));
        let wanted = kinds.reduce(|left, right| (left.0.max(right.0), left.1 || right.1));

        let offered = |function: FunctionType| self.floating_kind(parameter(function, *generic.first()?)?);
        let all_complex = candidates.iter().all(|&function| offered(function).is_some_and(|(_, complex)| complex));
        let width = |kind: FloatKind| match types.class(Type::float(kind)) {
            Class::Float(format) => format.bytes(),
            _ => 0,
        };
        let find = |suits: &dyn Fn(FloatKind, FloatKind) -> bool| {
            let (kind, complex) = wanted?;
            candidates.iter().position(|&function| {
                offered(function).is_some_and(|own| own.1 == (complex || all_complex) && suits(own.0, kind))
            })
        };
        let chosen = find(&|own, kind| own == kind).or_else(|| find(&|own, kind| width(own) >= width(kind)));
        let chosen = chosen.ok_or_else(|| self.fail(errors::no_generic_match(call.position)))?;
        Ok(self.call_with(functions[chosen], arguments, call.position))
    }
}
