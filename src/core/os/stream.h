/* What standard C cannot do with a stream: tell a terminal, silence stderr, and write to memory. */
#pragma once

#include "core/os/path.h"

#include <stdbool.h>
#include <stdio.h>

/* Leads to whatever standard output is. */
Path stream_output_path(void);
bool stream_is_terminal(FILE *stream);

/* Discards what anyone writes to stderr, until the result is given to stream_restore_stderr. */
int stream_silence_stderr(void);
void stream_restore_stderr(int saved);

/* Collects what is written to `stream`. It must not move while it is open. */
typedef struct MemoryStream {
    FILE *stream;
    char *bytes; /* with `length`, true as of the last memory_stream_flush */
    size_t length;
} MemoryStream;

/* Gives its `stream`, or NULL when out of memory. */
FILE *memory_stream_open(MemoryStream *memory);
/* False if some of it was lost. */
bool memory_stream_flush(MemoryStream *memory);
/* Harmless on one that is all zero. */
void memory_stream_close(MemoryStream *memory);
