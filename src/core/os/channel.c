#include "core/os/channel.h"

#include "core/os/clock.h"
#include "core/os/file.h"
#include "core/os/native.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#define RETRY_SECONDS 0.001 /* the other side may have left its pipe non-blocking */

/* A file, unlike a pipe, never fills up, and so needs no thread to empty it. */
bool channel_open(Channel *channel, Error *error) {
    fflush(stdout);
    *channel =
        (Channel){native_duplicate(STDIN_FILENO), native_duplicate(STDOUT_FILENO), file_open_temporary()};
    int nothing = open(NATIVE_NULL_DEVICE, O_RDONLY);
    bool opened = channel->input >= 0 && channel->output >= 0 && channel->printed && nothing >= 0 &&
                  dup2(nothing, STDIN_FILENO) >= 0 && dup2(fileno(channel->printed), STDOUT_FILENO) >= 0;
    if (!opened)
        error_set(error, "cannot take over standard input and output: %s", error_reason(errno));
    if (nothing >= 0)
        close(nothing);
    return opened;
}

static bool should_retry(void) {
    if (errno == EAGAIN)
        clock_sleep(RETRY_SECONDS);
    return errno == EAGAIN || errno == EINTR;
}

size_t channel_read(const Channel *channel, char *bytes, size_t size) {
    for (;;) {
        ssize_t count = read(channel->input, bytes, size);
        if (count >= 0 || !should_retry())
            return count > 0 ? (size_t)count : 0;
    }
}

bool channel_write(const Channel *channel, const char *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        ssize_t count = write(channel->output, bytes + done, length - done);
        if (count < 0 && !should_retry())
            return false;
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

void channel_take_printed(Channel *channel, Text *text) {
    fflush(stdout);
    int file = fileno(channel->printed);
    off_t left = lseek(file, 0, SEEK_CUR);
    if (left <= 0)
        return;
    lseek(file, 0, SEEK_SET);
    char bytes[4096];
    for (ssize_t count = 0;
         left > 0 &&
         (count = read(file, bytes, left < (off_t)sizeof bytes ? (size_t)left : sizeof bytes)) > 0;
         left -= count)
        text_add_bytes(text, bytes, (size_t)count);
    lseek(file, 0, SEEK_SET);
}
