/* Gives an input record its times. A window system may stamp events in milliseconds, on a clock of its own
   that wraps around. Zero-initialise an InputClock. */
#pragma once

#include "engine/input/input.h"

#include <stdint.h>

typedef struct InputClock {
    bool has_stamp;
    uint32_t stamp; /* the last one */
    double stamp_time;
    double lead;        /* of input time over the caller's clock */
    double record_time; /* of the last record */
    Point motion_at;
    double motion_time, motion_speed; /* of the last motion; the speed is in counts a second */
} InputClock;

/* The time of a stamp that was read at `now`. Two times differ by exactly what their stamps do. */
double input_clock_convert(InputClock *clock, uint32_t stamp, double now);
/* The time of an event that is `age` seconds old by a clock that ticks 64 times a second. NAN if that is too
   young to tell more than the frame does. */
double input_clock_date(const InputClock *clock, double age, double now);
/* Sets the time of a record that was read at `now`, and of each of its events whose time is NAN. Where the
   system has merged a slow frame's motions into one, it may split that in two. */
void input_clock_finish(InputClock *clock, Input *input, double now);
