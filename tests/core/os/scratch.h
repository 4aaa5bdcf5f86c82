/* What the tests of files share. */
#pragma once

#include "core/os/folder.h"
#include "support/project.h"

static inline void put(const char *path, const char *text) {
    Error error;
    assert_true(folder_make_parents(path, &error));
    assert_true(file_write(path, text, strlen(text), &error));
}

static inline void assert_holds(const char *path, const char *expected) {
    Error error;
    Str *text = file_read(path, 100, &error);
    assert_string_equal(str_text(text), expected);
    str_release(text);
}

/* Frees the list. */
static inline void assert_lists(PathList *files, const char *expected) {
    Text names = {0};
    for (int i = 0; i < files->count; i++)
        text_add(&names, "%s;", files->at[i]->bytes);
    assert_string_equal(text_get(&names), expected);
    text_free(&names);
    path_list_free(files);
}
