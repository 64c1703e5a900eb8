//! Writes the placed pieces as an ELF64 relocatable file.

use mcc_middle::image::Image;
use object::LittleEndian;
use object::elf::*;
use object::write::elf::{Encoder, FileHeader, FileHeaderLayout, Rel, SectionHeader, Sym};

use super::piece::Mapping;
use super::relocate::Subject;
use super::sections::Layout;
use super::symbols::{Entry, SymbolTable};
use super::{Definition, LARGEST_FILE, Object, Options};
use crate::Error;

/// No section's contents are aligned further than this within the file.
const LARGEST_FILE_ALIGN: u64 = 16;

fn encoder() -> Encoder<LittleEndian> {
    Encoder::new(LittleEndian, true, EM_AARCH64)
}

/// The names of symbols and sections.
struct Strings(Vec<u8>);

impl Strings {
    fn add(&mut self, text: &[u8]) -> u32 {
        let offset = self.0.len() as u32;
        self.0.extend_from_slice(text);
        self.0.push(0);
        offset
    }
}

/// The encoded symbol table, and where sections and entries ended up in it.
#[derive(Default)]
struct EncodedSymbols {
    bytes: Vec<u8>,
    count: u32,
    local_count: u32,
    /// The `SHT_SYMTAB_SHNDX` section, which a file with very many sections needs.
    extended_indices: Vec<u8>,
    of_section: Vec<u32>,
    of_entry: Vec<u32>,
}

impl EncodedSymbols {
    fn new(table: &SymbolTable, layout: &Layout, options: &Options, strings: &mut Strings) -> Self {
        let mut this = Self { of_entry: vec![0; table.entries.len()], ..Self::default() };
        this.add(local(0, STT_NOTYPE, None, 0));
        if !options.source_name.is_empty() {
            this.add(Sym { st_shndx: SHN_ABS, ..local(strings.add(&options.source_name), STT_FILE, None, 0) });
        }
        let (instructions, data) = (strings.add(b"$x"), strings.add(b"$d"));
        for (number, section) in (1..).zip(&layout.sections) {
            let index = if section.needs_symbol { this.add(local(0, STT_SECTION, Some(number), 0)) } else { 0 };
            this.of_section.push(index);
            for &(offset, mapping) in section.mappings.iter().filter(|_| section.kind.has(SHF_EXECINSTR)) {
                let name = if mapping == Mapping::Data { data } else { instructions };
                this.add(local(name, STT_NOTYPE, Some(number), offset));
            }
        }
        this.add_entries(table, layout, strings, true);
        this.local_count = this.count;
        this.add_entries(table, layout, strings, false);
        this
    }

    fn add_entries(&mut self, table: &SymbolTable, layout: &Layout, strings: &mut Strings, locals: bool) {
        for (index, entry) in table.entries.iter().enumerate() {
            if (entry.binding == STB_LOCAL) == locals
                && let Some(symbol) = symbol_of(entry, layout)
            {
                let st_name = match entry.name {
                    b"" => strings.add(format!(".L.{index}").as_bytes()),
                    name => strings.add(name),
                };
                self.of_entry[index] = self.add(Sym { st_name, ..symbol });
            }
        }
    }

    fn add(&mut self, symbol: Sym) -> u32 {
        if let Some(section) = encoder().symbol(&mut self.bytes, &symbol) {
            self.extended_indices.resize(4 * self.count as usize, 0);
            self.extended_indices.extend(section.to_le_bytes());
        }
        self.count += 1;
        self.count - 1
    }
}

fn local(st_name: u32, kind: SymbolType, section: Option<u32>, st_value: u64) -> Sym {
    let (st_info, st_other) = (SymbolInfo::new(STB_LOCAL, kind), STV_DEFAULT.into());
    Sym { section, st_name, st_info, st_other, st_shndx: SHN_UNDEF, st_value, st_size: 0 }
}

/// The nameless symbol of an entry that belongs in the file.
fn symbol_of(entry: &Entry, layout: &Layout) -> Option<Sym> {
    let mut kind = entry.kind;
    let (section, st_shndx, st_value) = match entry.definition {
        _ if entry.is_temporary() && !entry.is_needed => return None,
        Definition::None if entry.is_needed => {
            kind = if kind == STT_TLS { kind } else { STT_NOTYPE };
            (None, SHN_UNDEF, 0)
        }
        Definition::None | Definition::Alias(..) => return None,
        Definition::At(piece, offset) => {
            let (section, start) = layout.place_of(piece)?;
            kind = if layout.sections[section as usize].kind.has(SHF_TLS) { STT_TLS } else { kind };
            (Some(section + 1), SHN_UNDEF, start.wrapping_add(offset))
        }
        Definition::Absolute(value) => (None, SHN_ABS, value as u64),
        Definition::Common { align } => (None, SHN_COMMON, align),
    };
    let (st_info, st_other) = (SymbolInfo::new(entry.binding, kind), entry.visibility.into());
    Some(Sym { section, st_name: 0, st_info, st_other, st_shndx, st_value, st_size: entry.size })
}

/// The section headers, and the end of the contents so far.
struct Headers {
    list: Vec<SectionHeader>,
    end: u64,
}

