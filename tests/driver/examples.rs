//! The programs in `examples` work as their first lines say.

use mcc_test_support::{Outcome, Sandbox, assert_contains, repository};

#[test]
fn examples_run() {
    for (name, expected) in
        [("hello", "Hello from 64-bit Arm!\n"), ("mandelbrot", "@@@@@@"), ("threads", "4 threads counted to 400000\n")]
    {
        let path = format!("examples/{name}.c");
        let source = std::fs::read_to_string(repository(&path)).unwrap();
        let sandbox = Sandbox::with(&[(&path, &source)]);
        let commands = source.lines().next().unwrap().trim_matches(['/', '*']).split("&&");
        let printed: String = commands.map(|command| sandbox.command(command).succeeds()).collect();
        assert_contains(&printed, &[expected]);
    }
}
