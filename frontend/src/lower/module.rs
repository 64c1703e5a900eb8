//! What lowering remembers from one declaration to the next.

use std::cell::Cell;
use std::rc::Rc;

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;
use mcc_middle::StackProtector;
use mcc_middle::ir::{Data, Linkage, Symbol, SymbolKind, Symbols};
use rustc_hash::FxHashMap;

use super::body::Frame;
use super::describe::Describer;
use super::inline::{awaits_constants, is_tiny};
use super::sanitize::Sanitizer;
use crate::Diagnostic;
use crate::lex::Names;
use crate::tree::{FunctionDefinition, GlobalFlags, GlobalId, LibraryFunction, Tree, Unit};
use crate::types::Type;

#[derive(Default)]
pub(super) struct Module {
    pub globals: SecondaryMap<GlobalId, GlobalState>,
    /// The logarithm of each global object's alignment.
    pub alignments: SecondaryMap<Symbol, u8>,
    /// Read-only blocks for alignments of 1, 2 and 4: their contents, and by each one's name its symbol.
    pub literals: [(Names, Vec<Symbol>); 3],
    /// For the types of locals, the least stack protector that guards their arrays.
    pub protectors: FxHashMap<Type, Option<StackProtector>>,
    /// Kept functions that are yet to be lowered, each with the symbol that it is to define.
    pub needed: Vec<(Rc<KeptFunction>, Symbol)>,
    /// Not yet handed to the sink.
    pub data: Vec<Data>,
    pub diagnostics: Vec<Diagnostic>,
    /// Buffers to reuse.
    pub spare_frames: Vec<Frame>,
    /// The functions whose bodies are being lowered, outermost first.
    pub active: Vec<GlobalId>,
    /// The expressions of the bodies that have been inlined into the current function.
    pub inlined_size: usize,
    /// What the tiny function that is being inlined leaves for those that it calls.
    pub tiny_allowance: usize,
    /// Has been reported, and ends all inlining.
    pub inlined_too_much: bool,
    /// The current function called an inline function that has no body yet.
    pub lacks_inline_body: bool,
    /// The whole unit has been read.
    pub is_complete: bool,
    pub describer: Describer,
    pub sanitizer: Sanitizer,
}

#[derive(Clone, Default)]
pub(super) struct GlobalState {
    /// Made on the first reference.
    pub symbol: PackedOption<Symbol>,
    pub kept: Option<Rc<KeptFunction>>,
    /// `kept` has been asked to define `symbol`.
    pub is_required: bool,
    /// An internal function that stands in for an inline definition.
    pub private_copy: PackedOption<Symbol>,
    /// What its name means to the C library, once a call has asked.
    pub library: Option<Option<LibraryFunction>>,
}

pub(super) struct KeptFunction {
    pub tree: Tree,
    pub definition: FunctionDefinition,
    /// However often the body is lowered, its static objects are defined once.
    pub statics_defined: Cell<bool>,
    pub is_tiny: bool,
    pub awaits_constants: bool,
}

impl KeptFunction {
    pub fn new(unit: &Unit, tree: &Tree, definition: FunctionDefinition) -> Rc<KeptFunction> {
        Rc::new(KeptFunction {
            tree: tree.clone(),
            definition,
            statics_defined: Cell::new(false),
            is_tiny: is_tiny(unit, tree),
            awaits_constants: awaits_constants(tree),
        })
    }

    /// Whether the body may exist more than once.
    pub fn can_be_copied(&self) -> bool {
        !self.definition.calls_returns_twice && !self.tree.labels.values().any(|label| label.is_address_taken)
    }
}

impl Module {
    pub fn keep(&mut self, unit: &Unit, function: Rc<KeptFunction>) {
        let id = function.definition.global;
        self.globals[id].kept = Some(function);
        if let Some(symbol) = self.globals[id].symbol.expand() {
            self.require(unit, id, symbol);
        }
    }

    /// Sees to it that a kept function defines its symbol, unless that is another unit's job.
    pub fn require(&mut self, unit: &Unit, id: GlobalId, symbol: Symbol) {
        let state = &mut self.globals[id];
        if let Some(kept) = &state.kept
            && !state.is_required
            && !unit.globals[id].flags.contains(GlobalFlags::INLINE_ONLY)
        {
            state.is_required = true;
            self.needed.push((kept.clone(), symbol));
        }
    }

    /// An internal function with the body of an inline definition, which a call may use instead (C17 6.7.4p7).
    pub fn private_copy(&mut self, symbols: &mut Symbols, unit: &Unit, id: GlobalId) -> Option<Symbol> {
        let state = &mut self.globals[id];
        if state.private_copy.is_none() {
            let kept = state.kept.as_ref().filter(|kept| kept.can_be_copied())?;
            let name = [unit.names.get(unit.globals[id].name?), b".inline"].concat();
            let symbol = symbols.add(&name, SymbolKind::Function, Linkage::Internal);
            state.private_copy = symbol.into();
            self.needed.push((kept.clone(), symbol));
        }
        state.private_copy.expand()
    }

    /// Requires the functions that are needed although no code here refers to them.
    pub fn require_roots(&mut self, symbols: &mut Symbols, unit: &Unit) {
        for (id, global) in &unit.globals {
            let rare = global.rare.as_deref();
            let alias_of = rare.and_then(|rare| rare.alias_of);
            let runs_itself = rare.is_some_and(|rare| rare.constructor.is_some() || rare.destructor.is_some());
            let is_wanted = runs_itself
                || global.flags.contains(GlobalFlags::KEPT)
                || !global.flags.contains(GlobalFlags::INTERNAL);
            let has_body = self.globals[id].kept.is_some() && !global.flags.contains(GlobalFlags::INLINE_ONLY);
            if let Some(target) = alias_of {
                self.symbol(symbols, unit, target);
            }
            if alias_of.is_some() || has_body && is_wanted {
                let symbol = self.symbol(symbols, unit, id);
                self.require(unit, id, symbol);
            }
        }
    }
}
