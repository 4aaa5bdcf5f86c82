/* SDL's events, as the plain input record. Gamepads are opened as they are plugged in, and all act as one. */
#pragma once

#include "core/os/path.h"
#include "engine/input/input_clock.h"

/* Looking for devices can take a while, so call this after the first frame. Without it, or when it fails,
 * there are no gamepad events. */
void events_start_gamepads(void);
/* Makes the mouse's events tell how long they waited in Windows' queue. SDL stamps them as it takes them. */
void events_date_by_message(void);
/* Empties SDL's queue into `input`. `scale` is window coordinates per logical pixel. A file that is dropped
 * on the window is written to `dropped`. */
void events_read(Input *input, InputClock *clock, float scale, Path *dropped);
