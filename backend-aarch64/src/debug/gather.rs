//! Notes what became of a function's lines, blocks and locals, while its homes and its frame are still known.

use std::ops::Range;

use cranelift_entity::EntityRef;
use mcc_middle::Position;
use mcc_middle::debug::{Block, BlockData, Body, Bound, Local, LocalKind, Point, Storage};
use mcc_middle::ir::Variable;
use rustc_hash::FxHashMap;

use super::location::{Holder, Location, Place};
use super::track::{Whereabouts, track};
use crate::buffer::Buffer;
use crate::emit::PieceId;
use crate::registers::Home;
use crate::select::Plan;

/// The tables of all functions, one function after another.
#[derive(Default)]
pub(crate) struct Gathered {
    pub(super) functions: Vec<Function>,
    /// The source of the code from each offset on.
    pub(super) rows: Vec<(u32, Position)>,
    pub(super) blocks: Vec<PlacedBlock>,
    pub(super) ranges: Vec<(Block, Range<u32>)>,
    pub(super) locals: Vec<(Local, Location)>,
    pub(super) lists: Vec<Whereabouts>,
    pub(super) bounds: FxHashMap<Bound, Holder>,
    /// By block, where the range that is being extended starts.
    starts: Vec<u32>,
}

pub(super) struct Function {
    pub piece: PieceId,
    pub size: u32,
    pub position: Position,
    pub frame_base: Holder,
    pub rows: Range<usize>,
    pub blocks: Range<usize>,
}

pub(super) struct PlacedBlock {
    pub data: BlockData,
    /// Empty for a block without code, and for the function's own.
    pub ranges: Range<usize>,
    pub locals: Range<usize>,
    pub first_child: Option<Block>,
    pub next_sibling: Option<Block>,
}

impl Gathered {
    pub fn add(&mut self, plan: Plan, piece: PieceId, buffer: &Buffer) {
        let Plan { function, frame, .. } = plan;
        let (body, size) = (&function.debug, 4 * buffer.len());
        let (first_row, first_block) = (self.rows.len(), self.blocks.len());
        let (first_range, first_local) = (self.ranges.len(), self.locals.len());
        self.add_rows(body, &buffer.points, size);
        self.add_locals(plan, buffer);
        self.ranges[first_range..].sort_by_key(|&(block, _)| block);
        self.locals[first_local..].sort_by_key(|(local, _)| local.block);
        self.add_blocks(body, first_range, first_local);
        self.functions.push(Function {
            piece,
            size,
            position: function.position,
            frame_base: Holder::Register(frame.locals().dwarf_number()),
            rows: first_row..self.rows.len(),
            blocks: first_block..self.blocks.len(),
        });
    }

    /// Adds the points that have code, and the ranges of their blocks.
    fn add_rows(&mut self, body: &Body, points: &[(u32, Point)], size: u32) {
        self.starts.resize(self.starts.len().max(body.blocks.len()), 0);
        let mut current = Block::default();
        let ends = points.iter().skip(1).map(|&(offset, _)| offset).chain([size]);
        for (&(offset, point), _) in points.iter().zip(ends).filter(|&(&(offset, _), end)| offset < end) {
            self.rows.push((offset, point.position));
            self.change_block(body, std::mem::replace(&mut current, point.block), point.block, offset);
        }
        self.change_block(body, current, Block::default(), size);
    }

    /// Of two different blocks the later is never an ancestor of the other, so it is left or entered.
    fn change_block(&mut self, body: &Body, mut from: Block, mut to: Block, offset: u32) {
        while from != to {
            if from > to {
                self.ranges.push((from, self.starts[from.index()]..offset));
                from = body.blocks[from].parent;
            } else {
                self.starts[to.index()] = offset;
                to = body.blocks[to].parent;
            }
        }
    }

    fn add_locals(&mut self, plan: Plan, buffer: &Buffer) {
        let (Plan { homes, frame, .. }, body, points) = (plan, &plan.function.debug, &buffer.points);
        let mut tracked = if body.is_exact { FxHashMap::default() } else { track(plan, buffer) };
        let holder = |variable: Variable| match homes.of(variable.into()) {
            Home::Register(register) => Holder::Register(register.dwarf_number()),
            Home::Memory => Holder::Frame(frame.spill(variable.into())),
            Home::Nowhere => unreachable!("a described variable is kept alive"),
        };
        let mut offsets: Option<FxHashMap<Position, u32>> = None;
        for (index, &local) in body.locals.iter().enumerate() {
            let automatic = Location::Automatic;
            let location = match (local.kind, local.storage) {
                (LocalKind::Label(position), _) => {
                    let first_offsets = || points.iter().rev().map(|&(at, point)| (point.position, at)).collect();
                    offsets
                        .get_or_insert_with(first_offsets)
                        .get(&position)
                        .map_or(Location::None, |&at| Location::Code(at))
                }
                (_, Storage::Static(symbol)) => Location::Static(symbol),
                _ if let Some(list) = tracked.remove(&index).filter(|list| !list.is_empty()) => {
                    self.lists.push(list);
                    Location::Listed(self.lists.len() as u32 - 1)
                }
                _ if !body.is_exact => Location::None,
                (_, Storage::None | Storage::Argument { .. }) => Location::None,
                (_, Storage::Variable(variable)) => automatic(Place::Whole(holder(variable))),
                (_, Storage::Indirect(variable, offset)) => automatic(Place::Indirect(holder(variable), offset)),
                (_, Storage::Pair { low, high, bytes }) => {
                    automatic(Place::Pair { low: holder(low), high: holder(high), bytes })
                }
                (_, Storage::Slot(slot, offset)) => {
                    automatic(Place::Whole(Holder::Frame(frame.slot(slot) + i64::from(offset))))
                }
            };
            match (local.kind, location) {
                (LocalKind::Length(bound), Location::Automatic(Place::Whole(holder))) => {
                    _ = self.bounds.insert(bound, holder)
                }
                (LocalKind::Length(_), _) => {}
                _ => self.locals.push((local, location)),
            }
        }
    }

    /// The ranges and locals from these indices on are sorted by block.
    fn add_blocks(&mut self, body: &Body, mut next_range: usize, mut next_local: usize) {
        let first = self.blocks.len();
        for (block, &data) in &body.blocks {
            let range_count = self.ranges[next_range..].iter().take_while(|range| range.0 == block).count();
            let local_count = self.locals[next_local..].iter().take_while(|local| local.0.block == block).count();
            let (ranges, locals) = (next_range..next_range + range_count, next_local..next_local + local_count);
            (next_range, next_local) = (ranges.end, locals.end);
            self.blocks.push(PlacedBlock { data, ranges, locals, first_child: None, next_sibling: None });
        }
        let blocks = &mut self.blocks[first..];
        for (block, data) in body.blocks.iter().skip(1).rev() {
            if !blocks[block.index()].ranges.is_empty() {
                blocks[block.index()].next_sibling = blocks[data.parent.index()].first_child.replace(block);
            }
        }
    }
}
