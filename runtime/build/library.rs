//! Compiles the library's sources with mcc's own front end and back end.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::{fs, io, process};

use mcc_backend_aarch64::Backend;
use mcc_frontend::{Diagnostic, File, Files, MacroOption, Options, Style, render};
use mcc_middle::Optimization;
use mcc_middle::opt::Optimizer;
use object::read::elf::ElfFile64;
use object::{LittleEndian, Object, ObjectSymbol};

use crate::{Library, Result, files};

const DIRECTORIES: [&str; 3] = ["libc", "math", "helpers"];

struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path, _limit: usize) -> io::Result<File> {
        let metadata = fs::metadata(path)?;
        Ok(File { identity: Some((metadata.dev(), metadata.ino())), ..File::new(fs::read(path)?) })
    }

    fn list(&self, _directory: &Path) -> Vec<OsString> {
        Vec::new()
    }
}

fn options() -> Options {
    let mut options = Options::default();
    // Otherwise the library's functions could become calls to themselves.
    options.language.no_builtin = true;
    options.codegen.optimization = Optimization::Speed;
    options.preprocessor.system_directories = vec!["include/compiler".into(), "include/libc".into()];
    options.preprocessor.macros.push(MacroOption::Define(b"_GNU_SOURCE".to_vec()));
    (options.codegen.function_sections, options.codegen.data_sections) = (true, true);
    options
}

/// Returns the object, or the rendered errors.
fn compile_one(path: &Path, file: File, options: &Options) -> std::result::Result<Vec<u8>, String> {
    let mut backend = Backend::new(&options.codegen, crate::name(path));
    let mut optimizer = Optimizer::default();
    let (mut report, symbols) = mcc_frontend::compile(path, file, &Disk, options, &mut optimizer);
    if !report.has_errors() {
        optimizer.finish(&symbols, &options.codegen, || 1, &mut backend);
        let errors = match backend.finish(&symbols, None) {
            Ok(object) => return Ok(object.to_vec()),
            Err(errors) => errors.into_iter(),
        };
        report
            .diagnostics
            .extend(errors.map(|error| Diagnostic::error("back-end", error.message).at(error.position, "")));
    }
    Err(render(&report.diagnostics, &report.sources, &Style::default()))
}

pub fn compile() -> Result<Library> {
    let options = options();
    let mut members = Vec::new();
    for directory in DIRECTORIES {
        for path in files(directory, "c")? {
            // Should the compiler panic, cargo shows where it was.
            println!("compiling {}", path.display());
            let object = compile_one(&path, Disk.read(&path, usize::MAX)?, &options).unwrap_or_else(|errors| {
                eprintln!("{errors}`cargo build --no-default-features` builds mcc without its library.");
                process::exit(1)
            });
            members.push((path, object));
        }
    }
    let mut definitions: BTreeMap<Vec<u8>, (usize, bool)> = BTreeMap::new();
    for (member, (path, object)) in members.iter().enumerate() {
        let object = ElfFile64::<LittleEndian>::parse(object.as_slice())?;
        for symbol in object.symbols().filter(|symbol| symbol.is_global() && !symbol.is_undefined()) {
            let (name, weak) = (symbol.name_bytes()?, symbol.is_weak());
            match definitions.get(name) {
                Some(_) if weak => {}
                Some(&(first, false)) => {
                    let (first, second) = (members[first].0.display(), path.display());
                    return Err(format!("{first} and {second} both define {}", symbol.name()?).into());
                }
                _ => _ = definitions.insert(name.to_vec(), (member, weak)),
            }
        }
    }
    Ok(Library { members, symbols: definitions.into_iter().map(|(name, (member, _))| (name, member)).collect() })
}
