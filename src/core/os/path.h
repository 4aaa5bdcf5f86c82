/* Paths as text, with '/' between the parts. None of them has to exist. On Windows they may be given with
   backslashes, and start with a drive or a share. */
#pragma once

#include <stdbool.h>

enum { PATH_SIZE = 1024 };

/* A path by value, so that building one allocates nothing. One that is too long is cut, and fails to open. */
typedef struct Path {
    char text[PATH_SIZE];
} Path;

/* `path` itself when it is absolute. Drops "." and, unless it follows a symlink, "folder/..". */
Path path_join(const char *folder, const char *path);
bool path_is_absolute(const char *path);
/* "." for a bare name. */
Path path_folder(const char *path);
/* `path` as a file at `file` would mean it. */
Path path_beside(const char *file, const char *path);
/* Relative to the working directory when it lies below it: the form for messages. */
Path path_shorten(const char *path);
Path path_absolute(const char *path);
/* The way from `folder` to `path`, so that path_join(folder, result) leads there. */
Path path_relative(const char *folder, const char *path);
/* The last part. */
const char *path_name(const char *path);
/* In any letter case. */
bool path_has_ending(const char *path, const char *ending);
/* "take.jsonl" and 2 give "take-002.jsonl". The number goes before the first dot that does not start the
 * name. */
Path path_numbered(const char *path, int number);
