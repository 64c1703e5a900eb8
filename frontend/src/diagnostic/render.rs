//! Diagnostics as text for people, or as JSON in GCC's layout for tools.

use std::io::Write;

use codespan_reporting::diagnostic as codespan;
use codespan_reporting::term::termcolor::{Buffer, ColorSpec, WriteColor};
use codespan_reporting::term::{Chars, Config, emit_to_write_style};
use mcc_middle::Position;
use serde_json::{Value, json};

use super::excerpt::{Excerpts, printable};
use super::{Diagnostic, Label, Severity, Warnings};
use crate::lex::{Dialect, Lexer, Names, measure};
use crate::source::{SourceMap, Spot};
use crate::token::TokenKind;

/// Of a longer chain of macros or includes only the ends are shown.
const MAX_CHAIN: usize = 8;

#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub json: bool,
    pub color: bool,
    /// Nothing is shown after this many errors. Zero means no limit.
    pub error_limit: usize,
}

/// A stretch of source, and what is said of it.
struct Mark<'a> {
    spot: Spot<'a>,
    length: usize,
    message: String,
}

pub fn render(diagnostics: &[Diagnostic], sources: &SourceMap, style: &Style) -> String {
    let errors = diagnostics.iter().enumerate().filter(|(_, diagnostic)| diagnostic.severity == Severity::Error);
    let mut errors =
        errors.map(|(index, _)| index).skip(style.error_limit).filter(|_| style.error_limit > 0).peekable();
    let shown = &diagnostics[..errors.peek().copied().unwrap_or(diagnostics.len())];
    if style.json {
        return format!("{}\n", Value::from_iter(shown.iter().map(|diagnostic| to_json(diagnostic, sources))));
    }
    let mut out = if style.color { Buffer::ansi() } else { Buffer::no_color() };
    let config = Config { chars: Chars::ascii(), ..Config::default() };
    let mut last_included_at = Position::NONE;
    for diagnostic in shown {
        let spot = sources.spot(sources.outermost(diagnostic.position()));
        let included_at = spot.map_or(Position::NONE, |spot| spot.inclusion.included_at);
        if std::mem::replace(&mut last_included_at, included_at) != included_at {
            write_include_chain(included_at, sources, &mut out);
        }
        write_diagnostic(diagnostic, sources, &config, &mut out);
    }
    // Writes to a buffer cannot fail, here or below.
    if let hidden @ 1.. = errors.count() {
        _ = writeln!(out, "mcc: note: {hidden} more not shown; `-fmax-errors=0` shows every error");
    }
    String::from_utf8_lossy(out.as_slice()).into_owned()
}

fn safe(text: impl AsRef<[u8]>) -> String {
    let mut out = String::new();
    printable(text.as_ref(), &mut out);
    out
}

fn shorten<T>(chain: &mut Vec<T>) {
    if chain.len() > MAX_CHAIN {
        chain.drain(MAX_CHAIN / 2..chain.len() - MAX_CHAIN / 2);
    }
}

fn write_include_chain(included_at: Position, sources: &SourceMap, out: &mut Buffer) {
    let mut chain = sources.order(included_at);
    shorten(&mut chain);
    for location in chain.into_iter().filter_map(|position| sources.locate(position)) {
        _ = writeln!(out, "In file included from {}:{}:", safe(location.file), location.line);
    }
}

/// The option that controls a diagnostic.
fn option(diagnostic: &Diagnostic) -> Option<String> {
    let promoted = diagnostic.severity == Severity::Error && !Warnings::is_error_by_default(diagnostic.code);
    Warnings::knows(diagnostic.code).then(|| format!("-W{}{}", if promoted { "error=" } else { "" }, diagnostic.code))
}

