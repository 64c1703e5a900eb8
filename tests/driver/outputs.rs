//! Nothing is lost, and nothing is left behind.

use std::fs;
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;

use mcc_test_support::{Command, Outcome, Sandbox, WITH_SYSROOT, mcc_path};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::{GREETING, HELLO};

/// Runs a shell script, in which `$MCC` is the compiler.
fn shell(sandbox: &Sandbox, script: &str) -> Command {
    let mut command = sandbox.command("bash -c");
    command.arg(script).env("MCC", mcc_path());
    command
}

#[test]
fn a_failed_build_leaves_the_earlier_output() {
    let sandbox = Sandbox::with(&[
        ("syntax.c", "int main(void) {"),
        ("link.c", "int f(); int main(void) { return f(); }"),
        ("out", "earlier"),
    ]);
    for source in ["syntax.c", "link.c"] {
        sandbox.mcc(&format!("{source} -o out")).fails_with(&["error"]);
        sandbox.mcc_on_glibc(&format!("{source} -o out")).fails_with(&["error"]);
    }
    assert_eq!(sandbox.read_text("out"), "earlier");
    assert_eq!(sandbox.files(), ["link.c", "out", "syntax.c"]);
}

#[test]
fn an_input_is_never_overwritten() {
    let main = "#include \"a.h\"\nint main(void) {}";
    let sandbox = Sandbox::with(&[("a.c", main), ("a.h", ""), ("b.c", "int b;"), ("options", "-w")]);
    sandbox.mcc("-c b.c").succeeds();
    sandbox.command("aarch64-linux-gnu-ar rcs libb.a b.o").succeeds();
    symlink("a.c", sandbox.path("soft")).unwrap();
    fs::hard_link(sandbox.path("a.c"), sandbox.path("hard")).unwrap();
    for output in ["a.c", "./a.c", "soft", "hard", "a.h", "b.o", "libb.a", "options"] {
        let before = sandbox.read(output);
        let words = format!("a.c b.o -L. -lb @options -o {output}");
        sandbox.mcc(&words).fails_with(&["is also an input"]);
        sandbox.mcc_on_glibc(&words).fails_with(&["is also an input"]);
        assert_eq!(sandbox.read(output), before);
    }
    sandbox.mcc("-MM a.c -MF a.c").fails_with(&["is also an input"]);
    assert_eq!(sandbox.read_text("a.c"), main);
}

#[test]
fn devices_stay_devices() {
    let sandbox = Sandbox::with(&[("hello.c", HELLO)]);
    sandbox.mcc("hello.c -o /dev/null").succeeds();
    sandbox.mcc_on_glibc("hello.c -o /dev/null").succeeds();
    sandbox.mcc("-xc -c /dev/null -o /dev/null").succeeds();
    assert!(fs::metadata("/dev/null").unwrap().file_type().is_char_device());
    assert_eq!(sandbox.mcc("-E hello.c -o /dev/stdout").succeeds(), sandbox.mcc("-E hello.c -o -").succeeds());
    assert_eq!(sandbox.files(), ["hello.c"]);
}

#[test]
fn a_link_to_the_output_stays_a_link() {
    let sandbox = Sandbox::with(&[("hello.c", HELLO), ("real", "earlier")]);
    symlink("real", sandbox.path("out")).unwrap();
    sandbox.mcc("hello.c -o out").succeeds();
    assert!(sandbox.path("out").is_symlink());
    assert_eq!(sandbox.run("real").succeeds(), GREETING);
}

#[test]
fn permissions_follow_the_umask() {
    let sandbox = Sandbox::with(&[("hello.c", HELLO)]);
    shell(&sandbox, "umask 027; $MCC hello.c && $MCC -c hello.c").succeeds();
    let mode = |name| sandbox.path(name).metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!((mode("a.out"), mode("hello.o")), (0o750, 0o640));
}

#[test]
fn a_failed_write_is_one_line() {
    let sandbox = Sandbox::with(&[("hello.c", HELLO), ("out", "earlier"), ("folder/file", "")]);
    for (script, cause) in [
        ("$MCC hello.c -o /dev/full", "No space left"),
        ("$MCC -E hello.c >/dev/full", "No space left"),
        ("$MCC -E hello.c >&-", "Bad file descriptor"),
        ("trap '' XFSZ; ulimit -f 1; $MCC hello.c -o out", "File too large"),
        ("$MCC hello.c -o absent/out", "cannot write `absent/out`"),
        ("$MCC hello.c -o folder", "Is a directory"),
    ] {
        let (_, errors) = shell(&sandbox, script).exits(1);
        assert!(errors.contains(cause) && errors.trim_end().lines().count() == 1, "{script}: {errors}");
    }
    assert_eq!(sandbox.read_text("out"), "earlier");
    assert_eq!(sandbox.files(), ["folder", "hello.c", "out"]);
}

#[test]
fn a_closed_pipe_is_silent() {
    let sandbox = Sandbox::with(&[("long.c", &"int x;\n".repeat(100_000))]);
    assert_eq!(shell(&sandbox, "$MCC -E long.c | true").exits(0).1, "");
}

#[test]
fn a_signal_in_the_middle_of_a_write_leaves_nothing() {
    let sandbox = Sandbox::with(&[("hello.c", HELLO)]);
    let signal = shell(&sandbox, "ulimit -c 0 -f 1; $MCC hello.c -o out; kill -l $?").succeeds();
    assert_eq!(signal, "XFSZ\n");
    assert_eq!(sandbox.files(), ["hello.c"]);
}

#[test]
fn a_signal_in_the_middle_of_a_link_leaves_nothing() {
    // This linker signals mcc and then itself, as a terminal would signal both.
    let linker = "#!/bin/bash\nkill -TERM $PPID $$\necho survived\n";
    let sandbox = Sandbox::with(&[("hello.c", HELLO), ("tools/ld", linker)]);
    fs::set_permissions(sandbox.path("tools/ld"), fs::Permissions::from_mode(0o755)).unwrap();
    let signal = shell(&sandbox, &format!("$MCC {WITH_SYSROOT} -B tools hello.c; kill -l $?")).succeeds();
    assert_eq!(signal, "TERM\n");
    assert_eq!(sandbox.files(), ["hello.c", "tools"]);
}

#[test]
fn an_interrupted_build_leaves_the_earlier_output() {
    let sandbox = Sandbox::with(&[("hello.c", HELLO), ("waits.c", "#include \"pipe.h\"\n"), ("out", "earlier")]);
    sandbox.command("mkfifo pipe.h").succeeds();
    for signal in [Signal::SIGINT, Signal::SIGTERM, Signal::SIGKILL] {
        // A shell starts its background jobs with `SIGINT` ignored, and these tests may be one.
        let mut command = std::process::Command::new("env");
        command.arg("--default-signal").arg(mcc_path()).args(["hello.c", "waits.c", "-o", "out"]);
        let mut mcc = command.current_dir(sandbox.path("")).spawn().unwrap();
        // This returns once mcc has opened the header, which never ends.
        let _header = fs::File::create(sandbox.path("pipe.h")).unwrap();
        kill(Pid::from_raw(mcc.id() as i32), signal).unwrap();
        assert_eq!(mcc.wait().unwrap().signal(), Some(signal as i32));
        assert_eq!(sandbox.read_text("out"), "earlier");
        assert_eq!(sandbox.files(), ["hello.c", "out", "pipe.h", "waits.c"]);
    }
}
