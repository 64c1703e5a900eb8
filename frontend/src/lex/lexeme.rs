//! The shapes of preprocessing tokens (C23 6.4), for logos. White space and line splices never get here.

use logos::Logos;

use crate::token::TokenKind::{self, *};

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(utf8 = false)]
pub(super) enum Lexeme {
    #[regex(r"[a-zA-Z_$][a-zA-Z0-9_$]*", |_| Identifier)]
    #[regex(r"\.?[0-9]([a-zA-Z0-9_$.]|[eEpP][+-])*", |_| Number)]
    Word(TokenKind),

    /// The start of a character constant or string literal.
    #[regex(r#"(u8|[uUL])?["']"#)]
    Quote,

    #[token("(", |_| LeftParen)]
    #[token(")", |_| RightParen)]
    #[token("[", |_| LeftBracket)]
    #[token("]", |_| RightBracket)]
    #[token("{", |_| LeftBrace)]
    #[token("}", |_| RightBrace)]
    #[token(".", |_| Dot)]
    #[token("->", |_| Arrow)]
    #[token("++", |_| PlusPlus)]
    #[token("--", |_| MinusMinus)]
    #[token("&", |_| Ampersand)]
    #[token("*", |_| Star)]
    #[token("+", |_| Plus)]
    #[token("-", |_| Minus)]
    #[token("~", |_| Tilde)]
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
    #[token("?", |_| Question)]
    #[token(":", |_| Colon)]
    #[token(";", |_| Semicolon)]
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
    #[token(",", |_| Comma)]
    #[token("#", |_| Hash)]
    #[token("##", |_| HashHash)]
    Punctuator(TokenKind),

    #[token("<:", |_| LeftBracket)]
    #[token(":>", |_| RightBracket)]
    #[token("<%", |_| LeftBrace)]
    #[token("%>", |_| RightBrace)]
    #[token("%:", |_| Hash)]
    #[token("%:%:", |_| HashHash)]
    Digraph(TokenKind),
}

/// The longest lexeme at the start of `text`, and its length.
#[inline(always)]
pub(super) fn recognise(text: &[u8]) -> Option<(Lexeme, usize)> {
    let mut lexer = Lexeme::lexer(text);
    let lexeme = lexer.next()?.ok()?;
    Some((lexeme, lexer.span().end))
}

/// A punctuator's spelling; `None` for the kinds that have a name.
pub fn punctuator(kind: TokenKind, digraph: bool) -> Option<&'static str> {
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
