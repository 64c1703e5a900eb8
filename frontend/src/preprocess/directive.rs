//! Tells directives apart, and carries out the small ones: `#line`, `#error`, `#warning` and `#ident`.

use bstr::ByteSlice;

use super::Preprocessor;
use super::conditional::{Branch, Test};
use crate::diagnostic::Diagnostic;
use crate::lex::Names;
use crate::literal::{self, Encoding};
use crate::options::InputKind;
use crate::source::Origin;
use crate::token::{Token, TokenKind};

const INVALID: &str = "invalid-directive";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Directive {
    Conditional(Branch),
    Define,
    Undefine,
    Include { next: bool },
    Embed,
    Line,
    Pragma,
    Ident,
    Report { is_error: bool },
}

const DIRECTIVES: [(&str, Directive); 19] = [
    ("if", Directive::Conditional(Branch::If(Test::Expression))),
    ("ifdef", Directive::Conditional(Branch::If(Test::Defined))),
    ("ifndef", Directive::Conditional(Branch::If(Test::Undefined))),
    ("elif", Directive::Conditional(Branch::ElseIf(Test::Expression))),
    ("elifdef", Directive::Conditional(Branch::ElseIf(Test::Defined))),
    ("elifndef", Directive::Conditional(Branch::ElseIf(Test::Undefined))),
    ("else", Directive::Conditional(Branch::Else)),
    ("endif", Directive::Conditional(Branch::End)),
    ("define", Directive::Define),
    ("undef", Directive::Undefine),
    ("include", Directive::Include { next: false }),
    ("include_next", Directive::Include { next: true }),
    ("embed", Directive::Embed),
    ("line", Directive::Line),
    ("pragma", Directive::Pragma),
    ("ident", Directive::Ident),
    ("sccs", Directive::Ident),
    ("error", Directive::Report { is_error: true }),
    ("warning", Directive::Report { is_error: false }),
];

/// What each name means after a `#`. Their names are interned early, so the table is short.
pub(super) struct Directives(Vec<Option<Directive>>);

impl Directives {
    pub fn new(names: &mut Names) -> Directives {
        let known = DIRECTIVES.map(|(spelling, directive)| (names.intern(spelling.as_bytes()), directive));
        let mut table = vec![None; names.spellings.len()];
        known.into_iter().for_each(|(name, directive)| table[name.index()] = Some(directive));
        Directives(table)
    }

    #[inline]
    pub fn named(&self, token: Token) -> Option<Directive> {
        *self.0.get(token.name.index())?
    }
}

