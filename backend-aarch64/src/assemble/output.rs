//! The buffers that assembly fills: one for each section that it names, and one for the current `asm` statement.

use mcc_middle::image::{Image, Run};
use object::elf::{SHF_EXECINSTR, SHT_NOBITS};
use rustc_hash::FxHashMap;

use super::Result;
use super::expression::Expression;
use crate::Error;
use crate::emit::{Code, LARGEST_FILE, Mark, Name, Object, PieceId, Relocation, SectionKind};

/// A buffer's number. Each statement has its own, so that labels of two statements are never subtracted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BufferId {
    Section(usize),
    Statement(u32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub buffer: BufferId,
    pub offset: i64,
}

#[derive(Debug, Default)]
pub(super) struct Buffer {
    /// `None` for a statement, which becomes part of a function.
    pub piece: Option<PieceId>,
    pub name: Vec<u8>,
    pub is_executable: bool,
    is_zero_only: bool,
    pub size: u32,
    pub align: u32,
    pub bytes: Image,
    pub relocations: Vec<Relocation>,
    marks: Vec<(u32, Mark)>,
    ends_in_instruction: bool,
    /// The operands of `ldr =` that are yet to be placed: label, size and value.
    pub literals: Vec<(Name, u8, Expression)>,
}

/// The current and the previous buffer, and those that `.pushsection` has saved.
#[derive(Debug, Default)]
pub(super) struct Selection {
    current: Option<BufferId>,
    previous: Option<BufferId>,
    saved: Vec<[Option<BufferId>; 2]>,
}

#[derive(Debug, Default)]
pub(super) struct Output {
    sections: Vec<Buffer>,
    by_name: FxHashMap<(Vec<u8>, u32), usize>,
    statement: Buffer,
    /// The statement being assembled, if one is.
    statement_id: Option<BufferId>,
    statement_count: u32,
    selection: Selection,
}

impl Output {
    pub fn resume_file_scope(&mut self, object: &mut Object) {
        if self.selection.current.is_none() {
            self.selection.current = Some(self.section(object, b".text", 0, SectionKind::usual_for(b".text")));
        }
    }

    /// Returns what [`Self::leave_statement`] restores. Offsets in the statement are those of `code`.
    pub fn enter_statement(&mut self, code: &Code) -> Selection {
        self.statement_count += 1;
        self.statement_id = Some(BufferId::Statement(self.statement_count));
        let (name, size) = (b".text".to_vec(), 4 * code.words.len() as u32);
        self.statement = Buffer { name, size, is_executable: true, ends_in_instruction: true, ..Buffer::default() };
        std::mem::replace(&mut self.selection, Selection { current: self.statement_id, ..Selection::default() })
    }

