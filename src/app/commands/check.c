#include "app/commands/commands.h"
#include "core/os/data.h"
#include "core/os/folder.h"
#include "engine/api/cluster/strict_review.h"
#include "engine/scene/scene_read.h"
#include "engine/script/instance.h"

#include <lauxlib.h>

static const char USAGE[] =
    "usage: itemlab check [PATH...] [--strict] [--item-kind craft|world]\n"
    "Loads scenes and scripts, or all in a folder, and reports errors and warnings as file:line: message.\n"
    "No tick runs. A script is loaded in a nearby scene that uses it, if there is one.\n";

typedef struct Check {
    SimOptions options;
    const PathList *files;
    Log report;          /* every problem once; silent, since a run's wording speaks of saves */
    Sources loaded;      /* every file that a reported load used */
    PathList searched;   /* folders whose scenes have all been loaded, in search of some script */
    Sources passed_over; /* every file that those loads used */
    bool out_of_memory;
} Check;

/* A template's script would otherwise load only when something spawns it. */
static void load_templates(Sim *sim) {
    const ItemDefList *templates = &sim->world.scene->templates;
    for (int i = 0; i < templates->count; i++) {
        if (templates->at[i]->script)
            sim_load_template(sim, templates->at[i]);
    }
}

/* Reads each item's script and modules, once. With `only`, an item counts if it uses one of those files. */
static void review_scripts(Check *check, const Sim *sim, const PathList *only) {
    bool *is_wanted = calloc((size_t)sim->sources.count + 1, sizeof *is_wanted);
    check->out_of_memory |= !is_wanted;
    for (int i = 0; is_wanted && i < sim->world.items.count; i++) {
        const Instance *instance = instance_of(sim->vm, sim->world.items.at[i]);
        bool counts = instance && !only;
        for (int j = 0; instance && !counts && j < only->count; j++) {
            int source = sources_find(&sim->sources, only->at[j]->bytes);
            for (int k = 0; k < instance->sources.count; k++)
                counts = counts || instance->sources.at[k] == source;
        }
        for (int j = 0; counts && j < instance->sources.count; j++)
            is_wanted[instance->sources.at[j]] = true;
    }
    for (int i = 0; is_wanted && i < sim->sources.count; i++) {
        if (is_wanted[i] && sim->sources.at[i].text)
            strict_review(sim->sources.at[i].path->bytes, sim->sources.at[i].text, sim->log);
    }
    free(is_wanted);
}

static void report(Check *check, const Problem *problem) {
    int before = check->report.problems.count;
    log_problem(&check->report, problem);
    if (check->report.problems.count == before && before < LOG_PROBLEMS_KEPT)
        return;
    const Error *error = &problem->error;
    fprintf(stderr, "%s:%d: %s%s\n", error->file[0] ? error->file : "itemlab",
            error->line > 0 ? error->line : 1, problem->severity == SEVERITY_WARNING ? "warning: " : "",
            error->message);
}

/* With `wanted`, it counts only if the scene uses that file. */
static bool load(Check *check, const char *path, const char *wanted) {
    Log log = {0};
    SimOptions options = check->options;
    options.path = path;
    Sim *sim = sim_create(&options, &log);
    if (sim)
        load_templates(sim);
    if (sim && (options.strict || options.item_kind != ITEM_KIND_UNSAID))
        review_scripts(check, sim, wanted ? check->files : NULL);
    bool counts = !wanted || (sim && sources_find(&sim->sources, wanted) >= 0);
    for (int i = 0; counts && i < log.problems.count; i++)
        report(check, &log.problems.at[i]);
    for (int i = 0; sim && i < sim->sources.count; i++)
        check->out_of_memory |=
            sources_add(counts ? &check->loaded : &check->passed_over, sim->sources.at[i].path->bytes) < 0;
    sim_destroy(sim);
    log_free(&log);
    return counts;
}

static bool load_in_scene_of(Check *check, const char *folder, const char *script) {
    if (path_list_has(&check->searched, folder) && sources_find(&check->passed_over, script) < 0)
        return false;
    PathList scenes = {0};
    check->out_of_memory |= !folder_list(folder, scene_file_is_scene, &scenes);
    bool found = false;
    for (int i = 0; !found && i < scenes.count; i++)
        found = load(check, scenes.at[i]->bytes, script);
    path_list_free(&scenes);
    check->out_of_memory |= !found && !path_list_add(&check->searched, folder);
    return found;
}

