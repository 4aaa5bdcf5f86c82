/* Spheres sorted into cells. Space wraps round on each axis, so the table stays in proportion to their number
   however far apart they are. A grid is never changed once it is built. */
#pragma once

#include "base/array.h"
#include "particles/particles.h"

/* The grid owns nothing before, and after a failure. `gap` is the one that searches will use. */
bool grid_build(Grid *grid, const GridSlot *spheres, int count, double gap);
void grid_free(Grid *grid);

typedef struct Gathered {
    ARRAY(int) slots;
    int64_t work; /* grows with the rows and slots looked at */
} Gathered;

/* These replace `found` with the slots whose surfaces are within `gap` of a sphere's. In a crowd several
   times denser than spheres can pack they stop short, which keeps the work linear. False when out of memory.
 */
bool grid_gather(const Grid *grid, const GridSlot *sphere, double gap, Gathered *found);
/* For one of the grid's own. Of each pair, only one finds the other. */
bool grid_gather_partners(const Grid *grid, int slot, double gap, Gathered *found);

static inline bool grid_slots_are_near(const GridSlot *a, const GridSlot *b, double gap) {
    Vec3 apart = vec3_sub(a->position, b->position);
    double reach = (double)a->radius + b->radius + gap;
    return vec3_dot(apart, apart) < reach * reach;
}
