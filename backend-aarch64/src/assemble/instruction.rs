//! Parses an instruction's operands, and emits it.

use super::cursor::Cursor;
use super::expression::{Expression, Value};
use super::pending::Task;
use super::{Result, Unit, quoted};
use crate::Error;
use crate::encode::form::Operand;
use crate::syntax::{self, Argument, Encoding, Instruction, Word};

/// No instruction has more.
const MOST_ARGUMENTS: usize = 12;

/// How a mnemonic's forms read a bare name.
#[derive(Clone, Copy, Default)]
struct Expectation {
    /// The last operand is an address, even if it is spelled like a register.
    target: bool,
    keyword: bool,
}

/// An instruction being parsed.
struct Parsed {
    instruction: Instruction,
    /// The argument that is not yet a constant, and its expression.
    open: Option<(usize, Expression)>,
}

impl Unit<'_> {
    pub(super) fn instruction(&mut self, mnemonic: &[u8], cursor: &mut Cursor) -> Result {
        let unknown = || Error::unsupported(format!("unknown instruction {}", quoted(mnemonic)));
        let word = Word::new(mnemonic).ok_or_else(unknown)?;
        let mut forms = syntax::candidates(word.as_bytes()).peekable();
        forms.peek().ok_or_else(unknown)?;
        let mut expects = Expectation::default();
        for operand in forms.flat_map(|(form, _)| form.operands()) {
            expects.target |= matches!(operand, Operand::Target(_) | Operand::Page);
            expects.keyword |= matches!(operand, Operand::Named(_) | Operand::Condition | Operand::InvertedCondition);
        }
        self.output.align_for_instruction()?;
        let mut parsed =
            Parsed { instruction: Instruction { mnemonic: word, arguments: Default::default() }, open: None };
        while !cursor.is_at_end() && parsed.instruction.arguments.len() < MOST_ARGUMENTS {
            if !parsed.instruction.arguments.is_empty() {
                cursor.expect(b',')?;
            }
            self.argument(cursor, expects, &mut parsed)?;
        }
        let word = match parsed.open {
            None => encode(&parsed.instruction)?.0,
            Some((index, expression)) => {
                self.defer(Task::Instruction(Box::new(parsed.instruction), index), expression);
                0
            }
        };
        self.emit_instruction(word)
    }

    pub(super) fn emit_instruction(&mut self, word: u32) -> Result {
        if let Some(symbol) = self.called_descriptor.take() {
            self.defer(Task::CallDescriptor, symbol);
        }
        self.output.instruction(word)
    }

    /// Parses up to the next comma.
    fn argument(&mut self, cursor: &mut Cursor, expects: Expectation, parsed: &mut Parsed) -> Result {
        if cursor.take(b'[') {
            parsed.instruction.arguments.push(Argument::Open);
        }
        let is_target =
            expects.target && !parsed.instruction.arguments.contains(&Argument::Open) && !cursor.rest().contains(&b',');
        let argument = if cursor.take(b'{') {
            self.list(cursor)?
        } else if !is_target && let Some(argument) = self.named_argument(cursor, expects)? {
            argument
        } else {
            self.numeric_argument(cursor, parsed)?
        };
        parsed.instruction.arguments.push(argument);
        for (byte, argument) in [(b']', Argument::Close), (b'!', Argument::Writeback)] {
            if cursor.take(byte) {
                parsed.instruction.arguments.push(argument);
            }
        }
        Ok(())
    }

    /// A register, a shift or a keyword.
    fn named_argument(&mut self, cursor: &mut Cursor, expects: Expectation) -> Result<Option<Argument>> {
        let mut ahead = *cursor;
        let text = ahead.word();
        let Some(word) = Word::new(text).filter(|_| text.first().is_some_and(u8::is_ascii_alphabetic)) else {
            return Ok(None);
        };
        let argument = match syntax::register(word).or_else(|| self.macros.register_alias(text)) {
            Some(Argument::Lane(number, element, _)) => Argument::Lane(number, element, self.lane(&mut ahead)?),
            Some(Argument::Vector(number, shape)) if ahead.peek() == Some(b'[') => {
                Argument::Lane(number, shape.element, self.lane(&mut ahead)?)
            }
            Some(register) => register,
            None if Argument::modifier(word, Some(0)).is_some() => {
                let has_amount = ahead.take(b'#') || !matches!(ahead.peek(), None | Some(b']' | b','));
                let amount = if has_amount { Some(self.constant_in(&mut ahead, 0..64)?) } else { None };
                Argument::modifier(word, amount).ok_or_else(|| ahead.expected("a shift amount"))?
            }
            None if expects.keyword && !self.is_constant(text) => Argument::Word(word),
            None => return Ok(None),
        };
        *cursor = ahead;
        Ok(Some(argument))
    }

    fn is_constant(&self, text: &[u8]) -> bool {
        self.object.names.find(text).and_then(|name| self.constant_of(crate::emit::Target::Name(name))).is_some()
    }

    fn lane(&mut self, cursor: &mut Cursor) -> Result<u32> {
        cursor.expect(b'[')?;
        let lane = self.constant_in(cursor, 0..16)?;
        cursor.expect(b']').map(|()| lane)
    }

    /// `{v0.4s, v1.4s}` or `{v0.4s-v1.4s}`, perhaps with a lane; the brace has been read.
    fn list(&mut self, cursor: &mut Cursor) -> Result<Argument> {
        let member = |cursor: &mut Cursor| {
            let text = cursor.word();
            match Word::new(text).and_then(syntax::register).or_else(|| self.macros.register_alias(text)) {
                Some(Argument::Vector(number, shape)) => Ok((number, shape.element, Some(shape))),
                Some(Argument::Lane(number, element, _)) => Ok((number, element, None)),
                _ => Err(Error::unsupported(format!("{} is not a vector register with an arrangement", quoted(text)))),
            }
        };
        let (first, element, shape) = member(cursor)?;
        let mut count = 1;
        while !cursor.take(b'}') {
            let is_range = cursor.take(b'-');
            if !is_range {
                cursor.expect(b',')?;
            }
            let (number, next_element, next_shape) = member(cursor)?;
            let reached = number.wrapping_sub(first) % 32 + 1;
            if (next_element, next_shape) != (element, shape) || reached <= count || !is_range && reached != count + 1 {
                return Err(Error::invalid("the registers of a list must be consecutive and alike"));
            }
            count = reached;
        }
        Ok(match shape {
            Some(shape) if cursor.peek() != Some(b'[') => Argument::List { first, count, shape },
            _ => Argument::LaneList { first, count, element, lane: self.lane(cursor)? },
        })
    }

    fn numeric_argument(&mut self, cursor: &mut Cursor, parsed: &mut Parsed) -> Result<Argument> {
        cursor.take(b'#');
        let mut operator = "";
        let expression = if cursor.take(b'=') {
            let size = match parsed.instruction.arguments[..] {
                [Argument::General(register)] => register.width.size(),
                [Argument::Scalar(_, size)] => size,
                _ => return Err(Error::invalid("only a load can take `=`")),
            };
            self.literal(cursor, size)?
        } else {
            if cursor.take(b':') {
                let name = cursor.word();
                let known = Word::new(name).and_then(|name| syntax::operator_named(name.as_bytes()));
                operator =
                    known.ok_or_else(|| Error::unsupported(format!("unknown relocation operator {}", quoted(name))))?;
                cursor.expect(b':')?;
            } else if let Some(value) = float(cursor) {
                return Ok(Argument::Float(value));
            }
            self.expression(cursor)?
        };
        if let (Expression::Constant(value), "") = (&expression, operator) {
            return Ok(Argument::Integer(*value));
        }
        if parsed.open.replace((parsed.instruction.arguments.len(), expression)).is_some() {
            return Err(Error::unsupported(
                "only one operand of an instruction can be a symbol or depend on a later line",
            ));
        }
        Ok(Argument::Symbolic(operator))
    }
}

/// A number that has a fraction or an exponent.
fn float(cursor: &mut Cursor) -> Option<f64> {
    let mut ahead = *cursor;
    let _ = ahead.take(b'-') || ahead.take(b'+');
    let has_digits = !ahead.take_while(|byte| byte.is_ascii_digit()).is_empty();
    if has_digits && matches!(ahead.0.first(), Some(b'.' | b'e' | b'E')) { cursor.float() } else { None }
}

/// Encodes an instruction whose argument `index` has turned out to be `value`.
pub(super) fn encode_with(instruction: &mut Instruction, index: usize, value: Value) -> Result<Encoding> {
    if let (Some(constant), Argument::Symbolic("")) = (value.as_constant(), instruction.arguments[index]) {
        instruction.arguments[index] = Argument::Integer(constant);
    }
    encode(instruction)
}

fn encode(instruction: &Instruction) -> Result<Encoding> {
    syntax::encode(instruction).ok_or_else(|| {
        let mut text = String::new();
        instruction.write(&mut text, &"symbol").expect("a string takes any text");
        let mnemonic = instruction.mnemonic.as_str();
        Error::unsupported(format!("no form of `{mnemonic}` takes these operands: {}", quoted(text.as_bytes())))
    })
}
