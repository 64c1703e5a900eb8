//! The constraint strings of extended `asm`, as GCC defines them for AArch64.

/// The conditions that a flag output, `=@cc..`, may name.
const CONDITIONS: [&str; 16] =
    ["eq", "ne", "cs", "hs", "cc", "lo", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le"];

/// What one alternative allows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Allowed {
    pub general: bool,
    pub simd: bool,
    /// Only v0 to v15.
    pub low_simd: bool,
    pub memory: bool,
    /// The letters that stand for constants.
    pub constants: Vec<u8>,
    pub tied: Option<usize>,
    pub early_clobber: bool,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Constraints<'a> {
    /// `+`: an output that is also read.
    pub is_read: bool,
    /// The condition that a flag output tests.
    pub flag: Option<&'a str>,
    pub alternatives: Vec<Allowed>,
}

/// `output_named` finds an output operand by its name. The error completes "this constraint ..".
pub(super) fn parse<'a>(
    text: &'a str,
    is_output: bool,
    output_count: usize,
    output_named: impl Fn(&str) -> Option<usize>,
) -> Result<Constraints<'a>, String> {
    match (is_output, text.contains(['=', '+'])) {
        (true, false) => return Err("lacks the `=` or `+` of an output".into()),
        (false, true) => return Err("has `=` or `+`, but belongs to an input".into()),
        _ => {}
    }
    if let Some(flag) = text.strip_prefix("=@cc") {
        let alternatives = vec![Allowed { general: true, ..Allowed::default() }];
        let known =
            CONDITIONS.contains(&flag).then_some(Constraints { is_read: false, flag: Some(flag), alternatives });
        return known.ok_or_else(|| format!("names `{flag}`, which is no condition"));
    }
    let alternatives = text.split(',').map(|alternative| {
        let allowed = parse_alternative(alternative, &output_named)?;
        match allowed {
            Allowed { tied: Some(_), .. } if is_output => Err("ties an output to another operand".into()),
            Allowed { tied: Some(output), .. } if output >= output_count => {
                Err(format!("names operand {output}, which is no output"))
            }
            Allowed { early_clobber: true, .. } if !is_output => Err("has `&`, but belongs to an input".into()),
            _ => Ok(allowed),
        }
    });
    Ok(Constraints {
        is_read: text.contains('+'),
        flag: None,
        alternatives: alternatives.collect::<Result<_, String>>()?,
    })
}

fn parse_alternative(mut text: &str, output_named: impl Fn(&str) -> Option<usize>) -> Result<Allowed, String> {
    let mut allowed = Allowed::default();
    while let Some(letter) = text.chars().next() {
        let mut length = letter.len_utf8();
        match letter {
            // Hints about cost and commutativity change no meaning.
            '=' | '+' | '%' | '?' | '!' | '*' | '^' | '$' | ' ' | '\t' => {}
            '#' => break,
            '&' => allowed.early_clobber = true,
            'r' | 'p' => allowed.general = true,
            'w' => allowed.simd = true,
            'x' => allowed.low_simd = true,
            'm' | 'o' | 'V' | 'Q' | '<' | '>' => allowed.memory = true,
            'U' if ["Ump", "Umq", "Utv", "Utq"].iter().any(|name| text.starts_with(name)) => {
                (allowed.memory, length) = (true, 3)
            }
            'g' | 'X' => {
                (allowed.general, allowed.memory) = (true, true);
                allowed.simd |= letter == 'X';
                allowed.constants.push(b'i');
            }
            'z' => allowed.constants.push(b'Z'),
            'i' | 'n' | 's' | 'I'..='N' | 'S' | 'Y' | 'Z' | 'E' | 'F' => allowed.constants.push(letter as u8),
            '0'..='9' => {
                length = text.find(|digit: char| !digit.is_ascii_digit()).unwrap_or(text.len());
                allowed.tied = Some(text[..length].parse().unwrap_or(usize::MAX));
            }
            '[' => {
                let (name, _) = text[1..].split_once(']').ok_or("lacks a `]`")?;
                length = name.len() + 2;
                allowed.tied = Some(output_named(name).ok_or_else(|| format!("names `{name}`, which is no output"))?);
            }
            _ => return Err(format!("has the letter `{letter}`, which mcc does not know")),
        }
        text = &text[length..];
    }
    Ok(allowed)
}

/// Whether an integer may satisfy a letter. The ranges that depend on instruction encodings are the back end's to check.
pub(super) fn admits_integer(letter: u8, value: i64) -> bool {
    let is_addend = |value: i64| value & !0xfff == 0 || value & !0xfff000 == 0;
    match letter {
        b'I' => is_addend(value),
        b'J' => is_addend(value.wrapping_neg()),
        b'Z' => value == 0,
        _ => matches!(letter, b'i' | b'n' | b'K'..=b'N'),
    }
}
