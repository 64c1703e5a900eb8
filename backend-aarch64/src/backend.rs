//! Takes a module's definitions one at a time, and runs each function through the stages.

use mcc_middle::debug::Sources;
use mcc_middle::image::Image;
use mcc_middle::ir::{Data, Function, ModuleSink, Symbols};
use mcc_middle::{CodegenOptions, Position, Relocatable};

use crate::Error;
use crate::analysis::Analysis;
use crate::debug::Gathered;
use crate::emit::{self, Object, Target};
use crate::frame::Frame;
use crate::registers::{Homes, Sink, Splits};
use crate::select::{Distances, InlineAssembler, Plan, select};

/// Turns one module into one ELF object. Its buffers serve function after function.
#[derive(Default)]
pub struct Backend {
    options: CodegenOptions,
    source_name: Vec<u8>,
    analysis: Analysis,
    homes: Homes,
    splits: Splits,
    frame: Frame,
    sink: Sink,
    inline: InlineAssembler,
    object: Object,
    debug: Gathered,
    errors: Vec<Error>,
}

impl Backend {
    /// `source_name` goes into the symbol table, unless it is empty.
    pub fn new(options: &CodegenOptions, source_name: &[u8]) -> Self {
        Backend { options: options.clone(), source_name: source_name.to_vec(), ..Backend::default() }
    }

    /// The ELF object, of which [`listing`](crate::print::listing) makes assembly text.
    ///
    /// It has debug information if `symbols` has a description and there are `sources`.
    pub fn finish(mut self, symbols: &Symbols, mut sources: Option<&mut dyn Sources>) -> Result<Image, Vec<Error>> {
        if !self.errors.is_empty() {
            return Err(self.errors);
        }
        let options = emit::Options {
            preemptible: self.options.relocatable == Relocatable::SharedLibrary,
            function_sections: self.options.function_sections,
            data_sections: self.options.data_sections,
            branch_targets: self.options.branch_targets,
            signed_returns: self.options.sign_return_address,
            source_name: self.source_name,
        };
        let assembled = self.inline.assembler.finish(&mut self.object);
        let mut describe = |is_kept: &dyn Fn(Target) -> bool| match (&symbols.debug, &mut sources) {
            (Some(module), Some(sources)) => (self.debug.sections(module, symbols, *sources, is_kept))
                .map_err(|error| Error::invalid(format!("cannot write debug information: {error}"))),
            _ => Ok(Vec::new()),
        };
        assembled
            .and_then(|()| self.object.finish_described(symbols, &options, &mut describe))
            .map_err(|error| vec![error])
    }

    fn compile(&mut self, function: &mut Function) -> Result<(), Error> {
        let Backend { options, analysis, homes, splits, frame, sink, inline, object, debug, .. } = self;
        analysis.analyze(function);
        homes.assign(function, analysis);
        splits.split(function, options, analysis, homes, true);
        inline.start_function();
        // Selection starts from two guesses: that branches reach, and that no temporary needs memory. On the rare
        // occasion that one was wrong, it starts again.
        let (mut distances, mut evictions) = (Distances::Estimated, 0);
        loop {
            frame.lay_out(function, options, analysis, homes, splits, evictions)?;
            sink.reset(analysis.flow.blocks.len(), &analysis.names, homes, frame);
            let plan = Plan { function, options, analysis, homes, splits, frame, distances };
            select(plan, sink, object, inline)?;
            if sink.is_exhausted {
                return Err(Error::unsupported(
                    "an `asm` in this function leaves no register to compute its operands in",
                ));
            } else if sink.evictions > evictions {
                evictions = sink.evictions;
                if splits.has_frameless_paths() {
                    homes.assign(function, analysis);
                    splits.split(function, options, analysis, homes, false);
                }
            } else if sink.buffer.finish().is_some() {
                let piece = object.add_function(function.symbol, &mut sink.buffer.code);
                function.landing.into_iter().for_each(|landing| object.add_landing(landing));
                if !function.debug.blocks.is_empty() {
                    debug.add(plan, piece, &sink.buffer);
                }
                return Ok(());
            } else {
                distances = match distances {
                    Distances::Estimated => Distances::Long,
                    Distances::Long => Distances::Longest,
                    Distances::Longest => return Err(Error::unsupported("this function has over 128 MiB of code")),
                };
            }
        }
    }
}

impl ModuleSink for Backend {
    fn function(&mut self, function: &mut Function) {
        mcc_middle::progress::reach(function.position);
        if let Err(error) = self.compile(function) {
            self.errors.push(error.or_at(function.position));
        }
    }

    fn data(&mut self, data: Data) {
        self.object.add_data(data);
    }

    fn assembly(&mut self, text: Vec<u8>, lines: Vec<Position>) {
        self.errors.extend(self.inline.assembler.file_scope(&mut self.object, &text, &lines).err());
    }
}
