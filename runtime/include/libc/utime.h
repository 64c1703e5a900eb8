/* Setting the times of a file in whole seconds. */
#ifndef _UTIME_H
#define _UTIME_H 1

typedef long time_t;
struct utimbuf {
    time_t actime, modtime;
};

int utime(const char *, const struct utimbuf *);

#endif
