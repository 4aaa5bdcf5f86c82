/* Each system's own way to measure an allocation. */
#pragma once

#include <stddef.h>

/* Of a block from malloc, or 0 for NULL. */
size_t block_size(void *block);
