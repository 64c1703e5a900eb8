//! Takes each source through the compiler's stages, in memory. Several sources are translated side by side.

mod locate;
mod queue;
mod threads;

use std::borrow::Cow;
use std::io;
use std::path::Path;

use mcc_backend_aarch64::{Backend, Error, ErrorKind};
use mcc_backend_aarch64::{assemble, print};
use mcc_frontend::{
    DebugLines, Dependency, Diagnostic, File, Files, InputKind, Listing, ListingContent, MAX_FILE_SIZE,
};
use mcc_frontend::{Options, Report, SourceMap, compile, compile_beside, describe_abi, preprocess};
use mcc_middle::image::Image;
use mcc_middle::ir::{Discard, ModuleSink, Symbols};
use mcc_middle::opt::Optimizer;
use mcc_middle::print::Printer;
use mcc_middle::{Optimization, Position};

use crate::cli::{Goal, Invocation, Source, SourceLanguage, is_standard_stream};
use crate::console::{Console, Failure};
use crate::files::{Disk, read_up_to};
use crate::internal_error::working_on;
use crate::system::Tools;
use crate::timing::{Phase, Timer};
use threads::Allowance;
pub use threads::SMALL_SOURCE;

/// A build that asks for a precompiled header needs some file to appear.
const PRECOMPILED_HEADER: &str = "mcc checks a header instead of precompiling it, and never reads this file.\n";

#[derive(Clone, Copy)]
pub struct Pipeline<'a> {
    pub invocation: &'a Invocation,
    /// The invocation's, or one on the way to it.
    pub goal: Goal,
    pub options: &'a Options,
    pub console: &'a Console<'a>,
    pub timer: &'a Timer,
}

/// What became of one source.
pub struct Translation {
    pub messages: String,
    pub headers: Vec<Dependency>,
    pub product: Product,
}

pub enum Product {
    /// Whatever the goal asks for: text or an object.
    Bytes(Image),
    /// Assembly that is beyond mcc's own assembler.
    ForInstalledAssembler(Vec<u8>),
    Failed,
}

pub fn options_for<'a>(common: &'a Options, source: &Source) -> Cow<'a, Options> {
    let mut options = Cow::Borrowed(common);
    match source.language {
        SourceLanguage::Preprocessed => options.to_mut().preprocessor.input = InputKind::Preprocessed,
        SourceLanguage::AssemblyWithMacros => options.to_mut().preprocessor.input = InputKind::Assembler,
        _ => {}
    }
    options
}

