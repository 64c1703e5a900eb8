/* Reading folders. The kernel's records have the layout of struct dirent, cut short after the name. */
#include "../internal.h"
#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

struct __dirstream {
    int fd;
    long position;
    size_t next, end;
    char records[8192];
    char slack[sizeof(struct dirent)]; /* so that a program can copy the last entry whole */
};

static DIR *wrap(int fd) {
    DIR *folder = malloc(sizeof *folder);
    if (folder) {
        folder->fd = fd;
        folder->position = folder->next = folder->end = 0;
    }
    return folder;
}

static DIR *open_folder(const char *path) {
    int fd = SYSCALL(openat, AT_FDCWD, path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    DIR *folder = fd < 0 ? NULL : wrap(fd);
    if (!folder)
        RAW_SYSCALL(close, fd);
    return folder;
}
ALIAS(opendir, open_folder);

DIR *fdopendir(int fd) {
    struct stat status;
    if (SYSCALL(fstat, fd, &status) || (!S_ISDIR(status.st_mode) && __fail(ENOTDIR)))
        return NULL;
    return wrap(fd);
}

static int close_folder(DIR *folder) {
    int fd = folder->fd;
    free(folder);
    return SYSCALL(close, fd);
}
ALIAS(closedir, close_folder);

static struct dirent *read_entry(DIR *folder) {
    if (folder->next == folder->end) {
        long size = SYSCALL(getdents64, folder->fd, folder->records, sizeof folder->records);
        if (size <= 0)
            return NULL;
        folder->next = 0;
        folder->end = size;
    }
    struct dirent *entry = (struct dirent *)(folder->records + folder->next);
    folder->next += entry->d_reclen;
    folder->position = entry->d_off;
    return entry;
}
ALIAS(readdir, read_entry);
ALIAS(readdir64, read_entry);

static void seek_folder(DIR *folder, long position) {
    RAW_SYSCALL(lseek, folder->fd, position, SEEK_SET);
    folder->position = position;
    folder->next = folder->end = 0;
}
ALIAS(seekdir, seek_folder);

void rewinddir(DIR *folder) {
    seek_folder(folder, 0);
}

long telldir(DIR *folder) {
    return folder->position;
}

int dirfd(DIR *folder) {
    return folder->fd;
}

int alphasort(const struct dirent **left, const struct dirent **right) {
    return strcmp((*left)->d_name, (*right)->d_name);
}
ALIAS(alphasort64, alphasort);

int scandir(const char *path, struct dirent ***result, int (*wanted)(const struct dirent *),
            int (*compare)(const struct dirent **, const struct dirent **)) {
    DIR *folder = open_folder(path);
    if (!folder)
        return -1;
    struct dirent **list = NULL, *entry;
    size_t count = 0, capacity = 0;
    int earlier_error = errno;
    while (errno = 0, entry = read_entry(folder)) {
        if (wanted && !wanted(entry))
            continue;
        if (count == capacity) {
            struct dirent **grown = realloc(list, (capacity = 2 * capacity + 16) * sizeof *list);
            if (!grown)
                break;
            list = grown;
        }
        if (!(list[count] = malloc(entry->d_reclen)))
            break;
        memcpy(list[count++], entry, entry->d_reclen);
    }
    int error = errno;
    close_folder(folder);
    if (error) {
        while (count)
            free(list[--count]);
        free(list);
        return __fail(error);
    }
    errno = earlier_error;
    if (compare)
        qsort(list, count, sizeof *list, (__compar_fn_t)compare);
    *result = list;
    return (int)count;
}
ALIAS(scandir64, scandir);
