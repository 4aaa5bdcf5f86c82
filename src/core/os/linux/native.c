#include "core/os/native.h"

#include "core/os/program.h"

#include <fcntl.h>
#include <unistd.h>

const char *program_system(void) {
    return "Linux";
}

bool native_write_at_once(const char *path, const void *bytes, size_t length) {
    int file = open(path_folder(path).text, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (file < 0)
        return false;
    char self[32];
    snprintf(self, sizeof self, "/proc/self/fd/%d", file);
    bool written = write(file, bytes, length) == (ssize_t)length &&
                   linkat(AT_FDCWD, self, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
    return close(file) == 0 && written;
}
