/* Reads a command line by a table of its flags, which also gives the help. A value follows its flag or an
 * "=". */
#pragma once

#include "core/base/array.h"
#include "core/base/error.h"

#include <stdio.h>

typedef ARRAY(const char *) Arguments;

/* With no `value`, a flag sets the bool at `offset` in the command's options. With no `set`, it keeps its
   text there. A table ends with a flag that has no name. */
typedef struct Flag {
    const char *name;
    const char *value; /* what the help calls it */
    bool (*set)(void *options, const char *text, Error *error);
    size_t offset;
    const char *help;
    bool takes_any_text; /* even none, or what looks like the next flag */
} Flag;

/* `argv` ends with NULL. What is not a flag, and all that follows "--", is added to `operands`. */
bool flags_parse(const Flag *flags, char **argv, void *options, Arguments *operands, Error *error);
/* Leaves out those that have no help. Two spaces always precede the help: the man page is split at them. */
void flags_write_help(const Flag *flags, int width, FILE *stream);
