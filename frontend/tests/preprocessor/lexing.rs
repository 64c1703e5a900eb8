use mcc_frontend::Standard;
use mcc_frontend::lex::stray;

use crate::{expands, reports, unit};

#[test]
fn a_splice_may_stand_between_any_two_bytes() {
    let source = "#define S(x) #x\n/* * / */ S(a... <<= %:%: 1e+5 u8\"\\\"\" L'\\'' caf\\u00e9) // no\n\
                  #if 0\n\"/*\" /*\n#else */\n /**/ %: else\nyes\n#endif\n#include <h>\n";
    let expected = r#""a... <<= %:%: 1e+5 u8\"\\\"\" L'\\'' café" yes header"#;
    for splice in ["", "\\\n", "\\\r\n", "\\ \n\\\n"] {
        for at in 0..source.len() {
            let spliced = [&source[..at], splice, &source[at..]].concat();
            assert_eq!(unit(&*spliced).file("inc/h", "header").text(), expected, "{spliced}");
        }
    }
}

#[test]
fn files_as_editors_save_them() {
    let clean = "#define A 1 \\\n 2\n#ifdef A\nA __LINE__\n#endif";
    for saved in
        [format!("\u{feff}{clean}"), clean.replace('\n', "\r\n"), clean.replace('\n', "\r"), format!("\x0c{clean}")]
    {
        expands(&saved, "1 2 4");
    }
    assert_eq!(unit(*b"/* \xe9 */ a // \xe9\nb").text(), "a b");
    unit(*b"\xff\xfei\0n\0t\0").says("is saved as UTF-16");
    unit(*b"i\0n\0t\0").says("is saved as UTF-16");
}

#[test]
fn identifiers_beyond_ascii() {
    expands("#define \\u00e9t\\U000000e9 1\n#define a$b 2\nété a$b", "1 2");
    expands("#define x 1\n“x”", "“1”");
    assert!(stray("“".as_bytes()).message.contains("curly quote `“` (U+201C)"));
    assert_eq!(stray(b"\"abc").code, "unterminated-literal");
}

#[test]
fn dialects() {
    assert_eq!(unit("??=define A ??( ???)\nA").iso(Standard::C17).text(), "[ ?]");
    assert_eq!(unit("??(").iso(Standard::C23).text(), "??(");
    expands("??(", "??(");
    let separated = "#define N 1'000 /*\n*/\n#define a x\nN 1'a'a";
    assert_eq!(unit(separated).iso(Standard::C23).text(), "1'000 1'a'a");
    expands("#define a x\n1'a'a", "1 'a'x");
    assert_eq!(unit("#define u 1+\nu\"\"").iso(Standard::C99).text(), "1+\"\"");
    assert_eq!(unit("4 //* */ 2").iso(Standard::C89).text(), "4 / 2");
}

#[test]
fn unterminated_comments() {
    reports("a\n/* b", "2:unterminated-comment");
    reports("#if 0\n/*/\n#endif", "2:unterminated-comment");
    reports("#define A /*\n", "1:unterminated-comment");
    expands("#if 0\ndon't /*\n#endif\nok", "ok");
}
