/* Operations on file descriptors. */
#include "../internal.h"
#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/uio.h>
#include <unistd.h>

/* An argument that was not passed reads as an arbitrary register, which the kernel then ignores. */
#define OPTIONAL_ARGUMENT(name, last)    \
    va_list arguments;                   \
    va_start(arguments, last);           \
    long name = va_arg(arguments, long); \
    va_end(arguments)

int open(const char *path, int flags, ...) {
    OPTIONAL_ARGUMENT(mode, flags);
    return SYSCALL(openat, AT_FDCWD, path, flags, (mode_t)mode);
}
ALIAS(open64, open);
ALIAS(__open_2, open);
ALIAS(__open64_2, open);

int openat(int folder, const char *path, int flags, ...) {
    OPTIONAL_ARGUMENT(mode, flags);
    return SYSCALL(openat, folder, path, flags, (mode_t)mode);
}
ALIAS(openat64, openat);

int fcntl(int fd, int command, ...) {
    OPTIONAL_ARGUMENT(argument, command);
    return SYSCALL(fcntl, fd, command, argument);
}
ALIAS(fcntl64, fcntl);

int ioctl(int fd, unsigned long request, ...) {
    OPTIONAL_ARGUMENT(argument, request);
    return SYSCALL(ioctl, fd, request, argument);
}

int creat(const char *path, mode_t mode) {
    return SYSCALL(openat, AT_FDCWD, path, O_WRONLY | O_CREAT | O_TRUNC, mode);
}
ALIAS(creat64, creat);

int close(int fd) {
    return SYSCALL(close, fd);
}

ssize_t read(int fd, void *data, size_t size) {
    return SYSCALL(read, fd, data, size);
}

ssize_t write(int fd, const void *data, size_t size) {
    return SYSCALL(write, fd, data, size);
}

ssize_t pread(int fd, void *data, size_t size, off_t offset) {
    return SYSCALL(pread64, fd, data, size, offset);
}
ALIAS(pread64, pread);

ssize_t pwrite(int fd, const void *data, size_t size, off_t offset) {
    return SYSCALL(pwrite64, fd, data, size, offset);
}
ALIAS(pwrite64, pwrite);

ssize_t readv(int fd, const struct iovec *parts, int count) {
    return SYSCALL(readv, fd, parts, count);
}

ssize_t writev(int fd, const struct iovec *parts, int count) {
    return SYSCALL(writev, fd, parts, count);
}

off_t lseek(int fd, off_t offset, int whence) {
    return SYSCALL(lseek, fd, offset, whence);
}
ALIAS(lseek64, lseek);

int ftruncate(int fd, off_t size) {
    return SYSCALL(ftruncate, fd, size);
}
ALIAS(ftruncate64, ftruncate);

int fsync(int fd) {
    return SYSCALL(fsync, fd);
}

int fdatasync(int fd) {
    return SYSCALL(fdatasync, fd);
}

void sync(void) {
    SYSCALL(sync);
}

int flock(int fd, int operation) {
    return SYSCALL(flock, fd, operation);
}

int pipe(int ends[2]) {
    return SYSCALL(pipe2, ends, 0);
}

int pipe2(int ends[2], int flags) {
    return SYSCALL(pipe2, ends, flags);
}

int dup(int fd) {
    return SYSCALL(dup, fd);
}

int dup3(int fd, int as_fd, int flags) {
    return SYSCALL(dup3, fd, as_fd, flags);
}

int dup2(int fd, int as_fd) {
    if (fd == as_fd)
        return SYSCALL(fcntl, fd, F_GETFD) < 0 ? -1 : fd;
    return SYSCALL(dup3, fd, as_fd, 0);
}

int posix_fadvise(int fd, off_t offset, off_t size, int advice) {
    return -RAW_SYSCALL(fadvise64, fd, offset, size, advice);
}
ALIAS(posix_fadvise64, posix_fadvise);

int posix_fallocate(int fd, off_t offset, off_t size) {
    return -RAW_SYSCALL(fallocate, fd, 0, offset, size);
}
ALIAS(posix_fallocate64, posix_fallocate);

int poll(struct pollfd *fds, nfds_t count, int milliseconds) {
    struct timespec limit = {milliseconds / 1000, milliseconds % 1000 * 1000000L};
    return SYSCALL(ppoll, fds, count, milliseconds < 0 ? NULL : &limit, NULL, 0);
}

/* As is the custom on Linux, the timeout becomes the time that was left. */
int select(int count, fd_set *readable, fd_set *writable, fd_set *exceptional, struct timeval *timeout) {
    struct timespec limit;
    if (timeout)
        limit = (struct timespec){timeout->tv_sec + timeout->tv_usec / 1000000, timeout->tv_usec % 1000000 * 1000};
    int ready = SYSCALL(pselect6, count, readable, writable, exceptional, timeout ? &limit : NULL, NULL);
    if (timeout)
        *timeout = (struct timeval){limit.tv_sec, limit.tv_nsec / 1000};
    return ready;
}
