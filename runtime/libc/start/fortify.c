/* The checking functions that _FORTIFY_SOURCE puts into objects built with glibc's headers.
 * `room` is the size of the destination, as far as the compiler knew it. */
#include "../internal.h"
#include <stdio.h>
#include <sys/select.h>

static void require(bool fits) {
    if (!fits)
        __fatal("*** buffer overflow detected ***: terminated\n");
}

void *__memmove_chk(void *to, const void *from, size_t size, size_t room) {
    require(size <= room);
    return memmove(to, from, size);
}
ALIAS(__memcpy_chk, __memmove_chk);

void *__mempcpy_chk(void *to, const void *from, size_t size, size_t room) {
    return (char *)__memmove_chk(to, from, size, room) + size;
}

void *__memset_chk(void *to, int byte, size_t size, size_t room) {
    require(size <= room);
    return memset(to, byte, size);
}

char *__strcpy_chk(char *to, const char *from, size_t room) {
    return __memmove_chk(to, from, strlen(from) + 1, room);
}

char *__stpcpy_chk(char *to, const char *from, size_t room) {
    return __strcpy_chk(to, from, room) + strlen(from);
}

char *__strncpy_chk(char *to, const char *from, size_t size, size_t room) {
    require(size <= room);
    return strncpy(to, from, size);
}

char *__stpncpy_chk(char *to, const char *from, size_t size, size_t room) {
    return __strncpy_chk(to, from, size, room) + __strnlen(from, size);
}

char *__strncat_chk(char *to, const char *from, size_t limit, size_t room) {
    require(strlen(to) + __strnlen(from, limit) < room);
    return strncat(to, from, limit);
}

char *__strcat_chk(char *to, const char *from, size_t room) {
    return __strncat_chk(to, from, SIZE_MAX, room);
}

char *__fgets_chk(char *line, size_t room, int size, FILE *stream) {
    require(size <= 0 || (size_t)size <= room);
    return fgets(line, size, stream);
}

size_t __fread_chk(void *data, size_t room, size_t size, size_t count, FILE *stream) {
    require(!size || count <= room / size);
    return fread(data, size, count, stream);
}

ssize_t __read_chk(int fd, void *data, size_t size, size_t room) {
    require(size <= room);
    return SYSCALL(read, fd, data, size);
}

long __fdelt_chk(long fd) {
    require(fd >= 0 && fd < FD_SETSIZE);
    return fd / LONG_BIT;
}

/* `level` asks glibc to refuse %n in writable formats; there is no such check here. */
#define UNUSED __attribute__((unused))

int __vsnprintf_chk(char *to, size_t size, UNUSED int level, size_t room, const char *format, va_list arguments) {
    require(size <= room);
    return vsnprintf(to, size, format, arguments);
}

int __vsprintf_chk(char *to, UNUSED int level, size_t room, const char *format, va_list arguments) {
    int length = vsnprintf(to, room, format, arguments);
    require(length < 0 || (size_t)length < room);
    return length;
}

int __vfprintf_chk(FILE *stream, UNUSED int level, const char *format, va_list arguments) {
    return vfprintf(stream, format, arguments);
}

int __vprintf_chk(UNUSED int level, const char *format, va_list arguments) {
    return vprintf(format, arguments);
}

int __snprintf_chk(char *to, size_t size, int level, size_t room, const char *format, ...) {
    RETURN_WITH_ARGUMENTS(format, __vsnprintf_chk(to, size, level, room, format, arguments));
}

int __sprintf_chk(char *to, int level, size_t room, const char *format, ...) {
    RETURN_WITH_ARGUMENTS(format, __vsprintf_chk(to, level, room, format, arguments));
}

int __fprintf_chk(FILE *stream, UNUSED int level, const char *format, ...) {
    RETURN_WITH_ARGUMENTS(format, vfprintf(stream, format, arguments));
}

int __printf_chk(UNUSED int level, const char *format, ...) {
    RETURN_WITH_ARGUMENTS(format, vprintf(format, arguments));
}

int __dprintf_chk(int fd, UNUSED int level, const char *format, ...) {
    RETURN_WITH_ARGUMENTS(format, vdprintf(fd, format, arguments));
}
