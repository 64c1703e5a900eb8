//! The IR as text, for `--emit=ir` and for the verifier's reports. `docs/ir.md` describes the notation.

mod data;
mod function;
mod signature;

use std::fmt::{self, Display, Formatter, Write};

use rustc_hash::{FxHashMap, FxHashSet};

pub use function::FunctionText;

use crate::Position;
use crate::ir::*;

/// Collects a module, since its symbols' names are known only at the end.
#[derive(Default)]
pub struct Printer {
    items: Vec<Item>,
}

enum Item {
    Function(Box<Function>),
    Data(Data),
    Assembly(Vec<u8>),
}

impl ModuleSink for Printer {
    fn function(&mut self, function: &mut Function) {
        self.items.push(Item::Function(Box::new(std::mem::take(function))));
    }

    fn data(&mut self, data: Data) {
        self.items.push(Item::Data(data));
    }

    fn assembly(&mut self, text: Vec<u8>, _: Vec<Position>) {
        self.items.push(Item::Assembly(text));
    }
}

impl Printer {
    pub fn finish(self, symbols: &Symbols) -> String {
        fmt::from_fn(|out| self.write(out, symbols)).to_string()
    }

    fn functions(&self) -> impl Iterator<Item = &Function> {
        self.items.iter().filter_map(|item| if let Item::Function(function) = item { Some(&**function) } else { None })
    }

    fn write(&self, out: &mut Formatter, symbols: &Symbols) -> fmt::Result {
        for item in &self.items {
            match item {
                Item::Function(function) => writeln!(out, "{}", FunctionText { function, symbols })?,
                Item::Data(data) => data::write(out, data, symbols)?,
                Item::Assembly(text) => writeln!(out, "module asm \"{}\"\n", text.escape_ascii())?,
            }
        }
        for (symbol, data) in symbols.iter() {
            if let Some(target) = data.rare.as_ref().and_then(|rare| rare.alias_of) {
                writeln!(out, "{} = {}alias {}", name(symbols, symbol), binding(data), name(symbols, target))?;
            }
        }
        self.write_declarations(out, symbols)
    }

    /// Declares each function that is called and not defined, with the arguments that all its calls have in common.
    fn write_declarations(&self, out: &mut Formatter, symbols: &Symbols) -> fmt::Result {
        let defined: FxHashSet<Symbol> = self.functions().map(|function| function.symbol).collect();
        let mut called = FxHashMap::default();
        for function in self.functions() {
            for inst in function.insts.values() {
                let Inst::Call(site) = *inst else { continue };
                let call = &function.calls[site];
                let (OperandKind::Symbol(symbol) | OperandKind::Import(symbol)) = call.callee.kind() else { continue };
                let passed = &function.passings[call.parameters.range()];
                let (_, common, varies) = called.entry(symbol).or_insert((call.result, passed, false));
                *varies |= passed != *common;
                *common = &passed[..passed.iter().zip(*common).take_while(|(one, other)| one == other).count()];
            }
        }
        for (symbol, data) in symbols.iter().filter(|(symbol, _)| !defined.contains(symbol)) {
            if let Some(&(result, parameters, varies)) = called.get(&symbol) {
                write!(out, "declare {}{} {}", binding(data), signature::result(result), name(symbols, symbol))?;
                signature::write_parameters(out, parameters, std::iter::empty::<&str>(), varies)?;
                writeln!(out)?;
            }
        }
        Ok(())
    }
}

/// `@name`. A private symbol has no name, and goes by its number.
fn name(symbols: &Symbols, symbol: Symbol) -> impl Display {
    fmt::from_fn(move |out| {
        let (name, data) = (symbols.name(symbol), &symbols[symbol]);
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'$');
        match str::from_utf8(name) {
            Ok(name) if name.bytes().all(is_plain) => write!(out, "@{name}")?,
            _ => write!(out, "@\"{}\"", name.escape_ascii())?,
        }
        if data.linkage == Linkage::Private {
            write!(out, ".{}", symbol.as_u32())?;
        }
        Ok(())
    })
}

/// Linkage and visibility where they are not the default, each followed by a space.
fn binding(data: &SymbolData) -> impl Display {
    fmt::from_fn(move |out| {
        if data.linkage != Linkage::External {
            write!(out, "{} ", word(data.linkage))?;
        }
        if data.visibility != Visibility::Default {
            write!(out, "{} ", word(data.visibility))?;
        }
        Ok(())
    })
}

/// What follows a definition's name, each preceded by a space.
fn attributes(data: &SymbolData) -> impl Display {
    fmt::from_fn(move |out| {
        if data.used {
            write!(out, " used")?;
        }
        let Some(rare) = &data.rare else { return Ok(()) };
        if let Some(section) = &rare.section {
            write!(out, " section \"{}\"", section.escape_ascii())?;
        }
        let priorities = [("constructor", rare.constructor), ("destructor", rare.destructor)];
        for (role, priority) in priorities.into_iter().filter_map(|(role, priority)| Some((role, priority?))) {
            write!(out, " {role}({priority})")?;
        }
        rare.align.map_or(Ok(()), |align| write!(out, " align {align}"))
    })
}

/// A variant's name in snake case: `SignedDiv` is `signed_div`, and `I32x4` is `i32x4`.
fn word(variant: impl fmt::Debug) -> impl Display {
    struct SnakeCase<'a, 'b>(&'a mut Formatter<'b>);

    impl Write for SnakeCase<'_, '_> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            let mut after_lowercase = false;
            text.chars().try_for_each(|letter| {
                if std::mem::replace(&mut after_lowercase, letter.is_ascii_lowercase()) && letter.is_ascii_uppercase() {
                    self.0.write_char('_')?;
                }
                self.0.write_char(letter.to_ascii_lowercase())
            })
        }
    }

    fmt::from_fn(move |out| write!(SnakeCase(out), "{variant:?}"))
}

/// With commas between.
fn list(items: impl Iterator<Item = impl Display> + Clone) -> impl Display {
    fmt::from_fn(move |out| {
        items.clone().enumerate().try_for_each(|(index, item)| {
            if index > 0 {
                out.write_str(", ")?;
            }
            item.fmt(out)
        })
    })
}

impl Display for Type {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        word(self).fmt(out)
    }
}
