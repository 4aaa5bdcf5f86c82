/* Shows what scripts drew with `draw` and `hud`, moving smoothly between ticks. */
#pragma once

#include "ui/lens.h"
#include "world/sketch.h"

void strokes_draw(const Sketch *sketch, double blend, const Lens *lens, Stage *stage, Canvas *canvas);
