#include "sim/apply.h"

#include "base/file.h"
#include "sim/players.h"
#include "sim/scripts.h"

static bool respawn(Sim *sim, const Event *event, Error *error) {
    Item *item = world_find(&sim->world, str_text(event->name), error);
    if (!item)
        return false;
    players_give_up(sim, item);
    scripts_forget(sim, item);
    world_respawn(&sim->world, item);
    return true;
}

static bool reload(Sim *sim, const Event *event, Error *error) {
    const char *path = str_text(event->name);
    if (sources_find(&sim->sources, path) < 0)
        return error_set(error, "%s cannot be reloaded: this world does not use it", path);
    Error reading;
    Save save = {event->name, file_read_source(event->text ? event->text->bytes : path,
                                               quota_bytes(&sim->options.quotas, QUOTA_FILE_SIZE), &reading)};
    if (!save.text)
        return error_set(error, "%s: %s", reading.file, reading.message);
    sim_reload(sim, &save, 1);
    str_release(save.text);
    return true;
}

static bool apply(Sim *sim, const Event *event, Error *error) {
    Controls *controls = &sim->world.controls;
    switch (event->kind) {
    case EVENT_AXIS: controls->axes[event->key] = event->x; return true;
    case EVENT_KEY: controls_set_key(controls, event->key, event->on); return true;
    case EVENT_MOUSE:
        controls->mouse_x += event->x;
        controls->mouse_y += event->y;
        return true;
    case EVENT_SET: return sim_set(sim, str_text(event->name), str_text(event->text), error);
    case EVENT_RELOAD: return reload(sim, event, error);
    case EVENT_RESET: sim_reset(sim); return true;
    case EVENT_RESPAWN: return respawn(sim, event, error);
    default: return players_apply(sim, event, error);
    }
}

void apply_event(Sim *sim, const Event *event) {
    Error error;
    /* A live event may simply have come too late for its item. */
    if (apply(sim, event, &error) || !event->file)
        return;
    error_locate(&error, event->file->bytes, event->line);
    log_error(sim->log, &error);
}
