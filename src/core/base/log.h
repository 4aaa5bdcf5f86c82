/* The output of a run: the lines that scripts print, and the current errors and warnings.
   Both are written to their streams as they come and kept for the window. Zero-initialise a Log and set the
   streams; a NULL stream is silent. */
#pragma once

#include "core/base/array.h"
#include "core/base/error.h"
#include "core/base/str.h"
#include "core/base/text.h"

#include <stdint.h>
#include <stdio.h>

typedef enum Severity { SEVERITY_ERROR, SEVERITY_WARNING } Severity;

typedef struct Problem {
    Severity severity;
    Error error;
    char owner[1024];      /* the file whose next save clears this problem; the blamed file when empty */
    char item[128];        /* the first item that it happened to, if any */
    char consequence[96];  /* such as "the old code keeps running" */
    char source_line[256]; /* the text of the blamed line, if known */
    int source_mark;       /* 1 + the offset in it of the blamed character; 0 for none */
    char traceback[2048];  /* one frame a line, if any */
    bool is_review;        /* found by reading the file, not by running it */
    bool is_on_trial;      /* it comes from the code that a reload is trying, so log_clear leaves it */
    int topic;             /* lets whoever logged it find it again; 0 for none */
    int count;             /* how often it happened */
    int64_t tick;          /* Log.tick when it first happened */
    int64_t number;        /* Log.problem_count as it stood then */
    int count_shown;       /* how many of those the stream has been told */
} Problem;

typedef ARRAY(Problem) Problems;

typedef struct LogLine {
    Str *item, *text;
} LogLine;

/* Told of every line, even when more come at once than the ring holds. */
typedef struct LogListener {
    void (*printed)(void *context, const LogLine *line);
    void *context;
} LogListener;

enum { LOG_LINES_KEPT = 1000, LOG_PROBLEMS_KEPT = 200 };

typedef struct Log {
    FILE *out, *err;
    Text *collected; /* if not NULL, it takes the place of `err` */
    LogListener listener;
    LogLine lines[LOG_LINES_KEPT]; /* a ring: line n is at n % LOG_LINES_KEPT */
    int64_t line_count;            /* since the start */
    Problems problems;             /* oldest first */
    int64_t problem_count;         /* since the start, without repeats at later ticks */
    int error_count;               /* since the start; decides the exit status */
    char notice[256];              /* the latest piece of good news, such as a reload */
    int notice_count;
    int64_t tick; /* of the run, so that a rewind can tell which problems are yet to happen */
    bool has_status;
    uint64_t placeholders_noted; /* a hash of the placeholders that it was last told of */
} Log;

void log_free(Log *log);
/* Writes "[item] text". */
void log_print(Log *log, Str *item, const char *text, size_t length);
/* Writes to `err` just what it is given. */
void log_write(Log *log, const char *format, ...) PRINTF_LIKE(2, 3);
/* Keeps a line at the foot of a terminal until anything else is written; NULL takes it away. */
void log_status(Log *log, const char *text);
void log_notice(Log *log, const char *format, ...) PRINTF_LIKE(2, 3);

/* A problem with the place and message of a current one only raises that one's count. */
void log_problem(Log *log, const Problem *problem);
void log_error(Log *log, const Error *error);
void log_warning(Log *log, const Error *error);
void log_no_memory(Log *log);
/* Forgets the problems that `file` owns or is blamed for; all of them when it is NULL, and those of no file,
 * such as a lack of memory, when it is "". */
void log_clear(Log *log, const char *file);
/* Forgets the one at that place in Log.problems. */
void log_remove(Log *log, int index);
/* Writes the counts of problems that repeated since the last call, and flushes the streams. */
void log_flush(Log *log);
/* Call it straight after writing to `out`, as the functions above do. If that failed, it logs an error and
   sets `out` to NULL. */
void log_check_output(Log *log);
/* Writes "file:line: message" and a newline. */
void log_write_error(FILE *stream, const Error *error);
