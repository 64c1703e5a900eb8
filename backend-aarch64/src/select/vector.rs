//! Operations on vectors and their lanes.

use mcc_middle::ir::{self, BinaryOp, Operand, OperandKind, Type, UnaryOp};

use super::Selector;
use crate::encode::*;
use crate::registers::{VReg, size_of_type};

/// A vector of one 64-bit lane is treated as the lower of two.
pub(super) fn shape_of(ty: Type) -> Arrangement {
    let element = size_of_type(ty.lane());
    Arrangement { element, full: ty.bytes() == 16 || element == Size::D }
}

impl Selector<'_> {
    pub(super) fn vector_binary(&mut self, to: VReg, op: BinaryOp, ty: Type, left: Operand, right: Operand) {
        let shape = shape_of(ty);
        let op = match (op, ty.lane().is_integer()) {
            (BinaryOp::ShiftLeft | BinaryOp::SignedShiftRight | BinaryOp::UnsignedShiftRight, _) => {
                return self.vector_shift(to, op, ty, left, right);
            }
            (BinaryOp::And, _) => AND_V.encode(shape.full),
            (BinaryOp::Or, _) => ORR_V.encode(shape.full),
            (BinaryOp::Xor, _) => EOR_V.encode(shape.full),
            (BinaryOp::Add, true) => ADD_V.encode(shape),
            (BinaryOp::Sub, true) => SUB_V.encode(shape),
            (BinaryOp::Mul, true) => MUL_V.encode(shape),
            (BinaryOp::Add, false) => FADD_V.encode(shape),
            (BinaryOp::Sub, false) => FSUB_V.encode(shape),
            (BinaryOp::Mul, false) => FMUL_V.encode(shape),
            (BinaryOp::FloatDiv, false) => FDIV_V.encode(shape),
            (BinaryOp::FloatMin, false) => FMINNM_V.encode(shape),
            (BinaryOp::FloatMax, false) => FMAXNM_V.encode(shape),
            _ => unreachable!("{op:?} on vectors"),
        };
        let operands = [to, self.register(ty, left), self.register(ty, right)];
        self.sink.define(op, operands);
    }

    fn vector_shift(&mut self, to: VReg, op: BinaryOp, ty: Type, value: Operand, count: Operand) {
        let shape = shape_of(ty);
        let value = self.register(ty, value);
        if let OperandKind::Immediate(amount) = count.kind() {
            let op = match (op, amount as u32 % shape.element.bits()) {
                (BinaryOp::SignedShiftRight, amount @ 1..) => SSHR_V.encode(shape, amount),
                (BinaryOp::UnsignedShiftRight, amount @ 1..) => USHR_V.encode(shape, amount),
                (_, amount) => SHL_V.encode(shape, amount),
            };
            self.sink.define(op, [to, value]);
            return;
        }
        let mut counts = self.register(ty, count);
        if op != BinaryOp::ShiftLeft {
            let positive = std::mem::replace(&mut counts, self.sink.temporary(Bank::Simd));
            self.sink.define(NEG_V.encode(shape), [counts, positive]);
        }
        self.sink
            .define(if op == BinaryOp::SignedShiftRight { SSHL_V } else { USHL_V }.encode(shape), [to, value, counts]);
    }

    pub(super) fn vector_unary(&mut self, to: VReg, op: UnaryOp, ty: Type, value: Operand) {
        let op = match op {
            UnaryOp::Negate => NEG_V.encode(shape_of(ty)),
            UnaryOp::Abs => ABS_V.encode(shape_of(ty)),
            UnaryOp::Not => NOT_V.encode(shape_of(ty).full),
            _ => unreachable!("{op:?} on vectors"),
        };
        let value = self.register(ty, value);
        self.sink.define(op, [to, value]);
    }

    pub(super) fn vector_compare(
        &mut self,
        to: VReg,
        condition: ir::Condition,
        ty: Type,
        left: Operand,
        right: Operand,
    ) {
        use ir::Condition::*;
        let shape = shape_of(ty);
        let (left, right) = (self.register(ty, left), self.register(ty, right));
        let inverts = matches!(
            condition,
            NotEqual | FloatNotLess | FloatNotLessEqual | FloatNotGreater | FloatNotGreaterEqual | Unordered
        );
        let condition = if inverts { condition.negated() } else { condition };
        let (condition, left, right) = match condition {
            SignedLess | SignedLessEqual | UnsignedLess | UnsignedLessEqual | FloatLess | FloatLessEqual => {
                (condition.swapped(), right, left)
            }
            _ => (condition, left, right),
        };
        let op = match condition {
            Equal if ty.lane().is_integer() => CMEQ_V.encode(shape),
            SignedGreater => CMGT_V.encode(shape),
            SignedGreaterEqual => CMGE_V.encode(shape),
            UnsignedGreater => CMHI_V.encode(shape),
            UnsignedGreaterEqual => CMHS_V.encode(shape),
            FloatGreater => FCMGT_V.encode(shape),
            FloatGreaterEqual => FCMGE_V.encode(shape),
            _ => FCMEQ_V.encode(shape),
        };
        if condition == Ordered {
            let left_is_number = self.sink.temporary(Bank::Simd);
            self.sink.define(op, [left_is_number, left, left]);
            self.sink.define(op, [to, right, right]);
            self.sink.define(AND_V.encode(shape.full), [to, to, left_is_number]);
        } else {
            self.sink.define(op, [to, left, right]);
        }
        if inverts {
            self.sink.define(NOT_V.encode(shape.full), [to, to]);
        }
    }

    pub(super) fn vector_multiply_add(&mut self, to: VReg, ty: Type, operands: [Operand; 3]) {
        let [first, second, addend] = operands.map(|operand| self.register(ty, operand));
        let sum = self.sink.temporary(Bank::Simd);
        self.sink.copy(ty, sum, addend);
        self.sink.update(FMLA_V.encode(shape_of(ty)), [sum, first, second]);
        self.sink.copy(ty, to, sum);
    }

    pub(super) fn splat(&mut self, to: VReg, ty: Type, scalar: Operand) {
        let op =
            if ty.lane().is_integer() { DUP_GENERAL.encode(shape_of(ty)) } else { DUP_LANE.encode(shape_of(ty), 0) };
        let scalar = self.register_or_zero(ty.lane().widened(), scalar);
        self.sink.define(op, [to, scalar]);
    }

    pub(super) fn extract_lane(&mut self, to: VReg, ty: Type, lane: u32, vector: Operand) {
        let element = shape_of(ty).element;
        let op = if ty.lane().is_integer() { UMOV.encode(element, lane) } else { DUP_SCALAR.encode(element, lane) };
        let vector = self.register(ty, vector);
        self.sink.define(op, [to, vector]);
    }

    pub(super) fn insert_lane(&mut self, to: VReg, ty: Type, lane: u32, vector: Operand, scalar: Operand) {
        let element = shape_of(ty).element;
        let op =
            if ty.lane().is_integer() { INS_GENERAL.encode(element, lane) } else { INS_LANE.encode(element, lane, 0) };
        let scalar = self.register_or_zero(ty.lane().widened(), scalar);
        self.modify(to, ty, vector, scalar, op);
    }
}
