#include "core/os/memory.h"

#include <stdint.h>
#include <string.h>

/* Rabin and Karp's search. The hash of bytes b[0..n) is the sum of b[i] BASE^(n-1-i), so moving on by one
   byte takes one term off and puts one on. Bytes are compared only where the hashes agree. */
void *memory_find(const void *bytes, size_t length, const void *part, size_t part_length) {
    const uint64_t base = 0x100000001B3;
    const unsigned char *at = bytes, *wanted = part;
    if (part_length > length)
        return NULL;
    uint64_t hash = 0, wanted_hash = 0, leaving = 1;
    for (size_t i = 0; i < part_length; i++) {
        hash = hash * base + at[i];
        wanted_hash = wanted_hash * base + wanted[i];
        leaving *= base;
    }
    for (const unsigned char *last = at + (length - part_length);; at++) {
        if (hash == wanted_hash && memcmp(at, wanted, part_length) == 0)
            return (void *)at;
        if (at == last)
            return NULL;
        hash = hash * base + at[part_length] - at[0] * leaving;
    }
}
