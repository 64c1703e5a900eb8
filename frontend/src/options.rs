//! What the command line can change in the front end.

/// The edition of ISO C.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standard {
    C89,
    C99,
    C11,
    #[default]
    C17,
    C23,
}

/// The dialect. The default is `-std=gnu17`.
#[derive(Clone, Debug, Default)]
pub struct Language {
    pub standard: Standard,
    /// `-std=c..`, not `-std=gnu..`.
    pub strict: bool,
    /// `-fpermissive`: implicit declarations, implicit `int` and pointer mix-ups are warnings.
    pub permissive: bool,
    /// `-fgnu89-inline`; also the meaning of `inline` before C99.
    pub gnu89_inline: bool,
    pub signed_char: bool,
    /// `-fcommon`.
    pub common: bool,
    /// `-ffreestanding` or `-fno-builtin`: library functions are not known by name.
    pub no_builtin: bool,
    /// `-fwrapv`.
    pub wrapping: bool,
}
