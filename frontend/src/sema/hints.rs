//! What an unknown name may have been meant as: a name from a header, from another language, or misspelt.

use mcc_middle::Position;

use super::scope::Meaning;
use super::{Sema, errors};
use crate::Diagnostic;
use crate::token::Token;
use crate::token::{Name, TokenKind};

/// Each search reads every name in scope, so only the first mistakes get one.
const MOST_SEARCHES: u32 = 50;

/// The names that programs most often use without their header.
#[rustfmt::skip]
const HEADERS: &[(&str, &str)] = &[
    ("assert.h", "assert static_assert"),
    ("ctype.h", "isalnum isalpha isblank iscntrl isdigit isgraph islower isprint ispunct isspace isupper isxdigit tolower \
        toupper"),
    ("errno.h", "errno EACCES EAGAIN EBADF EDOM EEXIST EINTR EINVAL EIO ENOENT ENOMEM EPERM ERANGE"),
    ("fcntl.h", "creat fcntl open O_APPEND O_CREAT O_EXCL O_RDONLY O_RDWR O_TRUNC O_WRONLY"),
    ("float.h", "DBL_DIG DBL_EPSILON DBL_MAX DBL_MIN FLT_DIG FLT_EPSILON FLT_MAX FLT_MIN"),
    ("inttypes.h", "PRId32 PRId64 PRIu32 PRIu64 PRIx32 PRIx64 strtoimax strtoumax"),
    ("limits.h", "CHAR_BIT CHAR_MAX CHAR_MIN INT_MAX INT_MIN LLONG_MAX LLONG_MIN LONG_MAX LONG_MIN PATH_MAX SHRT_MAX \
        SHRT_MIN UCHAR_MAX UINT_MAX ULLONG_MAX ULONG_MAX USHRT_MAX"),
    ("locale.h", "localeconv setlocale LC_ALL"),
    ("math.h", "isfinite isinf isnan signbit HUGE_VAL INFINITY M_E M_PI M_SQRT2 NAN"),
    ("setjmp.h", "jmp_buf longjmp setjmp"),
    ("signal.h", "kill raise sig_atomic_t sigaction signal SIG_DFL SIG_IGN SIGABRT SIGINT SIGKILL SIGSEGV SIGTERM"),
    ("stdalign.h", "alignas alignof"),
    ("stdarg.h", "va_arg va_copy va_end va_list va_start"),
    ("stdatomic.h", "atomic_bool atomic_fetch_add atomic_int atomic_load atomic_store"),
    ("stdbool.h", "bool false true"),
    ("stddef.h", "max_align_t offsetof ptrdiff_t size_t wchar_t NULL"),
    ("stdint.h", "int8_t int16_t int32_t int64_t intmax_t intptr_t uint8_t uint16_t uint32_t uint64_t uintmax_t uintptr_t \
        INT8_MAX INT16_MAX INT32_MAX INT32_MIN INT64_C INT64_MAX INT64_MIN SIZE_MAX UINT8_MAX UINT16_MAX UINT32_MAX \
        UINT64_C UINT64_MAX"),
    ("stdio.h", "clearerr fclose fdopen feof ferror fflush fgetc fgets fileno fopen fprintf fputc fputs fread freopen \
        fscanf fseek ftell fwrite getc getchar getline perror printf putc putchar puts remove rename rewind scanf setbuf \
        setvbuf snprintf sprintf sscanf stderr stdin stdout tmpfile ungetc vfprintf vprintf vsnprintf vsprintf BUFSIZ EOF \
        FILE SEEK_CUR SEEK_END SEEK_SET"),
    ("stdlib.h", "abort abs aligned_alloc atexit atof atoi atol atoll bsearch calloc div exit free getenv labs llabs \
        malloc qsort rand random realloc setenv srand strtod strtof strtol strtoll strtoul strtoull system EXIT_FAILURE \
        EXIT_SUCCESS RAND_MAX"),
    ("string.h", "memchr memcmp memcpy memmove memset strcat strchr strcmp strcpy strcspn strdup strerror strlen strncat \
        strncmp strncpy strndup strnlen strpbrk strrchr strspn strstr strtok"),
    ("strings.h", "bzero strcasecmp strncasecmp"),
    ("sys/stat.h", "fstat mkdir stat"),
    ("sys/time.h", "gettimeofday"),
    ("sys/types.h", "mode_t off_t pid_t ssize_t"),
    ("time.h", "clock clock_gettime clock_t ctime difftime gmtime localtime mktime nanosleep strftime time time_t \
        CLOCKS_PER_SEC"),
    ("unistd.h", "access chdir close dup2 execvp fork getcwd getopt getpid isatty lseek optarg optind pipe read sleep \
        unlink usleep write STDERR_FILENO STDIN_FILENO STDOUT_FILENO"),
    ("wchar.h", "wcscmp wcscpy wcslen wint_t wprintf"),
];

const TYPE_KEYWORDS: &str =
    "char const double enum extern float int long short signed static struct typedef unsigned void";
const KEYWORDS_BEFORE_PARENTHESIS: &str = "return sizeof switch while";
const STATEMENT_KEYWORDS: &str = "break case continue else goto return switch while";

