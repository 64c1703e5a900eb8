/* Opening streams on files and processes, and the operations on files (C17 7.21.4, 7.21.5). */
#include "stream.h"
#include <fcntl.h>

/* Translates a mode of fopen, or fails with -1. */
int __open_flags(const char *mode) {
    if (*mode != 'r' && *mode != 'w' && *mode != 'a')
        return __fail(EINVAL);
    int flags = *mode == 'r' ? O_RDONLY : O_WRONLY | O_CREAT | (*mode == 'w' ? O_TRUNC : O_APPEND);
    for (mode++; *mode && *mode != ','; mode++) {
        if (*mode == '+')
            flags = (flags & ~O_ACCMODE) | O_RDWR;
        else if (*mode == 'x')
            flags |= O_EXCL;
        else if (*mode == 'e')
            flags |= O_CLOEXEC;
    }
    return flags;
}

/* Takes over a new descriptor, or passes on the failure to get one. */
static FILE *adopt(int fd, int flags) {
    if (fd < 0)
        return NULL;
    FILE *stream = __stream_create(sizeof(FILE), &__file_device, flags);
    if (stream)
        stream->fd = fd;
    else
        RAW_SYSCALL(close, fd);
    return stream;
}

static int open_file(const char *path, int flags) {
    int fd = flags < 0 ? -1 : SYSCALL(openat, AT_FDCWD, path, flags, 0666);
    if (fd >= 0 && flags & O_APPEND && flags & O_WRONLY)
        RAW_SYSCALL(lseek, fd, 0, SEEK_END);
    return fd;
}

FILE *fopen(const char *path, const char *mode) {
    int flags = __open_flags(mode);
    return adopt(open_file(path, flags), flags);
}
ALIAS(fopen64, fopen);

FILE *fdopen(int fd, const char *mode) {
    int flags = __open_flags(mode), actual = SYSCALL(fcntl, fd, F_GETFL);
    if (flags < 0 || actual < 0)
        return NULL;
    if ((actual & O_ACCMODE) != O_RDWR && (actual & O_ACCMODE) != (flags & O_ACCMODE)) {
        errno = EINVAL;
        return NULL;
    }
    if (flags & ~actual & O_APPEND)
        RAW_SYSCALL(fcntl, fd, F_SETFL, actual | O_APPEND);
    FILE *stream = __stream_create(sizeof(FILE), &__file_device, flags | (actual & O_APPEND));
    if (stream)
        stream->fd = fd;
    return stream;
}

/* The stream keeps its descriptor's number, which child processes rely on. */
FILE *freopen(const char *path, const char *mode, FILE *stream) {
    char own_path[32];
    if (!path) {
        snprintf(own_path, sizeof own_path, "/proc/self/fd/%d", stream->fd);
        path = own_path;
    }
    __stream_flush(stream);
    int flags = __open_flags(mode), fd = open_file(path, flags);
    if (fd >= 0 && stream->fd >= 0 && fd != stream->fd) {
        RAW_SYSCALL(dup3, fd, stream->fd, flags & O_CLOEXEC);
        RAW_SYSCALL(close, fd);
    } else {
        if (fd < 0)
            RAW_SYSCALL(close, stream->fd);
        stream->fd = fd;
    }
    stream->device = &__file_device;
    __stream_reset(stream, flags);
    if (fd >= 0)
        return stream;
    stream->readable = stream->writable = false;
    return NULL;
}
ALIAS(freopen64, freopen);

FILE *tmpfile(void) {
    char path[] = P_tmpdir "/tmpXXXXXX";
    int fd = __make_temporary(path, 0, 0);
    if (fd >= 0)
        RAW_SYSCALL(unlinkat, AT_FDCWD, path, 0);
    return adopt(fd, O_RDWR);
}
ALIAS(tmpfile64, tmpfile);

/* The name was free a moment ago; on failure it is empty. */
static char *find_free_name(char *pattern) {
    int fd = __make_temporary(pattern, 0, 0);
    if (fd < 0) {
        *pattern = 0;
    } else {
        RAW_SYSCALL(close, fd);
        RAW_SYSCALL(unlinkat, AT_FDCWD, pattern, 0);
    }
    return pattern;
}
ALIAS(mktemp, find_free_name);

char *tmpnam(char *path) {
    static char own_path[L_tmpnam];
    path = find_free_name(strcpy(path ? path : own_path, P_tmpdir "/fileXXXXXX"));
    return *path ? path : NULL;
}

int remove(const char *path) {
    long result = RAW_SYSCALL(unlinkat, AT_FDCWD, path, 0);
    if (result == -EISDIR)
        return SYSCALL(unlinkat, AT_FDCWD, path, AT_REMOVEDIR);
    return result ? __fail(-result) : 0;
}

int rename(const char *from, const char *to) {
    return SYSCALL(renameat, AT_FDCWD, from, AT_FDCWD, to);
}

/* Our end of the pipe always closes on exec, so that no later child holds it open. */
FILE *popen(const char *command, const char *mode) {
    if (*mode != 'r' && *mode != 'w') {
        errno = EINVAL;
        return NULL;
    }
    int ends[2], theirs = *mode == 'r';
    if (SYSCALL(pipe2, ends, O_CLOEXEC))
        return NULL;
    FILE *stream = adopt(ends[!theirs], theirs ? O_RDONLY : O_WRONLY);
    if (stream && (stream->child = __spawn_shell(command, ends[theirs], theirs)) < 0) {
        fclose(stream);
        stream = NULL;
    }
    RAW_SYSCALL(close, ends[theirs]);
    return stream;
}

int pclose(FILE *stream) {
    int child = stream->child;
    fclose(stream);
    return __wait_for(child);
}
