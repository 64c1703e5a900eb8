//! Static data as text.

use std::fmt::{self, Formatter};

use super::{attributes, binding, name};
use crate::ir::*;

pub fn write(out: &mut Formatter, data: &Data, symbols: &Symbols) -> fmt::Result {
    let symbol = &symbols[data.symbol];
    let storage = match symbol.kind {
        SymbolKind::ThreadLocal => "thread_local",
        _ if data.writable => "global",
        _ => "constant",
    };
    write!(out, "{} = {}{storage} ", name(symbols, data.symbol), binding(symbol))?;
    writeln!(out, "size {} align {}{}", data.size, data.align, attributes(symbol))?;
    for run in data.contents.runs() {
        writeln!(out, "  +{}: \"{}\"", run.offset, run.bytes.escape_ascii())?;
    }
    for address in &data.addresses {
        write!(out, "  +{}: i{} {}", address.offset, u32::from(address.size) * 8, name(symbols, address.target))?;
        if let Some(base) = address.base {
            write!(out, " - {}", name(symbols, base))?;
        }
        if address.addend != 0 {
            write!(out, " + {}", address.addend)?;
        }
        writeln!(out)?;
    }
    writeln!(out)
}
