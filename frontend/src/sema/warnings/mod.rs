//! The warnings about programs that are valid, but probably not what was meant.
//!
//! Most look at a finished function, in one pass that runs only if one of them is wanted. Those that need to know what
//! was written, such as whether a conversion was a cast, are called by the checker as it goes. Each reports no more than
//! GCC's warning of that name does, since builds that were written for GCC turn warnings into errors.

mod deprecated;
mod flow;
mod format;
mod messages;
mod unused;
mod values;

use mcc_middle::Position;

use super::Sema;
use crate::Warnings;
use crate::tree::{ExprKind, FunctionDefinition, StmtKind};
use crate::types::Type;

/// The warnings of [`Sema::examine_function`], but for `return-type`.
const OF_FUNCTIONS: [&str; 10] = [
    "address",
    "array-bounds",
    "empty-body",
    "uninitialized",
    "unused-but-set-parameter",
    "unused-but-set-variable",
    "unused-parameter",
    "unused-value",
    "unused-variable",
    "vla",
];

pub struct Lints {
    /// What the options or any pragma so far have asked for. Whether a warning is shown at its place is decided later.
    wanted: Warnings,
    examines_functions: bool,
    /// The number of errors before the current top-level declaration.
    earlier_errors: u32,
    deprecated: deprecated::Declarations,
}

impl Lints {
    pub fn new(wanted: Warnings) -> Lints {
        let examines_functions = OF_FUNCTIONS.iter().any(|name| wanted.enabled(name));
        Lints { wanted, examines_functions, earlier_errors: 0, deprecated: Default::default() }
    }

    /// For `#pragma GCC diagnostic warning` and `error`.
    pub fn turn_on(&mut self, option: &str) {
        self.wanted.apply(option.trim_start_matches("-W"));
        self.examines_functions = OF_FUNCTIONS.iter().any(|name| self.wanted.enabled(name));
    }
}

impl Sema<'_> {
    #[inline(always)]
    pub(super) fn wants(&self, warning: &str) -> bool {
        self.lints.wanted.enabled(warning)
    }

    /// After each top-level declaration. One with errors has gaps, which would pass for unused names and missing returns.
    #[inline]
    pub(super) fn examine_declaration(&mut self, function: Option<&FunctionDefinition>) {
        let is_whole = std::mem::replace(&mut self.lints.earlier_errors, self.error_count) == self.error_count;
        if let Some(function) = function.filter(|_| is_whole) {
            self.examine_function(function);
        }
    }

    fn examine_function(&mut self, function: &FunctionDefinition) {
        self.check_flow(function);
        if self.lints.examines_functions {
            self.check_unused_in(function);
            self.check_slips();
        }
    }

    /// What is wrong wherever it stands.
    fn check_slips(&mut self) {
        let (tree, types) = (&self.tree, &self.unit.types);
        let is_literal =
            |id| matches!(tree[id].kind, ExprKind::AddressOf(array) if matches!(tree[array].kind, ExprKind::String(_)));
        let is_constant = |id| matches!(tree[id].kind, ExprKind::Int(_));
        let mut found = Vec::new();
        for expr in tree.exprs.values() {
            if let ExprKind::Compare { left, right, .. } = expr.kind
                && (is_literal(left) && !is_constant(right) || is_literal(right) && !is_constant(left))
            {
                found.push(messages::string_comparison(expr.position));
            }
        }
        for statement in tree.stmts.values() {
            if let StmtKind::If { then, otherwise, .. } = statement.kind
                && let last = tree.stmts[otherwise.expand().unwrap_or(then)]
                && let StmtKind::Empty = last.kind
            {
                found.push(messages::empty_body(last.position, if otherwise.is_some() { "else" } else { "if" }));
            }
        }
        let arrays = tree.locals.values().filter(|local| local.name.is_some() && types.is_variable_length(local.ty));
        found.extend(arrays.map(|local| messages::variable_length(local.position)));
        self.diagnostics.append(&mut found);
    }

    /// `written` is the type of the controlling expression before its promotion.
    pub(super) fn check_switch(&mut self, written: Type, cases: super::Mark, has_default: bool, position: Position) {
        if !has_default && self.wants("switch-default") {
            self.report(messages::no_default(position));
        }
        let crate::types::TypeKind::Enum(id) = self.unit.types.kind(written) else { return };
        let complain = match has_default {
            false if self.wants("switch") => messages::unhandled_enumerator,
            _ if self.wants("switch-enum") => messages::enumerator_without_case,
            _ => return,
        };
        let mut cases = self.stacks.cases[cases.index()..].to_vec();
        cases.sort_by_key(|case| case.high);
        let is_handled =
            |value| cases.get(cases.partition_point(|case| case.high < value)).is_some_and(|case| case.low <= value);
        let missing = self.unit.types.enums[id].enumerators.iter().filter(|&&(_, value)| !is_handled(value));
        let names: Vec<String> = missing.take(4).map(|&(name, _)| format!("`{}`", self.text(name))).collect();
        match &names[..] {
            [] => {}
            [first, second, third, _] => {
                self.report(complain(position, format!("{first}, {second}, {third} and more")))
            }
            _ => self.report(complain(position, names.join(", "))),
        }
    }
}
