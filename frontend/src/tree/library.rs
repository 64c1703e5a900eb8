//! The library functions that the compiler knows by name.
//!
//! A prototype is a letter for the result, then one for each parameter:
//!
//! | Letters | Types |
//! |---|---|
//! | `v` `!` | `void`; `void`, and the function does not return |
//! | `i` `u` `l` `L` `z` | `int`, `unsigned`, `long`, `long long`, `size_t` |
//! | `p` `P` `s` `S` `I` | `void *` (also for `FILE *`), `const void *`, `char *`, `const char *`, `int *` |
//! | `a` `Q` `.` | `va_list`, `long double`, an ellipsis |
//! | `R` `r` `C` | the real type that the name's suffix picks, a pointer to it, its complex type |

use std::borrow::Cow;

use super::{ExprId, ExprKind, Tree};
use crate::types::{FloatKind, Types};

/// Prototypes, each with the names that have it.
#[rustfmt::skip]
const PLAIN: &[(&str, &[&str])] = &[
    ("ppPz", &["memcpy", "memmove", "mempcpy"]), ("ppiz", &["memset"]), ("iPPz", &["memcmp", "bcmp"]),
    ("pPiz", &["memchr"]), ("vpz", &["bzero"]), ("vPpz", &["bcopy"]),
    ("zS", &["strlen"]), ("zSz", &["strnlen"]), ("zSS", &["strspn", "strcspn"]),
    ("ssS", &["strcpy", "stpcpy", "strcat"]), ("ssSz", &["strncpy", "stpncpy", "strncat"]),
    ("iSS", &["strcmp", "strcasecmp"]), ("iSSz", &["strncmp", "strncasecmp"]),
    ("sSi", &["strchr", "strrchr", "index", "rindex"]), ("sSS", &["strstr", "strpbrk"]),
    ("sS", &["strdup"]), ("sSz", &["strndup"]),
    ("pz", &["malloc", "alloca"]), ("pzz", &["calloc", "aligned_alloc"]), ("ppz", &["realloc"]), ("vp", &["free"]),
    ("ipzz", &["posix_memalign"]), ("!", &["abort"]), ("!i", &["exit", "_exit", "_Exit"]),
    ("ii", &[
        "abs", "putchar", "isalnum", "isalpha", "isascii", "isblank", "iscntrl", "isdigit", "isgraph", "islower",
        "isprint", "ispunct", "isspace", "isupper", "isxdigit", "toascii", "tolower", "toupper",
    ]),
    ("ll", &["labs", "imaxabs"]), ("LL", &["llabs"]),
    ("iS", &["puts"]), ("iip", &["putc", "fputc"]), ("iSp", &["fputs"]), ("zPzzp", &["fwrite"]),
    ("iS.", &["printf", "scanf"]), ("ipS.", &["fprintf", "fscanf"]), ("isS.", &["sprintf"]), ("iszS.", &["snprintf"]),
    ("iSS.", &["sscanf"]), ("iSa", &["vprintf", "vscanf"]), ("ipSa", &["vfprintf", "vfscanf"]),
    ("isSa", &["vsprintf"]), ("iszSa", &["vsnprintf"]), ("iSSa", &["vsscanf"]),
    ("ppPzz", &["__memcpy_chk", "__memmove_chk", "__mempcpy_chk"]), ("ppizz", &["__memset_chk"]),
    ("ssSz", &["__strcpy_chk", "__stpcpy_chk", "__strcat_chk"]),
    ("ssSzz", &["__strncpy_chk", "__stpncpy_chk", "__strncat_chk"]),
    ("isizS.", &["__sprintf_chk"]), ("iszizS.", &["__snprintf_chk"]),
    ("isizSa", &["__vsprintf_chk"]), ("iszizSa", &["__vsnprintf_chk"]),
    ("iiS.", &["__printf_chk"]), ("ipiS.", &["__fprintf_chk"]), ("iiSa", &["__vprintf_chk"]), ("ipiSa", &["__vfprintf_chk"]),
    ("vpp", &["__clear_cache"]),
];

