#include "app/run.h"

#include "core/os/interrupt.h"
#include "core/os/program.h"
#include "engine/assets/video.h"

Outcome run_session(const Options *options, Session *session, FILE *err) {
    Error error;
    if (options->video && !video_check(options->video, &error)) {
        fprintf(err, "itemlab: %s\n", error.message);
        return OUTCOME_WRONG_CALL;
    }
    Log log = {.out = stdout, .err = err};
    interrupt_install();
    Outcome outcome = session_open(session, &options->session, &log);
    if (outcome == OUTCOME_SUCCESS) {
        outcome = options->headless ? headless_run(options, session) : window_run(options, session);
        Outcome closed = session_close(session);
        outcome = outcome == OUTCOME_SUCCESS ? closed : outcome;
    } else {
        program_hold_terminal();
    }
    log_flush(&log);
    if (outcome == OUTCOME_SUCCESS && log.error_count > 0)
        outcome = OUTCOME_FAULT;
    log_free(&log);
    return outcome;
}
