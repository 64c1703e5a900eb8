//! Static data: initialised objects, tentative definitions and string literals.

use mcc_middle::image::{Image, Run};
use mcc_middle::ir::{Address, Data, Linkage, Symbol, SymbolKind, Symbols};

use super::module::Module;
use super::prelude::*;
use crate::types::BitField;

fn write(image: &mut Image, run: Run) {
    if run.offset < image.end() || run.bytes.iter().any(|&byte| byte != 0) {
        image.write(run);
    }
}

fn write_bits(image: &mut Image, offset: u64, BitField { low, width }: BitField, value: u128) {
    if value == 0 && offset >= image.end() {
        return;
    }
    let window = image.window(offset, usize::from(low + width).div_ceil(8));
    for bit in 0..width {
        let (byte, shift) = (&mut window[usize::from((low + bit) / 8)], (low + bit) % 8);
        *byte = *byte & !(1 << shift) | (value >> bit & 1).to_le_bytes()[0] << shift;
    }
}

/// Writes an element that is a number or a block of bytes. Returns false for any other.
pub(super) fn write_element(image: &mut Image, unit: &Unit, tree: &Tree, element: &Element) -> bool {
    let expr = &tree[element.value];
    if let Some(run) = literal_bytes(unit, tree, expr) {
        write(image, run.at(element.offset));
        return true;
    }
    let Some(number) = constant_bits(tree, expr) else { return false };
    match element.bits {
        Some(bits) => write_bits(image, element.offset, bits, number),
        None => write(image, Run::new(element.offset, &number.to_le_bytes()[..unit.types.size_of(expr.ty) as usize])),
    }
    true
}

pub(super) fn constant_bits(tree: &Tree, expr: &Expr) -> Option<u128> {
    match expr.kind {
        ExprKind::Int(value) => Some(value as u128),
        ExprKind::Wide(id) => Some(tree.wides[id]),
        _ => None,
    }
}

/// The bytes of a `String` or `Embed`, as far as its type reaches.
pub(super) fn literal_bytes<'a>(unit: &'a Unit, tree: &'a Tree, expr: &Expr) -> Option<Run<'a>> {
    let (run, skip) = match expr.kind {
        ExprKind::String(list) => (Run::new(0, &tree.strings[list.range()]), 0),
        ExprKind::Embed { index, skip } => (Run::shared(0, &unit.embeds[index as usize]), skip.into()),
        _ => return None,
    };
    Some(run.within(skip..skip + unit.types.size_of(expr.ty)))
}

impl Module {
    /// The one read-only block with these contents.
    pub fn literal(&mut self, symbols: &mut Symbols, bytes: &[u8], align: u32) -> Symbol {
        let (contents, known) = &mut self.literals[align.ilog2() as usize];
        let index = contents.intern(bytes).index();
        if index == known.len() {
            known.push(symbols.add(b"", SymbolKind::Object, Linkage::Private));
            self.data.push(Data::constant(known[index], align, bytes));
        }
        known[index]
    }

    /// `labels` has the symbol of each label whose address is taken, by the label's index.
    pub fn define_statics(&mut self, symbols: &mut Symbols, unit: &Unit, tree: &Tree, labels: &[Option<Symbol>]) {
        let label = |id: LabelId| labels[id.as_u32() as usize].expect("the label's address is taken");
        for definition in &tree.statics {
            let (mut image, mut addresses) = (Image::default(), Vec::new());
            for element in &tree.elements[definition.elements.range()] {
                if write_element(&mut image, unit, tree, element) {
                    continue;
                }
                let expr = &tree[element.value];
                let (target, base, addend) = match expr.kind {
                    ExprKind::LabelDifference { left, right, addend } => {
                        (label(left), Some(label(right)), addend.into())
                    }
                    ExprKind::AddressConstant { base, addend } => {
                        let target = match tree[base].kind {
                            ExprKind::Global(id) => self.symbol(symbols, unit, id),
                            ExprKind::LabelAddress(id) => label(id),
                            ExprKind::String(list) => {
                                self.literal(symbols, &tree.strings[list.range()], unit.types.align_of(tree[base].ty))
                            }
                            kind => unreachable!("{kind:?} has no constant address"),
                        };
                        (target, None, addend)
                    }
                    kind => unreachable!("{kind:?} is no constant"),
                };
                let size = unit.types.size_of(expr.ty).min(8) as u8;
                image.window(element.offset, size.into()).fill(0);
                addresses.push(Address { offset: element.offset, target, addend, base, size });
            }
            self.define(symbols, unit, definition.global, definition.size, image, addresses);
        }
    }

    /// Fills with zeros the objects that never got an initialiser (C17 6.9.2p2).
    pub fn define_tentatives(&mut self, symbols: &mut Symbols, unit: &Unit) {
        for (id, global) in &unit.globals {
            let is_unused_local = global.flags & (GlobalFlags::BLOCK_SCOPE | GlobalFlags::KEPT)
                == GlobalFlags::BLOCK_SCOPE
                && self.globals[id].symbol.is_none();
            if global.flags & (GlobalFlags::TENTATIVE | GlobalFlags::DEFINED) == GlobalFlags::TENTATIVE
                && !is_unused_local
            {
                // An array that is still incomplete has one element.
                let sized = unit.types.element(global.ty).filter(|_| !unit.types.is_complete(global.ty));
                let size = unit.types.size_of(sized.unwrap_or(global.ty));
                self.define(symbols, unit, id, size, Image::default(), Vec::new());
            }
        }
    }

    fn define(
        &mut self,
        symbols: &mut Symbols,
        unit: &Unit,
        id: GlobalId,
        size: u64,
        contents: Image,
        addresses: Vec<Address>,
    ) {
        let global = &unit.globals[id];
        let symbol = self.symbol(symbols, unit, id);
        let align = unit.types.align_of(global.ty).max(global.align);
        // Atomic loads of 16 bytes write.
        let writable = !global.ty.is(Qualifiers::CONST) || global.ty.is(Qualifiers::VOLATILE | Qualifiers::ATOMIC);
        self.data.push(Data { symbol, size, align, writable, contents, addresses });
    }
}
