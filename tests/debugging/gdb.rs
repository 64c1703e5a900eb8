//! Drives gdb through qemu's stub, on a socket in the test's own directory.

use std::process::{Child, Command, Stdio};
use std::time::Duration;

use mcc_test_support::{Outcome, SYSROOT, Sandbox, WITH_SYSROOT, assert_contains};

const VALUES: &str = include_str!("values.c");
const STEPS: &str = include_str!("steps.c");
const SEPARATOR: &str = "-----";

/// Ends qemu even if the test fails.
struct Emulator(Child);

impl Drop for Emulator {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// Debugs `a.out`, and returns what each command printed.
pub fn debug(sandbox: &Sandbox, commands: &[impl AsRef<str>]) -> Vec<String> {
    let mut qemu = Command::new("qemu-aarch64");
    qemu.args(["-L", SYSROOT, "-g", "stub", "./a.out"]).current_dir(sandbox.path("")).stderr(Stdio::null());
    let mut emulator = Emulator(qemu.spawn().expect("qemu-aarch64 is installed"));
    while !sandbox.path("stub").exists() {
        assert!(emulator.0.try_wait().unwrap().is_none(), "qemu ended before gdb connected");
        std::thread::sleep(Duration::from_millis(10));
    }
    // The shell joins the two streams, so that an error stays with its command.
    let mut gdb = sandbox.command("sh -c");
    gdb.args(["exec gdb-multiarch \"$@\" 2>&1", "sh", "-batch", "-nx", "a.out"]);
    gdb.args(["-ex", &format!("set sysroot {SYSROOT}"), "-ex", "target remote stub"]);
    for command in commands {
        gdb.args(["-ex", &format!("echo {SEPARATOR}"), "-ex", command.as_ref()]);
    }
    let output = gdb.output().expect("gdb-multiarch is installed");
    let printed: Vec<_> = String::from_utf8_lossy(&output.stdout).split(SEPARATOR).skip(1).map(str::to_owned).collect();
    assert_eq!(printed.len(), commands.len(), "{output:?}");
    printed
}

fn check_values(flags: &str) {
    let sandbox = Sandbox::with(&[("values.c", VALUES)]);
    sandbox.mcc(&format!("-g -w {flags} values.c")).succeeds();
    let (mut breakpoints, mut stops) = (Vec::new(), Vec::new());
    for (number, line) in (1..).zip(VALUES.lines()).skip(1) {
        let Some((code, check)) = line.split_once("//> ") else { continue };
        if !code.trim().is_empty() {
            breakpoints.push((format!("break values.c:{number}"), "Breakpoint"));
            stops.push(Vec::new());
        }
        let (command, expected) = check.split_once(" ==>").expect("a check has two parts");
        stops.last_mut().expect("the first check follows code").push((command.to_owned(), expected.trim()));
    }
    // `main` comes last in the file and is reached first; the rest are in the order of execution.
    stops.rotate_right(1);
    let at_stops =
        stops.into_iter().flat_map(|checks| [("continue".to_owned(), "Breakpoint")].into_iter().chain(checks));
    let script: Vec<_> =
        breakpoints.into_iter().chain(at_stops).chain([("continue".into(), "exited normally")]).collect();
    let commands: Vec<_> = script.iter().map(|(command, _)| command).collect();
    for ((command, expected), printed) in script.iter().zip(debug(&sandbox, &commands)) {
        assert!(printed.contains(expected), "`{command}` should print {expected:?}, not:\n{printed}");
    }
}

#[test]
fn every_kind_of_object_prints_right() {
    check_values("");
}

#[test]
fn every_kind_of_object_prints_right_on_glibc() {
    check_values(&format!("{WITH_SYSROOT} -fstack-protector-all"));
}

/// The lines at which a command stops, from `main` on.
fn lines_visited(command: &str, count: usize) -> Vec<u32> {
    let sandbox = Sandbox::with(&[("steps.c", STEPS)]);
    sandbox.mcc("-g steps.c").succeeds();
    let commands = [vec!["break main", "continue"], vec![command; count]].concat();
    let line = |printed: &String| printed.lines().last().and_then(|last| last.split('\t').next()?.parse().ok());
    debug(&sandbox, &commands)[1..].iter().map(|printed| line(printed).expect(printed)).collect()
}

#[test]
fn next_visits_each_statement() {
    let expected = [22, 23, 24, 26, 23, 24, 25, 23, 29, 28, 30, 31, 30, 31, 30, 34, 35];
    assert_eq!(lines_visited("next", expected.len() - 1), expected);
}

#[test]
fn step_enters_and_leaves_functions() {
    let expected = [22, 23, 24, 26, 4, 6, 8, 9, 13, 14];
    assert_eq!(lines_visited("step", expected.len() - 1), expected);
}

#[test]
fn backtraces_pass_through_the_runtime() {
    let source = "#include <stdlib.h>
static int compare(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}
int main(void) {
    int kept = 1234, items[] = {2, 1};
    qsort(items, 2, sizeof *items, compare);
}";
    let sandbox = Sandbox::with(&[("sort.c", source)]);
    sandbox.mcc("-g -w sort.c").succeeds();
    let printed = debug(&sandbox, &["break compare", "continue", "backtrace", "frame function main", "print kept"]);
    assert_contains(&printed[2], &["compare (a=0x", "sort.c:3", "in main () at sort.c:7"]);
    assert_contains(&printed[4], &["1234"]);
}

#[test]
fn optimised_code_has_right_lines_and_no_wrong_values() {
    let source = "volatile int sink;
static int inner(int value) {
    sink = value;
    return value * 2;
}
__attribute__((noinline)) int outer(int value) {
    int next = value + 1;
    sink = inner(next);
    return sink;
}
int main(void) {
    return outer(sink + 4) != 10;
}";
    let sandbox = Sandbox::with(&[("fast.c", source)]);
    sandbox.mcc("-g -O2 fast.c").succeeds();
    let printed = debug(&sandbox, &["break fast.c:3", "continue", "backtrace", "print value"]);
    assert_contains(&printed[2], &["inner (", "fast.c:3", "outer (", "fast.c:8", "main () at fast.c:12"]);
    assert!(printed[3].contains("= 5") || printed[3].contains("<optimized out>"), "{}", printed[3]);
}

#[test]
fn optimised_code_shows_parameters_and_locals_in_memory_or_nothing() {
    let source = "volatile int sink;
__attribute__((noinline)) int inner(int *pair, double scale) {
    return sink = pair[0] * scale;
}
__attribute__((noinline)) int outer(int kept, int spent, int changed) {
    if (kept < 0) return 0;
    int pair[2] = {spent, 8};
    changed += inner(pair, 1.5);
    changed *= inner(pair, 2.5);
    return changed + inner(pair, 1) + kept;
}
int main(void) { return outer(sink + 4, sink + 6, sink + 1) != 160; }";
    let sandbox = Sandbox::with(&[("fast.c", source)]);
    sandbox.mcc("-g -O2 fast.c").succeeds();
    let printed =
        debug(&sandbox, &["break *outer", "break inner", "continue", "continue", "continue", "up", "print pair"]);
    assert_contains(&printed[2], &["outer (kept=4, spent=6, changed=1)"]);
    assert_contains(&printed[4], &["scale=2.5"]);
    assert_contains(&printed[5], &["outer (kept=4, spent=<optimized out>, changed=<optimized out>)"]);
    assert_contains(&printed[6], &["{6, 8}"]);
}
