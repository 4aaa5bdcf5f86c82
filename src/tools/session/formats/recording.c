#include "tools/session/formats/recording.h"

#include "core/base/utf8.h"
#include "core/os/folder.h"
#include "core/os/program.h"
#include "engine/scene/scene_read.h"
#include "engine/world/json.h"

#include <inttypes.h>

typedef struct RecordingReader {
    Recording *recording;
    Str *path;
    Log *log;
    Error *error;
    const Table *line;
    int line_number;
    bool has_end;
    const char *changed_since; /* what it holds that ran differently in version 1, or NULL */
    const char *system;        /* that it was made on */
    const SimOptions *given;
} RecordingReader;

#define SPACES " \t\r\n"

bool recording_is_one(const char *text) {
    text += utf8_bom_length(text);
    text += strspn(text, SPACES);
    return *text == '{' || *text == '[';
}

bool recording_is_at(const char *path) {
    FILE *stream = file_open_regular(path);
    char start[16384] = "";
    bool is_one = stream && fread(start, 1, sizeof start - 1, stream) > 0 && recording_is_one(start) &&
                  strstr(start, "\"" RECORDING_MARK "\"");
    if (stream)
        fclose(stream);
    return is_one;
}

void recording_free(Recording *recording) {
    array_free(&recording->settings);
    for (int i = 0; i < recording->decoded.count; i++)
        str_release(recording->decoded.at[i]);
    array_free(&recording->decoded);
    value_release(recording->header);
    sources_free(&recording->sources);
    event_list_free(&recording->events);
}

static bool fail_damaged(RecordingReader *reader, const char *key) {
    return error_set(reader->error, "the recording is damaged: '%s' is missing or wrong", key);
}

static const Value *find(const RecordingReader *reader, const char *key, ValueKind kind) {
    const Value *value = table_get(reader->line, key);
    return value && value->kind == kind ? value : NULL;
}

/* Borrowed from a string, or from a list of bytes. NULL for anything else. */
static Str *string_of(const RecordingReader *reader, const Value *value) {
    if (!value || value->kind != VALUE_TABLE)
        return value && value->kind == VALUE_STRING ? value->string : NULL;
    Text bytes = {0};
    for (int i = 0; i < table_count(value->table); i++) {
        const Value *byte = &value->table->entries[i].value;
        text_add_bytes(&bytes, &(char){byte->kind == VALUE_INTEGER ? (char)(byte->integer & 0xFF) : '?'}, 1);
    }
    Str *string = bytes.failed ? NULL : str_new(text_get(&bytes), bytes.length);
    text_free(&bytes);
    if (string && array_push(&reader->recording->decoded, string))
        return string;
    str_release(string);
    return NULL;
}

static const char *find_text(const RecordingReader *reader, const char *key) {
    const Str *string = string_of(reader, table_get(reader->line, key));
    return string ? string->bytes : NULL;
}

static bool is_true(const RecordingReader *reader, const char *key) {
    const Value *value = find(reader, key, VALUE_BOOLEAN);
    return value && value->boolean;
}

/* Leaves *string NULL for a missing key. */
static bool take_string(RecordingReader *reader, const char *key, Str **string) {
    const Value *value = table_get(reader->line, key);
    *string = str_retain(string_of(reader, value));
    return *string || !value || fail_damaged(reader, key);
}

static bool take_numbers(RecordingReader *reader, const char *key, double *numbers, int count) {
    const Value *list = table_get(reader->line, key);
    if (list && (list->kind != VALUE_TABLE || table_count(list->table) != count))
        return fail_damaged(reader, key);
    for (int i = 0; list && i < count; i++) {
        Value number = list->table->entries[i].value;
        if (!value_is_number(number) || fabs(value_to_number(number)) > VALUE_LARGEST)
            return fail_damaged(reader, key);
        numbers[i] = value_to_number(number);
    }
    return true;
}

static bool take_path(RecordingReader *reader, Str **path) {
    const Recording *recording = reader->recording;
    const char *in_library = recording->options.library ? find_text(reader, "library") : NULL;
    const char *file = find_text(reader, "file");
    if (!in_library && !file)
        return fail_damaged(reader, "file");
    *path = str_from((in_library ? path_join(recording->options.library, in_library)
                                 : folder_locate(path_folder(recording->scene.text).text, file))
                         .text);
    return *path || error_no_memory(reader->error);
}

