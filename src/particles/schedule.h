/* Orders pairs into runs that share no particle, so that a run can be solved all at once.

   Each particle still meets its partners as in `for a, for b > a`. The result is that of those plain loops,
   whichever pairs out of contact are listed too, and so listing afresh does not jolt a pile at rest. */
#pragma once

#include "particles/particles.h"

enum { SCHEDULE_LONGEST_RUN = 32 };

/* Fills the empty `pairs` and `runs` of `into`, and spoils `found`, in which a < b. False when out of memory.
 */
bool schedule_pairs(Pair *found, int count, int particle_count, Neighbours *into);
