//! Replaces a load by what a recent load or store of the same place already has, and computes addresses once.
//!
//! Only the last few accesses on a straight path are searched: a label, a call or a volatile access forgets them all.
//! Two places are known to differ only if their addresses are alike and their offsets apart, or if they lie in different
//! slots. C's types play no part.

use cranelift_entity::EntityRef;
use mcc_middle::ir::{Access, BinaryOp, Conversion, Function, Inst, Operand, OperandKind, Type, Value};

const ACCESSES_SEARCHED: usize = 12;
const DEEPEST_ADDRESS: u32 = 4;

#[derive(Clone, Copy)]
struct MemoryAccess {
    inst: u32,
    address: Operand,
    offset: i32,
    memory: Type,
    is_store: bool,
}

impl MemoryAccess {
    fn overlaps_in_offset(&self, other: &MemoryAccess) -> bool {
        let distance = i64::from(other.offset) - i64::from(self.offset);
        distance < self.memory.bytes().into() && -distance < other.memory.bytes().into()
    }
}

#[derive(Default)]
pub(super) struct Reloads {
    recent: Vec<MemoryAccess>,
    /// For each variable, the index after its last `Set` so far; zero if there was none.
    set_before: Vec<u32>,
}

impl Reloads {
    #[inline(never)]
    pub fn remove(&mut self, function: &mut Function) {
        self.recent.clear();
        self.set_before.clear();
        self.set_before.resize(function.variables.len(), 0);
        for inst in 0..function.insts.len() as u32 {
            match function.insts[Value::from_u32(inst)] {
                Inst::Load { ty, memory, flags, address, offset } if !flags.contains(Access::VOLATILE) => {
                    let address = self.share_address(function, inst, address, offset);
                    let load = MemoryAccess { inst, address, offset, memory, is_store: false };
                    match self.find(function, &load).and_then(|earlier| self.reuse(function, earlier, ty, flags)) {
                        Some(replacement) => function.insts[Value::from_u32(inst)] = replacement,
                        None => self.recent.push(load),
                    }
                }
                Inst::Store { memory, flags, address, offset, .. } if !flags.contains(Access::VOLATILE) => {
                    let address = self.share_address(function, inst, address, offset);
                    self.recent.push(MemoryAccess { inst, address, offset, memory, is_store: true });
                }
                Inst::Set { variable, .. } => self.set_before[variable.index()] = inst + 1,
                Inst::Load { .. }
                | Inst::Store { .. }
                | Inst::Label(_)
                | Inst::Call(_)
                | Inst::Intrinsic { .. }
                | Inst::Assembly(_) => self.recent.clear(),
                _ => {}
            }
        }
    }

    fn searched(&self) -> &[MemoryAccess] {
        &self.recent[self.recent.len().saturating_sub(ACCESSES_SEARCHED)..]
    }

    /// Gives an access the address of an earlier one, where that is the same sum and no addressing mode could form it.
    #[inline]
    fn share_address(&self, function: &mut Function, inst: u32, address: Operand, offset: i32) -> Operand {
        let Inst::Binary { op: BinaryOp::Add, left, right, .. } = definition(function, address) else { return address };
        let is_plain_index = matches!(left.kind(), OperandKind::Variable(_))
            && !matches!(definition(function, right), Inst::Binary { op: BinaryOp::Mul, .. });
        let earlier = self.searched().iter().rev().find(|earlier| {
            !(is_plain_index && (offset == 0 || earlier.offset == 0))
                && matches!(definition(function, earlier.address), Inst::Binary { .. })
                && self.are_equal(function, [earlier.address, address], earlier.inst, DEEPEST_ADDRESS)
        });
        let Some(earlier) = earlier else { return address };
        if let Inst::Load { address, .. } | Inst::Store { address, .. } = &mut function.insts[Value::from_u32(inst)] {
            *address = earlier.address;
        }
        earlier.address
    }

