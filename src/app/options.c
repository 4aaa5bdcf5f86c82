#include "app/options.h"

#include "app/viewer.h"
#include "core/base/text.h"
#include "core/os/data.h"
#include "engine/scene/scene_read.h"
#include "tools/session/formats/tuning_file.h"

#include <errno.h>

static bool parse_whole(const char *text, uint64_t most, uint64_t *number) {
    errno = 0;
    *number = strtoull(text, NULL, 10);
    return *text && text[strspn(text, "0123456789")] == '\0' && errno == 0 && *number <= most;
}

static bool set_ticks(void *target, const char *text, Error *error) {
    Options *options = target;
    uint64_t ticks = 0;
    if (!parse_whole(text, INT64_MAX, &ticks))
        return error_set(error, "--ticks takes a whole number, not '%s'", text);
    options->ticks = (int64_t)ticks;
    return true;
}

static bool set_hz(void *target, const char *text, Error *error) {
    Options *options = target;
    double *hz = &options->session.sim.hz;
    return (text_to_number(text, hz) && *hz >= SCENE_LOWEST_HZ && *hz <= SCENE_HIGHEST_HZ) ||
           error_set(error, "--hz takes a number from %g to %g, not '%s'", SCENE_LOWEST_HZ, SCENE_HIGHEST_HZ,
                     text);
}

static bool set_seed(void *target, const char *text, Error *error) {
    Options *options = target;
    return parse_whole(text, UINT64_MAX, &options->session.sim.seed) ||
           error_set(error, "--seed takes a whole number, not '%s'", text);
}

static bool add_setting(void *target, const char *text, Error *error) {
    Options *options = target;
    return array_push(&options->settings, text) || error_no_memory(error);
}

static bool add_tuning(void *target, const char *path, Error *error) {
    Options *options = target;
    Table *settings = NULL;
    if (!tuning_file_read(path, &settings, error))
        return false;
    if (!path_list_add(&options->session.also_read, path) || !array_push(&options->tunings, settings)) {
        table_release(settings);
        return error_no_memory(error);
    }
    bool added = true;
    for (int i = 0; added && i < table_count(settings); i++)
        added = add_setting(options, settings->entries[i].value.string->bytes, error);
    return added;
}

static bool set_limit(void *target, const char *text, Error *error) {
    Options *options = target;
    return limits_set(&options->session.sim.limits, text, error);
}

static bool set_size(void *target, const char *text, Error *error) {
    Options *options = target;
    enum { SMALLEST = 16, LARGEST = 8192 };
    char width[16];
    size_t length = strcspn(text, "xX");
    snprintf(width, sizeof width, "%.*s", (int)length, text);
    uint64_t sides[2] = {0};
    if (!text[length] || !parse_whole(width, LARGEST, &sides[0]) ||
        !parse_whole(text + length + 1, LARGEST, &sides[1]) || sides[0] < SMALLEST || sides[1] < SMALLEST)
        return error_set(error, "--size takes WIDTHxHEIGHT, each from %d to %d, not '%s'", SMALLEST, LARGEST,
                         text);
    options->has_size = true;
    options->width = (int)sides[0];
    options->height = (int)sides[1];
    return true;
}

static bool set_overlay(void *target, const char *text, Error *error) {
    Options *options = target;
    options->overlay = strcmp(text, "on") == 0 ? OVERLAY_ON : OVERLAY_OFF;
    return options->overlay == OVERLAY_ON || strcmp(text, "off") == 0 ||
           error_set(error, "--overlay takes on or off, not '%s'", text);
}

static bool set_item_kind(void *target, const char *text, Error *error) {
    return item_kind_read(text, &((Options *)target)->session.sim.item_kind, error);
}

#define AT(member) offsetof(Options, member)

static bool is_dash(const char *path) {
    return path && strcmp(path, "-") == 0;
}

static const Flag FLAGS[] = {
    {"--headless", NULL, NULL, AT(headless), "no window; without --ticks, in real time and watching files"},
    {"--ticks", "N", set_ticks, 0, "stop after N ticks; headless, as fast as it can"},
    {"--hz", "N", set_hz, 0, "ticks a second (default: the scene's, else 60)"},
    {"--seed", "N", set_seed, 0, "random seed (default 1)"},
    {"--set", "ITEM.PROP=VALUE", add_setting, 0, "override a property; repeatable"},
    {"--tuning", "FILE", add_tuning, 0, "the overrides that the inspector kept; repeatable"},
    {"--input", "FILE", NULL, AT(session.input), "scripted input, or a recording"},
    {"--record", "FILE", NULL, AT(session.record), "write a recording"},
    {"--trace", "FILE|-", NULL, AT(session.trace), "write poses as CSV"},
    {"--plots", "FILE|-", NULL, AT(session.plots), "write what scripts plot as CSV"},
    {"--measures", "FILE|-", NULL, AT(session.measures), "write each item's measures as CSV, at the end"},
    {"--profile", NULL, NULL, AT(session.profile), "end with each script's time and allocation, on stderr"},
    {"--screenshot", "FILE.png", NULL, AT(screenshot), "write the last frame; also with --headless"},
    {"--gif", "FILE.gif", NULL, AT(gif), "write the run as an animation; also with --headless"},
    {"--video", "FILE.mp4", NULL, AT(video),
     "film the run with its sound, by ffmpeg; or .webm; also with --headless"},
    {"--overlay", "on|off", set_overlay, 0,
     "legend, log and panels in pictures (default: on, but off in videos)"},
    {"--colliders", NULL, NULL, AT(colliders), "show colliders, contacts and joints, as F4 does"},
    {"--size", "WxH", set_size, 0, "of the window or picture (default 1280x720)"},
    {"--strict", NULL, NULL, AT(session.sim.strict),
     "enforce cluster's limits, and report each extension used"},
    {"--item-kind", "craft|world", set_item_kind, 0, "--strict, with the limits of that kind of item"},
    {"--manual-reload", NULL, NULL, AT(session.manual_reload),
     "saves wait for F5, for editors that save as you type"},
    {"--limit", "NAME=VALUE", set_limit, 0, "change one of the limits below; repeatable"},
    {"--help", NULL, NULL, AT(help), "show this"},
    {"--version", NULL, NULL, AT(version), "show the version"},
    {0},
};