impl Preprocessor<'_> {
    /// Carries out the directive that `hash` starts. Returns a token if it leaves one in the output.
    #[inline(never)]
    pub(super) fn directive(&mut self, hash: Token) -> Option<Token> {
        let before = self.lexer;
        self.lexer.in_directive = true;
        let name = self.lex();
        let mut result = None;
        match (self.input(), self.directives.named(name)) {
            (_, Some(Directive::Pragma)) => result = self.pragma_directive(hash),
            (_, Some(Directive::Ident)) => {}
            (_, Some(Directive::Line)) => _ = self.line(None),
            (InputKind::C | InputKind::Preprocessed, None) if name.kind == TokenKind::Number => {
                self.line(Some(name));
            }
            // Left there by `-dD`.
            (InputKind::Preprocessed, Some(Directive::Define | Directive::Undefine)) => {}
            (InputKind::Preprocessed, _) => {
                let error = Diagnostic::error(INVALID, "this directive cannot stand in preprocessed input");
                self.report(
                    error.at(name.position, "").note("a file whose name ends in `.i` is not preprocessed again"),
                );
            }
            (_, Some(Directive::Define)) => _ = self.define(),
            (_, Some(Directive::Undefine)) => _ = self.undefine(),
            (_, Some(Directive::Include { next })) => {
                self.include(next);
                return None;
            }
            (_, Some(Directive::Embed)) => {
                self.embed(hash);
                return None;
            }
            (_, Some(Directive::Report { is_error })) => self.user_diagnostic(name, is_error),
            (_, Some(Directive::Conditional(branch))) => self.conditional(hash, name, branch),
            (_, None) if name.kind == TokenKind::End => {}
            (InputKind::Assembler, None) => {
                self.lexer = before;
                return Some(hash);
            }
            (_, None) => self.unknown_directive(name),
        }
        self.end_directive();
        result
    }

    /// Drops what is left of the line.
    pub(super) fn end_directive(&mut self) {
        self.expander.unwind(0, &mut self.macros);
        self.lexer.skip_line();
        self.lexer.in_directive = false;
    }

    pub(super) fn expect_line_end(&mut self) {
        self.warn_of_extra_tokens("extra-tokens");
    }

    pub(super) fn warn_of_extra_tokens(&mut self, code: &'static str) {
        if self.expander.unread(&mut self.macros).is_some() || self.lexer.peek().is_some() {
            let extra = self.next_unexpanded();
            self.warn(code, extra.position, "extra tokens at the end of this directive");
        }
    }

    /// The rest of the line, not expanded.
    pub(super) fn line_tokens(&mut self) -> Vec<Token> {
        std::iter::repeat_with(|| self.lex()).take_while(|token| token.kind != TokenKind::End).collect()
    }

    fn unknown_directive(&mut self, name: Token) {
        let shown = self.show(name);
        let mut error = Diagnostic::error(INVALID, format!("unknown directive `#{shown}`")).at(name.position, "");
        let common =
            DIRECTIVES.into_iter().filter(|&(known, directive)| known.len() > 2 && directive != Directive::Ident);
        let distances = common.map(|(known, _)| (strsim::osa_distance(&shown.to_lowercase(), known), known));
        if let Some((0..=2, known)) = distances.min() {
            error = error.note(format!("did you mean `#{known}`?"));
        }
        self.report(error);
    }

    fn user_diagnostic(&mut self, name: Token, is_error: bool) {
        let mut tokens = self.line_tokens();
        tokens.insert(0, name);
        let mut text = vec![b'#'];
        self.names.spell_all(&tokens, &mut text);
        let message = text.to_str_lossy();
        if is_error {
            self.error("user-error", name.position, message)
        } else {
            self.warn("cpp", name.position, message)
        }
    }

    /// The bytes that a string literal stands for.
    pub(super) fn string_value(&mut self, token: Token) -> Vec<u8> {
        let (mut value, mut diagnostics) = (Vec::new(), Vec::new());
        literal::string(self.names.get(token.name), Encoding::Plain, &mut value, &mut |found| diagnostics.push(found));
        diagnostics.into_iter().for_each(|diagnostic| self.report(diagnostic.at(token.position, "")));
        value
    }

    /// `#line NUMBER "FILE"` (C23 6.10.6), or GNU's `# NUMBER "FILE" FLAGS`, whose number is `marker`.
    fn line(&mut self, marker: Option<Token>) -> Option<()> {
        let number = marker.unwrap_or_else(|| self.next());
        let digits = self.show(number).replace('\'', "");
        let Some(line) = digits.parse::<u32>().ok().filter(|_| number.kind == TokenKind::Number) else {
            return self.expected(INVALID, "a line number in decimal digits", number);
        };
        if marker.is_none() && !(1..=i32::MAX as u32).contains(&line) {
            self.warn("pedantic", number.position, "a line number must be from 1 to 2147483647");
        }
        let file = self.next();
        let name = match file.kind {
            TokenKind::End => None,
            TokenKind::String if self.names.get(file.name)[0] == b'"' => Some(self.string_value(file)),
            _ => return self.expected(INVALID, "a file name in double quotes", file),
        };
        let mut system = self.includes.in_system_header();
        if marker.is_some() && name.is_some() {
            system = self.line_tokens().iter().any(|&flag| self.names.spelling(flag) == b"3");
        }
        self.expect_line_end();
        self.lexer.skip_line();
        let next_line = self.lexer.next_line_position();
        let spot = self.outcome.sources.spot(next_line)?;
        let line_shift = line.wrapping_sub(spot.inclusion.text.line_at(spot.offset).number);
        let name = name.map_or_else(|| spot.origin().name.clone(), Into::into);
        self.outcome.sources.change_origin(next_line, Origin { name, system, line_shift });
        self.includes.set_system(system);
        Some(())
    }
}
