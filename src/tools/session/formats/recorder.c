#include "tools/session/formats/recording.h"

#include "core/base/utf8.h"
#include "core/os/file.h"
#include "core/os/program.h"
#include "engine/world/json.h"

#include <errno.h>
#include <inttypes.h>
#include <jansson.h>

enum { STEPS_BETWEEN_MARKS = 6 }; /* a crash loses at most this many */

RecordedEvent recording_keys(Event *event) {
    switch (event->kind) {
    case EVENT_GRAB: return (RecordedEvent){"grab", &event->item};
    case EVENT_CARRY: return (RecordedEvent){"carry", &event->item};
    case EVENT_HAND:
        return (RecordedEvent){"hand", .on = &event->hand.has_rotation,
                               .position = &event->hand.pose.position,
                               .rotation = &event->hand.pose.rotation};
    case EVENT_RELEASE: {
        Vec3 *velocity = &event->release.velocity;
        return (RecordedEvent){"release", &event->item, .on = &event->release.has_velocity,
                               .xyz = {&velocity->x, &velocity->y, &velocity->z}};
    }
    case EVENT_THROW: return (RecordedEvent){"throw", .xyz = {&event->throw_speed}};
    case EVENT_USE: return (RecordedEvent){"use", &event->item, .on = &event->use_down};
    case EVENT_INTERACT: return (RecordedEvent){"interact", &event->item};
    case EVENT_RIDE: return (RecordedEvent){"ride", &event->item, .on = &event->ride_on};
    case EVENT_STEER:
        return (RecordedEvent){"steer", .xyz = {&event->steer.x, &event->steer.y, &event->steer.axis}};
    case EVENT_WALK:
        return (RecordedEvent){"walk", .on = &event->walk.run, .xyz = {&event->walk.x, &event->walk.y}};
    case EVENT_LOOK: return (RecordedEvent){"look", .xyz = {&event->look.pitch, &event->look.yaw}};
    case EVENT_JUMP: return (RecordedEvent){"jump"};
    case EVENT_TELEPORT: return (RecordedEvent){"teleport", .position = &event->destination};
    case EVENT_KEY: return (RecordedEvent){"key", .on = &event->key.down, .key = &event->key.code};
    case EVENT_AXIS: return (RecordedEvent){"axis", .xyz = {&event->axis.value}, .key = &event->axis.code};
    case EVENT_MOUSE: return (RecordedEvent){"mouse", .xyz = {&event->mouse.dx, &event->mouse.dy}};
    case EVENT_RESPAWN: return (RecordedEvent){"respawn", &event->item};
    case EVENT_SET: return (RecordedEvent){"set", &event->set.property, &event->set.value};
    case EVENT_SAVE:
        return (RecordedEvent){"save", &event->save.path, &event->save.text, &event->save.more_follow};
    case EVENT_STORE: return (RecordedEvent){"store", &event->item, &event->store};
    case EVENT_RESET: return (RecordedEvent){"reset"};
    case EVENT_EVALUATE: return (RecordedEvent){"eval", &event->item, &event->code};
    case EVENT_REWIND: return (RecordedEvent){"rewind", .step = &event->rewind_to};
    default: return (RecordedEvent){0};
    }
}

Fingerprints recording_fingerprints(const char *path) {
    const size_t largest = (size_t)1 << 30;
    Error error;
    Str *content = file_read(path, largest, &error);
    Fingerprints prints = {"", ""};
    if (content) {
        snprintf(prints.exact, sizeof prints.exact, "%016" PRIx64,
                 hash_bytes(0, content->bytes, content->length));
        Text unified = {0};
        text_add_with_lf(&unified, content->bytes, content->length);
        snprintf(prints.with_lf, sizeof prints.with_lf, "%016" PRIx64,
                 hash_bytes(0, text_get(&unified), unified.length));
        text_free(&unified);
    }
    str_release(content);
    return prints;
}

/* These two take over `value`. On failure the whole becomes NULL, so no line is written with a part missing.
 */
static void put(json_t **line, const char *key, json_t *value) {
    if (json_object_set_new(*line, key, value) != 0) {
        json_decref(*line);
        *line = NULL;
    }
}

static void append(json_t **list, json_t *value) {
    if (json_array_append_new(*list, value) != 0) {
        json_decref(*list);
        *list = NULL;
    }
}

/* JSON holds only UTF-8, and a refused save may be anything: that goes as an array of bytes. */
static json_t *from_bytes(const char *bytes, size_t length) {
    if (utf8_valid_length(bytes, length) == length)
        return json_stringn(bytes, length);
    json_t *list = json_array();
    for (size_t i = 0; i < length; i++)
        append(&list, json_integer((unsigned char)bytes[i]));
    return list;
}

static json_t *from_text(const char *text) {
    return from_bytes(text, strlen(text));
}

static void put_string(json_t **line, const char *key, const Str *string) {
    if (string)
        put(line, key, from_bytes(string->bytes, string->length));
}

/* Left out when all are 0, which is what the reader assumes. A -0 is kept. */
static void put_numbers(json_t **line, const char *key, const double *numbers, int count) {
    bool any = false;
    for (int i = 0; i < count; i++)
        any = any || numbers[i] != 0 || signbit(numbers[i]);
    if (!any)
        return;
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        append(&list, json_real(numbers[i]));
    put(line, key, list);
}

/* Relative to the scene or the shipped library, so that the project may move, or go to another machine. */
static void put_path(json_t **line, const Sim *sim, const char *path) {
    const char *library = sim->options.library;
    if (library && text_starts_with(path, library) && path[strlen(library)] == '/')
        put(line, "library", from_text(path + strlen(library) + 1));
    else
        put(line, "file", from_text(path_relative(path_folder(sim->options.path).text, path).text));
}

