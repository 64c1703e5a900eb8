//! Each option does what it says, and the rest are refused.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use mcc_test_support::{Outcome, SYSROOT, Sandbox, assert_contains, repository};

use crate::{GREETING, HELLO};

fn hello() -> Sandbox {
    Sandbox::with(&[("hello.c", HELLO)])
}

/// What `text` preprocesses to, with single spaces.
fn expand(options: &str, sandbox: &Sandbox, text: &str) -> String {
    let listing = sandbox.mcc(&format!("-E -P {options} -")).write_stdin(text).succeeds();
    listing.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn hello_needs_no_environment_and_is_small() {
    let sandbox = hello();
    sandbox.mcc("hello.c -o out").env_clear().env("PATH", "").succeeds();
    assert_eq!(sandbox.command("qemu-aarch64 out").succeeds(), GREETING);
    let size = sandbox.read("out").len();
    assert!(size <= 24 << 10, "{size} bytes");
}

#[test]
fn default_output_names() {
    let sandbox = Sandbox::with(&[("src/a.b.c", HELLO), ("other.c", "int x;")]);
    for goal in ["-c", "-S", "", "-fsyntax-only"] {
        sandbox.mcc(&format!("{goal} src/a.b.c other.c")).succeeds();
    }
    assert_eq!(sandbox.files(), ["a.b.o", "a.b.s", "a.out", "other.c", "other.o", "other.s", "src"]);
    sandbox.mcc("-c src/a.b.c other.c -o both.o").fails_with(&["`-o` names one file"]);
}

#[test]
fn every_kind_of_input_joins_one_program() {
    let function = |name: &str, value: &str| format!(".globl {name}\n{name}: mov w0, #{value}\nret\n");
    let sandbox = Sandbox::with(&[
        ("a.i", "# 1 \"a.c\"\nint a(void) { int linux = 1; return linux; }\n"),
        ("b.s", &function("b", "2")),
        ("c.S", &format!("#define FOUR 4\n{}", function("c", "FOUR"))),
        ("d.txt", "int d(void) { return 8; }"),
        ("e.c", "int e(void) { return 16; }"),
        ("f.c", "int f(void) { return 32; }"),
    ]);
    sandbox.mcc("-c e.c f.c").succeeds();
    sandbox.command("aarch64-linux-gnu-ar rcs libf.a f.o").succeeds();
    let main = "int a(), b(), c(), d(), e(), f(); int main(void) { return a() + b() + c() + d() + e() + f(); }";
    sandbox.mcc("- a.i b.s c.S -x c d.txt -x none e.o -L. -lf -lm -static").write_stdin(main).succeeds();
    sandbox.run("a.out").exits(63);
}

#[test]
fn assembly_beyond_ours_goes_to_gnu_as() {
    let text = ".arch armv8.2-a+sve\n.macro leave value\nmov w0, #\\value\nret\n.endm\n.globl main\nmain: leave 7\nptrue p0.b\n";
    let sandbox = Sandbox::with(&[("main.s", text), ("bad.s", "nop\nfrobnicate x0\n")]);
    sandbox.mcc("main.s").succeeds();
    sandbox.run("a.out").exits(7);
    sandbox.mcc("main.s").env("PATH", "").fails_with(&["main.s:", "binutils-aarch64-linux-gnu"]);
    sandbox.mcc("-c bad.s").fails_with(&["bad.s:2", "frobnicate"]);
}

#[test]
fn a_header_among_the_inputs_is_only_checked() {
    let sandbox = Sandbox::with(&[
        ("a.h", "int five = 5;"),
        ("a.c", "#include \"a.h\"\nint main(void) { return five; }"),
        ("bad.h", "int x = ;"),
    ]);
    sandbox.mcc("a.h").succeeds();
    for mut mcc in [sandbox.mcc("a.h a.c"), sandbox.mcc_on_glibc("a.h a.c")] {
        mcc.succeeds();
        sandbox.run("a.out").exits(5);
    }
    sandbox.mcc("-c bad.h").fails_with(&["bad.h:1:"]);
    assert_eq!(sandbox.files(), ["a.c", "a.h", "a.h.gch", "a.out", "bad.h"]);
}

#[test]
fn macros_apply_in_order() {
    let sandbox = Sandbox::with(&[("first.h", "#define E 5\nincluded"), ("only.h", "#define F 6\nhidden")]);
    let options = "-DA -D B=2 -DC=0 -UC -DD(x)=x+x -include first.h -imacros only.h -Wp,-DG=7";
    assert_eq!(expand(options, &sandbox, "A B C D(4) E F G"), "included 1 2 C 4+4 5 6 7");
}

#[test]
fn options_define_their_macros() {
    let sandbox = Sandbox::default();
    for (options, text, expected) in [
        ("", "__OPTIMIZE__ __PIC__ __PIE__ __STDC_VERSION__", "__OPTIMIZE__ 2 2 201710L"),
        ("-O2", "__OPTIMIZE__ __OPTIMIZE_SIZE__", "1 __OPTIMIZE_SIZE__"),
        ("-Os", "__OPTIMIZE__ __OPTIMIZE_SIZE__", "1 1"),
        ("-O2 -O0", "__OPTIMIZE__", "__OPTIMIZE__"),
        ("-fpic", "__PIC__ __PIE__", "1 __PIE__"),
        ("-fno-pie", "__PIC__ __PIE__", "__PIC__ __PIE__"),
        ("-fstack-protector-strong", "__SSP_STRONG__", "3"),
        ("-march=armv8-a+crc", "__ARM_FEATURE_CRC32 __ARM_FEATURE_ATOMICS", "1 __ARM_FEATURE_ATOMICS"),
        ("-march=armv8.2-a+nocrc", "__ARM_FEATURE_CRC32 __ARM_FEATURE_ATOMICS", "__ARM_FEATURE_CRC32 1"),
        ("-std=c99", "__STDC_VERSION__ __STRICT_ANSI__", "199901L 1"),
        ("-std=gnu11", "__STDC_VERSION__ __STRICT_ANSI__", "201112L __STRICT_ANSI__"),
        ("-ffreestanding", "__STDC_HOSTED__", "0"),
        ("-fsigned-char", "__CHAR_UNSIGNED__", "__CHAR_UNSIGNED__"),
    ] {
        assert_eq!(expand(options, &sandbox, text), expected, "{options}");
    }
    assert_contains(
        &sandbox.mcc("-E -dM -").write_stdin("").succeeds(),
        &["#define __aarch64__ 1\n", "#define __mcc__ "],
    );
}

#[test]
fn headers_are_searched_in_gccs_order() {
    let sandbox = Sandbox::default();
    for directory in ["quote", "plain", "cpath", "system"] {
        sandbox.write(format!("{directory}/x.h"), format!("{directory}\n#include_next <x.h>\n"));
    }
    sandbox.write("after/x.h", "after\n");
    let mut mcc = sandbox.mcc("-E -P -idirafter after -I system -isystem system -I plain -iquote quote -");
    let listing = mcc.env("CPATH", "cpath").write_stdin("#include \"x.h\"\n").succeeds();
    assert_eq!(listing.split_whitespace().collect::<Vec<_>>(), ["quote", "plain", "cpath", "system", "after"]);
    sandbox.mcc("-E -nostdinc -").write_stdin("#include <stddef.h>\n").fails_with(&["stddef.h"]);
}

#[test]
fn builds_do_not_depend_on_the_time_or_the_place() {
    let sandbox = Sandbox::with(&[("deep/down/a.c", "__FILE__ __DATE__ __TIME__")]);
    let mut mcc = sandbox.mcc("-E -P -ffile-prefix-map=deep/down=top deep/down/a.c");
    assert_eq!(mcc.env("SOURCE_DATE_EPOCH", "86461").succeeds().trim(), r#""top/a.c" "Jan  2 1970" "00:01:01""#);
    mcc.env("SOURCE_DATE_EPOCH", "soon").fails_with(&["SOURCE_DATE_EPOCH"]);

    let [first, second] = [hello(), hello()].map(|sandbox| {
        sandbox.mcc("hello.c -o own").succeeds();
        sandbox.mcc_on_glibc("hello.c -o glibc").succeeds();
        (sandbox.read("own"), sandbox.read("glibc"))
    });
    assert!(first == second);
}

#[test]
fn options_that_change_meaning_take_effect() {
    let sandbox = Sandbox::with(&[
        ("a.c", "int shared; int wraps(int x) { return x + 1 < x; }"),
        ("b.c", "int shared, wraps(int); int main(void) { return ((char)-1 < 0) + 2 * wraps(0x7fffffff) + shared; }"),
    ]);
    sandbox.mcc("a.c b.c").fails_with(&["`shared` is defined twice"]);
    sandbox.mcc("-O2 -fcommon -fsigned-char -fwrapv a.c b.c").succeeds();
    sandbox.run("a.out").exits(3);
    sandbox.mcc("-c -ffunction-sections -fdata-sections a.c").succeeds();
    assert_contains(&sandbox.command("aarch64-linux-gnu-readelf -SW a.o").succeeds(), &[".text.wraps", ".bss.shared"]);
}

#[test]
fn harmless_options_are_accepted() {
    let options = "-O3 -Og -g -ggdb3 -gdwarf-4 -Wall -Wextra -Wlogical-op -Werror=thread-safety -Wlarger-than-99 -Wstack-usage=99 -gz=none \
                   -Wno-anything -pipe -fno-strict-aliasing \
                   -fno-omit-frame-pointer -fno-lto -flto=auto -fno-exceptions -fno-semantic-interposition -fno-plt \
                   -funroll-loops -mtune=cortex-a72 -mabi=lp64 --param=ssp-buffer-size=4 -Wa,--noexecstack -rdynamic \
                   -Wl,-z,noexecstack,--as-needed,-O1 -Wl,-rpath -Wl,/lib -Xlinker --no-undefined -Winvalid-pch \
                   -Wa,-march=armv8-a+crypto -fno-store-merging -fsection-anchors";
    let sandbox = hello();
    assert_eq!(sandbox.mcc(&format!("{options} hello.c")).exits(0).1, "");
    assert_eq!(sandbox.run("a.out").succeeds(), GREETING);
}

#[test]
fn other_options_are_refused() {
    let sandbox = hello();
    for (option, expected) in [
        ("-fstack-protecter", "did you mean `-fstack-protector`?"),
        ("--sysrot=/x", "did you mean `--sysroot=/x`?"),
        ("-statc", "did you mean `-static`?"),
        ("-fno-strict-alising", "did you mean `-fno-strict-aliasing`?"),
        ("-qversion", "unknown option `-qversion`"),
        ("-m32", "unknown option `-m32`"),
        ("-fshort-wchar", "does not support `-fshort-wchar`"),
        ("-Wshadw -Werror", "did you mean `-Wshadow`?"),
        ("-Werror -Werror=nonsense", "unknown option"),
        ("-gnonsense", "unknown option"),
        ("-fsanitize=address", "does not support `-fsanitize=address`"),
        ("-mbig-endian", "does not support `-mbig-endian`"),
        ("-march=x86-64", "names no AArch64 processor"),
        ("-std=c++17", "unknown standard `c++17`"),
        ("--target=x86_64-linux-gnu", "the only target"),
        ("-j0", "a number of threads"),
        ("-Wa,-mbig-obj", "assembler option `-mbig-obj`"),
        ("-MP", "need one of `-M`"),
        ("-o", "`-o` needs a value"),
        ("main.cpp", "is C++"),
        ("absent.c", "cannot read `absent.c`"),
    ] {
        sandbox.mcc(&format!("hello.c {option}")).fails_with(&[expected]);
    }
    sandbox.mcc("").fails_with(&["no input files"]);
    assert_eq!(sandbox.files(), ["hello.c"]);
}

#[test]
fn what_needs_a_full_libc_names_sysroot() {
    let sandbox = hello();
    for option in ["-shared", "-pthread", "-pie", "-fuse-ld=lld", "-lpthread", "-ldl", "-lz", "-Wl,-soname,x"] {
        sandbox.mcc(&format!("hello.c {option}")).fails_with(&["--sysroot"]);
    }
    sandbox.mcc("-").write_stdin("#include <dlfcn.h>").fails_with(&["--sysroot"]);
}

#[test]
fn response_files_nest_and_keep_any_name() {
    let name = OsStr::from_bytes(b"a \"b' $#\\\xff.c");
    let sandbox = Sandbox::with(&[("outer", "'-DTEXT=\"x y\"'\r\n@inner"), ("loop", "@loop")]);
    sandbox.write("inner", b"\"a \\\"b' $#\\\\\xff.c\" -o 'my program'");
    sandbox.write(name, "#include <stdio.h>\nint main(void) { printf(\"%s|%s\", TEXT, __FILE__); }");
    for mut mcc in [sandbox.mcc("@outer"), sandbox.mcc_on_glibc("@outer")] {
        mcc.succeeds();
        sandbox.run("").arg("my program").assert().success().stdout([b"x y|", name.as_bytes()].concat());
    }
    // The name survives a trip through line markers too.
    sandbox.write(name, "int x = ;");
    sandbox.mcc("-E -o marked.i").arg(name).succeeds();
    assert_eq!(sandbox.mcc("-c marked.i").exits(1).1, sandbox.mcc("-c").arg(name).exits(1).1);
    sandbox.mcc("@loop").fails_with(&["does `loop` name itself?"]);
}

#[test]
fn queries() {
    let sandbox = Sandbox::default();
    let answer = |option: &str| sandbox.mcc_on_glibc(option).succeeds();
    assert_contains(&answer("--version"), &[concat!("mcc ", env!("CARGO_PKG_VERSION")), "Free Software Foundation"]);
    assert_eq!(answer("-dumpmachine"), "aarch64-linux-gnu\n");
    assert_eq!(
        answer("-dumpfullversion").trim(),
        expand("", &sandbox, "__GNUC__.__GNUC_MINOR__.__GNUC_PATCHLEVEL__").replace(' ', "")
    );
    assert_eq!(answer("-print-sysroot").trim(), SYSROOT);
    assert_eq!(answer("-print-file-name=libc.a").trim(), format!("{SYSROOT}/lib/libc.a"));
    assert_eq!(answer("-print-file-name=absent"), "absent\n");
    assert_eq!(answer("-print-libgcc-file-name"), sandbox.gcc("-print-libgcc-file-name").succeeds());
    assert_contains(&answer("-print-prog-name=ld"), &["/aarch64-linux-gnu-ld\n"]);
    assert_contains(&answer("--print-search-dirs"), &["\nlibraries: =/", &format!("{SYSROOT}/lib\n")]);
    assert_contains(&answer("-Wl,--version"), &["GNU ld"]);
    assert_contains(&sandbox.mcc("-Wl,--version").succeeds(), &["compatible with GNU ld"]);
    assert_contains(&sandbox.mcc("-v").exits(0).1, &["Target: aarch64-linux-gnu\n", "\ngcc version 12.2.0 "]);
    let searched = sandbox.mcc_on_glibc("-xc -E -v -").write_stdin("").exits(0).1;
    assert_contains(
        &searched,
        &["#include <...> search starts here:\n", &format!(" {SYSROOT}/include\nEnd of search list.\n")],
    );
    assert!(sandbox.files().is_empty());
}

#[test]
fn the_manual_page_has_every_option_of_the_help_text() {
    let sandbox = Sandbox::default();
    let page = std::fs::read_to_string(repository("docs/mcc.1")).unwrap().replace("\\-", "-");
    let help = sandbox.mcc("--help").succeeds().replace("[no-]", "");
    let options = help.split([' ', '\n', ',', ';']).filter(|word| word.starts_with('-'));
    let missing: Vec<_> = options
        .filter_map(|word| word.split(['=', ')']).next())
        .filter(|name| !page.contains(name.trim_end_matches("NAME")))
        .collect();
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn diagnostics_follow_their_options() {
    let sandbox = Sandbox::with(&[
        ("warns.c", "#warning careful\nint x;\n"),
        ("a.c", "#error one\n#error two\n"),
        ("b.c", "#error three\n"),
    ]);
    let (_, plain) = sandbox.mcc("-c warns.c").exits(0);
    assert!(
        plain.starts_with("warns.c:1:") && plain.contains("#warning careful") && !plain.contains('\x1b'),
        "{plain}"
    );
    assert_eq!(sandbox.mcc("-c -w warns.c").exits(0).1, "");
    sandbox.mcc("-c -Werror -fdiagnostics-color=always warns.c").fails_with(&["\x1b[", "careful"]);
    let json: serde_json::Value =
        serde_json::from_str(&sandbox.mcc("-c -fdiagnostics-format=json b.c").exits(1).1).unwrap();
    assert_eq!((&json[0]["kind"], &json[0]["locations"][0]["caret"]["file"]), (&"error".into(), &"b.c".into()));
    let (_, both) = sandbox.mcc("-c -fmax-errors=1 a.c b.c").exits(1);
    assert!(both.find("one").unwrap() < both.find("three").unwrap() && !both.contains("two"), "{both}");
}

#[test]
fn colour_is_for_terminals() {
    let sandbox = Sandbox::with(&[("a.c", "#error stop\n")]);
    let on_a_terminal = |no_color: &str| {
        let mut script = sandbox.command("script --quiet --return /dev/null --command");
        script
            .arg("\"$MCC\" a.c")
            .env("MCC", mcc_test_support::mcc_path())
            .env("TERM", "xterm")
            .env("NO_COLOR", no_color);
        script.exits(1).0
    };
    assert!(on_a_terminal("").contains('\x1b'));
    assert!(!on_a_terminal("1").contains('\x1b'));
}

#[test]
fn time_report_names_each_phase() {
    assert_contains(
        &hello().mcc("-ftime-report hello.c").exits(0).1,
        &["front end", "back end", "linking", "elapsed", " ms\n"],
    );
}

#[test]
fn run_passes_on_arguments_streams_and_status() {
    let source = "#include <stdio.h>\nint main(int count, char **words) {
        printf(\"%s %s %c\", words[1], words[2], getchar()); fputs(words[0], stderr); return count; }";
    let sandbox = Sandbox::with(&[("echo.c", source), ("@words", "unread")]);
    for mut mcc in [sandbox.mcc("--run echo.c -- -o @@words"), sandbox.mcc_on_glibc("--run echo.c -- -o @@words")] {
        assert_eq!(mcc.write_stdin("!").exits(3), ("-o @@words !".into(), "echo".into()));
    }
    assert_eq!(sandbox.files(), ["@words", "echo.c"]);
}

#[test]
fn headers_are_shown_as_gcc_shows_them() {
    let main = "#include \"a.h\"\n#include \"b.h\"\n#include \"c.h\"\n";
    let once = "#pragma once\n#include \"c.h\"\n";
    let sandbox = Sandbox::with(&[("a.c", main), ("a.h", "#include \"b.h\"\n"), ("b.h", once), ("c.h", "")]);
    let tree = sandbox.mcc("-H -c a.c").exits(0).1;
    assert_eq!(tree, ". a.h\n.. b.h\n... c.h\n. c.h\n");
    assert!(sandbox.gcc("-H -c a.c").exits(0).1.starts_with(&tree));
}

#[test]
fn temporaries_are_saved_under_the_names_that_gcc_gives_them() {
    for words in [
        "a.c b.S",
        "a.c -o a",
        "a.c b.S -o out/app",
        "-c a.c -o out/c.o",
        "-S a.c",
        "-c a.c -o out/c.o -save-temps=cwd",
    ] {
        let [ours, theirs] = ["mcc", mcc_test_support::GCC].map(|compiler| {
            let sandbox = Sandbox::with(&[("a.c", HELLO), ("b.S", "nop\n"), ("out/other", "")]);
            sandbox.command(&format!("{compiler} -save-temps {words}")).succeeds();
            sandbox.command("ls -R").succeeds()
        });
        assert_eq!(ours, theirs, "{words}");
    }
    let sandbox = Sandbox::with(&[("hello.c", HELLO)]);
    sandbox.mcc("-save-temps hello.c -o hello").succeeds();
    for saved in ["hello.i", "hello.s", "hello.o"] {
        sandbox.mcc(saved).succeeds();
        assert_eq!(sandbox.run("a.out").succeeds(), GREETING);
    }
}

#[test]
fn comments_are_kept_on_request() {
    let source = "/* first */\n#include \"a.h\" // gone\n#define ONE 1 /* gone */\n#if 0\n/* gone */\n#endif\n\
                  int a = ONE /* two\n lines */ + 2; // end\n  /* before */ int b/**/= c;";
    let sandbox = Sandbox::with(&[("a.c", source), ("a.h", "// header\nint h; /* last */")]);
    let text = sandbox.mcc("-E -C -P a.c").succeeds().split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(
        text,
        "/* first */ // header int h; /* last */ int a = 1 /* two lines */ + 2; // end /* before */ int b /**/ = c;"
    );
    sandbox.mcc("-E -C a.c -o a.i").succeeds();
    sandbox.mcc("-c a.i").fails_with(&["a.c:9:", "`c` is not declared"]);
    sandbox.mcc("-C -c a.c").fails_with(&["`-C` needs `-E`"]);
}

#[test]
fn tiny_inline_functions_are_inlined_unless_an_option_forbids() {
    let source = "static inline int next(int x) { return x + 1; }\nint f(int x) { return 2 * next(x); }\n";
    let sandbox = Sandbox::with(&[("a.c", source)]);
    for (flags, is_called) in
        [("", false), ("-O2", false), ("-g", true), ("-fno-inline", true), ("-O2 -fno-inline", true)]
    {
        assert_eq!(sandbox.mcc(&format!("{flags} --emit=ir a.c")).succeeds().contains("call "), is_called, "{flags}");
    }
}

#[test]
fn a_newer_compilers_warning_option_stops_no_build() {
    let sandbox = Sandbox::with(&[("hello.c", HELLO)]);
    let (_, said) = sandbox.mcc("-Wenum-int-mismatch hello.c").exits(0);
    assert_contains(&said, &["warning", "unknown option `-Wenum-int-mismatch`"]);
    assert_eq!(sandbox.run("a.out").succeeds(), GREETING);
}
