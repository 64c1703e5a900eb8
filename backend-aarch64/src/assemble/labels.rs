//! Labels and assigned symbols.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::cursor::Cursor;
use super::expression::Value;
use super::output::Place;
use super::pending::Task;
use super::template::ADDRESS_MARKER;
use super::{Result, Unit, quoted};
use crate::Error;
use crate::emit::{Definition, Mark, Name, Target};

/// An expression sees through this many aliases; the object resolves longer chains.
const LONGEST_ALIAS_CHAIN: usize = 64;

#[derive(Debug, Default)]
pub(super) struct Labels {
    places: SecondaryMap<Name, Option<Place>>,
    /// For each number, the labels that `Nb` and `Nf` mean now.
    numbered: FxHashMap<Vec<u8>, [Option<Name>; 2]>,
}

impl Unit<'_> {
    pub(super) fn name(&mut self, text: &[u8]) -> Result<Name> {
        if text.contains(&ADDRESS_MARKER) {
            return Err(Error::unsupported("an operand's symbol can be used only in an expression"));
        }
        if text.is_empty() || text.contains(&0) {
            return Err(Error::invalid("a symbol's name can neither be empty nor hold a null character"));
        }
        let name = self.object.names.intern(text);
        Ok(self.mentioned(name))
    }

    pub(super) fn anonymous_name(&mut self) -> Name {
        let name = self.object.names.anonymous();
        self.mentioned(name)
    }

    fn mentioned(&mut self, name: Name) -> Name {
        let data = self.object.names.get_mut(name);
        if data.origin.1 == 0 {
            data.origin = self.origin;
        }
        name
    }

    pub(super) fn is_defined(&self, name: Name) -> bool {
        self.labels.places[name].is_some() || self.object.names.get(name).definition != Definition::None
    }

    pub(super) fn require_undefined(&self, name: Name) -> Result {
        if self.is_defined(name) {
            return Err(Error::invalid(format!("{} is already defined", quoted(&self.object.names.get(name).text))));
        }
        Ok(())
    }

    /// Puts `name` at the current offset.
    pub(super) fn place_label(&mut self, name: Name) {
        self.labels.places[name] = Some(self.output.place());
        self.output.mark(Mark::Name(name));
    }

    pub(super) fn define_label(&mut self, text: &[u8]) -> Result {
        let name = if !text.is_empty() && text.iter().all(u8::is_ascii_digit) {
            let name = self.numbered_label(text, true)?;
            self.labels.numbered.insert(text.to_vec(), [Some(name), None]);
            name
        } else {
            self.name(text)?
        };
        self.require_undefined(name)?;
        self.place_label(name);
        Ok(())
    }

    pub(super) fn numbered_label(&mut self, digits: &[u8], forward: bool) -> Result<Name> {
        let [behind, ahead] = self.labels.numbered.get(digits).copied().unwrap_or_default();
        if !forward {
            return behind.ok_or_else(|| Error::invalid(format!("no label {} comes before this line", quoted(digits))));
        }
        let name = ahead.unwrap_or_else(|| self.anonymous_name());
        self.labels.numbered.insert(digits.to_vec(), [behind, Some(name)]);
        Ok(name)
    }

    /// What a name means here. A constant is taken at once, since it may be set again.
    pub(super) fn symbol_value(&mut self, text: &[u8]) -> Result<Value> {
        let operand = |digits| self.addresses.get(str::from_utf8(digits).ok()?.parse::<usize>().ok()?).copied();
        let target = if text == b"." {
            let name = self.anonymous_name();
            self.place_label(name);
            Target::Name(name)
        } else if let Some(target) = text.strip_prefix(&[ADDRESS_MARKER]).and_then(operand) {
            target
        } else {
            Target::Name(self.name(text)?)
        };
        Ok(self.constant_of(target).map_or(Value::address(target), Value::constant))
    }

    /// The name that `target` is an alias of, or is itself, and the offset from it.
    fn original_of(&self, mut target: Target) -> Option<(Name, i64)> {
        let mut offset = 0i64;
        for _ in 0..LONGEST_ALIAS_CHAIN {
            let Target::Name(name) = target else { break };
            let Definition::Alias(original, addend) = self.object.names.get(name).definition else {
                return Some((name, offset));
            };
            (target, offset) = (original, offset.wrapping_add(addend));
        }
        None
    }

    pub(super) fn constant_of(&self, target: Target) -> Option<i64> {
        let (name, offset) = self.original_of(target)?;
        let Definition::Absolute(value) = self.object.names.get(name).definition else { return None };
        Some(value.wrapping_add(offset))
    }

    pub(super) fn place_of(&self, target: Target) -> Option<Place> {
        let (name, offset) = self.original_of(target)?;
        self.labels.places[name].map(|place| Place { offset: place.offset.wrapping_add(offset), ..place })
    }

    /// `name = expression`
    pub(super) fn assign(&mut self, text: &[u8], cursor: &mut Cursor) -> Result {
        if text == b"." {
            return Err(Error::unsupported("the location counter cannot be assigned"));
        }
        let name = self.name(text)?;
        let expression = self.expression(cursor)?;
        let value = self.evaluate(&expression).ok().filter(|value| value.minus.is_none());
        // Earlier uses of a constant have taken its value; earlier uses of anything else would change with it.
        if !matches!(self.object.names.get(name).definition, Definition::Absolute(_)) {
            self.require_undefined(name).map_err(|error| Error::unsupported(error.message))?;
        }
        self.object.names.get_mut(name).definition = Definition::None;
        match value {
            Some(value) => self.define_as(name, value),
            None => {
                self.defer(Task::Assign(name), expression);
                Ok(())
            }
        }
    }

    pub(super) fn define_as(&mut self, name: Name, value: Value) -> Result {
        self.require_undefined(name).map_err(|error| Error::unsupported(error.message))?;
        self.object.names.get_mut(name).definition = match value {
            Value { plus: Some(target), minus: None, constant } => Definition::Alias(target, constant),
            _ => Definition::Absolute(value.require_constant()?),
        };
        Ok(())
    }
}
