/* Files by path: what they are, their whole content, and streams on them.

   A function that takes no Error sets errno when it fails. Links are followed unless it says otherwise.
   Opening, replacing or removing a file that another program has locked waits for up to a second, and then
   fails with EBUSY. */
#pragma once

#include "core/base/error.h"
#include "core/base/str.h"
#include "core/os/path.h"

#include <stdint.h>
#include <stdio.h>

typedef enum FileKind {
    FILE_KIND_MISSING,
    FILE_KIND_REGULAR,
    FILE_KIND_FOLDER,
    FILE_KIND_LINK,
    FILE_KIND_PIPE,
    FILE_KIND_OTHER
} FileKind;

/* All 0 for a file that is missing or cannot be reached. */
typedef struct FileInfo {
    FileKind kind;
    int permissions;
    uint64_t device, inode, size, link_count;
    uint64_t modified, changed; /* of the content, and of anything about it; in nanoseconds since 1970 */
} FileInfo;

FileInfo file_info(const char *path);
/* Describes a symbolic link itself. */
FileInfo file_link_info(const char *path);
bool file_exists(const char *path);
bool file_is_folder(const char *path);
/* The absolute path, free of links, that a write to `path` would go to. The file need not exist. */
Path file_destination(const char *path);
/* Whether both paths lead to one existing file. */
bool file_is_same(const char *a, const char *b);
/* The same, or they would once it is made. */
bool file_is_or_will_be_same(const char *a, const char *b);
/* Gives the absolute path with every link resolved, or `path` as it is if it leads nowhere. */
bool file_resolve(const char *path, Path *resolved);

/* Refuses anything but a regular file or a pipe, and one over `limit` bytes. The error names the file.
   "/dev/stdin" is standard input on every system. */
Str *file_read(const char *path, size_t limit, Error *error);
/* The same where the limit is the user's to set: a refusal says how. */
Str *file_read_source(const char *path, size_t limit, Error *error);
/* Writes beside the file and renames, so that a failure leaves the old content whole. */
bool file_write(const char *path, const void *bytes, size_t length, Error *error);
/* The same for a user's own file: it must be writable, and still hold exactly `expected`. */
bool file_replace(const char *path, const Str *expected, const Str *text, Error *error);
/* Writes the first free of the names that path_numbered makes of `name`, and gives that in *path. It appears
   whole or not at all, and never in place of another file, even one that a second run is writing. */
bool file_write_numbered(const char *name, const void *bytes, size_t length, Path *path, Error *error);
/* Whether opening it with OPEN_WRITE would succeed. Nothing is changed. */
bool file_can_write(const char *path);
/* The same for file_write. */
bool file_can_replace(const char *path);
/* Puts a finished file in place of the one that `to` leads to, whose permissions it takes. */
bool file_rename_over(const char *from, const char *to);
/* Fails with EEXIST if anything has the new name. */
bool file_rename_new(const char *from, const char *to);
/* Removes a link itself. */
bool file_remove(const char *path);

/* OPEN_WRITE creates or empties the file. OPEN_NEW fails with EEXIST if anything has the name. */
typedef enum OpenMode { OPEN_READ, OPEN_WRITE, OPEN_NEW } OpenMode;

/* These give a binary stream for fclose to close, or NULL. */
FILE *file_open(const char *path, OpenMode mode);
/* For reading. Refuses a pipe, which would block, and anything else that is not a regular file. */
FILE *file_open_regular(const char *path);
/* For writing and reading back. It has no name, and vanishes when closed. */
FILE *file_open_temporary(void);
