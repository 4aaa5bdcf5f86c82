/* What only POSIX has of files: links, pipes, modes, and names that differ in case. */
#include "core/os/scratch.h"
#include "core/os/subprocess.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

TEST(a_write_keeps_the_link_and_the_permissions) {
    put("本 物/a.txt", "old");
    assert_int_equal(chmod("本 物/a.txt", 0640), 0);
    assert_int_equal(symlink("本 物/a.txt", "link"), 0);
    put("link", "newer");
    assert_holds("本 物/a.txt", "newer");
    assert_int_equal(file_link_info("link").kind, FILE_KIND_LINK);
    assert_int_equal(file_info("link").permissions, 0640);
    assert_int_equal(file_info("link").size, 5);
    assert_true(file_is_same("link", "本 物/a.txt"));
    assert_false(file_is_same("link", "本 物"));
    assert_false(file_is_same("missing", "missing"));
    assert_true(file_is_or_will_be_same("missing", "./missing"));
    assert_false(file_is_or_will_be_same("missing", "other"));
}

/* The size limit's signal kills the child at its first write. */
static void write_and_die(const char *name) {
    signal(SIGXFSZ, SIG_DFL);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, 0});
    Path path;
    Error error;
    file_write_numbered(name, "new", 3, &path, &error);
}

TEST(a_kill_during_a_write_leaves_no_empty_file) {
    assert_false(subprocess_survives(write_and_die, "kept.json", 10));
    PathList files = {0};
    Error error;
    assert_true(folder_find(".", "", &files, &error));
    assert_int_equal(files.count, 0);
}

TEST(removing_a_folder_spares_what_its_links_lead_to) {
    Path made;
    Error error;
    assert_true(folder_make_unique(".", "t-XXXXXX", &made, &error));
    put(path_join(made.text, "deep/.hidden").text, "");
    put("outside/a", "kept");
    assert_int_equal(symlink("../outside", path_join(made.text, "link").text), 0);
    folder_remove(made.text);
    assert_false(file_exists(made.text));
    assert_holds("outside/a", "kept");
}

TEST(a_link_to_nowhere_takes_a_number_and_a_pipe_is_not_regular) {
    assert_int_equal(symlink("nowhere", "shot-001.png"), 0);
    Path path;
    assert_true(file_write_numbered("shot.png", "new", 3, &path, &(Error){0}));
    assert_string_equal(path.text, "shot-002.png");
    assert_int_equal(mkfifo("pipe", 0600), 0);
    assert_null(file_open_regular("pipe"));
}

TEST(a_linked_folder_is_walked_only_by_name_and_never_cancelled) {
    put("t/m/b.lua", "");
    assert_int_equal(symlink("m", "t/link"), 0);
    PathList files = {0};
    assert_true(folder_find("t", ".lua", &files, &(Error){0}));
    assert_lists(&files, "t/m/b.lua;");
    assert_true(folder_find("t/link", ".lua", &files, &(Error){0}));
    assert_lists(&files, "t/link/b.lua;");
    assert_string_equal(path_join("t/link", "../c").text, "t/link/../c");
}

TEST(an_exact_name_wins_and_two_that_differ_in_case_are_no_answer) {
    put("a\\b.lua", "");
    put("a/b.lua", "");
    put("a/B.lua", "");
    assert_string_equal(folder_locate(".", "a\\b.lua").text, "a\\b.lua");
    assert_string_equal(folder_locate(".", "A\\B.lua").text, "a/B.lua");
    assert_false(file_exists(folder_locate(".", "a/b.LUA").text));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROJECT_TEST(a_write_keeps_the_link_and_the_permissions),
        PROJECT_TEST(a_kill_during_a_write_leaves_no_empty_file),
        PROJECT_TEST(removing_a_folder_spares_what_its_links_lead_to),
        PROJECT_TEST(a_link_to_nowhere_takes_a_number_and_a_pipe_is_not_regular),
        PROJECT_TEST(a_linked_folder_is_walked_only_by_name_and_never_cancelled),
        PROJECT_TEST(an_exact_name_wins_and_two_that_differ_in_case_are_no_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
