//! The builtins on floating-point values: special constants, classification, comparison, and folded math.

use rustc_apfloat::ieee::Quad;
use rustc_apfloat::{Float, Round};

use super::super::{Sema, fold};
use super::names::FloatFunction;
use super::{Call, Checked};
use crate::literal::{self, Number};
use crate::tree::{Builtin, CompareOp, ExprId, ExprKind, FloatTest};
use crate::types::{Class, FloatFormat, FloatKind, Type};

/// The bits of the least normal value, which are also the lowest bit of the exponent.
fn least_normal(format: FloatFormat) -> u128 {
    1 << match format {
        FloatFormat::Brain => 7,
        FloatFormat::Half => 10,
        FloatFormat::Single => 23,
        FloatFormat::Double => 52,
        FloatFormat::Quad => 112,
    }
}

fn infinity(format: FloatFormat) -> u128 {
    fold::sign_bit(format) - least_normal(format)
}

fn fold_test(test: FloatTest, format: FloatFormat, bits: u128) -> i64 {
    let (is_negative, magnitude) = (bits & fold::sign_bit(format) != 0, bits & !fold::sign_bit(format));
    let (least_normal, infinity) = (least_normal(format), infinity(format));
    let holds = match test {
        FloatTest::Nan => magnitude > infinity,
        FloatTest::Signaling => (infinity + 1..infinity + least_normal / 2).contains(&magnitude),
        FloatTest::Infinite | FloatTest::InfiniteSign => magnitude == infinity,
        FloatTest::Finite => magnitude < infinity,
        FloatTest::Normal => (least_normal..infinity).contains(&magnitude),
        FloatTest::Subnormal => (1..least_normal).contains(&magnitude),
        FloatTest::Zero => magnitude == 0,
        FloatTest::SignBit => is_negative,
    };
    if test == FloatTest::InfiniteSign && is_negative { -i64::from(holds) } else { holds.into() }
}

