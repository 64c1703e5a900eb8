//! Passes over comments, literals, lines and inactive groups without making tokens.
//!
//! Every function takes and returns offsets into the text, and allows a line splice between any two bytes.

use memchr::memchr;

use super::Dialect;
use super::search::{any_of, find};

pub(super) const fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | 0x0b | 0x0c | 0)
}

/// The end of the splice at `at`. As in GCC, blanks may stand between the backslash and the newline.
pub(super) fn splice_end(text: &[u8], at: usize) -> Option<usize> {
    let rest = text.get(at..)?.strip_prefix(b"\\")?;
    let blanks = rest.iter().take_while(|&&byte| is_blank(byte)).count();
    (rest.get(blanks) == Some(&b'\n')).then_some(at + blanks + 2)
}

pub(super) fn skip_splices(text: &[u8], mut at: usize) -> usize {
    while let Some(end) = splice_end(text, at) {
        at = end;
    }
    at
}

/// The start of the splice that ends with the newline at `newline`.
#[inline]
fn splice_start(text: &[u8], newline: usize) -> Option<usize> {
    text[..newline].iter().rposition(|&byte| !is_blank(byte)).filter(|&at| text[at] == b'\\')
}

/// The bytes from `at` on, without splices, each with the offset past it.
pub(super) fn spliced(text: &[u8], mut at: usize) -> impl Iterator<Item = (u8, usize)> {
    std::iter::from_fn(move || {
        at = skip_splices(text, at) + 1;
        Some((*text.get(at - 1)?, at))
    })
}

pub(super) enum Comment {
    None,
    EndsAt(usize),
    Unterminated,
}

/// Looks at the `/` at `at`.
#[inline(never)]
pub(super) fn comment(text: &[u8], at: usize, dialect: Dialect) -> Comment {
    let second = skip_splices(text, at + 1);
    match text.get(second) {
        Some(b'*') => block_comment_end(text, second + 1).map_or(Comment::Unterminated, Comment::EndsAt),
        // C89 has no `//`, but only before `*` can a valid program tell.
        Some(b'/') if dialect.strict_c89 && text.get(second + 1) == Some(&b'*') => Comment::None,
        Some(b'/') => Comment::EndsAt(line_comment_end(text, second + 1)),
        _ => Comment::None,
    }
}

fn block_comment_end(text: &[u8], start: usize) -> Option<usize> {
    let mut from = start;
    loop {
        let slash = from + memchr(b'/', &text[from..])?;
        let mut before = slash;
        while text[before - 1] == b'\n'
            && let Some(backslash) = splice_start(text, before - 1)
        {
            before = backslash;
        }
        if before > start && text[before - 1] == b'*' {
            return Some(slash + 1);
        }
        from = slash + 1;
    }
}

fn line_comment_end(text: &[u8], mut from: usize) -> usize {
    while let Some(found) = memchr(b'\n', &text[from..]) {
        if splice_start(text, from + found).is_none() {
            return from + found;
        }
        from += found + 1;
    }
    text.len()
}

/// The end of the literal whose opening quote is at `open`, or as an error the end of its line.
pub(super) fn literal_end(text: &[u8], open: usize) -> Result<usize, usize> {
    let (quote, mut from) = (text[open], open + 1);
    loop {
        let at = find(text, from, |chunk| any_of(chunk, [quote, b'\\', b'\n']));
        match *text.get(at).ok_or(at)? {
            b'\n' => return Err(at),
            b'\\' => {
                from = splice_end(text, at).unwrap_or_else(|| {
                    let escaped = skip_splices(text, at + 1);
                    escaped + usize::from(text.get(escaped).is_some_and(|&byte| byte != b'\n'))
                });
            }
            _ => return Ok(at + 1),
        }
    }
}

/// Passes the quote at `at` and what it opens. `from` is no later than the start of the token that it is in.
fn skip_quoted(text: &[u8], from: usize, at: usize, dialect: Dialect) -> usize {
    if dialect.digit_separators && text[at] == b'\'' && text.get(at + 1).is_some_and(u8::is_ascii_alphanumeric) {
        let in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'\'');
        let start = at - text[from..at].iter().rev().take_while(in_word).count();
        if matches!(text[start..], [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..]) {
            return at + text[at..].iter().take_while(in_word).count();
        }
    }
    literal_end(text, at).unwrap_or_else(|line_end| line_end)
}

/// The next `/`, `first` or `second` that is not in a literal.
#[inline(always)]
fn find_unquoted(text: &[u8], mut from: usize, first: u8, second: u8, dialect: Dialect) -> Option<usize> {
    loop {
        let at = find(text, from, |chunk| any_of(chunk, [b'/', first, second, b'"', b'\'']));
        if !matches!(text.get(at)?, b'"' | b'\'') {
            return Some(at);
        }
        from = skip_quoted(text, from, at, dialect);
    }
}

/// The newline that ends the logical line, or the end of the text; as an error, the start of an unterminated comment.
pub(super) fn line_end(text: &[u8], mut from: usize, dialect: Dialect) -> Result<usize, usize> {
    while let Some(at) = find_unquoted(text, from, b'\n', b'\n', dialect) {
        from = at + 1;
        if text[at] == b'/' {
            match comment(text, at, dialect) {
                Comment::None => {}
                Comment::EndsAt(end) => from = end,
                Comment::Unterminated => return Err(at),
            }
        } else if splice_start(text, at).is_none() {
            return Ok(at);
        }
    }
    Ok(text.len())
}

/// The next `#` or `%` that is first on its line, or the end of the text. `from` is not at the start of a line.
pub(super) fn next_directive(text: &[u8], mut from: usize, dialect: Dialect) -> Result<usize, usize> {
    // The end of the last comment that had nothing before it on its line.
    let mut leading_comment_end = usize::MAX;
    while let Some(at) = find_unquoted(text, from, b'#', b'%', dialect) {
        from = at + 1;
        let leads = starts_line(text, at, leading_comment_end);
        if text[at] == b'/' {
            match comment(text, at, dialect) {
                Comment::None => {}
                Comment::EndsAt(end) if leads => (from, leading_comment_end) = (end, end),
                Comment::EndsAt(end) => from = end,
                Comment::Unterminated => return Err(at),
            }
        } else if leads {
            return Ok(at);
        }
    }
    Ok(text.len())
}

fn starts_line(text: &[u8], mut at: usize, leading_comment_end: usize) -> bool {
    while let Some(last) = text[..at].iter().rposition(|&byte| !is_blank(byte)) {
        if text[last] != b'\n' {
            return last + 1 == leading_comment_end;
        }
        let Some(backslash) = splice_start(text, last) else { break };
        at = backslash;
    }
    true
}
