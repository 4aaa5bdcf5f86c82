/* Files, folders and paths, in a scratch folder. */
#include "core/os/scratch.h"
#include "core/os/stream.h"

TEST(failures_give_the_systems_reason) {
    Error error;
    Path made;
    put("folder/a", "abc");
    assert_null(file_read("missing", 100, &error));
    assert_string_equal(error.message, "cannot read it: No such file or directory");
    assert_null(file_read("folder", 100, &error));
    assert_string_equal(error.message, "cannot read it: it is a folder");
    assert_null(file_read("folder/a", 2, &error));
    assert_contains(error.message, "over the size limit");
    assert_false(file_write("folder", "", 0, &error));
    assert_string_equal(error.message, "cannot write it: Is a directory");
    assert_false(folder_make_parents("folder/a/b", &error));
    assert_string_equal(error.message, "cannot make the folder: File exists");
    assert_false(folder_make_unique("missing", "XXXXXX", &made, &error));
    assert_string_equal(error.message,
                        "cannot make a temporary folder in missing: No such file or directory");
    assert_false(folder_find("missing", "", &(PathList){0}, &error));
    assert_string_equal(error.message, "cannot read it: No such file or directory");
}

TEST(a_numbered_write_passes_over_taken_names) {
    put("shot-001.png", "kept");
    put("shot-002.png/a", "");
    Path path;
    Error error;
    assert_true(file_write_numbered("shot.png", "new", 3, &path, &error));
    assert_string_equal(path.text, "shot-003.png");
    assert_holds("shot-003.png", "new");
    assert_holds("shot-001.png", "kept");
    assert_false(file_write_numbered("missing/shot.png", "new", 3, &path, &error));
    assert_string_equal(error.message, "cannot write it: No such file or directory");
    assert_string_equal(path_numbered("a.b/.take.tuning.json", 12).text, "a.b/.take-012.tuning.json");
}

TEST(opening_to_write_empties) {
    put("a", "long text");
    assert_int_equal(fclose(file_open("a", OPEN_WRITE)), 0);
    assert_holds("a", "");
}

static bool is_lua(const char *name) {
    return text_ends_with(name, ".lua");
}

TEST(walks_are_ordered_and_pass_over_hidden_files) {
    const char *const paths[] = {"t/z.lua", "t/m/b.lua", "t/a.lua",     "t/B.lua",
                                 "t/a.txt", "t/.a.lua",  "t/.git/c.lua"};
    for (int i = 0; i < COUNT_OF(paths); i++)
        put(paths[i], "");
    PathList files = {0};
    Error error;
    assert_true(folder_find("./t/", ".lua", &files, &error));
    assert_lists(&files, "t/B.lua;t/a.lua;t/m/b.lua;t/z.lua;");
    assert_true(folder_find("t/m", ".lua", &files, &error));
    assert_true(folder_find("t/a.txt", ".lua", &files, &error));
    assert_lists(&files, "t/m/b.lua;t/a.txt;");
    assert_true(folder_list("t", is_lua, &files));
    assert_true(folder_list("missing", is_lua, &files));
    assert_lists(&files, "t/B.lua;t/a.lua;t/z.lua;");
}

TEST(paths_are_tidied) {
    assert_string_equal(path_join("a//b/", "./../c").text, "a/c");
    assert_string_equal(path_join("a", "/b").text, "/b");
    assert_string_equal(path_relative("/a/b", "/a/bc/d").text, "../bc/d");
    assert_string_equal(path_relative("/a", "/b").text, "../b");
    assert_string_equal(path_shorten(path_absolute("a/b").text).text, "a/b");
}

TEST(one_file_is_known_under_any_of_its_paths) {
    put("本 物/a.txt", "old");
    put("本 物/a.txt", "newer");
    assert_holds("本 物/a.txt", "newer");
    assert_true(file_is_same(path_absolute("本 物/a.txt").text, "本 物/../本 物/a.txt"));
    assert_false(file_is_same("本 物/a.txt", "本 物"));
}

TEST(a_path_written_on_windows_finds_its_file) {
    put("Scripts/Ünï/plane.lua", "");
    const char *const written[] = {"Scripts/Ünï/PLANE.lua", "Scripts\\Ünï\\plane.lua",
                                   ".\\scripts\\üNÏ\\Plane.Lua"};
    for (int i = 0; i < COUNT_OF(written); i++) {
        Path found = folder_locate(".", written[i]);
        assert_true(file_is_same(found.text, "Scripts/Ünï/plane.lua"));
        assert_string_equal(path_name(found.text), "plane.lua");
    }
    assert_string_equal(folder_locate("Scripts", "lib\\Missing.lua").text, "Scripts/lib/Missing.lua");
    assert_true(folder_has_exactly("Scripts/Ünï/plane.lua"));
    assert_false(folder_has_exactly("Scripts/Ünï/Plane.lua"));
}

TEST(a_memory_stream_gives_what_was_written_since_its_start) {
    MemoryStream memory = {0};
    fputs("one\r\n", memory_stream_open(&memory));
    assert_true(memory_stream_flush(&memory));
    fprintf(memory.stream, "%2000s", "two");
    assert_true(memory_stream_flush(&memory));
    assert_int_equal(memory.length, 2005);
    assert_memory_equal(memory.bytes, "one\r\n ", 6);
    assert_memory_equal(memory.bytes + 2001, " two", 4);
    memory_stream_close(&memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROJECT_TEST(failures_give_the_systems_reason),
        PROJECT_TEST(a_numbered_write_passes_over_taken_names),
        PROJECT_TEST(opening_to_write_empties),
        PROJECT_TEST(walks_are_ordered_and_pass_over_hidden_files),
        PROJECT_TEST(paths_are_tidied),
        PROJECT_TEST(one_file_is_known_under_any_of_its_paths),
        PROJECT_TEST(a_path_written_on_windows_finds_its_file),
        PROJECT_TEST(a_memory_stream_gives_what_was_written_since_its_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
