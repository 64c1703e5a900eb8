//! The `mcc` command.

fn main() {}
