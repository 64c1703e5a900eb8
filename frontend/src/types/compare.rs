//! Compatible and composite types (C17 6.2.7).

use smallvec::SmallVec;

use super::{Class, FloatKind, FunctionType, Length, Type, TypeKind, Types};

impl Types {
    pub fn compatible(&self, mut left: Type, mut right: Type) -> bool {
        loop {
            if left == right || left.unqualified() == Type::ERROR || right.unqualified() == Type::ERROR {
                return true;
            }
            if left.qualifiers() != right.qualifiers() {
                return false;
            }
            (left, right) = match (self.kind(left), self.kind(right)) {
                (TypeKind::Pointer(left), TypeKind::Pointer(right)) => (left, right),
                (TypeKind::Array { element: left, length: one }, TypeKind::Array { element: right, length: other }) => {
                    if matches!((one, other), (Length::Known(one), Length::Known(other)) if one != other) {
                        return false;
                    }
                    (left, right)
                }
                (TypeKind::Function(left), TypeKind::Function(right)) => {
                    let (left, right) = (self.functions[left], self.functions[right]);
                    if !self.parameters_compatible(left, right) {
                        return false;
                    }
                    (left.result, right.result)
                }
                (TypeKind::Enum(one), TypeKind::Enum(other)) => return one == other,
                _ => return self.underlying(left) == self.underlying(right),
            };
        }
    }

    /// Whether a second definition of a tag repeats the first (C23 6.7.3.4p1).
    pub fn same_definition(&self, first: Type, second: Type) -> bool {
        match (self.kind(first), self.kind(second)) {
            (TypeKind::Enum(one), TypeKind::Enum(other)) => {
                self.enums[one].enumerators == self.enums[other].enumerators
            }
            (TypeKind::Record(one), TypeKind::Record(other)) => {
                let (ours, theirs) = (self.records[one].fields(), self.records[other].fields());
                ours.len() == theirs.len()
                    && ours.zip(theirs).map(|(one, other)| (self.fields[one], self.fields[other])).all(
                        |(one, other)| {
                            let anonymous = one.name.is_none() && self.same_definition(one.ty, other.ty);
                            (one.name, one.offset, one.bits) == (other.name, other.offset, other.bits)
                                && (anonymous || self.compatible(one.ty, other.ty))
                        },
                    )
            }
            _ => false,
        }
    }

    /// C17 6.7.6.3p15.
    fn parameters_compatible(&self, left: FunctionType, right: FunctionType) -> bool {
        if left.prototyped && right.prototyped {
            let (ours, theirs) = (self.parameters(left), self.parameters(right));
            let agree = |(&one, &other)| {
                self.compatible(one, other) || self.is_passed_as(one, other) || self.is_passed_as(other, one)
            };
            return left.variadic == right.variadic && ours.len() == theirs.len() && ours.iter().zip(theirs).all(agree);
        }
        let prototype = if left.prototyped { left } else { right };
        !prototype.prototyped
            || !prototype.variadic && self.parameters(prototype).iter().all(|&ty| self.survives_promotion(ty))
    }

    /// Whether `union` is transparent and has a member of type `member`.
    fn is_passed_as(&self, union: Type, member: Type) -> bool {
        self.record(union).is_some_and(|record| {
            record.transparent && record.fields().any(|id| self.compatible(self.fields[id].ty.unqualified(), member))
        })
    }

    /// Whether the default argument promotions leave the type as it is.
    pub fn survives_promotion(&self, ty: Type) -> bool {
        match (self.kind(ty), self.class(ty)) {
            (TypeKind::BitInt { .. }, _) => true,
            (TypeKind::Float(kind), _) => !matches!(kind, FloatKind::Float | FloatKind::StorageHalf),
            (_, Class::Integer { bits, .. }) => bits >= 32,
            _ => true,
        }
    }

    /// The type with all that either of two compatible types says.
    pub fn composite(&mut self, left: Type, right: Type) -> Type {
        if left == right {
            return left;
        }
        let merged = match (self.kind(left), self.kind(right)) {
            (TypeKind::Error, _) => return right,
            (TypeKind::Pointer(one), TypeKind::Pointer(other)) => {
                let pointee = self.composite(one, other);
                self.pointer_to(pointee)
            }
            (TypeKind::Array { element: one, length: first }, TypeKind::Array { element: other, length: second }) => {
                let length = match (first, second) {
                    (Length::Known(_), _) => first,
                    (_, Length::Known(_)) | (Length::Unknown | Length::Unspecified, _) => second,
                    _ => first,
                };
                let element = self.composite(one, other);
                if (element, length) == (one, first) {
                    return left;
                }
                self.array_of(element, length)
            }
            (TypeKind::Function(one), TypeKind::Function(other)) => {
                return self.composite_function((left, self.functions[one]), (right, self.functions[other]));
            }
            _ => return left,
        };
        merged.with(left.qualifiers())
    }

    fn composite_function(&mut self, left: (Type, FunctionType), right: (Type, FunctionType)) -> Type {
        let ((known, fuller), (_, other)) =
            if right.1.prototyped && !left.1.prototyped { (right, left) } else { (left, right) };
        let result = self.composite(fuller.result, other.result);
        let mut parameters = SmallVec::<[Type; 8]>::from_slice(self.parameters(fuller));
        if other.prototyped {
            for (parameter, index) in parameters.iter_mut().zip(other.parameters.range()) {
                *parameter = self.composite(*parameter, self.parameters[index]);
            }
        }
        if result == fuller.result && parameters[..] == *self.parameters(fuller) {
            return known;
        }
        self.function_returning(result, &parameters, fuller.variadic, fuller.prototyped)
    }
}
