//! The in-process linker: objects and archives in, a static executable out.
//!
//! `command` reads the linker's share of the command line, `resolve` loads inputs and binds names, `live` finds the
//! sections that the entry point reaches, `layout` gives them addresses, and `write` copies them and has `relocate`
//! patch them. Dynamic linking is an installed linker's job.

mod archive;
mod command;
mod error;
mod input;
mod layout;
mod live;
mod relocate;
mod resolve;
mod write;

use std::path::Path;

use mcc_backend_aarch64::View;
use mcc_middle::image::Image;

pub use command::{find_library, link};
pub use error::{LinkError, Mention};

/// More would bury the first, and each costs a search of the symbols.
pub const MAX_ERRORS: usize = 20;

/// An object or an archive.
struct Input<'a> {
    /// For messages, and for finding the members of a thin archive.
    path: &'a Path,
    bytes: View<'a>,
    /// `--whole-archive`: every member is linked, needed or not.
    whole_archive: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Strip {
    #[default]
    Nothing,
    DebugInfo,
    Everything,
}

#[derive(Debug)]
struct Settings {
    entry: Vec<u8>,
    /// `-u`: symbols to link in although nothing refers to them.
    required: Vec<Vec<u8>>,
    strip: Strip,
    drop_unused: bool,
    executable_stack: bool,
    /// Whether the embedded runtime supplies what the inputs leave undefined.
    runtime: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            entry: b"_start".to_vec(),
            required: Vec::new(),
            strip: Strip::Nothing,
            drop_unused: true,
            executable_stack: false,
            runtime: true,
        }
    }
}

/// Why an object or archive is of no use to any linker, if that is so.
pub fn examine(path: &Path) -> Option<LinkError> {
    let file = crate::sparse::read(path).ok()?;
    let input = Input { path, bytes: View::from(&file), whole_archive: true };
    let error = match archive::Archive::parse(&input) {
        Ok(Some(archive)) => archive.objects().find_map(Result::err),
        Ok(None) => input::Object::parse(input::Origin::File(path), input.bytes).err(),
        Err(error) => Some(error),
    };
    error.filter(LinkError::stops_any_linker)
}

/// Whether one object or archive links without the runtime.
#[cfg(fuzzing)]
pub fn link_alone(bytes: &[u8]) -> bool {
    let input = Input { path: Path::new("input"), bytes: View::Dense(bytes), whole_archive: false };
    link_inputs(&[input], &Settings { runtime: false, ..Settings::default() }).is_ok()
}

/// Returns the executable.
fn link_inputs(inputs: &[Input], settings: &Settings) -> Result<Image, Vec<LinkError>> {
    let mut program = resolve::load(inputs, settings)?;
    let uses = live::mark(&mut program, settings)?;
    let layout = layout::arrange(&mut program, uses.got, settings).map_err(|error| vec![error])?;
    write::executable(&program, &layout, uses.entry, settings).map_err(|error| vec![error])
}
