//! Unwinders pass through mcc's frames.

use mcc_test_support::{Outcome, Sandbox, assert_contains};

const BUILDS: [&str; 3] = ["", "-O2 -fuse-ld=lld", "-O2 -mbranch-protection=standard -fstack-clash-protection"];

#[test]
fn unwinders_pass_through_our_frames() {
    let middle = "long middle(void (*call)(void), int n) { volatile char room[n + 70000]; long kept = n * 3; room[0] = 1; call(); return kept + room[0]; }";
    let main = r#"
        extern "C" { long middle(void (*)(void), int); int backtrace(void **, int); void pthread_exit(void *); void _exit(int); }
        static int depth, caught;
        struct Guard { ~Guard() { _exit(10 * caught + depth); } };
        int main() {
            static void *frames[16];
            middle([] { depth = backtrace(frames, 16); }, 1);
            depth -= backtrace(frames, 16);
            try { middle([] { throw 4; }, 2); } catch (int value) { caught = value; }
            Guard guard;
            middle([] { pthread_exit(0); }, 3);
        }"#;
    let sandbox = Sandbox::with(&[("middle.c", middle), ("main.cc", main)]);
    sandbox.clang("-c main.cc").succeeds();
    for options in BUILDS {
        sandbox.mcc_on_glibc(&format!("{options} middle.c main.o -l:libstdc++.so.6")).succeeds();
        // Each lambda is two frames, and `middle` is the third.
        sandbox.run("a.out").exits(43);
    }
}

#[test]
fn an_exception_restores_the_catchers_registers() {
    // Its values outlive the call, so it takes over the registers in which `main` keeps its own.
    let middle = "#define EACH(F) F(0) F(1) F(2) F(3) F(4) F(5) F(6) F(7) F(8) F(9)
        #define LOAD(i) long n##i = seed + i; double x##i = seed * 0.5 + i;
        #define USE(i) sink = n##i + x##i;
        volatile long seed = 1000; volatile double sink;
        void middle(void (*call)(void)) { if (!call) return; EACH(LOAD) for (;;) { call(); EACH(USE) } }";
    let main = r#"#define EACH(F) F(0) F(1) F(2) F(3) F(4) F(5) F(6) F(7)
        #define LOAD(i) long n##i = one + i; double x##i = one * 0.25 + i;
        #define WRONG(i) + (n##i != 1 + i) + (x##i != 0.25 + i)
        extern "C" void middle(void (*)());
        volatile long one = 1;
        int main() { EACH(LOAD) try { middle([] { throw 0; }); } catch (int) { return 50 EACH(WRONG); } }"#;
    let sandbox = Sandbox::with(&[("middle.c", middle), ("main.cc", main)]);
    sandbox.clang("-O2 -c main.cc").succeeds();
    for options in BUILDS {
        sandbox.mcc_on_glibc(&format!("{options} middle.c main.o -l:libstdc++.so.6")).succeeds();
        sandbox.run("a.out").exits(50);
    }
}

#[test]
fn a_thread_that_ends_early_runs_its_handlers() {
    let source = "#include <pthread.h>\n#include <unistd.h>
        static int order;
        static void note(void *digit) { order = order * 10 + (long)digit; }
        static void inner(void *cancelled) {
            pthread_cleanup_push(note, (void *)1);
            while (cancelled) pause();
            pthread_exit(0);
            pthread_cleanup_pop(0);
        }
        static void *outer(void *cancelled) {
            pthread_cleanup_push(note, (void *)2); inner(cancelled); pthread_cleanup_pop(0);
            return 0;
        }
        int main(void) {
            pthread_t thread;
            pthread_create(&thread, 0, outer, 0); pthread_join(thread, 0);
            pthread_create(&thread, 0, outer, &thread); pthread_cancel(thread); pthread_join(thread, 0);
            return order != 1212;
        }";
    let sandbox = Sandbox::with(&[("a.c", source)]);
    for options in BUILDS.into_iter().chain(["-static", "-fexceptions", "-fexceptions -O2 -static"]) {
        sandbox.mcc_on_glibc(&format!("{options} -pthread a.c")).succeeds();
        sandbox.run("a.out").succeeds();
    }
}

