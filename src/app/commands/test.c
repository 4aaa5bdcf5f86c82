#include "app/commands/commands.h"
#include "app/test/runner.h"
#include "core/base/suggest.h"

#include <errno.h>

static const char USAGE[] =
    "Usage: itemlab test [PATH...] [options]\n"
    "Runs spec files, and every *_spec.lua below the folders (by default, the working directory).\n\n";

static bool add_filter(void *options, const char *text, Error *error) {
    return array_push(&((TestOptions *)options)->filters, text) || error_no_memory(error);
}

static bool set_format(void *options, const char *text, Error *error) {
    static const char *const FORMATS[] = {"text", "tap", "junit"};
    ((TestOptions *)options)->format = text;
    Suggestion suggestion = suggest_start(text);
    for (int i = 0; i < COUNT_OF(FORMATS); i++) {
        if (strcmp(text, FORMATS[i]) == 0)
            return true;
        suggest_offer(&suggestion, FORMATS[i]);
    }
    return error_set(error, "test has no format '%s'%s", text, suggest_hint(&suggestion));
}

static bool set_output(void *options, const char *path, Error *error) {
    ((TestOptions *)options)->output = path;
    if (path_has_ending(path, ".lua") || path_has_ending(file_destination(path).text, ".lua"))
        return error_set(error, "--output would overwrite the Lua file '%s' with the report", path);
    if (file_is_folder(path))
        return error_set(error, "--output needs a file's name");
    /* Its folders are made when it is written. */
    return file_can_replace(path) || errno == ENOENT ||
           error_at(error, path, 0, "cannot write it: %s", error_reason(errno));
}

static const Flag FLAGS[] = {
    {"--filter", "TEXT", add_filter, 0, "only the tests whose full name holds TEXT; repeatable", true},
    {"--format", "text|tap|junit", set_format, 0, "the form of the report"},
    {"--output", "FILE", set_output, 0, "write that report to FILE, and the text report to stdout"},
    {"--verbose", NULL, NULL, offsetof(TestOptions, verbose), "also list the tests that pass"},
    {"--watch", NULL, NULL, offsetof(TestOptions, watch),
     "run again whenever a file that the tests use is saved"},
    {"--help", NULL, NULL, offsetof(TestOptions, help)},
    {0},
};

static bool parse(TestOptions *options, char **argv, Error *error) {
    return flags_parse(FLAGS, argv + 1, options, &options->paths, error) &&
           (options->paths.count > 0 || array_push(&options->paths, ".") || error_no_memory(error));
}

static bool find_specs(const TestOptions *options, PathList *specs, Error *error) {
    return test_find_specs(options, specs, error) &&
           (!options->output || path_list_spares(specs, options->output, error));
}

static Outcome run_once(const TestOptions *options, const PathList *specs) {
    PathList used = {0};
    bool passed = test_run(options, specs, &used);
    path_list_free(&used);
    return passed ? OUTCOME_SUCCESS : OUTCOME_FAULT;
}

Outcome command_test(int argc, char **argv) {
    (void)argc;
    TestOptions options = {.format = "text"};
    PathList specs = {0};
    Error error;
    Outcome outcome = OUTCOME_SUCCESS;
    if (!parse(&options, argv, &error) || (!options.help && !find_specs(&options, &specs, &error))) {
        log_write_error(stderr, &error);
        outcome = OUTCOME_WRONG_CALL;
    } else if (options.help) {
        fputs(USAGE, stdout);
        flags_write_help(FLAGS, 26, stdout);
    } else if (options.watch) {
        test_watch(&options, &error);
        log_write_error(stderr, &error);
        outcome = OUTCOME_FAULT;
    } else {
        outcome = run_once(&options, &specs);
    }
    path_list_free(&specs);
    array_free(&options.paths);
    array_free(&options.filters);
    return outcome;
}
