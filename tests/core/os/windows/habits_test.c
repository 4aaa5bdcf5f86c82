/* Windows' paths, and files that other programs have open. */
#include "core/os/clock.h"
#include "core/os/scratch.h"
#include "core/os/thread.h"
#include "core/os/watcher.h"

#include <errno.h>
#include <windows.h>

TEST(paths_take_drives_shares_and_backslashes) {
    const char *const joined[][3] = {
        {"c:\\a b", "..\\飛行機\\x.lua", "C:/飛行機/x.lua"},
        {"C:/a", "..", "C:/"},
        {"C:/a", "d:\\b\\", "D:/b"},
        {"a", "\\\\server\\share\\b\\..\\c", "//server/share/c"},
        {"\\\\server\\share", "b", "//server/share/b"},
        {"a", "\\\\?\\C:\\b", "C:/b"},
        {"a", "\\\\?\\UNC\\server\\share\\b", "//server/share/b"},
        {".", ".\\my scenes\"", "my scenes"},
        {"a", "C:b", "C:b"},
    };
    for (int i = 0; i < COUNT_OF(joined); i++)
        assert_string_equal(path_join(joined[i][0], joined[i][1]).text, joined[i][2]);
    assert_string_equal(path_name("a\\b/c\\d.lua"), "d.lua");
    assert_string_equal(path_folder("C:\\a.lua").text, "C:\\");
    assert_string_equal(path_beside("\\\\server\\share\\a.lua", "b.lua").text, "//server/share/b.lua");
    assert_string_equal(path_relative("C:\\Ünï\\a", "c:/üNÏ/b/c.lua").text, "../b/c.lua");
    assert_string_equal(path_relative("C:/a", "C:/b").text, "../b");
    assert_string_equal(path_relative("C:/a", "D:/a/b").text, "D:/a/b");
    assert_string_equal(path_relative("//server/one/a", "//server/two/a").text, "//server/two/a");
}

TEST(letter_case_does_not_count) {
    put("Folder/Ünï.lua", "text");
    assert_true(file_is_same("FOLDER\\üNÏ.LUA", "Folder/Ünï.lua"));
    assert_true(file_is_or_will_be_same("folder\\OUT.csv", "Folder/out.csv"));
    Path loud = path_absolute("Folder/a.lua");
    CharUpperA(loud.text);
    assert_string_equal(path_shorten(loud.text).text, "FOLDER/A.LUA");
    assert_string_equal(path_absolute("\\a").text + 1, ":/a");
}

TEST(a_path_may_be_longer_than_260_bytes) {
    Path path = {"."};
    for (int i = 0; i < 8; i++)
        path = path_join(path.text, "とてもながいフォルダのなまえ");
    put(path.text, "one");
    put(path.text, "two");
    assert_holds(path.text, "two");
}

TEST(the_null_device_takes_output_and_stays_a_device) {
    assert_int_equal(file_info("nul").kind, FILE_KIND_OTHER);
    assert_true(file_can_write("NUL"));
    assert_true(file_write("NUL", "a", 1, &(Error){0}));
    PathList files = {0};
    assert_true(folder_find(".", "", &files, &(Error){0}));
    assert_lists(&files, "");
}

static HANDLE hold(const char *path, DWORD access, DWORD sharing) {
    HANDLE file = CreateFileA(path, access, sharing, NULL, OPEN_EXISTING, 0, NULL);
    assert_true(file != INVALID_HANDLE_VALUE);
    return file;
}

static void let_go_soon(void *file) {
    clock_sleep(0.15);
    CloseHandle(file);
}

