//! Macro invocation and rescanning (C23 6.10.5.5).
//!
//! Each expansion is a context on a stack. Its macro is active until a read finds the context exhausted, and an
//! active macro's name is painted when it is read. An argument is expanded in a context of its own, which ends in
//! [`TokenKind::End`]; like the end of a line or file, that token is never passed.

use std::ops::Range;

use mcc_middle::Position;

use super::Preprocessor;
use super::macros::{Body, Definition, MacroId, Macros};
use crate::diagnostic::Diagnostic;
use crate::lex::flag;
use crate::token::{Token, TokenKind};

/// The tokens that one use of a macro in a file may make and move, with all the macros within it.
const MAX_WORK: u64 = 1 << 25;
const MAX_TOTAL_WORK: u64 = 1 << 31;
/// What an expansion counts as, beside its tokens.
const EXPANSION_WORK: usize = 4;

struct Context {
    tokens: Vec<Token>,
    next: usize,
    of: Option<MacroId>,
    /// [`flag::SPACE`] if it ends in a space and then nothing, which `#` must show.
    space_after: u8,
}

pub(super) struct Argument {
    pub written: Range<usize>,
    /// With the [`flag::SPACE`] that it ends in.
    pub expanded: Option<(Range<usize>, u8)>,
}

/// The arguments of one invocation, as ranges of `tokens`.
#[derive(Default)]
pub(super) struct Arguments {
    pub tokens: Vec<Token>,
    pub list: Vec<Argument>,
    /// The variadic argument is not merely empty: GNU's `, ## __VA_ARGS__` drops its comma.
    pub variadic_omitted: bool,
}

#[derive(Default)]
pub(super) struct Expander {
    contexts: Vec<Context>,
    spare_tokens: Vec<Vec<Token>>,
    spare_arguments: Vec<Arguments>,
    work: u64,
    work_limit: u64,
    /// The use in a file that `work_limit` is for.
    outermost: Position,
}

impl Expander {
    /// `None` when the next token is the lexer's.
    #[inline(always)]
    pub fn next(&mut self, macros: &mut Macros) -> Option<Token> {
        loop {
            let context = self.contexts.last_mut()?;
            if let Some(&token) = context.tokens.get(context.next) {
                context.next += usize::from(token.kind != TokenKind::End);
                return Some(token);
            }
            self.pop(macros);
        }
    }

    /// `None` when the next token is the lexer's.
    pub fn peek(&mut self, macros: &mut Macros) -> Option<Token> {
        loop {
            let context = self.contexts.last()?;
            if let Some(&token) = context.tokens.get(context.next) {
                return Some(token);
            }
            self.pop(macros);
        }
    }

    #[inline(never)]
    fn pop(&mut self, macros: &mut Macros) {
        if let Some(context) = self.contexts.pop() {
            if let Some(id) = context.of {
                macros[id].active = false;
            }
            if context.space_after != 0
                && let Some(outer) = self.contexts.last_mut()
            {
                *outer.tokens.get_mut(outer.next).map_or(&mut outer.space_after, |next| &mut next.flags) |= flag::SPACE;
            }
            self.recycle(context.tokens);
        }
    }

    pub fn unwind(&mut self, depth: usize, macros: &mut Macros) {
        while self.contexts.len() > depth {
            self.pop(macros);
        }
    }

    /// An empty buffer.
    pub fn buffer(&mut self) -> Vec<Token> {
        self.spare_tokens.pop().unwrap_or_default()
    }

    pub fn recycle(&mut self, mut tokens: Vec<Token>) {
        tokens.clear();
        self.spare_tokens.push(tokens);
    }

    /// Makes `tokens` the next to be read.
    pub fn push(&mut self, tokens: Vec<Token>) {
        self.contexts.push(Context { tokens, next: 0, of: None, space_after: 0 });
    }
}

