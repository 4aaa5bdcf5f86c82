#include "core/os/windows/quarantine.h"

#include "core/base/array.h"

#include <stdint.h>
#include <string.h>
#include <windows.h>

enum { MOST_BYTES = 64 << 20, POISON = 0xDD };

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables)
static struct {
    bool is_started;
    ARRAY(void *) blocks;
    size_t bytes;
} held;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

void quarantine_start(void) {
    held.is_started = true;
}

static int compare_addresses(const void *first, const void *second) {
    uintptr_t a = (uintptr_t)(*(void *const *)first), b = (uintptr_t)(*(void *const *)second);
    return (a > b) - (a < b);
}

void quarantine_release(void) {
    if (held.blocks.count > 0)
        qsort((void *)held.blocks.at, (size_t)held.blocks.count, sizeof(void *), compare_addresses);
    for (int i = 0; i < held.blocks.count; i++) {
        if (i > 0 && held.blocks.at[i] == held.blocks.at[i - 1])
            TerminateProcess(GetCurrentProcess(), 1);
        free(held.blocks.at[i]);
    }
    held.blocks.count = 0;
    held.bytes = 0;
}

/* C++'s `operator delete(void *)`, which a program may replace. Its other forms call this one. */
void quarantine_delete(void *block) __asm__("_ZdlPv");
void quarantine_delete(void *block) {
    if (!held.is_started || !block || !array_push(&held.blocks, block)) {
        free(block);
        return;
    }
    size_t size = _msize(block);
    memset(block, POISON, size);
    held.bytes += size;
    if (held.bytes > MOST_BYTES)
        quarantine_release();
}