    pub fn leave_statement(&mut self, outer: Selection, code: &mut Code) {
        (self.selection, self.statement_id) = (outer, None);
        let buffer = &mut self.statement;
        let start = 4 * code.words.len();
        let mut bytes = vec![0; buffer.size as usize - start];
        buffer.bytes.copy_to(start as u64, &mut bytes);
        code.words.extend(bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)));
        code.relocations.append(&mut buffer.relocations);
        code.marks.append(&mut buffer.marks);
        if !buffer.ends_in_instruction {
            code.marks.push((buffer.size, Mark::Instructions));
        }
        code.align = code.align.max(buffer.align);
    }

    pub fn finish(&mut self, object: &mut Object) {
        for mut buffer in std::mem::take(self).sections {
            let piece = buffer.piece.expect("a section has a piece");
            let extent = (buffer.size.into(), buffer.align.max(1));
            object.fill_piece(piece, extent, buffer.bytes, &buffer.relocations, &mut buffer.marks);
        }
    }

    /// The buffer of a subsection, which is of this `kind` if it is new.
    pub fn section(&mut self, object: &mut Object, name: &[u8], subsection: u32, kind: SectionKind) -> BufferId {
        if let Some(statement) = self.statement_id.filter(|_| name == b".text" && subsection == 0) {
            return statement;
        }
        // Pieces are placed in the order in which they are made, and subsection 0 must come first.
        let first = (subsection != 0 && self.statement_id.is_none()).then(|| self.section(object, name, 0, kind));
        let is_executable = first.is_some_and(|first| self.buffer(first).is_executable) || kind.has(SHF_EXECINSTR);
        BufferId::Section(*self.by_name.entry((name.to_vec(), subsection)).or_insert_with(|| {
            let (piece, is_zero_only) = (Some(object.reserve_piece(name, kind)), kind.kind == SHT_NOBITS);
            self.sections.push(Buffer { piece, name: name.to_vec(), is_executable, is_zero_only, ..Buffer::default() });
            self.sections.len() - 1
        }))
    }

    pub fn section_ids(&self) -> impl Iterator<Item = BufferId> + use<> {
        (0..self.sections.len()).map(BufferId::Section)
    }

    pub fn select(&mut self, buffer: BufferId) {
        self.selection.previous = self.selection.current.replace(buffer);
    }

    pub fn select_previous(&mut self) {
        if let Some(previous) = self.selection.previous {
            self.select(previous);
        }
    }

    pub fn save_selection(&mut self) {
        self.selection.saved.push([self.selection.current, self.selection.previous]);
    }

    pub fn restore_selection(&mut self) -> Result {
        let saved = self.selection.saved.pop().ok_or_else(|| Error::invalid("`.popsection` has no `.pushsection`"))?;
        [self.selection.current, self.selection.previous] = saved;
        Ok(())
    }

    pub fn is_in_statement(&self) -> bool {
        matches!(self.selection.current, Some(BufferId::Statement(_)))
    }

    pub fn buffer(&mut self, id: BufferId) -> &mut Buffer {
        match id {
            BufferId::Section(index) => &mut self.sections[index],
            BufferId::Statement(_) => &mut self.statement,
        }
    }

    fn current_id(&self) -> BufferId {
        self.selection.current.expect("a unit starts in a section")
    }

    pub fn current(&mut self) -> &mut Buffer {
        self.buffer(self.current_id())
    }

    pub fn place(&mut self) -> Place {
        Place { buffer: self.current_id(), offset: self.current().size.into() }
    }

    pub fn mark(&mut self, mark: Mark) {
        let buffer = self.current();
        buffer.marks.push((buffer.size, mark));
    }

    /// Makes room, and returns its offset.
    fn grow(&mut self, length: u64, is_instruction: bool) -> Result<u32> {
        if length > 0 && std::mem::replace(&mut self.current().ends_in_instruction, is_instruction) != is_instruction {
            self.mark(if is_instruction { Mark::Instructions } else { Mark::Data });
        }
        // A statement's zeros are stored, and no conditional branch could cross more than this.
        let largest = if self.is_in_statement() { 1 << 27 } else { LARGEST_FILE };
        let buffer = self.current();
        let end = length.checked_add(buffer.size.into()).filter(|&end| end <= largest);
        let end = end.ok_or_else(|| Error::unsupported(format!("this section would exceed {largest} bytes")))?;
        Ok(std::mem::replace(&mut buffer.size, end as u32))
    }

    fn append(&mut self, bytes: &[u8], is_instruction: bool) -> Result {
        if self.current().is_zero_only && (is_instruction || bytes.iter().any(|&byte| byte != 0)) {
            return Err(Error::invalid("this section can hold only zeros"));
        }
        let offset = self.grow(bytes.len() as u64, is_instruction)?;
        self.current().bytes.write(Run::new(offset.into(), bytes));
        Ok(())
    }

    pub fn data(&mut self, bytes: &[u8]) -> Result {
        self.append(bytes, false)
    }

    pub fn zeros(&mut self, length: u64) -> Result {
        self.grow(length, false).map(drop)
    }

    pub fn instruction(&mut self, word: u32) -> Result {
        self.append(&word.to_le_bytes(), true)
    }

    pub fn align_for_instruction(&mut self) -> Result {
        let buffer = self.current();
        buffer.align = buffer.align.max(4);
        let padding = buffer.size.wrapping_neg() % 4;
        self.zeros(padding.into())
    }
}
