#include "core/os/memory.h"

#include <string.h>

void *memory_find(const void *bytes, size_t length, const void *part, size_t part_length) {
    return memmem(bytes, length, part, part_length);
}
