//! Carries out an invocation: translates the sources, then writes the results or links them.

use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use mcc_middle::image::Image;

use mcc_frontend::Severity;

use crate::cli::{Goal, Invocation, Item, Source, SourceLanguage};
use crate::console::{Console, Failure, Result, say};
use crate::output::{Mode, Outputs, beside};
use crate::pipeline::{Pipeline, Product, Translation};
use crate::system::{Sysroot, Tools};
use crate::timing::{Phase, Timer};
use crate::{configure, dependencies, link, queries, run, system, temporaries};

pub fn run(invocation: &Invocation, console: &Console) -> Result {
    check_warning_options(invocation, console)?;
    if let Some(query) = &invocation.query {
        return queries::answer(query, invocation);
    }
    if invocation.verbose {
        say(queries::banner());
    }
    if invocation.items.is_empty() {
        return if invocation.verbose { Ok(()) } else { Err(Failure::usage("no input files; see `mcc --help`")) };
    }
    let timer = Timer::new(invocation.time_report);
    let mut build = Build { invocation, console, timer: &timer, outputs: Outputs::default() };
    let program = build.run()?;
    say(timer.report());
    match (program, &invocation.run) {
        (Some(program), Some(arguments)) => run::execute(invocation, &program, arguments),
        _ => Ok(()),
    }
}

fn check_warning_options(invocation: &Invocation, console: &Console) -> Result {
    let (warnings, mut unknown) = (&invocation.frontend.warnings, Failure(invocation.unknown_warnings.0.clone()));
    match (warnings.silent, warnings.errors) {
        (true, _) => {}
        (false, true) if !unknown.0.is_empty() => return Err(unknown),
        (false, _) => {
            unknown.0.iter_mut().for_each(|diagnostic| diagnostic.severity = Severity::Warning);
            console.report(&unknown);
        }
    }
    Ok(())
}

/// One small source, without the optimiser.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn is_short(invocation: &Invocation, sources: &[&Source]) -> bool {
    invocation.frontend.codegen.optimization == mcc_middle::Optimization::Fast
        && matches!(sources, [only] if only.path.metadata().is_ok_and(|file| file.len() < crate::pipeline::SMALL_SOURCE as u64))
}

struct Build<'a> {
    invocation: &'a Invocation,
    console: &'a Console<'a>,
    timer: &'a Timer,
    outputs: Outputs,
}

