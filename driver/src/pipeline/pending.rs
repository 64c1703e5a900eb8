//! Refusals in place of the stages that do not exist yet.

use std::path::Path;

use mcc_backend_aarch64::{Error, ErrorKind};
use mcc_frontend::{Diagnostic, File, Files, Options, Report, compile};
use mcc_middle::Position;

fn missing(stage: &str) -> Error {
    Error { kind: ErrorKind::Unsupported, message: format!("mcc has no {stage}"), position: Position::NONE, line: 0 }
}

pub fn describe_abi(path: &Path, file: File, files: &dyn Files, options: &Options) -> (Report, String) {
    let (mut report, _) = compile(path, file, files, options, &mut super::Discard);
    report.diagnostics.push(Diagnostic::error("unsupported", missing("ABI report").message));
    (report, String::new())
}
