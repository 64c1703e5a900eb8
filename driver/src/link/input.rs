//! Reads a relocatable ELF file, and decides what part each of its sections plays.

use std::fmt;
use std::path::Path;

use bstr::ByteSlice;
use mcc_backend_aarch64::View;
use object::read::elf::{FileHeader as _, SectionHeader as _, SectionTable, SymbolTable};
use object::{LittleEndian as LE, SymbolIndex, elf};

use super::LinkError;

type FileHeader = elf::FileHeader64<LE>;
pub type Symbol = elf::Sym64<LE>;
pub type Relocation = elf::Rela64<LE>;

/// Sizes and alignments are bounded so that no sum of them overflows.
const MAX_SECTION_SIZE: u64 = 1 << 38;
const MAX_ALIGNMENT: u64 = 1 << 28;

/// Where an object came from.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    File(&'a Path),
    Member(&'a Path, &'a [u8]),
    Runtime(&'a [u8]),
}

impl fmt::Display for Origin<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::File(path) => write!(out, "{}", path.display()),
            Self::Member(path, member) => write!(out, "{}({})", path.display(), member.as_bstr()),
            Self::Runtime(source) => write!(out, "<mcc:{}>", source.as_bstr()),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Bookkeeping, or a repeated COMDAT: never in the output.
    Dropped,
    /// Kept if a live section refers to it.
    OnDemand,
    /// Always kept, with all that it refers to.
    Root,
    /// Describes other sections to a debugger, and keeps none of them alive.
    Debug,
}

pub struct Section<'a> {
    pub name: &'a [u8],
    /// The name of the output section that it joins.
    pub output_name: &'a [u8],
    pub kind: elf::SectionType,
    pub flags: elf::SectionFlags,
    pub size: u64,
    pub alignment: u64,
    /// Empty for a zero-filled section.
    pub bytes: View<'a>,
    pub relocations: &'a [Relocation],
    pub role: Role,
    pub live: bool,
    /// Set by the layout, with `address`.
    pub output: u32,
    pub address: u64,
}

impl Section<'_> {
    /// Room for a common symbol.
    pub fn common() -> Self {
        Self {
            name: b"COMMON",
            output_name: b".bss",
            kind: elf::SHT_NOBITS,
            flags: elf::SHF_ALLOC | elf::SHF_WRITE,
            size: 0,
            alignment: 1,
            bytes: View::EMPTY,
            relocations: &[],
            role: Role::OnDemand,
            live: false,
            output: 0,
            address: 0,
        }
    }

    pub fn grow(&mut self, size: u64, alignment: u64) -> Result<(), &'static str> {
        if size > MAX_SECTION_SIZE || alignment > MAX_ALIGNMENT || !alignment.max(1).is_power_of_two() {
            return Err("impossible size or alignment");
        }
        self.size = self.size.max(size);
        self.alignment = self.alignment.max(alignment);
        Ok(())
    }
}

/// A COMDAT group: of all those with one signature, only the first is linked.
pub struct Group<'a> {
    pub signature: &'a [u8],
    pub members: &'a [object::U32<LE>],
}

pub struct Object<'a> {
    pub origin: Origin<'a>,
    pub sections: Vec<Section<'a>>,
    pub symbols: SymbolTable<'a, FileHeader, View<'a>>,
    pub groups: Vec<Group<'a>>,
    headers: SectionTable<'a, FileHeader, View<'a>>,
}

impl<'a> Object<'a> {
    pub fn parse(origin: Origin<'a>, bytes: View<'a>) -> Result<Self, LinkError> {
        let damaged = |cause| LinkError::damaged(origin, cause);
        let headers = check_header(origin, bytes.tail(0))?.sections(LE, bytes).map_err(damaged)?;
        let symbols = headers.symbols(LE, bytes, elf::SHT_SYMTAB).map_err(damaged)?;
        let sections = Vec::with_capacity(headers.len());
        let mut object = Self { origin, sections, symbols, groups: Vec::new(), headers };
        for header in headers.iter() {
            let section = object.read_section(header, bytes)?;
            object.sections.push(section);
        }
        for header in headers.iter() {
            object.read_links(header, bytes)?;
        }
        Ok(object)
    }

