//! `--sysroot`: glibc, shared libraries and installed linkers.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use mcc_test_support::{Outcome, SYSROOT, Sandbox, assert_contains};

use crate::{GREETING, HELLO};

#[test]
fn each_kind_of_executable_with_each_linker() {
    let sandbox = Sandbox::with(&[("hello.c", HELLO)]);
    for linker in ["", "-fuse-ld=bfd", "-fuse-ld=lld"] {
        for (option, kind, dynamic) in
            [("", "DYN", true), ("-no-pie", "EXEC", true), ("-static", "EXEC", false), ("-static-pie", "DYN", false)]
        {
            assert_eq!(sandbox.mcc_on_glibc(&format!("hello.c {linker} {option}")).exits(0).1, "");
            assert_eq!(sandbox.run("a.out").succeeds(), GREETING);
            let headers = sandbox.command("aarch64-linux-gnu-readelf -lW -p .comment a.out").succeeds();
            assert_contains(&headers, &[&format!("Elf file type is {kind}")]);
            assert_eq!((headers.contains("INTERP"), headers.contains("LLD")), (dynamic, linker.ends_with("lld")));
            assert!(!headers.contains(" RWE "), "{headers}");
        }
    }
}

#[test]
fn an_ordinary_root_serves_too() {
    let sandbox = Sandbox::with(&[("hello.c", HELLO)]);
    for (root, headers, libraries) in [
        ("debian", "usr/include/aarch64-linux-gnu", "usr/lib/aarch64-linux-gnu"),
        ("fedora", "usr/include", "usr/lib64"),
    ] {
        let [headers, directory] = [headers, libraries].map(|directory| sandbox.path(root).join(directory));
        fs::create_dir_all(headers.parent().unwrap()).unwrap();
        symlink(Path::new(SYSROOT).join("include"), headers).unwrap();
        fs::create_dir_all(&directory).unwrap();
        for name in
            ["Scrt1.o", "crti.o", "crtn.o", "libc.so.6", "libgcc_s.so.1", "libc_nonshared.a", "ld-linux-aarch64.so.1"]
        {
            fs::copy(Path::new(SYSROOT).join("lib").join(name), directory.join(name)).unwrap();
        }
        // As on a real system, the script's paths are absolute, and lead nowhere on the host.
        let script = fs::read_to_string(format!("{SYSROOT}/lib/libc.so")).unwrap();
        fs::write(directory.join("libc.so"), script.replace(&format!("{SYSROOT}/lib"), &format!("/{libraries}")))
            .unwrap();
        for linker in ["bfd", "lld"] {
            sandbox.mcc(&format!("--sysroot {root} -fuse-ld={linker} hello.c")).succeeds();
            assert_eq!(sandbox.run("a.out").succeeds(), GREETING);
        }
    }
}

#[test]
fn what_is_missing_is_named_with_its_package() {
    let sandbox = Sandbox::with(&[("hello.c", HELLO), ("empty.i", "")]);
    sandbox.mcc("--sysroot=absent hello.c").fails_with(&["`absent` holds no glibc", "libc6-dev-arm64-cross"]);
    sandbox.mcc_on_glibc("hello.c").env("PATH", "").fails_with(&["cannot find a linker", "binutils-aarch64-linux-gnu"]);
    sandbox.mcc_on_glibc("hello.c -fuse-ld=lld").env("PATH", "").fails_with(&["package `lld`"]);
    sandbox.mcc("--sysroot=absent -c empty.i").succeeds();
}

#[test]
fn a_shared_library_serves_gccs_program() {
    let library = "#define API __attribute__((visibility(\"default\")))
        API _Thread_local int shared = 1; static _Thread_local int own = 2; API int copied = 4;
        API int replaced(void) { return 100; } int hidden(void) { return 16; }
        API int sum(void) { return shared + own++ + copied + replaced() + hidden(); }";
    let main = "#include <pthread.h>
        extern _Thread_local int shared; extern int copied; int sum(void); int replaced(void) { return 8; }
        static void *other(void *result) { *(int *)result = sum(); return 0; }
        int main(void) {
            pthread_t thread; int theirs;
            shared += 32; copied += 64;
            int mine = sum();
            pthread_create(&thread, 0, other, &theirs); pthread_join(thread, 0);
            return mine == 127 && theirs == 95 ? 0 : mine;
        }";
    let sandbox = Sandbox::with(&[("library.c", library), ("main.c", main)]);
    for linker in ["bfd", "lld"] {
        let options = "-shared -fPIC -fvisibility=hidden -Wl,-soname,libsum.so -Xlinker --no-undefined";
        sandbox.mcc_on_glibc(&format!("{options} -fuse-ld={linker} library.c -o libsum.so")).succeeds();
        let exports = sandbox.command("aarch64-linux-gnu-nm -D libsum.so").succeeds();
        assert!(exports.contains(" T sum\n") && !exports.contains("hidden"), "{exports}");
        for mut compiler in [sandbox.gcc(""), sandbox.gcc("-fno-pie -no-pie"), sandbox.mcc_on_glibc("")] {
            compiler.args(["-pthread", "main.c", "-L.", "-lsum"]).succeeds();
            sandbox.run("a.out").succeeds();
        }
    }
}