impl Sema<'_> {
    fn format_of(&self, ty: Type) -> Option<FloatFormat> {
        if let Class::Float(format) = self.unit.types.class(ty) { Some(format) } else { None }
    }

    fn real_argument(&mut self, argument: ExprId) -> Checked {
        self.argument_of(argument, "a real floating value", |class| matches!(class, Class::Float(_)))
    }

    fn tested(&self, test: FloatTest, value: ExprId) -> Option<i64> {
        Some(fold_test(test, self.format_of(self.type_of(value))?, self.folded_value(value)?))
    }

    pub(super) fn float_builtin(
        &mut self,
        function: FloatFunction,
        kind: Option<FloatKind>,
        call: Call<'_>,
    ) -> Checked {
        let (position, ty) = (call.position, kind.map_or(Type::DOUBLE, Type::float));
        Ok(match function {
            FloatFunction::Infinity => {
                self.check_count(call, 0, 0)?;
                self.folded(self.format_of(ty).map_or(0, infinity), ty, position)
            }
            FloatFunction::SignalingNan => {
                let [payload] = self.exactly(call)?;
                let payload = self.value(payload);
                let bits = self
                    .fold_nan(payload, ty, false)
                    .ok_or_else(|| self.wrong_argument(payload, "a string literal that is empty or a number"))?;
                self.folded(bits, ty, position)
            }
            FloatFunction::Test(test) => {
                let [value] = self.exactly(call)?;
                let value = if kind.is_some() { self.argument_as(call, 0, ty)? } else { self.real_argument(value)? };
                match self.tested(test, value) {
                    Some(answer) => self.int(answer, Type::INT, position),
                    None => self.builtin(Builtin::Classify(test), &[value], Type::INT, position),
                }
            }
            FloatFunction::Class => {
                let mut arguments: [ExprId; 6] = self.exactly(call)?;
                for (index, answer) in arguments[..5].iter_mut().enumerate() {
                    *answer = self.argument_as(call, index, Type::INT)?;
                }
                arguments[5] = self.real_argument(arguments[5])?;
                let classes =
                    [FloatTest::Nan, FloatTest::Infinite, FloatTest::Normal, FloatTest::Subnormal, FloatTest::Zero];
                match classes.iter().position(|&test| self.tested(test, arguments[5]) == Some(1)) {
                    Some(class) => self.rvalue(arguments[class]),
                    None => self.builtin(Builtin::FloatClass, &arguments, Type::INT, position),
                }
            }
            FloatFunction::Complex => {
                let [real, imaginary] = self.exactly(call)?;
                let (real, imaginary) = (self.real_argument(real)?, self.real_argument(imaginary)?);
                if !self.unit.types.compatible(self.type_of(real), self.type_of(imaginary)) {
                    return Err(self.wrong_argument(imaginary, "of the same type as the real part"));
                }
                let ty = self.unit.types.complex_of(self.type_of(real));
                self.expr(ExprKind::MakeComplex { real, imaginary }, ty, position)
            }
            FloatFunction::Compare(_) | FloatFunction::Unordered | FloatFunction::LessOrGreater => {
                self.quiet_comparison(function, call)?
            }
        })
    }

    fn quiet_comparison(&mut self, function: FloatFunction, call: Call<'_>) -> Checked {
        let is_real = |class| matches!(class, Class::Float(_) | Class::Integer { .. });
        let [left, right] = self.exactly(call)?;
        let (left, right) =
            (self.argument_of(left, "a real value", is_real)?, self.argument_of(right, "a real value", is_real)?);
        let ty = self.common_type(left, right);
        if self.format_of(ty).is_none() {
            return Err(self.wrong_argument(left, "a real floating value, unless the other is"));
        }
        let (left, right, class) = (self.convert(left, ty), self.convert(right, ty), self.unit.types.class(ty));
        let (builtin, either, is_negated) = match function {
            FloatFunction::Compare(op) => (Builtin::QuietCompare(op), [op, op], false),
            FloatFunction::Unordered => (Builtin::Unordered, [CompareOp::Less, CompareOp::GreaterEqual], true),
            _ => (Builtin::LessOrGreater, [CompareOp::Less, CompareOp::Greater], false),
        };
        Ok(match self.folded_value(left).zip(self.folded_value(right)) {
            Some((left, right)) => {
                let holds = either.iter().any(|&op| fold::compare(op, class, left, right)) != is_negated;
                self.int(holds.into(), Type::INT, call.position)
            }
            None => self.builtin(builtin, &[left, right], Type::INT, call.position),
        })
    }

    /// The NaN whose payload a string literal spells.
    pub(super) fn fold_nan(&self, payload: ExprId, ty: Type, is_quiet: bool) -> Option<u128> {
        let (text, format) = (self.tree.string_at(&self.unit.types, payload)?, self.format_of(ty)?);
        let payload = match text.first() {
            None => 0,
            Some(b'0'..=b'9') if let Ok(Number::Integer(integer)) = literal::number(text) => integer.value,
            _ => return None,
        };
        let quiet_bit = least_normal(format) / 2;
        Some(
            infinity(format)
                | match payload % quiet_bit {
                    payload if is_quiet => quiet_bit | payload,
                    // Some bit must set it apart from infinity.
                    0 => quiet_bit / 2,
                    payload => payload,
                },
        )
    }

    /// Only what is exact, or is rounded the same way on every host.
    pub(super) fn fold_math(&self, name: &str, arguments: &[ExprId], ty: Type) -> Option<u128> {
        let (format, types, value) = (self.format_of(ty)?, &self.unit.types, self.folded_value(*arguments.first()?)?);
        let sign = fold::sign_bit(format);
        let rounding = match (name, format) {
            ("fabs", _) => return Some(value & !sign),
            ("copysign", _) => return Some(value & !sign | self.folded_value(arguments[1])? & sign),
            _ if fold_test(FloatTest::Nan, format, value) == 1 => return None,
            ("sqrt", FloatFormat::Single) if value <= sign => {
                return Some(f32::from_bits(value as u32).sqrt().to_bits().into());
            }
            ("sqrt", FloatFormat::Double) if value <= sign => {
                return Some(f64::from_bits(value as u64).sqrt().to_bits().into());
            }
            ("floor", _) => Round::TowardNegative,
            ("ceil", _) => Round::TowardPositive,
            ("trunc", _) => Round::TowardZero,
            ("round", _) => Round::NearestTiesToAway,
            _ => return None,
        };
        let exact = Quad::from_bits(fold::convert(types, value, ty, Type::LONG_DOUBLE));
        Some(fold::convert(types, exact.round_to_integral(rounding).value.to_bits(), Type::LONG_DOUBLE, ty))
    }
}
