//! Vector arithmetic. What NEON lacks is done lane by lane.

use super::Builder;
use crate::ir::BinaryOp::*;
use crate::ir::*;

impl Builder {
    pub(super) fn vector_binary(&mut self, op: BinaryOp, ty: Type, left: Operand, right: Operand) -> Operand {
        let lane = ty.lane();
        if !matches!((op, lane), (SignedDiv | UnsignedDiv | SignedRem | UnsignedRem, _) | (Mul, Type::I64)) {
            return self.emit(Inst::Binary { op, ty, left, right });
        }
        let signed = matches!(op, SignedDiv | SignedRem);
        (0..(ty.bytes() / lane.bytes()) as u8).fold(left, |result, index| {
            let left = self.extract_lane(ty, signed, left, index);
            let right = self.extract_lane(ty, signed, right, index);
            let scalar = self.binary(op, lane.widened(), left, right);
            self.intrinsic(Intrinsic::InsertLane(index), ty, &[result, scalar])
        })
    }

    /// One lane of a vector; a narrow integer is extended to `i32`.
    pub fn extract_lane(&mut self, ty: Type, signed: bool, vector: Operand, index: u8) -> Operand {
        let lane = self.intrinsic(Intrinsic::ExtractLane(index), ty, &[vector]);
        if signed && ty.lane().is_integer() { self.extend(ty.lane(), Type::I32, true, lane) } else { lane }
    }
}
