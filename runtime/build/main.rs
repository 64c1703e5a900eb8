//! Packs the headers, and with the `library` feature the compiled library, for `src/lib.rs` to embed.

#[cfg(feature = "library")]
mod library;

use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use walkdir::WalkDir;

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;
type Span = (usize, usize);

#[derive(Default)]
struct Library {
    /// Each source's path and object.
    members: Vec<(PathBuf, Vec<u8>)>,
    /// The member that defines each name.
    symbols: BTreeMap<Vec<u8>, usize>,
}

/// The files below `directory` that have this extension, sorted.
fn files(directory: &str, extension: &str) -> Result<Vec<PathBuf>> {
    println!("cargo::rerun-if-changed={directory}");
    let entries = WalkDir::new(directory).sort_by_file_name().into_iter().collect::<walkdir::Result<Vec<_>>>()?;
    Ok(entries
        .into_iter()
        .map(|entry| entry.into_path())
        .filter(|path| path.extension() == Some(extension.as_ref()))
        .collect())
}

fn name(path: &Path) -> &[u8] {
    path.as_os_str().as_encoded_bytes()
}

fn pack(packed: &mut Vec<u8>, bytes: &[u8]) -> Span {
    packed.extend(bytes);
    (packed.len() - bytes.len(), bytes.len())
}

fn main() -> Result<()> {
    #[cfg(feature = "library")]
    let library = library::compile()?;
    #[cfg(not(feature = "library"))]
    let library = Library::default();

    let mut headers = BTreeMap::new();
    for path in files("include", "h")? {
        headers.insert(name(path.strip_prefix("include")?).to_vec(), fs::read(&path)?);
    }
    // The names lie together, so that a search touches few pages.
    let packed = &mut Vec::new();
    let symbols: Vec<_> = library.symbols.iter().map(|(name, member)| (pack(packed, name), member)).collect();
    let header_names: Vec<_> = headers.keys().map(|name| pack(packed, name)).collect();
    let headers: Vec<_> = header_names.into_iter().zip(headers.values().map(|text| pack(packed, text))).collect();
    let mut members = Vec::new();
    for (source, object) in &library.members {
        let source = pack(packed, name(source));
        packed.resize(packed.len().next_multiple_of(8), 0);
        members.push((source, pack(packed, object)));
    }

    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?);
    fs::write(out.join("packed"), packed)?;
    let indexes = format!(
        "static HEADERS: &[(Span, Span)] = &{headers:?};\n\
         static MEMBERS: &[(Span, Span)] = &{members:?};\n\
         static SYMBOLS: &[(Span, usize)] = &{symbols:?};\n"
    );
    Ok(fs::write(out.join("indexes.rs"), indexes)?)
}
