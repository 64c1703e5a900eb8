/* Waiting for child processes. */
#ifndef _SYS_WAIT_H
#define _SYS_WAIT_H 1

#include <bits/wait.h>
#include <signal.h>
#include <sys/types.h>

struct rusage;

pid_t wait(int *);
pid_t waitpid(pid_t, int *, int);
pid_t wait4(pid_t, int *, int, struct rusage *);

#endif
