//! The runtime's headers and library against glibc's: an object built for either must work with the other.

use std::collections::BTreeMap;
use std::fs;

use mcc_test_support::{Command, GCC, Outcome, Sandbox, assert_contains, repository};
use walkdir::WalkDir;

fn headers() -> Vec<String> {
    let root = repository("runtime/include/libc");
    let paths = WalkDir::new(&root).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    let names = paths.map(|path| path.strip_prefix(&root).unwrap().display().to_string());
    names.filter(|name| name.ends_with(".h") && !name.starts_with("bits/")).collect()
}

/// A sandbox whose `all.h` includes every header but the two whose macros hide other names.
fn with_all_headers() -> Sandbox {
    let plain = headers().into_iter().filter(|name| name != "tgmath.h" && name != "complex.h");
    let includes: String = plain.map(|name| format!("#include <{name}>\n")).collect();
    Sandbox::with(&[("all.h", &format!("#define _GNU_SOURCE\n{includes}"))])
}

fn gcc_on_our_headers(sandbox: &Sandbox, words: &str) -> Command {
    let mut gcc = sandbox.gcc(&format!("-nostdinc {words}"));
    for folder in ["runtime/include/compiler", "runtime/include/libc"] {
        gcc.arg("-isystem").arg(repository(folder));
    }
    gcc
}

/// What `probe.c` prints when built with our headers, and with glibc's.
fn probe(sandbox: &Sandbox) -> [String; 2] {
    gcc_on_our_headers(sandbox, "-w probe.c -o ours").succeeds();
    sandbox.gcc("-w probe.c -o theirs").succeeds();
    ["./ours", "./theirs"].map(|program| sandbox.run(program).succeeds())
}

#[test]
fn layouts_are_glibcs() {
    let sandbox = with_all_headers();
    sandbox.write("probe.c", include_str!("layouts.c"));
    let [ours, theirs] = probe(&sandbox);
    for (ours, theirs) in ours.lines().zip(theirs.lines()) {
        assert_eq!(ours, theirs);
    }
    assert_eq!(ours, theirs);
}

#[test]
fn constants_are_glibcs() {
    // The last two are calls to sysconf in glibc.
    const NOT_CONSTANTS: [&str; 8] =
        ["errno", "static_assert", "stdin", "stdout", "stderr", "basename", "SIGSTKSZ", "MINSIGSTKSZ"];
    let sandbox = with_all_headers();
    let definitions = gcc_on_our_headers(&sandbox, "-dM -E all.h").succeeds();
    let names = definitions.lines().filter_map(|line| line.split(' ').nth(1)).filter(|name| {
        let private = name.starts_with("__") || name.trim_end_matches('_').ends_with("_H") || name.ends_with("_SOURCE");
        !private && !name.contains('(') && !name.starts_with("st_") && !NOT_CONSTANTS.contains(name)
    });
    let shows: String = names.map(|name| format!("#ifdef {name}\nSHOW(\"{name}\", {name});\n#endif\n")).collect();
    sandbox.write("probe.c", format!("{}\nint main(void) {{\n{shows}}}\n", include_str!("show.h")));

    let [ours, theirs] = probe(&sandbox);
    let theirs: BTreeMap<_, _> = theirs.lines().filter_map(|line| line.split_once(' ')).collect();
    assert!(theirs.len() > 1000, "only {} constants were compared", theirs.len());
    // A name that only we define is newer than this glibc.
    let differs = |(name, value): &(&str, &str)| theirs.get(name).is_some_and(|theirs| theirs != value);
    let different: Vec<_> = ours.lines().filter_map(|line| line.split_once(' ')).filter(differs).collect();
    assert_eq!(different, []);
}

/// Each function that our headers declare, with its declaration.
fn prototypes(sandbox: &Sandbox) -> BTreeMap<String, String> {
    gcc_on_our_headers(sandbox, "-fsyntax-only -aux-info prototypes -xc all.h").succeeds();
    let text = sandbox.read_text("prototypes");
    let declarations = text.lines().filter_map(|line| line.split_once("*/ extern ")).map(|(_, rest)| rest);
    let name =
        |declaration: &str| declaration.split(" (").next().unwrap().rsplit([' ', '*']).next().unwrap().to_owned();
    declarations.map(|declaration| (name(declaration), declaration.replace("__va_list", "va_list"))).collect()
}