/* A scene that came with itemlab is found in this copy of itemlab, wherever the other one was. */
static Path locate_scene(const RecordingReader *reader, const char *relative, const char *absolute) {
    Path beside = folder_locate(path_folder(reader->path->bytes).text, relative);
    if (file_exists(beside.text))
        return beside;
    if (file_exists(absolute))
        return path_join(".", absolute);
    for (const char *tail = absolute; reader->given->library && (tail = strstr(tail + 1, "/scripts/"));) {
        Path shipped = path_beside(reader->given->library, tail + strlen("/scripts/"));
        if (file_exists(shipped.text))
            return shipped;
    }
    return beside;
}

static bool find_scene(RecordingReader *reader, const SimOptions *given) {
    const char *relative = find_text(reader, "scene");
    const char *absolute = find_text(reader, "absoluteScene");
    if (!relative || !absolute || !*absolute)
        return fail_damaged(reader, "scene");
    if (given->path && !utf8_equal_folded(path_name(given->path), path_name(relative)))
        return error_set(reader->error,
                         "this is a recording of %s, not of %s; leave the scene out to replay it",
                         path_name(relative), given->path);
    reader->recording->scene =
        path_shorten(given->path ? given->path : locate_scene(reader, relative, absolute).text);
    return true;
}

static bool read_list(RecordingReader *reader, const char *key,
                      bool (*take)(RecordingReader *reader, const char *text)) {
    const Value *list = find(reader, key, VALUE_TABLE);
    for (int i = 0; list && i < table_count(list->table); i++) {
        const Str *entry = string_of(reader, &list->table->entries[i].value);
        if (!entry)
            return fail_damaged(reader, key);
        if (!take(reader, entry->bytes))
            return false;
    }
    return true;
}

static bool take_setting(RecordingReader *reader, const char *text) {
    return array_push(&reader->recording->settings, text) || error_no_memory(reader->error);
}

static bool take_limit(RecordingReader *reader, const char *text) {
    return limits_set(&reader->recording->options.limits, text, reader->error);
}

static bool read_header(RecordingReader *reader, const SimOptions *given) {
    Recording *recording = reader->recording;
    const Value *version = find(reader, RECORDING_MARK, VALUE_INTEGER);
    if (!table_get(reader->line, RECORDING_MARK))
        return error_set(
            reader->error, "%s",
            table_get(reader->line, "itemlabTuning")
                ? "this is a tuning file, not a recording: give it to --tuning"
                : "this is not a recording, or has lost its first line: it has no \"" RECORDING_MARK "\"");
    if (!version || version->integer < 1)
        return fail_damaged(reader, RECORDING_MARK);
    if (version->integer > RECORDING_VERSION)
        return error_set(reader->error,
                         "this recording has version %" PRId64
                         ", and this itemlab reads up to %d: a newer itemlab is needed",
                         version->integer, RECORDING_VERSION);
    const char *seed = find_text(reader, "seed");
    const Value *hz = table_get(reader->line, "hz");
    if (!seed || !hz || !value_is_number(*hz) ||
        (value_to_number(*hz) != 0 &&
         (value_to_number(*hz) < SCENE_LOWEST_HZ || value_to_number(*hz) > SCENE_HIGHEST_HZ)))
        return fail_damaged(reader, seed ? "hz" : "seed");
    SimOptions *options = &recording->options;
    *options = *given;
    options->path = recording->scene.text;
    options->sources = &recording->sources;
    options->seed = strtoull(seed, NULL, 10);
    options->hz = value_to_number(*hz);
    options->strict = given->strict || is_true(reader, "strict");
    const char *system = find_text(reader, "system");
    reader->system = system ? system : reader->system;
    const char *kind = find_text(reader, "itemKind");
    if (kind && given->item_kind == ITEM_KIND_UNSAID &&
        !item_kind_read(kind, &options->item_kind, reader->error))
        return fail_damaged(reader, "itemKind");
    if ((given->hz != 0 && given->hz != options->hz) ||
        (given->seed != sim_options(NULL).seed && given->seed != options->seed))
        return error_set(reader->error, "a recording has its own --seed and --hz, which cannot be changed");
    bool whole = find_scene(reader, given) && read_list(reader, "limits", take_limit) &&
                 read_list(reader, "set", take_setting);
    for (int i = 0; whole && i < given->setting_count; i++)
        whole = take_setting(reader, given->settings[i]);
    /* Other values may lead the run to scripts that the recorded one never loaded. */
    recording->sources.disk_use = given->setting_count > 0 ? DISK_AS_LAST_RESORT : DISK_NEVER;
    options->settings = recording->settings.at;
    options->setting_count = recording->settings.count;
    return whole;
}

