//! Splits a function into blocks, and finds which are reached, from where, and roughly how often.
//!
//! A jump to a block that only jumps on is sent to where that one leads. A loop is the stretch between a backward edge
//! and its target. That is a guess, which serves only for frequencies: any flow graph is handled rightly.

use std::cell::Cell;
use std::ops::Range;

use cranelift_entity::EntityRef;
use mcc_middle::ir::{Frequency, Function, Inst, Label, Likelihood};

/// An index into [`Flow::blocks`].
pub type BlockIndex = u32;

/// The frequency of a block that runs once in each call.
pub const ENTRY_FREQUENCY: u32 = 64;
const ASSUMED_ITERATIONS: f32 = 8.0;
const DEEPEST_LOOP: usize = 5;
/// No block counts as rarer than this, since its code takes room even if it never runs.
const LEAST_PROBABILITY: f32 = 1.0 / 8.0;
const LONGEST_JUMP_CHAIN: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub insts: Range<u32>,
    /// The instruction that may send control elsewhere.
    pub exit: Option<u32>,
    /// Where the block leads, if it does nothing but jump.
    pub only_jumps_to: Option<Label>,
    pub reachable: bool,
    /// Whether control may arrive other than by falling in.
    pub is_target: bool,
    /// Whether a jump table or a label's address may lead here.
    pub is_indirect_target: bool,
    pub frequency: u32,
    /// The block's share of the positions and of the roots.
    pub positions: Range<u32>,
    pub roots: Range<u32>,
    /// Whether the block lies in a loop.
    pub repeats: bool,
    has_call: bool,
    /// The last block that jumps back to this one.
    loop_end: Option<BlockIndex>,
    probability: f32,
    /// The probability that its branch is taken, if the optimiser has estimated it.
    taken: Option<f32>,
    successors: Range<u32>,
    last_incoming: Option<u32>,
}

#[derive(Clone, Copy)]
struct Edge {
    from: BlockIndex,
    to: BlockIndex,
    /// The edge before this one with the same target.
    previous_incoming: Option<u32>,
}

#[derive(Default)]
pub struct Flow {
    /// In layout order. An empty last block stands between all indirect jumps and all their targets.
    pub blocks: Vec<Block>,
    /// The blocks of each outermost loop.
    pub loops: Vec<Range<BlockIndex>>,
    label_blocks: Vec<BlockIndex>,
    edges: Vec<Edge>,
    stack: Vec<BlockIndex>,
}

impl Flow {
    pub fn analyze(&mut self, function: &Function, insts: &[Inst]) {
        self.split(function, insts);
        self.connect(function, insts);
        if function.frequencies.is_empty() {
            self.estimate_frequencies(insts);
        } else {
            self.adopt_frequencies(function, insts);
        }
    }

    /// The block in which work goes on after a jump to `label`.
    #[inline]
    pub fn target(&self, label: Label) -> BlockIndex {
        let mut block = self.label_blocks[label.index()];
        for _ in 0..LONGEST_JUMP_CHAIN {
            let Some(next) = self.blocks[block as usize].only_jumps_to else { break };
            block = self.label_blocks[next.index()];
        }
        block
    }

    /// The block in which a label stands.
    pub fn block_of(&self, label: Label) -> BlockIndex {
        self.label_blocks[label.index()]
    }

    pub fn block_containing(&self, inst: u32) -> &Block {
        &self.blocks[self.blocks.partition_point(|block| block.insts.start <= inst) - 1]
    }

    /// The reachable blocks that lead to `block`.
    #[inline]
    pub fn predecessors(&self, block: BlockIndex) -> impl Iterator<Item = BlockIndex> {
        let mut next = self.blocks[block as usize].last_incoming;
        std::iter::from_fn(move || {
            let edge = self.edges[next? as usize];
            next = edge.previous_incoming;
            Some(edge.from)
        })
    }

    pub fn successors(&self, block: BlockIndex) -> impl Iterator<Item = BlockIndex> {
        let edges = &self.blocks[block as usize].successors;
        self.edges[edges.start as usize..edges.end as usize].iter().map(|edge| edge.to)
    }

    /// Roughly how often control enters `block` from some of its predecessors; zero only if there are none.
    pub fn arrivals(&self, block: BlockIndex, sources: impl Iterator<Item = BlockIndex>) -> u64 {
        let frequency = |block: BlockIndex| u64::from(self.blocks[block as usize].frequency);
        let runs = |from: BlockIndex| {
            let is_taken = self.successors(from).next() == Some(block);
            let share =
                self.blocks[from as usize].taken.map_or(1.0, |taken| if is_taken { taken } else { 1.0 - taken });
            ((share * frequency(from) as f32) as u64).max(1)
        };
        sources.map(runs).sum::<u64>().min(frequency(block))
    }

