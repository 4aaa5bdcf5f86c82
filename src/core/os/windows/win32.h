/* What the files of this folder share. */
#pragma once

#include "core/os/path.h"

#include <stdint.h>
#include <windows.h>

/* Windows' own functions take UTF-16. */
typedef struct WidePath {
    wchar_t text[PATH_SIZE];
} WidePath;

/* With backslashes. Empty if it is too long. */
WidePath wide_path(const char *path);

/* The processor time that a thread has used, in Windows' unit of 100 ns. */
int64_t thread_time_used(HANDLE thread);
