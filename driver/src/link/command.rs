//! Turns the command line's files, libraries and `-Wl,` options into the inputs and settings of a link.

use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use bstr::ByteSlice;
use mcc_middle::image::Image;

use super::{Input, LinkError, Settings, Strip, link_inputs};
use crate::cli::{Invocation, Item, SourceLanguage};
use crate::console::{Failure, Result, say};
use crate::output::{Outputs, print};
use crate::queries::VERSION;
use crate::{parallel, sparse};

/// The runtime stands in for these.
const RUNTIME_LIBRARIES: [&str; 5] = ["c", "m", "rt", "gcc", "atomic"];
/// The rest of glibc and of GCC's support.
const SYSTEM_LIBRARIES: [&str; 9] = ["pthread", "dl", "util", "resolv", "crypt", "anl", "gcc_s", "gcc_eh", "stdc++"];

/// Options of GNU ld that make no difference to a static executable from this linker.
const NO_EFFECT: &str = "( ) start-group end-group as-needed no-as-needed Bstatic Bdynamic static dn dy no-pie E \
                         export-dynamic no-export-dynamic no-undefined allow-shlib-undefined no-allow-shlib-undefined \
                         Bsymbolic Bsymbolic-functions enable-new-dtags disable-new-dtags eh-frame-hdr hash-style \
                         build-id sort-common warn-common fatal-warnings no-fatal-warnings relax no-relax X EL \
                         O0 O1 O2 O3";
const NO_EFFECT_KEYWORDS: [&str; 8] =
    ["defs", "lazy", "noexecstack", "norelro", "now", "relro", "separate-code", "text"];

/// The first `libNAME.EXTENSION` in `directories`; `:FILE` names a file exactly.
pub fn find_library(directories: &[PathBuf], name: &OsStr, extension: &str) -> Option<PathBuf> {
    let file: OsString = match name.as_bytes() {
        [b':', file @ ..] => OsStr::from_bytes(file).into(),
        _ => ["lib".as_ref(), name, ".".as_ref(), extension.as_ref()].into_iter().collect(),
    };
    directories.iter().map(|directory| directory.join(&file)).find(|path| path.is_file())
}

struct Command<'a> {
    settings: Settings,
    directories: Vec<PathBuf>,
    whole_archive: bool,
    only_version: bool,
    /// Each with the state of `whole_archive` at its place.
    inputs: Vec<(Request<'a>, bool)>,
}

/// Reading this many files pays for a thread.
const FILES_PER_THREAD: usize = 100;

enum Request<'a> {
    Compiled(&'a PathBuf, &'a Image),
    /// A file that is named on mcc's own command line, which the outputs already spare.
    Operand(PathBuf),
    File(PathBuf),
    Library(&'a OsStr),
}

/// `objects` holds one object for each source but headers. Returns the executable, unless the linker was only asked a question.
pub fn link(
    invocation: &Invocation,
    objects: &[Image],
    outputs: &mut Outputs,
    render: impl FnOnce(Vec<LinkError>) -> String,
) -> Result<Option<Image>> {
    let Command { mut settings, directories, only_version, inputs, .. } = Command::read(invocation, objects)?;
    if only_version {
        return Ok(None);
    }
    let mut files = Vec::with_capacity(inputs.len());
    let most = inputs.len() / FILES_PER_THREAD;
    let threads = if most > 1 { parallel::threads(invocation.thread_limit).min(most) } else { 1 };
    let operands = parallel::map(&inputs, threads, |(request, _)| match request {
        Request::Operand(path) => Some(sparse::read(path)),
        _ => None,
    });
    for ((request, whole_archive), operand) in inputs.into_iter().zip(operands) {
        let path = match request {
            Request::Compiled(source, object) => {
                files.push((source.clone(), Cow::Borrowed(object), false));
                continue;
            }
            Request::Library(name) if RUNTIME_LIBRARIES.iter().any(|library| name == *library) => {
                settings.runtime = true;
                continue;
            }
            Request::Library(name) => {
                find_library(&directories, name, "a").ok_or_else(|| missing(&directories, name))?
            }
            Request::Operand(path) | Request::File(path) => path,
        };
        outputs.protect(operand.is_none().then(|| path.clone()));
        let bytes =
            operand.unwrap_or_else(|| sparse::read(&path)).map_err(|cause| Failure::io("read", &path, cause))?;
        files.push((path, Cow::Owned(bytes), whole_archive));
    }
    if settings.runtime && !mcc_runtime::HAS_LIBRARY {
        return Err(Failure::needs_sysroot("this mcc was built without its runtime library, so linking"));
    }
    let inputs: Vec<Input> = files
        .iter()
        .map(|(path, bytes, whole_archive)| Input { path, bytes: bytes.as_ref().into(), whole_archive: *whole_archive })
        .collect();
    match link_inputs(&inputs, &settings) {
        Ok(executable) => Ok(Some(executable)),
        Err(errors) => {
            say(render(errors));
            Err(Failure::default())
        }
    }
}