Flag options_flag(const char *name, const char *help) {
    const Flag *flag = FLAGS;
    while (flag->name && strcmp(flag->name, name) != 0)
        flag++;
    assert(flag->name);
    return (Flag){flag->name, flag->value, flag->set, flag->offset, help ? help : flag->help};
}

Path options_scene_at(const char *path) {
    Path named = file_exists(path) ? folder_locate(".", path) : path_join(".", path);
    Path inside = folder_locate(named.text, "main.scene.lua");
    return file_exists(inside.text) ? inside : named;
}

bool options_parse(Options *options, char **argv, Error *error) {
    return options_parse_flags(options, FLAGS, argv, error);
}

bool options_parse_flags(Options *options, const Flag *flags, char **argv, Error *error) {
    *options =
        (Options){.session.sim = sim_options(options->path.text), .ticks = -1, .width = 1280, .height = 720};
    Arguments *paths = &options->operands;
    if (!flags_parse(flags, argv + 1, options, paths, error))
        return false;
    if (paths->count > 1)
        return error_set(error, "only one scene or script can run, but both '%s' and '%s' are named",
                         paths->at[0], paths->at[1]);
    const char *path = paths->count > 0 ? paths->at[0] : NULL;
    if (path && strstr(path, "\" ") && !file_exists(path))
        return error_set(
            error, "'%s' came as one argument: on Windows, leave out the backslash before a closing quote",
            path);
    if (options->screenshot && !path_has_ending(options->screenshot, ".png"))
        return error_set(error, "--screenshot writes a PNG, so its name must end in .png");
    if (options->gif && !path_has_ending(options->gif, ".gif"))
        return error_set(error, "--gif writes a GIF, so its name must end in .gif");
    if (options->video && !video_is_named(options->video))
        return error_set(error,
                         "--video writes an MP4 or a WebM file, so its name must end in .mp4 or .webm");
    const char *outputs[] = {options->session.record, options->session.trace, options->session.plots,
                             options->session.measures};
    const char *const names[] = {"--record", "--trace", "--plots", "--measures"};
    if (is_dash(options->session.record))
        return error_set(error,
                         "--record cannot write to standard output: give it a file, such as take.jsonl");
    for (int i = 0; i < COUNT_OF(outputs); i++) {
        for (int earlier = 0; is_dash(outputs[i]) && earlier < i; earlier++) {
            if (is_dash(outputs[earlier]))
                return error_set(error, "%s and %s each need a file of their own: only one can be '-'",
                                 names[earlier], names[i]);
        }
        if (outputs[i] && path_has_ending(outputs[i], ".lua"))
            return error_set(error,
                             "%s names the file to write, so '%s' would overwrite a script or look like one. "
                             "To run that file, write: itemlab %s %s %s",
                             names[i], outputs[i], outputs[i], names[i], i == 0 ? "take.jsonl" : "out.csv");
    }
    if (path && recording_is_at(path))
        return error_set(error, "%s is a recording: play it with --input %s%s%s", path, text_quote_for(path),
                         path, text_quote_for(path));
    const char *pictures[] = {options->screenshot, options->gif, options->video};
    for (int i = 0; i < COUNT_OF(pictures); i++) {
        if (pictures[i] && !file_is_folder(path_folder(pictures[i]).text))
            return error_set(error, "%s cannot be written: there is no such folder", pictures[i]);
    }
    options->path = path ? options_scene_at(path) : data_path("scripts/scenes/demo.scene.lua");
    if (!path && !options->session.input && !options->help && !options->version &&
        !file_exists(options->path.text))
        return error_set(error, DATA_MISSING);
    options->library = data_path("scripts/lib");
    SimOptions *sim = &options->session.sim;
    sim->library = options->library.text;
    sim->settings = options->settings.at;
    sim->setting_count = options->settings.count;
    options->session.screenshot = options->screenshot;
    options->session.gif = options->gif;
    options->session.video = options->video;
    options->session.path_is_default = !path;
    options->session.workbench = !options->headless;
    options->session.watch = !options->headless || options->ticks < 0;
    return viewer_list_files(&options->session.also_read) || error_no_memory(error);
}

void options_free(Options *options) {
    array_free(&options->operands);
    array_free(&options->settings);
    for (int i = 0; i < options->tunings.count; i++)
        table_release(options->tunings.at[i]);
    array_free(&options->tunings);
    path_list_free(&options->session.also_read);
}

void options_write_help(FILE *stream) {
    fputs("Options:\n", stream);
    flags_write_help(FLAGS, 25, stream);
    fputs("\nLimits:\n", stream);
    limits_write_help(stream);
}