/* Alone, a script would miss the nodes, sounds and templates that its scene gives it. */
static void check_script(Check *check, const char *path) {
    static const char *const folders[] = {".", "scenes", "..", "../scenes"};
    bool done = sources_find(&check->loaded, path) >= 0;
    for (int i = 0; !done && i < COUNT_OF(folders); i++)
        done = load_in_scene_of(check, path_beside(path, folders[i]).text, path);
    if (!done)
        load(check, path, NULL);
}

/* A spec is a program of its own, so it is only compiled. */
static void check_spec(Check *check, const char *path) {
    lua_State *L = luaL_newstate();
    check->out_of_memory |= !L;
    if (L && luaL_loadfilex(L, path, "t") != LUA_OK) {
        const char *message = lua_tostring(L, -1);
        const char *place = strstr(message, "_spec.lua:");
        char *rest = NULL;
        Problem problem = {0};
        long line = place ? strtol(place + strlen("_spec.lua:"), &rest, 10) : 0;
        error_at(&problem.error, path, (int)line, "%s", line > 0 ? rest + strlen(": ") : message);
        report(check, &problem);
    }
    if (L)
        lua_close(L);
}

static void check_files(Check *check, const PathList *files) {
    for (int i = 0; i < files->count; i++) {
        if (scene_file_is_scene(files->at[i]->bytes))
            load(check, files->at[i]->bytes, NULL);
    }
    for (int i = 0; i < files->count; i++) {
        const char *path = files->at[i]->bytes;
        if (path_has_ending(path, "_spec.lua"))
            check_spec(check, path);
        else if (!scene_file_is_scene(path))
            check_script(check, path);
    }
}

static bool read_arguments(int argc, char **argv, Check *check, PathList *files, Error *error) {
    bool has_path = false;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--strict") == 0) {
            check->options.strict = true;
        } else if (strcmp(argv[i], "--item-kind") == 0) {
            if (!item_kind_read(++i < argc ? argv[i] : "", &check->options.item_kind, error))
                return false;
        } else if (argv[i][0] == '-') {
            return error_set(error, "unknown option '%s'\n%s", argv[i], USAGE);
        } else {
            has_path = true;
            if (!folder_find(argv[i], ".lua", files, error))
                return false;
        }
    }
    if (!has_path && !folder_find(".", ".lua", files, error))
        return false;
    return files->count > 0 || error_set(error, "there is no Lua file to check\n%s", USAGE);
}

static Outcome summarise(const Check *check, int file_count) {
    int counts[2] = {0};
    for (int i = 0; i < check->report.problems.count; i++)
        counts[check->report.problems.at[i].severity]++;
    if (check->out_of_memory)
        fputs("itemlab: out of memory\n", stderr);
    printf("%d file%s: %d error%s, %d warning%s\n", file_count, file_count == 1 ? "" : "s",
           counts[SEVERITY_ERROR], counts[SEVERITY_ERROR] == 1 ? "" : "s", counts[SEVERITY_WARNING],
           counts[SEVERITY_WARNING] == 1 ? "" : "s");
    return check->report.error_count > 0 || check->out_of_memory ? OUTCOME_FAULT : OUTCOME_SUCCESS;
}

Outcome command_check(int argc, char **argv) {
    if (argc == 2 && (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0)) {
        fputs(USAGE, stdout);
        return OUTCOME_SUCCESS;
    }
    Path library = data_path("scripts/lib");
    Check check = {.options = sim_options(NULL)};
    check.options.library = library.text;
    PathList files = {0};
    check.files = &files;
    Error error;
    Outcome outcome = OUTCOME_WRONG_CALL;
    if (read_arguments(argc, argv, &check, &files, &error)) {
        check_files(&check, &files);
        outcome = summarise(&check, files.count);
    } else {
        log_write_error(stderr, &error);
    }
    path_list_free(&files);
    sources_free(&check.loaded);
    sources_free(&check.passed_over);
    path_list_free(&check.searched);
    log_free(&check.report);
    return outcome;
}
