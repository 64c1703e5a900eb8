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
    if !setting("TARGET").ends_with("-linux-gnu") || setting("CARGO_CFG_TARGET_FEATURE").contains("crt-static") {
        return Ok(());
    }
    let directory = PathBuf::from(setting("OUT_DIR"));
    link_with(&["-no-pie".into()], &directory)?;
    link_with(&static_link(&directory)?, &directory)?;
    if setting("PROFILE") == "release" {
        if link_with(&code_order(&directory)?, &directory)? {
            println!("cargo::rustc-cfg=usual_code");
        }
        // Written so by lld, the file stays in the page cache in large pieces, which are quicker to map.
        link_with(&["-Wl,--mmap-output-file".into()], &directory)?;
    }
    Ok(())
}

/// `-C target-feature=+crt-static` cannot be set for one program of a workspace. Instead, the linker finds scripts
/// that name the archives before it finds the shared libraries.
fn static_link(directory: &Path) -> io::Result<Vec<String>> {
    LIBRARIES.iter().try_for_each(|library| fs::write(directory.join(format!("lib{library}.so")), ARCHIVES))?;
    Ok(vec!["-no-pie".into(), "-static".into(), format!("-L{}", directory.display())])
}

fn code_order(directory: &Path) -> io::Result<Vec<String>> {
    let contents = format!("mcc_usual_start = .; {} mcc_usual_end = .;", fs::read_to_string("usual-code.txt")?);
    let script = directory.join("order.ld");
    fs::write(&script, format!("SECTIONS {{ .text.usual : {{ {contents} }} }} INSERT BEFORE .text;"))?;
    Ok(vec![format!("-T{}", script.display())])
}

/// Says whether the linker takes them. Fedora packages the static glibc apart, and mold takes no linker script.
fn link_with(arguments: &[String], directory: &Path) -> io::Result<bool> {
    fs::write(directory.join("probe.rs"), "fn main() {}")?;
    let mut rustc = Command::new(setting("RUSTC"));
    rustc.current_dir(directory).args(["probe.rs", "--target", &setting("TARGET")]).stderr(Stdio::null());
    rustc.args(setting("CARGO_ENCODED_RUSTFLAGS").split_terminator('\x1f'));
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    rustc.args(arguments.iter().map(|argument| format!("-Clink-arg={argument}")));
    let is_taken = rustc.status()?.success();
    arguments.iter().filter(|_| is_taken).for_each(|argument| println!("cargo::rustc-link-arg-bins={argument}"));
    Ok(is_taken)
}