#[test]
fn an_exception_runs_the_cleanups_that_are_in_scope() {
    let middle = r#"#include <stdio.h>
        void maybe_throw(void);
        static void note(int *value) { printf(" %d", *value); }
        static void risky(int *value) { note(value), maybe_throw(); }
        #define NOTED(name, value) int name __attribute__((cleanup(note))) = (maybe_throw(), value)
        static inline __attribute__((always_inline)) void inlined(void) { maybe_throw(); }
        static inline __attribute__((always_inline)) void holds(void) { NOTED(own, 20); inlined(); }
        __attribute__((unused)) static void unused(void) { NOTED(own, 30); }
        int middle(int n) {
            _Alignas(64) volatile char aligned[70000];
            NOTED(outer, n);
            for (int i = 0; i < 2; i++) {
                char room[n + i];
                NOTED(inner, 10 + sizeof room);
                if (__builtin_expect(i, 0)) { holds(); break; }
                inlined(), outer++;
            }
            NOTED(a, 1); NOTED(b, 2); NOTED(c, 3); NOTED(d, 4); NOTED(e, 5); NOTED(f, 6); NOTED(g, 7); NOTED(h, 8);
            int last __attribute__((cleanup(risky))) = aligned[0] = 9;
            return outer;
        }"#;
    let main = r#"extern "C" { int middle(int); int printf(const char *, ...); void maybe_throw(); }
        static int countdown;
        void maybe_throw() { if (countdown-- == 0) throw 7; }
        int main() {
            for (int calls = 0; calls < 17; calls++) {
                countdown = calls;
                try { printf(" returned %d\n", middle(40)); } catch (int value) { printf(" caught %d\n", value); }
            }
        }"#;
    let sandbox = Sandbox::with(&[("middle.c", middle), ("main.cc", main)]);
    sandbox.clang("-O2 -c main.cc").succeeds();
    sandbox.gcc("-fexceptions middle.c main.o -l:libstdc++.so.6").succeeds();
    let expected = sandbox.run("a.out").succeeds();
    assert_contains(&expected, &[" 20 51 41 caught 7", "returned 41"]);
    sandbox.mcc("-fexceptions -S middle.c").succeeds();
    sandbox.mcc_on_glibc("-fexceptions -shared -fPIC middle.c -o libmiddle.so").succeeds();
    let others = ["-g -ffunction-sections -Wl,--gc-sections", "-Os -fstack-protector-all -no-pie"];
    let builds = BUILDS.into_iter().chain(others).map(|options| format!("{options} middle.c"));
    for words in builds.chain(["middle.s".into(), "-L. -lmiddle".into()]) {
        sandbox.mcc_on_glibc(&format!("-fexceptions main.o {words} -l:libstdc++.so.6")).succeeds();
        assert_eq!(sandbox.run("a.out").succeeds(), expected, "{words}");
    }
}

#[test]
fn a_signal_unwinds_from_paths_with_and_without_a_frame() {
    let source = "#include <execinfo.h>\n#include <setjmp.h>\n#include <signal.h>
        static sigjmp_buf back;
        static void *frames[16];
        static int depth;
        static void handle(int signal) { depth = backtrace(frames, 16); siglongjmp(back, 1); }
        __attribute__((noinline)) long step(long n) { return n + depth; }
        __attribute__((noinline)) long wrapped(volatile long **p, long way) {
            long sum = *p[0];
            if (way == 3) return sum * *p[1];
            if (way < 2) { sum += step(way); sum ^= step(sum); sum += *p[2]; sum -= step(way); }
            return sum ^ *p[3] ^ way;
        }
        int main(void) {
            static long word, cases[][2] = {{0, 0}, {1, 3}, {2, 0}, {3, 0}, {3, 2}};
            static void *caller;
            static int number, first_depth;
            signal(SIGSEGV, handle);
            for (; number < 5; number++) {
                volatile long *p[] = {&word, &word, &word, &word};
                p[cases[number][0]] = 0;
                if (!sigsetjmp(back, 1)) return 1 + !wrapped(p, cases[number][1]);
                // The handler, the kernel's return from it and `wrapped` come first.
                if (!number) caller = frames[3], first_depth = depth;
                if (depth < 5 || depth != first_depth || frames[3] != caller) return 10 + number;
            }
        }";
    let sandbox = Sandbox::with(&[("a.c", source)]);
    for options in BUILDS {
        sandbox.mcc_on_glibc(&format!("{options} a.c")).succeeds();
        sandbox.run("a.out").succeeds();
    }
}
