//! Extends live ranges across blocks, by data flow over 64 names at a time.
//!
//! Names that first appear close together share a batch, and a batch visits only the stretch of blocks in which one of
//! them is live. A budget keeps the time linear: the names of batches beyond it stay in memory.

use std::ops::Range;

use mcc_middle::ir::Function;

use super::names::{Boundary, BoundaryKind};
use super::{Flow, Name, Names, Trees};

const BATCH: usize = u64::BITS as usize;
const VISITS_PER_BLOCK: usize = 256;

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
    pub fn extend_across_blocks(&mut self, function: &Function, flow: &Flow, names: &mut Names, trees: &mut Trees) {
        let mut boundaries = std::mem::take(&mut names.boundaries);
        boundaries.retain(|boundary| {
            let crosses = names[boundary.name].crossing_number.is_some();
            if let (false, BoundaryKind::Write { removable: Some(root) }) = (crosses, boundary.kind) {
                trees.remove_root(root);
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
        self.visits_left = VISITS_PER_BLOCK * flow.blocks.len();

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
                self.add_boundary_ranges(own, flow, names, trees);
                self.add_whole_blocks(batch, flow, names, blocks.clone());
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

    /// Adds the ranges that begin or end inside a block, and removes the writes that nothing reads.
    fn add_boundary_ranges(&self, boundaries: &[Boundary], flow: &Flow, names: &mut Names, trees: &mut Trees) {
        for &Boundary { name, block, position, kind } in boundaries {
            let bit = 1 << bit_of(names, name);
            let (sets, positions) = (self.sets[block as usize], &flow.blocks[block as usize].positions);
            match kind {
                BoundaryKind::Read if sets.live_out & !sets.written & bit != 0 => {}
                BoundaryKind::Read => names.add_range(name, positions.start..position + 1),
                BoundaryKind::Write { .. } if sets.live_out & bit != 0 => {
                    names.add_range(name, position + 2..positions.end);
                }
                BoundaryKind::Write { removable: Some(root) } => trees.remove_root(root),
                BoundaryKind::Write { removable: None } => {}
            }
        }
    }

    /// Adds one range for each run of blocks that a name lives through.
    fn add_whole_blocks(&self, batch: &[Name], flow: &Flow, names: &mut Names, blocks: Range<usize>) {
        let mut starts = [0; BATCH];
        let mut running = 0;
        let mut switch_to = |through: u64, position: u32| {
            let mut changed = std::mem::replace(&mut running, through) ^ through;
            while changed != 0 {
                let bit = changed.trailing_zeros() as usize;
                changed &= changed - 1;
                if through >> bit & 1 != 0 {
                    starts[bit] = position;
                } else {
                    let lifetime = &self.lifetimes[bit];
                    names.add_range(batch[bit], starts[bit].max(lifetime.start)..position.min(lifetime.end));
                }
            }
        };
        let end = flow.blocks[blocks.end - 1].positions.end;
        for (sets, block) in self.sets[blocks.clone()].iter().zip(&flow.blocks[blocks]) {
            if !block.positions.is_empty() {
                switch_to(sets.live_out & !sets.written, block.positions.start);
            }
        }
        switch_to(0, end);
    }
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
