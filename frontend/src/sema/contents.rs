//! The contents of objects as constants: for static initialisers, and for reading `constexpr` and `const` objects.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::evaluate::{Constant, Context};
use super::{Sema, fold};
use crate::tree::{Element, ExprId, ExprKind, GlobalFlags, GlobalId, List, LocalId};
use crate::types::{BitField, Class, Length, Qualifiers, Type, Types};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Object {
    Global(GlobalId),
    Local(LocalId),
}

/// An element of a constant object, in a form that outlives its tree.
#[derive(Clone)]
struct KnownElement {
    offset: u64,
    bits: Option<BitField>,
    ty: Type,
    value: KnownValue,
}

#[derive(Clone)]
enum KnownValue {
    Number(u128),
    Bytes(Vec<u8>),
    Global(GlobalId, i64),
    String(Vec<u8>, Type, i64),
}

struct Known {
    elements: Vec<KnownElement>,
    is_constexpr: bool,
}

/// The values of `constexpr` objects, and of small `const` ones, which GCC and Clang let static initialisers read.
#[derive(Default)]
pub struct KnownObjects {
    globals: FxHashMap<GlobalId, Known>,
    locals: FxHashMap<LocalId, Known>,
    /// The elements of this declaration's static compound literals.
    pub literals: FxHashMap<GlobalId, List>,
    has_constexpr: bool,
}

impl KnownObjects {
    pub fn forget_tree(&mut self) {
        self.locals.clear();
        // Clearing would take time for all that it has ever held.
        self.literals = FxHashMap::default();
    }

    fn get(&self, object: Object) -> Option<&Known> {
        match object {
            Object::Global(global) => self.globals.get(&global),
            Object::Local(local) => self.locals.get(&local),
        }
    }
}

/// The bits that a value takes.
pub(super) fn span(types: &Types, offset: u64, bits: Option<BitField>, ty: Type) -> Range<u64> {
    let (low, len) = bits.map_or((0, types.size_of(ty) * 8), |bits| (bits.low.into(), bits.width.into()));
    offset * 8 + low..offset * 8 + low + len
}

