/* A stuck script hands the host its turns, which is what keeps the window answering. */
#include "core/os/file.h"
#include "engine/sim/sim.h"
#include "support/project.h"

enum { TURNS = 3 };

typedef struct Turns {
    int count, line;
} Turns;

static bool take_turn(void *context, const char *file, int line, bool stuck) {
    Turns *turns = context;
    assert_true(turns->count > 0 || !stuck);
    assert_contains(file, "stuck");
    turns->line = line;
    return ++turns->count < TURNS;
}

static void assert_host_has_turns(const char *code) {
    Path folder = scratch_folder(), path = path_join(folder.text, "stuck.lua");
    char script[256];
    snprintf(script, sizeof script, "item:onUpdate(function()\n%s\nend)", code);
    Error error;
    assert_true(file_write(path.text, script, strlen(script), &error));
    SimOptions options = sim_options(path.text);
    Log log = {0};
    Sim *sim = sim_create(&options, &log);
    project_remove(folder.text);
    assert_non_null(sim);

    Turns turns = {0};
    sim->busy_handler = (BusyHandler){.wait = take_turn, .context = &turns};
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

/* Saves another item's script at once, and the stuck one's some turns later. */
static bool save_while_waiting(void *context, const char *file, int line, bool stuck) {
    (void)file, (void)line;
    Project *project = context;
    if (!stuck)
        return true;
    project->now += 1;
    if (project->now == 1)
        project_write("b.lua", "local edited");
    if (project->now == 4)
        project_write("a.lua", "item:onUpdate(function() item.state.fixed = 1 end)");
    return !session_call_is_outdated(&project->session, project->now);
}

static void a_save_of_its_own_file_ends_and_mends_a_stuck_call(void **state) {
    Project *project = *state;
    project_write("a.lua", "item:onUpdate(function() while true do end end)");
    project_write("b.lua", "local first");
    project_write("scene.lua",
                  "return {items = {{name = 'a', script = 'a.lua'}, {name = 'b', script = 'b.lua'}}}");
    SessionOptions options = project_options("scene.lua");
    assert_int_equal(session_open(&project->session, &options, &project->log), OUTCOME_SUCCESS);
    project->session.sim->busy_handler = (BusyHandler){save_while_waiting, project};
    session_step(&project->session);
    assert_true(project->now >= 4);
    assert_contains(project->log.problems.at[0].error.message, "interrupted");
    project_run(project, 0.1);
    project_assert_no_problems(project);
    assert_near(project_state(project, "a", "fixed"), 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_a_loop_that_retries),
        cmocka_unit_test(in_a_coroutine),
        cmocka_unit_test(in_a_library_call),
        PROJECT_TEST(a_save_of_its_own_file_ends_and_mends_a_stuck_call),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
