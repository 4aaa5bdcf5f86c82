/* The keyboard and mouse, as one tick sees them. */
#pragma once

#include "world/keys.h"

typedef struct Controls {
    KeySet down;
    KeySet pressed, released; /* since the last tick, so that a tap between two ticks is seen once */
    double mouse_x, mouse_y;  /* motion since the last tick, in counts; +y is down */
} Controls;

static inline void controls_set_key(Controls *controls, int key, bool down) {
    if (key_set_has(&controls->down, key) == down)
        return;
    key_set_put(&controls->down, key, down);
    key_set_put(down ? &controls->pressed : &controls->released, key, true);
}

static inline void controls_start_tick(Controls *controls) {
    *controls = (Controls){.down = controls->down};
}
