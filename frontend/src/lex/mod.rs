//! Bytes to preprocessing tokens (translation phases 2 and 3).
//!
//! The text is never copied to remove line splices. White space and comments are passed over by [`scan`], logos
//! recognises the token that follows, and a literal, or the rare token that a splice, a digit separator or a character beyond ASCII
//! might continue is measured again by [`unusual`].

mod lexeme;
mod names;
mod scan;
mod search;
mod unusual;

use std::num::NonZeroU32;

use mcc_middle::Position;

use crate::options::{Language, Standard};
use crate::token::{Name, Token, TokenKind};
pub use lexeme::punctuator;
use lexeme::{Lexeme, recognise_in_run, recognise_single};
pub use names::Names;
use scan::Comment;
use search::{any_of, find};
use unusual::Extent;
pub use unusual::{measure, measure_spliced, stray};

/// The bits of [`Token::flags`].
pub mod flag {
    /// White space comes before the token.
    pub const SPACE: u8 = 1;
    pub const LINE_START: u8 = 2;
    pub const LAYOUT: u8 = SPACE | LINE_START;
    pub const DIGRAPH: u8 = 4;
    /// A macro's name that was met within its own expansion, and is never expanded (C23 6.10.5.5p2).
    pub const PAINTED: u8 = 8;
    /// In a macro's body: a parameter, with its index for a name.
    pub const PARAMETER: u8 = 16;
    /// In a macro's body: `__VA_OPT__`, with the number of its tokens, which follow, for a name.
    pub const OPTIONAL: u8 = 32;
    /// In a macro's body: `#` came before.
    pub const STRINGIFY: u8 = 64;
    /// In a macro's body: `##` came after.
    pub const PASTE: u8 = 128;
}

/// What the language options change about tokens.
#[derive(Clone, Copy, Default)]
pub struct Dialect {
    /// No digraphs.
    strict_c89: bool,
    /// `u`, `U` and `u8` prefixes.
    unicode_literals: bool,
    /// And `u8` character constants.
    digit_separators: bool,
}

impl Dialect {
    pub const NEWEST: Dialect = Dialect { strict_c89: false, unicode_literals: true, digit_separators: true };

    pub fn new(language: &Language) -> Dialect {
        Dialect {
            strict_c89: language.strict && language.standard == Standard::C89,
            unicode_literals: language.standard >= if language.strict { Standard::C11 } else { Standard::C99 },
            digit_separators: language.standard >= Standard::C23,
        }
    }

    /// Whether the word is the encoding prefix of a literal.
    fn is_prefix(self, word: &[u8], following: Option<&u8>) -> bool {
        match (word, following) {
            (b"L", Some(b'"' | b'\'')) => true,
            (b"u8", Some(b'\'')) => self.digit_separators,
            (b"u" | b"U" | b"u8", Some(b'"' | b'\'')) => self.unicode_literals,
            _ => false,
        }
    }
}

/// The bytes that might continue the word before them, or make it a prefix.
static MAY_CONTINUE_WORD: [bool; 256] = {
    let (mut table, mut index) = ([false; 256], 0);
    while index < table.len() {
        table[index] = matches!(index as u8, b'\\' | b'\'' | b'"' | 0x80..);
        index += 1;
    }
    table
};

/// The bytes that start neither white space, a comment nor a splice.
static STARTS_TOKEN: [bool; 256] = {
    let (mut table, mut index) = ([false; 256], 0);
    while index < table.len() {
        table[index] = !scan::is_blank(index as u8) && !matches!(index as u8, b'\n' | b'/' | b'\\');
        index += 1;
    }
    table
};

/// What ends a run of tokens.
#[derive(Clone, Copy)]
pub struct Stops<'a> {
    /// A word whose entry is filled.
    pub names: &'a [Option<NonZeroU32>],
    /// A punctuator of this kind.
    pub kind: TokenKind,
    /// Any punctuator, once there are this many tokens.
    pub length: usize,
}

