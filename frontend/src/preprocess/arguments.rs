//! Collects the arguments of a function-like macro, and expands each when it is first needed (C23 6.10.5.2).

use std::ops::Range;

use super::Preprocessor;
use super::macros::{Body, MacroId};
use crate::diagnostic::Diagnostic;
use crate::lex::{Stops, flag};
use crate::options::Standard;
use crate::token::{Name, Token, TokenKind};

pub(super) struct Argument {
    pub written: Range<usize>,
    /// With the [`flag::SPACE`] that it ends in.
    expanded: Option<(Range<usize>, u8)>,
}

/// The arguments of one invocation, as ranges of `tokens`.
#[derive(Default)]
pub(super) struct Arguments {
    pub tokens: Vec<Token>,
    pub list: Vec<Argument>,
    /// The variadic argument is not merely empty: GNU's `, ## __VA_ARGS__` drops its comma.
    pub variadic_omitted: bool,
}

/// Finds where arguments end.
struct Splitter {
    depth: u32,
    /// Where the current argument starts.
    start: usize,
    /// After this many arguments a comma separates no more.
    separated: usize,
}

impl Splitter {
    /// Looks at the token with this index, and returns whether it is the closing `)` or an end.
    #[inline(always)]
    fn stops_at(&mut self, kind: TokenKind, index: usize, list: &mut Vec<Argument>) -> bool {
        let (opens, closes) = (kind == TokenKind::LeftParen, kind == TokenKind::RightParen);
        if self.depth == 0 && (closes || (kind == TokenKind::Comma && list.len() < self.separated)) {
            list.push(Argument { written: self.start..index, expanded: None });
            self.start = index + 1;
            return closes;
        }
        self.depth = self.depth + u32::from(opens) - u32::from(closes);
        kind == TokenKind::End
    }
}

impl Preprocessor<'_> {
    /// Reads from after the `(` up to and including the `)`.
    #[inline(always)]
    pub(super) fn collect_arguments(
        &mut self,
        name: Token,
        id: MacroId,
        body: Body,
        arguments: &mut Arguments,
    ) -> Option<()> {
        let wanted = body.parameter_count as usize;
        if !self.read_arguments(if body.variadic { wanted - 1 } else { usize::MAX }, arguments) {
            self.report_unclosed(name);
            return None;
        }
        self.charge(arguments.tokens.len())?;
        let given = arguments.list.len();
        let nothing = arguments.tokens.len() == 1;
        arguments.variadic_omitted = given < wanted || (nothing && !self.options.language.strict);
        if body.variadic && given + 1 == wanted {
            if self.options.language.standard < Standard::C23 && self.options.warnings.enabled("pedantic") {
                self.warn("pedantic", name.position, "ISO C before C23 needs an argument for the `...` of a macro");
            }
            arguments.list.push(Argument { written: 0..0, expanded: None });
        } else if given != wanted && !(nothing && wanted == 0) {
            self.report_count(name, id, body, given);
            return None;
        }
        Some(())
    }

    /// Returns whether there was a closing `)`.
    #[inline(never)]
    fn read_arguments(&mut self, separated: usize, Arguments { tokens, list, .. }: &mut Arguments) -> bool {
        let mut splitter = Splitter { depth: 0, start: 0, separated };
        loop {
            let first = tokens.len();
            let Some(unread) = self.expander.unread(&mut self.macros) else {
                let stops = Stops { names: &[], kind: TokenKind::RightParen, length: usize::MAX };
                let last = self.lexer.read_until(&mut self.names, tokens, stops);
                tokens.extend(self.interpret(last));
                for (index, token) in (first..).zip(&mut tokens[first..]) {
                    token.flags &= !flag::LINE_START;
                    if splitter.stops_at(token.kind, index, list) {
                        return token.kind != TokenKind::End;
                    }
                }
                continue;
            };
            match (first..).zip(unread).position(|(index, token)| splitter.stops_at(token.kind, index, list)) {
                Some(stop) if unread[stop].kind == TokenKind::End => return false,
                Some(stop) => {
                    self.expander.take(stop + 1, tokens);
                    return true;
                }
                None => {
                    let count = unread.len();
                    self.expander.take(count, tokens);
                }
            }
            // The expansion is about to end, and with it the evidence that these names were met within it.
            for token in &mut tokens[first..] {
                if self.macros.lookup(token.name).is_some_and(|id| self.macros[id].active) {
                    token.flags |= flag::PAINTED;
                }
            }
        }
    }

    #[cold]
    fn report_unclosed(&mut self, name: Token) {
        let message = format!("the arguments of macro `{}` have no closing `)`", self.show(name));
        let error = Diagnostic::error("macro-arguments", message).at(name.position, "");
        // If they swallowed the rest of a file, any further error would only follow from this one.
        if self.lexer.in_directive && self.expander.depth() == 0 { self.report(error) } else { self.stop(error) }
    }

    #[cold]
    fn report_count(&mut self, name: Token, id: MacroId, body: Body, given: usize) {
        let (bound, needed) =
            (if body.variadic { "at least " } else { "" }, body.parameter_count - u32::from(body.variadic));
        let plural = if needed == 1 { "" } else { "s" };
        let message = format!("macro `{}` takes {bound}{needed} argument{plural}, not {given}", self.show(name));
        let error = Diagnostic::error("macro-arguments", message).at(name.position, "");
        self.report(error.at(self.macros[id].name_position, "defined here"));
    }

    /// The range of an argument's tokens after macro expansion, and any space after them.
    #[inline(always)]
    pub(super) fn expanded_argument(&mut self, arguments: &mut Arguments, index: usize) -> Option<(Range<usize>, u8)> {
        let Argument { written, expanded } = &mut arguments.list[index];
        if expanded.is_none() {
            let tokens = &mut arguments.tokens;
            *expanded = Some(match tokens[written.clone()].iter().find(|&&token| self.names_macro(token)) {
                Some(&first) => self.nested(first.position, |this| this.expand_argument(tokens, written.clone()))?,
                None => (written.clone(), 0),
            });
        }
        expanded.clone()
    }

    /// Appends the expansion of `tokens[written]`, which is not empty, and returns its range and any space after.
    pub(super) fn expand_argument(
        &mut self,
        tokens: &mut Vec<Token>,
        written: Range<usize>,
    ) -> Option<(Range<usize>, u8)> {
        let (depth, start) = (self.expander.depth(), tokens.len());
        self.charge(written.len())?;
        let mut input = self.expander.buffer();
        input.extend_from_slice(&tokens[written.clone()]);
        input.push(Token { kind: TokenKind::End, flags: 0, name: Name(0), position: tokens[written.end - 1].position });
        self.expander.push(input);
        let space_after = loop {
            let token = self.expander.copy_plain(&mut self.macros, tokens)?;
            let token = if token.kind == TokenKind::End { token } else { self.expand_fully(token) };
            if token.kind == TokenKind::End {
                break token.flags & flag::SPACE;
            }
            tokens.push(token);
        };
        self.expander.unwind(depth, &mut self.macros);
        self.charge(tokens.len() - start)?;
        Some((start..tokens.len(), space_after))
    }
}
