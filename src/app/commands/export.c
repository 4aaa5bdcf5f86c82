#include "tools/export/export.h"
#include "app/commands/commands.h"
#include "app/options.h"
#include "engine/scene/scene_read.h"
#include "tools/export/verify.h"

static const char USAGE[] = "Usage: itemlab export SCRIPT [options]\n\n"
                            "Writes the script and its modules as one item script in cluster's JavaScript.\n"
                            "What cannot be exported is listed, with status 1. See docs/exporting.md.\n\n";

typedef struct ExportOptions {
    Options run; /* first, for a run's flags */
    const char *output, *scene, *item, *port;
    bool verifies;
} ExportOptions;

static bool runs_script(const ItemDef *def, const ExportOptions *options) {
    return def->script && file_is_same(def->script->bytes, options->run.path.text) &&
           (!options->item || str_is(def->name, options->item));
}

static const Item *find_item(Sim *sim, const ExportOptions *options) {
    for (int i = 0; i < sim->world.items.count; i++) {
        if (runs_script(sim->world.items.at[i]->def, options))
            return sim->world.items.at[i];
    }
    const ItemDefList *templates = &sim->world.scene->templates;
    for (int i = 0; i < templates->count; i++) {
        if (runs_script(templates->at[i], options))
            return sim_load_template(sim, templates->at[i]);
    }
    return NULL;
}

static Outcome fail(Outcome outcome, const Error *error) {
    log_write_error(stderr, error);
    return outcome;
}

static void write_errors(const Log *log) {
    for (int i = 0; i < log->problems.count; i++) {
        if (log->problems.at[i].severity == SEVERITY_ERROR)
            log_write_error(stderr, &log->problems.at[i].error);
    }
}

static Outcome verify(const ExportOptions *options) {
    VerifyOptions run = {options->run.session, options->run.path.text, options->item, options->port,
                         options->run.ticks};
    if (options->scene)
        run.session.sim.path = options->scene;
    return verify_script(&run, stderr);
}

static Outcome export_from(Sim *sim, const ExportOptions *options) {
    Error error;
    const Item *item = find_item(sim, options);
    if (!item) {
        error_set(&error, "no item%s%s in %s runs %s", options->item ? " named " : "",
                  options->item ? options->item : "", sim->options.path, options->run.path.text);
        return fail(OUTCOME_WRONG_CALL, &error);
    }
    if (item->suspended) {
        write_errors(sim->log);
        if (!options->scene)
            fputs("itemlab: a script must load to be exported; if it needs its scene, give --scene\n",
                  stderr);
        return OUTCOME_FAULT;
    }
    if (!sim_check_settings(sim, &error)) {
        if (!options->scene)
            error_add(&error, "values that were tuned in a scene need --scene");
        return fail(OUTCOME_WRONG_CALL, &error);
    }
    Export export;
    Outcome outcome = export_item(&export, sim, item) ? OUTCOME_SUCCESS : OUTCOME_FAULT;
    export_write_problems(&export, stderr);
    if (options->verifies && outcome == OUTCOME_SUCCESS)
        outcome = verify(options);
    if (!options->output && !options->verifies)
        fputs(text_get(&export.code), stdout);
    else if (options->output && outcome == OUTCOME_SUCCESS &&
             !file_write(options->output, export.code.bytes, export.code.length, &error))
        outcome = fail(OUTCOME_FAULT, &error);
    export_free(&export);
    return outcome;
}

static Outcome export_script(const ExportOptions *options) {
    Log log = {0};
    SimOptions sim_options = options->run.session.sim;
    if (options->scene)
        sim_options.path = options->scene;
    Sim *sim = sim_create(&sim_options, &log);
    Outcome outcome = sim ? export_from(sim, options) : OUTCOME_FAULT;
    if (!sim)
        write_errors(&log);
    sim_destroy(sim);
    log_free(&log);
    return outcome;
}

static bool check_options(ExportOptions *options, Error *error) {
    const char *script = options->run.path.text;
    if (options->run.operands.count == 0)
        return error_set(error, "name the script to export");
    if (scene_file_is_scene(script) || file_is_folder(script))
        return error_set(error, "%s is not an item's script: name a script, and give its scene with --scene",
                         script);
    if (!file_exists(script))
        return error_set(error, "%s: there is no such file", script);
    if (!options->verifies && (options->port || options->run.session.input || options->run.ticks >= 0))
        return error_set(error, "--input, --ticks and --port are for --verify");
    if (options->port && options->output)
        return error_set(error, "--port checks a file in place of the export, so there is no --output");
    if (options->verifies && options->output && strcmp(options->output, "-") == 0)
        return error_set(error, "with --verify, --output takes a file");
    if (options->output && strcmp(options->output, "-") == 0)
        options->output = NULL;
    return !options->output || path_has_ending(options->output, ".js") ||
           error_set(error, "--output writes JavaScript, so its name must end in .js");
}

Outcome command_export(int argc, char **argv) {
    (void)argc;
    const Flag flags[] = {
        {"--output", "FILE.js", NULL, offsetof(ExportOptions, output),
         "write this file, not standard output"},
        options_flag("--set", NULL),
        options_flag("--tuning", NULL),
        {"--scene", "FILE", NULL, offsetof(ExportOptions, scene),
         "load the script in this scene, with its properties"},
        {"--item", "NAME", NULL, offsetof(ExportOptions, item),
         "which item's properties (default: the first's)"},
        {"--verify", NULL, NULL, offsetof(ExportOptions, verifies),
         "run both languages, by Node.js, and compare what they write"},
        options_flag("--input", "for --verify: scripted input, or a recording"),
        options_flag("--ticks", "for --verify: how long (default: the recording, or 600)"),
        {"--port", "FILE.js", NULL, offsetof(ExportOptions, port),
         "for --verify: check this in place of the export"},
        options_flag("--help", NULL),
        {0},
    };
    ExportOptions options = {0};
    Error error;
    Outcome outcome = OUTCOME_SUCCESS;
    if (!options_parse_flags(&options.run, flags, argv, &error) ||
        (!options.run.help && !check_options(&options, &error))) {
        fprintf(stderr, "itemlab: %s\nitemlab export --help lists the options.\n", error.message);
        outcome = OUTCOME_WRONG_CALL;
    } else if (options.run.help) {
        fputs(USAGE, stdout);
        flags_write_help(flags, 23, stdout);
    } else {
        outcome = options.port ? verify(&options) : export_script(&options);
    }
    options_free(&options.run);
    return outcome;
}
