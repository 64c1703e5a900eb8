//! Runs mcc, its peers and the programs that they build, each test in a directory of its own.
//!
//! Everything here panics on failure, a missing tool included, with the command and all that it printed.

pub mod programs;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use assert_cmd::Command;
use tempfile::TempDir;

pub const SYSROOT: &str = "/usr/aarch64-linux-gnu";
pub const WITH_SYSROOT: &str = "--sysroot=/usr/aarch64-linux-gnu";
pub const GCC: &str = "aarch64-linux-gnu-gcc";
pub const CLANG: &str = "clang-19 --target=aarch64-linux-gnu";

/// Ends a hang. It is far above any test's real time, even on a busy machine.
const TIMEOUT: Duration = Duration::from_secs(600);

/// A path within the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this crate is two levels down").join(path)
}

pub fn mcc_path() -> PathBuf {
    assert_cmd::cargo::cargo_bin("mcc")
}

/// A temporary directory in which commands run. Their `words` are split at white space; `.arg()` adds any other.
pub struct Sandbox(TempDir);

impl Default for Sandbox {
    fn default() -> Self {
        Self(TempDir::new().unwrap())
    }
}

impl Sandbox {
    /// A sandbox that holds these files, given by name and text.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let sandbox = Self::default();
        files.iter().for_each(|(name, text)| sandbox.write(name, text));
        sandbox
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: impl AsRef<Path>) -> Vec<u8> {
        let path = self.path(name);
        fs::read(&path).unwrap_or_else(|cause| panic!("{}: {cause}", path.display()))
    }

    #[track_caller]
    pub fn read_text(&self, name: impl AsRef<Path>) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// The sorted names at the top of the sandbox, hidden ones included.
    pub fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().display().to_string()).collect();
        names.sort();
        names
    }

    /// The first word is the program. `mcc` is the one under test.
    pub fn command(&self, words: &str) -> Command {
        let mut words = words.split_whitespace();
        let mut command = match words.next().expect("a command names a program") {
            "mcc" => Command::new(mcc_path()),
            program => Command::new(program),
        };
        command.args(words).current_dir(self.0.path()).env("TMPDIR", self.0.path()).env("LC_ALL", "C").timeout(TIMEOUT);
        command
    }

    pub fn mcc(&self, words: &str) -> Command {
        self.command(&format!("mcc {words}"))
    }

    /// mcc with glibc and an installed linker.
    pub fn mcc_on_glibc(&self, words: &str) -> Command {
        self.command(&format!("mcc {WITH_SYSROOT} {words}"))
    }

    pub fn gcc(&self, words: &str) -> Command {
        self.command(&format!("{GCC} {words}"))
    }

    pub fn clang(&self, words: &str) -> Command {
        self.command(&format!("{CLANG} {words}"))
    }

    /// Runs an AArch64 program, static or dynamic. Shared libraries may lie in the sandbox.
    pub fn run(&self, words: &str) -> Command {
        self.command(&format!("qemu-aarch64 -L {SYSROOT} -E LD_LIBRARY_PATH=. {words}"))
    }
}

/// Runs a command and checks how it ends.
pub trait Outcome {
    /// Requires this exit status, and returns standard output and standard error.
    fn exits(&mut self, status: i32) -> (String, String);

    /// Requires success, and returns standard output.
    #[track_caller]
    fn succeeds(&mut self) -> String {
        self.exits(0).0
    }

    /// Requires exit status 1, and a standard error that holds each of `expected`.
    #[track_caller]
    fn fails_with(&mut self, expected: &[&str]) {
        assert_contains(&self.exits(1).1, expected);
    }
}

impl Outcome for Command {
    #[track_caller]
    fn exits(&mut self, status: i32) -> (String, String) {
        let words: Vec<_> =
            [self.get_program()].into_iter().chain(self.get_args()).map(|word| word.display()).collect();
        let line = words.iter().map(|word| word.to_string()).collect::<Vec<_>>().join(" ");
        let output = self.output().unwrap_or_else(|cause| panic!("cannot run `{line}`: {cause}"));
        let [out, errors] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes).into_owned());
        assert!(output.status.code() == Some(status), "`{line}` ended with {}\n{out}{errors}", output.status);
        (out, errors)
    }
}

#[track_caller]
pub fn assert_contains(text: &str, expected: &[&str]) {
    for part in expected {
        assert!(text.contains(part), "expected {part:?} in:\n{text}");
    }
}
