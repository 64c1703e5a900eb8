//! Declaration specifiers (C17 6.7.1 to 6.7.5).

use mcc_middle::Position;

use super::scope::Meaning;
use super::{Mark, Objection, Sema, TypeName, errors};
use crate::parse::keyword::Keyword;
use crate::parse::terminal::Lexeme;
use crate::tree::{ExprId, ExprKind, GlobalFlags};
use crate::types::{Class, FloatKind, Qualifiers, Type, TypeKind};

/// ELF and the frame could hold more, but GCC stops here too.
const MAX_ALIGNMENT: i128 = 1 << 28;

#[derive(Clone, Copy)]
pub enum Specifier {
    Keyword(Keyword, Position),
    Type(Type, Position),
    /// A typedef name: its type, where it is used, and where it is declared.
    Named(Type, Position, Position),
    /// A type whose array lengths lie on top of their stack.
    Evaluated(Type, Position),
    /// `struct S` and its kin.
    Tag(Type, Position),
    /// A body that has been read, and still takes the attributes that follow it.
    Body(Position),
    BitInt(u8, Position),
    Align(u32, Position),
    Attributes(Mark),
}

impl Specifier {
    pub fn keyword(token: Lexeme) -> Specifier {
        Specifier::Keyword(token.keyword(), token.position)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Storage {
    #[default]
    None,
    Typedef,
    Extern,
    Static,
    Register,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub struct Words: u16 {
        const AUTO = 1;
        const THREAD_LOCAL = 1 << 1;
        const CONSTEXPR = 1 << 2;
        const INLINE = 1 << 3;
        const NORETURN = 1 << 4;
        const SHORT = 1 << 5;
        const LONG = 1 << 6;
        const LONG_LONG = 1 << 7;
        const SIGNED = 1 << 8;
        const UNSIGNED = 1 << 9;
        const COMPLEX = 1 << 10;
        /// The type is a tag's, so the declaration needs no declarator.
        const TAG = 1 << 11;
        const OPEN_BODY = 1 << 12;
        const HAS_BODY = 1 << 13;
        const ALIGNAS = 1 << 14;

        const FUNCTION = Self::INLINE.bits() | Self::NORETURN.bits();
        const STORAGE = Self::AUTO.bits() | Self::THREAD_LOCAL.bits() | Self::CONSTEXPR.bits();
        const SIGN = Self::SIGNED.bits() | Self::UNSIGNED.bits();
        const SIZE = Self::SHORT.bits() | Self::LONG.bits() | Self::LONG_LONG.bits();
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Base {
    None,
    Keyword(Keyword),
    BitInt(u8),
    Type(Type),
}

#[derive(Clone, Copy)]
pub struct Specifiers {
    pub position: Position,
    pub storage: Storage,
    pub words: Words,
    pub qualifiers: Qualifiers,
    base: Base,
    /// `None` where no type is named, or it is to be inferred.
    pub ty: Option<Type>,
    /// Where the typedef name among them is declared, if there is one.
    pub typedef: Position,
    /// From `_Alignas`.
    pub align: u32,
    /// The attributes that apply to every declarator. Above them lie the current declarator's.
    pub attributes: (Mark, Mark),
    pub lengths: Mark,
}

impl Specifiers {
    pub fn has_storage_or_function_words(&self) -> bool {
        self.storage != Storage::None || self.words.intersects(Words::STORAGE | Words::FUNCTION)
    }

    pub fn is_auto_type(&self) -> bool {
        self.base == Base::Keyword(Keyword::AutoType)
    }
}

pub fn qualifier(keyword: Keyword) -> Qualifiers {
    match keyword {
        Keyword::Const => Qualifiers::CONST,
        Keyword::Volatile => Qualifiers::VOLATILE,
        Keyword::Restrict => Qualifiers::RESTRICT,
        Keyword::Atomic => Qualifiers::ATOMIC,
        _ => Qualifiers::empty(),
    }
}

impl Sema<'_> {
    #[inline]
    pub(super) fn specifiers(&mut self) -> &mut Specifiers {
        self.stacks.specifiers.last_mut().expect("the grammar begins specifiers first")
    }

    pub(super) fn begin_specifiers(&mut self, position: Position, attributes: Mark) {
        self.stacks.specifiers.push(Specifiers {
            position,
            storage: Storage::None,
            words: Words::empty(),
            qualifiers: Qualifiers::empty(),
            base: Base::None,
            ty: None,
            typedef: Position::NONE,
            align: 0,
            attributes: (attributes, attributes),
            lengths: Mark::of(&self.stacks.lengths),
        });
    }

    /// Ends the innermost specifiers' life.
    pub(super) fn pop_specifiers(&mut self) -> Specifiers {
        let specifiers = *self.specifiers();
        self.stacks.specifiers.pop();
        self.stacks.attributes.truncate(specifiers.attributes.0.index());
        specifiers
    }

    #[inline(always)]
    pub fn first_specifier(&mut self, specifier: Specifier) {
        use Specifier::*;
        match specifier {
            Attributes(mark) => self.begin_specifiers(self.lookahead.position, mark),
            Keyword(_, at)
            | Type(_, at)
            | Named(_, at, _)
            | Evaluated(_, at)
            | Tag(_, at)
            | Body(at)
            | BitInt(_, at)
            | Align(_, at) => {
                self.begin_specifiers(at, self.attribute_mark());
            }
        }
        if let Evaluated(..) = specifier {
            self.specifiers().lengths.0 -= 1;
        }
        self.specifier(specifier);
    }

    pub fn specifier(&mut self, specifier: Specifier) {
        let has_open_body = self.specifiers().words.contains(Words::OPEN_BODY);
        if has_open_body && !matches!(specifier, Specifier::Attributes(_) | Specifier::Body(_)) {
            self.complete_open_body();
        }
        match specifier {
            Specifier::Keyword(keyword, position) => self.keyword_specifier(keyword, position),
            Specifier::Type(ty, position) | Specifier::Evaluated(ty, position) => {
                self.set_base(Base::Type(ty), position)
            }
            Specifier::Named(ty, position, declared) => {
                self.set_base(Base::Type(ty), position);
                self.specifiers().typedef = declared;
            }
            Specifier::Tag(ty, position) => {
                self.set_base(Base::Type(ty), position);
                self.specifiers().words |= Words::TAG;
            }
            Specifier::Body(position) => {
                self.set_base(Base::Type(self.body_type()), position);
                self.specifiers().words |= Words::TAG | Words::OPEN_BODY | Words::HAS_BODY;
            }
            Specifier::BitInt(bits, position) => self.set_base(Base::BitInt(bits), position),
            Specifier::Align(align, _) => {
                let specifiers = self.specifiers();
                specifiers.align = specifiers.align.max(align);
                specifiers.words |= Words::ALIGNAS;
            }
            Specifier::Attributes(mark) if has_open_body => self.add_body_attributes(mark),
            Specifier::Attributes(_) => self.specifiers().attributes.1 = self.attribute_mark(),
        }
    }

    #[inline(never)]
    fn complete_open_body(&mut self) {
        self.specifiers().words -= Words::OPEN_BODY;
        self.complete_body();
    }

    fn set_base(&mut self, base: Base, position: Position) {
        let specifiers = self.specifiers();
        if std::mem::replace(&mut specifiers.base, base) != Base::None {
            if specifiers.words.contains(Words::HAS_BODY) {
                self.object(Objection::TypeAfterBody, position);
            } else {
                self.report(errors::two_types(position));
            }
        }
    }

    fn keyword_specifier(&mut self, keyword: Keyword, position: Position) {
        let specifiers = self.specifiers();
        let mut store = |storage| std::mem::replace(&mut specifiers.storage, storage) == Storage::None;
        let word = match keyword {
            Keyword::Const | Keyword::Volatile | Keyword::Restrict | Keyword::Atomic => {
                return specifiers.qualifiers |= qualifier(keyword);
            }
            Keyword::Typedef if store(Storage::Typedef) => return,
            Keyword::Extern if store(Storage::Extern) => return,
            Keyword::Static if store(Storage::Static) => return,
            Keyword::Register if store(Storage::Register) => return,
            Keyword::Typedef | Keyword::Extern | Keyword::Static | Keyword::Register => {
                return self.report(errors::two_storage_classes(position));
            }
            Keyword::Inline => return specifiers.words |= Words::INLINE,
            Keyword::Noreturn => return specifiers.words |= Words::NORETURN,
            Keyword::Auto => Words::AUTO,
            Keyword::ThreadLocal => Words::THREAD_LOCAL,
            Keyword::Constexpr => Words::CONSTEXPR,
            Keyword::Short => Words::SHORT,
            Keyword::Long if specifiers.words.contains(Words::LONG) => Words::LONG_LONG,
            Keyword::Long => Words::LONG,
            Keyword::Signed => Words::SIGNED,
            Keyword::Unsigned => Words::UNSIGNED,
            Keyword::Complex => Words::COMPLEX,
            _ => return self.set_base(Base::Keyword(keyword), position),
        };
        let repeated = specifiers.words.contains(word);
        specifiers.words |= word;
        if repeated {
            self.report(errors::repeated_specifier(position));
        }
    }

    /// Settles the type that the specifiers name, if they name one.
    pub fn finish_specifiers(&mut self) {
        if self.specifiers().words.contains(Words::OPEN_BODY) {
            self.complete_open_body();
        }
        let specifiers = *self.specifiers();
        if specifiers.is_auto_type() {
            return;
        }
        let ty = self.named_type(specifiers.base, specifiers.words).unwrap_or_else(|| {
            let unsupported = specifiers.base == Base::Keyword(Keyword::UnsupportedType);
            let position = specifiers.position;
            self.report(if unsupported {
                errors::unsupported_type(position)
            } else {
                errors::invalid_specifiers(position)
            });
            Type::ERROR
        });
        if specifiers.words.contains(Words::COMPLEX)
            && (specifiers.base == Base::None
                || self.unit.types.element(ty).is_some_and(|part| self.unit.types.is_integer(part)))
        {
            self.pedantic(specifiers.position, "`_Complex` without a floating type");
        }
        self.specifiers().ty = Some(ty);
    }

    fn named_type(&mut self, base: Base, words: Words) -> Option<Type> {
        let (size, sign) = (words & Words::SIZE, words & Words::SIGN);
        let (unsigned, complex) = (sign == Words::UNSIGNED, words.contains(Words::COMPLEX));
        let pick = |signed, other| Some(if unsigned { other } else { signed }).filter(|_| sign != Words::SIGN);
        let real = match base {
            Base::None if complex && sign.is_empty() && size == Words::LONG => Type::LONG_DOUBLE,
            Base::None if complex && (sign | size).is_empty() => Type::DOUBLE,
            Base::None | Base::Keyword(Keyword::Int) => match size {
                _ if size.is_empty() => pick(Type::INT, Type::UNSIGNED)?,
                Words::SHORT => pick(Type::SHORT, Type::UNSIGNED_SHORT)?,
                Words::LONG => pick(Type::LONG, Type::UNSIGNED_LONG)?,
                _ if size.contains(Words::SHORT) => return None,
                _ => pick(Type::LONG_LONG, Type::UNSIGNED_LONG_LONG)?,
            },
            Base::Keyword(Keyword::Double) if sign.is_empty() && size == Words::LONG => Type::LONG_DOUBLE,
            _ if !size.is_empty() => return None,
            Base::Keyword(Keyword::Char) if sign.is_empty() => Type::CHAR,
            Base::Keyword(Keyword::Char) => pick(Type::SIGNED_CHAR, Type::UNSIGNED_CHAR)?,
            Base::Keyword(Keyword::Int128) => pick(Type::INT128, Type::UNSIGNED_INT128)?,
            Base::BitInt(bits) if sign != Words::SIGN && (unsigned || bits > 1) => {
                self.unit.types.bit_int(bits, !unsigned)
            }
            _ if !sign.is_empty() => return None,
            Base::Type(ty) => return Some(ty).filter(|_| !complex),
            Base::BitInt(_) => return None,
            Base::Keyword(keyword) => keyword_type(keyword)?,
        };
        match complex {
            true => {
                (self.unit.types.is_arithmetic(real) && real != Type::BOOL).then(|| self.unit.types.complex_of(real))
            }
            false => Some(real),
        }
    }

    /// Adds qualifiers, checking those that only some types take (6.7.3p2, p3).
    #[inline(always)]
    pub(super) fn qualify(&mut self, ty: Type, qualifiers: Qualifiers, position: Position) -> Type {
        if qualifiers.is_empty() {
            return ty;
        }
        self.add_qualifiers(ty, qualifiers, position)
    }

    #[inline(never)]
    fn add_qualifiers(&mut self, ty: Type, qualifiers: Qualifiers, position: Position) -> Type {
        if qualifiers.intersects(Qualifiers::RESTRICT | Qualifiers::ATOMIC) {
            let types = &self.unit.types;
            let innermost = std::iter::successors(Some(ty), |&ty| types.element(ty)).last().unwrap_or(ty);
            let points_to_object =
                types.pointee(innermost).is_some_and(|pointee| types.class(pointee) != Class::Function);
            if qualifiers.contains(Qualifiers::RESTRICT) && !points_to_object && ty.unqualified() != Type::ERROR {
                self.report(errors::invalid_restrict(position, self.spell(ty)));
            } else if qualifiers.contains(Qualifiers::ATOMIC)
                && matches!(types.class(ty), Class::Array | Class::Function)
            {
                self.report(errors::invalid_atomic(position, self.spell(ty)));
            }
        }
        if self.unit.types.class(ty) == Class::Function { ty } else { ty.with(qualifiers) }
    }

    /// Whether the specifiers ask for the type of the initialiser.
    pub(super) fn infers_type(&self, specifiers: &Specifiers) -> bool {
        let auto = specifiers.words.contains(Words::AUTO) && !self.options.language.allows_old_c();
        specifiers.ty.is_none() && (auto || specifiers.is_auto_type() || specifiers.words.contains(Words::CONSTEXPR))
    }

    pub fn typedef_name(&mut self, token: Lexeme) -> Specifier {
        match self.scopes.lookup(token.name).map(|binding| (binding.meaning, binding.position)) {
            Some((Meaning::Typedef(ty), declared)) => {
                self.check_deprecation(token.name, declared, token.position);
                Specifier::Named(ty, token.position, declared)
            }
            _ => Specifier::Type(Type::ERROR, token.position),
        }
    }

    pub fn type_of_expression(&mut self, keyword: Lexeme, value: ExprId) -> Specifier {
        if matches!(self.tree[value].kind, ExprKind::Member { .. }) && self.bit_field_of(value).is_some() {
            self.report(errors::measured_bit_field(keyword.position));
        }
        if let ExprKind::Global(global) = self.tree[value].kind {
            self.unit.globals[global].flags |= GlobalFlags::USED;
        }
        self.withdraw_within(value);
        let ty = self.tree[value].ty;
        let evaluated = self.unit.types.is_variably_modified(ty).then(|| self.value(value));
        self.type_of_type(keyword, TypeName { ty, lengths: evaluated.into() })
    }

    pub fn type_of_type(&mut self, keyword: Lexeme, name: TypeName) -> Specifier {
        let ty = if keyword.keyword() == Keyword::TypeofUnqualified { name.ty.unqualified() } else { name.ty };
        self.stacks.lengths.extend(name.lengths.expand());
        if name.lengths.is_some() {
            Specifier::Evaluated(ty, keyword.position)
        } else {
            Specifier::Type(ty, keyword.position)
        }
    }

    pub fn atomic_type(&mut self, name: TypeName, position: Position) -> Specifier {
        if name.ty != name.ty.unqualified() {
            self.report(errors::invalid_atomic(position, self.spell(name.ty)));
        }
        Specifier::Type(self.qualify(name.ty, Qualifiers::ATOMIC, position), position)
    }

    pub fn bit_int(&mut self, bits: ExprId, position: Position) -> Specifier {
        match self.integer_constant(bits) {
            Some(bits @ 1..=128) => return Specifier::BitInt(bits as u8, position),
            Some(_) => self.report(errors::invalid_bit_int(self.position_of(bits))),
            None => {}
        }
        Specifier::BitInt(32, position)
    }

    pub fn align_as(&mut self, value: ExprId, position: Position) -> Specifier {
        Specifier::Align(self.alignment(value), position)
    }

    pub fn align_as_type(&mut self, name: TypeName, position: Position) -> Specifier {
        if !self.unit.types.is_complete(name.ty) {
            self.report(errors::measured_incomplete(position, self.spell(name.ty)));
        }
        Specifier::Align(self.unit.types.align_of(name.ty), position)
    }

    /// A requested alignment; zero asks for nothing.
    pub(super) fn alignment(&mut self, value: ExprId) -> u32 {
        match self.integer_constant(value) {
            Some(align @ 1..=MAX_ALIGNMENT) if align.count_ones() == 1 => return align as u32,
            Some(0) | None => {}
            Some(_) => self.report(errors::invalid_alignment(self.position_of(value), MAX_ALIGNMENT)),
        }
        0
    }

    /// The underlying type written after an enumeration's colon.
    pub fn enum_base(&mut self) -> Type {
        self.finish_specifiers();
        let specifiers = self.pop_specifiers();
        let ty = self.unit.types.plain(specifiers.ty.unwrap_or(Type::VOID));
        self.pedantic_before_c23(specifiers.position, "an enumeration with a fixed type");
        if !matches!(self.unit.types.kind(ty), TypeKind::Integer(_) | TypeKind::Error) {
            self.report(errors::invalid_enum_base(specifiers.position, self.spell(ty)));
        }
        if self.unit.types.is_integer(ty) { self.unit.types.underlying(ty) } else { Type::INT }
    }
}

/// The type of a keyword that takes neither size nor sign.
fn keyword_type(keyword: Keyword) -> Option<Type> {
    Some(match keyword {
        Keyword::Void => Type::VOID,
        Keyword::Bool => Type::BOOL,
        Keyword::Float => Type::FLOAT,
        Keyword::Double => Type::DOUBLE,
        Keyword::Int128Name => Type::INT128,
        Keyword::UnsignedInt128Name => Type::UNSIGNED_INT128,
        Keyword::Float16 => Type::float(FloatKind::Float16),
        Keyword::Float32 => Type::float(FloatKind::Float32),
        Keyword::Float64 => Type::float(FloatKind::Float64),
        Keyword::Float128 => Type::float(FloatKind::Float128),
        Keyword::Float32x => Type::float(FloatKind::Float32x),
        Keyword::Float64x => Type::float(FloatKind::Float64x),
        Keyword::StorageHalf => Type::float(FloatKind::StorageHalf),
        Keyword::Brain => Type::float(FloatKind::Brain),
        Keyword::VaList => Type::VA_LIST,
        _ => return None,
    })
}
