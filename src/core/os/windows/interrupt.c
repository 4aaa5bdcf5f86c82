#include "core/os/interrupt.h"

#include <stdatomic.h>
#include <stdio.h>
#include <windows.h>

/* A console's handler runs on a thread of its own, and is given no context. */
// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables)
static atomic_bool requested, was_asked;

static BOOL WINAPI on_console_event(DWORD event) {
    requested = true;
    if (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT)
        return !atomic_exchange(&was_asked, true);
    /* The terminal is closing. Windows ends the program when this returns, or else after five seconds. */
    Sleep(INFINITE);
    return TRUE;
}

/* A write to a closed pipe just fails here. */
void interrupt_prepare(void) {
}

static bool is_closed_pipe(FILE *stream) {
    return ferror(stream) && GetFileType(GetStdHandle(stream == stdout ? STD_OUTPUT_HANDLE
                                                                       : STD_ERROR_HANDLE)) == FILE_TYPE_PIPE;
}

bool interrupt_pipe_closed(void) {
    return is_closed_pipe(stdout) || is_closed_pipe(stderr);
}

void interrupt_forget_pipe(void) {
}

void interrupt_install(void) {
    was_asked = false;
    SetConsoleCtrlHandler(NULL, FALSE); /* the parent may have ignored Ctrl-C */
    SetConsoleCtrlHandler(on_console_event, FALSE);
    SetConsoleCtrlHandler(on_console_event, TRUE);
}

bool interrupt_requested(void) {
    return requested;
}

void interrupt_request(void) {
    requested = true;
}
