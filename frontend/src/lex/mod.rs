//! Bytes to preprocessing tokens (translation phases 2 and 3).
//!
//! The text is never copied to remove line splices. White space and comments are passed over by [`scan`], logos
//! recognises the token that follows, and the rare token that a splice, a digit separator or a character beyond ASCII
//! might continue is measured again by [`unusual`].

mod lexeme;
mod names;
mod scan;
mod unusual;

use mcc_middle::Position;

use crate::options::{Language, Standard};
use crate::token::{Name, Token, TokenKind};
pub use lexeme::punctuator;
use lexeme::{Lexeme, recognise};
pub use names::Names;
use scan::Comment;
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

    fn allows_prefix(self, opening: &[u8]) -> bool {
        match opening {
            b"u8'" => self.digit_separators,
            [b'u' | b'U', ..] => self.unicode_literals,
            _ => true,
        }
    }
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
        self.next_inlined(names)
    }

    #[inline(always)]
    pub fn next_inlined(&mut self, names: &mut Names) -> Token {
        let more = self.skip_space();
        let mut token = Token { kind: TokenKind::End, flags: self.flags, name: Name(0), position: self.position() };
        if !more {
            return token;
        }
        self.flags = 0;
        let rest = &self.text[self.offset..];
        let Some((lexeme, mut length)) = recognise(rest) else { return self.unusual(token, names) };
        let following = rest.get(length).copied().unwrap_or(0);
        match lexeme {
            Lexeme::Punctuator(kind) if following != b'\\' && (following != b'.' || kind != TokenKind::Dot) => {
                token.kind = kind;
            }
            Lexeme::Word(kind) if following.is_ascii() && following != b'\\' && following != b'\'' => {
                token.kind = kind;
                token.name = names.intern_prefix(rest, length);
            }
            Lexeme::Quote if length == 1 => {
                match scan::literal_end(rest, 0) {
                    Ok(end) if !rest[..end].contains(&b'\n') => length = end,
                    _ => return self.unusual(token, names),
                }
                token.kind = unusual::quoted_kind(rest[0]);
                token.name = names.intern(&rest[..length]);
            }
            _ => return self.unusual(token, names),
        }
        self.offset += length;
        token
    }

    #[cold]
    fn unusual(&mut self, mut token: Token, names: &mut Names) -> Token {
        let mut spelling = std::mem::take(&mut names.scratch);
        let extent = measure(&self.text[self.offset..], self.dialect, &mut spelling);
        self.offset += extent.length;
        token.kind = extent.kind;
        token.flags |= if extent.digraph { flag::DIGRAPH } else { 0 };
        token.name = names.intern(&spelling);
        names.scratch = spelling;
        token
    }

    /// Moves to the next token, and says whether there is one.
    #[inline(always)]
    pub fn skip_space(&mut self) -> bool {
        loop {
            let Some(&byte) = self.text.get(self.offset) else { return false };
            if byte == b' ' {
                self.offset += 1;
                self.flags |= flag::SPACE;
            } else if byte > b' ' && byte != b'/' && byte != b'\\' {
                return true;
            } else if byte == b'\n' {
                if self.in_directive {
                    return false;
                }
                self.offset += 1;
                self.flags = flag::LAYOUT;
                // Indentation varies too much for a loop's branch to be predicted.
                if let Some(&chunk) = self.text[self.offset..].first_chunk() {
                    let others = u128::from_le_bytes(chunk) ^ u128::from_le_bytes([b' '; 16]);
                    self.offset += others.trailing_zeros() as usize / 8;
                }
            } else if scan::is_blank(byte) {
                self.offset += 1;
                self.flags |= flag::SPACE;
            } else if !self.skip_comment_or_splice(byte) {
                return true;
            }
        }
    }

    #[inline(never)]
    fn skip_comment_or_splice(&mut self, byte: u8) -> bool {
        if byte != b'/' {
            return scan::splice_end(self.text, self.offset).map(|end| self.offset = end).is_some();
        }
        match scan::comment(self.text, self.offset, self.dialect) {
            Comment::None => return false,
            Comment::EndsAt(end) => self.offset = end,
            Comment::Unterminated => self.move_to(Err(self.offset)),
        }
        self.flags |= flag::SPACE;
        true
    }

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

    /// Moves to the end of the logical line, and returns what was passed.
    pub fn rest_of_line(&mut self) -> &'a [u8] {
        let start = self.offset;
        self.move_to(scan::line_end(self.text, start, self.dialect));
        &self.text[start..self.offset]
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
