/* Tries a function in a child process, to learn whether it crashes or hangs without sharing its fate. */
#pragma once

#include <stdbool.h>

/* `function` must need nothing but its argument, which is at most a path. Whether it returns within that much
   processor time. What it does to memory is lost, and so is what it writes to stderr. True, too, when no
   process can be made. */
bool subprocess_survives(void (*function)(const char *argument), const char *argument, int seconds);
