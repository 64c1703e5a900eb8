//! The names of a function: how much each is used, and the positions at which it is live.
//!
//! Reads and writes are reported last to first. Ranges within a block are closed at once; what happens at a block's
//! edges is kept as [`Boundary`]s, from which liveness across blocks is worked out.

use std::num::NonZero;
use std::ops::{Index, IndexMut, Range};

use cranelift_entity::{EntityRef, PrimaryMap, entity_impl};
use mcc_middle::ir::{Function, Type, Variable};

use super::BlockIndex;
use crate::registers::Register;

/// A variable, which keeps its number, or a value that is not folded.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(u32);
entity_impl!(Name, "name");

impl From<Variable> for Name {
    fn from(variable: Variable) -> Name {
        Name(variable.as_u32())
    }
}

const NONE: u32 = u32::MAX;

#[derive(Clone)]
pub struct NameData {
    pub ty: Type,
    pub is_read: bool,
    pub is_parameter: bool,
    /// Its liveness is unknown, so it must live in memory.
    pub is_untracked: bool,
    /// A constant or a fixed address: without a register, it is made again wherever it is needed.
    pub is_invariant: bool,
    /// A debugger must find it in its home even during a call.
    pub is_watched: bool,
    /// The name whose home it shares, since it never holds anything else.
    pub merged_into: Option<Name>,
    /// Counts to 255.
    pub writes: u8,
    /// The register in which it arrives or leaves.
    pub hint: Option<Register>,
    /// A name that it is copied from or to.
    pub partner: Option<Name>,
    /// The sum of the frequencies of its reads and writes.
    pub weight: u64,
    /// The total length of its ranges.
    pub length: u32,
    /// Among the references seen so far, the earliest position of a write, and of any.
    pub(super) next_write: u32,
    pub(super) next_reference: u32,
    /// Its number among the names that are live into some block.
    pub(super) crossing_number: Option<u32>,
    /// The end of the range that awaits a write in this block; zero if none does.
    open_until: u32,
    written_in: BlockIndex,
    last_range: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Boundary {
    pub name: Name,
    pub block: BlockIndex,
    pub position: u32,
    pub kind: BoundaryKind,
}

#[derive(Clone, Copy)]
pub(super) enum BoundaryKind {
    /// The value that enters the block is read, last at `position`.
    Read,
    /// The block's last write, which the block itself needs `until` a position. `removable` is its root, if that does
    /// nothing else and the block does not read it.
    Write { until: u32, removable: Option<NonZero<u32>> },
}

struct LiveRange {
    positions: Range<u32>,
    previous: u32,
}

#[derive(Default)]
pub struct Names {
    names: PrimaryMap<Name, NameData>,
    ranges: Vec<LiveRange>,
    open: Vec<Name>,
    pub(super) boundaries: Vec<Boundary>,
    /// The names that are live into some block.
    pub(super) crossing: Vec<Name>,
}

impl Names {
    pub(super) fn reset(&mut self, function: &Function) {
        self.names.clear();
        self.ranges.clear();
        self.boundaries.clear();
        self.crossing.clear();
        for variable in function.variables.values() {
            self.add(variable.ty);
        }
    }

    #[inline]
    pub(super) fn add(&mut self, ty: Type) -> Name {
        self.names.push(NameData {
            ty,
            is_read: false,
            is_parameter: false,
            is_untracked: false,
            is_invariant: false,
            is_watched: false,
            merged_into: None,
            writes: 0,
            hint: None,
            partner: None,
            weight: 0,
            length: 0,
            next_write: NONE,
            next_reference: NONE,
            crossing_number: None,
            open_until: 0,
            written_in: NONE,
            last_range: NONE,
        })
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Name, &NameData)> {
        self.names.iter()
    }

