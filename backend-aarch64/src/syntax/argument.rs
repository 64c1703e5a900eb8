//! The written parts of an instruction, and their text.

use std::fmt::{self, Display, Write};

use super::Instruction;
use crate::encode::{Arrangement, ExtendKind, ShiftKind, Size, Width};

/// A mnemonic or keyword, in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Word {
    bytes: [u8; 22],
    length: u8,
}

impl Word {
    /// `None` if no keyword could be spelled so.
    pub fn new(text: &[u8]) -> Option<Self> {
        let mut word = Self::default();
        word.push(text)?;
        Some(word)
    }

    pub fn push(&mut self, text: &[u8]) -> Option<()> {
        let end = self.bytes[self.length.into()..].get_mut(..text.len()).filter(|_| text.is_ascii())?;
        end.copy_from_slice(text);
        end.make_ascii_lowercase();
        self.length += text.len() as u8;
        Some(())
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.length.into()]
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(self.as_bytes()).expect("a word is ASCII")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct General {
    pub number: u8,
    pub width: Width,
    pub is_sp: bool,
}

/// An operand, or a part of an address: `[x0, #8]!` is five arguments.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Argument {
    General(General),
    Scalar(u8, Size),
    Vector(u8, Arrangement),
    Lane(u8, Size, u32),
    List {
        first: u8,
        count: u8,
        shape: Arrangement,
    },
    LaneList {
        first: u8,
        count: u8,
        element: Size,
        lane: u32,
    },
    Integer(i64),
    Float(f64),
    /// An address, under this relocation operator (`lo12`, or none). The caller keeps the address itself.
    Symbolic(&'static str),
    Shift(ShiftKind, u32),
    /// `msl`, which shifts ones in.
    ShiftOnes(u32),
    Extend(ExtendKind, Option<u32>),
    Word(Word),
    Open,
    Close,
    Writeback,
}

pub(super) const SHIFTS: [(&str, ShiftKind); 4] =
    [("lsl", ShiftKind::Lsl), ("lsr", ShiftKind::Lsr), ("asr", ShiftKind::Asr), ("ror", ShiftKind::Ror)];

pub(super) const EXTENDS: [(&str, ExtendKind); 8] = [
    ("uxtb", ExtendKind::Uxtb),
    ("uxth", ExtendKind::Uxth),
    ("uxtw", ExtendKind::Uxtw),
    ("uxtx", ExtendKind::Uxtx),
    ("sxtb", ExtendKind::Sxtb),
    ("sxth", ExtendKind::Sxth),
    ("sxtw", ExtendKind::Sxtw),
    ("sxtx", ExtendKind::Sxtx),
];

const SIZE_LETTERS: [u8; 5] = *b"bhsdq";

fn size_of_letter(letter: u8) -> Option<Size> {
    SIZE_LETTERS.iter().position(|&known| known == letter).map(|index| Size::ALL[index])
}

fn letter_of(size: Size) -> char {
    SIZE_LETTERS[size as usize].into()
}

/// A number below `limit`, without leading zeros.
fn small_number(digits: &[u8], limit: u8) -> Option<u8> {
    let number = match *digits {
        [ones @ b'0'..=b'9'] => ones - b'0',
        [tens @ b'1'..=b'9', ones @ b'0'..=b'9'] => 10 * (tens - b'0') + (ones - b'0'),
        _ => return None,
    };
    (number < limit).then_some(number)
}

/// The register that `word` names. `v3.s` gives lane 0, for the caller to correct.
pub fn register(word: Word) -> Option<Argument> {
    let general = |number, width, is_sp| Some(Argument::General(General { number, width, is_sp }));
    match word.as_bytes() {
        b"sp" => general(31, Width::X, true),
        b"wsp" => general(31, Width::W, true),
        b"xzr" => general(31, Width::X, false),
        b"wzr" => general(31, Width::W, false),
        b"ip0" => general(16, Width::X, false),
        b"ip1" => general(17, Width::X, false),
        b"fp" => general(29, Width::X, false),
        b"lr" => general(30, Width::X, false),
        [b'x', digits @ ..] => general(small_number(digits, 31)?, Width::X, false),
        [b'w', digits @ ..] => general(small_number(digits, 31)?, Width::W, false),
        [b'v', rest @ .., letter] => {
            let dot = rest.iter().position(|&byte| byte == b'.')?;
            let (number, element) = (small_number(&rest[..dot], 32)?, size_of_letter(*letter)?);
            if dot + 1 == rest.len() {
                return Some(Argument::Lane(number, element, 0));
            }
            let bytes = u32::from(small_number(&rest[dot + 1..], 17)?) << element.log2();
            matches!(bytes, 8 | 16).then_some(Argument::Vector(number, Arrangement { element, full: bytes == 16 }))
        }
        [letter, digits @ ..] => Some(Argument::Scalar(small_number(digits, 32)?, size_of_letter(*letter)?)),
        [] => None,
    }
}

impl Argument {
    /// The shift or extension that `word` names, by `amount`.
    pub fn modifier(word: Word, amount: Option<u32>) -> Option<Self> {
        if let Some(&(_, kind)) = EXTENDS.iter().find(|(name, _)| name.as_bytes() == word.as_bytes()) {
            Some(Self::Extend(kind, amount))
        } else if word.as_bytes() == b"msl" {
            amount.map(Self::ShiftOnes)
        } else {
            Some(Self::Shift(SHIFTS.iter().find(|(name, _)| name.as_bytes() == word.as_bytes())?.1, amount?))
        }
    }

