#include "particles/quads.h"

#include <stdlib.h>
#include <string.h>

enum { COLORS = 32, UNCOLORED = COLORS - 1 };

bool quads_start(QuadMaker *maker, int particle_count) {
    maker->colors = calloc((size_t)particle_count, sizeof *maker->colors);
    return maker->colors != NULL;
}

void quads_free(QuadMaker *maker) {
    free(maker->colors);
}

static bool give_up(QuadMaker *maker, Pairs *rest) {
    if (maker->count == 0)
        return true;
    if (!shared_own(rest, rest->count + maker->count))
        return false;
    memcpy(rest->at + rest->count, maker->batch, (size_t)maker->count * sizeof(Pair));
    rest->count += maker->count;
    maker->count = 0;
    return true;
}

/* What is left over from each colour's last four waits for the next batch. */
bool quads_flush(QuadMaker *maker, Neighbours *into) {
    Pairs *quads = &into->quads;
    if (!shared_own(quads, quads->count + maker->count))
        return false;
    uint8_t chosen[QUADS_BATCH];
    int sizes[COLORS] = {0}, next[COLORS], ends[COLORS], count = maker->count;
    for (int i = 0; i < count; i++) {
        uint32_t *a = &maker->colors[maker->batch[i].a], *b = &maker->colors[maker->batch[i].b];
        int color = __builtin_ctz(~(*a | *b) | 1U << UNCOLORED);
        *a |= 1U << color;
        *b |= 1U << color;
        chosen[i] = (uint8_t)color;
        sizes[color]++;
    }
    sizes[UNCOLORED] = 0;
    for (int color = 0; color < COLORS; color++) {
        next[color] = quads->count;
        ends[color] = quads->count += sizes[color] / 4 * 4;
    }
    maker->count = 0;
    for (int i = 0; i < count; i++) {
        Pair pair = maker->batch[i];
        maker->colors[pair.a] = maker->colors[pair.b] = 0;
        if (next[chosen[i]] < ends[chosen[i]])
            quads->at[next[chosen[i]]++] = pair;
        else
            maker->batch[maker->count++] = pair;
    }
    return maker->count < QUADS_BATCH / 2 || give_up(maker, &into->rest);
}

bool quads_finish(QuadMaker *maker, Neighbours *into) {
    return quads_flush(maker, into) && give_up(maker, &into->rest);
}
