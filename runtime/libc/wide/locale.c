/* The locales (C17 7.11): "C", and "C.UTF-8", which differs from it only in its encoding. */
#include "../internal.h"
#include <locale.h>

static bool names_utf8(const char *name) {
    const char *encoding = strchr(name, '.');
    return encoding && (!__strncasecmp(encoding, ".UTF-8", 6) || !__strncasecmp(encoding, ".utf8", 5));
}

static const char *name_in_environment(void) {
    static const char *const variables[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    for (size_t index = 0; index < COUNT_OF(variables); index++) {
        const char *name = getenv(variables[index]);
        if (name && *name)
            return name;
    }
    return "C";
}

/* The user's own locale gives its encoding. A program that names a language is refused, since it
 * would not get that language's order and formats. */
char *setlocale(int category, const char *name) {
    if (category < LC_CTYPE || category > LC_ALL) {
        errno = EINVAL;
        return NULL;
    }
    bool has_encoding = category == LC_ALL || category == LC_CTYPE;
    if (name) {
        bool utf8 = names_utf8(*name ? name : name_in_environment());
        if (*name && strcmp(name, "C") && strcmp(name, "POSIX") && !(utf8 && !strncmp(name, "C.", 2))) {
            errno = ENOENT;
            return NULL;
        }
        if (has_encoding)
            __utf8_locale = utf8;
    }
    return has_encoding && __utf8_locale ? "C.UTF-8" : "C";
}

struct lconv *localeconv(void) {
    static struct lconv conventions = {
        ".",      "",       "",       "",       "",       "",       "",       "",
        "",       "",       CHAR_MAX, CHAR_MAX, CHAR_MAX, CHAR_MAX, CHAR_MAX, CHAR_MAX,
        CHAR_MAX, CHAR_MAX, CHAR_MAX, CHAR_MAX, CHAR_MAX, CHAR_MAX, CHAR_MAX, CHAR_MAX,
    };
    return &conventions;
}
