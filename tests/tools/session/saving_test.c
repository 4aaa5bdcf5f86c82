/* Every way of saving a file reloads it once, and never half of it. */
#include "support/project.h"

/* The head alone is valid Lua, and would stop the ticks from being counted. */
#define HEAD(version) "item.state.version = " #version "\nitem.state.loads = (item.state.loads or 0) + 1\n"
#define TAIL "item:onUpdate(function() item.state.ticks = (item.state.ticks or 0) + 1 end)\n"
#define SCRIPT(version) HEAD(version) TAIL

static Project *start(void **state, const char *path) {
    project_write(path, SCRIPT(1));
    project_open(*state, path);
    return *state;
}

/* Lets every wait run out. One call must have come in each tick so far. */
#define assert_settles(project, version, loads)                                                              \
    do {                                                                                                     \
        project_run(project, 6);                                                                             \
        project_assert_no_problems(project);                                                                 \
        assert_near(project_state(project, "a", "version"), version, 0);                                     \
        assert_near(project_state(project, "a", "loads"), loads, 0);                                         \
        assert_near(project_state(project, "a", "ticks"), (double)(project)->session.sim->world.tick, 0);    \
    } while (0)

static void put(FILE *file, const char *text) {
    assert_true(file && fputs(text, file) >= 0 && fflush(file) == 0);
}

static void write_slowly(Project *project, const char *path, const char *head) {
    FILE *file = file_open(path, OPEN_WRITE);
    project_run(project, 0.2);
    put(file, head);
    project_run(project, 3);
    put(file, TAIL);
    fclose(file);
}

static void ten_saves_leave_one_callback_and_deleting_it_none(void **state) {
    Project *project = start(state, "a.lua");
    for (int i = 0; i < 10; i++) {
        project_write("a.lua", i % 2 ? SCRIPT(3) : SCRIPT(2));
        project_run(project, 0.1);
        assert_near(project_state(project, "a", "loads"), i + 2, 0);
    }
    assert_settles(project, 3, 11);
    project_write("a.lua", HEAD(3));
    project_run(project, 1);
    double ticks = project_state(project, "a", "ticks");
    project_run(project, 1);
    assert_near(project_state(project, "a", "ticks"), ticks, 0);
}

static void renaming_away_and_onto(void **state) {
    Project *project = start(state, "a.lua");
    project_rename("a.lua", "a.lua~");
    project_write("a.lua", SCRIPT(2));
    project_remove("a.lua~");
    assert_settles(project, 2, 2);
    project_write("sedX1", SCRIPT(3));
    project_rename("sedX1", "a.lua");
    assert_settles(project, 3, 3);
}

static void a_writer_that_holds_the_file_open(void **state) {
    Project *project = start(state, "a.lua");
    write_slowly(project, "a.lua", HEAD(2));
    assert_settles(project, 2, 2);
    FILE *file = file_open("a.lua", OPEN_WRITE);
    put(file, SCRIPT(3));
    assert_settles(project, 3, 3);
    fclose(file);
    assert_settles(project, 3, 3);
}

static void a_writer_that_reopens_the_file_for_each_piece(void **state) {
    Project *project = start(state, "a.lua");
    int first = skips_on_windows("Windows tells of no closing, so pieces with no pause look like one save");
    for (int pause = first; pause < 2; pause++) {
        project_write("a.lua", "");
        project_run(project, 0.2 * pause);
        project_append("a.lua", pause ? HEAD(3) : HEAD(2));
        project_run(project, 0.4);
        project_append("a.lua", TAIL);
        assert_settles(project, 2 + pause, 2 + pause - first);
    }
    project_write("a.lua", HEAD(3));
    project_run(project, 0.4);
    project_append("a.lua", TAIL "item.state.version = 4");
    assert_settles(project, 4, 4 - first);
}

static void an_empty_file_warns_until_it_is_filled(void **state) {
    Project *project = start(state, "a.lua");
    project_write("a.lua", "");
    project_run(project, 3);
    session_reload(&project->session);
    assert_int_equal(project->log.problems.count, 1);
    assert_contains(project->log.problems.at[0].error.message, "empty");
    project_write("a.lua", SCRIPT(1));
    assert_settles(project, 1, 2);
}

