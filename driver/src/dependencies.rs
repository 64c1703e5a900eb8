//! Rules for `make` and Ninja: the `-M` options.

use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use mcc_frontend::Dependency;

use crate::cli::{Goal, Invocation, is_standard_stream};
use crate::console::{Failure, Result};
use crate::output::beside;

/// Where the rule for `source` goes.
pub fn destination(invocation: &Invocation, source: &Path) -> PathBuf {
    match (&invocation.dependencies.file, &invocation.output) {
        (Some(file), _) => file.clone(),
        (None, output) if invocation.dependencies.only => output.clone().unwrap_or_else(|| "-".into()),
        (None, Some(output)) => output.with_extension("d"),
        (None, None) => beside(source, "d"),
    }
}

pub fn rule(invocation: &Invocation, source: &Path, headers: &[Dependency]) -> Result<Vec<u8>> {
    let options = &invocation.dependencies;
    let mut rule = match &invocation.output {
        _ if !options.targets.is_empty() => options.targets.join(&b' '),
        Some(output) if invocation.goal != Goal::Preprocess => quote_for_make(output)?,
        _ => quote_for_make(&beside(source, "o"))?,
    };
    rule.push(b':');
    if !is_standard_stream(source) {
        rule.push(b' ');
        rule.extend(quote_for_make(source)?);
    }
    let mut phony_rules = Vec::new();
    for header in headers.iter().filter(|header| options.system_headers || !header.system) {
        let name = quote_for_make(&header.path)?;
        rule.extend([b" \\\n ", &name[..]].concat());
        if options.phony_targets {
            phony_rules.extend([&name[..], b":\n"].concat());
        }
    }
    rule.push(b'\n');
    rule.extend(phony_rules);
    Ok(rule)
}

pub fn quote_for_make(path: &Path) -> Result<Vec<u8>> {
    let mut quoted = Vec::new();
    let mut backslashes = 0;
    for &byte in path.strip_prefix(".").unwrap_or(path).as_os_str().as_bytes() {
        match byte {
            b'\n' => return Err(Failure::usage(format!("`make` cannot name {path:?}, which holds a line break"))),
            // Backslashes are literal, except just before a character that needs one.
            b' ' | b'\t' | b'#' | b':' => quoted.resize(quoted.len() + backslashes + 1, b'\\'),
            b'$' => quoted.push(b'$'),
            _ => {}
        }
        backslashes = if byte == b'\\' { backslashes + 1 } else { 0 };
        quoted.push(byte);
    }
    Ok(quoted)
}
