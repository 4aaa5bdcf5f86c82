#include "tools/session/output_paths.h"

#include "core/os/stream.h"
#include "tools/session/formats/recording.h"

#include <errno.h>

static const struct {
    const char *name;
    const char *start; /* of such a file, which no Lua file shares */
    bool is_replaced;  /* by a rename, rather than written in place */
} KINDS[OUTPUT_KIND_COUNT] = {
    [OUTPUT_TRACE] = {"trace", "tick,"},          [OUTPUT_PLOTS] = {"plots", "tick,"},
    [OUTPUT_RECORDING] = {"recording", "{"},      [OUTPUT_SCREENSHOT] = {"screenshot", "\x89PNG", true},
    [OUTPUT_GIF] = {"GIF", "GIF89a", true},       [OUTPUT_MEASURES] = {"measures", "item,"},
    [OUTPUT_TUNING] = {"tuning file", "{", true}, [OUTPUT_VIDEO] = {"video", "\x1A\x45\xDF\xA3", true},
};

bool output_paths_is_standard(const OutputPaths *paths, OutputKind kind) {
    return (kind == OUTPUT_TRACE || kind == OUTPUT_PLOTS || kind == OUTPUT_MEASURES) && paths->of[kind] &&
           strcmp(paths->of[kind], "-") == 0;
}

/* Of an output that is wanted. */
static Path file_of(const OutputPaths *paths, OutputKind kind) {
    if (output_paths_is_standard(paths, kind))
        return stream_output_path();
    Path path;
    snprintf(path.text, sizeof path.text, "%s", paths->of[kind]);
    return path;
}

static bool holds_something_else(const char *path, OutputKind kind) {
    char start[8] = "";
    FILE *stream = file_open_regular(path);
    bool is_other =
        stream && fgets(start, sizeof start, stream) && !text_starts_with(start, KINDS[kind].start);
    if (stream)
        fclose(stream);
    return is_other;
}

static bool add_module_folders(PathList *folders, const ItemDefList *list) {
    for (int i = 0; i < list->count; i++) {
        const Str *script = list->at[i]->script;
        if (script && !(path_list_add(folders, path_folder(script->bytes).text) &&
                        path_list_add(folders, path_beside(script->bytes, "lib").text)))
            return false;
    }
    return true;
}

/* Nothing tells which modules a script will require, so this looks at every Lua file that require could find.
 */
static bool check_modules(const char *path, const Sim *sim, Error *error) {
    const Scene *scene = sim->world.scene;
    PathList folders = {0}, modules = {0};
    bool listed = add_module_folders(&folders, &scene->items) &&
                  add_module_folders(&folders, &scene->templates) &&
                  (!sim->options.library || path_list_add(&folders, sim->options.library));
    Error unreadable;
    for (int i = 0; listed && i < folders.count; i++)
        folder_find(folders.at[i]->bytes, ".lua", &modules, &unreadable);
    bool is_free = listed ? path_list_spares(&modules, path, error) : error_no_memory(error);
    path_list_free(&folders);
    path_list_free(&modules);
    return is_free;
}

static bool check_one(const OutputPaths *paths, OutputKind kind, const PathList *read, const Sim *sim,
                      Error *error) {
    Path file = file_of(paths, kind);
    const char *path = file.text;
    if (!path_list_spares(read, path, error))
        return false;
    for (OutputKind other = 0; other < kind; other++) {
        /* A device such as /dev/null loses nothing by taking both. */
        bool may_share = file_info(path).kind == FILE_KIND_OTHER &&
                         !(output_paths_is_standard(paths, kind) && output_paths_is_standard(paths, other));
        if (paths->of[other] && !may_share && file_is_or_will_be_same(path, file_of(paths, other).text))
            return error_at(error, paths->of[kind], 0, "the %s and the %s each need a file of their own",
                            KINDS[other].name, KINDS[kind].name);
    }
    if (output_paths_is_standard(paths, kind))
        return true;
    Path destination = file_destination(path);
    if (path_has_ending(destination.text, ".lua"))
        return error_at(error, path, 0, "writing this would overwrite or pass for a script: it leads to %s",
                        path_shorten(destination.text).text);
    if (holds_something_else(path, kind) && !check_modules(path, sim, error))
        return false;
    bool can_write = KINDS[kind].is_replaced ? file_can_replace(path) : file_can_write(path);
    return can_write || error_at(error, path, 0, "cannot write it: %s", error_reason(errno));
}

bool output_paths_check(const OutputPaths *paths, const PathList *read, const Sim *sim, Error *error) {
    for (OutputKind kind = 0; kind < OUTPUT_KIND_COUNT; kind++) {
        if (paths->of[kind] && !check_one(paths, kind, read, sim, error))
            return false;
    }
    return true;
}

static bool is_output(const OutputPaths *paths, const char *path) {
    for (OutputKind kind = 0; kind < OUTPUT_KIND_COUNT; kind++) {
        if (paths->of[kind] && file_is_or_will_be_same(file_of(paths, kind).text, path))
            return true;
    }
    return false;
}

static bool keep_take(const OutputPaths *paths, const char *path, Log *log, Error *error) {
    FileInfo info = file_info(path);
    if (info.kind != FILE_KIND_REGULAR || info.size == 0)
        return true;
    Path take = path_shorten(file_destination(path).text);
    for (int number = 1;; number++) {
        Path kept = path_numbered(take.text, number);
        if (!file_exists(kept.text) && is_output(paths, kept.text))
            continue;
        if (file_rename_new(take.text, kept.text)) {
            log_notice(log, "the earlier %s is kept as %s", path_name(path), kept.text);
            return true;
        }
        if (errno != EEXIST)
            return error_at(error, path, 0, "cannot keep the earlier take as %s: %s", kept.text,
                            error_reason(errno));
    }
}

bool output_paths_keep_take(const OutputPaths *paths, Log *log, Error *error) {
    for (OutputKind kind = 0; kind < OUTPUT_KIND_COUNT; kind++) {
        const char *path = output_paths_is_standard(paths, kind) ? NULL : paths->of[kind];
        if (path && (kind == OUTPUT_RECORDING || recording_is_at(path)) &&
            !keep_take(paths, path, log, error))
            return false;
    }
    return true;
}
