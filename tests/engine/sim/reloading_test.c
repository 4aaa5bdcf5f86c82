/* What a save of a module or the scene does to a running world. */
#include "support/project.h"

#define COUNTER                                                                                              \
    "item.state.loads = (item.state.loads or 0) + 1\n"                                                       \
    "item:onStart(function() item.state.starts = (item.state.starts or 0) + 1 end)\n"                        \
    "item:onUpdate(function(dt) item.state.dt = dt; item.state.ticks = (item.state.ticks or 0) + 1 end)\n"
#define USER "item.state.value = require 'm'\n" COUNTER
#define ITEM(name, more) "{ name = '" #name "', script = '" #name ".lua', " more " },"
#define SCENE(items) "return { items = {" items "} }"
#define assert_state(name, key, expected) assert_near(project_state(project, name, key), expected, 0)

static Project *start(void **state, const char *script) {
    project_write("a.lua", script);
    project_write("b.lua", COUNTER);
    project_write("scene.lua", SCENE(ITEM(a, "") ITEM(b, "")));
    project_open(*state, "scene.lua");
    return *state;
}

static void save(Project *project, const char *path, const char *text) {
    project_write(path, text);
    project_run(project, 1);
}

static void assert_b_untouched(const Project *project) {
    project_assert_no_problems(project);
    assert_state("b", "loads", 1);
    assert_state("b", "ticks", (double)project->session.sim->world.tick);
}

static void a_comment_leaves_a_flight_the_same(void **state) {
    Project *project = start(state, "item:onUpdate(function(dt)\n"
                                    "  item.state.v = (item.state.v or 0) + math.random() * dt\n"
                                    "  item:setPosition(item:getPosition() + Vector3(item.state.v, 0, 0))\n"
                                    "end)\n");
    project_run(project, 2);
    Pose undisturbed = project_item(project, "a")->pose;
    session_close(&project->session);
    project_open(project, "scene.lua");
    project_run(project, 1);
    project_append("a.lua", "-- a comment\n");
    project_run(project, 1);
    assert_int_equal(project->log.notice_count, 1);
    assert_true(undisturbed.position.x > 0);
    assert_memory_equal(&project_item(project, "a")->pose, &undisturbed, sizeof undisturbed);
}

static void a_module_reloads_only_its_users(void **state) {
    project_write("m.lua", "return require 'inner'");
    project_write("inner.lua", "return 1");
    Project *project = start(state, USER);
    save(project, "inner.lua", "return 2");
    assert_state("a", "value", 2);
    save(project, "inner.lua", "return +");
    assert_state("a", "value", 2);
    assert_int_equal(project->log.problems.count, 1);
    save(project, "inner.lua", "return 3");
    assert_state("a", "value", 3);
    assert_state("a", "loads", 3);
    assert_b_untouched(project);
}

static void assert_revived_by(Project *project, const char *path) {
    assert_true(project_item(project, "a")->suspended);
    save(project, path, "return 5");
    assert_state("a", "value", 5);
    assert_state("a", "loads", 1);
    assert_state("a", "starts", 1);
    assert_b_untouched(project);
}

static void a_module_missing_at_the_start(void **state) {
    assert_revived_by(start(state, USER), "m.lua");
}

static void a_module_that_appears_in_a_new_lib_folder(void **state) {
    Project *project = start(state, USER);
    project_make_folder("lib");
    assert_revived_by(project, "lib/m.lua");
}

static void a_module_broken_at_the_start(void **state) {
    project_write("m.lua", "return +");
    assert_revived_by(start(state, USER), "m.lua");
}

static void a_module_written_after_its_require(void **state) {
    Project *project = start(state, COUNTER);
    save(project, "a.lua", USER);
    assert_int_equal(project->log.problems.count, 1);
    save(project, "m.lua", "return 5");
    assert_state("a", "value", 5);
    assert_state("a", "loads", 2);
    assert_b_untouched(project);
}

static void a_scene_gains_updates_and_loses_items(void **state) {
    Project *project = start(state, COUNTER);
    project_write("c.lua", COUNTER);
    save(project, "scene.lua", SCENE(ITEM(c, "") ITEM(a, "position = { 1, 2, 3 }") ITEM(b, "")));
    assert_state("c", "starts", 1);
    assert_state("a", "ticks", (double)project->session.sim->world.tick);
    assert_near(project_item(project, "a")->pose.position.z, 3, 0);
    save(project, "c.lua", COUNTER "-- now watched too");
    assert_state("c", "loads", 2);
    save(project, "scene.lua", SCENE("{ name = 'c', script = 'b.lua' }," ITEM(b, "")));
    assert_null(world_find(&project->session.sim->world, "a", NULL));
    assert_state("c", "loads", 1);
    assert_state("c", "starts", 1);
    assert_b_untouched(project);
}

static void a_scene_waits_for_a_script_that_is_not_yet_written(void **state) {
    Project *project = start(state, COUNTER);
    save(project, "scene.lua", SCENE(ITEM(c, "") ITEM(b, "")));
    assert_int_equal(project->log.problems.count, 1);
    assert_state("a", "loads", 1);
    save(project, "c.lua", COUNTER);
    assert_state("c", "starts", 1);
    assert_b_untouched(project);
}

static void a_failed_item_takes_its_error_with_it(void **state) {
    Project *project = start(state, "error('no')");
    save(project, "scene.lua", SCENE(ITEM(a, "") ITEM(b, "trail = true")));
    assert_int_equal(project->log.problems.count, 1);
    save(project, "scene.lua", SCENE(ITEM(b, "")));
    assert_b_untouched(project);
}

static void a_scene_takes_its_rate_from_a_module(void **state) {
    Project *project = start(state, COUNTER);
    project_write("rate.lua", "return 100");
    save(project, "scene.lua", "return { hz = require 'rate', items = {" ITEM(b, "") "} }");
    assert_state("b", "dt", 1.0 / 100);
    save(project, "rate.lua", "return -1");
    assert_state("b", "dt", 1.0 / 100);
    assert_int_equal(project->log.problems.count, 1);
    save(project, "rate.lua", "return 250");
    assert_state("b", "dt", 1.0 / 250);
    assert_b_untouched(project);
}

static void a_reset_starts_again_with_the_last_good_code(void **state) {
    Project *project = start(state, COUNTER);
    save(project, "a.lua", COUNTER "item.state.value = 2");
    save(project, "a.lua", "if then");
    sim_reset(project->session.sim);
    session_step(&project->session);
    assert_state("a", "value", 2);
    assert_state("a", "starts", 1);
    assert_state("a", "ticks", 1);
    assert_int_equal(project->log.problems.count, 1);
    save(project, "a.lua", COUNTER "item.state.value = 3");
    assert_state("a", "value", 3);
    project_assert_no_problems(project);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROJECT_TEST(a_comment_leaves_a_flight_the_same),
        PROJECT_TEST(a_module_reloads_only_its_users),
        PROJECT_TEST(a_module_missing_at_the_start),
        PROJECT_TEST(a_module_that_appears_in_a_new_lib_folder),
        PROJECT_TEST(a_module_broken_at_the_start),
        PROJECT_TEST(a_module_written_after_its_require),
        PROJECT_TEST(a_scene_gains_updates_and_loses_items),
        PROJECT_TEST(a_scene_waits_for_a_script_that_is_not_yet_written),
        PROJECT_TEST(a_failed_item_takes_its_error_with_it),
        PROJECT_TEST(a_scene_takes_its_rate_from_a_module),
        PROJECT_TEST(a_reset_starts_again_with_the_last_good_code),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
