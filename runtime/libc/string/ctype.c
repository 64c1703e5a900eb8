/* Character classes and case, as tables that the preprocessor fills from the definitions. */
#include "../internal.h"
#include <ctype.h>

#define WITHIN(c, first, last) ((c) >= (first) && (c) <= (last))
#define HEX_LETTER(c) (WITHIN((c) | 0x20, 'a', 'f') ? _ISxdigit : 0)
#define VISIBLE_CLASS(c)                                                    \
    (WITHIN(c, '0', '9')   ? _ISalnum | _ISdigit | _ISxdigit                \
     : WITHIN(c, 'A', 'Z') ? _ISalnum | _ISalpha | _ISupper | HEX_LETTER(c) \
     : WITHIN(c, 'a', 'z') ? _ISalnum | _ISalpha | _ISlower | HEX_LETTER(c) \
                           : _ISpunct)
#define CLASS(c)                                                      \
    (WITHIN(c, '!', '~')     ? _ISprint | _ISgraph | VISIBLE_CLASS(c) \
     : (c) == ' '            ? _ISprint | _ISspace | _ISblank         \
     : (c) == '\t'           ? _IScntrl | _ISspace | _ISblank         \
     : WITHIN(c, '\n', '\r') ? _IScntrl | _ISspace                    \
     : WITHIN(c, 0, 127)     ? _IScntrl                               \
                             : 0)
/* A negative `signed char` maps to the byte that it stands for; EOF stays. */
#define LOWER(c) ((c) < -1 ? (c) + 256 : TO_LOWER(c))
#define UPPER(c) ((c) < -1 ? (c) + 256 : TO_UPPER(c))

#define TIMES_4(f, c) f(c), f(c + 1), f(c + 2), f(c + 3)
#define TIMES_16(f, c) TIMES_4(f, c), TIMES_4(f, c + 4), TIMES_4(f, c + 8), TIMES_4(f, c + 12)
#define TIMES_64(f, c) TIMES_16(f, c), TIMES_16(f, c + 16), TIMES_16(f, c + 32), TIMES_16(f, c + 48)
#define TIMES_128(f, c) TIMES_64(f, c), TIMES_64(f, c + 64)
#define TABLE(f) {TIMES_128(f, -128), TIMES_128(f, 0), TIMES_128(f, 128)}

enum { ZERO_INDEX = 128 };
static const unsigned short classes[] = TABLE(CLASS);
static const int lower_case[] = TABLE(LOWER), upper_case[] = TABLE(UPPER);

const unsigned short **__ctype_b_loc(void) {
    static const unsigned short *table = classes + ZERO_INDEX;
    return &table;
}

const int **__ctype_tolower_loc(void) {
    static const int *table = lower_case + ZERO_INDEX;
    return &table;
}

const int **__ctype_toupper_loc(void) {
    static const int *table = upper_case + ZERO_INDEX;
    return &table;
}

/* As a byte, EOF is 255, which is in no class either. */
#define CLASSIFIER(class)                                             \
    int is##class(int c) {                                            \
        return (classes + ZERO_INDEX)[(unsigned char)c] & _IS##class; \
    }

CLASSIFIER(alnum)
CLASSIFIER(alpha)
CLASSIFIER(blank)
CLASSIFIER(cntrl)
CLASSIFIER(digit)
CLASSIFIER(graph)
CLASSIFIER(lower)
CLASSIFIER(print)
CLASSIFIER(punct)
CLASSIFIER(space)
CLASSIFIER(upper)
CLASSIFIER(xdigit)

int tolower(int c) {
    return TO_LOWER(c);
}

int toupper(int c) {
    return TO_UPPER(c);
}

int(isascii)(int c) {
    return isascii(c);
}

int(toascii)(int c) {
    return toascii(c);
}
