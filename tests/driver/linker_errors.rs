//! What mcc's own linker says about programs and files that it cannot link.

use mcc_test_support::{Outcome, Sandbox};

const FUNCTION: &str = "int total; int count(void) { return total++; }";

#[test]
fn undefined_symbols() {
    let sandbox = Sandbox::with(&[
        ("count.c", FUNCTION),
        ("typo.c", "int cuont(void); int main(void) { return cuont(); }"),
        ("net.c", "int getaddrinfo(); int main(void) { return getaddrinfo(); }"),
    ]);
    sandbox.mcc("typo.c count.c").fails_with(&["typo.c:1:", "undefined reference to `cuont`", "did you mean `count`?"]);
    sandbox.mcc("net.c").fails_with(&["undefined reference to `getaddrinfo`", "--sysroot"]);
    sandbox.mcc("count.c").fails_with(&["undefined reference to `main`", "`-c`"]);
    sandbox.gcc("-c typo.c").succeeds();
    sandbox.command("aarch64-linux-gnu-ar rcs libtypo.a typo.o").succeeds();
    let (_, errors) = sandbox.mcc("libtypo.a").exits(1);
    assert!(errors.contains("used by `main` in `libtypo.a(typo.o)`") && !errors.contains("--sysroot"), "{errors}");
}

#[test]
fn duplicate_symbols() {
    let sandbox = Sandbox::with(&[("a.c", FUNCTION), ("b.c", FUNCTION)]);
    sandbox.mcc("a.c b.c").fails_with(&[
        "`count` is defined twice",
        "`total` is defined twice",
        "also defined in `a.c`",
        "b.c:1:",
    ]);
}

#[test]
fn files_of_the_wrong_kind() {
    let sandbox = Sandbox::with(&[("a.c", FUNCTION), ("notes.txt", "words"), ("empty.o", ""), ("folder/file", "")]);
    sandbox
        .write("ifunc.c", "static void *choose(void) { return 0; } void f(void) __attribute__((ifunc(\"choose\")));");
    sandbox.command("clang-19 --target=x86_64-linux-gnu -c a.c -o x86.o").succeeds();
    sandbox.command("clang-19 --target=arm-linux-gnueabihf -c a.c -o arm.o").succeeds();
    sandbox.clang("-flto -c a.c -o bitcode.o").succeeds();
    for words in
        ["-mbig-endian -c a.c -o big.o", "-flto -c a.c -o lto.o", "-shared -fPIC a.c -o liba.so", "-c a.c ifunc.c"]
    {
        sandbox.gcc(words).succeeds();
    }
    sandbox.command("aarch64-linux-gnu-ar rcS unindexed.a a.o").succeeds();
    for (input, expected) in [
        ("x86.o", "`x86.o` was built for x86-64"),
        ("arm.o", "built for 32-bit Arm"),
        ("big.o", "big-endian"),
        ("bitcode.o", "without `-flto`"),
        ("lto.o", "without `-flto`"),
        ("liba.so", "--sysroot"),
        ("-L. -la", "the shared library `./liba.so` needs"),
        ("ifunc.o", "--sysroot"),
        ("unindexed.a", "run `ranlib`"),
        ("notes.txt", "is not an ELF object"),
        ("empty.o", "is empty"),
        ("folder", "Is a directory"),
    ] {
        sandbox.mcc(input).fails_with(&[expected]);
    }
}

#[test]
fn references_that_cannot_work() {
    let sandbox = Sandbox::with(&[
        ("plain.c", "extern int x; int main(void) { return x; }"),
        ("thread.c", "_Thread_local int x;"),
        ("far.s", ".globl main\nmain: adr x0, far\nret\n.bss\n.zero 2000000\nfar: .zero 1\n"),
        ("odd.s", ".globl main\nmain: ldr x0, [x0, :lo12:odd]\nret\n.data\n.balign 8\n.byte 0\nodd: .xword 0\n"),
    ]);
    sandbox.gcc("-c plain.c thread.c far.s odd.s").succeeds();
    sandbox.mcc("plain.o thread.o").fails_with(&["`x`", "thread-local"]);
    sandbox.mcc("far.o").fails_with(&["far.o", "cannot reach"]);
    sandbox.mcc("odd.o").fails_with(&["odd.o", "aligned"]);
}

#[test]
fn truncated_files_are_one_line() {
    let sandbox = Sandbox::with(&[("a.c", crate::HELLO)]);
    sandbox.gcc("-c a.c").succeeds();
    sandbox.command("aarch64-linux-gnu-ar rcs a.a a.o").succeeds();
    for whole in ["a.o", "a.a"].map(|name| sandbox.read(name)) {
        for length in (10..whole.len()).step_by(97) {
            sandbox.write("cut", &whole[..length]);
            let (_, errors) = sandbox.mcc("cut").exits(1);
            assert!(
                errors.contains("truncated or damaged") && errors.trim_end().lines().count() == 1,
                "{length}: {errors}"
            );
        }
    }
}

#[test]
fn no_damage_crashes_the_linker() {
    let source =
        "_Thread_local int t = 1; __attribute__((common)) int c; int *p = &c; void _start(void) { *p = t + c; }";
    let sandbox = Sandbox::with(&[("a.c", source)]);
    sandbox.gcc("-c -fpic a.c").succeeds();
    let whole = sandbox.read("a.o");
    for offset in 0..whole.len() {
        let mut damaged = whole.clone();
        damaged[offset] ^= [0xff, 0x01, 0x04][offset % 3];
        sandbox.write("damaged.o", damaged);
        let output = sandbox.mcc("-nostdlib damaged.o -o /dev/null").output().unwrap();
        assert!(matches!(output.status.code(), Some(0 | 1)), "byte {offset}: {output:?}");
    }
}
