#include "engine/script/limits.h"

#include "core/base/suggest.h"
#include "core/base/text.h"

#include <string.h>

/* An unoptimised or instrumented host runs the same work this much slower. */
#if defined(ITEMLAB_SANITIZE) || !defined(__OPTIMIZE__)
#define BUILD_SLOWDOWN 10
#else
#define BUILD_SLOWDOWN 1
#endif

static const struct {
    const char *name, *unit, *meaning;
    double default_value, most;
} LIMITS[LIMIT_COUNT] = {
    [LIMIT_CALL_SECONDS] = {"time", " s", "processor time for one callback", 3 * BUILD_SLOWDOWN, 1e6},
    [LIMIT_ITEM_MEMORY] = {"memory", " MB", "Lua memory for one item", 256, 1e6},
    [LIMIT_WORLD_MEMORY] = {"total-memory", " MB", "Lua memory for all items", 2048, 1e6},
    [LIMIT_STATE_MEMORY] = {"state", " MB", "one item's state", 64, 1e4},
    [LIMIT_STATE_DEPTH] = {"depth", "", "tables inside tables, in state", 64, 190},
    [LIMIT_LOG_LINES] = {"log-lines", "", "lines that one item logs in a tick", 10000, 1e9},
    [LIMIT_LOG_MEMORY] = {"log-size", " MB", "text that one item logs in a tick", 1, 1e4},
    [LIMIT_SPAWNS] = {"spawns", "", "items that one item creates in a tick", 20000, 1e7},
    [LIMIT_MESSAGES] = {"messages", "", "messages and timers that one item has on the way", 100000, 1e8},
    [LIMIT_STROKES] = {"drawing", "", "lines and shapes that one item draws in a tick", 50000, 1e7},
    [LIMIT_ITEMS] = {"items", "", "items in the world", 100000, 1e7},
    [LIMIT_HISTORY] = {"history", " MB", "snapshots for rewinding", 256, 1e6},
    [LIMIT_PARTICLES] = {"particles", "", "particles, links and drawn corners in the world", 2e6, 2e7},
    [LIMIT_FILE_SIZE] = {"file-size", " MB", "a script, scene or input file", 32, 2000},
};

Limits limits_default(void) {
    Limits limits;
    for (int i = 0; i < LIMIT_COUNT; i++)
        limits.of[i] = LIMITS[i].default_value;
    return limits;
}

bool limits_set(Limits *limits, const char *setting, Error *error) {
    const char *equals = strchr(setting, '=');
    if (!equals)
        return error_set(error, "a limit is set as NAME=VALUE, not '%s'", setting);
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)(equals - setting), setting);
    Suggestion suggestion = suggest_start(name);
    for (int i = 0; i < LIMIT_COUNT; i++) {
        suggest_offer(&suggestion, LIMITS[i].name);
        if (strcmp(name, LIMITS[i].name) != 0)
            continue;
        double value = 0;
        if (!text_to_number(equals + 1, &value) || value <= 0 || value > LIMITS[i].most)
            return error_set(error, "the limit '%s' must be a number above 0 and at most %.0f, not '%s'",
                             name, LIMITS[i].most, equals + 1);
        limits->of[i] = value;
        return true;
    }
    return error_set(error, "there is no limit '%s'%s", name, suggest_hint(&suggestion));
}

void limits_write_help(FILE *stream) {
    for (int i = 0; i < LIMIT_COUNT; i++)
        fprintf(stream, "  %-25s%s (%.12g%s)\n", LIMITS[i].name, LIMITS[i].meaning, LIMITS[i].default_value,
                LIMITS[i].unit);
}

LimitHint limit_hint(const Limits *limits, Limit limit) {
    LimitHint hint;
    snprintf(hint.text, sizeof hint.text, "the limit is %.12g%s; --limit %s=N changes it", limits->of[limit],
             LIMITS[limit].unit, LIMITS[limit].name);
    return hint;
}

const char *limit_name(Limit limit) {
    return LIMITS[limit].name;
}

const char *item_kind_name(ItemKind kind) {
    static const char *const NAMES[] = {NULL, "craft", "world"};
    return NAMES[kind];
}

bool item_kind_read(const char *name, ItemKind *kind, Error *error) {
    *kind = strcmp(name, "craft") == 0 ? ITEM_KIND_CRAFT : ITEM_KIND_WORLD;
    return strcmp(name, item_kind_name(*kind)) == 0 ||
           error_set(error, "the kind of item is craft or world, not '%s'", name);
}
