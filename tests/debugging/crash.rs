//! The report that a program with debug information prints when it crashes.

use std::os::unix::process::ExitStatusExt;

use mcc_test_support::{Outcome, Sandbox, assert_contains};

const CRASHES: &str = include_str!("crashes.c");
const SIGTRAP: i32 = 5;
pub const SIGABRT: i32 = 6;
const SIGSEGV: i32 = 11;

/// Runs `a.out`, requires it to die of the signal, and returns its standard error.
pub fn dies(sandbox: &Sandbox, argument: &str, signal: i32) -> String {
    let run = format!("ulimit -c 0; exec qemu-aarch64 -L {} -s 1M ./a.out {argument}", mcc_test_support::SYSROOT);
    let output = sandbox.command("sh -c").arg(run).output().unwrap();
    assert_eq!(output.status.signal(), Some(signal), "{argument}: {output:?}");
    String::from_utf8(output.stderr).unwrap()
}

fn frame(function: &str, mark: &str) -> String {
    let index = CRASHES.lines().position(|line| line.ends_with(&format!("//@ {mark}"))).unwrap();
    format!(" {function} at crashes.c:{}\n", index + 1)
}

fn check_reports(sandbox: &Sandbox) {
    let null = "a.out: segmentation fault (SIGSEGV): null pointer access at address 0x0\n";
    let whole = [
        ("leaf", format!("{null}  #0{}  #1{}", frame("leaf", "leaf"), frame("main", "calls_leaf"))),
        ("inlined", {
            let frames = [("inlined", "inlined"), ("after_call", "after_call"), ("main", "calls_after_call")];
            let [first, second, third] = frames.map(|(function, mark)| frame(function, mark));
            format!("{null}  #0{first}  #1{second}  #2{third}")
        }),
        ("frameless", {
            let frames = [("descend", "descends_early"), ("descend", "descends"), ("main", "calls_descend")];
            let [first, second, third] = frames.map(|(function, mark)| frame(function, mark));
            format!("{null}  #0{first}  #1{second}  #2{third}")
        }),
    ];
    for (way, expected) in whole {
        let report = dies(sandbox, way, SIGSEGV);
        assert_eq!(report.split("qemu:").next(), Some(&*expected));
    }
    for (way, signal, cause, mark) in [
        ("library", SIGSEGV, "null pointer access", "calls_library"),
        ("jump", SIGSEGV, "jump to invalid address 0x0", "jumps"),
        ("constant", SIGSEGV, "read-only memory", "writes"),
        ("recursion", SIGSEGV, "stack overflow", "calls_recurse"),
        ("mutual", SIGSEGV, "stack overflow", "calls_ping"),
        ("trap", SIGTRAP, "trap (SIGTRAP)", "traps"),
        ("abort", SIGABRT, "aborted (SIGABRT)", "aborts"),
        ("assert", SIGABRT, "Assertion `strcmp(way, \"assert\")' failed", "asserts"),
    ] {
        let report = dies(sandbox, way, signal);
        assert_contains(&report, &[cause, &frame("main", mark)]);
        assert!(report.lines().count() < 50, "{report}");
    }
    assert_contains(&dies(sandbox, "recursion", SIGSEGV), &[&frame("recurse", "recurse"), "more of the same"]);
    assert_contains(&dies(sandbox, "mutual", SIGSEGV), &[&frame("ping", "ping"), "more frames"]);
}

fn built_with(flags: &str) -> Sandbox {
    let sandbox = Sandbox::with(&[("crashes.c", CRASHES)]);
    sandbox.mcc(&format!("-w {flags} crashes.c")).succeeds();
    sandbox
}

#[test]
fn a_crash_names_its_cause_and_its_lines() {
    check_reports(&built_with("-g"));
}

#[test]
fn so_does_one_of_optimised_code() {
    check_reports(&built_with("-g -O2 -mbranch-protection=standard"));
}

#[test]
fn other_compilers_objects_have_lines_too() {
    let sandbox = Sandbox::with(&[("crashes.c", CRASHES)]);
    for mut compiler in [sandbox.gcc("-w -g -c crashes.c"), sandbox.clang("-w -g -c crashes.c")] {
        compiler.succeeds();
        sandbox.mcc("crashes.o").succeeds();
        assert_contains(&dies(&sandbox, "leaf", SIGSEGV), &[&frame("leaf", "leaf"), &frame("main", "calls_leaf")]);
    }
}

#[test]
fn the_programs_own_handler_takes_precedence() {
    assert_eq!(built_with("-g").run("./a.out handled").exits(42).1, "");
}

#[test]
fn without_debug_information_there_is_no_report() {
    for flags in ["", "-g -Wl,--strip-debug"] {
        let sandbox = built_with(flags);
        assert!(!dies(&sandbox, "leaf", SIGSEGV).contains("a.out:"));
        assert!(!sandbox.command("llvm-nm-19 a.out").succeeds().contains("crash"));
    }
}
