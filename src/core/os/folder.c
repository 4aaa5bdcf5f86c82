#include "core/os/folder.h"

#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/os/native.h"

#include <errno.h>
#include <string.h>

bool path_list_has(const PathList *list, const char *path) {
    return index_find_name(&list->positions, path) >= 0;
}

bool path_list_add(PathList *list, const char *path) {
    if (path_list_has(list, path))
        return true;
    Str *copy = str_from(path);
    if (copy && array_reserve(list, list->count + 1) && index_add_name(&list->positions, copy, list->count)) {
        list->at[list->count++] = copy;
        return true;
    }
    str_release(copy);
    return false;
}

bool path_list_spares(const PathList *read, const char *output, Error *error) {
    for (int i = 0; i < read->count; i++) {
        if (file_is_or_will_be_same(read->at[i]->bytes, output))
            return error_at(error, output, 0, "writing this would overwrite a file that this run reads: %s",
                            read->at[i]->bytes);
    }
    return true;
}

void path_list_free(PathList *list) {
    for (int i = 0; i < list->count; i++)
        str_release(list->at[i]);
    index_free(&list->positions);
    array_free(list);
}

static int compare_paths(const void *a, const void *b) {
    return strcmp((*(Str *const *)a)->bytes, (*(Str *const *)b)->bytes);
}

/* Adds every entry as FOLDER/NAME, in order of name, which leaves the list's index out of date. Sets errno on
   failure. */
static bool list_entries(const char *folder, PathList *entries) {
    uv_fs_t request;
    int result = uv_fs_scandir(NULL, &request, folder, 0, NULL);
    /* To the end even after a failure: libuv 1.44 leaks the last entry of a walk that stops there. */
    for (uv_dirent_t entry; request.result >= 0 && uv_fs_scandir_next(&request, &entry) == 0;) {
        Text text = {0}; /* a Path that was cut short could name its own folder, and a walk would never end */
        text_add(&text, "%s%s%s", folder, text_ends_with(folder, "/") ? "" : "/", entry.name);
        if (text.failed || !path_list_add(entries, text_get(&text)))
            result = UV_ENOMEM;
        text_free(&text);
    }
    if (entries->count > 0)
        qsort((void *)entries->at, (size_t)entries->count, sizeof(Str *), compare_paths);
    return native_finish(&request, result);
}

static bool is_hidden(const char *path) {
    return path_name(path)[0] == '.';
}

static bool find(const char *path, bool is_root, const char *ending, PathList *files, Error *error) {
    FileKind kind = file_link_info(path).kind;
    if (kind == FILE_KIND_MISSING)
        return error_at(error, path, 0, "cannot read it: %s", error_reason(errno));
    if (!file_is_folder(path)) {
        bool is_wanted = is_root || path_has_ending(path, ending);
        return !is_wanted || path_list_add(files, path_shorten(path).text) || error_no_memory(error);
    }
    if (kind == FILE_KIND_LINK && !is_root)
        return true;
    PathList entries = {0};
    bool whole =
        list_entries(path, &entries) || error_at(error, path, 0, "cannot read it: %s", error_reason(errno));
    for (int i = 0; whole && i < entries.count; i++)
        whole = is_hidden(entries.at[i]->bytes) || find(entries.at[i]->bytes, false, ending, files, error);
    path_list_free(&entries);
    return whole;
}

bool folder_find(const char *path, const char *ending, PathList *files, Error *error) {
    return find(path_join(".", path).text, true, ending, files, error);
}

bool folder_list(const char *folder, bool (*accepts)(const char *name), PathList *files) {
    PathList entries = {0};
    bool whole = list_entries(folder, &entries) || errno != ENOMEM;
    for (int i = 0; whole && i < entries.count; i++) {
        const char *name = path_name(entries.at[i]->bytes);
        if (!is_hidden(name) && (!accepts || accepts(name)))
            whole = path_list_add(files, path_join(folder, name).text);
    }
    path_list_free(&entries);
    return whole;
}

