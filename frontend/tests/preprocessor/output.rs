use mcc_frontend::{InputKind, Listing, ListingContent, Style};

use crate::{expands, reports, unit};

#[test]
fn line_markers() {
    let source = format!("a\n\n  b\n#include <h>\nc{}d", "\n".repeat(20));
    let expected = "# 1 \"main.c\"\na\n\n  b\n# 1 \"sys/h\" 1 3 4\nh\n# 5 \"main.c\" 2\nc\n# 25 \"main.c\"\nd\n";
    assert_eq!(unit(source).file("sys/h", "h").run(Listing::default()).1, expected);
}

#[test]
fn tokens_are_kept_apart() {
    expands(
        "#define i(x) x\n-i(-) i(a)b i(.)1 i(1e)+ i(/)* i(L)'a' i(.)i(.). i(a)+",
        "- - a b . 1 1e + / * L 'a' . . . a+",
    );
}

#[test]
fn macro_listings() {
    let source = unit("#define f(a,  b...) #a x##b __VA_OPT__( (a) )\n#define e\n#undef e\nx");
    let list = |content| source.run(Listing { content, no_line_markers: true, ..Listing::default() }).1;
    let definition = "#define f(a,b...) #a x ##b __VA_OPT__((a))\n";
    let macros = list(ListingContent::Macros);
    assert!(macros.contains("#define __aarch64__ 1\n") && macros.ends_with(definition), "{macros}");
    assert!(list(ListingContent::TextAndMacros).ends_with(&format!("{definition}#define e \n#undef e\nx\n")));
}

#[test]
fn other_kinds_of_input() {
    let assembler = unit("#define m(r) add r, #1\n# don't\nm(x0) __ASSEMBLER__ \\x");
    assert_eq!(
        assembler.with(|options| options.preprocessor.input = InputKind::Assembler).text(),
        "# don't add x0, #1 1 \\x"
    );
    let preprocessed = unit("# 7 \"a.c\"\n#define a b\na linux __LINE__");
    assert_eq!(
        preprocessed.with(|options| options.preprocessor.input = InputKind::Preprocessed).text(),
        "a linux __LINE__"
    );
}

#[test]
fn chains_of_macros_and_includes() {
    let header = "#define inner(x) - ## x\n#define outer inner(1)\n\n\nint i = outer;";
    let expected = "\
In file included from main.c:2:
inc/h:5:9: error: pasting `-` and `1` does not give one token
  --> inc/h:5:9
  |
1 | #define inner(x) - ## x
  |                  - expanded from macro `inner`
2 | #define outer inner(1)
  |               ----- expanded from macro `outer`
  .
5 | int i = outer;
  |         ^^^^^

";
    assert_eq!(unit("\n#include <h>").file("inc/h", header).messages(Style::default()), expected);
}

#[test]
fn styles() {
    let source = unit(*b"#warning \x1b[2J \xe9\n#error a\n#error b");
    let plain = source.messages(Style { error_limit: 1, ..Style::default() });
    assert!(plain.starts_with("main.c:1:2: warning: #warning <U+001B>[2J \u{fffd} [-Wcpp]\n"), "{plain}");
    assert!(
        plain.contains("1 | #warning <U+001B>[2J <E9>\n") && plain.contains("1 more") && !plain.contains("#error b")
    );
    assert!(source.messages(Style { color: true, ..Style::default() }).contains("\x1b[0m"));
    let json: serde_json::Value = source.messages(Style { json: true, ..Style::default() }).parse().unwrap();
    assert_eq!(json[0]["option"], "-Wcpp");
    assert_eq!(json[2]["locations"][0]["caret"], serde_json::json!({ "file": "main.c", "line": 3, "column": 2 }));
}

#[test]
fn a_long_line_is_cut() {
    let messages = unit(format!("#if {} é )\n#endif", "1+".repeat(5000))).messages(Style::default());
    assert!(messages.starts_with("main.c:1:10009: error") && messages.len() < 500, "{messages}");
}

#[test]
fn warning_control() {
    let pragma = |action: &str| format!("#pragma GCC diagnostic {action}\n");
    let (push, ignore, pop) = (pragma("push"), pragma("ignored \"-Wcpp\""), pragma("pop"));
    reports(&format!("#warning\n{push}{ignore}#warning\n{pop}#warning"), "1:cpp 6:cpp");
    unit(format!("{}#if a\n#endif", pragma("error \"-Wundef\"")))
        .says("error: `a` is not defined, and counts as 0 [-Werror=undef]");
    assert_eq!(unit("#include <h>\n#warning").file("inc/h", ignore).codes(), "");
    assert_eq!(unit("#warning").with(|options| options.warnings.silent = true).codes(), "");
    let strict = unit("#undef a b").with(|options| options.warnings.pedantic_errors = true);
    assert!(strict.run(Listing::default()).0.has_errors());
}

#[test]
fn system_headers_are_quiet() {
    assert_eq!(unit("#include <h>").file("sys/h", "#undef a b\n#warning").codes(), "2:cpp");
    assert_eq!(
        unit("#include <h>").file("inc/h", "#undef a b\n#pragma GCC system_header\n#undef a b").codes(),
        "1:extra-tokens"
    );
}
