//! The `mcc` command. It lives in a library so that a fuzz target can call its linker.

fn main() {
    mcc::main();
}
