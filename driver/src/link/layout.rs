//! Gathers live sections into output sections and segments, and gives each an address.
//!
//! There are three segments: constants (with the headers), code, and data. They are packed in the file; in memory each
//! starts on a fresh page, at the same offset within it as in the file.

use object::elf::{self, SectionFlags, SectionType};
use object::write::elf::ProgramHeader;
use rustc_hash::FxHashMap;

use super::input::Section;
use super::live::Got;
use super::resolve::{Definition, Program, SectionId};
use super::{LinkError, Settings};

const BASE_ADDRESS: u64 = 0x40_0000;
/// The largest page size of AArch64 Linux.
const PAGE_SIZE: u64 = 0x1_0000;
const MAX_FILE_SIZE: u64 = 1 << 32;
/// Three loaded segments, thread-local storage, and the stack's permissions.
const MAX_SEGMENTS: usize = 5;
pub const FILE_HEADER_SIZE: u64 = size_of::<elf::FileHeader64<object::LittleEndian>>() as u64;
pub const HEADERS_SIZE: u64 =
    FILE_HEADER_SIZE + (MAX_SEGMENTS * size_of::<elf::ProgramHeader64<object::LittleEndian>>()) as u64;
/// The thread pointer addresses a control block of this size, and the variables follow it.
const THREAD_CONTROL_BLOCK_SIZE: u64 = 16;
pub const GOT_SECTION: &[u8] = b".got";

/// A place that the linker names.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Boundary<'a> {
    Headers,
    EndOfCode,
    EndOfData,
    EndOfProgram,
    Start(&'a [u8]),
    Stop(&'a [u8]),
}

impl<'a> Boundary<'a> {
    pub fn named(name: &'a [u8], program: &Program) -> Option<Self> {
        let exists = |section_name: &&[u8]| {
            program.objects.iter().flat_map(|object| &object.sections).any(|section| section.name == *section_name)
        };
        Some(match name {
            b"__ehdr_start" | b"__executable_start" => Self::Headers,
            b"etext" | b"_etext" | b"__etext" => Self::EndOfCode,
            b"edata" | b"_edata" | b"__bss_start" => Self::EndOfData,
            b"end" | b"_end" => Self::EndOfProgram,
            b"_GLOBAL_OFFSET_TABLE_" => Self::Start(GOT_SECTION),
            b"__preinit_array_start" => Self::Start(b".preinit_array"),
            b"__preinit_array_end" => Self::Stop(b".preinit_array"),
            b"__init_array_start" => Self::Start(b".init_array"),
            b"__init_array_end" => Self::Stop(b".init_array"),
            b"__fini_array_start" => Self::Start(b".fini_array"),
            b"__fini_array_end" => Self::Stop(b".fini_array"),
            _ => match name.strip_prefix(b"__start_") {
                Some(section) => Self::Start(Some(section).filter(exists)?),
                None => Self::Stop(name.strip_prefix(b"__stop_").filter(exists)?),
            },
        })
    }
}

/// The parts of the file, in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Region {
    Constants,
    Code,
    ThreadData,
    ThreadZeros,
    Data,
    Zeros,
    NotLoaded,
}

pub struct OutputSection<'a> {
    pub name: &'a [u8],
    pub kind: SectionType,
    pub flags: SectionFlags,
    pub alignment: u64,
    pub size: u64,
    pub address: u64,
    pub offset: u64,
    pub members: Vec<SectionId>,
}

impl<'a> OutputSection<'a> {
    fn new(name: &'a [u8], kind: SectionType, flags: SectionFlags) -> Self {
        Self { name, kind, flags, alignment: 1, size: 0, address: 0, offset: 0, members: Vec::new() }
    }

    fn region(&self) -> Region {
        let zeros = self.kind == elf::SHT_NOBITS;
        match self.flags {
            flags if !flags.contains(elf::SHF_ALLOC) => Region::NotLoaded,
            flags if flags.contains(elf::SHF_TLS) && zeros => Region::ThreadZeros,
            flags if flags.contains(elf::SHF_TLS) => Region::ThreadData,
            _ if zeros => Region::Zeros,
            flags if flags.contains(elf::SHF_WRITE) => Region::Data,
            flags if flags.contains(elf::SHF_EXECINSTR) => Region::Code,
            _ => Region::Constants,
        }
    }
}

