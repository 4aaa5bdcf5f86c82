#include "app/commands/tune_options.h"

#include "tools/tune/tuner.h"

static const char USAGE[] =
    "Usage: itemlab tune PATH --ticks N [--input FILE] --vary ITEM.PROP[=LOW:HIGH]...\n"
    "                    --minimize|--maximize ITEM.MEASURE [options]\n"
    "Runs the scene many times to find the best values of some properties, and writes them to a tuning "
    "file.\n\n";

/* LOW:HIGH or LOW:HIGH:STEP, any of which may be empty. */
static bool parse_range(const char *text, Variable *variable) {
    double *const parts[] = {&variable->low, &variable->high, &variable->step};
    for (int i = 0; i < COUNT_OF(parts); i++) {
        char part[64];
        size_t length = strcspn(text, ":");
        snprintf(part, sizeof part, "%.*s", (int)length, text);
        if (length >= sizeof part || (length > 0 && !text_to_number(part, parts[i])))
            return false;
        if (!text[length])
            return i > 0;
        text += length + 1;
    }
    return false;
}

static bool add_variable(void *target, const char *text, Error *error) {
    TuneOptions *options = target;
    Experiment *experiment = &options->experiment;
    if (experiment->count == SEARCH_MOST_VARIABLES)
        return error_set(error, "at most %d properties can be varied at once", SEARCH_MOST_VARIABLES);
    char *name = options->properties[experiment->count];
    Variable *variable = &options->variables[experiment->count];
    *variable = (Variable){NAN, NAN, .step = NAN};
    size_t length = strcspn(text, "=");
    snprintf(name, sizeof options->properties[0], "%.*s", (int)length, text);
    if (!strchr(name, '.') || (text[length] && !parse_range(text + length + 1, variable)))
        return error_set(
            error, "--vary takes ITEM.PROP, ITEM.PROP=LOW:HIGH or ITEM.PROP=LOW:HIGH:STEP, not '%s'", text);
    for (int i = 0; i < experiment->count; i++) {
        if (strcmp(experiment->properties[i], name) == 0)
            return error_set(error, "%s is varied twice", name);
    }
    experiment->properties[experiment->count++] = name;
    return true;
}

static bool set_goal(TuneOptions *options, const char *text, bool maximizes, Error *error) {
    if (options->experiment.measure)
        return error_set(error,
                         "give only one --minimize or --maximize; a script can combine several figures "
                         "in one measure");
    const char *dot = strrchr(text, '.');
    if (!dot || !dot[1])
        return error_set(error, "a measure is named as ITEM.MEASURE, not '%s'", text);
    snprintf(options->item, sizeof options->item, "%.*s", (int)(dot - text), text);
    options->experiment.item = options->item;
    options->experiment.measure = dot + 1;
    options->experiment.maximizes = maximizes;
    return true;
}

static bool set_minimize(void *options, const char *text, Error *error) {
    return set_goal(options, text, false, error);
}

static bool set_maximize(void *options, const char *text, Error *error) {
    return set_goal(options, text, true, error);
}

static bool set_count(const char *flag, const char *text, int most, int *count, Error *error) {
    double number = 0;
    if (!text_to_number(text, &number) || number < 1 || number > most || number != floor(number))
        return error_set(error, "%s takes a whole number from 1 to %d, not '%s'", flag, most, text);
    *count = (int)number;
    return true;
}

static bool set_runs(void *options, const char *text, Error *error) {
    return set_count("--runs", text, SEARCH_MOST_RUNS, &((TuneOptions *)options)->runs, error);
}

static bool set_jobs(void *options, const char *text, Error *error) {
    return set_count("--jobs", text, TUNER_MOST_JOBS, &((TuneOptions *)options)->jobs, error);
}

static bool set_seeds(void *options, const char *text, Error *error) {
    return set_count("--seeds", text, TUNER_MOST_SEEDS, &((TuneOptions *)options)->experiment.seeds, error);
}

typedef struct TuneFlags {
    Flag at[18];
} TuneFlags;

static TuneFlags list_flags(void) {
    return (TuneFlags){{
        {"--vary", "ITEM.PROP[=RANGE]", add_variable, 0,
         "RANGE is LOW:HIGH or LOW:HIGH:STEP (default: its min and max); repeatable"},
        {"--minimize", "ITEM.MEASURE", set_minimize, 0, "look for the lowest value of this measure"},
        {"--maximize", "ITEM.MEASURE", set_maximize, 0, "or for the highest"},
        options_flag("--ticks", "the length of each run (default: that of a recording)"),
        options_flag("--input", NULL),
        {"--runs", "N", set_runs, 0,
         "how many sets of values to try (default: 200, and 200 for each --vary)"},
        {"--jobs", "N", set_jobs, 0, "runs at a time (default: one for each core); it changes no result"},
        {"--seeds", "N", set_seeds, 0, "judge each set by its mean over N world seeds (default 1)"},
        {"--output", "FILE", NULL, offsetof(Options, session.tuning),
         "the tuning file (default: a new itemlab-NNN.tuning.json)"},
        options_flag("--set", "override a property, or give a varied one its start; repeatable"),
        options_flag("--tuning", "the same from a tuning file; repeatable"),
        options_flag("--seed", "of the search, and the first of the world (default 1)"),
        options_flag("--hz", NULL),
        options_flag("--strict", NULL),
        options_flag("--item-kind", NULL),
        options_flag("--limit", "change a limit; itemlab --help lists them"),
        options_flag("--help", NULL),
        {0},
    }};
}

bool tune_options_parse(TuneOptions *options, char **argv, Error *error) {
    *options = (TuneOptions){.experiment.seeds = 1};
    SessionOptions *session = &options->run.session;
    TuneFlags flags = list_flags();
    if (!options_parse_flags(&options->run, flags.at, argv, error))
        return false;
    session->workbench = session->watch = false;
    if (options->run.help)
        return true;
    if (options->experiment.count == 0)
        return error_set(error, "tune needs a property to vary: --vary ITEM.PROP");
    if (!options->experiment.measure)
        return error_set(error, "tune needs a goal: --minimize ITEM.MEASURE or --maximize ITEM.MEASURE");
    if (session->tuning && strcmp(session->tuning, "-") == 0)
        return error_set(error,
                         "--output cannot be standard output: give it a file, such as best.tuning.json");
    return true;
}

void tune_options_write_help(FILE *stream) {
    TuneFlags flags = list_flags();
    fputs(USAGE, stream);
    flags_write_help(flags.at, 26, stream);
}
