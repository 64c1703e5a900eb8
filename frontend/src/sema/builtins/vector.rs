//! The builtins that shuffle and convert vectors.

use mcc_middle::Position;

use super::super::Sema;
use super::{Call, Checked};
use crate::tree::{Builtin, ExprId};
use crate::types::{Type, TypeKind};

#[derive(Clone, Copy)]
struct Vector {
    value: ExprId,
    element: Type,
    lanes: u32,
}

impl Sema<'_> {
    fn vector_argument(&mut self, argument: ExprId) -> Checked<Vector> {
        let value = self.value(argument);
        match self.unit.types.kind(self.type_of(self.checked(value)?)) {
            TypeKind::Vector { element, lanes } => Ok(Vector { value, element, lanes }),
            _ => Err(self.wrong_argument(value, "a vector")),
        }
    }

    pub(super) fn shuffle(&mut self, call: Call<'_>) -> Checked {
        self.check_count(call, 2, 3)?;
        let vectors =
            call.arguments.iter().map(|&argument| self.vector_argument(argument)).collect::<Checked<Vec<_>>>()?;
        let (first, last, mask) = (vectors[0], vectors[vectors.len() - 2], vectors[vectors.len() - 1]);
        if (last.element, last.lanes) != (first.element, first.lanes) {
            return Err(self.wrong_argument(last.value, "of the same type as the first"));
        }
        if mask.lanes != first.lanes || !self.unit.types.is_integer(mask.element) {
            return Err(self.wrong_argument(mask.value, "a vector of as many integers as the first has lanes"));
        }
        let arguments: Vec<ExprId> = vectors.iter().map(|vector| vector.value).collect();
        Ok(self.builtin(Builtin::Shuffle, &arguments, self.type_of(first.value), call.position))
    }

    pub(super) fn shuffle_vector(&mut self, call: Call<'_>) -> Checked {
        self.check_count(call, 3, usize::MAX)?;
        let (first, second) = (self.vector_argument(call.arguments[0])?, self.vector_argument(call.arguments[1])?);
        if first.element != second.element {
            return Err(self.wrong_argument(second.value, "a vector with the same elements as the first"));
        }
        let lanes = call.arguments.len() - 2;
        self.check_count(call, lanes.next_power_of_two() + 2, usize::MAX)?;
        let mut arguments = vec![first.value, second.value];
        for &index in &call.arguments[2..] {
            let lane = self.constant_argument(index, -1, i128::from(first.lanes) + i128::from(second.lanes) - 1)?;
            arguments.push(self.int(lane as i64, Type::LONG, call.position));
        }
        let ty = self.unit.types.vector_of(first.element, lanes as u32);
        Ok(self.builtin(Builtin::ShuffleConstant, &arguments, ty, call.position))
    }

    pub(in crate::sema) fn convert_vector(&mut self, value: ExprId, ty: Type, position: Position) -> ExprId {
        match (self.vector_argument(value), self.unit.types.kind(ty)) {
            (Ok(source), TypeKind::Vector { lanes, .. }) if lanes == source.lanes => {
                self.builtin(Builtin::ConvertVector, &[source.value], ty, position)
            }
            (Ok(source), _) => {
                self.wrong_argument(source.value, "a vector with as many lanes as the vector type that follows")
            }
            (Err(error), _) => error,
        }
    }
}
