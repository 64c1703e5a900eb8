/* Making and taking apart path names. */
#include "../internal.h"
#include <fcntl.h>
#include <libgen.h>
#include <unistd.h>

char *getcwd(char *path, size_t size) {
    if (path)
        return (size ? SYSCALL(getcwd, path, size) : __fail(EINVAL)) < 0 ? NULL : path;
    char found[PATH_MAX];
    if (SYSCALL(getcwd, found, size ? LESSER(size, sizeof found) : sizeof found) < 0)
        return NULL;
    path = malloc(size ? size : strlen(found) + 1);
    return path ? strcpy(path, found) : NULL;
}

/* Resolves `rest` against the folder in `resolved`, which has no slash at its end: the root is empty. */
static int resolve(char resolved[PATH_MAX], const char *rest, int *links_left) {
    size_t length = *rest == '/' ? 0 : strlen(resolved);
    for (resolved[length] = 0; *(rest += strspn(rest, "/")); resolved[length] = 0) {
        size_t part = strcspn(rest, "/"), parent = length;
        if (length + part + 3 > PATH_MAX)
            return __fail(ENAMETOOLONG);
        if (part == 2 && rest[0] == '.' && rest[1] == '.') {
            length = length ? strrchr(resolved, '/') - resolved : 0;
        } else if (part != 1 || rest[0] != '.') {
            resolved[length] = '/';
            memcpy(resolved + length + 1, rest, part);
            resolved[length += part + 1] = 0;
            char target[PATH_MAX];
            long size = RAW_SYSCALL(readlinkat, AT_FDCWD, resolved, target, sizeof target - 1);
            if (size >= 0) {
                target[size] = resolved[parent] = 0;
                if (--*links_left < 0 ? __fail(ELOOP) : resolve(resolved, target, links_left))
                    return -1;
                length = strlen(resolved);
            } else if (size != -EINVAL) {
                return __fail(-size);
            }
        }
        rest += part;
    }
    return 0;
}

char *realpath(const char *path, char *result) {
    char resolved[PATH_MAX];
    int links_left = 40;
    struct stat status;
    /* The kernel finds what is missing, forbidden, or not the folder that it should be. */
    if (SYSCALL(newfstatat, AT_FDCWD, path, &status, 0) || (*path != '/' && SYSCALL(getcwd, resolved, PATH_MAX) < 0))
        return NULL;
    if (*path == '/' || !resolved[1])
        resolved[0] = 0;
    if (resolve(resolved, path, &links_left))
        return NULL;
    const char *found = *resolved ? resolved : "/";
    return result ? strcpy(result, found) : __strdup(found);
}

/* The length without slashes at the end, though "/" stays. */
static size_t trim_slashes(const char *path, size_t length) {
    while (length > 1 && path[length - 1] == '/')
        length--;
    return length;
}

static size_t trim_name(const char *path, size_t length) {
    while (length && path[length - 1] != '/')
        length--;
    return length;
}

/* A path that needs no change may be a string literal. */
static char *cut(char *path, size_t length) {
    if (path[length])
        path[length] = 0;
    return path;
}

char *basename(char *path) {
    if (!path || !*path)
        return ".";
    size_t length = trim_slashes(path, strlen(path));
    return cut(path, length) + (length > 1 ? trim_name(path, length) : 0);
}

char *dirname(char *path) {
    size_t length = path ? trim_name(path, trim_slashes(path, strlen(path))) : 0;
    return length ? cut(path, trim_slashes(path, length)) : ".";
}

/* Replaces the six Xs until the name is new. With O_DIRECTORY makes a folder, else opens a file. */
int __make_temporary(char *pattern, int suffix_length, int flags) {
    enum { RANDOM_LENGTH = 6, ATTEMPTS = 1000 };
    static const char alphabet[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    long start = (long)strlen(pattern) - suffix_length - RANDOM_LENGTH;
    if (suffix_length < 0 || start < 0 || strncmp(pattern + start, "XXXXXX", RANDOM_LENGTH))
        return __fail(EINVAL);
    long result = -EEXIST;
    for (int attempt = 0; attempt < ATTEMPTS && result == -EEXIST; attempt++) {
        unsigned char noise[RANDOM_LENGTH];
        if (SYSCALL(getrandom, noise, sizeof noise, 0) < 0)
            return -1;
        for (int index = 0; index < RANDOM_LENGTH; index++)
            pattern[start + index] = alphabet[noise[index] % (sizeof alphabet - 1)];
        result = flags & O_DIRECTORY ? RAW_SYSCALL(mkdirat, AT_FDCWD, pattern, 0700)
                                     : RAW_SYSCALL(openat, AT_FDCWD, pattern, flags | O_RDWR | O_CREAT | O_EXCL, 0600);
    }
    return result < 0 ? __fail(-result) : result;
}

int mkstemp(char *pattern) {
    return __make_temporary(pattern, 0, 0);
}
ALIAS(mkstemp64, mkstemp);

int mkstemps(char *pattern, int suffix_length) {
    return __make_temporary(pattern, suffix_length, 0);
}

int mkostemp(char *pattern, int flags) {
    return __make_temporary(pattern, 0, flags & ~O_ACCMODE);
}

char *mkdtemp(char *pattern) {
    return __make_temporary(pattern, 0, O_DIRECTORY) ? NULL : pattern;
}
