//! Runs the stages of the front end over one translation unit.

use std::path::Path;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{Scope, ScopedJoinHandle};

use mcc_middle::Position;
use mcc_middle::ir::{Discard, ModuleSink, Symbols};
use mcc_middle::threads::{self, Backlog};

use crate::abi_report;
use crate::diagnostic::{self, Diagnostic, Severity};
use crate::options::{Listing, Options};
use crate::parse;
use crate::preprocess::{Dependency, Outcome, Preprocessor, Texts};
use crate::source::{File, Files, SourceMap};
use crate::token::{Batch, TokenKind, TokenSource};
use crate::tree::Unit;

/// An input that fills this many batches has shown itself large enough to pay for a thread.
const BATCHES_BEFORE_THREAD: usize = 48;
/// A main file of this size need not show it. Starting before the first token is quickest: the parser blocks at once,
/// so the new thread need not wait for the scheduler to move it to another core.
const PLAINLY_LARGE: usize = 4 << 10;
/// How far the preprocessor may run ahead.
const QUEUED_BATCHES: usize = 32;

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
    while !is_last(&batch) && batch.tokens.iter().all(|token| token.position != position) {
        preprocessor.fill(&mut batch);
    }
    preprocessor.finish().sources
}

fn translate(
    path: &Path,
    file: File,
    files: &dyn Files,
    options: &Options,
    sink: &mut dyn ModuleSink,
    backlog: Backlog,
) -> (Report, Symbols, Unit) {
    let batches_before_thread = if file.bytes().len() >= PLAINLY_LARGE { 0 } else { BATCHES_BEFORE_THREAD };
    let texts = Texts::new();
    let preprocessor = Box::new(Preprocessor::new(path, file, files, &texts, options, None));
    std::thread::scope(|scope| {
        let mut tokens = Tokens {
            scope,
            may_start_thread: options.preprocessor_thread,
            backlog,
            local: Some(preprocessor),
            batches_before_thread,
            worker: None,
            ended: false,
        };
        let translation = parse::translate(&mut tokens, options, sink);
        let report = Report::new(tokens.finish(), translation.diagnostics, options);
        crate::lower::define_places(&translation.unit, &report.sources, options, sink);
        (report, translation.symbols, translation.unit)
    })
}

/// The preprocessor, first on the parser's thread and then, if the input is large, on its own.
struct Tokens<'scope, 'env> {
    scope: &'scope Scope<'scope, 'env>,
    may_start_thread: bool,
    backlog: Backlog<'env>,
    local: Option<Box<Preprocessor<'env>>>,
    batches_before_thread: usize,
    worker: Option<Worker<'scope>>,
    ended: bool,
}

/// Batches circle between the two threads, so none is allocated after the first few.
struct Worker<'scope> {
    filled: Receiver<Batch>,
    emptied: Sender<Batch>,
    /// Sent back together, so that a preprocessor that is far ahead is seldom woken.
    spent: Vec<Batch>,
    thread: ScopedJoinHandle<'scope, Option<Outcome>>,
}

fn is_last(batch: &Batch) -> bool {
    batch.tokens.last().is_some_and(|token| token.kind == TokenKind::End)
}

impl<'scope, 'env> Tokens<'scope, 'env> {
    /// If the system refuses a thread, the preprocessor stays where it is.
    fn start_thread(&mut self) -> Option<()> {
        let ((hand_over, handed), (emptied, to_fill), (send, filled)) = (channel(), channel(), channel());
        let backlog = self.backlog;
        let run = move || {
            let mut preprocessor: Box<Preprocessor> = threads::receive(&handed, &|| false)?;
            let returned = std::iter::from_fn(|| threads::receive(&to_fill, backlog));
            let mut batches = std::iter::repeat_with(Batch::default).take(QUEUED_BATCHES).chain(returned);
            for mut batch in &mut batches {
                preprocessor.fill(&mut batch);
                let last = is_last(&batch);
                if send.send(batch).is_err() || last {
                    break;
                }
            }
            let outcome = preprocessor.finish();
            // The backlog is served until the parser has finished.
            batches.for_each(drop);
            Some(outcome)
        };
        let thread = threads::start(self.scope, run)?;
        hand_over.send(self.local.take()?).ok()?;
        self.worker = Some(Worker { filled, emptied, spent: Vec::new(), thread });
        Some(())
    }

    fn finish(mut self) -> Outcome {
        // Should the parser give up early, the outcome must not depend on how far ahead the preprocessor ran.
        let mut unread = Batch::default();
        while !self.ended {
            self.fill(&mut unread);
        }
        let outcome = match self.worker {
            Some(Worker { emptied, thread, .. }) => {
                drop(emptied);
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            }
            None => self.local.map(|preprocessor| preprocessor.finish()),
        };
        outcome.expect("the preprocessor is on one thread or the other")
    }
}

impl TokenSource for Tokens<'_, '_> {
    fn fill(&mut self, batch: &mut Batch) {
        if self.batches_before_thread == 0 && self.may_start_thread {
            self.start_thread();
        }
        self.batches_before_thread = self.batches_before_thread.wrapping_sub(1);
        if let Some(preprocessor) = &mut self.local {
            preprocessor.fill(batch);
        } else if let Some(worker) = &mut self.worker {
            let next =
                threads::receive(&worker.filled, &|| false).expect("the preprocessor sends every batch up to the last");
            worker.spent.push(std::mem::replace(batch, next));
            if worker.spent.len() >= QUEUED_BATCHES / 4 {
                // A send fails only after a panic.
                worker.spent.drain(..).for_each(|spent| _ = worker.emptied.send(spent));
            }
        }
        self.ended = is_last(batch);
    }
}
