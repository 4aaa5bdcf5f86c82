/* libuv's timers count wall time, and fire only when its loop runs, which a busy thread never lets it do. */
#include "core/os/cpu_timer.h"

#include <signal.h>
#include <time.h>
#include <unistd.h>

#ifndef sigev_notify_thread_id
#define sigev_notify_thread_id _sigev_un._tid /* older glibc has the member without its name */
#endif

static void on_signal(int signal_number, siginfo_t *info, void *context) {
    (void)signal_number, (void)context;
    const CpuTimer *timer = info->si_value.sival_ptr;
    if (info->si_code == SI_TIMER) /* one sent by kill carries no timer */
        timer->callback(timer->context, 1 + info->si_overrun);
}

bool cpu_timer_start(CpuTimer *timer, double period) {
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_RESTART};
    struct sigevent event = {
        .sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGVTALRM, .sigev_value.sival_ptr = timer};
    event.sigev_notify_thread_id = gettid();
    struct timespec span = {.tv_nsec = (long)(period * 1e9)};
    timer->started = sigaction(SIGVTALRM, &action, NULL) == 0 &&
                     timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer->handle) == 0;
    return timer->started && timer_settime(timer->handle, 0, &(struct itimerspec){span, span}, NULL) == 0;
}

void cpu_timer_stop(CpuTimer *timer) {
    if (timer->started)
        timer_delete(timer->handle);
    timer->started = false;
}
