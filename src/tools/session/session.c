#include "tools/session/session.h"

#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/os/file.h"
#include "core/os/watcher.h"
#include "engine/sim/inspect.h"
#include "tools/session/formats/input_file.h"
#include "tools/session/formats/measures_file.h"
#include "tools/session/formats/trace.h"
#include "tools/session/profile_table.h"

static bool read_recording(Session *session, const SessionOptions *options, const Str *text, Log *log,
                           Error *error) {
    Recording *recording = session->recording = malloc(sizeof *recording);
    if (!recording)
        return error_no_memory(error);
    SimOptions given = options->sim;
    given.path = options->path_is_default ? NULL : given.path;
    if (!recording_read(recording, options->input, text, &given, log, error))
        return false;
    session->timeline.script = recording->events;
    session->timeline.recorded_steps = recording->steps;
    recording->events = (EventList){0};
    return true;
}

static bool is_blank(const Str *text) {
    size_t bom = utf8_bom_length(text->bytes);
    return bom + strspn(text->bytes + bom, " \t\r\n") == text->length;
}

/* Only its name tells a recording that was lost from scripted input that has no events. */
static bool accept_blank(const char *path, Log *log, Error *error) {
    if (text_contains_folded(path_name(path), ".json") || path_has_ending(path, ".ndjson"))
        return error_at(error, path, 0, "the recording is empty, so there is nothing to replay");
    error_at(error, path, 0, "the file is empty, so it holds neither input nor a recording");
    log_warning(log, error);
    return true;
}

Str *session_read_input(const SessionOptions *options, Error *error) {
    /* A recording grows for as long as it runs, and is no file that people write. */
    const size_t largest_recording = (size_t)2 << 30;
    return recording_is_at(options->input)
               ? file_read(options->input, largest_recording, error)
               : file_read_source(options->input, limit_bytes(&options->sim.limits, LIMIT_FILE_SIZE), error);
}

static bool read_input(Session *session, const SessionOptions *options, Log *log, Error *error) {
    Str *read = options->input_text ? NULL : session_read_input(options, error);
    const Str *text = read ? read : options->input_text;
    Str *path = text ? str_from(options->input) : NULL;
    bool parsed = false;
    if (text && is_blank(text))
        parsed = accept_blank(options->input, log, error);
    else if (text && recording_is_one(text->bytes))
        parsed = read_recording(session, options, text, log, error);
    else if (text)
        parsed =
            path ? input_file_parse(path, text, &session->timeline.script, error) : error_no_memory(error);
    if (!parsed && text && !session->recording && strstr(text->bytes, "\"" RECORDING_MARK "\""))
        error_add(error, "if this is a recording, remove what comes before its first '{'");
    str_release(path);
    str_release(read);
    return parsed;
}

static bool list_files_read(const Session *session, const SessionOptions *options, PathList *files) {
    bool whole =
        sim_list_files(session->sim, files) && (!options->input || path_list_add(files, options->input));
    for (int i = 0; whole && i < options->also_read.count; i++)
        whole = path_list_add(files, options->also_read.at[i]->bytes);
    for (int i = 0; whole && i < session->timeline.script.count; i++) {
        const Event *event = &session->timeline.script.at[i];
        if (event->kind == EVENT_RELOAD)
            whole = path_list_add(files, event->reload.path->bytes) &&
                    (!event->reload.replacement || path_list_add(files, event->reload.replacement->bytes));
    }
    return whole;
}

static bool check_outputs(const Session *session, const SessionOptions *options, const OutputPaths *paths,
                          Error *error) {
    if (!options->trace && !options->plots && !options->record && !options->screenshot && !options->gif &&
        !options->video && !options->measures && !options->tuning)
        return true;
    PathList read = {0};
    bool are_free = list_files_read(session, options, &read)
                        ? output_paths_check(paths, &read, session->sim, error)
                        : error_no_memory(error);
    path_list_free(&read);
    return are_free;
}

/* Standard output has its header already. */
static bool open_csv(Output *output, const char *path, void (*write_header)(FILE *stream), Log *log,
                     Error *error) {
    if (path && strcmp(path, "-") == 0)
        *output = output_standard(log);
    else if (path && output_open(output, path, log, error))
        write_header(output->stream);
    else
        return !path;
    return true;
}

static void write_trace(Session *session) {
    if (session->trace.stream)
        trace_write_tick(session->trace.stream, &session->sim->world);
    output_check(&session->trace);
}

