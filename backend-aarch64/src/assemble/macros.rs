//! Macros and register aliases: their definitions, arguments and expansion.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::cursor::{Cursor, is_name_byte};
use super::source::token_length;
use super::{Result, quoted};
use crate::Error;
use crate::syntax::{self, Argument, Word};

/// The bytes that macros, repetition and padding may produce from one text. A fuzzer would take that long for a hang.
const LARGEST_EXPANSION: u64 = if cfg!(fuzzing) { 1 << 18 } else { 16 << 20 };
const DEEPEST_EXPANSION: u32 = 100;

#[derive(Debug, Default)]
pub(super) struct Macro {
    parameters: Vec<Parameter>,
    body: Vec<u8>,
}

#[derive(Debug, Default)]
struct Parameter {
    name: Vec<u8>,
    default: Vec<u8>,
    is_required: bool,
    takes_rest: bool,
}

#[derive(Debug, Default)]
pub(super) struct Macros {
    /// Names are in lower case.
    by_name: FxHashMap<Vec<u8>, Arc<Macro>>,
    register_aliases: FxHashMap<Vec<u8>, Vec<u8>>,
    /// Counts expansions, for `\@`.
    count: u32,
    depth: u32,
    expanded: u64,
}

impl Macros {
    pub fn begin_unit(&mut self) {
        (self.depth, self.expanded) = (0, 0);
    }

    pub fn charge(&mut self, bytes: u64) -> Result {
        self.expanded = self.expanded.saturating_add(bytes);
        if self.expanded > LARGEST_EXPANSION {
            return Err(Error::invalid(format!("macros and padding expand to more than {LARGEST_EXPANSION} bytes")));
        }
        Ok(())
    }

    pub fn enter(&mut self) -> Result {
        self.depth += 1;
        if self.depth > DEEPEST_EXPANSION {
            return Err(Error::invalid(format!("macros nest more than {DEEPEST_EXPANSION} deep")));
        }
        Ok(())
    }

    pub fn leave(&mut self) {
        self.depth -= 1;
    }

    /// `.macro name parameter, parameter=default, parameter:req, parameter:vararg`
    pub fn define(&mut self, header: &mut Cursor, body: Vec<u8>) -> Result {
        let name = header.name()?.to_ascii_lowercase();
        let mut parameters = Vec::new();
        header.take(b',');
        while !header.is_at_end() {
            let mut parameter = Parameter { name: header.name()?, ..Parameter::default() };
            parameter.is_required = header.take_text(b":req");
            parameter.takes_rest = header.take_text(b":vararg");
            if header.take(b'=') {
                parameter.default = argument(header).to_vec();
            }
            header.take(b',');
            parameters.push(parameter);
        }
        if self.by_name.contains_key(&name) {
            return Err(Error::invalid(format!("the macro {} is already defined", quoted(&name))));
        }
        self.by_name.insert(name, Arc::new(Macro { parameters, body }));
        Ok(())
    }

    pub fn undefine(&mut self, name: &[u8]) {
        self.by_name.remove(&name.to_ascii_lowercase());
    }

