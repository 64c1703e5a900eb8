//! The symbols of functions and static objects: their names and linkage, and how code reaches them.

use std::borrow::Cow;

use mcc_middle::ir::{Inst, Linkage, Symbol, SymbolKind, Symbols, TlsModel, Visibility};
use mcc_middle::{CodegenOptions, Relocatable};

use super::module::Module;
use super::prelude::*;

fn is_defined(global: &Global) -> bool {
    global.flags.intersects(GlobalFlags::DEFINED | GlobalFlags::TENTATIVE)
        && !global.flags.contains(GlobalFlags::INLINE_ONLY)
}

fn is_common(global: &Global) -> bool {
    global.flags.contains(GlobalFlags::TENTATIVE | GlobalFlags::COMMON)
        && !global.flags.intersects(GlobalFlags::DEFINED | GlobalFlags::THREAD_LOCAL)
}

/// A `weakref` is `static`, but names an external symbol.
fn is_internal(global: &Global) -> bool {
    global.flags & (GlobalFlags::INTERNAL | GlobalFlags::WEAK) == GlobalFlags::INTERNAL
}

fn symbol_name(unit: &Unit, id: GlobalId) -> Cow<'_, [u8]> {
    let global = &unit.globals[id];
    if let Some(label) = global.rare.as_ref().and_then(|rare| rare.label.as_deref()) {
        return label.into();
    }
    match global.name.map(|name| unit.names.get(name)) {
        Some(name) if global.flags.contains(GlobalFlags::BLOCK_SCOPE) => {
            [name, b".", id.as_u32().to_string().as_bytes()].concat().into()
        }
        name => name.unwrap_or_default().into(),
    }
}

fn visibility(global: &Global, options: &CodegenOptions) -> Visibility {
    global.visibility.unwrap_or(if is_defined(global) { options.visibility } else { Visibility::Default })
}

/// Whether the definition is sure to lie in the same executable or library as the code that refers to it.
fn binds_locally(global: &Global, options: &CodegenOptions) -> bool {
    if is_internal(global) {
        true
    } else if !is_defined(global) && global.flags.contains(GlobalFlags::WEAK) {
        false
    } else {
        visibility(global, options) != Visibility::Default
            || options.relocatable == Relocatable::Executable && is_defined(global) && !is_common(global)
    }
}

fn tls_model(global: &Global, options: &CodegenOptions) -> TlsModel {
    match (global.rare.as_ref().and_then(|rare| rare.tls_model), options.relocatable) {
        (Some(TlsModel::LocalExec), _) => TlsModel::LocalExec,
        (_, Relocatable::Executable) if binds_locally(global, options) => TlsModel::LocalExec,
        (_, Relocatable::Executable) => TlsModel::InitialExec,
        (asked, Relocatable::SharedLibrary) => asked.unwrap_or(TlsModel::Dynamic),
    }
}

impl Module {
    #[inline]
    pub fn symbol(&mut self, symbols: &mut Symbols, unit: &Unit, id: GlobalId) -> Symbol {
        self.globals[id].symbol.expand().unwrap_or_else(|| self.add_symbol(symbols, unit, id))
    }

    fn add_symbol(&mut self, symbols: &mut Symbols, unit: &Unit, id: GlobalId) -> Symbol {
        let global = &unit.globals[id];
        let kind = match unit.types.class(global.ty) {
            Class::Function => SymbolKind::Function,
            _ if global.flags.contains(GlobalFlags::THREAD_LOCAL) => SymbolKind::ThreadLocal,
            _ => SymbolKind::Object,
        };
        let name = symbol_name(unit, id);
        let symbol = match global.name {
            None => symbols.add(&name, kind, Linkage::Private),
            Some(_) if is_internal(global) => symbols.add(&name, kind, Linkage::Internal),
            Some(_) => symbols.external(&name, kind),
        };
        self.globals[id].symbol = symbol.into();
        self.alignments[symbol] = unit.types.align_of(global.ty).ilog2() as u8;
        self.require(unit, id, symbol);
        symbol
    }

    /// Gives each symbol what all the declarations of its global add up to.
    pub fn settle_symbols(&self, symbols: &mut Symbols, unit: &Unit, options: &CodegenOptions) {
        // `asm` labels can give several globals one symbol. A definition then outranks a reference, which outranks a
        // weak reference.
        let rank =
            |global: &Global| if is_defined(global) { 2 } else { u8::from(!global.flags.contains(GlobalFlags::WEAK)) };
        let mut settled_at = vec![0; symbols.len()];
        for (id, state) in self.globals.iter() {
            let Some(symbol) = state.symbol.expand() else { continue };
            let global = &unit.globals[id];
            let settled_at = &mut settled_at[symbol.as_u32() as usize];
            if rank(global) >= *settled_at {
                *settled_at = rank(global);
                self.settle_symbol(symbols, unit, options, id, symbol);
            }
        }
    }

    fn settle_symbol(
        &self,
        symbols: &mut Symbols,
        unit: &Unit,
        options: &CodegenOptions,
        id: GlobalId,
        symbol: Symbol,
    ) {
        let global = &unit.globals[id];
        if let Some(label) = global.rare.as_ref().and_then(|rare| rare.label.as_deref()) {
            symbols.rename(symbol, label);
        }
        let data = &mut symbols[symbol];
        data.used = global.flags.contains(GlobalFlags::KEPT);
        data.linkage = match global.name {
            None => Linkage::Private,
            Some(_) if global.flags.contains(GlobalFlags::INTERNAL) && is_defined(global) => Linkage::Internal,
            Some(_) if global.flags.contains(GlobalFlags::WEAK) => Linkage::Weak,
            Some(_) if is_common(global) => Linkage::Common,
            Some(_) => Linkage::External,
        };
        if !global.flags.contains(GlobalFlags::INTERNAL) {
            data.visibility = visibility(global, options);
        }
        let align = (global.align != 0).then_some(global.align);
        if is_defined(global) && (global.rare.is_some() || align.is_some()) {
            let rare = global.rare.as_deref();
            data.rare = Some(Box::new(ir::RareAttributes {
                section: rare.and_then(|rare| rare.section.clone()),
                alias_of: rare.and_then(|rare| self.globals[rare.alias_of?].symbol.expand()),
                constructor: rare.and_then(|rare| rare.constructor),
                destructor: rare.and_then(|rare| rare.destructor),
                align,
            }));
        }
    }
}

impl Body<'_> {
    pub(super) fn global_address(&mut self, id: GlobalId) -> Operand {
        // What only dead code refers to is not needed, and may not exist.
        if !self.build.is_live() {
            return Operand::ZERO;
        }
        let (global, options) = (&self.unit.globals[id], &self.options.codegen);
        let symbol = self.module.symbol(&mut self.build.symbols, self.unit, id);
        if global.flags.contains(GlobalFlags::THREAD_LOCAL) {
            self.build.emit(Inst::ThreadLocal { symbol, model: tls_model(global, options) })
        } else if binds_locally(global, options) {
            Operand::symbol(symbol)
        } else {
            Operand::import(symbol)
        }
    }

    /// The address of read-only memory that holds `bytes`.
    pub(super) fn literal_address(&mut self, bytes: &[u8], align: u32) -> Operand {
        if !self.build.is_live() {
            return Operand::ZERO;
        }
        Operand::symbol(self.module.literal(&mut self.build.symbols, bytes, align))
    }
}
