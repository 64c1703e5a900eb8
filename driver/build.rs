//! Links mcc statically and at a fixed address: loading and relocating would take a seventh of a small file's time.
//!
//! `-C target-feature=+crt-static` does this, but cannot be set for one program of a workspace.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

/// What rustc asks for as shared libraries.
const LIBRARIES: [&str; 7] = ["c", "m", "dl", "pthread", "rt", "util", "gcc_s"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let setting = |name| env::var(format!("CARGO_CFG_TARGET_{name}")).unwrap_or_default();
    if setting("OS") != "linux" || setting("ENV") != "gnu" || setting("FEATURE").contains("crt-static") {
        return Ok(());
    }
    println!("cargo::rustc-link-arg-bins=-no-pie");
    // Fedora packages the static glibc apart.
    let linker = env::var("RUSTC_LINKER").unwrap_or("cc".into());
    let found = Command::new(linker).arg("-print-file-name=libc.a").output()?.stdout;
    if !Path::new(String::from_utf8_lossy(&found).trim_end()).is_absolute() {
        return Ok(());
    }
    // The linker finds these scripts before the shared libraries.
    let scripts = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    for library in LIBRARIES {
        let archives = "GROUP(-l:libc.a -l:libm.a -l:libpthread.a -l:libdl.a -l:libgcc_eh.a -l:libgcc.a)";
        fs::write(scripts.join(format!("lib{library}.so")), archives)?;
    }
    println!("cargo::rustc-link-arg-bins=-static");
    println!("cargo::rustc-link-arg-bins=-L{}", scripts.display());
    Ok(())
}
