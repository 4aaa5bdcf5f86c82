/* A scratch folder as the working directory, and a Session that watches it by a clock that the test moves. */
#pragma once

#include "core/os/folder.h"
#include "support/check.h"
#include "tools/session/session.h"

typedef struct Project {
    Path folder;
    Log log;
    Session session;
    double now;
} Project;

/* A new, empty folder among the temporary files. */
Path scratch_folder(void);

/* cmocka's setup and teardown. */
int project_create(void **state);
int project_destroy(void **state);

#define PROJECT_TEST(name) cmocka_unit_test_setup_teardown(name, project_create, project_destroy)

/* Copies in the files of a folder of tests/data. */
void project_copy(const char *name);
void project_copy_file(const char *from, const char *to);
/* These write in place. */
void project_write(const char *path, const char *text);
void project_append(const char *path, const char *text);
void project_make_folder(const char *path);
void project_remove(const char *path);
/* In place of a file that has the new name. */
void project_rename(const char *from, const char *to);
void project_set_permissions(const char *path, int permissions);
/* In seconds since 1970. */
void project_set_time(const char *path, double time);
/* Makes a symbolic link. On Windows, skips the test if it cannot. */
void project_link(const char *target, const char *path);

SessionOptions project_options(const char *path);
void project_open(Project *project, const char *path);
/* Polls and steps once for each twentieth of a second. */
void project_run(Project *project, double seconds);
Item *project_item(const Project *project, const char *name);
/* A number in an item's state; 0 when there is none. */
double project_state(const Project *project, const char *name, const char *key);
void project_assert_no_problems(const Project *project);
