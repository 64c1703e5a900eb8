//! What the common path leaves over: literals, splices within a token, digraphs, digit separators, identifiers beyond ASCII,
//! and characters that start no token.

use bstr::ByteSlice;

use super::lexeme::{Lexeme, recognise_unusual};
use super::{Dialect, Names, scan};
use crate::diagnostic::Diagnostic;
use crate::token::{Name, TokenKind};

/// A token as measured in the source.
#[derive(Clone, Copy)]
pub struct Extent {
    pub kind: TokenKind,
    pub digraph: bool,
    pub length: usize,
}

#[cold]
pub(super) fn read(text: &[u8], dialect: Dialect, names: &mut Names) -> (Extent, Name) {
    if matches!(text[0], b'"' | b'\'')
        && let Ok(length) = scan::literal_end(text, 0)
        && !text[..length].contains(&b'\n')
    {
        return (Extent { kind: quoted_kind(text[0]), digraph: false, length }, names.name_token(text, length));
    }
    let mut spelling = std::mem::take(&mut names.scratch);
    let read = (measure(text, dialect, &mut spelling), names.intern(&spelling));
    names.scratch = spelling;
    read
}

/// Measures the token that starts `text`, which is not empty, and leaves its spelling in `spelling`.
pub fn measure(text: &[u8], dialect: Dialect, spelling: &mut Vec<u8>) -> Extent {
    /// The most that is looked at past a token's end: a universal character name.
    const LOOKAHEAD: usize = 10;
    let mut window = 16;
    let extent = loop {
        spelling.clear();
        spelling.extend(scan::spliced(text, 0).map(|(byte, _)| byte).take_while(|&byte| byte != b'\n').take(window));
        let extent = measure_spliced(spelling, dialect);
        if spelling.len() < window || extent.length + LOOKAHEAD <= window {
            break extent;
        }
        window *= 2;
    };
    spelling.truncate(extent.length);
    if extent.kind == TokenKind::Identifier && spelling.contains(&b'\\') {
        *spelling = replace_universal_names(spelling);
    }
    Extent { length: scan::spliced(text, 0).take(extent.length).last().map_or(0, |(_, end)| end), ..extent }
}

/// Measures the first token of one line that has no splices.
pub fn measure_spliced(text: &[u8], dialect: Dialect) -> Extent {
    let (kind, length) = match recognise_unusual(text) {
        Some((Lexeme::Punctuator(kind), length)) => (kind, length),
        Some((Lexeme::Digraph(kind), length)) if !dialect.strict_c89 => return Extent { kind, digraph: true, length },
        Some((Lexeme::Digraph(_), _)) => return measure_spliced(&text[..1], dialect),
        Some((Lexeme::Word(_), length)) if dialect.is_prefix(&text[..length], text.get(length)) => quoted(text, length),
        Some((Lexeme::Word(kind), length)) => (kind, word_end(text, length, kind, dialect)),
        Some((Lexeme::Dots, _)) => (TokenKind::Dot, 1),
        Some((Lexeme::Quote, _)) => quoted(text, 0),
        None => match extended_character(text) {
            Some((character, length)) if !is_combining(character) => {
                (TokenKind::Identifier, word_end(text, length, TokenKind::Identifier, dialect))
            }
            _ => (TokenKind::Stray, bstr::decode_utf8(text).1),
        },
    };
    Extent { kind, digraph: false, length }
}

/// The kind and the end of the literal whose opening quote is at `open`.
fn quoted(text: &[u8], open: usize) -> (TokenKind, usize) {
    match scan::literal_end(text, open) {
        Ok(end) => (quoted_kind(text[open]), end),
        Err(end) => (TokenKind::Stray, end - usize::from(text[end - 1] == b'\r')),
    }
}

fn quoted_kind(quote: u8) -> TokenKind {
    if quote == b'"' { TokenKind::String } else { TokenKind::Character }
}

