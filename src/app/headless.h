/* A run with no window. */
#pragma once

#include "app/options.h"

/* With --ticks as fast as it can, else in real time until interrupted. The caller closes the session. */
Outcome headless_run(const Options *options, Session *session);