static bool read_source(RecordingReader *reader) {
    Sources *sources = &reader->recording->sources;
    Str *path = NULL;
    if (!take_path(reader, &path))
        return false;
    int index = sources_add(sources, path->bytes);
    str_release(path);
    if (index < 0)
        return error_no_memory(reader->error);
    Source *source = &sources->at[index];
    if (source->text) /* under two names that have since become one */
        return true;
    bool whole = take_string(reader, "text", &source->text);
    source->running = str_retain(source->text);
    source->is_absent = !source->text;
    return whole;
}

static bool check_model(RecordingReader *reader) {
    Str *path = NULL;
    if (!take_path(reader, &path))
        return false;
    if (!path_has_ending(path->bytes, ".obj") && !reader->changed_since)
        reader->changed_since = "the nodes of some models were placed differently";
    Fingerprints now = recording_fingerprints(path->bytes);
    const char *then = find_text(reader, "fingerprint");
    if (then && strcmp(then, now.with_lf) != 0 && strcmp(then, now.exact) != 0)
        recording_warn(reader->log, path->bytes,
                       "this model has changed since the recording, so the replay may differ");
    str_release(path);
    return true;
}

static bool take_key(RecordingReader *reader, int count, int *found) {
    const Value *code = find(reader, "key", VALUE_INTEGER);
    const char *name = find_text(reader, "key");
    int64_t key = code ? code->integer : name ? key_from_name(name) : -1;
    if (key < 0 || key >= count)
        return fail_damaged(reader, "key");
    *found = (int)key;
    return true;
}

static bool fill_event(RecordingReader *reader, const char *verb, Event *event) {
    RecordedEvent keys = recording_keys(event);
    while (!keys.verb || strcmp(keys.verb, verb) != 0) {
        if (++event->kind == EVENT_KIND_COUNT)
            return fail_damaged(reader, "do");
        keys = recording_keys(event);
    }
    const Value *step = find(reader, "step", VALUE_INTEGER);
    if (!step || step->integer <= reader->recording->steps)
        return fail_damaged(reader, "step");
    event->tick = step->integer;
    event->between = is_true(reader, "between");
    double pose[7] = {0}, xyz[3] = {0};
    bool is_save = event->kind == EVENT_SAVE;
    if (!take_numbers(reader, "pose", pose, 7) || !take_numbers(reader, "xyz", xyz, 3) ||
        !take_string(reader, "actor", &event->actor) ||
        (keys.text && !take_string(reader, "text", keys.text)) ||
        (keys.name && !(is_save ? take_path(reader, keys.name) : take_string(reader, "name", keys.name))) ||
        (keys.key && !take_key(reader, event->kind == EVENT_AXIS ? AXIS_COUNT : KEY_COUNT, keys.key)))
        return false;
    if (keys.on)
        *keys.on = is_true(reader, "on");
    if (keys.position)
        *keys.position = (Vec3){pose[0], pose[1], pose[2]};
    if (keys.rotation)
        *keys.rotation = (Quat){pose[3], pose[4], pose[5], pose[6]};
    if (keys.step)
        *keys.step = (int64_t)xyz[0];
    for (int i = 0; i < 3 && keys.xyz[i]; i++)
        *keys.xyz[i] = xyz[i];
    if (event->kind == EVENT_HAND && event->hand.has_rotation &&
        fabs(quat_length(event->hand.pose.rotation) - 1) > 1e-6)
        return fail_damaged(reader, "pose");
    return !is_save || event->save.text || fail_damaged(reader, "text");
}

