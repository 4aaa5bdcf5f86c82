#include "window/workbench/write_values.h"

#include "core/os/path.h"
#include "engine/world/property.h"

typedef struct Tuned {
    Str *item, *property, *path;
    Value value;
    bool is_default; /* rather than the scene's */
    bool is_apart;   /* from others of its script */
    bool was_tried, was_written;
} Tuned;

typedef ARRAY(Tuned) TunedList;

static bool is_same(Value a, Value b) {
    return value_is_number(a) && value_is_number(b) ? value_to_number(a) == value_to_number(b)
                                                    : value_equal(a, b);
}

/* Whether a new default would give one of these a value that it does not have now. */
static bool would_change(const World *world, const ItemDefList *defs, const Item *item, const Tuned *tuned) {
    for (int i = 0; i < defs->count; i++) {
        const ItemDef *def = defs->at[i];
        if (!str_equal(def->script, item->def->script) || table_get(def->properties, tuned->property->bytes))
            continue;
        const Item *other = def->is_template ? NULL : world_find(world, def->name->bytes, NULL);
        Property property;
        if (!other || !property_get(other, tuned->property->bytes, &property) ||
            !is_same(property.value, tuned->value))
            return true;
    }
    return false;
}

static void refuse_spawned(SourceWriter *writer, const Item *item, const Tuned *tuned) {
    Error error;
    Text line = {0};
    error_set(&error, "%s.%s was not written: a script made that item, from the template '%s'.",
              item->name->bytes, tuned->property->bytes, item->def->name->bytes);
    text_add(&line, "%s = ", tuned->property->bytes);
    value_write(&line, tuned->value);
    source_writer_refuse(writer, &error, text_get(&line));
    text_free(&line);
}

static bool list_tuned(SourceWriter *writer, const World *world, const Item *item, TunedList *list) {
    for (int i = 0; !item->destroyed && i < table_count(item->overrides); i++) {
        const Entry *entry = &item->overrides->entries[i];
        Property property;
        Error unfit;
        if (!property_check_text(item, entry->key->bytes, entry->value.string, &unfit) ||
            !property_get(item, entry->key->bytes, &property)) {
            source_writer_refuse(writer, &unfit, NULL);
            continue;
        }
        Tuned tuned = {item->name, entry->key, .value = property.value};
        if (item->def->is_template) {
            refuse_spawned(writer, item, &tuned);
            continue;
        }
        bool is_own = table_get(item->def->properties, entry->key->bytes) != NULL;
        tuned.is_apart = !is_own && (would_change(world, &world->scene->items, item, &tuned) ||
                                     would_change(world, &world->scene->templates, item, &tuned));
        tuned.is_default = !is_own && !tuned.is_apart;
        tuned.path = tuned.is_default ? item->def->script : world->scene->path;
        if (!array_push(list, tuned))
            return false;
        str_retain(tuned.item);
        str_retain(tuned.property);
        str_retain(tuned.path);
        value_retain(tuned.value);
    }
    return true;
}

static bool change_text(Edit *edit, const Tuned *tuned) {
    text_clear(&edit->to_copy);
    if (tuned->is_default) {
        const Item *item = world_find(&edit->sim->world, tuned->item->bytes, &edit->refusal);
        return item && edit_set_default(edit, item, tuned->property->bytes, tuned->value);
    }
    char key[EDIT_KEY_SIZE];
    snprintf(key, sizeof key, "properties.%s", tuned->property->bytes);
    return edit_set(edit, tuned->item->bytes, key, tuned->value);
}

/* Everything that goes to one file is one save. */
static void write_file(SourceWriter *writer, Timeline *timeline, TunedList *list, const Str *path) {
    Edit edit;
    bool is_open = source_writer_open(writer, timeline, path->bytes, &edit);
    for (Tuned *tuned = list->at; tuned < list->at + list->count; tuned++) {
        if (!str_equal(tuned->path, path))
            continue;
        tuned->was_tried = true;
        tuned->was_written = is_open && change_text(&edit, tuned);
        if (is_open && !tuned->was_written) {
            text_add(&writer->note, "%s.%s was not written. ", tuned->item->bytes, tuned->property->bytes);
            source_writer_refuse(writer, &edit.refusal, text_get(&edit.to_copy));
        }
    }
    bool written = source_writer_finish(writer, timeline, &edit, is_open);
    for (Tuned *tuned = list->at; tuned < list->at + list->count; tuned++)
        tuned->was_written = tuned->was_written && (written || !str_equal(tuned->path, path));
}

