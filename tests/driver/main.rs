//! The `mcc` command, as a user or a build system drives it.

mod dependencies;
mod examples;
mod hardening;
mod limits;
mod linker;
mod linker_errors;
mod listing;
mod messages;
mod mutants;
mod options;
mod outputs;
mod registers;
mod sysroot;
mod system_headers;
mod unwinding;

const HELLO: &str = "#include <stdio.h>\nint main(void) { printf(\"hello, %d\\n\", 42); }\n";
const GREETING: &str = "hello, 42\n";
