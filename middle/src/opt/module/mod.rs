//! What is known about the whole module before any function is optimised. Nothing here changes afterwards, so the
//! functions can be optimised in any order.

mod inline;
mod references;

use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap, entity_impl};

use crate::ir::*;
use crate::{CodegenOptions, Relocatable};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct FunctionId(u32);
entity_impl!(FunctionId, "function");

#[derive(Clone, Copy, Default)]
enum Definition<'a> {
    #[default]
    Elsewhere,
    Function(FunctionId),
    Data(&'a Data),
    /// A label of that function.
    Label(FunctionId),
}

#[derive(Clone, Copy, Default)]
struct SymbolFacts<'a> {
    definition: Definition<'a>,
    /// The definition here is the one that the program will use.
    is_final: bool,
    /// Reached from outside the module, or from something that is.
    is_needed: bool,
    /// The address may be kept or passed on.
    is_exposed: bool,
    is_written: bool,
    calls: u32,
}

pub struct Module<'a> {
    pub options: &'a CodegenOptions,
    symbols: &'a Symbols,
    functions: &'a PrimaryMap<FunctionId, Function>,
    facts: SecondaryMap<Symbol, SymbolFacts<'a>>,
    plans: SecondaryMap<FunctionId, inline::Plan>,
}

/// What a constant object holds somewhere.
pub enum Content {
    Bits(u128),
    Address(Operand, i64),
}

impl<'a> Module<'a> {
    pub fn new(
        options: &'a CodegenOptions,
        symbols: &'a Symbols,
        functions: &'a PrimaryMap<FunctionId, Function>,
        data: &'a [Data],
    ) -> Self {
        let mut module = Module { options, symbols, functions, facts: SecondaryMap::new(), plans: SecondaryMap::new() };
        for (id, function) in functions {
            module.define(function.symbol, Definition::Function(id));
            function.label_symbols.iter().for_each(|&(_, symbol)| module.define(symbol, Definition::Label(id)));
        }
        data.iter().for_each(|data| module.define(data.symbol, Definition::Data(data)));
        module.find_references();
        module.plan_inlining();
        module
    }

    fn define(&mut self, symbol: Symbol, definition: Definition<'a>) {
        let SymbolData { linkage, visibility, .. } = self.symbols[symbol];
        self.facts[symbol].definition = definition;
        self.facts[symbol].is_final = match linkage {
            Linkage::Private | Linkage::Internal => true,
            Linkage::External => {
                self.options.relocatable == Relocatable::Executable || visibility != Visibility::Default
            }
            Linkage::Weak | Linkage::Common => false,
        };
    }

    pub fn function(&self, id: FunctionId) -> &'a Function {
        &self.functions[id]
    }

    /// The function that a call is sure to reach.
    fn callee(&self, operand: Operand) -> Option<FunctionId> {
        let facts = &self.facts[operand.as_symbol()?];
        if let (Definition::Function(id), true) = (facts.definition, facts.is_final) { Some(id) } else { None }
    }

    pub fn calls_itself(&self, function: &Function, call: &Call) -> bool {
        call.callee.as_symbol() == Some(function.symbol)
            && self.callee(call.callee).is_some()
            && inline::matches_signature(function, call, function)
    }

    pub fn is_cold(&self, callee: Operand) -> bool {
        self.callee(callee).is_some_and(|id| self.functions[id].flags.contains(FunctionFlags::COLD))
    }

    pub fn address_of(&self, symbol: Symbol) -> Operand {
        if self.facts[symbol].is_final { Operand::symbol(symbol) } else { Operand::import(symbol) }
    }

    /// The definition that the program will use, if it is here.
    #[inline]
    pub fn data(&self, symbol: Symbol) -> Option<&'a Data> {
        let facts = &self.facts[symbol];
        if let (Definition::Data(data), true) = (facts.definition, facts.is_final) { Some(data) } else { None }
    }

    pub fn is_needed(&self, symbol: Symbol) -> bool {
        self.facts[symbol].is_needed
    }

    /// Whether the object is reached only by loads and stores that name it.
    #[inline]
    pub fn is_private(&self, symbol: Symbol) -> bool {
        !self.facts[symbol].is_exposed && self.data(symbol).is_some()
    }

    /// The definition of an object that never changes.
    #[inline]
    pub fn constant_data(&self, symbol: Symbol) -> Option<&'a Data> {
        let facts = &self.facts[symbol];
        self.data(symbol).filter(|data| !data.writable || !facts.is_exposed && !facts.is_written)
    }

    pub fn read(&self, symbol: Symbol, offset: u64, memory: Type) -> Option<Content> {
        /// Bounds the work on each load.
        const MOST_PARTS: usize = 512;
        let (data, end) = (self.constant_data(symbol)?, offset + u64::from(memory.bytes()));
        if end > data.size || data.addresses.len() > MOST_PARTS {
            return None;
        }
        if let Some(address) =
            data.addresses.iter().find(|it| it.offset < end && offset < it.offset + u64::from(it.size))
        {
            let is_whole = address.offset == offset && memory == Type::POINTER && address.base.is_none();
            return is_whole.then(|| Content::Address(self.address_of(address.target), address.addend));
        }
        let mut bytes = [0; 16];
        data.contents.copy_to(offset, &mut bytes[..memory.bytes() as usize]);
        Some(Content::Bits(u128::from_le_bytes(bytes)))
    }

    pub fn inlined_at(&self, caller: FunctionId, site: CallSite) -> Option<FunctionId> {
        self.plans[caller].inlined.get(site.index()).copied().flatten()
    }

    /// Whether the function must be compiled in its own right.
    pub fn is_emitted(&self, id: FunctionId) -> bool {
        self.plans[id].is_emitted
    }
}

/// Whether the graph can express the function's control flow: not with `setjmp`, `asm goto`, or labels whose
/// addresses serve no jump; and whether it would be of a bearable size.
pub fn is_optimizable(function: &Function) -> bool {
    /// The graph takes about 300 bytes for each. Beyond this, the passes mostly wait for memory.
    const MOST_INSTRUCTIONS: usize = 1 << 18;
    let jumps_indirectly = || function.insts.values().any(|inst| matches!(inst, Inst::JumpIndirect(_)));
    function.insts.len() <= MOST_INSTRUCTIONS
        && !function.flags.contains(FunctionFlags::CALLS_RETURNS_TWICE)
        && !function.calls.values().any(|call| call.returns_twice)
        && function.assembly.values().all(|assembly| assembly.labels.is_empty())
        && (function.label_symbols.is_empty() || jumps_indirectly())
}
