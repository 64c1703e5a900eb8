//! Function calls (C17 6.5.2.2).

use mcc_middle::Position;

use super::assign::Purpose;
use super::{Mark, Sema, errors, settle};
use crate::Diagnostic;
use crate::parse::terminal::Lexeme;
use crate::tree::{ExprId, ExprKind, GlobalFlags, GlobalId};
use crate::types::{Class, Type};

impl Sema<'_> {
    #[inline]
    pub fn argument(&mut self, value: ExprId) -> Mark {
        let mark = Mark::of(&self.stacks.arguments);
        self.stacks.arguments.push(value);
        mark
    }

    pub fn embedded_arguments(&mut self, embed: Lexeme) {
        for index in 0..self.unit.embeds[embed.name.index()].len() {
            let byte = self.int(self.unit.embeds[embed.name.index()][index].into(), Type::INT, embed.position);
            self.argument(byte);
        }
    }

    /// `end` is the closing parenthesis.
    pub fn call(&mut self, callee: ExprId, arguments: Option<Mark>, end: Position) -> ExprId {
        let mark = arguments.unwrap_or(Mark::of(&self.stacks.arguments));
        let result = match self.stacks.builtin_callees.pop_if(|(pending, _)| *pending == callee) {
            Some((_, builtin)) => {
                let arguments = smallvec::SmallVec::<[ExprId; 8]>::from_slice(&self.stacks.arguments[mark.index()..]);
                self.builtin_call(builtin, &arguments, self.position_of(callee))
            }
            None => self.function_call(callee, mark, end),
        };
        self.stacks.arguments.truncate(mark.index());
        result
    }

    /// Calls a function with arguments that are not yet converted.
    pub(super) fn call_with(&mut self, callee: ExprId, arguments: &[ExprId], end: Position) -> ExprId {
        let mark = Mark::of(&self.stacks.arguments);
        self.stacks.arguments.extend_from_slice(arguments);
        self.call(callee, Some(mark), end)
    }

    fn function_call(&mut self, callee: ExprId, mark: Mark, end: Position) -> ExprId {
        let (callee, position) = (self.value(callee), self.position_of(callee));
        let types = &self.unit.types;
        let Some(function) = types.pointee(self.type_of(callee)).and_then(|pointee| types.function(pointee)) else {
            return if self.is_error(callee) {
                callee
            } else {
                self.fail(errors::not_a_function(position, self.spell_type_of(callee)))
            };
        };
        let wanted = if function.prototyped { function.parameters.len as usize } else { 0 };
        let given = self.stacks.arguments.len() - mark.index();
        if given < wanted {
            return self.fail(self.show_callee(errors::too_few_arguments(end, wanted, given), callee));
        }
        if given > wanted && function.prototyped && !function.variadic {
            let extra = self.position_of(self.stacks.arguments[mark.index() + wanted]);
            return self.fail(self.show_callee(errors::too_many_arguments(extra, wanted, given), callee));
        }
        if !types.is_complete(function.result) && types.class(function.result) != Class::Void {
            return self.fail(errors::incomplete_result(position, self.spell(function.result)));
        }
        for index in 0..given {
            let argument = self.stacks.arguments[mark.index() + index];
            let converted = if index < wanted {
                let ty = self.unit.types.parameters(function)[index];
                self.convert_as_if_assigned(argument, ty, Purpose::Argument { number: index + 1, callee })
            } else {
                let value = self.value(argument);
                self.promote_argument(value)
            };
            if !self.unit.types.is_complete(self.type_of(converted)) {
                self.report(errors::incomplete_value(self.position_of(argument), self.spell_type_of(converted)));
            }
            self.stacks.arguments[mark.index() + index] = converted;
        }
        if self
            .named_function(callee)
            .is_some_and(|id| self.unit.globals[id].flags.contains(GlobalFlags::RETURNS_TWICE))
        {
            self.body.calls_returns_twice = true;
        }
        let arguments = settle(&mut self.stacks.arguments, mark, &mut self.tree.expr_lists);
        if function.variadic && (self.wants("format") || self.wants("format-security")) {
            self.check_format_call(callee, arguments);
        }
        self.expr(ExprKind::Call { callee, arguments }, function.result.unqualified(), position)
    }

    /// The function that a callee names directly.
    pub(super) fn named_function(&self, callee: ExprId) -> Option<GlobalId> {
        let ExprKind::AddressOf(function) = self.tree[callee].kind else { return None };
        if let ExprKind::Global(global) = self.tree[function].kind { Some(global) } else { None }
    }

    pub(super) fn show_callee(&self, diagnostic: Diagnostic, callee: ExprId) -> Diagnostic {
        let Some(global) = self.named_function(callee).map(|id| &self.unit.globals[id]) else { return diagnostic };
        let name = global.name.map(|name| self.text(name)).unwrap_or_default();
        let declaration = self.unit.types.spell_declaration(global.ty, name, &self.unit.names);
        diagnostic.at(global.position, format!("declared here as `{declaration}`"))
    }

    /// An expression whose value is not used.
    pub(super) fn discarded(&mut self, expr: ExprId) -> ExprId {
        if let ExprKind::Call { callee, .. } = self.tree[expr].kind
            && let Some(global) = self.named_function(callee).map(|id| &self.unit.globals[id])
            && let (true, Some(name)) = (global.flags.contains(GlobalFlags::WARN_UNUSED_RESULT), global.name)
            && self.class_of(expr) != Class::Void
        {
            self.report(errors::unused_result(self.position_of(expr), self.text(name)));
        }
        self.value(expr)
    }
}
