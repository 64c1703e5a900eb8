//! `#define` and `#undef` (C23 6.10.5).
//!
//! A body is stored ready for substitution: parameters are indices, and `#` and `##` are flags on their operands.

use memchr::{memchr_iter, memchr2};

use super::macros::{Body, Definition, Macro, MacroId};
use super::{DEFINED, Preprocessor, VA_ARGS, VA_OPT};
use crate::diagnostic::Diagnostic;
use crate::lex::{Lexer, flag};
use crate::options::InputKind;
use crate::token::{Name, Token, TokenKind};

const INVALID: &str = "invalid-macro";

/// Whether reading the text after a macro's name could find a mistake outside its parameters.
fn needs_checking(text: &[u8]) -> bool {
    // A splice could lie within `__VA_`.
    !matches!(text, [] | [b' ' | b'\t' | b'\r' | b'(', ..])
        || memchr2(b'#', b'%', text).is_some()
        || memchr_iter(b'V', text).any(|at| matches!(text[at + 1..], [b'A' | b'\\', ..]))
}

impl Preprocessor<'_> {
    /// Reads the name that a directive is about.
    pub(super) fn macro_name(&mut self) -> Option<Token> {
        let token = self.lex();
        if token.kind != TokenKind::Identifier {
            return self.expected(INVALID, "a macro name", token);
        }
        self.check_poison(token).then_some(token)
    }

    /// Returns whether the identifier may be used.
    pub(super) fn check_poison(&mut self, token: Token) -> bool {
        let poisoned = |&id: &MacroId| matches!(self.macros[id].definition, Definition::Poisoned);
        if self.macros.any_poisoned
            && let Some(id) = self.macros.lookup(token.name).filter(poisoned)
        {
            let error = Diagnostic::error("poisoned", format!("`{}` is poisoned", self.show(token)));
            self.report(error.at(token.position, "").at(self.macros[id].name_position, "poisoned here"));
            return false;
        }
        true
    }

    /// Reads the name after `#define` or `#undef`.
    fn changed_name(&mut self) -> Option<Token> {
        let name = self.macro_name()?;
        match name.name {
            DEFINED => {
                self.error(INVALID, name.position, "`defined` cannot be a macro's name");
                return None;
            }
            VA_ARGS | VA_OPT => self.warn_variadic_name(name),
            _ => {}
        }
        if let Some(id) = self.macros.lookup(name.name)
            && matches!(self.macros[id].definition, Definition::Builtin(builtin) if builtin.is_macro())
        {
            self.warn("builtin-macro-redefined", name.position, format!("`{}` is a built-in macro", self.show(name)));
        }
        Some(name)
    }

    fn warn_variadic_name(&mut self, token: Token) {
        let message = format!("`{}` belongs only in a macro whose parameters end in a plain `...`", self.show(token));
        self.warn("variadic-macro-name", token.position, message);
    }

    pub(super) fn undefine(&mut self) -> Option<()> {
        let name = self.changed_name()?;
        self.macros.bind(name.name, None);
        self.list_change(name, None);
        self.expect_line_end();
        Some(())
    }

    pub(super) fn define(&mut self) -> Option<()> {
        let name = self.changed_name()?;
        let text_position = self.lexer.position();
        let source = self.lexer.unread();
        self.lexer.skip_line();
        let (definition, length) = (Definition::Unread, self.lexer.position().0 - text_position.0);
        let name_position = name.position;
        let id = self.macros.add(Macro { definition, source, length, text_position, name_position, active: false });
        let is_checked = !self.includes.in_system_header();
        if self.macros.any_poisoned || is_checked && needs_checking(self.macros[id].text()) {
            // A macro that was defined before the poisoning may use the name, so this is no part of reading a body.
            for index in self.body(id)?.replacement() {
                let token = self.macros.tokens[index];
                if token.kind == TokenKind::Identifier && token.flags & (flag::PARAMETER | flag::OPTIONAL) == 0 {
                    self.check_poison(token);
                }
            }
        } else if is_checked && source.starts_with(b"(") {
            let head = self.read_definition(id, |this, body| this.read_head(body).map(drop))?;
            self.macros.tokens.truncate(head.start as usize);
        }
        if let Some(old) = self.macros.lookup(name.name)
            && !self.same_definition(old, id)
        {
            let warning = Diagnostic::warning("macro-redefined", format!("`{}` is redefined", self.show(name)));
            self.report(warning.at(name.position, "").at(self.macros[old].name_position, "first defined here"));
        }
        self.macros.bind(name.name, Some(id));
        self.list_change(name, Some(id));
        Some(())
    }

    /// C23 6.10.5p1.
    fn same_definition(&mut self, old: MacroId, new: MacroId) -> bool {
        if self.macros[old].text() == self.macros[new].text() {
            return true;
        }
        let (Some(old), Some(new)) = (self.body(old), self.body(new)) else { return true };
        let shape = |body: Body| (body.function_like, body.variadic, body.parameter_count);
        let tokens = |body: Body| {
            let tokens = &self.macros.tokens[body.start as usize..body.end as usize];
            tokens.iter().map(|&token| match token.kind {
                TokenKind::Identifier => (token.flags, token.name, &b""[..]),
                _ => (token.flags, Name(0), self.names.spelling(token)),
            })
        };
        shape(old) == shape(new) && tokens(old).eq(tokens(new))
    }

    /// A macro's body, read now if it was not yet. `None` if it is malformed or was not made by `#define`.
    pub(super) fn body(&mut self, id: MacroId) -> Option<Body> {
        match self.macros[id].definition {
            Definition::Body(body) => return Some(body),
            Definition::Builtin(_) | Definition::Poisoned => return None,
            Definition::Unread => {}
        }
        let body = self.read_definition(id, |this, body| {
            let first = this.read_head(body)?;
            this.read_replacement(Token { flags: first.flags & !flag::SPACE, ..first }, *body, false)
        });
        self.macros[id].definition = Definition::Body(body.unwrap_or_default());
        body
    }

    /// Runs `read` with the lexer just after the macro's name.
    fn read_definition(&mut self, id: MacroId, read: fn(&mut Self, &mut Body) -> Option<()>) -> Option<Body> {
        let Macro { source, text_position, .. } = self.macros[id];
        let outer = std::mem::replace(&mut self.lexer, Lexer::within_directive(source, text_position, self.dialect));
        let start = self.macros.tokens.len() as u32;
        let mut body = Body { start, end: start, ..Body::default() };
        let well_formed = read(self, &mut body);
        if !self.outcome.stopped {
            self.lexer = outer;
        }
        for parameter in &self.macros.tokens[body.parameters()] {
            self.macros.parameter_numbers[parameter.name.index()] = 0;
        }
        well_formed.map(|()| Body { end: self.macros.tokens.len() as u32, ..body })
    }

    /// Reads any parameters, and returns the first token of the replacement list.
    fn read_head(&mut self, body: &mut Body) -> Option<Token> {
        let token = self.lex();
        if token.flags & flag::SPACE == 0 {
            if token.kind == TokenKind::LeftParen {
                body.function_like = true;
                self.read_parameters(body)?;
                return Some(self.lex());
            } else if token.kind != TokenKind::End {
                self.warn("missing-whitespace", token.position, "a space must follow a macro's name");
            }
        }
        Some(token)
    }

    fn read_parameters(&mut self, body: &mut Body) -> Option<()> {
        loop {
            let mut parameter = self.lex();
            match parameter.kind {
                TokenKind::RightParen if body.parameter_count == 0 => return Some(()),
                TokenKind::Identifier if matches!(parameter.name, VA_ARGS | VA_OPT) => {
                    self.warn_variadic_name(parameter)
                }
                TokenKind::Identifier => {}
                TokenKind::Ellipsis => (parameter.name, body.variadic) = (VA_ARGS, true),
                _ => return self.expected(INVALID, "a parameter's name", parameter),
            }
            if self.parameter_index(parameter.name).is_some() {
                self.error(INVALID, parameter.position, format!("two parameters are named `{}`", self.show(parameter)));
                return None;
            }
            body.parameter_count += 1;
            if self.macros.parameter_numbers.len() <= parameter.name.index() {
                self.macros.parameter_numbers.resize(parameter.name.index() + 256, 0);
            }
            self.macros.parameter_numbers[parameter.name.index()] = body.parameter_count;
            self.macros.tokens.push(Token { flags: 0, ..parameter });
            let mut separator = self.lex();
            if separator.kind == TokenKind::Ellipsis && !body.variadic {
                body.variadic = true;
                separator = self.lex();
            }
            match separator.kind {
                TokenKind::RightParen => return Some(()),
                _ if body.variadic => return self.expected(INVALID, "`)` after `...`", separator),
                TokenKind::Comma => {}
                _ => return self.expected(INVALID, "`,` or `)`", separator),
            }
        }
    }

    fn parameter_index(&self, name: Name) -> Option<u32> {
        self.macros.parameter_numbers.get(name.index())?.checked_sub(1)
    }

    /// Reads from `token` to the end of the line or, within `__VA_OPT__(`, to its `)`.
    fn read_replacement(&mut self, mut token: Token, body: Body, optional: bool) -> Option<()> {
        let first = self.macros.tokens.len();
        let (mut depth, mut last_operand, mut open_paste) = (0u32, None::<usize>, None);
        loop {
            match token.kind {
                TokenKind::End if optional => return self.expected(INVALID, "the `)` of `__VA_OPT__`", token),
                TokenKind::End => break,
                TokenKind::RightParen if optional && depth == 0 => break,
                TokenKind::RightParen => depth = depth.saturating_sub(1),
                TokenKind::LeftParen => depth += 1,
                _ => {}
            }
            if token.kind == TokenKind::HashHash {
                open_paste = Some(token);
                let Some(left) = last_operand else { break };
                self.macros.tokens[left].flags |= flag::PASTE;
            } else {
                (last_operand, open_paste) = (Some(self.macros.tokens.len()), None);
                self.read_operand(token, body, optional)?;
            }
            token = self.lex();
        }
        if let Some(paste) = open_paste {
            self.error(INVALID, paste.position, "`##` needs a token on each side");
            return None;
        }
        if let Some(first) = self.macros.tokens.get_mut(first) {
            first.flags &= !flag::SPACE;
        }
        Some(())
    }

    fn read_operand(&mut self, mut token: Token, body: Body, optional: bool) -> Option<()> {
        if token.kind == TokenKind::Hash && body.function_like {
            let before = self.lexer;
            let operand = self.lex();
            let is_parameter =
                self.parameter_index(operand.name).is_some() || (body.variadic && operand.name == VA_OPT);
            if operand.kind == TokenKind::Identifier && is_parameter {
                token =
                    Token { flags: token.flags & flag::SPACE | flag::STRINGIFY, position: token.position, ..operand };
            } else if self.input() == InputKind::Assembler {
                self.lexer = before;
            } else {
                return self.expected(INVALID, "a parameter after `#`", operand);
            }
        }
        if token.kind == TokenKind::Identifier {
            if let Some(index) = self.parameter_index(token.name) {
                token.flags |= flag::PARAMETER;
                token.name = Name(index);
            } else if token.name == VA_OPT && body.variadic {
                return self.read_optional(token, body, optional);
            } else if matches!(token.name, VA_ARGS | VA_OPT) {
                self.warn_variadic_name(token);
            }
        }
        self.macros.tokens.push(token);
        Some(())
    }

    fn read_optional(&mut self, token: Token, body: Body, within_optional: bool) -> Option<()> {
        if within_optional {
            self.error(INVALID, token.position, "`__VA_OPT__` cannot be nested");
            return None;
        }
        let open = self.lex();
        if open.kind != TokenKind::LeftParen {
            return self.expected(INVALID, "`(` after `__VA_OPT__`", open);
        }
        let index = self.macros.tokens.len();
        self.macros.tokens.push(Token { flags: token.flags | flag::OPTIONAL, ..token });
        let first = self.lex();
        self.read_replacement(first, body, true)?;
        self.macros.tokens[index].name = Name((self.macros.tokens.len() - index - 1) as u32);
        Some(())
    }
}
