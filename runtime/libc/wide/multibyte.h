/* The two multibyte encodings: ASCII in the "C" locale, and UTF-8 in "C.UTF-8". */
#pragma once

#include "../internal.h"
#include <wchar.h>

enum { UTF8_LONGEST = 4 };
#define INVALID ((size_t)-1)
#define INCOMPLETE ((size_t)-2)
#define IS_SCALAR(code) ((code) < 0xd800 || ((code) >= 0xe000 && (code) <= 0x10ffff))
#define IS_CONTINUATION(byte) (((byte) & 0xc0) == 0x80)

/* These return the number of bytes, or fail with -1 and EILSEQ. */
int __utf8_encode(char *to, wchar_t character);
int __locale_encode(char *to, wchar_t character);

/* Like mbrtowc, but a null character has the length 1. */
size_t __utf8_decode(wchar_t *character, const char *bytes, size_t size, mbstate_t *state);

/* The characters in `size` bytes, and the bytes in up to `count` characters of a string. */
size_t __utf8_count(const char *bytes, size_t size);
size_t __utf8_span(const char *text, size_t count);

/* Converts valid text. */
void __utf8_to_wide(wchar_t *to, const char *bytes, size_t size);

/* A copy of a wide string, from malloc; null on failure. */
char *__utf8_from_wide(const wchar_t *text);
