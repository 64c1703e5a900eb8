//! Holds back the signals that end a build for as long as temporary files exist.
//!
//! A blocked signal stays pending, so the process still dies of it, just after the files are gone. Only the main thread
//! makes temporary files, and only while no other thread runs.

use std::ffi::OsStr;
use std::fs::File;
use std::path::{Path, PathBuf};

use mcc_middle::image::Image;
use nix::sys::signal::{SigHandler, SigSet, SigmaskHow, Signal, signal};
use tempfile::TempDir;

use crate::console::{Failure, Result};
use crate::sparse;

/// Makes a write to a closed pipe fail like any other, so that temporary files are still removed.
pub fn ignore_closed_pipes() {
    // SAFETY: no handler is installed.
    unsafe { signal(Signal::SIGPIPE, SigHandler::SigIgn) }.expect("the signal is valid");
}

pub struct Deferral {
    previous: SigSet,
}

impl Deferral {
    pub fn begin() -> Self {
        let fatal = [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP, Signal::SIGQUIT, Signal::SIGXFSZ];
        let previous = SigSet::from_iter(fatal).thread_swap_mask(SigmaskHow::SIG_BLOCK);
        Self { previous: previous.expect("the signals are valid") }
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        self.previous.thread_set_mask().expect("the signals are valid");
    }
}

/// A directory for the files that mcc exchanges with another program.
pub struct Scratch {
    // Fields drop in this order.
    directory: TempDir,
    _deferral: Deferral,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        let deferral = Deferral::begin();
        let directory = TempDir::with_prefix("mcc-");
        let directory =
            directory.map_err(|cause| Failure::io("create a directory in", &std::env::temp_dir(), cause))?;
        Ok(Self { directory, _deferral: deferral })
    }

    pub fn path(&self) -> &Path {
        self.directory.path()
    }

    pub fn write(&self, name: impl AsRef<OsStr>, bytes: &Image) -> Result<PathBuf> {
        let path = self.path().join(name.as_ref());
        File::create(&path)
            .and_then(|file| sparse::write(&file, bytes))
            .map_err(|cause| Failure::io("write", &path, cause))?;
        Ok(path)
    }
}
