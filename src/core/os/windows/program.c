/* The manifest makes UTF-8 the encoding of arguments, of the environment, and of the C library's paths. */
#include "core/os/program.h"

#include "core/os/stream.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,cppcoreguidelines-avoid-non-const-global-variables)

/* MinGW reads this: Windows' shells leave *.lua for the program to expand. */
int _dowildcard = -1;

/* Takes the place of MinGW's own, which writes byte by byte. That is slow, and hands a terminal half
   characters. */
int __mingw_vfprintf(FILE *stream, const char *format, va_list arguments) {
    char short_text[1024];
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(short_text, sizeof short_text, format, arguments);
    char *text = length < (int)sizeof short_text ? short_text : malloc((size_t)length + 1);
    if (text && text != short_text)
        vsnprintf(text, (size_t)length + 1, format, again);
    va_end(again);
    bool written = text && length >= 0 && fwrite(text, 1, (size_t)length, stream) == (size_t)length;
    if (text != short_text)
        free(text);
    return written ? length : -1;
}

/* The terminal outlives the program, and must be left as it was. */
static struct {
    UINT code_page;
    DWORD mode;
    bool has_mode;
} before;

// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,cppcoreguidelines-avoid-non-const-global-variables)

static void restore_terminal(void) {
    SetConsoleOutputCP(before.code_page);
    if (before.has_mode)
        SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), before.mode);
}

static void finish(void) {
    fflush(stdout);
    restore_terminal();
}

/* The last handler ends the program. Windows' own gives this status too, but Wine's gives 0. */
static BOOL WINAPI on_console_event(DWORD event) {
    (void)event;
    restore_terminal();
    ExitProcess(STATUS_CONTROL_C_EXIT);
}

void program_start(void) {
    _fmode = _O_BINARY; /* for the files that a spec opens */
    for (int file = 0; file <= 2; file++)
        _setmode(file, _O_BINARY);
    /* Left alone, stderr waits in a buffer on its way to a pipe, and a terminal gets single bytes. */
    setvbuf(stderr, NULL, _IONBF, 0);
    if (stream_is_terminal(stdout))
        setvbuf(stdout, NULL, _IONBF, 0);

    HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    before.code_page = GetConsoleOutputCP();
    before.has_mode = GetConsoleMode(errors, &before.mode);
    SetConsoleOutputCP(CP_UTF8);
    if (before.has_mode)
        SetConsoleMode(errors, before.mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    SetConsoleCtrlHandler(on_console_event, TRUE);
    atexit(finish);
}

const char *program_system(void) {
    return "Windows";
}

/* Explorer passes at most a dropped file, and always says how the window is to be shown. A shell that started
 * us shares the terminal. */
bool program_is_from_desktop(void) {
    STARTUPINFOW start;
    GetStartupInfoW(&start);
    DWORD processes[2], mode = 0;
    return __argc <= 2 && start.dwFlags & STARTF_USESHOWWINDOW && start.wShowWindow != SW_HIDE &&
           GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &mode) && GetConsoleProcessList(processes, 2) == 1;
}

void program_hold_terminal(void) {
    if (!program_is_from_desktop())
        return;
    fputs("\nPress Enter to close this window.", stderr);
    getchar();
}
