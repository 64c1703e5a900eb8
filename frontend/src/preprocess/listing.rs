//! The text that `-E` prints, in GCC's format. Read again, it gives the same tokens, and each logical line keeps its number.

use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use mcc_middle::Position;

use super::macros::{Body, MacroId};
use super::substitute::escape;
use super::{Preprocessor, VA_ARGS};
use crate::lex::{Dialect, flag, measure_spliced};
use crate::options::{Listing, ListingContent};
use crate::source::Location;
use crate::token::{Name, Token, TokenKind};

/// A longer gap gets a line marker.
const MAX_BLANK_LINES: u32 = 8;

pub(super) struct Printer {
    listing: Listing,
    out: Vec<u8>,
    /// Where a reader of `out` believes itself to be.
    file: Vec<u8>,
    line: u32,
    system: bool,
    /// Where the last token starts in `out`, if it is on this line.
    last_token: Option<usize>,
    /// `-C`, once the predefined macros have been read.
    shows_comments: bool,
}

impl Printer {
    pub fn new(listing: Listing, main_file: &Path) -> Printer {
        let mut printer = Printer {
            listing,
            out: Vec::new(),
            file: Vec::new(),
            line: 0,
            system: false,
            last_token: None,
            shows_comments: false,
        };
        if printer.shows_text() {
            // Tools take the first marker for the name of the main file.
            printer.marker(Location { file: main_file.as_os_str().as_bytes(), line: 1, column: 1, system: false }, "");
        }
        printer
    }

    fn shows_text(&self) -> bool {
        matches!(self.listing.content, ListingContent::Text | ListingContent::TextAndMacros)
    }

    fn end_line(&mut self) {
        if self.last_token.take().is_some() {
            self.out.push(b'\n');
            self.line = self.line.wrapping_add(1);
        }
    }

    fn marker(&mut self, location: Location, flag: &str) {
        self.end_line();
        location.file.clone_into(&mut self.file);
        (self.line, self.system) = (location.line, location.system);
        if !self.listing.no_line_markers {
            _ = write!(self.out, "# {} \"", location.line);
            escape(location.file, &mut self.out);
            _ = writeln!(self.out, "\"{flag}{}", if location.system { " 3 4" } else { "" });
        }
    }

    /// Starts a line of output that stands for this line of the source.
    fn start_line(&mut self, location: Location) {
        self.end_line();
        let gap = location.line.wrapping_sub(self.line);
        if gap >= MAX_BLANK_LINES || location.file != self.file || location.system != self.system {
            self.marker(location, "");
        } else if !self.listing.no_line_markers {
            self.out.extend(std::iter::repeat_n(b'\n', gap as usize));
        }
        self.line = location.line;
    }

    fn whole_line(&mut self, parts: &[&[u8]]) {
        self.last_token = Some(self.out.len());
        parts.iter().for_each(|part| self.out.extend_from_slice(part));
        self.end_line();
    }

    fn token(&mut self, spelling: &[u8], space: bool) {
        let start = self.out.len();
        let previous = self.last_token.replace(start + usize::from(space));
        if space {
            self.out.push(b' ');
        }
        self.out.extend_from_slice(spelling);
        if !space && previous.is_some_and(|previous| would_merge(&self.out[previous..], start - previous)) {
            self.out.insert(start, b' ');
            self.last_token = Some(start + 1);
        }
    }
}

/// Whether two tokens, the first of this length, would be read differently with nothing between them.
fn would_merge(both: &[u8], first: usize) -> bool {
    match (both[first - 1], both[first]) {
        (b'(' | b')' | b',' | b';' | b'[' | b']', _) | (_, b'(' | b')' | b',' | b';' | b'[' | b']') => false,
        (b'.', b'.') | (b'/', b'/' | b'*') => true,
        _ => measure_spliced(both, Dialect::NEWEST).length != first,
    }
}

