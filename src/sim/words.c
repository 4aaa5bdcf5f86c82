#include "sim/words.h"

#include "base/utf8.h"

#include <string.h>

/* The length of the space at `cursor`, or 0. */
static size_t space_length(const char *cursor, const char *end) {
    const char *next = cursor;
    uint32_t code = utf8_next(&next, end);
    bool is_space = code <= ' ' || code == 0xA0 || code == 0x3000 || code == 0x202F || code == 0xFEFF ||
                    (code >= 0x2000 && code <= 0x200B);
    return is_space ? (size_t)(next - cursor) : 0;
}

bool words_split(Words *words, const char *line, size_t length, Error *error) {
    const char *end = line + length;
    size_t used = 0;
    for (words->count = 0; line < end && *line != '#';) {
        if (space_length(line, end) > 0) {
            line += space_length(line, end);
            continue;
        }
        bool quoted = *line == '"';
        const char *start = line + quoted;
        line = quoted ? memchr(start, '"', (size_t)(end - start)) : start;
        if (!line)
            return error_set(error, "a quote is opened and never closed");
        while (!quoted && line < end && space_length(line, end) == 0)
            line++;
        size_t size = (size_t)(line - start);
        if (words->count == WORDS_MOST || used + size >= WORDS_LONGEST_LINE)
            return error_set(error, "this line is too long for one event");
        words->at[words->count++] = memcpy(words->storage + used, start, size);
        used += size;
        words->storage[used++] = '\0';
        line += quoted;
    }
    return true;
}
