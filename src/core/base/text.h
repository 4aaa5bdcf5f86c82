/* A string builder. Zero-initialise one. Running out of memory sets `failed` and drops later additions, so
   a caller checks once, at the end. */
#pragma once

#include "core/base/error.h"

#include <stdarg.h>
#include <stddef.h>

typedef struct Text {
    char *bytes; /* NUL-terminated, or NULL while nothing was added */
    size_t length, capacity;
    bool failed;
} Text;

void text_add_bytes(Text *text, const char *bytes, size_t length);
void text_add(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_add_list(Text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
/* With LF in place of each CR LF. */
void text_add_with_lf(Text *text, const char *bytes, size_t length);
/* With the fewest digits that read back exactly. It must be finite. */
void text_add_number(Text *text, double number);
/* Never NULL. */
const char *text_get(const Text *text);
void text_clear(Text *text);
void text_free(Text *text);

bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);
/* Copies the `accepted` bytes at *cursor, as many as fit, and moves past them. False if there are none. This
   is sscanf's %[...], which in MinGW allocates, and crashes when that fails. */
bool text_take(const char **cursor, const char *accepted, char *taken, size_t size);
/* What to put on each side of a word that a user is to type into a shell: a quote if it has a space. */
const char *text_quote_for(const char *word);
/* In any case of the letters A to Z. */
bool text_contains_folded(const char *text, const char *part);
/* The number, from 1, of the line that `place` is on. Lines end with LF, CR LF or CR, as in Lua. */
int text_line_at(const char *source, const char *place);
/* Copies line `line` (from 1) of `source` without its line ending; empty when there is no such line. */
void text_copy_line(const char *source, int line, char *out, size_t size);
/* Reads all of `text` as one finite decimal number. */
bool text_to_number(const char *text, double *number);
/* Whether Lua would take it as a variable's name. */
bool text_is_name(const char *bytes, size_t length);
