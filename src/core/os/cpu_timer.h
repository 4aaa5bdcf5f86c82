/* Interrupts a thread each time that it has used a period of processor time. Waiting does not count.

   The callback runs between any two instructions of that thread, as a signal handler or while it is
   suspended. It may share only volatile ints and pointers with the thread, and must not allocate, lock or
   print. */
#pragma once

#include <stdbool.h>

typedef struct CpuTimer {
    void (*callback)(void *context, int periods); /* `periods` have passed since its last call */
    void *context;
    void *handle; /* private, as is `started` */
    bool started;
} CpuTimer;

/* Times the calling thread, with a period under a second. The timer must not move. Sets errno on failure. */
bool cpu_timer_start(CpuTimer *timer, double period);
/* On the same thread. Harmless on a timer that did not start. */
void cpu_timer_stop(CpuTimer *timer);
