//! Evaluates the expression of an `#if` (C23 6.10.2), in `intmax_t` and `uintmax_t`, by precedence climbing.

use mcc_middle::Position;

use super::{DEFINED, Preprocessor};
use crate::literal::{self, Encoding, Number};
use crate::options::Standard;
use crate::token::{Token, TokenKind};

const INVALID: &str = "invalid-condition";
const COMMA: u8 = 1;
const CONDITIONAL: u8 = 2;
const UNARY: u8 = 13;

#[derive(Clone, Copy)]
pub(super) struct Value {
    bits: u64,
    unsigned: bool,
}

impl Value {
    fn truth(value: bool) -> Value {
        Value { bits: value.into(), unsigned: false }
    }

    /// Its mathematical value.
    pub fn get(self) -> i128 {
        if self.unsigned { self.bits.into() } else { (self.bits as i64).into() }
    }
}

fn precedence(kind: TokenKind) -> Option<u8> {
    use TokenKind::*;
    Some(match kind {
        Comma => COMMA,
        Question => CONDITIONAL,
        PipePipe => 3,
        AndAnd => 4,
        Pipe => 5,
        Caret => 6,
        Ampersand => 7,
        EqualEqual | BangEqual => 8,
        Less | Greater | LessEqual | GreaterEqual => 9,
        ShiftLeft | ShiftRight => 10,
        Plus | Minus => 11,
        Star | Slash | Percent => 12,
        _ => return None,
    })
}

