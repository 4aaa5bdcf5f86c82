/* What a test that stands in for malloc needs from each system. */
#pragma once

#include <stddef.h>

typedef struct Allocator {
    void *(*malloc)(size_t size);
    void *(*realloc)(void *block, size_t size);
    void *(*calloc)(size_t count, size_t size);
    void (*free)(void *block);
} Allocator;

/* Of a block from malloc, or 0 for NULL. */
size_t block_size(void *block);
/* Where libuv is linked statically its allocations would come to the test too, and it aborts when refused. */
void blocks_spare_libuv(Allocator real);
