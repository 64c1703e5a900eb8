//! Counts the instructions of single library functions, in mcc's runtime and in glibc.

use mcc_test_support::{Outcome, Sandbox, repository};

use crate::measure::Counter;

/// One object is linked with both libraries. Each count is net of a run that calls nothing.
pub fn print_tables(counter: &Counter) {
    for source in ["benches/libc-calls.c", "benches/math-calls.c"] {
        let sandbox = Sandbox::default();
        sandbox.gcc("-O2 -fno-builtin -c -o calls.o").arg(repository(source)).succeeds();
        sandbox.mcc("calls.o -o ours").succeeds();
        sandbox.gcc("-static calls.o -lm -o theirs").succeeds();
        let count =
            |name: &str| ["ours", "theirs"].map(|program| counter.run(&sandbox, &format!("{program} {name}")).1);
        let idle = count("nothing");
        println!("\n| Case | mcc's runtime (thousands) | glibc (thousands) | Ratio |\n|---|---|---|---|");
        for name in sandbox.run("./ours").succeeds().lines().filter(|&name| name != "nothing") {
            let counts = count(name);
            let [ours, theirs] = [0, 1].map(|side| (counts[side] - idle[side]) / 1e3);
            println!("| {name} | {ours:.0} | {theirs:.0} | {:.2} |", ours / theirs);
        }
    }
}
