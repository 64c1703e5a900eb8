/* mcc --sysroot=/usr/aarch64-linux-gnu -pthread --run examples/threads.c */
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

enum { THREADS = 4, STEPS = 100000 };

static atomic_long total;

static void *count(void *unused) {
    for (int step = 0; step < STEPS; step++) total++;
    return unused;
}

int main(void) {
    pthread_t threads[THREADS];
    for (int index = 0; index < THREADS; index++) pthread_create(&threads[index], NULL, count, NULL);
    for (int index = 0; index < THREADS; index++) pthread_join(threads[index], NULL);
    printf("%d threads counted to %ld\n", THREADS, (long)total);
}
