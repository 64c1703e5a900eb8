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
