//! Constants and string literals (C23 6.4.4, 6.4.5), and the nodes that hold folded values.

use mcc_middle::Position;
use mcc_middle::ir::List;

use super::{Mark, Sema, errors, fold};
use crate::literal::{self, Encoding, FloatSuffix, Floating, Integer, IntegerSuffix, Number};
use crate::options::Standard;
use crate::parse::keyword::Keyword;
use crate::parse::terminal::Lexeme;
use crate::tree::{ExprId, ExprKind};
use crate::types::{Class, FloatKind, Length, Qualifiers, Type};

impl Sema<'_> {
    /// A constant of integer, pointer or real floating type, as [`fold`] represents it.
    #[inline]
    pub(super) fn folded(&mut self, value: u128, ty: Type, position: Position) -> ExprId {
        let kind = self.folded_kind(value, ty);
        self.expr(kind, ty, position)
    }

    #[inline]
    pub(super) fn folded_kind(&mut self, value: u128, ty: Type) -> ExprKind {
        match self.unit.types.class(ty) {
            Class::Float(_) | Class::Integer { bits: 65.., .. } => ExprKind::Wide(self.tree.wides.push(value)),
            _ => ExprKind::Int(value as i64),
        }
    }

    #[inline]
    pub(super) fn folded_value(&self, expr: ExprId) -> Option<u128> {
        match self.tree[expr].kind {
            ExprKind::Int(value) if value >= 0 || self.unit.types.is_signed(self.tree[expr].ty) => Some(value as u128),
            ExprKind::Int(value) => Some(u128::from(value as u64)),
            ExprKind::Wide(id) => Some(self.tree.wides[id]),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn int(&mut self, value: i64, ty: Type, position: Position) -> ExprId {
        self.expr(ExprKind::Int(value), ty, position)
    }

    #[inline]
    pub fn number(&mut self, token: Lexeme) -> ExprId {
        let slot = token.name.index() % self.recent_ints.len();
        if let Some((name, value)) = self.recent_ints[slot]
            && name == token.name
        {
            return self.int(value.into(), Type::INT, token.position);
        }
        let (reported, number) = (self.diagnostics.len(), self.read_number(token));
        if let (ExprKind::Int(value), Type::INT) = (self.tree[number].kind, self.tree[number].ty)
            && reported == self.diagnostics.len()
        {
            self.recent_ints[slot] = Some((token.name, value as i32));
        }
        number
    }

    fn read_number(&mut self, token: Lexeme) -> ExprId {
        let position = token.position;
        let (real, imaginary) = match literal::number(self.unit.names.get(token.name)) {
            Ok(Number::Integer(integer)) => (self.integer_constant_of(integer, position), integer.imaginary),
            Ok(Number::Floating(Floating { digits, suffix, imaginary })) => {
                let ty = Type::float(float_kind(suffix));
                let Class::Float(format) = self.unit.types.class(ty) else { unreachable!("a floating type") };
                let parsed = fold::parse_float(format, &digits);
                if parsed.is_none_or(|(_, overflowed)| overflowed) {
                    self.report(errors::float_too_large(position, self.spell(ty)));
                }
                (self.folded(parsed.map_or(0, |(bits, _)| bits), ty, position), imaginary)
            }
            Err(diagnostic) => return self.fail(diagnostic.at(position, "in this number")),
        };
        if !imaginary || self.is_error(real) {
            return real;
        }
        let part = self.type_of(real);
        let (zero, complex) = (self.folded(0, part, position), self.unit.types.complex_of(part));
        self.expr(ExprKind::MakeComplex { real: zero, imaginary: real }, complex, position)
    }

    /// C23 6.4.4.1p6.
    fn integer_constant_of(&mut self, integer: Integer, position: Position) -> ExprId {
        let Integer { value, base, unsigned, suffix, .. } = integer;
        let bits = 128 - value.leading_zeros();
        let may_be_unsigned = unsigned || base != 10;
        let (long, unsigned_long) = match suffix {
            IntegerSuffix::BitPrecise if bits + u32::from(!unsigned) <= 128 => {
                let ty = self.unit.types.bit_int(bits.max(1) as u8 + u8::from(!unsigned), !unsigned);
                return self.folded(value, ty, position);
            }
            IntegerSuffix::None if bits <= 31 && !unsigned => return self.int(value as i64, Type::INT, position),
            IntegerSuffix::None if bits <= 32 && may_be_unsigned => {
                return self.int(value as i64, Type::UNSIGNED, position);
            }
            IntegerSuffix::LongLong => (Type::LONG_LONG, Type::UNSIGNED_LONG_LONG),
            _ => (Type::LONG, Type::UNSIGNED_LONG),
        };
        if bits > 64 {
            return self.fail(errors::integer_too_large(position));
        }
        if bits == 64 && !may_be_unsigned && self.options.language.standard >= Standard::C99 {
            self.report(errors::implicitly_unsigned(position));
        }
        self.int(value as i64, if bits == 64 || unsigned { unsigned_long } else { long }, position)
    }

    /// A character constant, or one of C23's predefined constants.
    pub fn constant(&mut self, token: Lexeme) -> ExprId {
        let position = token.position;
        match token.keyword() {
            Keyword::True => self.int(1, Type::BOOL, position),
            Keyword::False => self.int(0, Type::BOOL, position),
            Keyword::Nullptr => self.int(0, Type::NULL_POINTER, position),
            _ => {
                let mut problems = Vec::new();
                let signed = self.options.language.signed_char;
                let character = literal::character(self.spelling(token.name), signed, &mut |one| problems.push(one));
                problems.into_iter().for_each(|problem| self.report(problem.at(position, "in this constant")));
                let ty = match character.encoding {
                    Encoding::Plain => Type::INT,
                    Encoding::Utf8 => Type::UNSIGNED_CHAR,
                    encoding => self.code_unit(encoding),
                };
                self.int(character.value, ty, position)
            }
        }
    }

    fn code_unit(&self, encoding: Encoding) -> Type {
        match encoding {
            Encoding::Utf8 if self.options.language.standard >= Standard::C23 => Type::UNSIGNED_CHAR,
            Encoding::Plain | Encoding::Utf8 => Type::CHAR,
            Encoding::Utf16 => Type::UNSIGNED_SHORT,
            Encoding::Utf32 | Encoding::Wide => Type::UNSIGNED,
        }
    }

    pub fn string_piece(&mut self, token: Lexeme) -> Mark {
        let mark = Mark::of(&self.stacks.strings);
        self.stacks.strings.push((token.name, token.position));
        mark
    }

    pub fn string_literal(&mut self, pieces: Mark) -> ExprId {
        let (names, start) = (&self.unit.names, self.tree.strings.len());
        let all = &self.stacks.strings[pieces.index()..];
        let encodings = all.iter().map(|&(name, _)| Encoding::of(names.get(name)));
        let encoding = encodings.clone().find(|&one| one != Encoding::Plain).unwrap_or(Encoding::Plain);
        let mut problems = Vec::new();
        for (&(name, position), own) in all.iter().zip(encodings) {
            if own != encoding && own != Encoding::Plain {
                problems.push(errors::mixed_strings(position));
            }
            let mut report = |problem: crate::Diagnostic| problems.push(problem.at(position, "in this string"));
            literal::string(names.get(name), encoding, &mut self.tree.strings, &mut report);
        }
        let position = all[0].1;
        self.stacks.strings.truncate(pieces.index());
        problems.into_iter().for_each(|problem| self.report(problem));
        self.terminate_string(start, self.code_unit(encoding), position)
    }

    /// A `const char` array that holds `text`.
    pub(super) fn made_up_string(&mut self, text: &[u8], position: Position) -> ExprId {
        let start = self.tree.strings.len();
        self.tree.strings.extend_from_slice(text);
        self.terminate_string(start, Type::CHAR.with(Qualifiers::CONST), position)
    }

    fn terminate_string(&mut self, start: usize, unit: Type, position: Position) -> ExprId {
        let unit_size = self.unit.types.size_of(unit);
        self.tree.strings.extend(std::iter::repeat_n(0, unit_size as usize));
        let bytes = List { start: start as u32, len: (self.tree.strings.len() - start) as u32 };
        let ty = self.unit.types.array_of(unit, Length::Known(u64::from(bytes.len) / unit_size));
        self.expr(ExprKind::String(bytes), ty, position)
    }

    /// The text of a narrow string literal, decayed or not, without its terminator.
    pub(super) fn string_text(&self, expr: ExprId) -> Option<&[u8]> {
        match self.tree[expr].kind {
            ExprKind::AddressOf(inner) | ExprKind::Convert(inner) => self.string_text(inner),
            ExprKind::String(bytes) => {
                let types = &self.unit.types;
                let narrow = types.element(self.tree[expr].ty).is_some_and(|unit| types.size_of(unit) == 1);
                self.tree.strings[bytes.range()].split_last().filter(|_| narrow).map(|(_, text)| text)
            }
            _ => None,
        }
    }

    pub(super) fn required_string(&mut self, expr: ExprId) -> Vec<u8> {
        let text = self.string_text(expr).map(<[u8]>::to_vec);
        if text.is_none() && !self.is_error(expr) {
            self.report(errors::string_required(self.position_of(expr)));
        }
        text.unwrap_or_default()
    }
}

fn float_kind(suffix: FloatSuffix) -> FloatKind {
    match suffix {
        FloatSuffix::None => FloatKind::Double,
        FloatSuffix::Float => FloatKind::Float,
        FloatSuffix::LongDouble => FloatKind::LongDouble,
        FloatSuffix::Float16 => FloatKind::Float16,
        FloatSuffix::Float32 => FloatKind::Float32,
        FloatSuffix::Float64 => FloatKind::Float64,
        FloatSuffix::Float128 => FloatKind::Float128,
        FloatSuffix::Float32x => FloatKind::Float32x,
        FloatSuffix::Float64x => FloatKind::Float64x,
        FloatSuffix::BFloat16 => FloatKind::Brain,
    }
}
