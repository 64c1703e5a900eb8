//! Shrink-wrapping: finds the paths from the entry to a return that need no frame, and keeps their names out of memory
//! and of callee-saved registers. The frame is then made on the edges that leave these paths, once in a call at most.

use mcc_middle::ir::{Function, FunctionFlags, Inst, OperandKind};

use super::survey::{Presence, for_each_reference};
use super::{Piece, Splits};
use crate::analysis::{Analysis, BlockIndex, ENTRY_FREQUENCY, Flow};
use crate::encode::Bank;
use crate::registers::{Home, Homes, Register, RegisterSet, bank_of};

/// Each attempt gives up the rarer half of the branches into the frame, so that fewer copies of the prologue remain.
const MOST_ATTEMPTS: usize = 4;
/// Bounds the work at each edge of the region.
const MOST_PIECES: usize = 64;
/// An added instruction must save this share of an instruction in each call.
const COST_OF_SIZE: i64 = ENTRY_FREQUENCY as i64 / 8;

impl Splits {
    pub(super) fn split_frameless_paths(&mut self, function: &Function, analysis: &Analysis, homes: &mut Homes) {
        let needs = analysis.trees.needs;
        // Making the frame and taking it down each take about this many instructions.
        let length = i64::from(homes.callee_saved.len().div_ceil(2) + 2 * u32::from(needs.calls > 0));
        if length == 0
            || needs.frame_record
            || needs.moves_stack_pointer
            || needs.starts_variadic_list
            || needs.has_stack_parameters
            || function.flags.contains(FunctionFlags::STACK_PROTECTED)
            || (0..2).any(|first| needs_frame(first, function, analysis, homes))
        {
            return;
        }
        let Some((blocks, gain)) = choose_blocks(function, analysis, homes, length) else { return };
        let mut present = self.survey.of(&blocks, function, analysis, homes);
        let is_displaced = |home| !matches!(home, Home::Register(it) if !RegisterSet::CALLEE_SAVED.contains(it));
        present.retain(|presence| is_displaced(homes.of(presence.name)));
        present.sort_by_key(|presence| (!analysis.names[presence.name].is_parameter, presence.name));
        let (mut pieces, mut cost) = (Vec::new(), 0);
        for presence in present.iter().take(MOST_PIECES) {
            let Some(register) = choose_register(presence, analysis, homes) else { break };
            presence.ranges.iter().for_each(|range| homes.occupy(register, range.clone()));
            pieces.push(Piece { name: presence.name, register: Some(register), is_in_memory: false });
            // A parameter that stays where it arrives is moved only on the way into the frame.
            let data = &analysis.names[presence.name];
            let spared = if data.is_parameter && data.hint == Some(register) { ENTRY_FREQUENCY.into() } else { 0 };
            cost += (presence.entries + presence.exits) as i64 - spared;
        }
        if pieces.len() == present.len() && cost < gain {
            return self.add_region(&blocks, pieces.into_iter(), true);
        }
        for (presence, register) in present.iter().zip(pieces.iter().filter_map(|piece| piece.register)) {
            presence.ranges.iter().for_each(|range| homes.vacate(register, range.clone()));
        }
    }
}

fn choose_register(presence: &Presence, analysis: &Analysis, homes: &Homes) -> Option<Register> {
    let data = &analysis.names[presence.name];
    let free = (RegisterSet::CALLER_SAVED_HOMES & RegisterSet::of_bank(bank_of(data.ty))) - presence.rivals(homes);
    data.hint.filter(|&hint| free.contains(hint)).or_else(|| homes.any_of(free))
}

