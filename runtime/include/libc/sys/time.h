/* Time in microseconds, and interval timers. */
#ifndef _SYS_TIME_H
#define _SYS_TIME_H 1

#include <features.h>
#include <sys/select.h>

struct timezone {
    int tz_minuteswest, tz_dsttime;
};
struct itimerval {
    struct timeval it_interval, it_value;
};

#define ITIMER_REAL 0
#define ITIMER_VIRTUAL 1
#define ITIMER_PROF 2

int gettimeofday(struct timeval *, void *);
int getitimer(int, struct itimerval *);
int setitimer(int, const struct itimerval *, struct itimerval *);
int utimes(const char *, const struct timeval[2]);

#ifdef __MCC_MISC
#define timerisset(t) ((t)->tv_sec || (t)->tv_usec)
#define timerclear(t) ((t)->tv_sec = (t)->tv_usec = 0)
#define timercmp(a, b, op) ((a)->tv_sec != (b)->tv_sec ? (a)->tv_sec op (b)->tv_sec : (a)->tv_usec op (b)->tv_usec)
#define timeradd(a, b, r) \
    ((r)->tv_sec = (a)->tv_sec + (b)->tv_sec, (r)->tv_usec = (a)->tv_usec + (b)->tv_usec, \
     (r)->tv_usec >= 1000000 ? (void)((r)->tv_sec++, (r)->tv_usec -= 1000000) : (void)0)
#define timersub(a, b, r) \
    ((r)->tv_sec = (a)->tv_sec - (b)->tv_sec, (r)->tv_usec = (a)->tv_usec - (b)->tv_usec, \
     (r)->tv_usec < 0 ? (void)((r)->tv_sec--, (r)->tv_usec += 1000000) : (void)0)
#endif

#endif
