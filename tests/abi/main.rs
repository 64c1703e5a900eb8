//! Tests the calling convention against GCC and Clang: a compiler that is wrong on both sides of a call agrees with
//! itself.

mod calls;
mod report;
mod signatures;
mod types;

use std::fs;
use std::ops::Range;

use mcc_test_support::{Outcome, Sandbox, assert_contains, repository};

use calls::Signature;
use types::{Peer, TypePool};

const RECORDS_PER_SEED: usize = 50;
const SIGNATURES_PER_SEED: usize = 100;
const LEVELS: [&str; 2] = ["-O0", "-O2"];
const SUPPORT: (&str, &str) = ("support.h", include_str!("support.h"));

/// Builds `caller.c` and `callee.c` with mcc and with `peer`, and returns what they print, linked both ways round.
fn run_mixed(sandbox: &Sandbox, peer: Peer, level: &str) -> [String; 2] {
    for half in ["caller", "callee"] {
        sandbox.mcc(&format!("-w {level} -c {half}.c -o our-{half}.o")).succeeds();
        let words = format!("-w -c {half}.c -o their-{half}.o");
        match peer {
            Peer::Gcc => sandbox.gcc(&words).succeeds(),
            // Clang's default selector at -O0 misplaces some stack arguments (docs/abi.md).
            Peer::Clang => sandbox.clang(&words).arg("-fno-global-isel").succeeds(),
        };
    }
    ["our-caller.o their-callee.o", "their-caller.o our-callee.o"].map(|objects| {
        sandbox.gcc(&format!("-static {objects} -o program")).succeeds();
        sandbox.run("./program").succeeds()
    })
}

fn random_signatures(peer: Peer, seeds: Range<u64>) {
    for seed in seeds {
        let [caller, callee] = calls::program(TypePool::new(seed, peer, RECORDS_PER_SEED), SIGNATURES_PER_SEED);
        // A failure's lines refer to these copies.
        let kept = format!("{}/abi-seed-{seed}", env!("CARGO_TARGET_TMPDIR"));
        println!("sources in {kept}");
        fs::create_dir_all(&kept).unwrap();
        let files = [("caller.c", caller.as_str()), ("callee.c", &callee), SUPPORT];
        files.iter().for_each(|(name, text)| fs::write(format!("{kept}/{name}"), text).unwrap());
        for level in LEVELS {
            run_mixed(&Sandbox::with(&files), peer, level);
        }
        fs::remove_dir_all(kept).unwrap();
    }
}

#[test]
fn random_signatures_with_gcc() {
    random_signatures(Peer::Gcc, 0..2);
}

#[test]
fn random_signatures_with_clang() {
    random_signatures(Peer::Clang, 2..4);
}

#[test]
#[ignore = "takes minutes"]
fn ten_thousand_signatures_with_gcc() {
    random_signatures(Peer::Gcc, 100..200);
}

#[test]
#[ignore = "takes minutes"]
fn ten_thousand_signatures_with_clang() {
    random_signatures(Peer::Clang, 200..300);
}

/// The programs of `tests/run/abi` that can be built as a caller and a callee.
#[test]
fn two_part_programs_mix_with_gcc() {
    let mut count = 0;
    for entry in fs::read_dir(repository("tests/run/abi")).unwrap() {
        let path = entry.unwrap().path();
        let source = fs::read_to_string(&path).unwrap();
        if source.contains("ONLY_CALLER") {
            let [caller, callee] = ["CALLER", "CALLEE"].map(|half| format!("#define ONLY_{half}\n{source}"));
            let expected = fs::read_to_string(path.with_extension("expected")).unwrap();
            let sandbox = Sandbox::with(&[("caller.c", &caller), ("callee.c", &callee)]);
            for printed in LEVELS.into_iter().flat_map(|level| run_mixed(&sandbox, Peer::Gcc, level)) {
                assert_eq!(printed, expected, "{}", path.display());
            }
            count += 1;
        }
    }
    assert_ne!(count, 0);
}

#[test]
fn report_says_where_gcc_puts_things() {
    for seed in 4..6 {
        let mut pool = TypePool::new(seed, Peer::Gcc, RECORDS_PER_SEED);
        let signatures: Vec<_> = (0..SIGNATURES_PER_SEED).map(|index| Signature::new(&mut pool, index)).collect();
        let header = report::header(&pool, &signatures);
        let sandbox = Sandbox::with(&[("header.h", &header), ("probe.h", include_str!("probe.h")), SUPPORT]);
        let report = sandbox.mcc("-w --emit=abi header.h").succeeds();
        sandbox.write("check.c", report::program(&pool, &signatures, &report));
        sandbox.gcc("-w -static check.c -o check").succeeds();
        sandbox.run("./check").succeeds();
    }
}

#[test]
fn report_is_as_documented() {
    let page = fs::read_to_string(repository("docs/abi.md")).unwrap();
    let block = |language| page.split_once(language).unwrap().1.split_once("```").unwrap().0;
    let report = Sandbox::with(&[("shapes.h", block("```c\n"))]).mcc("--emit=abi shapes.h").succeeds();
    assert_eq!(report.trim_end(), block("```text\n").trim_end());
}

#[test]
fn signatures_are_clangs() {
    let sandbox = Sandbox::with(&[("signatures.c", include_str!("signatures.c"))]);
    let ours = signatures::signatures(&sandbox.mcc("--emit=ir signatures.c").succeeds());
    let mut expected = signatures::signatures(&sandbox.clang("-S -emit-llvm -o - signatures.c").succeeds());
    assert!(expected.len() > 150, "Clang's signatures were not understood");
    for (name, (result, _)) in expected.clone() {
        if result.starts_with('%') {
            let argument = &expected[&name.replace("give_", "take_")].1;
            expected.get_mut(&name).unwrap().0 = signatures::homogeneous_result(argument);
        }
    }
    // Clang omits `struct { int : 8; }`. AAPCS64 passes it like any other composite.
    expected.insert("take_only_unnamed".into(), ("void".into(), "i64".into()));
    expected.insert("give_only_unnamed".into(), ("i32".into(), String::new()));
    for (name, signature) in &expected {
        assert_eq!(ours.get(name), Some(signature), "{name}");
    }
}

#[test]
fn ir_shows_extension_and_definedness() {
    let source = "short g(signed char, _Bool); unsigned char f(short a, int *p) { return g(a, p); }";
    assert_contains(
        &Sandbox::with(&[("narrow.c", source)]).mcc("--emit=ir narrow.c").succeeds(),
        &[
            "define zeroext i8 @f(i16 noundef signext $",
            "declare signext i16 @g(i8 noundef signext, i1 noundef zeroext)",
        ],
    );
}
