/* A stuck script hands the host its turns, which is what keeps the window answering. */
#include "base/file.h"
#include "sim/sim.h"
#include "support/check.h"

#include <unistd.h>

enum { TURNS = 3 };

typedef struct Turns {
    int count, line;
} Turns;

static bool take_turn(void *context, const char *file, int line) {
    Turns *turns = context;
    assert_contains(file, "stuck");
    turns->line = line;
    return ++turns->count < TURNS;
}

static void assert_host_has_turns(const char *code) {
    char path[] = "/tmp/itemlab-stuck-XXXXXX.lua";
    assert_int_equal(close(mkstemps(path, strlen(".lua"))), 0);
    char script[256];
    snprintf(script, sizeof script, "item:onUpdate(function()\n%s\nend)", code);
    Error error;
    assert_true(file_write(path, script, strlen(script), &error));
    SimOptions options = sim_options(path);
    Log log = {0};
    Sim *sim = sim_create(&options, &log);
    unlink(path);
    assert_non_null(sim);

    Turns turns = {0};
    sim->patience = (Patience){.wait = take_turn, .context = &turns};
    sim_step(sim);
    assert_int_equal(turns.count, TURNS);
    assert_int_equal(turns.line, 2);
    assert_int_equal(log.problems.count, 1);
    assert_contains(log.problems.at[0].error.message, "interrupted");
    sim_destroy(sim);
    log_free(&log);
}

TEST(in_a_loop_that_retries) {
    assert_host_has_turns("while true do pcall(function() while true do end end) end");
}

TEST(in_a_coroutine) {
    assert_host_has_turns("coroutine.wrap(function() while true do end end)()");
}

TEST(in_a_library_call) {
    assert_host_has_turns("string.gsub(('a'):rep(300), ('a*'):rep(40) .. 'b', '')");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_a_loop_that_retries),
        cmocka_unit_test(in_a_coroutine),
        cmocka_unit_test(in_a_library_call),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
