//! Our own test programs with a few tokens changed at random: whatever comes of it, mcc must not fail inside.

use std::{env, fs};

use fastrand::Rng;
use mcc_test_support::{Sandbox, repository};
use walkdir::WalkDir;

/// `MCC_MUTANTS` sets another number.
const MUTANTS: u64 = 200;
/// Longer programs would make the test slow.
const LONGEST: u64 = 6000;
const OPTIONS: [&str; 4] = ["-Wall -Wextra", "-O2", "-g -fsanitize=undefined", "-std=gnu89 -S"];

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Word,
    Blank,
    Punctuation,
}

fn class(byte: u8) -> Class {
    match byte {
        _ if byte.is_ascii_alphanumeric() || byte == b'_' => Class::Word,
        _ if byte.is_ascii_whitespace() => Class::Blank,
        _ => Class::Punctuation,
    }
}

fn mutate(source: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut tokens: Vec<&[u8]> =
        source.chunk_by(|&one, &next| class(one) == class(next) && class(one) != Class::Punctuation).collect();
    let places = |wanted: Class| (0..tokens.len()).filter(|&place| class(tokens[place][0]) == wanted).collect();
    let [words, punctuation]: [Vec<usize>; 2] = [Class::Word, Class::Punctuation].map(places);
    for _ in 0..rng.u32(1..4) {
        // A word in place of a word often leaves a valid program, which then reaches the later stages.
        let places = if rng.u32(..3) > 0 { &words } else { &punctuation };
        let [one, other] = [(); 2].map(|()| places[rng.usize(..places.len())]);
        match rng.u32(..5) {
            0 => tokens[one] = b"",
            1 => tokens.swap(one, other),
            _ => tokens[one] = tokens[other],
        }
    }
    tokens.concat()
}

/// Builds mutants of the C files under `directory`, and returns how many are still valid programs.
fn build_mutants(directory: &str) -> usize {
    let entries = WalkDir::new(repository(directory)).sort_by_file_name().into_iter().map(Result::unwrap);
    let paths: Vec<_> = entries
        .filter(|entry| entry.path().extension().is_some_and(|extension| extension == "c"))
        .filter(|entry| entry.metadata().unwrap().len() <= LONGEST)
        .map(|entry| entry.into_path())
        .collect();
    let sandbox = Sandbox::default();
    let builds = |&seed: &u64| {
        let mut rng = Rng::with_seed(seed);
        let (path, options) = (rng.choice(&paths).unwrap(), rng.choice(OPTIONS).unwrap());
        let mutant = mutate(&fs::read(path).unwrap(), &mut rng);
        sandbox.write("mutant.c", &mutant);
        let mut mcc = sandbox.mcc(&format!("{options} mutant.c -o /dev/null -I"));
        let output = mcc.arg(path.parent().unwrap()).output().unwrap();
        let [mutant, errors] = [&mutant, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        assert!(matches!(output.status.code(), Some(0 | 1)), "seed {seed}, {options}:\n{mutant}\n{errors}");
        output.status.success()
    };
    (0..env::var("MCC_MUTANTS").map_or(MUTANTS, |count| count.parse().unwrap())).filter(builds).count()
}

#[test]
fn of_valid_programs() {
    assert!(build_mutants("tests/run") > 0, "no mutant reached the linker");
}

#[test]
fn of_programs_with_mistakes() {
    build_mutants("tests/diagnostics");
}
