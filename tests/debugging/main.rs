//! Running and debugging: `-g`, crash reports, `-fsanitize=undefined`, `--run`, and the lines of link errors.

mod crash;
mod dwarf;
mod gdb;
mod link_errors;
mod run;
mod sanitize;