/// Continues an identifier or number from where logos stopped.
fn word_end(text: &[u8], mut end: usize, kind: TokenKind, dialect: Dialect) -> usize {
    let is_number = kind == TokenKind::Number;
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    loop {
        end += match text[end..] {
            [b'e' | b'E' | b'p' | b'P', b'+' | b'-', ..] if is_number => 2,
            [b'\'', next, ..] if is_number && dialect.digit_separators && is_plain(next) => 2,
            [byte, ..] if is_plain(byte) || byte == b'$' || (is_number && byte == b'.') => 1,
            _ => match extended_character(&text[end..]) {
                Some((_, length)) => length,
                None => return end,
            },
        };
    }
}

/// A character beyond ASCII that an identifier may hold, in UTF-8 or as a universal character name, and its length.
fn extended_character(text: &[u8]) -> Option<(char, usize)> {
    let (character, length) = match text {
        [b'\\', letter @ (b'u' | b'U'), rest @ ..] => {
            let digits = rest.get(..if *letter == b'u' { 4 } else { 8 })?;
            let value = digits.iter().try_fold(0, |value, &byte| Some(value << 4 | char::from(byte).to_digit(16)?))?;
            (char::from_u32(value)?, 2 + digits.len())
        }
        _ => bstr::decode_utf8(text).0.map(|character| (character, character.len_utf8()))?,
    };
    // C17 D.1, which allows all that C23 does in practice.
    let code = u32::from(character);
    let allowed = matches!(code,
        0xa8 | 0xaa | 0xad | 0xaf | 0xb2..=0xb5 | 0xb7..=0xba | 0xbc..=0xbe | 0xc0..=0xd6 | 0xd8..=0xf6 | 0xf8..=0x167f
        | 0x1681..=0x180d | 0x180f..=0x1fff | 0x200b..=0x200d | 0x202a..=0x202e | 0x203f..=0x2040 | 0x2054
        | 0x2060..=0x218f | 0x2460..=0x24ff | 0x2776..=0x2793 | 0x2c00..=0x2dff | 0x2e80..=0x2fff | 0x3004..=0x3007
        | 0x3021..=0x302f | 0x3031..=0xd7ff | 0xf900..=0xfd3d | 0xfd40..=0xfdcf | 0xfdf0..=0xfe44 | 0xfe47..=0xfffd
    ) || (matches!(code, 0x1_0000..=0xe_fffd) && code & 0xffff <= 0xfffd);
    allowed.then_some((character, length))
}

/// C17 D.2: not first in an identifier.
fn is_combining(character: char) -> bool {
    matches!(u32::from(character), 0x300..=0x36f | 0x1dc0..=0x1dff | 0x20d0..=0x20ff | 0xfe20..=0xfe2f)
}

fn replace_universal_names(mut identifier: &[u8]) -> Vec<u8> {
    let mut replaced = String::new();
    while let Some(&byte) = identifier.first() {
        let (character, length) = extended_character(identifier).unwrap_or((char::from(byte), 1));
        replaced.push(character);
        identifier = &identifier[length..];
    }
    replaced.into_bytes()
}

/// Says what is wrong with a [`TokenKind::Stray`] token. The caller adds the position.
pub fn stray(spelling: &[u8]) -> Diagnostic {
    if let Some(at) = spelling.find_byteset(b"\"'") {
        let message = format!("missing closing `{}` on this line", char::from(spelling[at]));
        return Diagnostic::error("unterminated-literal", message);
    }
    let error = |message| Diagnostic::error("stray-character", message);
    let Some(character) = spelling.to_str().ok().and_then(|text| text.chars().next()) else {
        return error(format!("stray byte {:#04x} in the program", spelling.first().unwrap_or(&0)))
            .note("outside comments and literals, source must be UTF-8");
    };
    let code = u32::from(character);
    let (name, meant) = match character {
        '“' | '”' | '„' => ("curly quote", '"'),
        '‘' | '’' | '´' => ("curly quote", '\''),
        '‐'..='—' | '−' => ("dash", '-'),
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => ("special space", ' '),
        '×' | '∗' => ("multiplication sign", '*'),
        _ if character.is_ascii() => return error(format!("stray `{character}` in the program")),
        _ => return error(format!("stray `{character}` (U+{code:04X}) in the program")),
    };
    error(format!("stray {name} `{character}` (U+{code:04X}) in the program"))
        .note(format!("write a plain `{meant}` instead"))
}
