//! Reads the command line. The `-f` options are in `features`, the `-m` options in `target`.
//!
//! An option that is neither implemented nor harmless is an error, because configure scripts trust the exit status.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::PathBuf;

use mcc_frontend::{ListingContent, MacroOption, Standard};
use mcc_middle::Optimization;

use super::{Goal, HELP, Invocation, Item, Query, SavedPlace, Source, SourceLanguage, is_standard_stream};
use super::{features, idle, response};
use crate::console::{Failure, Result};
use crate::dependencies::quote_for_make;
use crate::queries::GCC_VERSION;
use crate::suggest::closest;
use crate::system::TRIPLE;

/// Options whose value is the rest of the word, or else the next word. None is a prefix of a later one.
const VALUED: &str = "-o -I -D -U -L -l -MF -MT -MQ -include -imacros -isystem -iquote -idirafter -x -j -B -z -u -e -T \
                      -Xlinker -Xassembler -Xpreprocessor -target --sysroot --target --param --embed-dir --emit --std";

/// Options of GCC whose meaning mcc does not implement, and which would otherwise pass for misspellings.
const UNSUPPORTED: &str = "-CC -p -pg --coverage -specs -traditional -traditional-cpp -I- \
                           -isysroot -iprefix -iwithprefix -iwithprefixbefore -###";

type Words = std::vec::IntoIter<OsString>;

struct Parser<'a> {
    invocation: &'a mut Invocation,
    /// `-x`.
    language: Option<SourceLanguage>,
    /// `-Wp,` and `-Xpreprocessor`, which apply after all other options.
    preprocessor_words: Vec<OsString>,
}

impl Invocation {
    pub fn parse(&mut self, arguments: impl Iterator<Item = OsString>) -> Result {
        let words = response::expand(arguments, &mut self.response_files)?;
        let mut parser = Parser { invocation: self, language: None, preprocessor_words: Vec::new() };
        parser.read(words.into_iter())?;
        let mut words = Vec::new();
        for word in std::mem::take(&mut parser.preprocessor_words) {
            // Addressed to the preprocessor itself, these take the file's name.
            let file_follows = word == "-MD" || word == "-MMD";
            words.push(word);
            words.extend(file_follows.then(|| "-MF".into()));
        }
        parser.read(words.into_iter())?;
        let is_header = |item: &Item| matches!(item, Item::Source(source) if source.language == SourceLanguage::Header);
        if self.items.iter().all(is_header) {
            self.goal = self.goal.min(Goal::Object);
        }
        self.check()
    }

    fn check(&self) -> Result {
        let dependencies = &self.dependencies;
        let shaped = dependencies.phony_targets || dependencies.file.is_some() || !dependencies.targets.is_empty();
        if shaped && !dependencies.wanted {
            return Err(Failure::usage("`-MF`, `-MP`, `-MQ` and `-MT` need one of `-M`, `-MM`, `-MD` and `-MMD`"));
        }
        if self.frontend.preprocessor.generated_headers && !dependencies.only {
            return Err(Failure::usage("`-MG` needs `-M` or `-MM`"));
        }
        if self.listing.comments && self.goal != Goal::Preprocess {
            return Err(Failure::usage("`-C` needs `-E`"));
        }
        if self.output.is_some() && !matches!(self.goal, Goal::Link | Goal::Check) && self.sources().count() > 1 {
            return Err(Failure::usage("`-o` names one file, but each of these inputs has an output of its own"));
        }
        if self.run.is_some() && (self.goal != Goal::Link || self.output.is_some() || self.linking.shared) {
            return Err(Failure::usage(
                "`--run` builds a program and keeps no file; leave out `-o`, `-c` and their kin",
            ));
        }
        Ok(())
    }
}

