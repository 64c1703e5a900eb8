//! The math library's error, measured against glibc's binary128 functions.

use std::env;

use mcc_test_support::{Outcome, Sandbox, repository};

/// `MCC_MATH_ROUNDS` lengthens the run; `--nocapture` shows the table of `docs/math.md`.
#[test]
fn errors_are_below_one_ulp_and_reported_as_by_glibc() {
    let rounds = env::var("MCC_MATH_ROUNDS").unwrap_or_else(|_| "1000".to_owned());
    let sandbox = Sandbox::default();
    sandbox.mcc("-o sample").arg(repository("tests/accuracy/sample.c")).succeeds();
    sandbox.gcc("-fno-builtin -o judge").arg(repository("tests/accuracy/judge.c")).arg("-lm").succeeds();
    let records = sandbox.run("./sample").arg(rounds).unwrap().stdout;
    print!("{}", sandbox.run("./judge").write_stdin(records).succeeds());
}
