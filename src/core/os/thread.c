#include "core/os/thread.h"

#include "core/os/native.h"

#include <stdlib.h>

struct Thread {
    uv_thread_t handle;
    void (*function)(void *context);
    void *context;
};

struct Monitor {
    uv_mutex_t lock;
    uv_cond_t woken;
};

static void run(void *argument) {
    const Thread *thread = argument;
    native_begin_thread();
    thread->function(thread->context);
}

Thread *thread_start(void (*function)(void *context), void *context) {
    const uv_thread_options_t options = {UV_THREAD_HAS_STACK_SIZE, 8 << 20};
    Thread *thread = malloc(sizeof *thread);
    if (!thread)
        return NULL;
    *thread = (Thread){.function = function, .context = context};
    if (uv_thread_create_ex(&thread->handle, &options, run, thread) == 0)
        return thread;
    free(thread);
    return NULL;
}

bool thread_start_detached(void (*function)(void *context), void *context) {
    uv_thread_t handle;
    return uv_thread_create(&handle, function, context) == 0;
}

void thread_join(Thread *thread) {
    if (thread)
        uv_thread_join(&thread->handle);
    free(thread);
}

int thread_core_count(void) {
    return (int)uv_available_parallelism();
}

Monitor *monitor_create(void) {
    Monitor *monitor = malloc(sizeof *monitor);
    if (monitor && uv_mutex_init(&monitor->lock) == 0) {
        if (uv_cond_init(&monitor->woken) == 0)
            return monitor;
        uv_mutex_destroy(&monitor->lock);
    }
    free(monitor);
    return NULL;
}

void monitor_destroy(Monitor *monitor) {
    if (!monitor)
        return;
    uv_cond_destroy(&monitor->woken);
    uv_mutex_destroy(&monitor->lock);
    free(monitor);
}

void monitor_enter(Monitor *monitor) {
    uv_mutex_lock(&monitor->lock);
}

void monitor_leave(Monitor *monitor) {
    uv_mutex_unlock(&monitor->lock);
}

void monitor_wait(Monitor *monitor) {
    uv_cond_wait(&monitor->woken, &monitor->lock);
}

void monitor_wait_for(Monitor *monitor, double seconds) {
    (void)uv_cond_timedwait(&monitor->woken, &monitor->lock, (uint64_t)(seconds * 1e9));
}

void monitor_wake(Monitor *monitor) {
    uv_cond_broadcast(&monitor->woken);
}
