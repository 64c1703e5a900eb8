//! Constant expressions beyond folded arithmetic: addresses, complex values and the contents of constant objects
//! (C17 6.6).

use rustc_hash::FxHashMap;

use super::{Sema, errors, fold};
use crate::tree::{
    BinaryOp, CompareOp, Element, ExprId, ExprKind, GlobalFlags, GlobalId, LabelId, List, LocalId, UnaryOp,
};
use crate::types::{BitField, Class, Qualifiers, Type};

/// No constant that people write nests deeper, and a limit keeps the stack safe.
const DEEPEST: u32 = 256;

#[derive(Clone, Copy)]
pub enum Constant {
    /// As [`fold`] represents it.
    Number(u128),
    Complex([u128; 2]),
    /// `base` is a `Global`, a `String` or a `LabelAddress`.
    Address {
        base: ExprId,
        addend: i64,
    },
    LabelDifference {
        left: LabelId,
        right: LabelId,
        addend: i32,
    },
}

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
    has_constexpr: bool,
}

impl KnownObjects {
    pub fn forget_locals(&mut self) {
        self.locals.clear();
    }

    fn get(&self, object: Object) -> Option<&Known> {
        match object {
            Object::Global(global) => self.globals.get(&global),
            Object::Local(local) => self.locals.get(&local),
        }
    }
}

#[derive(Clone, Copy)]
struct Context {
    depth: u32,
    /// Whether objects that are merely `const` may be read.
    reads_const: bool,
}