impl Pipeline<'_> {
    pub fn translate_all(&self, sources: &[&Source]) -> Vec<Translation> {
        threads::map(sources, self.invocation.thread_limit, |source, allowance| {
            working_on(Some(&source.path));
            let translation = self.translate(source, allowance);
            working_on(None);
            translation
        })
    }

    fn translate(&self, source: &Source, allowance: Allowance) -> Translation {
        let from_pipe = is_standard_stream(&source.path);
        let read = || {
            if from_pipe { read_up_to(io::stdin(), MAX_FILE_SIZE, 0) } else { Disk.read(&source.path, MAX_FILE_SIZE) }
        };
        let file = match self.timer.measure(Phase::Read, read) {
            Ok(file) => file,
            Err(cause) => {
                let messages = self.console.render(&Failure::io("read", &source.path, cause).0, &SourceMap::default());
                return Translation { messages, headers: Vec::new(), product: Product::Failed };
            }
        };
        let (mut report, product) = self.timer.measure(Phase::FrontEnd, || self.run_stages(source, file, allowance));
        let headers = if self.invocation.show_headers { header_tree(&report.sources) } else { String::new() };
        let translation = Translation {
            messages: headers + &self.console.render(&report.diagnostics, &report.sources),
            product: if report.has_errors() { Product::Failed } else { product },
            headers: std::mem::take(&mut report.dependencies),
        };
        if allowance.is_alone() {
            // The process ends soon, and faster without freeing.
            std::mem::forget(report);
        }
        translation
    }

    fn run_stages(&self, source: &Source, file: File, allowance: Allowance) -> (Report, Product) {
        let (goal, Invocation { listing, dependencies, .. }) = (&self.goal, self.invocation);
        let path = if is_standard_stream(&source.path) { "<stdin>".as_ref() } else { source.path.as_path() };
        let mut options = options_for(self.options, source);
        if allowance.has_second_thread(file.bytes().len()) {
            options.to_mut().preprocessor_thread = true;
        }
        let (report, bytes) = match (source.language, goal) {
            (SourceLanguage::Assembly, _) => {
                let report =
                    Report { diagnostics: Vec::new(), sources: SourceMap::default(), dependencies: Vec::new() };
                (report, file.bytes().to_vec())
            }
            (_, Goal::Preprocess) => {
                let content = if dependencies.only { ListingContent::Nothing } else { listing.content };
                preprocess(path, file, &Disk, &options, Listing { content, ..*listing })
            }
            (SourceLanguage::AssemblyWithMacros, _) => preprocess(path, file, &Disk, &options, Listing::default()),
            (_, Goal::Check) => (compile(path, file, &Disk, &options, &mut Discard).0, Vec::new()),
            (SourceLanguage::Header, Goal::Object | Goal::Link) => {
                (compile(path, file, &Disk, &options, &mut Discard).0, PRECOMPILED_HEADER.into())
            }
            (_, Goal::Abi) => {
                let (report, text) = describe_abi(path, file, &Disk, &options);
                (report, text.into_bytes())
            }
            (_, Goal::Ir) => {
                let mut printer = Printer::default();
                let (report, symbols) = self.compile_into(&mut printer, path, file, &options, allowance);
                let text = if report.has_errors() { Vec::new() } else { printer.finish(&symbols).into_bytes() };
                (report, text)
            }
            (_, Goal::Assembly | Goal::Object | Goal::Link) => {
                let mut backend =
                    Backend::new(&options.codegen, path.file_name().unwrap_or_default().as_encoded_bytes());
                let ((mut report, symbols), backend) = match options.codegen.optimization {
                    Optimization::Fast => queue::feed(backend, path, allowance, self.timer, |sink, backlog| {
                        compile_beside(path, file, &Disk, &options, sink, backlog)
                    }),
                    _ => (self.compile_into(&mut backend, path, file, &options, allowance), backend),
                };
                if report.has_errors() {
                    return (report, Product::Failed);
                }
                let mut lines = DebugLines::new(&report.sources, path.as_os_str().as_encoded_bytes(), &options.debug);
                let finish = || match backend.finish(&symbols, Some(&mut lines))? {
                    object if *goal == Goal::Assembly => {
                        print::listing(&object).map(Image::from).map_err(|error| vec![error])
                    }
                    object => Ok(object),
                };
                let bytes = self.timer.measure(Phase::BackEnd, finish).unwrap_or_else(|errors| {
                    report.diagnostics.extend(errors.iter().map(|error| diagnostic(error, error.message.clone())));
                    Image::default()
                });
                return (report, Product::Bytes(bytes));
            }
        };
        if source.language.is_assembly() && *goal >= Goal::Object && !report.has_errors() {
            return self.timer.measure(Phase::BackEnd, || self.assemble(source, bytes, report));
        }
        (report, Product::Bytes(bytes.into()))
    }

    /// Through the optimiser, if the options ask for it.
    fn compile_into(
        &self,
        sink: &mut dyn ModuleSink,
        path: &Path,
        file: File,
        options: &Options,
        allowance: Allowance,
    ) -> (Report, Symbols) {
        if options.codegen.optimization == Optimization::Fast {
            return compile(path, file, &Disk, options, sink);
        }
        let mut optimizer = Optimizer::default();
        let (report, symbols) = compile(path, file, &Disk, options, &mut optimizer);
        if !report.has_errors() {
            let finish = || optimizer.finish(&symbols, &options.codegen, || allowance.threads(), sink);
            self.timer.measure(Phase::BackEnd, finish);
        }
        (report, symbols)
    }

    fn assemble(&self, source: &Source, text: Vec<u8>, mut report: Report) -> (Report, Product) {
        if !self.invocation.assembler_options.is_empty() {
            return (report, Product::ForInstalledAssembler(text));
        }
        let error = match assemble::file(&text) {
            Ok(object) => return (report, Product::Bytes(object)),
            Err(error) => error,
        };
        // It has the last word, even on what looks wrong: it knows more syntax than mcc does.
        if Tools::new(self.invocation).assembler().is_ok() {
            return (report, Product::ForInstalledAssembler(text));
        }
        let stage = if source.language == SourceLanguage::Assembly { "" } else { " after preprocessing" };
        let message = format!("{}:{}{stage}: {}", source.path.display(), error.line, error.message);
        let mut diagnostic = diagnostic(&error, message);
        if error.kind == ErrorKind::Unsupported {
            diagnostic = diagnostic.note("mcc would pass this file to GNU as, from `binutils-aarch64-linux-gnu`");
        }
        report.diagnostics.push(diagnostic);
        (report, Product::Failed)
    }
}

fn header_tree(sources: &SourceMap) -> String {
    let name = |name| String::from_utf8_lossy(name).replace(char::is_control, "?");
    sources.headers().map(|(depth, header)| format!("{} {}\n", ".".repeat(depth), name(header))).collect()
}

fn diagnostic(error: &Error, message: String) -> Diagnostic {
    let code = match error.kind {
        ErrorKind::Invalid => "invalid-assembly",
        ErrorKind::Unsupported => "unsupported",
    };
    let diagnostic = Diagnostic::error(code, message);
    if error.position == Position::NONE { diagnostic } else { diagnostic.at(error.position, "") }
}
