//! Compares the arguments of `printf`, `scanf` and their kin with a literal format (C23 7.23.6.1, 7.23.6.2).

use mcc_middle::Position;
use smallvec::{SmallVec, smallvec};

use super::messages;
use crate::Diagnostic;
use crate::sema::Sema;
use crate::tree::{Builtin, ExprId, ExprKind, FormatCheck, GlobalFlags, List};
use crate::types::{Class, FloatFormat, Qualifiers, Type};

/// The C library's headers leave it to the compiler to know these.
fn library_format(name: &[u8]) -> Option<FormatCheck> {
    let (scans, string) = match name {
        b"printf" => (false, 1),
        b"fprintf" | b"sprintf" | b"dprintf" | b"asprintf" => (false, 2),
        b"snprintf" => (false, 3),
        b"scanf" => (true, 1),
        b"fscanf" | b"sscanf" => (true, 2),
        _ => return None,
    };
    Some(FormatCheck { scans, string, first: string + 1 })
}

/// An argument's type: a base, behind some pointers. A `void` base stands for any.
#[derive(Clone, Copy)]
struct Wanted {
    base: Type,
    pointers: usize,
}

/// One conversion specification.
struct Conversion {
    /// In bytes, with the `%`.
    length: usize,
    /// The argument's number, as in `%2$d`.
    number: Option<usize>,
    /// Widths and precisions that are arguments, each with its number if it has one.
    stars: SmallVec<[Option<usize>; 2]>,
    meaning: Meaning,
}

enum Meaning {
    Takes(Wanted),
    TakesNothing,
    Invalid,
    /// Sizes that only some libraries have.
    Unchecked,
}

/// Takes an argument's number and its `$` from the start of `text` (POSIX).
fn take_number(text: &mut &[u8]) -> Option<usize> {
    let (digits, rest) = text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
    let rest = rest.strip_prefix(b"$")?;
    let number = str::from_utf8(digits).ok()?.parse().ok().filter(|&number| number > 0)?;
    *text = rest;
    Some(number)
}

/// Reads the specification at the start of `text`.
fn conversion(text: &[u8], scans: bool) -> Conversion {
    let options: &[u8] = if scans { b"*'Im" } else { b"*'I-+ #." };
    let mut rest = &text[1..];
    let (number, mut stars, mut allocates) = (take_number(&mut rest), SmallVec::new(), false);
    while let [option, after @ ..] = rest
        && (option.is_ascii_digit() || options.contains(option))
    {
        rest = after;
        allocates |= *option == b'm';
        if *option == b'*' {
            stars.push(take_number(&mut rest));
        }
    }
    let size = &rest[..rest.iter().take_while(|byte| b"hlLqjzZt".contains(byte)).count()];
    let mut length = (text.len() - rest.len() + size.len() + 1).min(text.len());
    let letter = rest.get(size.len()).copied().unwrap_or(0);
    let mut is_closed = true;
    if scans && letter == b'[' {
        let first = length + usize::from(text.get(length) == Some(&b'^')) + 1;
        let close = text.get(first..).and_then(|set| memchr::memchr(b']', set));
        (length, is_closed) = close.map_or((text.len(), false), |close| (first + close + 1, true));
    }
    let meaning = match (letter, wanted(size, letter, scans)) {
        (b'w' | b'H' | b'D', _) => Meaning::Unchecked,
        (b'%' | b'm', _) => Meaning::TakesNothing,
        (_, Some(_)) if is_closed && scans && !stars.is_empty() => Meaning::TakesNothing,
        (_, Some(Wanted { base, pointers })) if is_closed => {
            Meaning::Takes(Wanted { base, pointers: pointers + usize::from(allocates) })
        }
        _ => Meaning::Invalid,
    };
    Conversion { length, number, stars: if scans { SmallVec::new() } else { stars }, meaning }
}