/// A cursor in a text. To look ahead, copy it.
#[derive(Clone, Copy, Default)]
pub struct Lexer<'a> {
    text: &'a [u8],
    offset: usize,
    start: Position,
    /// The start of a comment that ran to the end of the text, or [`Position::NONE`].
    pub open_comment: Position,
    /// The layout flags of the next token, so far.
    flags: u8,
    /// The end of the line is then [`TokenKind::End`], and is not passed.
    pub in_directive: bool,
    dialect: Dialect,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a [u8], start: Position, dialect: Dialect) -> Lexer<'a> {
        Lexer { text, start, dialect, flags: flag::LINE_START, ..Lexer::default() }
    }

    /// A lexer for text that continues a directive.
    pub fn within_directive(text: &'a [u8], start: Position, dialect: Dialect) -> Lexer<'a> {
        Lexer { text, start, dialect, in_directive: true, ..Lexer::default() }
    }

    pub fn position(&self) -> Position {
        Position(self.start.0 + self.offset as u32)
    }

    /// The start of the next line, when at the end of this one.
    pub fn next_line_position(&self) -> Position {
        Position(self.position().0 + u32::from(self.offset < self.text.len()))
    }

    #[inline(never)]
    pub fn next(&mut self, names: &mut Names) -> Token {
        self.with_next(names, recognise_single, |token, _| token)
    }

    /// Appends tokens to `out` up to the first that is a `#`, an end or one of `stops`, and returns that one.
    ///
    /// Unlike calls of [`Lexer::next`], this keeps the cursor and the token in registers.
    #[inline(never)]
    pub fn read_until(&mut self, names: &mut Names, out: &mut Vec<Token>, stops: Stops) -> Token {
        let kinds = 1 << TokenKind::Hash as u64 | 1 << TokenKind::End as u64 | 1 << stops.kind as u64;
        let mut lexer = *self;
        // Were the last token returned without this detour, every token would pass through the stack.
        while !lexer.with_next(
            names,
            recognise_in_run,
            #[inline(always)]
            |token, is_word| {
                out.push(token);
                match is_word {
                    true => stops.names.get(token.name.index()).is_some_and(Option::is_some),
                    false => kinds >> token.kind as u64 & 1u64 != 0 || out.len() >= stops.length,
                }
            },
        ) {}
        (self.offset, self.flags, self.open_comment) = (lexer.offset, lexer.flags, lexer.open_comment);
        out.pop().expect("the last token was pushed")
    }

    /// Gives `then` the next token, and whether it is a word. Each sort of token gets its own copy of `then`.
    #[inline(always)]
    fn with_next<T>(
        &mut self,
        names: &mut Names,
        recognise: impl Fn(&[u8]) -> Option<(Lexeme, usize)>,
        mut then: impl FnMut(Token, bool) -> T,
    ) -> T {
        let more = self.skip_space();
        let (flags, position) = (self.flags, self.position());
        if !more {
            return then(Token { kind: TokenKind::End, flags, name: Name(0), position }, false);
        }
        self.flags = 0;
        let rest = &self.text[self.offset..];
        // What follows a word or punctuator must not be able to continue it.
        if let Some((lexeme, length)) = recognise(rest)
            && let Some(&following) = rest.get(length)
        {
            match lexeme {
                Lexeme::Punctuator(kind) if following != b'\\' => {
                    self.offset += length;
                    return then(Token { kind, flags, name: Name(0), position }, false);
                }
                Lexeme::Word(kind) if !MAY_CONTINUE_WORD[usize::from(following)] => {
                    self.offset += length;
                    return then(Token { kind, flags, name: names.name_token(rest, length), position }, true);
                }
                _ => {}
            }
        }
        let (Extent { kind, digraph, length }, name) = unusual::read(rest, self.dialect, names);
        self.offset += length;
        then(
            Token { kind, flags: flags | if digraph { flag::DIGRAPH } else { 0 }, name, position },
            kind == TokenKind::Identifier,
        )
    }

    /// Moves to the next token, and says whether there is one.
    #[inline(always)]
    fn skip_space(&mut self) -> bool {
        // One space or none is too evenly split for a branch to be predicted, and so is the depth of indentation.
        let space = self.text.get(self.offset) == Some(&b' ');
        self.offset += usize::from(space);
        self.flags |= if space { flag::SPACE } else { 0 };
        loop {
            let Some(&byte) = self.text.get(self.offset) else { return false };
            if STARTS_TOKEN[usize::from(byte)] {
                return true;
            } else if byte == b'\n' {
                if self.in_directive {
                    return false;
                }
                self.flags = flag::LAYOUT;
            } else if scan::is_blank(byte) {
                self.flags |= flag::SPACE;
            } else if byte == b'\\' {
                let Some(end) = scan::splice_end(self.text, self.offset) else { return true };
                self.offset = end;
                continue;
            } else {
                match scan::comment(self.text, self.offset, self.dialect) {
                    Comment::None => return true,
                    Comment::EndsAt(end) => self.offset = end,
                    Comment::Unterminated => self.move_to(Err(self.offset)),
                }
                self.flags |= flag::SPACE;
                continue;
            }
            self.offset = find(self.text, self.offset + 1, |chunk| !any_of(chunk, *b" \t"));
        }
    }

    #[inline(always)]
    fn move_to(&mut self, offset_or_open_comment: Result<usize, usize>) {
        self.offset = offset_or_open_comment.unwrap_or_else(|comment| {
            self.open_comment = Position(self.start.0 + comment as u32);
            self.text.len()
        });
    }

    /// Moves to the next token, and gives its first byte.
    pub fn peek(&mut self) -> Option<u8> {
        self.skip_space().then(|| self.text[self.offset])
    }

    /// Passes the next comment and gives it, unless a token comes first.
    pub fn comment(&mut self) -> Option<(Position, &'a [u8])> {
        self.offset += self.unread().iter().take_while(|&&byte| byte == b'\n' || scan::is_blank(byte)).count();
        let (position, start) = (self.position(), self.offset);
        self.unread().strip_prefix(b"/")?;
        let Comment::EndsAt(end) = scan::comment(self.text, start, self.dialect) else { return None };
        self.offset = end;
        Some((position, &self.text[start..end]))
    }

    pub fn unread(&self) -> &'a [u8] {
        &self.text[self.offset..]
    }

    /// Moves to the end of the logical line.
    #[inline]
    pub fn skip_line(&mut self) {
        if self.text.get(self.offset) != Some(&b'\n') {
            self.move_to(scan::line_end(self.text, self.offset, self.dialect));
        }
    }

    /// Passes inactive text and the `#` of the next directive, and returns that `#`, or [`TokenKind::End`].
    pub fn skip_to_directive(&mut self, names: &mut Names) -> Token {
        loop {
            self.move_to(scan::next_directive(self.text, self.offset, self.dialect));
            let token = self.next(names);
            if matches!(token.kind, TokenKind::Hash | TokenKind::End) {
                return token;
            }
        }
    }

    /// Appends the next token to `name`, with its delimiters, if it is a header name (C23 6.4.7).
    pub fn header_name(&mut self, name: &mut Vec<u8>) -> bool {
        let close = match self.peek() {
            Some(b'<') => b'>',
            Some(b'"') => b'"',
            _ => return false,
        };
        for (byte, end) in scan::spliced(self.text, self.offset).take_while(|&(byte, _)| byte != b'\n') {
            name.push(byte);
            if byte == close && name.len() > 1 {
                (self.offset, self.flags) = (end, 0);
                return true;
            }
        }
        name.clear();
        false
    }
}
