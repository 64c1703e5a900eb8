//! Checks of null and misaligned pointers (C17 6.5.3.2p4) and of indices (6.5.6p8).
//!
//! An address that is only computed may be null, misaligned or one past the end. So evaluation carries along whether the
//! object is `accessed`, down through members and elements to the pointer that they all start from.

use mcc_middle::Position;

use crate::lower::prelude::*;
use crate::options::Checks;
use crate::types::Length;

impl Body<'_> {
    /// The address of what an [`ExprKind::Deref`] of `pointer` reads or writes.
    #[inline]
    pub(in crate::lower) fn dereference(&mut self, object: ExprId, pointer: ExprId) -> Pointer {
        if self.is_sanitized() { self.checked_address(object, true) } else { self.pointer(pointer) }
    }

    pub(in crate::lower) fn checked_pointer(&mut self, id: ExprId, accessed: bool) -> Pointer {
        if self.stack.is_low() {
            return self.on_new_stack(|this| this.checked_pointer(id, accessed));
        }
        let Expr { kind, ty, position } = self.tree[id];
        match kind {
            ExprKind::AddressOf(object) => self.checked_address(object, accessed),
            ExprKind::PointerAdd { pointer, index, subtract } => {
                let array = self.decayed(pointer);
                let base = self.checked_pointer(pointer, accessed && array.is_some());
                let index = self.scalar(index);
                match array {
                    Some(array) => {
                        let index = if subtract { self.build.unary(ir::UnaryOp::Negate, I64, index) } else { index };
                        self.check_index(array, index, accessed, position);
                    }
                    None if accessed => self.check_null(base, self.pointee(ty), position),
                    None => {}
                }
                self.index(base, index, self.pointee(ty), subtract)
            }
            _ => self.pointer(id),
        }
    }

    fn checked_address(&mut self, id: ExprId, accessed: bool) -> Pointer {
        if self.stack.is_low() {
            return self.on_new_stack(|this| this.checked_address(id, accessed));
        }
        let Expr { kind, ty, position } = self.tree[id];
        match kind {
            ExprKind::Deref(pointer) => {
                let accessed = accessed && !matches!(self.types.class(ty), Class::Void | Class::Function);
                let address = self.checked_pointer(pointer, accessed);
                // A part of an object is as sound as the whole, even in a packed record.
                match self.tree[pointer].kind {
                    _ if !accessed => {}
                    ExprKind::AddressOf(_) => {}
                    ExprKind::PointerAdd { pointer, .. } if self.decayed(pointer).is_some() => {}
                    ExprKind::PointerAdd { .. } => self.check_alignment(address, ty, position),
                    _ => {
                        self.check_null(address, ty, position);
                        self.check_alignment(address, ty, position);
                    }
                }
                address
            }
            ExprKind::Member { base, field } if self.types.fields[field].bits.is_none() => {
                self.checked_address(base, accessed).plus(self.types.fields[field].offset as i64)
            }
            _ => self.object_address(id),
        }
    }

    /// The array whose first element the pointer points to.
    fn decayed(&self, pointer: ExprId) -> Option<ExprId> {
        let ExprKind::AddressOf(array) = self.tree[pointer].kind else { return None };
        let TypeKind::Array { element, .. } = self.types.kind(self.tree[array].ty) else { return None };
        (self.pointee(self.tree[pointer].ty).unqualified() == element).then_some(array)
    }

    /// Whether an array ends a record that is reached through a pointer. Programs allocate more room behind those.
    fn may_be_flexible(&self, array: ExprId) -> bool {
        let mut id = array;
        while let ExprKind::Member { base, field } = self.tree[id].kind {
            let record = &self.types.records[self.types.fields[field].parent];
            if !record.is_union && record.fields().next_back() != Some(field) {
                return false;
            }
            id = base;
        }
        let ExprKind::Deref(pointer) = self.tree[id].kind else { return false };
        let is_element =
            matches!(self.tree[pointer].kind, ExprKind::PointerAdd { pointer, .. } if self.decayed(pointer).is_some());
        id != array && !is_element
    }

    fn check_index(&mut self, array: ExprId, index: Operand, accessed: bool, position: Position) {
        let ty = self.tree[array].ty;
        let length = match self.types.kind(ty) {
            _ if !self.options.checks.contains(Checks::BOUNDS) || self.may_be_flexible(array) => return,
            // An array without elements marks a place.
            TypeKind::Array { length: Length::Known(length @ 1..), .. } => self.build.integer(I64, length as i64),
            TypeKind::Array { length: Length::Variable(local), .. } => {
                let place = self.local(local);
                self.load(place, Type::SIZE).operand()
            }
            _ => return,
        };
        let condition = if accessed { Condition::UnsignedGreaterEqual } else { Condition::UnsignedGreater };
        let fails = self.build.compare(condition, I64, index, length);
        self.stop_if(fails, position, &[(index.into(), Type::LONG), (length.into(), Type::SIZE)], |this| {
            format!("index {{}} out of bounds for type `{}`, which has {{}} elements", this.spell(ty))
        });
    }

    fn check_null(&mut self, pointer: Pointer, ty: Type, position: Position) {
        if self.options.checks.contains(Checks::NULL) {
            let address = self.build.address(pointer);
            let fails = self.build.compare(Condition::Equal, I64, address, Operand::ZERO);
            self.stop_if(fails, position, &[], |this| format!("access through a null pointer to `{}`", this.spell(ty)));
        }
    }

    fn check_alignment(&mut self, pointer: Pointer, ty: Type, position: Position) {
        let align = self.types.align_of(ty);
        if self.options.checks.contains(Checks::ALIGNMENT) && align > 1 {
            let address = self.build.address(pointer);
            let excess = self.build.binary_with(Op::And, I64, address, i64::from(align) - 1);
            let fails = self.build.compare(Condition::NotEqual, I64, excess, Operand::ZERO);
            self.stop_if(fails, position, &[(address.into(), Type::VOID_POINTER)], |this| {
                format!(
                    "access to misaligned address {{}} for type `{}`, which requires {align}-byte alignment",
                    this.spell(ty)
                )
            });
        }
    }
}
