//! `#include` (C23 6.10.3), and the stack of open files.

use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bstr::ByteSlice;
use mcc_middle::Position;

use super::Preprocessor;
use super::headers::{FileId, Found, Search};
use crate::diagnostic::Diagnostic;
use crate::lex::{Lexer, flag};
use crate::options::InputKind;
use crate::source::{File, Origin};
use crate::token::TokenKind;

const MAX_INCLUDE_DEPTH: usize = 200;
const INVALID: &str = "invalid-include";
const CPLUSPLUS_HEADERS: &str = "algorithm array bits/stdc++.h cassert chrono cmath cstddef cstdint cstdio cstdlib \
    cstring fstream functional iomanip iostream list map memory queue set sstream stdexcept string thread type_traits \
    unordered_map utility vector";

struct Frame<'a> {
    found: Found,
    /// The including file's lexer.
    resume: Lexer<'a>,
    first_token: Position,
    outer_conditionals: usize,
}

#[derive(Default)]
pub(super) struct Stack<'a> {
    frames: Vec<Frame<'a>>,
    /// The `-include` files that are still to come.
    forced: &'a [PathBuf],
}

impl Stack<'_> {
    pub fn depth(&self) -> usize {
        self.frames.len()
    }

    pub fn current_file(&self) -> Option<FileId> {
        Some(self.frames.last()?.found.file)
    }

    pub fn in_system_header(&self) -> bool {
        self.frames.last().is_some_and(|frame| frame.found.system)
    }

    pub fn set_system(&mut self, system: bool) {
        if let Some(frame) = self.frames.last_mut() {
            frame.found.system = system;
        }
    }

    pub fn starts_file(&self, token: Position) -> bool {
        self.frames.last().is_some_and(|frame| frame.first_token == token)
    }

    /// How many conditionals were open when this file began.
    pub fn outer_conditionals(&self) -> usize {
        self.frames.last().map_or(0, |frame| frame.outer_conditionals)
    }
}

pub(super) struct HeaderName {
    pub name: Vec<u8>,
    pub angled: bool,
    pub position: Position,
}

impl<'a> Preprocessor<'a> {
    pub(super) fn enter_main_file(&mut self, path: &Path, file: File) {
        self.begin_comments();
        match self.headers.add(path.as_os_str().as_bytes(), file) {
            Ok(file) => self.enter(Found { file, next_directory: 0, system: false }, Position::NONE),
            Err(error) => self.stop(error),
        }
        if self.input() != InputKind::Preprocessed {
            self.includes.forced = &self.options.preprocessor.includes;
            self.include_forced();
        }
    }

    /// Enters the next `-include` file, if the main file is the only one open.
    fn include_forced(&mut self) {
        while self.includes.depth() == 1
            && let Some(path) = self.includes.forced.split_off_first()
        {
            self.include_option(path, self.lexer.position());
        }
    }

    /// Enters a file that the command line names.
    pub(super) fn include_option(&mut self, path: &Path, position: Position) {
        let header = HeaderName { name: path.as_os_str().as_bytes().to_vec(), angled: false, position };
        self.include_found(&header, &Search { name: &header.name, beside: Some(b""), from: 0 });
    }

    pub(super) fn enter(&mut self, found: Found, included_at: Position) {
        if self.outcome.stopped {
            return;
        }
        let header = &self.headers[found.file];
        // Tools such as ccache take a name in angle brackets for one that is not on the disk.
        let bracketed = || [b"<", &*header.path, b">"].concat().into();
        let name = if header.text.file.embedded { bracketed() } else { header.path.clone() };
        let origin = Origin { name, system: found.system, line_shift: 0 };
        let Some(start) = self.outcome.sources.add_inclusion(header.text.clone(), origin, included_at) else {
            return self.stop(Diagnostic::error("limit", "too much text is included").at(included_at, ""));
        };
        let resume = std::mem::replace(&mut self.lexer, Lexer::new(header.bytes, start, self.dialect));
        self.list_entry(start, included_at);
        self.list_comments();
        self.lexer.peek();
        let (first_token, outer_conditionals) = (self.lexer.position(), self.conditionals.len());
        self.includes.frames.push(Frame { found, resume, first_token, outer_conditionals });
    }

    /// Called at the end of a file. Returns whether there is an including file to go on with.
    #[inline(never)]
    pub(super) fn leave_file(&mut self) -> bool {
        if self.lexer.open_comment != Position::NONE {
            let error = Diagnostic::error("unterminated-comment", "this comment has no closing `*/`");
            self.stop(error.at(self.lexer.open_comment, ""));
        }
        if self.outcome.stopped {
            return false;
        }
        self.close_conditionals();
        let Some(frame) = self.includes.frames.pop().filter(|_| self.includes.depth() > 0) else { return false };
        self.lexer = frame.resume;
        self.list_return();
        self.include_forced();
        true
    }

