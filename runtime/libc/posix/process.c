/* Starting programs and waiting for them. */
#include "signals.h"
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#define SHELL "/bin/sh"

static pid_t copy_process(void) {
    return SYSCALL(clone, SIGCHLD, 0, 0, 0, 0);
}
ALIAS(fork, copy_process);
ALIAS(vfork, copy_process);

pid_t wait4(pid_t child, int *status, int options, struct rusage *usage) {
    return SYSCALL(wait4, child, status, options, usage);
}

pid_t waitpid(pid_t child, int *status, int options) {
    return SYSCALL(wait4, child, status, options, NULL);
}

pid_t wait(int *status) {
    return SYSCALL(wait4, -1, status, 0, NULL);
}

/* Returns the child's status, or -1. */
int __wait_for(int child) {
    int status;
    while (SYSCALL(wait4, child, &status, 0, NULL) < 0)
        if (errno != EINTR)
            return -1;
    return status;
}

static int execute(const char *path, char *const argv[], char *const environment[]) {
    return SYSCALL(execve, path, argv, environment);
}
ALIAS(execve, execute);

int execv(const char *path, char *const argv[]) {
    return execute(path, argv, __environ);
}

/* A file that the kernel does not know as a program is a shell script. */
static int execute_file_or_script(const char *path, char *const argv[]) {
    execute(path, argv, __environ);
    if (errno != ENOEXEC)
        return -1;
    size_t count = 1;
    while (argv[0] && argv[count])
        count++;
    const char *words[count + 2];
    words[0] = SHELL;
    words[1] = path;
    memcpy(words + 2, argv + 1, (count - 1) * sizeof(char *));
    words[count + 1] = NULL;
    return execute(SHELL, (char **)words, __environ);
}

static int search_and_execute(const char *name, char *const argv[]) {
    if (!*name || strchr(name, '/'))
        return execute_file_or_script(name, argv);
    const char *folder = getenv("PATH");
    int error = ENOENT;
    for (folder = folder ? folder : "/bin:/usr/bin";; folder++) {
        char path[PATH_MAX];
        size_t length = strcspn(folder, ":");
        if (length + strlen(name) + 2 <= sizeof path) {
            memcpy(path, folder, length);
            path[length] = '/';
            strcpy(path + length + (length != 0), name);
            execute_file_or_script(path, argv);
            if (errno == EACCES)
                error = EACCES;
            else if (errno != ENOENT && errno != ENOTDIR)
                return -1;
        }
        folder += length;
        if (!*folder)
            return __fail(error);
    }
}
ALIAS(execvp, search_and_execute);

/* `letter` is the last of execl, execle or execlp. */
static int execute_list(char letter, const char *path, const char *first, va_list arguments) {
    va_list copy;
    va_copy(copy, arguments);
    size_t count = 1;
    for (const char *word = first; word; word = va_arg(copy, char *))
        count++;
    va_end(copy);
    char *argv[count];
    argv[0] = (char *)first;
    for (size_t index = 1; index < count; index++)
        argv[index] = va_arg(arguments, char *);
    if (letter == 'p')
        return search_and_execute(path, argv);
    return execute(path, argv, letter == 'e' ? va_arg(arguments, char **) : __environ);
}

int execl(const char *path, const char *first, ...) {
    RETURN_WITH_ARGUMENTS(first, execute_list('l', path, first, arguments));
}

int execle(const char *path, const char *first, ...) {
    RETURN_WITH_ARGUMENTS(first, execute_list('e', path, first, arguments));
}

int execlp(const char *name, const char *first, ...) {
    RETURN_WITH_ARGUMENTS(first, execute_list('p', name, first, arguments));
}

static _Noreturn void become_shell(const char *command) {
    execute(SHELL, (char *[]){"sh", "-c", (char *)command, NULL}, __environ);
    _Exit(127);
}

/* Starts a command that has `fd` as its `as_fd`. Returns its process, or -1. */
int __spawn_shell(const char *command, int fd, int as_fd) {
    pid_t child = copy_process();
    if (child)
        return child;
    if (fd == as_fd)
        RAW_SYSCALL(fcntl, fd, F_SETFD, 0);
    else
        RAW_SYSCALL(dup3, fd, as_fd, 0);
    become_shell(command);
}

/* While the command runs, the keyboard's signals go to it alone, and no handler can reap it. */
int system(const char *command) {
    if (!command)
        return !RAW_SYSCALL(faccessat, AT_FDCWD, SHELL, X_OK);
    struct kernel_action ignore = {.handler = SIG_IGN}, interrupt, quit;
    unsigned long blocked = SIGNAL_BIT(SIGCHLD), mask;
    RAW_SYSCALL(rt_sigaction, SIGINT, &ignore, &interrupt, KERNEL_SET_SIZE);
    RAW_SYSCALL(rt_sigaction, SIGQUIT, &ignore, &quit, KERNEL_SET_SIZE);
    RAW_SYSCALL(rt_sigprocmask, SIG_BLOCK, &blocked, &mask, KERNEL_SET_SIZE);
    pid_t child = copy_process();
    int status = child > 0 ? __wait_for(child) : -1;
    RAW_SYSCALL(rt_sigaction, SIGINT, &interrupt, NULL, KERNEL_SET_SIZE);
    RAW_SYSCALL(rt_sigaction, SIGQUIT, &quit, NULL, KERNEL_SET_SIZE);
    RAW_SYSCALL(rt_sigprocmask, SIG_SETMASK, &mask, NULL, KERNEL_SET_SIZE);
    if (!child)
        become_shell(command);
    return status;
}
