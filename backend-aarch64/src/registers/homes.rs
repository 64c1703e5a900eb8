//! Gives each name a home for its whole life, the most valuable first.
//!
//! One set of occupied registers is kept for each position, so a register is free for a name if no position in its
//! ranges has it. A name that lives across calls takes the cheapest of three: a callee-saved register, a caller-saved
//! one that is saved around each of those calls, or memory.

use std::ops::Range;

use cranelift_entity::EntityRef;
use mcc_middle::ir::{Function, FunctionFlags};

use super::{Register, RegisterSet, bank_of};
use crate::analysis::{Analysis, ENTRY_FREQUENCY, Name, NameData};

/// Keeps the time linear: once searches have covered each position this often, the remaining names stay in memory.
const SEARCHES_PER_POSITION: usize = 128;
/// So that no function of ordinary size meets the budget.
const FREE_SEARCHES: usize = 2_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    /// Nothing reads the name, or it is an invariant, or it was merged into another.
    Nowhere,
    Register(Register),
    Memory,
}

#[derive(Default)]
pub struct Homes {
    homes: Vec<Home>,
    /// By position: the homes of the live names.
    occupied: Vec<RegisterSet>,
    order: Vec<u64>,
    /// The callee-saved registers that the function changes.
    pub callee_saved: RegisterSet,
    /// The caller-saved registers that hold a name across some call.
    pub saved_around_calls: RegisterSet,
    /// The registers in which parameters arrive, which others take last.
    contested: RegisterSet,
    /// Only a callee-saved register or a name in memory would force a frame on every path.
    may_go_frameless: bool,
    is_optimized: bool,
}

impl Homes {
    #[inline]
    pub fn of(&self, name: Name) -> Home {
        self.homes[name.index()]
    }

    #[inline]
    pub fn occupied_at(&self, position: u32) -> RegisterSet {
        self.occupied[position as usize]
    }

    #[inline]
    pub(super) fn occupied_in(&self, positions: Range<usize>) -> RegisterSet {
        self.occupied[positions].iter().fold(RegisterSet::EMPTY, |taken, &occupied| taken | occupied)
    }

    #[inline]
    pub(super) fn occupy(&mut self, register: Register, positions: Range<usize>) {
        self.occupied[positions].iter_mut().for_each(|occupied| *occupied |= register.into());
    }

    pub(super) fn vacate(&mut self, register: Register, positions: Range<usize>) {
        self.occupied[positions].iter_mut().for_each(|occupied| *occupied = *occupied - register.into());
    }

    /// Notes what the frame must save for the sake of a name in this register.
    #[inline]
    pub(super) fn note_use(&mut self, register: Register, crosses_calls: bool) {
        if RegisterSet::CALLEE_SAVED.contains(register) {
            self.callee_saved |= register.into();
        } else if crosses_calls {
            self.saved_around_calls |= register.into();
        }
    }

    /// The one among some caller-saved registers that is least likely to be wanted for another purpose.
    #[inline]
    pub(super) fn any_of(&self, registers: RegisterSet) -> Option<Register> {
        let calm = registers - self.contested;
        (calm - RegisterSet::TEMPORARIES).highest().or(calm.lowest()).or(registers.highest())
    }

    /// Whether nothing but a few rare calls needs a frame.
    pub fn suit_frame_per_call(&self, analysis: &Analysis) -> bool {
        analysis.trees.needs.only_rare_calls && self.callee_saved.is_empty() && !self.homes.contains(&Home::Memory)
    }