    pub fn has_debug_info(&self) -> bool {
        self.sections.iter().any(|section| section.name == b".debug_info")
    }

    fn read_section(&self, header: &elf::SectionHeader64<LE>, file: View<'a>) -> Result<Section<'a>, LinkError> {
        let damaged = |cause| LinkError::damaged(self.origin, cause);
        let name = self.headers.section_name(LE, header).map_err(damaged)?;
        let (kind, mut flags) = (header.sh_type(LE), header.sh_flags(LE));
        let (role, output_name) = classify(name, flags);
        if output_name == b".rodata" {
            // Its addresses are all known now, so `.data.rel.ro` is as constant as the rest.
            flags = elf::SHF_ALLOC;
        }
        let mut section = Section { name, output_name, kind, flags, role, ..Section::common() };
        if role == Role::Dropped {
            return Ok(section);
        }
        if flags.contains(elf::SHF_COMPRESSED) {
            return Err(LinkError::unsupported(self.origin, "has compressed sections (`-gz`)"));
        }
        if [&b".init"[..], b".fini", b".ctors", b".dtors"].iter().any(|legacy| is_within(name, legacy)) {
            return Err(LinkError::unsupported(self.origin, format!("has a `{}` section", name.as_bstr())));
        }
        section.bytes =
            file.section(header).ok_or_else(|| LinkError::damaged(self.origin, "a section reaches past its end"))?;
        // Padding between unwind tables would read as their end.
        let alignment = if name == b".eh_frame" { 4 } else { header.sh_addralign(LE) };
        section.grow(header.sh_size(LE), alignment).map_err(|cause| LinkError::damaged(self.origin, cause))?;
        Ok(section)
    }

    /// Reads `header` if it is one of the sections that are about other sections.
    fn read_links(&mut self, header: &elf::SectionHeader64<LE>, file: View<'a>) -> Result<(), LinkError> {
        let origin = self.origin;
        let damaged = |cause| LinkError::damaged(origin, cause);
        if let Some((relocations, _)) = header.rela(LE, file).map_err(damaged)? {
            let target = self.sections.get_mut(header.sh_info(LE) as usize);
            target.ok_or_else(|| LinkError::damaged(origin, "relocations for no section"))?.relocations = relocations;
        } else if let Some((flags, members)) = header.group(LE, file).map_err(damaged)? {
            if flags.contains(elf::GRP_COMDAT) {
                self.groups.push(Group { signature: self.symbol_name(header.sh_info(LE)), members });
            }
        } else if matches!(header.sh_type(LE), elf::SHT_REL | elf::SHT_CREL) {
            return Err(LinkError::unsupported(origin, "has relocations in another form than RELA"));
        }
        Ok(())
    }

    /// A section's symbol goes by the section's name.
    pub fn symbol_name(&self, index: u32) -> &'a [u8] {
        let Ok(symbol) = self.symbols.symbol(SymbolIndex(index as usize)) else { return b"" };
        match self.section_of(index) {
            Some(section) if symbol.st_type() == elf::STT_SECTION => self.sections[section as usize].name,
            _ => self.symbols.symbol_name(LE, symbol).unwrap_or_default(),
        }
    }

    /// The section that defines the symbol at `index`, if it names one that exists.
    pub fn section_of(&self, index: u32) -> Option<u32> {
        let symbol = self.symbols.symbols().get(index as usize)?;
        let section = self.symbols.symbol_section(LE, symbol, SymbolIndex(index as usize)).ok()??;
        (section.0 < self.headers.len()).then_some(section.0 as u32)
    }

