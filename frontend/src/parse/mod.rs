//! Parses a translation unit.

use mcc_middle::ir::{ModuleSink, Symbols};

use crate::diagnostic::Diagnostic;
use crate::options::Options;
use crate::token::{Batch, TokenKind, TokenSource};

pub struct Translation {
    pub diagnostics: Vec<Diagnostic>,
    pub symbols: Symbols,
}

pub fn translate(tokens: &mut dyn TokenSource, _: &Options, _: &mut dyn ModuleSink) -> Translation {
    let mut batch = Batch::default();
    while batch.tokens.last().is_none_or(|token| token.kind != TokenKind::End) {
        tokens.fill(&mut batch);
    }
    let refusal = Diagnostic::error("unsupported", "only preprocessing is supported");
    Translation { diagnostics: vec![refusal], symbols: Symbols::default() }
}
