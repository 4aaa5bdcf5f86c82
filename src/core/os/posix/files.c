#include "core/os/file.h"
#include "core/os/native.h"
#include "core/os/stream.h"

#include <fcntl.h>
#include <stdlib.h>

const char NATIVE_NULL_DEVICE[] = "/dev/null";

int native_errno(int uv_error) {
    return -uv_error;
}

bool native_is_device(const char *path) {
    (void)path;
    return false;
}

bool native_waits_for_lock(int attempts) {
    (void)attempts;
    return false;
}

bool native_rename_over(const char *from, const char *to) {
    return rename(from, to) == 0;
}

int native_duplicate(int file) {
    return fcntl(file, F_DUPFD_CLOEXEC, 0);
}

FILE *file_open_temporary(void) {
    return tmpfile();
}

Path stream_output_path(void) {
    return (Path){"/dev/stdout"};
}

FILE *memory_stream_open(MemoryStream *memory) {
    memory->stream = open_memstream(&memory->bytes, &memory->length);
    return memory->stream;
}

bool memory_stream_flush(MemoryStream *memory) {
    return fflush(memory->stream) == 0 && !ferror(memory->stream);
}
