#include "core/os/workers.h"

#include "core/os/clock.h"
#include "core/os/native.h"

#include <assert.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

/* Jobs come microseconds apart within a tick, and waking a thread takes longer than that. */
#define SPIN_SECONDS 2e-4

/* One atomic word, so that a claim cannot mix one job's tasks with another job's count of threads. */
typedef struct JobState {
    uint16_t unclaimed; /* a bit for each task */
    uint8_t tasks, threads;
} JobState;

typedef struct Worker {
    Workers *pool;
    uv_thread_t thread;
    int number; /* the caller is 0 */
} Worker;

struct Workers {
    int cores, started; /* both count the caller */
    Worker each[WORKERS_MOST];
    uv_mutex_t lock;
    uv_cond_t posted;
    atomic_int sleepers;
    atomic_bool closing;

    _Atomic JobState state;
    atomic_int unfinished;
    WorkersJob job; /* these two may be read only by a thread that has claimed a task */
    void *context;
};

static bool has_work_for(JobState state, int number) {
    return state.unclaimed && number < state.threads;
}

/* A thread starts at its own share, which is still in its cache from the last job. */
static void run_tasks(Workers *workers, int number) {
    for (JobState state = workers->state; has_work_for(state, number); state = workers->state) {
        int task = number * state.tasks / state.threads;
        while (!(state.unclaimed >> task & 1))
            task = (task + 1) % state.tasks;
        JobState claimed = state;
        claimed.unclaimed ^= 1 << task;
        if (atomic_compare_exchange_weak(&workers->state, &state, claimed)) {
            workers->job(workers->context, task);
            workers->unfinished--;
        }
    }
}

static void sleep_until_posted(Workers *workers, int number) {
    uv_mutex_lock(&workers->lock);
    workers->sleepers++;
    while (!has_work_for(workers->state, number) && !workers->closing)
        uv_cond_wait(&workers->posted, &workers->lock);
    workers->sleepers--;
    uv_mutex_unlock(&workers->lock);
}

static void worker_main(void *argument) {
    const Worker *worker = argument;
    Workers *workers = worker->pool;
    native_begin_thread();
    while (!workers->closing) {
        run_tasks(workers, worker->number);
        for (double start = clock_now();
             !has_work_for(workers->state, worker->number) && !workers->closing;) {
            if (clock_now() - start < SPIN_SECONDS)
                native_yield();
            else
                sleep_until_posted(workers, worker->number);
        }
    }
}

static void wake(Workers *workers) {
    uv_mutex_lock(&workers->lock);
    uv_cond_broadcast(&workers->posted);
    uv_mutex_unlock(&workers->lock);
}

static void start_threads(Workers *workers, int threads) {
    for (; workers->started < threads; workers->started++) {
        Worker *worker = &workers->each[workers->started];
        *worker = (Worker){.pool = workers, .number = workers->started};
        if (!native_start_worker(&worker->thread, worker_main, worker))
            break;
    }
}

Workers *workers_create(void) {
    Workers *workers = malloc(sizeof *workers);
    if (!workers)
        return NULL;
    *workers = (Workers){.cores = (int)uv_available_parallelism(), .started = 1};
    if (uv_mutex_init(&workers->lock) == 0) {
        if (uv_cond_init(&workers->posted) == 0)
            return workers;
        uv_mutex_destroy(&workers->lock);
    }
    free(workers);
    return NULL;
}

void workers_destroy(Workers *workers) {
    if (!workers)
        return;
    workers->closing = true;
    wake(workers);
    for (int i = 1; i < workers->started; i++)
        uv_thread_join(&workers->each[i].thread);
    uv_cond_destroy(&workers->posted);
    uv_mutex_destroy(&workers->lock);
    free(workers);
}

void workers_set_cores(Workers *workers, int cores) {
    workers->cores = cores;
}

void workers_run(Threads team, int tasks, WorkersJob job, void *context) {
    assert(tasks >= 0 && tasks <= WORKERS_MOST);
    Workers *workers = team.workers;
    int threads = team.threads > 0 ? team.threads : workers->cores;
    threads = threads < tasks ? threads : tasks;
    if (threads <= 1) {
        for (int task = 0; task < tasks; task++)
            job(context, task);
        return;
    }
    workers->job = job;
    workers->context = context;
    workers->unfinished = tasks;
    if (workers->started < threads)
        start_threads(workers, threads);
    workers->state = (JobState){(uint16_t)((1 << tasks) - 1), (uint8_t)tasks, (uint8_t)threads};
    if (workers->sleepers > 0)
        wake(workers);
    run_tasks(workers, 0);
    /* Yielding at once would hand a busy machine's core to another program for a whole time slice. */
    for (double begun = clock_now(); workers->unfinished > 0;) {
        if (clock_now() - begun > SPIN_SECONDS)
            native_yield();
    }
}