/* The name on disk that differs from the path's last part only in case, if there is just one. */
static bool find_spelling(Path *path) {
    Path folder = path_folder(path->text), found;
    PathList entries = {0};
    list_entries(folder.text, &entries);
    int matches = 0;
    for (int i = 0; i < entries.count; i++) {
        if (utf8_equal_folded(path_name(entries.at[i]->bytes), path_name(path->text)) && matches++ == 0)
            found = path_join(folder.text, path_name(entries.at[i]->bytes));
    }
    path_list_free(&entries);
    if (matches == 1)
        *path = found;
    return matches == 1;
}

bool folder_has_exactly(const char *path) {
    Path real;
    if (!file_resolve(path, &real)) /* some virtual drives resolve no path */
        return file_exists(path);
    const char *name = path_name(path), *real_name = path_name(real.text);
    return strcmp(name, real_name) == 0 || !native_paths_equal(name, real_name);
}

static bool respell(Path *path) {
    if (folder_has_exactly(path->text))
        return true;
    Path folder = path_folder(path->text);
    if (strlen(folder.text) >= strlen(path->text) && strcmp(folder.text, ".") != 0)
        return false;
    if (strcmp(folder.text, ".") != 0 && !respell(&folder))
        return false;
    *path = path_join(folder.text, path_name(path->text));
    return folder_has_exactly(path->text) || find_spelling(path);
}

/* Lua has read the backslash of "models\ramp.obj" as an escape. No name on Windows holds such a character. */
static Path with_slashes(const char *written) {
    static const char ESCAPED[] = "\a\b\f\n\r\t\v", LETTERS[] = "abfnrtv";
    Path path = {""};
    for (size_t used = 0; *written && used + 2 < sizeof path.text; written++) {
        const char *escape = strchr(ESCAPED, *written);
        path.text[used++] = (char)(escape || *written == '\\' ? '/' : *written);
        if (escape)
            path.text[used++] = LETTERS[escape - ESCAPED];
    }
    return path;
}

Path folder_locate(const char *folder, const char *written) {
    Path path = path_join(folder, written);
    if (folder_has_exactly(path.text))
        return path;
    Path found = path = path_join(folder, with_slashes(written).text);
    return respell(&found) ? found : path;
}

bool folder_make_parents(const char *file, Error *error) {
    Path folder = path_folder(file);
    if (file_is_folder(folder.text))
        return true;
    if (strcmp(folder.text, file) != 0 && !folder_make_parents(folder.text, error))
        return false;
    uv_fs_t request;
    int result = uv_fs_mkdir(NULL, &request, folder.text, 0777, NULL);
    return native_finish(&request, result) ||
           error_at(error, folder.text, 0, "cannot make the folder: %s", error_reason(errno));
}

bool folder_make_unique(const char *parent, const char *pattern, Path *made, Error *error) {
    uv_fs_t request;
    int result = uv_fs_mkdtemp(NULL, &request, path_join(parent, pattern).text, NULL);
    if (result == 0)
        *made = path_join(".", request.path);
    return native_finish(&request, result) ||
           error_set(error, "cannot make a temporary folder in %s: %s", parent, error_reason(errno));
}

void folder_remove(const char *folder) {
    if (file_link_info(folder).kind != FILE_KIND_FOLDER) {
        file_remove(folder);
        return;
    }
    PathList entries = {0};
    list_entries(folder, &entries);
    for (int i = 0; i < entries.count; i++)
        folder_remove(entries.at[i]->bytes);
    path_list_free(&entries);
    uv_fs_t request;
    uv_fs_rmdir(NULL, &request, folder, NULL);
    uv_fs_req_cleanup(&request);
}

bool folder_enter(const char *folder, Error *error) {
    int status = uv_chdir(folder);
    return status == 0 || error_set(error, "cannot work in the folder %s: %s", folder, uv_strerror(status));
}