static bool read_event(RecordingReader *reader, const char *verb) {
    Event event = {0};
    bool whole = fill_event(reader, verb, &event) &&
                 (event_list_add(&reader->recording->events, event) || error_no_memory(reader->error));
    if (event.kind == EVENT_REWIND)
        reader->changed_since = "rewinds did not take back a script's locals";
    if (event.kind == EVENT_RESET && !reader->changed_since)
        reader->changed_since = "a reset dropped the overrides of destroyed items";
    if (whole)
        reader->recording->steps = event.tick - 1;
    events_release(&event, 1);
    return whole;
}

static bool read_line(RecordingReader *reader) {
    const char *is = find_text(reader, "is");
    const char *verb = find_text(reader, "do");
    if (verb)
        return read_event(reader, verb);
    if (is && strcmp(is, "source") == 0)
        return read_source(reader);
    if (is && strcmp(is, "model") == 0)
        return check_model(reader);
    const Value *steps = find(reader, "steps", VALUE_INTEGER);
    if (!steps || steps->integer < reader->recording->steps)
        return fail_damaged(reader, is ? "is" : "steps");
    reader->recording->steps = steps->integer;
    reader->has_end = is_true(reader, "end");
    return true;
}

/* A value is one line's object, or a list of them, as tools make that turn JSON Lines into JSON. */
static bool read_value(RecordingReader *reader, Value value) {
    Recording *recording = reader->recording;
    reader->line = value.kind == VALUE_TABLE ? value.table : NULL;
    if (table_count(reader->line) > 0 && table_is_array(reader->line)) {
        bool whole = true;
        for (int i = 0; whole && i < table_count(value.table); i++)
            whole = read_value(reader, value.table->entries[i].value);
        return whole;
    }
    if (recording->header.kind != VALUE_NIL)
        return read_line(reader);
    recording->header = value_retain(value);
    return read_header(reader, reader->given);
}

static bool is_on_last_line(const char *place, const char *end) {
    while (place < end && *place != '\r' && *place != '\n')
        place++;
    return place + strspn(place, SPACES) == end;
}

/* Line ends only serve the messages, since a tool may have spread each object over several lines. */
static bool read_lines(RecordingReader *reader, const Str *text) {
    const char *cursor = text->bytes + utf8_bom_length(text->bytes), *end = text->bytes + text->length;
    reader->line_number = 1;
    for (const char *counted = cursor; (cursor += strspn(cursor, SPACES)) < end;) {
        reader->line_number += text_line_at(counted, cursor) - 1;
        counted = cursor;
        Value value;
        size_t used = 0;
        if (!json_text_read_first(cursor, (size_t)(end - cursor), &value, &used, reader->error)) {
            if (is_on_last_line(cursor + used, end)) /* where a crash may have cut it */
                break;
            if (utf8_check_file(reader->path->bytes, text, reader->error))
                return error_set(reader->error, "the recording is damaged: this line is not JSON");
            reader->line_number = reader->error->line;
            return false;
        }
        bool whole = read_value(reader, value);
        value_release(value);
        if (!whole)
            return false;
        cursor += used;
    }
    return reader->recording->sources.count > 0 ||
           error_set(reader->error, "the recording was cut short before its scene was written");
}

bool recording_read(Recording *recording, const char *path, const Str *text, const SimOptions *given,
                    Log *log, Error *error) {
    *recording = (Recording){0};
    RecordingReader reader = {.recording = recording,
                              .path = str_from(path),
                              .log = log,
                              .error = error,
                              .given = given,
                              .system = "Linux" /* the only one before the key */};
    bool whole = reader.path ? read_lines(&reader, text) : error_no_memory(error);
    str_release(reader.path);
    if (!whole)
        return error_locate(error, path, reader.line_number);
    if (!recording_warn_of_changes(recording, log))
        return error_no_memory(error);
    char message[200];
    recording->has_older_physics = table_get(recording->header.table, RECORDING_MARK)->integer == 1;
    if (reader.changed_since && recording->has_older_physics) {
        snprintf(message, sizeof message, RECORDING_IS_OLDER, reader.changed_since);
        recording_warn(log, path, message);
    }
    if (strcmp(reader.system, program_system()) != 0)
        log_notice(log,
                   "%s was recorded on %s, where sin and exp differ in their last digit; a sensitive scene "
                   "may drift from it",
                   path_name(path), reader.system);
    if (!reader.has_end) {
        snprintf(message, sizeof message, "the recording was cut short; it plays up to tick %" PRId64,
                 recording->steps);
        recording_warn(log, path, message);
    }
    return true;
}
