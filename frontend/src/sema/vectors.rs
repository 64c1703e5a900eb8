//! Operators on GNU vector types.

use mcc_middle::Position;

use super::Sema;
use crate::tree::{CompareOp, ExprId, ExprKind};
use crate::types::{Class, Type, TypeKind};

impl Sema<'_> {
    /// The vector type of an operation on two vectors of one shape, or on a vector and a scalar that suits its lanes.
    pub(super) fn vector_computation_type(&self, takes_floats: bool, left: ExprId, right: ExprId) -> Option<Type> {
        let types = &self.unit.types;
        let (vector, other) = if self.class_of(left) == Class::Vector { (left, right) } else { (right, left) };
        let (ty, other) = (self.type_of(vector), self.type_of(other));
        let lane = types.element(ty)?;
        let suits = match (types.class(other), types.class(lane)) {
            (Class::Integer { .. }, _) | (Class::Float(_), Class::Float(_)) => true,
            (Class::Vector, _) => types.element(other).is_some_and(|other_lane| {
                types.size_of(other) == types.size_of(ty)
                    && types.size_of(other_lane) == types.size_of(lane)
                    && types.is_integer(other_lane) == types.is_integer(lane)
            }),
            _ => false,
        };
        (suits && (takes_floats || types.is_integer(lane))).then_some(ty)
    }

    pub(super) fn compare_vectors(&mut self, op: CompareOp, left: ExprId, right: ExprId, position: Position) -> ExprId {
        let Some(mut ty) = self.vector_computation_type(true, left, right) else {
            return self.invalid_operands(op.spelling(), left, right, position);
        };
        let types = &self.unit.types;
        // Where one side's lanes are unsigned, so is the comparison.
        if let Some(lane) = types.element(self.type_of(right))
            && types.is_integer(lane)
            && !types.is_signed(lane)
        {
            ty = self.type_of(right);
        }
        let TypeKind::Vector { element, lanes } = types.kind(ty) else { unreachable!("a vector type") };
        let mask_lane = Type::integer_of_size(types.size_of(element), true).unwrap_or(Type::INT);
        let mask = self.unit.types.vector_of(mask_lane, lanes);
        let (left, right) = (self.operand_for(left, ty), self.operand_for(right, ty));
        self.expr(ExprKind::Compare { op, left, right }, mask, position)
    }
}
