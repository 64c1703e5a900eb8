//! Finds the headers and libraries of a sysroot.

use std::fs;
use std::path::{Path, PathBuf};

use crate::console::{Failure, Result};

/// Only glibc for AArch64 has this header.
const LANDMARK: &str = "gnu/stubs-lp64.h";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    /// Debian's `/usr/aarch64-linux-gnu`: `include` and `lib`, whose linker scripts hold the host's absolute paths.
    Cross,
    /// The root of a Debian system.
    Multiarch,
    /// The root of any other system.
    Root,
}

pub struct Sysroot<'a> {
    root: &'a Path,
    layout: Layout,
}

impl<'a> Sysroot<'a> {
    pub fn open(root: &'a Path) -> Result<Self> {
        let layouts = [
            ("include", Layout::Cross),
            ("usr/include/aarch64-linux-gnu", Layout::Multiarch),
            ("usr/include", Layout::Root),
        ];
        match layouts.into_iter().find(|(headers, _)| root.join(headers).join(LANDMARK).exists()) {
            Some((_, layout)) => Ok(Self { root, layout }),
            None => Err(Failure::new("no-sysroot", format!("`{}` holds no glibc for AArch64", root.display()))
                .note("Debian's package `libc6-dev-arm64-cross` puts one in `/usr/aarch64-linux-gnu`")),
        }
    }

    fn within(&self, directories: &[&str]) -> Vec<PathBuf> {
        directories.iter().map(|directory| self.root.join(directory)).collect()
    }

    pub fn include_directories(&self) -> Vec<PathBuf> {
        self.within(match self.layout {
            Layout::Cross => &["include"],
            Layout::Multiarch => &["usr/local/include", "usr/include/aarch64-linux-gnu", "usr/include"],
            Layout::Root => &["usr/local/include", "usr/include"],
        })
    }

    /// GCC's own directory, with libgcc and `crtbegin.o`, comes first if there is one.
    pub fn library_directories(&self) -> Vec<PathBuf> {
        let libraries = self.within(match self.layout {
            Layout::Cross => &["lib"],
            Layout::Multiarch => &["lib/aarch64-linux-gnu", "usr/lib/aarch64-linux-gnu", "lib", "usr/lib"],
            Layout::Root => &["lib64", "usr/lib64", "lib", "usr/lib"],
        });
        self.gcc_directory().into_iter().chain(libraries).filter(|directory| directory.is_dir()).collect()
    }

    /// What the linker must put before the absolute paths in linker scripts.
    pub fn prefix(&self) -> &Path {
        if self.layout == Layout::Cross { Path::new("/") } else { self.root }
    }

    /// The newest `aarch64*/VERSION` in the first place that has any: the sysroot, then the host's cross compiler.
    fn gcc_directory(&self) -> Option<PathBuf> {
        let entries = |directory: &Path| fs::read_dir(directory).into_iter().flatten().flatten();
        let mut places = self.within(match self.layout {
            Layout::Cross => &["../lib/gcc-cross", "../lib/gcc"],
            Layout::Multiarch | Layout::Root => &["usr/lib/gcc", "usr/lib64/gcc"],
        });
        places.push("/usr/lib/gcc-cross".into());
        let newest = places.iter().find_map(|place| {
            entries(place)
                .filter(|target| target.file_name().to_string_lossy().starts_with("aarch64-"))
                .flat_map(|target| entries(&target.path()))
                .filter(|version| version.path().join("crtbegin.o").exists())
                .map(|version| {
                    let name = version.file_name();
                    let numbers = name.to_string_lossy().split('.').map_while(|part| part.parse().ok()).collect();
                    (numbers, version.path())
                })
                .max_by(|a: &(Vec<u32>, PathBuf), b| a.cmp(b))
        });
        newest?.1.canonicalize().ok()
    }
}
