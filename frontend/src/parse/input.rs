//! Turns the preprocessor's tokens into the grammar's terminals, looking further ahead than the parser can.

use std::cell::RefCell;
use std::hint::select_unpredictable;

use super::keyword::Keyword;
use super::recover::Attempts;
use super::terminal::{Lexeme, Terminal};
use crate::sema::{Reading, Sema};
use crate::token::{Batch, Name, Token, TokenKind, TokenSource};

/// This many tokens are kept after they were read, so that a statement can be read again after a syntax error.
const HISTORY: usize = 512;

/// For each kind of token, its terminal, or [`Terminal::Undecided`] where [`Input::read`] must look at it.
static PLAIN_TERMINALS: [Terminal; TokenKind::ALL.len()] = {
    let (mut table, mut index) = ([Terminal::Undecided; TokenKind::ALL.len()], 0);
    while index < table.len() {
        let kind = TokenKind::ALL[index];
        if !matches!(kind, TokenKind::LeftBracket | TokenKind::Pragma | TokenKind::End) {
            table[kind as usize] = Terminal::of(kind);
        }
        index += 1;
    }
    table
};

#[inline(always)]
fn classify(Token { kind, flags, name, position }: Token, sema: &Sema) -> Lexeme {
    let is_name = kind == TokenKind::Identifier;
    let (named, keyword) = sema.scopes.terminal(name);
    let terminal = select_unpredictable(is_name, named, PLAIN_TERMINALS[kind as usize]);
    Lexeme { terminal, kind, keyword, flags, name, position }
}

pub struct Input<'s, 'a> {
    pub(super) sema: &'s RefCell<Sema<'a>>,
    source: &'s mut dyn TokenSource,
    batch: Batch,
    /// Classified when their batch arrives, in a loop without branches. The parser then copies each one whole; were it
    /// put together just before, every copy would wait for those stores.
    pub(super) tokens: Vec<Lexeme>,
    pub(super) next: usize,
    pub(super) attempts: Attempts,
    /// The last two terminals handed out.
    pub(super) current: Lexeme,
    pub(super) previous: Lexeme,
    /// Braces opened and not yet closed, up to and including `current`. A `}` too many wraps it around.
    pub(super) depth: u32,
    /// [`Terminal::Resume`]s still to hand out.
    pub(super) resumes: u32,
    /// Where the latest run of attributes ends, and whether it is loose; so that a long run is scanned once.
    attribute_run: Option<(mcc_middle::Position, bool)>,
}

impl<'s, 'a> Input<'s, 'a> {
    pub fn new(source: &'s mut dyn TokenSource, sema: &'s RefCell<Sema<'a>>) -> Self {
        let start = Lexeme {
            terminal: Terminal::Semicolon,
            kind: TokenKind::Semicolon,
            keyword: Keyword::None,
            flags: 0,
            name: Name::default(),
            position: mcc_middle::Position::NONE,
        };
        let (batch, tokens) = Default::default();
        Input {
            sema,
            source,
            batch,
            tokens,
            next: 0,
            attempts: Attempts::default(),
            current: start,
            previous: start,
            depth: 0,
            resumes: 0,
            attribute_run: None,
        }
    }

    #[inline]
    pub(super) fn peek(&mut self, sema: &mut Sema, ahead: usize) -> Lexeme {
        match self.tokens.get(self.next + ahead) {
            Some(&token) => token,
            None => self.peek_into_next_batch(sema, ahead),
        }
    }

    #[cold]
    fn peek_into_next_batch(&mut self, sema: &mut Sema, ahead: usize) -> Lexeme {
        while self.next + ahead >= self.tokens.len() {
            if let Some(&end) = self.tokens.last().filter(|last| last.kind == TokenKind::End) {
                return end;
            }
            self.source.fill(&mut self.batch);
            sema.learn_names(&mut self.batch);
            let kept = self.next.min(HISTORY);
            self.tokens.drain(..self.next - kept);
            self.tokens.extend(self.batch.tokens.iter().map(|&token| classify(token, sema)));
            self.next = kept;
        }
        self.tokens[self.next + ahead]
    }

    /// Steps past the token that `peek` gave for 0.
    #[inline]
    fn advance(&mut self, token: Lexeme) {
        self.next += usize::from(token.kind != TokenKind::End);
    }

    /// The next token, if it needs no context and its name has kept its meaning since its batch arrived.
    #[inline(always)]
    fn read_plain(&mut self, sema: &Sema) -> Option<&Lexeme> {
        let lexeme = self.tokens.get(self.next)?;
        let is_stale =
            (lexeme.kind == TokenKind::Identifier) & (sema.scopes.terminal(lexeme.name).0 != lexeme.terminal);
        if is_stale | (lexeme.terminal == Terminal::Undecided) {
            return None;
        }
        self.count_brace(lexeme.kind);
        self.next += 1;
        Some(&self.tokens[self.next - 1])
    }

