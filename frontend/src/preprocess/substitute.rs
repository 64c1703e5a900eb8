//! Fills in a macro's body: arguments, `#`, `##` and `__VA_OPT__` (C23 6.10.5.2 to 6.10.5.4).

use std::ops::Range;

use mcc_middle::Position;

use super::Preprocessor;
use super::arguments::Arguments;
use super::macros::Body;
use crate::lex::{Lexer, flag};
use crate::options::InputKind;
use crate::token::{Token, TokenKind};

const OPERATORS: u8 = flag::PARAMETER | flag::OPTIONAL | flag::STRINGIFY | flag::PASTE;

struct Substitution<'a> {
    body: Body,
    /// From a position in the definition to one in this expansion.
    shift: u32,
    arguments: &'a mut Arguments,
}

/// How the next operand joins the output. This stands in for the standard's placemarker tokens.
#[derive(Default)]
struct Joint {
    /// `##` comes before it.
    pasting: bool,
    /// The operand before was not empty, or was pasted to one that was not.
    has_left: bool,
    /// The space before operands that turned out empty.
    space: u8,
}

impl Preprocessor<'_> {
    /// Returns the space before any empty operands at the end.
    pub(super) fn substitute(
        &mut self,
        body: Body,
        shift: u32,
        arguments: &mut Arguments,
        out: &mut Vec<Token>,
    ) -> Option<u8> {
        let mut joint = Joint::default();
        self.substitute_range(body.replacement(), &mut Substitution { body, shift, arguments }, &mut joint, out)?;
        Some(joint.space)
    }

    fn substitute_range(
        &mut self,
        mut range: Range<usize>,
        substitution: &mut Substitution,
        joint: &mut Joint,
        out: &mut Vec<Token>,
    ) -> Option<()> {
        let mut after_paste = false;
        let shift = substitution.shift;
        let shifted = |token: &Token| Token { position: Position(token.position.0 + shift), ..*token };
        loop {
            if !joint.pasting {
                let (start, rest) = (out.len(), &self.macros.tokens[range.clone()]);
                let plain = rest.iter().position(|token| token.flags & OPERATORS != 0).unwrap_or(rest.len());
                out.extend(rest[..plain].iter().map(shifted));
                range.start += plain;
                if let Some(first) = out.get_mut(start) {
                    joint.has_left = true;
                    if joint.space != 0 {
                        first.flags |= std::mem::take(&mut joint.space);
                    }
                }
            }
            let Some(index) = range.next() else { break };
            let item = shifted(&self.macros.tokens[index]);
            let mut space_after = 0;
            let (start, before_paste) = (out.len(), item.flags & flag::PASTE != 0);
            if !joint.pasting {
                joint.has_left = false;
                joint.space |= item.flags & flag::SPACE;
            }
            if item.flags & flag::OPTIONAL != 0 {
                let contents = range.start..range.start + item.name.index();
                range.start = contents.end;
                if item.flags & flag::STRINGIFY == 0 {
                    self.substitute_optional(contents, substitution, joint, out)?;
                    (joint.pasting, after_paste) = (before_paste, before_paste);
                    continue;
                }
                self.substitute_optional(contents, substitution, &mut Joint::default(), out)?;
                let string = self.stringify(&out[start..], item)?;
                out.truncate(start);
                out.push(string);
            } else if item.flags & flag::PARAMETER != 0 {
                space_after = self.append_argument(item, after_paste || before_paste, substitution, joint, out)?;
            } else {
                out.push(Token { flags: item.flags & !OPERATORS, ..item });
            }
            self.join(out, start, joint)?;
            joint.space |= space_after;
            (joint.pasting, after_paste) = (before_paste, before_paste);
        }
        Some(())
    }

    #[inline(never)]
    fn substitute_optional(
        &mut self,
        contents: Range<usize>,
        substitution: &mut Substitution,
        joint: &mut Joint,
        out: &mut Vec<Token>,
    ) -> Option<()> {
        let variadic = substitution.body.parameter_count as usize - 1;
        if self.expanded_argument(substitution.arguments, variadic)?.0.is_empty() {
            return Some(());
        }
        self.substitute_range(contents, substitution, joint, out)
    }

    /// Returns the space that the argument ends in.
    #[inline(always)]
    fn append_argument(
        &mut self,
        parameter: Token,
        as_written: bool,
        Substitution { body, arguments, .. }: &mut Substitution,
        joint: &mut Joint,
        out: &mut Vec<Token>,
    ) -> Option<u8> {
        let index = parameter.name.index();
        let written = arguments.list[index].written.clone();
        if parameter.flags & flag::STRINGIFY != 0 {
            out.push(self.stringify(&arguments.tokens[written], parameter)?);
            return Some(0);
        }
        let follows_comma = joint.pasting && joint.has_left && out[out.len() - 1].kind == TokenKind::Comma;
        if follows_comma && body.variadic && index + 1 == arguments.list.len() {
            // GNU's `, ## __VA_ARGS__` pastes nothing.
            joint.pasting = false;
            joint.space = arguments.tokens[written.clone()].first().map_or(0, |first| first.flags & flag::SPACE);
            if arguments.variadic_omitted {
                out.pop();
                joint.has_left = false;
            }
        }
        let (range, space_after) = if as_written { (written, 0) } else { self.expanded_argument(arguments, index)? };
        self.charge(range.len())?;
        out.extend_from_slice(&arguments.tokens[range]);
        Some(space_after)
    }

    /// Joins the operand `out[start..]` to what precedes it.
    #[inline(always)]
    fn join(&mut self, out: &mut Vec<Token>, start: usize, joint: &mut Joint) -> Option<()> {
        let Some(first) = out.get_mut(start) else { return Some(()) };
        first.flags = first.flags & !flag::SPACE | std::mem::take(&mut joint.space);
        if std::mem::replace(&mut joint.has_left, true) && joint.pasting {
            let Some(pasted) = self.paste(out[start - 1], out[start]) else { return self.charge(0) };
            out[start - 1] = pasted;
            out.remove(start);
        }
        Some(())
    }

    #[inline(never)]
    fn paste(&mut self, left: Token, right: Token) -> Option<Token> {
        self.charge(self.names.spelling(left).len() + self.names.spelling(right).len())?;
        self.scratch.clear();
        self.scratch.extend_from_slice(self.names.spelling(left));
        self.scratch.extend_from_slice(self.names.spelling(right));
        let mut lexer = Lexer::within_directive(&self.scratch, Position::NONE, self.dialect);
        let token = lexer.next(&mut self.names);
        if token.position == Position::NONE && lexer.position().0 as usize == self.scratch.len() {
            return Some(Token { flags: token.flags | left.flags & flag::SPACE, position: left.position, ..token });
        }
        if self.input() != InputKind::Assembler {
            let message = format!("pasting `{}` and `{}` does not give one token", self.show(left), self.show(right));
            self.error("invalid-paste", left.position, message);
        }
        None
    }

    #[inline(never)]
    fn stringify(&mut self, tokens: &[Token], operator: Token) -> Option<Token> {
        let mut text = std::mem::take(&mut self.scratch);
        text.clear();
        text.push(b'"');
        for (index, &token) in tokens.iter().enumerate() {
            self.charge(self.names.spelling(token).len())?;
            if index > 0 && token.flags & flag::SPACE != 0 {
                text.push(b' ');
            }
            let spelling = self.names.spelling(token);
            if matches!(token.kind, TokenKind::String | TokenKind::Character) {
                escape(spelling, &mut text);
            } else {
                text.extend_from_slice(spelling);
            }
        }
        if text.iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1 {
            text.pop();
            self.warn("invalid-pp-token", operator.position, "a final `\\` cannot be put in a string, and is dropped");
        }
        text.push(b'"');
        let string = self.make(TokenKind::String, &text, operator);
        self.scratch = text;
        Some(string)
    }
}

/// Appends `text` as it is written within a string literal.
pub(super) fn escape(text: &[u8], out: &mut Vec<u8>) {
    for &byte in text {
        match byte {
            b'"' | b'\\' => out.extend_from_slice(&[b'\\', byte]),
            b'\n' => out.extend_from_slice(b"\\n"),
            b'\r' => out.extend_from_slice(b"\\r"),
            _ => out.push(byte),
        }
    }
}
