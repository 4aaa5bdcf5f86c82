#include "core/base/array.h"
#include "core/os/clock.h"
#include "core/os/environment.h"
#include "core/os/file.h"
#include "core/os/native.h"
#include "core/os/stream.h"
#include "core/os/windows/win32.h"

#include <errno.h>
#include <io.h>

/* An editor, a virus scanner or a sync client has a file for a few milliseconds after each save. */
#define LOCK_RETRY_SECONDS 0.01
enum { LOCK_ATTEMPTS = 100 };

const char NATIVE_NULL_DEVICE[] = "NUL";

/* libuv has numbers of its own here, and calls Windows' "access is denied" EPERM. */
int native_errno(int uv_error) {
    static const int CODES[][2] = {
        {UV_ENOENT, ENOENT}, {UV_EEXIST, EEXIST},   {UV_EPERM, EACCES},  {UV_EACCES, EACCES},
        {UV_EBUSY, EBUSY},   {UV_EISDIR, EISDIR},   {UV_ENOMEM, ENOMEM}, {UV_ENOSPC, ENOSPC},
        {UV_EROFS, EROFS},   {UV_ENOTDIR, ENOTDIR}, {UV_EMFILE, EMFILE}, {UV_ENAMETOOLONG, ENAMETOOLONG},
        {UV_EINVAL, EINVAL}, {UV_EXDEV, EXDEV},     {UV_EPIPE, EPIPE},   {UV_EOF, EPIPE},
    };
    for (int i = 0; i < COUNT_OF(CODES); i++) {
        if (CODES[i][0] == uv_error)
            return CODES[i][1];
    }
    return EIO;
}

/* NUL and CON are devices in every folder. */
bool native_is_device(const char *path) {
    WidePath full;
    DWORD length = GetFullPathNameW(wide_path(path).text, PATH_SIZE, full.text, NULL);
    return length > 4 && length < PATH_SIZE && wcsncmp(full.text, L"\\\\.\\", 4) == 0;
}

bool native_waits_for_lock(int attempts) {
    if (errno != EBUSY || attempts >= LOCK_ATTEMPTS)
        return false;
    clock_sleep(LOCK_RETRY_SECONDS);
    return true;
}

/* Unlike MoveFileEx, this replaces a file that others have open, if they allow its deletion. Only NTFS can.
 */
static bool rename_as_posix_does(const char *from, const char *to) {
    enum { RENAME_INFO_EX = 22, REPLACE_IF_EXISTS = 1, POSIX_SEMANTICS = 2 }; /* newer than MinGW's headers */
    struct {
        DWORD flags;
        HANDLE root;
        DWORD name_bytes;
        WidePath name;
    } request = {REPLACE_IF_EXISTS | POSIX_SEMANTICS, .name = wide_path(path_absolute(to).text)};
    request.name_bytes = (DWORD)(wcslen(request.name.text) * sizeof(wchar_t));
    HANDLE file =
        CreateFileW(wide_path(from).text, DELETE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                    NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    bool renamed =
        SetFileInformationByHandle(file, (FILE_INFO_BY_HANDLE_CLASS)RENAME_INFO_EX, &request, sizeof request);
    CloseHandle(file);
    return renamed;
}

bool native_rename_over(const char *from, const char *to) {
    for (int attempts = 1;; attempts++) {
        uv_fs_t request;
        if (rename_as_posix_does(from, to) ||
            native_finish(&request, uv_fs_rename(NULL, &request, from, to, NULL)))
            return true;
        /* MoveFileEx says "access is denied" of a target that is open, as it does of one that is read-only.
         */
        int reason = errno;
        FileInfo target = file_info(to);
        errno = reason == EACCES && target.kind == FILE_KIND_REGULAR && target.permissions & 0200 ? EBUSY
                                                                                                  : reason;
        if (!native_waits_for_lock(attempts))
            return false;
    }
}

bool native_write_at_once(const char *path, const void *bytes, size_t length) {
    (void)path, (void)bytes, (void)length;
    return false;
}

int native_duplicate(int file) {
    int copy = _dup(file);
    if (copy >= 0)
        SetHandleInformation(uv_get_osfhandle(copy), HANDLE_FLAG_INHERIT, 0);
    return copy;
}

/* tmpfile writes to the root of the drive, where users may not. Windows removes the file when it is closed.
 */
FILE *file_open_temporary(void) {
    uv_fs_t request;
    int file = uv_fs_mkstemp(NULL, &request,
                             path_join(environment_temporary_folder().text, "itemlab-XXXXXX").text, NULL);
    if (file >= 0)
        file_remove(request.path);
    if (!native_finish(&request, file))
        return NULL;
    FILE *stream = fdopen(file, "w+b");
    if (!stream)
        _close(file);
    return stream;
}

Path stream_output_path(void) {
    HANDLE output = GetStdHandle(STD_OUTPUT_HANDLE);
    Path path;
    DWORD length = GetFileType(output) == FILE_TYPE_DISK
                       ? GetFinalPathNameByHandleA(output, path.text, PATH_SIZE, 0)
                       : 0;
    return length > 0 && length < PATH_SIZE ? native_tidy_path(path.text) : (Path){"//./CON"};
}

/* Windows has no stream on memory, so this one is on a file that is read back. */
FILE *memory_stream_open(MemoryStream *memory) {
    memory->stream = file_open_temporary();
    return memory->stream;
}

bool memory_stream_flush(MemoryStream *memory) {
    int64_t end = _ftelli64(memory->stream);
    char *bytes = end >= 0 ? realloc(memory->bytes, (size_t)end + 1) : NULL;
    if (!bytes)
        return false;
    memory->bytes = bytes;
    memory->length =
        fseek(memory->stream, 0, SEEK_SET) == 0 ? fread(bytes, 1, (size_t)end, memory->stream) : 0;
    bytes[memory->length] = '\0';
    return _fseeki64(memory->stream, end, SEEK_SET) == 0 && memory->length == (size_t)end &&
           !ferror(memory->stream);
}
