//! The `-M` options write the rules that GCC writes.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::time::{Duration, SystemTime};

use mcc_test_support::{GCC, Outcome, SYSROOT, Sandbox, assert_contains};

fn project() -> Sandbox {
    Sandbox::with(&[
        ("src/a.c", "#include <stdio.h>\n#include \"a.h\"\n#include <b.h>\n#include \"a.h\"\nint main(void) {}\n"),
        ("src/a.h", ""),
        ("include/b.h", ""),
        ("out/.keep", ""),
    ])
}

/// Where lines break does not matter.
fn words(rule: &str) -> Vec<String> {
    rule.split_whitespace().filter(|word| *word != "\\").map(str::to_owned).collect()
}

#[test]
fn rules_agree_with_gccs() {
    for (options, file) in [
        ("-MM", None),
        ("-MM -MP -MT $(a) -MQ $(b)", None),
        ("-MM -MG -include made.h", None),
        ("-MM -o out/rule", Some("out/rule")),
        ("-MMD -c", Some("a.d")),
        ("-MMD -c -o out/b.obj", Some("out/b.d")),
        ("-MMD -MF out/x -MP -c -o out/b.o", Some("out/x")),
        ("-MMD -E -o out/b.i", Some("out/b.d")),
        ("-MMD -o out/program", Some("out/program.d")),
        ("-Wp,-MMD,out/x -c", Some("out/x")),
    ] {
        let [ours, gccs] = ["mcc", GCC].map(|compiler| {
            let sandbox = project();
            let printed = sandbox.command(&format!("{compiler} -I./include src/a.c {options}")).succeeds();
            (words(&printed), file.map(|file| words(&sandbox.read_text(file))), sandbox.files())
        });
        assert_eq!(ours, gccs, "{options}");
    }
}

#[test]
fn system_headers_count_only_if_they_are_files() {
    let sandbox = project();
    assert_contains(&sandbox.mcc_on_glibc("-M -Iinclude src/a.c").succeeds(), &[&format!("{SYSROOT}/include/stdio.h")]);
    assert_eq!(words(&sandbox.mcc("-M -Iinclude src/a.c").succeeds()), ["a.o:", "src/a.c", "src/a.h", "include/b.h"]);
}

#[test]
fn make_reads_back_any_name() {
    for name in [&b"a b"[..], b"a$b", b"a#b", b"a'b", b"a\\b", b"a\\ b", b"a:b", b"a\xffb"] {
        let sandbox = Sandbox::with(&[("Makefile", "a.o:\n\ttouch a.o\ninclude a.d\n")]);
        sandbox.write(OsStr::from_bytes(name), "");
        sandbox.write("a.c", [b"#include \"", name, b"\"\n"].concat());
        sandbox.mcc("-MD -c a.c").succeeds();
        sandbox.command("make --question").exits(0);
        let header = fs::File::open(sandbox.path(OsStr::from_bytes(name))).unwrap();
        header.set_modified(SystemTime::now() + Duration::from_secs(60)).unwrap();
        sandbox.command("make --question").exits(1);
    }
}