impl Preprocessor<'_> {
    /// Evaluates the rest of the line. A malformed condition is false.
    pub(super) fn condition(&mut self) -> bool {
        self.expression_until(TokenKind::End, "an operator", true).is_some_and(|value| value.bits != 0)
    }

    /// Evaluates up to and including a token of kind `end`. Operands that are not `live` cannot fail to have a value.
    pub(super) fn expression_until(&mut self, end: TokenKind, wanted: &str, live: bool) -> Option<Value> {
        let (value, following) = self.expression(COMMA, live)?;
        if following.kind == end { Some(value) } else { self.expected(INVALID, wanted, following) }
    }

    /// Evaluates operators that bind at least as tightly as `lowest`, and returns the token after them too.
    fn expression(&mut self, lowest: u8, live: bool) -> Option<(Value, Token)> {
        let first = self.next();
        self.nested(first.position, |this| {
            let (mut left, mut operator) = this.unary(first, live)?;
            while let Some(level) = precedence(operator.kind).filter(|&level| level >= lowest) {
                let holds = left.bits != 0;
                if operator.kind == TokenKind::Question {
                    let chosen = this.expression_until(TokenKind::Colon, "the `:` of `?:`", live && holds)?;
                    let (other, following) = this.expression(CONDITIONAL, live && !holds)?;
                    let bits = if holds { chosen.bits } else { other.bits };
                    (left, operator) = (Value { bits, unsigned: chosen.unsigned || other.unsigned }, following);
                    continue;
                }
                let decided = operator.kind == if holds { TokenKind::PipePipe } else { TokenKind::AndAnd };
                let (right, following) = this.expression(level + 1, live && !decided)?;
                (left, operator) = (this.binary(left, operator, right, live)?, following);
            }
            Some((left, operator))
        })
    }

    fn unary(&mut self, token: Token, live: bool) -> Option<(Value, Token)> {
        let value = match token.kind {
            TokenKind::Plus | TokenKind::Minus | TokenKind::Tilde | TokenKind::Bang => {
                let (operand, following) = self.expression(UNARY, live)?;
                let value = match token.kind {
                    TokenKind::Minus => self.wrap(-operand.get(), operand.unsigned, token.position, live),
                    TokenKind::Tilde => Value { bits: !operand.bits, ..operand },
                    TokenKind::Bang => Value::truth(operand.bits == 0),
                    _ => operand,
                };
                return Some((value, following));
            }
            TokenKind::LeftParen => self.expression_until(TokenKind::RightParen, "`)`", live)?,
            TokenKind::Number => self.integer(token)?,
            TokenKind::Character => self.character(token),
            TokenKind::Identifier if token.name == DEFINED => Value::truth(self.defined()?),
            TokenKind::Identifier => return self.undefined_name(token, live),
            _ => return self.expected(INVALID, "an integer expression", token),
        };
        Some((value, self.next()))
    }

    fn undefined_name(&mut self, name: Token, live: bool) -> Option<(Value, Token)> {
        let following = self.next();
        if following.kind == TokenKind::LeftParen {
            self.error(INVALID, name.position, format!("`{}` is not a function-like macro", self.show(name)));
            return None;
        }
        let text = self.names.get(name.name);
        if self.options.language.standard >= Standard::C23 && matches!(text, b"true" | b"false") {
            return Some((Value::truth(text == b"true"), following));
        }
        let wanted = self.options.warnings.enabled("undef") || !self.outcome.warning_pragmas.is_empty();
        if live && wanted && !self.includes.in_system_header() {
            self.warn("undef", name.position, format!("`{}` is not defined, and counts as 0", self.show(name)));
        }
        Some((Value::truth(false), following))
    }

    fn defined(&mut self) -> Option<bool> {
        let parenthesised = self.take_left_paren();
        let name = self.next_unexpanded();
        if name.kind != TokenKind::Identifier {
            return self.expected(INVALID, "a macro name after `defined`", name);
        }
        if parenthesised {
            let close = self.next_unexpanded();
            if close.kind != TokenKind::RightParen {
                return self.expected(INVALID, "`)`", close);
            }
        }
        Some(self.macros.is_defined(name.name))
    }

    fn integer(&mut self, token: Token) -> Option<Value> {
        let integer = match literal::number(self.names.get(token.name)) {
            Ok(Number::Integer(integer)) if !integer.imaginary => integer,
            Ok(_) => return self.expected(INVALID, "an integer", token),
            Err(error) => {
                self.report(error.at(token.position, ""));
                return None;
            }
        };
        let Ok(bits) = u64::try_from(integer.value) else {
            self.error("integer-too-large", token.position, "integer constant is too large for `uintmax_t`");
            return None;
        };
        let large = bits > i64::MAX as u64;
        if large && !integer.unsigned && integer.base == 10 {
            self.warn(
                "implicitly-unsigned-literal",
                token.position,
                "integer constant is so large that it is unsigned",
            );
        }
        Some(Value { bits, unsigned: integer.unsigned || large })
    }

    fn character(&mut self, token: Token) -> Value {
        let (text, signed_char) = (self.names.get(token.name), self.options.language.signed_char);
        let mut diagnostics = Vec::new();
        let character = literal::character(text, signed_char, &mut |diagnostic| diagnostics.push(diagnostic));
        // As in GCC and Clang, a single character has the signedness of its character type here.
        let signed = character.encoding == Encoding::Plain && (signed_char || !(0..=255).contains(&character.value));
        diagnostics.into_iter().for_each(|diagnostic| self.report(diagnostic.at(token.position, "")));
        Value { bits: character.value as u64, unsigned: !signed }
    }

    fn binary(&mut self, left: Value, operator: Token, right: Value, live: bool) -> Option<Value> {
        use TokenKind::*;
        if let ShiftLeft | ShiftRight = operator.kind {
            let leftward = if operator.kind == ShiftLeft { right.get() } else { -right.get() };
            let count = leftward.unsigned_abs().min(64) as u32;
            let exact = if leftward >= 0 { left.get() << count } else { left.get() >> count };
            return Some(self.wrap(exact, left.unsigned, operator.position, live));
        }
        let unsigned = left.unsigned || right.unsigned;
        let [first, second] = [left, right].map(|value| Value { unsigned, ..value }.get());
        let exact = match operator.kind {
            Comma => {
                if live {
                    self.warn("pedantic", operator.position, "ISO C does not allow `,` in a constant expression");
                }
                return Some(right);
            }
            PipePipe => return Some(Value::truth(first != 0 || second != 0)),
            AndAnd => return Some(Value::truth(first != 0 && second != 0)),
            EqualEqual => return Some(Value::truth(first == second)),
            BangEqual => return Some(Value::truth(first != second)),
            Less => return Some(Value::truth(first < second)),
            Greater => return Some(Value::truth(first > second)),
            LessEqual => return Some(Value::truth(first <= second)),
            GreaterEqual => return Some(Value::truth(first >= second)),
            Pipe => first | second,
            Caret => first ^ second,
            Ampersand => first & second,
            Plus => first + second,
            Minus => first - second,
            Star => first.wrapping_mul(second),
            _ if second == 0 && live => {
                self.error(INVALID, operator.position, "division by zero");
                return None;
            }
            Slash => first.checked_div(second).unwrap_or(0),
            _ => first.checked_rem(second).unwrap_or(0),
        };
        Some(self.wrap(exact, unsigned, operator.position, live))
    }

    fn wrap(&mut self, exact: i128, unsigned: bool, position: Position, live: bool) -> Value {
        if live && !unsigned && i64::try_from(exact).is_err() {
            self.warn("overflow", position, "integer overflow in a preprocessor expression");
        }
        Value { bits: exact as u64, unsigned }
    }
}
