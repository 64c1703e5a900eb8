//! The `mcc` command. It lives in a library so that a fuzz target can call its linker.

// Rust's own start-up reads `/proc/self/maps` and gives every thread a signal stack, only to report stack overflows.
#![cfg_attr(all(target_env = "gnu", not(test)), no_main)]

#[cfg(all(usual_code, not(test)))]
mod premap;

#[cfg(all(target_env = "gnu", not(test)))]
#[unsafe(export_name = "main")]
extern "C" fn start() {
    #[cfg(usual_code)]
    mcc_middle::threads::ON_IDLE.get_or_init(|| premap::next_piece);
    mcc::main();
}

#[cfg(not(all(target_env = "gnu", not(test))))]
fn main() {
    mcc::main();
}
