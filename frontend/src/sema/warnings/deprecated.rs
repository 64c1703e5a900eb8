//! The `deprecated` attribute on typedefs, tags, members and enumerators. Globals carry their own.

use mcc_middle::Position;
use rustc_hash::FxHashMap;

use crate::sema::attributes::Gathered;
use crate::sema::{Sema, errors};
use crate::token::Name;

/// The reason given for each name, by the place of its declaration.
#[derive(Default)]
pub struct Declarations(FxHashMap<(Name, u32), String>);

impl Sema<'_> {
    #[inline]
    pub(in crate::sema) fn note_deprecation(&mut self, name: Name, declared: Position, attributes: &Gathered) {
        if let Some(reason) = attributes.rare.as_ref().and_then(|rare| rare.deprecated.as_ref()) {
            self.lints.deprecated.0.insert((name, declared.0), reason.clone());
        }
    }

    /// For a use of the name that was `declared` there.
    #[inline]
    pub(in crate::sema) fn check_deprecation(&mut self, name: Name, declared: Position, used: Position) {
        if !self.lints.deprecated.0.is_empty() {
            self.look_for_deprecation(name, declared, used);
        }
    }

    #[cold]
    fn look_for_deprecation(&mut self, name: Name, declared: Position, used: Position) {
        if let Some(reason) = self.lints.deprecated.0.get(&(name, declared.0)).cloned() {
            self.report_deprecation(name, declared, used, reason);
        }
    }

    pub(in crate::sema) fn report_deprecation(
        &mut self,
        name: Name,
        declared: Position,
        used: Position,
        reason: String,
    ) {
        let warning = errors::deprecated(used, self.text(name)).at(declared, "declared here");
        self.report(if reason.is_empty() { warning } else { warning.note(reason) });
    }
}
