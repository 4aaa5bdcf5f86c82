#include "window/workbench/typed_number.h"

#include "core/base/lookalike.h"
#include "core/base/utf8.h"
#include "engine/world/value.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST = 400 }; /* characters: any double fits, written out in full */

static const char DIGITS[] = "0123456789";

/* To ASCII, with no space at the start, after a sign, or twice running. */
static bool fold(const char *text, char *plain, Error *error) {
    size_t length = 0;
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t code = utf8_next(&text, end);
        char character = code < 0x80 ? (char)code : lookalike_of(code).plain;
        if (!character && code != UTF8_INVALID && lookalike_of(code).name)
            continue;
        character = isspace((unsigned char)character) ? ' ' : character;
        if (!character || !strchr("0123456789+-.,eE ", character))
            return error_set(error, "'%s' cannot be part of a number: type it with no unit or formula",
                             utf8_character(code == UTF8_INVALID ? 0xFFFD : code).bytes);
        if (length == LONGEST)
            return error_set(error, "that is too long for a number");
        if (character != ' ' || (length > 0 && !strchr(" +-", plain[length - 1])))
            plain[length++] = character;
    }
    while (length > 0 && strchr(" ,", plain[length - 1]))
        length--;
    plain[length] = '\0';
    return length > 0 || error_set(error, "type a number");
}

/* Whether the mark at `at` stands where one between thousands would. */
static bool parts_thousands(const char *plain, const char *at) {
    const char *digits = plain + strspn(plain, "+-");
    size_t before = strspn(digits, DIGITS);
    return digits + before == at && before >= 1 && before <= 3 && *digits != '0' &&
           strspn(at + 1, DIGITS) == 3;
}

static bool drop_spaces(char *plain, Error *error) {
    char *space = strchr(plain, ' ');
    for (bool fits = space && parts_thousands(plain, space); space; space = strchr(space, ' ')) {
        if (!fits || strspn(space + 1, DIGITS) != 3 || !isdigit((unsigned char)space[-1]))
            return error_set(error, "a space splits this in two: type one number");
        memmove(space, space + 1, strlen(space));
    }
    return true;
}

bool typed_number_read(const char *text, double *number, Error *error) {
    char plain[LONGEST + 1];
    if (!fold(text, plain, error) || !drop_spaces(plain, error))
        return false;
    char *comma = strchr(plain, ',');
    if (comma && (strchr(plain, '.') || strchr(comma + 1, ',')))
        return error_set(error, "type one number, with one point or comma and no mark between thousands");
    if (comma && parts_thousands(plain, comma))
        return error_set(error, "the comma could mark thousands or decimals: type %.*s%s or %.*s.%s",
                         (int)(comma - plain), plain, comma + 1, (int)(comma - plain), plain, comma + 1);
    if (comma)
        *comma = '.';
    if (!text_to_number(plain, number) && !(strpbrk(plain, DIGITS) && isinf(strtod(plain, NULL))))
        return error_set(error, "'%.40s' is not a number, such as 12, -0.5 or 1e-3", plain);
    *number += 0.0; /* turns -0 into 0 */
    return fabs(*number) <= VALUE_LARGEST ||
           error_set(error, "that is too large: numbers run from %g to %g", -VALUE_LARGEST, VALUE_LARGEST);
}
