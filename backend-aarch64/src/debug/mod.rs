//! DWARF 5.
//!
//! As each function is compiled, `gather` notes where its lines, blocks and locals ended up. The sections are written
//! only when the object is finished, since only then is it known which functions are kept, what positions mean and what
//! members a type has. Entries are streamed through gimli's writer (`entry`) and not built as a tree, which would
//! allocate for each.

mod entry;
mod functions;
mod gather;
mod lines;
mod location;
mod track;
mod types;

use cranelift_entity::SecondaryMap;
use gimli::write::{Address, Result, Writer};
use gimli::{SectionId, constants as dw};
use mcc_middle::debug::{Module, Sources, Subprogram, TypeId};
use mcc_middle::ir::{SymbolKind, Symbols};
use mcc_middle::{Position, debug};

use crate::emit::{DebugSection, Target};
use entry::{Entries, Reference, Section};
pub(crate) use gather::Gathered;
use location::Location;
pub(crate) use track::Stretch;

const ENCODING: gimli::Encoding = gimli::Encoding { address_size: 8, format: gimli::Format::Dwarf32, version: 5 };
const PRODUCER: &str = concat!("mcc ", env!("CARGO_PKG_VERSION"));

/// The compilation unit while it is written.
pub(crate) struct Unit<'a> {
    gathered: &'a Gathered,
    module: &'a Module,
    symbols: &'a Symbols,
    sources: &'a mut dyn Sources,
    is_kept: &'a dyn Fn(Target) -> bool,
    entries: Entries,
    ranges: Section,
    lists: Section,
    /// What gimli's symbol numbers stand for.
    targets: Vec<Target>,
    /// The highest file number in use.
    last_file: u32,
    /// Where each entry that can be referred to is; zero until it is written.
    type_offsets: SecondaryMap<TypeId, u32>,
    origin_offsets: SecondaryMap<Subprogram, u32>,
}

impl Gathered {
    /// The sections that describe what `is_kept` accepts.
    pub fn sections(
        &self,
        module: &Module,
        symbols: &Symbols,
        sources: &mut dyn Sources,
        is_kept: &dyn Fn(Target) -> bool,
    ) -> Result<Vec<DebugSection>> {
        let mut unit = Unit {
            gathered: self,
            module,
            symbols,
            sources,
            is_kept,
            entries: Entries::default(),
            ranges: Section::default(),
            lists: Section::default(),
            targets: Vec::new(),
            last_file: 0,
            type_offsets: SecondaryMap::new(),
            origin_offsets: SecondaryMap::new(),
        };
        unit.write_entries()?;
        let lines = unit.write_lines()?;
        let sections = [
            (SectionId::DebugInfo, unit.entries.info),
            (SectionId::DebugAbbrev, unit.entries.abbreviations),
            (SectionId::DebugRngLists, unit.ranges),
            (SectionId::DebugLine, lines),
            (SectionId::DebugLocLists, unit.lists),
        ];
        let ids = sections.each_ref().map(|&(id, _)| id);
        let is_wanted = |entry: &(SectionId, Section)| entry.0 != SectionId::DebugLocLists || !self.lists.is_empty();
        Ok(sections
            .into_iter()
            .filter(is_wanted)
            .map(|(id, section)| section.finish(id, &ids, &unit.targets))
            .collect())
    }
}

impl<'a> Unit<'a> {
    fn functions(&self) -> impl Iterator<Item = &'a gather::Function> + use<'a> {
        let is_kept = self.is_kept;
        self.gathered.functions.iter().filter(move |function| is_kept(Target::Piece(function.piece)))
    }

    fn address(&mut self, target: Target, offset: u32) -> Address {
        if self.targets.last() != Some(&target) {
            self.targets.push(target);
        }
        Address::Symbol { symbol: self.targets.len() - 1, addend: offset.into() }
    }

    fn line(&mut self, position: Position) -> debug::Line {
        let line = self.sources.line(position);
        self.last_file = self.last_file.max(line.file);
        line
    }

