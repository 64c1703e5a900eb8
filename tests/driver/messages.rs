//! What a beginner is told about common mistakes. The files in `tests/diagnostics` check only codes and lines.

use mcc_test_support::{Outcome, Sandbox, assert_contains};

/// Requires exactly one diagnostic, which holds each of `expected`.
#[track_caller]
fn says(source: &str, expected: &[&str]) {
    let output = Sandbox::with(&[("a.c", source)]).mcc("-fsyntax-only a.c").output().unwrap();
    let messages = String::from_utf8(output.stderr).unwrap();
    assert_contains(&messages, expected);
    assert_eq!(messages.lines().filter(|line| line.starts_with("a.c:")).count(), 1, "{messages}");
}

#[test]
fn missing_punctuation() {
    says("int main(void) {\n    int n = 1\n    return n;\n}", &["a.c:2:14: error: expected `;`"]);
    says("int main(void) {\n    return (1 + 2;\n}", &["a.c:2:18: error: expected `)`", "to close this `(`"]);
    says("int add(int a, b) { return a + b; }", &["this parameter needs a type"]);
    says("int puts(const char *);\nputs(\"text\");", &["must be inside a function"]);
    says("struct s { int n; }\nint main(void) {}", &["a.c:1:20: error: expected `;`"]);
}

#[test]
fn the_brace_left_open() {
    let source = "int f(int n) {\n    while (n) {\n        if (n > 1) {\n            n--;\n    }\n    return n;\n}\n";
    says(source, &["expected `}` before the end of the file", "3 |         if (n > 1) {", "probably", "on line 5"]);
    says(
        "void f(void) {\n    f();\n\nint main(void) {\n}",
        &["expected `}` before this function", "1 | void f(void) {"],
    );
}

#[test]
fn forgotten_headers() {
    says("void *f(void) { return malloc(1); }", &["`malloc` is not declared", "#include <stdlib.h>"]);
    says("double f(double x) { return sqrt(x); }", &["#include <math.h>"]);
    says("void f(void) { FILE *log = 0; log = log; }", &["`FILE` is not a type", "#include <stdio.h>"]);
    says("uint8_t f(uint8_t n) { return n; }", &["#include <stdint.h>"]);
    says("char *p = NULL;", &["#include <stddef.h>"]);
}

#[test]
fn misspellings() {
    says("int f(int count) { return cuont; }", &["did you mean `count`?"]);
    says("struct s { int width; } s; int f(void) { return s.Width; }", &["did you mean `width`?"]);
    says("#include <stdio.h>\nint main(void) { prinft(\"\"); }", &["did you mean `printf`?"]);
    says("#include <stdoi.h>", &["stdio.h"]);
    says("flaot f;", &["did you mean `float`?"]);
    says("int main(void) { retrun 0; }", &["did you mean `return`?"]);
    says("void f(int n) { whlie (n); }", &["did you mean `while`?"]);
    says("struct node { int n; }; node *head;", &["write `struct node`"]);
}

#[test]
fn wrong_calls() {
    says("int add(int a, int b);\nint f(void) { return add(1); }", &["expected 2, found 1", "`int add(int, int)`"]);
    says("#include <stdio.h>\nvoid f(double x) { printf(\"%d\", x); }", &["`%d` needs `int`", "is `%f`"]);
    says("#include <stdio.h>\nvoid f(int n) { scanf(\"%d\", n); }", &["`%d` needs `int *`", "write `&`"]);
}

#[test]
fn text_from_elsewhere() {
    says("char *s = “text”;", &["curly quote", "U+201C"]);
    for source in ["using namespace std;", "void f(int &n) {}", "int main() { std::cout << 1; }", "extern \"C\" {}"] {
        says(source, &["this is C++"]);
    }
}

/// Only a debug build has the pragma.
#[test]
#[cfg(debug_assertions)]
fn an_internal_failure_names_its_place() {
    let sandbox = Sandbox::with(&[
        ("a.c", "#include \"a.h\"\n"),
        ("a.h", "void f(int n) {\n    n++;\n    n--;\n    n++;\n#pragma mcc fail\n}\n"),
    ]);
    assert_contains(&sandbox.mcc("-c a.c").exits(4).1, &["while compiling `a.c`", "a fault in mcc", "near a.h:3"]);
}
