/* Giving up the processor. */
#ifndef _SCHED_H
#define _SCHED_H 1

int sched_yield(void);

#endif