pub struct Layout<'a> {
    pub sections: Vec<OutputSection<'a>>,
    pub segments: Vec<ProgramHeader>,
    pub got: Got<'a>,
    pub got_address: u64,
    /// Where the sections end in the file.
    pub size: u64,
    /// The address of the first thread-local variable's initial value.
    pub thread_start: u64,
    /// The address that the thread pointer would hold if the initial values were the variables.
    pub thread_pointer: u64,
    end_of_code: u64,
    end_of_data: u64,
    end_of_program: u64,
}

pub fn arrange<'a>(program: &mut Program<'a>, got: Got<'a>, settings: &Settings) -> Result<Layout<'a>, LinkError> {
    let mut sections = gather(program);
    if !got.is_empty() {
        let table = OutputSection::new(GOT_SECTION, elf::SHT_PROGBITS, elf::SHF_ALLOC);
        sections.push(OutputSection { alignment: 8, size: 8 * got.len() as u64, ..table });
    }
    sections.sort_by_key(OutputSection::region);
    let mut layout = Layout {
        sections,
        segments: Vec::with_capacity(MAX_SEGMENTS),
        got,
        got_address: 0,
        size: HEADERS_SIZE,
        thread_start: 0,
        thread_pointer: 0,
        end_of_code: 0,
        end_of_data: 0,
        end_of_program: 0,
    };
    layout.place_sections();
    if layout.size > MAX_FILE_SIZE || layout.sections.len() + 4 >= usize::from(elf::SHN_LORESERVE) {
        return Err(LinkError::too_large());
    }
    for (number, output) in (0..).zip(&layout.sections) {
        for &member in &output.members {
            program[member].output = number;
            program[member].address += output.address;
        }
    }
    layout.got_address = layout.boundary(Boundary::Start(GOT_SECTION));
    let stack = if settings.executable_stack { elf::PF_R | elf::PF_W | elf::PF_X } else { elf::PF_R | elf::PF_W };
    layout.segments.push(segment(elf::PT_GNU_STACK, stack, 0, 0, 16));
    Ok(layout)
}

/// Leaves each live section's offset within its output section in its `address`.
fn gather<'a>(program: &mut Program<'a>) -> Vec<OutputSection<'a>> {
    let mut outputs = Vec::new();
    let mut by_name = FxHashMap::default();
    for (object, file) in (0..).zip(&program.objects) {
        for (index, section) in (0..).zip(&file.sections).filter(|(_, section)| section.live) {
            let number = *by_name.entry(section.output_name).or_insert_with(|| {
                outputs.push(OutputSection::new(section.output_name, section.kind, SectionFlags(0)));
                outputs.len() - 1
            });
            let output = &mut outputs[number];
            output.flags |= section.flags & (elf::SHF_ALLOC | elf::SHF_WRITE | elf::SHF_EXECINSTR | elf::SHF_TLS);
            output.alignment = output.alignment.max(section.alignment);
            if section.kind != output.kind || !output.flags.contains(elf::SHF_ALLOC) {
                output.kind = elf::SHT_PROGBITS;
            }
            output.members.push(SectionId { object, index });
        }
    }
    for output in &mut outputs {
        if matches!(output.name, b".init_array" | b".fini_array") {
            output.members.sort_by_key(|&member| priority(&program[member]));
        }
        for &member in &output.members {
            let section = &mut program[member];
            section.address = output.size.next_multiple_of(section.alignment);
            output.size = section.address + section.size;
        }
    }
    outputs
}

/// `.init_array.N` runs in the order of N, and before plain `.init_array`.
fn priority(section: &Section) -> u32 {
    let digits = section.name.get(section.output_name.len() + 1..).unwrap_or_default();
    str::from_utf8(digits).ok().and_then(|digits| digits.parse().ok()).unwrap_or(u32::MAX)
}

fn segment(kind: elf::ProgramType, flags: elf::ProgramFlags, offset: u64, address: u64, align: u64) -> ProgramHeader {
    ProgramHeader {
        p_type: kind,
        p_flags: flags,
        p_offset: offset,
        p_vaddr: address,
        p_paddr: address,
        p_filesz: 0,
        p_memsz: 0,
        p_align: align,
    }
}

