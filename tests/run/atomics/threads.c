// No update is lost when threads race, nor when they write neighbouring memory locations.
// flags: --sysroot -pthread
// flags: --sysroot -pthread -march=armv8-a+lse
#include <pthread.h>
#include "../show.h"

enum { THREADS = 4, ROUNDS = 20000 };
static _Atomic short narrow;
static _Atomic double real;
static _Atomic __int128 wide;
static long locked, swapped;
static int lock;
static struct { unsigned field : 20; unsigned char neighbour; } shared;

static void *work(void *index) {
    for (int i = 0; i < ROUNDS; i++) {
        narrow++, real += 1, wide += WIDE(1, 1);
        while (__sync_lock_test_and_set(&lock, 1)) {}
        locked++;
        __sync_lock_release(&lock);
        long seen = 0;
        while (!__atomic_compare_exchange_n(&swapped, &seen, seen + 1, 1, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {}
        if ((long)index == 0) shared.field++;
        if ((long)index == 1) shared.neighbour++;
    }
    return 0;
}

int main(void) {
    pthread_t threads[THREADS];
    for (long i = 0; i < THREADS; i++) pthread_create(&threads[i], 0, work, (void *)i);
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], 0);
    SHOW(narrow), SHOW(real), SHOW(wide >> 64), SHOW(locked), SHOW(swapped), SHOW(shared.field), SHOW(shared.neighbour);
}
