//! Rules for conversions. Most extensions that C asks for change nothing, or nothing that is looked at.

use super::Simplifier;
use crate::build::fold;
use crate::ir::Conversion::*;
use crate::ir::Type::{I32, I64};
use crate::ir::*;

/// Bounds the work on each operand.
const MOST_PEELED: usize = 4;

impl Simplifier<'_> {
    pub(super) fn is_readable(&self, ty: Type, operand: Operand) -> bool {
        ty == I32 || operand.as_value().is_none_or(|value| self.graph.nodes[value].ty == I64)
    }

    /// The simplest operand that reads the same as an integer of type `ty`.
    #[inline]
    pub(super) fn read_as(&mut self, ty: Type, operand: Operand) -> Operand {
        match operand.kind() {
            OperandKind::Value(value) if ty == I32 && self.graph.nodes[value].ty == I64 => self.low_bits(operand, 32),
            OperandKind::Constant(constant) => self.graph.constant(ty, self.graph.function.constants[constant]),
            _ => operand,
        }
    }

    /// The simplest operand with the same low bits. It may be an `i32` if no more than 32 are wanted.
    pub(super) fn low_bits(&self, mut operand: Operand, bits: u32) -> Operand {
        for _ in 0..MOST_PEELED {
            operand = match self.graph.definition(operand) {
                Some(Inst::Convert { conversion: SignExtend | ZeroExtend, from, value, .. }) if from.bits() >= bits => {
                    value
                }
                Some(Inst::InsertBits { low, into, .. }) if u32::from(low) >= bits => into,
                Some(Inst::Binary { op: BinaryOp::And, ty, left, right })
                    if self.graph.as_integer(ty, right).is_some_and(|mask| mask.trailing_ones() >= bits) =>
                {
                    left
                }
                _ => break,
            };
        }
        operand
    }

    /// Does nothing unless `to` is the wider.
    pub(super) fn extend(&mut self, from: Type, to: Type, signed: bool, value: Operand) -> Operand {
        let conversion = if signed { SignExtend } else { ZeroExtend };
        if from.bytes() < to.bytes() { self.make(Inst::Convert { conversion, from, to, value }) } else { value }
    }

    pub(super) fn convert(
        &mut self,
        conversion: Conversion,
        from: Type,
        to: Type,
        value: &mut Operand,
    ) -> Option<Operand> {
        let bits = match conversion {
            SignExtend | ZeroExtend => return self.extension(conversion == SignExtend, from, to, value),
            Bitcast => return self.bitcast(from, to, *value),
            SignedToFloat => fold::integer_to_float(to, self.graph.as_integer(from, *value)?.into()),
            UnsignedToFloat => {
                fold::integer_to_float(to, fold::unsigned(from, self.graph.as_integer(from, *value)?).into())
            }
            FloatToSigned | FloatToUnsigned => {
                fold::float_to_integer(from, to, conversion == FloatToSigned, self.graph.as_bits(*value)?) as u128
            }
            FloatToFloat => fold::float_to_float(from, to, self.graph.as_bits(*value)?),
        };
        Some(self.graph.constant(to, bits))
    }

    fn extension(&mut self, signed: bool, from: Type, to: Type, operand: &mut Operand) -> Option<Operand> {
        if let Some(known) = self.graph.as_integer(I32, *operand) {
            return Some(self.graph.integer(to, fold::extend(known, from.bits(), signed)));
        }
        let (value, source) = (*operand, self.low_bits(*operand, from.bits()));
        for candidate in [source, value] {
            if self.is_readable(to, candidate) && self.graph.bits(to, candidate).fits(from.bits(), signed) {
                return Some(candidate);
            }
        }
        let bits = self.graph.bits(I32, value);
        if to == I64 && self.widen_load(value, from, signed) {
            return Some(value);
        }
        if from == I32
            && let Some(Inst::Convert { conversion, from, to: I32, value }) = self.graph.definition(value)
            && (conversion == ZeroExtend || conversion == SignExtend && signed)
        {
            return Some(self.make(Inst::Convert { conversion, from, to, value }));
        }
        if signed && bits.ones >> (from.bits() - 1) & 1 == 0 {
            return Some(self.extend(from, to, false, value));
        }
        if from != I32 && bits.fits(from.bits(), signed) && source == value {
            return Some(self.extend(I32, to, signed, value));
        }
        *operand = source;
        None
    }

    /// Lets an `i32` load do an extension to `i64` itself. Its other users see the same low half.
    fn widen_load(&mut self, operand: Operand, from: Type, signed: bool) -> bool {
        // An edge would have to copy it into an `i32`.
        let Some(value) = operand.as_value().filter(|&value| !self.graph.nodes[value].is_argument) else {
            return false;
        };
        let Inst::Load { ty: ty @ I32, memory, flags, .. } = &mut self.graph[value] else { return false };
        let extends_alike =
            if flags.contains(Access::SIGNED) { signed } else { !signed || memory.bits() < from.bits() };
        if *memory == I32 && from == I32 {
            flags.set(Access::SIGNED, signed);
        } else if memory.bits() > from.bits() || !extends_alike {
            return false;
        }
        *ty = I64;
        self.graph.nodes[value].ty = I64;
        self.graph.nodes[value].bits = self.graph.infer_bits(&self.graph[value]);
        true
    }

    fn bitcast(&mut self, from: Type, to: Type, value: Operand) -> Option<Operand> {
        let known = match from.is_integer() {
            true => {
                self.graph.as_integer(from, value).map(|known| fold::extend(known, to.bits(), false) as u64 as u128)
            }
            false => self.graph.as_bits(value),
        };
        if let Some(bits) = known {
            return Some(self.graph.constant(to, bits));
        }
        match self.graph.definition(value)? {
            Inst::Convert { conversion: Bitcast, from: original, value, .. } if from.bytes() == to.bytes() => {
                (original == to).then_some(value)
            }
            _ => None,
        }
    }

    pub(super) fn splat(&mut self, ty: Type, operands: List) -> Option<Operand> {
        let lane = self.graph.function.operands[operands.range()][0];
        (lane == Operand::ZERO).then(|| self.graph.constant(ty, 0))
    }
}
