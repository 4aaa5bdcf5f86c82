#include "app/headless.h"

#include "app/interrupt.h"
#include "base/clock.h"
#include "sim/pace.h"

static bool keep_waiting(void *context, const char *file, int line) {
    (void)context, (void)file, (void)line;
    return !interrupt_requested();
}

static void run_flat_out(const Options *options, Session *session) {
    while (session->sim->world.tick < options->ticks && !interrupt_requested())
        session_step(session);
}

static void run_in_real_time(Session *session) {
    const double longest_nap = 0.005; /* bounds how long a save goes unseen */
    const World *world = &session->sim->world;
    Pace pace = {0};
    for (double last = clock_now(); !interrupt_requested();) {
        session_poll(session);
        double now = clock_now();
        for (int ticks = pace_advance(&pace, now - last, world->hz); ticks > 0 && !interrupt_requested(); ticks--)
            session_step(session);
        last = now;
        log_flush(session->sim->log);
        clock_sleep(fmin(longest_nap, (1 - pace.owed) / world->hz - (clock_now() - now)));
    }
}

Outcome headless_run(const Options *options, Session *session) {
    session->sim->patience = (Patience){.wait = keep_waiting};
    if (options->ticks >= 0)
        run_flat_out(options, session);
    else
        run_in_real_time(session);
    return OUTCOME_SUCCESS;
}
