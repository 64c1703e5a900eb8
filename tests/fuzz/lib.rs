//! What the front end's fuzz targets share.

use std::ffi::OsString;
use std::io;
use std::path::Path;

use mcc_frontend::{File, Files, Report, Style, render};

/// The input, which is also the only file that it can include: `self.h`.
pub struct Input<'a>(pub &'a [u8]);

impl Input<'_> {
    pub fn file(&self) -> File {
        File::new(self.0.to_vec())
    }
}

impl Files for Input<'_> {
    fn read(&self, path: &Path, _: usize) -> io::Result<File> {
        if path == "self.h" { Ok(self.file()) } else { Err(io::ErrorKind::NotFound.into()) }
    }

    fn list(&self, _: &Path) -> Vec<OsString> {
        vec!["self.h".into()]
    }
}

pub fn show(report: &Report) {
    render(&report.diagnostics, &report.sources, &Style { error_limit: 3, ..Style::default() });
}
