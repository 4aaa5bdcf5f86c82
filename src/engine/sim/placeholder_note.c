#include "engine/sim/placeholder_note.h"

#include "core/base/hash.h"
#include "core/base/utf8.h"
#include "engine/scene/placeholders.h"
#include "engine/sim/inspect.h"

static const char OPENING[] = "it runs alone, so it has placeholders for ";

static void warn(Log *log, const ItemDef *def, const Text *names) {
    for (int i = log->problems.count - 1; i >= 0; i--) {
        if (text_starts_with(log->problems.at[i].error.message, OPENING))
            log_remove(log, i);
    }
    char list[400];
    bool is_cut = snprintf(list, sizeof list, "%s", text_get(names)) >= (int)sizeof list;
    utf8_drop_partial_tail(list);
    Error warning;
    error_at(&warning, def->script->bytes, 0, "%s%s%s; a run prints a scene that supplies them", OPENING,
             list, is_cut ? "..." : "");
    log_warning(log, &warning);
}

static void write_scene(Sim *sim, const Item *item) {
    int source = sources_find_exactly(&sim->sources, item->def->script->bytes);
    bool has_ball = source >= 0 && strstr(str_text(sim->sources.at[source].text), "ball");
    Text scene = {0};
    placeholders_write_scene(&scene, item->def, !sim_takes_clicks_alone(sim, item), has_ball);
    if (!scene.failed)
        log_write(sim->log, "-- Save this as %s.scene.lua, beside the script.\n%s", item->name->bytes,
                  scene.bytes);
    text_free(&scene);
}

void placeholder_note_update(Sim *sim) {
    const Item *item = sim->world.items.count > 0 ? sim->world.items.at[0] : NULL;
    if (!item || !item->def->earlier)
        return;
    Text names = {0};
    placeholders_write_names(&names, item->def);
    uint64_t hash = hash_bytes(0, text_get(&names), names.length);
    if (hash != sim->log->placeholders_noted) {
        sim->log->placeholders_noted = hash;
        warn(sim->log, item->def, &names);
        write_scene(sim, item);
    }
    text_free(&names);
}
