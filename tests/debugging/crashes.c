// Dies in the way that its argument names. A line that a backtrace must show ends in a `//@` comment with its name.
#include <assert.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int *volatile nowhere;
void (*volatile nothing)(void);
volatile int sink;

__attribute__((noinline)) static int leaf(int *pointer) {
    return *pointer; //@ leaf
}

static inline __attribute__((always_inline)) void inlined(void) {
    *nowhere = 1; //@ inlined
}

__attribute__((noinline)) static void after_call(void) {
    getpid();
    inlined(); //@ after_call
    sink++;
}

__attribute__((noinline)) static void recurse(int depth) {
    if (depth >= 0)
        recurse(depth + 1); //@ recurse
    sink++;
}

__attribute__((noinline)) static void pong(int depth);

__attribute__((noinline)) static void ping(int depth) {
    if (depth >= 0)
        pong(depth + 1); //@ ping
    sink++;
}

static void pong(int depth) {
    ping(depth);
    sink--;
}

/* Faults before it has a frame, when it was last called by itself. */
__attribute__((noinline)) static int descend(int **pointers) {
    if (!**pointers) //@ descends_early
        return 0;
    int depth = descend(pointers + 1); //@ descends
    sink += **pointers;
    return depth ^ descend(pointers + 2);
}

static void own_handler(int signal) {
    _exit(signal == SIGSEGV ? 42 : 1);
}

int main(int argc, char **argv) {
    const char *way = argv[argc - 1];
    if (!strcmp(way, "leaf"))
        sink = leaf(nowhere); //@ calls_leaf
    if (!strcmp(way, "inlined"))
        after_call(); //@ calls_after_call
    if (!strcmp(way, "frameless"))
        sink = descend((int *[]){&argc, nowhere}); //@ calls_descend
    if (!strcmp(way, "library"))
        sink = strlen((char *)nowhere); //@ calls_library
    if (!strcmp(way, "jump"))
        nothing(); //@ jumps
    if (!strcmp(way, "constant"))
        *(volatile char *)"text" = 0; //@ writes
    if (!strcmp(way, "recursion"))
        recurse(0); //@ calls_recurse
    if (!strcmp(way, "mutual"))
        ping(0); //@ calls_ping
    if (!strcmp(way, "trap"))
        __builtin_trap(); //@ traps
    if (!strcmp(way, "abort"))
        abort(); //@ aborts
    assert(strcmp(way, "assert")); //@ asserts
    if (signal(SIGSEGV, own_handler) == SIG_DFL)
        leaf(nowhere);
    return sink;
}
