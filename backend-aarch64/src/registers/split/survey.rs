//! What each name does within a set of blocks: where it is live, how often it is used, and how often it enters and leaves.

use std::ops::Range;

use cranelift_entity::EntityRef;
use mcc_middle::ir::{Function, Inst, Operand, OperandKind, Value};
use smallvec::SmallVec;

use crate::analysis::{Analysis, BlockIndex, Name, RootKind, results_after};
use crate::registers::{Home, Homes, RegisterSet};

/// Keeps the time linear: a function with more names than this live at its average position is not split.
const MOST_LIVE_NAMES: u64 = 128;

/// A name within the surveyed blocks. The counts are sums of frequencies.
pub struct Presence {
    pub name: Name,
    pub ranges: SmallVec<[Range<usize>; 4]>,
    pub uses: u64,
    pub is_written: bool,
    /// The calls that it lives across.
    pub calls: u64,
    pub entries: u64,
    pub exits: u64,
}

impl Presence {
    /// The registers that are taken somewhere in its ranges.
    pub fn rivals(&self, homes: &Homes) -> RegisterSet {
        self.ranges.iter().fold(RegisterSet::EMPTY, |taken, range| taken | homes.occupied_in(range.clone()))
    }
}

#[derive(Default)]
pub struct Survey {
    /// The live ranges, cut at the ends of blocks and grouped by block. They are listed when first needed.
    segments: Vec<(Name, Range<u32>)>,
    first_segment: Vec<u32>,
    /// By name, the index of its presence in the survey under way.
    index_of: Vec<Option<u32>>,
    is_inside: Vec<bool>,
}

impl Survey {
    pub fn is_affordable(Analysis { names, trees, .. }: &Analysis) -> bool {
        let length: u64 = names.iter().map(|(_, data)| u64::from(data.length)).sum();
        names.iter().all(|(_, data)| !data.is_untracked)
            && length <= MOST_LIVE_NAMES * u64::from(trees.end_position - trees.first_position)
    }

    pub fn forget(&mut self) {
        self.first_segment.clear();
    }

    fn list_segments(&mut self, Analysis { names, flow, trees, .. }: &Analysis, homes: &Homes) {
        // The parameters arrive just before the first block, and count as part of it.
        let mut block_at = vec![0; (trees.end_position + 2 - trees.first_position) as usize];
        for (index, block) in flow.blocks.iter().enumerate() {
            let Range { start, end } = block.positions;
            block_at[(start - trees.first_position) as usize..(end - trees.first_position) as usize].fill(index as u32);
        }
        let mut cut = Vec::new();
        self.first_segment.resize(flow.blocks.len() + 1, 0);
        for (name, _) in names.iter().filter(|&(name, _)| homes.of(name) != Home::Nowhere) {
            for range in names.ranges(name) {
                let (mut start, end) = (range.start as u32, trees.end_position.min(range.end as u32));
                while start < end {
                    let block = block_at[(start - trees.first_position) as usize] as usize;
                    let stop = end.min(flow.blocks[block].positions.end);
                    cut.push((block, name, start..stop));
                    self.first_segment[block] += 1;
                    start = stop;
                }
            }
        }
        (1..self.first_segment.len()).for_each(|block| self.first_segment[block] += self.first_segment[block - 1]);
        self.segments.resize(cut.len(), (Name::new(0), 0..0));
        for (block, name, range) in cut {
            self.first_segment[block] -= 1;
            self.segments[self.first_segment[block] as usize] = (name, range);
        }
        self.index_of.resize(names.len(), None);
        self.is_inside.resize(flow.blocks.len(), false);
    }

    fn segments_of(&self, block: BlockIndex) -> &[(Name, Range<u32>)] {
        &self.segments[self.first_segment[block as usize] as usize..self.first_segment[block as usize + 1] as usize]
    }

    /// Only after a survey.
    pub fn live_into(&self, block: BlockIndex, analysis: &Analysis) -> impl Iterator<Item = Name> {
        let start = analysis.flow.blocks[block as usize].positions.start;
        self.segments_of(block).iter().filter(move |segment| segment.1.start == start).map(|segment| segment.0)
    }

