#include "app/commands/commands.h"
#include "app/commands/tune_options.h"
#include "core/os/clock.h"
#include "core/os/interrupt.h"
#include "core/os/stream.h"
#include "core/os/thread.h"
#include "tools/session/formats/tuning_file.h"
#include "tools/tune/tuner.h"

typedef struct Tuning {
    TuneOptions options;
    Log log;
    Session first; /* it checks the call, and shows the start's own errors */
    bool is_measure_unknown;
    double began, next_report;
    bool on_terminal;
} Tuning;

static bool find_variables(TuneOptions *options, const World *world, Error *error) {
    for (int i = 0; i < options->experiment.count; i++) {
        const char *target = options->properties[i], *dot = strrchr(target, '.');
        char name[sizeof options->properties[0]];
        snprintf(name, sizeof name, "%.*s", (int)(dot - target), target);
        const Item *item = world_find(world, name, error);
        if (!item || !variable_from_property(&options->variables[i], item, dot + 1, error))
            return false;
    }
    return true;
}

/* A spawned item is not there yet. */
static bool is_item(const World *world, const char *name) {
    for (int i = 0; i < world->scene->templates.count; i++) {
        const Str *template_name = world->scene->templates.at[i]->name;
        if (text_starts_with(name, template_name->bytes) && name[template_name->length] == '#')
            return true;
    }
    return world_find(world, name, NULL) != NULL;
}

/* Either name may hold dots. The item's is the longest that exists. */
static bool find_goal(TuneOptions *options, const World *world, Error *error) {
    Error first;
    world_find(world, options->item, &first);
    while (!is_item(world, options->item)) {
        char *dot = strrchr(options->item, '.');
        if (!dot)
            return error_set(error, "%s", first.message);
        options->experiment.measure -= strlen(dot);
        *dot = '\0';
    }
    return true;
}

static bool check_call(Tuning *tuning, Error *error) {
    TuneOptions *options = &tuning->options;
    Experiment *experiment = &options->experiment;
    const Timeline *timeline = &tuning->first.timeline;
    experiment->session = options->run.session;
    experiment->ticks = options->run.ticks >= 0 ? options->run.ticks : timeline->recorded_steps;
    if (experiment->ticks == 0)
        return error_set(error, "tune needs the length of a run: --ticks N, with N at least 1");
    if (!find_variables(options, &timeline->sim->world, error) ||
        !find_goal(options, &timeline->sim->world, error))
        return false;
    for (int i = 0; i < timeline->script.count; i++) {
        if (experiment_ignores(experiment, &timeline->script.at[i])) {
            log_notice(&tuning->log, "the input's changes to varied properties, such as %s, are left out",
                       str_text(timeline->script.at[i].set.property));
            break;
        }
    }
    return true;
}

/* A poor start may never reach the line that gives the measure, so its absence alone proves no misspelling.
 */
static bool is_mentioned(const Sources *sources, const char *measure) {
    for (int i = 0; i < sources->count; i++) {
        const char *text = str_text(sources->at[i].text);
        for (const char *at = strstr(text, measure); at; at = strstr(at + 1, measure)) {
            if (at > text && strchr("\"'", at[-1]) && at[strlen(measure)] == at[-1])
                return true;
        }
    }
    return measures_is_built_in(measure);
}

static bool report(void *context, const Tuner *tuner) {
    Tuning *tuning = context;
    const SearchProgress *progress = search_progress(tuner->search);
    double now = clock_now();
    if (now >= tuning->next_report) {
        tuning->next_report = now + (tuning->on_terminal ? 0.2 : 10);
        char best[96] = "none yet", text[200];
        if (progress->has_best)
            snprintf(best, sizeof best, "%.6g", tuner_signed(tuner, progress->best.cost));
        snprintf(text, sizeof text, "run %d of %d, %d bad, best %s, about %.0f s left", progress->told,
                 progress->runs, progress->bad, best,
                 (now - tuning->began) * (progress->runs - progress->told) / progress->told);
        if (tuning->on_terminal)
            log_status(&tuning->log, text);
        else
            log_notice(&tuning->log, "%s", text);
    }
    return progress->has_best || progress->is_scattering || !tuning->is_measure_unknown;
}

static void print_figure(double value) {
    if (isnan(value))
        printf(" %12s", "none");
    else
        printf(" %12.7g", value);
}

static void print_result(const TuneOptions *options, const Tuner *tuner) {
    const Experiment *experiment = &options->experiment;
    const SearchProgress *progress = search_progress(tuner->search);
    char goal[sizeof options->item + MEASURES_LONGEST_NAME + 1];
    int width = snprintf(goal, sizeof goal, "%s.%s", experiment->item, experiment->measure);
    for (int i = 0; i < experiment->count; i++)
        width = (int)fmax(width, (double)strlen(experiment->properties[i]));
    printf("%-*s %12s %12s\n%-*s", width, "", "start", "best", width, goal);
    print_figure(tuner->start);
    print_figure(tuner_signed(tuner, progress->best.cost));
    printf("%s%s\n", tuner->unit[0] ? "  " : "", tuner->unit);
    for (int i = 0; i < experiment->count; i++) {
        const Variable *variable = &options->variables[i];
        int bound = variable_bound_at(variable, progress->best.values[i]);
        printf("%-*s", width, experiment->properties[i]);
        print_figure(variable->start);
        print_figure(progress->best.values[i]);
        printf("  %g to %g", variable->low, variable->high);
        if (variable->step > 0)
            printf(" in steps of %g", variable->step);
        puts(bound == 0 ? "" : bound < 0 ? ", at the lower bound" : ", at the upper bound");
    }
    printf("\n%s%d runs", progress->is_done ? "" : "Interrupted after ", progress->told);
    if (experiment->seeds > 1)
        printf(" of %d seeds each", experiment->seeds);
    printf(", %d bad.\n", progress->bad);
    if (progress->bad > 0) {
        printf("The first bad run: ");
        if (tuner->why.file[0])
            log_write_error(stdout, &tuner->why);
        else
            puts(tuner->why.message);
    }
    if (!tuner->has_varied && progress->told - progress->bad > 1)
        printf("Every good run gave the same %s. Check --ticks and --input, and that a script uses what is "
               "varied.\n",
               goal);
}

