//! GNU and standard attributes. They wait on a stack until whatever they belong to gathers them.

use mcc_middle::Position;
use mcc_middle::ir::{TlsModel, Visibility};

use super::{Mark, Reading, Sema, errors, settle};
use crate::parse::terminal::Lexeme;
use crate::token::Name;
use crate::tree::{ExprId, FormatCheck, GlobalFlags, List, RareAttributes};
use crate::types::{Class, FloatKind, Type};

/// What the `aligned` attribute means without an argument.
const LARGEST_ALIGNMENT: u32 = 16;
const DEFAULT_PRIORITY: u16 = u16::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Flag(GlobalFlags),
    Aligned,
    Packed,
    Alias,
    WeakReference,
    Section,
    Visibility,
    Constructor,
    Destructor,
    Cleanup,
    Mode,
    VectorSize,
    TransparentUnion,
    Deprecated,
    Format,
    TlsModel,
    Common(bool),
    Error,
    /// A hint, or a promise that nothing here makes use of.
    Ignored,
    /// Changes the meaning of a program, and is not implemented.
    Refused,
}

fn kind_of(name: &[u8]) -> Option<Kind> {
    Some(match without_underscores(name) {
        b"weak" => Kind::Flag(GlobalFlags::WEAK),
        b"used" | b"retain" => Kind::Flag(GlobalFlags::KEPT.union(GlobalFlags::USED)),
        b"unused" | b"maybe_unused" => Kind::Flag(GlobalFlags::USED),
        b"gnu_inline" => Kind::Flag(GlobalFlags::GNU_INLINE),
        b"always_inline" => Kind::Flag(GlobalFlags::ALWAYS_INLINE),
        b"noinline" | b"noipa" => Kind::Flag(GlobalFlags::NEVER_INLINE),
        b"noreturn" | b"_Noreturn" => Kind::Flag(GlobalFlags::NO_RETURN),
        b"returns_twice" => Kind::Flag(GlobalFlags::RETURNS_TWICE),
        b"cold" => Kind::Flag(GlobalFlags::COLD),
        b"no_stack_protector" => Kind::Flag(GlobalFlags::NO_STACK_PROTECTOR),
        b"warn_unused_result" | b"nodiscard" => Kind::Flag(GlobalFlags::WARN_UNUSED_RESULT),
        b"aligned" => Kind::Aligned,
        b"packed" => Kind::Packed,
        b"alias" => Kind::Alias,
        b"weakref" => Kind::WeakReference,
        b"section" => Kind::Section,
        b"visibility" => Kind::Visibility,
        b"constructor" => Kind::Constructor,
        b"destructor" => Kind::Destructor,
        b"cleanup" => Kind::Cleanup,
        b"mode" => Kind::Mode,
        b"vector_size" => Kind::VectorSize,
        b"transparent_union" => Kind::TransparentUnion,
        b"deprecated" => Kind::Deprecated,
        b"format" => Kind::Format,
        b"tls_model" => Kind::TlsModel,
        b"common" => Kind::Common(true),
        b"nocommon" => Kind::Common(false),
        b"error" => Kind::Error,
        b"access"
        | b"alloc_align"
        | b"alloc_size"
        | b"artificial"
        | b"assume"
        | b"assume_aligned"
        | b"const"
        | b"designated_init"
        | b"externally_visible"
        | b"fallthrough"
        | b"flatten"
        | b"format_arg"
        | b"gcc_struct"
        | b"hot"
        | b"leaf"
        | b"malloc"
        | b"may_alias"
        | b"no_icf"
        | b"no_instrument_function"
        | b"no_profile_instrument_function"
        | b"no_reorder"
        | b"no_sanitize"
        | b"no_sanitize_address"
        | b"no_address_safety_analysis"
        | b"no_sanitize_thread"
        | b"no_sanitize_undefined"
        | b"no_split_stack"
        | b"noclone"
        | b"nonnull"
        | b"nonstring"
        | b"noplt"
        | b"nothrow"
        | b"optimize"
        | b"pure"
        | b"reproducible"
        | b"returns_nonnull"
        | b"sentinel"
        | b"simd"
        | b"target"
        | b"unsequenced"
        | b"warn_unused"
        | b"warning" => Kind::Ignored,
        b"aarch64_vector_pcs"
        | b"copy"
        | b"ext_vector_type"
        | b"ifunc"
        | b"ms_struct"
        | b"naked"
        | b"neon_vector_type"
        | b"overloadable"
        | b"scalar_storage_order"
        | b"symver"
        | b"target_clones" => Kind::Refused,
        _ => return None,
    })
}

