/* The users of /etc/passwd. */
#include "../internal.h"
#include <pwd.h>
#include <stdio.h>

static char *next_field(char **rest) {
    char *field = *rest;
    *rest += strcspn(field, ":\n");
    if (**rest)
        *(*rest)++ = 0;
    return field;
}

/* By name, or by number if there is none. */
static struct passwd *find_user(const char *name, uid_t number) {
    static struct passwd user;
    static char *line;
    static size_t capacity;
    FILE *file = fopen("/etc/passwd", "re");
    if (!file)
        return NULL;
    /* The name may lie in the line of the last answer. */
    char *previous_line = line;
    line = NULL;
    bool found = false;
    while (!found && __getdelim(&line, &capacity, '\n', file) > 0) {
        char *rest = line;
        user.pw_name = next_field(&rest);
        user.pw_passwd = next_field(&rest);
        if (!IS_DIGIT(*rest))
            continue;
        user.pw_uid = (uid_t)atol(next_field(&rest));
        user.pw_gid = (gid_t)atol(next_field(&rest));
        user.pw_gecos = next_field(&rest);
        user.pw_dir = next_field(&rest);
        user.pw_shell = next_field(&rest);
        found = name ? !strcmp(user.pw_name, name) : user.pw_uid == number;
    }
    fclose(file);
    free(previous_line);
    return found ? &user : NULL;
}

struct passwd *getpwnam(const char *name) {
    return find_user(name, 0);
}

struct passwd *getpwuid(uid_t number) {
    return find_user(NULL, number);
}
