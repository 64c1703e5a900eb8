//! What `-g` writes, as other tools read it.

use mcc_test_support::{Outcome, Sandbox, WITH_SYSROOT, assert_contains};

const VALUES: &str = include_str!("values.c");
const UNUSED: &str = "int never_called(int n) { return n * 3; }\nlong nor_this(long n) { long m = n * n; return m / 7; }
static int dropped(void) { static int count; return ++count; }\nint missing(void); int needs_it(void) { return missing(); }
int common; char never_used[9];\n";

fn sandbox() -> Sandbox {
    Sandbox::with(&[("values.c", VALUES), ("unused.c", UNUSED), ("empty.c", "")])
}

#[test]
fn objects_and_programs_verify() {
    let sandbox = sandbox();
    for level in ["-O0", "-O2"] {
        sandbox.mcc(&format!("-g -w {level} -fcommon -c values.c unused.c empty.c")).succeeds();
        sandbox.mcc(&format!("-g -w {level} values.c unused.c empty.c -o own")).succeeds();
        sandbox
            .mcc(&format!("{WITH_SYSROOT} values.o unused.o empty.o -Wl,--warn-unresolved-symbols -o gnu"))
            .succeeds();
        for file in ["values.o", "unused.o", "empty.o", "own", "gnu"] {
            let report = sandbox.command(&format!("llvm-dwarfdump-19 --verify {file}")).succeeds();
            assert!(report.contains("No errors") && !report.contains("warning"), "{report}");
        }
    }
}

#[test]
fn assembly_text_keeps_the_description() {
    let sandbox = sandbox();
    sandbox.mcc("-g -w -S values.c").succeeds();
    sandbox.gcc("-c values.s").succeeds();
    sandbox.command("llvm-dwarfdump-19 --verify values.o").succeeds();
    assert_contains(&sandbox.command("llvm-dwarfdump-19 --name=aggregates values.o").succeeds(), &["DW_AT_low_pc"]);
}

#[test]
fn prefix_maps_rename_files_and_the_directory() {
    let sandbox = Sandbox::with(&[("src/a.c", "#include \"a.h\"\nchar name[] = __FILE__;"), ("src/a.h", "int x;")]);
    let directory = sandbox.path("").canonicalize().unwrap().display().to_string();
    sandbox
        .mcc("-g -c src/a.c -fdebug-prefix-map=src=lib")
        .arg(format!("-ffile-prefix-map={directory}=/build"))
        .succeeds();
    let dump = sandbox.command("llvm-dwarfdump-19 --debug-info --debug-line a.o").succeeds();
    assert_contains(&dump, &["(\"lib/a.c\")", "(\"/build\")", "/build/lib/a.h"]);
    assert!(!dump.contains(&directory) && !dump.contains("src/"), "{dump}");
    assert!(sandbox.read("a.o").windows(7).any(|bytes| bytes == b"src/a.c"), "`__FILE__` is as it was");
}

#[test]
fn optimised_code_is_the_same_with_and_without() {
    let early = "void set(int *p, int v) {\n if (!p) return;\n if (*p & 3) return;\n p[1] = v;\n}";
    let sandbox = Sandbox::with(&[("values.c", VALUES), ("steps.c", include_str!("steps.c")), ("early.c", early)]);
    for name in ["values", "steps", "early"] {
        let [plain, described] = ["", "-g"].map(|flag| {
            sandbox.mcc(&format!("-O2 -w {flag} -c {name}.c -o code.o")).succeeds();
            sandbox.command("llvm-objdump-19 -d code.o").succeeds()
        });
        assert_eq!(plain, described);
    }
}