/// Each of these names also takes the [`SUFFIXES`].
#[rustfmt::skip]
const MATH: &[(&str, &[&str])] = &[
    ("RR", &[
        "acos", "acosh", "asin", "asinh", "atan", "atanh", "cbrt", "ceil", "cos", "cosh", "erf", "erfc", "exp", "exp10",
        "exp2", "expm1", "fabs", "floor", "lgamma", "log", "log10", "log1p", "log2", "logb", "nearbyint", "rint",
        "round", "roundeven", "sin", "sinh", "sqrt", "tan", "tanh", "tgamma", "trunc",
    ]),
    ("RRR", &["atan2", "copysign", "fdim", "fmax", "fmin", "fmod", "hypot", "nextafter", "pow", "remainder"]),
    ("RRRR", &["fma"]), ("RRi", &["ldexp", "scalbn", "powi"]), ("RRl", &["scalbln"]), ("RRI", &["frexp"]),
    ("RRr", &["modf"]), ("RRRI", &["remquo"]), ("RRQ", &["nexttoward"]), ("vRrr", &["sincos"]), ("RS", &["nan"]),
    ("iR", &["ilogb"]), ("lR", &["lrint", "lround"]), ("LR", &["llrint", "llround"]),
    ("RC", &["cabs", "carg", "cimag", "creal"]), ("CCC", &["cpow"]),
    ("CC", &[
        "cacos", "cacosh", "casin", "casinh", "catan", "catanh", "ccos", "ccosh", "cexp", "clog", "conj", "cproj",
        "csin", "csinh", "csqrt", "ctan", "ctanh",
    ]),
];

/// A suffix, its type, and the suffix of the ISO C function for the same format.
const SUFFIXES: [(&str, FloatKind, &str); 9] = [
    ("", FloatKind::Double, ""),
    ("f", FloatKind::Float, "f"),
    ("l", FloatKind::LongDouble, "l"),
    ("f16", FloatKind::Float16, "f16"),
    ("f32", FloatKind::Float32, "f"),
    ("f64", FloatKind::Float64, ""),
    ("f128", FloatKind::Float128, "l"),
    ("f32x", FloatKind::Float32x, ""),
    ("f64x", FloatKind::Float64x, "l"),
];

/// The floating type that the end of a function's name stands for.
pub fn float_suffix(suffix: &[u8]) -> Option<FloatKind> {
    SUFFIXES.iter().find(|entry| entry.0.as_bytes() == suffix).map(|entry| entry.1)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LibraryFunction {
    row: u8,
    column: u8,
    /// The type that a math function's suffix picks.
    pub real: Option<FloatKind>,
}

impl LibraryFunction {
    pub fn named(name: &[u8]) -> Option<LibraryFunction> {
        let search = |table: &[(&str, &[&str])], matches: fn(&[u8]) -> Option<Option<FloatKind>>| {
            (0..).zip(table).find_map(|(row, (_, stems))| {
                (0..).zip(*stems).find_map(|(column, stem)| {
                    let stem = stem.as_bytes();
                    let rest = name.strip_prefix(&stem[..1])?.strip_prefix(&stem[1..])?;
                    Some(LibraryFunction { row, column, real: matches(rest)? })
                })
            })
        };
        search(PLAIN, |rest| rest.is_empty().then_some(None))
            .or_else(|| search(MATH, |rest| float_suffix(rest).map(Some)))
    }

    fn entry(self) -> &'static (&'static str, &'static [&'static str]) {
        &(if self.real.is_some() { MATH } else { PLAIN })[usize::from(self.row)]
    }

    /// The name without any suffix.
    pub fn stem(self) -> &'static str {
        self.entry().1[usize::from(self.column)]
    }

    /// The symbol to call.
    pub fn symbol(self) -> Cow<'static, str> {
        match SUFFIXES.iter().find(|entry| Some(entry.1) == self.real) {
            Some((_, _, suffix)) => [self.stem(), suffix].concat().into(),
            None => self.stem().into(),
        }
    }

    pub fn prototype(self) -> &'static [u8] {
        self.entry().0.as_bytes()
    }

    pub fn returns(self) -> bool {
        self.prototype()[0] != b'!'
    }
}

impl Tree {
    /// The text, up to its terminator, to which a pointer into a string literal points.
    pub fn string_at(&self, types: &Types, mut pointer: ExprId) -> Option<&[u8]> {
        let mut skipped = 0i64;
        let literal = loop {
            pointer = match self[pointer].kind {
                ExprKind::Convert(inner) if types.pointee(self[inner].ty).is_some() => inner,
                ExprKind::PointerAdd { pointer, index, subtract: false }
                    if let ExprKind::Int(index) = self[index].kind
                        && types.size_of(types.pointee(self[pointer].ty)?) == 1 =>
                {
                    skipped = skipped.checked_add(index)?;
                    pointer
                }
                ExprKind::AddressOf(object) if let ExprKind::String(literal) = self[object].kind => break literal,
                _ => return None,
            }
        };
        let bytes = self.strings[literal.range()].get(usize::try_from(skipped).ok()?..)?;
        Some(&bytes[..memchr::memchr(0, bytes)?])
    }
}
