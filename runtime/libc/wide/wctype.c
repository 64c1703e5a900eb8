/* Classes, case and width of wide characters (C17 7.30). In the "C" locale only ASCII has any. */
#include "multibyte.h"
#include <ctype.h>
#include <wctype.h>

/* Every `step`th character from `first` to `first + span` has the value; those in no run have zero. */
struct run {
    unsigned first;
    unsigned span : 24, step : 8;
    int value;
};

#include "unicode_tables.h"

static int look_up(const struct run *runs, size_t count, wint_t character) {
    while (count && __utf8_locale) {
        const struct run *middle = runs + count / 2;
        wint_t offset = character - middle->first;
        if (offset <= middle->span)
            return offset % middle->step ? 0 : middle->value;
        if (character > middle->first)
            runs = middle + 1;
        count = (count - (character > middle->first)) / 2;
    }
    return 0;
}

#define PROPERTY(runs, character) look_up(runs, COUNT_OF(runs), character)

/* A code point that Unicode has yet to assign counts as a printable symbol. */
static int classes_of(wint_t character) {
    enum { LAST_CONTROL = 0x9f, LINE_SEPARATOR = 0x2028, PARAGRAPH_SEPARATOR = 0x2029 };
    if (character < 0x80)
        return (*__ctype_b_loc())[character];
    if (!__utf8_locale || !IS_SCALAR(character))
        return 0;
    int space = PROPERTY(spaces, character) ? _ISspace : 0;
    if (character <= LAST_CONTROL || character == LINE_SEPARATOR || character == PARAGRAPH_SEPARATOR)
        return _IScntrl | space;
    if (space)
        return _ISprint | _ISspace | _ISblank;
    if (!PROPERTY(letters, character))
        return _ISprint | _ISgraph | _ISpunct;
    return _ISprint | _ISgraph | _ISalnum | _ISalpha | (PROPERTY(capitals, character) ? _ISupper : 0) |
           (PROPERTY(small_letters, character) ? _ISlower : 0);
}

int iswctype(wint_t character, wctype_t class) {
    return classes_of(character) & class;
}

/* clang-format off */
#define EACH_CLASS(f) \
    f(alnum) f(alpha) f(blank) f(cntrl) f(digit) f(graph) f(lower) f(print) f(punct) f(space) f(upper) f(xdigit)
/* clang-format on */

#define CLASSIFIER(class)                          \
    int isw##class(wint_t character) {             \
        return classes_of(character) & _IS##class; \
    }
EACH_CLASS(CLASSIFIER)

wctype_t wctype(const char *name) {
#define MATCH(class)           \
    if (!strcmp(name, #class)) \
        return _IS##class;
    EACH_CLASS(MATCH)
    return 0;
}

wint_t towlower(wint_t character) {
    return character < 0x80 ? TO_LOWER(character) : character + PROPERTY(steps_to_lower, character);
}

wint_t towupper(wint_t character) {
    return character < 0x80 ? TO_UPPER(character) : character + PROPERTY(steps_to_upper, character);
}

static const int to_upper[] = {false, true};

wctrans_t wctrans(const char *name) {
    return !strcmp(name, "tolower") ? &to_upper[0] : !strcmp(name, "toupper") ? &to_upper[1] : NULL;
}

wint_t towctrans(wint_t character, wctrans_t mapping) {
    return !mapping ? character : *mapping ? towupper(character) : towlower(character);
}

static int columns_of(wchar_t character) {
    return !character ? 0 : iswprint(character) ? 1 + PROPERTY(extra_columns, character) : -1;
}
ALIAS(wcwidth, columns_of);

int wcswidth(const wchar_t *text, size_t limit) {
    int total = 0;
    for (; limit && *text; limit--, text++) {
        int columns = columns_of(*text);
        if (columns < 0)
            return -1;
        total += columns;
    }
    return total;
}
