//! Turns the preprocessor's tokens into the grammar's terminals, looking further ahead than the parser can.

use super::keyword::Keyword;
use super::recover::Attempts;
use super::terminal::{Lexeme, Role, Terminal};
use crate::sema::{Objection, Reading, Sema};
use crate::token::{Batch, Name, Token, TokenKind, TokenSource};

/// This many tokens are kept after they were read, so that a statement can be read again after a syntax error.
const HISTORY: usize = 512;

pub struct Input<'s> {
    source: &'s mut dyn TokenSource,
    batch: Batch,
    pub(super) tokens: Vec<Token>,
    pub(super) next: usize,
    pub(super) attempts: Attempts,
    /// The terminal before the checker's `lookahead`, which is the last that was handed out.
    pub(super) previous: Lexeme,
    /// Braces opened and not yet closed, up to and including the lookahead. A `}` too many wraps it around.
    pub(super) depth: u32,
    /// [`Terminal::Resume`]s still to hand out.
    pub(super) resumes: u32,
    /// Where the latest run of attributes ends, and whether it is loose; so that a long run is scanned once.
    attribute_run: Option<(mcc_middle::Position, bool)>,
}

impl<'s> Input<'s> {
    pub fn new(source: &'s mut dyn TokenSource) -> Self {
        let (batch, tokens) = Default::default();
        Input {
            source,
            batch,
            tokens,
            next: 0,
            attempts: Attempts::default(),
            previous: Lexeme::START,
            depth: 0,
            resumes: 0,
            attribute_run: None,
        }
    }

    #[inline]
    pub(super) fn peek(&mut self, sema: &mut Sema, ahead: usize) -> Token {
        match self.tokens.get(self.next + ahead) {
            Some(&token) => token,
            None => self.peek_into_next_batch(sema, ahead),
        }
    }

    #[cold]
    fn peek_into_next_batch(&mut self, sema: &mut Sema, ahead: usize) -> Token {
        while self.next + ahead >= self.tokens.len() {
            if let Some(&end) = self.tokens.last().filter(|last| last.kind == TokenKind::End) {
                return end;
            }
            self.source.fill(&mut self.batch);
            sema.learn_names(&mut self.batch);
            if let Some(position) = sema.nesting.count(&self.batch.tokens) {
                sema.object(Objection::BracketTooDeep, position);
            }
            let kept = self.next.min(HISTORY);
            self.tokens.drain(..self.next - kept);
            self.tokens.extend_from_slice(&self.batch.tokens);
            self.next = kept;
        }
        self.tokens[self.next + ahead]
    }

    /// Makes the next token the checker's lookahead, and gives the number of its terminal. `None` after the end.
    #[inline(always)]
    pub(super) fn advance(&mut self, sema: &mut Sema) -> Option<usize> {
        if sema.reading == Reading::Usual
            && let Some(&Token { kind, name, position, .. }) = self.tokens.get(self.next)
            && let role = sema.scopes.role(kind, name)
            && role.terminal != Terminal::Undecided
        {
            self.next += 1;
            self.depth = self.depth.wrapping_add_signed(role.braces.into());
            self.previous = sema.lookahead;
            let terminal = role.terminal as usize;
            sema.lookahead = Lexeme { name, position, role: *role };
            return Some(terminal);
        }
        self.advance_in_context(sema)
    }

    #[cold]
    #[inline(never)]
    fn advance_in_context(&mut self, sema: &mut Sema) -> Option<usize> {
        let lexeme = self.read_in_context(sema)?;
        self.previous = std::mem::replace(&mut sema.lookahead, lexeme);
        Some(lexeme.terminal() as usize)
    }

    fn read(&mut self, sema: &mut Sema) -> Lexeme {
        loop {
            let Token { kind, name, position, .. } = self.peek(sema, 0);
            let lexeme = Lexeme { name, position, role: Role::of(kind) };
            if kind == TokenKind::Identifier {
                let may_close_scope = matches!(sema.lookahead.terminal(), Terminal::Semicolon | Terminal::RightBrace);
                if may_close_scope && sema.scopes.may_change_kind(name) {
                    return lexeme.taken_for(Terminal::Undecided);
                }
                self.next += 1;
                let keyword = self.keyword(sema, name);
                let terminal = match keyword {
                    Keyword::None if sema.scopes.is_typedef(name) => Terminal::TypedefName,
                    Keyword::Extension => {
                        sema.extension = Some(self.peek(sema, 0).position);
                        continue;
                    }
                    _ => self.keyword_in_context(sema, keyword, lexeme),
                };
                return Lexeme { role: Role::word(terminal, keyword), ..lexeme };
            }
            self.next += usize::from(kind != TokenKind::End);
            self.depth = self.depth.wrapping_add_signed(lexeme.role.braces.into());
            match kind {
                TokenKind::LeftBracket if self.peek(sema, 0).kind == TokenKind::LeftBracket => {
                    let loose = self.is_loose(sema, lexeme);
                    self.next += 1;
                    return lexeme.taken_for(if loose {
                        Terminal::LooseStandardAttribute
                    } else {
                        Terminal::StandardAttribute
                    });
                }
                TokenKind::Pragma => sema.pragma(name, position),
                _ => return lexeme,
            }
        }
    }

    #[inline]
    fn keyword(&mut self, sema: &mut Sema, name: Name) -> Keyword {
        let reservation = sema.scopes.reservation(name);
        if reservation.soft && !self.soft_keyword_applies(sema, name) { Keyword::None } else { reservation.keyword }
    }

