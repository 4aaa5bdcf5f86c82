#include "sim/apply.h"

#include "base/file.h"
#include "sim/hand.h"
#include "sim/scripts.h"

static bool grab(Sim *sim, Item *item, Error *error) {
    if (!item->blueprint->grabbable)
        return error_set(error, "'%s' is not grabbable: give it grabbable = true in the scene",
                         item->name->bytes);
    hand_grab(sim, item);
    return true;
}

static bool release(Sim *sim, const Item *item, Error *error) {
    if (!world_is_held(&sim->world, item))
        return error_set(error, "'%s' is not held, so it cannot be released", item->name->bytes);
    hand_release(sim);
    return true;
}

static void respawn(Sim *sim, Item *item) {
    if (world_is_held(&sim->world, item))
        hand_release(sim);
    scripts_forget(sim, item);
    world_respawn(&sim->world, item);
}

static bool apply_to_item(Sim *sim, const Event *event, Error *error) {
    Item *item = world_find(&sim->world, str_text(event->name), error);
    if (!item)
        return false;
    switch (event->kind) {
    case EVENT_GRAB: return grab(sim, item, error);
    case EVENT_RELEASE: return release(sim, item, error);
    default: respawn(sim, item); return true;
    }
}

static void move_hand(World *world, const Event *event) {
    world->hand.pose.position = event->pose.position;
    if (event->on)
        world->hand.pose.rotation = event->pose.rotation;
    hand_carry(world);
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
    case EVENT_HAND: move_hand(&sim->world, event); return true;
    case EVENT_KEY: controls_set_key(controls, event->key, event->on); return true;
    case EVENT_MOUSE:
        controls->mouse_x += event->x;
        controls->mouse_y += event->y;
        return true;
    case EVENT_SET: return sim_set(sim, str_text(event->name), str_text(event->text), error);
    case EVENT_RELOAD: return reload(sim, event, error);
    case EVENT_RESET: sim_reset(sim); return true;
    case EVENT_RELEASE:
        if (event->name)
            break;
        hand_release(sim);
        return true;
    default: break;
    }
    return apply_to_item(sim, event, error);
}

void apply_event(Sim *sim, const Event *event) {
    Error error;
    /* A live event may simply have come too late for its item. */
    if (apply(sim, event, &error) || !event->file)
        return;
    error_locate(&error, event->file->bytes, event->line);
    log_error(sim->log, &error);
}
