/* The identity, limits and memory of the process, and facts about the machine. */
#include "../internal.h"
#include <sched.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

pid_t getpid(void) {
    return SYSCALL(getpid);
}

pid_t getppid(void) {
    return SYSCALL(getppid);
}

pid_t gettid(void) {
    return SYSCALL(gettid);
}

pid_t setsid(void) {
    return SYSCALL(setsid);
}

uid_t getuid(void) {
    return SYSCALL(getuid);
}

uid_t geteuid(void) {
    return SYSCALL(geteuid);
}

gid_t getgid(void) {
    return SYSCALL(getgid);
}

gid_t getegid(void) {
    return SYSCALL(getegid);
}

int sched_yield(void) {
    return SYSCALL(sched_yield);
}

pid_t getpgrp(void) {
    return SYSCALL(getpgid, 0);
}

pid_t getpgid(pid_t process) {
    return SYSCALL(getpgid, process);
}

int setpgid(pid_t process, pid_t group) {
    return SYSCALL(setpgid, process, group);
}

int setuid(uid_t user) {
    return SYSCALL(setuid, user);
}

int setgid(gid_t group) {
    return SYSCALL(setgid, group);
}

int getrlimit(int resource, struct rlimit *limit) {
    return SYSCALL(prlimit64, 0, resource, NULL, limit);
}
ALIAS(getrlimit64, getrlimit);

int setrlimit(int resource, const struct rlimit *limit) {
    return SYSCALL(prlimit64, 0, resource, limit, NULL);
}
ALIAS(setrlimit64, setrlimit);

int getrusage(int who, struct rusage *usage) {
    return SYSCALL(getrusage, who, usage);
}

int uname(struct utsname *names) {
    return SYSCALL(uname, names);
}

ssize_t getrandom(void *data, size_t size, unsigned flags) {
    return SYSCALL(getrandom, data, size, flags);
}

void *mmap(void *address, size_t size, int protection, int flags, int fd, off_t offset) {
    return (void *)SYSCALL(mmap, address, size, protection, flags, fd, offset);
}
ALIAS(mmap64, mmap);

int munmap(void *address, size_t size) {
    return SYSCALL(munmap, address, size);
}

int mprotect(void *address, size_t size, int protection) {
    return SYSCALL(mprotect, address, size, protection);
}

int msync(void *address, size_t size, int flags) {
    return SYSCALL(msync, address, size, flags);
}

int madvise(void *address, size_t size, int advice) {
    return SYSCALL(madvise, address, size, advice);
}

int mlock(const void *address, size_t size) {
    return SYSCALL(mlock, address, size);
}

int munlock(const void *address, size_t size) {
    return SYSCALL(munlock, address, size);
}

void *mremap(void *address, size_t size, size_t new_size, int flags, ...) {
    va_list arguments;
    va_start(arguments, flags);
    void *destination = flags & MREMAP_FIXED ? va_arg(arguments, void *) : NULL;
    va_end(arguments);
    return (void *)SYSCALL(mremap, address, size, new_size, flags, destination);
}

static int set_break(void *end) {
    return (void *)RAW_SYSCALL(brk, end) == end ? 0 : __fail(ENOMEM);
}
ALIAS(brk, set_break);

/* malloc leaves the break to the program. */
void *sbrk(intptr_t increment) {
    char *end = (char *)RAW_SYSCALL(brk, 0);
    return increment && set_break(end + increment) ? (void *)-1 : end;
}

/* The kernel never cuts a request of up to 256 bytes short. */
int getentropy(void *data, size_t size) {
    return size > 256 ? __fail(EIO) : SYSCALL(getrandom, data, size, 0) < 0 ? -1 : 0;
}

int gethostname(char *name, size_t room) {
    struct utsname names;
    RAW_SYSCALL(uname, &names);
    size_t size = strlen(names.nodename) + 1;
    memcpy(name, names.nodename, LESSER(size, room));
    return size > room ? __fail(ENAMETOOLONG) : 0;
}

int getpagesize(void) {
    return (int)__getauxval(AT_PAGESZ);
}

static long usable_processors(void) {
    unsigned long mask[64] = {0};
    long count = 0;
    RAW_SYSCALL(sched_getaffinity, 0, sizeof mask, mask);
    for (size_t index = 0; index < COUNT_OF(mask); index++)
        count += __builtin_popcountl(mask[index]);
    return GREATER(count, 1);
}

static long memory_pages(bool only_free) {
    struct {
        unsigned long uptime, loads[3], total_bytes, free_bytes, others[10];
    } report;
    RAW_SYSCALL(sysinfo, &report);
    return (only_free ? report.free_bytes : report.total_bytes) / __getauxval(AT_PAGESZ);
}

long sysconf(int name) {
    struct rlimit limit;
    switch (name) {
    case _SC_CLK_TCK:
        return __getauxval(AT_CLKTCK);
    case _SC_OPEN_MAX:
        return SYSCALL(prlimit64, 0, RLIMIT_NOFILE, NULL, &limit) ? -1 : (long)limit.rlim_cur;
    case _SC_PAGESIZE:
        return __getauxval(AT_PAGESZ);
    case _SC_NPROCESSORS_CONF:
    case _SC_NPROCESSORS_ONLN:
        return usable_processors();
    case _SC_PHYS_PAGES:
    case _SC_AVPHYS_PAGES:
        return memory_pages(name == _SC_AVPHYS_PAGES);
    default:
        return __fail(EINVAL);
    }
}
