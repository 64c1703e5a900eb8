//! The list of directives, and those that describe symbols.

use object::elf::*;

use super::cursor::{Cursor, is_name_byte};
use super::pending::Task;
use super::{Result, Unit, quoted};
use crate::Error;
use crate::emit::{Definition, LARGEST_FILE, Name, SectionKind};
use crate::encode::Size;
use crate::syntax::Word;

impl Unit<'_> {
    pub(super) fn directive(&mut self, name: &[u8], cursor: &mut Cursor) -> Result {
        let word = Word::new(name).unwrap_or_default();
        match word.as_str() {
            ".byte" => self.integers(cursor, 1),
            ".hword" | ".short" | ".2byte" => self.integers(cursor, 2),
            ".word" | ".long" | ".int" | ".4byte" => self.integers(cursor, 4),
            ".xword" | ".dword" | ".quad" | ".8byte" => self.integers(cursor, 8),
            ".inst" => self.raw_instructions(cursor),
            ".float" | ".single" => self.floats(cursor, Size::S),
            ".double" => self.floats(cursor, Size::D),
            ".uleb128" => self.leb128(cursor, false),
            ".sleb128" => self.leb128(cursor, true),
            ".ascii" => self.strings(cursor, b""),
            ".asciz" | ".string" => self.strings(cursor, b"\0"),
            ".zero" | ".space" | ".skip" => self.space(cursor),
            ".fill" => self.fill(cursor),
            ".align" | ".p2align" => self.align_directive(cursor, true),
            ".balign" => self.align_directive(cursor, false),
            ".ltorg" | ".pool" => self.place_literals(),
            ".tlsdesccall" => {
                self.called_descriptor = Some(self.expression(cursor)?);
                Ok(())
            }

            ".text" | ".data" | ".bss" => self.standard_section(word.as_bytes(), cursor),
            ".section" => self.named_section(cursor),
            ".pushsection" => {
                self.output.save_selection();
                self.named_section(cursor)
            }
            ".popsection" => self.output.restore_selection(),
            ".previous" => {
                self.output.select_previous();
                Ok(())
            }
            ".subsection" => {
                let name = self.output.current().name.clone();
                self.standard_section(&name, cursor)
            }

            ".globl" | ".global" => self.bind(cursor, STB_GLOBAL),
            ".weak" => self.bind(cursor, STB_WEAK),
            ".local" => self.bind(cursor, STB_LOCAL),
            ".hidden" => self.restrict(cursor, STV_HIDDEN),
            ".protected" => self.restrict(cursor, STV_PROTECTED),
            ".internal" => self.restrict(cursor, STV_INTERNAL),
            ".type" => self.symbol_type(cursor),
            ".size" => {
                let name = self.name_and_comma(cursor)?;
                let size = self.expression(cursor)?;
                self.defer(Task::Size(name), size);
                Ok(())
            }
            ".set" | ".equ" | ".equiv" => {
                let text = cursor.name()?;
                if word.as_str() == ".equiv" {
                    self.name(&text).and_then(|name| self.require_undefined(name))?;
                }
                cursor.expect(b',')?;
                self.assign(&text, cursor)
            }
            ".comm" => self.common(cursor, false),
            ".lcomm" => self.common(cursor, true),
            ".symver" => self.version(cursor),

            ".error" => Err(Error::invalid(String::from_utf8_lossy(&cursor.string()?))),
            // A numbered `.file` belongs to line information, which is not supported.
            ".file" if cursor.peek() == Some(b'"') => cursor.string().map(drop),
            // Every known instruction is always accepted, and every undefined name is external.
            ".arch" | ".arch_extension" | ".cpu" | ".extern" | ".ident" | ".addrsig" | ".addrsig_sym" => {
                cursor.take_rest();
                Ok(())
            }
            directive => match directive.strip_prefix(".cfi_") {
                Some(rule) => self.frame_directive(rule, cursor),
                None => Err(Error::unsupported(format!("the directive {} is not supported", quoted(name)))),
            },
        }
    }

    fn name_and_comma(&mut self, cursor: &mut Cursor) -> Result<Name> {
        let name = self.name(&cursor.name()?)?;
        cursor.expect(b',').map(|()| name)
    }

    fn bind(&mut self, cursor: &mut Cursor, binding: SymbolBind) -> Result {
        self.each(cursor, |unit, cursor| {
            let name = unit.name(&cursor.name()?)?;
            let current = &mut unit.object.names.get_mut(name).binding;
            // `.weak` outlasts a later `.globl`.
            if (*current, binding) != (Some(STB_WEAK), STB_GLOBAL) {
                *current = Some(binding);
            }
            Ok(())
        })
    }

    fn restrict(&mut self, cursor: &mut Cursor, visibility: SymbolVisibility) -> Result {
        self.each(cursor, |unit, cursor| {
            let name = unit.name(&cursor.name()?)?;
            unit.object.names.get_mut(name).visibility = Some(visibility);
            Ok(())
        })
    }

    fn symbol_type(&mut self, cursor: &mut Cursor) -> Result {
        let name = self.name(&cursor.name()?)?;
        cursor.take(b',');
        self.object.names.get_mut(name).kind = Some(match &type_name(cursor)?[..] {
            b"function" | b"STT_FUNC" => STT_FUNC,
            b"object" | b"STT_OBJECT" => STT_OBJECT,
            b"tls_object" | b"STT_TLS" => STT_TLS,
            b"notype" | b"STT_NOTYPE" => STT_NOTYPE,
            b"gnu_indirect_function" | b"STT_GNU_IFUNC" => STT_GNU_IFUNC,
            other => return Err(Error::unsupported(format!("the symbol type {} is not supported", quoted(other)))),
        });
        Ok(())
    }

    /// `.comm name, size, align`. A local one goes to `.bss`.
    fn common(&mut self, cursor: &mut Cursor, is_local: bool) -> Result {
        const LARGEST_DEFAULT_ALIGN: u64 = 16;
        let name = self.name_and_comma(cursor)?;
        self.require_undefined(name)?;
        let size: u64 = self.constant_in(cursor, 0..LARGEST_FILE as i64)?;
        let natural = size.next_power_of_two().min(LARGEST_DEFAULT_ALIGN) as u32;
        let align = if cursor.take(b',') { self.alignment(cursor)? } else { natural };
        let data = self.object.names.get_mut(name);
        (data.size, data.kind) = (Some(size), Some(STT_OBJECT));
        if !is_local && data.binding != Some(STB_LOCAL) {
            (data.definition, data.binding) = (Definition::Common { align: align.into() }, Some(STB_GLOBAL));
            return Ok(());
        }
        // A subsection of its own keeps it out of whatever is being laid out in `.bss`.
        let section = self.output.section(self.object, b".bss", u32::MAX, SectionKind::usual_for(b".bss"));
        self.output.save_selection();
        self.output.select(section);
        self.align(align, None, i64::MAX)?;
        self.place_label(name);
        self.output.zeros(size)?;
        self.output.restore_selection()
    }

    /// `.symver name, name@version` or `name@@version`
    fn version(&mut self, cursor: &mut Cursor) -> Result {
        let name = self.name_and_comma(cursor)?;
        let versioned = cursor.take_while(|byte| is_name_byte(byte) || byte == b'@');
        if !matches!(versioned.iter().filter(|&&byte| byte == b'@').count(), 1 | 2) {
            return Err(Error::unsupported("`.symver` takes `name@version` or `name@@version`"));
        }
        self.object.names.get_mut(name).versions.push(versioned.into());
        Ok(())
    }
}

/// The type of a symbol or section, after any of the marks that may introduce it.
pub(super) fn type_name(cursor: &mut Cursor) -> Result<Vec<u8>> {
    let _ = cursor.take(b'%') || cursor.take(b'@') || cursor.take(b'#');
    cursor.name()
}
