//! Keeps the locals of a function readable by a debugger throughout their blocks.
//!
//! They are still given registers: each is merely live from the first position of its block to the last.

use std::ops::Range;

use cranelift_entity::EntityRef;
use mcc_middle::debug::{Block, Storage};
use mcc_middle::ir::{Function, Inst, Variable};

use super::{Names, Trees};
use crate::registers::{Register, RegisterSet};

#[derive(Default)]
pub(super) struct Watch {
    /// By source block.
    extents: Vec<Range<u32>>,
}

impl Watch {
    pub fn keep_locals(&mut self, function: &Function, names: &mut Names, trees: &mut Trees) {
        // The epilogue runs here. A debugger stops before it, when the result is already in its registers.
        let last = trees.end_position;
        let results = (0..function.result.count).map(|element| Register::of_result(function.result.element, element));
        trees.clobbers.push((last, results.fold(RegisterSet::EMPTY, |set, register| set | register.into())));

        self.measure(function, trees, last);
        for local in &function.debug.locals {
            let mut keep = |variable: Variable| {
                names.add_range(variable.into(), self.extents[local.block.index()].clone());
                let data = &mut names[variable.into()];
                (data.is_read, data.is_watched) = (true, true);
            };
            match local.storage {
                Storage::Variable(variable) | Storage::Indirect(variable, _) => keep(variable),
                Storage::Pair { low, high, .. } => [low, high].into_iter().for_each(keep),
                Storage::Slot(slot, _) => trees.slot_is_used[slot.index()] = true,
                Storage::None | Storage::Static(_) | Storage::Argument { .. } => {}
            }
        }
    }

    fn measure(&mut self, function: &Function, trees: &Trees, last: u32) {
        self.extents.clear();
        self.extents.resize(function.debug.blocks.len(), Range { start: u32::MAX, end: 0 });
        let mut end = last;
        for root in &trees.roots {
            if let Inst::Location(point) = function.insts.as_values_slice()[root.inst as usize] {
                self.cover(point.block, root.position..end);
                end = root.position;
            }
        }
        for (block, data) in function.debug.blocks.iter().rev() {
            self.cover(data.parent, self.extents[block.index()].clone());
        }
        self.extents[0] = trees.first_position..last + 1;
    }

    fn cover(&mut self, block: Block, positions: Range<u32>) {
        let extent = &mut self.extents[block.index()];
        *extent = extent.start.min(positions.start)..extent.end.max(positions.end);
    }
}
