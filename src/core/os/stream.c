#include "core/os/stream.h"

#include "core/os/native.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

bool stream_is_terminal(FILE *stream) {
    return uv_guess_handle(fileno(stream)) == UV_TTY;
}

int stream_silence_stderr(void) {
    fflush(stderr);
    int saved = native_duplicate(STDERR_FILENO);
    int nowhere = saved >= 0 ? open(NATIVE_NULL_DEVICE, O_WRONLY) : -1;
    if (nowhere >= 0) {
        dup2(nowhere, STDERR_FILENO);
        close(nowhere);
    }
    return saved;
}

void stream_restore_stderr(int saved) {
    if (saved >= 0) {
        dup2(saved, STDERR_FILENO);
        close(saved);
    }
}

void memory_stream_close(MemoryStream *memory) {
    if (memory->stream)
        fclose(memory->stream);
    free(memory->bytes);
    *memory = (MemoryStream){0};
}
