#include "core/base/log.h"

#include <errno.h>
#include <stdarg.h>

void log_free(Log *log) {
    for (int i = 0; i < LOG_LINES_KEPT; i++) {
        str_release(log->lines[i].item);
        str_release(log->lines[i].text);
    }
    array_free(&log->problems);
    *log = (Log){0};
}

void log_write(Log *log, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (log->collected)
        text_add_list(log->collected, format, arguments);
    else if (log->err)
        vfprintf(log->err, format, arguments);
    va_end(arguments);
}

void log_status(Log *log, const char *text) {
    if (log->err && (text || log->has_status))
        fprintf(log->err, "\r\033[K%s", text ? text : "");
    log->has_status = text != NULL;
}

void log_check_output(Log *log) {
    if (!log->out || !ferror(log->out))
        return;
    log->out = NULL;
    Error error;
    error_at(&error, "standard output", 0, "cannot write it: %s", error_reason(errno));
    log_error(log, &error);
}

static void flush_output(Log *log) {
    if (log->out)
        fflush(log->out);
    log_check_output(log);
}

void log_print(Log *log, Str *item, const char *text, size_t length) {
    log_status(log, NULL);
    if (log->out) {
        fprintf(log->out, "[%s] ", str_text(item));
        fwrite(text, 1, length, log->out);
        fputc('\n', log->out);
        log_check_output(log);
    }
    LogLine *line = &log->lines[log->line_count++ % LOG_LINES_KEPT];
    str_release(line->item);
    str_release(line->text);
    *line = (LogLine){.item = str_retain(item), .text = str_new(text, length)};
    if (log->listener.printed)
        log->listener.printed(log->listener.context, line);
}

void log_notice(Log *log, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(log->notice, sizeof log->notice, format, arguments);
    va_end(arguments);
    log->notice_count++;
    log_status(log, NULL);
    log_write(log, "itemlab: %s\n", log->notice);
}

static void write_place(Log *log, const Error *error) {
    log_write(log, "%s", error->file[0] ? error->file : "itemlab");
    if (error->line > 0)
        log_write(log, ":%d", error->line);
    log_write(log, ": ");
}

void log_write_error(FILE *stream, const Error *error) {
    Log log = {.err = stream};
    write_place(&log, error);
    log_write(&log, "%s\n", error->message);
}

static void write_problem(Log *log, const Problem *problem) {
    write_place(log, &problem->error);
    log_write(log, "%s%s\n", problem->severity == SEVERITY_WARNING ? "warning: " : "",
              problem->error.message);
    if (problem->source_line[0])
        log_write(log, "  %d | %s\n", problem->error.line, problem->source_line);
    if (problem->traceback[0])
        log_write(log, "  stack traceback:\n");
    for (const char *frame = problem->traceback; *frame;) {
        int length = (int)strcspn(frame, "\n");
        log_write(log, "    %.*s\n", length, frame);
        frame += frame[length] ? length + 1 : length;
    }
    if (problem->consequence[0])
        log_write(log, "  %s%s%s\n", problem->item, problem->item[0] ? ": " : "", problem->consequence);
}

static bool is_repeat(const Problem *a, const Problem *b) {
    return a->error.line == b->error.line && strcmp(a->error.file, b->error.file) == 0 &&
           strcmp(a->error.message, b->error.message) == 0;
}

void log_problem(Log *log, const Problem *problem) {
    if (problem->severity == SEVERITY_ERROR)
        log->error_count++;
    for (int i = 0; i < log->problems.count; i++) {
        if (is_repeat(&log->problems.at[i], problem)) {
            log->problems.at[i].count++;
            if (log->problems.at[i].tick == log->tick) /* as when that tick runs again after a rewind */
                log->problems.at[i].number = ++log->problem_count;
            return;
        }
    }
    flush_output(log); /* so that what was printed before the problem appears before it */
    log_status(log, NULL);
    write_problem(log, problem);
    if (log->problems.count == LOG_PROBLEMS_KEPT)
        array_remove(&log->problems, LOG_PROBLEMS_KEPT / 2); /* the first and the latest tell the most */
    if (array_push(&log->problems, *problem)) {
        Problem *kept = &log->problems.at[log->problems.count - 1];
        kept->tick = log->tick;
        kept->number = ++log->problem_count;
        kept->count = kept->count_shown = 1;
    }
}

void log_error(Log *log, const Error *error) {
    log_problem(log, &(Problem){.severity = SEVERITY_ERROR, .error = *error});
}

void log_warning(Log *log, const Error *error) {
    log_problem(log, &(Problem){.severity = SEVERITY_WARNING, .error = *error});
}

static void write_count(Log *log, Problem *problem) {
    if (problem->count > problem->count_shown && problem->severity == SEVERITY_ERROR) {
        log_write(log, "  the error at ");
        write_place(log, &problem->error);
        log_write(log, "%d times\n", problem->count);
    }
    problem->count_shown = problem->count;
}

void log_remove(Log *log, int index) {
    write_count(log, &log->problems.at[index]);
    array_remove(&log->problems, index);
}

void log_clear(Log *log, const char *file) {
    for (int i = log->problems.count - 1; i >= 0; i--) {
        Problem *problem = &log->problems.at[i];
        const char *owner = problem->owner[0] ? problem->owner : problem->error.file;
        if (problem->is_on_trial)
            continue;
        if (!file || strcmp(owner, file) == 0 || (*file && strcmp(problem->error.file, file) == 0)) {
            log_remove(log, i);
        }
    }
}

void log_flush(Log *log) {
    for (int i = 0; i < log->problems.count; i++)
        write_count(log, &log->problems.at[i]);
    flush_output(log);
}

void log_no_memory(Log *log) {
    Error error;
    error_no_memory(&error);
    log_error(log, &error);
}
