/* UTF-8 (RFC 3629): the functions of multibyte.h. */
#include "multibyte.h"

bool __utf8_locale;

int __utf8_encode(char *to, wchar_t character) {
    if (character < 0x80) {
        *to = (char)character;
        return 1;
    }
    if (!IS_SCALAR(character))
        return __fail(EILSEQ);
    int size = character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
    for (int index = size - 1; index; index--, character >>= 6)
        to[index] = (char)(0x80 | (character & 0x3f));
    *to = (char)(0xff00 >> size | character);
    return size;
}

int __locale_encode(char *to, wchar_t character) {
    return character < 0x80 || __utf8_locale ? __utf8_encode(to, character) : __fail(EILSEQ);
}

/* The state counts the bytes still missing, and holds the bits so far. The second byte shows
 * whether a sequence is too long for its value, or no character. */
size_t __utf8_decode(wchar_t *character, const char *bytes, size_t size, mbstate_t *state) {
    static const unsigned smallest[UTF8_LONGEST] = {0, 0x80, 0x800, 0x10000};
    enum { MISSING = 3, AT_SECOND_BYTE = 4 };
    unsigned value = state->__value;
    int count = state->__count;
    for (size_t used = 1; used <= size; used++) {
        unsigned byte = (unsigned char)*bytes++;
        if (count) {
            int missing = count & MISSING;
            value = value << 6 | (byte & 0x3f);
            unsigned least = value << 6 * (missing - 1);
            if (!IS_CONTINUATION(byte) || (count & AT_SECOND_BYTE && (least < smallest[missing] || !IS_SCALAR(least))))
                goto invalid;
            count = missing - 1;
        } else if (byte < 0x80) {
            value = byte;
        } else if (byte >= 0xc2 && byte <= 0xf4) {
            int missing = byte < 0xe0 ? 1 : byte < 0xf0 ? 2 : 3;
            value = byte & 0x3f >> missing;
            count = missing | AT_SECOND_BYTE;
        } else {
            goto invalid;
        }
        if (!count) {
            *character = value;
            *state = (mbstate_t){0};
            return used;
        }
    }
    *state = (mbstate_t){count, value};
    return INCOMPLETE;
invalid:
    *state = (mbstate_t){0};
    errno = EILSEQ;
    return INVALID;
}

size_t __utf8_count(const char *bytes, size_t size) {
    size_t count = 0;
    while (size--)
        count += !IS_CONTINUATION(bytes[size]);
    return count;
}

size_t __utf8_span(const char *text, size_t count) {
    const char *next = text;
    for (; count && *next; count--)
        if ((unsigned char)*next++ > 0x7f)
            while (IS_CONTINUATION(*next))
                next++;
    return next - text;
}

void __utf8_to_wide(wchar_t *to, const char *bytes, size_t size) {
    mbstate_t state = {0};
    for (size_t done = 0; done < size;)
        done += __utf8_decode(to++, bytes + done, size - done, &state);
}

char *__utf8_from_wide(const wchar_t *text) {
    char *copy = malloc(UTF8_LONGEST * wcslen(text) + 1);
    for (char *next = copy; next; text++) {
        int size = __utf8_encode(next, *text);
        if (size < 0)
            break;
        if (!*text)
            return copy;
        next += size;
    }
    free(copy);
    return NULL;
}
