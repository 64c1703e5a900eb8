//! Writes the executable: headers, the relocated sections, and a symbol table for debuggers and profilers.

use mcc_backend_aarch64::View;
use mcc_middle::image::{Image, Run};
use object::write::elf::{Encoder, FileHeader, FileHeaderLayout, SectionHeader, Sym};
use object::{LittleEndian as LE, elf};

use super::layout::{FILE_HEADER_SIZE, GOT_SECTION, HEADERS_SIZE, Layout};
use super::resolve::{Definition, GlobalId, Program};
use super::{LinkError, Settings, Strip, relocate};

pub fn executable(
    program: &Program,
    layout: &Layout,
    entry: GlobalId,
    settings: &Settings,
) -> Result<Image, LinkError> {
    let mut file = File {
        encoder: Encoder::new(LE, true, elf::EM_AARCH64),
        image: copy_sections(program, layout)?,
        sections: Vec::new(),
        section_names: Strings::new(),
    };
    file.describe_sections(layout);
    if settings.strip < Strip::Everything {
        file.append_symbols(program, layout);
    }
    Ok(file.finish(layout, layout.address(program, program[entry].definition).unwrap_or_default()))
}

/// The file as far as its sections reach, relocated.
fn copy_sections(program: &Program, layout: &Layout) -> Result<Image, LinkError> {
    let members = || {
        let all = layout.sections.iter().flat_map(|output| &output.members);
        all.map(|&id| (id, &program[id])).filter(|(_, section)| section.bytes.size() > 0)
    };
    let contents = members().flat_map(|(_, section)| section.bytes.runs(layout.offset_of(section)));
    let fields = members().flat_map(|(_, section)| {
        let in_gaps = if matches!(section.bytes, View::Dense(_)) { &[] } else { section.relocations };
        in_gaps.iter().map(|relocation| relocate::extent(layout, section, relocation))
    });
    let got = layout.sections.iter().find(|output| output.name == GOT_SECTION && output.members.is_empty());
    let got = got.map_or(0..0, |got| got.offset..got.offset + got.size);
    let mut image = Image::assemble(layout.size, contents, fields.chain([0..HEADERS_SIZE, got.clone()]));
    members().try_for_each(|(id, _)| relocate::apply(program, layout, id, &mut image))?;
    for (&(target, addend), slot) in &layout.got {
        let address = layout.address(program, target).unwrap_or_default().wrapping_add_signed(addend);
        image.tail_mut(got.start + 8 * slot)[..8].copy_from_slice(&address.to_le_bytes());
    }
    Ok(image)
}

/// An ELF string table.
struct Strings(Vec<u8>);

impl Strings {
    fn new() -> Self {
        Self(vec![0])
    }

    fn add(&mut self, name: &[u8]) -> u32 {
        let offset = self.0.len() as u32;
        self.0.extend_from_slice(name);
        self.0.push(0);
        offset
    }
}

struct File {
    encoder: Encoder<LE>,
    image: Image,
    /// All but the null section, so each one's index in the file is one more than its index here.
    sections: Vec<SectionHeader>,
    section_names: Strings,
}

impl File {
    fn describe_sections(&mut self, layout: &Layout) {
        for output in &layout.sections {
            self.sections.push(SectionHeader {
                sh_name: self.section_names.add(output.name),
                sh_type: output.kind,
                sh_flags: output.flags,
                sh_addr: output.address,
                sh_offset: output.offset,
                sh_size: output.size,
                sh_addralign: output.alignment,
                ..SectionHeader::default()
            });
        }
    }

    fn append_symbols(&mut self, program: &Program, layout: &Layout) {
        let mut table = Vec::new();
        let mut names = Strings::new();
        self.encoder.null_symbol(&mut table);
        let mut add = |table: &mut Vec<u8>, object: u32, index: u32| {
            let file = &program.objects[object as usize];
            let symbol = &file.symbols.symbols()[index as usize];
            let definition = program.definition_of(object, index);
            let Some(address) = layout.address(program, definition) else { return };
            let section = match definition {
                Definition::Section(section, _) => Some(program[section].output + 1),
                _ => None,
            };
            let name = file.symbol_name(index);
            // Mapping symbols and assemblers' temporary labels mean nothing to a reader.
            if name.is_empty() || name.starts_with(b".L") || name.starts_with(b"$") && symbol.st_size.get(LE) == 0 {
                return;
            }
            let base = if symbol.st_type() == elf::STT_TLS { layout.thread_start } else { 0 };
            let entry = Sym {
                section,
                st_name: names.add(name),
                st_info: symbol.st_info,
                st_other: symbol.st_other,
                st_shndx: elf::SHN_ABS,
                st_value: address.wrapping_sub(base),
                st_size: symbol.st_size.get(LE),
            };
            self.encoder.symbol(table, &entry);
        };
        for (object, file) in (0..).zip(&program.objects) {
            for (index, symbol) in (0..).zip(file.symbols.symbols()) {
                if symbol.st_bind() == elf::STB_LOCAL && !matches!(symbol.st_type(), elf::STT_SECTION | elf::STT_FILE) {
                    add(&mut table, object, index);
                }
            }
        }
        let locals = table.len() as u64 / self.encoder.sym_size();
        for global in &program.globals {
            if matches!(global.definition, Definition::Section(..) | Definition::Absolute(_)) {
                add(&mut table, global.source.0, global.source.1);
            }
        }
        let sh_name = self.section_names.add(b".strtab");
        let strings = self.append(SectionHeader { sh_name, ..self.encoder.strtab_section_header() }, &names.0);
        let sh_name = self.section_names.add(b".symtab");
        self.append(SectionHeader { sh_name, ..self.encoder.symtab_section_header(strings, locals as u32) }, &table);
    }

    /// Adds a section that is not loaded, and returns its index.
    fn append(&mut self, header: SectionHeader, contents: &[u8]) -> u32 {
        let sh_offset = self.next_table();
        self.image.write(Run::new(sh_offset, contents));
        self.sections.push(SectionHeader { sh_offset, sh_size: contents.len() as u64, ..header });
        self.sections.len() as u32
    }

    /// The offset of a table that is added to the file.
    fn next_table(&self) -> u64 {
        self.image.end().next_multiple_of(8)
    }

    fn finish(mut self, layout: &Layout, entry: u64) -> Image {
        let encoder = self.encoder;
        let sh_name = self.section_names.add(b".shstrtab");
        let names = std::mem::take(&mut self.section_names.0);
        let shstrtab_index = self.append(SectionHeader { sh_name, ..encoder.strtab_section_header() }, &names);
        let tables = FileHeaderLayout {
            e_phoff: FILE_HEADER_SIZE,
            segment_num: layout.segments.len() as u32,
            e_shoff: self.next_table(),
            section_num: self.sections.len() as u32 + 1,
            shstrtab_index,
        };
        let size = u64::from(tables.section_num) * encoder.section_header_size();
        let mut end = self.image.window(tables.e_shoff, size as usize);
        encoder.null_section_header(&mut end, &tables);
        self.sections.iter().for_each(|section| encoder.section_header(&mut end, section));

        let header =
            FileHeader { e_type: elf::ET_EXEC, e_machine: elf::EM_AARCH64, e_entry: entry, ..FileHeader::default() };
        let mut start = self.image.tail_mut(0);
        encoder.file_header(&mut start, &header, &tables).expect("the layout bounds the number of sections");
        layout.segments.iter().for_each(|segment| encoder.program_header(&mut start, segment));
        self.image
    }
}
