/* Environment variables. */
#include "../internal.h"
#include <sys/auxv.h>

#define DEFINES(entry, name, length) (!strncmp(entry, name, length) && (entry)[length] == '=')

/* The slot of the variable, or the null one at the end; null itself if there is no list. */
static char **find(const char *name, size_t length) {
    char **slot = __environ;
    while (slot && *slot && !(**slot == *name && DEFINES(*slot, name, length)))
        slot++;
    return slot;
}

char *getenv(const char *name) {
    size_t length = strlen(name);
    char **slot = find(name, length);
    return slot && *slot ? *slot + length + 1 : NULL;
}

char *secure_getenv(const char *name) {
    return __getauxval(AT_SECURE) ? NULL : getenv(name);
}

/* A replaced entry is not freed: the program may still hold what getenv gave it. */
static int install(char *entry, size_t name_length) {
    static char **own_list;
    char **slot = find(entry, name_length);
    if (!slot || !*slot) {
        size_t count = slot - __environ;
        bool is_own = __environ == own_list;
        char **list = realloc(is_own ? own_list : NULL, (count + 2) * sizeof(char *));
        if (!list)
            return -1;
        if (!is_own)
            memcpy(list, __environ, count * sizeof(char *));
        __environ = own_list = list;
        slot = list + count;
        slot[1] = NULL;
    }
    *slot = entry;
    return 0;
}

static bool is_name(const char *name) {
    return name && *name && !strchr(name, '=');
}

int setenv(const char *name, const char *value, int overwrite) {
    if (!is_name(name))
        return __fail(EINVAL);
    const char *current = getenv(name);
    if (current && (!overwrite || !strcmp(current, value)))
        return 0;
    size_t length = strlen(name);
    char *entry = malloc(length + strlen(value) + 2);
    if (!entry)
        return -1;
    memcpy(entry, name, length);
    entry[length] = '=';
    strcpy(entry + length + 1, value);
    int result = install(entry, length);
    if (result)
        free(entry);
    return result;
}

static int remove_variable(const char *name) {
    if (!is_name(name))
        return __fail(EINVAL);
    size_t length = strlen(name);
    char **kept = find(name, length);
    if (!kept)
        return 0;
    for (char **slot = kept; *slot; slot++)
        if (!DEFINES(*slot, name, length))
            *kept++ = *slot;
    *kept = NULL;
    return 0;
}
ALIAS(unsetenv, remove_variable);

int putenv(char *entry) {
    const char *equals = strchr(entry, '=');
    return equals ? install(entry, equals - entry) : remove_variable(entry);
}

int clearenv(void) {
    __environ = NULL;
    return 0;
}
