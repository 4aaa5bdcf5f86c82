#include "support/project.h"

#include "core/os/environment.h"

#include <uv.h>

Path scratch_folder(void) {
    Path folder;
    Error error;
    assert_true(folder_make_unique(environment_temporary_folder().text, "itemlab-XXXXXX", &folder, &error));
    return folder;
}

int project_create(void **state) {
    Project *project = *state = calloc(1, sizeof *project);
    if (!project)
        return -1;
    project->folder = scratch_folder();
    return folder_enter(project->folder.text, &(Error){0}) ? 0 : -1;
}

int project_destroy(void **state) {
    Project *project = *state;
    session_close(&project->session);
    log_free(&project->log);
    bool has_left = folder_enter(ITEMLAB_ROOT, &(Error){0}); /* Windows cannot remove the working directory */
    project_remove(project->folder.text);
    free(project);
    return has_left ? 0 : -1;
}

void project_copy_file(const char *from, const char *to) {
    Error error;
    Str *text = file_read(from, 1 << 20, &error);
    assert_non_null(text);
    assert_true(file_write(to, text->bytes, text->length, &error));
    str_release(text);
}

void project_copy(const char *name) {
    PathList found = {0};
    Error error;
    assert_true(folder_find(path_join(ITEMLAB_ROOT "/tests/data", name).text, "", &found, &error));
    for (int i = 0; i < found.count; i++)
        project_copy_file(found.at[i]->bytes, path_name(found.at[i]->bytes));
    path_list_free(&found);
}

static void put(const char *path, const char *mode, const char *text) {
    FILE *stream = fopen(path, mode);
    if (!stream) {
        fail_msg("cannot write %s", path);
        return;
    }
    fputs(text, stream);
    assert_int_equal(fclose(stream), 0);
}

void project_write(const char *path, const char *text) {
    put(path, "wb", text);
}

void project_append(const char *path, const char *text) {
    put(path, "ab", text);
}

void project_make_folder(const char *path) {
    assert_true(folder_make_parents(path_join(path, "file").text, &(Error){0}));
}

void project_remove(const char *path) {
    assert_true(file_exists(path));
    folder_remove(path);
    assert_false(file_exists(path));
}

static bool succeeded(uv_fs_t *request, int result) {
    uv_fs_req_cleanup(request);
    return result == 0;
}

void project_rename(const char *from, const char *to) {
    uv_fs_t request;
    assert_true(succeeded(&request, uv_fs_rename(NULL, &request, from, to, NULL)));
}

void project_set_permissions(const char *path, int permissions) {
    uv_fs_t request;
    assert_true(succeeded(&request, uv_fs_chmod(NULL, &request, path, permissions, NULL)));
}

void project_set_time(const char *path, double time) {
    uv_fs_t request;
    assert_true(succeeded(&request, uv_fs_utime(NULL, &request, path, time, time, NULL)));
}

void project_link(const char *target, const char *path) {
    uv_fs_t request;
    int flags = file_is_folder(target) ? UV_FS_SYMLINK_DIR : 0;
    if (succeeded(&request, uv_fs_symlink(NULL, &request, target, path, flags, NULL)) &&
        file_link_info(path).kind == FILE_KIND_LINK)
        return;
    assert_true(skips_on_windows("Wine makes no symbolic links"));
    skip();
}

SessionOptions project_options(const char *path) {
    return (SessionOptions){.sim = sim_options(path), .watch = true};
}

void project_open(Project *project, const char *path) {
    SessionOptions options = project_options(path);
    assert_int_equal(session_open(&project->session, &options, &project->log), OUTCOME_SUCCESS);
    project_run(project, 0.1);
}

void project_run(Project *project, double seconds) {
    const double frame = 0.05;
    for (long frames = lround(seconds / frame); frames > 0; frames--) {
        project->now += frame;
        session_poll(&project->session, project->now);
        session_step(&project->session);
    }
}

Item *project_item(const Project *project, const char *name) {
    Item *item = world_find(&project->session.sim->world, name, NULL);
    if (!item)
        fail_msg("there is no item '%s'", name);
    return item;
}

double project_state(const Project *project, const char *name, const char *key) {
    const Value *value = table_get(project_item(project, name)->state, key);
    return value ? value_to_number(*value) : 0;
}

void project_assert_no_problems(const Project *project) {
    if (project->log.problems.count == 0)
        return;
    const Error *error = &project->log.problems.at[0].error;
    fail_msg("%s:%d: %s", error->file, error->line, error->message);
}