fn without_underscores(name: &[u8]) -> &[u8] {
    name.strip_prefix(b"__").and_then(|rest| rest.strip_suffix(b"__")).unwrap_or(name)
}

pub fn has_attribute(name: &[u8]) -> bool {
    kind_of(name).is_some_and(|kind| kind != Kind::Refused)
}

/// The value of `__has_c_attribute` (C23 6.10.1).
pub fn has_c_attribute(name: &[u8]) -> u32 {
    match without_underscores(name) {
        b"deprecated" | b"fallthrough" | b"maybe_unused" | b"nodiscard" | b"noreturn" | b"_Noreturn"
        | b"reproducible" | b"unsequenced" => 202311,
        _ => name.strip_prefix(b"gnu::").or(name.strip_prefix(b"__gnu__::")).is_some_and(has_attribute).into(),
    }
}

#[derive(Clone, Copy)]
pub struct Attribute {
    kind: Kind,
    name: Name,
    word: Option<Name>,
    arguments: List,
    position: Position,
}

/// What a run of attributes says.
#[derive(Default)]
pub struct Gathered {
    pub flags: GlobalFlags,
    pub align: u32,
    pub packed: bool,
    pub transparent: bool,
    pub is_weak_reference: bool,
    pub common: Option<bool>,
    pub visibility: Option<Visibility>,
    pub cleanup: Option<ExprId>,
    /// The string literal that names the target.
    pub alias: Option<ExprId>,
    pub mode: Option<Name>,
    vector_size: Option<ExprId>,
    pub rare: Option<Box<RareAttributes>>,
}

impl Gathered {
    pub fn changes_type(&self) -> bool {
        self.mode.is_some() || self.vector_size.is_some()
    }
}

pub fn visibility_named(text: &[u8]) -> Option<Visibility> {
    match text {
        b"default" => Some(Visibility::Default),
        b"hidden" => Some(Visibility::Hidden),
        b"internal" => Some(Visibility::Internal),
        b"protected" => Some(Visibility::Protected),
        _ => None,
    }
}

