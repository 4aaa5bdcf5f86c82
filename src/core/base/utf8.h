/* UTF-8, which is the encoding of every string in the program. utf8proc does the decoding. */
#pragma once

#include "core/base/error.h"
#include "core/base/str.h"

#include <stdint.h>

enum { UTF8_INVALID = 0xFFFFFFF, UTF8_LONGEST_CLUSTER = 16 };

typedef struct Utf8Character {
    char bytes[5];
} Utf8Character;

/* Decodes the character at *cursor (which must be before `end`) and moves past it. A malformed byte gives
   UTF8_INVALID and is skipped alone. */
uint32_t utf8_next(const char **cursor, const char *end);
/* The same for a character and the marks that combine with it, in their composed form (NFC). Returns how many
   characters that leaves, which is at least one. A malformed byte gives U+FFFD. */
int utf8_next_cluster(const char **cursor, const char *end, uint32_t characters[UTF8_LONGEST_CLUSTER]);
Utf8Character utf8_character(uint32_t character);
/* The length of the longest well-formed prefix. */
size_t utf8_valid_length(const char *bytes, size_t length);
/* Removes the half character that may be left when a string is cut to fit a buffer. */
void utf8_drop_partial_tail(char *text);
/* Whether two file names differ only in letter case, or in how their accents are composed. */
bool utf8_equal_folded(const char *a, const char *b);
/* 3 when the text starts with a byte-order mark, else 0. */
size_t utf8_bom_length(const char *text);
/* The check that a user's text file passes first. It fails at the first line that is not UTF-8 text. */
bool utf8_check_file(const char *path, const Str *text, Error *error);
