#include "tools/session/output.h"

#include "core/os/file.h"

#include <errno.h>

bool output_open(Output *output, const char *path, Log *log, Error *error) {
    *output = (Output){file_open(path, OPEN_WRITE), path, log};
    return output->stream || error_at(error, path, 0, "cannot write it: %s", error_reason(errno));
}

Output output_standard(Log *log) {
    return (Output){log->out, NULL, log};
}

static void report(const Output *output, int reason) {
    Error error;
    error_at(&error, output->path, 0, "cannot write it: %s", error_reason(reason));
    log_error(output->log, &error);
}

void output_fail(Output *output, int reason) {
    if (!output->stream)
        return;
    if (output->path) {
        report(output, reason);
        fclose(output->stream);
    } else {
        log_check_output(output->log);
    }
    output->stream = NULL;
}

void output_check(Output *output) {
    if (output->stream && ferror(output->stream))
        output_fail(output, errno);
}

void output_flush(Output *output) {
    if (output->stream)
        fflush(output->stream);
    output_check(output);
}

void output_close(Output *output) {
    output_flush(output);
    if (output->stream && output->path && fclose(output->stream) != 0)
        report(output, errno);
    output->stream = NULL;
}
