//! Shows a link error at the source line that it is about.
//!
//! Objects carry no positions, and a successful build should not pay for keeping them, so the sources in question are
//! translated once more, into a sink that only looks for the names.

use std::path::Path;

use mcc_frontend::{Files, MAX_FILE_SIZE, SourceMap, compile};
use mcc_middle::Position;
use mcc_middle::ir::{Data, Function, Inst, Linkage, ModuleSink, OperandKind, Symbol, Symbols};
use rustc_hash::FxHashMap;

use super::Pipeline;
use crate::files::Disk;
use crate::link::{LinkError, Mention};

/// Where a module first mentions each symbol, with a label for that place.
#[derive(Default)]
struct Mentions(FxHashMap<(Symbol, Mention), (Position, &'static str)>);

impl ModuleSink for Mentions {
    fn function(&mut self, function: &mut Function) {
        self.0.insert((function.symbol, Mention::Definition), (function.position, "defined here"));
        let mut place = (function.position, "used in this function");
        for inst in function.insts.values() {
            if let Inst::Location(point) = *inst {
                place = (point.position, "used here");
            }
            function.for_each_operand(inst, |_, operand| {
                if let OperandKind::Symbol(symbol) | OperandKind::Import(symbol) = operand.kind() {
                    self.0.entry((symbol, Mention::Use)).or_insert(place);
                }
            });
        }
    }

    fn data(&mut self, _: Data) {}

    fn assembly(&mut self, _: Vec<u8>, _: Vec<Position>) {}
}

struct Survey {
    sources: SourceMap,
    symbols: Symbols,
    mentions: Mentions,
}

impl Survey {
    fn find(&self, name: &[u8], mention: Mention) -> Option<(Position, &'static str)> {
        let is_global = |linkage| !matches!(linkage, Linkage::Private | Linkage::Internal);
        let mut named =
            self.symbols.iter().filter(|&(id, data)| is_global(data.linkage) && self.symbols.name(id) == name);
        named.find_map(|(id, _)| self.mentions.0.get(&(id, mention)).copied())
    }
}

impl Pipeline<'_> {
    pub fn render_link_errors(&self, errors: Vec<LinkError>) -> String {
        let mut surveys = FxHashMap::default();
        let render = |LinkError { mut diagnostic, subject }: LinkError| {
            let located = subject.and_then(|subject| {
                let survey = surveys.entry(subject.file).or_insert_with_key(|path| self.survey(path)).as_ref()?;
                Some((survey.find(&subject.name, subject.mention)?, &survey.sources))
            });
            let Some(((position, label), sources)) = located else {
                return self.console.render(&[diagnostic], &SourceMap::default());
            };
            // The first note names the file, as the label now does.
            diagnostic.notes.remove(0);
            self.console.render(&[diagnostic.at(position, label)], sources)
        };
        errors.into_iter().map(render).collect()
    }

    /// Only a C source of this command that can be read again has one.
    fn survey(&self, path: &Path) -> Option<Survey> {
        let source = self.invocation.sources().find(|source| source.path == path && !source.language.is_assembly())?;
        let file = Disk.read(path.is_file().then_some(path)?, MAX_FILE_SIZE).ok()?;
        let mut options = self.options_for(source).into_owned();
        options.codegen.debug_info = true;
        let mut mentions = Mentions::default();
        let (report, symbols) = compile(path, file, &Disk, &options, &mut mentions);
        Some(Survey { sources: report.sources, symbols, mentions })
    }
}