    /// In no order. Those of merged names may overlap.
    #[inline]
    pub fn ranges(&self, name: Name) -> impl Iterator<Item = Range<usize>> {
        let mut next = self.names[name].last_range;
        std::iter::from_fn(move || {
            let range = self.ranges.get(next as usize)?;
            next = range.previous;
            Some(range.positions.start as usize..range.positions.end as usize)
        })
    }

    #[inline]
    pub(super) fn add_range(&mut self, name: Name, positions: Range<u32>) {
        if positions.is_empty() {
            return;
        }
        let data = &mut self.names[name];
        data.length = data.length.saturating_add(positions.end - positions.start);
        let previous = std::mem::replace(&mut data.last_range, self.ranges.len() as u32);
        self.ranges.push(LiveRange { positions, previous });
    }

    #[inline(always)]
    pub(super) fn read(&mut self, name: Name, position: u32, weight: u64) {
        let data = &mut self.names[name];
        if data.open_until == 0 {
            self.open.push(name);
        }
        data.open_until = data.open_until.max(position + 1);
        data.next_reference = data.next_reference.min(position);
        data.weight += weight;
        data.is_read = true;
    }

    #[inline]
    pub(super) fn write(
        &mut self,
        name: Name,
        block: BlockIndex,
        position: u32,
        weight: u64,
        root: Option<NonZero<u32>>,
    ) {
        let data = &mut self.names[name];
        let read_until = std::mem::take(&mut data.open_until);
        data.writes = data.writes.saturating_add(1);
        data.next_write = position;
        data.next_reference = position;
        data.weight += weight;
        // Even a write that nothing reads needs its register for a moment.
        let until = read_until.max(position + 2);
        if std::mem::replace(&mut data.written_in, block) == block {
            self.add_range(name, position + 1..until);
        } else {
            let kind = BoundaryKind::Write { until, removable: root.filter(|_| read_until == 0) };
            self.boundaries.push(Boundary { name, block, position, kind });
        }
    }

    /// A name whose whole life is known.
    #[inline]
    pub(super) fn add_live(&mut self, ty: Type, positions: Range<u32>, weight: u64) -> Name {
        let name = self.add(ty);
        self.add_range(name, positions);
        (self.names[name].is_read, self.names[name].weight) = (true, weight);
        name
    }

    /// Gives all of a name's ranges and uses to another.
    pub(super) fn merge(&mut self, name: Name, into: Name) {
        let NameData { weight, length, is_untracked, last_range, .. } = self.names[name];
        let mut next = last_range;
        while let Some(range) = self.ranges.get_mut(next as usize) {
            let moved = std::mem::replace(&mut self.names[into].last_range, next);
            next = std::mem::replace(&mut range.previous, moved);
        }
        self.names[name].merged_into = Some(into);
        let data = &mut self.names[into];
        data.weight += weight;
        data.length = data.length.max(length);
        data.is_untracked |= is_untracked;
    }

    /// Notes the reads that no write in `block` serves.
    #[inline]
    pub(super) fn finish_block(&mut self, block: BlockIndex) {
        while let Some(name) = self.open.pop() {
            let data = &mut self.names[name];
            let Some(position) = std::mem::take(&mut data.open_until).checked_sub(1) else { continue };
            self.boundaries.push(Boundary { name, block, position, kind: BoundaryKind::Read });
            if data.crossing_number.is_none() {
                data.crossing_number = Some(self.crossing.len() as u32);
                self.crossing.push(name);
            }
        }
    }

    pub(super) fn as_variable(name: Name, function: &Function) -> Option<Variable> {
        Some(Variable::new(name.index())).filter(|&variable| function.variables.is_valid(variable))
    }
}

impl Index<Name> for Names {
    type Output = NameData;

    #[inline]
    fn index(&self, name: Name) -> &NameData {
        &self.names[name]
    }
}

impl IndexMut<Name> for Names {
    #[inline]
    fn index_mut(&mut self, name: Name) -> &mut NameData {
        &mut self.names[name]
    }
}
