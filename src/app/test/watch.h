/* `itemlab test --watch`. */
#pragma once

#include "app/test/run.h"

/* Runs the tests, and again after each save, until a signal ends the process. Returns only on a failure. */
void test_watch(const TestOptions *options, Error *error);