impl Sema<'_> {
    /// The value of an integer constant expression; reports any other. A value above `i128::MAX` comes back negative.
    pub(super) fn integer_constant(&mut self, expr: ExprId) -> Option<i128> {
        let value = self.value(expr);
        let constant = self.try_integer_constant(value);
        if constant.is_none() && !self.is_error(value) {
            self.report(errors::integer_constant_required(self.position_of(value)));
        }
        constant
    }

    pub(super) fn try_integer_constant(&mut self, value: ExprId) -> Option<i128> {
        if !self.unit.types.is_integer(self.type_of(value)) {
            return None;
        }
        match self.evaluate_in(value, Context { depth: 0, reads_const: false })? {
            Constant::Number(number) => Some(number as i128),
            _ => None,
        }
    }

    /// The value of a scalar that may initialise a static object.
    pub(super) fn evaluate(&mut self, value: ExprId) -> Option<Constant> {
        self.evaluate_in(value, Context { depth: 0, reads_const: true })
    }

    fn evaluate_in(&mut self, expr: ExprId, outer: Context) -> Option<Constant> {
        if let Some(number) = self.folded_value(expr) {
            return Some(Constant::Number(number));
        }
        let context = Context { depth: Some(outer.depth + 1).filter(|&depth| depth < DEEPEST)?, ..outer };
        let (ty, class) = (self.type_of(expr), self.class_of(expr));
        let truth = |value: bool| Some(Constant::Number(value.into()));
        match self.tree[expr].kind {
            ExprKind::AddressOf(place) => self.static_address(place, context),
            ExprKind::LabelAddress(_) => Some(Constant::Address { base: expr, addend: 0 }),
            ExprKind::AddressConstant { base, addend } => Some(Constant::Address { base, addend }),
            ExprKind::Convert(operand) => {
                let value = self.evaluate_in(operand, context)?;
                self.convert_constant(value, self.type_of(operand), ty)
            }
            ExprKind::PointerAdd { pointer, index, subtract } => {
                let stride = self.stride(ty, self.position_of(expr)).ok()??;
                let bytes = (self.number_in(index, context)? as i64).wrapping_mul(stride as i64);
                offset_by(self.evaluate_in(pointer, context)?, if subtract { bytes.wrapping_neg() } else { bytes })
            }
            ExprKind::PointerDifference { left, right } => {
                let stride = self.stride(self.type_of(left), self.position_of(expr)).ok()??;
                let (left, right) = (self.evaluate_in(left, context)?, self.evaluate_in(right, context)?);
                match self.subtract_addresses(left, right)? {
                    Constant::Number(bytes) => Some(Constant::Number((bytes as i128 / i128::from(stride)) as u128)),
                    labels => Some(labels).filter(|_| stride == 1),
                }
            }
            ExprKind::Binary { op, left, right } => {
                let (left, right) = (self.evaluate_in(left, context)?, self.evaluate_in(right, context)?);
                self.binary_constant(op, ty, left, right)
            }
            ExprKind::Unary { op: UnaryOp::LogicalNot, operand } => truth(!self.truth_in(operand, context)?),
            ExprKind::Unary { op, operand } => match self.evaluate_in(operand, context)? {
                Constant::Number(number) => Some(Constant::Number(fold::unary(op, class, number))),
                Constant::Complex([real, imaginary]) => {
                    let negate = |part| fold::unary(UnaryOp::Negate, self.part_class(ty), part);
                    Some(Constant::Complex([
                        if op == UnaryOp::Negate { negate(real) } else { real },
                        negate(imaginary),
                    ]))
                }
                _ => None,
            },
            ExprKind::Compare { op, left, right } => truth(self.compare_constants(op, left, right, context)?),
            ExprKind::LogicalAnd { left, right } => {
                truth(self.truth_in(left, context)? && self.truth_in(right, context)?)
            }
            ExprKind::LogicalOr { left, right } => {
                truth(self.truth_in(left, context)? || self.truth_in(right, context)?)
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                let chosen = if self.truth_in(condition, context)? { then } else { otherwise };
                self.evaluate_in(chosen, context)
            }
            // Where a constant is required, inlining comes too late.
            ExprKind::Builtin { builtin: crate::tree::Builtin::IsConstant, .. } => truth(false),
            ExprKind::MakeComplex { real, imaginary } => {
                Some(Constant::Complex([self.number_in(real, context)?, self.number_in(imaginary, context)?]))
            }
            ExprKind::ComplexPart { complex, imaginary } => match self.evaluate_in(complex, context)? {
                Constant::Complex(parts) => Some(Constant::Number(parts[usize::from(imaginary)])),
                _ => None,
            },
            _ if self.unit.types.is_scalar(ty) => self.read_scalar(expr, context),
            _ => None,
        }
    }

    fn number_in(&mut self, expr: ExprId, context: Context) -> Option<u128> {
        if let Constant::Number(number) = self.evaluate_in(expr, context)? { Some(number) } else { None }
    }

    fn part_class(&self, ty: Type) -> Class {
        self.unit.types.class(self.unit.types.element(ty).unwrap_or(ty))
    }

    fn truth_in(&mut self, expr: ExprId, context: Context) -> Option<bool> {
        let value = self.evaluate_in(expr, context)?;
        self.truth_of(value, self.type_of(expr))
    }

    fn truth_of(&self, value: Constant, ty: Type) -> Option<bool> {
        match value {
            Constant::Number(number) => Some(fold::is_true(self.part_class(ty), number)),
            Constant::Complex(parts) => Some(parts.iter().any(|&part| fold::is_true(self.part_class(ty), part))),
            Constant::Address { base, .. } => match self.tree[base].kind {
                ExprKind::Global(id) if self.unit.globals[id].flags.contains(GlobalFlags::WEAK) => None,
                _ => Some(true),
            },
            Constant::LabelDifference { .. } => None,
        }
    }

    fn convert_constant(&self, value: Constant, from: Type, to: Type) -> Option<Constant> {
        let types = &self.unit.types;
        let part =
            |number| fold::convert(types, number, types.element(from).unwrap_or(from), types.element(to).unwrap_or(to));
        match (value, types.class(to)) {
            _ if !types.is_scalar(to) => None,
            _ if types.underlying(to) == Type::BOOL => Some(Constant::Number(self.truth_of(value, from)?.into())),
            (Constant::Number(real), Class::Complex) => Some(Constant::Complex([part(real), 0])),
            (Constant::Complex(parts), Class::Complex) => Some(Constant::Complex(parts.map(part))),
            (Constant::Number(real) | Constant::Complex([real, _]), _) => Some(Constant::Number(part(real))),
            (Constant::Address { .. }, Class::Pointer | Class::Integer { bits: 64, .. })
            | (Constant::LabelDifference { .. }, Class::Integer { bits: 8 | 16 | 32 | 64, .. }) => Some(value),
            _ => None,
        }
    }

    fn binary_constant(&self, op: BinaryOp, ty: Type, left: Constant, right: Constant) -> Option<Constant> {
        use Constant::{Address, Complex, Number};
        let class = self.part_class(ty);
        let each = |[one, other]: [Option<u128>; 2]| Some(Complex([one?, other?]));
        match (op, left, right) {
            (_, Number(one), Number(other)) => fold::binary(op, class, one, other).map(Number),
            (_, Complex(one), Complex(other)) => fold::complex_binary(op, class, one, other).map(Complex),
            (BinaryOp::Mul | BinaryOp::Div, Complex(parts), Number(real))
            | (BinaryOp::Mul, Number(real), Complex(parts)) => {
                each(parts.map(|part| fold::binary(op, class, part, real)))
            }
            (_, Complex([one, imaginary]), Number(other))
            | (BinaryOp::Add, Number(one), Complex([other, imaginary])) => {
                each([fold::binary(op, class, one, other), Some(imaginary)])
            }
            (_, Number(real), Complex(other)) => fold::complex_binary(op, class, [real, 0], other).map(Complex),
            (BinaryOp::Sub, Address { .. }, Address { .. }) => match self.subtract_addresses(left, right)? {
                Number(bytes) => Some(Number(fold::wrap(class, bytes))),
                labels => Some(labels),
            },
            (BinaryOp::Add, address, Number(bytes)) | (BinaryOp::Add, Number(bytes), address) => {
                offset_by(address, bytes as i64)
            }
            (BinaryOp::Sub, address, Number(bytes)) => offset_by(address, (bytes as i64).wrapping_neg()),
            _ => None,
        }
    }

    fn subtract_addresses(&self, left: Constant, right: Constant) -> Option<Constant> {
        let (Constant::Address { base: one, addend: first }, Constant::Address { base: other, addend: second }) =
            (left, right)
        else {
            return None;
        };
        let bytes = first.wrapping_sub(second);
        let same = match (self.tree[one].kind, self.tree[other].kind) {
            (ExprKind::LabelAddress(left), ExprKind::LabelAddress(right)) => {
                return Some(Constant::LabelDifference { left, right, addend: bytes.try_into().ok()? });
            }
            (ExprKind::Global(one), ExprKind::Global(other)) => one == other,
            (ExprKind::String(one), ExprKind::String(other)) => {
                self.tree.strings[one.range()] == self.tree.strings[other.range()]
            }
            _ => false,
        };
        same.then_some(Constant::Number(bytes as u128))
    }

    fn compare_constants(&mut self, op: CompareOp, left: ExprId, right: ExprId, context: Context) -> Option<bool> {
        let (ty, wants_equal) = (self.type_of(left), op == CompareOp::Equal);
        let class = self.part_class(ty);
        match (self.evaluate_in(left, context)?, self.evaluate_in(right, context)?) {
            (Constant::Number(one), Constant::Number(other)) => Some(fold::compare(op, class, one, other)),
            (Constant::Complex(one), Constant::Complex(other)) => {
                Some((0..2).all(|part| fold::compare(CompareOp::Equal, class, one[part], other[part])) == wants_equal)
            }
            (address, Constant::Number(0)) | (Constant::Number(0), address)
                if wants_equal || op == CompareOp::NotEqual =>
            {
                Some(self.truth_of(address, ty)? != wants_equal)
            }
            (one, other) => match self.subtract_addresses(one, other)? {
                Constant::Number(bytes) => Some(fold::compare(op, self.unit.types.class(Type::LONG), bytes, 0)),
                _ => None,
            },
        }
    }

    /// The whole object in which a place lies, or the address that it is reached through, and the offset from there.
    fn locate(&mut self, mut place: ExprId, context: Context) -> Option<Constant> {
        let mut addend = 0i64;
        loop {
            match self.tree[place].kind {
                ExprKind::Member { base, field } => {
                    addend = addend.wrapping_add(self.unit.types.fields[field].offset as i64);
                    place = base;
                }
                ExprKind::ComplexPart { complex, imaginary } => {
                    addend += i64::from(imaginary) * self.unit.types.size_of(self.type_of(place)) as i64;
                    place = complex;
                }
                ExprKind::Deref(pointer) => return offset_by(self.evaluate_in(pointer, context)?, addend),
                _ => return Some(Constant::Address { base: place, addend }),
            }
        }
    }

    fn static_address(&mut self, place: ExprId, context: Context) -> Option<Constant> {
        let address = self.locate(place, context)?;
        let Constant::Address { base, .. } = address else { return Some(address) };
        match self.tree[base].kind {
            ExprKind::Global(id) => {
                (!self.unit.globals[id].flags.contains(GlobalFlags::THREAD_LOCAL)).then_some(address)
            }
            ExprKind::String(_) | ExprKind::LabelAddress(_) => Some(address),
            _ => None,
        }
    }

    fn read_scalar(&mut self, place: ExprId, context: Context) -> Option<Constant> {
        let (ty, bits) = (self.type_of(place), self.bit_field_of(place));
        let (types, size) = (&self.unit.types, self.unit.types.size_of(ty));
        let is_complex = types.class(ty) == Class::Complex;
        let mut elements = Vec::new();
        self.read_place(place, context, &mut elements)?;
        let mut parts = [0; 2];
        for element in elements.into_iter().filter(|element| element.bits == bits) {
            let class = self.class_of(element.value);
            if let ExprKind::String(bytes) = self.tree[element.value].kind {
                let number =
                    self.tree.strings[bytes.range()].iter().rev().fold(0, |high, &byte| high << 8 | u128::from(byte));
                return self
                    .unit
                    .types
                    .is_integer(ty)
                    .then(|| Constant::Number(fold::wrap(self.part_class(ty), number)));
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
        let end = start + if self.bit_field_of(place).is_some() { 1 } else { self.unit.types.size_of(ty) };
        let size = self.unit.types.size_of(self.type_of(base));
        for element in self.contents(base, context).filter(|_| end <= size)? {
            let (ty, position) = (self.type_of(element.value), self.position_of(place));
            let length = if element.bits.is_some() { 1 } else { self.unit.types.size_of(ty) };
            let (low, high) = (element.offset.max(start), (element.offset + length).min(end));
            let value = match self.tree[element.value].kind {
                _ if low >= high => continue,
                _ if high - low == length => element.value,
                ExprKind::String(bytes) => {
                    let part = List { start: bytes.start + (low - element.offset) as u32, len: (high - low) as u32 };
                    self.bytes_value(part, position)
                }
                _ => return None,
            };
            out.push(Element { offset: low - start, value, ..element });
        }
        Some(())
    }

    /// The constant elements of a whole object.
    fn contents(&mut self, object: ExprId, context: Context) -> Option<Vec<Element>> {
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
                return Some(constants);
            }
            ExprKind::Global(id) if self.unit.globals[id].name.is_none() && context.reads_const => {
                let literal = self.tree.statics.iter().rfind(|definition| definition.global == id)?;
                return Some(self.tree.elements[literal.elements.range()].to_vec());
            }
            ExprKind::Global(id) if !self.unit.globals[id].flags.contains(GlobalFlags::WEAK) => Object::Global(id),
            ExprKind::Local(id) => Object::Local(id),
            _ => return None,
        };
        let known = self.known_objects.get(known).filter(|known| known.is_constexpr || context.reads_const)?;
        let elements = known.elements.clone().into_iter().map(|KnownElement { offset, bits, ty, value }| {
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
        self.constant_elements_in(element, Context { depth: 0, reads_const: true }, out)
    }

    fn constant_elements_in(&mut self, element: Element, outer: Context, out: &mut Vec<Element>) -> Option<()> {
        let context = Context { depth: Some(outer.depth + 1).filter(|&depth| depth < DEEPEST)?, ..outer };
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
        let number = self.number_in(place, Context { depth: 0, reads_const: false })?;
        let ty = if self.bit_field_of(place).is_some() { self.promoted_type(place) } else { self.type_of(place) };
        Some(self.folded(number, ty, self.position_of(place)))
    }
}

fn offset_by(address: Constant, bytes: i64) -> Option<Constant> {
    match address {
        Constant::Number(number) => Some(Constant::Number((number as u64).wrapping_add_signed(bytes).into())),
        Constant::Address { base, addend } => Some(Constant::Address { base, addend: addend.wrapping_add(bytes) }),
        Constant::LabelDifference { left, right, addend } => {
            Some(Constant::LabelDifference { left, right, addend: addend.checked_add(bytes.try_into().ok()?)? })
        }
        Constant::Complex(_) => None,
    }
}
