#include "support/blocks.h"

#include <malloc.h>
#include <uv.h>

size_t block_size(void *block) {
    return block ? _msize(block) : 0;
}

void blocks_spare_libuv(Allocator real) {
    uv_replace_allocator(real.malloc, real.realloc, real.calloc, real.free);
}
