//! Decides which diagnostics are shown, as what, and in what order.

use mcc_middle::Position;
use rustc_hash::FxHashSet;

use super::braces::name_likely_brace;
use super::{Diagnostic, Severity, Warnings};
use crate::options::Options;
use crate::source::SourceMap;

/// Each reads a whole function again.
const MOST_BRACE_SEARCHES: usize = 50;

/// A `#pragma GCC diagnostic`.
pub(crate) struct WarningPragma {
    pub position: Position,
    /// A macro's argument lies after the whole macro in the file, yet may come before a `_Pragma` in that macro.
    pub previous_token: Position,
    pub change: WarningChange,
}

pub(crate) enum WarningChange {
    Push,
    Pop,
    Ignore(String),
    Warn(String),
    Error(String),
}

/// Sorts the diagnostics in the order of translation, and applies warning options and pragmas to them.
pub(crate) fn select(
    diagnostics: Vec<Diagnostic>,
    pragmas: &[WarningPragma],
    sources: &SourceMap,
    options: &Options,
) -> Vec<Diagnostic> {
    if diagnostics.is_empty() {
        return diagnostics;
    }
    let mut ordered: Vec<_> = diagnostics.into_iter().map(|found| (sources.order(found.position()), found)).collect();
    ordered.sort_by(|(first, _), (second, _)| first.cmp(second));
    // A statement is read again after its syntax is mended, and a macro may use its argument twice.
    let mut seen = FxHashSet::default();
    ordered.retain(|(_, found)| seen.insert((found.position().0, found.message.clone())));
    let improvable = ordered.iter_mut().filter(|(_, found)| found.code == "syntax");
    improvable.take(MOST_BRACE_SEARCHES).for_each(|(_, found)| name_likely_brace(found, sources));
    let effective_after =
        |pragma: &WarningPragma| sources.order(pragma.position).max(sources.order(pragma.previous_token));
    let mut pragmas = pragmas.iter().map(|pragma| (effective_after(pragma), &pragma.change)).peekable();
    let permissive = options.language.allows_old_c();
    let (mut warnings, mut pushed) = (options.warnings.clone(), Vec::<Warnings>::new());
    let select_one = |(order, mut diagnostic): (Vec<Position>, Diagnostic)| {
        while let Some((_, change)) = pragmas.next_if(|(after, _)| *after < order) {
            match change {
                WarningChange::Push => pushed.push(warnings.clone()),
                WarningChange::Pop => warnings = pushed.pop().unwrap_or_else(|| options.warnings.clone()),
                WarningChange::Ignore(name) => _ = warnings.set(name, Some(false), None),
                WarningChange::Warn(name) => _ = warnings.set(name, Some(true), Some(false)),
                WarningChange::Error(name) => _ = warnings.set(name, Some(true), Some(true)),
            }
        }
        if diagnostic.severity == Severity::Warning {
            let severity = warnings.severity(diagnostic.code, permissive, false)?;
            if is_quiet(&diagnostic, severity, sources) {
                warnings.severity(diagnostic.code, permissive, true)?;
            }
            diagnostic.severity = severity;
        }
        Some(diagnostic)
    };
    ordered.into_iter().filter_map(select_one).collect()
}

/// Whether a warning is about a system header's own text, which the user cannot mend.
fn is_quiet(diagnostic: &Diagnostic, severity: Severity, sources: &SourceMap) -> bool {
    let position = diagnostic.position();
    match diagnostic.code {
        "cpp" | "pragma-message" => false,
        _ if sources.is_system(sources.outermost(position)) => true,
        // These blame the use of a system header's macro, such as `int n = NULL`.
        "deprecated-declarations" | "format" | "overflow" | "unused-result" => false,
        code if severity == Severity::Error && Warnings::is_error_by_default(code) => false,
        _ => sources.is_system(sources.spelling(position)),
    }
}
