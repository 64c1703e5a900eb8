//! Logical operations, shifts, bit-field moves and integer extensions.

use mcc_middle::ir::{Access, BinaryOp, Conversion, Inst, Operand, Type, UnaryOp};

use super::{Selector, width_of};
use crate::encode::*;
use crate::registers::{VReg, bank_of};

/// The number of bits in a mask of the form `0..01..1`.
fn low_mask_length(ty: Type, mask: i64) -> Option<u32> {
    let mask = unsigned(ty, mask);
    (mask != 0 && mask & mask.wrapping_add(1) == 0).then(|| mask.trailing_ones())
}

/// A constant of type `ty`, without its sign extension.
pub(super) fn unsigned(ty: Type, value: i64) -> u64 {
    if ty == Type::I64 { value as u64 } else { (value as u32).into() }
}

impl Selector<'_> {
    pub(super) fn logical(&mut self, to: VReg, op: BinaryOp, ty: Type, left: Operand, right: Operand) {
        if op == BinaryOp::And {
            if let (Some((word, 32, false)), _, other, _) | (_, Some((word, 32, false)), _, other) =
                (self.as_extension(ty, left), self.as_extension(ty, right), right, left)
            {
                return self.logical(to, op, Type::I32, word, other);
            }
            return match self.integer(ty, right).and_then(|mask| low_mask_length(ty, mask)) {
                Some(length) => self.extract(to, ty, false, 0, length, left),
                None => self.logical_form((AND_IMM, AND, BIC), to, ty, left, right),
            };
        }
        if let (Some((high, ShiftKind::Lsl, up)), Some((low, ShiftKind::Lsr, down)))
        | (Some((low, ShiftKind::Lsr, down)), Some((high, ShiftKind::Lsl, up))) =
            (self.as_shift(ty, left), self.as_shift(ty, right))
            && up + down == ty.bits()
        {
            let operands = [to, self.register(ty, high), self.register(ty, low)];
            self.sink.define(EXTR.encode(width_of(ty), down), operands);
            return;
        }
        self.logical_form(
            if op == BinaryOp::Or { (ORR_IMM, ORR, ORN) } else { (EOR_IMM, EOR, EON) },
            to,
            ty,
            left,
            right,
        );
    }

    /// Picks among an operation's forms: with an immediate, with a register, and with a register's complement.
    pub(super) fn logical_form(
        &mut self,
        (immediate, plain, inverted): (LogicalImmOp, ShiftedOp, ShiftedOp),
        to: VReg,
        ty: Type,
        mut left: Operand,
        mut right: Operand,
    ) {
        let width = width_of(ty);
        if let Some(mask) = self.integer(ty, right).and_then(|mask| LogicalImm::new(width, mask as u64)) {
            let left = self.register(ty, left);
            self.sink.define(immediate.encode(width, mask), [to, left]);
            return;
        }
        let is_swallowed = |operand| self.as_complement(operand).is_some() || self.as_shift(ty, operand).is_some();
        if is_swallowed(left) && !is_swallowed(right) {
            (left, right) = (right, left);
        }
        let (op, right) = self.as_complement(right).map_or((plain, right), |source| (inverted, source));
        let left = self.register_or_zero(ty, left);
        let (right, shift) = self.shifted_register(ty, right, true);
        self.sink.define(op.encode(width, shift), [to, left, right]);
    }

    fn as_complement(&self, operand: Operand) -> Option<Operand> {
        match *self.folded(operand)? {
            Inst::Unary { op: UnaryOp::Not, value, .. } => Some(value),
            _ => None,
        }
    }

    pub(super) fn shift(&mut self, to: VReg, kind: ShiftKind, ty: Type, value: Operand, count: Operand) {
        if let Some(amount) = self.integer(Type::I32, count) {
            return self.shift_by_constant(to, kind, ty, value, amount as u32 & (ty.bits() - 1));
        }
        let op = match kind {
            ShiftKind::Lsl => LSLV,
            ShiftKind::Lsr => LSRV,
            ShiftKind::Asr => ASRV,
            ShiftKind::Ror => RORV,
        };
        let count = self.low_bits(count, ty.bits().ilog2());
        let operands = [to, self.register(ty, value), self.register(Type::I32, count)];
        self.sink.define(op.encode(width_of(ty)), operands);
    }

    pub(super) fn shift_by_constant(&mut self, to: VReg, kind: ShiftKind, ty: Type, value: Operand, amount: u32) {
        let width = width_of(ty);
        if let (ShiftKind::Lsr, Some(&Inst::Unary { op: UnaryOp::SwapBytes, ty: own, value })) =
            (kind, self.folded(value))
            && (own, amount + 16) == (ty, ty.bits())
            && self.significant_bits(value) <= 16
        {
            let source = self.register(Type::I32, value);
            self.sink.define(REV16.encode(Width::W), [to, source]);
            return;
        }
        let field = self.as_extension(ty, value).or_else(|| match *self.folded(value)? {
            Inst::Binary { op: BinaryOp::And, ty: own, left, right } if own == ty => {
                Some((left, low_mask_length(ty, self.integer(ty, right)?)?, false))
            }
            _ => None,
        });
        let (op, source) = match (kind, field) {
            (ShiftKind::Lsl, Some((source, bits, signed))) => {
                (if signed { SBFM } else { UBFM }.insert(width, amount, bits.min(width.bits() - amount)), source)
            }
            (ShiftKind::Asr, Some((source, bits, true))) if amount < bits => {
                (SBFM.extract(width, amount, bits - amount), source)
            }
            (ShiftKind::Asr | ShiftKind::Lsr, Some((source, bits, false))) if amount < bits && bits < width.bits() => {
                (UBFM.extract(width, amount, bits - amount), source)
            }
            _ => (shift_imm(width, kind, amount), value),
        };
        let source = self.register(ty, source);
        self.sink.define(op, [to, source, if kind == ShiftKind::Ror { source } else { VReg::NONE }]);
    }

    /// The simplest operand whose low `bits` bits are those of this one.
    #[inline]
    pub(super) fn low_bits(&self, mut operand: Operand, bits: u32) -> Operand {
        loop {
            operand = match self.folded(operand) {
                Some(&Inst::Copy { value, .. }) => value,
                Some(&Inst::Convert {
                    conversion: Conversion::SignExtend | Conversion::ZeroExtend,
                    from,
                    value,
                    ..
                }) if from.bits() >= bits => value,
                Some(&Inst::Binary { op: BinaryOp::And, ty, left, right })
                    if self.integer(ty, right).is_some_and(|mask| mask.trailing_ones() >= bits) =>
                {
                    left
                }
                _ => return operand,
            };
        }
    }

    /// How many low bits of its 64-bit register may be set once a folded operand is selected.
    fn significant_bits(&self, operand: Operand) -> u32 {
        match self.folded(operand) {
            Some(&Inst::Load { ty, flags, .. }) if flags.contains(Access::SIGNED) => ty.bits(),
            Some(&Inst::Load { memory, .. }) => memory.bits(),
            Some(Inst::Compare { .. } | Inst::Overflows { .. }) => 1,
            Some(&Inst::Binary { op, ty, right, .. }) => match (op, self.integer(ty, right)) {
                (BinaryOp::And, Some(mask)) => 64 - unsigned(ty, mask).leading_zeros(),
                (BinaryOp::UnsignedShiftRight, Some(amount)) => ty.bits() - (amount as u32 & (ty.bits() - 1)),
                _ => ty.bits(),
            },
            Some(&Inst::ExtractBits { signed: false, width, .. }) => width.into(),
            Some(&Inst::Convert { conversion: Conversion::ZeroExtend, from, .. }) => from.bits(),
            Some(&Inst::Unary { ty, .. } | &Inst::Select { ty, .. }) => ty.bits(),
            _ => 64,
        }
    }

    /// `length` bits of `value` from bit `low` on, extended to `ty`.
    pub(super) fn extract(&mut self, to: VReg, ty: Type, signed: bool, mut low: u32, length: u32, mut value: Operand) {
        if low == 0 && self.significant_bits(value) + u32::from(signed) <= length {
            return self.compute(ty, to, value);
        }
        value = self.low_bits(value, low + length);
        match self.folded(value) {
            Some(&Inst::Load { ty: loaded, memory, flags, address, offset }) if low == 0 => {
                if let Some(narrow) =
                    Type::integer(length / 8).filter(|narrow| narrow.bits() == length && length <= memory.bits())
                {
                    let flags = if signed { flags | Access::SIGNED } else { flags - Access::SIGNED };
                    return self.load(to, ty, narrow, flags, address, offset);
                }
                if signed && memory.bits() < length && length <= loaded.bits() {
                    return self.load(to, ty, memory, flags, address, offset);
                }
            }
            Some(&Inst::Binary { ty: own, .. }) => {
                if let Some((source, ShiftKind::Lsr | ShiftKind::Asr, amount)) = self.as_shift(own, value)
                    && amount + low + length <= own.bits()
                {
                    (value, low) = (source, low + amount);
                }
            }
            _ => {}
        }
        let fits_word = low + length <= 32;
        let width = if fits_word && (!signed || ty != Type::I64) { Width::W } else { Width::X };
        let source = self.register(if fits_word { Type::I32 } else { Type::I64 }, value);
        if !signed && (low, length) == (0, 32) {
            self.sink.define(ORR.encode(Width::W, Shift::NONE), [to, VReg::ZERO, source]);
        } else {
            self.sink.define(if signed { SBFM } else { UBFM }.extract(width, low, length), [to, source]);
        }
    }

    pub(super) fn insert(&mut self, to: VReg, ty: Type, low: u32, length: u32, into: Operand, value: Operand) {
        let width = width_of(ty);
        let field = u64::MAX >> (64 - length) << low;
        let simple = match self.integer(ty, value).map(|value| (value as u64) << low & field) {
            Some(0) => LogicalImm::new(width, !field).map(|mask| AND_IMM.encode(width, mask)),
            Some(bits) if bits == field => LogicalImm::new(width, field).map(|mask| ORR_IMM.encode(width, mask)),
            _ => None,
        };
        if let Some(op) = simple {
            let into = self.register(ty, into);
            self.sink.define(op, [to, into]);
            return;
        }
        let value = self.register_or_zero(ty, self.low_bits(value, length));
        self.modify(to, ty, into, value, BFM.insert(width, low, length));
    }

    /// Computes `base`, and changes it by an instruction that reads `source` and part of its own destination.
    pub(super) fn modify(&mut self, to: VReg, ty: Type, base: Operand, source: VReg, op: Opcode) {
        let own = self.sink.registers_of(to);
        let is_safe = !own.meets(self.sink.registers_of(source)) && to != source;
        let work = if is_safe { to } else { self.sink.temporary(bank_of(ty)) };
        self.compute(ty, work, base);
        self.sink.update(op, [work, source]);
        self.sink.copy(ty, to, work);
    }
}
