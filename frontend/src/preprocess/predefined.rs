//! The macros that exist before the first line: the target's, the dialect's and the command line's.
//!
//! They are read as ordinary `#define` lines, which costs little since a body is not read until it is used.

use mcc_middle::Position;

use super::Preprocessor;
use super::headers::Found;
use crate::options::{InputKind, MacroOption, Options, Standard};
use crate::source::{File, Text};
use crate::token::TokenKind;

const STANDARD: &str = "\
#define __STDC__ 1
#define __STDC_EMBED_NOT_FOUND__ 0
#define __STDC_EMBED_FOUND__ 1
#define __STDC_EMBED_EMPTY__ 2
";

const HOSTED: &str = "\
#define __STDC_HOSTED__ 1
#define __STDC_IEC_559__ 1
#define __STDC_IEC_559_COMPLEX__ 1
#define __STDC_IEC_60559_BFP__ 201404L
#define __STDC_IEC_60559_COMPLEX__ 201404L
#define __STDC_ISO_10646__ 201706L
";

const IDENTITY: &str = concat!(
    "#define __mcc__ 1\n",
    concat!("#define __mcc_major__ ", env!("CARGO_PKG_VERSION_MAJOR"), "\n"),
    concat!("#define __mcc_minor__ ", env!("CARGO_PKG_VERSION_MINOR"), "\n"),
    concat!("#define __mcc_patchlevel__ ", env!("CARGO_PKG_VERSION_PATCH"), "\n"),
    concat!("#define __VERSION__ \"mcc ", env!("CARGO_PKG_VERSION"), "\"\n"),
);

fn dialect_macros(options: &Options) -> String {
    let (language, options) = (&options.language, &options.preprocessor);
    let mut text = [STANDARD, if options.freestanding { "#define __STDC_HOSTED__ 0\n" } else { HOSTED }].concat();
    let mut define = |wanted: bool, definition: &str| {
        if wanted {
            text.extend(["#define ", definition, "\n"]);
        }
    };
    let is_c = options.input != InputKind::Assembler;
    define(!is_c, "__ASSEMBLER__ 1");
    for (standard, definition) in [
        (Standard::C99, "__STDC_VERSION__ 199901L"),
        (Standard::C11, "__STDC_VERSION__ 201112L"),
        (Standard::C17, "__STDC_VERSION__ 201710L"),
        (Standard::C23, "__STDC_VERSION__ 202311L"),
    ] {
        define(is_c && language.standard == standard, definition);
    }
    define(is_c && options.own_headers, "__STDC_NO_THREADS__ 1");
    let unicode = is_c && language.standard >= if language.strict { Standard::C11 } else { Standard::C99 };
    define(unicode, "__STDC_UTF_16__ 1");
    define(unicode, "__STDC_UTF_32__ 1");
    if !options.only_standard_macros {
        let gnu_inline = language.gnu89_inline || language.standard == Standard::C89;
        define(gnu_inline, "__GNUC_GNU_INLINE__ 1");
        define(!gnu_inline, "__GNUC_STDC_INLINE__ 1");
        define(!language.signed_char, "__CHAR_UNSIGNED__ 1");
        define(language.exceptions, "__EXCEPTIONS 1");
        define(language.short_enums, "__ARM_SIZEOF_MINIMAL_ENUM 1");
        define(!language.short_enums, "__ARM_SIZEOF_MINIMAL_ENUM 4");
        define(language.strict, "__STRICT_ANSI__ 1");
        define(!language.strict, "linux 1");
        define(!language.strict, "unix 1");
        text.push_str(IDENTITY);
    }
    text
}

fn directive(option: &MacroOption) -> Vec<u8> {
    match option {
        MacroOption::Undefine(name) => [b"#undef ", &name[..]].concat(),
        MacroOption::Define(text) => {
            // As in GCC, a definition ends at a newline.
            let line = text.split(|&byte| byte == b'\n').next().unwrap_or_default();
            let mut parts = line.splitn(2, |&byte| byte == b'=');
            [b"#define ", parts.next().unwrap_or_default(), b" ", parts.next().unwrap_or(b"1")].concat()
        }
    }
}

impl Preprocessor<'_> {
    pub(super) fn predefine(&mut self) {
        let options = self.options;
        self.read_macros(b"<built-in>", File::new(dialect_macros(options).into_bytes()), true);
        if !options.preprocessor.only_standard_macros {
            self.read_macros(b"<built-in>", File::new(&include_bytes!("target.h")[..]), true);
        }
        for option in &options.preprocessor.macros {
            self.read_macros(b"<command-line>", File::new(directive(option)), false);
        }
        for path in &options.preprocessor.macro_files {
            self.include_option(path, Position::NONE);
            self.discard_file();
        }
    }

    fn read_macros(&mut self, name: &[u8], file: File, system: bool) {
        let file = self.headers.add_text(name, Text::verbatim(file));
        self.enter(Found { file, next_directory: 0, system }, Position::NONE);
        self.discard_file();
    }

    fn discard_file(&mut self) {
        while self.next().kind != TokenKind::End {}
    }
}
