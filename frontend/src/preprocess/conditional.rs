//! `#if` to `#endif` (C23 6.10.2), and the recognition of include guards.

use mcc_middle::Position;

use super::directive::Directive;
use super::{DEFINED, Preprocessor};
use crate::diagnostic::Diagnostic;
use crate::token::{Name, Token, TokenKind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Test {
    Expression,
    Defined,
    Undefined,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Branch {
    If(Test),
    ElseIf(Test),
    Else,
    End,
}

pub(super) struct Conditional {
    position: Position,
    /// No later group may be active: one was already, or the whole conditional is in an inactive group.
    settled: bool,
    within_inactive: bool,
    seen_else: Option<Position>,
    /// It opens its file and has one group, which this macro's definition disables.
    guard: Option<Name>,
}

const UNBALANCED: &str = "unbalanced-conditional";

impl Preprocessor<'_> {
    /// Carries out a conditional directive, then passes inactive groups up to the end of the directive that ends them.
    pub(super) fn conditional(&mut self, hash: Token, name: Token, branch: Branch) {
        let mut active = self.branch(hash, name, branch, true);
        while !active {
            self.expander.unwind(0, &mut self.macros);
            let hash = self.lexer.skip_to_directive(&mut self.names);
            if hash.kind == TokenKind::End {
                return;
            }
            let name = self.lex();
            if let Some(Directive::Conditional(branch)) = self.directives.named(name) {
                active = self.branch(hash, name, branch, false);
            }
        }
    }

    /// Returns whether the text after the directive is active, given whether that before it was.
    fn branch(&mut self, hash: Token, name: Token, branch: Branch, active: bool) -> bool {
        if let Branch::If(test) = branch {
            let guard = if self.includes.starts_file(hash.position) { self.guard(test) } else { None };
            let holds = active && self.test(test);
            let (position, settled) = (name.position, holds || !active);
            self.conditionals.push(Conditional { position, settled, within_inactive: !active, seen_else: None, guard });
            return holds;
        }
        let in_this_file = self.conditionals.len() > self.includes.outer_conditionals();
        let Some(mut open) = self.conditionals.pop_if(|_| in_this_file) else {
            self.error(UNBALANCED, name.position, format!("`#{}` without `#if`", self.show(name)));
            return true;
        };
        if matches!(branch, Branch::Else | Branch::End) && !open.within_inactive {
            self.warn_of_extra_tokens("endif-labels");
        }
        if branch == Branch::End {
            if let Some(guard) = open.guard {
                self.note_guard(guard);
            }
            return !open.within_inactive;
        }
        if let Some(previous) = open.seen_else {
            let error = Diagnostic::error(UNBALANCED, format!("`#{}` after `#else`", self.show(name)));
            self.report(error.at(name.position, "").at(previous, "the `#else`"));
        }
        let holds = if let Branch::ElseIf(test) = branch {
            !open.settled && self.test(test)
        } else {
            open.seen_else = Some(name.position);
            !open.settled
        };
        self.conditionals.push(Conditional { settled: open.settled || holds, guard: None, ..open });
        holds
    }

    fn test(&mut self, test: Test) -> bool {
        if test == Test::Expression {
            return self.condition();
        }
        let Some(name) = self.macro_name() else { return false };
        self.expect_line_end();
        self.macros.is_defined(name.name) == (test == Test::Defined)
    }

    /// The `NAME` of the `#ifndef NAME` or `#if !defined NAME` that is being read.
    fn guard(&mut self, test: Test) -> Option<Name> {
        use TokenKind::{Bang, End, Identifier, LeftParen, RightParen};
        let mut ahead = self.lexer;
        let tokens: [Token; 6] = std::array::from_fn(|_| ahead.next(&mut self.names));
        let negates = test == Test::Expression && tokens[1].name == DEFINED;
        match tokens.map(|token| token.kind) {
            [Identifier, End, ..] if test == Test::Undefined => Some(tokens[0].name),
            [Bang, Identifier, Identifier, End, ..] if negates => Some(tokens[2].name),
            [Bang, Identifier, LeftParen, Identifier, RightParen, End] if negates => Some(tokens[3].name),
            _ => None,
        }
    }

    /// Called at the `#endif` of what may be a guard.
    fn note_guard(&mut self, guard: Name) {
        let mut ahead = self.lexer;
        ahead.in_directive = false;
        if ahead.peek().is_none()
            && let Some(file) = self.includes.current_file()
        {
            self.headers[file].guard = Some(guard);
        }
    }

    /// Called at the end of a file.
    pub(super) fn close_conditionals(&mut self) {
        for open in self.conditionals.split_off(self.includes.outer_conditionals()) {
            self.error(UNBALANCED, open.position, "this conditional has no `#endif`");
        }
    }
}