    /// Whether every way into these blocks is from the one just before them.
    pub fn has_one_entrance(&self, blocks: Range<BlockIndex>) -> bool {
        blocks.clone().all(|block| self.predecessors(block).all(|from| (blocks.start - 1..blocks.end).contains(&from)))
    }

    #[inline(never)]
    fn split(&mut self, function: &Function, insts: &[Inst]) {
        self.blocks.clear();
        self.label_blocks.clear();
        self.label_blocks.resize(function.label_count as usize, 0);
        let mut start = 0;
        // No jump leads to the first block, so every loop has a block before it.
        let mut is_empty = false;
        let has_call = Cell::new(false);
        let mut close = |blocks: &mut Vec<Block>, end: u32, exit: Option<u32>, only_jumps_to: Option<Label>| {
            let insts = std::mem::replace(&mut start, end)..end;
            blocks.push(Block { insts, exit, only_jumps_to, has_call: has_call.take(), ..Block::default() });
        };
        for (index, inst) in (0..).zip(insts) {
            match *inst {
                Inst::Label(label) => {
                    if !std::mem::replace(&mut is_empty, true) {
                        close(&mut self.blocks, index, None, None);
                    }
                    self.label_blocks[label.index()] = self.blocks.len() as u32;
                }
                Inst::Jump(label) => {
                    close(&mut self.blocks, index + 1, Some(index), is_empty.then_some(label));
                    is_empty = true;
                }
                Inst::Branch { .. }
                | Inst::Switch { .. }
                | Inst::JumpIndirect(_)
                | Inst::Return(_)
                | Inst::Trap
                | Inst::Unreachable => {
                    close(&mut self.blocks, index + 1, Some(index), None);
                    is_empty = true;
                }
                Inst::Assembly(block) if !function.assembly[block].labels.is_empty() => {
                    let results = super::results_after(insts, index).count() as u32;
                    close(&mut self.blocks, index + 1 + results, Some(index), None);
                    is_empty = true;
                }
                Inst::Call(_) => {
                    has_call.set(true);
                    is_empty = false;
                }
                // A statement that only jumps can have a breakpoint too.
                Inst::Location(_) if function.debug.is_exact => is_empty = false,
                Inst::Location(_) | Inst::Nop | Inst::Result { .. } => {}
                _ => is_empty = false,
            }
        }
        let end = insts.len() as u32;
        self.blocks.push(Block { insts: end..end, ..Block::default() });
    }

    /// Adds the edges of every block that the entry or a label's address leads to.
    #[inline(never)]
    fn connect(&mut self, function: &Function, insts: &[Inst]) {
        self.edges.clear();
        let dispatch = self.blocks.len() as u32 - 1;
        self.stack.extend([dispatch, 0]);
        self.blocks[0].reachable = true;
        self.blocks[dispatch as usize].reachable = true;
        while let Some(from) = self.stack.pop() {
            let first_edge = self.edges.len() as u32;
            let mut falls_through = from != dispatch;
            match self.blocks[from as usize].exit.map(|exit| &insts[exit as usize]) {
                None if from == dispatch => {
                    function.label_symbols.iter().for_each(|&(label, _)| self.jump(from, label, true))
                }
                None => {}
                Some(exit) => {
                    falls_through = !exit.ends_path();
                    match *exit {
                        Inst::Jump(target) | Inst::Branch { target, .. } => self.jump(from, target, false),
                        Inst::Switch { table, .. } => {
                            let switch = function.switches[table];
                            function.cases[switch.cases.range()]
                                .iter()
                                .for_each(|case| self.jump(from, case.target, true));
                            self.jump(from, switch.default, true);
                        }
                        Inst::Assembly(block) => {
                            function.assembly[block].labels.iter().for_each(|&label| self.jump(from, label, false));
                        }
                        Inst::JumpIndirect(_) => self.add_edge(from, dispatch),
                        _ => {}
                    }
                }
            }
            if falls_through {
                self.add_edge(from, from + 1);
            }
            self.blocks[from as usize].successors = first_edge..self.edges.len() as u32;
        }
    }

    #[inline]
    fn jump(&mut self, from: BlockIndex, label: Label, is_indirect: bool) {
        let to = self.target(label);
        let target = &mut self.blocks[to as usize];
        target.is_target = true;
        target.is_indirect_target |= is_indirect;
        if to <= from {
            target.loop_end = target.loop_end.max(Some(from));
        }
        self.add_edge(from, to);
    }

