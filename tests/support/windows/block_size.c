#include "support/block_size.h"

#include <malloc.h>

size_t block_size(void *block) {
    return block ? _msize(block) : 0;
}
