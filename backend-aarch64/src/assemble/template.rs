//! The operands of an extended `asm` statement: their constraints, and their spelling in its template.

use super::Result;
use crate::Error;
use crate::emit::Target;
use crate::encode::{AddImm, Bank, LogicalImm, Width, move_imm};
use crate::syntax::{self, Argument, Word};

/// Starts the stand-in name of an operand that is an address; the operand's index in a list follows.
pub(super) const ADDRESS_MARKER: u8 = 1;

/// What an operand has become.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Substitute {
    /// Number 31 is the zero register.
    General(u8),
    StackPointer,
    Simd(u8),
    /// The memory that this general register points to; number 31 is the stack pointer.
    Memory(u8),
    Integer(i64),
    Float(f64),
    /// A symbol or a label, plus an offset.
    Address(Target, i64),
}

/// The register that a clobber or a register variable names. The stack pointer is general register 31.
pub fn register_named(name: &str) -> Option<(Bank, u8)> {
    let name = name.trim_start_matches(['%', '#']);
    let numbered =
        |prefixes: &[char], limit| name.strip_prefix(prefixes)?.parse().ok().filter(|&number| number < limit);
    match syntax::register(Word::new(name.as_bytes())?) {
        Some(Argument::General(register)) if register.number < 31 || register.is_sp => {
            Some((Bank::General, register.number))
        }
        Some(Argument::Scalar(number, _)) => Some((Bank::Simd, number)),
        _ => numbered(&['r'], 31)
            .map(|number| (Bank::General, number))
            .or_else(|| Some((Bank::Simd, numbered(&['v', 'z'], 32)?))),
    }
}

/// Whether a constant meets the constraint `letter`.
pub fn satisfies(letter: u8, constant: Substitute) -> bool {
    let fits_32_bits = |value: i64| matches!(value >> 32, 0 | -1);
    match (letter, constant) {
        (b'i' | b'n' | b'g' | b'X', Substitute::Integer(_)) => true,
        (b'i' | b's' | b'S' | b'g' | b'X', Substitute::Address(..)) => true,
        (b'i' | b'E' | b'F' | b'g' | b'X', Substitute::Float(_)) => true,
        (b'I', Substitute::Integer(value)) => AddImm::new(value as u64).is_some(),
        (b'J', Substitute::Integer(value)) => AddImm::new(value.wrapping_neg() as u64).is_some(),
        (b'K', Substitute::Integer(value)) => fits_32_bits(value) && LogicalImm::new(Width::W, value as u64).is_some(),
        (b'L', Substitute::Integer(value)) => LogicalImm::new(Width::X, value as u64).is_some(),
        (b'M', Substitute::Integer(value)) => fits_32_bits(value) && move_imm(Width::W, value as u64).is_some(),
        (b'N', Substitute::Integer(value)) => move_imm(Width::X, value as u64).is_some(),
        (b'Z', Substitute::Integer(value)) => value == 0,
        (b'Y', Substitute::Float(value)) => value.to_bits() == 0,
        _ => false,
    }
}

/// The template with its `%` sequences replaced. Symbols have no text yet, so each gets a place in `addresses`.
pub(super) fn expand(
    template: &[u8],
    operands: &[Substitute],
    serial: u32,
    addresses: &mut Vec<Target>,
) -> Result<Vec<u8>> {
    let mut text = Vec::with_capacity(template.len());
    let mut rest = template;
    while let Some(&byte) = rest.split_off_first() {
        if byte != b'%' {
            text.push(byte);
            continue;
        }
        let modifier = rest.first().copied().filter(|byte| !byte.is_ascii_digit());
        rest = &rest[usize::from(modifier.is_some())..];
        match modifier {
            Some(literal @ (b'%' | b'{' | b'|' | b'}')) => text.push(literal),
            Some(b'=') => text.extend(serial.to_string().bytes()),
            _ => {
                let digits;
                (digits, rest) = rest.split_at(rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
                let digits = String::from_utf8_lossy(digits);
                let sequence = || format!("`%{}{digits}`", String::from_utf8_lossy(modifier.as_slice()));
                let operand = digits.parse().ok().and_then(|index: usize| operands.get(index));
                let operand = operand.ok_or_else(|| Error::invalid(format!("{} names no operand", sequence())))?;
                let spelling = spell(*operand, modifier, addresses);
                text.extend(
                    spelling
                        .ok_or_else(|| Error::invalid(format!("{} does not suit its operand", sequence())))?
                        .bytes(),
                );
            }
        }
    }
    Ok(text)
}

/// As GCC spells it: without a modifier a register has its full width.
fn spell(operand: Substitute, modifier: Option<u8>, addresses: &mut Vec<Target>) -> Option<String> {
    let prefix = char::from(modifier.unwrap_or(b'x'));
    Some(match (operand, modifier) {
        (Substitute::General(31), None | Some(b'w' | b'x')) | (Substitute::Integer(0), Some(b'w' | b'x')) => {
            format!("{prefix}zr")
        }
        (Substitute::Float(0.0), Some(b'w' | b'x')) => format!("{prefix}zr"),
        (Substitute::General(number), None | Some(b'w' | b'x')) => format!("{prefix}{number}"),
        (Substitute::General(number @ ..30), Some(b'H')) => format!("x{}", number + 1),
        (Substitute::StackPointer, None | Some(b'x')) => "sp".to_owned(),
        (Substitute::StackPointer, Some(b'w')) => "wsp".to_owned(),
        (Substitute::Memory(31), None) | (Substitute::StackPointer, Some(b'a')) => "[sp]".to_owned(),
        (Substitute::Memory(base), None) | (Substitute::General(base @ ..31), Some(b'a')) => format!("[x{base}]"),
        (Substitute::Simd(number), None) => format!("v{number}"),
        (Substitute::Simd(number), Some(b'b' | b'h' | b's' | b'd' | b'q')) => format!("{prefix}{number}"),
        (Substitute::Simd(number), Some(next @ b'S'..=b'V')) => format!("v{}", (number + (next - b'S')) % 32),
        (Substitute::Integer(value), None | Some(b'c' | b'a' | b'w' | b'x')) => value.to_string(),
        (Substitute::Integer(value), Some(b'n')) => value.wrapping_neg().to_string(),
        (Substitute::Float(value), None) => format!("{value:?}"),
        (Substitute::Address(target, offset), None | Some(b'c' | b'a' | b'l' | b'A' | b'L')) => {
            addresses.push(target);
            let operator = if modifier == Some(b'L') { ":lo12:" } else { "" };
            format!("{operator}{}{}{offset:+}", char::from(ADDRESS_MARKER), addresses.len() - 1)
        }
        _ => return None,
    })
}
