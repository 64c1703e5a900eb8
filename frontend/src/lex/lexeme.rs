//! The shapes of preprocessing tokens (C23 6.4), for logos. White space and line splices never get here.

use logos::{Lexer, Logos};
use wide::u8x16;

use super::search::{any_of, between, find};
use crate::token::TokenKind::{self, *};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lexeme {
    Word(TokenKind),
    /// The start of a character constant or string literal. A prefix before it is a word.
    Quote,
    Punctuator(TokenKind),
    /// `..`, which a splice may yet make `...`.
    Dots,
    Digraph(TokenKind),
}

/// Defines a function that gives the longest lexeme at the start of a text, and its length.
///
/// What logos generates is inlined only if it has one caller, so each caller gets its own.
macro_rules! recogniser {
    ($name:ident) => {
        #[inline(always)]
        pub(super) fn $name(text: &[u8]) -> Option<(Lexeme, usize)> {
            #[derive(Logos)]
            #[logos(utf8 = false)]
            enum Rule {
                #[regex(r"[a-zA-Z_$]", rest_of_identifier)]
                #[regex(r"\.?[0-9]([a-zA-Z0-9_$.]|[eEpP][+-])*", |_| Number)]
                Word(TokenKind),

                #[regex(r#"["']"#)]
                Quote,

                #[regex(r"[()\[\]{}~?;,]", |lexer| SINGLE[usize::from(lexer.slice()[0])])]
                #[token(".", |_| Dot)]
                #[token("->", |_| Arrow)]
                #[token("++", |_| PlusPlus)]
                #[token("--", |_| MinusMinus)]
                #[token("&", |_| Ampersand)]
                #[token("*", |_| Star)]
                #[token("+", |_| Plus)]
                #[token("-", |_| Minus)]
                #[token("!", |_| Bang)]
                #[token("/", |_| Slash)]
                #[token("%", |_| Percent)]
                #[token("<<", |_| ShiftLeft)]
                #[token(">>", |_| ShiftRight)]
                #[token("<", |_| Less)]
                #[token(">", |_| Greater)]
                #[token("<=", |_| LessEqual)]
                #[token(">=", |_| GreaterEqual)]
                #[token("==", |_| EqualEqual)]
                #[token("!=", |_| BangEqual)]
                #[token("^", |_| Caret)]
                #[token("|", |_| Pipe)]
                #[token("&&", |_| AndAnd)]
                #[token("||", |_| PipePipe)]
                #[token(":", |_| Colon)]
                #[token("...", |_| Ellipsis)]
                #[token("=", |_| Equal)]
                #[token("*=", |_| StarEqual)]
                #[token("/=", |_| SlashEqual)]
                #[token("%=", |_| PercentEqual)]
                #[token("+=", |_| PlusEqual)]
                #[token("-=", |_| MinusEqual)]
                #[token("<<=", |_| ShiftLeftEqual)]
                #[token(">>=", |_| ShiftRightEqual)]
                #[token("&=", |_| AmpersandEqual)]
                #[token("^=", |_| CaretEqual)]
                #[token("|=", |_| PipeEqual)]
                #[token("#", |_| Hash)]
                #[token("##", |_| HashHash)]
                Punctuator(TokenKind),

                #[token("..")]
                Dots,

                #[token("<:", |_| LeftBracket)]
                #[token(":>", |_| RightBracket)]
                #[token("<%", |_| LeftBrace)]
                #[token("%>", |_| RightBrace)]
                #[token("%:", |_| Hash)]
                #[token("%:%:", |_| HashHash)]
                Digraph(TokenKind),
            }

            let mut lexer = Rule::lexer(text);
            let lexeme = match lexer.next()?.ok()? {
                Rule::Word(kind) => Lexeme::Word(kind),
                Rule::Quote => Lexeme::Quote,
                Rule::Punctuator(kind) => Lexeme::Punctuator(kind),
                Rule::Dots => Lexeme::Dots,
                Rule::Digraph(kind) => Lexeme::Digraph(kind),
            };
            Some((lexeme, lexer.span().end))
        }
    };
}

recogniser!(recognise_in_run);
recogniser!(recognise_single);
recogniser!(recognise_unusual);

/// The punctuators that start no longer one. They share a rule, which spares the processor a guess among them.
static SINGLE: [TokenKind; 256] = {
    let (mut table, mut index) = ([Stray; 256], 0);
    while index < TokenKind::ALL.len() {
        if let Some(spelling) = punctuator(TokenKind::ALL[index], false)
            && let &[byte] = spelling.as_bytes()
        {
            table[byte as usize] = TokenKind::ALL[index];
        }
        index += 1;
    }
    table
};

/// `[a-zA-Z0-9_$]*`, which logos would match a byte at a time.
#[inline(always)]
fn rest_of_identifier<'a>(lexer: &mut Lexer<'a, impl Logos<'a, Source = [u8]>>) -> TokenKind {
    let letters = |chunk| between(chunk | u8x16::splat(b'a' - b'A'), b'a', b'z');
    lexer.bump(find(lexer.remainder(), 0, |chunk| {
        !(letters(chunk) | between(chunk, b'0', b'9') | any_of(chunk, *b"_$"))
    }));
    Identifier
}

/// A punctuator's spelling; `None` for the kinds that have a name.
pub const fn punctuator(kind: TokenKind, digraph: bool) -> Option<&'static str> {
    Some(match kind {
        Identifier | Number | Character | String | Pragma | Embed | Stray => return None,
        LeftBracket if digraph => "<:",
        RightBracket if digraph => ":>",
        LeftBrace if digraph => "<%",
        RightBrace if digraph => "%>",
        Hash if digraph => "%:",
        HashHash if digraph => "%:%:",
        LeftParen => "(",
        RightParen => ")",
        LeftBracket => "[",
        RightBracket => "]",
        LeftBrace => "{",
        RightBrace => "}",
        Dot => ".",
        Arrow => "->",
        PlusPlus => "++",
        MinusMinus => "--",
        Ampersand => "&",
        Star => "*",
        Plus => "+",
        Minus => "-",
        Tilde => "~",
        Bang => "!",
        Slash => "/",
        Percent => "%",
        ShiftLeft => "<<",
        ShiftRight => ">>",
        Less => "<",
        Greater => ">",
        LessEqual => "<=",
        GreaterEqual => ">=",
        EqualEqual => "==",
        BangEqual => "!=",
        Caret => "^",
        Pipe => "|",
        AndAnd => "&&",
        PipePipe => "||",
        Question => "?",
        Colon => ":",
        Semicolon => ";",
        Ellipsis => "...",
        Equal => "=",
        StarEqual => "*=",
        SlashEqual => "/=",
        PercentEqual => "%=",
        PlusEqual => "+=",
        MinusEqual => "-=",
        ShiftLeftEqual => "<<=",
        ShiftRightEqual => ">>=",
        AmpersandEqual => "&=",
        CaretEqual => "^=",
        PipeEqual => "|=",
        Comma => ",",
        Hash => "#",
        HashHash => "##",
        End => "",
    })
}
