/* Finding substrings and sets of bytes. */
#include "../internal.h"

/* Compares only where a rolling hash agrees, so the time is linear even on repetitive text. */
static char *search_by_hash(const char *text, size_t size, const char *pattern, size_t length, bool any_case) {
    const uint64_t modulus = 0xfffffffb; /* the largest prime of 32 bits */
    const uint64_t base = 1000003;
#define FOLDED(byte) ((unsigned char)(any_case ? TO_LOWER(byte) : (byte)))
    if (length > size)
        return NULL;
    uint64_t wanted = 0, hash = 0, weight = 1;
    for (size_t index = 0; index < length; index++) {
        wanted = (wanted * base + FOLDED(pattern[index])) % modulus;
        hash = (hash * base + FOLDED(text[index])) % modulus;
        weight = weight * base % modulus;
    }
    for (const char *last = text + size - length;; text++) {
        if (hash == wanted && !(any_case ? __strncasecmp(text, pattern, length) : memcmp(text, pattern, length)))
            return (char *)text;
        if (text == last)
            return NULL;
        hash = (hash * base + FOLDED(text[length]) + (modulus - weight) * FOLDED(text[0])) % modulus;
    }
}

/* Trying each occurrence of the first byte is quickest, until the false starts may have cost far
 * more than the text passed over. */
#define TOO_MANY(false_starts, length, passed) ((false_starts) * (length) > 64 * (size_t)(passed) + 16 * (length))

void *memmem(const void *memory, size_t size, const void *pattern, size_t length) {
    const char *start = memory, *end = start + size;
    if (!length)
        return (void *)start;
    size_t false_starts = 0;
    for (const char *next = start; (size_t)(end - next) >= length; next++) {
        next = memchr(next, *(const char *)pattern, end - next - length + 1);
        if (!next || !memcmp(next, pattern, length))
            return (void *)next;
        if (TOO_MANY(++false_starts, length, next - start))
            return search_by_hash(next, end - next, pattern, length, false);
    }
    return NULL;
}

char *strstr(const char *text, const char *pattern) {
    size_t length = strlen(pattern), false_starts = 0;
    if (!length)
        return (char *)text;
    for (const char *next = text; (next = strchr(next, *pattern)); next++) {
        if (!strncmp(next, pattern, length))
            return (char *)next;
        if (TOO_MANY(++false_starts, length, next - text))
            return search_by_hash(next, strlen(next), pattern, length, false);
    }
    return NULL;
}

char *strcasestr(const char *text, const char *pattern) {
    size_t length = strlen(pattern), false_starts = 0;
    if (!length)
        return (char *)text;
    int first = TO_LOWER(*pattern);
    for (const char *next = text; *next; next++) {
        if (TO_LOWER(*next) != first)
            continue;
        if (!__strncasecmp(next, pattern, length))
            return (char *)next;
        if (TOO_MANY(++false_starts, length, next - text))
            return search_by_hash(next, strlen(next), pattern, length, true);
    }
    return NULL;
}

INLINE void mark_members(bool members[UCHAR_MAX + 1], const char *set) {
    memset(members, 0, UCHAR_MAX + 1);
    for (unsigned char byte; (byte = *set); set++)
        members[byte] = true;
}

size_t strspn(const char *text, const char *set) {
    bool members[UCHAR_MAX + 1];
    mark_members(members, set);
    size_t length = 0;
    while (members[(unsigned char)text[length]])
        length++;
    return length;
}

size_t strcspn(const char *text, const char *set) {
    if (!set[0] || !set[1])
        return __strchrnul(text, set[0]) - text;
    bool members[UCHAR_MAX + 1];
    mark_members(members, set);
    members[0] = true;
    size_t length = 0;
    while (!members[(unsigned char)text[length]])
        length++;
    return length;
}

char *strpbrk(const char *text, const char *set) {
    text += strcspn(text, set);
    return *text ? (char *)text : NULL;
}

static char *next_token(char *text, const char *separators, char **rest) {
    if (!text && !(text = *rest))
        return NULL;
    text += strspn(text, separators);
    char *end = text + strcspn(text, separators);
    *rest = *end ? end + 1 : end;
    if (end == text)
        return NULL;
    *end = 0;
    return text;
}
ALIAS(strtok_r, next_token);

char *strtok(char *text, const char *separators) {
    static char *rest;
    return next_token(text, separators, &rest);
}

char *strsep(char **rest, const char *separators) {
    char *field = *rest;
    if (field && (*rest = strpbrk(field, separators)))
        *(*rest)++ = 0;
    return field;
}
