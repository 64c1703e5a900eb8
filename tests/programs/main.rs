//! Real programs and Csmith's random programs, built and run.

use std::path::PathBuf;

use mcc_test_support::programs::{BZIP2, LUA, OTHERS, Program, SQLITE, ZLIB};
use mcc_test_support::{GCC, Outcome, Sandbox};

/// Compiles the program and its driver with `compiler`, and returns the objects.
fn objects(sandbox: &Sandbox, program: &Program, compiler: &str) -> Vec<PathBuf> {
    sandbox.command(compiler).args(program.flags()).arg("-c").args(program.sources()).succeeds();
    sandbox.command(compiler).args(program.flags()).arg(program.driver()).args(["-c", "-o", "driver.o"]).succeeds();
    sandbox.files().into_iter().map(PathBuf::from).collect()
}

fn check(program: &Program, compiler: &str, linker: &str) {
    let sandbox = Sandbox::default();
    let objects = objects(&sandbox, program, compiler);
    sandbox.command(linker).args(objects).args(["-lm", "-o", "program"]).succeeds();
    assert_eq!(sandbox.run("./program").succeeds(), program.expected_output());
}

fn check_in_one_command(program: &Program, compiler: &str) {
    let sandbox = Sandbox::default();
    sandbox.command(compiler).args(program.flags()).args(program.sources()).arg(program.driver()).arg("-lm").succeeds();
    assert_eq!(sandbox.run("./a.out").succeeds(), program.expected_output());
}

macro_rules! program_tests {
    ($($name:ident: $program:expr),*) => {$(
        mod $name {
            use super::*;

            #[test]
            fn on_our_runtime() {
                check_in_one_command(&$program, "mcc");
            }

            #[test]
            fn on_glibc() {
                check_in_one_command(&$program, &format!("mcc {}", mcc_test_support::WITH_SYSROOT));
            }

            #[test]
            fn our_objects_in_gccs_pie() {
                check(&$program, "mcc", GCC);
            }
        }
    )*};
}

program_tests!(sqlite: SQLITE, lua: LUA, zlib: ZLIB, bzip2: BZIP2);

#[test]
fn programs_of_other_kinds() {
    OTHERS.iter().for_each(|program| check_in_one_command(program, "mcc"));
}

#[test]
fn gccs_zlib_through_our_linker() {
    check(&ZLIB, &format!("{GCC} -O2 -g -fPIC"), "mcc");
}

#[test]
fn gccs_lua_through_our_linker() {
    check(&LUA, &format!("{GCC} -O1"), "mcc");
}

#[test]
fn clangs_bzip2_through_our_linker() {
    check(&BZIP2, &format!("{} -O1 -ffunction-sections -fdata-sections", mcc_test_support::CLANG), "mcc");
}

#[test]
fn an_object_is_the_same_bytes_on_any_number_of_threads() {
    let sandbox = Sandbox::default();
    for threads in 1..=3 {
        sandbox.mcc(&format!("-j{threads} -c -o {threads}.o")).args(SQLITE.flags()).args(SQLITE.sources()).succeeds();
    }
    assert!(sandbox.read("1.o") == sandbox.read("2.o") && sandbox.read("1.o") == sandbox.read("3.o"));
}

#[test]
fn an_executable_is_the_same_bytes_on_any_number_of_threads() {
    let sandbox = Sandbox::default();
    for threads in [1, 8] {
        let mut mcc = sandbox.mcc(&format!("-j{threads} -o {threads}"));
        mcc.args(LUA.flags()).args(LUA.sources()).arg(LUA.driver()).succeeds();
    }
    assert!(sandbox.read("1") == sandbox.read("8"));
}

#[test]
fn csmiths_programs_agree_with_gcc() {
    // The gaps are the seeds whose programs run for too long.
    for seed in (1..=40).filter(|seed| ![20, 22].contains(seed)) {
        let sandbox = Sandbox::default();
        sandbox.command(&format!("csmith --seed {seed} --output random.c")).succeeds();
        let [ours, gccs] = ["mcc", GCC].map(|compiler| {
            sandbox.command(&format!("{compiler} -w -I/usr/include/csmith random.c -lm -o seed-{seed}")).succeeds();
            sandbox.run(&format!("./seed-{seed}")).succeeds()
        });
        assert_eq!(ours, gccs, "seed {seed}");
    }
}
