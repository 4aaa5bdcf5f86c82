/* What is drawn on and around items: the name under the pointer, and the aim of the held one. */
#pragma once

#include "ui/grab.h"

void markers_draw_hover(const Figures *figures, const Item *item, const Lens *lens, Canvas *canvas);
/* The nose as an arrow, a plumb line to the ground, and the angles. */
void markers_draw_aim(const Grab *grab, const Figures *figures, const Item *item, const Lens *lens,
                      Stage *stage, Canvas *canvas);