impl Sema<'_> {
    pub(super) fn read_scalar(&mut self, place: ExprId, context: Context) -> Option<Constant> {
        let (ty, bits) = (self.type_of(place), self.bit_field_of(place));
        let (types, size) = (&self.unit.types, self.unit.types.size_of(ty));
        let is_complex = types.class(ty) == Class::Complex;
        let mut elements = Vec::new();
        self.read_place(place, context, &mut elements)?;
        let mut parts = [0; 2];
        // Anything else was written through another member of a union.
        if elements.len() > 1 + usize::from(is_complex) || elements.iter().any(|element| element.bits != bits) {
            return None;
        }
        for element in elements {
            let class = self.class_of(element.value);
            if let ExprKind::String(bytes) = self.tree[element.value].kind {
                let number =
                    self.tree.strings[bytes.range()].iter().rev().fold(0, |high, &byte| high << 8 | u128::from(byte));
                return self
                    .unit
                    .types
                    .is_integer(ty)
                    .then(|| Constant::Number(fold::wrap(self.part_class(ty), number << (8 * element.offset))));
            } else if class != self.part_class(ty) {
                return None;
            } else if is_complex {
                parts[(element.offset * 2 / size) as usize] = self.folded_value(element.value)?;
            } else if let (Some(BitField { width, .. }), Class::Integer { signed, .. }) = (bits, class) {
                parts[0] = fold::wrap(Class::Integer { bits: width, signed }, self.folded_value(element.value)?);
            } else {
                return self.evaluate_in(element.value, context);
            }
        }
        Some(if is_complex { Constant::Complex(parts) } else { Constant::Number(parts[0]) })
    }

    /// Appends the constant elements that make up a place whose contents are known, with offsets from its start.
    fn read_place(&mut self, place: ExprId, context: Context, out: &mut Vec<Element>) -> Option<()> {
        let ty = self.tree[place].ty;
        let Constant::Address { base, addend } = self.locate(place, context)? else { return None };
        let start = u64::try_from(addend).ok().filter(|_| !ty.is(Qualifiers::VOLATILE))?;
        let (bits, position) = (self.bit_field_of(place), self.position_of(place));
        let size = self.unit.types.size_of(self.type_of(base));
        let wanted =
            (start <= size).then(|| span(&self.unit.types, start, bits, ty)).filter(|it| it.end <= 8 * size)?;
        for element in self.contents(base, start..wanted.end.div_ceil(8), context)? {
            let own = span(&self.unit.types, element.offset, element.bits, self.type_of(element.value));
            let common = own.start.max(wanted.start)..own.end.min(wanted.end);
            let value = match self.tree[element.value].kind {
                _ if common.is_empty() => continue,
                _ if common == own => element.value,
                ExprKind::String(bytes) if bits.is_none() => {
                    let (skipped, len) = ((common.start - own.start) / 8, (common.end - common.start) / 8);
                    self.bytes_value(List { start: bytes.start + skipped as u32, len: len as u32 }, position)
                }
                _ => return None,
            };
            out.push(Element { offset: common.start / 8 - start, value, ..element });
        }
        Some(())
    }

    /// Constant elements of a whole object: at least those that hold the bytes `wanted`.
    fn contents(&mut self, object: ExprId, wanted: Range<u64>, context: Context) -> Option<Vec<Element>> {
        let position = self.position_of(object);
        let known = match self.tree[object].kind {
            ExprKind::String(_) if context.reads_const => {
                return Some(vec![Element { offset: 0, value: object, bits: None }]);
            }
            ExprKind::CompoundLiteral { elements, .. } if context.reads_const => {
                let mut constants = Vec::new();
                for index in elements.range() {
                    self.constant_elements_in(self.tree.elements[index], context, &mut constants)?;
                }
                // An automatic object's later elements may overwrite earlier ones.
                let span_of = |it: &Element| span(&self.unit.types, it.offset, it.bits, self.type_of(it.value));
                return constants
                    .is_sorted_by(|one, next| span_of(one).end <= span_of(next).start)
                    .then_some(constants);
            }
            ExprKind::Global(id) if self.unit.globals[id].name.is_none() && context.reads_const => {
                return Some(self.tree.elements[self.known_objects.literals.get(&id)?.range()].to_vec());
            }
            ExprKind::Global(id) if !self.unit.globals[id].flags.contains(GlobalFlags::WEAK) => Object::Global(id),
            ExprKind::Local(id) => Object::Local(id),
            _ => return None,
        };
        let known = self.known_objects.get(known).filter(|known| known.is_constexpr || context.reads_const)?;
        let types = &mut self.unit.types;
        let end_of = |it: &KnownElement| span(types, it.offset, it.bits, it.ty).end.div_ceil(8);
        let rest = &known.elements[known.elements.partition_point(|it| end_of(it) <= wanted.start)..];
        let clip = |element: &KnownElement| match &element.value {
            KnownValue::Bytes(bytes) => {
                let offset = element.offset.max(wanted.start);
                let part = &bytes[(offset - element.offset) as usize
                    ..bytes.len().min((wanted.end.max(offset) - element.offset) as usize)];
                let ty = types.array_of(Type::CHAR, Length::Known(part.len() as u64));
                KnownElement { offset, bits: None, ty, value: KnownValue::Bytes(part.to_vec()) }
            }
            _ => element.clone(),
        };
        let elements: Vec<_> = rest.iter().take_while(|it| it.offset < wanted.end).map(clip).collect();
        let elements = elements.into_iter().map(|KnownElement { offset, bits, ty, value }| {
            let mut string = |bytes: &[u8]| ExprKind::String(List::append(&mut self.tree.strings, bytes));
            let kind = match value {
                KnownValue::Bytes(bytes) => string(&bytes),
                KnownValue::String(bytes, array, addend) => {
                    let kind = string(&bytes);
                    ExprKind::AddressConstant { base: self.expr(kind, array, position), addend }
                }
                KnownValue::Global(id, addend) => ExprKind::AddressConstant {
                    base: self.expr(ExprKind::Global(id), self.unit.globals[id].ty, position),
                    addend,
                },
                KnownValue::Number(number) => self.folded_kind(number, ty),
            };
            Element { offset, bits, value: self.expr(kind, ty, position) }
        });
        Some(elements.collect())
    }

    /// Appends what a static object may hold in place of `element`; `None` where its value is not constant.
    pub(super) fn constant_elements(&mut self, element: Element, out: &mut Vec<Element>) -> Option<()> {
        self.constant_elements_in(element, Context::INITIALIZER, out)
    }

    fn constant_elements_in(&mut self, element: Element, outer: Context, out: &mut Vec<Element>) -> Option<()> {
        let context = outer.deeper()?;
        let (ty, position) = (self.type_of(element.value), self.position_of(element.value));
        let part = self.unit.types.element(ty).unwrap_or(ty);
        let part_at = |sema: &Self, index: u64, value| Element {
            offset: element.offset + index * sema.unit.types.size_of(part),
            value,
            bits: None,
        };
        let kind = match self.tree[element.value].kind {
            ExprKind::Int(_) | ExprKind::Wide(_) | ExprKind::String(_) | ExprKind::Embed { .. } | ExprKind::Error => {
                out.push(element);
                return Some(());
            }
            ExprKind::Splat(lane) => {
                let lanes = self.unit.types.size_of(ty) / self.unit.types.size_of(part);
                return (0..lanes)
                    .try_for_each(|index| self.constant_elements_in(part_at(self, index, lane), context, out));
            }
            ExprKind::Convert(value) if self.class_of(value) == Class::Vector || !self.unit.types.is_scalar(ty) => {
                return self.constant_elements_in(Element { value, ..element }, context, out);
            }
            _ if !self.unit.types.is_scalar(ty) => {
                let first = out.len();
                self.read_place(element.value, context, out)?;
                out[first..].iter_mut().for_each(|inner| inner.offset += element.offset);
                return Some(());
            }
            _ => match self.evaluate_in(element.value, context)? {
                Constant::Number(number) => self.folded_kind(number, ty),
                Constant::Complex(parts) => {
                    for (index, number) in (0..).zip(parts) {
                        let value = self.folded(number, part, position);
                        out.push(part_at(self, index, value));
                    }
                    return Some(());
                }
                _ if element.bits.is_some() => return None,
                Constant::Address { base, addend } => ExprKind::AddressConstant { base, addend },
                Constant::LabelDifference { left, right, addend } => ExprKind::LabelDifference { left, right, addend },
            },
        };
        out.push(Element { value: self.expr(kind, ty, position), ..element });
        Some(())
    }

    /// Notes the value of an object whose elements are constant.
    pub(super) fn remember(&mut self, object: Object, elements: List, is_constexpr: bool) {
        let known = self.tree.elements[elements.range()].iter().map(|&Element { offset, bits, value }| {
            let bytes = |list: List| self.tree.strings[list.range()].to_vec();
            let known = match self.tree[value].kind {
                ExprKind::String(list) => KnownValue::Bytes(bytes(list)),
                ExprKind::AddressConstant { base, addend } => match self.tree[base].kind {
                    ExprKind::Global(id) => KnownValue::Global(id, addend),
                    ExprKind::String(list) => KnownValue::String(bytes(list), self.tree[base].ty, addend),
                    _ => return None,
                },
                _ => KnownValue::Number(self.folded_value(value)?),
            };
            Some(KnownElement { offset, bits, ty: self.type_of(value), value: known })
        });
        let Some(elements) = known.collect() else { return };
        self.known_objects.has_constexpr |= is_constexpr;
        match object {
            Object::Global(id) => self.known_objects.globals.insert(id, Known { elements, is_constexpr }),
            Object::Local(id) => self.known_objects.locals.insert(id, Known { elements, is_constexpr }),
        };
    }

    /// The folded value of a `constexpr` object or of a member of one.
    pub(super) fn constexpr_value(&mut self, place: ExprId) -> Option<ExprId> {
        let named = matches!(self.tree[place].kind, ExprKind::Local(_) | ExprKind::Global(_) | ExprKind::Member { .. });
        if !self.known_objects.has_constexpr || !named {
            return None;
        }
        let number = self.number_in(place, Context::STRICT)?;
        let ty = if self.bit_field_of(place).is_some() { self.promoted_type(place) } else { self.type_of(place) };
        Some(self.folded(number, ty, self.position_of(place)))
    }
}
