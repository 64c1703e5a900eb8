//! The `mcc` command: reads GCC's command line, runs the compiler's stages, links, and writes the results.
//!
//! This is the only crate that prints, writes files or starts programs.

mod build;
mod cli;
mod configure;
mod console;
mod dependencies;
mod files;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod heap;
mod internal_error;
mod interrupt;
mod link;
mod output;
mod parallel;
mod pipeline;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod placement;
mod queries;
mod run;
mod sparse;
mod suggest;
mod system;
mod temporaries;
mod timing;

use std::{env, process};

use console::Console;
#[cfg(fuzzing)]
pub use link::link_alone;

/// Runs the command, and ends the process.
pub fn main() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    mcc_middle::threads::ON_START.get_or_init(|| placement::plan);
    interrupt::ignore_closed_pipes();
    internal_error::report_panics();
    let mut invocation = cli::Invocation::default();
    let parsed = invocation.parse(env::args_os().skip(1));
    let console = Console::new(&invocation.messages);
    let status = match parsed.and_then(|()| build::run(&invocation, &console)) {
        Ok(()) => 0,
        Err(failure) => {
            console.report(&failure);
            1
        }
    };
    process::exit(status)
}
