//! Conversions between scalar types.

use super::{Builder, fold};
use crate::ir::BinaryOp::*;
use crate::ir::Type::*;
use crate::ir::*;

/// What is known of an integer value: as a `ty`, it equals the extension of its low `bits` bits.
#[derive(Clone, Copy)]
struct Extension {
    ty: Type,
    bits: u32,
    signed: bool,
}

impl Extension {
    fn implies(self, bits: u32, signed: bool) -> bool {
        if self.signed == signed { self.bits <= bits } else { signed && self.bits < bits }
    }
}

impl Builder {
    fn known_extension(&self, operand: Operand) -> Option<Extension> {
        let OperandKind::Value(value) = operand.kind() else { return None };
        let (ty, bits, signed) = match self.function.insts[value] {
            Inst::Load { ty, memory, flags, .. } => (ty, memory.bits(), flags.contains(Access::SIGNED)),
            Inst::Compare { .. } | Inst::Overflows { .. } => (I32, 1, false),
            Inst::Convert { conversion: Conversion::SignExtend, from, to, .. } => (to, from.bits(), true),
            Inst::Convert { conversion: Conversion::ZeroExtend, from, to, .. } => (to, from.bits(), false),
            Inst::ExtractBits { ty, signed, width, .. } => (ty, width.into(), signed),
            Inst::Binary { op: And, ty, right, .. } => {
                (ty, 64 - fold::unsigned(ty, self.as_integer(ty, right)?).leading_zeros(), false)
            }
            Inst::Binary { op: op @ (SignedShiftRight | UnsignedShiftRight), ty, right, .. } => {
                (ty, ty.bits() - self.as_integer(I32, right)? as u32, op == SignedShiftRight)
            }
            _ => return None,
        };
        Some(Extension { ty, bits, signed })
    }

    /// Whether `value`, read as a `ty`, already is the extension of its low `bits` bits.
    pub(super) fn is_extended(&self, value: Operand, bits: u32, signed: bool, ty: Type) -> bool {
        self.known_extension(value).is_some_and(|known| (known.ty == I64 || ty == I32) && known.implies(bits, signed))
    }

    pub(super) fn is_boolean(&self, value: Operand) -> bool {
        self.is_extended(value, 1, false, I32)
    }

    /// Extends the low `from` bits (`i8` to `i64`) to an `i32` or `i64`. Does nothing unless `to` is the wider.
    pub fn extend(&mut self, from: Type, to: Type, signed: bool, value: Operand) -> Operand {
        if from.bytes() >= to.bytes() {
            return value;
        }
        if let Some(known) = self.as_integer(I32, value) {
            return self.integer(to, fold::extend(known, from.bits(), signed));
        }
        if self.is_extended(value, from.bits(), signed, to) || to == I64 && self.widen_load(from, signed, value) {
            return value;
        }
        if from == I32
            && let Some(Inst::Convert { conversion, from, value, .. }) = self.recent_definition(value)
            && (conversion == Conversion::ZeroExtend || conversion == Conversion::SignExtend && signed)
            && from != I32
        {
            return self.emit(Inst::Convert { conversion, from, to, value });
        }
        let conversion = if signed { Conversion::SignExtend } else { Conversion::ZeroExtend };
        self.emit(Inst::Convert { conversion, from, to, value })
    }

    /// Lets an `i32` load do the extension to `i64` itself. Its other users see the same low half.
    fn widen_load(&mut self, from: Type, signed: bool, operand: Operand) -> bool {
        let OperandKind::Value(value) = operand.kind() else { return false };
        let already_extended = self.is_extended(operand, from.bits(), signed, I32);
        let Inst::Load { ty: ty @ I32, memory, flags, .. } = &mut self.function.insts[value] else { return false };
        if *memory == I32 && from == I32 {
            flags.set(Access::SIGNED, signed);
        } else if !already_extended {
            return false;
        }
        *ty = I64;
        true
    }

    /// Any conversion; see the methods that it chooses among.
    pub fn convert(&mut self, conversion: Conversion, from: Type, to: Type, value: Operand) -> Operand {
        match conversion {
            Conversion::SignExtend => self.extend(from, to, true, value),
            Conversion::ZeroExtend => self.extend(from, to, false, value),
            Conversion::SignedToFloat => self.integer_to_float(from, to, true, value),
            Conversion::UnsignedToFloat => self.integer_to_float(from, to, false, value),
            Conversion::FloatToSigned => self.float_to_integer(from, to, true, value),
            Conversion::FloatToUnsigned => self.float_to_integer(from, to, false, value),
            Conversion::FloatToFloat => self.float_to_float(from, to, value),
            Conversion::Bitcast => self.bitcast(from, to, value),
        }
    }

    /// The same bits as another type of that size; `f16` and `bf16` pair with the low half of an `i32`.
    pub fn bitcast(&mut self, from: Type, to: Type, value: Operand) -> Operand {
        if from == to {
            return value;
        }
        let known = if from.is_integer() {
            self.as_integer(from, value).map(|known| fold::extend(known, to.bits(), false) as u64 as u128)
        } else {
            self.as_bits(value)
        };
        match known {
            Some(bits) => self.constant(to, bits),
            None => self.emit(Inst::Convert { conversion: Conversion::Bitcast, from, to, value }),
        }
    }

