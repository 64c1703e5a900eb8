//! GNU vectors. Each operation works on whole SIMD registers where the lanes allow it, and lane by lane otherwise.

use super::arithmetic::{float_op, integer_op};
use super::condition::condition;
use super::prelude::*;

const REGISTER_BYTES: u64 = 16;

impl Body<'_> {
    pub(super) fn lane_count(&self, ty: Type) -> u32 {
        if let TypeKind::Vector { lanes, .. } = self.types.kind(ty) { lanes } else { 1 }
    }

    /// A constant index within the vector. One that is out of range has no defined meaning.
    fn known_lane(&self, ty: Type, index: Operand) -> Option<u8> {
        self.build.as_integer(I64, index).map(|known| (known as u32 % self.lane_count(ty)) as u8)
    }

    /// `index` is an `i64`.
    pub(super) fn lane(&mut self, vector: Value, ty: Type, index: Operand) -> Value {
        let element = self.element(ty);
        if let (Repr::Vector(register), Some(index)) = (self.repr(ty), self.known_lane(ty, index)) {
            let lane = match self.build.as_bits(vector.operand()) {
                Some(bits) => {
                    let width = register.lane().bits();
                    let bits = bits >> (u32::from(index) * width) & u128::MAX >> (128 - width);
                    self.build.constant(register.lane().widened(), bits)
                }
                None => self.build.extract_lane(register, false, vector.operand(), index),
            };
            return match self.repr(element) {
                Repr::Integer(integer @ Integer { signed: true, .. }) => self.wrap(integer, lane),
                repr => self.build.bitcast(register.lane().widened(), repr.operand_type(), lane),
            }
            .into();
        }
        let memory = self.spill(vector, ty);
        let memory = self.index(memory, index, element, false);
        self.load_memory(memory, element)
    }

    pub(super) fn nth_lane(&mut self, vector: Value, ty: Type, index: u32) -> Value {
        let index = self.build.integer(I64, index.into());
        self.lane(vector, ty, index)
    }

    /// A lane's value as the register's lane type has it.
    fn lane_operand(&mut self, ty: Type, lane: IrType, value: Value) -> Operand {
        self.build.bitcast(self.repr(self.element(ty)).operand_type(), lane.widened(), value.operand())
    }

    /// A vector in a register, with one lane replaced.
    pub(super) fn with_lane(&mut self, vector: Operand, ty: Type, index: Operand, value: Value) -> Operand {
        let (register, element) = (self.repr(ty).operand_type(), self.element(ty));
        let Some(index) = self.known_lane(ty, index) else {
            let memory = self.spill(vector.into(), ty);
            let lane = self.index(memory, index, element, false);
            self.store_memory(lane, element, value);
            return self.load_memory(memory, ty.unqualified()).operand();
        };
        let (lane, scalar) = (register.lane(), self.lane_operand(ty, register.lane(), value));
        if let (Some(old), Some(new)) = (self.build.as_bits(vector), self.lane_bits(lane, scalar)) {
            let shift = u32::from(index) * lane.bits();
            return self.build.constant(register, old & !(u128::MAX >> (128 - lane.bits()) << shift) | new << shift);
        }
        self.build.intrinsic(Intrinsic::InsertLane(index), register, &[vector, scalar])
    }

    /// The bits of a constant lane.
    fn lane_bits(&self, lane: IrType, scalar: Operand) -> Option<u128> {
        let bits = if lane.is_integer() {
            self.build.as_integer(lane, scalar)? as u128
        } else {
            self.build.as_bits(scalar)?
        };
        Some(bits & u128::MAX >> (128 - lane.bits()))
    }

    pub(super) fn vector_of_lanes(&mut self, ty: Type, mut lane: impl FnMut(&mut Self, u32) -> Value) -> Value {
        if let Repr::Vector(_) = self.repr(ty) {
            return Value::One((0..self.lane_count(ty)).fold(Operand::ZERO, |vector, index| {
                let value = lane(self, index);
                self.with_lane(vector, ty, Operand::small(index as i16), value)
            }));
        }
        let (memory, element) = (self.temporary(ty), self.element(ty));
        for index in 0..self.lane_count(ty) {
            let value = lane(self, index);
            self.store_memory(memory.plus(i64::from(index) * self.size(element)), element, value);
        }
        Value::Memory(memory)
    }

    /// The type of the registers that hold the vector or its pieces.
    fn piece_type(&self, ty: Type) -> Option<IrType> {
        IrType::vector(self.lane_type(ty)?, self.types.size_of(ty).min(REGISTER_BYTES) as u32)
    }

    /// [`Body::piece_type`], where SIMD instructions can also compute with the lanes.
    fn computing_type(&self, ty: Type) -> Option<IrType> {
        self.piece_type(ty).filter(|_| !matches!(self.repr(self.element(ty)), Repr::Float(IrType::F16 | IrType::BF16)))
    }

    /// Computes a vector of type `ty` a register at a time, from operands of the same size whose pieces are `piece`s.
    fn by_pieces<const N: usize>(
        &mut self,
        ty: Type,
        piece: IrType,
        operands: [Value; N],
        mut compute: impl FnMut(&mut Self, [Operand; N]) -> Operand,
    ) -> Value {
        let size = self.types.size_of(ty);
        if size <= REGISTER_BYTES {
            return compute(self, operands.map(Value::operand)).into();
        }
        let (result, stored) = (self.temporary(ty), self.piece_type(ty).unwrap_or(piece));
        let sources = operands.map(|operand| self.spill(operand, ty));
        for offset in (0..size as i64).step_by(REGISTER_BYTES as usize) {
            let pieces = sources.map(|source| self.build.load(piece, Access::empty(), source.plus(offset)));
            let computed = compute(self, pieces);
            self.build.store(stored, Access::empty(), result.plus(offset), computed);
        }
        Value::Memory(result)
    }

    pub(super) fn splat(&mut self, ty: Type, value: Value) -> Value {
        let Some(piece) = self.piece_type(ty) else { return self.vector_of_lanes(ty, |_, _| value) };
        let (lane, scalar) = (piece.lane(), self.lane_operand(ty, piece.lane(), value));
        let register = match self.lane_bits(lane, scalar) {
            Some(bits) => {
                let repeated =
                    (0..piece.bits()).step_by(lane.bits() as usize).fold(0, |all, shift| all | bits << shift);
                self.build.constant(piece, repeated)
            }
            None => self.build.intrinsic(Intrinsic::Splat, piece, &[scalar]),
        };
        self.by_pieces(ty, piece, [], |_, []| register)
    }

    /// The count of a shift that moves every lane equally far.
    fn uniform_count(&self, piece: IrType, counts: Operand) -> Option<Operand> {
        let (bits, width) = (self.build.as_bits(counts)?, piece.lane().bits());
        let lane = |shift: u32| bits >> shift & u128::MAX >> (128 - width);
        let is_uniform = (0..piece.bits()).step_by(width as usize).all(|shift| lane(shift) == lane(0));
        (is_uniform && lane(0) < width.into()).then(|| Operand::small(lane(0) as i16))
    }

    pub(super) fn vector_arithmetic(&mut self, op: BinaryOp, ty: Type, left: Value, right: Value) -> Value {
        let element = self.element(ty);
        let Some(piece) = self.computing_type(ty) else {
            return self.vector_of_lanes(ty, |this, index| {
                let (left, right) = (this.nth_lane(left, ty, index), this.nth_lane(right, ty, index));
                this.arithmetic(op, element, left, right)
            });
        };
        let ir_op = if piece.lane().is_float() { float_op(op) } else { integer_op(op, self.types.is_signed(element)) };
        let shifts = matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight);
        self.by_pieces(ty, piece, [left, right], |this, [left, right]| {
            match this.uniform_count(piece, right).filter(|_| shifts) {
                Some(Operand::ZERO) => left,
                count => this.build.binary(ir_op, piece, left, count.unwrap_or(right)),
            }
        })
    }

    pub(super) fn vector_unary(&mut self, op: UnaryOp, ir_op: ir::UnaryOp, ty: Type, value: Value) -> Value {
        match self.computing_type(ty) {
            Some(piece) => self.by_pieces(ty, piece, [value], |this, [value]| this.build.unary(ir_op, piece, value)),
            None => self.vector_of_lanes(ty, |this, index| {
                let lane = this.nth_lane(value, ty, index);
                this.unary(op, this.element(ty), lane)
            }),
        }
    }

    /// Compares two vectors of type `ty`, giving a `result` with lanes of 0 or -1.
    pub(super) fn vector_compare(&mut self, op: CompareOp, ty: Type, result: Type, left: Value, right: Value) -> Value {
        let element = self.element(ty);
        if let (Some(piece), Some(mask)) = (self.computing_type(ty), self.piece_type(result)) {
            let condition = condition(op, self.repr(element));
            return self.by_pieces(result, piece, [left, right], |this, [left, right]| {
                let lanes = this.build.compare(condition, piece, left, right);
                this.build.bitcast(piece, mask, lanes)
            });
        }
        self.vector_of_lanes(result, |this, index| {
            let (left, right) = (this.nth_lane(left, ty, index), this.nth_lane(right, ty, index));
            let truth = this.compare(op, element, left, right);
            let mask = this.unary(UnaryOp::Negate, Type::INT, truth.into());
            this.convert(mask, Type::INT, this.element(result))
        })
    }
}