/* To the 7 digits that are written. */
static bool is_nearly(Value a, Value b) {
    if (value_is_number(a) && value_is_number(b))
        return fabs(value_to_number(a) - value_to_number(b)) <= 1e-6 * fabs(value_to_number(b));
    int count = a.kind == b.kind ? value_component_count(a.kind) : 0;
    for (int i = 0; i < count; i++) {
        if (fabs(a.components[i] - b.components[i]) > 1e-6 * fmax(fabs(b.components[i]), 1))
            return false;
    }
    return count > 0 || value_equal(a, b);
}

static bool is_needless(const World *world, const Tuned *tuned) {
    const Item *item = world_find(world, tuned->item->bytes, NULL);
    if (!item)
        return false;
    Item untuned = *item;
    untuned.overrides = NULL;
    Property property;
    return property_get(&untuned, tuned->property->bytes, &property) &&
           is_nearly(property.value, tuned->value);
}

static void report(SourceWriter *writer, const Sim *sim, const Tuned *tuned, const char *target) {
    Text *note = &writer->note;
    size_t start = note->length, length = strlen(target);
    text_add(note, "Wrote %s = ", target);
    value_write(note, tuned->value);
    text_add(note, tuned->is_default ? " as the default in %s" : " to its properties in %s",
             path_name(tuned->path->bytes));
    text_add(note, "%s.", tuned->is_apart ? ", since other items share its script" : "");
    for (int i = 0; i < sim->options.setting_count; i++) {
        const char *setting = sim->options.settings[i];
        if (strncmp(setting, target, length) == 0 && setting[length] == '=')
            text_add(note, " Start without the --tuning or --set that gives it %s, which overrides the file.",
                     setting + length + 1);
    }
    log_notice(sim->log, "%s", text_get(note) + start);
    text_add(note, "\n");
}

static void drop_overrides(SourceWriter *writer, Timeline *timeline, const TunedList *list) {
    Error error;
    timeline->in_batch = true; /* no value changes, so there is nothing more to compare */
    for (int i = 0; i < list->count; i++) {
        const Tuned *tuned = &list->at[i];
        if (!tuned->was_written)
            continue;
        char target[2 * EDIT_KEY_SIZE];
        snprintf(target, sizeof target, "%s.%s", tuned->item->bytes, tuned->property->bytes);
        report(writer, timeline->sim, tuned, target);
        Event drop = {EVENT_SET, .set.property = str_from(target)};
        if (!drop.set.property || !is_needless(&timeline->sim->world, tuned) ||
            !timeline_do(timeline, drop, NULL, &error))
            text_add(&writer->note, "Its override stays, as the run has not taken that value.\n");
        str_release(drop.set.property);
    }
    timeline->in_batch = false;
}

void write_values_to_files(SourceWriter *writer, Timeline *timeline) {
    const World *world = &timeline->sim->world;
    source_writer_clear_note(writer);
    if (!source_writer_is_ready(writer, timeline, false))
        return;
    TunedList list = {0};
    bool whole = true;
    for (int i = 0; whole && i < world->items.count; i++)
        whole = list_tuned(writer, world, world->items.at[i], &list);
    for (int i = 0; whole && i < list.count; i++) {
        if (!list.at[i].was_tried)
            write_file(writer, timeline, &list, list.at[i].path);
    }
    if (whole)
        drop_overrides(writer, timeline, &list);
    else
        log_no_memory(timeline->sim->log);
    for (int i = 0; i < list.count; i++) {
        str_release(list.at[i].item);
        str_release(list.at[i].property);
        str_release(list.at[i].path);
        value_release(list.at[i].value);
    }
    array_free(&list);
}
