/* Holds a script's JavaScript to its Lua. The Lua runs in its scene, with a CallLog. Node.js replays that log
   to the JavaScript, on the mock of cluster's API in assets/verify, and compares what each wrote. */
#pragma once

#include "tools/session/session.h"

enum { VERIFY_DEFAULT_TICKS = 600 };

typedef struct VerifyOptions {
    SessionOptions session; /* the scene, or the script alone */
    const char *script;
    const char *item; /* the name of one item or template, or NULL for all that have the script */
    const char *port; /* a JavaScript file, or NULL to export the script for each of its items */
    int64_t ticks;    /* -1 for all of a recording, or else the default */
} VerifyOptions;

/* Writes the verdict and any problem to `stream`. Success only if something was compared, and all agreed. */
Outcome verify_script(const VerifyOptions *options, FILE *stream);
