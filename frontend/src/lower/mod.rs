//! The checked tree to IR, one top-level declaration at a time.
//!
//! No optimiser follows in the default tier, so the shapes chosen here are those of the final code: conditions are
//! branches, loops are tested at the bottom, and offsets stay apart from their bases until a load or store takes them.
//!
//! A function that may never be needed is kept as a tree until something refers to it. So is an `always_inline` one,
//! whose body is lowered afresh at each call.

mod arithmetic;
mod assembly;
mod assign;
mod atomic;
mod bit_field;
mod body;
mod builtins;
mod call;
mod complex;
mod condition;
mod constraint;
mod convert;
mod data;
mod describe;
mod expression;
mod guards;
mod initialize;
mod inline;
mod landing;
mod module;
mod place;
mod sanitize;
mod scope;
mod stack;
mod statement;
mod symbols;
mod template;
mod value;
mod vector;

/// What nearly every file here needs, with the IR's names set apart from the tree's.
mod prelude {
    pub use mcc_middle::build::{Pointer, Wide};
    pub use mcc_middle::ir::Type::{I32, I64};
    pub use mcc_middle::ir::{self, Access, BinaryOp as Op, Condition, Intrinsic, Operand, Type as IrType};

    pub(super) use super::body::Body;
    pub(super) use super::place::Place;
    pub(super) use super::value::{Integer, Repr, Value};
    pub use crate::tree::*;
    pub use crate::types::{Class, Qualifiers, Type, TypeKind};
}

use std::rc::Rc;

use mcc_middle::Position;
use mcc_middle::build::Builder;
use mcc_middle::ir::{ModuleSink, Symbol, Symbols};

use crate::tree::{FunctionDefinition, GlobalFlags, Tree, Unit};
use crate::{Diagnostic, Options};
use body::Body;
use module::{KeptFunction, Module};
pub(crate) use sanitize::define_places;

pub struct Lowerer<'a> {
    options: &'a Options,
    sink: &'a mut dyn ModuleSink,
    build: Builder,
    module: Module,
    /// Functions that call an inline function whose body comes later.
    postponed: Vec<(Rc<KeptFunction>, Symbol)>,
}

impl<'a> Lowerer<'a> {
    pub fn new(options: &'a Options, sink: &'a mut dyn ModuleSink) -> Lowerer<'a> {
        Lowerer { options, sink, build: Builder::default(), module: Module::default(), postponed: Vec::new() }
    }

    /// Lowers, or keeps for later, a top-level declaration that defines a function or initialises objects.
    pub fn declaration(
        &mut self,
        unit: &Unit,
        tree: &mut Tree,
        function: Option<FunctionDefinition>,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        match function {
            Some(definition) => self.function_definition(unit, tree, definition),
            None => self.module.define_statics(&mut self.build.symbols, unit, tree, &[]),
        }
        self.flush(unit, diagnostics);
    }

    pub fn file_assembly(&mut self, text: Vec<u8>, lines: Vec<Position>) {
        self.sink.assembly(text, lines);
    }

    /// Defines what only the end of the unit decides, and settles each symbol's attributes.
    pub fn finish(mut self, unit: &mut Unit, diagnostics: &mut Vec<Diagnostic>) -> Symbols {
        self.module.is_complete = true;
        self.module.needed.append(&mut self.postponed);
        self.module.require_roots(&mut self.build.symbols, unit);
        self.flush(unit, diagnostics);
        self.module.define_tentatives(&mut self.build.symbols, unit);
        self.flush(unit, diagnostics);
        self.define_reporter(unit);
        unit.checked_places = std::mem::take(&mut self.module.sanitizer.places);
        self.module.settle_symbols(&mut self.build.symbols, unit, &self.options.codegen);
        self.build.symbols.debug = self.options.codegen.debug_info.then(|| self.module.description(unit));
        self.build.symbols
    }

    fn function_definition(&mut self, unit: &Unit, tree: &Tree, definition: FunctionDefinition) {
        let id = definition.global;
        let flags = unit.globals[id].flags;
        let on_demand = flags.contains(GlobalFlags::INLINE_ONLY)
            || flags.contains(GlobalFlags::INTERNAL)
                && flags.intersects(GlobalFlags::INLINE | GlobalFlags::ALWAYS_INLINE);
        if on_demand || flags.contains(GlobalFlags::ALWAYS_INLINE) {
            return self.module.keep(unit, KeptFunction::new(unit, tree, definition));
        }
        // Under GNU's rules this may replace an inline definition.
        self.module.globals[id].kept = None;
        let symbol = self.module.symbol(&mut self.build.symbols, unit, id);
        if !self.function(unit, tree, &definition, symbol, true) {
            self.postponed.push((KeptFunction::new(unit, tree, definition), symbol));
        }
    }

    /// Lowers a function and hands it over, unless it must wait for the end of the unit.
    fn function(
        &mut self,
        unit: &Unit,
        tree: &Tree,
        definition: &FunctionDefinition,
        symbol: Symbol,
        defines_statics: bool,
    ) -> bool {
        let reported = self.module.diagnostics.len();
        let mut body = Body::new(self.options, unit, tree, &mut self.build, &mut self.module);
        body.function(definition, symbol);
        let must_wait = std::mem::take(&mut body.module.lacks_inline_body);
        body.end(defines_statics && !must_wait);
        if must_wait {
            self.module.diagnostics.truncate(reported);
        } else if self.module.diagnostics.is_empty() {
            self.sink.function(self.build.finish());
        }
        !must_wait
    }

    /// Lowers the kept functions that have become needed, and hands over the data made so far.
    fn flush(&mut self, unit: &Unit, diagnostics: &mut Vec<Diagnostic>) {
        while let Some((kept, symbol)) = self.module.needed.pop() {
            let defines_statics = !kept.statics_defined.get();
            if self.function(unit, &kept.tree, &kept.definition, symbol, defines_statics) {
                kept.statics_defined.set(true);
            } else {
                self.postponed.push((kept, symbol));
            }
        }
        for data in self.module.data.drain(..) {
            self.sink.data(data);
        }
        diagnostics.append(&mut self.module.diagnostics);
    }
}
