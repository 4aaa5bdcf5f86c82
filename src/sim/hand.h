/* Picking up and letting go. Every onGrab(true) is followed by exactly one onGrab(false). */
#pragma once

#include "sim/sim.h"

void hand_grab(Sim *sim, Item *item);
void hand_release(Sim *sim);
/* Puts the held item where the hand is. */
void hand_carry(World *world);
