//! Very deep, very long and very large inputs, with 1 GiB of address space. docs/limits.md lists the limits.

use mcc_test_support::{Command, Outcome, Sandbox, mcc_path};

const DEEP: usize = 100_000;
const LONG: usize = 20_000;

fn capped(sandbox: &Sandbox) -> Command {
    let mut command = sandbox.command("bash -c");
    command.arg("ulimit -v 1048576; exec \"$0\" -Wall -c a.c -o /dev/null").arg(mcc_path());
    command
}

#[track_caller]
fn compiles(source: &str) {
    capped(&Sandbox::with(&[("a.c", source)])).succeeds();
}

#[track_caller]
fn is_refused(source: &str, message: &str) {
    capped(&Sandbox::with(&[("a.c", source)])).fails_with(&[message]);
}

fn nested(open: &str, middle: &str, close: &str, depth: usize) -> String {
    [&open.repeat(depth), middle, &close.repeat(depth)].concat()
}

/// One line for each number below `count`, with `#` replaced by it and `@` by the next.
fn numbered(line: &str, count: usize) -> String {
    (0..count).map(|n| line.replace('#', &n.to_string()).replace('@', &(n + 1).to_string()) + "\n").collect()
}

#[test]
fn nesting_without_a_limit() {
    for (open, close, depth) in [("(", ")", DEEP), ("f(", ")", LONG), ("-~", "", LONG), ("({", ";})", LONG)] {
        compiles(&format!("int f(int x) {{ return {}; }}", nested(open, "x", close, depth)));
    }
    for (open, close, depth) in [("{", "}", DEEP), ("while (x) ", "", LONG), ("switch (x) { case 1: ", "}", LONG)] {
        compiles(&format!("void f(int x) {{ {} }}", nested(open, "x++;", close, depth)));
    }
    compiles(&format!("int {} = {};", nested("(", "x", ")", DEEP), nested("{", "1", "}", DEEP)));
}

#[test]
fn long_chains() {
    for link in ["x + ", "x && ", "x ? 1 : ", "x = ", "x++, "] {
        compiles(&format!("int f(int x) {{ return {}x; }}", link.repeat(LONG)));
    }
    compiles(&format!("int f(int x) {{ {} return 0; }}", numbered("if (x == #) return @; else", LONG)));
}

#[test]
fn brackets_that_are_never_closed() {
    is_refused(&format!("int x = {}", "(".repeat(DEEP)), "expected an expression");
    is_refused(&format!("void f(void) {}", "{".repeat(DEEP)), "expected `}` before the end of the file");
}

#[test]
fn types_past_their_limits() {
    is_refused(&format!("int {}p;", "*".repeat(DEEP)), "may have 1000 pointer, array and function parts");
    is_refused(&format!("typedef int t0; {}", numbered("typedef t# *t@;", LONG)), "1000 levels deep");
    let doubling = numbered("typedef void (*t@)(t#, t#); typedef void (*u@)(u#, u#);", 60);
    is_refused(&format!("typedef int t0, u0; {doubling} t60 same; u60 same;"), "10000 function types");
    is_refused(&format!("struct s {{ {} }};", nested("struct {", "int x;", "};", LONG)), "nested 256 deep");
}

#[test]
fn runaway_preprocessing() {
    is_refused("#include \"a.c\"\n", "200");
    let doubling = numbered("%:define M@ M# M#", 40);
    is_refused(&format!("#define M0 ;\n{doubling}M40\n"), "expansion");
}

#[test]
fn huge_arrays() {
    compiles("char zeroed[1L << 36] = {0}; int ranged[1 << 28] = {[0 ... (1 << 28) - 1] = 0};");
    compiles("int sparse[1 << 26] = {[1] = 1, [(1 << 26) - 1] = 2};");
    compiles("int f(int i) { int local[1 << 28] = {[5] = 1}; return local[i]; }");
}

#[test]
fn thousands_of_errors() {
    is_refused(&numbered("int f#(int x) {\n int y = x\n unknown# z;\n return (y;\n}", 1000), "2980 more not shown");
}
