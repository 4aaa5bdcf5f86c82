#include "sim/sim_assets.h"

static void load_sounds(Sim *sim, const BlueprintList *list) {
    for (int i = 0; i < list->count; i++) {
        for (int audio = 0; audio < list->at[i]->audios.count; audio++) {
            if (!sound_cache_get(&sim->sounds, list->at[i]->audios.at[audio].path))
                log_no_memory(sim->log);
        }
    }
}

void sim_assets_load(Sim *sim) {
    load_sounds(sim, &sim->world.scene->items);
    load_sounds(sim, &sim->world.scene->templates);
}

void sim_assets_reload(Sim *sim, const char *path) {
    sound_cache_reload(&sim->sounds, path);
    if (model_cache_reload(&sim->models, path))
        sim_rebuild_scene(sim);
}