#[test]
fn prototypes_are_glibcs() {
    // With _GNU_SOURCE, glibc gives these an enumeration where POSIX says `int`.
    const TAKE_ENUMERATIONS: [&str; 5] = ["getitimer", "setitimer", "getrlimit", "setrlimit", "getrusage"];
    let sandbox = with_all_headers();
    let mut prototypes = prototypes(&sandbox);
    prototypes.retain(|name, _| !TAKE_ENUMERATIONS.contains(&name.as_str()));
    assert!(prototypes.len() > 500, "only {} prototypes were found", prototypes.len());
    let again: String = prototypes.iter().map(|(name, prototype)| format!("#undef {name}\n{prototype}\n")).collect();
    sandbox.write("again.c", format!("#include \"all.h\"\n#include <stdarg.h>\n{again}"));
    sandbox.gcc("-fsyntax-only again.c").succeeds();
}

/// The Bessel functions, and the transcendental ones on `long double`.
const NEED_SYSROOT: &str = "j0 j1 jn y0 y1 yn acoshl acosl asinhl asinl atan2l atanhl atanl coshl cosl erfcl erfl \
    exp10l exp2l expl expm1l lgammal lgammal_r log10l log1pl log2l logl powl sincosl sinhl sinl tanhl tanl tgammal";

#[test]
fn every_declared_function_is_defined() {
    let sandbox = with_all_headers();
    let mut prototypes = prototypes(&sandbox);
    prototypes.remove("alloca"); // The compiler's own.
    for name in NEED_SYSROOT.split_whitespace() {
        prototypes.remove(name);
    }
    let addresses: String = prototypes.keys().map(|name| format!("(void (*)(void)){name},\n")).collect();
    let program =
        format!("#include \"all.h\"\nvoid (*all[])(void) = {{{addresses}}};\nint main(void) {{ return !all[0]; }}");
    sandbox.write("all.c", program);
    sandbox.mcc("all.c -o all").succeeds();
    sandbox.run("./all").succeeds();
}

#[test]
fn each_header_stands_alone_in_each_dialect() {
    let sandbox = Sandbox::default();
    for (index, header) in headers().iter().enumerate() {
        sandbox.write(format!("{index}.c"), format!("#include <{header}>\n#include <{header}>\nint declaration;\n"));
    }
    let sources = sandbox.files();
    for dialect in ["-std=c89", "-std=c99 -D_XOPEN_SOURCE=700", "-std=gnu17", "-std=c2x -D_GNU_SOURCE"] {
        sandbox.mcc(&format!("{dialect} -Wall -Werror -pedantic-errors -fsyntax-only")).args(&sources).succeeds();
    }
}

/// Compiles the library's own tests in one way and links them in another.
fn check_mixed(compile: &str, link: &str) {
    let sandbox = Sandbox::default();
    for name in ["printf", "process", "scanf", "stdlib", "stream", "string", "time", "wide"] {
        let source = repository(&format!("tests/run/libc/{name}.c"));
        let expected = fs::read_to_string(source.with_extension("expected")).unwrap_or_default();
        sandbox.command(&format!("{compile} -w -c -o test.o")).arg(source).succeeds();
        sandbox.command(&format!("{link} test.o -o test")).succeeds();
        assert_eq!(sandbox.run("./test").succeeds(), expected, "output of {name}");
    }
}

#[test]
fn objects_built_on_glibcs_headers_link_with_our_library() {
    check_mixed(&format!("{GCC} -O1 -D_FILE_OFFSET_BITS=64 -fstack-protector-strong"), "mcc");
}

#[test]
fn objects_built_on_our_headers_link_with_glibc() {
    check_mixed("mcc", GCC);
}

#[test]
fn fortified_objects_stop_at_an_overflow() {
    let source = r#"
        #include <stdio.h>
        #include <string.h>
        int main(int argc, char **argv) {
            char name[8], line[16];
            sprintf(line, "%s!", strcpy(name, argv[1]));
            printf("%d %s\n", argc, line);
        }"#;
    let sandbox = Sandbox::with(&[("copy.c", source)]);
    sandbox.gcc("-O2 -D_FORTIFY_SOURCE=2 -c copy.c").succeeds();
    sandbox.mcc("copy.o -o copy").succeeds();
    assert_eq!(sandbox.run("./copy 1234567").succeeds(), "2 1234567!\n");
    let output = sandbox.run("./copy 12345678").output().unwrap();
    assert!(!output.status.success());
    assert_contains(&String::from_utf8_lossy(&output.stderr), &["buffer overflow detected"]);
}
