//! Very deep, very long and very large inputs, with 1 GiB of address space. docs/limits.md lists the limits.

use std::os::unix::fs::MetadataExt;

use mcc_test_support::{Command, Outcome, Sandbox, mcc_path};

const DEEP: usize = 100_000;
const DEEPEST: usize = 65_536;
const LONG: usize = 20_000;

fn capped_with(sandbox: &Sandbox, words: &str) -> Command {
    let mut command = sandbox.command("bash -c");
    command.arg(format!("ulimit -v 1048576; exec \"$0\" {words}")).arg(mcc_path());
    command
}

fn capped(sandbox: &Sandbox) -> Command {
    capped_with(sandbox, "-Wall -c a.c -o /dev/null")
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
fn nesting_within_the_limit() {
    for (open, close, depth) in [("(", ")", DEEPEST - 1), ("f(", ")", LONG), ("-~", "", LONG), ("({", ";})", LONG)] {
        compiles(&format!("int f(int x) {{ return {}; }}", nested(open, "x", close, depth)));
    }
    for (open, close, depth) in
        [("{", "}", DEEPEST - 1), ("while (x) ", "", LONG), ("switch (x) { case 1: ", "}", LONG)]
    {
        compiles(&format!("void f(int x) {{ {} }}", nested(open, "x++;", close, depth)));
    }
    compiles(&format!("int {} = {};", nested("(", "x", ")", DEEPEST), nested("{", "1", "}", DEEPEST)));
}

#[test]
fn long_chains() {
    for link in ["x + ", "x && ", "x ? 1 : ", "x = ", "x++, "] {
        compiles(&format!("int f(int x) {{ return {}x; }}", link.repeat(LONG)));
    }
    compiles(&format!("int f(int x) {{ {} return 0; }}", numbered("if (x == #) return @; else", LONG)));
}

#[test]
fn many_cleanups_and_returns() {
    let body = numbered("int v# __attribute__((cleanup(g))) = #; if (p[#]) return #; if (p[@]) break;", 5000);
    compiles(&format!("void g(int *); int f(int *p) {{ for (;;) {{ {body} }} return 0; }}"));
}

#[test]
fn many_locals_that_outlive_many_returns() {
    let (locals, tests) = (numbered("int v# = g(#);", LONG), numbered("if (g(v#)) return #;", LONG));
    compiles(&format!("int g(int); int f(void) {{ {locals} {tests} return 0; }}"));
}

#[test]
fn many_reads_of_a_large_constant() {
    let (elements, reads) = (numbered("#,", LONG), numbered("table[#],", LONG));
    compiles(&format!("constexpr int table[] = {{ {elements} }}; int copy[] = {{ {reads} }};"));
}

#[test]
fn optimized_code_grows_with_its_source() {
    let each = |line| numbered(line, 1500);
    let (locals, cases, sum) = (each("int v# = p[#];"), each("case #: v# += *p; break;"), each("v# +"));
    let interpreter =
        format!("int f(int *p) {{ {locals} for (;;) switch (*p++) {{ {cases} default: return {sum} 0; }} }}");
    let (copies, calls) = (each("int a# = x; x = a#;"), each("x = same(x) + #;"));
    let copier =
        format!("static int same(int x) {{ {copies} return x; }} int g(int x) {{ {} return x; }}", calls.repeat(4));
    for source in [interpreter, copier] {
        let sandbox = Sandbox::with(&[("a.c", &source)]);
        capped_with(&sandbox, "-O2 -j1 -c a.c").succeeds();
        assert!(sandbox.path("a.o").metadata().unwrap().len() < 2 * source.len() as u64);
    }
}

#[test]
fn brackets_that_are_never_closed() {
    is_refused(&format!("int x = {}", "(".repeat(LONG)), "expected an expression");
    is_refused(&format!("void f(void) {}", "{".repeat(LONG)), "expected `}` before the end of the file");
}

#[test]
fn brackets_past_their_limit() {
    let function = "void f(int *p) {";
    for (start, open, close) in
        [(function, "(", ")"), (function, "{", "}"), (function, "p[", "]"), ("int x =", "{", "}"), ("int", "(", ")")]
    {
        for close in [close, ""] {
            is_refused(&format!("{start} {}", nested(open, "p", close, DEEP)), "may be nested 65536 deep");
        }
    }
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
fn runaway_inlining() {
    let doubling = numbered("INLINED f@(int x) { return f#(x) + f#(x + 1); }", 40);
    let start = "#define INLINED static inline __attribute__((always_inline)) int\nINLINED f0(int x) { return x * x; }";
    is_refused(&format!("{start} {doubling} int g(int x) {{ return f40(x); }}"), "may copy 4194304 expressions");
}

#[test]
fn huge_arrays() {
    compiles("char zeroed[1L << 36] = {0}; int ranged[1 << 28] = {[0 ... (1 << 28) - 1] = 0};");
    compiles("const char constant[3L << 30] = {1};");
    compiles("int f(int i) { int local[1 << 28] = {[5] = 1}; return local[i]; }");
}

#[test]
fn a_sparse_array_takes_neither_memory_nor_disk() {
    let source = "int a[1 << 28] = {[5] = 1, [1 << 27] = 2}; int *p[1 << 20] = {[1 << 19] = a + 5};
                  int main(void) { return a[1 << 27] * 20 + *p[1 << 19] + a[(1 << 28) - 1]; }";
    let sandbox = Sandbox::with(&[("a.c", source)]);
    for words in ["a.c -o direct", "-O2 -g a.c -o optimized", "-S a.c", "-c a.s", "a.o -o linked"] {
        capped_with(&sandbox, words).succeeds();
    }
    for program in ["direct", "optimized", "linked"] {
        sandbox.run(program).exits(41);
        assert!(sandbox.path(program).metadata().unwrap().blocks() * 512 < 16 << 20, "{program} has no holes");
    }
}

#[test]
fn a_large_resource_arrives_whole() {
    let resource: Vec<u8> = (0..5_000_000u32).map(|index| (index % 251) as u8).collect();
    let source = "#include <stdio.h>
        const unsigned char whole[] = {\n#embed \"data\"\n}, patched[] = {\n#embed \"data\"\n, [70000] = 255};
        int main(void) { fwrite(whole, 1, sizeof whole, stdout), fwrite(patched, 1, sizeof patched, stdout); }";
    let sandbox = Sandbox::with(&[("a.c", source)]);
    sandbox.write("data", &resource);
    let mut expected = resource.repeat(2);
    expected[resource.len() + 70_000] = 255;
    for words in ["a.c -o direct", "-c a.c", "a.o -o linked"] {
        sandbox.mcc(words).succeeds();
    }
    assert!(["direct", "linked"].iter().all(|program| sandbox.run(program).output().unwrap().stdout == expected));
}

#[test]
fn thousands_of_errors() {
    is_refused(&numbered("int f#(int x) {\n int y = x\n unknown# z;\n return (y;\n}", 1000), "2980 more not shown");
}
