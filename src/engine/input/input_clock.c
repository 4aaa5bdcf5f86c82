#include "engine/input/input_clock.h"

#include <math.h>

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

void input_clock_finish(InputClock *clock, Input *input, double now) {
    input->time = now + clock->lead;
    InputEvent *events = input->events.at;
    double from = clock->record_time > 0 ? clock->record_time : input->time;
    for (int first = 0, end = 0; first < input->events.count; first = ++end) {
        while (end < input->events.count && isnan(events[end].time))
            end++;
        double to = end < input->events.count ? events[end].time : input->time;
        spread(&events[first], end - first, fmin(from, to), to);
        from = to;
    }
    clock->record_time = input->time;
}