    #[inline(always)]
    fn count_brace(&mut self, kind: TokenKind) {
        let opened = self.depth + u32::from(kind == TokenKind::LeftBrace);
        self.depth = opened.wrapping_sub(u32::from(kind == TokenKind::RightBrace));
    }

    fn read(&mut self, sema: &mut Sema) -> Lexeme {
        loop {
            let token @ Lexeme { kind, name, position, .. } = self.peek(sema, 0);
            let mut lexeme = Lexeme { terminal: Terminal::of(kind), keyword: Keyword::None, ..token };
            if kind == TokenKind::Identifier {
                let may_close_scope = matches!(self.current.terminal, Terminal::Semicolon | Terminal::RightBrace);
                if may_close_scope && sema.scopes.may_change_kind(name) {
                    return Lexeme { terminal: Terminal::Undecided, ..lexeme };
                }
                self.next += 1;
                lexeme.keyword = self.keyword(sema, name);
                lexeme.terminal = match lexeme.keyword {
                    Keyword::None if sema.scopes.is_typedef(name) => Terminal::TypedefName,
                    Keyword::None => Terminal::Identifier,
                    Keyword::Extension => {
                        sema.extension = Some(self.peek(sema, 0).position);
                        continue;
                    }
                    Keyword::Atomic | Keyword::Enum | Keyword::Attribute => self.keyword_in_context(sema, lexeme),
                    keyword => keyword.terminal(),
                };
                return lexeme;
            }
            self.advance(token);
            self.count_brace(kind);
            match kind {
                TokenKind::LeftBracket if self.peek(sema, 0).kind == TokenKind::LeftBracket => {
                    let loose = self.is_loose(sema, lexeme);
                    self.next += 1;
                    lexeme.terminal =
                        if loose { Terminal::LooseStandardAttribute } else { Terminal::StandardAttribute };
                }
                TokenKind::Pragma => {
                    sema.pragma(name, position);
                    continue;
                }
                _ => {}
            }
            return lexeme;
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
        let (before, after) = (self.current.terminal, self.peek(sema, 0).kind);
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

    fn keyword_in_context(&mut self, sema: &mut Sema, lexeme: Lexeme) -> Terminal {
        match lexeme.keyword {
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
        let standard = first.kind == TokenKind::LeftBracket;
        let continued = self.attribute_run.take().filter(|&(position, _)| position == first.position);
        let may_be_loose = match self.current.terminal {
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
        let Lexeme { kind, name, .. } = self.peek(sema, ahead);
        kind == TokenKind::Identifier
            && (sema.scopes.is_typedef(name)
                || sema.scopes.reservation(name).keyword.terminal().starts_specifiers()
                    && !sema.scopes.is_declared(name))
    }

    fn skip_attributes(&mut self, sema: &mut Sema, mut ahead: usize) -> usize {
        loop {
            let Lexeme { kind, name, .. } = self.peek(sema, ahead);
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

    /// Reads what [`Input::read_plain`] does not.
    #[inline(never)]
    fn read_in_context(&mut self, sema: &mut Sema) -> Lexeme {
        if self.resumes > 0 {
            self.resumes -= 1;
            return Lexeme { terminal: Terminal::Resume, ..self.current };
        }
        let token = self.peek(sema, 0);
        match std::mem::take(&mut sema.reading) {
            Reading::Halted => return Lexeme { terminal: Terminal::Invalid, ..self.current },
            Reading::SkippedArguments => {
                let close = self.closing_bracket(sema, 0);
                self.next += close;
            }
            Reading::WordFirst if token.kind == TokenKind::Identifier => {
                self.next += 1;
                return Lexeme { terminal: Terminal::Word, keyword: Keyword::None, ..token };
            }
            _ => {}
        }
        self.read(sema)
    }
}

impl Iterator for &mut Input<'_, '_> {
    type Item = Result<((), Lexeme, ()), std::convert::Infallible>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if self.current.terminal == Terminal::End {
            return None;
        }
        let sema = &mut *self.sema.borrow_mut();
        let usual = self.resumes == 0 && sema.reading == Reading::Usual;
        let in_context;
        let lexeme = *match if usual { self.read_plain(sema) } else { None } {
            Some(plain) => plain,
            None => {
                in_context = self.read_in_context(sema);
                &in_context
            }
        };
        self.previous = std::mem::replace(&mut self.current, lexeme);
        sema.lookahead = (lexeme.kind, lexeme.position, lexeme.terminal);
        Some(Ok(((), lexeme, ())))
    }
}
