#include "core/base/error.h"

#include "core/base/utf8.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *error_reason(int code) {
    return code == EBUSY ? "another program has it open" : strerror(code);
}

static void write_message(Error *error, const char *format, va_list arguments) {
    vsnprintf(error->message, sizeof error->message, format, arguments);
    utf8_drop_partial_tail(error->message);
}

bool error_set(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_message(error, format, arguments);
    va_end(arguments);
    return error_locate(error, "", 0);
}

bool error_at(Error *error, const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_message(error, format, arguments);
    va_end(arguments);
    return error_locate(error, file, line);
}

bool error_no_memory(Error *error) {
    return error_set(error, "out of memory");
}

void error_add(Error *error, const char *format, ...) {
    char addition[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(addition, sizeof addition, format, arguments);
    va_end(arguments);
    size_t used = strlen(error->message);
    snprintf(error->message + used, sizeof error->message - used, "; %s", addition);
    utf8_drop_partial_tail(error->message);
}

bool error_locate(Error *error, const char *file, int line) {
    snprintf(error->file, sizeof error->file, "%s", file);
    error->line = line;
    error->column = 0;
    return false;
}
