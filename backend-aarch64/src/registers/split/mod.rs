//! Splits the live ranges of an optimised function, once each name has a home.
//!
//! The blocks are divided into *regions*: loops, the paths that need no frame, and the rest. Within a region a name may
//! have a [`Piece`] in place of its home. An edge between two regions is a [`Crossing`], which moves the live names and
//! makes or takes down the frame. A split is made only where it is estimated to save more than its crossings cost.

mod frameless;
mod loops;
mod survey;

use std::ops::Range;

use mcc_middle::CodegenOptions;
use mcc_middle::ir::{Function, FunctionFlags};

use super::{Home, Homes, Register};
use crate::analysis::{Analysis, BlockIndex, Name};
use survey::Survey;

/// An index into [`Splits::regions`].
pub type RegionIndex = u32;
/// Where every name is in its home.
pub const OUTERMOST: RegionIndex = 0;

/// Where a name is throughout a region. One that the region only reads may be in both places.
#[derive(Clone, Copy, PartialEq)]
pub struct Piece {
    pub name: Name,
    pub register: Option<Register>,
    pub is_in_memory: bool,
}

impl Piece {
    fn at_home(name: Name, homes: &Homes) -> Piece {
        let register = if let Home::Register(register) = homes.of(name) { Some(register) } else { None };
        Piece { name, register, is_in_memory: register.is_none() }
    }

    pub fn home(self) -> Home {
        self.register.map_or(Home::Memory, Home::Register)
    }
}

#[derive(Clone, Default)]
struct Region {
    pieces: Range<usize>,
    is_frameless: bool,
}

/// The edges from one region into a block of another, if they have anything to do.
pub struct Crossing {
    pub to: BlockIndex,
    pub from: RegionIndex,
    /// Whether one block is the source of them all.
    pub has_one_source: bool,
    moves: Range<usize>,
}

#[derive(Default)]
pub struct Splits {
    /// By block. Empty where no split was tried.
    region_of: Vec<RegionIndex>,
    regions: Vec<Region>,
    pieces: Vec<Piece>,
    /// In the order of their targets and then their sources.
    pub crossings: Vec<Crossing>,
    moves: Vec<[Piece; 2]>,
    survey: Survey,
}

impl Splits {
    #[inline]
    pub fn is_split(&self) -> bool {
        self.regions.len() > 1
    }

    #[inline]
    pub fn region_of(&self, block: BlockIndex) -> RegionIndex {
        self.region_of.get(block as usize).copied().unwrap_or(OUTERMOST)
    }

    #[inline]
    pub fn is_frameless(&self, region: RegionIndex) -> bool {
        region != OUTERMOST && self.regions[region as usize].is_frameless
    }

    pub fn has_frameless_paths(&self) -> bool {
        self.is_frameless(self.region_of(0))
    }

    pub fn pieces_of(&self, region: RegionIndex) -> &[Piece] {
        self.regions.get(region as usize).map_or(&[], |region| &self.pieces[region.pieces.clone()])
    }

    /// The names that are in memory somewhere, whatever their homes; some more than once.
    pub fn spilled(&self) -> impl Iterator<Item = Name> {
        self.pieces.iter().filter(|piece| piece.is_in_memory).map(|piece| piece.name)
    }

    /// Each name that moves: where it was, and where it goes.
    pub fn moves_of(&self, crossing: &Crossing) -> &[[Piece; 2]] {
        &self.moves[crossing.moves.clone()]
    }

    /// The numbers of the crossings into a block.
    pub fn crossings_into(&self, block: BlockIndex) -> Range<usize> {
        self.crossings.partition_point(|it| it.to < block)..self.crossings.partition_point(|it| it.to <= block)
    }

    #[inline]
    pub fn crossing(&self, from: RegionIndex, to: BlockIndex) -> Option<usize> {
        if self.crossings.is_empty() {
            return None;
        }
        self.crossings.binary_search_by_key(&(to, from), |it| (it.to, it.from)).ok()
    }

    /// Brings `homes` up to date with the registers that pieces take.
    pub fn split(
        &mut self,
        function: &Function,
        options: &CodegenOptions,
        analysis: &Analysis,
        homes: &mut Homes,
        may_go_frameless: bool,
    ) {
        self.region_of.clear();
        self.regions.clear();
        self.pieces.clear();
        self.crossings.clear();
        self.moves.clear();
        if !function.flags.contains(FunctionFlags::OPTIMIZED)
            || options.optimization != mcc_middle::Optimization::Speed
            || homes.suit_frame_per_call(analysis)
            || !Survey::is_affordable(analysis)
        {
            return;
        }
        self.regions.push(Region::default());
        self.region_of.resize(analysis.flow.blocks.len(), OUTERMOST);
        self.survey.forget();
        if may_go_frameless {
            self.split_frameless_paths(function, analysis, homes);
        }
        self.split_loops(function, analysis, homes);
        if self.is_split() {
            self.find_crossings(analysis, homes);
        }
    }

    pub fn piece(&self, region: RegionIndex, name: Name, homes: &Homes) -> Piece {
        let own = self.pieces_of(region).iter().find(|piece| piece.name == name);
        own.copied().unwrap_or_else(|| Piece::at_home(name, homes))
    }

    fn add_region(&mut self, blocks: &[BlockIndex], pieces: impl Iterator<Item = Piece>, is_frameless: bool) {
        let first = self.pieces.len();
        self.pieces.extend(pieces);
        blocks.iter().for_each(|&block| self.region_of[block as usize] = self.regions.len() as RegionIndex);
        self.regions.push(Region { pieces: first..self.pieces.len(), is_frameless });
    }

    fn find_crossings(&mut self, analysis: &Analysis, homes: &Homes) {
        let mut sources = Vec::new();
        for to in 0..analysis.flow.blocks.len() as BlockIndex {
            let region = self.region_of(to);
            sources.clear();
            sources.extend(analysis.flow.predecessors(to).map(|from| (self.region_of(from), from)));
            sources.retain(|source| source.0 != region);
            sources.sort_unstable();
            for alike in sources.chunk_by(|one, other| one.0 == other.0) {
                let (from, first) = (alike[0].0, self.moves.len());
                for name in self.survey.live_into(to, analysis) {
                    let [old, new] = [from, region].map(|region| self.piece(region, name, homes));
                    if new.is_in_memory && !old.is_in_memory || new.register.is_some() && new.register != old.register {
                        self.moves.push([old, new]);
                    }
                }
                if self.moves.len() > first || self.is_frameless(from) != self.is_frameless(region) {
                    let moves = first..self.moves.len();
                    self.crossings.push(Crossing { to, from, has_one_source: alike.len() == 1, moves });
                }
            }
        }
    }
}