static bool write_result(Tuning *tuning, const double *values, Error *error) {
    const Experiment *experiment = &tuning->options.experiment;
    Sim *sim = tuning->first.sim;
    for (int i = 0; i < experiment->count; i++) {
        Text text = {0};
        variable_write(&text, values[i]);
        bool set = text.failed ? error_no_memory(error)
                               : sim_set_in_advance(sim, experiment->properties[i], text.bytes, error);
        text_free(&text);
        if (!set)
            return false;
    }
    const char *output = experiment->session.tuning;
    Path path;
    if (!(output ? tuning_file_write_to(&sim->world, output, error)
                 : tuning_file_write(&sim->world, &path, error)))
        return false;
    const char *written = output ? output : path.text, *quote = text_quote_for(written);
    printf("To use the best values: --tuning %s%s%s\n", quote, written, quote);
    return true;
}

static Outcome conclude(Tuning *tuning, const Tuner *tuner) {
    const SearchProgress *progress = search_progress(tuner->search);
    Error error = tuner->why;
    log_status(&tuning->log, NULL);
    if (progress->has_best) {
        print_result(&tuning->options, tuner);
        if (write_result(tuning, progress->best.values, &error))
            return OUTCOME_SUCCESS;
    } else if (progress->told == 0) {
        error_set(&error, "interrupted before any run had ended, so nothing is written");
    } else {
        log_notice(&tuning->log, "all %d runs were bad, so nothing is written. The first:", progress->told);
    }
    log_clear(&tuning->log, NULL); /* or a repeat of the start's error would only be counted */
    log_error(&tuning->log, &error);
    return !progress->has_best && tuning->is_measure_unknown ? OUTCOME_WRONG_CALL : OUTCOME_FAULT;
}

static void play_start(Tuning *tuning) {
    const Experiment *experiment = &tuning->options.experiment;
    Sim *sim = tuning->first.sim;
    Table *overrides = table_retain(sim->world.overrides); /* the tuning file is for the first tick */
    Measure measure = {0};
    Error why;
    if (!experiment_play(experiment, &tuning->first, &measure, &why) && tuning->log.error_count == 0 &&
        !interrupt_requested()) {
        log_notice(&tuning->log, "the start is a bad run: %s", why.message);
        tuning->is_measure_unknown = !measure.name[0] && !is_mentioned(&sim->sources, experiment->measure);
    }
    log_flush(&tuning->log);
    world_share_overrides(&sim->world, overrides);
    table_release(overrides);
}

static Outcome search(Tuning *tuning) {
    const TuneOptions *options = &tuning->options;
    const Experiment *experiment = &options->experiment;
    play_start(tuning);
    double start[SEARCH_MOST_VARIABLES];
    for (int i = 0; i < experiment->count; i++)
        start[i] = options->variables[i].start;
    Tuner tuner = {experiment,
                   search_create(&(SearchOptions){options->variables, experiment->count, options->runs,
                                                  experiment->session.sim.seed}),
                   options->jobs > 0 ? options->jobs : (int)fmin(thread_core_count(), TUNER_MOST_JOBS),
                   report, tuning};
    tuning->on_terminal = stream_is_terminal(stderr);
    tuning->began = clock_now();
    tuning->next_report = tuning->began + (tuning->on_terminal ? 0.5 : 2);
    Outcome outcome = OUTCOME_FAULT;
    if (tuner.search && tuner_work(&tuner, tuning->first.sim, start))
        outcome = conclude(tuning, &tuner);
    else
        log_no_memory(&tuning->log);
    search_destroy(tuner.search);
    return outcome;
}

static Outcome tune(Tuning *tuning) {
    SessionOptions *options = &tuning->options.run.session;
    Error error;
    /* It is read once: it may be a pipe, or be saved meanwhile. */
    Str *input = options->input ? session_read_input(options, &error) : NULL;
    if (options->input && !input) {
        log_error(&tuning->log, &error);
        return OUTCOME_WRONG_CALL;
    }
    options->input_text = input;
    Outcome outcome = session_open(&tuning->first, options, &tuning->log);
    if (outcome == OUTCOME_SUCCESS) {
        if (check_call(tuning, &error)) {
            outcome = search(tuning);
        } else if (tuning->log.error_count > 0) { /* a script that did not load has no properties */
            outcome = OUTCOME_FAULT;
        } else {
            log_error(&tuning->log, &error);
            outcome = OUTCOME_WRONG_CALL;
        }
        session_close(&tuning->first);
    }
    str_release(input);
    return outcome;
}

Outcome command_tune(int argc, char **argv) {
    (void)argc;
    Tuning tuning = {.log.err = stderr};
    Error error;
    Outcome outcome = OUTCOME_SUCCESS;
    if (!tune_options_parse(&tuning.options, argv, &error)) {
        fprintf(stderr, "itemlab: %s\nitemlab tune --help lists the options.\n", error.message);
        outcome = OUTCOME_WRONG_CALL;
    } else if (tuning.options.run.help) {
        tune_options_write_help(stdout);
    } else {
        interrupt_install();
        outcome = tune(&tuning);
    }
    log_free(&tuning.log);
    options_free(&tuning.options.run);
    return outcome;
}
