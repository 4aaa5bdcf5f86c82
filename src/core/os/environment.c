#include "core/os/environment.h"

#include <stdlib.h>
#include <uv.h>

/* uv_os_getenv would have every caller bring a buffer, and deal with a value that is too long for it. */
const char *environment_get(const char *name) {
    const char *value = getenv(name);
    return value && value[0] ? value : NULL;
}

Path environment_temporary_folder(void) {
    Path folder;
    bool is_known = uv_os_tmpdir(folder.text, &(size_t){sizeof folder.text}) == 0 && folder.text[0];
    return path_join(".", is_known ? folder.text : "/tmp");
}
