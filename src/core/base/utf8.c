#include "core/base/utf8.h"

#include "core/base/text.h"

#include <assert.h>
#include <string.h>
#include <utf8proc.h>

uint32_t utf8_next(const char **cursor, const char *end) {
    assert(*cursor < end);
    int32_t code = 0;
    utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)*cursor, end - *cursor, &code);
    *cursor += length > 0 ? length : 1;
    return length > 0 ? (uint32_t)code : UTF8_INVALID;
}

/* Marks do, and so do the vowels and last consonants of a Korean syllable. */
static bool joins_previous(uint32_t character) {
    const utf8proc_property_t *property = utf8proc_get_property((int32_t)character);
    return (property->category >= UTF8PROC_CATEGORY_MN && property->category <= UTF8PROC_CATEGORY_ME) ||
           property->boundclass == UTF8PROC_BOUNDCLASS_V || property->boundclass == UTF8PROC_BOUNDCLASS_T;
}

int utf8_next_cluster(const char **cursor, const char *end, uint32_t characters[UTF8_LONGEST_CLUSTER]) {
    enum { MOST_PARTS = 4 }; /* that one character decomposes into */
    const char *start = *cursor;
    characters[0] = utf8_next(cursor, end);
    if (characters[0] == UTF8_INVALID) {
        characters[0] = 0xFFFD;
        return 1;
    }
    int count = 1;
    for (const char *next = *cursor; count < UTF8_LONGEST_CLUSTER && next < end && (uint8_t)*next >= 0x80 &&
                                     joins_previous(utf8_next(&next, end));
         count++)
        *cursor = next;
    if (count == 1 && characters[0] < 0x80)
        return 1;
    int32_t parts[MOST_PARTS * UTF8_LONGEST_CLUSTER];
    utf8proc_option_t options = UTF8PROC_STABLE | UTF8PROC_COMPOSE;
    utf8proc_ssize_t length = utf8proc_decompose((const uint8_t *)start, *cursor - start, parts,
                                                 sizeof parts / sizeof *parts, options);
    assert(length > 0 && length <= (int)(sizeof parts / sizeof *parts));
    length = utf8proc_normalize_utf32(parts, length, options);
    for (count = 0; count < length && count < UTF8_LONGEST_CLUSTER; count++)
        characters[count] = (uint32_t)parts[count];
    return count;
}

Utf8Character utf8_character(uint32_t character) {
    Utf8Character encoded = {0};
    utf8proc_encode_char((int32_t)character, (uint8_t *)encoded.bytes);
    return encoded;
}

size_t utf8_valid_length(const char *bytes, size_t length) {
    for (const char *cursor = bytes; cursor < bytes + length;) {
        const char *start = cursor;
        if (utf8_next(&cursor, bytes + length) == UTF8_INVALID)
            return (size_t)(start - bytes);
    }
    return length;
}

void utf8_drop_partial_tail(char *text) {
    size_t length = strlen(text);
    for (size_t back = 1; back <= 3 && back <= length; back++) {
        /* The length of the character that starts with this byte; 0 for a byte that starts none. */
        size_t needed = (size_t)utf8proc_utf8class[(uint8_t)text[length - back]];
        if (needed > back)
            text[length - back] = '\0';
        if (needed > 0)
            return;
    }
}

bool utf8_equal_folded(const char *a, const char *b) {
    enum { LONGEST = 512 };
    const utf8proc_option_t options = UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD;
    int32_t first[LONGEST], second[LONGEST];
    utf8proc_ssize_t length = utf8proc_decompose((const uint8_t *)a, 0, first, LONGEST, options);
    return length >= 0 && length <= LONGEST &&
           length == utf8proc_decompose((const uint8_t *)b, 0, second, LONGEST, options) &&
           memcmp(first, second, (size_t)length * sizeof *first) == 0;
}

size_t utf8_bom_length(const char *text) {
    return text_starts_with(text, "\xEF\xBB\xBF") ? 3 : 0;
}

bool utf8_check_file(const char *path, const Str *text, Error *error) {
    if (text_starts_with(text->bytes, "\033Lua") || text_starts_with(text->bytes, "\033LJ"))
        return error_at(error, path, 0, "this is compiled Lua bytecode, not text; use the source file");
    size_t valid = utf8_valid_length(text->bytes, strlen(text->bytes));
    if (valid == text->length)
        return true;
    const char *bad = text->bytes + valid;
    return error_at(error, path, text_line_at(text->bytes, bad), "%s not UTF-8 text; save the file as UTF-8",
                    *bad ? "this line is" : "this holds a NUL byte, so it is");
}
