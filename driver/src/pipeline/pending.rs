//! Refusals in place of the stages that do not exist yet.

use std::path::Path;

use mcc_backend_aarch64::{Error, ErrorKind};
use mcc_frontend::{Diagnostic, File, Files, Options, Report, compile};
use mcc_middle::ir::{Data, Function, ModuleSink, Symbols};
use mcc_middle::{CodegenOptions, Position};

fn missing(stage: &str) -> Error {
    Error { kind: ErrorKind::Unsupported, message: format!("mcc has no {stage}"), position: Position::NONE, line: 0 }
}

#[derive(Default)]
pub struct Backend {}

impl Backend {
    pub fn new(_: &CodegenOptions) -> Self {
        Self {}
    }

    pub fn finish(self, _: &Symbols) -> Result<Vec<u8>, Vec<Error>> {
        Err(vec![missing("code generator")])
    }
}

impl ModuleSink for Backend {
    fn function(&mut self, _: &mut Function) {}
    fn data(&mut self, _: Data) {}
    fn assembly(&mut self, _: Vec<u8>, _: Position) {}
}

pub fn describe_abi(path: &Path, file: File, files: &dyn Files, options: &Options) -> (Report, String) {
    let (mut report, _) = compile(path, file, files, options, &mut super::Discard);
    report.diagnostics.push(Diagnostic::error("unsupported", missing("ABI report").message));
    (report, String::new())
}