    /// The latest access to the same place, unless a store since then may have changed it.
    #[inline]
    fn find(&self, function: &Function, load: &MemoryAccess) -> Option<&MemoryAccess> {
        let searched = self.searched();
        let has_same_base = |earlier: &MemoryAccess| {
            self.are_equal(function, [earlier.address, load.address], earlier.inst, DEEPEST_ADDRESS)
        };
        let found = searched.iter().rposition(|earlier| {
            (earlier.offset, earlier.memory) == (load.offset, load.memory) && has_same_base(earlier)
        })?;
        let is_elsewhere = |store: &MemoryAccess| match (store.address.kind(), load.address.kind()) {
            (OperandKind::Slot(one), OperandKind::Slot(other)) if one != other => true,
            _ => !store.overlaps_in_offset(load) && has_same_base(store),
        };
        searched[found + 1..].iter().all(|since| !since.is_store || is_elsewhere(since)).then(|| &searched[found])
    }

    /// Whether two operands are sure to be equal, where neither was read before instruction `since`.
    fn are_equal(&self, function: &Function, [one, other]: [Operand; 2], since: u32, depth: u32) -> bool {
        if one == other {
            return self.is_unchanged(one, since);
        }
        let Some(depth) = depth.checked_sub(1) else { return false };
        let read_at =
            |operand: Operand| if let OperandKind::Value(value) = operand.kind() { value.as_u32() } else { since };
        let equal = |operands| self.are_equal(function, operands, since.min(read_at(one)).min(read_at(other)), depth);
        // A copy may drop the upper half, but then its user reads only the lower one.
        match (definition(function, one), definition(function, other)) {
            (Inst::Copy { value, .. }, _) => equal([value, other]),
            (_, Inst::Copy { value, .. }) => equal([one, value]),
            (Inst::Binary { op, ty, left, right }, Inst::Binary { op: op2, ty: ty2, left: left2, right: right2 }) => {
                (op, ty) == (op2, ty2) && equal([left, left2]) && equal([right, right2])
            }
            (
                Inst::Convert { conversion, from, to, value },
                Inst::Convert { conversion: conversion2, from: from2, to: to2, value: value2 },
            ) => (conversion, from, to) == (conversion2, from2, to2) && equal([value, value2]),
            _ => false,
        }
    }

    fn is_unchanged(&self, operand: Operand, since: u32) -> bool {
        !matches!(operand.kind(), OperandKind::Variable(variable) if self.set_before[variable.index()] > since)
    }

    /// The instruction that yields a load's value, given an earlier access of the same size.
    fn reuse(&self, function: &Function, earlier: &MemoryAccess, ty: Type, flags: Access) -> Option<Inst> {
        let (memory, loaded) = (earlier.memory, Value::from_u32(earlier.inst));
        let (value, is_extended) = match function.insts[loaded] {
            Inst::Load { ty: had, flags: how, .. } => {
                let is_extended =
                    had.bytes() >= ty.bytes() && how.contains(Access::SIGNED) == flags.contains(Access::SIGNED);
                (loaded.into(), is_extended)
            }
            // Extending what was stored would cost as much as loading it.
            Inst::Store { value, .. } if memory == memory.widened() && self.is_unchanged(value, earlier.inst) => {
                (value, false)
            }
            _ => return None,
        };
        let value = self.holder_of(function, value);
        let conversion = if flags.contains(Access::SIGNED) { Conversion::SignExtend } else { Conversion::ZeroExtend };
        Some(match is_extended || ty == memory {
            true => Inst::Copy { ty, value },
            false => Inst::Convert { conversion, from: memory, to: ty, value },
        })
    }

    /// A variable that took the value at once and still has it, which spares the value a register of its own.
    fn holder_of(&self, function: &Function, operand: Operand) -> Operand {
        if let OperandKind::Value(value) = operand.kind()
            && let Inst::Set { variable, value: assigned } = function.insts[Value::new(value.index() + 1)]
            && assigned == operand
            && self.set_before[variable.index()] == value.as_u32() + 2
            && function.type_of(&function.insts[value]) == Some(function.variables[variable].ty)
        {
            return variable.into();
        }
        operand
    }
}

/// `Nop` for an operand that is no value.
#[inline]
fn definition(function: &Function, operand: Operand) -> Inst {
    match operand.kind() {
        OperandKind::Value(value) => function.insts[value],
        _ => Inst::Nop,
    }
}