fn wanted(size: &[u8], letter: u8, scans: bool) -> Option<Wanted> {
    let stores = scans || letter == b'n';
    let pick = |signed, unsigned| if matches!(letter, b'd' | b'i' | b'n') { signed } else { unsigned };
    let (base, is_pointer) = match (letter, size) {
        (b'd' | b'i' | b'o' | b'u' | b'x' | b'X' | b'b' | b'B' | b'n', _) => match size {
            b"hh" if stores => (pick(Type::SIGNED_CHAR, Type::UNSIGNED_CHAR), true),
            b"h" if stores => (pick(Type::SHORT, Type::UNSIGNED_SHORT), true),
            b"" | b"h" | b"hh" => (pick(Type::INT, Type::UNSIGNED), stores),
            b"l" | b"j" | b"z" | b"Z" | b"t" => (pick(Type::LONG, Type::UNSIGNED_LONG), stores),
            b"ll" | b"q" | b"L" => (pick(Type::LONG_LONG, Type::UNSIGNED_LONG_LONG), stores),
            _ => return None,
        },
        (b'a' | b'A' | b'e' | b'E' | b'f' | b'F' | b'g' | b'G', _) => match size {
            b"" if scans => (Type::FLOAT, true),
            b"" | b"l" => (Type::DOUBLE, scans),
            b"L" | b"ll" => (Type::LONG_DOUBLE, scans),
            _ => return None,
        },
        (b'c', b"" | b"l") | (b'C', b"") if !scans => (Type::INT, false),
        (b'[', _) if !scans => return None,
        (b'c' | b's' | b'[', b"") => (Type::CHAR, true),
        (b'c' | b's' | b'[', b"l") | (b'C' | b'S', b"") => (Type::UNSIGNED, true),
        (b'p', b"") => return Some(Wanted { base: Type::VOID, pointers: 1 + usize::from(scans) }),
        _ => return None,
    };
    Some(Wanted { base, pointers: is_pointer.into() })
}

/// An integer type's signed version; the sign of an argument is not checked.
fn without_sign(ty: Type) -> Type {
    match ty {
        Type::CHAR | Type::UNSIGNED_CHAR => Type::SIGNED_CHAR,
        Type::UNSIGNED_SHORT => Type::SHORT,
        Type::UNSIGNED => Type::INT,
        Type::UNSIGNED_LONG => Type::LONG,
        Type::UNSIGNED_LONG_LONG => Type::LONG_LONG,
        _ => ty,
    }
}

