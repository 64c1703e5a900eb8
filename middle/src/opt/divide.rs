//! Spells out a division by a constant as a multiplication, so that a loop can keep the multiplier in a register.
//!
//! The selector does the same for other divisions, unless the multiplier needs a bit more than a register has.

use super::graph::Graph;
use crate::build::fold::unsigned;
use crate::ir::BinaryOp::*;
use crate::ir::Type::{I32, I64};
use crate::ir::*;
use crate::reciprocal::Reciprocal;

pub fn expand_divisions(graph: &mut Graph, block: Label) {
    if graph.blocks[block].insts.iter().all(|&value| as_division(graph, value).is_none()) {
        return;
    }
    for value in std::mem::take(&mut graph.blocks[block].insts) {
        if let Some((ty, is_signed, dividend, divisor)) = as_division(graph, value) {
            graph.point = graph.nodes[value].point;
            let mut expansion = Expansion { graph, block };
            let quotient = match ty {
                I32 => expansion.of_word(is_signed, dividend, divisor),
                _ => expansion.of_doubleword(is_signed, dividend, divisor),
            };
            graph.replace(value, quotient);
        }
        graph.blocks[block].insts.push(value);
    }
}

fn as_division(graph: &Graph, value: Value) -> Option<(Type, bool, Operand, u64)> {
    let Inst::Binary { op: op @ (SignedDiv | UnsignedDiv), ty, left, right } = graph[value] else { return None };
    let divisor = unsigned(ty, graph.as_integer(ty, right).filter(|&divisor| divisor > 2)?);
    (!divisor.is_power_of_two()).then_some((ty, op == SignedDiv, left, divisor))
}

struct Expansion<'a> {
    graph: &'a mut Graph,
    block: Label,
}

impl Expansion<'_> {
    fn binary(&mut self, op: BinaryOp, ty: Type, left: Operand, right: Operand) -> Operand {
        self.graph.append(self.block, Inst::Binary { op, ty, left, right }).into()
    }

    fn binary_with(&mut self, op: BinaryOp, ty: Type, left: Operand, right: u64) -> Operand {
        let right = self.graph.integer(ty, right as i64);
        if right == Operand::ZERO { left } else { self.binary(op, ty, left, right) }
    }

    fn widen(&mut self, is_signed: bool, value: Operand) -> Operand {
        let conversion = if is_signed { Conversion::SignExtend } else { Conversion::ZeroExtend };
        self.graph.append(self.block, Inst::Convert { conversion, from: I32, to: I64, value }).into()
    }

    /// Adds one to the quotient of a negative dividend.
    fn round_to_zero(&mut self, ty: Type, quotient: Operand, dividend: Operand) -> Operand {
        let sign = self.binary_with(SignedShiftRight, ty, dividend, (ty.bits() - 1).into());
        self.binary(Sub, ty, quotient, sign)
    }

    fn of_word(&mut self, is_signed: bool, dividend: Operand, divisor: u64) -> Operand {
        let wide = self.widen(is_signed, dividend);
        let Some(Reciprocal { multiplier, shift }) = Reciprocal::new(divisor, 32, is_signed) else {
            // With 64 bits of fraction, the error is below one step for any 32-bit dividend.
            return self.binary_with(UnsignedMulHigh, I64, wide, u64::MAX / divisor + 1);
        };
        // One instruction multiplies two words that are extended alike.
        let word = self.graph.integer(I32, multiplier as i64);
        let factor = self.widen(is_signed && multiplier >> 31 == 0, word);
        let product = self.binary(Mul, I64, wide, factor);
        let op = if is_signed { SignedShiftRight } else { UnsignedShiftRight };
        let quotient = self.binary_with(op, I64, product, (32 + shift).into());
        if is_signed { self.round_to_zero(I32, quotient, dividend) } else { quotient }
    }

    fn of_doubleword(&mut self, is_signed: bool, dividend: Operand, divisor: u64) -> Operand {
        let Some(Reciprocal { multiplier, shift }) = Reciprocal::new(divisor, 64, is_signed) else {
            // The multiplier's 65th bit adds the dividend, and halving first keeps that sum from overflowing.
            let multiplier = (u128::MAX >> (63 - divisor.ilog2())) / u128::from(divisor) + 1;
            let high = self.binary_with(UnsignedMulHigh, I64, dividend, multiplier as u64);
            let rest = self.binary(Sub, I64, dividend, high);
            let half = self.binary_with(UnsignedShiftRight, I64, rest, 1);
            let sum = self.binary(Add, I64, high, half);
            return self.binary_with(UnsignedShiftRight, I64, sum, divisor.ilog2().into());
        };
        if !is_signed {
            let high = self.binary_with(UnsignedMulHigh, I64, dividend, multiplier);
            return self.binary_with(UnsignedShiftRight, I64, high, shift.into());
        }
        let mut high = self.binary_with(SignedMulHigh, I64, dividend, multiplier);
        if multiplier >> 63 != 0 {
            // The multiplier was taken as negative, which left the upper half short by the dividend.
            high = self.binary(Add, I64, high, dividend);
        }
        let quotient = self.binary_with(SignedShiftRight, I64, high, shift.into());
        self.round_to_zero(I64, quotient, dividend)
    }
}