    /// The function or variable that holds a byte of a section.
    pub fn owner_of(&self, section: u32, offset: u64) -> Option<&'a [u8]> {
        let holds = |&(index, symbol): &(u32, &Symbol)| {
            offset.wrapping_sub(symbol.st_value.get(LE)) < symbol.st_size.get(LE)
                && self.section_of(index) == Some(section)
        };
        (0..).zip(self.symbols.symbols()).find(holds).map(|(index, _)| self.symbol_name(index))
    }
}

fn check_header<'a>(origin: Origin, bytes: &'a [u8]) -> Result<&'a FileHeader, LinkError> {
    if bytes.starts_with(b"BC\xc0\xde") {
        return Err(LinkError::wrong_kind(origin, "is LLVM bitcode, not an object; build it without `-flto`"));
    }
    if bytes.is_empty() {
        return Err(LinkError::wrong_kind(origin, "is empty"));
    }
    if !bytes.starts_with(&elf::ELFMAG) {
        return Err(LinkError::wrong_kind(
            origin,
            "is not an ELF object, an archive, or a source named `.c`, `.i`, `.s` or `.S`",
        ));
    }
    // These fields lie at the same offsets in every class of ELF file.
    let (header, _) = object::from_bytes::<FileHeader>(bytes).map_err(|()| LinkError::damaged(origin, "no header"))?;
    let processor = match header.e_machine(LE) {
        _ if header.is_big_endian() => Some("a big-endian processor"),
        elf::EM_AARCH64 if header.is_class_64() => None,
        elf::EM_AARCH64 => Some("AArch64 with 32-bit pointers"),
        elf::EM_X86_64 => Some("x86-64"),
        elf::EM_386 => Some("x86"),
        elf::EM_ARM => Some("32-bit Arm"),
        elf::EM_RISCV => Some("RISC-V"),
        _ => Some("another processor"),
    };
    if let Some(processor) = processor {
        return Err(LinkError::foreign(origin, processor));
    }
    match header.e_type(LE) {
        elf::ET_REL => Ok(header),
        elf::ET_DYN => Err(LinkError::unsupported(origin, "is a shared library or a dynamic executable")),
        _ => Err(LinkError::wrong_kind(origin, "is an executable, not an object")),
    }
}

/// Whether `name` is `family`, or `family` with a suffix such as `-ffunction-sections` adds.
fn is_within(name: &[u8], family: &[u8]) -> bool {
    name.strip_prefix(family).is_some_and(|rest| matches!(rest, [] | [b'.', ..]))
}

fn classify(name: &[u8], flags: elf::SectionFlags) -> (Role, &[u8]) {
    const FAMILIES: [(&[u8], &[u8], Role); 11] = [
        (b".text", b".text", Role::OnDemand),
        (b".rodata", b".rodata", Role::OnDemand),
        (b".data.rel.ro", b".rodata", Role::OnDemand),
        (b".data", b".data", Role::OnDemand),
        (b".bss", b".bss", Role::OnDemand),
        (b".tdata", b".tdata", Role::OnDemand),
        (b".tbss", b".tbss", Role::OnDemand),
        (b".gcc_except_table", b".rodata", Role::OnDemand),
        (b".init_array", b".init_array", Role::Root),
        (b".fini_array", b".fini_array", Role::Root),
        (b".eh_frame", b".eh_frame", Role::Debug),
    ];
    if !flags.contains(elf::SHF_ALLOC) {
        return (if name.starts_with(b".debug_") { Role::Debug } else { Role::Dropped }, name);
    }
    match FAMILIES.iter().find(|(family, ..)| is_within(name, family)) {
        Some(&(_, output, _)) if flags.contains(elf::SHF_GNU_RETAIN) => (Role::Root, output),
        Some(&(_, output, role)) => (role, output),
        // It claims properties for a whole file, which need not hold for the program.
        None if name == b".note.gnu.property" => (Role::Dropped, name),
        // A section with a name of its own may be reached through `__start_NAME`, or read by another tool.
        None => (Role::Root, name),
    }
}