    /// Whether the name just read can only be meant as C23's keyword.
    #[cold]
    fn soft_keyword_applies(&mut self, sema: &mut Sema, name: Name) -> bool {
        use Terminal::*;
        let (before, after) = (sema.lookahead.terminal(), self.peek(sema, 0).kind);
        if sema.scopes.is_declared(name) || matches!(before, Dot | Arrow | Record | Enum | FixedEnum | Goto) {
            return false;
        }
        let is_declarator = matches!(before, TypeKeyword | TypedefName);
        match sema.scopes.reservation(name).keyword.terminal() {
            // The checker knows these as undeclared identifiers.
            Constant => false,
            TypeKeyword => {
                let may_start = before != Star && !is_declarator;
                let unnamed =
                    matches!(after, TokenKind::RightParen | TokenKind::Comma) && matches!(before, LeftParen | Comma);
                let in_prototype_or_cast = unnamed && (after == TokenKind::RightParen || sema.scopes.in_prototype());
                may_start && (matches!(after, TokenKind::Identifier | TokenKind::Star) || in_prototype_or_cast)
            }
            Storage => after == TokenKind::Identifier && !is_declarator && before != Star,
            _ => after == TokenKind::LeftParen && !is_declarator && (before != Star || self.depth > 0),
        }
    }

    fn keyword_in_context(&mut self, sema: &mut Sema, keyword: Keyword, lexeme: Lexeme) -> Terminal {
        match keyword {
            Keyword::Atomic if self.peek(sema, 0).kind == TokenKind::LeftParen => {
                self.next += 1;
                Terminal::AtomicSpecifier
            }
            Keyword::Enum => {
                let mut ahead = self.skip_attributes(sema, 0);
                ahead += usize::from(self.peek(sema, ahead).kind == TokenKind::Identifier);
                let fixed = self.peek(sema, ahead).kind == TokenKind::Colon && self.starts_specifiers(sema, ahead + 1);
                if fixed { Terminal::FixedEnum } else { Terminal::Enum }
            }
            Keyword::Attribute if self.is_loose(sema, lexeme) => Terminal::LooseAttribute,
            keyword => keyword.terminal(),
        }
    }

    /// For the attribute whose first token was just read.
    fn is_loose(&mut self, sema: &mut Sema, first: Lexeme) -> bool {
        use Terminal::*;
        let standard = first.kind() == TokenKind::LeftBracket;
        let continued = self.attribute_run.take().filter(|&(position, _)| position == first.position);
        let may_be_loose = match sema.lookahead.terminal() {
            LeftParen | Colon => true,
            Semicolon | LeftBrace | RightBrace => standard && sema.is_among_statements(),
            _ => false,
        };
        if continued.is_none() && !may_be_loose {
            return false;
        }
        let end = if standard { self.skip_brackets(sema, 0) + 1 } else { self.skip_brackets(sema, 0) };
        let loose = continued.map_or_else(
            || {
                let after_run = self.skip_attributes(sema, end);
                !self.starts_specifiers(sema, after_run) && self.peek(sema, after_run).kind != TokenKind::RightParen
            },
            |(_, loose)| loose,
        );
        self.attribute_run = Some((self.peek(sema, end).position, loose));
        loose
    }

    fn starts_specifiers(&mut self, sema: &mut Sema, ahead: usize) -> bool {
        let Token { kind, name, .. } = self.peek(sema, ahead);
        kind == TokenKind::Identifier
            && (sema.scopes.is_typedef(name)
                || sema.scopes.reservation(name).keyword.terminal().starts_specifiers()
                    && !sema.scopes.is_declared(name))
    }

    fn skip_attributes(&mut self, sema: &mut Sema, mut ahead: usize) -> usize {
        loop {
            let Token { kind, name, .. } = self.peek(sema, ahead);
            if kind == TokenKind::Identifier && sema.scopes.reservation(name).keyword == Keyword::Attribute {
                ahead = self.skip_brackets(sema, ahead + 1);
            } else if kind == TokenKind::LeftBracket && self.peek(sema, ahead + 1).kind == TokenKind::LeftBracket {
                ahead = self.skip_brackets(sema, ahead);
            } else {
                return ahead;
            }
        }
    }

    /// The place after the group that opens at `ahead`.
    fn skip_brackets(&mut self, sema: &mut Sema, ahead: usize) -> usize {
        self.closing_bracket(sema, ahead + 1) + 1
    }

    /// The place of the first bracket from `ahead` on that closes none opened since.
    fn closing_bracket(&mut self, sema: &mut Sema, mut ahead: usize) -> usize {
        let mut open = 0u32;
        loop {
            match self.peek(sema, ahead).kind {
                TokenKind::LeftParen | TokenKind::LeftBracket => open += 1,
                TokenKind::RightParen | TokenKind::RightBracket if open > 0 => open -= 1,
                TokenKind::RightParen | TokenKind::RightBracket | TokenKind::End => return ahead,
                _ => {}
            }
            ahead += 1;
        }
    }

    fn read_in_context(&mut self, sema: &mut Sema) -> Option<Lexeme> {
        if sema.lookahead.terminal() == Terminal::End {
            return None;
        }
        if self.resumes > 0 {
            self.resumes -= 1;
            return Some(sema.lookahead.taken_for(Terminal::Resume));
        }
        let Token { kind, name, position, .. } = self.peek(sema, 0);
        match std::mem::take(&mut sema.reading) {
            Reading::Halted => return Some(sema.lookahead.taken_for(Terminal::Invalid)),
            Reading::SkippedArguments => {
                let close = self.closing_bracket(sema, 0);
                self.next += close;
            }
            Reading::WordFirst if kind == TokenKind::Identifier => {
                self.next += 1;
                return Some(Lexeme { name, position, role: Role::word(Terminal::Word, Keyword::None) });
            }
            _ => {}
        }
        Some(self.read(sema))
    }
}
