//! Syntax errors: what to say, and where to parse on.
//!
//! The parser stops at an error. The rest of the statement or declaration is skipped, and a new parse starts with one
//! [`Terminal::Resume`] for each block that is still open.

use super::input::Input;
use super::terminal::{Lexeme, Terminal};
use crate::Diagnostic;
use crate::sema::Sema;
use crate::token::TokenKind;

impl Input<'_, '_> {
    /// Reports the error at the current token. Returns whether there is anything left to parse.
    pub(super) fn recover(&mut self, expected: &[String]) -> bool {
        let sema = &mut *self.sema.borrow_mut();
        // What followed a resumed block, such as `else`, has lost its statement.
        let is_orphan = sema.just_closed_resumed_block(self.previous.position);
        if !is_orphan {
            let diagnostic = self.describe(sema, expected);
            sema.report(diagnostic);
        }
        let blocks = sema.abandon_statement();
        if self.current.terminal == Terminal::End || sema.has_too_many_errors() {
            return false;
        }
        if !is_orphan || self.current.terminal != Terminal::Else {
            self.skip_statement(sema, blocks);
        }
        self.resumes = blocks;
        self.depth = blocks;
        self.current.terminal = Terminal::Semicolon;
        true
    }

    fn skip_statement(&mut self, sema: &mut Sema, blocks: u32) {
        let mut kind = self.current.kind;
        loop {
            match kind {
                TokenKind::End => return,
                TokenKind::RightBrace if self.depth < blocks => return self.step_back(),
                TokenKind::Semicolon if self.depth <= blocks => return,
                TokenKind::RightBrace if self.depth == blocks => {
                    let next = self.peek(sema, 0);
                    let declarator_follows = next.kind == TokenKind::Identifier
                        && matches!(self.peek(sema, 1).kind, TokenKind::Semicolon | TokenKind::Comma);
                    if !declarator_follows && !matches!(next.kind, TokenKind::Comma | TokenKind::RightParen) {
                        return;
                    }
                }
                _ => {}
            }
            let token = self.peek(sema, 0);
            self.advance(token);
            kind = token.kind;
            self.count_brace(kind);
        }
    }

    fn describe(&self, sema: &Sema, expected: &[String]) -> Diagnostic {
        let (Lexeme { terminal, kind, name, position, .. }, previous) = (self.current, self.previous);
        let expects = |terminal: &str| expected.iter().any(|quoted| quoted.trim_matches('"') == terminal);
        let syntax = |message: String| Diagnostic::error("syntax", message);
        if kind == TokenKind::Stray {
            return crate::lex::stray(sema.spelling(name)).at(position, "here");
        }
        let declarator_follows = matches!(terminal, Terminal::Identifier | Terminal::Star | Terminal::TypedefName);
        if previous.terminal == Terminal::Identifier && declarator_follows && sema.may_be_meant_as_type(previous.name) {
            return sema.unknown_type(previous);
        }
        if terminal == Terminal::LeftBrace && sema.is_among_statements() && expects("asm") && expects("=") {
            return Diagnostic::error("nested-function", "nested functions are not supported")
                .at(position, "this body lies inside another function")
                .note("if that was not meant, a `}` is missing above");
        }
        if let (Terminal::End, Some(brace)) = (terminal, sema.innermost_open_brace()) {
            return syntax("expected `}` before the end of the file".into()).at(brace, "this `{` is never closed");
        }
        let closer = [";", ")", "]", ":", "}", "(", "while", "{"].into_iter().find(|closer| expects(closer));
        match closer {
            _ if expects("number") && !expects("if") && !expects(")") => {
                syntax("expected an expression".into()).at(position, "unexpected here")
            }
            _ if expects("if") => syntax("expected a statement".into()).at(position, "unexpected here"),
            _ if expects("type keyword") && expects("_Static_assert") => {
                syntax("expected a declaration".into()).at(position, "unexpected here")
            }
            _ if expects("identifier") && !expects(")") => {
                syntax("expected a name".into()).at(position, "unexpected here")
            }
            Some(closer) => {
                syntax(format!("expected `{closer}`")).after(previous.position, format!("add `{closer}` here"))
            }
            None => syntax("this cannot stand here".into()).at(position, "unexpected here"),
        }
    }
}
