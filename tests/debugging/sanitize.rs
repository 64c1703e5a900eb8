//! `-fsanitize=undefined`.

use mcc_test_support::{Outcome, Sandbox, WITH_SYSROOT, assert_contains};

use crate::crash::{SIGABRT, dies};

const UNDEFINED: &str = include_str!("undefined.c");

fn built_with(flags: &str) -> Sandbox {
    let sandbox = Sandbox::with(&[("undefined.c", UNDEFINED)]);
    sandbox.mcc(&format!("-w {flags} undefined.c")).succeeds();
    sandbox
}

fn cases() -> impl Iterator<Item = (usize, &'static str)> {
    (1..).zip(UNDEFINED.lines()).filter_map(|(number, line)| Some((number, line.split_once("//! ")?.1)))
}

fn line_of(message: &str) -> String {
    cases().find(|case| case.1.contains(message)).unwrap().0.to_string()
}

#[test]
fn each_kind_stops_with_its_line_and_values() {
    for flags in ["", "-O2", WITH_SYSROOT] {
        let sandbox = built_with(&format!("-fsanitize=undefined {flags}"));
        assert_eq!(sandbox.run("./a.out 0").exits(0), ("-128 1\n".into(), String::new()));
        for (number, message) in cases() {
            let report = dies(&sandbox, &number.to_string(), SIGABRT);
            assert!(report.starts_with(&format!("undefined.c:{number}:")), "{flags}: {report}");
            assert_contains(&report, &[": runtime error: ", message]);
        }
    }
}

#[test]
fn with_debug_information_a_backtrace_follows() {
    let line = line_of("7 is divided");
    let report = dies(&built_with("-g -fsanitize=undefined"), &line, SIGABRT);
    assert_contains(&report, &["division by zero", &format!("main at undefined.c:{line}\n")]);
}

#[test]
fn checks_are_chosen_by_name() {
    let (overflow, division) = (line_of("2147483647 * 3"), line_of("7 is divided"));
    for flags in [
        "-fsanitize=shift,integer-divide-by-zero",
        "-fsanitize=undefined -fwrapv",
        "-fsanitize=undefined -fno-sanitize=signed-integer-overflow",
    ] {
        let sandbox = built_with(flags);
        sandbox.run(&format!("./a.out {overflow}")).succeeds();
        dies(&sandbox, &division, SIGABRT);
    }
    built_with("").mcc("-fsanitize=undefined,address undefined.c").fails_with(&["-fsanitize=undefined,address"]);
}
