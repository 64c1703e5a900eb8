//! A distribution's flags protect what they say they protect.

use std::os::unix::process::ExitStatusExt;

use mcc_test_support::{Outcome, Sandbox, assert_contains};

const SIGILL: i32 = 4;
const SIGABRT: i32 = 6;
const SIGSEGV: i32 = 11;

/// Builds `source`, which must be correct without arguments. Returns the signal and the message that end it with one.
fn misbehaviour(options: &str, source: &str) -> (Option<i32>, String) {
    let sandbox = Sandbox::with(&[("a.c", source)]);
    sandbox.mcc_on_glibc(&format!("{options} a.c")).succeeds();
    sandbox.run("a.out").succeeds();
    let output = sandbox.run("a.out misbehave").output().unwrap();
    (output.status.signal(), String::from_utf8_lossy(&output.stderr).into_owned())
}

#[test]
fn fortified_functions_stop_an_overflow() {
    for call in [
        "memset(buffer, 0, 6 * count)",
        "strcpy(buffer, count > 1 ? words[1] : \"\")",
        "sprintf(buffer, \"%*d\", 6 * count, 1)",
    ] {
        let source = format!(
            "#include <stdio.h>\n#include <string.h>\nchar buffer[8];\nint main(int count, char **words) {{ {call}; }}"
        );
        let (signal, message) = misbehaviour("-O2 -D_FORTIFY_SOURCE=2", &source);
        assert_eq!(signal, Some(SIGABRT), "{call}");
        assert_contains(&message, &["buffer overflow detected"]);
    }
}

#[test]
fn the_stack_protector_sees_an_overflow() {
    let source = "static void fill(char *bytes, int size) { while (size--) bytes[size] = 1; }
                  int main(int count, char **words) { char buffer[16]; fill(buffer, count > 1 ? 64 : 16); }";
    for option in ["-fstack-protector", "-fstack-protector-strong", "-fstack-protector-all"] {
        let (signal, message) = misbehaviour(option, source);
        assert_eq!(signal, Some(SIGABRT), "{option}");
        assert_contains(&message, &["stack smashing detected"]);
    }
}

#[test]
fn the_stack_protector_keeps_other_variables_out_of_an_overflows_way() {
    let source = "struct pair { long first, second; };
        static int is_below(void *variable, void *array) { return (unsigned long)variable < (unsigned long)array; }
        int main(void) {
            char small[2]; struct { int size; char text[9]; } holder; struct { struct pair a, b, c, d, e; } large;
            { void *inner; return !(is_below(&inner, small) && is_below(&large, small) && is_below(&large, &holder)); }
        }";
    let sandbox = Sandbox::with(&[("a.c", source)]);
    for level in ["-O0", "-O2"] {
        sandbox.mcc_on_glibc(&format!("{level} -fstack-protector-strong a.c")).succeeds();
        sandbox.run("a.out").succeeds();
    }
}

#[test]
fn a_large_frame_cannot_jump_the_guard() {
    for size in ["400000", "bytes"] {
        // The thread's stack has a hole with memory below it, where an unprobed frame would land unnoticed.
        let source = format!(
            "#include <pthread.h>\n#include <sys/mman.h>
             int bytes = 400000;
             static void *jump(void *unused) {{ volatile char frame[{size}]; frame[0] = 1; return 0; }}
             int main(int count, char **words) {{
                 char *stack = mmap(0, 1 << 20, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
                 if (count > 1) mprotect(stack + (768 << 10), 64 << 10, PROT_NONE);
                 pthread_attr_t attributes; pthread_t thread;
                 pthread_attr_init(&attributes); pthread_attr_setstack(&attributes, stack, 1 << 20);
                 pthread_create(&thread, &attributes, jump, 0); pthread_join(thread, 0);
             }}"
        );
        assert_eq!(misbehaviour("", &source).0, None, "{size}");
        assert_eq!(misbehaviour("-fstack-clash-protection", &source).0, Some(SIGSEGV), "{size}");
    }
}

#[test]
fn a_replaced_return_address_is_refused() {
    // A signature has only seven bits, so one forgery in 128 passes; eight in a row do not.
    let source = "#include <stdlib.h>
        static int left = 8; static void forge(int);
        static void hijacked(void) { if (--left) forge(1); _Exit(3); }
        static void forge(int really) { if (rand() >= 0 && really) ((void **)__builtin_frame_address(0))[1] = hijacked; }
        int main(int count, char **words) { forge(count > 1); }";
    assert_eq!(misbehaviour("", source).0, None);
    assert!(matches!(misbehaviour("-mbranch-protection=standard", source).0, Some(SIGSEGV | SIGILL)));
}

#[test]
fn indirect_calls_land_only_on_pads() {
    let source = "static int target(int x) { return x - 1; } int offset = OFFSET;
        void _start(void) {
            int (*volatile call)(int) = (int (*)(int))((char *)target + offset);
            register long x0 asm(\"x0\") = call(1);
            asm volatile(\"mov x8, #93; svc #0\" : : \"r\"(x0));
        }";
    let sandbox = Sandbox::with(&[("a.c", source)]);
    // The linker turns the check on only if every object asks for it, and Debian's start files do not.
    for (offset, signal) in [(0, None), (4, Some(SIGILL))] {
        sandbox
            .mcc_on_glibc(&format!("-mbranch-protection=standard -nostdlib -static -DOFFSET={offset} a.c"))
            .succeeds();
        assert_eq!(sandbox.run("a.out").output().unwrap().status.signal(), signal);
    }
}

#[test]
fn debians_build_flags_take_effect() {
    let sandbox =
        Sandbox::with(&[("a.c", "#include <stdio.h>\nint main(int count, char **words) { printf(words[0]); }")]);
    let flags = ["CPPFLAGS", "CFLAGS", "LDFLAGS"].map(|name| {
        let mut query = sandbox.command(&format!("dpkg-buildflags --get {name}"));
        query.env("DEB_HOST_ARCH", "arm64").env("DEB_BUILD_MAINT_OPTIONS", "hardening=+all").succeeds()
    });
    let flags = flags.join(" ");
    sandbox.mcc_on_glibc(&format!("{flags} a.c")).fails_with(&["format-security"]);

    sandbox.write("a.c", "int main(void) {}");
    sandbox.mcc_on_glibc(&flags).arg(sandbox.path("a.c")).succeeds();
    assert_contains(&sandbox.command("aarch64-linux-gnu-readelf -ld a.out").succeeds(), &["GNU_RELRO", "BIND_NOW"]);
    let strings = sandbox.command("aarch64-linux-gnu-strings a.out").succeeds();
    assert!(strings.contains("a.c") && !strings.contains(sandbox.path("").file_name().unwrap().to_str().unwrap()));

    for (fill, complaint) in [
        ("memset(buffer, 1, size)", "buffer overflow detected"),
        ("for (char *volatile end = buffer; size--;) *end++ = 1", "stack smashing detected"),
    ] {
        let source = format!(
            "#include <string.h>\nint main(int count, char **words) {{
                 char buffer[16]; int size = count > 1 ? 32 : 16; {fill}; return strnlen(buffer, 16) != 16;
             }}"
        );
        let (signal, message) = misbehaviour(&flags, &source);
        assert_eq!(signal, Some(SIGABRT), "{fill}");
        assert_contains(&message, &[complaint]);
    }
}
