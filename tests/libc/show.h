/* Prints a macro's name and value, whatever its type. */
#include "all.h"

static void show_text(const char *name, const char *value) {
    printf("%s \"%s\"\n", name, value);
}

static void show_address(const char *name, const void *value) {
    printf("%s %p\n", name, value);
}

static void show_number(const char *name, long double value) {
    printf("%s %La\n", name, value);
}

#define SHOW(name, value)                                                                     \
    _Generic((value), char *: show_text, void *: show_address, __sighandler_t: show_address, \
             const fenv_t *: show_address, default: show_number)(name, value)
