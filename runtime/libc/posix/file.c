/* The names, status and times of files. */
#include "../internal.h"
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>
#include <utime.h>

int stat(const char *path, struct stat *status) {
    return SYSCALL(newfstatat, AT_FDCWD, path, status, 0);
}
ALIAS(stat64, stat);

int lstat(const char *path, struct stat *status) {
    return SYSCALL(newfstatat, AT_FDCWD, path, status, AT_SYMLINK_NOFOLLOW);
}
ALIAS(lstat64, lstat);

int fstat(int fd, struct stat *status) {
    return SYSCALL(fstat, fd, status);
}
ALIAS(fstat64, fstat);

int fstatat(int folder, const char *path, struct stat *status, int flags) {
    return SYSCALL(newfstatat, folder, path, status, flags);
}
ALIAS(fstatat64, fstatat);

int access(const char *path, int mode) {
    return SYSCALL(faccessat, AT_FDCWD, path, mode);
}

int chmod(const char *path, mode_t mode) {
    return SYSCALL(fchmodat, AT_FDCWD, path, mode);
}

int fchmod(int fd, mode_t mode) {
    return SYSCALL(fchmod, fd, mode);
}

mode_t umask(mode_t mask) {
    return SYSCALL(umask, mask);
}

int chown(const char *path, uid_t owner, gid_t group) {
    return SYSCALL(fchownat, AT_FDCWD, path, owner, group, 0);
}

int lchown(const char *path, uid_t owner, gid_t group) {
    return SYSCALL(fchownat, AT_FDCWD, path, owner, group, AT_SYMLINK_NOFOLLOW);
}

int fchown(int fd, uid_t owner, gid_t group) {
    return SYSCALL(fchown, fd, owner, group);
}

int truncate(const char *path, off_t size) {
    return SYSCALL(truncate, path, size);
}
ALIAS(truncate64, truncate);

int mkdir(const char *path, mode_t mode) {
    return SYSCALL(mkdirat, AT_FDCWD, path, mode);
}

int mkdirat(int folder, const char *path, mode_t mode) {
    return SYSCALL(mkdirat, folder, path, mode);
}

int mknod(const char *path, mode_t mode, dev_t device) {
    return SYSCALL(mknodat, AT_FDCWD, path, mode, device);
}

int mkfifo(const char *path, mode_t mode) {
    return SYSCALL(mknodat, AT_FDCWD, path, mode | S_IFIFO, 0);
}

int link(const char *target, const char *path) {
    return SYSCALL(linkat, AT_FDCWD, target, AT_FDCWD, path, 0);
}

int symlink(const char *target, const char *path) {
    return SYSCALL(symlinkat, target, AT_FDCWD, path);
}

ssize_t readlink(const char *path, char *target, size_t size) {
    return SYSCALL(readlinkat, AT_FDCWD, path, target, size);
}

int renameat(int from_folder, const char *from, int to_folder, const char *to) {
    return SYSCALL(renameat, from_folder, from, to_folder, to);
}

int unlink(const char *path) {
    return SYSCALL(unlinkat, AT_FDCWD, path, 0);
}

int unlinkat(int folder, const char *path, int flags) {
    return SYSCALL(unlinkat, folder, path, flags);
}

int rmdir(const char *path) {
    return SYSCALL(unlinkat, AT_FDCWD, path, AT_REMOVEDIR);
}

int chdir(const char *path) {
    return SYSCALL(chdir, path);
}

int fchdir(int fd) {
    return SYSCALL(fchdir, fd);
}

int utimensat(int folder, const char *path, const struct timespec times[2], int flags) {
    return SYSCALL(utimensat, folder, path, times, flags);
}

int futimens(int fd, const struct timespec times[2]) {
    return SYSCALL(utimensat, fd, NULL, times, 0);
}

int utimes(const char *path, const struct timeval times[2]) {
    struct timespec exact[2];
    for (int index = 0; times && index < 2; index++)
        exact[index] = (struct timespec){times[index].tv_sec, times[index].tv_usec * 1000};
    return SYSCALL(utimensat, AT_FDCWD, path, times ? exact : NULL, 0);
}

int utime(const char *path, const struct utimbuf *times) {
    struct timespec exact[2] = {{times ? times->actime : 0, 0}, {times ? times->modtime : 0, 0}};
    return SYSCALL(utimensat, AT_FDCWD, path, times ? exact : NULL, 0);
}

ssize_t readlinkat(int folder, const char *path, char *target, size_t size) {
    return SYSCALL(readlinkat, folder, path, target, size);
}

int symlinkat(const char *target, int folder, const char *path) {
    return SYSCALL(symlinkat, target, folder, path);
}

int linkat(int target_folder, const char *target, int folder, const char *path, int flags) {
    return SYSCALL(linkat, target_folder, target, folder, path, flags);
}

int fchownat(int folder, const char *path, uid_t owner, gid_t group, int flags) {
    return SYSCALL(fchownat, folder, path, owner, group, flags);
}
