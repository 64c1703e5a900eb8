//! Splits live ranges around loops, outer ones first.
//!
//! A name that a loop uses but that lives in memory takes a register for the loop: a free one, or that of names which
//! the loop needs less. A name that would be saved around the loop's calls waits in memory if that is cheaper.

use cranelift_entity::EntityRef;
use mcc_middle::ir::{Function, Inst, Label};

use super::survey::{Presence, for_each_reference, name_of};
use super::{OUTERMOST, Piece, Splits};
use crate::analysis::{Analysis, BlockIndex, ENTRY_FREQUENCY};
use crate::registers::{Home, Homes, Register, RegisterSet, bank_of};

/// Bounds the work on each loop.
const MOST_CANDIDATES: usize = 32;
/// A split must save this much, to pay for its code and for errors in the frequencies.
const LEAST_GAIN: i64 = ENTRY_FREQUENCY as i64 / 4;
/// Many loops run fewer times than estimated, and a crossing may need a jump.
const CROSSING_WEIGHT: u64 = 2;

/// A name in a loop: where it is outside, and where it is to be inside.
struct Tenant {
    presence: Presence,
    outer: Piece,
    register: Option<Register>,
}

impl Tenant {
    fn piece(&self, register: Option<Register>) -> Piece {
        let is_in_memory = register.is_none() || self.outer.is_in_memory && !self.presence.is_written;
        Piece { register, is_in_memory, ..self.outer }
    }

    /// In instructions times frequency, those on the way in and out included.
    fn cost(&self, register: Option<Register>) -> i64 {
        let (Presence { uses, calls, entries, exits, .. }, inner) = (&self.presence, self.piece(register));
        let moves = |old: Piece, new: Piece| {
            u64::from(new.is_in_memory && !old.is_in_memory)
                + u64::from(new.register.is_some() && new.register != old.register)
        };
        let inside = register.map_or(*uses, |it| if RegisterSet::CALLEE_SAVED.contains(it) { 0 } else { 2 * calls });
        (inside + CROSSING_WEIGHT * (entries * moves(self.outer, inner) + exits * moves(inner, self.outer))) as i64
    }

    fn gain(&self, register: Option<Register>) -> i64 {
        self.cost(self.register) - self.cost(register)
    }

    fn move_to(&mut self, register: Option<Register>, homes: &mut Homes) {
        for range in &self.presence.ranges {
            self.register.into_iter().for_each(|old| homes.vacate(old, range.clone()));
            register.into_iter().for_each(|new| homes.occupy(new, range.clone()));
        }
        register.into_iter().for_each(|new| homes.note_use(new, self.presence.calls > 0));
        self.register = register;
    }
}

impl Splits {
    pub(super) fn split_loops(&mut self, function: &Function, analysis: &Analysis, homes: &mut Homes) {
        let Analysis { names, flow, trees, .. } = analysis;
        let has_spills = || names.iter().any(|(name, _)| homes.of(name) == Home::Memory);
        if function.loops.is_empty() || homes.saved_around_calls.is_empty() && !has_spills() {
            return;
        }
        let reserved = if trees.needs.moves_stack_pointer { Register::LOCALS.into() } else { RegisterSet::EMPTY };
        let reserved = trees.clobbers.iter().fold(reserved, |set, clobber| set | clobber.1);
        // Nothing can be moved on the way through an indirect jump.
        let dispatch = flow.blocks.len() as BlockIndex - 1;
        let mut is_pinned = vec![false; flow.blocks.len()];
        flow.predecessors(dispatch).chain(flow.successors(dispatch)).for_each(|it| is_pinned[it as usize] = true);
        for labels in &function.loops {
            let blocks = blocks_of(labels, function, analysis);
            let Some(outer) = blocks.first().map(|&first| self.region_of(first)) else { continue };
            if self.is_frameless(outer)
                || blocks.iter().any(|&it| self.region_of(it) != outer || is_pinned[it as usize])
            {
                continue;
            }
            if outer == OUTERMOST && !blocks.iter().any(|&block| touches_memory(block, function, analysis, homes)) {
                continue;
            }
            let present = self.survey.of(&blocks, function, analysis, homes);
            let tenant = |presence: Presence| {
                let outer = self.piece(outer, presence.name, homes);
                Tenant { presence, outer, register: outer.register }
            };
            let mut tenants: Vec<Tenant> = present.into_iter().map(tenant).collect();
            improve(&mut tenants, analysis, homes, reserved);
            if tenants.iter().any(|tenant| tenant.register != tenant.outer.register) {
                let pieces = tenants.iter().map(|tenant| tenant.piece(tenant.register));
                self.add_region(&blocks, pieces.filter(|&piece| piece != Piece::at_home(piece.name, homes)), false);
            }
        }
    }
}

