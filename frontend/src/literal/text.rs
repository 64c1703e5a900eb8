//! Character constants and string literals (C23 6.4.4.5, 6.4.5). The execution character sets are UTF-8, -16 and -32.

use bstr::ByteSlice;

use crate::diagnostic::Diagnostic;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Plain,
    /// `u8`.
    Utf8,
    /// `u`.
    Utf16,
    /// `U`.
    Utf32,
    /// `L`.
    Wide,
}

impl Encoding {
    /// The encoding that a literal's prefix asks for.
    pub fn of(literal: &[u8]) -> Encoding {
        match literal {
            [b'u', b'8', ..] => Encoding::Utf8,
            [b'u', ..] => Encoding::Utf16,
            [b'U', ..] => Encoding::Utf32,
            [b'L', ..] => Encoding::Wide,
            _ => Encoding::Plain,
        }
    }

    /// Bytes in a code unit.
    pub fn unit_size(self) -> usize {
        match self {
            Encoding::Plain | Encoding::Utf8 => 1,
            Encoding::Utf16 => 2,
            Encoding::Utf32 | Encoding::Wide => 4,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Character {
    /// In the range of the constant's type: `int` if plain, otherwise the unsigned type of a code unit.
    pub value: i64,
    pub encoding: Encoding,
}

/// Appends a string literal's code units to `out`, little-endian and without the terminator.
///
/// `encoding` is that of the whole concatenation, which may differ from this literal's own prefix.
pub fn string(literal: &[u8], encoding: Encoding, out: &mut Vec<u8>, report: &mut dyn FnMut(Diagnostic)) {
    let size = encoding.unit_size();
    let body = body(literal);
    if size == 1 && !body.contains(&b'\\') {
        return out.extend_from_slice(body);
    }
    decode(body, size, report, |unit| out.extend_from_slice(&unit.to_le_bytes()[..size]));
}

/// The value of a character constant. After an error it is still of the right type.
pub fn character(literal: &[u8], signed_char: bool, report: &mut dyn FnMut(Diagnostic)) -> Character {
    let encoding = Encoding::of(literal);
    let (mut count, mut last, mut packed) = (0usize, 0, 0u32);
    decode(body(literal), encoding.unit_size(), report, |unit| {
        (count, last, packed) = (count + 1, unit, packed << 8 | unit);
    });
    match (count, encoding) {
        (0, _) => report(Diagnostic::error("invalid-character", "empty character constant")),
        (1, _) => {}
        (2..=4, Encoding::Plain) => report(Diagnostic::warning("multichar", "multi-character character constant")),
        (_, Encoding::Plain | Encoding::Wide) => report(
            Diagnostic::warning("multichar", "character constant is too long for its type")
                .note("a string is written in double quotes"),
        ),
        _ => report(Diagnostic::error("invalid-character", "character constant needs more than one code unit")),
    }
    let value = match encoding {
        Encoding::Plain if count > 1 => i64::from(packed as i32),
        Encoding::Plain if signed_char => i64::from(last as i8),
        _ => i64::from(last),
    };
    Character { value, encoding }
}

/// What lies between the quotes.
fn body(literal: &[u8]) -> &[u8] {
    let prefix = literal.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    literal.get(prefix + 1..literal.len().saturating_sub(1)).unwrap_or_default()
}

enum Element {
    /// Stored as it is.
    Unit(u32),
    /// Stored in the literal's encoding.
    Scalar(char),
}

fn decode(mut rest: &[u8], unit_size: usize, report: &mut dyn FnMut(Diagnostic), mut push: impl FnMut(u32)) {
    while let Some(&byte) = rest.first() {
        let (element, length) = match byte {
            b'\\' if rest.len() > 1 => escape(rest, unit_size, report),
            _ if unit_size == 1 || byte.is_ascii() => (Element::Unit(byte.into()), 1),
            _ => match bstr::decode_utf8(rest) {
                (Some(scalar), length) => (Element::Scalar(scalar), length),
                (None, length) => {
                    report(Diagnostic::error("invalid-encoding", "a wide literal must be saved as UTF-8"));
                    (Element::Unit(0), length)
                }
            },
        };
        rest = &rest[length..];
        match (element, unit_size) {
            (Element::Unit(unit), _) => push(unit),
            (Element::Scalar(scalar), 1) => scalar.encode_utf8(&mut [0; 4]).bytes().for_each(|unit| push(unit.into())),
            (Element::Scalar(scalar), 2) => scalar.encode_utf16(&mut [0; 2]).iter().for_each(|&unit| push(unit.into())),
            (Element::Scalar(scalar), _) => push(scalar.into()),
        }
    }
}

/// The value of up to `most` leading digits, with bit 32 set if it overflowed, and their number.
fn leading_digits(text: &[u8], base: u32, most: usize) -> (u64, usize) {
    const OVERFLOW: u64 = 1 << 32;
    let digits = text.iter().take(most).map_while(|&byte| char::from(byte).to_digit(base));
    digits.fold((0, 0), |(value, count), digit| {
        let value = value * u64::from(base) + u64::from(digit);
        (if value >= OVERFLOW { OVERFLOW | (value % OVERFLOW) } else { value }, count + 1)
    })
}

/// Reads the escape sequence at the start of `text`, and gives its length.
fn escape(text: &[u8], unit_size: usize, report: &mut dyn FnMut(Diagnostic)) -> (Element, usize) {
    let simple = |byte: u8| (Element::Unit(byte.into()), 2);
    let (value, length) = match text[1] {
        b'a' => return simple(7),
        b'b' => return simple(8),
        b'e' | b'E' => return simple(27),
        b'f' => return simple(12),
        b'n' => return simple(b'\n'),
        b'r' => return simple(b'\r'),
        b't' => return simple(b'\t'),
        b'v' => return simple(11),
        byte @ (b'\\' | b'\'' | b'"' | b'?' | b'(' | b'[' | b'{' | b'%') => return simple(byte),
        b'0'..=b'7' => {
            let (value, count) = leading_digits(&text[1..], 8, 3);
            (value, 1 + count)
        }
        b'x' => {
            let (value, count) = leading_digits(&text[2..], 16, usize::MAX);
            if count == 0 {
                report(Diagnostic::error("invalid-escape", "`\\x` is not followed by a hexadecimal digit"));
            }
            (value, 2 + count)
        }
        letter @ (b'u' | b'U') => {
            let needed = if letter == b'u' { 4 } else { 8 };
            let (value, count) = leading_digits(&text[2..], 16, needed);
            let scalar = char::from_u32(value as u32).filter(|_| count == needed);
            if scalar.is_none() {
                let problem = if count == needed { "names no character" } else { "is incomplete" };
                let message = format!("universal character name `{}` {problem}", text[..2 + count].as_bstr());
                report(Diagnostic::error("invalid-escape", message));
            }
            return (Element::Scalar(scalar.unwrap_or_default()), 2 + count);
        }
        byte => {
            let shown = text[..1 + bstr::decode_utf8(&text[1..]).1].as_bstr();
            report(Diagnostic::warning("unknown-escape-sequence", format!("unknown escape sequence `{shown}`")));
            let (scalar, length) = bstr::decode_utf8(&text[1..]);
            return scalar.map_or(simple(byte), |scalar| (Element::Scalar(scalar), 1 + length));
        }
    };
    let largest = u64::MAX >> (64 - 8 * unit_size);
    if value > largest {
        let message = format!("escape sequence `{}` is out of range", text[..length].as_bstr());
        report(Diagnostic::warning("escape-out-of-range", message));
    }
    (Element::Unit((value & largest) as u32), length)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decoded(literal: &str, encoding: Encoding) -> (Vec<u8>, Vec<&'static str>) {
        let (mut out, mut codes) = (Vec::new(), Vec::new());
        string(literal.as_bytes(), encoding, &mut out, &mut |diagnostic| codes.push(diagnostic.code));
        (out, codes)
    }

    #[test]
    fn strings() {
        assert_eq!(decoded(r#""a\n\1234\xff\u00e9""#, Encoding::Plain), (b"a\nS4\xff\xc3\xa9".to_vec(), vec![]));
        assert_eq!(decoded(r#""é😀""#, Encoding::Utf16), (vec![0xe9, 0, 0x3d, 0xd8, 0, 0xde], vec![]));
        assert_eq!(decoded(r#"L"\xfffffffe""#, Encoding::Wide), (vec![0xfe, 0xff, 0xff, 0xff], vec![]));
    }

    #[test]
    fn bad_escapes() {
        assert_eq!(decoded(r#""\q""#, Encoding::Plain), (b"q".to_vec(), vec!["unknown-escape-sequence"]));
        assert_eq!(decoded(r#""\x100000000000000041""#, Encoding::Plain), (b"A".to_vec(), vec!["escape-out-of-range"]));
        assert_eq!(decoded(r#""\x \u12 \ud800""#, Encoding::Plain).1, ["invalid-escape"; 3]);
    }

    #[test]
    fn characters() {
        let value = |literal: &str, signed| character(literal.as_bytes(), signed, &mut |_| {}).value;
        assert_eq!(value(r"'\377'", false), 255);
        assert_eq!(value(r"'\377'", true), -1);
        assert_eq!(value("'ab'", false), 0x6162);
        assert_eq!(value("U'😀'", false), 0x1f600);
        assert_eq!(value(r"L'\xffffffff'", false), 0xffff_ffff);
    }
}
