//! `--run`.

use std::os::unix::process::ExitStatusExt;

use mcc_test_support::{Outcome, Sandbox, WITH_SYSROOT, assert_contains};

use crate::crash::SIGABRT;

#[test]
fn streams_arguments_and_status_pass_and_no_file_stays() {
    let source = r#"#include <stdio.h>
int main(int count, char **words) {
    printf("%c %s|%s\n", getchar(), words[1], words[2]);
    fputs("aside", stderr);
    return count + 4;
}"#;
    let sandbox = Sandbox::with(&[("echo.c", source)]);
    for flags in ["", WITH_SYSROOT] {
        let printed = sandbox.mcc(&format!("{flags} --run echo.c -- -g")).arg("two words").write_stdin("x").exits(7);
        assert_eq!(printed, ("x -g|two words\n".into(), "aside".into()));
        assert_eq!(sandbox.files(), ["echo.c"]);
    }
}

#[test]
fn a_crash_is_reported_although_the_program_has_no_file() {
    let sandbox = Sandbox::with(&[("stop.c", "void abort(void);\nint main(void) {\n    abort();\n}")]);
    let mut shell = sandbox.command("sh -c");
    let output =
        shell.arg("ulimit -c 0; exec \"$0\" -g --run stop.c").arg(mcc_test_support::mcc_path()).output().unwrap();
    assert_eq!(output.status.signal(), Some(SIGABRT));
    assert_contains(&String::from_utf8_lossy(&output.stderr), &["stop: aborted", "main at stop.c:3\n"]);
}