    #[inline]
    fn add_edge(&mut self, from: BlockIndex, to: BlockIndex) {
        let target = &mut self.blocks[to as usize];
        let previous_incoming = target.last_incoming.replace(self.edges.len() as u32);
        self.edges.push(Edge { from, to, previous_incoming });
        if !std::mem::replace(&mut target.reachable, true) {
            self.stack.push(to);
        }
    }

    /// The optimiser has estimated them, and has itself done what loops call for.
    fn adopt_frequencies(&mut self, function: &Function, insts: &[Inst]) {
        self.loops.clear();
        let mut frequency = Frequency { runs: 1.0, taken: 0.0 };
        for block in &mut self.blocks {
            for inst in &insts[block.insts.start as usize..block.insts.end as usize] {
                match *inst {
                    Inst::Label(label) => frequency = function.frequencies[label.index()],
                    Inst::Location(_) => {}
                    _ => break,
                }
            }
            block.frequency = ((frequency.runs * ENTRY_FREQUENCY as f32) as u32).max(1);
            if block.exit.is_some_and(|exit| matches!(insts[exit as usize], Inst::Branch { .. })) {
                block.taken = Some(frequency.taken);
                frequency.runs *= 1.0 - frequency.taken;
            }
        }
    }

    /// Spreads each block's probability over its forward edges, and multiplies it for each loop around the block.
    fn estimate_frequencies(&mut self, insts: &[Inst]) {
        const REPEATS: [f32; DEEPEST_LOOP + 1] = {
            let mut repeats = [ENTRY_FREQUENCY as f32; DEEPEST_LOOP + 1];
            let mut depth = 1;
            while depth <= DEEPEST_LOOP {
                repeats[depth] = repeats[depth - 1] * ASSUMED_ITERATIONS;
                depth += 1;
            }
            repeats
        };
        let loop_ends = &mut self.stack;
        self.loops.clear();
        let is_dead_end = |block: &Block| {
            block.exit.is_some_and(|exit| matches!(insts[exit as usize], Inst::Trap | Inst::Unreachable))
        };
        self.blocks[0].probability = 1.0;
        for index in 0..self.blocks.len() as u32 {
            let block = &mut self.blocks[index as usize];
            if !block.reachable {
                continue;
            }
            while loop_ends.pop_if(|end| *end < index).is_some() {}
            match (block.loop_end, loop_ends.last_mut()) {
                // Loops that overlap or end together are one loop with several heads.
                (Some(end), Some(outer_end)) if end >= *outer_end => *outer_end = end,
                (Some(end), _) => loop_ends.push(end),
                (None, _) => {}
            }
            if let Some(&end) = loop_ends.first() {
                block.repeats = true;
                match self.loops.last_mut() {
                    Some(outermost) if outermost.end > index => outermost.end = end + 1,
                    _ => self.loops.push(index..end + 1),
                }
            }
            if block.probability == 0.0 {
                // Only backward edges lead here.
                block.probability = 0.25;
            }
            let probability = block.probability.clamp(LEAST_PROBABILITY, 1.0);
            block.frequency = (probability * REPEATS[loop_ends.len().min(DEEPEST_LOOP)]) as u32;

            let successors = &self.edges[block.successors.start as usize..block.successors.end as usize];
            if let (Some(&Inst::Branch { likelihood, .. }), [taken, next]) =
                (block.exit.map(|exit| &insts[exit as usize]), successors)
            {
                let share = match likelihood {
                    _ if taken.to <= index => 0.0,
                    Likelihood::Likely => 0.95,
                    Likelihood::Unlikely => 0.05,
                    Likelihood::Unknown if is_dead_end(&self.blocks[taken.to as usize]) => 0.01,
                    Likelihood::Unknown if is_dead_end(&self.blocks[next.to as usize]) => 0.99,
                    Likelihood::Unknown if loop_ends.last().is_some_and(|&end| taken.to > end) => 0.2,
                    Likelihood::Unknown => match [taken, next].map(|edge| self.blocks[edge.to as usize].has_call) {
                        [true, false] => 0.35,
                        [false, true] => 0.65,
                        _ => 0.5,
                    },
                };
                self.blocks[taken.to as usize].probability += probability * share;
                self.blocks[next.to as usize].probability += probability * (1.0 - share);
            } else {
                let share = probability / successors.len() as f32;
                successors.iter().for_each(|edge| self.blocks[edge.to as usize].probability += share);
            }
        }
        loop_ends.clear();
    }
}
