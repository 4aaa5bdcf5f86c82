#include "support/blocks.h"

#include <malloc.h>

size_t block_size(void *block) {
    return malloc_usable_size(block);
}

void blocks_spare_libuv(Allocator real) {
    (void)real;
}
