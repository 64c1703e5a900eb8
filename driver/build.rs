//! Links mcc so that it starts quickly: statically, at a fixed address, and with its usual functions side by side.
//! Loading, relocating and mapping it would otherwise take a fifth of a small file's time.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, io};

/// What rustc asks for as shared libraries.
const LIBRARIES: [&str; 7] = ["c", "m", "dl", "pthread", "rt", "util", "gcc_s"];
const ARCHIVES: &str = "GROUP(-l:libc.a -l:libm.a -l:libpthread.a -l:libdl.a -l:libgcc_eh.a -l:libgcc.a)";

fn setting(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=usual-code.txt");
    let is_release = setting("PROFILE") == "release";
    if !setting("TARGET").ends_with("-linux-gnu") || setting("CARGO_CFG_TARGET_FEATURE").contains("crt-static") {
        return Ok(());
    }
    let directory = PathBuf::from(setting("OUT_DIR"));
    // Fedora packages the static glibc apart, and mold takes no linker script.
    let order = is_release.then(|| function_order(&directory)).transpose()?;
    // Written so by lld, the file stays in the page cache in large pieces, which are quicker to map.
    let mapped = is_release.then(|| vec!["-Wl,--mmap-output-file".into()]);
    for arguments in [vec!["-no-pie".into()], static_link(&directory)?].into_iter().chain(order).chain(mapped) {
        if links_with(&arguments, &directory)? {
            arguments.iter().for_each(|argument| println!("cargo::rustc-link-arg-bins={argument}"));
        }
    }
    Ok(())
}

/// `-C target-feature=+crt-static` cannot be set for one program of a workspace. Instead, the linker finds scripts
/// that name the archives before it finds the shared libraries.
fn static_link(directory: &Path) -> io::Result<Vec<String>> {
    LIBRARIES.iter().try_for_each(|library| fs::write(directory.join(format!("lib{library}.so")), ARCHIVES))?;
    Ok(vec!["-no-pie".into(), "-static".into(), format!("-L{}", directory.display())])
}

fn function_order(directory: &Path) -> io::Result<Vec<String>> {
    let sections = fs::read_to_string("usual-code.txt")?;
    let script = directory.join("order.ld");
    fs::write(&script, format!("SECTIONS {{ .text.usual : {{\n{sections}}} }} INSERT BEFORE .text;"))?;
    Ok(vec![format!("-T{}", script.display())])
}

fn links_with(arguments: &[String], directory: &Path) -> io::Result<bool> {
    fs::write(directory.join("probe.rs"), "fn main() {}")?;
    let mut rustc = Command::new(setting("RUSTC"));
    rustc.current_dir(directory).args(["probe.rs", "--target", &setting("TARGET")]).stderr(Stdio::null());
    rustc.args(setting("CARGO_ENCODED_RUSTFLAGS").split_terminator('\x1f'));
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    rustc.args(arguments.iter().map(|argument| format!("-Clink-arg={argument}")));
    Ok(rustc.status()?.success())
}
