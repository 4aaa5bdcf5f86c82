/* The command line of a run. */
#pragma once

#include "app/flags.h"
#include "core/os/file.h"
#include "tools/session/session.h"

/* Whether pictures show the legend, the log and the panels. By default, all but videos do. */
typedef enum OverlayChoice { OVERLAY_DEFAULT, OVERLAY_ON, OVERLAY_OFF } OverlayChoice;

typedef struct Options {
    SessionOptions session;
    bool headless, colliders, help, version;
    int64_t ticks; /* -1 for no end */
    const char *screenshot, *gif, *video;
    OverlayChoice overlay;
    int width, height;
    bool has_size;             /* --size was given */
    struct Debugger *debugger; /* NULL but under `itemlab debug` */

    /* What the pointers above lead to; an Options must not move. */
    Path path, library;
    Arguments operands, settings;
    ARRAY(Table *) tunings;
} Options;

/* Call options_free whether or not it succeeds. */
bool options_parse(Options *options, char **argv, Error *error);
/* The same by another table of flags. */
bool options_parse_flags(Options *options, const Flag *flags, char **argv, Error *error);
/* One of a run's flags, for such a table. `help` replaces its own, unless that is NULL. */
Flag options_flag(const char *name, const char *help);
/* The file that runs when `path` is named: itself, or a folder's main.scene.lua. */
Path options_scene_at(const char *path);
void options_free(Options *options);
void options_write_help(FILE *stream);
