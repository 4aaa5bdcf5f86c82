#include "core/os/clock.h"
#include "core/os/native.h"
#include "core/os/windows/win32.h"

#include <float.h>

/* MinGW's sin, exp and pow use the x87 unit. Its start-up code gives the first thread 64 bits of precision
   there, and Windows gives every other thread 53. A run must not depend on its thread. */
void native_begin_thread(void) {
    _fpreset();
}

bool native_start_worker(uv_thread_t *thread, void (*function)(void *context), void *context) {
    return uv_thread_create(thread, function, context) == 0;
}

void native_yield(void) {
    SwitchToThread();
}

static int64_t to_integer(FILETIME time) {
    return (int64_t)time.dwHighDateTime << 32 | time.dwLowDateTime;
}

int64_t thread_time_used(HANDLE thread) {
    FILETIME created, ended, kernel, user;
    return GetThreadTimes(thread, &created, &ended, &kernel, &user) ? to_integer(kernel) + to_integer(user)
                                                                    : 0;
}

/* Sleep rounds up to the system's tick, usually 15.6 ms, which is nearly a frame. */
void clock_sleep(double seconds) {
    enum { HIGH_RESOLUTION = 2 }; /* newer than MinGW's headers */
    if (seconds <= 0)
        return;
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    LARGE_INTEGER from_now = {.QuadPart = -(LONGLONG)(seconds * 1e7) - 1};
    if (timer && SetWaitableTimer(timer, &from_now, 0, NULL, NULL, FALSE))
        WaitForSingleObject(timer, INFINITE);
    if (timer)
        CloseHandle(timer);
}

unsigned clock_message_age(void) {
    LONG age = (LONG)(GetTickCount() - (DWORD)GetMessageTime());
    return age > 0 ? (unsigned)age : 0;
}
