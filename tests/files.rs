//! Makes a test of each C file under `tests/run`, `tests/diagnostics` and `tests/optimizer`; docs/testing.md
//! gives their format.

use std::path::{Path, PathBuf};
use std::{env, fs};

use libtest_mimic::{Arguments, Trial};
use mcc_test_support::{Outcome, Sandbox, WITH_SYSROOT, repository};
use serde_json::Value;
use walkdir::WalkDir;

fn main() {
    let trials = trials("run", check_run).chain(trials("diagnostics", check_diagnostics));
    let trials = trials.chain(self::trials("optimizer", check_optimized));
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
}

fn trials(directory: &str, check: fn(&Path, &str)) -> impl Iterator<Item = Trial> {
    let root = repository("tests");
    let paths =
        WalkDir::new(root.join(directory)).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "c")).map(move |path: PathBuf| {
        let name = path.strip_prefix(&root).unwrap().with_extension("").display().to_string();
        Trial::test(name, move || {
            flag_sets(&path).iter().for_each(|flags| check(&path, flags));
            Ok(())
        })
    })
}

/// A test may hold bytes that are not UTF-8.
fn text(path: &Path) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned()
}

/// One set for each `// flags:` line, in which a bare `--sysroot` stands for Debian's cross glibc.
fn flag_sets(path: &Path) -> Vec<String> {
    let expand = |flags: &str| {
        let words = flags.split_whitespace().map(|word| if word == "--sysroot" { WITH_SYSROOT } else { word });
        words.collect::<Vec<_>>().join(" ")
    };
    let source = text(path);
    let mut sets: Vec<&str> = source.lines().filter_map(|line| line.strip_prefix("// flags:")).collect();
    sets.extend(sets.is_empty().then_some(""));
    let extra = env::var("MCC_TEST_FLAGS").unwrap_or_default();
    sets.into_iter().map(|flags| expand(&format!("{extra} {flags}"))).collect()
}

/// The program must exit with status 0 and print exactly its `.expected` file.
fn check_run(path: &Path, flags: &str) {
    let sandbox = Sandbox::default();
    sandbox.mcc("-o program").arg(path).args(flags.split_whitespace()).arg("-lm").succeeds();
    let printed = sandbox.run("./program").succeeds();
    let expected = Some(path.with_extension("expected")).filter(|file| file.exists()).map(|file| text(&file));
    let expected = expected.unwrap_or_default();
    let difference =
        (1..).zip(printed.lines().zip(expected.lines())).find(|(_, (printed, expected))| printed != expected);
    if let Some((line, (printed, expected))) = difference {
        panic!("with flags [{flags}], line {line} of the output differs\n printed: {printed}\nexpected: {expected}");
    }
    assert_eq!(printed, expected, "output with flags [{flags}]");
}

/// The reported lines and codes must equal the file's `//! code` markers.
fn check_diagnostics(path: &Path, flags: &str) {
    let source = text(path);
    let markers = (1..).zip(source.lines()).filter_map(|(line, text)| Some((line, text.split_once("//! ")?.1)));
    let mut expected: Vec<(u64, &str)> = markers
        .flat_map(|(line, codes)| codes.split([' ', ',']).filter(|code| !code.is_empty()).map(move |code| (line, code)))
        .collect();

    let sandbox = Sandbox::default();
    let mut mcc = sandbox.mcc(&format!("-c -o /dev/null -fmax-errors=0 -fdiagnostics-format=json {flags}"));
    let output = mcc.arg(path).output().unwrap();
    let printed = String::from_utf8_lossy(&output.stderr);
    let arrays =
        printed.lines().map(|line| serde_json::from_str::<Vec<Value>>(line).unwrap_or_else(|_| panic!("{printed}")));
    let diagnostics: Vec<Value> = arrays.flatten().collect();
    let line = |diagnostic: &Value| diagnostic["locations"][0]["caret"]["line"].as_u64().unwrap_or(0);
    let mut reported: Vec<_> = diagnostics.iter().map(|entry| (line(entry), entry["code"].as_str().unwrap())).collect();

    expected.sort_unstable();
    reported.sort_unstable();
    if reported != expected {
        let missing: Vec<_> = expected.iter().filter(|marker| !reported.contains(marker)).collect();
        let messages: String = diagnostics
            .iter()
            .map(|entry| format!("{} {}: {}\n", line(entry), entry["code"], entry["message"]))
            .collect();
        let unmarked: Vec<_> = reported.iter().filter(|report| !expected.contains(report)).collect();
        panic!("with flags [{flags}]\nnot reported: {missing:?}\nnot marked: {unmarked:?}\nall reports:\n{messages}");
    }
    let has_errors = diagnostics.iter().any(|diagnostic| diagnostic["kind"] == "error");
    assert_eq!(output.status.code(), Some(has_errors.into()), "exit status with flags [{flags}]");
}

/// Each `// function: claim, ..` must hold of the optimised IR, and not of the IR as it was lowered.
fn check_optimized(path: &Path, flags: &str) {
    let ir =
        |level| Sandbox::default().mcc("--emit=ir -o -").arg(path).args(flags.split_whitespace()).arg(level).succeeds();
    let (plain, optimized, source) = (ir("-O0"), ir("-O2"), text(path));
    let expectations: Vec<_> = source.lines().filter_map(|line| line.strip_prefix("// ")?.split_once(": ")).collect();
    assert!(!expectations.is_empty(), "the file claims nothing");
    for (function, claims) in expectations {
        let (plain, optimized) = (body(&plain, function), body(&optimized, function));
        for claim in claims.split(", ") {
            assert!(holds(&optimized, claim), "not `{claim}` in {function}:\n{}", optimized.join("\n"));
        }
        assert!(!claims.split(", ").all(|claim| holds(&plain, claim)), "{function} needs no optimiser");
    }
}

fn body<'a>(ir: &'a str, function: &str) -> Vec<&'a str> {
    let mut lines = ir.lines();
    lines.find(|line| line.starts_with("define") && line.contains(&format!("@{function}("))).expect(function);
    lines.take_while(|&line| line != "}").collect()
}

/// `COUNT TEXT` or `TEXT before TEXT`.
fn holds(lines: &[&str], claim: &str) -> bool {
    if let Some((one, other)) = claim.split_once(" before ") {
        let first = |text| lines.iter().position(|line| line.contains(text));
        return first(one).is_some() && first(one) < first(other);
    }
    let (count, text) = claim.split_once(' ').unwrap();
    lines.iter().filter(|line| line.contains(text)).count() == count.parse::<usize>().unwrap()
}
