#include "core/os/interrupt.h"

#include <signal.h>
#include <stddef.h>

/* A signal from outside can carry no context. */
// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables)
static volatile sig_atomic_t requested, pipe_closed;

static void on_signal(int signal_number) {
    if (signal_number == SIGPIPE)
        pipe_closed = 1;
    else if (signal_number != SIGXFSZ)
        requested = 1;
}

/* Handled rather than ignored, so that a program which a spec starts does not inherit the choice. */
void interrupt_prepare(void) {
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigaction(SIGPIPE, &action, NULL);
    sigaction(SIGXFSZ, &action, NULL);
    signal(SIGCHLD, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

bool interrupt_pipe_closed(void) {
    return pipe_closed;
}

void interrupt_forget_pipe(void) {
    pipe_closed = 0;
}

/* libuv delivers signals only through its loop, so a second Ctrl-C could not end a stuck program. */
void interrupt_install(void) {
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool interrupt_requested(void) {
    return requested;
}

void interrupt_request(void) {
    requested = 1;
}
