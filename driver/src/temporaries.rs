//! `-save-temps`: where the intermediate files go, and which there are.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use crate::cli::{Goal, Invocation, SavedPlace, Source, SourceLanguage, is_standard_stream};

/// Each goal that `source` passes on its way, with the file for its result, named as GCC does.
pub fn files(invocation: &Invocation, source: &Source) -> Vec<(Goal, PathBuf)> {
    let stages: &[_] = match source.language {
        SourceLanguage::C => &[(Goal::Preprocess, "i"), (Goal::Assembly, "s"), (Goal::Object, "o")],
        SourceLanguage::Preprocessed => &[(Goal::Assembly, "s"), (Goal::Object, "o")],
        SourceLanguage::AssemblyWithMacros => &[(Goal::Preprocess, "s"), (Goal::Object, "o")],
        SourceLanguage::Assembly => &[(Goal::Object, "o")],
        SourceLanguage::Header => &[(Goal::Preprocess, "i")],
    };
    // The source is translated again for each, which a pipe does not allow.
    let place = invocation.saved_place.filter(|_| !is_standard_stream(&source.path) && source.path.is_file());
    let Some(place) = place else { return Vec::new() };
    let output = invocation.output.as_deref().filter(|path| !is_standard_stream(path) && !path.starts_with("/dev"));
    let own = source.path.file_stem().unwrap_or_default();
    let stem = match (invocation.goal, output.and_then(Path::file_stem)) {
        (Goal::Link, Some(program)) if program == own && invocation.sources().count() == 1 => own.to_owned(),
        (Goal::Link, program) => [program.unwrap_or("a".as_ref()), own].join(OsStr::new("-")),
        (_, stem) => stem.unwrap_or(own).to_owned(),
    };
    let directory = output.and_then(Path::parent).filter(|_| place == SavedPlace::BesideOutput);
    let base = directory.unwrap_or("".as_ref()).join(stem);
    let passed = stages.iter().filter(|&&(goal, _)| goal < invocation.goal);
    passed.map(|&(goal, extension)| (goal, base.with_added_extension(extension))).collect()
}
