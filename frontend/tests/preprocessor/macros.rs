use mcc_frontend::{MacroOption, Standard};

use crate::{expands, reports, unit};

#[test]
fn rescanning() {
    expands("#define a a b\n#define b a\na b", "a a a b");
    expands("#define id(x) x\nid(id)(1) id(id(2)) id", "id(1) 2 id");
    expands("#define l(x) x+r\n#define r(x) l(x)\nl(1)(2)", "1+2+r");
    expands("#define id(x) x\n#define open id(open\nopen)", "open");
    expands("#define f(x) [x]\n#define none\nf none (1) f\n(2) f\n#undef none\n(3)", "f (1) [2] f (3)");
    expands("#define f(x) x\nf(1\n#undef f\n#if 0\n)\n#endif\n2) f(3)", "1 2 f(3)");
}

#[test]
fn stringifying() {
    let prelude = "#define q(...) #__VA_ARGS__\n#define s(...) q(__VA_ARGS__)\n#define id(x) x\n#define tail(x) a x\n";
    expands(&format!("{prelude}q(  a/**/b\nc,'\"' \"\\n\" \\n ) q()"), r#""a b c,'\"' \"\\n\" \n" """#);
    expands(&format!("{prelude}s(id(a )b) s(-id( a)) s(a id()b)"), r#""ab" "-a" "a b""#);
    expands(&format!("{prelude}s(tail()b) s(id(a id())b)"), r#""a b" "a b""#);
}

#[test]
fn pasting() {
    let prelude = "#define j(a, b, c) a ## b ## c\n#define one 1\n";
    expands(
        &format!("{prelude}j(o,n,e) j(one,,) j(,,) j(<,,<=) j(x y,,z w) j(1e,+,5) j(L,'a',)"),
        "1 1 <<= x yz w 1e+5 L'a'",
    );
    reports(&format!("{prelude}j(+,-,)\nj(/,/,)\nj(/,*,)"), "3:invalid-paste 4:invalid-paste 5:invalid-paste");
}

#[test]
fn variadic_macros() {
    expands("#define f(a, rest...) (a, ## rest)\nf(1) f(1,) f(1, 2,3)", "(1) (1,) (1, 2,3)");
    let lone = "#define f(...) (0, ## __VA_ARGS__)\nf()";
    expands(lone, "(0)");
    assert_eq!(unit(lone).iso(Standard::C99).text(), "(0,)");
    expands("#define none\n#define f(...) [__VA_OPT__((x))]\nf() f(none) f(,)", "[] [] [(x)]");
    expands("#define f(a, ...) l ## __VA_OPT__(a m a ## a) ## r\nf(1) f(1, x) f(, x)", "lr l1 m 11r l m r");
    expands("#define f(a, ...) #__VA_OPT__(a ## a __VA_ARGS__)\nf(1) f(1, 2)", r#""" "11 2""#);
}

#[test]
fn malformed_definitions_are_reported_though_unused() {
    for definition in [
        "",
        "1",
        "defined",
        "f(",
        "f(a b)",
        "f(a,)",
        "f(a, a)",
        "f(..., a)",
        "f(a) #b",
        "f ## a",
        "f a ##",
        "f(...) __VA_OPT__",
        "f(...) __VA_OPT__(",
        "f(...) __VA_OPT__(## a)",
        "f(...) __VA_OPT__(__VA_OPT__())",
    ] {
        reports(&format!("#define {definition}"), "1:invalid-macro");
    }
    reports("#define f __VA_ARGS__", "1:variadic-macro-name");
    reports("#define f+", "1:missing-whitespace");
}

#[test]
fn redefinition() {
    reports("#define a  1 /**/ + 2\n#define a 1 + 2 \n#define f( x ) x\n#define f(x)x", "");
    reports("#define a 1+2\n#define a 1 + 2", "2:macro-redefined");
    reports("#define f(x) x\n#define f(y) y", "2:macro-redefined");
    reports("#undef __FILE__", "1:builtin-macro-redefined");
}

#[test]
fn argument_counts() {
    reports("#define f(a, b)\nf(1)\nf(1, 2, 3)\nf(,)", "2:macro-arguments 3:macro-arguments");
    reports("#define f()\nf()\nf(1)\nf(", "3:macro-arguments 4:macro-arguments");
}

#[test]
fn computed_macros() {
    expands("#define here(x) x __LINE__\n\nhere(\n__LINE__) __COUNTER__ __COUNTER__", "4 3 0 1");
    let names = unit("#include <d/h>").file("inc/d/h", "__FILE__ __FILE_NAME__ __BASE_FILE__ __INCLUDE_LEVEL__");
    let names = names.with(|options| options.preprocessor.prefix_maps = vec![(b"inc".into(), b"a\"".into())]);
    assert_eq!(names.text(), r#""a\"/d/h" "h" "main.c" 1"#);
    let dated = unit("__DATE__ __TIME__").with(|options| options.preprocessor.source_date_epoch = Some(1_000_000_000));
    assert_eq!(dated.text(), r#""Sep 9 2001" "01:46:40""#);
}

#[test]
fn predefined_macros() {
    expands("__GNUC__ __mcc__ __STDC_VERSION__ linux __ARM_NEON __INT64_C(1)", "12 1 201710L 1 __ARM_NEON 1L");
    assert_eq!(unit("__STDC_VERSION__ linux __STRICT_ANSI__").iso(Standard::C89).text(), "__STDC_VERSION__ linux 1");
    let mut macros = ["A", "B=", "f(x)=x=2\nlost", "C=\\", "D"].map(|text| MacroOption::Define(text.into())).to_vec();
    macros.push(MacroOption::Undefine(b"D".into()));
    assert_eq!(unit("A B f(1) C D").with(|options| options.preprocessor.macros = macros).text(), "1 1=2 \\ D");
}
