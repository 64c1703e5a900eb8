//! Extends live ranges across blocks, by data flow over 64 names at a time.
//!
//! Names that first appear close together share a batch, and a batch visits only the stretch of blocks in which one of
//! them is live. A budget keeps the time linear: the names of batches beyond it stay in memory.

use std::num::NonZero;
use std::ops::Range;

use mcc_middle::ir::Function;

use super::names::{Boundary, BoundaryKind};
use super::{Flow, Name, Names, Trees};

const BATCH: usize = u64::BITS as usize;
const VISITS_PER_BLOCK: usize = 64;
/// So that no function of ordinary size meets the budget.
const FREE_VISITS: usize = 500_000;
/// What a further range costs, where a block interrupts one.
const VISITS_PER_CUT: usize = 4;

/// One bit for each name of the batch.
#[derive(Clone, Copy, Default)]
struct BlockSets {
    live_in: u64,
    live_out: u64,
    written: u64,
    /// Live on entry, and not yet passed to the predecessors.
    pending: u64,
}

#[derive(Default)]
pub(super) struct Liveness {
    /// All zero between batches.
    sets: Vec<BlockSets>,
    /// For each name of the batch, the positions outside which it holds nothing.
    lifetimes: Vec<Range<u32>>,
    visits_left: usize,
}

impl Liveness {
    #[inline(never)]
    pub fn extend_across_blocks(&mut self, function: &Function, flow: &Flow, names: &mut Names, trees: &mut Trees) {
        let mut boundaries = std::mem::take(&mut names.boundaries);
        boundaries.retain(|boundary| {
            let crosses = names[boundary.name].crossing_number.is_some();
            if !crosses {
                add_local_write(boundary, names, trees);
            }
            crosses
        });
        let crossing = std::mem::take(&mut names.crossing);
        let batch_of =
            |names: &Names, boundary: &Boundary| names[boundary.name].crossing_number.map(|n| n / BATCH as u32);
        if crossing.len() > BATCH {
            boundaries.sort_by_key(|boundary| batch_of(names, boundary));
        }
        self.sets.resize(flow.blocks.len(), BlockSets::default());
        self.visits_left = FREE_VISITS + VISITS_PER_BLOCK * flow.blocks.len();

        let mut rest = &boundaries[..];
        for (number, batch) in (0..).zip(crossing.chunks(BATCH)) {
            let own;
            (own, rest) = rest.split_at(rest.partition_point(|boundary| batch_of(names, boundary) == Some(number)));
            if self.visits_left == 0 {
                batch.iter().for_each(|&name| names[name].is_untracked = true);
                continue;
            }
            self.lifetimes.clear();
            self.lifetimes.extend(batch.iter().map(|&name| scope_positions(function, flow, name)));
            let blocks = self.seed(own, flow, names);
            let (blocks, is_complete) = self.propagate(flow, blocks);
            if is_complete {
                let cuts = self.add_ranges(batch, own, (flow, blocks.clone()), names, trees);
                self.visits_left = self.visits_left.saturating_sub(VISITS_PER_CUT * cuts);
            } else {
                batch.iter().for_each(|&name| names[name].is_untracked = true);
            }
            self.sets[blocks].fill(BlockSets::default());
        }
        names.boundaries = boundaries;
        names.crossing = crossing;
    }

    /// Returns the blocks that mention the batch.
    fn seed(&mut self, boundaries: &[Boundary], flow: &Flow, names: &Names) -> Range<usize> {
        for boundary in boundaries {
            let bit = bit_of(names, boundary.name);
            let sets = &mut self.sets[boundary.block as usize];
            match boundary.kind {
                BoundaryKind::Read => sets.pending |= 1 << bit,
                BoundaryKind::Write { .. } => sets.written |= 1 << bit,
            }
            let (lifetime, positions) = (&mut self.lifetimes[bit], &flow.blocks[boundary.block as usize].positions);
            *lifetime = lifetime.start.min(positions.start)..lifetime.end.max(positions.end);
        }
        // Boundaries were recorded from the last block to the first.
        boundaries[boundaries.len() - 1].block as usize..boundaries[0].block as usize + 1
    }

