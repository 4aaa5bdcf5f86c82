/* Orders pairs into fours that share no particle, so that solving four at once equals solving them in turn.
   Pairs are coloured a batch at a time, which keeps each batch's particles in the nearest cache. */
#pragma once

#include "particles/particles.h"

enum { QUADS_BATCH = 1024 };

/* Zero-initialise one. */
typedef struct QuadMaker {
    uint32_t *colors; /* by particle: a bit for each colour that it has in this batch */
    Pair batch[QUADS_BATCH];
    int count;
} QuadMaker;

/* These are false when out of memory. They append to the `quads` and `rest` of `into`. */
bool quads_start(QuadMaker *maker, int particle_count);
bool quads_flush(QuadMaker *maker, Neighbours *into);
bool quads_finish(QuadMaker *maker, Neighbours *into);
void quads_free(QuadMaker *maker);

static inline bool quads_add(QuadMaker *maker, Pair pair, Neighbours *into) {
    maker->batch[maker->count++] = pair;
    return maker->count < QUADS_BATCH || quads_flush(maker, into);
}
