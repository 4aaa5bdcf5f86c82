/* A world, its scripts, and the fixed tick that moves them. It reads no clock and watches no file, so the
   same scene, seed and events give the same run. A script's mistake never fails a call here: it goes to the
   Log. */
#pragma once

#include "base/log.h"
#include "script/quota.h"
#include "script/sources.h"
#include "sim/event.h"
#include "world/world.h"

typedef struct SimOptions {
    const char *path;    /* a scene, or one item script; the strings must outlive the Sim */
    const char *library; /* the folder of shipped modules, or NULL */
    double hz;           /* 0 for the scene's */
    uint64_t seed;
    Quotas quotas;
} SimOptions;

/* Called about every 30 ms while one script call drags on, with the place it has reached. It may read the
   world and push events, and must not change the Sim in any other way. Returning false stops the script. */
typedef struct SimPatience {
    bool (*wait)(void *context, const char *file, int line);
    void *context;
} SimPatience;

typedef struct Sim {
    SimOptions options;
    Log *log;
    World world;
    Sources sources;
    struct Vm *vm;
    EventList pending;
    SimPatience patience; /* may be set at any time */
} Sim;

/* The defaults for `path`. */
SimOptions sim_options(const char *path);
/* NULL, with the reason in the log, when the scene cannot be loaded. A broken script only suspends its items.
 */
Sim *sim_create(const SimOptions *options, Log *log);
void sim_destroy(Sim *sim);

/* Queues an event for the start of the next tick. The caller keeps its strings. */
void sim_push(Sim *sim, Event event);
void sim_step(Sim *sim);

/* The rest is for between ticks. */

/* Starts again from the scene with the current code. Overrides and the tick count are kept. */
void sim_reset(Sim *sim);
/* Overrides a property, given as ITEM.PROPERTY and text. */
bool sim_set(Sim *sim, const char *target, const char *text, Error *error);

typedef struct Save {
    Str *path;
    Str *text;
} Save;

/* Takes the new text of scripts, modules or the scene, all or nothing: when any of it fails to load, the
   world and the old code are as they were. Files that the world does not use are ignored. */
bool sim_reload(Sim *sim, const Save *saves, int count);
