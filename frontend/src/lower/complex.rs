//! Complex arithmetic, with the infinities of C17 Annex G.

use mcc_middle::ir::{Passing, Shape};

use super::prelude::*;
use BinaryOp::{Add, Div, Mul, Sub};

impl Body<'_> {
    pub(super) fn parts(&mut self, value: Value, ty: Type) -> [Value; 2] {
        match value {
            Value::Memory(memory) => {
                let part = self.element(ty);
                [0, self.size(part)].map(|offset| self.load_memory(memory.plus(offset), part))
            }
            _ => [value.wide().low.into(), value.wide().high.into()],
        }
    }

    pub(super) fn make_complex(&mut self, ty: Type, [real, imaginary]: [Value; 2]) -> Value {
        if let (Value::One(real), Value::One(imaginary)) = (real, imaginary) {
            return Value::Two(real, imaginary);
        }
        let (memory, part) = (self.temporary(ty), self.element(ty));
        self.store_memory(memory, part, real);
        self.store_memory(memory.plus(self.size(part)), part, imaginary);
        Value::Memory(memory)
    }

    /// One of the types is complex, and `to` is not `bool`.
    pub(super) fn convert_complex(&mut self, value: Value, from: Type, to: Type) -> Value {
        let (real, imaginary, from) = self.split_operand((value, from));
        if self.types.class(to) != Class::Complex {
            return self.convert(real, from, to);
        }
        let part = self.element(to);
        let real = self.convert(real, from, part);
        let imaginary = match imaginary {
            Some(imaginary) => self.convert(imaginary, from, part),
            None => self.zero(part),
        };
        self.make_complex(to, [real, imaginary])
    }

    /// The real part, the imaginary part if there is one, and their type.
    fn split_operand(&mut self, (value, ty): (Value, Type)) -> (Value, Option<Value>, Type) {
        if self.types.class(ty) != Class::Complex {
            return (value, None, ty);
        }
        let [real, imaginary] = self.parts(value, ty);
        (real, Some(imaginary), self.element(ty))
    }

    pub(super) fn complex_unary(&mut self, op: UnaryOp, ty: Type, value: Value) -> Value {
        let ([real, imaginary], part) = (self.parts(value, ty), self.element(ty));
        let real = if op == UnaryOp::Negate { self.unary(op, part, real) } else { real };
        let imaginary = self.unary(UnaryOp::Negate, part, imaginary);
        self.make_complex(ty, [real, imaginary])
    }

    /// An `i32` 1 where both parts are equal, else 0.
    pub(super) fn complex_equal(&mut self, ty: Type, left: Value, right: Value) -> Operand {
        let (left, right, part) = (self.parts(left, ty), self.parts(right, ty), self.element(ty));
        let [real, imaginary] = [0, 1].map(|index| self.compare(CompareOp::Equal, part, left[index], right[index]));
        self.build.binary(Op::And, I32, real, imaginary)
    }

    /// Computes `(a + bi) op (c + di)`, where one operand may be real.
    pub(super) fn complex_arithmetic(
        &mut self,
        op: BinaryOp,
        ty: Type,
        left: (Value, Type),
        right: (Value, Type),
    ) -> Value {
        let ((a, b, part), (c, d, _)) = (self.split_operand(left), self.split_operand(right));
        let parts = match (op, b, d) {
            (Mul, Some(b), Some(d)) => self.complex_product(part, [a, b, c, d]),
            (Div, _, Some(d)) => {
                let b = b.unwrap_or_else(|| self.zero(part));
                self.complex_quotient(part, [a, b, c, d])
            }
            _ => {
                let real = self.arithmetic(op, part, a, c);
                let imaginary = match (op, b, d) {
                    (_, Some(b), Some(d)) => self.arithmetic(op, part, b, d),
                    (Mul | Div, Some(b), None) => self.arithmetic(op, part, b, c),
                    (Mul, None, Some(d)) => self.arithmetic(op, part, a, d),
                    (Sub, None, Some(d)) => self.unary(UnaryOp::Negate, part, d),
                    _ => b.or(d).unwrap_or_else(|| self.zero(part)),
                };
                [real, imaginary]
            }
        };
        self.make_complex(ty, parts)
    }

    /// `a * b op c * d`.
    fn cross(&mut self, part: Type, [a, b]: [Value; 2], op: BinaryOp, [c, d]: [Value; 2]) -> Value {
        let (left, right) = (self.arithmetic(Mul, part, a, b), self.arithmetic(Mul, part, c, d));
        self.arithmetic(op, part, left, right)
    }

    fn complex_product(&mut self, part: Type, operands @ [a, b, c, d]: [Value; 4]) -> [Value; 2] {
        let repr = self.repr(part);
        if let Repr::Float(float @ (IrType::F16 | IrType::BF16 | IrType::F128)) = repr {
            return self.complex_helper(["__mulsc3", "__muldc3", "__multc3"], float, operands);
        }
        let product = [self.cross(part, [a, c], Sub, [b, d]), self.cross(part, [a, d], Add, [b, c])];
        let Repr::Float(float) = repr else { return product };
        // A NaN may stand for an infinity, which the helper recovers.
        let (result, done) = (product.map(|_| self.build.variable(float)), self.build.label());
        let set = |this: &mut Self, parts: [Value; 2]| {
            result.into_iter().zip(parts).for_each(|(variable, part)| this.build.set(variable, part.operand()));
        };
        set(self, product);
        self.build.branch_expecting(
            ir::Likelihood::Likely,
            Condition::Ordered,
            float,
            result[0].into(),
            result[1].into(),
            done,
        );
        let recovered = self.complex_helper(["__mulsc3", "__muldc3", "__multc3"], float, operands);
        set(self, recovered);
        self.build.place(done);
        result.map(|variable| Value::One(variable.into()))
    }

    fn complex_quotient(&mut self, part: Type, operands @ [a, b, c, d]: [Value; 4]) -> [Value; 2] {
        if let Repr::Float(float) = self.repr(part) {
            return self.complex_helper(["__divsc3", "__divdc3", "__divtc3"], float, operands);
        }
        // Narrow parts compute as `int`, as which they are already held.
        let wide = if self.types.size_of(part) < 4 { Type::INT } else { part };
        let norm = self.cross(wide, [c, c], Add, [d, d]);
        [self.cross(wide, [a, c], Add, [b, d]), self.cross(wide, [b, c], Sub, [a, d])].map(|numerator| {
            let quotient = self.arithmetic(Div, wide, numerator, norm);
            self.convert(quotient, wide, part)
        })
    }

    /// Calls the routine for `float`, `double` or `long double` parts.
    fn complex_helper(&mut self, [single, double, quad]: [&str; 3], part: IrType, operands: [Value; 4]) -> [Value; 2] {
        let (name, ty) = match part {
            IrType::F128 => (quad, part),
            IrType::F64 => (double, part),
            _ => (single, IrType::F32),
        };
        let operands = operands.map(|operand| self.build.float_to_float(part, ty, operand.operand()));
        let (callee, passing) = (self.build.library_function(name), Passing::scalar(ty));
        let real =
            self.build.call(callee, &[passing; 4], &operands, Passing { count: 2, shape: Shape::Struct, ..passing });
        [real, self.build.result(ty, 1)].map(|result| self.build.float_to_float(ty, part, result).into())
    }
}
