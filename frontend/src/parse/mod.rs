//! The parser: an LR(1) grammar whose actions drive the checker, one top-level declaration at a time.

mod drive;
mod input;
pub(crate) mod keyword;
pub(crate) mod nesting;
mod recover;
pub(crate) mod terminal;

use std::cell::RefCell;

use lalrpop_util::lalrpop_mod;
use mcc_middle::ir::{ModuleSink, Symbols};

use crate::sema::Sema;
use crate::token::TokenSource;
use crate::tree::Unit;
use crate::{Diagnostic, Options};

lalrpop_mod!(grammar, "/parse/parser.rs");

pub struct Translation {
    pub diagnostics: Vec<Diagnostic>,
    pub symbols: Symbols,
    pub unit: Unit,
}

/// Parses, checks and lowers a whole unit.
pub fn translate(tokens: &mut dyn TokenSource, options: &Options, sink: &mut dyn ModuleSink) -> Translation {
    let sema = RefCell::new(Sema::new(options, sink));
    let mut input = input::Input::new(tokens);
    while let Err(expected) = drive::drive(grammar::tables(&sema), &sema, &mut input) {
        if !input.recover(&mut sema.borrow_mut(), &expected) {
            break;
        }
    }
    let (diagnostics, symbols, unit) = sema.into_inner().finish();
    Translation { diagnostics, symbols, unit }
}
