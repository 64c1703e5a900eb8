//! `__builtin_object_size`: how many bytes lie at and after a pointer, as far as its expression shows.

use super::super::prelude::*;

/// How many steps of an expression are followed.
const MAX_DEPTH: u32 = 64;

#[derive(Clone, Copy, Default)]
pub(in crate::lower) struct Extent {
    /// To the end of the whole object.
    whole: Option<i64>,
    /// To the end of the innermost member.
    member: Option<i64>,
    /// The pointer has been cast, so its type says nothing of where the object ends.
    is_cast: bool,
}

impl Extent {
    pub fn bytes(self, of_member: bool) -> Option<i64> {
        self.member.filter(|_| of_member).or(self.whole).map(|bytes| bytes.max(0))
    }

    fn advanced(self, bytes: i64) -> Extent {
        let advance = |left: Option<i64>| left?.checked_sub(bytes);
        Extent { whole: advance(self.whole), member: advance(self.member), ..self }
    }
}

impl Body<'_> {
    pub(in crate::lower) fn extent(&self, pointer: ExprId) -> Option<Extent> {
        self.pointer_extent(pointer, MAX_DEPTH)
    }

    fn pointer_extent(&self, id: ExprId, depth: u32) -> Option<Extent> {
        let (expr, depth) = (&self.tree[id], depth.checked_sub(1)?);
        match expr.kind {
            _ if self.types.class(expr.ty) != Class::Pointer => None,
            ExprKind::AddressOf(object) => self.object_extent(object, depth),
            ExprKind::Convert(inner) => Some(Extent { is_cast: true, ..self.pointer_extent(inner, depth)? }),
            ExprKind::PointerAdd { pointer, index, subtract } => {
                let ExprKind::Int(index) = self.tree[index].kind else { return None };
                let element = self.pointee(expr.ty);
                let stride = if self.types.class(element) == Class::Void { 1 } else { self.size(element) };
                let bytes = index.checked_mul(if subtract { -stride } else { stride }).filter(|_| stride != 0)?;
                Some(self.pointer_extent(pointer, depth)?.advanced(bytes))
            }
            ExprKind::Local(local) => {
                let extents = &self.frame.inline_call.as_ref()?.extents;
                extents.iter().find(|(parameter, _)| *parameter == local).map(|&(_, extent)| extent)
            }
            _ => None,
        }
    }

    fn object_extent(&self, id: ExprId, depth: u32) -> Option<Extent> {
        let (expr, depth) = (&self.tree[id], depth.checked_sub(1)?);
        let size = Some(self.size(expr.ty)).filter(|&size| size != 0);
        match expr.kind {
            ExprKind::Global(_) if self.types.record(expr.ty).is_some_and(|record| record.has_flexible_array) => None,
            ExprKind::Local(_) | ExprKind::Global(_) | ExprKind::String(_) | ExprKind::CompoundLiteral { .. } => {
                Some(Extent { whole: Some(size?), ..Extent::default() })
            }
            ExprKind::Deref(pointer) => self.pointer_extent(pointer, depth),
            ExprKind::Member { base, field } => {
                let outer = self.object_extent(base, depth).unwrap_or_default();
                let record = &self.types.records[self.types.fields[field].parent];
                // A record's last member may have been given more room than its type has.
                let may_grow = (outer.is_cast || outer.whole.is_none() && outer.member.is_none())
                    && matches!(self.types.class(expr.ty), Class::Array | Class::Record)
                    && (record.is_union || record.fields().next_back() == Some(field));
                Some(Extent {
                    member: size.filter(|_| !may_grow),
                    is_cast: may_grow,
                    ..outer.advanced(self.types.fields[field].offset as i64)
                })
            }
            _ => None,
        }
    }
}
