//! Finds which definitions are needed, and how each is referred to.

use super::{Definition, Module};
use crate::ir::*;
use crate::opt::alias::Objects;

impl Module<'_> {
    pub(super) fn find_references(&mut self) {
        let mut pending = Vec::new();
        for (symbol, data) in self.symbols.iter() {
            let rare = data.rare.as_deref();
            let is_special = rare.is_some_and(|it| it.section.is_some() || it.constructor.or(it.destructor).is_some());
            if data.used || is_special || !matches!(data.linkage, Linkage::Private | Linkage::Internal) {
                self.expose(symbol, &mut pending);
            }
            if let Some(target) = rare.and_then(|rare| rare.alias_of) {
                self.expose(target, &mut pending);
            }
        }
        while let Some(symbol) = pending.pop() {
            match self.facts[symbol].definition {
                Definition::Elsewhere => {}
                Definition::Function(id) => self.scan(self.function(id), &mut pending),
                Definition::Label(id) => self.expose(self.function(id).symbol, &mut pending),
                Definition::Data(data) => {
                    data.addresses.iter().for_each(|address| self.expose(address.target, &mut pending));
                }
            }
        }
    }

    fn need(&mut self, symbol: Symbol, pending: &mut Vec<Symbol>) {
        if !std::mem::replace(&mut self.facts[symbol].is_needed, true) {
            pending.push(symbol);
        }
    }

    fn expose(&mut self, symbol: Symbol, pending: &mut Vec<Symbol>) {
        self.facts[symbol].is_exposed = true;
        self.need(symbol, pending);
    }

    fn scan(&mut self, function: &Function, pending: &mut Vec<Symbol>) {
        let mut objects = Objects::default();
        for (value, inst) in &function.insts {
            // A sum of integers leads to another object only if that one's address has got out.
            let lets_out = objects.scan(value, inst, true);
            if let Inst::Store { value, .. } = *inst
                && let Some(symbol) = objects.of(value).and_then(Operand::as_symbol)
            {
                self.expose(symbol, pending);
            }
            let mut visit = |operand: Operand| match objects.of(operand).and_then(Operand::as_symbol) {
                Some(symbol) if lets_out => self.expose(symbol, pending),
                Some(symbol) => {
                    self.facts[symbol].is_written |= matches!(inst, Inst::Store { .. });
                    // The bytes of a function are read only if it is there.
                    self.facts[symbol].is_exposed |= self.symbols[symbol].kind == SymbolKind::Function;
                    self.need(symbol, pending);
                }
                None => {}
            };
            match *inst {
                Inst::ThreadLocal { symbol, .. } => self.expose(symbol, pending),
                Inst::Call(site) if let Some(callee) = function.calls[site].callee.as_symbol() => {
                    function.operands[function.calls[site].arguments.range()].iter().copied().for_each(visit);
                    self.facts[callee].calls += 1;
                    self.need(callee, pending);
                }
                _ => function.for_each_untyped_operand(inst, &mut visit),
            }
        }
    }
}
