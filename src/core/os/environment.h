/* The environment variables that the program was started with. */
#pragma once

#include "core/os/path.h"

/* NULL for one that is unset or empty. */
const char *environment_get(const char *name);
/* Where temporary files belong. */
Path environment_temporary_folder(void);
