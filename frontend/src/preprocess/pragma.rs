//! `#pragma` and `_Pragma` (C23 6.10.8, 6.10.11). One that concerns later stages becomes a token.

use bstr::ByteSlice;
use mcc_middle::Position;

use super::Preprocessor;
use super::macros::Definition;
use crate::diagnostic::{WarningChange, WarningPragma};
use crate::lex::Lexer;
use crate::source::Origin;
use crate::token::{Token, TokenKind};

impl Preprocessor<'_> {
    pub(super) fn pragma_directive(&mut self, hash: Token) -> Option<Token> {
        let tokens = self.line_tokens();
        self.pragma(&tokens, hash)
    }

    pub(super) fn pragma_operator(&mut self, name: Token) -> Option<Token> {
        let literal = self.nested(name.position, |this| {
            this.expect(TokenKind::LeftParen, "`(` after `_Pragma`")?;
            let literal = this.expect(TokenKind::String, "a string literal")?;
            this.expect_right_paren().and(Some(literal))
        })?;
        let text = destringize(self.names.get(literal.name));
        let mut lexer = Lexer::within_directive(&text, Position::NONE, self.dialect);
        let tokens: Vec<Token> =
            std::iter::repeat_with(|| Token { position: name.position, ..lexer.next(&mut self.names) })
                .take_while(|token| token.kind != TokenKind::End)
                .collect();
        self.pragma(&tokens, name)
    }

    fn pragma(&mut self, tokens: &[Token], start: Token) -> Option<Token> {
        let word = |index: usize| tokens.get(index).map_or(&b""[..], |&token| self.names.spelling(token));
        let position = tokens.first()?.position;
        // The output of `-E` is compiled later, and must have the same effect then.
        let keep = self.printer.is_some();
        match (word(0), word(1)) {
            (b"once", _) => self.pragma_once(position),
            (b"push_macro" | b"pop_macro", _) => self.pragma_macro_stack(tokens, word(0) == b"push_macro"),
            (b"GCC" | b"clang", b"system_header") => self.pragma_system_header(position),
            (b"GCC" | b"clang", b"poison") => self.pragma_poison(&tokens[2..]),
            (b"GCC", b"warning" | b"error") => {
                let is_error = word(1) == b"error";
                let message = self.pragma_text(&tokens[2..]);
                if is_error { self.error("user-error", position, message) } else { self.warn("cpp", position, message) }
            }
            (b"GCC", b"dependency") => {}
            (b"GCC", b"diagnostic") => {
                // The checker must learn of a warning that it would otherwise not look for.
                let turns_on = matches!(word(2), b"warning" | b"error");
                self.pragma_diagnostic(&tokens[2..], position);
                return (keep || turns_on).then(|| self.pragma_token(tokens, start));
            }
            (b"message", _) => return self.pragma_message(tokens, start),
            _ => return Some(self.pragma_token(tokens, start)),
        }
        None
    }

    fn pragma_token(&mut self, tokens: &[Token], start: Token) -> Token {
        let mut text = Vec::new();
        self.names.spell_all(tokens, &mut text);
        self.make(TokenKind::Pragma, &text, start)
    }

    /// The string literals among `tokens`, joined.
    fn pragma_text(&mut self, tokens: &[Token]) -> String {
        let strings = tokens.iter().filter(|token| token.kind == TokenKind::String);
        strings.flat_map(|&token| self.string_value(token)).collect::<Vec<u8>>().to_str_lossy().into_owned()
    }

    fn pragma_message(&mut self, tokens: &[Token], start: Token) -> Option<Token> {
        let mut expanded = tokens.to_vec();
        let (operands, _) = self.nested(start.position, |this| this.expand_argument(&mut expanded, 0..tokens.len()))?;
        if self.printer.is_some() {
            return Some(self.pragma_token(&expanded[operands], start));
        }
        let message = self.pragma_text(&expanded[operands]);
        self.warn("pragma-message", tokens[0].position, message);
        None
    }

    fn pragma_once(&mut self, position: Position) {
        if self.includes.depth() == 1 {
            self.warn("pragma-once-outside-header", position, "`#pragma once` in the main file");
        }
        if let Some(file) = self.includes.current_file() {
            self.headers.mark_once(file);
        }
    }

    fn pragma_macro_stack(&mut self, tokens: &[Token], push: bool) {
        let kinds = tokens[1..].iter().map(|token| token.kind);
        if !kinds.eq([TokenKind::LeftParen, TokenKind::String, TokenKind::RightParen]) {
            let message = format!("expected `{}(\"NAME\")`", self.show(tokens[0]));
            return self.error("invalid-pragma", tokens[0].position, message);
        }
        let name = self.string_value(tokens[2]);
        let name = self.names.intern(&name);
        if push { self.macros.push(name) } else { self.macros.pop(name) }
    }

    fn pragma_system_header(&mut self, position: Position) {
        if self.includes.depth() == 1 {
            return self.warn("pragmas", position, "`#pragma GCC system_header` has no effect in the main file");
        }
        let from = self.lexer.position();
        if let Some(spot) = self.outcome.sources.spot(from) {
            let origin = Origin { system: true, ..spot.origin().clone() };
            self.outcome.sources.change_origin(from, origin);
            self.includes.set_system(true);
        }
    }

    fn pragma_poison(&mut self, names: &[Token]) {
        for &token in names {
            if token.kind != TokenKind::Identifier {
                self.expected::<()>("invalid-pragma", "an identifier", token);
                return;
            }
            if self.macros.is_defined(token.name) {
                self.warn("pragmas", token.position, format!("poisoning the macro `{}`", self.show(token)));
            }
            self.macros.bind_special(token.name, Definition::Poisoned, token.position);
            self.macros.any_poisoned = true;
        }
    }

    fn pragma_diagnostic(&mut self, tokens: &[Token], position: Position) {
        let option = self.pragma_text(tokens);
        let action = tokens.first().map_or(&b""[..], |&token| self.names.spelling(token));
        let change = match (action, option.strip_prefix("-W").map(str::to_owned)) {
            (b"push", _) => WarningChange::Push,
            (b"pop", _) => WarningChange::Pop,
            (b"ignored", Some(name)) => WarningChange::Ignore(name),
            (b"warning", Some(name)) => WarningChange::Warn(name),
            (b"error", Some(name)) => WarningChange::Error(name),
            _ => {
                let message = "expected `push`, `pop`, or `ignored`, `warning` or `error` with \"-WNAME\"";
                return self.warn("pragmas", position, message);
            }
        };
        self.outcome.warning_pragmas.push(WarningPragma { position, previous_token: self.last_position, change });
    }
}

/// C23 6.10.11p1.
fn destringize(literal: &[u8]) -> Vec<u8> {
    let open = literal.find_byte(b'"').unwrap_or(0);
    let mut bytes = literal[open + 1..literal.len() - 1].iter().copied().peekable();
    std::iter::from_fn(|| {
        let byte = bytes.next()?;
        Some(bytes.next_if(|&next| byte == b'\\' && matches!(next, b'\\' | b'"')).unwrap_or(byte))
    })
    .collect()
}
