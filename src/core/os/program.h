/* How the program was started, and on what. */
#pragma once

#include <stdbool.h>

/* The first call of main. Afterwards the standard streams carry UTF-8 unchanged, and one that was left closed
   keeps failing, rather than becoming the next file that is opened. */
void program_start(void);
/* "Linux" or "Windows". */
const char *program_system(void);
/* Whether it has a terminal of its own that will vanish with it, as after a double click on Windows. */
bool program_is_from_desktop(void);
/* Keeps such a terminal, so that a failure can be read. */
void program_hold_terminal(void);
