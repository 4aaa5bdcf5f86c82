/* Lists of files, and the walks over folders that a test run needs. */
#pragma once

#include "base/array.h"
#include "base/file.h"

typedef ARRAY(Str *) PathList;

bool path_list_has(const PathList *list, const char *path);
/* Does nothing for a path that is listed already. False when out of memory. */
bool path_list_add(PathList *list, const char *path);
void path_list_free(PathList *list);

/* Adds `path` itself when it is a file, or else every *_spec.lua below it, in order of name. */
bool paths_find_specs(const char *path, PathList *specs, Error *error);
/* Makes the folders that lead to `file`. */
bool paths_make_folders(const char *file, Error *error);
/* Removes a folder and all that it holds, without following links. */
void paths_remove_tree(const char *folder);
