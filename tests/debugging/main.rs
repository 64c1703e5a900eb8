//! `-g`, crash reports and `-fsanitize=undefined`.

mod dwarf;
mod gdb;
