//! The keywords of each dialect.

use super::terminal::Terminal;
use crate::options::{Language, Standard};

/// The names before it are the preprocessor's own.
pub const FIRST_KEYWORD: usize = 3;

macro_rules! keywords {
    ($($terminal:ident { $($keyword:ident $($spelling:literal)*,)* })*) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub enum Keyword {
            #[default]
            None,
            $($($keyword,)*)*
        }

        /// In any dialect. The preprocessor interns them in this order, from [`FIRST_KEYWORD`] on.
        pub const SPELLINGS: &[(&[u8], Keyword)] = &[$($($(($spelling, Keyword::$keyword),)*)*)*];

        impl Keyword {
            #[inline]
            pub fn terminal(self) -> Terminal {
                match self {
                    Keyword::None => Terminal::Identifier,
                    $($(Keyword::$keyword)|* => Terminal::$terminal,)*
                }
            }
        }
    };
}

keywords! {
    TypeKeyword {
        Void b"void",
        Bool b"_Bool" b"bool",
        Char b"char",
        Short b"short",
        Int b"int",
        Long b"long",
        Float b"float",
        Double b"double",
        Signed b"signed" b"__signed" b"__signed__",
        Unsigned b"unsigned",
        Complex b"_Complex" b"__complex" b"__complex__",
        Int128 b"__int128" b"__int128__",
        Int128Name b"__int128_t",
        UnsignedInt128Name b"__uint128_t",
        Float16 b"_Float16",
        Float32 b"_Float32",
        Float64 b"_Float64",
        Float128 b"_Float128",
        Float32x b"_Float32x",
        Float64x b"_Float64x",
        StorageHalf b"__fp16",
        Brain b"__bf16",
        VaList b"__builtin_va_list",
        AutoType b"__auto_type",
        UnsupportedType b"_Imaginary" b"_Decimal32" b"_Decimal64" b"_Decimal128" b"_Float128x",
    }
    Qualifier {
        Const b"const" b"__const" b"__const__",
        Volatile b"volatile" b"__volatile" b"__volatile__",
        Restrict b"restrict" b"__restrict" b"__restrict__",
        Atomic b"_Atomic",
    }
    Storage {
        Typedef b"typedef",
        Extern b"extern",
        Static b"static",
        Auto b"auto",
        Register b"register",
        ThreadLocal b"_Thread_local" b"__thread" b"thread_local",
        Constexpr b"constexpr",
        Inline b"inline" b"__inline" b"__inline__",
        Noreturn b"_Noreturn",
    }
    Constant { True b"true", False b"false", Nullptr b"nullptr", }
    Prefix { Real b"__real" b"__real__", Imaginary b"__imag" b"__imag__", }
    Record { Struct b"struct", Union b"union", }
    Enum { Enum b"enum", }
    Typeof {
        Typeof b"typeof" b"__typeof" b"__typeof__",
        TypeofUnqualified b"typeof_unqual" b"__typeof_unqual" b"__typeof_unqual__",
    }
    BitInt { BitInt b"_BitInt", }
    Alignas { Alignas b"_Alignas" b"alignas", }
    Measure { Sizeof b"sizeof", Alignof b"_Alignof" b"alignof" b"__alignof" b"__alignof__", }
    Generic { Generic b"_Generic", }
    StaticAssert { StaticAssert b"_Static_assert" b"static_assert", }
    Attribute { Attribute b"__attribute" b"__attribute__", }
    Asm { Asm b"asm" b"__asm" b"__asm__", }
    LocalLabel { LocalLabel b"__label__", }
    BuiltinWithType { VaArg b"__builtin_va_arg", ConvertVector b"__builtin_convertvector", }
    Offsetof { Offsetof b"__builtin_offsetof", }
    TypesCompatible { TypesCompatible b"__builtin_types_compatible_p", }
    If { If b"if", }
    Else { Else b"else", }
    Switch { Switch b"switch", }
    Case { Case b"case", }
    Default { Default b"default", }
    While { While b"while", }
    Do { Do b"do", }
    For { For b"for", }
    Goto { Goto b"goto", }
    Continue { Continue b"continue", }
    Break { Break b"break", }
    Return { Return b"return", }
    Invalid { Extension b"__extension__", }
}

/// What a name is to a dialect.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reservation {
    pub keyword: Keyword,
    /// A keyword of C23 in an earlier dialect: it counts only where an ordinary identifier would be an error.
    pub soft: bool,
}

impl Reservation {
    /// Whether the tokens around the name decide what it is.
    pub fn needs_context(self) -> bool {
        self.soft || matches!(self.keyword, Keyword::Extension | Keyword::Atomic | Keyword::Enum | Keyword::Attribute)
    }

    pub fn of(text: &[u8], keyword: Keyword, language: &Language) -> Reservation {
        use Keyword::*;
        let hard = |reserved| Reservation { keyword: if reserved { keyword } else { None }, soft: false };
        match keyword {
            _ if text[0] == b'_' => hard(true),
            Asm => hard(!language.strict),
            Typeof => hard(!language.strict || language.standard >= Standard::C23),
            Inline => hard(!language.strict || language.standard >= Standard::C99),
            Restrict => hard(language.standard >= Standard::C99),
            Bool | True | False | Nullptr | ThreadLocal | Constexpr | TypeofUnqualified | Alignas | Alignof
            | StaticAssert
                if language.standard < Standard::C23 =>
            {
                if language.strict || language.allows_old_c() {
                    hard(false)
                } else {
                    Reservation { keyword, soft: true }
                }
            }
            _ => hard(true),
        }
    }
}

/// Whether the grammar itself knows this builtin.
pub fn is_builtin(text: &[u8]) -> bool {
    use Terminal::*;
    let keyword = SPELLINGS.iter().find(|&&(spelling, _)| spelling == text);
    keyword.is_some_and(|(_, keyword)| matches!(keyword.terminal(), BuiltinWithType | Offsetof | TypesCompatible))
}
