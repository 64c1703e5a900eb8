//! The preprocessor (translation phase 4): files in, fully expanded tokens out, on demand.
//!
//! Tokens come from the innermost macro expansion if there is one, and otherwise from the lexer of the innermost
//! file, where directives are carried out as they are met. After a fatal error every source is empty.

mod arguments;
mod builtin;
mod condition;
mod conditional;
mod define;
mod directive;
mod embed;
mod expand;
mod headers;
mod include;
mod listing;
mod macros;
mod pragma;
mod predefined;
mod substitute;

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use mcc_middle::Position;

use crate::diagnostic::{Diagnostic, Severity, WarningPragma};
use crate::lex::{Dialect, Lexer, Names, Stops, flag};
use crate::options::{InputKind, Listing, Options};
use crate::parse::keyword::{FIRST_KEYWORD, SPELLINGS};
use crate::source::{File, Files, SourceMap, Text};
use crate::token::{Batch, Name, Token, TokenKind, TokenSource};
pub use headers::Dependency;

const BATCH_SIZE: usize = 1024;
/// How deep macro arguments, and the operators of an `#if`, may nest.
const MAX_NESTING: u32 = 1024;
const MAX_DIAGNOSTICS: usize = 100_000;

/// Interned first, in this order.
const KNOWN_NAMES: [&str; FIRST_KEYWORD] = ["defined", "__VA_ARGS__", "__VA_OPT__"];
const DEFINED: Name = Name(0);
const VA_ARGS: Name = Name(1);
const VA_OPT: Name = Name(2);

/// Keeps every text alive while lexers and macro definitions borrow from it.
pub(crate) type Texts = elsa::sync::FrozenVec<Arc<Text>>;

pub(crate) struct Preprocessor<'a> {
    options: &'a Options,
    dialect: Dialect,
    lexer: Lexer<'a>,
    names: Names,
    directives: directive::Directives,
    macros: macros::Macros<'a>,
    expander: expand::Expander,
    headers: headers::Headers<'a>,
    includes: include::Stack<'a>,
    conditionals: Vec<conditional::Conditional>,
    builtins: builtin::State,
    printer: Option<listing::Printer>,
    outcome: Outcome,
    /// The resources that [`TokenKind::Embed`] tokens stand for, from `embeds_sent` on.
    embeds: Vec<mcc_middle::image::Shared>,
    embeds_sent: usize,
    names_sent: usize,
    /// That of the last token to leave the preprocessor.
    last_position: Position,
    nesting: u32,
    /// Where spellings are put together.
    scratch: Vec<u8>,
}

/// What preprocessing leaves behind, beside tokens.
#[derive(Default)]
pub(crate) struct Outcome {
    pub sources: SourceMap,
    pub diagnostics: Vec<Diagnostic>,
    pub warning_pragmas: Vec<WarningPragma>,
    pub dependencies: Vec<Dependency>,
    /// A fatal error cut the tokens short.
    pub stopped: bool,
}

