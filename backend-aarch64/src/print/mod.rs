//! The text of `-S`: a finished object, read back as GNU assembly that assembles to the same bytes.

mod contents;
mod symbols;

use std::fmt::{self, Display, Write};

use mcc_middle::image::Image;
use object::LittleEndian;
use object::elf::*;
use object::read::elf::{FileHeader, Rela, SectionHeader, SectionTable};

use contents::{Contents, Reference};
use symbols::Symbols;

use crate::syntax::{SECTION_FLAGS, SECTION_TYPES};
use crate::{Error, View};

type Sections<'a> = SectionTable<'a, FileHeader64<LittleEndian>, View<'a>>;

/// Allows every instruction that the tables describe.
const ARCHITECTURE: &str = "armv8.5-a+fp16+crypto";

impl From<object::Error> for Error {
    fn from(error: object::Error) -> Self {
        Self::invalid(format!("the object cannot be read back: {error}"))
    }
}

impl From<fmt::Error> for Error {
    fn from(error: fmt::Error) -> Self {
        Self::invalid(error.to_string())
    }
}

/// The listing of an object that this crate wrote.
pub fn listing(object: &Image) -> Result<Vec<u8>, Error> {
    let elf = View::from(object);
    let sections = FileHeader64::parse(elf)?.sections(LittleEndian, elf)?;
    let mut symbols = Symbols::read(&sections, elf)?;
    let mut references: Vec<Vec<Reference>> = vec![Vec::new(); sections.len()];
    for header in sections.iter() {
        let Some((relocations, _)) = header.rela(LittleEndian, elf)? else { continue };
        let list = &mut references[header.info_link(LittleEndian).0];
        list.extend(relocations.iter().map(|relocation| Reference {
            offset: relocation.r_offset(LittleEndian),
            kind: relocation.r_type(LittleEndian, false),
            address: symbols.address(relocation.r_sym(LittleEndian, false), relocation.r_addend(LittleEndian)),
        }));
        list.sort_by_key(|reference| reference.offset);
    }

    let mut text = format!("\t.arch\t{ARCHITECTURE}\n");
    symbols.write_unplaced(&mut text)?;
    for (index, header) in sections.enumerate() {
        if matches!(header.sh_type(LittleEndian), SHT_NULL | SHT_RELA | SHT_SYMTAB | SHT_SYMTAB_SHNDX | SHT_STRTAB) {
            continue;
        }
        write_section_directive(&mut text, sections.section_name(LittleEndian, header)?, header)?;
        let (bytes, size) = (elf.section(header).expect("the file holds its sections"), header.sh_size(LittleEndian));
        Contents { section: index.0, bytes, size, references: &references[index.0] }.write(&mut symbols, &mut text)?;
    }
    Ok(text.into_bytes())
}

fn write_section_directive(text: &mut String, name: &[u8], header: &SectionHeader64<LittleEndian>) -> fmt::Result {
    let flags = header.sh_flags(LittleEndian);
    let letters: String =
        SECTION_FLAGS.iter().filter(|row| flags.0 & row.1.0 != 0).map(|row| char::from(row.0)).collect();
    let kind = SECTION_TYPES.iter().find(|row| row.1 == header.sh_type(LittleEndian)).map_or("progbits", |row| row.0);
    match str::from_utf8(name) {
        Ok(name) if is_plain(name) => write!(text, "\n\t.section\t{name}")?,
        _ => write!(text, "\n\t.section\t{}", Quoted(name))?,
    }
    write!(text, ", \"{letters}\", %{kind}")?;
    if letters.contains('M') {
        write!(text, ", {}", header.sh_entsize(LittleEndian))?;
    }
    writeln!(text, "\n\t.p2align\t{}", header.sh_addralign(LittleEndian).max(1).ilog2())
}

/// Whether a name needs no quotes.
fn is_plain(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'$' | 0x80..))
}

/// Bytes as a string literal.
struct Quoted<'a>(&'a [u8]);

impl Display for Quoted<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_char('"')?;
        for &byte in self.0 {
            match byte {
                b'"' | b'\\' | b'\n' | b'\t' => write!(out, "{}", byte.escape_ascii()),
                b' '..=b'~' => out.write_char(byte.into()),
                _ => write!(out, "\\{byte:03o}"),
            }?;
        }
        out.write_char('"')
    }
}
