//! A message about the source, before its positions become lines and columns.

mod braces;
mod excerpt;
mod render;
mod select;
mod warnings;

use mcc_middle::Position;

pub(crate) use braces::OPEN_BRACE;
pub use render::{Style, render};
pub(crate) use select::{WarningChange, WarningPragma, select};
pub use warnings::Warnings;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// Its code is GCC's name for the warning, without `-W`.
    Warning,
    Error,
}

#[derive(Clone, Debug)]
pub struct Label {
    pub position: Position,
    /// Points just past the token instead of at it, for something that is missing.
    pub after: bool,
    pub message: String,
}

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub severity: Severity,
    pub code: &'static str,
    pub message: String,
    /// The first is the primary one.
    pub labels: Vec<Label>,
    pub notes: Vec<String>,
}

impl Diagnostic {
    pub fn error(code: &'static str, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, code, message: message.into(), labels: Vec::new(), notes: Vec::new() }
    }

    pub fn warning(code: &'static str, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, message) }
    }

    /// That of the primary label.
    pub fn position(&self) -> Position {
        self.labels.first().map_or(Position::NONE, |label| label.position)
    }

    pub fn at(mut self, position: Position, message: impl Into<String>) -> Self {
        self.labels.push(Label { position, after: false, message: message.into() });
        self
    }

    pub fn after(mut self, position: Position, message: impl Into<String>) -> Self {
        self.labels.push(Label { position, after: true, message: message.into() });
        self
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }
}
