/* Wide strings to numbers (C17 7.29.4.1), by way of a narrow copy. */
#include "multibyte.h"

/* Copies the spaces and the word that a number could be. Returns null without memory. */
static char *narrow_copy(const wchar_t *text) {
    size_t length = 0;
    while (IS_SPACE(text[length]))
        length++;
    while (text[length] && text[length] < 0x80 && (__digit_value(text[length]) < 36 || strchr("+-._()", text[length])))
        length++;
    char *copy = calloc(length + 1, 1);
    while (copy && length--)
        copy[length] = (char)text[length];
    return copy;
}

#define RETURN_CONVERTED(narrow_function, ...)                                                                     \
    char *copy = narrow_copy(text), *start = copy ? copy : "", *stop = start;                                      \
    __typeof__(narrow_function(start, &stop, ##__VA_ARGS__)) value = narrow_function(start, &stop, ##__VA_ARGS__); \
    if (end)                                                                                                       \
        *end = (wchar_t *)text + (stop - start);                                                                   \
    free(copy);                                                                                                    \
    return value

float wcstof(const wchar_t *text, wchar_t **end) {
    RETURN_CONVERTED(strtof);
}

double wcstod(const wchar_t *text, wchar_t **end) {
    RETURN_CONVERTED(strtod);
}

long double wcstold(const wchar_t *text, wchar_t **end) {
    RETURN_CONVERTED(strtold);
}

long wcstol(const wchar_t *text, wchar_t **end, int base) {
    RETURN_CONVERTED(strtol, base);
}
ALIAS(wcstoll, wcstol);
ALIAS(wcstoimax, wcstol);

unsigned long wcstoul(const wchar_t *text, wchar_t **end, int base) {
    RETURN_CONVERTED(strtoul, base);
}
ALIAS(wcstoull, wcstoul);
ALIAS(wcstoumax, wcstoul);