    fn write_entries(&mut self) -> Result<()> {
        let info = &mut self.entries.info;
        let info_length = info.begin_unit()?;
        info.write(&[dw::DW_UT_compile.0, ENCODING.address_size])?;
        info.write_offset(0, SectionId::DebugAbbrev, 4)?;
        let (ranges_length, lists_length) = (self.ranges.begin_unit()?, self.lists.begin_unit()?);
        // No segment selectors, and no table of offsets.
        [&mut self.ranges, &mut self.lists]
            .into_iter()
            .try_for_each(|it| it.write(&[ENCODING.address_size, 0, 0, 0, 0, 0]))?;

        self.entries.begin(dw::DW_TAG_compile_unit, true)?;
        self.entries.string(dw::DW_AT_producer, PRODUCER.as_bytes())?;
        self.entries.number(dw::DW_AT_language, dw::DW_LANG_C11.0.into())?;
        self.entries.string(dw::DW_AT_name, self.sources.file_name(0))?;
        self.entries.string(dw::DW_AT_comp_dir, self.sources.directory())?;
        self.entries.offset(dw::DW_AT_stmt_list, SectionId::DebugLine, 0)?;
        self.entries.address(dw::DW_AT_low_pc, Address::Constant(0))?;
        self.entries.offset(dw::DW_AT_ranges, SectionId::DebugRngLists, self.ranges.len())?;
        self.entries.end()?;
        for function in self.functions() {
            let start = self.address(Target::Piece(function.piece), 0);
            self.ranges.write_u8(dw::DW_RLE_start_length.0)?;
            self.ranges.write_address(start, ENCODING.address_size)?;
            self.ranges.write_uleb128(function.size.into())?;
        }
        self.ranges.write_u8(dw::DW_RLE_end_of_list.0)?;

        self.write_globals()?;
        self.functions().try_for_each(|function| self.write_function(function))?;
        self.module.named_types.iter().try_for_each(|&ty| self.offset_of(Reference::Type(ty)).map(drop))?;
        // Writing what one entry refers to may add further references.
        while let Some((at, reference)) = self.entries.references.pop() {
            let offset = self.offset_of(reference)?;
            self.entries.info.write_at(at as usize, &offset.to_le_bytes())?;
        }
        self.entries.end_children()?;
        self.entries.abbreviations.write_u8(0)?;
        self.entries.info.end_unit(info_length)?;
        self.lists.end_unit(lists_length)?;
        self.ranges.end_unit(ranges_length)
    }

    /// Writes the entry if this is the first reference to it.
    fn offset_of(&mut self, reference: Reference) -> Result<u32> {
        let known = match reference {
            Reference::Type(ty) => &mut self.type_offsets[ty],
            Reference::Origin(subprogram) => &mut self.origin_offsets[subprogram],
        };
        if *known != 0 {
            return Ok(*known);
        }
        let offset = self.entries.info.len() as u32;
        *known = offset;
        match reference {
            Reference::Type(ty) => self.write_type(ty)?,
            Reference::Origin(subprogram) => self.write_origin(subprogram)?,
        }
        Ok(offset)
    }

    fn write_globals(&mut self) -> Result<()> {
        for global in &self.module.globals {
            self.entries.begin(dw::DW_TAG_variable, false)?;
            self.declaration(global.name, global.position)?;
            self.type_attribute(global.ty)?;
            self.entries.flag(dw::DW_AT_external, global.external);
            self.location_attribute(Location::Static(global.symbol))?;
            self.entries.end()?;
        }
        Ok(())
    }

    fn name_attribute(&mut self, name: debug::Text) -> Result<()> {
        if name.len == 0 { Ok(()) } else { self.entries.string(dw::DW_AT_name, self.module.text(name)) }
    }

    fn declaration(&mut self, name: debug::Text, position: Position) -> Result<()> {
        self.name_attribute(name)?;
        let line = self.line(position);
        self.entries.number(dw::DW_AT_decl_file, line.file.into())?;
        self.entries.number(dw::DW_AT_decl_line, line.number.into())
    }

    fn type_attribute(&mut self, ty: TypeId) -> Result<()> {
        match self.module.types[ty] {
            debug::Type::Void => Ok(()),
            _ => self.entries.reference(dw::DW_AT_type, Reference::Type(ty)),
        }
    }

    fn location_attribute(&mut self, location: Location) -> Result<()> {
        match location {
            Location::None | Location::Code(_) | Location::Listed(_) => Ok(()),
            // GNU ld and lld have no relocation for this. A debugger finds an external one by its symbol.
            Location::Static(symbol) if self.symbols[symbol].kind == SymbolKind::ThreadLocal => Ok(()),
            Location::Static(symbol) if !(self.is_kept)(Target::Symbol(symbol)) => Ok(()),
            Location::Static(symbol) => {
                let address = self.address(Target::Symbol(symbol), 0);
                self.entries.expression(dw::DW_AT_location, |out| {
                    out.write_u8(dw::DW_OP_addr.0)?;
                    out.write_address(address, ENCODING.address_size)
                })
            }
            Location::Automatic(place) => self.entries.expression(dw::DW_AT_location, |out| place.write(out)),
        }
    }
}
