//! Times each thing that users ask of the command, on a small input and on a large one.

use std::ffi::OsString;
use std::fmt::Write;
use std::fs;

use mcc_test_support::programs::{LUA, Program, SQLITE};
use mcc_test_support::{Outcome, Sandbox, WITH_SYSROOT};

use crate::measure::{compilations, least_time, words};

/// A program, and the one of its sources that is timed.
const INPUTS: [(Program, &str); 2] = [(LUA, "lstring.c"), (SQLITE, "sqlite3.c")];
/// The options, and whether TinyCC has the like.
const GOALS: [(&str, bool); 7] = [
    ("-c", true),
    ("-c -g", true),
    ("-c -Wall -Wextra", true),
    ("-E", true),
    ("-S", false),
    ("--emit=ir", false),
    ("-fsyntax-only", false),
];

/// In milliseconds.
fn time(sandbox: &Sandbox, command: Vec<OsString>) -> String {
    format!("{:.1}", 1e3 * least_time(sandbox, &[command]))
}

fn on_source(compiler: &str, (program, name): &(Program, &str)) -> Vec<OsString> {
    let flags = program.flags().into_iter().filter(|flag| flag != "-w").map(OsString::from);
    words(&format!("{compiler} -o out"))
        .into_iter()
        .chain(flags)
        .chain([program.directory().join(name).into()])
        .collect()
}

fn link(compiler: &str, program: &Program) -> String {
    let sandbox = Sandbox::default();
    for command in compilations(compiler, program) {
        sandbox.command(command[0].to_str().unwrap()).args(&command[1..]).succeeds();
    }
    sandbox.command(compiler).args(program.flags()).arg(program.driver()).args(["-c", "-o", "driver.o"]).succeeds();
    time(&sandbox, words(&format!("{compiler} -o out {} -lm", sandbox.files().join(" "))))
}

/// The source, and then a thousand mistakes of four kinds. The shell is there to turn failure into success.
fn errors(input: &(Program, &str)) -> String {
    let sandbox = Sandbox::default();
    let mut text = format!("#include \"{}\"\n", input.1);
    for number in 0..250 {
        writeln!(text, "int misspelt{number}(int count) {{ return cuont; }}").unwrap();
        writeln!(text, "int unended{number}(int count) {{ return count }}").unwrap();
        writeln!(text, "int *converted{number}(double value) {{ return value; }}").unwrap();
        writeln!(text, "int called{number}(void) {{ return misspelt{number}(); }}").unwrap();
    }
    fs::write(sandbox.path("errors.c"), text).unwrap();
    let shell = ["sh", "-c", "! \"$@\"", "sh"].map(OsString::from).into_iter();
    let compile = words(&format!("mcc {WITH_SYSROOT} -ferror-limit=0 -c errors.c"));
    time(&sandbox, shell.chain(compile).chain(input.0.flags().into_iter().map(OsString::from)).collect())
}

pub fn print_table() {
    println!("| Milliseconds | Small | TinyCC | Large | TinyCC |\n|---|---|---|---|---|");
    let print = |title: &str, cells: &dyn Fn(&(Program, &str)) -> [String; 2]| {
        println!("| {title} | {} |", INPUTS.each_ref().map(cells).concat().join(" | "));
    };
    for (options, has_peer) in GOALS {
        print(&format!("`{options}`"), &|input| {
            let time = |compiler: &str| time(&Sandbox::default(), on_source(&format!("{compiler} {options}"), input));
            [time(&format!("mcc {WITH_SYSROOT}")), if has_peer { time("tcc") } else { String::new() }]
        });
    }
    print("Linking the program", &|(program, _)| ["mcc", "tcc"].map(|compiler| link(compiler, program)));
    print("A thousand errors", &|input| [errors(input), String::new()]);
}