impl Preprocessor<'_> {
    /// The first token that remains of `token`, which names a macro, and what follows it.
    #[inline(never)]
    pub(super) fn expand_fully(&mut self, mut token: Token) -> Token {
        while token.kind == TokenKind::Identifier
            && token.flags & flag::PAINTED == 0
            && let Some(id) = self.macros.lookup(token.name)
        {
            if let Some(result) = self.expand(token, id) {
                return result;
            }
            let layout = token.flags & flag::LAYOUT;
            token = self.next_unexpanded();
            token.flags |= layout;
        }
        token
    }

    /// Returns the token to pass on, or `None` to read on.
    #[inline]
    fn expand(&mut self, name: Token, id: MacroId) -> Option<Token> {
        let painted = Token { flags: name.flags | flag::PAINTED, ..name };
        if self.macros[id].active {
            return Some(painted);
        }
        if self.expander.contexts.is_empty() {
            self.expander.work_limit = (self.expander.work + MAX_WORK).min(MAX_TOTAL_WORK);
            self.expander.outermost = name.position;
        }
        let body = match self.macros[id].definition {
            Definition::Body(body) => body,
            Definition::Unread => self.body(id)?,
            Definition::Builtin(builtin) => return self.expand_builtin(name, builtin),
            Definition::Poisoned => {
                if self.outcome.sources.spot(name.position).is_some() {
                    self.check_poison(name);
                }
                return Some(painted);
            }
        };
        if !body.function_like {
            self.begin_expansion(name, id, body, &mut Arguments::default());
            return None;
        }
        if !self.take_left_paren() {
            return Some(name);
        }
        let mut arguments = self.expander.spare_arguments.pop().unwrap_or_default();
        let collected = self.nested(name.position, |this| this.collect_arguments(name, id, body, &mut arguments));
        if collected.is_some() {
            self.begin_expansion(name, id, body, &mut arguments);
        }
        arguments.tokens.clear();
        arguments.list.clear();
        self.expander.spare_arguments.push(arguments);
        collected.is_none().then_some(painted)
    }

    fn begin_expansion(&mut self, name: Token, id: MacroId, body: Body, arguments: &mut Arguments) -> Option<()> {
        self.charge(EXPANSION_WORK + body.replacement().len())?;
        if body.replacement().is_empty() {
            return Some(());
        }
        let definition = self.macros[id].name_position;
        let length = self.macros[id].text_position.0 + self.macros[id].text.len() as u32 - definition.0;
        let Some(shift) = self.outcome.sources.add_expansion(name.position, definition, length) else {
            self.stop(Diagnostic::error("limit", "this file expands too many macros").at(name.position, ""));
            return None;
        };
        let mut tokens = self.expander.buffer();
        let space_after = self.substitute(body, shift, arguments, &mut tokens)?;
        if let Some(first) = tokens.first_mut() {
            first.flags &= !flag::LAYOUT;
        }
        self.macros[id].active = true;
        self.expander.contexts.push(Context { tokens, next: 0, of: Some(id), space_after });
        Some(())
    }

    /// Counts tokens or bytes against the limit on runaway expansion. `None` once the preprocessor has stopped.
    #[inline]
    pub(super) fn charge(&mut self, work: usize) -> Option<()> {
        self.expander.work += work as u64;
        if self.expander.work > self.expander.work_limit {
            self.stop_runaway();
        }
        (!self.outcome.stopped).then_some(())
    }

    #[cold]
    fn stop_runaway(&mut self) {
        let error = Diagnostic::error("limit", "this macro's expansion is too large");
        let note = format!("one use of a macro may handle {MAX_WORK} tokens, and a whole file {MAX_TOTAL_WORK}");
        self.stop(error.at(self.expander.outermost, "").note(note));
    }

    /// Passes the next token if it is `(`. A directive or the end of a file is not looked past.
    pub(super) fn take_left_paren(&mut self) -> bool {
        let found = match self.expander.peek(&mut self.macros) {
            Some(token) => token.kind == TokenKind::LeftParen,
            None => self.lexer.peek() == Some(b'('),
        };
        if found {
            self.next_unexpanded();
        }
        found
    }

    fn collect_arguments(&mut self, name: Token, id: MacroId, body: Body, arguments: &mut Arguments) -> Option<()> {
        let wanted = body.parameter_count as usize;
        let (mut depth, mut start) = (0u32, 0);
        loop {
            let mut token = self.next_unexpanded();
            match token.kind {
                TokenKind::Identifier => {
                    if self.macros.lookup(token.name).is_some_and(|id| self.macros[id].active) {
                        token.flags |= flag::PAINTED;
                    }
                }
                TokenKind::LeftParen => depth += 1,
                TokenKind::RightParen if depth > 0 => depth -= 1,
                TokenKind::Comma if depth > 0 || (body.variadic && arguments.list.len() + 1 == wanted) => {}
                TokenKind::Comma | TokenKind::RightParen => {
                    arguments.list.push(Argument { written: start..arguments.tokens.len(), expanded: None });
                    start = arguments.tokens.len();
                    if token.kind == TokenKind::RightParen {
                        break;
                    }
                    continue;
                }
                TokenKind::End => {
                    let message = format!("the arguments of macro `{}` have no closing `)`", self.show(name));
                    let error = Diagnostic::error("macro-arguments", message).at(name.position, "");
                    // If they swallowed the rest of a file, any further error would only follow from this one.
                    if self.lexer.in_directive {
                        self.report(error)
                    } else {
                        self.stop(error)
                    }
                    return None;
                }
                _ => {}
            }
            token.flags &= !flag::LINE_START;
            arguments.tokens.push(token);
        }
        self.charge(arguments.tokens.len() + arguments.list.len())?;
        let given = arguments.list.len();
        let nothing = given == 1 && start == 0;
        arguments.variadic_omitted = given < wanted || (nothing && !self.options.language.strict);
        if body.variadic && given + 1 == wanted {
            arguments.list.push(Argument { written: start..start, expanded: None });
        } else if given != wanted && !(nothing && wanted == 0) {
            let (bound, needed) = if body.variadic { ("at least ", wanted - 1) } else { ("", wanted) };
            let plural = if needed == 1 { "" } else { "s" };
            let message = format!("macro `{}` takes {bound}{needed} argument{plural}, not {given}", self.show(name));
            let error = Diagnostic::error("macro-arguments", message).at(name.position, "");
            self.report(error.at(self.macros[id].name_position, "defined here"));
            return None;
        }
        Some(())
    }

    /// The range of an argument's tokens after macro expansion, which is done when first needed, and any space after.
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

    /// Appends the expansion of `tokens[written]`, and returns its range and any space after.
    pub(super) fn expand_argument(
        &mut self,
        tokens: &mut Vec<Token>,
        written: Range<usize>,
    ) -> Option<(Range<usize>, u8)> {
        let (depth, start) = (self.expander.contexts.len(), tokens.len());
        let mut input = self.expander.buffer();
        input.extend_from_slice(&tokens[written.clone()]);
        input.push(Token { kind: TokenKind::End, flags: 0, ..tokens[written.end - 1] });
        self.expander.push(input);
        let space_after = loop {
            let token = self.next();
            if token.kind == TokenKind::End {
                break token.flags & flag::SPACE;
            }
            tokens.push(token);
        };
        self.expander.unwind(depth, &mut self.macros);
        self.charge(written.len() + tokens.len() - start)?;
        Some((start..tokens.len(), space_after))
    }
}
