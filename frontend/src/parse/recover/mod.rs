//! Syntax errors: where to parse on.
//!
//! The parser stops at an error, and a new parse starts with one [`Terminal::Resume`] for each block that is still open.
//! Where the mistake is plain, the tokens are mended and the statement or declaration is read again; what the checker
//! then says twice is shown once. Otherwise the rest of it is skipped.

mod diagnose;

use mcc_middle::Position;

use super::input::Input;
use super::terminal::Terminal;
use crate::sema::{Objection, Reading, Sema};
use crate::token::{Name, Token, TokenKind};

/// After this many repairs, a statement is skipped.
const MOST_AT_TOKEN: u32 = 4;
const MOST_IN_STATEMENT: u32 = 20;

/// Places are indices into the input's tokens.
#[derive(Clone, Copy)]
enum Repair {
    Insert {
        kind: TokenKind,
        count: usize,
        before: usize,
    },
    Remove(usize),
    /// Takes an undeclared name for a type.
    DeclareType(Name),
    /// Takes an undeclared name for a value.
    Excuse(Token),
    Skip,
    /// Skips to the `}` at this place, and that too.
    SkipThrough(usize),
    Stop,
}

/// The statement or declaration in which the parser stopped.
struct Site {
    /// `None` if that is too far back.
    start: Option<usize>,
    /// The token that the parser refused.
    error: usize,
    /// The brackets opened since `start` and not closed, innermost last.
    open: Vec<Token>,
    /// The number of blocks around it.
    blocks: u32,
}

/// How often the parser has stopped at the token of the latest error, and in its statement.
#[derive(Default)]
pub struct Attempts {
    token: Position,
    at_token: u32,
    in_statement: u32,
}

