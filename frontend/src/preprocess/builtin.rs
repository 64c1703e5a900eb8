//! Macros and operators whose value is computed: `__LINE__`, `__has_include`, `_Pragma` and their kin.

use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use chrono::{DateTime, Local, NaiveDateTime};
use mcc_middle::Position;

use super::Preprocessor;
use super::macros::Definition;
use super::substitute::escape;
use crate::options::InputKind;
use crate::sema;
use crate::token::{Token, TokenKind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Builtin {
    Line,
    File,
    FileName,
    BaseFile,
    IncludeLevel,
    Counter,
    Date,
    Time,
    Timestamp,
    Pragma,
    HasInclude,
    HasIncludeNext,
    HasEmbed,
    /// `__has_builtin`.
    HasFunction,
    HasAttribute,
    HasStandardAttribute,
    LineFunction,
    FileFunction,
}

const BUILTINS: [(&str, Builtin); 19] = [
    ("__builtin_LINE", Builtin::LineFunction),
    ("__builtin_FILE", Builtin::FileFunction),
    ("__LINE__", Builtin::Line),
    ("__FILE__", Builtin::File),
    ("__FILE_NAME__", Builtin::FileName),
    ("__BASE_FILE__", Builtin::BaseFile),
    ("__INCLUDE_LEVEL__", Builtin::IncludeLevel),
    ("__COUNTER__", Builtin::Counter),
    ("__DATE__", Builtin::Date),
    ("__TIME__", Builtin::Time),
    ("__TIMESTAMP__", Builtin::Timestamp),
    ("_Pragma", Builtin::Pragma),
    ("__has_include", Builtin::HasInclude),
    ("__has_include_next", Builtin::HasIncludeNext),
    ("__has_embed", Builtin::HasEmbed),
    ("__has_builtin", Builtin::HasFunction),
    ("__has_attribute", Builtin::HasAttribute),
    ("__has_cpp_attribute", Builtin::HasAttribute),
    ("__has_c_attribute", Builtin::HasStandardAttribute),
];

impl Builtin {
    /// The others are functions to the user, and are done here because only the preprocessor knows lines.
    pub fn is_macro(self) -> bool {
        !matches!(self, Builtin::LineFunction | Builtin::FileFunction)
    }
}

pub(super) struct State {
    main_file: Vec<u8>,
    counter: u64,
    /// Read once, so that `__DATE__` and `__TIME__` agree.
    now: Option<NaiveDateTime>,
}

impl State {
    pub fn new(main_file: &Path) -> State {
        State { main_file: main_file.as_os_str().as_bytes().to_vec(), counter: 0, now: None }
    }
}

/// Against the limit on runaway expansion, a computed macro counts as this many tokens.
const BUILTIN_WORK: usize = 64;
const INVALID: &str = "invalid-operand";

impl Preprocessor<'_> {
    pub(super) fn define_builtins(&mut self) {
        for (name, builtin) in BUILTINS {
            if !builtin.is_macro() || self.input() != InputKind::Preprocessed {
                let name = self.names.intern(name.as_bytes());
                self.macros.bind_special(name, Definition::Builtin(builtin), Position::NONE);
            }
        }
    }

    /// Returns the token to pass on, or `None` to read on.
    pub(super) fn expand_builtin(&mut self, name: Token, builtin: Builtin) -> Option<Token> {
        self.charge(BUILTIN_WORK)?;
        // What acts after macro expansion must wait until it is in no argument.
        let at_top = self.nesting == 0 && !self.lexer.in_directive;
        let number = match builtin {
            Builtin::Pragma if at_top => return self.pragma_operator(name),
            Builtin::Pragma => return Some(name),
            Builtin::LineFunction | Builtin::FileFunction => {
                if !at_top || self.printer.is_some() || !self.take_left_paren() {
                    return Some(name);
                }
                self.nested(name.position, Self::expect_right_paren);
                let meaning = if builtin == Builtin::LineFunction { Builtin::Line } else { Builtin::File };
                return self.expand_builtin(name, meaning);
            }
            Builtin::File | Builtin::FileName | Builtin::BaseFile => return Some(self.file_name(name, builtin)),
            Builtin::Date | Builtin::Time | Builtin::Timestamp => return Some(self.date(name, builtin)),
            Builtin::Line => self.outcome.sources.locate(name.position).map_or(0, |location| location.line.into()),
            Builtin::IncludeLevel => self.includes.depth().saturating_sub(1) as u64,
            Builtin::Counter => {
                self.builtins.counter += 1;
                self.builtins.counter - 1
            }
            _ => self.nested(name.position, |this| this.query(name, builtin)).unwrap_or(0).into(),
        };
        Some(self.make(TokenKind::Number, number.to_string().as_bytes(), name))
    }

    fn make_string(&mut self, contents: &[u8], like: Token) -> Token {
        let mut text = vec![b'"'];
        escape(contents, &mut text);
        text.push(b'"');
        self.make(TokenKind::String, &text, like)
    }

    fn file_name(&mut self, name: Token, builtin: Builtin) -> Token {
        let sources = &self.outcome.sources;
        let path: &[u8] = match sources.spot(sources.outermost(name.position)) {
            Some(spot) if builtin != Builtin::BaseFile => &spot.origin().name,
            _ => &self.builtins.main_file,
        };
        let shown = match builtin {
            Builtin::FileName => path.rsplit(|&byte| byte == b'/').next().map(<[u8]>::to_vec),
            _ => Some(crate::options::remap(&self.options.preprocessor.prefix_maps, path).into_owned()),
        };
        self.make_string(&shown.unwrap_or_else(|| path.to_vec()), name)
    }

    fn date(&mut self, name: Token, builtin: Builtin) -> Token {
        self.warn("date-time", name.position, format!("`{}` makes the build irreproducible", self.show(name)));
        let modified = self.includes.current_file().and_then(|file| self.headers[file].text.file.modified);
        let time = match self.options.preprocessor.source_date_epoch {
            Some(seconds) => DateTime::from_timestamp(seconds, 0).unwrap_or_default().naive_utc(),
            None => match modified.and_then(|seconds| DateTime::from_timestamp(seconds, 0)) {
                Some(time) if builtin == Builtin::Timestamp => time.with_timezone(&Local).naive_local(),
                _ => *self.builtins.now.get_or_insert_with(|| Local::now().naive_local()),
            },
        };
        let format = match builtin {
            Builtin::Date => "%b %e %Y",
            Builtin::Time => "%H:%M:%S",
            _ => "%a %b %e %H:%M:%S %Y",
        };
        self.make_string(time.format(format).to_string().as_bytes(), name)
    }

    pub(super) fn expect(&mut self, kind: TokenKind, wanted: &str) -> Option<Token> {
        let token = self.next();
        if token.kind == kind { Some(token) } else { self.expected(INVALID, wanted, token) }
    }

    pub(super) fn expect_right_paren(&mut self) -> Option<Token> {
        self.expect(TokenKind::RightParen, "`)`")
    }

    /// The value of a `__has_` operator.
    fn query(&mut self, name: Token, builtin: Builtin) -> Option<u32> {
        self.expect(TokenKind::LeftParen, "`(`")?;
        let answer = match builtin {
            Builtin::HasInclude | Builtin::HasIncludeNext | Builtin::HasEmbed if !self.lexer.in_directive => {
                self.error(INVALID, name.position, format!("`{}` belongs only in `#if` and `#elif`", self.show(name)));
                self.has_include(false)?.into()
            }
            Builtin::HasInclude | Builtin::HasIncludeNext => {
                self.has_include(builtin == Builtin::HasIncludeNext)?.into()
            }
            Builtin::HasEmbed => return self.has_embed(),
            Builtin::HasFunction => {
                let operand = self.expect(TokenKind::Identifier, "a builtin's name")?;
                let text = self.names.get(operand.name);
                (sema::has_builtin(text) || matches!(text, b"__builtin_LINE" | b"__builtin_FILE")).into()
            }
            _ => return self.has_attribute(builtin == Builtin::HasStandardAttribute),
        };
        self.expect_right_paren()?;
        Some(answer)
    }

    /// Reads up to and including the `)`.
    fn has_attribute(&mut self, standard_only: bool) -> Option<u32> {
        let first = self.expect(TokenKind::Identifier, "an attribute's name")?;
        let following = self.next();
        match following.kind {
            TokenKind::RightParen => {
                let name = plain_name(self.names.get(first.name));
                let date = sema::has_c_attribute(name);
                Some(if date != 0 || standard_only { date } else { sema::has_attribute(name).into() })
            }
            TokenKind::Colon => {
                self.expect(TokenKind::Colon, "`::`")?;
                let second = self.expect(TokenKind::Identifier, "an attribute's name")?;
                self.expect_right_paren()?;
                let [vendor, name] = [first, second].map(|token| plain_name(self.names.get(token.name)));
                Some((vendor == b"gnu" && sema::has_attribute(name)).into())
            }
            _ => self.expected(INVALID, "`)`", following),
        }
    }
}

/// `__name__` means `name`, for attributes and `#embed` parameters.
pub(super) fn plain_name(name: &[u8]) -> &[u8] {
    name.strip_prefix(b"__").and_then(|rest| rest.strip_suffix(b"__")).unwrap_or(name)
}
