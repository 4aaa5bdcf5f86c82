/* An expected failure. A function that can fail returns false (or NULL) and fills the caller's Error. */
#pragma once

#include <stdbool.h>

#define PRINTF_LIKE(format_index, first) __attribute__((format(__printf__, format_index, first)))

typedef struct Error {
    char file[1024]; /* empty when no file is to blame */
    int line;        /* 0 when no line is to blame */
    char message[1024];
    int column; /* in characters, from 1; 0 when it is not known */
} Error;

/* The words for an errno value. */
const char *error_reason(int code);

/* These all return false, so that a failure is one statement. */
bool error_set(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);
bool error_at(Error *error, const char *file, int line, const char *format, ...) PRINTF_LIKE(4, 5);
bool error_no_memory(Error *error);
/* Adds "; " and the text to the message. */
void error_add(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);
/* Sets the file and line, and keeps the message. */
bool error_locate(Error *error, const char *file, int line);
