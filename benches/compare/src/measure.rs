//! Takes the measurements: wall time, peak memory, code size and executed instructions.

use std::ffi::OsString;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use mcc_test_support::programs::Program;
use mcc_test_support::{Outcome, Sandbox, mcc_path, repository};

/// Each set of commands repeats for this long, and runs at least once.
pub const TIMING: Duration = Duration::from_secs(2);

/// A command line. `mcc` is the one that `scripts/bench` has just built.
pub fn words(line: &str) -> Vec<OsString> {
    line.split_whitespace().map(|word| if word == "mcc" { mcc_path().into() } else { word.into() }).collect()
}

/// One `-c` command for each source of `program`. The objects are `0.o`, `1.o` and so on.
pub fn compilations(compiler: &str, program: &Program) -> Vec<Vec<OsString>> {
    let command = |(number, source)| {
        let start = words(&format!("{compiler} -c -o {number}.o")).into_iter();
        start.chain(program.flags().into_iter().map(OsString::from)).chain([OsString::from(source)]).collect()
    };
    program.sources().into_iter().enumerate().map(command).collect()
}

/// In seconds, the sum of each command's least wall time, which other work on the machine disturbs least.
pub fn least_time(sandbox: &Sandbox, commands: &[Vec<OsString>]) -> f64 {
    least_time_within(TIMING, sandbox, commands)
}

pub fn least_time_within(timing: Duration, sandbox: &Sandbox, commands: &[Vec<OsString>]) -> f64 {
    let mut least = vec![Duration::MAX; commands.len()];
    let start = Instant::now();
    while start.elapsed() < timing {
        for (words, least) in commands.iter().zip(&mut least) {
            let mut command = Command::new(&words[0]);
            command.args(&words[1..]).current_dir(sandbox.path("")).stdout(Stdio::null()).stderr(Stdio::null());
            let start = Instant::now();
            assert!(command.status().unwrap().success(), "{command:?} failed");
            *least = start.elapsed().min(*least);
        }
    }
    least.iter().sum::<Duration>().as_secs_f64()
}

fn last_number(text: &str) -> f64 {
    text.split_whitespace().last().and_then(|word| word.parse().ok()).unwrap_or_else(|| panic!("no figure in {text}"))
}

/// In bytes, the largest resident size that any of the commands reaches.
pub fn peak_memory(sandbox: &Sandbox, commands: &[Vec<OsString>]) -> f64 {
    let kibibytes = |words| last_number(&sandbox.command("/usr/bin/time -f %M").args(words).exits(0).1);
    commands.iter().map(kibibytes).fold(0.0, f64::max) * 1024.0
}

/// In bytes, the machine code of the objects.
pub fn code_size(sandbox: &Sandbox, objects: &[String]) -> f64 {
    let sections = sandbox.command("aarch64-linux-gnu-size -A").args(objects).succeeds();
    let code = sections.lines().filter(|line| line.starts_with(".text"));
    code.map(|line| last_number(line.split_whitespace().nth(1).unwrap())).sum()
}

/// Counts the instructions that programs execute under qemu.
pub struct Counter(Sandbox);

impl Counter {
    pub fn build() -> Self {
        let sandbox = Sandbox::default();
        let banner = sandbox.command("qemu-aarch64 --version").succeeds();
        let major = last_number(banner.split('.').next().unwrap());
        let version = if major < 9.0 { 1 } else { 2 };
        let mut cc = sandbox.command(&format!("cc -shared -fPIC -O2 -DVERSION={version} -o count.so"));
        cc.arg(repository("benches/compare/count.c")).succeeds();
        Self(sandbox)
    }

    /// Links `objects` statically with `linker` and runs them. The output must be right.
    pub fn executed(&self, sandbox: &Sandbox, linker: &str, objects: &[String], program: &Program) -> f64 {
        sandbox.command(linker).args(objects).args(["-static", "-lm", "-o", "program"]).succeeds();
        let (printed, count) = self.run(sandbox, "program");
        assert_eq!(printed, program.expected_output(), "the output of {}", program.name);
        count
    }

    /// Runs a static program. Returns its output and its count.
    pub fn run(&self, sandbox: &Sandbox, line: &str) -> (String, f64) {
        let mut qemu = sandbox.command("qemu-aarch64 -plugin");
        let (printed, count) = qemu.arg(self.0.path("count.so")).args(line.split_whitespace()).exits(0);
        (printed, last_number(&count))
    }
}
