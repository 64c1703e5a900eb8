//! Conversions (C17 6.3).

use super::prelude::*;

impl Body<'_> {
    #[inline]
    pub(super) fn is_bool(&self, ty: Type) -> bool {
        self.types.underlying(ty) == Type::BOOL
    }

    /// Reduces an operand to the range of an integer type.
    #[inline]
    pub(super) fn wrap(&mut self, integer: Integer, value: Operand) -> Operand {
        match integer.bits {
            32 | 64 => value,
            8 | 16 => self.build.extend(integer.memory(), I32, integer.signed, value),
            bits => self.build.extract_bits(integer.ty(), integer.signed, 0, bits, value),
        }
    }

    pub(super) fn wrap_wide(&mut self, integer: Integer, value: Wide) -> Wide {
        Wide { low: value.low, high: self.build.extract_bits(I64, integer.signed, 0, integer.bits - 64, value.high) }
    }

    #[inline]
    fn convert_integer(&mut self, value: Operand, from: Integer, to: Integer) -> Operand {
        let value = match (from.ty(), to.ty()) {
            (I32, I64) => self.build.extend(I32, I64, from.signed, value),
            // A constant is stored extended from its type.
            (I64, I32) => self.build.as_integer(I32, value).map_or(value, |known| self.build.integer(I32, known)),
            _ => value,
        };
        if to.contains(from) { value } else { self.wrap(to, value) }
    }

    #[inline]
    pub(super) fn convert(&mut self, value: Value, from: Type, to: Type) -> Value {
        match (self.repr(from), self.repr(to)) {
            (Repr::Integer(source), Repr::Integer(target)) if target.bits > 1 => {
                self.convert_integer(value.operand(), source, target).into()
            }
            _ => self.convert_rarely(value, from, to),
        }
    }

    fn convert_rarely(&mut self, value: Value, from: Type, to: Type) -> Value {
        match (self.types.class(from), self.types.class(to)) {
            (_, Class::Void) => return Value::Void,
            _ if self.types.plain(from) == self.types.plain(to) => return value,
            (Class::Vector, _) | (_, Class::Vector) => return self.reinterpret(value, from, to),
            _ if self.is_bool(to) => return self.truth(value, from).into(),
            (Class::Complex, _) | (_, Class::Complex) => return self.convert_complex(value, from, to),
            _ => {}
        }
        match (self.repr(from), self.repr(to)) {
            (Repr::Integer(source), Repr::Integer(target)) => {
                self.convert_integer(value.operand(), source, target).into()
            }
            (Repr::Wide(source), Repr::Integer(target)) => self.convert_integer(value.operand(), source, target).into(),
            (Repr::Integer(source), Repr::Wide(target)) => {
                let extended = self.build.wide_extend(source.ty(), source.signed, value.operand());
                self.wrap_wide(target, extended).into()
            }
            (Repr::Wide(_), Repr::Wide(target)) => self.wrap_wide(target, value.wide()).into(),
            (Repr::Integer(source), Repr::Float(target)) => {
                self.build.integer_to_float(source.ty(), target, source.signed, value.operand()).into()
            }
            (Repr::Wide(source), Repr::Float(target)) => {
                self.build.wide_to_float(target, source.signed, value.wide()).into()
            }
            (Repr::Float(source), Repr::Integer(target)) => {
                let converted = self.build.float_to_integer(source, target.ty(), target.signed, value.operand());
                self.wrap(target, converted).into()
            }
            (Repr::Float(source), Repr::Wide(target)) => {
                let converted = self.build.float_to_wide(source, target.signed, value.operand());
                self.wrap_wide(target, converted).into()
            }
            (Repr::Float(source), Repr::Float(target)) => {
                self.build.float_to_float(source, target, value.operand()).into()
            }
            _ => value,
        }
    }

    /// The same bits as another type of that size.
    pub(super) fn reinterpret(&mut self, value: Value, from: Type, to: Type) -> Value {
        match (self.repr(from), self.repr(to)) {
            (source, target) if source == target && !matches!(source, Repr::Complex(_)) => value,
            (Repr::Integer(_), Repr::Integer(target)) => self.wrap(target, value.operand()).into(),
            (source @ (Repr::Float(_) | Repr::Vector(_)), Repr::Integer(target)) => {
                let bits = self.build.bitcast(source.operand_type(), target.ty(), value.operand());
                self.wrap(target, bits).into()
            }
            (
                source @ (Repr::Integer(_) | Repr::Float(_) | Repr::Vector(_)),
                Repr::Float(target) | Repr::Vector(target),
            ) => self.build.bitcast(source.operand_type(), target, value.operand()).into(),
            (Repr::Float(source) | Repr::Vector(source), Repr::Wide(Integer { bits: 128, .. })) => {
                let lanes = self.build.bitcast(source, IrType::I64x2, value.operand());
                let [low, high] = [0, 1].map(|index| self.build.extract_lane(IrType::I64x2, false, lanes, index));
                Value::Two(low, high)
            }
            _ => {
                let memory = self.spill(value, from);
                self.load_memory(memory, to.unqualified())
            }
        }
    }
}