impl<'a> Preprocessor<'a> {
    pub fn new(
        path: &Path,
        file: File,
        files: &'a dyn Files,
        texts: &'a Texts,
        options: &'a Options,
        listing: Option<Listing>,
    ) -> Preprocessor<'a> {
        // Guessed so that the table seldom grows: those of the usual headers, and a new name in every few lines.
        let mut names = Names::with_capacity(3000 + (file.bytes().len() / 400).min(50_000));
        for name in KNOWN_NAMES.map(str::as_bytes).into_iter().chain(SPELLINGS.iter().map(|&(spelling, _)| spelling)) {
            names.intern(name);
        }
        let mut preprocessor = Preprocessor {
            options,
            dialect: Dialect::new(&options.language),
            lexer: Lexer::default(),
            directives: directive::Directives::new(&mut names),
            names,
            macros: macros::Macros::default(),
            expander: expand::Expander::default(),
            headers: headers::Headers::new(files, texts, options),
            includes: include::Stack::default(),
            conditionals: Vec::new(),
            builtins: builtin::State::new(path),
            printer: listing.map(|listing| listing::Printer::new(listing, path)),
            outcome: Outcome::default(),
            embeds: Vec::new(),
            embeds_sent: 0,
            names_sent: 0,
            last_position: Position::NONE,
            nesting: 0,
            scratch: Vec::new(),
        };
        preprocessor.define_builtins();
        if preprocessor.input() != InputKind::Preprocessed {
            preprocessor.predefine();
        }
        preprocessor.enter_main_file(path, file);
        preprocessor
    }

    pub fn finish(mut self) -> Outcome {
        self.outcome.dependencies = self.headers.dependencies;
        self.outcome
    }

    fn input(&self) -> InputKind {
        self.options.preprocessor.input
    }

    /// The next token with macros expanded.
    #[inline(never)]
    fn next(&mut self) -> Token {
        let token = self.next_unexpanded();
        if self.names_macro(token) { self.expand_fully(token) } else { token }
    }

    /// No branch asks which tokens are identifiers: the others have names that no macro has.
    #[inline(always)]
    fn names_macro(&self, token: Token) -> bool {
        self.macros.lookup(token.name).is_some()
    }

    #[inline]
    fn next_unexpanded(&mut self) -> Token {
        loop {
            if let Some(token) = self.expander.next(&mut self.macros) {
                return token;
            }
            let token = self.lex();
            if let Some(token) = self.interpret(token) {
                return token;
            }
        }
    }

    /// Appends tokens that need no preprocessing. Returns the next token, and whether it is straight from the lexer.
    #[inline(always)]
    fn copy_plain_tokens(&mut self, out: &mut Vec<Token>) -> (Token, bool) {
        let expanded = self.expander.copy_plain(&mut self.macros, out);
        let token = expanded.unwrap_or_else(|| {
            let stops = Stops { names: &self.macros.by_name, kind: TokenKind::End, length: BATCH_SIZE };
            self.lexer.read_until(&mut self.names, out, stops)
        });
        if let Some(last) = out.last() {
            self.last_position = last.position;
        }
        (token, expanded.is_none())
    }

    /// Acts on the token that [`Preprocessor::copy_plain_tokens`] stopped at. Returns what to pass on.
    #[inline(always)]
    fn process(&mut self, token: Token, from_file: bool) -> Option<Token> {
        let token = if from_file { self.interpret(token)? } else { token };
        let token = if self.names_macro(token) { self.expand_fully(token) } else { token };
        self.last_position = token.position;
        Some(token)
    }

    #[inline(always)]
    fn lex(&mut self) -> Token {
        self.lexer.next(&mut self.names)
    }

    /// Acts on a token from the lexer if it starts a directive or ends a file. Returns what to pass on.
    #[inline(always)]
    fn interpret(&mut self, token: Token) -> Option<Token> {
        match token.kind {
            TokenKind::Hash if token.flags & flag::LINE_START != 0 => self.directive(token),
            TokenKind::End if !self.lexer.in_directive && self.nesting == 0 && self.leave_file() => None,
            _ => Some(token),
        }
    }

    /// Runs `action` one level deeper, or stops the preprocessor if that is too deep.
    fn nested<T>(&mut self, position: Position, action: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        if self.nesting >= MAX_NESTING {
            let message = format!("macro arguments or `#if` operators nest more than {MAX_NESTING} deep");
            self.stop(Diagnostic::error("limit", message).at(position, ""));
            return None;
        }
        self.nesting += 1;
        let result = action(self);
        self.nesting -= 1;
        result
    }

    /// A token with the place and layout of `like`.
    fn make(&mut self, kind: TokenKind, text: &[u8], like: Token) -> Token {
        Token { kind, flags: like.flags & flag::LAYOUT, name: self.names.intern(text), position: like.position }
    }

    /// For a message.
    fn show(&self, token: Token) -> Cow<'_, str> {
        String::from_utf8_lossy(self.names.spelling(token))
    }

    #[cold]
    fn report(&mut self, diagnostic: Diagnostic) {
        if self.outcome.stopped {
            return;
        }
        if self.outcome.diagnostics.len() < MAX_DIAGNOSTICS {
            self.outcome.diagnostics.push(diagnostic);
        } else if diagnostic.severity == Severity::Error {
            self.stop(diagnostic);
        }
    }

    #[cold]
    fn error(&mut self, code: &'static str, position: Position, message: impl Into<String>) {
        self.report(Diagnostic::error(code, message).at(position, ""));
    }

    #[cold]
    fn warn(&mut self, code: &'static str, position: Position, message: impl Into<String>) {
        self.report(Diagnostic::warning(code, message).at(position, ""));
    }

    /// Reports that `found` is not `wanted`. Always `None`, for the caller to return.
    #[cold]
    fn expected<T>(&mut self, code: &'static str, wanted: &str, found: Token) -> Option<T> {
        let message = match found.kind {
            TokenKind::End if self.lexer.in_directive => format!("expected {wanted} before the end of the line"),
            TokenKind::End => format!("expected {wanted}"),
            _ => format!("expected {wanted}, found `{}`", self.show(found)),
        };
        self.error(code, found.position, message);
        None
    }

    /// Reports a fatal error.
    #[cold]
    fn stop(&mut self, diagnostic: Diagnostic) {
        if !self.outcome.stopped {
            self.outcome.diagnostics.push(diagnostic);
        }
        self.outcome.stopped = true;
        self.expander.unwind(0, &mut self.macros);
        self.lexer = Lexer::default();
    }
}

impl TokenSource for Preprocessor<'_> {
    fn fill(&mut self, batch: &mut Batch) {
        let tokens = &mut batch.tokens;
        tokens.clear();
        tokens.reserve(BATCH_SIZE);
        while tokens.len() < BATCH_SIZE {
            let (token, from_file) = self.copy_plain_tokens(tokens);
            let Some(token) = self.process(token, from_file) else { continue };
            tokens.push(token);
            if token.kind == TokenKind::End {
                break;
            }
        }
        if let Some(file) = self.includes.current_file() {
            self.headers[file].release_up_to(self.lexer.unread().len());
        }
        self.names.spellings.copy_tail(self.names_sent, &mut batch.new_names);
        self.names_sent = self.names.spellings.len();
        self.embeds_sent += self.embeds.len();
        batch.new_embeds = std::mem::take(&mut self.embeds);
    }
}
