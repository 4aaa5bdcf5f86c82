#include "core/os/native.h"

#include <string.h>

const char NATIVE_SEPARATORS[] = "/";

Path native_tidy_path(const char *path) {
    Path tidy;
    snprintf(tidy.text, sizeof tidy.text, "%s", path);
    return tidy;
}

size_t native_root_length(const char *path) {
    return path[0] == '/' ? 1 : 0;
}

bool native_paths_equal(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}
