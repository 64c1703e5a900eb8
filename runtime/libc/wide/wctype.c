/* Classes and case of wide characters (C17 7.30). Only those of ASCII have any. */
#include "../internal.h"
#include <ctype.h>
#include <wctype.h>

#define EACH_CLASS(f) \
    f(alnum) f(alpha) f(blank) f(cntrl) f(digit) f(graph) f(lower) f(print) f(punct) f(space) f(upper) f(xdigit)

int iswctype(wint_t character, wctype_t class) {
    return character < 0x80 ? (*__ctype_b_loc())[character] & class : 0;
}

#define CLASSIFIER(class)                       \
    int isw##class(wint_t character) {          \
        return iswctype(character, _IS##class); \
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
    return TO_LOWER(character);
}

wint_t towupper(wint_t character) {
    return TO_UPPER(character);
}

wctrans_t wctrans(const char *name) {
    return !strcmp(name, "tolower") ? *__ctype_tolower_loc() : !strcmp(name, "toupper") ? *__ctype_toupper_loc() : NULL;
}

wint_t towctrans(wint_t character, wctrans_t mapping) {
    return mapping && character < 0x80 ? (wint_t)mapping[character] : character;
}
