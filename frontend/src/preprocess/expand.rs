//! Macro invocation and rescanning (C23 6.10.5.5).
//!
//! Each expansion is a context on a stack. Its macro is active until a read finds the context exhausted, and an
//! active macro's name is painted when it is read. An argument is expanded in a context of its own, which ends in
//! [`TokenKind::End`]; like the end of a line or file, that token is never passed.

use mcc_middle::Position;

use super::Preprocessor;
use super::arguments::Arguments;
use super::macros::{Body, Definition, MacroId, Macros};
use crate::diagnostic::Diagnostic;
use crate::lex::flag;
use crate::token::{Token, TokenKind};

/// The tokens that one use of a macro in a file may make and move, with all the macros within it.
const MAX_WORK: u64 = 1 << 24;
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

#[derive(Default)]
pub(super) struct Expander {
    contexts: Vec<Context>,
    spare_tokens: Vec<Vec<Token>>,
    #[expect(clippy::vec_box, reason = "they are moved in and out for every expansion")]
    spare_arguments: Vec<Box<Arguments>>,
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

    /// What is left of the innermost expansion, which is not empty; `None` when the next token is the lexer's.
    #[inline(always)]
    pub fn unread(&mut self, macros: &mut Macros) -> Option<&[Token]> {
        while self.contexts.last().is_some_and(|context| context.next == context.tokens.len()) {
            self.pop(macros);
        }
        self.contexts.last().map(|context| &context.tokens[context.next..])
    }

    /// Moves `count` of the [`Expander::unread`] tokens to `out`.
    #[inline(always)]
    pub fn take(&mut self, count: usize, out: &mut Vec<Token>) {
        if let Some(context) = self.contexts.last_mut() {
            out.extend_from_slice(&context.tokens[context.next..][..count]);
            context.next += count;
        }
    }

    /// Moves tokens to `out` up to the first that names a macro or is an end, and returns that one.
    #[inline(always)]
    pub fn copy_plain(&mut self, macros: &mut Macros, out: &mut Vec<Token>) -> Option<Token> {
        loop {
            let context = self.contexts.last_mut()?;
            let unread = &context.tokens[context.next..];
            let stop =
                unread.iter().position(|token| token.kind == TokenKind::End || macros.lookup(token.name).is_some());
            out.extend_from_slice(&unread[..stop.unwrap_or(unread.len())]);
            if let Some(stop) = stop {
                context.next += stop + usize::from(unread[stop].kind != TokenKind::End);
                return Some(unread[stop]);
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

    pub fn depth(&self) -> usize {
        self.contexts.len()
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
        if body.function_like && !self.take_left_paren() {
            return Some(name);
        }
        // Half of all expansions are of a name for one token, which leaves nothing to rescan.
        if let [only] = self.macros.tokens[body.replacement()]
            && !body.function_like
            && !self.names_macro(only)
        {
            let position = Position(only.position.0 + self.record_expansion(name, id, body)?);
            return Some(Token { flags: only.flags | name.flags & flag::LAYOUT, position, ..only });
        }
        self.invoke(name, id, body).is_none().then_some(painted)
    }

    /// `None` if the arguments are wrong.
    #[inline(never)]
    fn invoke(&mut self, name: Token, id: MacroId, body: Body) -> Option<()> {
        let mut arguments = self.expander.spare_arguments.pop().unwrap_or_default();
        let collected = !body.function_like
            || self.nested(name.position, |this| this.collect_arguments(name, id, body, &mut arguments)).is_some();
        if collected {
            self.begin_expansion(name, id, body, &mut arguments);
        }
        arguments.tokens.clear();
        arguments.list.clear();
        self.expander.spare_arguments.push(arguments);
        collected.then_some(())
    }

    /// Returns what to add to the positions of the body.
    #[inline(always)]
    fn record_expansion(&mut self, name: Token, id: MacroId, body: Body) -> Option<u32> {
        self.charge(EXPANSION_WORK + body.replacement().len())?;
        let definition = self.macros[id].name_position;
        let length = self.macros[id].text_position.0 + self.macros[id].length - definition.0;
        let shift = self.outcome.sources.add_expansion(name.position, definition, length);
        if shift.is_none() {
            self.stop(Diagnostic::error("limit", "this file expands too many macros").at(name.position, ""));
        }
        shift
    }

    #[inline(always)]
    fn begin_expansion(&mut self, name: Token, id: MacroId, body: Body, arguments: &mut Arguments) -> Option<()> {
        if body.replacement().is_empty() {
            return self.charge(EXPANSION_WORK);
        }
        let shift = self.record_expansion(name, id, body)?;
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
    #[inline]
    pub(super) fn take_left_paren(&mut self) -> bool {
        let found = match self.expander.unread(&mut self.macros) {
            Some(tokens) => tokens[0].kind == TokenKind::LeftParen,
            None => self.lexer.peek() == Some(b'('),
        };
        if found && self.expander.next(&mut self.macros).is_none() {
            self.lex();
        }
        found
    }
}
