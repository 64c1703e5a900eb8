use mcc_frontend::{Dependency, Listing, Standard};

use crate::{expands, reports, unit};

#[test]
fn conditions() {
    for condition in [
        "1 + 2 * 3 == 7 && 8 - 2 - 1 == 5 && -7 / 2 == -3 && -7 % 2 == -1",
        "-1 < 0 && -1 > 0u && ~0u == 18446744073709551615u && 0xffffffffffffffff > 0",
        "(1 ? -1 : 0u) > 0 && (0 ? 1 : 0 ? 2 : 3) == 3",
        "1 || 1 / 0",
        "!(0 && 1 % 0) && (1 ? 1 : 1 / 0)",
        "-8 >> 1 == -4 && -1 >> 1u < 0 && 1u << 64 == 0 && 4 << -1 == 2",
        "'a' == 97 && '\\377' == 255 && L'é' == 0xe9",
        "defined yes && defined(yes) && !defined no && !no && through && defined __has_include",
    ] {
        expands(&format!("#define yes\n#define through defined yes\n#if {condition}\n1\n#else\n0\n#endif"), "1");
    }
    assert_eq!(unit("#if true && !false\n1\n#endif").iso(Standard::C23).text(), "1");
    for condition in ["", "1 +", "(1", "1)", "1 2", "1 ? 2", "1 / 0", "1.0", "\"s\"", "defined", "f(1)", "a = 1"] {
        reports(&format!("#if {condition}\n#endif"), "1:invalid-condition");
    }
    reports("#if 0x7fffffffffffffff + 1\n#endif", "1:overflow");
}

#[test]
fn groups() {
    expands(
        "#if 0\n#if 1/0\n#bad\n#else x\na\n#endif\n#elifdef no\nb\n#elifndef no\nc\n#elif 1/0\n#else\nd\n#endif",
        "c",
    );
    reports(
        "#endif\n#else\n#if 1\n#else\n#elif 1",
        "1:unbalanced-conditional 2:unbalanced-conditional 3:unbalanced-conditional 5:unbalanced-conditional",
    );
    reports("#ifdef a b\n#endif c", "1:extra-tokens 2:endif-labels");
    assert_eq!(unit("#if 1\n#include <h>\n#endif").file("inc/h", "#endif").codes(), "1:unbalanced-conditional");
    unit("#inclde <h>").says("did you mean `#include`?");
}

#[test]
fn header_search() {
    let found = unit("#include \"h\"\n#define H <d/g>\n#include H\n#include <h>")
        .file("h", "beside")
        .file("inc/d/g", "#include \"h\"")
        .file("inc/d/h", "sibling")
        .file("inc/h", "first\n#include_next <h>")
        .file("sys2/h", "#if __has_include(<h>) && !__has_include_next(<h>)\nlast\n#endif");
    assert_eq!(found.text(), "beside sibling first last");
    let dependencies = [("h", false), ("inc/d/g", false), ("inc/d/h", false), ("inc/h", false), ("sys2/h", true)];
    let listed = found.run(Listing::default()).0.dependencies;
    let listed: Vec<_> = listed.iter().map(|header| (header.path.to_str().unwrap(), header.system)).collect();
    assert_eq!(listed, dependencies);
}

#[test]
fn files_from_the_command_line() {
    let forced =
        unit("A B").file("a", "#define A 1\ndropped").file("b", "#define B 2\nb").file("c", "c").with(|options| {
            options.preprocessor.macro_files = vec!["a".into()];
            options.preprocessor.includes = vec!["b".into(), "c".into()];
        });
    assert_eq!(forced.text(), "b c 1 2");
}

#[test]
fn repeated_inclusion() {
    let twice = |header: &str| unit("#include <h>\n#include <h>\n#undef G\n#include <h>").file("inc/h", header).text();
    assert_eq!(twice("#ifndef G\n#define G\na\n#endif"), "a a");
    assert_eq!(twice("#if !defined(G)\n#define G\na\n#endif\nb"), "a b b a b");
    assert_eq!(twice("b\n#ifndef G\n#define G\n#endif"), "b b b");
    assert_eq!(twice("#ifndef G\n#define G\n#else\nb\n#endif"), "b");
    assert_eq!(unit("#include \"h\"\n#include <../h>").file("h", "#pragma once\na").text(), "a");
}

#[test]
fn missing_headers() {
    reports("#include <h>\n#error not reached", "1:missing-header");
    unit("#include <stdoi.h>").file("sys/stdio.h", "").says("did you mean `stdio.h`?");
    unit("#include <h.h>").file("h.h", "").says("write `#include \"h.h\"`");
    unit("#include <iostream>").says("C++");
    unit("#include <netdb.h>").with(|options| options.preprocessor.own_headers = true).says("--sysroot");
    let report = unit("#include \"made.h\"")
        .with(|options| options.preprocessor.generated_headers = true)
        .run(Listing::default())
        .0;
    assert!(!report.has_errors());
    assert_eq!(report.dependencies, [Dependency { path: "made.h".into(), system: false, identity: None }]);
}

#[test]
fn line_control() {
    expands("#define N 10\n#line N\n__LINE__\n# 5 \"a\\\\b\" 3\n\n__LINE__ __FILE__", r#"10 6 "a\\b""#);
    reports("#line 0x10\n#line 1 x", "1:invalid-directive 2:invalid-directive");
}

#[test]
fn embedding() {
    let embed = |source: &str| unit(source).file("ab", "ab").file("empty", "").file("long", [7; 100]).text();
    assert_eq!(embed("#embed \"ab\" prefix((0),) __suffix__(,1) if_empty(2)"), "(0),97,98,1");
    assert_eq!(embed("#embed \"ab\" limit(1 - 1) prefix(0,) if_empty(2)"), "2");
    assert_eq!(embed("#embed \"long\" limit(99)"), ["7"; 99].join(","));
    let queries = "__has_embed(\"ab\") == 1 && __has_embed(\"empty\") == 2 && !__has_embed(\"ab\" x::y(z))";
    assert_eq!(embed(&format!("#if {queries}\n1\n#endif")), "1");
    assert_eq!(unit("#embed \"ab\" what").file("ab", "ab").codes(), "1:invalid-embed");
}

#[test]
fn pragmas() {
    expands("#define a 1\n#pragma push_macro(\"a\")\n#undef a\na _Pragma(\"pop_macro(\\\"a\\\")\") a", "a 1");
    expands("#define twice(x) x x\ntwice(_Pragma(\"pack(1)\") a)", "#pragma pack(1) a #pragma pack(1) a");
    reports(
        "#define old x\n#pragma GCC poison x\nold\nx\n#define new x\n#ifdef x\n#endif",
        "4:poisoned 5:poisoned 6:poisoned",
    );
    reports("#pragma GCC warning \"a\"\n#pragma GCC error \"b\"", "1:cpp 2:user-error");
}
