//! What optimised code carries from one root to the next, as long as no other path joins: copies of names that live in
//! memory, and caller-saved registers that stay in memory from one call to the next.

use mcc_middle::ir::{FunctionFlags, Inst, Value};

use super::Selector;
use crate::Error;
use crate::analysis::{Name, Root, RootKind, results_after};
use crate::debug::Stretch;
use crate::registers::RegisterSet;

/// Bounds the search for the next call.
const FARTHEST_CALL: usize = 12;

/// The caller-saved registers that hold names across calls.
#[derive(Clone, Copy, Default)]
pub struct Saves {
    /// Those whose place in the frame is up to date.
    pub stored: RegisterSet,
    /// Those among them that were not loaded back, since nothing reads them before the next call.
    pub absent: RegisterSet,
}

impl Selector<'_> {
    #[inline]
    pub(super) fn forget_straight_code(&mut self) {
        self.saves = Saves::default();
        self.sink.copies.forget(RegisterSet::TEMPORARIES);
    }

    #[inline(never)]
    pub(super) fn optimized_root(&mut self, root: Root) -> Result<(), Error> {
        let is_plain = is_plain(&self.insts[root.inst as usize]);
        self.sink.copies.are_allowed = is_plain;
        if !is_plain {
            self.sink.copies.forget(RegisterSet::TEMPORARIES);
        }
        let (start, earlier, absent) =
            (4 * self.sink.buffer.len(), self.sink.buffer.stretches.len(), self.saves.absent);
        self.root(root)?;
        self.sink.copies.are_allowed = false;
        if !self.saves.stored.is_empty() {
            self.saves.stored = self.saves.stored - self.registers_written(root);
        }
        let (code, inst) = (start..4 * self.sink.buffer.len(), Value::from_u32(root.inst));
        // A jump that was replaced by a copy of its target has no code of its own.
        if self.options.debug_info && !code.is_empty() && self.sink.buffer.stretches.len() == earlier {
            self.sink.buffer.stretches.push(Stretch {
                code,
                inst,
                position: root.position,
                region: self.region,
                absent,
            });
        }
        Ok(())
    }

    fn registers_written(&self, root: Root) -> RegisterSet {
        let own = match self.insts[root.inst as usize] {
            Inst::Set { variable, .. } => self.sink.registers_of(Name::from(variable).into()),
            _ => self.home_of(Value::from_u32(root.inst).into()),
        };
        results_after(self.insts, root.inst)
            .fold(own, |all, (result, ..)| all | self.home_of(Value::from_u32(result).into()))
    }

    /// Notes that a call has stored `kept`. Returns those of them that must be loaded back.
    #[inline]
    pub(super) fn needed_after(&mut self, call: Root, kept: RegisterSet) -> RegisterSet {
        if !kept.is_empty() && self.function.flags.contains(FunctionFlags::OPTIMIZED) && !self.frame.is_per_call {
            self.saves = Saves { stored: kept, absent: self.idle_until_next_call(call, kept).unwrap_or_default() };
        } else {
            self.saves = Saves::default();
        }
        kept - self.saves.absent
    }

    fn idle_until_next_call(&self, call: Root, mut idle: RegisterSet) -> Option<RegisterSet> {
        let block = &self.flow.blocks[self.block as usize];
        let roots = &self.trees.roots[block.roots.start as usize..block.roots.end as usize];
        let later = roots[..roots.partition_point(|root| root.position > call.position)].iter().rev();
        let has_code = |root: &&Root| {
            root.kind == RootKind::Instruction && !matches!(self.insts[root.inst as usize], Inst::Location(_))
        };
        for &root in later.filter(has_code).take(FARTHEST_CALL) {
            let inst = &self.insts[root.inst as usize];
            self.function.for_each_untyped_operand(inst, |operand| idle = idle - self.registers_read(operand));
            match inst {
                Inst::Call(_) => return Some(idle & self.homes.occupied_at(root.position + 1)),
                _ if is_plain(inst) => idle = idle - self.registers_written(root),
                _ => break,
            }
        }
        None
    }
}

/// Whether the code for an instruction gets all its registers from the sink, and binds no label that another path reaches.
fn is_plain(inst: &Inst) -> bool {
    use Inst::*;
    match inst {
        Intrinsic { op, .. } => matches!(op, mcc_middle::ir::Intrinsic::AddPair { .. }),
        _ => !matches!(inst, Call(_) | Assembly(_) | ThreadLocal { .. }) && !inst.ends_path(),
    }
}
