/* Clocks, sleeping and timers. */
#include "../internal.h"
#include <sys/time.h>
#include <sys/times.h>
#include <time.h>
#include <unistd.h>

enum { MILLION = 1000000, NANOSECONDS_PER_MICROSECOND = 1000 };

time_t time(time_t *result) {
    struct timespec now;
    RAW_SYSCALL(clock_gettime, CLOCK_REALTIME, &now);
    if (result)
        *result = now.tv_sec;
    return now.tv_sec;
}

clock_t clock(void) {
    struct timespec used;
    if (SYSCALL(clock_gettime, CLOCK_PROCESS_CPUTIME_ID, &used))
        return -1;
    return used.tv_sec * CLOCKS_PER_SEC + used.tv_nsec / NANOSECONDS_PER_MICROSECOND;
}

double difftime(time_t later, time_t earlier) {
    return later >= earlier ? (double)((uint64_t)later - earlier) : -(double)((uint64_t)earlier - later);
}

int timespec_get(struct timespec *now, int base) {
    return base == TIME_UTC && !SYSCALL(clock_gettime, CLOCK_REALTIME, now) ? base : 0;
}

int timespec_getres(struct timespec *resolution, int base) {
    return base == TIME_UTC && !SYSCALL(clock_getres, CLOCK_REALTIME, resolution) ? base : 0;
}

int clock_gettime(clockid_t clock, struct timespec *now) {
    return SYSCALL(clock_gettime, clock, now);
}

int clock_getres(clockid_t clock, struct timespec *resolution) {
    return SYSCALL(clock_getres, clock, resolution);
}

int gettimeofday(struct timeval *now, void *zone) {
    return SYSCALL(gettimeofday, now, zone);
}

clock_t times(struct tms *used) {
    return SYSCALL(times, used);
}

int clock_nanosleep(clockid_t clock, int flags, const struct timespec *duration, struct timespec *left) {
    return -RAW_SYSCALL(clock_nanosleep, clock, flags, duration, left);
}

int nanosleep(const struct timespec *duration, struct timespec *left) {
    return SYSCALL(nanosleep, duration, left);
}

unsigned sleep(unsigned seconds) {
    struct timespec left = {seconds, 0};
    return SYSCALL(nanosleep, &left, &left) ? (unsigned)left.tv_sec : 0;
}

int usleep(useconds_t microseconds) {
    struct timespec duration = {microseconds / MILLION, microseconds % MILLION * NANOSECONDS_PER_MICROSECOND};
    return SYSCALL(nanosleep, &duration, NULL);
}

int getitimer(int which, struct itimerval *timer) {
    return SYSCALL(getitimer, which, timer);
}

int setitimer(int which, const struct itimerval *timer, struct itimerval *previous) {
    return SYSCALL(setitimer, which, timer, previous);
}

/* The time left is rounded, but a pending alarm never reads as none. */
unsigned alarm(unsigned seconds) {
    struct itimerval timer = {.it_value.tv_sec = seconds}, previous;
    RAW_SYSCALL(setitimer, ITIMER_REAL, &timer, &previous);
    struct timeval left = previous.it_value;
    return left.tv_sec + (left.tv_usec >= (left.tv_sec ? MILLION / 2 : 1));
}
