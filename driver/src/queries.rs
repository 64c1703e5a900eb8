//! Answers `--version`, `-print-*` and their kin, in the forms that build systems parse.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use mcc_frontend::PreprocessorOptions;

use crate::cli::{HELP, Invocation, Query};
use crate::console::Result;
use crate::output::print;
use crate::system::{Sysroot, TRIPLE, Tools};

pub const VERSION: &str = concat!("mcc ", env!("CARGO_PKG_VERSION"));
/// The release of GCC that `__GNUC__` and its kin name.
pub const GCC_VERSION: &str = "12.2.0";

pub fn answer(query: &Query, invocation: &Invocation) -> Result {
    let library_directories = || match &invocation.sysroot {
        Some(root) => Sysroot::open(root).map(|sysroot| sysroot.library_directories()),
        None => Ok(Vec::new()),
    };
    let found = |path: Option<PathBuf>, name: &OsStr| path.as_deref().map_or(name, Path::as_os_str).as_bytes().to_vec();
    let mut answer = match query {
        Query::Help => HELP.trim_end().into(),
        // Meson takes a compiler whose text names the Foundation for one with GCC's command line.
        Query::Version => {
            format!("{VERSION} ({TRIPLE})\nAccepts the options of the Free Software Foundation's GCC 12.").into_bytes()
        }
        Query::Constant(answer) => (*answer).into(),
        Query::Sysroot => found(invocation.sysroot.clone(), OsStr::new("")),
        Query::SearchDirectories => {
            let list = |directories: &[PathBuf]| {
                directories.iter().map(|directory| directory.as_os_str().as_bytes()).collect::<Vec<_>>().join(&b':')
            };
            let (programs, libraries) = (list(&invocation.tool_directories), list(&library_directories()?));
            [b"install: \nprograms: =", &programs[..], b"\nlibraries: =", &libraries[..]].concat()
        }
        Query::FileName(name) => {
            found(library_directories()?.iter().map(|directory| directory.join(name)).find(|path| path.exists()), name)
        }
        Query::ProgramName(name) => {
            let tools = Tools::new(invocation);
            found(if name == "ld" { tools.linker().ok() } else { tools.binutil(&name.to_string_lossy()) }, name)
        }
    };
    answer.push(b'\n');
    print(&answer)
}

/// What `-v` says first.
pub fn banner() -> String {
    // Hand-written configure scripts, such as zlib's, look for the first words of the last line.
    format!("{VERSION}\nTarget: {TRIPLE}\nThread model: posix\ngcc version {GCC_VERSION} compatible options\n")
}

/// What `-v` says of the search for headers.
pub fn search_list(options: &PreprocessorOptions) -> Vec<u8> {
    let list = |directories: &[PathBuf]| -> Vec<u8> {
        directories.iter().flat_map(|directory| [b" ", directory.as_os_str().as_bytes(), b"\n"].concat()).collect()
    };
    let parts: [&[u8]; 6] = [
        b"#include \"...\" search starts here:\n",
        &list(&options.quote_directories),
        b"#include <...> search starts here:\n",
        &list(&options.directories),
        &list(&options.system_directories),
        b"End of search list.\n",
    ];
    parts.concat()
}