impl Build<'_> {
    /// Returns the program, if one was linked.
    fn run(&mut self) -> Result<Option<Image>> {
        let invocation = self.invocation;
        let sources: Vec<&Source> = invocation.sources().collect();
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        crate::heap::prepare(is_short(invocation, &sources));
        self.check_inputs()?;
        // A distcc server compiles preprocessed text, and need not have the sysroot.
        let reads_headers = !invocation.no_standard_includes
            && sources
                .iter()
                .any(|source| !matches!(source.language, SourceLanguage::Preprocessed | SourceLanguage::Assembly));
        let root = invocation.sysroot.as_deref().filter(|_| reads_headers || invocation.goal == Goal::Link);
        let sysroot = root.map(Sysroot::open).transpose()?;
        let options = configure::compiler_options(invocation, sysroot.as_ref())?;
        if invocation.verbose && reads_headers {
            say(queries::search_list(&options.preprocessor));
        }

        let pipeline =
            Pipeline { invocation, goal: invocation.goal, options: &options, console: self.console, timer: self.timer };
        let translations = pipeline.translate_all(&sources);
        self.outputs.protect(sources.iter().map(|source| source.path.clone()));
        self.outputs.protect(invocation.response_files.iter().cloned());
        self.outputs.protect_headers(translations.iter().flat_map(|translation| &translation.headers));
        sources.iter().try_for_each(|source| self.save_temporaries(pipeline, source))?;
        let objects = self.deliver(&sources, translations)?;
        if invocation.goal != Goal::Link {
            return Ok(None);
        }

        let output = invocation.output.as_deref().unwrap_or(Path::new("a.out"));
        let program = self.timer.measure(Phase::Link, || match &sysroot {
            Some(sysroot) => system::link(invocation, sysroot, &objects, output, &mut self.outputs, |said| {
                pipeline.explain_linker(said)
            }),
            None => link::link(invocation, &objects, &mut self.outputs, |errors| pipeline.render_link_errors(errors)),
        })?;
        if let (Some(program), None) = (&program, &invocation.run) {
            self.write(output, program, if invocation.linking.partial { Mode::Plain } else { Mode::Executable })?;
        }
        Ok(program)
    }

    fn check_inputs(&mut self) -> Result {
        let invocation = self.invocation;
        if invocation.pthread && invocation.sysroot.is_none() {
            return Err(Failure::needs_sysroot("`-pthread`"));
        }
        // Our assembler takes every instruction that it knows, whatever the processor.
        let names_processor = |option: &OsString| {
            ["-march=", "-mcpu="].iter().any(|start| option.as_bytes().starts_with(start.as_bytes()))
        };
        if let Some(option) = invocation.assembler_options.iter().find(|option| !names_processor(option))
            && invocation.goal >= Goal::Object
            && invocation.sources().any(|source| !source.language.is_assembly())
        {
            return Err(Failure::usage(format!(
                "mcc does not support the assembler option `{}` for C",
                option.display()
            )));
        }
        for item in &invocation.items {
            let Item::File(path) = item else { continue };
            if invocation.goal != Goal::Link {
                path.metadata().map_err(|cause| Failure::io("read", path, cause))?;
                self.console.warn(format!("`{}` is unused, since nothing is linked", path.display()));
            }
            self.outputs.protect([path.clone()]);
        }
        Ok(())
    }

    /// No stage passes text to the next, so each file is made for its own sake. Its messages would be repeats.
    fn save_temporaries(&mut self, pipeline: Pipeline, source: &Source) -> Result {
        for (goal, path) in temporaries::files(self.invocation, source) {
            if let Some(Translation { product: Product::Bytes(bytes), .. }) =
                (Pipeline { goal, ..pipeline }).translate_all(&[source]).pop()
            {
                self.write(&path, &bytes, Mode::Plain)?;
            }
        }
        Ok(())
    }

    /// Prints each source's messages and writes its files, in the order of the command line. Returns the objects to link.
    fn deliver(&mut self, sources: &[&Source], translations: Vec<Translation>) -> Result<Vec<Image>> {
        let invocation = self.invocation;
        let mut objects = Vec::new();
        // Several sources may share one file of rules.
        let mut rules: Vec<(PathBuf, Vec<u8>)> = Vec::new();
        let mut failed = false;
        for (source, Translation { messages, headers, product }) in sources.iter().zip(translations) {
            say(messages);
            let bytes = match product {
                Product::Bytes(bytes) => bytes,
                Product::ForInstalledAssembler(text) => Tools::new(invocation).assemble(&source.path, &text)?,
                Product::Failed => {
                    failed = true;
                    continue;
                }
            };
            if invocation.dependencies.wanted && source.language != SourceLanguage::Assembly {
                let file = dependencies::destination(invocation, &source.path);
                let rule = dependencies::rule(invocation, &source.path, &headers)?;
                match rules.last_mut() {
                    Some((last, text)) if *last == file => text.extend(rule),
                    _ => rules.push((file, rule)),
                }
            }
            let default = match invocation.goal {
                Goal::Link => {
                    objects.extend((source.language != SourceLanguage::Header).then_some(bytes));
                    continue;
                }
                _ if invocation.goal == Goal::Check || invocation.dependencies.only => continue,
                Goal::Assembly if source.language == SourceLanguage::Assembly => continue,
                Goal::Assembly => beside(&source.path, "s"),
                Goal::Object if source.language == SourceLanguage::Header => source.path.with_added_extension("gch"),
                Goal::Object => beside(&source.path, "o"),
                _ => "-".into(),
            };
            self.write(invocation.output.as_ref().unwrap_or(&default), &bytes, Mode::Plain)?;
        }
        rules.into_iter().try_for_each(|(file, text)| self.write(&file, &text.into(), Mode::Plain))?;
        if failed { Err(Failure::default()) } else { Ok(objects) }
    }

    fn write(&mut self, path: &Path, bytes: &Image, mode: Mode) -> Result {
        self.timer.measure(Phase::Write, || self.outputs.write(path, bytes, mode))
    }
}
