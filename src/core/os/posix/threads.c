#include "core/os/clock.h"
#include "core/os/native.h"

#include <sched.h>
#include <signal.h>
#include <time.h>

void native_begin_thread(void) {
}

/* The thread inherits the mask. */
bool native_start_worker(uv_thread_t *thread, void (*function)(void *context), void *context) {
    sigset_t all, old;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &old);
    bool started = uv_thread_create(thread, function, context) == 0;
    pthread_sigmask(SIG_SETMASK, &old, NULL);
    return started;
}

void native_yield(void) {
    sched_yield();
}

/* uv_sleep counts whole milliseconds, which is too coarse to pace frames, and sleeps on through Ctrl-C. */
void clock_sleep(double seconds) {
    if (seconds <= 0)
        return;
    struct timespec span = {.tv_sec = (time_t)seconds};
    span.tv_nsec = (long)((seconds - (double)span.tv_sec) * 1e9);
    nanosleep(&span, NULL);
}

unsigned clock_message_age(void) {
    return 0;
}
