//! What mcc uses of an installed system under `--sysroot`: its glibc, its linker and its assembler.

mod link;
mod sysroot;
mod tools;

pub use link::link;
pub use sysroot::Sysroot;
pub use tools::Tools;

pub const TRIPLE: &str = "aarch64-linux-gnu";
pub const HOST_IS_TARGET: bool = cfg!(all(target_arch = "aarch64", target_os = "linux"));
