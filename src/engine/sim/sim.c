#include "engine/sim/sim.h"

#include "core/os/workers.h"
#include "engine/api/api.h"
#include "engine/script/chunk.h"
#include "engine/script/property_table.h"
#include "engine/sim/placeholder_note.h"
#include "engine/sim/scene_checks.h"
#include "engine/sim/scene_file.h"
#include "engine/sim/scene_probe.h"
#include "engine/sim/scripts.h"
#include "engine/world/property.h"

#include <assert.h>

SimOptions sim_options(const char *path) {
    return (SimOptions){.path = path, .seed = 1, .limits = limits_default()};
}

typedef enum Checking {
    UNCHECKED,
    CHECKED,
    CHECKED_IF_STARTED, /* the item may not be there yet */
} Checking;

/* `target` is ITEM.PROPERTY, and `length` bytes long. An item's name may hold dots. */
static bool override(World *world, const char *target, size_t length, const char *text, Checking checking,
                     Item **item, Error *error) {
    const char *dot = NULL;
    for (size_t i = 0; i < length; i++)
        dot = target[i] == '.' ? &target[i] : dot;
    if (!dot)
        return error_set(error, "a property is named as ITEM.PROPERTY, not '%.*s'", (int)length, target);
    char name[128], property[128];
    snprintf(name, sizeof name, "%.*s", (int)(dot - target), target);
    snprintf(property, sizeof property, "%.*s", (int)(target + length - dot - 1), dot + 1);
    *item = world_find(world, name, checking == CHECKED ? error : NULL);
    if (!*item && checking != CHECKED_IF_STARTED)
        return false;
    /* A script that failed to load may declare the property once it is fixed. */
    bool checks = text && *item && !(*item)->suspended &&
                  (checking == CHECKED || (checking == CHECKED_IF_STARTED && (*item)->started));
    Str *value = text ? str_from(text) : NULL;
    bool done = (value || !text || error_no_memory(error)) &&
                (!checks || property_check_text(*item, property, value, error)) &&
                (world_override(world, name, property, value) || error_no_memory(error));
    str_release(value);
    return done;
}

static bool apply_settings(Sim *sim, Checking checking, Error *error) {
    for (int i = 0; i < sim->options.setting_count; i++) {
        const char *setting = sim->options.settings[i];
        const char *equals = strchr(setting, '=');
        Item *item = NULL;
        bool applied = equals
                           ? override(&sim->world, setting, (size_t)(equals - setting), equals + 1, checking,
                                      &item, error)
                           : error_set(error, "a property is set as ITEM.PROPERTY=VALUE, not '%s'", setting);
        if (!applied && checking == CHECKED)
            return false;
    }
    return true;
}

bool sim_check_settings(Sim *sim, Error *error) {
    if (!apply_settings(sim, CHECKED, error))
        return false;
    for (int i = 0; i < sim->world.items.count; i++) {
        const Item *item = sim->world.items.at[i];
        for (int j = 0; j < table_count(item->overrides); j++) {
            Error doubt = {0};
            if (!property_is_plausible(item, item->overrides->entries[j].key->bytes, &doubt))
                log_warning(sim->log, &doubt);
        }
    }
    return true;
}

void sim_keep_plots(Sim *sim) {
    sim->vm->plots = &sim->plots;
}

static bool set(Sim *sim, const char *target, const char *text, Checking checking, Error *error) {
    Item *item = NULL;
    if (!override(&sim->world, target, strlen(target), text, checking, &item, error))
        return false;
    sim->code_count++;
    return !item || property_table_refresh(sim->vm, item) ||
           error_set(error, "%s", sim->vm->fault.error.message);
}

bool sim_set(Sim *sim, const char *target, const char *text, Error *error) {
    return set(sim, target, text, CHECKED, error);
}

bool sim_set_in_advance(Sim *sim, const char *target, const char *text, Error *error) {
    return set(sim, target, text, CHECKED_IF_STARTED, error);
}

static bool populate(Sim *sim, World *world, Scene *scene) {
    world_init(world, scene, sim->options.seed, sim->options.hz > 0 ? sim->options.hz : scene->hz);
    bool whole = players_match_scene(world, &scene->players);
    for (int i = 0; whole && i < scene->items.count; i++)
        whole = world_add(world, scene->items.at[i], scene->items.at[i]->pose) != NULL;
    if (!whole) {
        world_free(world);
        log_no_memory(sim->log);
    }
    return whole;
}

static void load_sounds(Sim *sim, const ItemDefList *list) {
    for (int i = 0; i < list->count; i++) {
        for (int audio = 0; audio < list->at[i]->audios.count; audio++) {
            if (!sound_cache_get(&sim->sounds, list->at[i]->audios.at[audio].path))
                log_no_memory(sim->log);
        }
    }
}

void sim_load_assets(Sim *sim) {
    if (sim->options.lent_models)
        return;
    if (!font_cache_choose(&sim->fonts, sim->world.scene->fonts.at, sim->world.scene->fonts.count))
        log_no_memory(sim->log);
    load_sounds(sim, &sim->world.scene->items);
    load_sounds(sim, &sim->world.scene->templates);
}