    #[inline(never)]
    pub fn assign(&mut self, function: &Function, analysis: &Analysis) {
        let Analysis { names, trees, .. } = analysis;
        let positions = trees.first_position as usize..trees.end_position as usize + 2;
        self.occupied.resize(self.occupied.len().max(positions.end), RegisterSet::EMPTY);
        self.occupied[positions.clone()].fill(RegisterSet::EMPTY);
        self.saved_around_calls = RegisterSet::EMPTY;
        let reserved = if trees.needs.moves_stack_pointer { Register::LOCALS.into() } else { RegisterSet::EMPTY };
        self.callee_saved = reserved;
        for &(position, clobbered) in &trees.clobbers {
            self.occupied[position as usize] |= clobbered;
            self.callee_saved |= clobbered & RegisterSet::CALLEE_SAVED;
        }
        let arrivals = function.parameter_variables.iter().filter_map(|&variable| names[variable.into()].hint);
        self.contested = arrivals.fold(RegisterSet::EMPTY, |set, register| set | register.into());

        self.may_go_frameless = trees.needs.only_rare_calls;

        self.is_optimized = function.flags.contains(FunctionFlags::OPTIMIZED);
        self.homes.clear();
        self.order.clear();
        for (name, data) in names.iter() {
            let needs_home = data.is_read && data.merged_into.is_none();
            self.homes.push(if needs_home && !data.is_invariant { Home::Memory } else { Home::Nowhere });
            if needs_home && !data.is_untracked {
                self.order.push(u64::from(!priority(data).to_bits()) << 32 | u64::from(name.as_u32()));
            }
        }
        self.order.sort_unstable();

        let returns_twice = function.flags.contains(FunctionFlags::CALLS_RETURNS_TWICE);
        let mut budget = FREE_SEARCHES + SEARCHES_PER_POSITION * positions.len();
        for rank in 0..self.order.len() {
            let name = Name::from_u32(self.order[rank] as u32);
            let data = &names[name];
            let Some(rest) = budget.checked_sub(data.length as usize) else { continue };
            budget = rest;

            let (mut taken, mut calls) = (reserved, 0);
            for range in names.ranges(name) {
                calls += trees.calls_from[range.start] - trees.calls_from[range.end];
                taken |= self.occupied_in(range);
            }
            let free = RegisterSet::of_bank(bank_of(data.ty)) - taken;
            let Some(register) = self.choose(data, free, calls, returns_twice) else { continue };
            self.homes[name.index()] = Home::Register(register);
            self.note_use(register, calls > 0);
            names.ranges(name).for_each(|range| self.occupy(register, range));
        }
    }

    /// `calls` is the frequency of the calls that the name lives across. Costs are in instructions times frequency.
    fn choose(&self, data: &NameData, free: RegisterSet, calls: u64, returns_twice: bool) -> Option<Register> {
        let partner = data.partner.and_then(|partner| match self.of(partner) {
            Home::Register(register) => Some(register),
            _ => None,
        });
        let preferred = |set: RegisterSet| [partner, data.hint].into_iter().flatten().find(|&wish| set.contains(wish));
        let caller_saved = free & RegisterSet::CALLER_SAVED_HOMES;
        let callee_saved = free & RegisterSet::CALLEE_SAVED;
        let any_caller_saved = || self.any_of(caller_saved);
        if calls == 0 {
            let paid_for = callee_saved & self.callee_saved;
            if let Some(register) = preferred(caller_saved | paid_for).or_else(any_caller_saved) {
                return Some(register);
            }
        }

        let leaving_cost =
            |set: RegisterSet| match data.is_parameter && !data.hint.is_some_and(|arrival| set.contains(arrival)) {
                true => u64::from(ENTRY_FREQUENCY),
                false => 0,
            };
        let mut best = (if self.may_go_frameless && !data.is_invariant { u64::MAX } else { data.weight }, None);
        let mut consider = |cost: u64, register: Option<Register>| {
            if register.is_some() && cost <= best.0 {
                best = (cost, register);
            }
        };
        if !returns_twice && !data.is_invariant && !data.is_watched {
            // A store and a load for each call, and half as much again for their room and for errors in the estimate.
            consider(
                if self.is_optimized { 3 * calls } else { 2 * calls } + leaving_cost(caller_saved),
                preferred(caller_saved).or_else(any_caller_saved),
            );
        }
        if calls == 0 || data.ty.bytes() <= 8 {
            // Registers are saved and restored in pairs, so on average each costs one instruction.
            let frame_cost = if self.may_go_frameless && self.callee_saved.is_empty() { 3 } else { 0 };
            let moved = leaving_cost(callee_saved);
            consider(u64::from((1 + frame_cost) * ENTRY_FREQUENCY) + moved, callee_saved.lowest());
            let paid_for = callee_saved & self.callee_saved;
            consider(moved, preferred(paid_for).or(paid_for.lowest()));
        }
        best.1
    }
}

/// By weight alone, long-lived names would crowd out many short ones; by density alone, they would get nothing.
fn priority(data: &NameData) -> f32 {
    data.weight as f32 / (data.length as f32 + 8.0).sqrt().sqrt()
}
