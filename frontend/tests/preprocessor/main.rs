//! Tests of the preprocessor and of diagnostics, through the crate's interface, on files held in memory.

mod directives;
mod lexing;
mod limits;
mod macros;
mod output;

use std::ffi::OsString;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::Path;

use mcc_frontend::{File, Files, Listing, Options, Report, Standard, Style, preprocess, render};

/// `main.c` and the files that it may include. `inc` is an `-I` directory, `sys` and `sys2` are system directories.
struct Unit {
    files: Vec<(&'static str, Vec<u8>)>,
    options: Options,
}

impl Files for Unit {
    fn read(&self, path: &Path, _: usize) -> io::Result<File> {
        let path = path.strip_prefix("inc/..").unwrap_or(path);
        let (name, bytes) = self.files.iter().find(|(name, _)| path == *name).ok_or(io::ErrorKind::NotFound)?;
        let mut inode = DefaultHasher::new();
        name.hash(&mut inode);
        Ok(File { identity: Some((0, inode.finish())), ..File::new(bytes.clone()) })
    }

    fn list(&self, directory: &Path) -> Vec<OsString> {
        self.files.iter().filter_map(|(name, _)| Some(Path::new(name).strip_prefix(directory).ok()?.into())).collect()
    }
}

fn unit(source: impl Into<Vec<u8>>) -> Unit {
    let mut options = Options::default();
    options.preprocessor.directories = vec!["inc".into()];
    options.preprocessor.system_directories = vec!["sys".into(), "sys2".into()];
    Unit { files: vec![("main.c", source.into())], options }
}

impl Unit {
    fn file(mut self, name: &'static str, text: impl Into<Vec<u8>>) -> Unit {
        self.files.push((name, text.into()));
        self
    }

    fn with(mut self, change: impl FnOnce(&mut Options)) -> Unit {
        change(&mut self.options);
        self
    }

    fn iso(self, standard: Standard) -> Unit {
        self.with(|options| (options.language.standard, options.language.strict) = (standard, true))
    }

    fn run(&self, listing: Listing) -> (Report, String) {
        let path = Path::new("main.c");
        let (report, text) = preprocess(path, File::new(self.files[0].1.clone()), self, &self.options, listing);
        (report, String::from_utf8_lossy(&text).into_owned())
    }

    /// The output on one line. There must be no diagnostic.
    #[track_caller]
    fn text(&self) -> String {
        let (report, text) = self.run(Listing { no_line_markers: true, ..Listing::default() });
        assert_eq!(render(&report.diagnostics, &report.sources, &Style::default()), "");
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Each diagnostic as `line:code`.
    fn codes(&self) -> String {
        let Report { diagnostics, sources, .. } = self.run(Listing::default()).0;
        let codes = diagnostics.iter().map(|diagnostic| {
            format!("{}:{}", sources.locate(diagnostic.position()).map_or(0, |location| location.line), diagnostic.code)
        });
        codes.collect::<Vec<_>>().join(" ")
    }

    fn messages(&self, style: Style) -> String {
        let report = self.run(Listing::default()).0;
        render(&report.diagnostics, &report.sources, &style)
    }

    #[track_caller]
    fn says(&self, expected: &str) {
        let messages = self.messages(Style::default());
        assert!(messages.contains(expected), "{messages}");
    }
}

#[track_caller]
fn expands(source: &str, expected: &str) {
    assert_eq!(unit(source).text(), expected, "{source}");
}

#[track_caller]
fn reports(source: &str, expected: &str) {
    assert_eq!(unit(source).codes(), expected, "{source}");
}
