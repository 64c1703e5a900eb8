//! Where the locals of optimised code can be read, for the stretches of code in which that is certain.
//!
//! A parameter is in its register on entry. If it is never assigned, it is also in its place for as long as the code
//! needs it. A local in memory is up to date during calls; elsewhere its stores may have been joined, moved or dropped.

use std::ops::Range;

use mcc_middle::debug::{Block, Point, Storage};
use mcc_middle::ir::{Inst, Locations, Value};
use rustc_hash::FxHashMap;

use super::location::Holder;
use crate::analysis::Name;
use crate::buffer::Buffer;
use crate::registers::{Home, RegionIndex, Register, RegisterSet};
use crate::select::Plan;

/// Keeps the description linear: a call shows only this many locals, the innermost.
const MOST_SHOWN_IN_CALL: usize = 32;
/// The same for the blocks around a call that are searched.
const DEEPEST_BLOCK: usize = 32;

/// The code of one root, in bytes.
pub struct Stretch {
    pub code: Range<u32>,
    pub inst: Value,
    pub position: u32,
    pub region: RegionIndex,
    /// The registers whose names are waiting in memory for a later call to end.
    pub absent: RegisterSet,
}

pub(super) type Whereabouts = Vec<(Range<u32>, Holder)>;

fn extend(list: &mut Whereabouts, code: Range<u32>, holder: Holder) {
    match list.last_mut() {
        Some(last) if last.0.end == code.start && last.1 == holder => last.0.end = code.end,
        _ => list.push((code, holder)),
    }
}

/// By the index of the local.
pub(super) fn track(plan: Plan, buffer: &Buffer) -> FxHashMap<usize, Whereabouts> {
    let mut lists = FxHashMap::default();
    let mut in_memory: FxHashMap<Block, Vec<(usize, Holder)>> = FxHashMap::default();
    let arrivals = arrivals(plan);
    let starts_with_loop = buffer.stretches.first().filter(|first| first.code.start == 0).is_some_and(|first| {
        let mut before = plan.analysis.flow.blocks.iter().take_while(|block| block.insts.start <= first.inst.as_u32());
        before.any(|block| block.is_target)
    });
    for (index, local) in plan.function.debug.locals.iter().enumerate() {
        match local.storage {
            Storage::Argument { element, is_assigned } if let Some(arrival) = arrivals[usize::from(element)] => {
                let mut list = Vec::new();
                if !is_assigned {
                    follow(plan.function.parameter_variables[usize::from(element)].into(), plan, buffer, &mut list);
                }
                if !starts_with_loop && list.first().is_none_or(|first| first.0.start > 0) {
                    list.insert(0, (0..1, Holder::Register(arrival.dwarf_number())));
                }
                lists.insert(index, list);
            }
            Storage::Slot(slot, offset) if plan.analysis.trees.slot_is_used[slot.as_u32() as usize] => {
                let holder = Holder::Frame(plan.frame.slot(slot) + i64::from(offset));
                in_memory.entry(local.block).or_default().push((index, holder));
            }
            _ => {}
        }
    }
    let calls = buffer.stretches.iter().filter(|stretch| matches!(plan.function.insts[stretch.inst], Inst::Call(_)));
    for Stretch { code, .. } in calls.take_while(|_| !in_memory.is_empty()) {
        let points = &buffer.points[..buffer.points.partition_point(|point| point.0 <= code.start)];
        let Point { block, .. } = points.last().map_or(Point::default(), |point| point.1);
        let parent = |&block: &Block| Some(plan.function.debug.blocks[block].parent).filter(|&parent| parent != block);
        let around = std::iter::successors(Some(block), parent).take(DEEPEST_BLOCK);
        for &(index, holder) in around.filter_map(|block| in_memory.get(&block)).flatten().take(MOST_SHOWN_IN_CALL) {
            extend(lists.entry(index).or_default(), code.clone(), holder);
        }
    }
    lists
}

/// The register of each element of the parameters.
fn arrivals(plan: Plan) -> Vec<Option<Register>> {
    let mut locations = Locations::default();
    let starts = plan.function.parameters.iter().map(|&passing| (passing.count, locations.assign(passing)));
    starts.flat_map(|(count, start)| (0..count).map(move |element| Register::of_element(start, element))).collect()
}

fn follow(
    name: Name,
    Plan { function, analysis, homes, splits, frame, .. }: Plan,
    buffer: &Buffer,
    list: &mut Whereabouts,
) {
    if analysis.names[name].writes > 0 || homes.of(name) == Home::Nowhere {
        return;
    }
    let mut is_live = vec![false; analysis.trees.end_position as usize + 2];
    analysis.names.ranges(name).for_each(|range| is_live[range].fill(true));
    for Stretch { code, inst, position, region, absent } in
        buffer.stretches.iter().filter(|it| is_live[it.position as usize])
    {
        let (holder, is_kept) = match splits.piece(*region, name, homes).register {
            Some(register) if absent.contains(register) => continue,
            Some(register) => (Holder::Register(register.dwarf_number()), RegisterSet::CALLEE_SAVED.contains(register)),
            None => (Holder::Frame(frame.spill(name)), true),
        };
        let lasts = match function.insts[*inst] {
            Inst::Call(site) => is_kept && !function.calls[site].is_tail,
            // A jump may move names, and a return restores registers.
            other => !matches!(other, Inst::Jump(_) | Inst::Return(_)),
        };
        // One byte covers the first instruction, but not the address at which a debugger looks up a calling frame.
        let end = if lasts && is_live[*position as usize + 1] { code.end } else { code.start + 1 };
        extend(list, code.start..end, holder);
    }
}
