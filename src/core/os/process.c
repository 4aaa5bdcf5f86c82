#include "core/os/process.h"

#include "core/base/array.h"
#include "core/os/file.h"
#include "core/os/interrupt.h"
#include "core/os/native.h"

#include <errno.h>

struct Process {
    uv_loop_t loop; /* libuv tells of a program's end only through a loop */
    uv_process_t handle;
    uv_file input;
    FILE *printed; /* a file, as a full pipe would stop the program while we wait for it to read */
    bool has_ended;
    int status;
};

static void note_end(uv_process_t *handle, int64_t status, int signal_number) {
    Process *process = handle->data;
    process->has_ended = true;
    process->status = signal_number != 0 ? -signal_number : (int)status;
}

static void close_file(uv_file file) {
    uv_fs_t request;
    uv_fs_close(NULL, &request, file, NULL);
    uv_fs_req_cleanup(&request);
}

static void close_handle(Process *process) {
    uv_close((uv_handle_t *)&process->handle, NULL);
    uv_run(&process->loop, UV_RUN_DEFAULT);
}

/* Gives libuv's error code. */
static int spawn(Process *process, const char *const *arguments) {
    uv_file ends[2];
    int result = uv_pipe(ends, 0, 0);
    if (result < 0)
        return result;
    uv_stdio_container_t streams[] = {{UV_INHERIT_FD, .data.fd = ends[0]},
                                      {UV_INHERIT_FD, .data.fd = fileno(process->printed)},
                                      {UV_INHERIT_FD, .data.fd = fileno(process->printed)}};
    uv_process_options_t options = {.exit_cb = note_end,
                                    .file = arguments[0],
                                    .flags = UV_PROCESS_DETACHED | UV_PROCESS_WINDOWS_HIDE,
                                    .stdio_count = COUNT_OF(streams),
                                    .stdio = streams};
    memcpy((void *)&options.args, (const void *)&arguments, sizeof options.args); /* libuv only reads them */
    result = uv_spawn(&process->loop, &process->handle, &options);
    process->handle.data = process;
    process->input = ends[1];
    close_file(ends[0]);
    if (result < 0) {
        close_file(ends[1]);
        close_handle(process);
    }
    return result;
}

Process *process_start(const char *const *arguments) {
    Process *process = calloc(1, sizeof *process);
    int result = process ? uv_loop_init(&process->loop) : UV_ENOMEM;
    if (result == 0) {
        process->printed = file_open_temporary();
        result = process->printed ? spawn(process, arguments) : UV_EIO;
        if (result == 0)
            return process;
        if (process->printed)
            fclose(process->printed);
        uv_loop_close(&process->loop);
    }
    free(process);
    errno = native_errno(result);
    return NULL;
}

bool process_write(Process *process, const void *bytes, size_t length) {
    const size_t most_at_once = 1 << 30;
    bool was_closed = interrupt_pipe_closed();
    for (const char *next = bytes; length > 0;) {
        uv_buf_t buffer = uv_buf_init(NULL, (unsigned)(length < most_at_once ? length : most_at_once));
        memcpy((void *)&buffer.base, (const void *)&next, sizeof buffer.base);
        uv_fs_t request;
        int written = uv_fs_write(NULL, &request, process->input, &buffer, 1, -1, NULL);
        uv_fs_req_cleanup(&request);
        if (written <= 0) {
            if (!was_closed)
                interrupt_forget_pipe();
            return false;
        }
        next += written;
        length -= (size_t)written;
    }
    return true;
}

bool process_has_ended(Process *process) {
    uv_run(&process->loop, UV_RUN_NOWAIT);
    return process->has_ended;
}

int process_finish(Process *process, Text *printed) {
    close_file(process->input);
    uv_run(&process->loop, UV_RUN_DEFAULT);
    close_handle(process);
    uv_loop_close(&process->loop);
    rewind(process->printed);
    char block[4096];
    for (size_t length; (length = fread(block, 1, sizeof block, process->printed)) > 0;)
        text_add_bytes(printed, block, length);
    fclose(process->printed);
    int status = process->status;
    free(process);
    return status;
}
