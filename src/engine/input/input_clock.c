#include "engine/input/input_clock.h"

#include <math.h>

static const double STILL_MOVING = 0.02; /* seconds, at most, since a moving mouse last reported */

double input_clock_convert(InputClock *clock, uint32_t stamp, double now) {
    clock->stamp_time = clock->has_stamp ? clock->stamp_time + (int32_t)(stamp - clock->stamp) * 1e-3 : now;
    clock->stamp = stamp;
    clock->has_stamp = true;
    /* The first stamp had waited for an unknown time. No event lies in the future, so each one that has
       waited less corrects the present. */
    clock->lead = fmax(clock->lead, clock->stamp_time - now);
    return clock->stamp_time;
}

double input_clock_date(const InputClock *clock, double age, double now) {
    const double youngest = 0.02;
    return age < youngest || clock->has_stamp ? NAN : fmax(now - age, clock->record_time);
}

/* A mouse reports at a steady rate, so its motions are taken to have been evenly spaced. */
static void spread(InputEvent *events, int count, double from, double to) {
    int motions = 0, passed = 0;
    for (int i = 0; i < count; i++)
        motions += events[i].kind == INPUT_MOTION;
    for (int i = 0; i < count; i++) {
        passed += events[i].kind == INPUT_MOTION;
        events[i].time = passed < motions ? from + (to - from) * passed / motions : to;
    }
}

static double length_of(const InputEvent *motion) {
    return hypot((double)motion->motion.x, (double)motion->motion.y);
}

/* Into two on one line, of which the second lasts `seconds`. */
static void split_first_motion(const InputClock *clock, Input *input, double seconds) {
    if (!array_reserve(&input->events, input->events.count + 1))
        return;
    InputEvent *early = &input->events.at[0], *late = early + 1;
    memmove(late, early, (size_t)input->events.count++ * sizeof *early);
    float share = (float)(seconds / (late->time - clock->motion_time));
    early->time -= seconds;
    early->at.x -= (late->at.x - clock->motion_at.x) * share;
    early->at.y -= (late->at.y - clock->motion_at.y) * share;
    late->motion = (Point){late->motion.x * share, late->motion.y * share};
    early->motion = (Point){early->motion.x - late->motion.x, early->motion.y - late->motion.y};
}

/* Windows merges the motions that wait together. This is for such a motion that carries on a stroke. */
static void unmerge(const InputClock *clock, Input *input, bool is_dated) {
    const double slow_frame = 0.05, piece = 0.03;
    InputEvent *motion = input->events.at;
    if (input->events.count == 0 || motion->kind != INPUT_MOTION || clock->motion_speed == 0 ||
        clock->record_time - clock->motion_time > STILL_MOVING)
        return;
    /* A button cut it short at an unknown moment, so the stroke is taken to have kept its speed. */
    if (!is_dated && input->events.count > 1 && motion[1].kind == INPUT_KEY)
        motion->time = fmin(motion[1].time, clock->motion_time + length_of(motion) / clock->motion_speed);
    /* A report that comes so long after the last would pass for the end of a rest. */
    if (motion->time - clock->motion_time > slow_frame)
        split_first_motion(clock, input, piece);
}

static void note_last_motion(InputClock *clock, const Input *input) {
    double length = 0, before = clock->motion_time;
    for (int i = 0; i < input->events.count; i++) {
        const InputEvent *event = &input->events.at[i];
        if (event->kind == INPUT_MOTION) {
            length += length_of(event);
            clock->motion_at = event->at;
            clock->motion_time = event->time;
        }
    }
    if (clock->motion_time > before)
        clock->motion_speed = length / (clock->motion_time - fmax(before, clock->record_time - STILL_MOVING));
}

void input_clock_finish(InputClock *clock, Input *input, double now) {
    input->time = now + clock->lead;
    InputEvent *events = input->events.at;
    bool starts_dated = input->events.count > 0 && !isnan(events[0].time);
    double from = clock->record_time > 0 ? clock->record_time : input->time;
    for (int first = 0, end = 0; first < input->events.count; first = ++end) {
        while (end < input->events.count && isnan(events[end].time))
            end++;
        double to = end < input->events.count ? events[end].time : input->time;
        spread(&events[first], end - first, fmin(from, to), to);
        from = to;
    }
    if (!clock->has_stamp)
        unmerge(clock, input, starts_dated);
    note_last_motion(clock, input);
    clock->record_time = input->time;
}
