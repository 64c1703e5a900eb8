//! Decides which statements are assembled, and how often: labels, conditionals, repetition and macro calls.

use super::cursor::Cursor;
use super::macros::argument;
use super::source::Statements;
use super::{Result, Unit, quoted};
use crate::Error;
use crate::syntax::Word;

/// How far an open `.if` has come.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Branch {
    Taking,
    Seeking,
    /// A branch was taken, or the whole conditional is skipped.
    Done,
}

type Lines<'a, 'text> = &'a mut dyn Iterator<Item = (&'text [u8], u32)>;

impl Unit<'_> {
    /// Assembles `text`. An expansion's errors belong to the `line` that called for it.
    pub(super) fn run(&mut self, text: &[u8], line: Option<u32>) -> Result {
        let statements = Statements::new(text).map_err(|error| {
            self.enter_line(line.unwrap_or(error.line));
            error.at(self.origin)
        })?;
        let mut lines = statements.iter();
        let mut conditionals = Vec::new();
        while let Some((statement, own_line)) = lines.next() {
            self.enter_line(line.unwrap_or(own_line));
            let proceeds = self.step(&mut Cursor(statement), &mut conditionals, &mut lines);
            if !proceeds.map_err(|error| self.locate(error))? {
                return Ok(());
            }
        }
        if conditionals.is_empty() { Ok(()) } else { Err(self.locate(Error::invalid("`.if` has no `.endif`"))) }
    }

    /// Handles one statement, and says whether the text goes on.
    fn step(&mut self, cursor: &mut Cursor, conditionals: &mut Vec<Branch>, lines: Lines) -> Result<bool> {
        let is_active = conditionals.last().is_none_or(|&branch| branch == Branch::Taking);
        while let Some(label) = take_label(cursor) {
            if is_active {
                self.define_label(&label)?;
            }
        }
        let name = cursor.word();
        let word = Word::new(name).filter(|_| name.starts_with(b".")).unwrap_or_default();
        let unopened = || Error::invalid(format!("{} has no `.if`", quoted(name)));
        match word.as_str() {
            test if test.starts_with(".if") => {
                conditionals.push(if is_active { self.test(test, cursor)? } else { Branch::Done })
            }
            ".else" | ".elseif" => {
                let branch = conditionals.last_mut().ok_or_else(unopened)?;
                *branch = match *branch {
                    Branch::Seeking if word.as_str() == ".else" => Branch::Taking,
                    Branch::Seeking => self.test(".if", cursor)?,
                    Branch::Taking | Branch::Done => Branch::Done,
                };
            }
            ".endif" => drop(conditionals.pop().ok_or_else(unopened)?),
            _ if !is_active => {}
            ".end" | ".exitm" => return Ok(false),
            ".macro" => self.macros.define(cursor, take_body(lines, &[".macro"], ".endm")?)?,
            ".purgem" => self.macros.undefine(cursor.word()),
            ".unreq" => self.macros.undefine_register_alias(cursor.word()),
            ".rept" | ".irp" => {
                let body = take_body(lines, &[".rept", ".irp", ".irpc"], ".endr")?;
                let text = if word.as_str() == ".rept" {
                    self.repeated(cursor, &body)?
                } else {
                    self.iterated(cursor, &body)?
                };
                self.run_expansion(&text)?;
            }
            _ if name.is_empty() => {
                cursor.expect_end().map_err(|_| cursor.expected("an instruction or a directive"))?
            }
            _ => self.call_or_statement(name, cursor)?,
        }
        Ok(true)
    }

    fn call_or_statement(&mut self, name: &[u8], cursor: &mut Cursor) -> Result {
        let mut ahead = *cursor;
        if ahead.peek() == Some(b'.') && ahead.word() == b".req" {
            self.macros.define_register_alias(name, ahead.word());
            return ahead.expect_end();
        }
        match self.macros.expand(name, cursor)? {
            Some(text) => self.run_expansion(&text),
            None => self.statement(name, cursor),
        }
    }

    fn run_expansion(&mut self, text: &[u8]) -> Result {
        self.macros.enter()?;
        self.run(text, Some(self.origin.1))?;
        self.macros.leave();
        Ok(())
    }

    fn repeated(&mut self, cursor: &mut Cursor, body: &[u8]) -> Result<Vec<u8>> {
        let count = self.constant(cursor)?.max(0) as u64;
        cursor.expect_end()?;
        self.macros.charge(count.saturating_mul(body.len() as u64))?;
        Ok(body.repeat(count as usize))
    }

    /// `.irp name, value, value`
    fn iterated(&mut self, cursor: &mut Cursor, body: &[u8]) -> Result<Vec<u8>> {
        let (name, mut text) = (cursor.name()?, Vec::new());
        loop {
            cursor.take(b',');
            self.macros.substitute(body, &[(&name, argument(cursor))], &mut text)?;
            if cursor.is_at_end() {
                return Ok(text);
            }
        }
    }

    fn test(&mut self, directive: &str, cursor: &mut Cursor) -> Result<Branch> {
        let holds = match directive {
            ".if" | ".ifne" => self.constant(cursor)? != 0,
            ".ifeq" => self.constant(cursor)? == 0,
            ".ifgt" => self.constant(cursor)? > 0,
            ".ifge" => self.constant(cursor)? >= 0,
            ".iflt" => self.constant(cursor)? < 0,
            ".ifle" => self.constant(cursor)? <= 0,
            ".ifb" | ".ifnb" => cursor.take_rest().is_empty() == (directive == ".ifb"),
            ".ifdef" | ".ifndef" => {
                let name = self.object.names.find(&cursor.name()?);
                name.is_some_and(|name| self.is_defined(name)) == (directive == ".ifdef")
            }
            ".ifc" | ".ifnc" => {
                let first = cursor.take_while(|byte| byte != b',').trim_ascii_end();
                cursor.expect(b',')?;
                (first == cursor.take_rest()) == (directive == ".ifc")
            }
            _ => return Err(Error::unsupported(format!("the directive `{directive}` is not supported"))),
        };
        cursor.expect_end().map(|()| if holds { Branch::Taking } else { Branch::Seeking })
    }
}

fn take_label(cursor: &mut Cursor) -> Option<Vec<u8>> {
    let mut ahead = *cursor;
    let string = if ahead.peek()? == b'"' { Some(ahead.string().ok()?) } else { None };
    let word = if string.is_some() { &[][..] } else { ahead.word() };
    if !ahead.take(b':') || string.is_none() && word.is_empty() {
        return None;
    }
    *cursor = ahead;
    Some(string.unwrap_or_else(|| word.to_vec()))
}

/// The statements up to the `closer` that matches the directive just read.
fn take_body(lines: Lines, openers: &[&str], closer: &str) -> Result<Vec<u8>> {
    let (mut body, mut depth) = (Vec::new(), 0);
    for (statement, _) in lines {
        let mut cursor = Cursor(statement);
        while take_label(&mut cursor).is_some() {}
        let labels = &statement[..statement.len() - cursor.0.len()];
        let word = Word::new(cursor.word()).unwrap_or_default();
        depth += i32::from(openers.contains(&word.as_str())) - i32::from(word.as_str() == closer);
        body.extend_from_slice(if depth < 0 { labels } else { statement });
        body.push(b'\n');
        if depth < 0 {
            return Ok(body);
        }
    }
    Err(Error::invalid(format!("`{}` has no `{closer}`", openers[0])))
}