Item *sim_load_template(Sim *sim, ItemDef *def) {
    Item *item = world_add(&sim->world, def, def->pose);
    if (item)
        scripts_load(sim, item);
    return item;
}

void sim_load_scripts(Sim *sim) {
    vm_begin_work(sim->vm);
    int count = sim->world.items.count;
    for (int i = 0; i < count; i++)
        scripts_load(sim, sim->world.items.at[i]);
    placeholder_note_update(sim);
}

static bool open_vm(Sim *sim) {
    Error error;
    sim->physics = physics_create(&sim->models);
    sim->workers = workers_create();
    if (!sim->physics || !sim->workers ||
        (sim->options.sources && !sources_copy(&sim->sources, sim->options.sources))) {
        log_no_memory(sim->log);
        return false;
    }
    sim->vm = vm_create((VmHost){&sim->world, &sim->sources, &sim->models, sim->log, &sim->options.limits,
                                 &sim->busy_handler, sim->options.library, sim->options.strict, sim->physics,
                                 sim->workers, sim, sim->options.call_log, sim->options.item_kind},
                        &error);
    if (!sim->vm) {
        log_error(sim->log, &error);
        return false;
    }
    sim->vm->host.strict |= sim->options.item_kind != ITEM_KIND_UNSAID;
    sim->tracer = sim->options.tracer;
    sim->options.tracer = NULL;
    if (sim->tracer)
        vm_start_tracing(sim->vm, sim->tracer);
    if (api_open(sim->vm))
        return true;
    scripts_report(sim, "");
    return false;
}

static bool start(Sim *sim) {
    Error error;
    Scene *scene = scene_file_load(sim, &sim->scene_sources);
    if (!scene) {
        scripts_report(sim, "");
        return false;
    }
    bool populated = populate(sim, &sim->world, scene);
    scene_release(scene);
    if (populated) {
        sim_load_assets(sim);
        scene_check_bodies(sim);
        apply_settings(sim, UNCHECKED, &error);
        if (sim->tracer)
            sim->tracer->before_scripts(sim->tracer->context, sim);
        sim_load_scripts(sim);
    }
    return populated;
}

Sim *sim_create(const SimOptions *options, Log *log) {
    Sim *sim = malloc(sizeof *sim);
    if (!sim) {
        log_no_memory(log);
        return NULL;
    }
    *sim = (Sim){.options = *options, .log = log, .models.log = log, .sounds.log = log, .fonts.log = log};
    if (options->lent_models)
        sim->models.entries = options->lent_models->entries;
    bool opened = open_vm(sim);
    sim->options.sources = NULL;
    if (opened && start(sim))
        return sim;
    sim_destroy(sim);
    return NULL;
}

void sim_destroy(Sim *sim) {
    if (!sim)
        return;
    assert(!sim->is_stepping);
    scene_probe_free(sim->probe);
    vm_destroy(sim->vm);
    world_free(&sim->world);
    sources_free(&sim->sources);
    step_items_free(&sim->step, &sim->described);
    physics_destroy(sim->physics);
    workers_destroy(sim->workers);
    if (sim->options.lent_models)
        sim->options.lent_models->entries = sim->models.entries;
    else
        model_cache_free(&sim->models);
    sound_cache_free(&sim->sounds);
    font_cache_free(&sim->fonts);
    array_free(&sim->scene_sources);
    event_list_free(&sim->pending);
    event_list_free(&sim->saves);
    plots_free(&sim->plots);
    profile_clear(&sim->profile);
    free(sim);
}

void sim_push(Sim *sim, Event event) {
    assert(!event.between && event.kind != EVENT_KIND_COUNT);
    if (!event_list_add(&sim->pending, event))
        log_no_memory(sim->log);
}

/* They were meant for the items as they were before the reset. Keys still count, or one would stay down. */
static void drop_player_events(EventList *pending) {
    for (int i = pending->count - 1; i >= 0; i--) {
        Event *event = &pending->at[i];
        if (event_is_players(event)) {
            events_release(event, 1);
            array_remove(pending, i);
        }
    }
}

void sim_reset(Sim *sim) {
    World *world = &sim->world;
    World fresh;
    if (!populate(sim, &fresh, world->scene))
        return;
    fresh.tick = world->tick;
    fresh.controls = world->controls;
    world_share_overrides(&fresh, world->overrides);
    for (int i = 0; i < world->items.count; i++)
        scripts_forget(sim, world->items.at[i]);
    world_swap(world, &fresh);
    world_free(&fresh);
    drop_player_events(&sim->pending);
    sim->reset_count++;
    if (sim->vm->plots)
        plots_note_reset(sim->vm->plots);
    log_clear(sim->log, "");
    for (int i = 0; i < sim->sources.count; i++) {
        if (!sim->sources.at[i].waiting)
            log_clear(sim->log, sim->sources.at[i].path->bytes);
    }
    chunk_warn_of_all(sim->vm);
    sim_load_scripts(sim);
}

bool sim_evaluate(Sim *sim, Item *item, const char *code, Value *result, Error *error) {
    vm_begin_work(sim->vm);
    scripts_load(sim, item);
    if (instance_evaluate(sim->vm, item, code, result))
        return true;
    *error = sim->vm->fault.error;
    return false;
}
