/* What every part of the C library shares.
 *
 * A program may give any name outside ISO C to a function or variable of its own. So the library
 * never calls such a name: it makes the system call itself, or calls a twin that starts with `__`. */
#pragma once

#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>

typedef unsigned __int128 uint128_t;

#define INLINE static inline __attribute__((always_inline))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))
#define ROUND_UP(value, power_of_two) (((value) + (power_of_two) - 1) & -(size_t)(power_of_two))
#define IS_DIGIT(c) ((unsigned)(c) - '0' < 10)
#define IS_SPACE(c) ((c) == ' ' || (unsigned)(c) - '\t' < 5)
#define TO_LOWER(c) ((unsigned)(c) - 'A' < 26 ? (c) + ('a' - 'A') : (c))
#define TO_UPPER(c) ((unsigned)(c) - 'a' < 26 ? (c) - ('a' - 'A') : (c))

/* A second symbol for `target`, which this file defines. The two travel in the same registers,
 * though their C types may differ (`long` and `long long`, say). */
#define ALIAS(name, target) extern __typeof__(target) alias_##name __asm__(#name) __attribute__((alias(#target)))

/* A function in assembly, in a section of its own so that the linker can drop it. */
#define ASM_FUNCTION(name, body)                                \
    __asm__(".pushsection .text." #name ",\"ax\",%progbits\n"   \
            ".p2align 2\n"                                      \
            ".globl " #name "\n"                                \
            ".type " #name ",%function\n" #name ":\n" body "\n" \
            ".size " #name ", . - " #name "\n"                  \
            ".popsection")

/* Without threads there is one errno, and the library reaches it without a call. */
extern int __errno;
#undef errno
#define errno __errno

/* The executable's own file header. */
extern const struct elf_header {
    unsigned char identity[16];
    uint16_t type, machine;
    uint32_t version;
    uint64_t entry, segments_offset, sections_offset;
    uint32_t flags;
    uint16_t size, segment_size, segment_count, section_size, section_count, section_names;
} __ehdr_start;

/* Sets errno and returns -1. */
int __fail(int error);

/* SYSCALL(read, fd, data, size) gives -1 and sets errno on failure; RAW_SYSCALL gives the negated
 * error and leaves errno alone. Each argument is widened, as the kernel reads whole registers. */
long __syscall(long number, ...);
long __raw_syscall(long number, ...);
#define SYSCALL(name, ...) __syscall(WIDEN(SYS_##name, ##__VA_ARGS__))
#define RAW_SYSCALL(name, ...) __raw_syscall(WIDEN(SYS_##name, ##__VA_ARGS__))
#define WIDEN(...) EIGHTH(__VA_ARGS__, WIDEN7, WIDEN6, WIDEN5, WIDEN4, WIDEN3, WIDEN2, WIDEN1, )(__VA_ARGS__)
#define EIGHTH(a, b, c, d, e, f, g, eighth, ...) eighth
#define WIDEN1(a) (long)(a)
#define WIDEN2(a, ...) (long)(a), WIDEN1(__VA_ARGS__)
#define WIDEN3(a, ...) (long)(a), WIDEN2(__VA_ARGS__)
#define WIDEN4(a, ...) (long)(a), WIDEN3(__VA_ARGS__)
#define WIDEN5(a, ...) (long)(a), WIDEN4(__VA_ARGS__)
#define WIDEN6(a, ...) (long)(a), WIDEN5(__VA_ARGS__)
#define WIDEN7(a, ...) (long)(a), WIDEN6(__VA_ARGS__)

/* The body of a variadic function that hands `arguments` to its v-twin. */
#define RETURN_WITH_ARGUMENTS(last, call) \
    va_list arguments;                    \
    va_start(arguments, last);            \
    int returned = call;                  \
    va_end(arguments);                    \
    return returned

/* start/ */
extern char **__environ;
extern char *__program_name;
extern void (*__flush_at_exit)(void);
unsigned long __getauxval(unsigned long type);
_Noreturn void __fatal(const char *message);

/* string/ */
size_t __strnlen(const char *text, size_t limit);
char *__strchrnul(const char *text, int byte);
char *__strdup(const char *text);
int __strncasecmp(const char *left, const char *right, size_t limit);
const char *__error_text(int error);

/* number/ */
unsigned __digit_value(unsigned character);

/* stdio/ */
struct _IO_FILE;
ssize_t __getdelim(char **line, size_t *capacity, int delimiter, struct _IO_FILE *stream);

/* posix/ */
bool __is_terminal(int fd);
int __spawn_shell(const char *command, int fd, int as_fd);
int __wait_for(int pid);
int __make_temporary(char *pattern, int suffix_length, int flags);

/* wide/ */
extern bool __utf8_locale;
