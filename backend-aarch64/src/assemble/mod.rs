//! The assembler, for inline statements, file-scope assembly and whole files in GNU syntax.
//!
//! Text is read once. No instruction changes size, so each label's offset is known where it is defined; whatever
//! mentions a later label gets its bytes at once and its value when the text ends (`pending`).

mod control;
mod cursor;
mod data;
mod directives;
mod expression;
mod frames;
mod instruction;
mod labels;
mod macros;
mod output;
mod pending;
mod sections;
mod source;
mod template;

use mcc_middle::Position;
use mcc_middle::image::Image;
use mcc_middle::ir::{InlineAssembly, Symbols};

use cursor::Cursor;
pub use template::{Substitute, register_named, satisfies};

use crate::Error;
use crate::emit::{Code, Object, Options, Target};

type Result<T = ()> = std::result::Result<T, Error>;

/// The ELF object of an assembly file.
pub fn file(text: &[u8]) -> Result<Image> {
    let (mut assembler, mut object) = (Assembler::default(), Object::default());
    assembler.file_scope(&mut object, text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text), &[])?;
    assembler.finish(&mut object)?;
    object.finish(&Symbols::default(), &Options::default())
}

/// What lasts from one piece of a module's assembly to the next.
#[derive(Debug, Default)]
pub struct Assembler {
    output: output::Output,
    labels: labels::Labels,
    expressions: expression::Expressions,
    macros: macros::Macros,
    frame: Option<frames::Frame>,
    /// Counts statements, for `%=`.
    statements: u32,
}

impl Assembler {
    /// `lines` says where the lines of `text` are written in C.
    pub fn file_scope(&mut self, object: &mut Object, text: &[u8], lines: &[Position]) -> Result {
        let mut unit = self.unit(object, lines, &[]);
        unit.output.resume_file_scope(unit.object);
        unit.run(text, None)?;
        unit.resolve_pending()
    }

    /// Appends an `asm` statement to `code`. `operands` has one element for each operand, then one for each label.
    pub fn statement(
        &mut self,
        object: &mut Object,
        statement: &InlineAssembly,
        operands: &[Substitute],
        code: &mut Code,
    ) -> Result {
        if statement.template.trim_ascii().is_empty() {
            return Ok(());
        }
        self.statements += 1;
        let mut addresses = Vec::new();
        let text = if statement.basic {
            &statement.template
        } else {
            &template::expand(&statement.template, operands, self.statements, &mut addresses)?
        };
        let outer = self.output.enter_statement(code);
        let outer_frame = self.frame.take();
        let mut unit = self.unit(object, &statement.lines, &addresses);
        let result = unit.run(text, None).and_then(|()| unit.end_statement().map_err(|error| unit.locate(error)));
        let result = result.and_then(|()| unit.resolve_pending());
        self.frame = outer_frame;
        self.output.leave_statement(outer, code);
        result
    }

    /// Hands the sections that assembly filled to `object`.
    pub fn finish(&mut self, object: &mut Object) -> Result {
        let mut unit = self.unit(object, &[], &[]);
        unit.require_no_frame()?;
        unit.place_all_literals()?;
        unit.resolve_pending()?;
        self.output.finish(object);
        Ok(())
    }

    fn unit<'a>(&'a mut self, object: &'a mut Object, lines: &'a [Position], addresses: &'a [Target]) -> Unit<'a> {
        let Self { output, labels, expressions, macros, frame, .. } = self;
        macros.begin_unit();
        Unit {
            object,
            output,
            labels,
            expressions,
            macros,
            frame,
            addresses,
            pending: Vec::new(),
            called_descriptor: None,
            lines,
            origin: (Position::NONE, 0),
        }
    }
}

/// One text being assembled.
struct Unit<'a> {
    object: &'a mut Object,
    output: &'a mut output::Output,
    labels: &'a mut labels::Labels,
    expressions: &'a mut expression::Expressions,
    macros: &'a mut macros::Macros,
    frame: &'a mut Option<frames::Frame>,
    /// The symbols that a template's operands stand for.
    addresses: &'a [Target],
    pending: Vec<pending::Pending>,
    /// The operand of a `.tlsdesccall`, which is about the next instruction.
    called_descriptor: Option<expression::Expression>,
    lines: &'a [Position],
    /// The current line's position and number.
    origin: (Position, u32),
}

impl Unit<'_> {
    fn enter_line(&mut self, line: u32) {
        self.origin = (self.lines.get(line as usize - 1).copied().unwrap_or_default(), line);
    }

    /// Gives an error the current line, unless it has one.
    fn locate(&self, error: Error) -> Error {
        if error.line == 0 { error.at(self.origin) } else { error }
    }

    /// An assignment, a directive or an instruction.
    fn statement(&mut self, name: &[u8], rest: &mut Cursor) -> Result {
        if rest.take(b'=') {
            self.assign(name, rest)?;
        } else if name.starts_with(b".") {
            self.directive(name, rest)?;
        } else {
            self.instruction(name, rest)?;
        }
        rest.expect_end()
    }

    fn end_statement(&mut self) -> Result {
        self.require_no_frame()?;
        if !self.output.is_in_statement() {
            return Err(Error::invalid("an `asm` statement must end in the section in which it began"));
        }
        self.output.align_for_instruction()?;
        self.place_literals_in_line()
    }
}

/// Text for a message.
fn quoted(text: &[u8]) -> String {
    const LONGEST: usize = 80;
    format!("`{}`", String::from_utf8_lossy(&text[..text.len().min(LONGEST)]).replace('\t', " "))
}