    fn write(self, out: &mut impl Write, symbol: &dyn Display) -> fmt::Result {
        match self {
            Self::General(General { number, width, is_sp }) => match (number, width, is_sp) {
                (_, Width::X, true) => out.write_str("sp"),
                (_, Width::W, true) => out.write_str("wsp"),
                (31, Width::X, _) => out.write_str("xzr"),
                (31, Width::W, _) => out.write_str("wzr"),
                (_, Width::X, _) => write!(out, "x{number}"),
                (_, Width::W, _) => write!(out, "w{number}"),
            },
            Self::Scalar(number, size) => write!(out, "{}{number}", letter_of(size)),
            Self::Vector(number, shape) => write!(out, "v{number}.{}{}", shape.lanes(), letter_of(shape.element)),
            Self::Lane(number, element, lane) => write!(out, "v{number}.{}[{lane}]", letter_of(element)),
            Self::List { first, count, shape } => {
                write_list(out, first, count, format_args!("{}{}", shape.lanes(), letter_of(shape.element)))
            }
            Self::LaneList { first, count, element, lane } => {
                write_list(out, first, count, letter_of(element))?;
                write!(out, "[{lane}]")
            }
            Self::Integer(value @ -0xffff..=0xffff) => write!(out, "#{value}"),
            Self::Integer(value) => write!(out, "#{value:#x}"),
            Self::Float(value) => write!(out, "#{value:?}"),
            Self::Symbolic("") => write!(out, "{symbol}"),
            Self::Symbolic(operator) => write!(out, ":{operator}:{symbol}"),
            Self::Shift(kind, amount) => write!(out, "{} #{amount}", SHIFTS[kind as usize].0),
            Self::ShiftOnes(amount) => write!(out, "msl #{amount}"),
            Self::Extend(kind, None) => out.write_str(EXTENDS[kind as usize].0),
            Self::Extend(kind, Some(amount)) => write!(out, "{} #{amount}", EXTENDS[kind as usize].0),
            Self::Word(word) => out.write_str(word.as_str()),
            Self::Open => out.write_char('['),
            Self::Close => out.write_char(']'),
            Self::Writeback => out.write_char('!'),
        }
    }
}

fn write_list(out: &mut impl Write, first: u8, count: u8, suffix: impl Display) -> fmt::Result {
    for index in 0..count {
        write!(out, "{}v{}.{suffix}", if index == 0 { "{" } else { ", " }, (first + index) % 32)?;
    }
    out.write_char('}')
}

impl Instruction {
    /// Writes the text, with `symbol` for the symbolic argument.
    pub fn write(&self, out: &mut impl Write, symbol: &dyn Display) -> fmt::Result {
        out.write_str(self.mnemonic.as_str())?;
        let mut separator = "\t";
        for argument in &self.arguments {
            if !matches!(argument, Argument::Close | Argument::Writeback) {
                out.write_str(separator)?;
            }
            argument.write(out, symbol)?;
            separator = if matches!(argument, Argument::Open) { "" } else { ", " };
        }
        Ok(())
    }
}