    /// Sweeps backwards until nothing changes or the budget is spent. Returns the blocks touched, and which it was.
    fn propagate(&mut self, flow: &Flow, mut touched: Range<usize>) -> (Range<usize>, bool) {
        let mut sweep = touched.clone();
        while !sweep.is_empty() && self.visits_left > 0 {
            let mut again = self.sets.len()..0;
            let mut block = sweep.end;
            while block > sweep.start {
                block -= 1;
                let arriving = std::mem::take(&mut self.sets[block].pending);
                if arriving == 0 {
                    continue;
                }
                self.sets[block].live_in |= arriving;
                for predecessor in flow.predecessors(block as u32) {
                    let predecessor = predecessor as usize;
                    let sets = &mut self.sets[predecessor];
                    sets.live_out |= arriving;
                    sets.pending |= arriving & !sets.written & !sets.live_in;
                    if predecessor < block {
                        sweep.start = sweep.start.min(predecessor);
                    } else {
                        touched.end = touched.end.max(predecessor + 1);
                        if sets.pending != 0 {
                            again = again.start.min(predecessor)..again.end.max(predecessor + 1);
                        }
                    }
                }
            }
            self.visits_left = self.visits_left.saturating_sub(sweep.len());
            touched.start = touched.start.min(sweep.start);
            sweep = again;
        }
        (touched, sweep.is_empty())
    }

    /// Walks backwards, with the end of each live name's range in hand, and adds the range where it begins.
    /// Returns how many begin between blocks.
    fn add_ranges(
        &self,
        batch: &[Name],
        mut boundaries: &[Boundary],
        (flow, blocks): (&Flow, Range<usize>),
        names: &mut Names,
        trees: &mut Trees,
    ) -> usize {
        let mut ends = [0; BATCH];
        let (mut live, mut cuts) = (0u64, 0);
        let add = |names: &mut Names, bit: usize, start: u32, end: u32| {
            let lifetime = &self.lifetimes[bit];
            names.add_range(batch[bit], start.max(lifetime.start)..end.min(lifetime.end));
        };
        for index in blocks.clone().rev() {
            let block = &flow.blocks[index];
            if !block.reachable {
                continue;
            }
            let live_out = self.sets[index].live_out;
            for bit in bits(live & !live_out) {
                add(names, bit, block.positions.end, ends[bit]);
                cuts += 1;
            }
            bits(live_out & !live).for_each(|bit| ends[bit] = block.positions.end);
            live = live_out;
            // A block's writes were recorded before its reads.
            while let [boundary, rest @ ..] = boundaries
                && boundary.block as usize == index
            {
                boundaries = rest;
                let bit = bit_of(names, boundary.name);
                match (boundary.kind, live >> bit & 1 != 0) {
                    (BoundaryKind::Read, true) => {}
                    (BoundaryKind::Read, false) => (ends[bit], live) = (boundary.position + 1, live | 1 << bit),
                    (BoundaryKind::Write { until, .. }, true) => {
                        let end = ends[bit].min(self.lifetimes[bit].end);
                        names.add_range(boundary.name, boundary.position + 1..end.max(until));
                        live &= !(1 << bit);
                    }
                    (BoundaryKind::Write { .. }, false) => add_local_write(boundary, names, trees),
                }
            }
        }
        bits(live).for_each(|bit| add(names, bit, flow.blocks[blocks.start].positions.start, ends[bit]));
        cuts
    }
}

/// A write that no other block reads. If its own block does not either, it goes.
#[inline]
fn add_local_write(boundary: &Boundary, names: &mut Names, trees: &mut Trees) {
    match boundary.kind {
        BoundaryKind::Write { removable: Some(root), .. } => trees.remove_root(root),
        BoundaryKind::Write { until, .. } => names.add_range(boundary.name, boundary.position + 1..until),
        BoundaryKind::Read => {}
    }
}

#[inline]
fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = NonZero::new(set)?.trailing_zeros();
        set &= set - 1;
        Some(lowest as usize)
    })
}

fn bit_of(names: &Names, name: Name) -> usize {
    names[name].crossing_number.unwrap_or_default() as usize % BATCH
}

/// Without this bound, a variable that some path leaves unset would be live all the way from the entry.
fn scope_positions(function: &Function, flow: &Flow, name: Name) -> Range<u32> {
    let scope = Names::as_variable(name, function).map(|variable| function.variables[variable].scope);
    match scope.filter(|scope| scope.as_u32() != 0) {
        Some(scope) => {
            let insts = &function.scopes[scope].insts;
            let last = insts.end.saturating_sub(1);
            flow.block_containing(insts.start).positions.start..flow.block_containing(last).positions.end
        }
        None => 0..u32::MAX,
    }
}
