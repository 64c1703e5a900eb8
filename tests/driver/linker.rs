//! mcc's own linker, on objects from GCC and Clang as well as its own.

use mcc_test_support::{CLANG, GCC, Outcome, Sandbox, assert_contains};

/// Builds `sources` with each of `compilers`, links them with mcc, and requires each program to exit with `status`.
fn check(compilers: &[&str], sources: &[&str], status: i32) {
    for compiler in compilers {
        let sandbox = Sandbox::default();
        let names = |extension| (0..sources.len()).map(move |number| format!("{number}.{extension}"));
        names("c").zip(sources).for_each(|(name, text)| sandbox.write(name, text));
        sandbox.command(compiler).arg("-c").args(names("c")).succeeds();
        sandbox.mcc("").args(names("o")).succeeds();
        assert_eq!(sandbox.run("a.out").output().unwrap().status.code(), Some(status), "{compiler}");
    }
}

/// Each way of reaching a symbol.
fn check_every_model(sources: &[&str], status: i32) {
    let gcc = ["-fno-pie", "-fpic", "-fPIC -O2 -g", "-O2 -ffunction-sections -fdata-sections"]
        .map(|flags| format!("{GCC} {flags}"));
    let clang = ["-fPIC", "-O2 -g"].map(|flags| format!("{CLANG} {flags}"));
    check(
        &gcc.iter().chain(&clang).map(String::as_str).chain(["mcc", "mcc -fPIC"]).collect::<Vec<_>>(),
        sources,
        status,
    );
}