impl Sema<'_> {
    /// For a call of a variadic function, with its promoted arguments.
    pub(in crate::sema) fn check_format_call(&mut self, callee: ExprId, arguments: List) {
        let Some(global) = self.named_function(callee).map(|id| &self.unit.globals[id]) else { return };
        let is_library = !global.flags.contains(GlobalFlags::INTERNAL) && !self.options.language.no_builtin;
        let by_name = || library_format(self.spelling(global.name.filter(|_| is_library)?));
        if let Some(check) = global.rare.as_ref().and_then(|rare| rare.format).or_else(by_name) {
            let mut found = Vec::new();
            self.check_format(check, &self.tree.expr_lists[arguments.range()], &mut found);
            self.diagnostics.append(&mut found);
        }
    }

    fn check_format(&self, check: FormatCheck, all: &[ExprId], found: &mut Vec<Diagnostic>) -> Option<()> {
        let (format, arguments) =
            (*all.get(check.string.checked_sub(1)? as usize)?, all.get(check.first.checked_sub(1)? as usize..)?);
        let is_opaque = |&argument: &ExprId| {
            self.is_error(argument)
                || matches!(self.tree[argument].kind, ExprKind::Builtin { builtin: Builtin::VaArgPack, .. })
        };
        if all.iter().any(is_opaque) {
            return None;
        }
        let position = self.position_of(format);
        let Some(mut text) = self.tree.string_at(&self.unit.types, format) else {
            found.extend(
                (arguments.is_empty() && self.is_variable(format)).then(|| messages::variable_format(position)),
            );
            return None;
        };
        let mut is_used: SmallVec<[bool; 16]> = smallvec![false; arguments.len()];
        let (mut next, mut is_numbered) = (0, None);
        while let Some(start) = memchr::memchr(b'%', text) {
            let Conversion { length, number, stars, meaning } = conversion(&text[start..], check.scans);
            let written = &text[start..start + length];
            text = &text[start + length..];
            let taken = match meaning {
                Meaning::Takes(wanted) => Some((number, wanted)),
                Meaning::TakesNothing => None,
                Meaning::Unchecked => return None,
                Meaning::Invalid => {
                    let warning = messages::invalid_conversion(position, String::from_utf8_lossy(written));
                    found.push(warning.note("to mean a percent sign, write `%%`"));
                    return None;
                }
            };
            let stars = stars.into_iter().map(|number| (number, Wanted { base: Type::INT, pointers: 0 }));
            for (number, wanted) in stars.chain(taken) {
                if *is_numbered.get_or_insert(number.is_some()) != number.is_some() {
                    found.push(messages::partly_numbered(position, String::from_utf8_lossy(written)));
                    return None;
                }
                next = number.unwrap_or(next + 1);
                let Some(&argument) = arguments.get(next - 1) else {
                    found.push(messages::missing_argument(position, String::from_utf8_lossy(written)));
                    return None;
                };
                is_used[next - 1] = true;
                if !self.suits(self.type_of(argument), wanted, check.scans) {
                    found.push(self.mismatch(argument, wanted, written, check.scans, position));
                }
            }
        }
        let extra =
            messages::extra_argument(self.position_of(arguments[is_used.iter().position(|&is_used| !is_used)?]));
        found.push(extra.at(position, "the format"));
        Some(())
    }

    /// Whether a format is one that the program may have changed.
    fn is_variable(&self, mut format: ExprId) -> bool {
        while let ExprKind::Convert(inner) | ExprKind::AddressOf(inner) = self.tree[format].kind {
            format = inner;
        }
        self.is_lvalue(format)
            && !self.tree[format].ty.is(Qualifiers::CONST)
            && !matches!(self.tree[format].kind, ExprKind::String(_))
    }

    fn suits(&self, mut given: Type, wanted: Wanted, scans: bool) -> bool {
        let types = &self.unit.types;
        for _ in 0..wanted.pointers {
            match types.pointee(given) {
                Some(pointee) if scans && pointee.is(Qualifiers::CONST) => return false,
                Some(pointee) if pointee.unqualified() == Type::VOID => return true,
                Some(pointee) => given = pointee,
                None => return given == Type::NULL_POINTER,
            }
        }
        match types.class(wanted.base) {
            Class::Void => true,
            class @ Class::Float(_) => types.class(given) == class,
            _ => without_sign(types.underlying(given)) == without_sign(wanted.base),
        }
    }

    #[cold]
    fn mismatch(&self, argument: ExprId, wanted: Wanted, written: &[u8], scans: bool, format: Position) -> Diagnostic {
        let needed = format!("{} {}", self.spell(wanted.base), "*".repeat(wanted.pointers));
        let (given, written) = (self.type_of(argument), String::from_utf8_lossy(written));
        let warning =
            messages::mismatched_argument(self.position_of(argument), &written, needed.trim_end(), self.spell(given))
                .at(format, format!("`{written}` is in this format"));
        match self.conversion_for(given, scans).filter(|better| *better != written) {
            Some(better) => warning.note(format!("the conversion for `{}` is `{better}`", self.spell(given))),
            None if scans && self.class_of(argument) != Class::Pointer => {
                warning.note("to pass its address, write `&` before it")
            }
            None => warning,
        }
    }

    fn conversion_for(&self, given: Type, scans: bool) -> Option<&'static str> {
        let types = &self.unit.types;
        let pointee = types.pointee(given).map(|pointee| types.underlying(pointee));
        let ty = match pointee {
            Some(Type::CHAR) => return Some("%s"),
            _ if scans => pointee?,
            Some(_) => return Some("%p"),
            None => types.underlying(given),
        };
        Some(match (ty, types.class(ty)) {
            (Type::UNSIGNED_CHAR, _) => "%hhu",
            (Type::SIGNED_CHAR, _) => "%hhd",
            (Type::SHORT, _) => "%hd",
            (Type::UNSIGNED_SHORT, _) => "%hu",
            (Type::INT, _) => "%d",
            (Type::UNSIGNED, _) => "%u",
            (Type::LONG, _) => "%ld",
            (Type::UNSIGNED_LONG, _) => "%lu",
            (Type::LONG_LONG, _) => "%lld",
            (Type::UNSIGNED_LONG_LONG, _) => "%llu",
            (_, Class::Float(FloatFormat::Double)) if scans => "%lf",
            (_, Class::Float(FloatFormat::Single | FloatFormat::Double)) => "%f",
            (_, Class::Float(FloatFormat::Quad)) => "%Lf",
            _ => return None,
        })
    }
}
