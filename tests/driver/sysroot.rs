//! `--sysroot`: glibc, shared libraries and installed linkers.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use mcc_test_support::{Outcome, SYSROOT, Sandbox, WITH_SYSROOT, assert_contains};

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
    for options in ["", "-mbranch-protection=standard -fstack-clash-protection"] {
        sandbox.mcc_on_glibc(&format!("{options} middle.c main.o -l:libstdc++.so.6")).succeeds();
        // Each lambda is two frames, and `middle` is the third.
        sandbox.run("a.out").exits(43);
    }
}

/// glibc's headers that a program may include, and that GCC compiles alone.
fn public_headers(sandbox: &Sandbox) -> Vec<String> {
    let files = sandbox.command("dpkg --listfiles libc6-dev-arm64-cross").succeeds();
    let headers = files.lines().filter_map(|file| file.strip_prefix(SYSROOT)?.strip_prefix("/include/"));
    let private = |name: &str| name.starts_with("bits/") || name.starts_with("gnu/") || name.starts_with("finclude/");
    // These two exist only to say that they are obsolete.
    let obsolete = |name: &str| ["regexp.h", "sys/elf.h"].contains(&name);
    headers.filter(|name| name.ends_with(".h") && !private(name) && !obsolete(name)).map(str::to_owned).collect()
}

#[test]
fn every_public_glibc_header_compiles() {
    let sandbox = Sandbox::default();
    let headers = public_headers(&sandbox);
    assert!(headers.len() > 200, "{headers:?}");
    let sources: Vec<_> = headers.iter().map(|header| header.replace('/', "-") + ".c").collect();
    headers.iter().zip(&sources).for_each(|(header, source)| sandbox.write(source, format!("#include <{header}>\n")));
    for options in ["", "-D_GNU_SOURCE", "-D_GNU_SOURCE -O2 -D_FORTIFY_SOURCE=2 -Wall"] {
        sandbox.mcc(&format!("{WITH_SYSROOT} -c {options}")).args(&sources).succeeds();
    }
}