fn known_origin(name: &str) -> Option<String> {
    let is_math = crate::tree::LibraryFunction::named(name.as_bytes()).filter(|function| function.real.is_some());
    let math = is_math.map(|function| if function.prototype().contains(&b'C') { "complex.h" } else { "math.h" });
    let listed = HEADERS.iter().find(|(_, names)| names.split(' ').any(|listed| listed == name));
    let advice = match (name, listed.map(|&(header, _)| header).or(math)) {
        (_, Some(header)) => return Some(format!("`{name}` is declared in <{header}>: add `#include <{header}>`")),
        ("cin" | "cout" | "cerr" | "endl" | "std", _) => "this is C++, and mcc compiles only C",
        ("string" | "String", _) => "C has no string type: write `char *`, or an array of `char`",
        ("elif" | "elsif" | "elseif", _) => "write `else if`",
        ("null", _) => "the null pointer is `NULL`, from <stddef.h>",
        ("gets", _) => "C11 removed `gets`, which cannot be used safely: call `fgets`",
        _ => return None,
    };
    Some(advice.into())
}

/// The candidate that is closest to `wrong`, if it is close. Case counts for nothing.
fn closest<'a>(wrong: &str, candidates: impl Iterator<Item = &'a [u8]>) -> Option<String> {
    let (reach, lower) = (wrong.len().div_ceil(3).min(wrong.len() - 1), wrong.to_lowercase());
    let near = candidates.filter(|other| *other != wrong.as_bytes() && other.len().abs_diff(wrong.len()) <= reach);
    let scored =
        near.map(String::from_utf8_lossy).map(|other| (strsim::osa_distance(&lower, &other.to_lowercase()), other));
    scored.filter(|&(distance, _)| distance <= reach).min_by_key(|&(distance, _)| distance).map(|(_, best)| best.into())
}

impl Sema<'_> {
    /// Adds a note on a name that is not in scope, as a type or else as a value.
    pub(super) fn suggest_visible(&self, diagnostic: Diagnostic, wrong: Name, as_type: bool) -> Diagnostic {
        if let Some(advice) = known_origin(&self.text(wrong)) {
            return diagnostic.note(advice);
        }
        let bindings = self.scopes.all().iter().rev().filter(|binding| match binding.meaning {
            Meaning::Tag(_) | Meaning::Error => false,
            meaning => matches!(meaning, Meaning::Typedef(_)) == as_type,
        });
        let keywords = match self.lookahead.kind() {
            _ if as_type => TYPE_KEYWORDS,
            TokenKind::LeftParen => KEYWORDS_BEFORE_PARENTHESIS,
            _ => "",
        };
        let names = bindings.map(|binding| self.spelling(binding.name));
        self.suggest_text(diagnostic, wrong, keywords.split_terminator(' ').map(str::as_bytes).chain(names))
    }

    /// Adds "did you mean" where one of the candidates is close to the wrong name.
    pub(super) fn suggest(
        &self,
        diagnostic: Diagnostic,
        wrong: Name,
        candidates: impl Iterator<Item = Name>,
    ) -> Diagnostic {
        self.suggest_text(diagnostic, wrong, candidates.map(|name| self.spelling(name)))
    }

    fn suggest_text<'t>(
        &self,
        diagnostic: Diagnostic,
        wrong: Name,
        candidates: impl Iterator<Item = &'t [u8]>,
    ) -> Diagnostic {
        self.searches.update(|count| count + 1);
        match (self.searches.get() <= MOST_SEARCHES).then(|| closest(&self.text(wrong), candidates)).flatten() {
            Some(best) => diagnostic.note(format!("did you mean `{best}`?")),
            None => diagnostic,
        }
    }

    pub fn unknown_value(&self, name: Name, position: Position) -> Diagnostic {
        self.suggest_visible(errors::undeclared(position, self.text(name)), name, false)
    }

    /// The error for a name that is used as a type, unless it has had one.
    pub fn unknown_type(&self, word: Token) -> Option<Diagnostic> {
        let (name, diagnostic) = (self.text(word.name), errors::unknown_type(word.position, self.text(word.name)));
        Some(match self.scopes.lookup_tag(word.name, false).map(|binding| binding.meaning) {
            _ if self.scopes.is_declared(word.name) => return None,
            Some(Meaning::Tag(ty)) => diagnostic.note(format!("`{name}` is a tag: write `{}`", self.spell(ty))),
            _ => self.suggest_visible(diagnostic, word.name, true),
        })
    }

    /// The error for an unknown first word of a statement, if it is nearly a keyword.
    pub fn misspelt_statement(&self, word: Token) -> Option<Diagnostic> {
        let name = self.text(word.name);
        let keyword = closest(&name, STATEMENT_KEYWORDS.split(' ').map(str::as_bytes))?;
        let is_close = strsim::osa_distance(&name.to_lowercase(), &keyword) <= 1 && name.len() >= keyword.len().min(5);
        is_close.then(|| errors::undeclared(word.position, name).note(format!("did you mean `{keyword}`?")))
    }
}
