//! Classifying floating-point values. The tests read the bits, so they raise no exception.

use super::super::prelude::*;

/// The top of a value's representation, with the sign shifted out: its exponent, then its fraction.
struct Magnitude {
    ty: IrType,
    bits: Operand,
    exponent_bits: u32,
    is_negative: Operand,
}

impl Body<'_> {
    fn magnitude(&mut self, id: ExprId) -> Magnitude {
        let (source, value) = (self.tree[id].ty, self.value(id));
        let float = self.repr(source).operand_type();
        let (ty, exponent_bits) = match float {
            IrType::F16 => (I32, 5),
            IrType::BF16 | IrType::F32 => (I32, 8),
            IrType::F64 => (I64, 11),
            _ => (I64, 15),
        };
        let (top, rest) = match float {
            IrType::F128 => {
                let wide = self.reinterpret(value, source, Type::UNSIGNED_INT128).wide();
                (wide.high, wide.low)
            }
            _ => {
                let bits = self.build.bitcast(float, ty, value.operand());
                (self.build.binary_with(Op::ShiftLeft, ty, bits, (ty.bits() - float.bits()).into()), Operand::ZERO)
            }
        };
        let is_negative = self.build.binary_with(Op::UnsignedShiftRight, ty, top, i64::from(ty.bits()) - 1);
        // Of the fraction's lower half it only matters whether it is zero, which fits the bit that the shift frees.
        let (shifted, sticky) = (self.build.binary_with(Op::ShiftLeft, ty, top, 1), self.build.truth(I64, rest));
        let sticky = self.build.extend(I32, ty, false, sticky);
        Magnitude { ty, bits: self.build.binary(Op::Or, ty, shifted, sticky), exponent_bits, is_negative }
    }

    fn test_magnitude(&mut self, test: FloatTest, magnitude: &Magnitude) -> Operand {
        let Magnitude { ty, bits, exponent_bits, is_negative } = *magnitude;
        let least_normal = 1i64 << (ty.bits() - exponent_bits);
        let (infinity, quiet_bit) = (-least_normal, least_normal >> 1);
        let (start, condition, limit) = match test {
            FloatTest::SignBit => return is_negative,
            FloatTest::Nan => (0, Condition::UnsignedGreater, infinity),
            FloatTest::Infinite | FloatTest::InfiniteSign => (0, Condition::Equal, infinity),
            FloatTest::Finite => (0, Condition::UnsignedLess, infinity),
            FloatTest::Zero => (0, Condition::Equal, 0),
            FloatTest::Signaling => (infinity + 1, Condition::UnsignedLess, quiet_bit - 1),
            FloatTest::Normal => (least_normal, Condition::UnsignedLess, infinity - least_normal),
            FloatTest::Subnormal => (1, Condition::UnsignedLess, least_normal - 1),
        };
        let (distance, limit) = (self.build.binary_with(Op::Sub, ty, bits, start), self.build.integer(ty, limit));
        let holds = self.build.compare(condition, ty, distance, limit);
        if test != FloatTest::InfiniteSign {
            return holds;
        }
        let negated = self.build.unary(ir::UnaryOp::Negate, I32, holds);
        self.build.select(I32, is_negative, negated, holds)
    }

    pub(super) fn classify(&mut self, test: FloatTest, id: ExprId) -> Operand {
        if let (FloatTest::Nan, Repr::Float(ty @ (IrType::F32 | IrType::F64))) = (test, self.repr(self.tree[id].ty)) {
            // The one test for which a comparison is shorter; it raises an exception only for a signalling NaN.
            let value = self.scalar(id);
            return self.build.compare(Condition::Unordered, ty, value, value);
        }
        let magnitude = self.magnitude(id);
        self.test_magnitude(test, &magnitude)
    }

    pub(super) fn float_class(&mut self, arguments: &[ExprId]) -> Operand {
        let answers: [Operand; 5] = std::array::from_fn(|index| self.scalar(arguments[index]));
        let magnitude = self.magnitude(arguments[5]);
        let tests = [FloatTest::Nan, FloatTest::Infinite, FloatTest::Normal, FloatTest::Subnormal];
        tests.into_iter().zip(answers).fold(answers[4], |otherwise, (test, answer)| {
            let holds = self.test_magnitude(test, &magnitude);
            self.build.select(I32, holds, answer, otherwise)
        })
    }

    pub(super) fn quiet_comparison(&mut self, builtin: Builtin, arguments: &[ExprId]) -> Operand {
        let ty = self.repr(self.tree[arguments[0]].ty).operand_type();
        let (left, right) = (self.scalar(arguments[0]), self.scalar(arguments[1]));
        if builtin == Builtin::Unordered {
            return self.build.compare(Condition::Unordered, ty, left, right);
        }
        let ordered = self.build.compare(Condition::Ordered, ty, left, right);
        let holds = if let Builtin::QuietCompare(op) = builtin {
            // The IR's ordering comparisons signal, so they must not see a NaN.
            let real = self.tree[arguments[0]].ty;
            let zero = self.zero(real).operand();
            let [left, right] = [left, right].map(|operand| self.build.select(ty, ordered, operand, zero).into());
            self.compare(op, real, left, right)
        } else {
            self.build.compare(Condition::NotEqual, ty, left, right)
        };
        self.build.binary(Op::And, I32, ordered, holds)
    }
}