impl Parser<'_> {
    fn read(&mut self, mut words: Words) -> Result {
        while let Some(word) = words.next() {
            if word == "--" {
                let run = self.invocation.run.as_mut();
                run.ok_or_else(|| Failure::usage("`--` starts the arguments for `--run`"))?.extend(words.by_ref());
            } else if word.len() < 2 || !word.as_bytes().starts_with(b"-") {
                self.file(word.into())?;
            } else if !self.option(&word, &mut words)? {
                let option = word.to_string_lossy();
                match option.strip_prefix("-W") {
                    Some(name) if !name.contains(',') => self.invocation.unknown_warnings.0.extend(unknown(&option).0),
                    _ => return Err(unknown(&option)),
                }
            }
        }
        Ok(())
    }

    fn file(&mut self, path: PathBuf) -> Result {
        let language = match path.extension().unwrap_or_default().as_bytes() {
            _ if self.language.is_some() => self.language,
            _ if is_standard_stream(&path) => Some(SourceLanguage::C),
            b"c" => Some(SourceLanguage::C),
            b"h" => Some(SourceLanguage::Header),
            b"i" => Some(SourceLanguage::Preprocessed),
            b"s" => Some(SourceLanguage::Assembly),
            b"S" | b"sx" => Some(SourceLanguage::AssemblyWithMacros),
            b"cc" | b"cp" | b"cpp" | b"cxx" | b"c++" | b"C" | b"CPP" | b"ii" | b"hh" | b"hpp" | b"hxx" => {
                return Err(Failure::usage(format!("`{}` is C++, and mcc compiles only C", path.display())));
            }
            _ => None,
        };
        self.invocation.items.push(match language {
            Some(language) => Item::Source(Source { path, language }),
            None => Item::File(path),
        });
        Ok(())
    }

    /// Returns whether `word` is an option that mcc accepts.
    fn option(&mut self, word: &OsStr, rest: &mut Words) -> Result<bool> {
        let text = word.to_string_lossy();
        if self.switch(&text) || self.query(word) {
            return Ok(true);
        }
        if UNSUPPORTED.split(' ').any(|name| name == text) {
            return Err(unsupported(&text));
        }
        let from = |start| OsStr::from_bytes(&word.as_bytes()[start..]);
        if let Some(name) = VALUED.split(' ').find(|name| text.starts_with(name)) {
            let value = match word.as_bytes()[name.len()..] {
                [] => rest.next().ok_or_else(|| Failure::usage(format!("`{name}` needs a value")))?,
                [b'=', ..] if name.starts_with("--") => from(name.len() + 1).to_owned(),
                // `-export-all` is no request for the entry point `xport-all`.
                _ if name.starts_with("--") || matches!(name, "-e" | "-u") && text[2..].contains('-') => {
                    return Ok(false);
                }
                _ => from(name.len()).to_owned(),
            };
            return self.valued(name, value).map(|()| true);
        }
        let mut list = word.as_bytes().split(|&byte| byte == b',').skip(1).map(|part| OsStr::from_bytes(part).into());
        let invocation = &mut *self.invocation;
        match word.as_bytes() {
            [b'-', b'W', b'l', b',', ..] => invocation.items.extend(list.map(Item::LinkerOption)),
            [b'-', b'W', b'p', b',', ..] => self.preprocessor_words.extend(list),
            [b'-', b'W', b'a', b',', ..] => list.try_for_each(|option| self.valued("-Xassembler", option))?,
            [b'-', b'W', ..] => return Ok(invocation.frontend.warnings.apply(&text[2..]) || idle::is_known(&text)),
            [b'-', b'f', ..] => return invocation.feature(from(2).as_bytes()),
            [b'-', b'm', ..] => return invocation.target_option(&text[2..]),
            [b'-', b'O', ..] => return Ok(self.optimization(&text[2..])),
            [b'-', b'g', ..] => return Ok(self.debugging(&text[2..])),
            [b'-', b's', b't', b'd', b'=', ..] => self.standard(&text[5..])?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The options that take no value.
    fn switch(&mut self, option: &str) -> bool {
        let Invocation { goal, frontend, listing, dependencies, linking, .. } = self.invocation;
        match option {
            "-c" => *goal = Goal::Object.min(*goal),
            "-S" => *goal = Goal::Assembly.min(*goal),
            "-E" => *goal = Goal::Preprocess,
            "-fsyntax-only" => *goal = Goal::Check.min(*goal),
            "--run" => self.invocation.run = Some(Vec::new()),
            "-v" | "--verbose" => self.invocation.verbose = true,
            "-H" => self.invocation.show_headers = true,
            "-save-temps" | "--save-temps" | "-save-temps=obj" => {
                self.invocation.saved_place = Some(SavedPlace::BesideOutput)
            }
            "-save-temps=cwd" => self.invocation.saved_place = Some(SavedPlace::WorkingDirectory),
            "-pipe" | "-no-canonical-prefixes" | "-shared-libgcc" | "-static-libstdc++" => {}

            "-ansi" => (frontend.language.standard, frontend.language.strict) = (Standard::C89, true),
            "-w" => frontend.warnings.silent = true,
            "-pedantic" | "--pedantic" => _ = frontend.warnings.apply("pedantic"),
            "-pedantic-errors" | "--pedantic-errors" => frontend.warnings.pedantic_errors = true,

            "-P" => listing.no_line_markers = true,
            "-C" => listing.comments = true,
            "-dM" => listing.content = ListingContent::Macros,
            "-dD" => listing.content = ListingContent::TextAndMacros,
            "-undef" => frontend.preprocessor.only_standard_macros = true,
            "-trigraphs" => frontend.preprocessor.trigraphs = true,
            "-nostdinc" => self.invocation.no_standard_includes = true,
            "-M" | "-MM" | "-MD" | "-MMD" => {
                dependencies.wanted = true;
                dependencies.system_headers = !option.starts_with("-MM");
                if !option.ends_with('D') {
                    (dependencies.only, frontend.warnings.silent, *goal) = (true, true, Goal::Preprocess);
                }
            }
            "-MP" => dependencies.phony_targets = true,
            "-MG" => frontend.preprocessor.generated_headers = true,

            "-pthread" => self.invocation.pthread = true,
            "-static" | "--static" => linking.is_static = true,
            "-static-pie" => linking.static_pie = true,
            "-static-libgcc" => linking.static_libgcc = true,
            "-shared" | "--shared" => linking.shared = true,
            "-pie" | "-no-pie" => linking.pie = Some(option == "-pie"),
            "-r" => linking.partial = true,
            "-rdynamic" | "-export-dynamic" => linking.export_dynamic = true,
            "-nostartfiles" => linking.no_start_files = true,
            "-nodefaultlibs" => linking.no_default_libraries = true,
            "-nostdlib" => (linking.no_start_files, linking.no_default_libraries) = (true, true),
            "-s" => self.invocation.items.push(Item::LinkerOption("-s".into())),
            _ => return false,
        }
        true
    }

    fn query(&mut self, word: &OsStr) -> bool {
        let word = word.as_bytes();
        let option = if word.starts_with(b"--print-") { &word[1..] } else { word };
        let value = |name: &str| option.strip_prefix(name.as_bytes()).map(|value| OsString::from_vec(value.to_vec()));
        let query = match option {
            b"--help" => Some(Query::Help),
            b"--version" => Some(Query::Version),
            b"-dumpmachine" | b"-print-multiarch" => Some(Query::Constant(TRIPLE)),
            // Scripts ask in order to choose GCC's options, so these agree with `__GNUC__`.
            b"-dumpversion" => Some(Query::Constant("12")),
            b"-dumpfullversion" => Some(Query::Constant(GCC_VERSION)),
            b"-print-multi-directory" => Some(Query::Constant(".")),
            b"-print-multi-lib" => Some(Query::Constant(".;")),
            b"-print-multi-os-directory" => Some(Query::Constant("../lib")),
            b"-print-sysroot" => Some(Query::Sysroot),
            b"-print-search-dirs" => Some(Query::SearchDirectories),
            b"-print-libgcc-file-name" => Some(Query::FileName("libgcc.a".into())),
            _ => value("-print-file-name=").map(Query::FileName).or(value("-print-prog-name=").map(Query::ProgramName)),
        };
        query.map(|query| self.invocation.query.get_or_insert(query)).is_some()
    }

    fn valued(&mut self, name: &str, value: OsString) -> Result {
        let invalid = |expected: &str| Failure::usage(format!("`{name}` takes {expected}, not `{}`", value.display()));
        let invocation = &mut *self.invocation;
        let preprocessor = &mut invocation.frontend.preprocessor;
        match name {
            "-o" if value.is_empty() => return Err(invalid("a file's name")),
            "-o" => invocation.output = Some(value.into()),
            "-D" => preprocessor.macros.push(MacroOption::Define(value.into_vec())),
            "-U" => preprocessor.macros.push(MacroOption::Undefine(value.into_vec())),
            "-I" => preprocessor.directories.push(value.into()),
            "-iquote" => preprocessor.quote_directories.push(value.into()),
            "-isystem" => preprocessor.system_directories.push(value.into()),
            "-idirafter" => invocation.last_directories.push(value.into()),
            "--embed-dir" => preprocessor.embed_directories.push(value.into()),
            "-include" => preprocessor.includes.push(value.into()),
            "-imacros" => preprocessor.macro_files.push(value.into()),
            "-MF" => invocation.dependencies.file = Some(value.into()),
            "-MT" => invocation.dependencies.targets.push(value.into_vec()),
            "-MQ" => invocation.dependencies.targets.push(quote_for_make(value.as_ref())?),
            "-L" => invocation.linking.directories.push(value.into()),
            "-l" => invocation.items.push(Item::Library(value)),
            "-B" => invocation.tool_directories.push(value.into()),
            // In one word, since it may be `-Ttext=ADDRESS` as well as a script.
            "-T" => invocation.items.push(Item::LinkerOption([name.as_ref(), &*value].into_iter().collect())),
            "-z" | "-u" | "-e" => invocation.items.extend([name.into(), value].map(Item::LinkerOption)),
            "-Xlinker" => invocation.items.push(Item::LinkerOption(value)),
            "-Xpreprocessor" => self.preprocessor_words.push(value),
            // mcc's objects never ask for an executable stack.
            "-Xassembler" if value == "--noexecstack" => {}
            "-Xassembler" => invocation.assembler_options.push(value),
            "--sysroot" => {
                invocation.sysroot = Some(value.into()).filter(|path: &PathBuf| !path.as_os_str().is_empty())
            }
            "--std" => self.standard(&value.to_string_lossy())?,
            "--param" => {}
            "-j" => {
                let limit = value.to_string_lossy().parse();
                invocation.thread_limit = Some(limit.map_err(|_| invalid("a number of threads"))?);
            }
            "--emit" => {
                invocation.goal = invocation.goal.min(match value.as_bytes() {
                    b"ir" => Goal::Ir,
                    b"abi" => Goal::Abi,
                    _ => return Err(invalid("`ir` or `abi`")),
                });
            }
            "-x" => {
                self.language = match value.as_bytes() {
                    b"none" => None,
                    b"c" => Some(SourceLanguage::C),
                    b"c-header" => Some(SourceLanguage::Header),
                    b"cpp-output" => Some(SourceLanguage::Preprocessed),
                    b"assembler" => Some(SourceLanguage::Assembly),
                    b"assembler-with-cpp" => Some(SourceLanguage::AssemblyWithMacros),
                    _ => {
                        return Err(invalid(
                            "`c`, `c-header`, `cpp-output`, `assembler`, `assembler-with-cpp` or `none`",
                        ));
                    }
                }
            }
            _ => match value.as_bytes() {
                b"aarch64-linux-gnu" | b"aarch64-unknown-linux-gnu" => {}
                _ => return Err(invalid(&format!("`{TRIPLE}`, the only target"))),
            },
        }
        Ok(())
    }

    fn optimization(&mut self, level: &str) -> bool {
        self.invocation.frontend.codegen.optimization = match level {
            "0" | "g" => Optimization::Fast,
            "s" | "z" => Optimization::Size,
            _ if level == "fast" || level.bytes().all(|byte| byte.is_ascii_digit()) => Optimization::Speed,
            _ => return false,
        };
        self.invocation.optimize = level != "0";
        true
    }

    /// Most `-g` options only tune the debugging information that another asks for.
    fn debugging(&mut self, option: &str) -> bool {
        let debug_info = &mut self.invocation.frontend.codegen.debug_info;
        match option.strip_prefix("gdb").unwrap_or(option) {
            "0" => *debug_info = false,
            "" | "1" | "2" | "3" | "line-tables-only" | "mlt" => *debug_info = true,
            _ if idle::is_known(&format!("-g{option}")) => *debug_info |= option.starts_with("dwarf"),
            _ => return false,
        }
        true
    }

    fn standard(&mut self, name: &str) -> Result {
        let language = &mut self.invocation.frontend.language;
        language.standard = match name.strip_prefix("gnu").or(name.strip_prefix('c')).or(name.strip_prefix("iso9899:"))
        {
            Some("89" | "90" | "1990" | "199409") => Standard::C89,
            Some("99" | "9x" | "1999") => Standard::C99,
            Some("11" | "1x" | "2011") => Standard::C11,
            Some("17" | "18" | "2017" | "2018") => Standard::C17,
            Some("23" | "2x" | "2024") => Standard::C23,
            _ => {
                return Err(Failure::usage(format!("unknown standard `{name}`"))
                    .note("mcc knows c89, c99, c11, c17 and c23, and each with `gnu` for `c`"));
            }
        };
        language.strict = !name.starts_with("gnu");
        Ok(())
    }
}

pub fn unsupported(option: &str) -> Failure {
    Failure::new("unsupported-option", format!("mcc does not support `{option}`"))
}

fn unknown(option: &str) -> Failure {
    let failure = Failure::new("unknown-option", format!("unknown option `{option}`"));
    // Every option is documented, so the help text doubles as the dictionary.
    let documented = HELP.split([' ', '\n', ',']).filter(|word| word.starts_with('-')).map(str::to_owned);
    let known: Vec<String> = documented
        .chain(features::harmless_spellings())
        .chain(idle::names().map(str::to_owned))
        .flat_map(|word| [word.replace("[no-]", ""), word.replace("[no-]", "no-")])
        .collect();
    let (name, value) = option.split_at(option.find('=').unwrap_or(option.len()));
    match closest(name.as_bytes(), known.iter().filter_map(|word| word.split(['=', '[']).next()).map(str::as_bytes)) {
        Some(meant) => failure.note(format!("did you mean `{}{value}`?", String::from_utf8_lossy(meant))),
        None => failure.note("`mcc --help` lists the options"),
    }
}