    /// The text that a statement stands for, if `name` is a macro.
    pub fn expand(&mut self, name: &[u8], arguments: &mut Cursor) -> Result<Option<Vec<u8>>> {
        if self.by_name.is_empty() {
            return Ok(None);
        }
        let Some(definition) = self.by_name.get(&name.to_ascii_lowercase()).cloned() else { return Ok(None) };
        let parameters = &definition.parameters;
        let mut values: Vec<(&[u8], &[u8])> =
            parameters.iter().map(|parameter| (&parameter.name[..], &parameter.default[..])).collect();
        let mut index = 0;
        while !arguments.is_at_end() {
            let mut ahead = *arguments;
            let keyword = ahead.word();
            if ahead.take(b'=')
                && let Some(named) = values.iter().position(|value| value.0 == keyword)
            {
                (*arguments, index) = (ahead, named);
            }
            let surplus = || Error::unsupported(format!("too many arguments for the macro {}", quoted(name)));
            let value = if parameters.get(index).ok_or_else(surplus)?.takes_rest {
                arguments.take_rest()
            } else {
                argument(arguments)
            };
            if !value.is_empty() {
                values[index].1 = value;
            }
            arguments.take(b',');
            index += 1;
        }
        if let Some((missing, _)) =
            parameters.iter().zip(&values).find(|(parameter, value)| parameter.is_required && value.1.is_empty())
        {
            return Err(Error::invalid(format!(
                "the macro {} needs its argument {}",
                quoted(name),
                quoted(&missing.name)
            )));
        }
        let mut text = Vec::new();
        self.substitute(&definition.body, &values, &mut text)?;
        self.count += 1;
        Ok(Some(text))
    }

    /// Appends `body` to `text`, with each `\name` replaced by its value.
    pub fn substitute(&mut self, body: &[u8], values: &[(&[u8], &[u8])], text: &mut Vec<u8>) -> Result {
        self.charge(body.len() as u64 + 1)?;
        let mut parts = body.split(|&byte| byte == b'\\');
        text.extend_from_slice(parts.next().unwrap_or_default());
        for part in parts {
            let (name, rest) = part.split_at(part.iter().take_while(|&&byte| is_name_byte(byte)).count());
            let count;
            let (replacement, rest): (&[u8], _) = if let Some(&(_, value)) = values.iter().find(|value| value.0 == name)
            {
                (value, rest)
            } else if let Some(rest) = part.strip_prefix(b"()") {
                (b"", rest)
            } else if let Some(rest) = part.strip_prefix(b"@") {
                count = self.count.to_string();
                (count.as_bytes(), rest)
            } else {
                (b"\\", part)
            };
            self.charge(replacement.len() as u64)?;
            text.extend_from_slice(replacement);
            text.extend_from_slice(rest);
        }
        Ok(())
    }

    /// `alias .req register`
    pub fn define_register_alias(&mut self, alias: &[u8], register: &[u8]) {
        let register = self.register_aliases.get(register).map_or(register, Vec::as_slice).to_vec();
        self.register_aliases.insert(alias.to_vec(), register);
    }

    pub fn undefine_register_alias(&mut self, alias: &[u8]) {
        self.register_aliases.remove(alias);
    }

    /// The register that an alias stands for, with any arrangement that follows it.
    pub fn register_alias(&self, text: &[u8]) -> Option<Argument> {
        let (alias, arrangement) = text.split_at(text.iter().position(|&byte| byte == b'.').unwrap_or(text.len()));
        let mut word = Word::new(self.register_aliases.get(alias)?)?;
        word.push(arrangement)?;
        syntax::register(word)
    }
}

/// One argument: a quoted text, or all up to a comma or to a blank between two words, outside parentheses.
pub(super) fn argument<'a>(cursor: &mut Cursor<'a>) -> &'a [u8] {
    let text = cursor.rest();
    if text.starts_with(b"\"") {
        let string;
        (string, cursor.0) = text.split_at(token_length(text));
        return string[1..].strip_suffix(b"\"").unwrap_or(&string[1..]);
    }
    let (mut length, mut depth) = (0, 0);
    while let Some(&byte) = text.get(length) {
        let blanks = text.len() - length - text[length..].trim_ascii_start().len();
        let starts_word = |byte: &u8| is_name_byte(*byte) || b"\"#".contains(byte);
        let separates =
            blanks > 0 && is_name_byte(text[length - 1]) && text.get(length + blanks).is_some_and(starts_word);
        if depth == 0 && (byte == b',' || separates) {
            break;
        }
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        length += blanks.max(token_length(&text[length..]));
    }
    cursor.0 = &text[length..];
    text[..length].trim_ascii_end()
}
