//! Computes `runtime/math/tables.h` and `tables.c`: run `cargo run -p math-tables`.

mod elementary;
mod real;
mod special;
mod table;

use std::path::{Path, PathBuf};
use std::{fs, io};

use table::Table;

const BANNER: &str = "\
/* Written by `cargo run -p math-tables`; do not edit.
   A pair is a high and a low part. A polynomial starts with its constant term. */
/* clang-format off */
";

fn files() -> [(PathBuf, String); 2] {
    let tables = [
        elementary::exp(),
        elementary::log(),
        elementary::sine(),
        elementary::arctangent(),
        elementary::cube_root(),
        special::erf(),
        special::gamma(),
    ];
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../runtime/math");
    let text = |part: fn(&Table) -> String| tables.iter().map(part).collect::<String>();
    [
        (directory.join("tables.h"), format!("{BANNER}#pragma once\n{}", text(Table::declaration))),
        (directory.join("tables.c"), format!("{BANNER}#include \"tables.h\"\n{}", text(Table::definition))),
    ]
}

fn main() -> io::Result<()> {
    files().into_iter().try_for_each(|(path, text)| fs::write(path, text))
}

#[test]
fn committed_tables_are_current() -> io::Result<()> {
    for (path, text) in files() {
        assert!(fs::read_to_string(&path)? == text, "{} is stale: run `cargo run -p math-tables`", path.display());
    }
    Ok(())
}