/// In ascending order. A label's code runs on through the blocks that have none.
fn blocks_of(labels: &[Label], function: &Function, Analysis { flow, .. }: &Analysis) -> Vec<BlockIndex> {
    let insts = function.insts.as_values_slice();
    let has_label = |&block: &BlockIndex| {
        insts.get(flow.blocks[block as usize].insts.start as usize).is_none_or(|it| matches!(it, Inst::Label(_)))
    };
    let firsts = labels.iter().map(|&label| flow.block_of(label));
    let all = firsts.flat_map(|first| std::iter::once(first).chain((first + 1..).take_while(|it| !has_label(it))));
    let mut blocks: Vec<BlockIndex> = all.filter(|&block| flow.blocks[block as usize].reachable).collect();
    blocks.sort_unstable();
    blocks.dedup();
    blocks
}

/// Whether a block uses a name in memory, or saves one around a call.
fn touches_memory(index: BlockIndex, function: &Function, analysis: &Analysis, homes: &Homes) -> bool {
    let (block, calls_from) = (&analysis.flow.blocks[index as usize], &analysis.trees.calls_from);
    let saves = |at: u32| {
        calls_from[at as usize] > calls_from[at as usize + 1]
            && homes.occupied_at(at).meets(RegisterSet::CALLER_SAVED_HOMES)
    };
    let mut found = block.positions.clone().any(saves);
    for_each_reference(index, function, analysis, &mut |operand, _| {
        found |= name_of(operand, analysis).is_some_and(|name| homes.of(name) == Home::Memory);
    });
    found
}

fn improve(tenants: &mut [Tenant], analysis: &Analysis, homes: &mut Homes, reserved: RegisterSet) {
    for tenant in tenants.iter_mut().filter(|tenant| tenant.gain(None) >= LEAST_GAIN).take(MOST_CANDIDATES) {
        tenant.move_to(None, homes);
    }
    tenants.sort_by_cached_key(|tenant| (-tenant.cost(tenant.register), tenant.presence.name.index()));
    for index in 0..tenants.len().min(MOST_CANDIDATES) {
        let tenant = &tenants[index];
        if tenant.cost(tenant.register) < LEAST_GAIN {
            break;
        }
        let ty = analysis.names[tenant.presence.name].ty;
        let may_be_kept = tenant.presence.calls == 0 || ty.bytes() <= 8;
        let kept = if may_be_kept { RegisterSet::CALLEE_SAVED } else { RegisterSet::EMPTY };
        let usable = ((RegisterSet::CALLER_SAVED_HOMES | kept) & RegisterSet::of_bank(bank_of(ty))) - reserved;
        let taken = tenant.presence.rivals(homes);
        let mut eviction_costs = [0; 64];
        for other in tenants.iter() {
            if let Some(register) = other.register.filter(|&register| taken.contains(register)) {
                eviction_costs[usize::from(register.0)] += 1 - other.gain(None);
            }
        }
        let gain = |register: Register| {
            let is_unsaved = (RegisterSet::CALLEE_SAVED - homes.callee_saved).contains(register);
            let saving = if is_unsaved { ENTRY_FREQUENCY.into() } else { 0 };
            tenant.gain(Some(register)) - eviction_costs[usize::from(register.0)] - saving
        };
        let others = usable.iter().filter(|&register| Some(register) != tenant.register);
        let Some(best) = others.max_by_key(|&it| (gain(it), !it.0)).filter(|&it| gain(it) >= LEAST_GAIN) else {
            continue;
        };
        for other in tenants.iter_mut().filter(|other| other.register == Some(best) && taken.contains(best)) {
            other.move_to(None, homes);
        }
        tenants[index].move_to(Some(best), homes);
    }
}
