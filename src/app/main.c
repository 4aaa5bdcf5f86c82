#include "app/commands/commands.h"
#include "app/run.h"
#include "core/os/interrupt.h"
#include "core/os/program.h"

/* Each gets the arguments from its own name on. */
static const struct {
    const char *name, *arguments, *help;
    Outcome (*run)(int argc, char **argv);
} COMMANDS[] = {
    {"new", "DIR", "start a project", command_new},
    {"check", "PATH...", "load scenes and scripts, and report their problems", command_check},
    {"test", "[PATH...] [--help]", "run behaviour tests", command_test},
    {"tune", "PATH ... [--help]", "find the values of properties that give the best measure", command_tune},
    {"export", "SCRIPT [--help]", "translate a script to cluster's JavaScript", command_export},
    {"debug", "", "serve an editor's debugger, on standard input and output", command_debug},
    {"api", "--format FORMAT", "write the script API for editors and linters", command_api},
};

static void write_help(void) {
    printf("Usage:\n  itemlab %-26s%s\n", "[PATH] [options]",
           "run a *.scene.lua, one item script, or the demo scene");
    for (int i = 0; i < COUNT_OF(COMMANDS); i++) {
        char form[64];
        snprintf(form, sizeof form, "%s %s", COMMANDS[i].name, COMMANDS[i].arguments);
        printf("  itemlab %-26s%s\n", form, COMMANDS[i].help);
    }
    putchar('\n');
    options_write_help(stdout);
    puts(
        "\nExit status: 0 for success, 1 if a script or scene faulted or a test failed, 2 for a wrong call.");
}

/* For whatever prints with no log of its own. */
static Outcome finish_printing(Outcome outcome) {
    Log log = {.out = stdout, .err = stderr};
    log_flush(&log);
    bool printed = log.error_count == 0;
    log_free(&log);
    return printed || outcome != OUTCOME_SUCCESS ? outcome : OUTCOME_FAULT;
}

int main(int argc, char **argv) {
    program_start();
    interrupt_prepare();
    for (int i = 0; argc > 1 && i < COUNT_OF(COMMANDS); i++) {
        if (strcmp(argv[1], COMMANDS[i].name) == 0)
            return (int)finish_printing(COMMANDS[i].run(argc - 1, argv + 1));
    }
    Options options;
    Error error;
    /* A file was dropped on the program. Pictures go beside it, as the working directory is the system's own.
     */
    if (argc == 2 && path_is_absolute(argv[1]) && program_is_from_desktop())
        folder_enter(file_is_folder(argv[1]) ? argv[1] : path_folder(argv[1]).text, &error);
    Outcome outcome = OUTCOME_SUCCESS;
    if (!options_parse(&options, argv, &error)) {
        fprintf(stderr, "itemlab: %s\nitemlab --help lists the options.\n", error.message);
        program_hold_terminal();
        outcome = OUTCOME_WRONG_CALL;
    } else if (options.help) {
        write_help();
        outcome = finish_printing(outcome);
    } else if (options.version) {
        puts("itemlab " ITEMLAB_VERSION);
        outcome = finish_printing(outcome);
    } else {
        Session session;
        outcome = run_session(&options, &session, stderr);
    }
    options_free(&options);
    return (int)outcome;
}
