//! Syntax errors: what was probably meant, judged by the tokens around the error and by what the parser expected.

use mcc_middle::Position;

use super::{Repair, Site};
use crate::Diagnostic;
use crate::diagnostic::OPEN_BRACE;
use crate::lex::flag;
use crate::parse::input::Input;
use crate::parse::nesting::DEEPEST_BRACKET;
use crate::parse::terminal::Terminal;
use crate::sema::{DEEPEST_BODY, Objection, Sema};
use crate::token::{Token, TokenKind};

/// A `}` that is not found within this many tokens counts as missing.
const LONGEST_SEARCH: usize = 20_000;

/// What to say, unless it has been said, and how to go on.
type Finding = (Option<Diagnostic>, Repair);

fn syntax(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error("syntax", message)
}

fn is_statement_keyword(terminal: Terminal) -> bool {
    use Terminal::*;
    matches!(terminal, If | Else | Switch | Case | Default | While | Do | For | Goto | Continue | Break | Return)
}

impl Input<'_> {
    pub(super) fn diagnose(&mut self, sema: &mut Sema, site: &Site, expected: &[String]) -> Finding {
        let expects = |terminal: &str| expected.iter().any(|quoted| quoted.trim_matches('"') == terminal);
        let (token, terminal) = (self.tokens[site.error], self.terminal_at(sema, site.error));
        // What follows a resumed block has lost the statement that the block was part of.
        if sema.just_closed_resumed_block(self.previous.position) && terminal != Terminal::End {
            return (None, if terminal == Terminal::Else { Repair::Remove(site.error) } else { Repair::Skip });
        }
        if token.kind == TokenKind::Stray {
            return (Some(crate::lex::stray(sema.spelling(token.name)).at(token.position, "here")), Repair::Skip);
        }
        let prefix = self.before(site, 1).filter(|word| word.kind == TokenKind::Identifier).map(|word| word.name);
        if token.kind == TokenKind::String
            && prefix.is_some_and(|name| matches!(sema.spelling(name), b"R" | b"LR" | b"uR" | b"UR" | b"u8R"))
        {
            let refusal = Diagnostic::error("raw-string", "raw string literals are not supported");
            return (Some(refusal.at(token.position, "write an ordinary string")), Repair::Skip);
        }
        let found = self.other_language(sema, site).or_else(|| self.unknown_word(sema, site, &expects));
        let found = found.or_else(|| self.misplaced_brace(sema, site, &expects));
        found
            .or_else(|| self.missing_punctuator(sema, site, &expects))
            .unwrap_or_else(|| self.unexpected(sema, site, &expects))
    }

    pub(super) fn diagnose_objection(
        &mut self,
        sema: &mut Sema,
        site: &Site,
        objection: Objection,
        culprit: Position,
    ) -> Finding {
        let word = self.tokens[site.error];
        match objection {
            Objection::DeclarationAfterDeclarator
                if self.before(site, 1).is_some_and(|previous| previous.kind == TokenKind::RightParen)
                    && self.closing_brace(sema, site.error, 1).is_some() =>
            {
                self.missing(site, TokenKind::LeftBrace)
            }
            Objection::DeclarationAfterDeclarator | Objection::TypeAfterBody => {
                self.missing(site, TokenKind::Semicolon)
            }
            Objection::BodyTooDeep => {
                let error = Diagnostic::error(
                    "nested-too-deep",
                    format!("structures and unions may be nested {DEEPEST_BODY} deep"),
                );
                (Some(error.at(word.position, "this lies deeper")), Repair::Stop)
            }
            Objection::BracketTooDeep => {
                let message = format!("parentheses, brackets and braces may be nested {DEEPEST_BRACKET} deep");
                (Some(Diagnostic::error("nested-too-deep", message).at(culprit, "this lies deeper")), Repair::Stop)
            }
            Objection::UnknownBeforeStar => {
                self.next = 0;
                let after_stars =
                    (site.error + 1..).map(|place| self.peek(sema, place).kind).find(|&kind| kind != TokenKind::Star);
                let starts_for =
                    self.before(site, 2).is_some() && self.terminal_at(sema, site.error - 2) == Terminal::For;
                if site.start == Some(site.error) || starts_for || after_stars == Some(TokenKind::RightParen) {
                    (sema.unknown_type(word), Repair::DeclareType(word.name))
                } else {
                    (Some(sema.unknown_value(word.name, word.position)), Repair::Excuse(word))
                }
            }
        }
    }

    /// The token `back` places before the error, if that is in the same statement.
    fn before(&self, site: &Site, back: usize) -> Option<Token> {
        site.error.checked_sub(back).filter(|&index| index >= site.start.unwrap_or(0)).map(|index| self.tokens[index])
    }

    fn other_language(&self, sema: &Sema, site: &Site) -> Option<Finding> {
        let (token, previous) = (self.tokens[site.error], self.before(site, 1)?);
        let word = if previous.kind == TokenKind::Identifier { sema.spelling(previous.name) } else { b"" };
        let first = self.tokens[site.start.unwrap_or(site.error)];
        let after_type = self.terminal_at(sema, site.error - 1).starts_specifiers();
        let is_scope = |colon: Token| colon.kind == TokenKind::Colon && colon.flags & flag::SPACE == 0;
        let (at, what) = match (word, token.kind) {
            (b"extern", TokenKind::String) => (previous, "`extern \"C\"`".into()),
            (b"using" | b"namespace" | b"class" | b"new" | b"delete" | b"virtual", TokenKind::Identifier)
            | (b"template", TokenKind::Less)
            | (b"try" | b"namespace", TokenKind::LeftBrace)
                if sema.is_unknown(previous.name) =>
            {
                (previous, format!("`{}`", String::from_utf8_lossy(word)))
            }
            (_, TokenKind::Ampersand) if after_type && first.kind == TokenKind::Identifier => {
                (token, "a reference".into())
            }
            _ if is_scope(token) && previous.kind == TokenKind::Colon => (previous, "`::`".into()),
            (_, TokenKind::Colon) if self.tokens.get(site.error + 1).copied().is_some_and(is_scope) => {
                (token, "`::`".into())
            }
            _ => return None,
        };
        let error = Diagnostic::error("c++", "this is C++, and mcc compiles only C");
        Some((Some(error.at(at.position, format!("{what} belongs to C++"))), Repair::Stop))
    }

    /// An undeclared name that stands where a type or a keyword would make sense.
    fn unknown_word(&self, sema: &mut Sema, site: &Site, expects: &dyn Fn(&str) -> bool) -> Option<Finding> {
        use Terminal::*;
        let at = |back: usize| self.before(site, back).map_or(Semicolon, |_| self.terminal_at(sema, site.error - back));
        let unknown =
            |back| self.before(site, back).filter(|word| at(back) == Identifier && sema.is_unknown(word.name));
        let in_parentheses = site.open.last().is_some_and(|open| open.kind == TokenKind::LeftParen);
        let may_start_type = |terminal| match terminal {
            Semicolon | LeftBrace | RightBrace | LeftParen | Qualifier | Storage => true,
            terminal => terminal == Comma && in_parentheses,
        };
        let word = match at(0) {
            // An enumerator or an initialiser.
            _ if expects("}") && expects(",") => None,
            _ if let Some(word) = unknown(1).filter(|_| at(2) == Semicolon && site.blocks > 0)
                && let Some(error) = sema.misspelt_statement(word) =>
            {
                return Some((Some(error), Repair::Skip));
            }
            Identifier | Star | TypedefName | Qualifier if unknown(1).is_some() && may_start_type(at(2)) => unknown(1),
            Identifier if expects("type keyword") && !expects("identifier") => {
                if in_parentheses && matches!(self.terminal_at(sema, site.error + 1), Comma | RightParen) {
                    let error = syntax("this parameter needs a type and a name");
                    return Some((
                        Some(error.at(unknown(0)?.position, "no type of this name is declared")),
                        Repair::Skip,
                    ));
                }
                unknown(0)
            }
            // A cast, whose name was taken for a variable.
            Identifier | Number
                if at(1) == RightParen && at(3) == LeftParen && at(4) != Identifier && !is_statement_keyword(at(4)) =>
            {
                unknown(2)
            }
            _ => None,
        }?;
        Some((sema.unknown_type(word), Repair::DeclareType(word.name)))
    }

    /// The place of the `}` that closes `depth` braces which are open before the token at `index`.
    fn closing_brace(&mut self, sema: &mut Sema, index: usize, mut depth: u32) -> Option<usize> {
        // With nothing behind the cursor, reading ahead leaves every token in its place.
        self.next = 0;
        for place in index..index + LONGEST_SEARCH {
            match self.peek(sema, place).kind {
                TokenKind::LeftBrace => depth += 1,
                TokenKind::RightBrace if depth == 1 => return Some(place),
                TokenKind::RightBrace => depth -= 1,
                TokenKind::End => break,
                _ => {}
            }
        }
        None
    }

    fn misplaced_brace(&mut self, sema: &mut Sema, site: &Site, expects: &dyn Fn(&str) -> bool) -> Option<Finding> {
        let (token, terminal) = (self.tokens[site.error], self.terminal_at(sema, site.error));
        let start = site.start.unwrap_or(site.error);
        let open_brace = site.open.iter().rfind(|open| open.kind == TokenKind::LeftBrace).map(|open| open.position);
        let unclosed = |error: Diagnostic, brace| error.at(brace, OPEN_BRACE);
        let follows_parenthesis = self.before(site, 1).is_some_and(|previous| previous.kind == TokenKind::RightParen);
        Some(match (terminal, sema.outermost_open_brace()) {
            (Terminal::End, outer) if let Some(brace) = outer.or(open_brace) => {
                let error = syntax("expected `}` before the end of the file");
                (Some(unclosed(error.after(self.previous.position, "the file ends here"), brace)), Repair::Stop)
            }
            (Terminal::LeftBrace, Some(brace)) if follows_parenthesis && expects("asm") && expects("=") => {
                if self.closing_brace(sema, site.error, site.blocks).is_some() {
                    let error = Diagnostic::error("nested-function", "nested functions are not supported");
                    return Some((
                        Some(error.at(token.position, "this body lies inside another function")),
                        Repair::Skip,
                    ));
                }
                let error = syntax("expected `}` before this function")
                    .at(self.tokens[start].position, "it would lie inside another");
                let repair = Repair::Insert { kind: TokenKind::RightBrace, count: site.blocks as usize, before: start };
                (Some(unclosed(error, brace)), repair)
            }
            (_, Some(_)) => return None,
            _ if !site.open.is_empty() => return None,
            (Terminal::RightBrace, _) if start == site.error => (
                Some(syntax("this `}` closes nothing").at(token.position, "remove it, or add a `{` above")),
                Repair::Remove(site.error),
            ),
            (Terminal::LeftBrace, _) if start == site.error && self.previous.kind() == TokenKind::Semicolon => {
                let error = syntax("this body belongs to no function").at(token.position, "here");
                (
                    Some(error.at(self.previous.position, "remove this `;` if it follows the function's head")),
                    Repair::Skip,
                )
            }
            _ if follows_parenthesis
                && expects("{")
                && !terminal.starts_specifiers()
                && self.closing_brace(sema, site.error, 1).is_some() =>
            {
                self.missing(site, TokenKind::LeftBrace)
            }
            _ if is_statement_keyword(terminal) && start == site.error => {
                let error = syntax("this statement is outside any function").at(token.position, "here");
                match self.closing_brace(sema, site.error, 1) {
                    Some(brace) => {
                        let error = error.at(sema.last_block_end, "the function before it ends here");
                        (
                            Some(error.note("is there a `}` too many above, or a `{` too few?")),
                            Repair::SkipThrough(brace),
                        )
                    }
                    None => (Some(error), Repair::Skip),
                }
            }
            _ => return None,
        })
    }

    fn missing_punctuator(&self, sema: &Sema, site: &Site, expects: &dyn Fn(&str) -> bool) -> Option<Finding> {
        use Terminal::*;
        let (token, terminal) = (self.tokens[site.error], self.terminal_at(sema, site.error));
        let starts_anew = matches!(terminal, RightBrace | End)
            || is_statement_keyword(terminal) && !expects("type keyword")
            || token.flags & flag::LINE_START != 0
                && matches!(token.kind, TokenKind::Identifier | TokenKind::LeftBrace);
        let kind = match site.open.last().map(|open| open.kind) {
            _ if self.before(site, 1).is_none() => return None,
            None if matches!(terminal, RightParen | RightBracket) && expects(";") => {
                let error = syntax(format!("this `{}` closes nothing", spell(token.kind)));
                return Some((Some(error.at(token.position, "remove it")), Repair::Remove(site.error)));
            }
            Some(open)
                if terminal == Semicolon && (expects(")") || expects("]")) && self.is_stray_semicolon(site, open) =>
            {
                let error = syntax("this `;` cannot stand within an expression").at(token.position, "remove it");
                return Some((Some(error), Repair::Remove(site.error)));
            }
            _ if expects(";") && (starts_anew || terminal.starts_specifiers() || terminal == RightParen) => {
                TokenKind::Semicolon
            }
            Some(TokenKind::LeftParen)
                if expects(")") && (starts_anew || matches!(terminal, Semicolon | LeftBrace | RightBracket)) =>
            {
                TokenKind::RightParen
            }
            Some(TokenKind::LeftBracket)
                if expects("]") && (starts_anew || matches!(terminal, Semicolon | RightParen)) =>
            {
                TokenKind::RightBracket
            }
            Some(TokenKind::LeftBrace) if expects("}") && terminal == Semicolon => TokenKind::RightBrace,
            Some(TokenKind::LeftBrace)
                if expects("}") && expects(",") && matches!(terminal, Identifier | Number | Constant | LeftBrace) =>
            {
                TokenKind::Comma
            }
            _ => return None,
        };
        Some(self.missing(site, kind))
    }

    /// Whether the `;` at the error lies within `open`, as after `#define N 10;`: its line goes on as an expression.
    fn is_stray_semicolon(&self, site: &Site, open: TokenKind) -> bool {
        use TokenKind::*;
        let next = self.tokens.get(site.error + 1).filter(|next| next.flags & flag::LINE_START == 0);
        open != LeftBrace && next.is_some_and(|next| matches!(next.kind, RightParen | RightBracket | Comma))
    }

    fn missing(&self, site: &Site, kind: TokenKind) -> Finding {
        let (text, previous) = (spell(kind), self.tokens[site.error.saturating_sub(1)].position);
        let mut error = syntax(format!("expected `{text}`")).after(previous, format!("add `{text}` here"));
        if let (Some(open), TokenKind::RightParen | TokenKind::RightBracket | TokenKind::RightBrace) =
            (site.open.last(), kind)
        {
            error = error.at(open.position, format!("to close this `{}`", spell(open.kind)));
        }
        (Some(error), Repair::Insert { kind, count: 1, before: site.error })
    }

    fn unexpected(&self, sema: &Sema, site: &Site, expects: &dyn Fn(&str) -> bool) -> Finding {
        let (token, terminal) = (self.tokens[site.error], self.terminal_at(sema, site.error));
        let here = |message: &str| syntax(message).at(token.position, "unexpected here");
        let closer = [";", ")", "]", ":", "}", "(", "while", "{"].into_iter().find(|closer| expects(closer));
        let is_keyword =
            token.kind == TokenKind::Identifier && !matches!(terminal, Terminal::Identifier | Terminal::TypedefName);
        let error = match closer {
            _ if terminal == Terminal::Else && site.start == Some(site.error) => {
                let error = here("this `else` has no `if`").note(
                    "the body of an `if` is one statement: look for missing braces, or a `;` after the condition",
                );
                return (Some(error), Repair::Remove(site.error));
            }
            _ if site.blocks == 0
                && site.start == site.error.checked_sub(2)
                && self.previous.kind() == TokenKind::LeftParen
                && self.terminal_at(sema, site.error.saturating_sub(2)) == Terminal::Identifier =>
            {
                here("expected a parameter").note("if this is a call, it must be inside a function")
            }
            _ if expects("if") => here("expected a statement"),
            _ if expects("number") && terminal == Terminal::LeftBrace && self.previous.kind() == TokenKind::Equal => {
                here("expected an expression")
                    .note("outside a declaration, a list needs its type: `(struct point){1, 2}`")
            }
            _ if expects("number") => here("expected an expression"),
            _ if expects("type keyword") && expects("_Static_assert") => here("expected a declaration"),
            _ if expects("type keyword") && !expects("identifier") => here("expected a type"),
            _ if expects("identifier") && is_keyword => here("expected a name")
                .note(format!("`{}` is a keyword", String::from_utf8_lossy(sema.spelling(token.name)))),
            _ if expects("identifier") && !expects(")") => here("expected a name"),
            Some(closer) => {
                let is_list = expects(",") && (closer != ";" || expects("asm"));
                let wanted = if is_list { format!("`,` or `{closer}`") } else { format!("`{closer}`") };
                syntax(format!("expected {wanted}")).after(self.previous.position, format!("add {wanted} here"))
            }
            None => here("this cannot stand here"),
        };
        (Some(error), Repair::Skip)
    }
}

fn spell(kind: TokenKind) -> &'static str {
    crate::lex::punctuator(kind, false).unwrap_or_default()
}
