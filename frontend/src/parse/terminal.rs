//! The grammar's terminals. Tokens that the grammar treats alike share one.

use mcc_middle::Position;

use super::keyword::Keyword;
use crate::token::{Name, TokenKind};

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Lexeme {
    pub name: Name,
    pub position: Position,
    pub role: Role,
}

/// What a token is to the grammar. It is one word, and is copied whole from a table.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(4))]
pub struct Role {
    pub terminal: Terminal,
    pub kind: TokenKind,
    pub keyword: Keyword,
    /// What it adds to the number of open braces.
    pub braces: i8,
}

impl Role {
    pub const fn of(kind: TokenKind) -> Role {
        let braces = matches!(kind, TokenKind::LeftBrace) as i8 - matches!(kind, TokenKind::RightBrace) as i8;
        Role { terminal: Terminal::of(kind), kind, keyword: Keyword::None, braces }
    }

    pub const fn word(terminal: Terminal, keyword: Keyword) -> Role {
        Role { terminal, keyword, ..Role::of(TokenKind::Identifier) }
    }
}

impl Lexeme {
    /// Stands before the first token.
    pub const START: Lexeme = Lexeme { name: Name(0), position: Position::NONE, role: Role::of(TokenKind::Semicolon) };

    pub fn terminal(self) -> Terminal {
        self.role.terminal
    }

    pub fn kind(self) -> TokenKind {
        self.role.kind
    }

    pub fn keyword(self) -> Keyword {
        self.role.keyword
    }

    pub fn taken_for(self, terminal: Terminal) -> Lexeme {
        Lexeme { role: Role { terminal, ..self.role }, ..self }
    }
}

/// In the order of the grammar's `extern` block, so that the parser indexes its table without a branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terminal {
    Identifier,
    TypedefName,
    /// Precedes a name whose meaning depends on a scope that the parser may be about to close. Shifting this makes it
    /// do so before the name is classified (Jourdan and Pottier, "A simple, possibly correct LR parser for C11").
    Undecided,
    /// An attribute's first argument, where that is no expression.
    Word,
    Number,
    /// A character constant, `true`, `false` or `nullptr`.
    Constant,
    String,
    Embed,
    TypeKeyword,
    Qualifier,
    /// Function specifiers too.
    Storage,
    /// Only ever infix.
    Operator,
    /// Only ever prefix.
    Prefix,
    PrefixOrInfix,
    Increment,
    Star,
    AndAnd,
    Equal,
    LeftParen,
    RightParen,
    LeftBracket,
    RightBracket,
    LeftBrace,
    RightBrace,
    Dot,
    Arrow,
    Question,
    Colon,
    Semicolon,
    Comma,
    Ellipsis,
    Record,
    Enum,
    /// `enum`, where its colon starts an underlying type and not a bit-field's width.
    FixedEnum,
    Typeof,
    /// `_Atomic (` (C17 6.7.2.4p4).
    AtomicSpecifier,
    BitInt,
    Alignas,
    /// `sizeof` and `_Alignof`.
    Measure,
    Generic,
    StaticAssert,
    Attribute,
    StandardAttribute,
    /// An attribute that stands before a statement or a nested declarator, and not among specifiers.
    LooseAttribute,
    LooseStandardAttribute,
    Asm,
    LocalLabel,
    /// A builtin that takes a value and a type.
    BuiltinWithType,
    Offsetof,
    TypesCompatible,
    If,
    Else,
    Switch,
    Case,
    Default,
    While,
    Do,
    For,
    Goto,
    Continue,
    Break,
    Return,
    /// After a syntax error, stands for the opening of a block that the checker still has open.
    Resume,
    End,
    /// In no rule of the grammar.
    Invalid,
}

impl Terminal {
    /// For any token but an identifier or a keyword.
    #[inline(always)]
    pub const fn of(kind: TokenKind) -> Terminal {
        use TokenKind::*;
        match kind {
            Identifier => Terminal::Identifier,
            Number => Terminal::Number,
            Character => Terminal::Constant,
            String => Terminal::String,
            Embed => Terminal::Embed,
            LeftParen => Terminal::LeftParen,
            RightParen => Terminal::RightParen,
            LeftBracket => Terminal::LeftBracket,
            RightBracket => Terminal::RightBracket,
            LeftBrace => Terminal::LeftBrace,
            RightBrace => Terminal::RightBrace,
            Dot => Terminal::Dot,
            Arrow => Terminal::Arrow,
            PlusPlus | MinusMinus => Terminal::Increment,
            Ampersand | Plus | Minus => Terminal::PrefixOrInfix,
            Star => Terminal::Star,
            Tilde | Bang => Terminal::Prefix,
            AndAnd => Terminal::AndAnd,
            Question => Terminal::Question,
            Colon => Terminal::Colon,
            Semicolon => Terminal::Semicolon,
            Ellipsis => Terminal::Ellipsis,
            Equal => Terminal::Equal,
            Comma => Terminal::Comma,
            Slash | Percent | ShiftLeft | ShiftRight | Less | Greater | LessEqual | GreaterEqual | EqualEqual
            | BangEqual | Caret | Pipe | PipePipe | StarEqual | SlashEqual | PercentEqual | PlusEqual | MinusEqual
            | ShiftLeftEqual | ShiftRightEqual | AmpersandEqual | CaretEqual | PipeEqual => Terminal::Operator,
            End => Terminal::End,
            Pragma | Stray | Hash | HashHash => Terminal::Invalid,
        }
    }

    pub fn starts_specifiers(self) -> bool {
        use Terminal::*;
        matches!(
            self,
            TypedefName
                | TypeKeyword
                | Qualifier
                | Storage
                | Record
                | Enum
                | FixedEnum
                | Typeof
                | AtomicSpecifier
                | BitInt
                | Alignas
        )
    }
}