static void saves_of_equal_size_and_time(void **state) {
    Project *project = start(state, "a.lua");
    const char *const texts[] = {SCRIPT(2), SCRIPT(3), SCRIPT(4), SCRIPT(5)};
    for (int i = 0; i < 4; i++) {
        project_write("a.lua", texts[i]);
        project_set_time("a.lua", 1000);
        project_run(project, i < 2 ? 0.1 : 0);
    }
    assert_settles(project, 5, 4);
}

static void litter_modes_times_and_the_same_text_are_ignored(void **state) {
    Project *project = start(state, "a.lua");
    project_write("4913", "");
    project_write("a.lua~", SCRIPT(7));
    project_write(".a.lua.swp", SCRIPT(8));
    project_set_permissions("a.lua", 0600);
    assert_settles(project, 1, 1);
    project_set_time("a.lua", 1000);
    assert_settles(project, 1, 1);
    project_write("a.lua", SCRIPT(1));
    assert_settles(project, 1, 1);
}

static void a_lock_that_is_a_link_to_nowhere_is_ignored(void **state) {
    Project *project = start(state, "a.lua");
    project_link("user@host.1", ".#a.lua");
    assert_settles(project, 1, 1);
}

static void a_suspended_item_wakes_for_a_save_and_not_for_chmod(void **state) {
    const char *failing = HEAD(1) "item:onUpdate(function() error('no') end)";
    Project *project = *state;
    project_write("a.lua", failing);
    project_open(project, "a.lua");
    project_write("a.lua", failing);
    project_run(project, 1);
    assert_near(project_state(project, "a", "loads"), 2, 0);
    project_set_permissions("a.lua", 0600);
    project_set_time("a.lua", 1000);
    project_run(project, 1);
    assert_near(project_state(project, "a", "loads"), 2, 0);
}

static void a_vanished_file_is_ridden_out(void **state) {
    Project *project = start(state, "a.lua");
    project_remove("a.lua");
    project_run(project, 1.5);
    project_assert_no_problems(project);
    project_run(project, 1.5);
    assert_int_equal(project->log.problems.count, 1);
    assert_contains(project->log.problems.at[0].error.message, "the file is gone");
    write_slowly(project, "a.lua", HEAD(2));
    assert_settles(project, 2, 2);
}

static void a_replaced_folder_is_followed(void **state) {
    project_make_folder("toys");
    Project *project = start(state, "toys/a.lua");
    if (!skips_on_windows("Wine keeps a removed folder while it is watched, and tells the watcher nothing")) {
        project_remove("toys");
        project_make_folder("toys");
    }
    write_slowly(project, "toys/a.lua", HEAD(2));
    assert_settles(project, 2, 2);
    project_make_folder("new");
    project_write("new/a.lua", SCRIPT(3));
    project_rename("toys", "old");
    project_rename("new", "toys");
    assert_settles(project, 3, 3);
    project_write("old/a.lua", SCRIPT(9));
    write_slowly(project, "toys/a.lua", HEAD(4));
    assert_settles(project, 4, 4);
}

static void retarget(const char *link, const char *target) {
    project_link(target, "link.tmp");
    project_rename("link.tmp", link);
}

static void a_linked_file_is_followed(void **state) {
    project_make_folder("one");
    project_make_folder("two");
    project_link("one/real.lua", "a.lua");
    Project *project = start(state, "a.lua");
    write_slowly(project, "one/real.lua", HEAD(2));
    assert_settles(project, 2, 2);
    project_write("two/other.lua", SCRIPT(3));
    retarget("a.lua", "two/other.lua");
    assert_settles(project, 3, 3);
    project_rename("two/other.lua", "two/other.lua~");
    write_slowly(project, "two/other.lua", HEAD(4));
    assert_settles(project, 4, 4);
    project_remove("a.lua");
    project_link("one/real.lua", "a.lua");
    assert_settles(project, 2, 5);
    project_write("sedX1", SCRIPT(6));
    project_rename("sedX1", "a.lua");
    assert_settles(project, 6, 6);
}