    /// Reads `"NAME"` or `<NAME>`, as written or as macros make it.
    pub(super) fn header_name(&mut self) -> Option<HeaderName> {
        let mut text = Vec::with_capacity(48);
        let in_file = self.expander.unread(&mut self.macros).is_none() && self.lexer.peek().is_some();
        let mut position = self.lexer.position();
        if !(in_file && self.lexer.header_name(&mut text)) {
            let mut token = self.next();
            position = token.position;
            text.extend_from_slice(self.names.spelling(token));
            if token.kind == TokenKind::Less {
                while token.kind != TokenKind::Greater {
                    token = self.next();
                    if token.kind == TokenKind::End {
                        return self.expected(INVALID, "the `>` of a header name", token);
                    }
                    if token.flags & flag::SPACE != 0 && token.kind != TokenKind::Greater {
                        text.push(b' ');
                    }
                    text.extend_from_slice(self.names.spelling(token));
                }
            } else if token.kind != TokenKind::String || text[0] != b'"' {
                return self.expected(INVALID, "\"FILE\" or <FILE>", token);
            }
        }
        text.pop();
        let angled = text.remove(0) == b'<';
        if text.is_empty() {
            self.error(INVALID, position, "the file name is empty");
            return None;
        }
        Some(HeaderName { name: text, angled, position })
    }

    /// The directory of the file being read, with its final `/`; empty for the working directory.
    pub(super) fn current_directory(&self) -> Vec<u8> {
        let path = self.includes.current_file().map_or(&[][..], |file| &self.headers[file].path);
        path[..path.rfind_byte(b'/').map_or(0, |slash| slash + 1)].to_vec()
    }

    fn with_search<T>(&mut self, header: &HeaderName, next: bool, action: impl FnOnce(&mut Self, &Search) -> T) -> T {
        let (mut directory, mut from) = (None, 0);
        match &self.includes.frames[..] {
            [_, .., frame] if next => from = frame.found.next_directory,
            _ if header.angled => from = self.headers.first_angled,
            _ => directory = Some(self.current_directory()),
        }
        action(self, &Search { name: &header.name, beside: directory.as_deref(), from })
    }

    pub(super) fn has_include(&mut self, next: bool) -> Option<bool> {
        let header = self.header_name()?;
        // A file that cannot be used still exists; including it says what is wrong.
        Some(self.with_search(&header, next, |this, search| !matches!(this.headers.find(search), Ok(None))))
    }

    pub(super) fn include(&mut self, next: bool) {
        let header = self.header_name();
        if header.is_some() {
            let extra = self.next();
            if extra.kind != TokenKind::End {
                self.warn("extra-tokens", extra.position, "extra tokens at the end of this directive");
            }
        }
        self.end_directive();
        let Some(header) = header else { return };
        if self.nesting > 0 {
            self.stop(Diagnostic::error(INVALID, "`#include` within a macro's arguments").at(header.position, ""));
        } else {
            self.with_search(&header, next, |this, search| this.include_found(&header, search));
        }
    }

    fn include_found(&mut self, header: &HeaderName, search: &Search) {
        let in_system_header = self.includes.in_system_header();
        let mut found = match self.headers.find(search) {
            Ok(Some(found)) => found,
            Ok(None) if self.options.preprocessor.generated_headers => {
                return self.headers.depend_on(&search.name.into(), in_system_header);
            }
            Ok(None) => return self.stop(self.missing_header(header, search)),
            Err(error) => return self.stop(error.at(header.position, "")),
        };
        found.system |= in_system_header;
        let file = &self.headers[found.file];
        if self.headers.is_once(found.file) || file.guard.is_some_and(|guard| self.macros.is_defined(guard)) {
            return;
        }
        if self.includes.depth() >= MAX_INCLUDE_DEPTH {
            let error = Diagnostic::error("limit", format!("`#include` nests more than {MAX_INCLUDE_DEPTH} deep"));
            return self.stop(error.at(header.position, "").note("a file that includes itself needs an include guard"));
        }
        if !file.text.file.embedded {
            self.headers.depend_on(&Arc::clone(&file.path), found.system);
        }
        self.enter(found, self.outcome.sources.outermost(header.position));
    }

    fn missing_header(&self, header: &HeaderName, search: &Search) -> Diagnostic {
        let name = header.name.to_str_lossy();
        let mut error = Diagnostic::error("missing-header", format!("cannot find `{name}`")).at(header.position, "");
        if CPLUSPLUS_HEADERS.split(' ').any(|known| known == name) {
            return error.note("it is a C++ header, and mcc compiles only C");
        }
        if let Some(similar) = self.headers.similar(search) {
            error = error.note(format!("did you mean `{similar}`?"));
        } else if header.angled {
            let beside = [self.current_directory(), header.name.clone()].concat();
            if let Ok(Some(_)) = self.headers.read(&beside, 0) {
                return error.note(format!("it is beside this file: write `#include \"{name}\"`"));
            }
        }
        if header.angled && self.options.preprocessor.own_headers {
            error = error
                .note("mcc's own C library has no such header; for a full one, such as glibc, use `--sysroot=DIR`");
        }
        error
    }
}
