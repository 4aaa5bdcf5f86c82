#include "tools/export/verify.h"

#include "core/os/data.h"
#include "core/os/process.h"
#include "engine/script/call_log.h"
#include "engine/world/json.h"
#include "tools/export/export.h"

#include <errno.h>

enum { LARGEST_PORT = 1 << 24 };

typedef struct Verification {
    const VerifyOptions *options;
    FILE *stream;
    Session session;
    CallLog calls;
    Str *port;
    int exported_count; /* of calls.items */
    Process *node;
    bool has_failed; /* on this side, and the stream says why */
} Verification;

static bool fail(Verification *run, const char *reason) {
    fprintf(run->stream, "itemlab: %s\n", reason);
    run->has_failed = true;
    return false;
}

/* The replay gives each item that loads the next code that was sent, or else the last. */
static bool send_code(Verification *run, const char *code, size_t length) {
    Text line = {0};
    Str *string = str_new(code, length);
    text_add(&line, "[\"code\",");
    bool is_text = string && json_text_write(&line, (Value){VALUE_STRING, .string = string}, "");
    text_add(&line, "]\n");
    bool sent = !string || line.failed ? fail(run, "out of memory")
                : !is_text             ? fail(run, "the JavaScript is not UTF-8 text")
                                       : process_write(run->node, line.bytes, line.length);
    str_release(string);
    text_free(&line);
    return sent;
}

/* Each item gets its own export, as the scene may give each its own properties. */
static bool export_new_items(Verification *run) {
    bool sent = true;
    while (sent && !run->port && run->exported_count < run->calls.item_count) {
        const Item *item = world_item(&run->session.sim->world, run->calls.items[run->exported_count++]);
        if (!item) { /* it did not outlast its first tick */
            sent = send_code(run, "", 0);
            continue;
        }
        Export export = {0};
        if (export_item(&export, run->session.sim, item)) {
            sent = send_code(run, text_get(&export.code), export.code.length);
        } else {
            export_write_problems(&export, run->stream);
            sent = fail(run, "the script was not exported, so nothing was verified");
        }
        export_free(&export);
    }
    return sent;
}

/* False when there is no use in going on. Node.js stops reading once the two have parted. */
static bool send_calls(Verification *run) {
    Text *lines = &run->calls.lines;
    if (run->session.sim->log->error_count > 0)
        return fail(run, "the Lua run failed, so nothing was verified");
    if (lines->failed)
        return fail(run, "out of memory");
    bool sent = export_new_items(run) && process_write(run->node, lines->bytes, lines->length);
    text_clear(lines);
    return sent;
}

static void play(Verification *run) {
    Session *session = &run->session;
    int64_t ticks = run->options->ticks;
    if (ticks < 0)
        ticks = session->recording ? session->timeline.recorded_steps : VERIFY_DEFAULT_TICKS;
    if (run->port && !send_code(run, run->port->bytes, run->port->length))
        return;
    while (send_calls(run) && session->timeline.steps < ticks)
        session_step(session);
    if (!run->has_failed && run->calls.item_count == 0) {
        fprintf(run->stream, "itemlab: no item ran %s in %lld ticks of %s, so nothing was verified\n",
                run->options->script, (long long)ticks, session->sim->options.path);
        run->has_failed = true;
    }
}

static bool replay(Verification *run) {
    Path program = data_path("assets/verify/replay.js");
    const char *name = run->options->port ? run->options->port : "the export";
    run->node = process_start((const char *const[]){"node", program.text, run->options->script, name, NULL});
    if (!run->node && errno == ENOENT)
        return fail(run,
                    "--verify runs the JavaScript in Node.js, but there is no `node` on the PATH. Install "
                    "it (on Debian: sudo apt install nodejs; on Windows: winget install OpenJS.NodeJS)");
    if (!run->node) {
        fprintf(run->stream, "itemlab: Node.js (`node`) cannot be started: %s\n", error_reason(errno));
        return false;
    }
    play(run);
    Text printed = {0};
    int status = process_finish(run->node, &printed);
    if (!run->has_failed) {
        fputs(text_get(&printed), run->stream);
        if (printed.length == 0)
            fail(run, "Node.js ended with no verdict");
        else if (run->calls.has_more_items)
            fprintf(run->stream, "Only the first %d items with this script were followed.\n",
                    CALL_LOG_MOST_ITEMS);
    }
    text_free(&printed);
    return status == 0 && !run->has_failed;
}

Outcome verify_script(const VerifyOptions *options, FILE *stream) {
    Verification run = {
        .options = options, .stream = stream, .calls = {.script = options->script, .name = options->item}};
    Error error;
    if (options->port) {
        run.port = file_read(options->port, LARGEST_PORT, &error);
        if (!run.port) {
            log_write_error(stream, &error);
            return OUTCOME_WRONG_CALL;
        }
    }
    SessionOptions session = options->session;
    session.sim.call_log = &run.calls;
    session.workbench = session.watch = false;
    Log log = {.err = stream};
    Outcome outcome = session_open(&run.session, &session, &log);
    if (outcome == OUTCOME_SUCCESS) {
        bool agrees = replay(&run);
        outcome = session_close(&run.session);
        outcome = agrees ? outcome : OUTCOME_FAULT;
    }
    log_flush(&log);
    log_free(&log);
    text_free(&run.calls.lines);
    str_release(run.port);
    return outcome;
}