TEST(a_lock_of_a_moment_is_waited_for) {
    put("a.lua", "old");
    Thread *editor = thread_start(let_go_soon, hold("a.lua", GENERIC_WRITE, 0));
    assert_holds("a.lua", "old");
    thread_join(editor);
    const DWORD sharings[] = {0, FILE_SHARE_READ, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE};
    for (int i = 0; i < COUNT_OF(sharings); i++) {
        const char text[] = {(char)('a' + i), '\0'};
        Thread *scanner = thread_start(let_go_soon, hold("a.lua", GENERIC_READ, sharings[i]));
        put("a.lua", text);
        thread_join(scanner);
        assert_holds("a.lua", text);
    }
}

TEST(a_lasting_lock_is_named_and_nothing_is_lost) {
    put("trace.csv", "old");
    HANDLE spreadsheet = hold("trace.csv", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ);
    Error error;
    assert_false(file_write("trace.csv", "new", 3, &error));
    assert_string_equal(error.message, "cannot write it: another program has it open");
    assert_null(file_open("trace.csv", OPEN_WRITE));
    assert_int_equal(errno, EBUSY);
    CloseHandle(spreadsheet);
    assert_holds("trace.csv", "old");
    PathList files = {0};
    assert_true(folder_find(".", "", &files, &error));
    assert_lists(&files, "trace.csv;");
}

/* Polls through `seconds` of the watcher's time, and gives the text of the last save, if any. */
static Str *next_save(Watcher *watcher, double *now, double seconds) {
    Str *text = NULL;
    for (long polls = lround(seconds * 100); polls > 0; polls--) {
        *now += 0.01;
        clock_sleep(0.002);
        watcher_poll(watcher, *now);
        for (Saved saved; watcher_next(watcher, &saved);)
            text = saved.text;
    }
    return text;
}

TEST(a_save_is_taken_only_when_its_writer_has_closed_it) {
    const DWORD sharings[] = {0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE};
    for (int i = 0; i < COUNT_OF(sharings); i++) {
        put("空 白/a.lua", "old");
        Log log = {0};
        Watcher *watcher = watcher_create(&log, 100);
        Str *known = str_from("old");
        assert_true(watcher_add_text(watcher, "空 白/A.lua", known));
        double now = 0;
        HANDLE editor = hold("空 白/a.lua", GENERIC_WRITE, sharings[i]);
        assert_true(WriteFile(editor, "first ", 6, &(DWORD){0}, NULL));
        assert_null(next_save(watcher, &now, 1.5));
        assert_true(WriteFile(editor, "second", 6, &(DWORD){0}, NULL));
        CloseHandle(editor);
        assert_string_equal(str_text(next_save(watcher, &now, 0.6)), "first second");
        assert_holds("空 白/a.lua", "first second");
        assert_null(next_save(watcher, &now, 0.6));
        assert_int_equal(log.problem_count, 0);
        watcher_destroy(watcher);
        str_release(known);
    }
}

/* The watcher's time stands still, so no sweep can find it. */
TEST(a_save_is_announced) {
    put("a.lua", "old");
    Watcher *watcher = watcher_create(&(Log){0}, 100);
    assert_true(watcher_add(watcher, "a.lua"));
    watcher_poll(watcher, 0);
    project_write("a.lua", "newer");
    Saved saved = {0};
    for (double start = clock_now(); !watcher_next(watcher, &saved) && clock_now() - start < 30;
         clock_sleep(0.005))
        watcher_poll(watcher, 0);
    assert_string_equal(str_text(saved.path), "a.lua");
    watcher_destroy(watcher);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROJECT_TEST(paths_take_drives_shares_and_backslashes),
        PROJECT_TEST(letter_case_does_not_count),
        PROJECT_TEST(a_path_may_be_longer_than_260_bytes),
        PROJECT_TEST(the_null_device_takes_output_and_stays_a_device),
        PROJECT_TEST(a_lock_of_a_moment_is_waited_for),
        PROJECT_TEST(a_lasting_lock_is_named_and_nothing_is_lost),
        PROJECT_TEST(a_save_is_taken_only_when_its_writer_has_closed_it),
        PROJECT_TEST(a_save_is_announced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