#[test]
fn a_plugin_reaches_its_host_with_rdynamic() {
    let host = "#include <dlfcn.h>\nint answer = 42;
        int main(void) { void *plugin = dlopen(\"./plugin.so\", RTLD_NOW); return plugin ? ((int (*)(void))dlsym(plugin, \"ask\"))() : 1; }";
    let sandbox =
        Sandbox::with(&[("host.c", host), ("plugin.c", "extern int answer; int ask(void) { return answer; }")]);
    sandbox.mcc_on_glibc("-shared -fpic plugin.c -o plugin.so").succeeds();
    for (option, status) in [("", 1), ("-rdynamic", 42)] {
        sandbox.mcc_on_glibc(&format!("host.c -ldl {option}")).succeeds();
        sandbox.run("a.out").exits(status);
    }
}

#[test]
fn freestanding_programs_and_partial_links() {
    let start = "#include <stdint.h>\nint32_t value(void);
        void _start(void) { register long x0 asm(\"x0\") = value(); asm volatile(\"mov x8, #93; svc #0\" : : \"r\"(x0)); }";
    let sandbox = Sandbox::with(&[("start.c", start), ("value.c", "int value(void) { return 5; }")]);
    sandbox.mcc_on_glibc("-ffreestanding -r start.c value.c -o both.o").succeeds();
    sandbox.mcc_on_glibc("-nostdlib -static both.o").succeeds();
    sandbox.run("a.out").exits(5);
}

#[test]
fn a_long_command_line_reaches_the_linker() {
    let sandbox = Sandbox::with(&[("hello.c", HELLO), ("words", &"-Wl,--as-needed\n".repeat(300_000))]);
    sandbox.mcc_on_glibc("@words hello.c -o").arg("it's \"out\"").succeeds();
    assert_eq!(sandbox.run("").arg("it's \"out\"").succeeds(), GREETING);
}

#[test]
fn every_tls_model_gives_each_thread_its_own_variables() {
    let variables =
        "extern __thread int host MODEL; __thread long seeded MODEL = 5; static __thread char zeroed[5000] MODEL;
        static _Thread_local _Alignas(64) short aligned MODEL = 7;
        long step(void) { return (long)&aligned % 64 + host++ + seeded++ + zeroed[4999]++ + aligned++; }";
    let main = "#include <pthread.h>
        __thread int host = 100; long step(void);
        static void *twice(void *unused) { return (void *)(step() == 112 && step() == 116 && host == 102 ? 0L : 1L); }
        int main(void) {
            pthread_t thread; void *theirs, *mine = twice(0);
            pthread_create(&thread, 0, twice, 0); pthread_join(thread, &theirs);
            return mine || theirs;
        }";
    let sandbox = Sandbox::with(&[("variables.c", variables), ("main.c", main)]);
    for model in ["global-dynamic", "initial-exec", "local-exec"] {
        let attribute = format!("-DMODEL=__attribute__((tls_model(\"{model}\")))");
        for options in ["-fuse-ld=bfd", "-fuse-ld=lld -O2"] {
            // In an executable, the linker rewrites the slower models' instructions.
            for kind in ["-fPIC", "-fPIC -static", "-fno-pie -no-pie"] {
                sandbox.mcc_on_glibc(&format!("{options} {attribute} {kind} main.c variables.c")).succeeds();
                sandbox.run("a.out").succeeds();
            }
            if model != "local-exec" {
                sandbox.mcc_on_glibc(&format!("{options} {attribute} -shared -fPIC variables.c -o libv.so")).succeeds();
                sandbox.mcc_on_glibc(&format!("{options} main.c -L. -lv")).succeeds();
                sandbox.run("a.out").succeeds();
            }
        }
    }
}

#[test]
fn a_plugins_first_use_of_tls_keeps_its_registers() {
    // Too large for the loader's spare room, so the first access allocates.
    let plugin = "static __thread double large[100000] = {1};
        double mix(double a, double b, long c, long d) { double e = a * b; long f = c * d; return large[0] + e + f + a + d; }";
    let host = "#include <dlfcn.h>
        int main(void) {
            double (*mix)(double, double, long, long) = dlsym(dlopen(\"./plugin.so\", RTLD_LAZY), \"mix\");
            return mix(2, 3, 4, 5);
        }";
    let sandbox = Sandbox::with(&[("plugin.c", plugin), ("host.c", host)]);
    sandbox.mcc_on_glibc("host.c").succeeds();
    for level in ["-O0", "-O2"] {
        sandbox.mcc_on_glibc(&format!("{level} -shared -fPIC plugin.c -o plugin.so")).succeeds();
        sandbox.run("a.out").exits(34);
    }
}

#[test]
fn an_unusable_object_is_named_after_the_linker_has_failed() {
    let sandbox = Sandbox::with(&[("hello.c", HELLO), ("other.c", "int other;")]);
    sandbox.command("clang-19 --target=x86_64-linux-gnu -c other.c").succeeds();
    sandbox.mcc_on_glibc("hello.c other.o").fails_with(&["`other.o` was built for x86-64"]);
    sandbox.mcc("-c hello.c").succeeds();
    sandbox.write("short.o", &sandbox.read("hello.o")[..200]);
    sandbox.mcc_on_glibc("short.o").fails_with(&["`short.o` is truncated"]);
}
