//! The names in a listing: the object's symbols, and labels for the places that have none.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Write};

use object::LittleEndian;
use object::elf::*;
use object::read::elf::Sym;
use rustc_hash::FxHashSet;

use super::{Quoted, Sections, is_plain};
use crate::{Error, View};

struct Symbol<'a> {
    raw: &'a Sym64<LittleEndian>,
    /// As it is written; empty for a symbol that the assembler makes itself.
    name: String,
    section: Option<usize>,
}

/// What is defined at one offset.
#[derive(Default)]
pub(super) struct Labels {
    symbols: Vec<u32>,
    /// The place needs a label of its own.
    is_target: bool,
    /// Whether instructions start or end here.
    pub starts_code: Option<bool>,
}

#[derive(Clone, Copy)]
pub(super) enum Address {
    Symbol(u32, i64),
    Place(usize, u64),
}

pub(super) struct Symbols<'a> {
    list: Vec<Symbol<'a>>,
    /// For each section, by offset.
    pub labels: Vec<BTreeMap<u64, Labels>>,
}

impl<'a> Symbols<'a> {
    pub fn read(sections: &Sections<'a>, elf: View<'a>) -> Result<Self, Error> {
        let table = sections.symbols(LittleEndian, elf, SHT_SYMTAB)?;
        let mut this = Self { list: Vec::new(), labels: (0..sections.len()).map(|_| BTreeMap::new()).collect() };
        for (index, raw) in table.enumerate() {
            let (text, section) =
                (table.symbol_name(LittleEndian, raw)?, table.symbol_section(LittleEndian, raw, index)?);
            let mut name = String::new();
            let labels = section.map(|section| this.labels[section.0].entry(raw.st_value(LittleEndian)).or_default());
            match (text, labels) {
                _ if raw.st_type() == STT_FILE => name = Quoted(text).to_string(),
                (b"", _) => {}
                (b"$x" | b"$d", Some(labels)) if raw.is_local() => labels.starts_code = Some(text == b"$x"),
                (_, labels) => {
                    name = spelling(text)?;
                    labels.into_iter().for_each(|labels| labels.symbols.push(index.0 as u32));
                }
            }
            this.list.push(Symbol { raw, name, section: section.map(|section| section.0) });
        }
        this.rename_repeated_locals();
        Ok(this)
    }

    /// Global symbols come last in the table, and keep their names.
    fn rename_repeated_locals(&mut self) {
        let mut seen = FxHashSet::default();
        for (index, symbol) in self.list.iter_mut().enumerate().rev().filter(|(_, symbol)| !symbol.name.is_empty()) {
            while symbol.raw.st_type() != STT_FILE && !seen.insert(symbol.name.clone()) && symbol.raw.is_local() {
                symbol.name.insert_str(symbol.name.trim_end_matches('"').len(), &format!(".{index}"));
            }
        }
    }

    /// What a relocation refers to.
    pub fn address(&mut self, index: u32, addend: i64) -> Address {
        match self.list[index as usize] {
            Symbol { raw, section: Some(section), .. } if raw.st_type() == STT_SECTION => {
                self.place(section, addend as u64);
                self.named_place(section, addend as u64)
            }
            _ => Address::Symbol(index, addend),
        }
    }

    /// Makes sure that a place has a local name. It must not have been written yet.
    pub fn place(&mut self, section: usize, offset: u64) {
        let labels = self.labels[section].entry(offset).or_default();
        labels.is_target = labels.symbols.first().is_none_or(|&index| !self.list[index as usize].raw.is_local());
    }

    pub fn named_place(&self, section: usize, offset: u64) -> Address {
        match self.labels[section].get(&offset) {
            Some(Labels { is_target: false, symbols, .. }) if !symbols.is_empty() => Address::Symbol(symbols[0], 0),
            _ => Address::Place(section, offset),
        }
    }

