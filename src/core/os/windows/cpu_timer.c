/* Windows has neither signals nor timers on processor time. So a timer on wall time looks at the thread's
   processor time, and suspends the thread while the callbacks run. */
#include "core/os/cpu_timer.h"

#include "core/base/array.h"
#include "core/os/windows/win32.h"

#include <errno.h>

/* Serves all the timers of one thread that have one period, as a spec may keep hundreds of worlds. */
typedef struct Ticker {
    HANDLE thread;
    PTP_TIMER wall_timer;
    int64_t period, counted; /* of processor time, in 100 ns */
    SRWLOCK lock;            /* on `timers`; the thread is never suspended while it holds this */
    ARRAY(CpuTimer *) timers;
} Ticker;

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables)
static _Thread_local Ticker *latest;

static void CALLBACK tick(PTP_CALLBACK_INSTANCE instance, void *context, PTP_TIMER wall_timer) {
    /* If this is late, the time was not all spent on what the thread is doing now. */
    enum { MOST_PERIODS = 2 };
    (void)instance, (void)wall_timer;
    Ticker *ticker = context;
    AcquireSRWLockExclusive(&ticker->lock);
    int64_t periods = (thread_time_used(ticker->thread) - ticker->counted) / ticker->period;
    if (periods > 0 && SuspendThread(ticker->thread) != (DWORD)-1) {
        ticker->counted += periods * ticker->period;
        /* Suspending only asks. Reading the registers waits until the thread has stopped. */
        GetThreadContext(ticker->thread, &(CONTEXT){.ContextFlags = CONTEXT_CONTROL});
        for (int i = 0; i < ticker->timers.count; i++) {
            const CpuTimer *timer = ticker->timers.at[i];
            timer->callback(timer->context, periods < MOST_PERIODS ? (int)periods : MOST_PERIODS);
        }
        ResumeThread(ticker->thread);
    }
    ReleaseSRWLockExclusive(&ticker->lock);
}

static void destroy_ticker(Ticker *ticker) {
    if (ticker->wall_timer) {
        SetThreadpoolTimer(ticker->wall_timer, NULL, 0, 0);
        WaitForThreadpoolTimerCallbacks(ticker->wall_timer, TRUE);
        CloseThreadpoolTimer(ticker->wall_timer);
    }
    if (ticker->thread)
        CloseHandle(ticker->thread);
    if (latest == ticker)
        latest = NULL;
    array_free(&ticker->timers);
    free(ticker);
}

static Ticker *create_ticker(int64_t period) {
    Ticker *ticker = malloc(sizeof *ticker);
    if (!ticker)
        return NULL;
    *ticker = (Ticker){OpenThread(THREAD_SUSPEND_RESUME | THREAD_GET_CONTEXT | THREAD_QUERY_INFORMATION,
                                  FALSE, GetCurrentThreadId()),
                       CreateThreadpoolTimer(tick, ticker, NULL), period,
                       thread_time_used(GetCurrentThread()), SRWLOCK_INIT};
    if (!ticker->thread || !ticker->wall_timer) {
        destroy_ticker(ticker);
        return NULL;
    }
    FILETIME from_now = {(DWORD)-period, (DWORD)(-period >> 32)};
    SetThreadpoolTimer(ticker->wall_timer, &from_now, (DWORD)(period / 10000), 0);
    return ticker;
}

bool cpu_timer_start(CpuTimer *timer, double period) {
    int64_t units = (int64_t)(period * 1e7);
    if (!latest || latest->period != units)
        latest = create_ticker(units);
    Ticker *ticker = timer->handle = latest;
    timer->started = false;
    if (ticker) {
        AcquireSRWLockExclusive(&ticker->lock);
        timer->started = array_push(&ticker->timers, timer);
        ReleaseSRWLockExclusive(&ticker->lock);
        if (ticker->timers.count == 0)
            destroy_ticker(ticker);
    }
    if (!timer->started)
        errno = ENOMEM;
    return timer->started;
}

void cpu_timer_stop(CpuTimer *timer) {
    if (!timer->started)
        return;
    Ticker *ticker = timer->handle;
    AcquireSRWLockExclusive(&ticker->lock);
    for (int i = ticker->timers.count - 1; i >= 0; i--) {
        if (ticker->timers.at[i] == timer)
            array_remove(&ticker->timers, i);
    }
    ReleaseSRWLockExclusive(&ticker->lock);
    if (ticker->timers.count == 0)
        destroy_ticker(ticker);
    timer->started = false;
}