static bool open_outputs(Session *session, const SessionOptions *options, Log *log, Error *error) {
    const OutputPaths paths = {{[OUTPUT_TRACE] = options->trace,
                                [OUTPUT_PLOTS] = options->plots,
                                [OUTPUT_RECORDING] = options->record,
                                [OUTPUT_SCREENSHOT] = options->screenshot,
                                [OUTPUT_GIF] = options->gif,
                                [OUTPUT_VIDEO] = options->video,
                                [OUTPUT_MEASURES] = options->measures,
                                [OUTPUT_TUNING] = options->tuning}};
    bool opened = check_outputs(session, options, &paths, error) &&
                  output_paths_keep_take(&paths, log, error) &&
                  open_csv(&session->trace, options->trace, trace_write_header, log, error) &&
                  open_csv(&session->plots, options->plots, plots_write_header, log, error) &&
                  open_csv(&session->measures, options->measures, measures_file_write_header, log, error) &&
                  (!options->record ||
                   recorder_open(&session->timeline.recorder, options->record, session->sim, error));
    if (opened)
        write_trace(session);
    return opened;
}

/* The files on disk take over once a replay has ended. */
static void follow_replay(Session *session) {
    Sources *sources = &session->sim->sources;
    if (sources->disk_use == DISK_AS_LAST_RESORT) {
        recording_warn_of_unrecorded(session->recording, sources, &session->replayed_sources,
                                     session->sim->log);
        recording_warn_of_physics(session->recording, session->sim->world.scene, session->sim->log);
    }
    if (!timeline_is_replaying(&session->timeline))
        sources->disk_use = DISK_ALWAYS;
}

static bool check_path(const char *path, Error *error) {
    if (file_is_folder(path))
        return error_at(error, path, 0,
                        "this is a folder with no main.scene.lua: name a scene or a script in it");
    return file_exists(path) || error_at(error, path, 0, "there is no such file");
}

static Outcome open_parts(Session *session, const SessionOptions *options, Log *log, Error *error) {
    if ((options->input && !read_input(session, options, log, error)) ||
        (!session->recording && !check_path(options->sim.path, error)))
        return OUTCOME_WRONG_CALL;
    if (options->trace && strcmp(options->trace, "-") == 0)
        trace_write_header(stdout); /* before any script can print */
    else if (options->plots && strcmp(options->plots, "-") == 0)
        plots_write_header(stdout);
    else if (options->measures && strcmp(options->measures, "-") == 0)
        measures_file_write_header(stdout);
    Timeline *timeline = &session->timeline;
    SimOptions chosen = session->recording ? session->recording->options : options->sim;
    chosen.seed += options->seed_offset;
    session->sim = timeline->sim = sim_create(&chosen, log);
    if (!session->sim)
        return OUTCOME_FAULT;
    if (!sim_check_settings(session->sim, error) || !open_outputs(session, options, log, error))
        return OUTCOME_WRONG_CALL;
    if (options->plots || options->workbench)
        sim_keep_plots(session->sim);
    session->profiles = session->sim->profile.wanted = options->profile;
    timeline->compares = options->workbench;
    timeline->history.limit = options->workbench ? limit_bytes(&options->sim.limits, LIMIT_HISTORY) : 0;
    timeline_start(timeline);
    follow_replay(session);
    if (options->watch && !session_start_watching(session)) {
        log_no_memory(log);
        return OUTCOME_FAULT;
    }
    return OUTCOME_SUCCESS;
}

Outcome session_open(Session *session, const SessionOptions *options, Log *log) {
    *session = (Session){.manual_reload = options->manual_reload};
    Error error;
    Outcome outcome = open_parts(session, options, log, &error);
    if (outcome == OUTCOME_WRONG_CALL)
        log_error(log, &error);
    if (outcome != OUTCOME_SUCCESS)
        session_close(session);
    return outcome;
}

Outcome session_close(Session *session) {
    output_close(&session->trace);
    output_close(&session->plots);
    if (session->measures.stream)
        measures_file_write_rows(session->measures.stream, &session->sim->world);
    output_close(&session->measures);
    if (session->profiles && session->sim->log->err)
        profile_table_write(session->sim, session->sim->log->err);
    recorder_close(&session->timeline.recorder, session->sim, session->timeline.steps);
    Outcome outcome = session->sim && session->sim->log->error_count == 0 ? OUTCOME_SUCCESS : OUTCOME_FAULT;
    watcher_destroy(session->watcher);
    timeline_free(&session->timeline);
    sim_destroy(session->sim);
    if (session->recording)
        recording_free(session->recording);
    free(session->recording);
    *session = (Session){0};
    return outcome;
}

void session_step(Session *session) {
    timeline_step(&session->timeline);
    follow_replay(session);
    if (session->plots.stream)
        plots_write_new(&session->sim->plots, session->sim->world.hz, session->plots.stream);
    output_check(&session->plots);
    write_trace(session);
    const Tracer *tracer = session->sim->tracer;
    if (tracer)
        tracer->between_ticks(tracer->context, true);
}
