//! Finds and runs installed programs.

use std::env;
use std::ffi::{CString, OsStr, OsString};
use std::io;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use mcc_middle::image::Image;
use nix::spawn::{PosixSpawnAttr, PosixSpawnFileActions, PosixSpawnFlags, posix_spawn};
use nix::sys::signal::{SigSet, Signal};
use nix::sys::wait::{WaitStatus, waitpid};

use super::{HOST_IS_TARGET, TRIPLE};
use crate::cli::{Invocation, response};
use crate::console::{Failure, Result, say};
use crate::interrupt::Scratch;
use crate::sparse;

/// Longer command lines go through a response file.
const MAX_COMMAND_LENGTH: usize = 64 << 10;
/// Debian installs lld under its version number.
const LLD_VERSIONS: std::ops::Range<u32> = 13..40;

pub struct Tools<'a> {
    invocation: &'a Invocation,
}

fn missing(what: &str, package: &str) -> Failure {
    Failure::new("missing-tool", format!("cannot find {what}"))
        .note(format!("Debian has it in the package `{package}`"))
}

fn find_in(directories: impl IntoIterator<Item = impl AsRef<Path>>, name: &str) -> Option<PathBuf> {
    directories.into_iter().map(|directory| directory.as_ref().join(name)).find(|path| path.is_file())
}

fn on_path(name: &str) -> Option<PathBuf> {
    find_in(env::split_paths(&env::var_os("PATH")?).filter(|directory| !directory.as_os_str().is_empty()), name)
}

impl<'a> Tools<'a> {
    pub fn new(invocation: &'a Invocation) -> Self {
        Self { invocation }
    }

    /// A program that serves every target.
    fn find(&self, name: &str) -> Option<PathBuf> {
        find_in(&self.invocation.tool_directories, name).or_else(|| on_path(name))
    }

    /// A program that is built for one target, as GNU's are.
    pub fn binutil(&self, name: &str) -> Option<PathBuf> {
        find_in(&self.invocation.tool_directories, name)
            .or_else(|| self.find(&format!("{TRIPLE}-{name}")))
            .or_else(|| on_path(name).filter(|_| HOST_IS_TARGET))
    }

    pub fn linker(&self) -> Result<PathBuf> {
        let lld = || self.find("ld.lld").or_else(|| LLD_VERSIONS.rev().find_map(|n| self.find(&format!("ld.lld-{n}"))));
        let (linker, package) = match self.invocation.linking.linker.as_deref() {
            None => (self.binutil("ld").or_else(lld), "binutils-aarch64-linux-gnu"),
            Some("lld") => (lld(), "lld"),
            Some("mold") => (self.find("ld.mold"), "mold"),
            Some(name) => (self.binutil(&format!("ld.{name}")), "binutils-aarch64-linux-gnu"),
        };
        linker.ok_or_else(|| missing("a linker for AArch64", package))
    }

    pub fn assembler(&self) -> Result<PathBuf> {
        self.binutil("as").ok_or_else(|| missing("GNU as for AArch64", "binutils-aarch64-linux-gnu"))
    }

    pub fn emulator(&self) -> Result<PathBuf> {
        let emulator = self.find("qemu-aarch64").or_else(|| self.find("qemu-aarch64-static"));
        emulator.ok_or_else(|| missing("`qemu-aarch64`, which runs the program", "qemu-user"))
    }

    /// Returns the object that GNU as makes of `text`, which came from `source`.
    pub fn assemble(&self, source: &Path, text: &[u8]) -> Result<Image> {
        let assembler = self.assembler()?;
        let scratch = Scratch::new()?;
        // The line marker makes messages name the user's file.
        let marker = format!("# 1 {:?}\n", source.to_string_lossy());
        let input = scratch.write("input.s", &[marker.as_bytes(), text].concat().into())?;
        let object = scratch.path().join("output.o");
        let codegen = &self.invocation.frontend.codegen;
        let mut arguments: Vec<OsString> = vec!["--noexecstack".into()];
        arguments.extend(self.invocation.architecture.iter().cloned());
        arguments.extend(codegen.debug_info.then(|| "--gdwarf-5".into()));
        for directory in &self.invocation.frontend.preprocessor.directories {
            arguments.extend(["-I".into(), directory.into()]);
        }
        arguments.extend(self.invocation.assembler_options.iter().cloned());
        arguments.extend(["-o".into(), object.clone().into(), input.into()]);
        self.run(&assembler, arguments, &scratch)?;
        sparse::read(&object).map_err(|cause| Failure::io("read", &object, cause))
    }

    /// The program speaks for itself on mcc's standard streams.
    pub fn run(&self, program: &Path, mut arguments: Vec<OsString>, scratch: &Scratch) -> Result {
        let mut line = Vec::new();
        for argument in &arguments {
            line.push(b' ');
            response::quote(argument, &mut line);
        }
        if self.invocation.verbose {
            say([b" ", program.as_os_str().as_bytes(), &line, b"\n"].concat());
        }
        if line.len() > MAX_COMMAND_LENGTH {
            arguments =
                vec![[OsStr::new("@"), scratch.write("arguments", &line.into())?.as_os_str()].into_iter().collect()];
        }
        let ending = match spawn_and_wait(program, arguments).map_err(|cause| Failure::io("run", program, cause))? {
            WaitStatus::Exited(_, 0) => return Ok(()),
            WaitStatus::Exited(_, status) => format!("failed with exit status {status}"),
            WaitStatus::Signaled(_, signal, _) => format!("was ended by {signal}"),
            _ => "stopped".into(),
        };
        Err(Failure::new("tool-failed", format!("`{}` {ending}", program.display())))
    }
}

/// `std::process::Command` would pass on the signals that [`Scratch`] blocks, and the child would ignore Ctrl-C.
fn spawn_and_wait(program: &Path, arguments: Vec<OsString>) -> io::Result<WaitStatus> {
    let c_string = |word: OsString| CString::new(word.into_vec());
    let arguments =
        [program.into()].into_iter().chain(arguments).map(c_string).collect::<std::result::Result<Vec<_>, _>>()?;
    let environment = env::vars_os().map(|(name, value)| c_string([name, value].join(OsStr::new("="))));
    let environment = environment.collect::<std::result::Result<Vec<_>, _>>()?;
    let mut attributes = PosixSpawnAttr::init()?;
    attributes.set_sigmask(&SigSet::empty())?;
    attributes.set_sigdefault(&Signal::SIGPIPE.into())?;
    attributes.set_flags(PosixSpawnFlags::POSIX_SPAWN_SETSIGMASK | PosixSpawnFlags::POSIX_SPAWN_SETSIGDEF)?;
    let child = posix_spawn(program, &PosixSpawnFileActions::init()?, &attributes, &arguments, &environment)?;
    Ok(waitpid(child, None)?)
}