/// Makes `segment` reach to the end of `section`.
fn cover(segment: &mut ProgramHeader, section: &OutputSection) {
    segment.p_memsz = section.address + section.size - segment.p_vaddr;
    if section.kind != elf::SHT_NOBITS {
        segment.p_filesz = segment.p_memsz;
    }
    if section.flags.contains(elf::SHF_EXECINSTR) {
        segment.p_flags |= elf::PF_X;
    }
}

impl Layout<'_> {
    fn place_sections(&mut self) {
        let thread_sections = self.sections.iter().filter(|section| section.flags.contains(elf::SHF_TLS));
        let thread_alignment = thread_sections.map(|section| section.alignment).max().unwrap_or(1);
        let mut threads: Option<ProgramHeader> = None;
        let headers = segment(elf::PT_LOAD, elf::PF_R, 0, BASE_ADDRESS, PAGE_SIZE);
        let mut load = ProgramHeader { p_filesz: HEADERS_SIZE, p_memsz: HEADERS_SIZE, ..headers };
        let mut load_region = Region::Constants;
        for section in &mut self.sections {
            let region = section.region();
            if region == Region::NotLoaded {
                section.offset = self.size.next_multiple_of(section.alignment);
                self.size = section.offset + section.size;
                continue;
            }
            if region.min(Region::ThreadData) != load_region {
                load_region = region.min(Region::ThreadData);
                let address = (load.p_vaddr + load.p_memsz).next_multiple_of(PAGE_SIZE) + self.size % PAGE_SIZE;
                let flags = if region == Region::Code { elf::PF_R } else { elf::PF_R | elf::PF_W };
                let next = segment(elf::PT_LOAD, flags, self.size, address, PAGE_SIZE);
                self.segments.push(std::mem::replace(&mut load, next));
            }
            let per_thread = matches!(region, Region::ThreadData | Region::ThreadZeros);
            section.address = match &threads {
                Some(threads) if per_thread => (threads.p_vaddr + threads.p_memsz).next_multiple_of(section.alignment),
                None if per_thread => (load.p_vaddr + load.p_memsz).next_multiple_of(thread_alignment),
                _ => (load.p_vaddr + load.p_memsz).next_multiple_of(section.alignment),
            };
            section.offset = load.p_offset + (section.address - load.p_vaddr);
            if per_thread {
                let first = || segment(elf::PT_TLS, elf::PF_R, section.offset, section.address, thread_alignment);
                cover(threads.get_or_insert_with(first), section);
            }
            // Zeroed thread-local variables take room in each thread's copy, but none in the image.
            if region != Region::ThreadZeros {
                cover(&mut load, section);
                self.size = load.p_offset + load.p_filesz;
            }
            if region <= Region::Code {
                self.end_of_code = section.address + section.size;
            }
        }
        self.end_of_data = load.p_vaddr + load.p_filesz;
        self.end_of_program = load.p_vaddr + load.p_memsz;
        self.segments.extend(Some(load).filter(|load| load.p_memsz > 0));
        if let Some(threads) = threads {
            self.thread_start = threads.p_vaddr;
            self.thread_pointer = threads.p_vaddr.wrapping_sub(THREAD_CONTROL_BLOCK_SIZE.max(thread_alignment));
            self.segments.push(threads);
        }
    }

    /// Where a live section is in the file.
    pub fn offset_of(&self, section: &Section) -> u64 {
        let output = &self.sections[section.output as usize];
        output.offset + (section.address - output.address)
    }

    fn boundary(&self, boundary: Boundary) -> u64 {
        let named = |name| self.sections.iter().find(|section| section.name == name);
        match boundary {
            Boundary::Headers => BASE_ADDRESS,
            Boundary::EndOfCode => self.end_of_code,
            Boundary::EndOfData => self.end_of_data,
            Boundary::EndOfProgram => self.end_of_program,
            Boundary::Start(name) => named(name).map_or(BASE_ADDRESS, |section| section.address),
            Boundary::Stop(name) => named(name).map_or(BASE_ADDRESS, |section| section.address + section.size),
        }
    }

    /// An undefined weak symbol is at zero. What lies in a section that was left out has no address.
    pub fn address(&self, program: &Program, definition: Definition) -> Option<u64> {
        match definition {
            Definition::Undefined => Some(0),
            Definition::Absolute(value) => Some(value),
            Definition::Boundary(boundary) => Some(self.boundary(boundary)),
            Definition::Section(id, offset) => program[id].live.then(|| program[id].address.wrapping_add(offset)),
        }
    }
}
