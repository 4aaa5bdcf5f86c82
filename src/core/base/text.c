#include "core/base/text.h"

#include "core/base/utf8.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool make_room(Text *text, size_t extra) {
    if (text->failed)
        return false;
    if (text->length + extra < text->capacity)
        return true;
    size_t capacity = 2 * text->capacity + extra + 64;
    char *bytes = realloc(text->bytes, capacity);
    if (!bytes) {
        text->failed = true;
        return false;
    }
    text->bytes = bytes;
    text->capacity = capacity;
    return true;
}

void text_add_bytes(Text *text, const char *bytes, size_t length) {
    if (!make_room(text, length))
        return;
    if (length > 0)
        memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
}

void text_add_with_lf(Text *text, const char *bytes, size_t length) {
    size_t start = 0;
    for (size_t i = 0; i + 1 < length; i++) {
        if (bytes[i] == '\r' && bytes[i + 1] == '\n') {
            text_add_bytes(text, bytes + start, i - start);
            start = i + 1;
        }
    }
    text_add_bytes(text, bytes + start, length - start);
}

void text_add_list(Text *text, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (length < 0 || !make_room(text, (size_t)length))
        return;
    vsnprintf(text->bytes + text->length, (size_t)length + 1, format, arguments);
    text->length += (size_t)length;
}

void text_add(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_add_list(text, format, arguments);
    va_end(arguments);
}

void text_add_number(Text *text, double number) {
    /* Any decimal of 15 digits survives a double, and 17 digits tell any two doubles apart. */
    char digits[32];
    for (int precision = 15; precision <= 17; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, number);
        if (strtod(digits, NULL) == number)
            break;
    }
    text_add(text, "%s", digits);
}

const char *text_get(const Text *text) {
    return text->bytes ? text->bytes : "";
}

void text_clear(Text *text) {
    text->length = 0;
    text->failed = false;
    if (text->bytes)
        text->bytes[0] = '\0';
}

void text_free(Text *text) {
    free(text->bytes);
    *text = (Text){0};
}

bool text_starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_take(const char **cursor, const char *accepted, char *taken, size_t size) {
    size_t length = strspn(*cursor, accepted);
    length = length < size ? length : size - 1;
    memcpy(taken, *cursor, length);
    taken[length] = '\0';
    *cursor += length;
    return length > 0;
}

bool text_ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(text + length - suffix_length, suffix) == 0;
}

const char *text_quote_for(const char *word) {
    return strchr(word, ' ') ? "\"" : "";
}

bool text_contains_folded(const char *text, const char *part) {
    size_t length = strlen(part);
    while (*text && strncasecmp(text, part, length) != 0)
        text++;
    return *text || length == 0;
}

int text_line_at(const char *source, const char *place) {
    int line = 1;
    for (; source < place; source++) {
        if (*source == '\n' || (*source == '\r' && source[1] != '\n'))
            line++;
    }
    return line;
}

void text_copy_line(const char *source, int line, char *out, size_t size) {
    for (int i = 1; i < line && *source; i++) {
        source += strcspn(source, "\r\n");
        if (*source)
            source += source[0] == '\r' && source[1] == '\n' ? 2 : 1;
    }
    snprintf(out, size, "%.*s", line > 0 ? (int)strcspn(source, "\r\n") : 0, source);
    utf8_drop_partial_tail(out);
}

bool text_to_number(const char *text, double *number) {
    /* strtod alone would take spaces, hexadecimal, "inf" and "nan". */
    if (*text == '\0' || text[strspn(text, "0123456789+-.eE")] != '\0')
        return false;
    char *end = NULL;
    *number = strtod(text, &end);
    return *end == '\0' && isfinite(*number);
}

bool text_is_name(const char *bytes, size_t length) {
    static const char *const keywords[] = {
        "and", "break", "do",  "else", "elseif", "end",    "false",  "for",  "function", "goto",  "if",
        "in",  "local", "nil", "not",  "or",     "repeat", "return", "then", "true",     "until", "while"};
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)bytes[i];
        if (!isalpha(byte) && byte != '_' && (i == 0 || !isdigit(byte)))
            return false;
    }
    for (size_t i = 0; i < sizeof keywords / sizeof keywords[0]; i++) {
        if (strlen(keywords[i]) == length && memcmp(keywords[i], bytes, length) == 0)
            return false;
    }
    return length > 0;
}
