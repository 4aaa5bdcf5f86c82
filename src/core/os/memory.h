/* What standard C lacks for blocks of bytes. */
#pragma once

#include <stddef.h>

/* The first place where `part` occurs, or NULL. It takes linear time, where comparing at each place need not.
 */
void *memory_find(const void *bytes, size_t length, const void *part, size_t part_length);
