/* Finds what a press would grab. */
#pragma once

#include "ui/figures.h"
#include "ui/lens.h"

/* However small or far an item is, it can be grabbed this many pixels from its centre. */
enum { PICK_RADIUS = 16 };

/* The nearest grabbable item under the pointer, or NULL. Other items do not block it, as they may be glass.
 */
const Item *pick_item(const Figures *figures, const World *world, const Lens *lens, Point pointer);
