//! Writes debugging information entries one attribute at a time, and makes up their abbreviations on the way.

use gimli::write::{
    Address, EndianVec, InitialLengthOffset, RelocateWriter, Relocation, RelocationTarget, Result, Writer,
};
use gimli::{DwAt, DwForm, DwTag, LittleEndian, SectionId, constants as dw};
use mcc_middle::debug::{Subprogram, TypeId};
use rustc_hash::FxHashMap;

use super::ENCODING;
use crate::emit::{DebugRelocation, DebugSection, DebugTarget, Target};

pub(super) struct Section {
    bytes: EndianVec<LittleEndian>,
    relocations: Vec<Relocation>,
}

impl Default for Section {
    fn default() -> Self {
        Self { bytes: EndianVec::new(LittleEndian), relocations: Vec::new() }
    }
}

impl RelocateWriter for Section {
    type Writer = EndianVec<LittleEndian>;

    fn writer(&self) -> &Self::Writer {
        &self.bytes
    }

    fn writer_mut(&mut self) -> &mut Self::Writer {
        &mut self.bytes
    }

    fn relocate(&mut self, relocation: Relocation) {
        self.relocations.push(relocation);
    }
}

impl Section {
    /// Writes the length and version with which the section's only unit starts.
    pub fn begin_unit(&mut self) -> Result<InitialLengthOffset> {
        let length = self.write_initial_length(ENCODING.format)?;
        self.write_u16(ENCODING.version)?;
        Ok(length)
    }

    pub fn end_unit(&mut self, length: InitialLengthOffset) -> Result<()> {
        let size = self.len() as u64 - u64::from(ENCODING.format.initial_length_size());
        self.write_initial_length_at(length, size, ENCODING.format)
    }

    /// An expression after its length. `operations` writes fewer than 128 bytes.
    pub fn write_counted(&mut self, operations: impl FnOnce(&mut Section) -> Result<()>) -> Result<()> {
        let start = self.len();
        self.write_u8(0)?;
        operations(self)?;
        self.write_u8_at(start, (self.len() - start - 1) as u8)
    }

    /// `sections` lists all sections in their final order.
    pub fn finish(self, id: SectionId, sections: &[SectionId], targets: &[Target]) -> DebugSection {
        let convert = |Relocation { offset, target, addend, .. }| {
            let target = match target {
                RelocationTarget::Symbol(number) => DebugTarget::Address(targets[number]),
                RelocationTarget::Section(other) => {
                    DebugTarget::Section(sections.iter().position(|&id| id == other).expect("the section is written"))
                }
            };
            DebugRelocation { offset: offset as u32, target, addend }
        };
        let relocations = self.relocations.into_iter().map(convert).collect();
        DebugSection { name: id.name(), bytes: self.bytes.into_vec(), relocations }
    }
}

/// An entry that is written only if another refers to it.
#[derive(Clone, Copy)]
pub(super) enum Reference {
    Type(TypeId),
    /// What the inlined copies of a function share.
    Origin(Subprogram),
}

#[derive(Default)]
pub(super) struct Entries {
    pub info: Section,
    pub abbreviations: Section,
    /// The references that are yet to be filled in, each with its offset.
    pub references: Vec<(u32, Reference)>,
    codes: FxHashMap<Box<[u16]>, u8>,
    /// The open entry's abbreviation: tag, children, then pairs of attribute and form.
    shape: Vec<u16>,
    start: usize,
}

impl Entries {
    pub fn begin(&mut self, tag: DwTag, has_children: bool) -> Result<()> {
        self.shape.clear();
        self.shape.extend([tag.0, has_children.into()]);
        self.start = self.info.len();
        self.info.write_u8(0)
    }

    /// Ends the attributes. Any children follow, and then [`Self::end_children`].
    pub fn end(&mut self) -> Result<()> {
        let code = match self.codes.get(&self.shape[..]) {
            Some(&code) => code,
            None => self.add_abbreviation()?,
        };
        self.info.write_u8_at(self.start, code)
    }

    fn add_abbreviation(&mut self) -> Result<u8> {
        let code = self.codes.len() as u8 + 1;
        assert!(code < 0x80, "entries have too few shapes to need a second byte");
        self.codes.insert(self.shape[..].into(), code);
        self.abbreviations.write_u8(code)?;
        self.shape.iter().chain(&[0, 0]).try_for_each(|&number| self.abbreviations.write_uleb128(number.into()))?;
        Ok(code)
    }

    pub fn end_children(&mut self) -> Result<()> {
        // If the latest entry still awaits children, this is its own end, and it has none after all.
        if std::mem::take(&mut self.shape[1]) != 0 {
            return self.end();
        }
        self.info.write_u8(0)
    }

    fn attribute(&mut self, name: DwAt, form: DwForm) -> &mut Section {
        self.shape.extend([name.0, form.0]);
        &mut self.info
    }

    pub fn flag(&mut self, name: DwAt, holds: bool) {
        if holds {
            self.attribute(name, dw::DW_FORM_flag_present);
        }
    }

    pub fn number(&mut self, name: DwAt, value: u64) -> Result<()> {
        self.attribute(name, dw::DW_FORM_udata).write_uleb128(value)
    }

    pub fn signed_number(&mut self, name: DwAt, value: i64) -> Result<()> {
        self.attribute(name, dw::DW_FORM_sdata).write_sleb128(value)
    }

    /// In place: most names are shorter than the relocation that an offset into `.debug_str` would take.
    pub fn string(&mut self, name: DwAt, text: &[u8]) -> Result<()> {
        self.attribute(name, dw::DW_FORM_string).write(text)?;
        self.info.write_u8(0)
    }

    pub fn address(&mut self, name: DwAt, address: Address) -> Result<()> {
        self.attribute(name, dw::DW_FORM_addr).write_address(address, ENCODING.address_size)
    }

    pub fn offset(&mut self, name: DwAt, section: SectionId, offset: usize) -> Result<()> {
        self.attribute(name, dw::DW_FORM_sec_offset).write_offset(offset, section, 4)
    }

    pub fn reference(&mut self, name: DwAt, reference: Reference) -> Result<()> {
        self.references.push((self.info.len() as u32, reference));
        self.attribute(name, dw::DW_FORM_ref4).write_u32(0)
    }

    pub fn expression(&mut self, name: DwAt, operations: impl FnOnce(&mut Section) -> Result<()>) -> Result<()> {
        self.attribute(name, dw::DW_FORM_exprloc).write_counted(operations)
    }
}
