/* Particles as they are seen: balls, and the ropes and cloths that are drawn over them. */
#pragma once

#include "ui/stage.h"
#include "world/world.h"

/* The stage's view must be set. `highlighted` may be zero. */
void grains_draw(const World *world, double blend, const Grip *highlighted, Stage *stage);