    /// From an `i32` or `i64` to any floating-point type.
    pub fn integer_to_float(&mut self, from: Type, to: Type, signed: bool, value: Operand) -> Operand {
        if let Some(known) = self.as_integer(from, value) {
            let exact = if signed { known.into() } else { fold::unsigned(from, known).into() };
            return self.constant(to, fold::integer_to_float(to, exact));
        }
        match to {
            F32 | F64 => {
                let conversion = if signed { Conversion::SignedToFloat } else { Conversion::UnsignedToFloat };
                self.emit(Inst::Convert { conversion, from, to, value })
            }
            F128 => {
                let names = [["__floatunsitf", "__floatsitf"], ["__floatunditf", "__floatditf"]];
                self.call_library(names[usize::from(from == I64)][usize::from(signed)], &[(from, value)], Some(to))
            }
            _ => {
                // Through a type that is exact wherever the result is finite, so as to round only once.
                let exact = if to == BF16 && from == I64 { F128 } else { F64 };
                let value = self.integer_to_float(from, exact, signed, value);
                self.float_to_float(exact, to, value)
            }
        }
    }

    /// From any floating-point type to an `i32` or `i64`, rounding towards zero.
    pub fn float_to_integer(&mut self, from: Type, to: Type, signed: bool, value: Operand) -> Operand {
        if let Some(bits) = self.as_bits(value) {
            return self.integer(to, fold::float_to_integer(from, to, signed, bits));
        }
        if from == F128 {
            let names = [["__fixunstfsi", "__fixtfsi"], ["__fixunstfdi", "__fixtfdi"]];
            return self.call_library(names[usize::from(to == I64)][usize::from(signed)], &[(from, value)], Some(to));
        }
        let (from, value) = self.promote_half(from, value);
        let conversion = if signed { Conversion::FloatToSigned } else { Conversion::FloatToUnsigned };
        self.emit(Inst::Convert { conversion, from, to, value })
    }

    /// Between any two floating-point types.
    pub fn float_to_float(&mut self, from: Type, to: Type, value: Operand) -> Operand {
        if from == to {
            return value;
        }
        if let Some(bits) = self.as_bits(value) {
            return self.constant(to, fold::float_to_float(from, to, bits));
        }
        let name = match (from, to) {
            (BF16, F32) => {
                let bits = self.bitcast(BF16, I32, value);
                let bits = self.binary_with(ShiftLeft, I32, bits, 16);
                return self.bitcast(I32, F32, bits);
            }
            (BF16, _) | (F16, BF16 | F128) => {
                let value = self.float_to_float(from, F32, value);
                return self.float_to_float(F32, to, value);
            }
            (_, BF16) => return self.round_to_bfloat(from, value),
            (F32, F128) => "__extendsftf2",
            (F64, F128) => "__extenddftf2",
            (F128, F16) => "__trunctfhf2",
            (F128, F32) => "__trunctfsf2",
            (F128, F64) => "__trunctfdf2",
            _ => return self.emit(Inst::Convert { conversion: Conversion::FloatToFloat, from, to, value }),
        };
        self.call_library(name, &[(from, value)], Some(to))
    }

    /// `f16` and `bf16` as `f32`; any other type as it is.
    pub(super) fn promote_half(&mut self, ty: Type, value: Operand) -> (Type, Operand) {
        if matches!(ty, F16 | BF16) { (F32, self.float_to_float(ty, F32, value)) } else { (ty, value) }
    }

    fn round_to_bfloat(&mut self, from: Type, value: Operand) -> Operand {
        const QUIET_BIT: i64 = 1 << 22;
        let single = self.float_to_float(from, F32, value);
        let mut bits = self.bitcast(F32, I32, single);
        if from != F32 {
            // Make the first rounding one to odd, after which the second is still correct.
            let exact = self.unary(UnaryOp::Abs, from, value);
            let rounded = self.unary(UnaryOp::Abs, F32, single);
            let rounded = self.float_to_float(F32, from, rounded);
            let too_large = self.compare(Condition::FloatGreater, from, rounded, exact);
            let inexact = self.compare(Condition::NotEqual, from, rounded, exact);
            bits = self.binary(Sub, I32, bits, too_large);
            bits = self.binary(Or, I32, bits, inexact);
        }
        let odd = self.extract_bits(I32, false, 16, 1, bits);
        let number = self.binary(Add, I32, bits, odd);
        let number = self.binary_with(Add, I32, number, 0x7fff);
        let nan = self.binary_with(Or, I32, bits, QUIET_BIT);
        let is_nan = self.compare(Condition::Unordered, F32, single, single);
        let bits = self.select(I32, is_nan, nan, number);
        let bits = self.binary_with(UnsignedShiftRight, I32, bits, 16);
        self.bitcast(I32, BF16, bits)
    }
}
