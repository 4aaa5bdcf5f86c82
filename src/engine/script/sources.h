/* The text of each Lua file that a world uses, as last read or saved. */
#pragma once

#include "core/base/array.h"
#include "core/base/error.h"
#include "core/base/index.h"
#include "core/base/log.h"
#include "core/base/str.h"

typedef struct Source {
    Str *path;
    Str *text;        /* the latest; NULL when the file could not be read */
    Str *running;     /* the last text that was accepted, which differs after a broken save */
    Str *first;       /* as it was first read; NULL when it was missing */
    bool waiting;     /* its latest text has not been accepted yet */
    bool on_trial;    /* a reload is trying that text now */
    bool just_saved;  /* by the reload that is under way */
    bool is_awaited;  /* by a suspended item, as of the last sim_mark_awaited */
    bool was_written; /* by itemlab itself, and the watcher has yet to see that */
    bool is_absent;   /* it was missing in a recording, so the disk is not asked */
} Source;

/* When a file whose text is not listed is looked for on disk. A replay limits that. */
typedef enum DiskUse { DISK_ALWAYS, DISK_AS_LAST_RESORT, DISK_NEVER } DiskUse;

/* An index names the same file for as long as the list lives. */
typedef struct Sources {
    Source *at;
    int count, capacity;
    Index by_path, by_file;
    DiskUse disk_use;
} Sources;

/* Indices into Sources. */
typedef ARRAY(int) SourceList;

/* -1 when it is not listed, under this path or another that leads to the same file. */
int sources_find(const Sources *sources, const char *path);
/* The same under this very path alone, which asks nothing of the disk. */
int sources_find_exactly(const Sources *sources, const char *path);
/* In a replay, the recorded file whose path differs from this one only in letter case, whatever is on
   disk now. Otherwise -1. */
int sources_find_respelled(const Sources *sources, const char *path);
/* Lists the file, with no text, unless it is listed under this very path. Gives its index, or -1 when out of
 * memory. */
int sources_add(Sources *sources, const char *path);
/* Lists the file if need be, and reads it unless it has text already. *index is -1 only when out of memory: a
   file that cannot be read is listed too, so that its appearing is noticed. */
bool sources_open(Sources *sources, const char *path, size_t size_limit, int *index, Error *error);
/* Copies the texts that are in use. `copy` must own nothing, and is empty on failure. */
bool sources_copy(Sources *copy, const Sources *sources);
void sources_free(Sources *sources);

/* The text that a load would compile now. */
static inline Str *source_in_use(const Source *source) {
    return source->on_trial || !source->running ? source->text : source->running;
}

/* Fills in the problem's line as a message shows it: without indentation, cut around the column at fault, and
   empty unless it is UTF-8. */
void source_quote_line(const Str *text, Problem *problem);
