//! The line table: a sequence for each function, with a row wherever the line changes.

use gimli::LineEncoding;
use gimli::write::{DebugLine, FileId, LineProgram, LineString, LineStringTable, Result, StringTable};
use mcc_middle::debug::Line;

use super::entry::Section;
use super::gather::Function;
use super::{ENCODING, Unit};
use crate::emit::Target;

struct Table {
    program: LineProgram,
    /// By file number. gimli numbers them in the same order.
    files: Vec<FileId>,
}

impl Unit<'_> {
    pub(super) fn write_lines(&mut self) -> Result<Section> {
        let [directory, file] =
            [self.sources.directory(), self.sources.file_name(0)].map(|name| LineString::String(name.to_vec()));
        let line_encoding = LineEncoding { minimum_instruction_length: 4, ..LineEncoding::default() };
        let program = LineProgram::new(ENCODING, line_encoding, directory, None, file, None);
        let mut table = Table { program, files: Vec::new() };
        self.functions().for_each(|function| self.add_sequence(&mut table, function));
        self.add_files(&mut table);
        let mut section = DebugLine(Section::default());
        table.program.write(&mut section, ENCODING, &mut LineStringTable::default(), &mut StringTable::default())?;
        Ok(section.0)
    }

    fn add_files(&self, table: &mut Table) {
        for file in table.files.len() as u32..=self.last_file {
            let name = LineString::String(self.sources.file_name(file).to_vec());
            table.files.push(table.program.add_file(name, table.program.default_directory(), None));
        }
    }

    /// The prologue has the function's own position, and lasts until the first row that has another.
    fn add_sequence(&mut self, table: &mut Table, function: &Function) {
        table.program.begin_sequence(Some(self.address(Target::Piece(function.piece), 0)));
        let rows = &self.gathered.rows[function.rows.clone()];
        let body = &rows[rows.iter().take_while(|&&(_, position)| position == function.position).count()..];
        let mut previous = self.line(function.position);
        self.add_row(table, 0, previous, false);
        for (index, &(offset, position)) in body.iter().enumerate() {
            let line = self.line(position);
            if index == 0 || line != previous {
                self.add_row(table, offset, line, index == 0);
                previous = line;
            }
        }
        table.program.end_sequence(function.size.into());
    }

    fn add_row(&self, table: &mut Table, offset: u32, line: Line, ends_prologue: bool) {
        self.add_files(table);
        let row = table.program.row();
        (row.address_offset, row.prologue_end) = (offset.into(), ends_prologue);
        (row.file, row.line) = (table.files[line.file as usize], line.number.into());
        table.program.generate_row();
    }
}
