//! Why the back end refuses its input.

use mcc_middle::Position;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub kind: ErrorKind,
    pub message: String,
    /// The statement or definition at fault, where there is one.
    pub position: Position,
    /// The line within assembly text, from 1; 0 where none applies.
    pub line: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// No assembler would take it.
    Invalid,
    /// It may be right, but is beyond mcc's assembler.
    Unsupported,
}

impl Error {
    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Invalid, message: message.into(), position: Position::NONE, line: 0 }
    }

    pub(crate) fn unsupported(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Unsupported, ..Self::invalid(message) }
    }

    /// Gives the error a position, unless it has one.
    pub(crate) fn or_at(self, position: Position) -> Self {
        if self.position == Position::NONE { Self { position, ..self } } else { self }
    }

    pub(crate) fn at(self, (position, line): (Position, u32)) -> Self {
        Self { position, line, ..self }
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
