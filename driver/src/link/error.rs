//! The wording of everything that can go wrong in a link.

use std::fmt::Display;
use std::path::PathBuf;

use bstr::ByteSlice;

use mcc_frontend::Diagnostic;

use super::input::Origin;

/// What glibc's shared libraries export, one name a line; `scripts/list-libc-symbols` writes it.
const FULL_LIBC_SYMBOLS: &str = include_str!("full-libc-symbols.txt");
const DAMAGED: &str = "damaged-input";
const FOREIGN: &str = "wrong-processor";
const USE_SYSROOT: &str = "pass `--sysroot=DIR` to link with a system's C library and linker";

pub struct LinkError {
    pub diagnostic: Diagnostic,
    /// What the diagnostic's first note says, for a caller who can find that place in the source.
    pub subject: Option<Box<Subject>>,
}

pub struct Subject {
    pub file: PathBuf,
    pub name: Vec<u8>,
    pub mention: Mention,
    /// The file of the other definition, which the second note names.
    pub rival: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Mention {
    Use,
    Definition,
}

impl LinkError {
    fn new(code: &'static str, message: String) -> Self {
        Self { diagnostic: Diagnostic::error(code, message), subject: None }
    }

    fn note(self, note: impl Into<String>) -> Self {
        Self { diagnostic: self.diagnostic.note(note), ..self }
    }

    fn about(mut self, name: &[u8], mention: Mention, origin: Origin) -> Self {
        if let Origin::File(file) = origin {
            self.subject = Some(Box::new(Subject { file: file.to_owned(), name: name.to_vec(), mention, rival: None }));
        }
        self
    }

    pub fn damaged(file: Origin, cause: impl Display) -> Self {
        Self::new(DAMAGED, format!("`{file}` is truncated or damaged ({cause})"))
    }

    pub fn foreign(file: Origin, processor: &str) -> Self {
        Self::new(FOREIGN, format!("`{file}` was built for {processor}, not for AArch64 Linux"))
    }

    pub fn stops_any_linker(&self) -> bool {
        matches!(self.diagnostic.code, DAMAGED | FOREIGN)
    }

    pub fn wrong_kind(file: Origin, what: impl Display) -> Self {
        Self::new("wrong-input", format!("`{file}` {what}"))
    }

    pub fn unsupported(file: Origin, what: impl Display) -> Self {
        Self::new("needs-sysroot", format!("`{file}` {what}, which mcc's own linker does not support"))
            .note(USE_SYSROOT)
    }

    pub fn too_large() -> Self {
        Self::new("too-large", "the executable would be larger than 4 GiB".into())
    }

    pub fn bad_reference(file: Origin, section: &[u8], name: &[u8], problem: impl Display) -> Self {
        let (section, name) = (section.as_bstr(), name.as_bstr());
        Self::new("bad-reference", format!("the reference to `{name}` in section `{section}` of `{file}` {problem}"))
    }

    pub fn duplicate(name: &[u8], first: Origin, second: Origin) -> Self {
        // If only one of the two has a source in the command, that is the one to show.
        let is_source = |origin| matches!(origin, Origin::File(path) if path.extension().is_none_or(|end| end != "o"));
        let (first, second) = if is_source(first) && !is_source(second) { (second, first) } else { (first, second) };
        let mut error = Self::about_symbol(name, Mention::Definition).about(name, Mention::Definition, second);
        if let (Some(subject), Origin::File(rival)) = (&mut error.subject, first) {
            subject.rival = Some(rival.to_owned());
        }
        error.note(format!("defined in `{second}`")).note(format!("also defined in `{first}`"))
    }

    /// What is wrong with a name that has a use and no definition, or a definition too many.
    pub fn about_symbol(name: &[u8], mention: Mention) -> Self {
        match mention {
            Mention::Use => Self::new("undefined-symbol", format!("undefined reference to `{}`", name.as_bstr())),
            Mention::Definition => Self::new("duplicate-symbol", format!("`{}` is defined twice", name.as_bstr())),
        }
    }

    /// `user` is the file that refers to `name`, with the function or variable that does so if that is known.
    pub fn undefined(name: &[u8], user: Option<(Origin, Option<&[u8]>)>, similar: Option<&[u8]>) -> Self {
        let error = Self::about_symbol(name, Mention::Use);
        let error = match user {
            _ if name == b"main" => return error.note("a program starts at `main`; `-c` compiles without linking"),
            Some((file, owner)) => {
                let by = owner.map(|owner| format!(" by `{}`", owner.as_bstr())).unwrap_or_default();
                error.about(name, Mention::Use, file).note(format!("used{by} in `{file}`"))
            }
            None => error.note("it is the program's entry point"),
        };
        match similar {
            _ if FULL_LIBC_SYMBOLS.lines().any(|known| known.as_bytes() == name) => {
                error.note(format!("a full C library has it, but mcc's runtime does not: {USE_SYSROOT}"))
            }
            Some(similar) => error.note(format!("did you mean `{}`?", similar.as_bstr())),
            None => error,
        }
    }
}