impl Headers {
    /// Gives the section its place in the file, and returns that.
    fn add(&mut self, sh_name: u32, sh_size: u64, header: SectionHeader) -> u64 {
        let sh_offset = self.end.next_multiple_of(header.sh_addralign.min(LARGEST_FILE_ALIGN));
        self.end = sh_offset + if header.sh_type == SHT_NOBITS { 0 } else { sh_size };
        self.list.push(SectionHeader { sh_name, sh_offset, sh_size, ..header });
        sh_offset
    }

    fn next_number(&self) -> u32 {
        self.list.len() as u32 + 1
    }
}

pub(super) fn write(object: &Object, table: &SymbolTable, layout: &Layout, options: &Options) -> Result<Image, Error> {
    const RELA: &[u8] = b".rela";
    let encoder = encoder();
    let mut strings = Strings(vec![0]);
    let mut symbols = EncodedSymbols::new(table, layout, options, &mut strings);
    let mut headers = Headers { list: Vec::new(), end: encoder.file_header_size() };
    let relocated = || (0..).zip(&layout.sections).filter(|(_, section)| !section.relocations.is_empty());

    for section in &layout.sections {
        if !section.relocations.is_empty() {
            strings.0.extend_from_slice(RELA);
        }
        let header = SectionHeader {
            sh_type: section.kind.kind,
            sh_flags: section.kind.flags,
            sh_addralign: section.align.into(),
            sh_entsize: section.kind.entry_size,
            ..SectionHeader::default()
        };
        headers.add(strings.add(&section.name), section.size, header);
    }
    let tables_offset = headers.end;
    let symbols_number = headers.next_number() + relocated().count() as u32;
    for (index, section) in relocated() {
        let header =
            SectionHeader { sh_link: symbols_number, sh_info: index + 1, ..encoder.relocation_section_header(true) };
        let name = headers.list[index as usize].sh_name - RELA.len() as u32;
        headers.add(name, section.relocations.len() as u64 * encoder.rel_size(true), header);
    }
    let header = encoder.symtab_section_header(symbols_number + 1, symbols.local_count);
    let symbols_offset = headers.add(strings.add(b".symtab"), symbols.bytes.len() as u64, header);
    let names = [b".strtab".as_slice(), b".symtab_shndx"].map(|name| strings.add(name));
    let strings_offset = headers.add(names[0], strings.0.len() as u64, encoder.strtab_section_header());
    let mut extended_offset = 0;
    if !symbols.extended_indices.is_empty() {
        symbols.extended_indices.resize(4 * symbols.count as usize, 0);
        let header = encoder.symtab_shndx_section_header(symbols_number);
        extended_offset = headers.add(names[1], symbols.extended_indices.len() as u64, header);
    }
    let file_layout = FileHeaderLayout {
        e_shoff: headers.end.next_multiple_of(8),
        section_num: headers.next_number(),
        shstrtab_index: symbols_number + 1,
        ..FileHeaderLayout::default()
    };

    let size = file_layout.e_shoff + u64::from(file_layout.section_num) * encoder.section_header_size();
    if size > LARGEST_FILE {
        return Err(Error::invalid(format!("the object file would take {size} bytes, which is too large")));
    }
    let contents = object.pieces.iter().filter_map(|(id, piece)| {
        let (section, offset) = layout.place_of(id)?;
        let header = &headers.list[section as usize];
        (header.sh_type != SHT_NOBITS).then(|| piece.contents.runs(&object.bytes, header.sh_offset + offset))
    });
    let room = [0..encoder.file_header_size(), tables_offset..size];
    let mut file = Image::assemble(size, contents.flatten(), room.into_iter());
    let header =
        FileHeader { e_type: ET_REL, e_machine: EM_AARCH64, os_abi: os_abi(table, layout), ..FileHeader::default() };
    encoder
        .file_header(&mut file.tail_mut(0), &header, &file_layout)
        .map_err(|error| Error::invalid(error.to_string()))?;
    for ((_, section), header) in relocated().zip(&headers.list[layout.sections.len()..]) {
        let mut rest = file.tail_mut(header.sh_offset);
        for relocation in &section.relocations {
            let r_sym = match relocation.subject {
                Subject::Section(index) => symbols.of_section[index as usize],
                Subject::Entry(index) => symbols.of_entry[index as usize],
            };
            let entry =
                Rel { r_offset: relocation.offset.into(), r_sym, r_type: relocation.kind, r_addend: relocation.addend };
            encoder.relocation(&mut rest, true, &entry);
        }
    }
    for (offset, bytes) in
        [(symbols_offset, &symbols.bytes), (strings_offset, &strings.0), (extended_offset, &symbols.extended_indices)]
    {
        file.tail_mut(offset)[..bytes.len()].copy_from_slice(bytes);
    }
    let mut rest = file.tail_mut(file_layout.e_shoff);
    encoder.null_section_header(&mut rest, &file_layout);
    for header in &headers.list {
        encoder.section_header(&mut rest, header);
    }
    Ok(file)
}

/// GNU's extensions count only in a file that declares them.
fn os_abi(table: &SymbolTable, layout: &Layout) -> OsAbi {
    let is_extended = table.entries.iter().any(|entry| entry.kind == STT_GNU_IFUNC)
        || layout.sections.iter().any(|section| section.kind.has(SHF_GNU_RETAIN));
    if is_extended { ELFOSABI_GNU } else { ELFOSABI_NONE }
}