fn missing(directories: &[PathBuf], name: &OsStr) -> Failure {
    match find_library(directories, name, "so") {
        Some(shared) => Failure::needs_sysroot(format!("the shared library `{}`", shared.display())),
        None if SYSTEM_LIBRARIES.iter().any(|library| name == *library) => {
            Failure::needs_sysroot(format!("`-l{}`", name.display()))
        }
        None => Failure::new("missing-library", format!("cannot find the library `-l{}`", name.display()))
            .note("name its directory with `-L`, or pass `--sysroot=DIR` to search a system's libraries"),
    }
}

impl<'a> Command<'a> {
    fn read(invocation: &'a Invocation, objects: &'a [Image]) -> Result<Self> {
        let linking = &invocation.linking;
        let beyond_us = [
            (linking.shared, "`-shared`"),
            (linking.partial, "`-r`"),
            (linking.static_pie, "`-static-pie`"),
            (linking.pie == Some(true) && !linking.is_static, "`-pie`"),
            (linking.linker.is_some(), "`-fuse-ld`"),
        ];
        if let Some((_, option)) = beyond_us.iter().find(|(given, _)| *given) {
            return Err(Failure::needs_sysroot(option));
        }
        let mut command = Self {
            settings: Settings { runtime: !linking.no_default_libraries, ..Settings::default() },
            directories: linking.directories.clone(),
            whole_archive: false,
            only_version: false,
            inputs: Vec::new(),
        };
        let mut objects = objects.iter();
        let mut items = invocation.items.iter();
        while let Some(item) = items.next() {
            match item {
                Item::Source(source) if source.language == SourceLanguage::Header => {}
                Item::Source(source) => {
                    command.add(Request::Compiled(&source.path, objects.next().expect("each source has an object")));
                }
                Item::File(path) => command.add(Request::Operand(path.clone())),
                Item::Library(name) => command.add(Request::Library(name)),
                Item::LinkerOption(word) => command.option(word, &mut items)?,
            }
        }
        Ok(command)
    }

    fn add(&mut self, request: Request<'a>) {
        self.inputs.push((request, self.whole_archive));
    }

    /// GNU ld takes a long option with one dash or two, and its value after `=` or in the next word.
    fn option(&mut self, word: &'a OsStr, rest: &mut impl Iterator<Item = &'a Item>) -> Result {
        let (name, attached) = match word.as_bytes() {
            [b'-', letter @ (b'l' | b'L'), value @ ..] if !value.is_empty() => {
                (std::slice::from_ref(letter), Some(value))
            }
            [b'-', b'-', option @ ..] | [b'-', option @ ..] => {
                option.split_once_str("=").map_or((option, None), |(name, value)| (name, Some(value)))
            }
            _ => {
                self.add(Request::File(word.into()));
                return Ok(());
            }
        };
        let mut value = || match attached.map(OsStr::from_bytes) {
            Some(value) => Ok(value),
            None => match rest.next() {
                Some(Item::LinkerOption(value)) => Ok(value.as_os_str()),
                Some(Item::File(value)) => Ok(value.as_os_str()),
                _ => Err(Failure::usage(format!("the linker option `{}` needs a value", word.display()))),
            },
        };
        let settings = &mut self.settings;
        match name {
            b"e" | b"entry" => settings.entry = value()?.as_bytes().to_vec(),
            b"u" | b"undefined" => settings.required.push(value()?.as_bytes().to_vec()),
            b"s" | b"strip-all" => settings.strip = Strip::Everything,
            b"S" | b"strip-debug" => settings.strip = settings.strip.max(Strip::DebugInfo),
            b"gc-sections" | b"no-gc-sections" => settings.drop_unused = name == b"gc-sections",
            b"whole-archive" | b"no-whole-archive" => self.whole_archive = name == b"whole-archive",
            b"L" => self.directories.push(value()?.into()),
            b"l" => self.add(Request::Library(value()?)),
            b"rpath" | b"rpath-link" => _ = value()?,
            b"z" => match value()? {
                keyword if keyword == "execstack" => settings.executable_stack = true,
                keyword if NO_EFFECT_KEYWORDS.iter().any(|known| keyword == *known) => {}
                keyword => return Err(Failure::needs_sysroot(format!("the linker option `-z {}`", keyword.display()))),
            },
            b"version" | b"v" => {
                print(format!("{VERSION} linker (compatible with GNU ld)\n").as_bytes())?;
                self.only_version |= name == b"version";
            }
            _ if NO_EFFECT.split(' ').any(|known| known.as_bytes() == name) => {}
            _ => return Err(Failure::needs_sysroot(format!("the linker option `{}`", word.display()))),
        }
        Ok(())
    }
}
