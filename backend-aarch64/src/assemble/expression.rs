//! Expressions, with GNU as's operators and precedences. They are kept in postfix order until their labels are known.

use std::ops::Range;

use super::cursor::Cursor;
use super::{Result, Unit, quoted};
use crate::Error;
use crate::emit::Target;

const DEEPEST_NESTING: u32 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Operator {
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    Or,
    And,
    Xor,
    Add,
    Subtract,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Both,
    Either,
}

/// Text and precedence. Longer texts come before their prefixes.
const OPERATORS: [(&[u8], u8, Operator); 19] = [
    (b"<<", 6, Operator::ShiftLeft),
    (b">>", 6, Operator::ShiftRight),
    (b"==", 3, Operator::Equal),
    (b"!=", 3, Operator::NotEqual),
    (b"<>", 3, Operator::NotEqual),
    (b"<=", 3, Operator::LessOrEqual),
    (b">=", 3, Operator::GreaterOrEqual),
    (b"&&", 2, Operator::Both),
    (b"||", 1, Operator::Either),
    (b"*", 6, Operator::Multiply),
    (b"/", 6, Operator::Divide),
    (b"%", 6, Operator::Remainder),
    (b"|", 5, Operator::Or),
    (b"&", 5, Operator::And),
    (b"^", 5, Operator::Xor),
    (b"+", 4, Operator::Add),
    (b"-", 4, Operator::Subtract),
    (b"<", 3, Operator::Less),
    (b">", 3, Operator::Greater),
];

#[derive(Clone, Copy, Debug)]
enum Step {
    Push(Value),
    Apply(Operator),
}

#[derive(Debug, Default)]
pub(super) struct Expressions {
    steps: Vec<Step>,
    stack: Vec<Value>,
}

#[derive(Clone, Debug)]
pub(super) enum Expression {
    Constant(i64),
    Later(Range<usize>),
}

/// `plus - minus + constant`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Value {
    pub plus: Option<Target>,
    pub minus: Option<Target>,
    pub constant: i64,
}

impl Value {
    pub fn constant(constant: i64) -> Self {
        Self { constant, ..Self::default() }
    }

    pub fn address(target: Target) -> Self {
        Self { plus: Some(target), ..Self::default() }
    }

    pub fn as_constant(self) -> Option<i64> {
        (self.plus.is_none() && self.minus.is_none()).then_some(self.constant)
    }

    pub fn require_constant(self) -> Result<i64> {
        self.as_constant().ok_or_else(|| Error::unsupported("this expression must be a constant that is known here"))
    }
}

