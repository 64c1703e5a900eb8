//! The `-W` and `-g` options that mcc accepts without acting on them.

use bstr::ByteSlice;

/// What GCC 12 or Clang 19 knows, one name a line; `scripts/list-option-names` writes it.
const NAMES: &str = include_str!("option-names.txt");

pub fn names() -> impl Iterator<Item = &'static str> {
    NAMES.lines()
}

fn is_listed(name: &str) -> bool {
    NAMES.as_bytes().contains_str(format!("\n{name}\n"))
}

/// As in GCC, any warning may be turned off.
pub fn is_known(option: &str) -> bool {
    let option = option.replacen("-Werror=", "-W", 1);
    let name = option.split('=').next().unwrap_or_default();
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    name.starts_with("-Wno-") || is_listed(name) || stem.ends_with('-') && is_listed(stem)
}
