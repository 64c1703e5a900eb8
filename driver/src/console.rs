//! What the user sees on standard error: diagnostics, and the driver's own failures.

use std::env;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use mcc_frontend::{Diagnostic, SourceMap, Style, render};

use crate::cli::Messages;

pub type Result<T = ()> = std::result::Result<T, Failure>;

/// Why the command fails. It is empty if that has been said already.
#[derive(Default)]
pub struct Failure(pub Vec<Diagnostic>);

impl Failure {
    pub fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self(vec![Diagnostic::error(code, message)])
    }

    pub fn usage(message: impl Into<String>) -> Self {
        Self::new("command-line", message)
    }

    /// `action` is a verb, such as "read".
    pub fn io(action: &str, path: &Path, cause: io::Error) -> Self {
        Self::new("io", format!("cannot {action} `{}`: {cause}", path.display()))
    }

    pub fn needs_sysroot(what: impl Display) -> Self {
        Self::new("needs-sysroot", format!("{what} needs a full C library and its linker"))
            .note("pass `--sysroot=DIR`; on Debian, `--sysroot=/usr/aarch64-linux-gnu`")
    }

    pub fn note(self, note: impl Into<String> + Clone) -> Self {
        Self(self.0.into_iter().map(|diagnostic| diagnostic.note(note.clone())).collect())
    }
}

pub struct Console<'a> {
    messages: &'a Messages,
}

impl<'a> Console<'a> {
    pub fn new(messages: &'a Messages) -> Self {
        Self { messages }
    }

    pub fn render(&self, diagnostics: &[Diagnostic], sources: &SourceMap) -> String {
        if diagnostics.is_empty() {
            return String::new();
        }
        let &Messages { json, color, error_limit } = self.messages;
        let color = color.unwrap_or_else(|| {
            io::stderr().is_terminal()
                && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
                && env::var_os("TERM").is_none_or(|name| name != "dumb")
        });
        render(diagnostics, sources, &Style { json, color, error_limit })
    }

    pub fn warn(&self, message: String) {
        say(self.render(&[Diagnostic::warning("command-line", message)], &SourceMap::default()));
    }

    pub fn report(&self, failure: &Failure) {
        say(self.render(&failure.0, &SourceMap::default()));
    }
}

/// Writes to standard error. If that fails, there is nowhere left to say so.
pub fn say(text: impl AsRef<[u8]>) {
    _ = io::stderr().write_all(text.as_ref());
}
