/* Windows' own functions take UTF-16. Their narrow forms stop at 260 bytes, which is 86 Japanese letters. */
#pragma once

#include "core/os/path.h"

#include <wchar.h>

typedef struct WidePath {
    wchar_t text[PATH_SIZE];
} WidePath;

/* With backslashes. Empty if it is too long. */
WidePath wide_path(const char *path);
