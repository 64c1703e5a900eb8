//! Real programs, found in the crates that carry their sources. Each has a driver in `tests/programs`.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use serde_json::Value;

use crate::{Command, Outcome, repository};

pub struct Program {
    pub name: &'static str,
    package: &'static str,
    folder: &'static str,
    /// Without any, every `.c` file in the folder.
    sources: &'static [&'static str],
    definitions: &'static [&'static str],
}

pub const SQLITE: Program = Program {
    name: "sqlite",
    package: "libsqlite3-sys",
    folder: "sqlite3",
    sources: &["sqlite3.c"],
    definitions: &["-DSQLITE_THREADSAFE=0", "-DSQLITE_OMIT_LOAD_EXTENSION"],
};
pub const LUA: Program =
    Program { name: "lua", package: "lua-src", folder: "lua-5.4.9", sources: &[], definitions: &[] };
pub const ZLIB: Program = Program {
    name: "zlib",
    package: "libz-sys",
    folder: "src/zlib",
    sources: &[],
    definitions: &["-DZ_HAVE_UNISTD_H"],
};
pub const BZIP2: Program = Program {
    name: "bzip2",
    package: "bzip2-sys",
    folder: "bzip2-1.0.8",
    sources: &["blocksort.c", "bzlib.c", "compress.c", "crctable.c", "decompress.c", "huffman.c", "randtable.c"],
    definitions: &[],
};
pub const ALL: [Program; 4] = [SQLITE, LUA, ZLIB, BZIP2];

/// Programs of other kinds: floating-point, macro-heavy and generated.
pub const OTHERS: [Program; 3] = [
    Program {
        name: "samplerate",
        package: "libsamplerate-sys",
        folder: "libsamplerate/src",
        sources: &[],
        // Fusing would change the output from one compiler to the next.
        definitions: &[
            "-ffp-contract=off",
            "-DPACKAGE=\"samplerate\"",
            "-DVERSION=\"0\"",
            "-DCPU_CLIPS_POSITIVE=0",
            "-DCPU_CLIPS_NEGATIVE=0",
        ],
    },
    Program {
        name: "pcre2",
        package: "pcre2-sys",
        folder: "upstream/include",
        sources: &[
            "../src/pcre2_auto_possess.c",
            "../src/pcre2_chartables.c",
            "../src/pcre2_chkdint.c",
            "../src/pcre2_compile.c",
            "../src/pcre2_compile_class.c",
            "../src/pcre2_context.c",
            "../src/pcre2_dfa_match.c",
            "../src/pcre2_extuni.c",
            "../src/pcre2_find_bracket.c",
            "../src/pcre2_match.c",
            "../src/pcre2_match_data.c",
            "../src/pcre2_newline.c",
            "../src/pcre2_ord2utf.c",
            "../src/pcre2_script_run.c",
            "../src/pcre2_string_utils.c",
            "../src/pcre2_study.c",
            "../src/pcre2_tables.c",
            "../src/pcre2_ucd.c",
            "../src/pcre2_valid_utf.c",
            "../src/pcre2_xclass.c",
        ],
        definitions: &["-DHAVE_CONFIG_H", "-DPCRE2_CODE_UNIT_WIDTH=8", "-DSUPPORT_UNICODE"],
    },
    Program { name: "tree-sitter", package: "tree-sitter-c", folder: "src", sources: &[], definitions: &[] },
];

/// Asking makes cargo download any crate that it lacks.
static METADATA: LazyLock<Value> = LazyLock::new(|| {
    let mut cargo = Command::new(env!("CARGO"));
    let text = cargo.args(["metadata", "--locked", "--format-version=1"]).current_dir(repository("")).succeeds();
    serde_json::from_str(&text).unwrap()
});

/// Where cargo has unpacked a crate that this one's manifest names.
pub fn package_directory(name: &str) -> PathBuf {
    let package = METADATA["packages"].as_array().unwrap().iter().find(|package| package["name"] == name);
    PathBuf::from(package.expect("the crate is a dependency")["manifest_path"].as_str().unwrap()).with_file_name("")
}

impl Program {
    pub fn directory(&self) -> PathBuf {
        package_directory(self.package).join(self.folder)
    }

    pub fn sources(&self) -> Vec<PathBuf> {
        if !self.sources.is_empty() {
            return self.sources.iter().map(|name| self.directory().join(name)).collect();
        }
        let entries = fs::read_dir(self.directory()).unwrap().map(|entry| entry.unwrap().path());
        let mut sources: Vec<_> =
            entries.filter(|path| path.extension().is_some_and(|extension| extension == "c")).collect();
        sources.sort();
        sources
    }

    /// What its sources and its driver are compiled with.
    pub fn flags(&self) -> Vec<String> {
        let include = format!("-I{}", self.directory().display());
        self.definitions.iter().map(|&flag| flag.to_owned()).chain(["-w".to_owned(), include]).collect()
    }

    pub fn driver(&self) -> PathBuf {
        repository(&format!("tests/programs/{}.c", self.name))
    }

    pub fn expected_output(&self) -> String {
        fs::read_to_string(self.driver().with_extension("expected")).unwrap()
    }
}
