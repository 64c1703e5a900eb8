//! Reports a panic as mcc's own fault, with the place in the user's source that it had reached.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::{env, panic, process};

use mcc_frontend::{Files, MAX_FILE_SIZE, retrace};
use mcc_middle::{Position, progress};

use crate::cli::Invocation;
use crate::console::say;
use crate::files::Disk;
use crate::system::Sysroot;
use crate::{configure, pipeline};

/// The exit status, as in GCC.
const INTERNAL_ERROR: i32 = 4;

thread_local! {
    static CURRENT_INPUT: RefCell<Option<PathBuf>> = const { RefCell::new(None) };
}

/// Names the input that an internal error on this thread will mention.
pub fn working_on(input: Option<&Path>) {
    CURRENT_INPUT.set(input.map(Path::to_owned));
    progress::reach(Position::NONE);
}

pub fn report_panics() {
    let standard_report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let input = CURRENT_INPUT.take();
        let context = input.as_ref().map(|input| format!(" while compiling `{}`", input.display()));
        let place = panic.location().map(|location| format!(" ({location})"));
        say(format!(
            "mcc: internal error{}: {}{}\nThis is a fault in mcc, not in your program. Please report it with the output \
             of the same command and `-E`.\n",
            context.unwrap_or_default(),
            panic.payload_as_str().unwrap_or("unknown cause"),
            place.unwrap_or_default(),
        ));
        if let Some(line) = input.and_then(|input| line_reached(&input)) {
            say(format!("It happened near {line}, or in the function that starts there.\n"));
        }
        if env::var_os("RUST_BACKTRACE").is_some() {
            standard_report(panic);
        }
        process::exit(INTERNAL_ERROR);
    }));
}

/// The failed compilation's state is out of reach, so this starts again from the command line.
fn line_reached(path: &Path) -> Option<String> {
    let position = Some(progress::latest()).filter(|&position| position != Position::NONE && path.is_file())?;
    let mut invocation = Invocation::default();
    invocation.parse(env::args_os().skip(1)).ok()?;
    let sysroot = invocation.sysroot.as_deref().and_then(|root| Sysroot::open(root).ok());
    let options = configure::compiler_options(&invocation, sysroot.as_ref()).ok()?;
    let options = pipeline::options_for(&options, invocation.sources().find(|source| source.path == path)?);
    let sources = retrace(path, Disk.read(path, MAX_FILE_SIZE).ok()?, &Disk, &options, position);
    let location = sources.locate(position)?;
    Some(format!("{}:{}", String::from_utf8_lossy(location.file).escape_debug(), location.line))
}