impl Sema<'_> {
    pub fn attribute_mark(&self) -> Mark {
        Mark::of(&self.stacks.attributes)
    }

    pub fn begin_attribute(&mut self, vendor: Option<Lexeme>, token: Lexeme) {
        let Lexeme { name, position, .. } = token;
        let is_ours = vendor.is_none_or(|vendor| without_underscores(self.spelling(vendor.name)) == b"gnu");
        let kind = match kind_of(self.spelling(name)).filter(|_| is_ours) {
            Some(kind) if kind != Kind::Refused => kind,
            unusable => {
                let complain =
                    if unusable.is_some() { errors::unsupported_attribute } else { errors::unknown_attribute };
                self.report(complain(position, self.text(name)));
                Kind::Ignored
            }
        };
        self.reading = match kind {
            Kind::Mode | Kind::Format => Reading::WordFirst,
            Kind::Ignored | Kind::Flag(_) => Reading::SkippedArguments,
            _ => Reading::Usual,
        };
        self.stacks.attributes.push(Attribute { kind, name, word: None, arguments: List::default(), position });
    }

    pub fn finish_attribute(&mut self, word: Option<Lexeme>, arguments: Option<Mark>) {
        self.reading = Reading::Usual;
        let attribute = self.stacks.attributes.pop().expect("the grammar began an attribute");
        if attribute.kind != Kind::Ignored {
            let list = arguments.map(|mark| settle(&mut self.stacks.arguments, mark, &mut self.tree.expr_lists));
            let word = word.map(|word| word.name);
            self.stacks.attributes.push(Attribute { word, arguments: list.unwrap_or_default(), ..attribute });
        }
    }

    pub fn statement_attributes(&mut self, mark: Mark) {
        if self.take_attributes(mark).flags.contains(GlobalFlags::USED) {
            self.mark_latest_label_unused();
        }
    }

    pub(super) fn take_attributes(&mut self, mark: Mark) -> Gathered {
        let gathered = self.gather_attributes(mark);
        self.stacks.attributes.truncate(mark.index());
        gathered
    }

    #[inline(always)]
    pub(super) fn gather_attributes(&mut self, mark: Mark) -> Gathered {
        let mut gathered = Gathered::default();
        for index in mark.index()..self.stacks.attributes.len() {
            let attribute = self.stacks.attributes[index];
            if self.gather(attribute, &mut gathered).is_none() {
                self.report(errors::invalid_attribute_arguments(attribute.position, self.text(attribute.name)));
            }
        }
        gathered
    }

    /// `None` where the arguments do not suit the attribute.
    #[inline(never)]
    fn gather(&mut self, attribute: Attribute, into: &mut Gathered) -> Option<()> {
        let arguments =
            smallvec::SmallVec::<[ExprId; 2]>::from_slice(&self.tree.expr_lists[attribute.arguments.range()]);
        let text =
            |sema: &Self, string| sema.string_text(string).map(|text| String::from_utf8_lossy(text).into_owned());
        let rare = &mut into.rare;
        match (attribute.kind, &arguments[..]) {
            (Kind::Flag(flags), _) => into.flags |= flags,
            (Kind::Aligned, []) => into.align = into.align.max(LARGEST_ALIGNMENT),
            (Kind::Aligned, &[value]) => into.align = into.align.max(self.alignment(value)),
            (Kind::Packed, []) => into.packed = true,
            (Kind::TransparentUnion, []) => into.transparent = true,
            (Kind::Common(common), []) => into.common = Some(common),
            (Kind::Alias, &[target]) => into.alias = self.string_text(target).map(|_| Some(target))?,
            (Kind::WeakReference, [] | [_]) => {
                (into.is_weak_reference, into.alias) = (true, arguments.first().copied().or(into.alias))
            }
            (Kind::Visibility, &[name]) => into.visibility = Some(visibility_named(self.string_text(name)?)?),
            (Kind::Cleanup, &[function]) => into.cleanup = Some(function),
            (Kind::Mode, []) => into.mode = Some(attribute.word?),
            (Kind::VectorSize, &[size]) => into.vector_size = Some(size),
            (Kind::Section, &[name]) => rare.get_or_insert_default().section = Some(self.string_text(name)?.to_vec()),
            (Kind::Constructor, [] | [_]) => {
                rare.get_or_insert_default().constructor = Some(self.priority(&arguments)?)
            }
            (Kind::Destructor, [] | [_]) => rare.get_or_insert_default().destructor = Some(self.priority(&arguments)?),
            (Kind::Deprecated, []) => rare.get_or_insert_default().deprecated = Some(String::new()),
            (Kind::Deprecated, &[reason]) => rare.get_or_insert_default().deprecated = Some(text(self, reason)?),
            (Kind::Error, &[message]) => rare.get_or_insert_default().call_error = Some(text(self, message)?),
            (Kind::TlsModel, &[model]) => {
                rare.get_or_insert_default().tls_model = Some(match self.string_text(model)? {
                    b"local-exec" => TlsModel::LocalExec,
                    b"initial-exec" => TlsModel::InitialExec,
                    b"local-dynamic" | b"global-dynamic" => TlsModel::Dynamic,
                    _ => return None,
                });
            }
            (Kind::Format, &[string, first]) => {
                let scans = match without_underscores(self.spelling(attribute.word?)) {
                    b"printf" | b"gnu_printf" => false,
                    b"scanf" | b"gnu_scanf" => true,
                    _ => return Some(()),
                };
                let mut number = |value| u32::try_from(self.try_integer_constant(value)?).ok();
                rare.get_or_insert_default().format =
                    Some(FormatCheck { scans, string: number(string)?, first: number(first)? });
            }
            _ => return None,
        }
        Some(())
    }

    fn priority(&mut self, arguments: &[ExprId]) -> Option<u16> {
        arguments.first().map_or(Some(DEFAULT_PRIORITY), |&value| self.try_integer_constant(value)?.try_into().ok())
    }

    /// Applies `mode` and `vector_size` to the type that the specifiers name.
    pub(super) fn apply_type_attributes(&mut self, mut ty: Type, attributes: &Gathered, position: Position) -> Type {
        let qualifiers = ty.qualifiers();
        if let Some(mode) = attributes.mode {
            ty = self.type_in_mode(ty, mode).unwrap_or_else(|| {
                self.report(errors::invalid_mode(position, self.text(mode), self.spell(ty)));
                Type::ERROR
            });
        }
        if let Some(size) = attributes.vector_size {
            let (size, types) = (self.integer_constant(size).unwrap_or(0), &mut self.unit.types);
            let lane_size = i128::from(types.size_of(ty));
            let is_lane =
                matches!(types.class(ty), Class::Integer { bits: 8 | 16 | 32 | 64 | 128, .. } | Class::Float(_));
            let lanes = (is_lane && size % lane_size.max(1) == 0).then(|| size / lane_size.max(1));
            ty = match lanes.and_then(|lanes| u16::try_from(lanes).ok()).filter(|lanes| lanes.is_power_of_two()) {
                Some(lanes) => types.vector_of(types.underlying(ty), lanes.into()),
                None => {
                    self.report(errors::invalid_vector(position, self.spell(ty)));
                    Type::ERROR
                }
            };
        }
        ty.with(qualifiers)
    }

    pub(super) fn type_in_mode(&mut self, ty: Type, mode: Name) -> Option<Type> {
        let name = without_underscores(self.unit.names.get(mode));
        let digits = name.iter().skip(1).take_while(|byte| byte.is_ascii_digit()).count();
        let (lanes, scalar) = match name {
            [b'V', ..] if digits > 0 => {
                (Some(std::str::from_utf8(&name[1..=digits]).ok()?.parse::<u8>().ok()?), &name[1 + digits..])
            }
            _ => (None, name),
        };
        let types = &mut self.unit.types;
        let integer = |bytes| Type::integer_of_size(bytes, types.is_signed(ty)).filter(|_| types.is_integer(ty));
        let result = match (scalar, types.class(ty)) {
            (b"QI" | b"byte", _) => integer(1)?,
            (b"HI", _) => integer(2)?,
            (b"SI", _) => integer(4)?,
            (b"DI" | b"pointer", Class::Pointer) => ty,
            (b"DI" | b"word" | b"pointer" | b"unwind_word", _) => integer(8)?,
            (b"TI", _) => integer(16)?,
            (&[size, b'F'], Class::Float(_)) => float_in_mode(size)?,
            (&[size, b'C'], Class::Complex) => types.complex_of(float_in_mode(size)?),
            _ => return None,
        };
        match lanes {
            Some(lanes) => lanes.is_power_of_two().then(|| types.vector_of(result, lanes.into())),
            None => Some(result),
        }
    }
}

fn float_in_mode(size: u8) -> Option<Type> {
    match size {
        b'H' => Some(Type::float(FloatKind::Float16)),
        b'S' => Some(Type::FLOAT),
        b'D' => Some(Type::DOUBLE),
        b'T' => Some(Type::LONG_DOUBLE),
        _ => None,
    }
}
