#include "core/os/file.h"

#include "core/base/text.h"
#include "core/os/native.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

bool native_finish(uv_fs_t *request, int result) {
    uv_fs_req_cleanup(request);
    if (result < 0)
        errno = native_errno(result);
    return result >= 0;
}

static FileKind kind_of(uint64_t mode) {
    if (S_ISREG(mode))
        return FILE_KIND_REGULAR;
    if (S_ISDIR(mode))
        return FILE_KIND_FOLDER;
    if ((mode & S_IFMT) == S_IFLNK)
        return FILE_KIND_LINK;
    return S_ISFIFO(mode) ? FILE_KIND_PIPE : FILE_KIND_OTHER;
}

static uint64_t nanoseconds(uv_timespec_t time) {
    return (uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_nsec;
}

static FileInfo finish_stat(const char *path, uv_fs_t *request, int result) {
    uv_stat_t status = request->statbuf;
    if (!native_finish(request, result))
        return (FileInfo){native_is_device(path) ? FILE_KIND_OTHER : FILE_KIND_MISSING};
    return (FileInfo){.kind = kind_of(status.st_mode),
                      .permissions = (int)(status.st_mode & 0777),
                      .device = status.st_dev,
                      .inode = status.st_ino,
                      .size = status.st_size,
                      .link_count = status.st_nlink,
                      .modified = nanoseconds(status.st_mtim),
                      .changed = nanoseconds(status.st_ctim)};
}

FileInfo file_info(const char *path) {
    uv_fs_t request;
    return finish_stat(path, &request, uv_fs_stat(NULL, &request, path, NULL));
}

FileInfo file_link_info(const char *path) {
    uv_fs_t request;
    return finish_stat(path, &request, uv_fs_lstat(NULL, &request, path, NULL));
}

bool file_exists(const char *path) {
    return file_info(path).kind != FILE_KIND_MISSING;
}

bool file_is_folder(const char *path) {
    return file_info(path).kind == FILE_KIND_FOLDER;
}

static bool follow_link(Path *path) {
    uv_fs_t request;
    int result = uv_fs_readlink(NULL, &request, path->text, NULL);
    if (result == 0)
        *path = path_beside(path->text, request.ptr);
    return native_finish(&request, result);
}

Path file_destination(const char *path) {
    enum { MOST_LINKS = 40 }; /* they may go round in a circle */
    Path end = path_absolute(path);
    for (int i = 0; i < MOST_LINKS && follow_link(&end); i++)
        continue;
    Path folder;
    file_resolve(path_folder(end.text).text, &folder);
    return path_join(folder.text, path_name(end.text));
}

static bool have_one_destination(const char *a, const char *b) {
    return native_paths_equal(file_destination(a).text, file_destination(b).text);
}

bool file_is_same(const char *a, const char *b) {
    FileInfo first = file_info(a), second = file_info(b);
    if (first.kind == FILE_KIND_MISSING || first.device != second.device || first.inode != second.inode)
        return false;
    return first.inode != 0 || have_one_destination(a, b); /* some network drives number no files */
}

bool file_is_or_will_be_same(const char *a, const char *b) {
    return file_exists(a) || file_exists(b) ? file_is_same(a, b) : have_one_destination(a, b);
}

bool file_resolve(const char *path, Path *resolved) {
    uv_fs_t request;
    int result = uv_fs_realpath(NULL, &request, path, NULL);
    *resolved = native_tidy_path(result == 0 ? (const char *)request.ptr : path);
    return native_finish(&request, result);
}

bool file_remove(const char *path) {
    uv_fs_t request;
    for (int attempts = 1; !native_finish(&request, uv_fs_unlink(NULL, &request, path, NULL)); attempts++) {
        if (!native_waits_for_lock(attempts))
            return false;
    }
    return true;
}

static FILE *open_stream(const char *path, int flags) {
    uv_fs_t request;
    int file = -1;
    for (int attempts = 1;
         !native_finish(&request, file = uv_fs_open(NULL, &request, path, flags, 0666, NULL)); attempts++) {
        if (!native_waits_for_lock(attempts))
            return NULL;
    }
    FILE *stream = fdopen(file, flags == UV_FS_O_RDONLY ? "rb" : "wb");
    if (!stream)
        native_finish(&request, uv_fs_close(NULL, &request, file, NULL));
    return stream;
}

FILE *file_open(const char *path, OpenMode mode) {
    const int flags[] = {[OPEN_READ] = UV_FS_O_RDONLY,
                         [OPEN_WRITE] = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_TRUNC,
                         [OPEN_NEW] = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL};
    return open_stream(path, flags[mode]);
}

FILE *file_open_regular(const char *path) {
    return file_info(path).kind == FILE_KIND_REGULAR ? file_open(path, OPEN_READ) : NULL;
}

static bool read_stream(FILE *stream, size_t limit, Text *content) {
    char block[16384];
    size_t length = 0;
    while (content->length <= limit && !content->failed &&
           (length = fread(block, 1, sizeof block, stream)) > 0)
        text_add_bytes(content, block, length);
    return !ferror(stream);
}

static Str *read_up_to(const char *path, size_t limit, const char *advice, Error *error) {
    bool is_input = strcmp(path, "/dev/stdin") == 0; /* Windows has no name of its own for it */
    FileKind kind = is_input ? FILE_KIND_PIPE : file_info(path).kind;
    if (kind == FILE_KIND_FOLDER || kind == FILE_KIND_OTHER) {
        error_at(error, path, 0, "cannot read it: it is %s",
                 kind == FILE_KIND_FOLDER ? "a folder" : "not a file");
        return NULL;
    }
    FILE *stream = is_input ? fdopen(native_duplicate(fileno(stdin)), "rb") : file_open(path, OPEN_READ);
    Text content = {0};
    Str *result = NULL;
    if (!stream || !read_stream(stream, limit, &content))
        error_at(error, path, 0, "cannot read it: %s", error_reason(errno));
    else if (content.length > limit)
        error_at(error, path, 0, "the file is over the size limit of %g MB%s", (double)limit / (1 << 20),
                 advice);
    else if (content.failed || !(result = str_new(content.bytes, content.length)))
        error_at(error, path, 0, "out of memory");
    if (stream)
        fclose(stream);
    text_free(&content);
    return result;
}

Str *file_read(const char *path, size_t limit, Error *error) {
    return read_up_to(path, limit, "", error);
}

Str *file_read_source(const char *path, size_t limit, Error *error) {
    return read_up_to(path, limit, "; --limit file-size=N changes it", error);
}

static void copy_permissions(FileInfo old, const char *path) {
    uv_fs_t request;
    if (old.kind == FILE_KIND_REGULAR)
        native_finish(&request, uv_fs_chmod(NULL, &request, path, old.permissions, NULL));
}

bool file_rename_over(const char *from, const char *to) {
    copy_permissions(file_info(to), from);
    return native_rename_over(from, file_destination(to).text);
}

bool file_rename_new(const char *from, const char *to) {
    uv_fs_t request;
    if (native_finish(&request, uv_fs_link(NULL, &request, from, to, NULL)))
        return file_remove(from);
    if (file_link_info(to).kind == FILE_KIND_MISSING) /* some file systems have no hard links */
        return native_rename_over(from, to);
    errno = EEXIST;
    return false;
}

/* Closes the stream, or passes on the failure that left none. */
static bool fill(FILE *stream, const void *bytes, size_t length) {
    if (!stream)
        return false;
    bool written = fwrite(bytes, 1, length, stream) == length && fflush(stream) == 0;
    int reason = errno;
    bool closed = fclose(stream) == 0;
    if (!written)
        errno = reason;
    return written && closed;
}

typedef struct Draft {
    char path[4 * PATH_SIZE];
} Draft;

/* Writes a file beside `target`, to be renamed. Where the file system allows, it has no name until it is
   whole, so that a kill leaves no part of it. */
static bool write_draft(const char *target, const void *bytes, size_t length, Draft *draft) {
    snprintf(draft->path, sizeof draft->path, "%s.%d.tmp", target, (int)uv_os_getpid());
    return native_write_at_once(draft->path, bytes, length) ||
           fill(file_open(draft->path, OPEN_WRITE), bytes, length);
}

static bool drop_draft(const Draft *draft, const char *path, Error *error) {
    error_at(error, path, 0, "cannot write it: %s", error_reason(errno));
    file_remove(draft->path);
    return false;
}

static bool check_unchanged(const char *path, const Str *expected, Error *error) {
    bool has_size = file_info(path).size == expected->length;
    Str *found = has_size ? file_read(path, expected->length, error) : NULL;
    bool is_same = found && str_equal(found, expected);
    if (!is_same && (found || !has_size))
        error_at(error, path, 0, "it has changed on disk meanwhile, so it was not written");
    str_release(found);
    return is_same;
}

/* What the file holds is checked last, which leaves another writer the least time. */
static bool write_over(const char *path, const void *bytes, size_t length, const Str *expected,
                       Error *error) {
    FileInfo old = file_info(path);
    if (old.kind != FILE_KIND_MISSING && old.kind != FILE_KIND_REGULAR) /* a pipe or a device must stay one */
        return fill(file_open(path, OPEN_WRITE), bytes, length) ||
               error_at(error, path, 0, "cannot write it: %s", error_reason(errno));
    Path target = file_destination(path); /* renaming onto a link would replace the link */
    Draft draft;
    if (!write_draft(target.text, bytes, length, &draft))
        return drop_draft(&draft, path, error);
    copy_permissions(old, draft.path);
    if (expected && !check_unchanged(path, expected, error)) {
        file_remove(draft.path);
        return false;
    }
    return native_rename_over(draft.path, target.text) || drop_draft(&draft, path, error);
}

bool file_write(const char *path, const void *bytes, size_t length, Error *error) {
    return write_over(path, bytes, length, NULL, error);
}

bool file_replace(const char *path, const Str *expected, const Str *text, Error *error) {
    FileInfo info = file_info(path);
    if (info.kind != FILE_KIND_REGULAR)
        return error_at(error, path, 0, "cannot write it: %s",
                        info.kind == FILE_KIND_MISSING ? "it is no longer there" : "it is not a file");
    if (!(info.permissions & 0222) || !file_can_write(path))
        return error_at(error, path, 0, "cannot write it: it is read-only");
    return write_over(path, text->bytes, text->length, expected, error);
}

bool file_write_numbered(const char *name, const void *bytes, size_t length, Path *path, Error *error) {
    Draft draft;
    bool drafted = write_draft(name, bytes, length, &draft);
    for (int number = 1; drafted; number++) {
        *path = path_numbered(name, number);
        if (file_rename_new(draft.path, path->text))
            return true;
        drafted = errno == EEXIST;
    }
    return drop_draft(&draft, name, error);
}

static bool is_writable(const char *path) {
    uv_fs_t request;
    return native_finish(&request, uv_fs_access(NULL, &request, path, W_OK, NULL));
}

static bool can_make(const char *path) {
    return is_writable(path_folder(file_destination(path).text).text);
}

bool file_can_write(const char *path) {
    FileKind kind = file_info(path).kind;
    if (kind == FILE_KIND_MISSING)
        return errno == ENOENT && can_make(path);
    if (native_is_device(path))
        return true;
    errno = EISDIR;
    return kind != FILE_KIND_FOLDER && is_writable(path);
}

bool file_can_replace(const char *path) {
    return file_info(path).kind == FILE_KIND_REGULAR ? can_make(path) : file_can_write(path);
}
