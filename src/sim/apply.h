/* What each event does to a Sim. */
#pragma once

#include "sim/sim.h"

/* One from a file that cannot be carried out is logged at its line. */
void apply_event(Sim *sim, const Event *event);