impl Preprocessor<'_> {
    /// Preprocesses the whole input.
    pub(crate) fn list(&mut self) -> Vec<u8> {
        let mut plain = Vec::new();
        loop {
            // What precedes a directive is printed before the directive can print anything.
            let (token, from_file) =
                if self.list_comments() { (self.lex(), true) } else { self.copy_plain_tokens(&mut plain) };
            plain.drain(..).for_each(|token| self.list_token(token));
            match self.process(token, from_file) {
                Some(token) if token.kind == TokenKind::End => break,
                Some(token) => self.list_token(token),
                None => {}
            }
        }
        let Some(mut printer) = self.printer.take() else { return Vec::new() };
        if printer.listing.content == ListingContent::Macros {
            for (name, id) in self.macros.bound().collect::<Vec<_>>() {
                if let Some(body) = self.body(id) {
                    printer.whole_line(&[&self.definition_text(name, body)]);
                }
            }
        }
        printer.end_line();
        printer.out
    }

    #[inline]
    fn list_token(&mut self, token: Token) {
        let Some(printer) = self.printer.as_mut().filter(|printer| printer.shows_text()) else { return };
        let mut space = token.flags & flag::SPACE != 0;
        if (token.flags & flag::LINE_START != 0 || printer.last_token.is_none() || token.kind == TokenKind::Pragma)
            && let Some(location) = self.outcome.sources.locate(token.position)
        {
            printer.start_line(location);
            if token.flags & flag::LINE_START != 0 && token.kind != TokenKind::Pragma {
                printer.out.extend(std::iter::repeat_n(b' ', location.column as usize - 1));
            }
            space = false;
        }
        match token.kind {
            TokenKind::Pragma => printer.whole_line(&[b"#pragma ", self.names.get(token.name)]),
            TokenKind::Embed => {
                for byte in self.embeds[token.name.index()].iter() {
                    _ = write!(printer.out, "{byte},");
                }
                printer.out.pop();
            }
            _ => printer.token(self.names.spelling(token), space),
        }
    }

    pub(super) fn begin_comments(&mut self) {
        if let Some(printer) = &mut self.printer {
            printer.shows_comments = printer.listing.comments && printer.shows_text();
        }
    }

    /// Prints the comments before the lexer's next token. Returns false without `-C`, or if a macro's tokens come first.
    pub(super) fn list_comments(&mut self) -> bool {
        let Some(printer) = self.printer.as_mut().filter(|printer| printer.shows_comments) else { return false };
        if self.expander.unread(&mut self.macros).is_some() {
            return false;
        }
        let mut ahead = self.lexer;
        while let Some((position, text)) = ahead.comment() {
            let Some(location) = self.outcome.sources.locate(position) else { break };
            let continues_line = printer.last_token.is_some() && location.line == printer.line;
            if !continues_line {
                printer.start_line(location);
                printer.out.extend(std::iter::repeat_n(b' ', location.column as usize - 1));
            }
            printer.token(text, continues_line);
            printer.line = printer.line.wrapping_add(memchr::memchr_iter(b'\n', text).count() as u32);
            if !text.starts_with(b"/*") {
                printer.end_line();
            }
        }
        true
    }

    pub(super) fn list_entry(&mut self, start: Position, included_at: Position) {
        if let Some(printer) = self.printer.as_mut().filter(|printer| printer.shows_text())
            && let Some(directive) = self.outcome.sources.locate(included_at)
            && let Some(start) = self.outcome.sources.locate(start)
        {
            printer.start_line(directive);
            printer.marker(start, " 1");
        }
    }

    pub(super) fn list_return(&mut self) {
        if let Some(printer) = self.printer.as_mut().filter(|printer| printer.shows_text())
            && let Some(location) = self.outcome.sources.locate(self.lexer.next_line_position())
        {
            printer.marker(location, " 2");
        }
    }

    /// Prints a `#define` or `#undef` for `-dD`.
    #[inline]
    pub(super) fn list_change(&mut self, name: Token, id: Option<MacroId>) {
        if self.printer.as_ref().is_none_or(|printer| printer.listing.content != ListingContent::TextAndMacros) {
            return;
        }
        let text = match id.and_then(|id| self.body(id)) {
            Some(body) => self.definition_text(name.name, body),
            None => [b"#undef ", self.names.get(name.name)].concat(),
        };
        if let (Some(printer), Some(location)) = (&mut self.printer, self.outcome.sources.locate(name.position)) {
            printer.start_line(location);
            printer.whole_line(&[&text]);
        }
    }

    fn definition_text(&self, name: Name, body: Body) -> Vec<u8> {
        let mut text = [b"#define ", self.names.get(name)].concat();
        let parameters = &self.macros.tokens[body.parameters()];
        if body.function_like {
            let names = parameters.iter().map(|parameter| match parameter.name {
                VA_ARGS => b"",
                name => self.names.get(name),
            });
            text.push(b'(');
            text.extend(bstr::join(",", names));
            text.extend_from_slice(if body.variadic { b"...)" } else { b")" });
        }
        text.push(b' ');
        self.spell_replacement(&self.macros.tokens[body.replacement()], parameters, &mut text);
        text
    }

    fn spell_replacement(&self, mut tokens: &[Token], parameters: &[Token], text: &mut Vec<u8>) {
        while let Some(&token) = tokens.split_off_first() {
            let has = |flag: u8| token.flags & flag != 0;
            text.extend(has(flag::SPACE).then_some(b' '));
            text.extend(has(flag::STRINGIFY).then_some(b'#'));
            if has(flag::OPTIONAL) {
                text.extend_from_slice(b"__VA_OPT__(");
                self.spell_replacement(tokens.split_off(..token.name.index()).unwrap_or_default(), parameters, text);
                text.push(b')');
            } else if has(flag::PARAMETER) {
                text.extend_from_slice(self.names.get(parameters[token.name.index()].name));
            } else {
                text.extend_from_slice(self.names.spelling(token));
            }
            if has(flag::PASTE) {
                text.extend_from_slice(b" ##");
            }
        }
    }
}
