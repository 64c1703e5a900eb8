//! Writes results so that nothing is lost: a file appears whole or not at all, and never in place of an input.

use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, ErrorKind, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use mcc_frontend::Dependency;
use mcc_middle::image::Image;
use rustc_hash::FxHashSet;

use crate::cli::is_standard_stream;
use crate::console::{Failure, Result};
use crate::interrupt::Deferral;
use crate::sparse;

/// Permissions before the umask applies.
#[derive(Clone, Copy)]
pub enum Mode {
    Plain = 0o666,
    Executable = 0o777,
}

/// The name in the current directory for what is made from `source`.
pub fn beside(source: &Path, extension: &str) -> PathBuf {
    Path::new(source.file_name().unwrap_or_default()).with_extension(extension)
}

#[derive(Default)]
pub struct Outputs {
    /// Inputs whose identity has not been needed yet.
    inputs: Vec<PathBuf>,
    identities: FxHashSet<(u64, u64)>,
}

impl Outputs {
    pub fn protect(&mut self, inputs: impl IntoIterator<Item = PathBuf>) {
        self.inputs.extend(inputs);
    }

    pub fn protect_headers<'a>(&mut self, headers: impl Iterator<Item = &'a Dependency>) {
        for header in headers {
            match header.identity {
                Some(identity) => _ = self.identities.insert(identity),
                None => self.inputs.push(header.path.clone()),
            }
        }
    }

    pub fn write(&mut self, path: &Path, bytes: &Image, mode: Mode) -> Result {
        if is_standard_stream(path) {
            return standard_output().and_then(|out| sparse::stream(out, bytes)).map_err(print_failure);
        }
        let written = match fs::metadata(path) {
            Err(_) => replace(path, bytes, mode),
            Ok(metadata) if metadata.is_file() && self.is_input(&metadata) => {
                return Err(Failure::new(
                    "output-is-input",
                    format!("the output `{}` is also an input", path.display()),
                )
                .note("mcc has left it as it was; name another file with `-o`"));
            }
            // A device, a pipe, or a name such as `/dev/stdout` for a file that is open already.
            Ok(metadata) if !metadata.is_file() || names_a_descriptor(path) => {
                File::create(path).and_then(|file| sparse::stream(file, bytes))
            }
            Ok(_) if path.is_symlink() => path.canonicalize().and_then(|target| replace(&target, bytes, mode)),
            Ok(_) => replace(path, bytes, mode),
        };
        written.map_err(|cause| write_failure(path, cause))
    }

    fn is_input(&mut self, file: &Metadata) -> bool {
        let inputs = self.inputs.drain(..).filter_map(|input| fs::metadata(input).ok());
        self.identities.extend(inputs.map(|input| (input.dev(), input.ino())));
        self.identities.contains(&(file.dev(), file.ino()))
    }
}

fn names_a_descriptor(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|place| path.starts_with(place))
}

pub fn print(bytes: &[u8]) -> Result {
    standard_output().and_then(|mut out| out.write_all(bytes)).map_err(print_failure)
}

/// `io::stdout` itself would discard what is written to a closed descriptor.
fn standard_output() -> io::Result<File> {
    Ok(io::stdout().as_fd().try_clone_to_owned()?.into())
}

fn print_failure(cause: io::Error) -> Failure {
    write_failure("standard output".as_ref(), cause)
}

/// A reader that has gone away wants no explanation.
fn write_failure(path: &Path, cause: io::Error) -> Failure {
    match cause.kind() {
        ErrorKind::BrokenPipe => Failure::default(),
        _ => Failure::io("write", path, cause),
    }
}

fn replace(path: &Path, bytes: &Image, mode: Mode) -> io::Result<()> {
    let _deferral = Deferral::begin();
    let directory = path.parent().unwrap_or(Path::new("."));
    let mut builder = tempfile::Builder::new();
    // tempfile's own message would name the temporary file.
    let created = builder.prefix(".mcc-").permissions(Permissions::from_mode(mode as u32)).tempfile_in(directory);
    let (file, temporary) = created.map_err(|cause| cause.kind())?.into_parts();
    sparse::write(&file, bytes)?;
    drop(file);
    // Renaming over an existing file makes ext4 write the new one to the disk at once.
    _ = fs::remove_file(path);
    Ok(temporary.persist(path)?)
}
