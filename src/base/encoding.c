#include "base/encoding.h"

#include "base/utf8.h"

#include <string.h>

bool encoding_check(const char *path, const Str *text, Error *error) {
    size_t valid = utf8_valid_length(text->bytes, strlen(text->bytes));
    if (valid == text->length)
        return true;
    int line = 1;
    for (size_t i = 0; i < valid; i++)
        line += text->bytes[i] == '\n';
    return error_at(error, path, line, "this is not UTF-8 text; save the file as UTF-8");
}
