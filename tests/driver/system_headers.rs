//! The headers of glibc and of Linux compile, each alone.

use mcc_test_support::{Outcome, SYSROOT, Sandbox};

/// Writes a source for each of a Debian package's headers that is `wanted`, and returns their names.
fn write_sources(sandbox: &Sandbox, package: &str, wanted: impl Fn(&str) -> bool) -> Vec<String> {
    let files = sandbox.command(&format!("dpkg --listfiles {package}")).succeeds();
    let headers = files.lines().filter_map(|file| file.strip_prefix(SYSROOT)?.strip_prefix("/include/"));
    let write = |header: &str| {
        let source = header.replace('/', "-") + ".c";
        sandbox.write(&source, format!("#include <{header}>\ntypedef int not_empty;\n"));
        source
    };
    let sources: Vec<_> = headers.filter(|name| name.ends_with(".h") && wanted(name)).map(write).collect();
    assert!(sources.len() > 200, "{sources:?}");
    sources
}

#[test]
fn every_public_glibc_header_compiles() {
    let private = |name: &str| name.starts_with("bits/") || name.starts_with("gnu/") || name.starts_with("finclude/");
    // These two exist only to say that they are obsolete.
    let obsolete = |name: &str| ["regexp.h", "sys/elf.h"].contains(&name);
    let sandbox = Sandbox::default();
    let sources = write_sources(&sandbox, "libc6-dev-arm64-cross", |name| !private(name) && !obsolete(name));
    for options in [
        "",
        "-D_GNU_SOURCE",
        "-D_GNU_SOURCE -O2 -D_FORTIFY_SOURCE=2",
        "-std=c89 -pedantic-errors",
        "-std=c99 -pedantic-errors -D_XOPEN_SOURCE=700 -O2 -D_FORTIFY_SOURCE=2",
        "-std=c2x -pedantic-errors -O2 -D_FORTIFY_SOURCE=3",
    ] {
        sandbox.mcc_on_glibc(&format!("-c -Wall -Wextra -Werror {options}")).args(&sources).succeeds();
    }
}

#[test]
fn every_linux_header_that_gcc_compiles_alone_compiles() {
    let sandbox = Sandbox::default();
    for source in write_sources(&sandbox, "linux-libc-dev-arm64-cross", |_| true) {
        if let Err(failure) = sandbox.mcc_on_glibc("-c").arg(&source).ok() {
            assert!(sandbox.gcc("-fsyntax-only").arg(&source).ok().is_err(), "{failure}");
        }
    }
}
