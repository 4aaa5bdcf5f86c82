#include "core/os/program.h"

#include "core/os/native.h"

#include <fcntl.h>
#include <unistd.h>

void program_start(void) {
    for (int file = STDIN_FILENO; file <= STDERR_FILENO; file++) {
        if (fcntl(file, F_GETFD) < 0)
            open(NATIVE_NULL_DEVICE, O_RDONLY); /* takes the lowest free number */
    }
}

bool program_is_from_desktop(void) {
    return false;
}

void program_hold_terminal(void) {
}
