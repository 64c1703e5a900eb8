//! Links through an installed linker, with the start files and libraries that GCC would pass.

use std::ffi::{OsStr, OsString};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use mcc_middle::image::Image;

use super::{Sysroot, Tools};
use crate::cli::{Invocation, Item, Linking, SourceLanguage};
use crate::console::{Failure, Result, say};
use crate::interrupt::Scratch;
use crate::link::{examine, find_library};
use crate::output::{Outputs, beside};
use crate::sparse;

const DYNAMIC_LINKER: &str = "/lib/ld-linux-aarch64.so.1";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Partial,
    Shared,
    StaticPie,
    Static,
    Pie,
    Fixed,
}

impl Kind {
    fn of(linking: &Linking) -> Self {
        match linking {
            Linking { partial: true, .. } => Self::Partial,
            Linking { shared: true, .. } => Self::Shared,
            Linking { static_pie: true, .. } => Self::StaticPie,
            Linking { is_static: true, .. } => Self::Static,
            Linking { pie: Some(false), .. } => Self::Fixed,
            _ => Self::Pie,
        }
    }

    fn options(self) -> &'static [&'static str] {
        match self {
            Self::Partial => &["-r"],
            Self::Shared => &["-shared"],
            Self::StaticPie => &["-static", "-pie", "--no-dynamic-linker", "-z", "text"],
            Self::Static => &["-static"],
            Self::Pie => &["-pie", "-dynamic-linker", DYNAMIC_LINKER],
            Self::Fixed => &["-dynamic-linker", DYNAMIC_LINKER],
        }
    }

    /// The objects that go before and after the program's own.
    fn start_files(self) -> (&'static [&'static str], &'static [&'static str]) {
        match self {
            Self::Partial => (&[], &[]),
            Self::Shared => (&["crti.o", "crtbeginS.o"], &["crtendS.o", "crtn.o"]),
            Self::StaticPie => (&["rcrt1.o", "crti.o", "crtbeginS.o"], &["crtendS.o", "crtn.o"]),
            Self::Static => (&["crt1.o", "crti.o", "crtbeginT.o"], &["crtend.o", "crtn.o"]),
            Self::Pie => (&["Scrt1.o", "crti.o", "crtbeginS.o"], &["crtendS.o", "crtn.o"]),
            Self::Fixed => (&["crt1.o", "crti.o", "crtbegin.o"], &["crtend.o", "crtn.o"]),
        }
    }
}

#[derive(Default)]
struct Arguments(Vec<OsString>);

impl Arguments {
    fn add(&mut self, words: impl IntoIterator<Item = impl AsRef<OsStr>>) {
        self.0.extend(words.into_iter().map(|word| word.as_ref().to_owned()));
    }

    fn add_joined(&mut self, option: &str, value: impl AsRef<OsStr>) {
        self.0.push([OsStr::new(option), value.as_ref()].into_iter().collect());
    }
}

/// `objects` holds one object for each source but headers. Returns the linked file, unless the linker was only asked a question.
pub fn link(
    invocation: &Invocation,
    sysroot: &Sysroot,
    objects: &[Image],
    output: &Path,
    outputs: &mut Outputs,
    explain: impl FnOnce(&[u8]) -> String,
) -> Result<Option<Image>> {
    let linking = &invocation.linking;
    let tools = Tools::new(invocation);
    let linker = tools.linker()?;
    let kind = Kind::of(linking);
    let standard_directories = sysroot.library_directories();
    let start_files = |names: &[&str]| -> Result<Vec<PathBuf>> {
        let wanted = names.iter().filter(|_| !linking.no_start_files);
        wanted.map(|name| start_file(name, &standard_directories)).collect()
    };
    let (first_files, last_files) = (start_files(kind.start_files().0)?, start_files(kind.start_files().1)?);

    let scratch = Scratch::new()?;
    let mut arguments = Arguments::default();
    arguments.add_joined("--sysroot=", sysroot.prefix());
    arguments.add(["-EL", "-m", "aarch64linux", "-X"]);
    if kind != Kind::Partial {
        arguments.add(["--build-id", "--eh-frame-hdr", "--hash-style=gnu", "--as-needed", "--fix-cortex-a53-843419"]);
    }
    arguments.add(kind.options());
    arguments.add(linking.is_static.then_some("-Bstatic"));
    arguments.add(linking.export_dynamic.then_some("--export-dynamic"));
    // The file's own name matters: a library without a soname names its symbol versions after it.
    let linked = scratch.path().join("output").join(output.file_name().unwrap_or(OsStr::new("a.out")));
    fs::create_dir(scratch.path().join("output")).map_err(|cause| Failure::io("write to", scratch.path(), cause))?;
    arguments.add([Path::new("-o"), &linked]);
    arguments.add(first_files);
    let from_environment = env::var_os("LIBRARY_PATH").unwrap_or_default();
    let from_environment = env::split_paths(&from_environment).filter(|directory| directory.is_dir());
    for directory in linking.directories.iter().cloned().chain(from_environment).chain(standard_directories.clone()) {
        arguments.add_joined("-L", directory);
    }
    let mut objects = objects.iter().enumerate();
    for item in &invocation.items {
        match item {
            Item::Source(source) if source.language == SourceLanguage::Header => {}
            Item::Source(source) => {
                let (number, object) = objects.next().expect("each source has an object");
                let mut name = OsString::from(format!("{number}-"));
                name.push(beside(&source.path, "o"));
                arguments.add([scratch.write(name, object)?]);
            }
            Item::File(path) => arguments.add([path]),
            Item::Library(name) => {
                outputs
                    .protect(["a", "so"].into_iter().filter_map(|kind| find_library(&linking.directories, name, kind)));
                arguments.add_joined("-l", name);
            }
            Item::LinkerOption(option) => arguments.add([option]),
        }
    }
    if !linking.no_default_libraries && kind != Kind::Partial {
        arguments.add(invocation.pthread.then_some("-lpthread"));
        arguments.add(if linking.is_static || linking.static_pie || linking.static_libgcc {
            &["--start-group", "-lgcc", "-lgcc_eh", "-lc", "--end-group"][..]
        } else {
            &["-lgcc", "--push-state", "--as-needed", "-lgcc_s", "--pop-state", "-lc", "-lgcc"]
        });
    }
    arguments.add(last_files);
    if let Err(failure) = tools.run(&linker, arguments.0.clone(), &scratch) {
        // Its messages went straight to the user, in the user's language. It says them again for mcc to read.
        if let Ok(output) = Command::new(&linker).args(arguments.0).env("LC_ALL", "C").output() {
            say(explain(&output.stderr));
        }
        let files =
            invocation.items.iter().filter_map(|item| if let Item::File(path) = item { Some(path) } else { None });
        let cause = files.filter(|path| path.is_file()).find_map(|path| examine(path));
        return Err(cause.map_or(failure, |cause| Failure(vec![cause.diagnostic])));
    }
    match sparse::read(&linked) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(Failure::io("read", &linked, cause)),
    }
}

fn start_file(name: &str, directories: &[PathBuf]) -> Result<PathBuf> {
    directories.iter().map(|directory| directory.join(name)).find(|path| path.exists()).ok_or_else(|| {
        let from_gcc = name.starts_with("crtbegin") || name.starts_with("crtend");
        let package = if from_gcc { "gcc-aarch64-linux-gnu" } else { "libc6-dev-arm64-cross" };
        Failure::new("no-sysroot", format!("cannot find the start file `{name}`"))
            .note(format!("Debian's package `{package}` brings it"))
    })
}