const DATA: [&str; 2] = [
    "char c = 1; short s = 2; int i = 3; long l = 4; __int128 q = 5; int zeros[5000];
     _Alignas(65536) int aligned = 6; const char *const texts[] = {\"ab\", \"cab\" + 1};",
    "extern char c; extern short s; extern int i, zeros[], aligned; extern long l; extern __int128 q;
     extern const char *const texts[]; int *volatile pointer = &aligned;
     int main(void) { return c + s + i + l + q + zeros[4999] + *pointer + (long)pointer % 65536 + (*texts[1] != 'a'); }",
];

#[test]
fn data_of_every_width() {
    check_every_model(&DATA, 21);
    check(&[&format!("{CLANG} -mcmodel=large -fno-pie")], &DATA, 21);
    check(&[&format!("{GCC} -mcmodel=tiny -fPIC"), &format!("{GCC} -mcmodel=tiny -fno-pie")], &DATA, 21);
}

#[test]
fn thread_local_storage() {
    let sources = [
        "_Thread_local int first = 1; _Alignas(256) _Thread_local char large[100000]; _Thread_local long last;",
        "extern _Thread_local int first; extern _Thread_local char large[]; extern _Thread_local long last;
         static _Thread_local volatile short own = 4; int plain = 8; char *volatile address;
         int main(void) { last += 2; address = large; return first + last + own + plain + large[99999] + (long)address % 256; }",
    ];
    check_every_model(&sources, 15);
    check(&[&format!("{GCC} -mtls-size=32 -ftls-model=local-exec")], &sources, 15);
}

#[test]
fn weak_and_common_symbols() {
    check_every_model(
        &[
            "__attribute__((weak)) int f(void) { return 100; } __attribute__((weak)) int g(void) { return 1; }
             __attribute__((common)) char block[1]; __attribute__((common)) int given; char after = 0;",
            "int f(void) { return 2; } __attribute__((common, aligned(64))) char block[999]; int given = 4;",
            "__attribute__((weak)) extern int absent; __attribute__((weak)) void nothing(void);
             int f(void), g(void); extern int given; extern char block[], after; char *volatile address = block;
             int main(void) {
                 for (int i = 0; i < 999; i++) address[i] = 1;
                 if (nothing) nothing();
                 return f() + g() + given + 8 * !&absent + after + (long)address % 64;
             }",
        ],
        15,
    );
}

#[test]
fn constructors_run_by_priority() {
    check_every_model(
        &[
            "void step(int); __attribute__((constructor)) static void c(void) { step(3); }
             __attribute__((constructor(1000))) static void b(void) { step(2); }
             __attribute__((destructor(200))) static void z(void) { step(7); }",
            "void _exit(int); static int last; void step(int n) { if (n != ++last || n == 7) _exit(last); }
             __attribute__((constructor(200))) static void a(void) { step(1); }
             __attribute__((destructor)) static void x(void) { step(5); }
             __attribute__((destructor(1000))) static void y(void) { step(6); }
             int main(void) { step(4); }",
        ],
        7,
    );
}

#[test]
fn symbols_that_the_linker_defines() {
    check_every_model(
        &[
            "__attribute__((section(\"table\"), used)) static int one = 1;",
            "__attribute__((section(\"table\"), used)) static int two = 2;
             extern int __start_table[], __stop_table[]; __attribute__((weak)) extern int __start_absent[];
             extern char __ehdr_start[], etext[], edata[], end[]; static char zeros[64];
             int main(void) {
                 int sum = 0;
                 for (int *p = __start_table; p < __stop_table; p++) sum += *p;
                 volatile long places[] = {(long)main, (long)etext, (long)&two, (long)edata, (long)zeros + 1, (long)end};
                 for (int i = 0; i < 5; i++) if (places[i] > places[i + 1]) return 100 + i;
                 return sum + 4 * (__ehdr_start[1] == 'E') + 8 * !__start_absent;
             }",
        ],
        15,
    );
}

#[test]
fn groups_branches_and_absolute_symbols() {
    let group = |value| {
        format!(".section .text.once,\"axG\",%progbits,once,comdat\n.globl once\nonce: add w0, w0, #{value}\nret\n")
    };
    let main = "
        .text
        .globl main
        .weak absent
        main: adrp x1, :got:far
        ldr x1, [x1, :got_lo12:far]
        lsr x0, x1, #40
        mov x9, x30
        bl absent
        mov x30, x9
        cbnz x0, second
        ret";
    let others = "
        .globl second, third, far
        .set far, 0x30000000000
        .section .text.second,\"ax\"
        second: tbnz x0, #0, third
        ret
        .section .text.third,\"ax\"
        third: b once";
    let sandbox = Sandbox::with(&[("a.s", &(group(4) + main)), ("b.s", &(group(100) + others))]);
    sandbox.gcc("-c a.s b.s").succeeds();
    sandbox.mcc("a.o b.o").succeeds();
    sandbox.run("a.out").exits(7);
}

#[test]
fn archives_give_what_is_needed_in_any_order() {
    let sandbox = Sandbox::with(&[
        ("main.c", "int ping(int), extra; int main(void) { return ping(3) + extra; }"),
        ("ping.c", "int pong(int); int ping(int n) { return n ? pong(n - 1) : 0; }"),
        ("a-member-with-a-long-name.c", "int ping(int); int pong(int n) { return ping(n) + 1; }"),
        (
            "unneeded.c",
            "extern int extra; __attribute__((constructor)) static void add(void) { extra = 10; } int unneeded;",
        ),
        ("lib/.keep", ""),
    ]);
    sandbox.gcc("-c main.c ping.c a-member-with-a-long-name.c unneeded.c").succeeds();
    for words in [
        "rcs libping.a ping.o unneeded.o",
        "rcsT lib/libthin.a a-member-with-a-long-name.o",
        "rcs libmain.a main.o",
        "rcs libempty.a",
    ] {
        sandbox.command(&format!("aarch64-linux-gnu-ar {words}")).succeeds();
    }
    for (words, status) in [
        ("-lping -lthin -lempty main.o", 3),
        ("-l:libmain.a -Wl,--start-group -lthin -lping -Wl,--end-group", 3),
        ("main.o -lping -lthin -u unneeded", 13),
        ("main.o -Wl,--whole-archive libping.a -Wl,--no-whole-archive -lthin -lmain", 13),
    ] {
        sandbox.mcc(&format!("-L. -Llib {words}")).succeeds();
        sandbox.run("a.out").exits(status);
    }
}

#[test]
fn a_programs_definitions_replace_the_runtimes() {
    let source = "int atoi(const char *text) { return 5; } long strtol(const char *, char **, int);
                  int main(void) { int (*volatile own)(const char *) = atoi; return own(\"1\") + strtol(\"2\", 0, 10); }";
    check(&["mcc", GCC], &[source], 7);
}

#[test]
fn unused_functions_and_data_are_dropped() {
    let source = "char unused_data[99999] = {1}; int unused_code(void) { return unused_data[1]; } int main(void) {}";
    let sandbox = Sandbox::with(&[("a.c", source)]);
    let symbols = |words| {
        sandbox.mcc(words).succeeds();
        sandbox.command("aarch64-linux-gnu-nm a.out").succeeds()
    };
    let kept = symbols("a.c");
    assert!(kept.contains(" T main\n") && !kept.contains("unused") && !kept.contains("printf"), "{kept}");
    assert!(sandbox.read("a.out").len() < 9999);
    assert_contains(&symbols("a.c -Wl,--no-gc-sections"), &["unused_data", "unused_code"]);
    assert_eq!(symbols("a.c -s"), "");
}

#[test]
fn debugging_information_survives() {
    let sandbox = Sandbox::with(&[
        ("a.c", "int unused(void) { return 1; }\n\nint f(void);\nint main(void) { return f(); }\n"),
        ("b.c", "\n_Thread_local int t; int f(void) { return t; }\n"),
    ]);
    for compiler in [format!("{GCC} -gdwarf-5"), format!("{GCC} -gdwarf-4"), format!("{CLANG} -g")] {
        sandbox.command(&format!("{compiler} -O1 -ffunction-sections -c a.c b.c")).succeeds();
        sandbox.mcc("a.o b.o").succeeds();
        let lines = sandbox.command("aarch64-linux-gnu-nm --line-numbers a.out").succeeds();
        let line_of =
            |name: &str| lines.lines().find(|line| line.contains(&format!(" T {name}\t"))).unwrap_or_default();
        assert!(line_of("main").ends_with("a.c:4") && line_of("f").ends_with("b.c:2"), "{compiler}: {lines}");
    }
    sandbox.mcc("a.o b.o -Wl,--strip-debug").succeeds();
    assert!(!sandbox.command("aarch64-linux-gnu-readelf -S a.out").succeeds().contains(".debug"));
}

#[test]
fn a_program_without_any_library() {
    let sandbox = Sandbox::with(&[("a.s", ".globl begin\nbegin: mov x0, #9\nmov x8, #93\nsvc #0\n")]);
    sandbox.mcc("-nostdlib a.s").fails_with(&["`_start`", "entry point"]);
    sandbox.mcc("-nostdlib -e begin a.s").succeeds();
    sandbox.run("a.out").exits(9);
}

#[test]
fn no_memory_is_both_writable_and_executable() {
    let sandbox = Sandbox::with(&[("a.c", crate::HELLO)]);
    sandbox.mcc("a.c").succeeds();
    let (segments, complaints) = sandbox.command("aarch64-linux-gnu-readelf --lint -aW a.out").exits(0);
    assert!(segments.contains("GNU_STACK") && segments.contains(" R E ") && !segments.contains(" RWE "), "{segments}");
    assert_eq!(complaints, "");
}

#[test]
fn many_objects_are_read_side_by_side_and_linked_in_order() {
    let sandbox =
        Sandbox::with(&[("main.c", "int f0(void); int f300(void) { return 0; } int main(void) { return f0() / 10; }")]);
    for number in 0..300 {
        let next = number + 1;
        sandbox.write(
            format!("{number}.c"),
            format!("int f{next}(void); int f{number}(void) {{ return f{next}() + 1; }}"),
        );
    }
    let each = |extension| (0..300).map(|number| format!("{number}.{extension} ")).collect::<String>();
    sandbox.mcc(&format!("-c {}", each("c"))).succeeds();
    for threads in [1, 3] {
        sandbox.mcc(&format!("-j{threads} main.c {} -o {threads}", each("o"))).succeeds();
    }
    assert!(std::fs::read(sandbox.path("1")).unwrap() == std::fs::read(sandbox.path("3")).unwrap());
    sandbox.run("3").exits(30);
    sandbox.mcc(&format!("-j3 main.c {} -o 7.o", each("o"))).fails_with(&["is also an input"]);
}
