//! GNU `asm` statements and file-scope assembly. Constraints are read when they are lowered.

use mcc_middle::Position;

use super::{Mark, Sema, errors};
use crate::literal::{self, Encoding};
use crate::parse::keyword::Keyword;
use crate::parse::terminal::Lexeme;
use crate::tree::{Assembly, AssemblyOperand, ExprId, LocalFlags, StmtId, StmtKind};
use crate::types::Class;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Template,
    Outputs,
    Inputs,
    Clobbers,
    Labels,
}

pub struct PendingAssembly {
    assembly: Assembly,
    section: Section,
    is_goto: bool,
    position: Position,
}

impl Sema<'_> {
    fn pending_assembly(&mut self) -> &mut PendingAssembly {
        self.stacks.assembly.last_mut().expect("the grammar began an asm statement")
    }

    pub fn begin_assembly(&mut self, position: Position) {
        self.stacks.assembly.push(PendingAssembly {
            assembly: Assembly::default(),
            section: Section::Template,
            is_goto: false,
            position,
        });
    }

    pub fn assembly_qualifier(&mut self, token: Lexeme) {
        match token.keyword() {
            Keyword::Volatile => self.pending_assembly().assembly.volatile = true,
            Keyword::Goto => self.pending_assembly().is_goto = true,
            Keyword::Inline => {}
            _ => self.report(errors::misplaced_specifier(token.position, "an `asm` statement")),
        }
    }

    pub fn assembly_template(&mut self, pieces: Mark) {
        let (template, lines) = self.assembly_text(pieces);
        let assembly = &mut self.pending_assembly().assembly;
        (assembly.template, assembly.lines) = (template, lines);
    }

    /// The text of adjacent string literals, and for each of its lines the literal in which that starts.
    fn assembly_text(&mut self, pieces: Mark) -> (Vec<u8>, Vec<Position>) {
        let (mut lines, mut bytes, mut starts_line) = (Vec::new(), Vec::new(), true);
        for &(name, position) in &self.stacks.strings[pieces.index()..] {
            literal::string(self.unit.names.get(name), Encoding::Plain, &mut bytes, &mut |_| {});
            for byte in bytes.drain(..) {
                lines.extend(starts_line.then_some(position));
                starts_line = byte == b'\n';
            }
        }
        let text = self.string_literal(pieces);
        (self.required_string(text), lines)
    }

    pub fn next_assembly_section(&mut self, position: Position) {
        let pending = self.pending_assembly();
        pending.section = match pending.section {
            Section::Template => Section::Outputs,
            Section::Outputs => Section::Inputs,
            Section::Inputs => Section::Clobbers,
            Section::Clobbers if pending.is_goto => Section::Labels,
            _ => return self.report(errors::misplaced_assembly_entry(position)),
        };
    }

    pub fn assembly_operand(&mut self, name: Option<Lexeme>, constraint: ExprId, mut value: ExprId) {
        let (position, section) = (self.position_of(constraint), self.pending_assembly().section);
        let constraint = String::from_utf8_lossy(&self.required_string(constraint)).into_owned();
        let allows_register = constraint.contains(|letter: char| "rwxygXk".contains(letter) || letter.is_ascii_digit());
        let is_memory = constraint.contains(['m', 'Q', 'o', 'V', 'U']) && !allows_register;
        match section {
            Section::Outputs if self.class_of(value) == Class::Array => {}
            Section::Outputs if self.check_modifiable(value, position) => {}
            Section::Outputs => return,
            Section::Inputs if !is_memory => value = self.value(value),
            Section::Inputs if self.is_lvalue(value) || self.is_error(value) => {}
            Section::Inputs => return self.report(errors::address_of_value(position)),
            _ => return self.report(errors::misplaced_assembly_entry(position)),
        }
        if is_memory {
            self.mark_local(value, LocalFlags::ADDRESS_TAKEN);
        }
        let (name, is_output) = (name.map(|name| name.name), section == Section::Outputs);
        self.pending_assembly().assembly.operands.push(AssemblyOperand {
            name,
            constraint,
            value,
            is_output,
            position,
        });
    }

    pub fn assembly_clobber(&mut self, register: ExprId) {
        if self.pending_assembly().section != Section::Clobbers {
            return self.report(errors::misplaced_assembly_entry(self.position_of(register)));
        }
        let register = String::from_utf8_lossy(&self.required_string(register)).into_owned();
        self.pending_assembly().assembly.clobbers.push(register);
    }

    pub fn assembly_label(&mut self, token: Lexeme) {
        if self.pending_assembly().section != Section::Labels {
            return self.report(errors::misplaced_assembly_entry(token.position));
        }
        let label = self.jump_to(token);
        self.pending_assembly().assembly.labels.push(label);
    }

    pub fn finish_assembly(&mut self) -> StmtId {
        let PendingAssembly { mut assembly, section, is_goto, position } =
            self.stacks.assembly.pop().expect("an asm statement");
        assembly.basic = section == Section::Template;
        assembly.volatile |= is_goto || !assembly.operands.iter().any(|operand| operand.is_output);
        let id = self.tree.assembly.push(assembly);
        self.statement(StmtKind::Assembly(id), position)
    }

    pub fn file_assembly(&mut self, pieces: Mark) {
        let (text, lines) = self.assembly_text(pieces);
        self.lowerer.file_assembly(text, lines);
    }
}
