//! `--run`: mcc becomes the program, which so inherits the standard streams and gives the exit status.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File, Permissions};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use mcc_middle::image::Image;
use nix::fcntl::{FcntlArg, FdFlag, fcntl};

use crate::cli::Invocation;
use crate::console::{Failure, Result};
use crate::interrupt::Scratch;
use crate::system::{HOST_IS_TARGET, Tools};

/// Returns only if the program could not be started.
pub fn execute(invocation: &Invocation, program: &Image, arguments: &[OsString]) -> Result {
    let file = nameless_file(program)?;
    let path = format!("/proc/self/fd/{}", file.as_raw_fd());
    let name = invocation.sources().next().and_then(|source| source.path.file_stem()).unwrap_or(OsStr::new("a.out"));
    let mut command = if HOST_IS_TARGET {
        let mut command = Command::new(path);
        command.arg0(name);
        command
    } else {
        let mut command = Command::new(Tools::new(invocation).emulator()?);
        if let Some(root) = &invocation.sysroot {
            command.arg("-L").arg(root);
        }
        command.arg("-0").arg(name).arg(path);
        command
    };
    let cause = command.args(arguments).exec();
    Err(Failure::io("run", Path::new(command.get_program()), cause))
}

/// An executable file that has been deleted, and that stays open across `exec`.
fn nameless_file(program: &Image) -> Result<File> {
    let scratch = Scratch::new()?;
    let path = scratch.write("program", program)?;
    let open = || -> io::Result<File> {
        fs::set_permissions(&path, Permissions::from_mode(0o700))?;
        let file = File::open(&path)?;
        fcntl(&file, FcntlArg::F_SETFD(FdFlag::empty()))?;
        Ok(file)
    };
    open().map_err(|cause| Failure::io("open", &path, cause))
}
