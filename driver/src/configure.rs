//! Completes the compiler's options with what follows from the rest of the command line and from the environment.

use std::env;
use std::path::PathBuf;

use mcc_frontend::{MacroOption, Options};
use mcc_middle::{Optimization, StackProtector};

use crate::cli::{Goal, Invocation, PositionIndependence};
use crate::console::{Failure, Result};
use crate::files::{COMPILER_HEADERS, LIBRARY_HEADERS};
use crate::system::Sysroot;

/// The last second of the year 9999, which is all that `__DATE__` has room for.
const LATEST_DATE: i64 = 253_402_300_799;

pub fn compiler_options(invocation: &Invocation, sysroot: Option<&Sysroot>) -> Result<Options> {
    let mut options = invocation.frontend.clone();
    if invocation.goal == Goal::Link && invocation.sysroot.is_none() {
        // The linker can drop only whole sections.
        (options.codegen.function_sections, options.codegen.data_sections) = (true, true);
    }
    if options.codegen.debug_info {
        let directory = env::current_dir().map_err(|cause| Failure::io("find", ".".as_ref(), cause))?;
        options.debug.directory = directory.into_os_string().into_encoded_bytes();
    }
    let preprocessor = &mut options.preprocessor;
    preprocessor.macros.splice(..0, implied_macros(invocation));
    preprocessor.source_date_epoch = source_date_epoch()?;
    preprocessor.own_headers = invocation.sysroot.is_none() && !invocation.no_standard_includes;

    preprocessor.directories.extend(search_path("CPATH"));
    let system = &mut preprocessor.system_directories;
    system.extend(search_path("C_INCLUDE_PATH"));
    if !invocation.no_standard_includes {
        system.push(COMPILER_HEADERS.into());
        system.extend(sysroot.map_or_else(|| vec![LIBRARY_HEADERS.into()], Sysroot::include_directories));
    }
    system.extend(invocation.last_directories.iter().cloned());
    // As in GCC, naming a system directory with `-I` does not move it forward: `#include_next` relies on the order.
    preprocessor.directories.retain(|directory| !system.contains(directory));
    Ok(options)
}

/// An empty entry is the current directory.
fn search_path(variable: &str) -> Vec<PathBuf> {
    let Some(list) = env::var_os(variable).filter(|list| !list.is_empty()) else { return Vec::new() };
    env::split_paths(&list).map(|entry| if entry.as_os_str().is_empty() { ".".into() } else { entry }).collect()
}

fn source_date_epoch() -> Result<Option<i64>> {
    let Some(text) = env::var_os("SOURCE_DATE_EPOCH").filter(|text| !text.is_empty()) else { return Ok(None) };
    match text.to_string_lossy().parse() {
        Ok(seconds @ 0..=LATEST_DATE) => Ok(Some(seconds)),
        _ => Err(Failure::usage(format!("`SOURCE_DATE_EPOCH` must be a number of seconds from 0 to {LATEST_DATE}"))),
    }
}

fn implied_macros(invocation: &Invocation) -> Vec<MacroOption> {
    let codegen = &invocation.frontend.codegen;
    let (pic, pie) = match invocation.position_independence {
        PositionIndependence::None => (0, 0),
        PositionIndependence::Executable(level) => (level, level),
        PositionIndependence::Library(level) => (level, 0),
    };
    let protects = |kind| u8::from(codegen.stack_protector == kind);
    // Zero leaves a macro undefined.
    let values = [
        ("__OPTIMIZE__", invocation.optimize.into()),
        ("__OPTIMIZE_SIZE__", (codegen.optimization == Optimization::Size).into()),
        // It keeps glibc from offering bodies that are only worth their parsing if they are inlined.
        ("__NO_INLINE__", 1),
        ("__PIC__", pic),
        ("__pic__", pic),
        ("__PIE__", pie),
        ("__pie__", pie),
        ("__SSP__", protects(StackProtector::Buffers)),
        ("__SSP_ALL__", 2 * protects(StackProtector::All)),
        ("__SSP_STRONG__", 3 * protects(StackProtector::Strong)),
        ("__ARM_FEATURE_CRC32", codegen.crc.into()),
        ("__ARM_FEATURE_ATOMICS", codegen.lse.into()),
        ("__ARM_FEATURE_BTI_DEFAULT", codegen.branch_targets.into()),
        ("__ARM_FEATURE_PAC_DEFAULT", codegen.sign_return_address.into()),
        ("_REENTRANT", invocation.pthread.into()),
    ];
    let defined = values.into_iter().filter(|&(_, value)| value != 0);
    defined.map(|(name, value)| MacroOption::Define(format!("{name}={value}").into_bytes())).collect()
}
