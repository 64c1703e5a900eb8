/* Wide strings (C17 7.29.4). */
#include "multibyte.h"
#include <wctype.h>

static size_t length_within(const wchar_t *text, size_t limit) {
    size_t length = 0;
    while (length < limit && text[length])
        length++;
    return length;
}
ALIAS(wcsnlen, length_within);

size_t wcslen(const wchar_t *text) {
    return length_within(text, SIZE_MAX);
}

wchar_t *wmemmove(wchar_t *to, const wchar_t *from, size_t count) {
    return memmove(to, from, count * sizeof(wchar_t));
}
ALIAS(wmemcpy, wmemmove);

wchar_t *wmemset(wchar_t *to, wchar_t character, size_t count) {
    while (count--)
        to[count] = character;
    return to;
}

wchar_t *wmemchr(const wchar_t *text, wchar_t character, size_t count) {
    for (; count; count--, text++)
        if (*text == character)
            return (wchar_t *)text;
    return NULL;
}

wchar_t *wcscpy(wchar_t *to, const wchar_t *from) {
    return wmemmove(to, from, wcslen(from) + 1);
}

wchar_t *wcsncpy(wchar_t *to, const wchar_t *from, size_t count) {
    size_t length = length_within(from, count);
    wmemset(to + length, 0, count - length);
    return wmemmove(to, from, length);
}

wchar_t *wcsncat(wchar_t *to, const wchar_t *from, size_t limit) {
    size_t length = length_within(from, limit);
    wmemmove(to + wcslen(to), from, length)[length] = 0;
    return to;
}

wchar_t *wcscat(wchar_t *to, const wchar_t *from) {
    return wcsncat(to, from, SIZE_MAX);
}

wchar_t *wcsdup(const wchar_t *text) {
    wchar_t *copy = malloc((wcslen(text) + 1) * sizeof(wchar_t));
    return copy ? wcscpy(copy, text) : NULL;
}

size_t wcsxfrm(wchar_t *to, const wchar_t *from, size_t room) {
    size_t length = wcslen(from);
    wmemmove(to, from, LESSER(length + 1, room));
    return length;
}

INLINE int compare(const wchar_t *left, const wchar_t *right, size_t limit, bool stop_at_zero, bool any_case) {
    for (; limit; limit--, left++, right++) {
        wchar_t a = any_case ? towlower(*left) : *left, b = any_case ? towlower(*right) : *right;
        if (a != b)
            return a < b ? -1 : 1;
        if (stop_at_zero && !a)
            break;
    }
    return 0;
}

int wmemcmp(const wchar_t *left, const wchar_t *right, size_t count) {
    return compare(left, right, count, false, false);
}

int wcsncmp(const wchar_t *left, const wchar_t *right, size_t limit) {
    return compare(left, right, limit, true, false);
}

int wcscmp(const wchar_t *left, const wchar_t *right) {
    return wcsncmp(left, right, SIZE_MAX);
}
ALIAS(wcscoll, wcscmp);

int wcsncasecmp(const wchar_t *left, const wchar_t *right, size_t limit) {
    return compare(left, right, limit, true, true);
}

int wcscasecmp(const wchar_t *left, const wchar_t *right) {
    return compare(left, right, SIZE_MAX, true, true);
}

wchar_t *wcschr(const wchar_t *text, wchar_t character) {
    for (; *text != character; text++)
        if (!*text)
            return NULL;
    return (wchar_t *)text;
}

wchar_t *wcsrchr(const wchar_t *text, wchar_t character) {
    for (size_t index = wcslen(text) + 1; index--;)
        if (text[index] == character)
            return (wchar_t *)text + index;
    return NULL;
}

size_t wcsspn(const wchar_t *text, const wchar_t *set) {
    size_t length = 0;
    while (text[length] && wcschr(set, text[length]))
        length++;
    return length;
}

size_t wcscspn(const wchar_t *text, const wchar_t *set) {
    size_t length = 0;
    while (!wcschr(set, text[length]))
        length++;
    return length;
}

wchar_t *wcspbrk(const wchar_t *text, const wchar_t *set) {
    text += wcscspn(text, set);
    return *text ? (wchar_t *)text : NULL;
}

wchar_t *wcsstr(const wchar_t *text, const wchar_t *pattern) {
    for (size_t length = wcslen(pattern); wcsncmp(text, pattern, length); text++)
        if (!*text)
            return NULL;
    return (wchar_t *)text;
}

wchar_t *wcstok(wchar_t *text, const wchar_t *separators, wchar_t **rest) {
    if (!text && !(text = *rest))
        return NULL;
    text += wcsspn(text, separators);
    if ((*rest = wcspbrk(text, separators)))
        *(*rest)++ = 0;
    return *text ? text : NULL;
}