    /// `blocks` ascend.
    pub fn of(
        &mut self,
        blocks: &[BlockIndex],
        function: &Function,
        analysis: &Analysis,
        homes: &Homes,
    ) -> Vec<Presence> {
        if self.first_segment.is_empty() {
            self.list_segments(analysis, homes);
        }
        let Analysis { flow, trees, .. } = analysis;
        let mut found: Vec<Presence> = Vec::new();
        for &block in blocks {
            self.is_inside[block as usize] = true;
            for index in self.first_segment[block as usize]..self.first_segment[block as usize + 1] {
                let (name, Range { start, end }) = self.segments[index as usize];
                let index = *self.index_of[name.index()].get_or_insert_with(|| {
                    let ranges = SmallVec::new();
                    found.push(Presence { name, ranges, uses: 0, is_written: false, calls: 0, entries: 0, exits: 0 });
                    found.len() as u32 - 1
                });
                let (presence, start, end) = (&mut found[index as usize], start as usize, end as usize);
                presence.calls += trees.calls_from[start] - trees.calls_from[end];
                match presence.ranges.last_mut() {
                    Some(last) if last.end == start => last.end = end,
                    _ => presence.ranges.push(start..end),
                }
            }
            for_each_reference(block, function, analysis, &mut |operand, is_write| {
                if let Some(index) = name_of(operand, analysis).and_then(|name| self.index_of[name.index()]) {
                    found[index as usize].uses += u64::from(flow.blocks[block as usize].frequency);
                    found[index as usize].is_written |= is_write;
                }
            });
        }
        self.count_crossings(blocks, analysis, &mut found);
        found.iter().for_each(|presence| self.index_of[presence.name.index()] = None);
        blocks.iter().for_each(|&block| self.is_inside[block as usize] = false);
        found
    }

    fn count_crossings(&self, blocks: &[BlockIndex], analysis: &Analysis, found: &mut [Presence]) {
        let flow = &analysis.flow;
        let is_outside = |block: BlockIndex| !self.is_inside[block as usize];
        let mut add = |to: BlockIndex, runs: u64| {
            for index in
                self.live_into(to, analysis).take_while(|_| runs > 0).filter_map(|it| self.index_of[it.index()])
            {
                let Presence { entries, exits, .. } = &mut found[index as usize];
                *(if is_outside(to) { exits } else { entries }) += runs;
            }
        };
        let mut exits = Vec::new();
        for &block in blocks {
            add(block, flow.arrivals(block, flow.predecessors(block).filter(|&from| is_outside(from))));
            exits.extend(flow.successors(block).filter(|&to| is_outside(to)).map(|to| (to, block)));
        }
        exits.sort_unstable();
        for alike in exits.chunk_by(|one, other| one.0 == other.0) {
            add(alike[0].0, flow.arrivals(alike[0].0, alike.iter().map(|exit| exit.1)));
        }
    }
}

#[inline]
pub fn name_of(operand: Operand, analysis: &Analysis) -> Option<Name> {
    match operand.kind() {
        OperandKind::Variable(variable) => Some(variable.into()),
        _ => analysis.trees.name(operand.as_value()?),
    }
}

/// Visits what a block's code reads, apart from folded values, and with `true` what it writes.
pub fn for_each_reference(
    block: BlockIndex,
    function: &Function,
    analysis: &Analysis,
    visit: &mut impl FnMut(Operand, bool),
) {
    fn visit_tree(value: Value, function: &Function, analysis: &Analysis, visit: &mut impl FnMut(Operand, bool)) {
        function.for_each_untyped_operand(&function.insts[value], |operand| match operand.as_value() {
            Some(value) if analysis.trees.is_folded(value) => visit_tree(value, function, analysis, visit),
            _ => visit(operand, false),
        });
    }
    let (insts, roots) = (function.insts.as_values_slice(), &analysis.flow.blocks[block as usize].roots);
    for root in &analysis.trees.roots[roots.start as usize..roots.end as usize] {
        if root.kind == RootKind::Instruction {
            let value = Value::from_u32(root.inst);
            visit_tree(value, function, analysis, visit);
            visit(
                if let Inst::Set { variable, .. } = function.insts[value] { variable.into() } else { value.into() },
                true,
            );
            results_after(insts, root.inst).for_each(|(result, ..)| visit(Value::from_u32(result).into(), true));
        }
    }
}