impl Unit<'_> {
    pub(super) fn expression(&mut self, cursor: &mut Cursor) -> Result<Expression> {
        let start = self.expressions.steps.len();
        self.binary(cursor, 0, 0)?;
        let expression = Expression::Later(start..self.expressions.steps.len());
        let Some(constant) = self.evaluate(&expression).ok().and_then(Value::as_constant) else {
            return Ok(expression);
        };
        self.expressions.steps.truncate(start);
        Ok(Expression::Constant(constant))
    }

    /// An expression whose value is needed at once.
    pub(super) fn constant(&mut self, cursor: &mut Cursor) -> Result<i64> {
        let expression = self.expression(cursor)?;
        self.evaluate(&expression)?.require_constant()
    }

    pub(super) fn constant_in<T: TryFrom<i64>>(&mut self, cursor: &mut Cursor, range: Range<i64>) -> Result<T> {
        let value = self.constant(cursor)?;
        let refusal = || Error::invalid(format!("{value} is not between {} and {}", range.start, range.end - 1));
        T::try_from(value).ok().filter(|_| range.contains(&value)).ok_or_else(refusal)
    }

    fn binary(&mut self, cursor: &mut Cursor, above: u8, depth: u32) -> Result {
        self.operand(cursor, depth)?;
        while cursor.peek().is_some_and(|byte| byte != b',')
            && let Some(&(text, precedence, operator)) = OPERATORS.iter().find(|row| cursor.0.starts_with(row.0))
            && precedence > above
        {
            cursor.take_text(text);
            self.binary(cursor, precedence, depth + 1)?;
            self.expressions.steps.push(Step::Apply(operator));
        }
        Ok(())
    }

    fn operand(&mut self, cursor: &mut Cursor, depth: u32) -> Result {
        if depth > DEEPEST_NESTING {
            return Err(Error::invalid(format!("this expression nests more than {DEEPEST_NESTING} deep")));
        }
        if cursor.take(b'(') {
            self.binary(cursor, 0, depth + 1)?;
            return cursor.expect(b')');
        }
        // Each prefix is a binary operation on a constant. Equality gives -1, which `!` makes 1.
        let prefixes = [
            (b'+', 0, Operator::Add),
            (b'-', 0, Operator::Subtract),
            (b'~', -1, Operator::Xor),
            (b'!', 0, Operator::Equal),
        ];
        if let Some(&(prefix, left, operator)) = prefixes.iter().find(|row| cursor.take(row.0)) {
            self.expressions.steps.push(Step::Push(Value::constant(left)));
            self.operand(cursor, depth + 1)?;
            self.expressions.steps.push(Step::Apply(operator));
            if prefix == b'!' {
                self.expressions.steps.extend([Step::Push(Value::constant(1)), Step::Apply(Operator::And)]);
            }
            return Ok(());
        }
        let value = self.primary(cursor)?;
        self.expressions.steps.push(Step::Push(value));
        Ok(())
    }

    fn primary(&mut self, cursor: &mut Cursor) -> Result<Value> {
        if cursor.take(b'\'') {
            let character = cursor.character().ok_or_else(|| cursor.expected("a character"))?;
            cursor.take(b'\'');
            return Ok(Value::constant(character.into()));
        }
        if cursor.peek() == Some(b'"') {
            return self.symbol_value(&cursor.string()?);
        }
        match cursor.word() {
            [] => Err(cursor.expected("an expression")),
            [digits @ .., direction @ (b'b' | b'f')] if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit) => {
                self.numbered_label(digits, *direction == b'f').map(|name| Value::address(Target::Name(name)))
            }
            number @ [b'0'..=b'9', ..] => integer(number).map(Value::constant),
            name => self.symbol_value(name),
        }
    }

    pub(super) fn evaluate(&mut self, expression: &Expression) -> Result<Value> {
        let steps = match expression {
            Expression::Constant(constant) => return Ok(Value::constant(*constant)),
            Expression::Later(steps) => steps.clone(),
        };
        self.expressions.stack.clear();
        for index in steps {
            let value = match self.expressions.steps[index] {
                Step::Push(value) => {
                    value.plus.and_then(|target| self.constant_of(target)).map_or(value, Value::constant)
                }
                Step::Apply(operator) => {
                    let (right, left) = (self.expressions.pop(), self.expressions.pop());
                    self.apply(operator, left, right)?
                }
            };
            self.expressions.stack.push(value);
        }
        Ok(self.expressions.pop())
    }

    fn apply(&self, operator: Operator, left: Value, right: Value) -> Result<Value> {
        let too_complex =
            || Error::unsupported("an address can only be added to a constant or subtracted from another");
        let right = match (operator, left.as_constant(), right.as_constant()) {
            (_, Some(left), Some(right)) => return calculate(operator, left, right).map(Value::constant),
            (Operator::Add, ..) => right,
            (Operator::Subtract, ..) => {
                Value { plus: right.minus, minus: right.plus, constant: right.constant.wrapping_neg() }
            }
            _ => return Err(too_complex()),
        };
        if left.plus.and(right.plus).or(left.minus.and(right.minus)).is_some() {
            return Err(too_complex());
        }
        let (plus, minus) = (left.plus.or(right.plus), left.minus.or(right.minus));
        let constant = left.constant.wrapping_add(right.constant);
        Ok(match (plus.and_then(|plus| self.place_of(plus)), minus.and_then(|minus| self.place_of(minus))) {
            (Some(to), Some(from)) if to.buffer == from.buffer => {
                Value::constant(constant.wrapping_add(to.offset.wrapping_sub(from.offset)))
            }
            _ => Value { plus, minus, constant },
        })
    }
}

impl Expressions {
    pub fn address(&mut self, target: Target) -> Expression {
        self.steps.push(Step::Push(Value::address(target)));
        Expression::Later(self.steps.len() - 1..self.steps.len())
    }

    fn pop(&mut self) -> Value {
        self.stack.pop().expect("a postfix expression has its operands")
    }
}

fn integer(text: &[u8]) -> Result<i64> {
    // The preprocessor leaves C's suffixes on the numbers of shared headers.
    let length = text.iter().rposition(|byte| !b"uUlL".contains(byte)).map_or(0, |last| last + 1);
    let (radix, digits) = match &text[..length] {
        [b'0', b'x' | b'X', digits @ ..] => (16, digits),
        [b'0', b'b' | b'B', digits @ ..] => (2, digits),
        digits @ [b'0', ..] => (8, digits),
        digits => (10, digits),
    };
    let value = str::from_utf8(digits).ok().and_then(|digits| u64::from_str_radix(digits, radix).ok());
    value
        .map(|value| value as i64)
        .ok_or_else(|| Error::unsupported(format!("{} is not a 64-bit integer", quoted(text))))
}

fn calculate(operator: Operator, left: i64, right: i64) -> Result<i64> {
    let shift = u32::try_from(right).unwrap_or(u32::MAX);
    let truth = |holds: bool| -i64::from(holds);
    Ok(match operator {
        Operator::Divide | Operator::Remainder if right == 0 => return Err(Error::invalid("division by zero")),
        Operator::Multiply => left.wrapping_mul(right),
        Operator::Divide => left.wrapping_div(right),
        Operator::Remainder => left.wrapping_rem(right),
        Operator::ShiftLeft => left.unbounded_shl(shift),
        Operator::ShiftRight => (left as u64).unbounded_shr(shift) as i64,
        Operator::Or => left | right,
        Operator::And => left & right,
        Operator::Xor => left ^ right,
        Operator::Add => left.wrapping_add(right),
        Operator::Subtract => left.wrapping_sub(right),
        Operator::Equal => truth(left == right),
        Operator::NotEqual => truth(left != right),
        Operator::Less => truth(left < right),
        Operator::LessOrEqual => truth(left <= right),
        Operator::Greater => truth(left > right),
        Operator::GreaterOrEqual => truth(left >= right),
        Operator::Both => (left != 0 && right != 0).into(),
        Operator::Either => (left != 0 || right != 0).into(),
    })
}
