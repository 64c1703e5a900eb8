//! The builtins on integers: counts and rearrangements of bits, and checked arithmetic.

use super::super::{Sema, fold};
use super::names::OverflowForm;
use super::{Call, Checked};
use crate::tree::{BinaryOp, BitOp, Builtin, ExprId};
use crate::types::{Class, Qualifiers, Type};

fn is_integer(class: Class) -> bool {
    matches!(class, Class::Integer { .. })
}

/// `value` is extended according to its type's sign. `second` is a rotation's count, or a count's answer for zero.
fn fold_bits(op: BitOp, width: u32, value: u128, second: Option<u128>) -> u128 {
    let spare = 128 - width;
    let rotated_left = |count: u32| value << (count % width) | value >> ((width - count % width) % width);
    let count = match (op, second) {
        (BitOp::RotateLeft, Some(count)) => return rotated_left(count as u32),
        (BitOp::RotateRight, Some(count)) => return rotated_left((count as u32).wrapping_neg()),
        (BitOp::SwapBytes, _) => return value.swap_bytes() >> spare,
        (BitOp::ReverseBits, _) => return value.reverse_bits() >> spare,
        (_, Some(for_zero)) if value == 0 => return for_zero,
        (BitOp::LeadingZeros, _) => value.leading_zeros() - spare,
        (BitOp::LeadingSigns, _) => value.leading_zeros().max(value.leading_ones()) - spare - 1,
        (BitOp::TrailingZeros, _) => value.trailing_zeros().min(width),
        (BitOp::FirstSet, _) => (value.trailing_zeros() + 1) % 129,
        (BitOp::Parity, _) => value.count_ones() % 2,
        _ => value.count_ones(),
    };
    count.into()
}

impl Sema<'_> {
    pub(super) fn bit_builtin(&mut self, op: BitOp, ty: Option<Type>, call: Call<'_>) -> Checked {
        let rotates = matches!(op, BitOp::RotateLeft | BitOp::RotateRight);
        let may_default = ty.is_none() && matches!(op, BitOp::LeadingZeros | BitOp::TrailingZeros);
        self.check_count(call, 1 + usize::from(rotates), 1 + usize::from(rotates || may_default))?;
        let value = match ty {
            Some(ty) => self.argument_as(call, 0, ty)?,
            None => self.argument_of(call.arguments[0], "an unsigned integer", |class| {
                matches!(class, Class::Integer { signed: false, .. })
            })?,
        };
        let second = call.arguments.get(1).map(|_| self.argument_as(call, 1, Type::INT)).transpose()?;
        let result = if rotates || matches!(op, BitOp::SwapBytes | BitOp::ReverseBits) {
            self.type_of(value)
        } else {
            Type::INT
        };
        if let (Some(known), Class::Integer { bits, .. }) = (self.folded_value(value), self.class_of(value))
            && let second @ (None | Some(Some(_))) = second.map(|second| self.folded_value(second))
        {
            let folded = fold::wrap(self.unit.types.class(result), fold_bits(op, bits.into(), known, second.flatten()));
            return Ok(self.folded(folded, result, call.position));
        }
        let arguments = [value, second.unwrap_or(value)];
        Ok(self.builtin(Builtin::Bits(op), &arguments[..call.arguments.len()], result, call.position))
    }

    pub(super) fn overflow_builtin(&mut self, op: BinaryOp, form: OverflowForm, call: Call<'_>) -> Checked {
        let [left, right, third] = self.exactly(call)?;
        let arguments = match form {
            OverflowForm::Fixed(ty) => {
                let pointer = self.unit.types.pointer_to(ty);
                [self.argument_as(call, 0, ty)?, self.argument_as(call, 1, ty)?, self.argument_as(call, 2, pointer)?]
            }
            _ => [
                self.argument_of(left, "an integer", is_integer)?,
                self.argument_of(right, "an integer", is_integer)?,
                self.value(third),
            ],
        };
        let (types, third) = (&self.unit.types, self.checked(arguments[2])?);
        let (is_test, given) = (form == OverflowForm::Test, self.type_of(third));
        let target = if is_test { Some(given) } else { types.pointee(given) };
        let suits = |&ty: &Type| {
            types.is_integer(ty)
                && types.is_complete(ty)
                && types.underlying(ty) != Type::BOOL
                && !ty.is(Qualifiers::CONST)
        };
        let Some(target) = target.filter(suits) else {
            return Err(
                self.wrong_argument(third, if is_test { "an integer" } else { "a pointer to a modifiable integer" })
            );
        };
        if is_test && let Some(overflows) = self.fold_overflow(op, arguments[0], arguments[1], target) {
            let answer = self.int(overflows.into(), Type::BOOL, call.position);
            return Ok(self.after(&[third], answer));
        }
        Ok(self.builtin(
            if is_test { Builtin::OverflowTest(op) } else { Builtin::Overflow(op) },
            &arguments,
            Type::BOOL,
            call.position,
        ))
    }

    /// For constants whose exact result fits `i128`.
    fn fold_overflow(&self, op: BinaryOp, left: ExprId, right: ExprId, target: Type) -> Option<bool> {
        let exact = |id: ExprId| {
            Some(self.folded_value(id)? as i128)
                .filter(|&value| value >= 0 || self.unit.types.is_signed(self.type_of(id)))
        };
        let (left, right) = (exact(left)?, exact(right)?);
        let result = match op {
            BinaryOp::Add => left.checked_add(right)?,
            BinaryOp::Sub => left.checked_sub(right)?,
            _ => left.checked_mul(right)?,
        };
        Some(
            fold::wrap(self.unit.types.class(target), result as u128) != result as u128
                || result < 0 && !self.unit.types.is_signed(target),
        )
    }
}
