//! Integer and floating constants (C23 6.4.4.2, 6.4.4.3), with GNU's suffixes.

use std::borrow::Cow;

use bstr::ByteSlice;

use crate::diagnostic::Diagnostic;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Number<'a> {
    Integer(Integer),
    Floating(Floating<'a>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Integer {
    pub value: u128,
    /// 2, 8, 10 or 16. A lone `0` is octal.
    pub base: u32,
    pub unsigned: bool,
    pub suffix: IntegerSuffix,
    pub imaginary: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntegerSuffix {
    None,
    Long,
    LongLong,
    /// `wb`.
    BitPrecise,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Floating<'a> {
    /// Well formed, with any `0x` and exponent, without suffix or separators.
    pub digits: Cow<'a, str>,
    pub suffix: FloatSuffix,
    pub imaginary: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatSuffix {
    None,
    Float,
    /// `l`, and GNU's `q`, which means `long double` on AArch64.
    LongDouble,
    Float16,
    Float32,
    Float64,
    Float128,
    Float32x,
    Float64x,
    BFloat16,
}

/// Reads a preprocessing number.
pub fn number(text: &[u8]) -> Result<Number<'_>, Diagnostic> {
    let (base, start) = match text {
        [b'0', b'x' | b'X', ..] => (16, 2),
        [b'0', b'b' | b'B', ..] => (2, 2),
        [b'0', ..] => (8, 0),
        _ => (10, 0),
    };
    // `09.5` is a valid floating constant, so octal digits are checked later.
    let written_base = if base == 16 { 16 } else { 10 };
    let end = digits_end(text, start, written_base);
    match (text.get(end), base) {
        (Some(b'.'), 8 | 10 | 16) | (Some(b'e' | b'E'), 8 | 10) | (Some(b'p' | b'P'), 16) => {
            floating(text, start, end, written_base).map(Number::Floating)
        }
        _ if end == start => Err(invalid(format!("`{}` has no digits after its prefix", text.as_bstr()))),
        _ => integer(&text[start..end], base, &text[end..]).map(Number::Integer),
    }
}

fn invalid(message: String) -> Diagnostic {
    Diagnostic::error("invalid-number", message)
}

/// The end of a run of digits. A separator belongs to it only between two digits.
fn digits_end(text: &[u8], start: usize, base: u32) -> usize {
    let is_digit = |byte: &u8| byte.is_ascii_digit() || base == 16 && byte.is_ascii_hexdigit();
    let mut end = start;
    loop {
        end += text[end..].iter().take_while(|byte| is_digit(byte)).count();
        match &text[end..] {
            [b'\'', next, ..] if end > start && is_digit(next) => end += 1,
            _ => return end,
        }
    }
}

fn integer(digits: &[u8], base: u32, suffix: &[u8]) -> Result<Integer, Diagnostic> {
    let mut value = 0u128;
    for digit in digits.iter().filter_map(|&byte| char::from(byte).to_digit(16)) {
        if digit >= base {
            let kind = if base == 8 { "an octal" } else { "a binary" };
            return Err(invalid(format!("invalid digit `{digit}` in {kind} constant")));
        }
        value = value
            .checked_mul(base.into())
            .and_then(|scaled| scaled.checked_add(digit.into()))
            .ok_or_else(|| Diagnostic::error("integer-too-large", "integer constant is too large for any type"))?;
    }
    let mut result = Integer { value, base, unsigned: false, suffix: IntegerSuffix::None, imaginary: false };
    let mut rest = suffix;
    while !rest.is_empty() {
        let sized = result.suffix != IntegerSuffix::None;
        let length;
        match rest {
            [b'u' | b'U', ..] if !result.unsigned => (result.unsigned, length) = (true, 1),
            [b'i' | b'I' | b'j' | b'J', ..] if !result.imaginary => (result.imaginary, length) = (true, 1),
            [b'l', b'l', ..] | [b'L', b'L', ..] if !sized => (result.suffix, length) = (IntegerSuffix::LongLong, 2),
            [b'l' | b'L', ..] if !sized => (result.suffix, length) = (IntegerSuffix::Long, 1),
            [b'w', b'b', ..] | [b'W', b'B', ..] if !sized => (result.suffix, length) = (IntegerSuffix::BitPrecise, 2),
            _ => return Err(invalid(format!("invalid suffix `{}` on an integer constant", suffix.as_bstr()))),
        }
        rest = &rest[length..];
    }
    Ok(result)
}

/// `text[start..end]` holds the digits before the point or exponent.
fn floating(text: &[u8], start: usize, mut end: usize, base: u32) -> Result<Floating<'_>, Diagnostic> {
    if text[end] == b'.' {
        end = digits_end(text, end + 1, base);
    }
    if matches!(&text[start..end], b"" | b".") {
        return Err(invalid(format!("`{}` has no digits after its prefix", text.as_bstr())));
    }
    let exponent_letter = if base == 16 { b'p' } else { b'e' };
    if text.get(end).is_some_and(|byte| byte.eq_ignore_ascii_case(&exponent_letter)) {
        let first = end + 1 + usize::from(matches!(text.get(end + 1), Some(b'+' | b'-')));
        end = digits_end(text, first, 10);
        if end == first {
            return Err(invalid(format!("the exponent of `{}` has no digits", text.as_bstr())));
        }
    } else if base == 16 {
        return Err(invalid(format!("hexadecimal floating constant `{}` needs a `p` exponent", text.as_bstr())));
    }
    let (letters, imaginary) = match &text[end..] {
        [b'i' | b'I' | b'j' | b'J', letters @ ..] | [letters @ .., b'i' | b'I' | b'j' | b'J'] => (letters, true),
        letters => (letters, false),
    };
    let suffix = match letters {
        b"" | b"d" | b"D" => FloatSuffix::None,
        b"f" | b"F" => FloatSuffix::Float,
        b"l" | b"L" | b"q" | b"Q" => FloatSuffix::LongDouble,
        b"f16" | b"F16" => FloatSuffix::Float16,
        b"f32" | b"F32" => FloatSuffix::Float32,
        b"f64" | b"F64" => FloatSuffix::Float64,
        b"f128" | b"F128" => FloatSuffix::Float128,
        b"f32x" | b"F32x" => FloatSuffix::Float32x,
        b"f64x" | b"F64x" => FloatSuffix::Float64x,
        b"bf16" | b"BF16" => FloatSuffix::BFloat16,
        b"df" | b"DF" | b"dd" | b"DD" | b"dl" | b"DL" => {
            return Err(Diagnostic::error("unsupported", "decimal floating types are not supported"));
        }
        _ => return Err(invalid(format!("invalid suffix `{}` on a floating constant", text[end..].as_bstr()))),
    };
    let mut digits = Cow::from(str::from_utf8(&text[..end]).expect("digits are ASCII"));
    if memchr::memchr(b'\'', &text[..end]).is_some() {
        digits.to_mut().retain(|character| character != '\'');
    }
    Ok(Floating { digits, suffix, imaginary })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers() {
        for (text, value, base, unsigned, suffix) in [
            ("0", 0, 8, false, IntegerSuffix::None),
            ("0x1e'Fllu", 0x1ef, 16, true, IntegerSuffix::LongLong),
            ("0b101L", 5, 2, false, IntegerSuffix::Long),
            ("340282366920938463463374607431768211455uwb", u128::MAX, 10, true, IntegerSuffix::BitPrecise),
        ] {
            let expected = Integer { value, base, unsigned, suffix, imaginary: false };
            assert_eq!(number(text.as_bytes()).unwrap(), Number::Integer(expected));
        }
    }

    #[test]
    fn floats() {
        for (text, digits, suffix, imaginary) in [
            ("09.5", "09.5", FloatSuffix::None, false),
            ("1'0e+1'0fi", "10e+10", FloatSuffix::Float, true),
            ("0x.8p-1F32x", "0x.8p-1", FloatSuffix::Float32x, false),
            (".5iL", ".5", FloatSuffix::LongDouble, true),
        ] {
            let expected = Floating { digits: digits.into(), suffix, imaginary };
            assert_eq!(number(text.as_bytes()).unwrap(), Number::Floating(expected));
        }
    }

    #[test]
    fn malformed_numbers() {
        for text in ["08", "0x", "0b2", "1lL", "1uu", "1e", "0x1.0", "0x.p1", "1.0ff", "0x'1", "1..2", "0b1.0"] {
            assert_eq!(number(text.as_bytes()).unwrap_err().code, "invalid-number", "{text}");
        }
        assert_eq!(number(b"340282366920938463463374607431768211456").unwrap_err().code, "integer-too-large");
    }
}