    pub fn display(&self, address: Address) -> impl Display {
        fmt::from_fn(move |out| match address {
            Address::Symbol(index, 0) => out.write_str(&self.list[index as usize].name),
            Address::Symbol(index, addend) => write!(out, "{}{addend:+}", self.list[index as usize].name),
            // An assembler would leave a reference to a global symbol to the linker, so it gets a local twin.
            Address::Place(section, offset) => {
                let global = self.labels[section]
                    .get(&offset)
                    .and_then(|labels| labels.symbols.first())
                    .map(|&index| &self.list[index as usize].name);
                match global.filter(|name| is_plain(name)) {
                    Some(name) => write!(out, ".L{name}$local"),
                    None => write!(out, ".L{section}${offset:x}"),
                }
            }
        })
    }

    /// Declares the symbols that lie in no section.
    pub fn write_unplaced(&self, text: &mut String) -> fmt::Result {
        for symbol in self.list.iter().filter(|symbol| symbol.section.is_none() && !symbol.name.is_empty()) {
            let (name, value) = (&symbol.name, symbol.raw.st_value(LittleEndian));
            if symbol.raw.st_type() == STT_FILE {
                writeln!(text, "\t.file\t{name}")?;
                continue;
            }
            symbol.write_attributes(text)?;
            match symbol.raw.st_shndx(LittleEndian) {
                SHN_COMMON => writeln!(text, "\t.comm\t{name}, {}, {value}", symbol.raw.st_size(LittleEndian))?,
                SHN_ABS => writeln!(text, "\t.set\t{name}, {value:#x}")?,
                _ => {}
            }
        }
        Ok(())
    }

    /// Defines the labels of `offset`, when the listing has come to `here`.
    pub fn write_labels(
        &self,
        text: &mut String,
        section: usize,
        (&offset, labels): (&u64, &Labels),
        here: u64,
    ) -> fmt::Result {
        let define = |text: &mut String, name: &dyn Display| match offset.wrapping_sub(here) as i64 {
            0 => writeln!(text, "{name}:"),
            distance => writeln!(text, "\t.set\t{name}, .{distance:+}"),
        };
        for symbol in labels.symbols.iter().map(|&index| &self.list[index as usize]) {
            text.push('\n');
            symbol.write_attributes(text)?;
            define(text, &symbol.name)?;
        }
        if labels.is_target { define(text, &self.display(Address::Place(section, offset))) } else { Ok(()) }
    }
}

impl Symbol<'_> {
    fn write_attributes(&self, text: &mut String) -> fmt::Result {
        let name = &self.name;
        let binding = match self.raw.st_bind() {
            STB_GLOBAL if !self.raw.is_undefined(LittleEndian) => Some("globl"),
            STB_WEAK => Some("weak"),
            _ => None,
        };
        let visibility = match self.raw.st_visibility() {
            STV_HIDDEN => Some("hidden"),
            STV_PROTECTED => Some("protected"),
            STV_INTERNAL => Some("internal"),
            _ => None,
        };
        for directive in binding.into_iter().chain(visibility) {
            writeln!(text, "\t.{directive}\t{name}")?;
        }
        match self.raw.st_type() {
            STT_FUNC => writeln!(text, "\t.type\t{name}, %function")?,
            STT_OBJECT => writeln!(text, "\t.type\t{name}, %object")?,
            STT_TLS => writeln!(text, "\t.type\t{name}, %tls_object")?,
            STT_GNU_IFUNC => writeln!(text, "\t.type\t{name}, %gnu_indirect_function")?,
            _ => {}
        }
        match self.raw.st_size(LittleEndian) {
            size if size > 0 && self.section.is_some() => writeln!(text, "\t.size\t{name}, {size}"),
            _ => Ok(()),
        }
    }
}

/// GNU as reads no escape in a symbol's name but those of a quote and a backslash.
fn spelling(name: &[u8]) -> Result<String, Error> {
    match str::from_utf8(name) {
        Ok(name) if is_plain(name) => Ok(name.to_owned()),
        Ok(name) if !name.contains(char::is_control) => {
            Ok(format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\"")))
        }
        _ => Err(Error::unsupported(format!("the symbol {} cannot be written in assembly", Quoted(name)))),
    }
}