static void a_linked_folder_is_followed(void **state) {
    project_make_folder("one");
    project_make_folder("two");
    project_link("one", "toys");
    Project *project = start(state, "toys/a.lua");
    write_slowly(project, "one/a.lua", HEAD(2));
    assert_settles(project, 2, 2);
    project_write("two/a.lua", SCRIPT(3));
    retarget("toys", "two");
    assert_settles(project, 3, 3);
    write_slowly(project, "two/a.lua", HEAD(4));
    assert_settles(project, 4, 4);
}

static void a_broken_save_changes_nothing_and_is_told_once(void **state) {
    Project *project = start(state, "a.lua");
    const char *const broken[] = {HEAD(7) "if then\n", HEAD(8) "error('no')\n"};
    for (int i = 0; i < 2; i++) {
        project_write("a.lua", broken[i]);
        project_run(project, 6);
        assert_int_equal(project->log.error_count, i + 1);
        assert_int_equal(project->log.problems.count, 1);
        assert_string_equal(project->log.problems.at[0].error.file, "a.lua");
        assert_int_equal(project->log.problems.at[0].error.line, 3);
        assert_near(project_state(project, "a", "version"), 1, 0);
    }
    project_write("a.lua", SCRIPT(2));
    assert_settles(project, 2, 2);
}

static void manual_saves_wait_for_the_key_or_the_switch(void **state) {
    Project *project = start(state, "a.lua");
    Session *session = &project->session;
    session->manual_reload = true;
    project_write("a.lua", SCRIPT(2));
    assert_settles(project, 1, 1);
    assert_true(session->saves_waiting);
    session_reload(session);
    assert_near(project_state(project, "a", "version"), 2, 0);
    assert_settles(project, 2, 2);
    assert_false(session->saves_waiting);
    project_write("a.lua", SCRIPT(3));
    assert_settles(project, 2, 2);
    session->manual_reload = false;
    assert_settles(project, 3, 3);
    session_reload(session);
    assert_settles(project, 3, 4);
}

static void the_key_waits_for_a_save_in_progress(void **state) {
    Project *project = start(state, "a.lua");
    for (int manual = 0; manual < 2; manual++) {
        project->session.manual_reload = manual;
        FILE *file = file_open("a.lua", OPEN_WRITE);
        put(file, manual ? HEAD(3) : HEAD(2));
        session_reload(&project->session);
        project_run(project, 0.5);
        put(file, TAIL);
        fclose(file);
        assert_settles(project, 2 + manual, 2 + manual);
    }
}

static void count_change(void *context, const char *path) {
    assert_string_equal(path, "wing.obj");
    ++*(int *)context;
}

static void an_asset_is_announced_once(void **state) {
    Project *project = start(state, "a.lua");
    int changes = 0;
    project->session.assets = (AssetListener){count_change, &changes};
    project_write("wing.obj", "v 0 0 0\n");
    session_watch(&project->session, "wing.obj");
    write_slowly(project, "wing.obj", "v 1 1 1\n");
    assert_int_equal(changes, 0);
    assert_settles(project, 1, 1);
    project_set_permissions("wing.obj", 0600);
    assert_settles(project, 1, 1);
    assert_int_equal(changes, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROJECT_TEST(ten_saves_leave_one_callback_and_deleting_it_none),
        PROJECT_TEST(renaming_away_and_onto),
        PROJECT_TEST(a_writer_that_holds_the_file_open),
        PROJECT_TEST(a_writer_that_reopens_the_file_for_each_piece),
        PROJECT_TEST(an_empty_file_warns_until_it_is_filled),
        PROJECT_TEST(saves_of_equal_size_and_time),
        PROJECT_TEST(litter_modes_times_and_the_same_text_are_ignored),
        PROJECT_TEST(a_lock_that_is_a_link_to_nowhere_is_ignored),
        PROJECT_TEST(a_suspended_item_wakes_for_a_save_and_not_for_chmod),
        PROJECT_TEST(a_vanished_file_is_ridden_out),
        PROJECT_TEST(a_replaced_folder_is_followed),
        PROJECT_TEST(a_linked_file_is_followed),
        PROJECT_TEST(a_linked_folder_is_followed),
        PROJECT_TEST(a_broken_save_changes_nothing_and_is_told_once),
        PROJECT_TEST(manual_saves_wait_for_the_key_or_the_switch),
        PROJECT_TEST(the_key_waits_for_a_save_in_progress),
        PROJECT_TEST(an_asset_is_announced_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
