/* A run in a window. */
#pragma once

#include "app/options.h"

/* Runs until the window is closed, the program is interrupted or --ticks have passed, and then writes
   --screenshot. A fault, explained in the log, means that there is no window to be had or that the screenshot
   failed. The caller closes the session. */
Outcome window_run(const Options *options, Session *session);