impl Input<'_> {
    /// Reports the error at the current token. Returns whether there is anything left to parse.
    #[cold]
    #[inline(never)]
    pub(super) fn recover(&mut self, sema: &mut Sema, expected: &[String]) -> bool {
        // The checker objects to a token only after the parser has taken it.
        let objection = sema.objection.take();
        let culprit = objection.map_or(sema.lookahead.position, |(_, position)| position);
        let read = self.next + usize::from(matches!(sema.lookahead.terminal(), Terminal::End | Terminal::Undecided));
        let error = self.tokens[..read].iter().rposition(|token| token.position == culprit);
        let error = match (objection, error.unwrap_or(read.saturating_sub(1))) {
            (Some((Objection::TypeAfterBody, _)), word) => self.start_of_specifiers(word),
            (_, error) => error,
        };
        let site = self.site(sema, error, read);
        let is_repeat = std::mem::replace(&mut self.attempts.token, culprit) == culprit;
        self.attempts.at_token = if is_repeat { self.attempts.at_token + 1 } else { 0 };
        let (diagnostic, repair) = match objection {
            Some((objection, _)) => self.diagnose_objection(sema, &site, objection, culprit),
            None => self.diagnose(sema, &site, expected),
        };
        if let Some(diagnostic) = diagnostic.filter(|_| !is_repeat) {
            sema.report(diagnostic);
        }
        if matches!(repair, Repair::Stop) || sema.has_too_many_errors() {
            sema.abandon_statement();
            return false;
        }
        let may_repair = self.attempts.at_token < MOST_AT_TOKEN && self.attempts.in_statement < MOST_IN_STATEMENT;
        self.apply(sema, &site, if may_repair { repair } else { Repair::Skip });
        self.attempts.in_statement = if self.next == 0 { self.attempts.in_statement + 1 } else { 0 };
        self.tokens.drain(..self.next);
        (self.next, self.resumes, self.depth) = (0, site.blocks, site.blocks);
        sema.reading = Reading::Resuming;
        sema.lookahead = sema.lookahead.taken_for(Terminal::Semicolon);
        site.blocks > 0 || self.peek(sema, 0).kind != TokenKind::End
    }

    /// The first of the words, such as `static int`, that lie between a structure's `}` and the one at `word`.
    fn start_of_specifiers(&self, word: usize) -> usize {
        let before = self.tokens[..word].iter().rposition(|token| token.kind != TokenKind::Identifier);
        before.filter(|&before| self.tokens[before].kind == TokenKind::RightBrace).map_or(word, |brace| brace + 1)
    }

    /// `read` is the number of tokens whose braces `depth` has counted.
    fn site(&self, sema: &mut Sema, error: usize, read: usize) -> Site {
        let depth_before = |depth: i64, token: &Token| match token.kind {
            TokenKind::LeftBrace => depth - 1,
            TokenKind::RightBrace => depth + 1,
            _ => depth,
        };
        let braces = self.tokens[error..read].iter().fold(i64::from(self.depth as i32), depth_before);
        if (0..i64::from(sema.open_braces())).contains(&braces) {
            // The parser closes a block only once it has accepted the token after it.
            sema.close_block(self.previous.position);
        }
        let blocks = sema.open_braces();
        let mut depth = braces - i64::from(blocks);
        // Go back to a sure boundary. The head of a `for` holds two semicolons, so the third is one.
        let (mut boundary, mut semicolons) = (0, 0);
        for (index, token) in self.tokens[..error].iter().enumerate().rev() {
            semicolons += u32::from(token.kind == TokenKind::Semicolon && depth == 0);
            let closes_block = token.kind == TokenKind::RightBrace
                && token.position == sema.last_block_end
                && self.tokens[index + 1].kind != TokenKind::RightParen;
            if depth == 0 && (token.kind == TokenKind::LeftBrace || closes_block || semicolons == 3) {
                boundary = index + 1;
                break;
            }
            depth = depth_before(depth, token);
        }
        let (mut start, mut open) = (boundary, Vec::new());
        for (index, &token) in self.tokens[..error].iter().enumerate().skip(boundary) {
            match token.kind {
                TokenKind::LeftParen | TokenKind::LeftBracket | TokenKind::LeftBrace => open.push(token),
                TokenKind::RightParen | TokenKind::RightBracket | TokenKind::RightBrace => _ = open.pop(),
                TokenKind::Semicolon if open.is_empty() => start = index + 1,
                _ if index == start && self.terminal_at(sema, index) == Terminal::Else => start += 1,
                _ => {}
            }
        }
        Site { start: (depth == 0).then_some(start), error, open, blocks }
    }

    /// Roughly what the parser takes a token for.
    fn terminal_at(&self, sema: &Sema, index: usize) -> Terminal {
        match self.tokens.get(index) {
            Some(&Token { kind: TokenKind::Identifier, name, .. }) if sema.scopes.is_typedef(name) => {
                Terminal::TypedefName
            }
            Some(&Token { kind: TokenKind::Identifier, name, .. }) if !sema.scopes.reservation(name).soft => {
                sema.scopes.reservation(name).keyword.terminal()
            }
            Some(token) => Terminal::of(token.kind),
            None => Terminal::Semicolon,
        }
    }

    /// Leaves `next` where the new parse starts.
    fn apply(&mut self, sema: &mut Sema, site: &Site, repair: Repair) {
        let start = site.start.filter(|_| !matches!(repair, Repair::Skip | Repair::SkipThrough(_)));
        sema.abandon_syntax(start.is_some());
        match (repair, start) {
            (Repair::SkipThrough(brace), _) => return self.next = brace + 1,
            (_, None) => return self.skip_statement(sema, site),
            (Repair::Insert { kind, count, before }, _) => {
                let token = Token { kind, ..self.tokens[before] };
                self.tokens.splice(before..before, std::iter::repeat_n(token, count));
            }
            (Repair::Remove(place), _) => _ = self.tokens.remove(place),
            (Repair::DeclareType(name), _) => sema.assume_type(name, sema.lookahead.position),
            (Repair::Excuse(word), _) => sema.excuse(&word),
            _ => {}
        }
        self.next = start.unwrap_or(site.error);
    }

    fn skip_statement(&mut self, sema: &mut Sema, site: &Site) {
        let count = |kind| site.open.iter().filter(|token| token.kind == kind).count();
        let (mut braces, mut parentheses) = (count(TokenKind::LeftBrace), count(TokenKind::LeftParen));
        let first = site.start.unwrap_or(site.error);
        let in_for = (first..site.error).any(|index| self.terminal_at(sema, index) == Terminal::For);
        if site.start.is_none() {
            braces = usize::try_from(self.depth.wrapping_sub(site.blocks) as i32).unwrap_or(0);
        }
        self.tokens[first..site.error].iter().for_each(|token| sema.excuse(token));
        self.next = site.error;
        loop {
            let token = self.peek(sema, 0);
            if token.kind == TokenKind::End || token.kind == TokenKind::RightBrace && braces == 0 && site.blocks > 0 {
                return;
            }
            self.next += 1;
            let ends = match token.kind {
                TokenKind::Semicolon => braces == 0 && (parentheses == 0 || !in_for),
                // A literal that lacks its closing quote has swallowed the end of its line.
                TokenKind::Stray => braces == 0 && sema.spelling(token.name).contains(&b';'),
                TokenKind::RightBrace => braces <= 1 && !self.declarator_follows(sema),
                _ => false,
            };
            match token.kind {
                _ if ends => break,
                TokenKind::LeftBrace => (braces, parentheses) = (braces + 1, 0),
                TokenKind::RightBrace => braces = braces.saturating_sub(1),
                TokenKind::LeftParen => parentheses += 1,
                TokenKind::RightParen => parentheses = parentheses.saturating_sub(1),
                _ if braces == 0 => sema.excuse(&token),
                _ => {}
            }
        }
        self.peek(sema, 0);
        self.next += usize::from(self.terminal_at(sema, self.next) == Terminal::Else);
    }

    /// Whether the declaration or expression goes on after a `}`.
    fn declarator_follows(&mut self, sema: &mut Sema) -> bool {
        match self.peek(sema, 0).kind {
            TokenKind::Identifier => matches!(self.peek(sema, 1).kind, TokenKind::Semicolon | TokenKind::Comma),
            kind => matches!(kind, TokenKind::Comma | TokenKind::RightParen | TokenKind::Semicolon),
        }
    }
}
