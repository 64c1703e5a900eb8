//! Response files: `@FILE` stands for the words in FILE, quoted as GCC and GNU ld expect.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::ErrorKind;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use crate::console::{Failure, Result};

/// Stops a file that names itself.
const MAX_FILES: usize = 2000;

/// Replaces each `@FILE` before any `--`, and adds FILE to `files`.
pub fn expand(arguments: impl Iterator<Item = OsString>, files: &mut Vec<PathBuf>) -> Result<Vec<OsString>> {
    let mut pending: Vec<OsString> = arguments.collect();
    pending.reverse();
    let mut expanded = Vec::with_capacity(pending.len());
    while let Some(argument) = pending.pop_if(|argument| argument != "--") {
        let Some(name) = argument.as_bytes().strip_prefix(b"@") else {
            expanded.push(argument);
            continue;
        };
        let path = Path::new(OsStr::from_bytes(name));
        match fs::read(path) {
            Ok(_) if files.len() == MAX_FILES => {
                return Err(Failure::usage(format!("too many response files; does `{}` name itself?", path.display())));
            }
            Ok(text) => {
                pending.extend(split(&text).into_iter().rev());
                files.push(path.to_owned());
            }
            // A file's name may begin with `@`.
            Err(cause) if cause.kind() == ErrorKind::NotFound => expanded.push(argument),
            Err(cause) => return Err(Failure::io("read", path, cause)),
        }
    }
    expanded.extend(pending.into_iter().rev());
    Ok(expanded)
}

/// Unlike in a shell, a backslash also escapes within single quotes, and `#` is an ordinary character.
fn split(text: &[u8]) -> Vec<OsString> {
    let mut words = Vec::new();
    let mut word: Option<Vec<u8>> = None;
    let mut quote = None;
    let mut bytes = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).iter().copied();
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => word.get_or_insert_default().extend(bytes.next()),
            _ if quote == Some(byte) => quote = None,
            b'"' | b'\'' if quote.is_none() => {
                quote = Some(byte);
                word.get_or_insert_default();
            }
            _ if quote.is_none() && byte.is_ascii_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(byte),
        }
    }
    words.into_iter().chain(word).map(OsString::from_vec).collect()
}

/// Appends `word` so that it reads back as one word.
pub fn quote(word: &OsStr, text: &mut Vec<u8>) {
    if word.is_empty() {
        text.extend(b"\"\"");
    }
    for &byte in word.as_bytes() {
        if matches!(byte, b'\t'..=b'\r' | b' ' | b'\\' | b'"' | b'\'') {
            text.push(b'\\');
        }
        text.push(byte);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_and_escapes() {
        let words = split(br#"a  "b c"'d' e\ f '' 'g\'h' #i"#);
        assert_eq!(words, ["a", "b cd", "e f", "", "g'h", "#i"]);
    }

    #[test]
    fn any_word_reads_back() {
        for word in [&b""[..], b"a b\n\"c'\\", b"\xff$#"].map(OsStr::from_bytes) {
            let mut text = Vec::new();
            quote(word, &mut text);
            assert_eq!(split(&text), [word]);
        }
    }
}
