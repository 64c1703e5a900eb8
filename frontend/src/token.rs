//! What the preprocessor hands to the parser.

use mcc_middle::Position;

/// The spelling of an identifier, a number or a literal. Ids are dense and start at zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Name(pub u32);

impl Name {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The text of every [`Name`], in the order of their ids.
#[derive(Clone, Debug, Default)]
pub struct Spellings {
    bytes: Vec<u8>,
    ends: Vec<u32>,
}

impl Spellings {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    pub fn push(&mut self, text: &[u8]) -> Name {
        self.bytes.extend_from_slice(text);
        self.ends.push(self.bytes.len() as u32);
        Name(self.ends.len() as u32 - 1)
    }

    pub fn get(&self, name: Name) -> &[u8] {
        let start = name.index().checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.bytes[start as usize..self.ends[name.index()] as usize]
    }

    /// Replaces `tail` with the names from `first` on, for [`Spellings::append`] on another thread.
    pub fn copy_tail(&self, first: usize, tail: &mut Spellings) {
        let start = first.checked_sub(1).map_or(0, |before| self.ends[before]);
        self.bytes[start as usize..].clone_into(&mut tail.bytes);
        self.ends[first..].clone_into(&mut tail.ends);
    }

    /// Adds what [`Spellings::copy_tail`] made.
    pub fn append(&mut self, tail: &Spellings) {
        self.bytes.extend_from_slice(&tail.bytes);
        self.ends.extend_from_slice(&tail.ends);
    }
}

macro_rules! token_kinds {
    ($($(#[$doc:meta])* $kind:ident,)*) => {
        /// Keywords are identifiers here: the parser's input stage recognises them. Digraphs have their plain token's
        /// kind.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u8)]
        pub enum TokenKind {
            $($(#[$doc])* $kind,)*
        }

        impl TokenKind {
            pub(crate) const ALL: &[TokenKind] = &[$(TokenKind::$kind),*];
        }
    };
}

token_kinds! {
    /// Spelled in UTF-8, with universal character names already replaced.
    Identifier,
    /// A preprocessing number (C17 6.4.8), not yet checked.
    Number,
    /// Spelled with its prefix and quotes, escapes untouched.
    Character,
    /// Spelled with its prefix and quotes, escapes untouched.
    String,
    /// A `#pragma` or `_Pragma` that the preprocessor does not act on; spelled as the text after `pragma`.
    Pragma,
    /// Bytes of an `#embed`, standing for their values with commas between. `name` indexes the unit's embeds in order
    /// of arrival. Only a long resource makes one, with its first and last bytes as ordinary numbers around it.
    Embed,
    /// A character that belongs to no other token, or an unterminated literal.
    Stray,
    LeftParen,
    RightParen,
    LeftBracket,
    RightBracket,
    LeftBrace,
    RightBrace,
    Dot,
    Arrow,
    PlusPlus,
    MinusMinus,
    Ampersand,
    Star,
    Plus,
    Minus,
    Tilde,
    Bang,
    Slash,
    Percent,
    ShiftLeft,
    ShiftRight,
    Less,
    Greater,
    LessEqual,
    GreaterEqual,
    EqualEqual,
    BangEqual,
    Caret,
    Pipe,
    AndAnd,
    PipePipe,
    Question,
    Colon,
    Semicolon,
    Ellipsis,
    Equal,
    StarEqual,
    SlashEqual,
    PercentEqual,
    PlusEqual,
    MinusEqual,
    ShiftLeftEqual,
    ShiftRightEqual,
    AmpersandEqual,
    CaretEqual,
    PipeEqual,
    Comma,
    Hash,
    HashHash,
    /// The last token of a unit.
    End,
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Token {
    /// Meaningless for a punctuator.
    pub name: Name,
    pub position: Position,
    pub kind: TokenKind,
    /// The preprocessor's own marks (space before, not to be expanded, and so on).
    pub flags: u8,
}

/// About a thousand fully preprocessed tokens, and what the parser needs in order to read them.
#[derive(Debug, Default)]
pub struct Batch {
    pub tokens: Vec<Token>,
    /// The names interned since the previous batch.
    pub new_names: Spellings,
    pub new_embeds: Vec<mcc_middle::image::Shared>,
}

impl Batch {
    pub fn is_last(&self) -> bool {
        self.tokens.last().is_some_and(|token| token.kind == TokenKind::End)
    }
}

/// The preprocessor itself, or the queue from its thread.
pub trait TokenSource {
    /// Replaces the contents of `batch`. Not called again after a batch that ends in [`TokenKind::End`].
    fn fill(&mut self, batch: &mut Batch);
}
