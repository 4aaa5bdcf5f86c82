/* Splits a line of an input file. Any Unicode space parts words, double quotes keep one together, and a word
   that starts with # begins a comment (so that ball#2 is a name). */
#pragma once

#include "base/error.h"

#include <stddef.h>

enum { WORDS_MOST = 32, WORDS_LONGEST_LINE = 1000 };

typedef struct Words {
    char *at[WORDS_MOST];
    int count;
    char storage[WORDS_LONGEST_LINE + WORDS_MOST];
} Words;

/* The line must be UTF-8. */
bool words_split(Words *words, const char *line, size_t length, Error *error);
