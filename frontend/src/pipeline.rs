//! Runs the stages of the front end over one translation unit.

use std::path::Path;

use mcc_middle::Position;
use mcc_middle::ir::{Discard, ModuleSink, Symbols};
use mcc_middle::threads::Backlog;

use crate::abi_report;
use crate::diagnostic::{self, Diagnostic, Severity};
use crate::options::{Listing, Options};
use crate::parse;
use crate::preprocess::{Dependency, Outcome, Preprocessor, Texts};
use crate::source::{File, Files, SourceMap};
use crate::supply::Tokens;
use crate::token::{Batch, TokenSource};
use crate::tree::Unit;

/// What the front end has to say about a translation unit.
pub struct Report {
    /// In the order of translation, with the warning options applied.
    pub diagnostics: Vec<Diagnostic>,
    pub sources: SourceMap,
    /// Without the main file and mcc's own headers.
    pub dependencies: Vec<Dependency>,
}

impl Report {
    fn new(mut outcome: Outcome, later_diagnostics: Vec<Diagnostic>, options: &Options) -> Report {
        // After a fatal error the parser has seen only part of the program, and its complaints would mislead.
        if !outcome.stopped {
            outcome.diagnostics.extend(later_diagnostics);
        }
        Report {
            diagnostics: diagnostic::select(outcome.diagnostics, &outcome.warning_pragmas, &outcome.sources, options),
            sources: outcome.sources,
            dependencies: outcome.dependencies,
        }
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }
}

/// Preprocesses `file`, which was read from `path`, into the text that `-E` prints.
pub fn preprocess(
    path: &Path,
    file: File,
    files: &dyn Files,
    options: &Options,
    listing: Listing,
) -> (Report, Vec<u8>) {
    let texts = Texts::new();
    let mut preprocessor = Preprocessor::new(path, file, files, &texts, options, Some(listing));
    let text = preprocessor.list();
    (Report::new(preprocessor.finish(), Vec::new(), options), text)
}

/// Compiles `file`, which was read from `path`, into `sink`. If the report has errors, what `sink` got is of no use.
pub fn compile(
    path: &Path,
    file: File,
    files: &dyn Files,
    options: &Options,
    sink: &mut dyn ModuleSink,
) -> (Report, Symbols) {
    compile_beside(path, file, files, options, sink, &|| false)
}

/// As [`compile`]. Whenever the preprocessor's thread is ahead, it works on `backlog`.
pub fn compile_beside(
    path: &Path,
    file: File,
    files: &dyn Files,
    options: &Options,
    sink: &mut dyn ModuleSink,
    backlog: Backlog,
) -> (Report, Symbols) {
    let (report, symbols, _) = translate(path, file, files, options, sink, backlog);
    (report, symbols)
}

/// Checks `file`, which was read from `path`, and gives the text that `--emit=abi` prints.
pub fn describe_abi(path: &Path, file: File, files: &dyn Files, options: &Options) -> (Report, String) {
    let (report, _, unit) = translate(path, file, files, options, &mut Discard, &|| false);
    let text = if report.has_errors() { String::new() } else { abi_report::describe(&unit, &report.sources) };
    (report, text)
}

/// Preprocesses `file` again as far as the token at `position`, and gives the map that explains it.
pub fn retrace(path: &Path, file: File, files: &dyn Files, options: &Options, position: Position) -> SourceMap {
    let (texts, mut batch) = (Texts::new(), Batch::default());
    let mut preprocessor = Preprocessor::new(path, file, files, &texts, options, None);
    while !batch.is_last() && batch.tokens.iter().all(|token| token.position != position) {
        preprocessor.fill(&mut batch);
    }
    preprocessor.finish().sources
}

/// The size of a main file from which a second thread pays. A system's headers bring more work than mcc's own.
fn worth_a_thread(options: &Options) -> usize {
    if options.preprocessor.own_headers { 7 << 10 } else { 4 << 10 }
}

fn translate(
    path: &Path,
    file: File,
    files: &dyn Files,
    options: &Options,
    sink: &mut dyn ModuleSink,
    backlog: Backlog,
) -> (Report, Symbols, Unit) {
    let texts = Texts::new();
    std::thread::scope(|scope| {
        let is_large = file.bytes().len() >= worth_a_thread(options);
        let prepare = || Preprocessor::new(path, file, files, &texts, options, None);
        let mut tokens = Tokens::new(scope, options.preprocessor_thread.then_some(backlog), is_large, prepare);
        let translation = parse::translate(&mut tokens, options, sink);
        let report = Report::new(tokens.finish(), translation.diagnostics, options);
        crate::lower::define_places(&translation.unit, &report.sources, options, sink);
        (report, translation.symbols, translation.unit)
    })
}
