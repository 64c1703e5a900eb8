//! C's types as the calling convention sees them.

use mcc_middle::abi::{Layout, Members};
use mcc_middle::ir;

use super::{Class, FloatFormat, Length, MemberDeclaration, Type, TypeKind, Types};

impl FloatFormat {
    pub fn ir_type(self) -> ir::Type {
        match self {
            FloatFormat::Brain => ir::Type::BF16,
            FloatFormat::Half => ir::Type::F16,
            FloatFormat::Single => ir::Type::F32,
            FloatFormat::Double => ir::Type::F64,
            FloatFormat::Quad => ir::Type::F128,
        }
    }
}

impl Types {
    /// How a result of this type travels.
    #[inline]
    pub fn layout(&self, ty: Type) -> Layout {
        match self.class(ty) {
            Class::Integer { bits, signed } => Layout::Integer { bits, signed },
            Class::Pointer | Class::Array | Class::Function => Layout::Pointer,
            Class::Float(format) => Layout::Simd(format.ir_type()),
            Class::Void | Class::Error => Layout::Void,
            Class::Complex | Class::Vector | Class::Record => self.compound_layout(self.plain(ty)),
        }
    }

    #[inline(never)]
    fn compound_layout(&self, ty: Type) -> Layout {
        let size = self.size_of(ty);
        match self.kind(ty) {
            TypeKind::Complex(part) => Layout::complex(self.layout(part)),
            TypeKind::Vector { element, .. } => {
                let lane = match self.class(element) {
                    Class::Float(format) => format.ir_type(),
                    _ => ir::Type::integer(self.size_of(element) as u32).unwrap_or(ir::Type::I64),
                };
                Layout::vector(lane, size)
            }
            TypeKind::Record(id) => {
                let record = &self.records[id];
                Layout::record(size, self.align_of(ty), record.natural_align, record.members)
            }
            kind => unreachable!("{kind:?} is scalar"),
        }
    }

    /// The type as which an argument travels: its own, or for a transparent union that of the first member.
    #[inline]
    pub fn passed_as(&self, ty: Type) -> Type {
        let first = self.record(ty).filter(|record| record.transparent).and_then(|record| record.fields().next());
        first.map(|field| self.fields[field].ty).filter(|&member| self.class(member) != Class::Array).unwrap_or(ty)
    }

    /// What decides whether a record with these members is a homogeneous aggregate.
    pub(super) fn summarize(&self, members: &[MemberDeclaration], is_union: bool) -> Members {
        let mut summary = Members::None;
        for member in members {
            let next = match member.width {
                Some(0) => Members::None,
                Some(_) => Members::Mixed,
                None => self.members_of(member.ty),
            };
            summary = if is_union { summary.overlaid_with(next) } else { summary.followed_by(next) };
            if summary == Members::Mixed {
                break;
            }
        }
        summary
    }

    fn members_of(&self, mut ty: Type) -> Members {
        let mut count = 1u64;
        while let TypeKind::Array { element, length } = self.kind(ty) {
            count = count.saturating_mul(if let Length::Known(length) = length { length } else { 0 });
            ty = element;
        }
        self.layout(ty).members().repeated(count)
    }
}