fn needs_frame(index: BlockIndex, function: &Function, analysis: &Analysis, homes: &Homes) -> bool {
    let block = &analysis.flow.blocks[index as usize];
    let calls = |inst: &Inst| match *inst {
        Inst::Call(site) => !function.calls[site].is_tail,
        _ => matches!(inst, Inst::Assembly(_) | Inst::JumpIndirect(_)),
    };
    let is_crowded = |position: u32| {
        let count = |set: RegisterSet, bank| (set & RegisterSet::of_bank(bank)).len();
        let is_full = |bank| count(homes.occupied_at(position), bank) > count(RegisterSet::CALLER_SAVED_HOMES, bank);
        is_full(Bank::General) || is_full(Bank::Simd)
    };
    let uses_slot = || {
        let mut found = false;
        for_each_reference(index, function, analysis, &mut |it, _| found |= matches!(it.kind(), OperandKind::Slot(_)));
        found
    };
    function.insts.as_values_slice()[block.insts.start as usize..block.insts.end as usize].iter().any(calls)
        || block.positions.clone().any(is_crowded)
        || analysis.trees.slot_is_used.contains(&true) && uses_slot()
}

/// The blocks to go without a frame, and what that saves.
fn choose_blocks(
    function: &Function,
    analysis: &Analysis,
    homes: &Homes,
    length: i64,
) -> Option<(Vec<BlockIndex>, i64)> {
    let flow = &analysis.flow;
    let all = || (0..flow.blocks.len() as BlockIndex).filter(|&block| flow.blocks[block as usize].reachable);
    let dispatch = flow.blocks.len() as BlockIndex - 1;
    let mut needy: Vec<BlockIndex> = all().filter(|&block| needs_frame(block, function, analysis, homes)).collect();
    needy.extend(flow.successors(dispatch));
    let (mut best, mut best_gain) = (None, 0);
    for _ in 0..MOST_ATTEMPTS {
        let is_frameless = find_paths(flow, &needy);
        let blocks: Vec<BlockIndex> = all().filter(|&block| is_frameless[block as usize]).collect();
        if blocks.is_empty() {
            break;
        }
        let (mut framed_runs, mut copies) = (0, -1);
        for to in all() {
            let runs = flow.arrivals(
                to,
                flow.predecessors(to).filter(|&from| is_frameless[from as usize] != is_frameless[to as usize]),
            );
            framed_runs += if is_frameless[to as usize] { 0 } else { runs as i64 };
            copies += i64::from(runs > 0);
        }
        let frameless_runs = (i64::from(ENTRY_FREQUENCY) - framed_runs).max(0);
        let gain = length * (2 * frameless_runs - COST_OF_SIZE * copies.max(0));
        let mut branches = blocks.clone();
        if gain > best_gain {
            (best, best_gain) = (Some(blocks), gain);
        }
        branches.retain(|&block| flow.successors(block).any(|next| !is_frameless[next as usize]));
        if copies <= 0 {
            break;
        }
        branches.sort_by_key(|&block| (flow.blocks[block as usize].frequency, !block));
        needy.extend(&branches[..branches.len().div_ceil(2)]);
    }
    Some((best?, best_gain))
}

/// For each block, whether it lies on a path from the entry to an exit with no block that is among or between the needy.
fn find_paths(flow: &Flow, needy: &[BlockIndex]) -> Vec<bool> {
    let reach = |starts: &[BlockIndex], is_forward: bool, is_open: &dyn Fn(usize) -> bool| {
        let (mut is_reached, mut pending) = (vec![false; flow.blocks.len()], starts.to_vec());
        while let Some(block) = pending.pop() {
            if is_open(block as usize) && !std::mem::replace(&mut is_reached[block as usize], true) {
                if is_forward {
                    pending.extend(flow.successors(block))
                } else {
                    pending.extend(flow.predecessors(block))
                }
            }
        }
        is_reached
    };
    let is_after = reach(needy, true, &|_| true);
    let is_between = reach(needy, false, &|block| is_after[block]);
    let is_early = reach(&[0], true, &|block| !is_between[block]);
    let exits: Vec<_> =
        (0..flow.blocks.len() as BlockIndex).filter(|&it| flow.successors(it).next().is_none()).collect();
    reach(&exits, false, &|block| is_early[block])
}
