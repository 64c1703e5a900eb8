//! Gives every token a 32-bit position, and turns positions back into files, lines and macro expansions.
//!
//! Each inclusion of a file takes the next range of the lower half of the position space, one position a byte. Each
//! macro expansion takes a range of the upper half that mirrors the macro's definition, from its name on. Tokens of a
//! macro's arguments keep their own positions.

use std::sync::Arc;

use mcc_middle::Position;

use super::Text;

const FIRST_EXPANSION: u32 = 1 << 31;
/// With 12 bytes each, these bound the map's memory.
const MAX_EXPANSIONS: usize = 1 << 25;
const MAX_INCLUSIONS: usize = 1 << 20;

/// A place as the user is told it, after `#line`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location<'a> {
    pub file: &'a [u8],
    pub line: u32,
    /// In bytes, from 1.
    pub column: u32,
    pub system: bool,
}

/// What a stretch of a file claims to be.
#[derive(Clone)]
pub(crate) struct Origin {
    pub name: Arc<[u8]>,
    pub system: bool,
    /// Added, wrapping, to a physical line number.
    pub line_shift: u32,
}

pub(crate) struct Inclusion {
    start: u32,
    pub text: Arc<Text>,
    pub included_at: Position,
    origin: Origin,
    /// Offsets at which `#line` or `#pragma GCC system_header` changed the origin, ascending.
    changes: Vec<(u32, Origin)>,
}

/// A byte of an included file.
#[derive(Clone, Copy)]
pub(crate) struct Spot<'a> {
    pub inclusion: &'a Inclusion,
    pub offset: usize,
}

impl<'a> Spot<'a> {
    pub fn origin(self) -> &'a Origin {
        let changes = &self.inclusion.changes;
        let passed = changes.partition_point(|&(offset, _)| offset as usize <= self.offset);
        changes[..passed].last().map_or(&self.inclusion.origin, |(_, origin)| origin)
    }

    pub fn location(self) -> Location<'a> {
        let (origin, line) = (self.origin(), self.inclusion.text.line_at(self.offset));
        Location {
            file: &origin.name,
            line: line.number.wrapping_add(origin.line_shift),
            column: self.offset as u32 - line.start + 1,
            system: origin.system,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Expansion {
    start: u32,
    /// The macro's name where it was used.
    pub site: Position,
    /// The macro's name where it was defined.
    pub definition: Position,
}

#[derive(Default)]
pub struct SourceMap {
    inclusions: Vec<Inclusion>,
    expansions: Vec<Expansion>,
    used_by_files: u32,
    used_by_expansions: u32,
}

impl SourceMap {
    /// Where the token stands in its file; for one that a macro made, where the outermost macro was used.
    pub fn locate(&self, position: Position) -> Option<Location<'_>> {
        self.spot(self.outermost(position)).map(Spot::location)
    }

    /// Each inclusion of a header in turn, with its depth from 1.
    pub fn headers(&self) -> impl Iterator<Item = (usize, &[u8])> {
        let headers = self.inclusions.iter().filter(|inclusion| inclusion.included_at != Position::NONE);
        headers.map(|header| (self.order(header.included_at).len(), &*header.origin.name))
    }

    /// Returns the position of the text's first byte, or `None` when positions have run out.
    pub(crate) fn add_inclusion(&mut self, text: Arc<Text>, origin: Origin, included_at: Position) -> Option<Position> {
        let start = self.used_by_files + 1;
        let end = start.checked_add(text.bytes().len() as u32)?;
        (end < FIRST_EXPANSION && self.inclusions.len() < MAX_INCLUSIONS).then(|| {
            self.used_by_files = end;
            self.inclusions.push(Inclusion { start, text, included_at, origin, changes: Vec::new() });
            Position(start)
        })
    }

    /// Returns what to add to the position of a token in the definition, which spans `length` bytes.
    #[inline]
    pub(crate) fn add_expansion(&mut self, site: Position, definition: Position, length: u32) -> Option<u32> {
        let start = FIRST_EXPANSION + self.used_by_expansions;
        start.checked_add(length).filter(|_| self.expansions.len() < MAX_EXPANSIONS)?;
        self.used_by_expansions += length;
        self.expansions.push(Expansion { start, site, definition });
        Some(start - definition.0)
    }

    /// Changes the origin of the rest of a file.
    pub(crate) fn change_origin(&mut self, from: Position, origin: Origin) {
        if let Some(index) = self.inclusion_index(from) {
            let inclusion = &mut self.inclusions[index];
            inclusion.changes.push((from.0 - inclusion.start, origin));
        }
    }

    fn inclusion_index(&self, position: Position) -> Option<usize> {
        let known = position.0 <= self.used_by_files;
        self.inclusions.partition_point(|inclusion| inclusion.start <= position.0).checked_sub(1).filter(|_| known)
    }

    /// `None` unless the position is in a file.
    pub(crate) fn spot(&self, position: Position) -> Option<Spot<'_>> {
        let inclusion = &self.inclusions[self.inclusion_index(position)?];
        Some(Spot { inclusion, offset: (position.0 - inclusion.start) as usize })
    }

    fn expansion(&self, position: Position) -> Option<Expansion> {
        if position.0 < FIRST_EXPANSION {
            return None;
        }
        self.expansions[..self.expansions.partition_point(|expansion| expansion.start <= position.0)].last().copied()
    }

    /// The expansions that made a token, innermost first, each with the place in its definition that is involved.
    pub(crate) fn expansions(&self, mut position: Position) -> impl Iterator<Item = (Expansion, Position)> {
        std::iter::from_fn(move || {
            let expansion = self.expansion(position)?;
            let spelled = Position(expansion.definition.0 + (position.0 - expansion.start));
            position = expansion.site;
            Some((expansion, spelled))
        })
    }

    pub(crate) fn outermost(&self, position: Position) -> Position {
        self.expansions(position).last().map_or(position, |(expansion, _)| expansion.site)
    }

    /// Where the token's text is.
    pub(crate) fn spelling(&self, position: Position) -> Position {
        self.expansions(position).next().map_or(position, |(_, spelled)| spelled)
    }

    pub(crate) fn is_system(&self, position: Position) -> bool {
        self.spot(position).is_some_and(|spot| spot.origin().system)
    }

    /// A key that sorts positions in the order of translation: the `#include`s and macro uses that lead to each.
    pub(crate) fn order(&self, position: Position) -> Vec<Position> {
        let parent = |&position: &Position| match self.expansion(position) {
            Some(expansion) => Some(expansion.site),
            None => Some(self.spot(position)?.inclusion.included_at).filter(|&at| at != Position::NONE),
        };
        let mut path: Vec<Position> = std::iter::successors(Some(position), parent).collect();
        path.reverse();
        path
    }
}
