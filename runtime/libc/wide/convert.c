/* Conversion between multibyte and wide characters (C17 7.22.7, 7.22.8, 7.28.1, 7.29.6). */
#include "multibyte.h"
#include <stdio.h>
#include <uchar.h>

/* A function that is given no state uses one of its own. */
#define DEFAULT_STATE(state)    \
    static mbstate_t own_state; \
    state = state ? state : &own_state

/* In __count: __value holds code units that an earlier call has still to deliver or to complete. */
#define HOLDS_UNITS (-1)
#define DELIVERED_HELD_UNIT ((size_t)-3)

size_t __ctype_get_mb_cur_max(void) {
    return __utf8_locale ? UTF8_LONGEST : 1;
}

int mbsinit(const mbstate_t *state) {
    return !state || !state->__count;
}

wint_t btowc(int byte) {
    return (unsigned)byte < 0x80 ? (wint_t)byte : WEOF;
}

int wctob(wint_t character) {
    return character < 0x80 ? (int)character : EOF;
}

size_t mbrtowc(wchar_t *to, const char *bytes, size_t size, mbstate_t *state) {
    DEFAULT_STATE(state);
    if (!bytes)
        return mbrtowc(NULL, "", 1, state);
    if (size && !__utf8_locale && (unsigned char)*bytes > 0x7f)
        return __fail(EILSEQ);
    wchar_t character;
    size_t used = __utf8_decode(&character, bytes, size, state);
    if (used == INVALID || used == INCOMPLETE)
        return used;
    if (to)
        *to = character;
    return character ? used : 0;
}

size_t mbrlen(const char *bytes, size_t size, mbstate_t *state) {
    DEFAULT_STATE(state);
    return mbrtowc(NULL, bytes, size, state);
}
ALIAS(__mbrlen, mbrlen);

size_t wcrtomb(char *to, wchar_t character, mbstate_t *state) {
    (void)state;
    return to ? __locale_encode(to, character) : 1;
}
ALIAS(c32rtomb, wcrtomb);

size_t mbsrtowcs(wchar_t *to, const char **text, size_t room, mbstate_t *state) {
    DEFAULT_STATE(state);
    mbstate_t scratch = *state;
    const char *next = *text;
    size_t count = 0;
    for (; !to || count < room; count++) {
        size_t used = mbrtowc(to ? to + count : NULL, next, UTF8_LONGEST, to ? state : &scratch);
        if (used == INVALID) {
            count = INVALID;
            break;
        }
        if (!used) {
            next = NULL;
            break;
        }
        next += used;
    }
    if (to)
        *text = next;
    return count;
}

size_t wcsrtombs(char *to, const wchar_t **text, size_t room, mbstate_t *state) {
    (void)state;
    const wchar_t *next = *text;
    size_t length = 0;
    for (; !to || length < room; next++) {
        char bytes[UTF8_LONGEST];
        int size = __locale_encode(bytes, *next);
        if (size < 0) {
            length = INVALID;
            break;
        }
        if (to && (size_t)size > room - length)
            break;
        if (to)
            memcpy(to + length, bytes, size);
        if (!*next) {
            next = NULL;
            break;
        }
        length += size;
    }
    if (to)
        *text = next;
    return length;
}

int mbtowc(wchar_t *to, const char *bytes, size_t size) {
    size_t used = mbrtowc(to, bytes, size, &(mbstate_t){0});
    return used == INCOMPLETE ? __fail(EILSEQ) : (int)used;
}

int mblen(const char *bytes, size_t size) {
    return mbtowc(NULL, bytes, size);
}

int wctomb(char *to, wchar_t character) {
    return to ? __locale_encode(to, character) : 0;
}

size_t mbstowcs(wchar_t *to, const char *text, size_t room) {
    return mbsrtowcs(to, &text, room, &(mbstate_t){0});
}

size_t wcstombs(char *to, const wchar_t *text, size_t room) {
    return wcsrtombs(to, &text, room, NULL);
}

size_t mbrtoc32(char32_t *to, const char *bytes, size_t size, mbstate_t *state) {
    DEFAULT_STATE(state);
    return mbrtowc(to, bytes, size, state);
}

/* Delivers a character as units of UTF-8 or UTF-16, one for each call. */
static size_t next_unit(void *to, size_t unit_size, const char *bytes, size_t size, mbstate_t *state) {
    unsigned units = state->__value;
    size_t result = DELIVERED_HELD_UNIT;
    if (state->__count != HOLDS_UNITS) {
        wchar_t character;
        result = mbrtowc(&character, bytes, size, state);
        if (!bytes || result == INVALID || result == INCOMPLETE)
            return result;
        units = 0;
        if (unit_size == 1)
            __utf8_encode((char *)&units, character);
        else if (character < 0x10000)
            units = character;
        else
            units = (0xd800 + ((character - 0x10000) >> 10)) | (0xdc00 + (character & 0x3ff)) << 16;
    }
    if (to)
        memcpy(to, &units, unit_size);
    units >>= unit_size * CHAR_BIT;
    *state = (mbstate_t){units ? HOLDS_UNITS : 0, units};
    return result;
}

size_t mbrtoc16(char16_t *to, const char *bytes, size_t size, mbstate_t *state) {
    DEFAULT_STATE(state);
    return next_unit(to, sizeof *to, bytes, size, state);
}

size_t mbrtoc8(char8_t *to, const char *bytes, size_t size, mbstate_t *state) {
    DEFAULT_STATE(state);
    return next_unit(to, sizeof *to, bytes, size, state);
}

size_t c16rtomb(char *to, char16_t unit, mbstate_t *state) {
    DEFAULT_STATE(state);
    unsigned high = state->__count == HOLDS_UNITS ? state->__value : 0;
    *state = (mbstate_t){0};
    if (!to)
        return 1;
    if (high)
        return (unit & 0xfc00) == 0xdc00 ? __locale_encode(to, 0x10000 + ((high & 0x3ff) << 10) + (unit & 0x3ff))
                                         : __fail(EILSEQ);
    if ((unit & 0xfc00) != 0xd800)
        return __locale_encode(to, unit);
    *state = (mbstate_t){HOLDS_UNITS, unit};
    return 0;
}

size_t c8rtomb(char *to, char8_t unit, mbstate_t *state) {
    DEFAULT_STATE(state);
    if (!to) {
        *state = (mbstate_t){0};
        return 1;
    }
    wchar_t character;
    size_t used = __utf8_decode(&character, (const char *)&unit, 1, state);
    return used == INCOMPLETE ? 0 : used == INVALID ? INVALID : (size_t)__locale_encode(to, character);
}
