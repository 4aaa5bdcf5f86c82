#include "core/base/suggest.h"

#include "core/base/text.h"

#include <ctype.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_NAME = 64 };

static int smaller(int a, int b) {
    return a < b ? a : b;
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Edit distance in which case is free and swapping two neighbours is one edit. A cell depends on the two rows
 * above it, so three rows are kept, in a ring. */
static int edit_distance(const char *a, int a_length, const char *b, int b_length) {
    int rows[3][LONGEST_NAME + 1] = {{0}};
    for (int j = 0; j <= b_length; j++)
        rows[0][j] = j;
    for (int i = 1; i <= a_length; i++) {
        int *row = rows[i % 3];
        const int *above = rows[(i + 2) % 3];
        row[0] = i;
        for (int j = 1; j <= b_length; j++) {
            int substitution = same_letter(a[i - 1], b[j - 1]) ? 0 : 1;
            row[j] = smaller(smaller(above[j], row[j - 1]) + 1, above[j - 1] + substitution);
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
                row[j] = smaller(row[j], rows[(i + 1) % 3][j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

Suggestion suggest_start(const char *typed) {
    return (Suggestion){.typed = typed, .distance = INT_MAX};
}

void suggest_offer(Suggestion *suggestion, const char *known) {
    int typed_length = (int)strnlen(suggestion->typed, LONGEST_NAME + 1);
    int known_length = (int)strnlen(known, LONGEST_NAME + 1);
    if (typed_length > LONGEST_NAME || known_length > LONGEST_NAME)
        return;
    int tolerated = (typed_length + 1) / 3;
    int edits = edit_distance(suggestion->typed, typed_length, known, known_length);
    /* A short name turns up inside a long one by chance, so it must be half of what was typed. */
    bool one_holds_the_other =
        smaller(typed_length, known_length) >= 3 && 2 * known_length >= typed_length &&
        (text_contains_folded(known, suggestion->typed) || text_contains_folded(suggestion->typed, known));
    if (edits > tolerated && !one_holds_the_other)
        return;
    /* Ties go by name, so that the hint does not depend on the order of the offers. */
    if (edits < suggestion->distance ||
        (edits == suggestion->distance && strcmp(known, suggestion->best) < 0)) {
        suggestion->best = known;
        suggestion->distance = edits;
    }
}

const char *suggest_hint(Suggestion *suggestion) {
    if (!suggestion->best)
        return "";
    snprintf(suggestion->hint, sizeof suggestion->hint, " (did you mean '%s'?)", suggestion->best);
    return suggestion->hint;
}
