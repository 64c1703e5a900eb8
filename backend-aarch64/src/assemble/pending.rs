//! Work that waits until the whole text has been read, because its expression names a later label or an address.

use mcc_middle::Position;
use object::elf::*;

use super::expression::{Expression, Value};
use super::output::Place;
use super::{Result, Unit};
use crate::Error;
use crate::emit::{Difference, Name, Relocation, store_integer};
use crate::syntax::Instruction;

pub(super) struct Pending {
    task: Task,
    expression: Expression,
    place: Place,
    origin: (Position, u32),
}

pub(super) enum Task {
    Assign(Name),
    Size(Name),
    /// So many bytes of data.
    Data(u8),
    /// An instruction, and which of its arguments the expression is.
    Instruction(Box<Instruction>, usize),
    /// Marks the call in a TLS descriptor sequence.
    CallDescriptor,
}

impl Unit<'_> {
    /// Whatever the task fills starts at the current offset.
    pub(super) fn defer(&mut self, task: Task, expression: Expression) {
        self.pending.push(Pending { task, expression, place: self.output.place(), origin: self.origin });
    }

    pub(super) fn resolve_pending(&mut self) -> Result {
        if self.called_descriptor.is_some() {
            return Err(self.locate(Error::invalid("no instruction follows `.tlsdesccall`")));
        }
        let mut pending = std::mem::take(&mut self.pending);
        pending.sort_by_key(|pending| !matches!(pending.task, Task::Assign(_)));
        for Pending { task, expression, place, origin } in pending {
            let result = self.evaluate(&expression).and_then(|value| self.resolve(task, value, place));
            result.map_err(|error| error.at(origin))?;
        }
        Ok(())
    }

    fn resolve(&mut self, task: Task, value: Value, place: Place) -> Result {
        match task {
            Task::Assign(name) => self.define_as(name, value),
            Task::Size(name) => {
                self.object.names.get_mut(name).size = Some(value.require_constant()? as u64);
                Ok(())
            }
            Task::Data(size) => self.resolve_data(size, value, place),
            Task::Instruction(mut instruction, index) => {
                let (word, relocation) = super::instruction::encode_with(&mut instruction, index, value)?;
                store_integer(self.field(place), 4, word.into())?;
                relocation.map_or(Ok(()), |kind| self.relocate(place, kind, value))
            }
            Task::CallDescriptor => self.relocate(place, R_AARCH64_TLSDESC_CALL, value),
        }
    }

    fn field(&mut self, place: Place) -> &mut [u8] {
        self.output.buffer(place.buffer).bytes.tail_mut(place.offset as u64)
    }

    fn relocate(&mut self, place: Place, kind: RelocationType, value: Value) -> Result {
        let Value { plus: Some(target), minus: None, constant: addend } = value else {
            return Err(Error::unsupported("this must be a symbol, plus or minus a constant"));
        };
        self.output.buffer(place.buffer).relocations.push(Relocation {
            offset: place.offset as u32,
            kind,
            target,
            addend,
        });
        Ok(())
    }

    fn resolve_data(&mut self, size: u8, value: Value, place: Place) -> Result {
        if let Some(constant) = value.as_constant() {
            return store_integer(self.field(place), size.into(), constant);
        }
        let kinds = match size {
            2 => Ok((R_AARCH64_ABS16, R_AARCH64_PREL16)),
            4 => Ok((R_AARCH64_ABS32, R_AARCH64_PREL32)),
            8 => Ok((R_AARCH64_ABS64, R_AARCH64_PREL64)),
            _ => Err(Error::invalid("an address does not fit in a byte")),
        };
        let Some(base) = value.minus else { return self.relocate(place, kinds?.0, value) };
        match (self.place_of(base), value.plus, self.output.buffer(place.buffer).piece) {
            (Some(base), ..) if base.buffer == place.buffer => {
                let constant = value.constant.wrapping_add(place.offset.wrapping_sub(base.offset));
                self.relocate(place, kinds?.1, Value { minus: None, constant, ..value })
            }
            (_, Some(target), Some(piece)) => {
                let (offset, addend) = (place.offset as u32, value.constant);
                self.object.add_difference(Difference { piece, offset, size, target, base, addend });
                Ok(())
            }
            _ => Err(Error::unsupported("the subtracted symbol must be a label of this section or statement")),
        }
    }
}
