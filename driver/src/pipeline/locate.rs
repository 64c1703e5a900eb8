//! Shows a link error at the source line that it is about.
//!
//! Objects carry no positions, and a successful build should not pay for keeping them, so the sources in question are
//! translated once more, into a sink that only looks for the names.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use bstr::ByteSlice;
use mcc_frontend::{Files, MAX_FILE_SIZE, SourceMap, compile};
use mcc_middle::Position;
use mcc_middle::debug::Storage;
use mcc_middle::ir::{Data, Function, Inst, Linkage, ModuleSink, OperandKind, Symbol, Symbols};
use rustc_hash::FxHashMap;

use super::Pipeline;
use crate::files::Disk;
use crate::link::{LinkError, MAX_ERRORS, Mention};

/// What precedes a symbol's name in the errors of GNU ld and lld.
const COMPLAINTS: [(&str, Mention); 4] = [
    ("undefined reference to ", Mention::Use),
    ("undefined symbol: ", Mention::Use),
    ("multiple definition of ", Mention::Definition),
    ("duplicate symbol: ", Mention::Definition),
];

#[derive(Default)]
struct Mentions {
    /// Where code first uses each symbol.
    uses: FxHashMap<Symbol, Position>,
    /// The first object whose initial value holds each symbol's address.
    holders: FxHashMap<Symbol, Symbol>,
    definitions: FxHashMap<Symbol, Position>,
}

impl ModuleSink for Mentions {
    fn function(&mut self, function: &mut Function) {
        self.definitions.insert(function.symbol, function.position);
        for local in &function.debug.locals {
            if let Storage::Static(symbol) = local.storage {
                self.definitions.insert(symbol, local.position);
            }
        }
        let mut position = function.position;
        for inst in function.insts.values() {
            match *inst {
                Inst::Location(point) => position = point.position,
                Inst::ThreadLocal { symbol, .. } => _ = self.uses.entry(symbol).or_insert(position),
                _ => function.for_each_operand(inst, |_, operand| {
                    if let OperandKind::Symbol(symbol) | OperandKind::Import(symbol) = operand.kind() {
                        self.uses.entry(symbol).or_insert(position);
                    }
                }),
            }
        }
    }

    fn data(&mut self, data: Data) {
        for address in data.addresses {
            self.holders.entry(address.target).or_insert(data.symbol);
        }
    }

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
        let mut symbols = self.symbols.iter();
        let (id, data) = symbols.find(|&(id, data)| is_global(data.linkage) && self.symbols.name(id) == name)?;
        let Mentions { uses, holders, definitions } = &self.mentions;
        let (position, label) = match (mention, uses.get(&id)) {
            (Mention::Definition, _) if data.linkage != Linkage::External => return None,
            (Mention::Definition, _) => (definitions.get(&id)?, "defined here"),
            (Mention::Use, Some(position)) => (position, "used in this expression"),
            (Mention::Use, None) => (definitions.get(holders.get(&id)?)?, "used in this object's initial value"),
        };
        Some((*position, label))
    }
}

impl Pipeline<'_> {
    pub fn render_link_errors(&self, errors: Vec<LinkError>) -> String {
        let mut surveys = FxHashMap::default();
        let render = |LinkError { mut diagnostic, subject }: LinkError| {
            let located = subject.and_then(|subject| {
                let mut survey_of =
                    |path| surveys.entry(path).or_insert_with_key(|path: &PathBuf| self.survey(path)).clone();
                if let Some(rival) = subject.rival.and_then(&mut survey_of)
                    && let Some((position, _)) = rival.find(&subject.name, subject.mention)
                    && let Some(place) = rival.sources.locate(position)
                {
                    diagnostic.notes[1] += &format!(", at {}:{}:{}", place.file.as_bstr(), place.line, place.column);
                }
                let survey = survey_of(subject.file)?;
                Some((survey.find(&subject.name, subject.mention)?, survey))
            });
            let Some(((position, label), survey)) = located else {
                return self.console.render(&[diagnostic], &SourceMap::default());
            };
            // The first note names the file, as the label now does.
            diagnostic.notes.remove(0);
            self.console.render(&[diagnostic.at(position, label)], &survey.sources)
        };
        errors.into_iter().map(render).collect()
    }

    /// Shows the sources of the symbols of which an installed linker complained in `messages`.
    pub fn explain_linker(&self, messages: &[u8]) -> String {
        let mut subjects = Vec::new();
        for subject in messages.lines().filter_map(complaint) {
            if subjects.len() < MAX_ERRORS && !subjects.contains(&subject) {
                subjects.push(subject);
            }
        }
        let mut text = String::new();
        let sources = self.invocation.sources().filter(|_| !subjects.is_empty());
        for survey in sources.filter_map(|source| self.survey(&source.path)) {
            for &(name, mention) in &subjects {
                if let Some((position, label)) = survey.find(name, mention) {
                    let diagnostic = LinkError::about_symbol(name, mention).diagnostic.at(position, label);
                    text += &self.console.render(&[diagnostic], &survey.sources);
                }
            }
        }
        text
    }

    /// Only a C source of this command that can be read again has one.
    fn survey(&self, path: &Path) -> Option<Rc<Survey>> {
        let source = self.invocation.sources().find(|source| source.path == path && !source.language.is_assembly())?;
        let file = Disk.read(path.is_file().then_some(path)?, MAX_FILE_SIZE).ok()?;
        let mut options = super::options_for(self.options, source).into_owned();
        options.codegen.debug_info = true;
        let mut mentions = Mentions::default();
        let (report, symbols) = compile(path, file, &Disk, &options, &mut mentions);
        let globals = symbols.debug.iter().flat_map(|module| &module.globals);
        mentions.definitions.extend(globals.map(|global| (global.symbol, global.position)));
        Some(Rc::new(Survey { sources: report.sources, symbols, mentions }))
    }
}

fn complaint(line: &[u8]) -> Option<(&[u8], Mention)> {
    let (rest, mention) =
        COMPLAINTS.iter().find_map(|&(words, mention)| Some((line.split_once_str(words)?.1, mention)))?;
    Some((rest.split(|byte| b"`' ".contains(byte)).find(|word| !word.is_empty())?, mention))
}
