/* Where the files that ship with the program are. */
#pragma once

#include "core/os/file.h"

#define DATA_MISSING                                                                                         \
    "the files that come with the program are missing: unpack its whole archive, and start it from there"

/* The running program's own absolute path; empty if the system does not tell. */
Path data_program(void);
/* `relative` is a path in the checkout's layout: "assets", "scripts/lib". */
Path data_path(const char *relative);
