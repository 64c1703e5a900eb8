//! Directives that choose a section.

use object::elf::*;

use super::cursor::Cursor;
use super::directives::type_name;
use super::{Result, Unit, quoted};
use crate::Error;
use crate::emit::SectionKind;
use crate::syntax::{SECTION_FLAGS, SECTION_TYPES};

impl Unit<'_> {
    /// `.text subsection` and its kin.
    pub(super) fn standard_section(&mut self, name: &[u8], cursor: &mut Cursor) -> Result {
        let subsection = if cursor.is_at_end() { 0 } else { self.constant(cursor)? };
        // Subsections are placed in the order in which they first appear, after number 0.
        if !matches!(subsection, 0 | 1) {
            return Err(Error::unsupported("only subsections 0 and 1 are supported"));
        }
        let section = self.output.section(self.object, name, subsection as u32, SectionKind::usual_for(name));
        self.output.select(section);
        Ok(())
    }

    /// `.section name, "flags", %type, entry size`
    pub(super) fn named_section(&mut self, cursor: &mut Cursor) -> Result {
        let name = match cursor.peek() {
            Some(b'"') => cursor.string()?,
            _ => cursor.take_while(|byte| byte != b',' && !byte.is_ascii_whitespace()).to_vec(),
        };
        if name.is_empty() || name.contains(&0) {
            return Err(cursor.expected("a section's name"));
        }
        let mut kind = SectionKind::usual_for(&name);
        if cursor.take(b',') {
            for letter in cursor.string()? {
                let unknown = || Error::unsupported(format!("the section flag {} is not supported", quoted(&[letter])));
                kind.flags |= SECTION_FLAGS.iter().find(|row| row.0 == letter).ok_or_else(unknown)?.1;
            }
        }
        if cursor.take(b',') {
            let text = type_name(cursor)?;
            let unknown = || Error::unsupported(format!("the section type {} is not supported", quoted(&text)));
            let written = SECTION_TYPES.iter().find(|row| row.0.as_bytes() == text).ok_or_else(unknown)?.1;
            // Old compilers call the arrays of constructors plain data.
            if !matches!(kind.kind, SHT_INIT_ARRAY | SHT_FINI_ARRAY | SHT_PREINIT_ARRAY) {
                kind.kind = written;
            }
        }
        if kind.has(SHF_MERGE) {
            cursor.expect(b',')?;
            kind.entry_size = self.constant_in(cursor, 1..1 << 16)?;
        }
        let section = self.output.section(self.object, &name, 0, kind);
        self.output.select(section);
        Ok(())
    }
}
