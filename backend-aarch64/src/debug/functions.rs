//! The entries of functions: their blocks, inlined calls, locals and labels.

use cranelift_entity::EntityRef;
use gimli::write::{Result, Writer};
use gimli::{SectionId, constants as dw};
use mcc_middle::debug::{Local, LocalKind, Subprogram};

use super::entry::Reference;
use super::gather::{Function, PlacedBlock};
use super::location::Location;
use super::{ENCODING, Unit};
use crate::emit::Target;

impl PlacedBlock {
    /// A block that declares nothing needs none.
    fn has_entry(&self) -> bool {
        self.data.subprogram.is_some() || !self.locals.is_empty()
    }
}

impl Unit<'_> {
    /// Walks the tree of blocks without recursion, since it may be very deep.
    pub(super) fn write_function(&mut self, function: &Function) -> Result<()> {
        let blocks = &self.gathered.blocks[function.blocks.clone()];
        let mut index = 0;
        loop {
            if blocks[index].has_entry() {
                self.open_block(function, &blocks[index], index == 0)?;
            }
            let mut next = blocks[index].first_child;
            index = loop {
                if let Some(next) = next {
                    break next.index();
                }
                let finished = &blocks[index];
                if finished.has_entry() {
                    self.entries.end_children()?;
                }
                if index == 0 {
                    return Ok(());
                }
                (next, index) = (finished.next_sibling, finished.data.parent.index());
            };
        }
    }

    fn open_block(&mut self, function: &Function, block: &PlacedBlock, is_outermost: bool) -> Result<()> {
        let code = Target::Piece(function.piece);
        match block.data.subprogram {
            Some(subprogram) if is_outermost => {
                self.entries.begin(dw::DW_TAG_subprogram, true)?;
                self.subprogram_attributes(subprogram)?;
                self.extent_attributes(code, 0, function.size)?;
                self.entries.expression(dw::DW_AT_frame_base, |out| function.frame_base.write(out))?;
            }
            Some(subprogram) => {
                self.entries.begin(dw::DW_TAG_inlined_subroutine, true)?;
                self.entries.reference(dw::DW_AT_abstract_origin, Reference::Origin(subprogram))?;
                let call = self.line(block.data.call);
                self.entries.number(dw::DW_AT_call_file, call.file.into())?;
                self.entries.number(dw::DW_AT_call_line, call.number.into())?;
                self.range_attributes(code, block)?;
            }
            None => {
                self.entries.begin(dw::DW_TAG_lexical_block, true)?;
                self.range_attributes(code, block)?;
            }
        }
        self.entries.end()?;

        let locals = &self.gathered.locals[block.locals.clone()];
        let parameters = locals.iter().take_while(|(local, _)| matches!(local.kind, LocalKind::Parameter(_))).count();
        locals[..parameters].iter().try_for_each(|local| self.write_local(code, local))?;
        if block.data.subprogram.is_some_and(|subprogram| self.module.subprograms[subprogram].variadic) {
            self.write_ellipsis()?;
        }
        locals[parameters..].iter().try_for_each(|local| self.write_local(code, local))
    }

    pub(super) fn write_ellipsis(&mut self) -> Result<()> {
        self.entries.begin(dw::DW_TAG_unspecified_parameters, false)?;
        self.entries.end()
    }

    /// Each copy declares its own locals, so the abstract entry has no children.
    pub(super) fn write_origin(&mut self, subprogram: Subprogram) -> Result<()> {
        self.entries.begin(dw::DW_TAG_subprogram, false)?;
        self.subprogram_attributes(subprogram)?;
        self.entries.number(dw::DW_AT_inline, dw::DW_INL_inlined.0.into())?;
        self.entries.end()
    }

    fn subprogram_attributes(&mut self, subprogram: Subprogram) -> Result<()> {
        let data = self.module.subprograms[subprogram];
        self.declaration(data.name, data.position)?;
        self.entries.flag(dw::DW_AT_external, data.external);
        self.entries.flag(dw::DW_AT_prototyped, data.prototyped);
        self.type_attribute(data.result)
    }

    fn extent_attributes(&mut self, code: Target, start: u32, end: u32) -> Result<()> {
        let address = self.address(code, start);
        self.entries.address(dw::DW_AT_low_pc, address)?;
        self.entries.number(dw::DW_AT_high_pc, (end - start).into())
    }

    fn range_attributes(&mut self, code: Target, block: &PlacedBlock) -> Result<()> {
        let ranges = &self.gathered.ranges[block.ranges.clone()];
        if let [(_, only)] = ranges {
            return self.extent_attributes(code, only.start, only.end);
        }
        self.entries.offset(dw::DW_AT_ranges, SectionId::DebugRngLists, self.ranges.len())?;
        let base = self.address(code, 0);
        self.ranges.write_u8(dw::DW_RLE_base_address.0)?;
        self.ranges.write_address(base, ENCODING.address_size)?;
        for (_, range) in ranges {
            self.ranges.write_u8(dw::DW_RLE_offset_pair.0)?;
            self.ranges.write_uleb128(range.start.into())?;
            self.ranges.write_uleb128(range.end.into())?;
        }
        self.ranges.write_u8(dw::DW_RLE_end_of_list.0)
    }

    fn write_local(&mut self, code: Target, &(local, location): &(Local, Location)) -> Result<()> {
        let (tag, ty) = match local.kind {
            LocalKind::Parameter(ty) => (dw::DW_TAG_formal_parameter, Some(ty)),
            LocalKind::Object(ty) => (dw::DW_TAG_variable, Some(ty)),
            LocalKind::Label(_) => (dw::DW_TAG_label, None),
            LocalKind::Length(_) => unreachable!("lengths are kept apart"),
        };
        self.entries.begin(tag, false)?;
        self.declaration(local.name, local.position)?;
        ty.map_or(Ok(()), |ty| self.type_attribute(ty))?;
        if let Location::Code(offset) = location {
            let address = self.address(code, offset);
            self.entries.address(dw::DW_AT_low_pc, address)?;
        }
        if let Location::Listed(list) = location {
            self.list_attribute(code, list)?;
        }
        self.location_attribute(location)?;
        self.entries.end()
    }

    fn list_attribute(&mut self, code: Target, list: u32) -> Result<()> {
        self.entries.offset(dw::DW_AT_location, SectionId::DebugLocLists, self.lists.len())?;
        let base = self.address(code, 0);
        self.lists.write_u8(dw::DW_LLE_base_address.0)?;
        self.lists.write_address(base, ENCODING.address_size)?;
        for (range, holder) in &self.gathered.lists[list as usize] {
            self.lists.write_u8(dw::DW_LLE_offset_pair.0)?;
            self.lists.write_uleb128(range.start.into())?;
            self.lists.write_uleb128(range.end.into())?;
            self.lists.write_counted(|out| holder.write(out))?;
        }
        self.lists.write_u8(dw::DW_LLE_end_of_list.0)
    }
}
