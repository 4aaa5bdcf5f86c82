/* Folders: listing their files, making them and removing them. */
#pragma once

#include "core/base/index.h"
#include "core/os/file.h"

typedef struct PathList {
    Str **at;
    int count, capacity;
    Index positions;
} PathList;

bool path_list_has(const PathList *list, const char *path);
/* Does nothing for a path that is listed already. False when out of memory. */
bool path_list_add(PathList *list, const char *path);
/* Whether writing to `output` would leave every listed file alone. */
bool path_list_spares(const PathList *read, const char *output, Error *error);
void path_list_free(PathList *list);

/* Adds `path` itself when it is a file, or else every file below it with that ending, in order of name.
 * Hidden files and folders are passed over, and so are links to folders. */
bool folder_find(const char *path, const char *ending, PathList *files, Error *error);
/* Adds the accepted files that lie directly in a folder and are not hidden, in order of name. NULL accepts
 * all. False when out of memory. */
bool folder_list(const char *folder, bool (*accepts)(const char *name), PathList *files);
/* Whether the file exists, and its name has just this letter case. */
bool folder_has_exactly(const char *path);
/* path_join for a path that a person wrote, perhaps on Windows. If no file has just that path, backslashes
   part folders and letter case does not count. The result has the file's own name. */
Path folder_locate(const char *folder, const char *written);
/* Makes it the working directory. */
bool folder_enter(const char *folder, Error *error);
/* Makes the folders that lead to `file`. */
bool folder_make_parents(const char *file, Error *error);
/* Makes a folder in `parent`, named by `pattern` with its final XXXXXX replaced. */
bool folder_make_unique(const char *parent, const char *pattern, Path *made, Error *error);
/* Removes a folder and all that it holds, without following links. */
void folder_remove(const char *folder);