fn write_diagnostic(diagnostic: &Diagnostic, sources: &SourceMap, config: &Config, out: &mut Buffer) {
    let marks = marks(diagnostic, sources);
    _ = out.set_color(ColorSpec::new().set_bold(true));
    _ = match marks.first().map(|mark| mark.spot.location()) {
        Some(location) => write!(out, "{}:{}:{}: ", safe(location.file), location.line, location.column),
        None => write!(out, "mcc: "),
    };
    let (excerpts, places) = Excerpts::new(&marks.iter().map(|mark| (mark.spot, mark.length)).collect::<Vec<_>>());
    let labels = marks.iter().zip(places).enumerate().map(|(index, (mark, (file, range)))| {
        let style = if index == 0 { codespan::LabelStyle::Primary } else { codespan::LabelStyle::Secondary };
        codespan::Label::new(style, file, range).with_message(safe(&mark.message))
    });
    let severity = match diagnostic.severity {
        Severity::Error => codespan::Severity::Error,
        Severity::Warning => codespan::Severity::Warning,
    };
    let suffix = option(diagnostic).map_or(String::new(), |option| format!(" [{option}]"));
    let rendered = codespan::Diagnostic::new(severity)
        .with_message(safe(&diagnostic.message) + &suffix)
        .with_labels_iter(labels)
        .with_notes_iter(diagnostic.notes.iter().map(safe));
    _ = emit_to_write_style(out, config, &excerpts, &rendered);
}

fn token_length(spot: Spot) -> usize {
    match &spot.inclusion.text.bytes()[spot.offset..] {
        [] | [b'\n', ..] => 0,
        text => measure(text, Dialect::NEWEST, &mut Vec::new()).length,
    }
}

/// The length of the use of a macro at `spot`, with its arguments if it has any.
fn invocation_length(spot: Spot) -> usize {
    let mut lexer = Lexer::new(&spot.inclusion.text.bytes()[spot.offset..], Position::NONE, Dialect::NEWEST);
    let (mut names, mut depth) = (Names::with_capacity(0), 0u32);
    lexer.next(&mut names);
    let name_length = lexer.position().0 as usize;
    loop {
        match lexer.next(&mut names).kind {
            TokenKind::LeftParen => depth += 1,
            TokenKind::RightParen if depth == 1 => return lexer.position().0 as usize,
            kind if depth == 0 || kind == TokenKind::End => return name_length,
            TokenKind::RightParen => depth -= 1,
            _ => {}
        }
    }
}

fn mark<'a>(label: &Label, sources: &'a SourceMap) -> Option<Mark<'a>> {
    let outermost = sources.outermost(label.position);
    let (spot, message) = (sources.spot(outermost)?, label.message.clone());
    if !label.after {
        return Some(Mark { spot, length: token_length(spot), message });
    }
    let passed = if outermost == label.position { token_length(spot) } else { invocation_length(spot) };
    Some(Mark { spot: Spot { offset: spot.offset + passed, ..spot }, length: 0, message })
}

/// The labels, each where its outermost macro was used, and then the way through the macros to the first.
fn marks<'a>(diagnostic: &Diagnostic, sources: &'a SourceMap) -> Vec<Mark<'a>> {
    let mut chain: Vec<_> = sources.expansions(diagnostic.position()).collect();
    shorten(&mut chain);
    let expansions = chain.into_iter().rev().filter_map(|(expansion, spelled)| {
        let (name, spot) = (sources.spot(expansion.definition)?, sources.spot(spelled)?);
        let name = &name.inclusion.text.bytes()[name.offset..][..token_length(name)];
        let message = format!("expanded from macro `{}`", String::from_utf8_lossy(name));
        Some(Mark { spot, length: token_length(spot), message })
    });
    diagnostic.labels.iter().filter_map(|label| mark(label, sources)).chain(expansions).collect()
}

fn to_json(diagnostic: &Diagnostic, sources: &SourceMap) -> Value {
    let point = |spot: Spot| {
        let location = spot.location();
        json!({ "file": safe(location.file), "line": location.line, "column": location.column })
    };
    let locations = marks(diagnostic, sources).into_iter().map(|Mark { spot, length, message }| {
        let last = Spot { offset: spot.offset + length.saturating_sub(1), ..spot };
        json!({ "caret": point(spot), "finish": point(last), "label": safe(message) })
    });
    let notes = diagnostic.notes.iter().map(|note| json!({ "kind": "note", "message": safe(note), "locations": [] }));
    let mut object = json!({
        "kind": if diagnostic.severity == Severity::Error { "error" } else { "warning" },
        "code": diagnostic.code,
        "message": safe(&diagnostic.message),
        "locations": Value::from_iter(locations),
        "children": Value::from_iter(notes),
    });
    if let Some(option) = option(diagnostic) {
        object["option"] = option.into();
    }
    object
}
