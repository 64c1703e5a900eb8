/* Start-up, exit, signals, jumps, child processes and folders. */
#define _GNU_SOURCE
#include "check.h"
#include <assert.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utime.h>

static _Thread_local int initialised = 7;
static _Thread_local _Alignas(256) char zeroed[300];
static sigjmp_buf recovery;
static volatile sig_atomic_t caught;

__attribute__((constructor)) static void construct(void) {
    printf("constructor %d\n", initialised);
}
__attribute__((destructor)) static void destruct(void) {
    puts("destructor");
}
static void late(void) {
    puts("registered during exit");
}
static void first(void) {
    puts("first registered");
}
static void second(void) {
    puts("second registered"), atexit(late);
}
static void note(int signal) {
    caught = signal;
}

static void recover(int signal, siginfo_t *information, void *context) {
    CHECK(signal == SIGSEGV && information->si_addr == (void *)16 && context);
    siglongjmp(recovery, 0);
}

static void signals(void) {
    CHECK(signal(SIGUSR1, note) == SIG_DFL && !raise(SIGUSR1) && caught == SIGUSR1 && signal(SIGKILL, note) == SIG_ERR);
    sigset_t set, pending;
    int received;
    CHECK(!sigemptyset(&set) && !sigaddset(&set, SIGUSR2) && !sigprocmask(SIG_BLOCK, &set, NULL));
    CHECK(!kill(getpid(), SIGUSR2) && !sigpending(&pending) && sigismember(&pending, SIGUSR2));
    CHECK(!sigwait(&set, &received) && received == SIGUSR2 && !alarm(100) && alarm(0) > 0);

    /* The second fault is caught only if the first jump unblocked the signal. */
    CHECK(!sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = recover, .sa_flags = SA_SIGINFO}, NULL));
    static volatile int faults, *volatile unmapped = (int *)16;
    if (sigsetjmp(recovery, 1))
        faults++;
    if (faults < 2)
        *unmapped = 1;
    CHECK(faults == 2);
}

static void children(void) {
    int ends[2], status;
    char text[200] = "";
    fflush(NULL);
    CHECK(!pipe(ends));
    if (!fork()) {
        dup2(ends[1], 1);
        execlp("sh", "sh", "-c", "echo $0; exit 3", "child", (char *)NULL);
    }
    CHECK(poll(&(struct pollfd){ends[0], POLLIN, 0}, 1, -1) == 1 && read(ends[0], text, sizeof text) == 6);
    CHECK(wait(&status) > 0 && WIFEXITED(status) && WEXITSTATUS(status) == 3 && !strcmp(text, "child\n"));
    if (!fork()) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        signal(SIGABRT, note);
        dup2(ends[1], 2);
        assert(1 + 1 == 3);
    }
    CHECK(wait(&status) > 0 && WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
    CHECK(read(ends[0], text, sizeof text - 1) > 0 && strstr(text, "children: Assertion `1 + 1 == 3' failed.\n"));

    CHECK(system(NULL) && WEXITSTATUS(system("exit 5")) == 5 && execvp("no such program", (char *[]){"x", NULL}) &&
          errno == ENOENT);
    FILE *from = popen("echo piped", "r"), *to = popen("read word; exit $word", "w");
    CHECK(fgets(text, sizeof text, from) && !strcmp(text, "piped\n") && !pclose(from));
    CHECK(fputs("9\n", to) >= 0 && WEXITSTATUS(pclose(to)) == 9);
}

static void folders(void) {
    char pattern[] = "/tmp/folder-XXXXXX", wanted[200];
    CHECK(mkdtemp(pattern) && !chdir(pattern) && !mkdir("b", 0700) && !close(creat("b/a", 0600)) &&
          !symlink("./b/", "c"));
    sprintf(wanted, "%s/b/a", getcwd(NULL, 0));
    SAME(realpath("c/..//c/./a", NULL), wanted);
    SAME(realpath("/..", NULL), "/");
    CHECK(!realpath("b/a/", NULL) && errno == ENOTDIR && !realpath("none", NULL) && errno == ENOENT);
    struct stat status;
    CHECK(!utime("b/a", &(struct utimbuf){1, 2}) && !stat("c/a", &status) && status.st_mtime == 2 &&
          S_ISREG(status.st_mode));
    CHECK(!lstat("c", &status) && S_ISLNK(status.st_mode) && !rename("b/a", "a") && access("b/a", F_OK));
    struct dirent **entries;
    CHECK(scandir(".", &entries, NULL, alphasort) == 5);
    for (int index = 2; index < 5; index++)
        CHECK(entries[index]->d_name[0] == "..abc"[index] && !remove(entries[index]->d_name));
    DIR *folder = opendir(".");
    CHECK(readdir(folder) && readdir(folder) && !readdir(folder) && (rewinddir(folder), readdir(folder)) &&
          !closedir(folder));
    CHECK(!rmdir(pattern) && !opendir(pattern) && errno == ENOENT);
}

int main(int argc, char **argv, char **environment) {
    CHECK(argc == 1 && !argv[1] && environment == environ && program_invocation_name == argv[0]);
    char *volatile address = zeroed;
    CHECK(initialised++ == 7 && (uintptr_t)address % 256 == 0 && !zeroed[299]);
    signals();
    children();
    folders();
    atexit(first);
    atexit(second);
}
