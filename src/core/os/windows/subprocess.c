/* Windows has no fork, so the child is this program started again. That is slow, so it stays for the next
   trial. It runs in a job, which ends it with its parent and keeps its crashes from opening a dialogue. */
#include "core/os/subprocess.h"

#include "core/os/folder.h"
#include "core/os/windows/quarantine.h"
#include "core/os/windows/win32.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define MARK L"--itemlab-trials"

typedef void (*Function)(const char *argument);

typedef struct Trial {
    uintptr_t function; /* as an offset in the program, which each process loads at an address of its own */
    Path folder, argument;
} Trial;

typedef struct Child {
    HANDLE job, process, thread, trials, returned; /* a pipe to it, and an event from it */
} Child;

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables)
static SRWLOCK lock = SRWLOCK_INIT;
static Child child;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

static LONG WINAPI end_at_once(EXCEPTION_POINTERS *exception) {
    (void)exception;
    TerminateProcess(GetCurrentProcess(), 1);
    return EXCEPTION_EXECUTE_HANDLER;
}

/* Before main, so that it works in any program, and after the libraries' own constructors, as those that are
   linked last run first. */
__attribute__((constructor)) static void serve_if_child(void) {
    const wchar_t *line = GetCommandLineW();
    if (wcsncmp(line, MARK L" ", wcslen(MARK L" ")) != 0)
        return;
    SetUnhandledExceptionFilter(end_at_once);
    HANDLE returned = ULongToHandle(wcstoul(line + wcslen(MARK), NULL, 10));
    quarantine_start();
    Trial trial;
    for (DWORD count = 0; ReadFile(GetStdHandle(STD_INPUT_HANDLE), &trial, sizeof trial, &count, NULL) &&
                          count == sizeof trial;) {
        Error ignored;
        folder_enter(trial.folder.text, &ignored);
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        ((Function)((uintptr_t)serve_if_child + trial.function))(trial.argument.text);
        quarantine_release();
        folder_enter("/", &ignored); /* nobody can remove a process's working directory */
        SetEvent(returned);
    }
    TerminateProcess(GetCurrentProcess(), 0);
}

static void end_child(void) {
    HANDLE handles[] = {child.job, child.process, child.thread, child.trials, child.returned};
    if (child.process)
        TerminateProcess(child.process, 1);
    for (size_t i = 0; i < sizeof handles / sizeof *handles; i++) {
        if (handles[i])
            CloseHandle(handles[i]);
    }
    child = (Child){0};
}

/* It inherits nothing else: a pipe that it held would never end for its reader. */
static bool spawn(HANDLE input) {
    HANDLE inherited[] = {input, child.returned};
    _Alignas(16) char attributes[256];
    SIZE_T size = sizeof attributes;
    STARTUPINFOEXW start = {{sizeof start, .dwFlags = STARTF_USESTDHANDLES, .hStdInput = input},
                            (LPPROC_THREAD_ATTRIBUTE_LIST)attributes};
    wchar_t program[PATH_SIZE], line[64];
    _snwprintf(line, 64, MARK L" %lu", HandleToULong(child.returned));
    if (!GetModuleFileNameW(NULL, program, PATH_SIZE) ||
        !InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size))
        return false;
    PROCESS_INFORMATION made;
    bool started =
        SetHandleInformation(input, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
        UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                  (void *)inherited, sizeof inherited, NULL, NULL) &&
        CreateProcessW(program, line, NULL, NULL, TRUE, DETACHED_PROCESS | EXTENDED_STARTUPINFO_PRESENT, NULL,
                       NULL, &start.StartupInfo, &made);
    DeleteProcThreadAttributeList(start.lpAttributeList);
    if (started) {
        child.thread = made.hThread;
        child.process = made.hProcess;
    }
    return started;
}

static bool start_child(void) {
    HANDLE input = NULL;
    child.returned =
        CreateEventW(&(SECURITY_ATTRIBUTES){sizeof(SECURITY_ATTRIBUTES), NULL, TRUE}, FALSE, FALSE, NULL);
    if (!child.returned || !CreatePipe(&input, &child.trials, NULL, sizeof(Trial)))
        return false;
    bool started = spawn(input);
    CloseHandle(input);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                                       JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION};
    if (started && (child.job = CreateJobObjectW(NULL, NULL)) &&
        SetInformationJobObject(child.job, JobObjectExtendedLimitInformation, &limits, sizeof limits))
        AssignProcessToJobObject(child.job, child.process);
    return started;
}

typedef enum Verdict { RETURNED, CRASHED, HUNG } Verdict;

static Verdict run(const Trial *trial, int seconds) {
    const DWORD milliseconds_between_looks = 50;
    if (!child.process && !start_child()) {
        end_child();
        return RETURNED;
    }
    int64_t limit = thread_time_used(child.thread) + seconds * INT64_C(10000000);
    HANDLE ends[] = {child.returned, child.process};
    DWORD count = 0,
          ended = WriteFile(child.trials, trial, sizeof *trial, &count, NULL) ? WAIT_TIMEOUT : WAIT_FAILED;
    while (ended == WAIT_TIMEOUT && thread_time_used(child.thread) < limit)
        ended = WaitForMultipleObjects(2, ends, FALSE, milliseconds_between_looks);
    if (ended == WAIT_OBJECT_0)
        return RETURNED;
    end_child();
    return ended == WAIT_TIMEOUT ? HUNG : CRASHED;
}

bool subprocess_survives(Function function, const char *argument, int seconds) {
    Trial trial = {(uintptr_t)function - (uintptr_t)serve_if_child, path_absolute(".")};
    snprintf(trial.argument.text, sizeof trial.argument.text, "%s", argument);
    AcquireSRWLockExclusive(&lock);
    bool is_fresh = !child.process;
    Verdict verdict = run(&trial, seconds);
    if (verdict == CRASHED && !is_fresh) /* an earlier trial may have done the damage */
        verdict = run(&trial, seconds);
    ReleaseSRWLockExclusive(&lock);
    return verdict == RETURNED;
}
