/* The system calls and constants of POSIX. */
#ifndef _UNISTD_H
#define _UNISTD_H 1

#include <sys/types.h>

typedef long intptr_t;

#define _POSIX_VERSION 200809L
#define _POSIX_TIMERS 200809L
#define _POSIX_MONOTONIC_CLOCK 0
#define _POSIX_MAPPED_FILES 200809L
#define STDIN_FILENO 0
#define STDOUT_FILENO 1
#define STDERR_FILENO 2
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define F_OK 0
#define X_OK 1
#define W_OK 2
#define R_OK 4
#define _SC_CLK_TCK 2
#define _SC_OPEN_MAX 4
#define _SC_PAGESIZE 30
#define _SC_PAGE_SIZE 30
#define _SC_NPROCESSORS_CONF 83
#define _SC_NPROCESSORS_ONLN 84
#define _SC_PHYS_PAGES 85
#define _SC_AVPHYS_PAGES 86

extern char *optarg;
extern int optind, opterr, optopt;
int getopt(int, char *const[], const char *);

ssize_t read(int, void *, size_t);
ssize_t write(int, const void *, size_t);
ssize_t pread(int, void *, size_t, off_t);
ssize_t pwrite(int, const void *, size_t, off_t);
off_t lseek(int, off_t, int);
int close(int);
int dup(int);
int dup2(int, int);
int pipe(int[2]);
int fsync(int);
int fdatasync(int);
int ftruncate(int, off_t);
int truncate(const char *, off_t);
int isatty(int);

int access(const char *, int);
int chdir(const char *);
int fchdir(int);
char *getcwd(char *, size_t);
int chown(const char *, uid_t, gid_t);
int lchown(const char *, uid_t, gid_t);
int fchown(int, uid_t, gid_t);
int link(const char *, const char *);
int symlink(const char *, const char *);
ssize_t readlink(const char *, char *, size_t);
int unlink(const char *);
int unlinkat(int, const char *, int);
int rmdir(const char *);
ssize_t readlinkat(int, const char *, char *, size_t);
int symlinkat(const char *, int, const char *);
int linkat(int, const char *, int, const char *, int);
int fchownat(int, const char *, uid_t, gid_t, int);

pid_t fork(void);
int execl(const char *, const char *, ...);
int execle(const char *, const char *, ...);
int execlp(const char *, const char *, ...);
int execv(const char *, char *const[]);
int execve(const char *, char *const[], char *const[]);
int execvp(const char *, char *const[]);
void _exit(int) __MCC_NORETURN;
pid_t getpid(void);
pid_t getppid(void);
pid_t getpgrp(void);
pid_t getpgid(pid_t);
int setpgid(pid_t, pid_t);
pid_t setsid(void);
uid_t getuid(void);
uid_t geteuid(void);
gid_t getgid(void);
gid_t getegid(void);
int setuid(uid_t);
int setgid(gid_t);
int gethostname(char *, size_t);
long sysconf(int);
unsigned alarm(unsigned);
unsigned sleep(unsigned);
int pause(void);

#if defined __MCC_MISC || defined __MCC_XOPEN
int usleep(useconds_t);
void sync(void);
pid_t vfork(void);
int getpagesize(void);
void *sbrk(intptr_t);
int brk(void *);
#endif

#ifdef __MCC_MISC
long syscall(long, ...);
int getentropy(void *, size_t);
#endif

#ifdef __MCC_GNU
extern char **environ;
int pipe2(int[2], int);
int dup3(int, int, int);
pid_t gettid(void);
#define TEMP_FAILURE_RETRY(call) \
    (__extension__({ long __result; while ((__result = (long)(call)) == -1 && errno == EINTR) {} __result; }))
#endif

#if defined __MCC_GNU || defined _LARGEFILE64_SOURCE
off64_t lseek64(int, off64_t, int);
#endif

#endif