static void write_line(Recorder *recorder, json_t *line) {
    Text text = {0};
    json_text_dump(&text, line, "");
    if (text.failed)
        output_fail(&recorder->output, ENOMEM);
    if (recorder->output.stream)
        fprintf(recorder->output.stream, "%s\n", text.bytes);
    output_flush(&recorder->output);
    text_free(&text);
}

static void write_new_sources(Recorder *recorder, const Sim *sim) {
    for (; recorder->sources_written < sim->sources.count; recorder->sources_written++) {
        const Source *source = &sim->sources.at[recorder->sources_written];
        json_t *line = json_pack("{s:s}", "is", "source");
        put_path(&line, sim, source->path->bytes);
        put_string(&line, "text", source->text);
        write_line(recorder, line);
    }
}

static void write_model_file(Recorder *recorder, const Sim *sim, const char *path) {
    json_t *line = json_pack("{s:s}", "is", "model");
    put_path(&line, sim, path);
    put(&line, "fingerprint", from_text(recording_fingerprints(path).with_lf));
    write_line(recorder, line);
}

static void write_models(Recorder *recorder, const Sim *sim) {
    for (int i = 0; i < sim->models.entries.count; i++) {
        const CachedModel *entry = sim->models.entries.at[i];
        write_model_file(recorder, sim, entry->path->bytes);
        for (int j = 0; j < entry->model.buffers.count; j++)
            write_model_file(recorder, sim, entry->model.buffers.at[j]->bytes);
    }
}

static void write_header(Recorder *recorder, const SimOptions *options) {
    json_t *settings = json_array(), *limits = json_array();
    for (int i = 0; i < options->setting_count; i++)
        append(&settings, from_text(options->settings[i]));
    Limits standard = limits_default();
    for (int i = 0; i < LIMIT_COUNT; i++) {
        if (options->limits.of[i] != standard.of[i])
            append(&limits, json_sprintf("%s=%.17g", limit_name((Limit)i), options->limits.of[i]));
    }
    json_t *line = json_pack("{s:i}", RECORDING_MARK, RECORDING_VERSION);
    put(&line, "scene",
        from_text(path_relative(path_folder(recorder->output.path).text, options->path).text));
    put(&line, "absoluteScene", from_text(path_absolute(options->path).text));
    put(&line, "system", json_string(program_system()));
    put(&line, "seed", json_sprintf("%" PRIu64, options->seed)); /* a double would round it */
    put(&line, "strict", json_boolean(options->strict));
    if (options->item_kind != ITEM_KIND_UNSAID)
        put(&line, "itemKind", json_string(item_kind_name(options->item_kind)));
    put(&line, "hz", json_real(options->hz));
    put(&line, "set", settings);
    put(&line, "limits", limits);
    write_line(recorder, line);
}

bool recorder_open(Recorder *recorder, const char *path, const Sim *sim, Error *error) {
    *recorder = (Recorder){0};
    if (!output_open(&recorder->output, path, sim->log, error))
        return false;
    write_header(recorder, &sim->options);
    write_new_sources(recorder, sim);
    write_models(recorder, sim);
    return true;
}

void recorder_add(Recorder *recorder, const Sim *sim, int64_t step, const Event *event) {
    if (!recorder->output.stream)
        return;
    write_new_sources(recorder, sim);
    Event copy = *event;
    RecordedEvent keys = recording_keys(&copy);
    json_t *line = json_pack("{s:I, s:s}", "step", (json_int_t)step, "do", keys.verb);
    if (event->between)
        put(&line, "between", json_true());
    if (keys.on && *keys.on)
        put(&line, "on", json_true());
    if (event->kind == EVENT_SAVE)
        put_path(&line, sim, event->save.path->bytes);
    else if (event->kind == EVENT_KEY && key_name(event->key.code))
        put(&line, "key", from_text(key_name(event->key.code)));
    else if (keys.key)
        put(&line, "key", json_integer(*keys.key));
    else if (keys.name)
        put_string(&line, "name", *keys.name);
    if (keys.text)
        put_string(&line, "text", *keys.text);
    put_string(&line, "actor", event->actor);
    Vec3 p = keys.position ? *keys.position : (Vec3){0};
    Quat q = keys.rotation ? *keys.rotation : (Quat){0};
    put_numbers(&line, "pose", (double[]){p.x, p.y, p.z, q.x, q.y, q.z, q.w}, 7);
    double xyz[3] = {keys.step ? (double)*keys.step : 0};
    for (int i = 0; i < 3 && keys.xyz[i]; i++)
        xyz[i] = *keys.xyz[i];
    put_numbers(&line, "xyz", xyz, 3);
    write_line(recorder, line);
}

static void write_progress(Recorder *recorder, int64_t steps, bool is_end) {
    write_line(recorder,
               json_pack("{s:I, s:o*}", "steps", (json_int_t)steps, "end", is_end ? json_true() : NULL));
    recorder->last_step = steps;
}

void recorder_keep_up(Recorder *recorder, const Sim *sim, int64_t steps) {
    if (!recorder->output.stream)
        return;
    write_new_sources(recorder, sim);
    if (steps - recorder->last_step >= STEPS_BETWEEN_MARKS)
        write_progress(recorder, steps, false);
}

void recorder_close(Recorder *recorder, const Sim *sim, int64_t steps) {
    if (!recorder->output.stream)
        return;
    write_new_sources(recorder, sim);
    write_progress(recorder, steps, true);
    output_close(&recorder->output);
}
