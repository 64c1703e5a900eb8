//! The edges between the regions of a function whose live ranges were [split](crate::registers::Splits).
//!
//! A crossing's code goes before its target where it can, else in place of its only jump, else behind the function.

use mcc_middle::ir::Inst;

use super::Selector;
use super::call::{Move, Moves};
use crate::analysis::BlockIndex;
use crate::buffer::CodeLabel;
use crate::registers::{Piece, RegionIndex, RegisterSet};

impl Selector<'_> {
    /// Where a jump from the current region to a block must go.
    #[inline]
    pub(super) fn entrance(&self, block: BlockIndex) -> CodeLabel {
        self.splits.crossing(self.region, block).map_or(CodeLabel(block), |number| self.crossing_label(number))
    }

    /// The block that a label stands before or leads to, if it is the label of a block or of a crossing.
    #[inline]
    pub(super) fn destination(&self, label: CodeLabel) -> Option<BlockIndex> {
        match (label.0 as usize).checked_sub(self.flow.blocks.len()) {
            Some(number) => self.splits.crossings.get(number).map(|crossing| crossing.to),
            None => Some(label.0),
        }
    }

    fn crossing_label(&self, number: usize) -> CodeLabel {
        CodeLabel((self.flow.blocks.len() + number) as u32)
    }

    /// Prepares for the current block, whose code follows that of `previous`.
    pub(super) fn arrive(&mut self, previous: BlockIndex) {
        let may_fall_in = || self.flow.successors(previous).any(|next| next == self.block);
        let unplaced = || self.splits.crossings_into(self.block).find(|&number| !self.is_placed[number]);
        let own = self.splits.crossing(self.region, self.block).filter(|&number| !self.is_placed[number]);
        if let Some(number) = own.or_else(|| unplaced().filter(|_| !may_fall_in())) {
            self.cross(number);
        }
        self.change_region(self.splits.region_of(self.block));
        self.describe_frame(self.region);
    }

    /// Returns whether the jump had a crossing to itself, and is done.
    #[inline]
    pub(super) fn jump_across(&mut self, target: BlockIndex) -> bool {
        let is_own = |&number: &usize| self.splits.crossings[number].has_one_source && !self.is_placed[number];
        let own = self.splits.crossing(self.region, target).filter(is_own).filter(|_| target != self.next_block);
        if let Some(number) = own {
            self.cross(number);
            self.sink.buffer.jump(CodeLabel(target));
        }
        own.is_some()
    }

    pub(super) fn place_remaining_crossings(&mut self) {
        for (number, crossing) in self.splits.crossings.iter().enumerate() {
            if !self.is_placed[number] {
                self.cross(number);
                self.sink.buffer.jump(CodeLabel(crossing.to));
            }
        }
    }

    pub(super) fn change_region(&mut self, region: RegionIndex) {
        if region != self.region {
            self.forget_straight_code();
            for &Piece { name, .. } in self.splits.pieces_of(std::mem::replace(&mut self.region, region)) {
                self.sink.place(name, self.names[name].ty, self.homes.of(name), self.frame.spill(name));
            }
            for &piece in self.splits.pieces_of(region) {
                self.sink.place(piece.name, self.names[piece.name].ty, piece.home(), self.frame.spill(piece.name));
            }
        }
    }

    /// Gives the code that follows the unwind rules of its region.
    fn describe_frame(&mut self, region: RegionIndex) {
        let has_frame = !self.splits.is_frameless(region);
        if std::mem::replace(&mut self.has_frame, has_frame) != has_frame {
            self.frame.describe(&mut self.sink.buffer, has_frame);
        }
    }

    fn cross(&mut self, number: usize) {
        let crossing = &self.splits.crossings[number];
        self.is_placed[number] = true;
        self.sink.buffer.bind(self.crossing_label(number));
        self.forget_straight_code();
        self.describe_frame(crossing.from);
        self.locate_block(crossing.to);
        if self.options.branch_targets && self.flow.blocks[crossing.to as usize].is_indirect_target {
            self.sink.buffer.push(crate::encode::BTI_J);
        }
        let needs_frame = !self.splits.is_frameless(self.splits.region_of(crossing.to));
        if needs_frame && !self.has_frame {
            self.frame.build(&mut self.sink.buffer);
        }
        self.move_pieces(self.splits.moves_of(crossing));
        if self.has_frame && !needs_frame {
            self.frame.take_down(&mut self.sink.buffer);
        }
        self.has_frame = needs_frame;
    }

    /// A crossing counts as part of the first statement of its target.
    fn locate_block(&mut self, block: BlockIndex) {
        if self.options.debug_info {
            let start = self.flow.blocks[block as usize].insts.start as usize;
            let first = start + self.insts[start..].iter().take_while(|it| matches!(it, Inst::Label(_))).count();
            if let Some(&Inst::Location(point)) = self.insts.get(first) {
                self.sink.buffer.locate(point, false);
            }
        }
    }

    /// Stores, then moves, then loads, so that every register is read before it is written.
    fn move_pieces(&mut self, pieces: &[[Piece; 2]]) {
        self.sink.begin_root(RegisterSet::CALLER_SAVED_HOMES);
        let (locals, mut moves) = (self.frame.locals().into(), Moves::new());
        for &[old, new] in pieces {
            let (Some(from), ty) = (old.register, self.names[new.name].ty) else { continue };
            if new.is_in_memory && !old.is_in_memory {
                self.store_at(ty, from.into(), locals, self.frame.spill(new.name));
            }
            moves.extend(new.register.filter(|&to| to != from).map(|to| Move::out_of(from, ty, to.into())));
        }
        self.move_all(&mut moves);
        for &[old, new] in pieces {
            if let (None, Some(to)) = (old.register, new.register) {
                self.load_at(self.names[new.name].ty, to.into(), locals, self.frame.spill(new.name));
            }
        }
    }
}
