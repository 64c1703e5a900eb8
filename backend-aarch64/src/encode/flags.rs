//! What an integer instruction that is already encoded does with the flags (Arm ARM, "A64 instruction set encoding").

use super::{Condition, Opcode, ZR};

/// Bits 29 and 30: `S` and `op` of an addition, or `opc` of a logical operation.
const SETS_FLAGS: u32 = 1 << 29;
const SUBTRACTS: u32 = 1 << 30;
const RD: u32 = 31;
const RN: u32 = 31 << 5;
const RM: u32 = 31 << 16;
const WIDTH: u32 = 1 << 31;

impl Opcode {
    /// Bits 28 to 23.
    fn class(self) -> u32 {
        self.0 >> 23 & 0b111111
    }

    fn adds_immediate(self) -> bool {
        self.class() == 0b100010
    }

    fn adds(self) -> bool {
        self.adds_immediate() || self.class() >> 1 == 0b01011
    }

    fn is_logical(self) -> bool {
        self.class() == 0b100100 || self.class() >> 1 == 0b01010
    }

    /// Whether this is `cmp`, `cmn` or `tst`.
    pub fn only_compares(self) -> bool {
        self.0 & RD == ZR as u32 && (self.adds() || self.is_logical()) && !self.keeps_flags()
    }

    /// False for any instruction but the common ones that write at most `rd`.
    fn keeps_flags(self) -> bool {
        let is_selection = self.0 >> 21 & 0b1111_1111 == 0b1101_0100;
        let moves_bits = matches!(self.class(), 0b100101 | 0b100110);
        self.adds() && self.0 & SETS_FLAGS == 0
            || self.is_logical() && self.0 & (SETS_FLAGS | SUBTRACTS) != SETS_FLAGS | SUBTRACTS
            || is_selection
            || moves_bits
    }

    /// Whether a comparison would give the same flags again after this instruction, as far as that is evident.
    pub fn preserves(self, comparison: Opcode) -> bool {
        let is_branch = self.0 >> 24 == 0b0101_0100 || self.0 >> 26 & 0b11111 == 0b01101;
        let has_second = comparison.class() >> 5 == 0;
        let written = self.0 & RD;
        is_branch
            || self.keeps_flags()
                && written << 5 != comparison.0 & RN
                && !(has_second && written << 16 == comparison.0 & RM)
    }

    /// This instruction in its form that sets the flags, if that can stand for a comparison which follows it, and the
    /// condition to use in place of `wanted`.
    pub fn absorbing(self, comparison: Opcode, wanted: Condition) -> Option<(Opcode, Condition)> {
        use Condition::*;
        let is_and = self.is_logical() && self.0 & (SETS_FLAGS | SUBTRACTS) == 0;
        if !(is_and || self.adds() && self.keeps_flags()) || self.0 & RD == ZR as u32 {
            return None;
        }
        let setting = Opcode(self.0 | if is_and { SETS_FLAGS | SUBTRACTS } else { SETS_FLAGS });
        if setting.0 | RD == comparison.0 {
            return self.preserves(comparison).then_some((setting, wanted));
        }
        let with_zero = super::SUBS_IMM.encode(super::Width::W, super::AddImm::ZERO).rd(ZR).rn((self.0 & RD) as u8);
        let condition = match wanted {
            _ if comparison.0 != with_zero.0 | self.0 & WIDTH => return None,
            Eq | Ne => wanted,
            Lt => Mi,
            Ge => Pl,
            // A logical operation clears V, as the comparison would.
            Gt | Le if is_and => wanted,
            _ => return None,
        };
        Some((setting, condition))
    }
}
