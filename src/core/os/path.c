#include "core/os/path.h"

#include "core/base/text.h"
#include "core/os/file.h"
#include "core/os/native.h"

#include <string.h>

/* "link/.." is the folder above the link's target, so the two parts do not cancel. */
static bool can_climb_out_of(const char *folder) {
    const char *name = path_name(folder);
    return *name && strcmp(name, "..") != 0 && file_link_info(folder).kind != FILE_KIND_LINK;
}

static void add_parts(Path *result, const char *parts) {
    while (*parts) {
        int length = (int)strcspn(parts, "/");
        size_t used = strlen(result->text);
        if (length == 2 && text_starts_with(parts, "..") && can_climb_out_of(result->text)) {
            size_t name = (size_t)(path_name(result->text) - result->text);
            result->text[name > native_root_length(result->text) ? name - 1 : name] = '\0';
        } else if (length > 1 || (length == 1 && *parts != '.')) {
            const char *slash = used > native_root_length(result->text) ? "/" : "";
            snprintf(result->text + used, sizeof result->text - used, "%s%.*s", slash, length, parts);
        }
        parts += length;
        parts += strspn(parts, "/");
    }
}

static void add_path(Path *result, const char *path) {
    Path tidy = native_tidy_path(path);
    size_t root = native_root_length(tidy.text);
    if (root > 0) {
        bool is_bare_share = root > 2 && tidy.text[root - 1] != '/';
        snprintf(result->text, sizeof result->text, "%.*s%s", (int)root, tidy.text, is_bare_share ? "/" : "");
    }
    add_parts(result, tidy.text + root);
}

Path path_join(const char *folder, const char *path) {
    Path result = {""};
    if (!path_is_absolute(path))
        add_path(&result, folder);
    add_path(&result, path);
    if (result.text[0] == '\0')
        result.text[0] = '.';
    return result;
}

bool path_is_absolute(const char *path) {
    return native_root_length(path) > 0;
}

Path path_folder(const char *path) {
    Path result = {"."};
    size_t name = (size_t)(path_name(path) - path);
    if (name > 0)
        snprintf(result.text, sizeof result.text, "%.*s",
                 (int)(name > native_root_length(path) ? name - 1 : name), path);
    return result;
}

Path path_beside(const char *file, const char *path) {
    return path_join(path_folder(file).text, path);
}

/* "." when the system does not tell. */
static Path working_folder(void) {
    Path here;
    return path_join(".", uv_cwd(here.text, &(size_t){sizeof here.text}) == 0 ? here.text : ".");
}

/* The rest of `path` if it lies below `folder`, or else NULL. Both are tidy. */
static const char *part_below(const char *folder, const char *path) {
    size_t length = strlen(folder);
    bool is_root = length == native_root_length(folder);
    Path start;
    snprintf(start.text, sizeof start.text, "%.*s", (int)length, path);
    if (strlen(path) < length || !native_paths_equal(start.text, folder) || (!is_root && path[length] != '/'))
        return NULL;
    return path + length + (is_root ? 0 : 1);
}

Path path_shorten(const char *path) {
    Path here = working_folder(), tidy = native_tidy_path(path);
    const char *rest = strcmp(here.text, "/") != 0 ? part_below(here.text, tidy.text) : NULL;
    return path_join(".", rest ? rest : path);
}

const char *path_name(const char *path) {
    const char *name = path + native_root_length(path);
    for (const char *separator = name; (separator = strpbrk(separator, NATIVE_SEPARATORS));)
        name = ++separator;
    return name;
}

bool path_has_ending(const char *path, const char *ending) {
    size_t length = strlen(path), ending_length = strlen(ending);
    return length >= ending_length && strcasecmp(path + length - ending_length, ending) == 0;
}

Path path_absolute(const char *path) {
    Path here = working_folder(), absolute = path_join(here.text, path);
    /* On Windows, a path that starts with one slash is on the working directory's drive. */
    size_t root = native_root_length(here.text);
    if (root <= 1 || native_root_length(absolute.text) != 1)
        return absolute;
    here.text[root] = '\0';
    return path_join(here.text, absolute.text + 1);
}

Path path_relative(const char *folder, const char *path) {
    Path to = path_absolute(path), climb = {""};
    for (Path from = path_absolute(folder);; from = path_folder(from.text)) {
        const char *rest = part_below(from.text, to.text);
        if (rest)
            return path_join(climb.text, rest);
        if (!path_name(from.text)[0] || !path_is_absolute(from.text)) /* it is on another drive */
            return to;
        climb = path_join("..", climb.text);
    }
}

Path path_numbered(const char *path, int number) {
    const char *name = path_name(path) + strspn(path_name(path), ".");
    const char *suffix = name + strcspn(name, ".");
    Path result;
    snprintf(result.text, sizeof result.text, "%.*s-%03d%s", (int)(suffix - path), path, number, suffix);
    return result;
}
