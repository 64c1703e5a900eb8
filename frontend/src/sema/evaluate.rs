//! Constant expressions beyond folded arithmetic: addresses and complex values (C17 6.6).

use super::{Sema, errors, fold};
use crate::tree::{BinaryOp, CompareOp, ExprId, ExprKind, GlobalFlags, LabelId, UnaryOp};
use crate::types::{Class, Type};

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

#[derive(Clone, Copy)]
pub struct Context {
    depth: u32,
    /// Whether objects that are merely `const` may be read.
    pub reads_const: bool,
}

impl Context {
    pub const STRICT: Context = Context { depth: 0, reads_const: false };
    pub const INITIALIZER: Context = Context { depth: 0, reads_const: true };

    pub fn deeper(self) -> Option<Context> {
        (self.depth < DEEPEST).then_some(Context { depth: self.depth + 1, ..self })
    }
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
        match self.evaluate_in(value, Context::STRICT)? {
            Constant::Number(number) => Some(number as i128),
            _ => None,
        }
    }

    /// As [`Sema::evaluate`], without reading any object.
    pub(super) fn evaluate_strictly(&mut self, value: ExprId) -> Option<Constant> {
        self.evaluate_in(value, Context::STRICT)
    }

    /// The value of a scalar that may initialise a static object.
    pub(super) fn evaluate(&mut self, value: ExprId) -> Option<Constant> {
        self.evaluate_in(value, Context::INITIALIZER)
    }

    pub(super) fn evaluate_in(&mut self, expr: ExprId, outer: Context) -> Option<Constant> {
        if let Some(number) = self.folded_value(expr) {
            return Some(Constant::Number(number));
        }
        let context = outer.deeper()?;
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

    pub(super) fn number_in(&mut self, expr: ExprId, context: Context) -> Option<u128> {
        if let Constant::Number(number) = self.evaluate_in(expr, context)? { Some(number) } else { None }
    }

    pub(super) fn part_class(&self, ty: Type) -> Class {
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
            // C17 G.5.2: a real operand has no imaginary zero to subtract from.
            (BinaryOp::Sub, Number(real), Complex([other, imaginary])) => {
                each([fold::binary(op, class, real, other), Some(fold::unary(UnaryOp::Negate, class, imaginary))])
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
            (Constant::Address { base: one, addend: 0 }, Constant::Address { base: other, addend: 0 })
                if op.is_equality() && self.are_distinct_objects(one, other) =>
            {
                Some(!wants_equal)
            }
            (one, other) => match self.subtract_addresses(one, other)? {
                Constant::Number(bytes) => Some(fold::compare(op, self.unit.types.class(Type::LONG), bytes, 0)),
                _ => None,
            },
        }
    }

    /// Whether these name two objects or functions that no alias or label can make the same.
    fn are_distinct_objects(&self, one: ExprId, other: ExprId) -> bool {
        let is_plain = |id| {
            let global = &self.unit.globals[id];
            !global.flags.contains(GlobalFlags::WEAK) && global.rare.is_none()
        };
        matches!((self.tree[one].kind, self.tree[other].kind), (ExprKind::Global(one), ExprKind::Global(other))
            if one != other && is_plain(one) && is_plain(other) && self.globals.aliases.is_empty())
    }

    /// The whole object in which a place lies, or the address that it is reached through, and the offset from there.
    pub(super) fn locate(&mut self, mut place: ExprId, context: Context) -> Option<Constant> {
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
