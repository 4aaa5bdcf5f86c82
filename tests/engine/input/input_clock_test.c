#include "engine/input/input_clock.h"
#include "support/check.h"

#include <math.h>

TEST(stamps_keep_their_spacing_across_the_wrap_and_none_lies_in_the_future) {
    InputClock clock = {0};
    double first = input_clock_convert(&clock, UINT32_MAX - 9, 100);
    double second = input_clock_convert(&clock, 30, 100);
    assert_near(second - first, 0.04, 1e-9);
    assert_near(input_clock_convert(&clock, 29, 100) - second, -0.001, 1e-9);
    Input input = {0};
    input_clock_finish(&clock, &input, 100.5);
    assert_near(input.time - second, 0.5, 1e-9);
}

TEST(motions_with_no_stamp_are_spread_over_the_frame) {
    InputClock clock = {0};
    input_clock_finish(&clock, &(Input){0}, 10);
    InputEvent events[] = {{INPUT_MOTION, .time = NAN}, {INPUT_KEY, .time = NAN},
                           {INPUT_MOTION, .time = NAN}, {INPUT_KEY, .time = 10.2},
                           {INPUT_MOTION, .time = NAN}, {INPUT_KEY, .time = NAN}};
    input_clock_finish(&clock, &(Input){.events = {events, COUNT_OF(events), COUNT_OF(events)}}, 10.5);
    const double expected[] = {10.1, 10.1, 10.2, 10.2, 10.5, 10.5};
    for (int i = 0; i < COUNT_OF(events); i++)
        assert_near(events[i].time, expected[i], 1e-9);
}

TEST(a_coarse_age_dates_only_what_waited_through_a_slow_frame) {
    InputClock clock = {0};
    input_clock_finish(&clock, &(Input){0}, 10);
    assert_near(input_clock_date(&clock, 0.047, 10.1), 10.053, 1e-9);
    assert_near(input_clock_date(&clock, 5, 10.1), 10, 0);
    assert_true(isnan(input_clock_date(&clock, 0.016, 10.1)));
}

/* One frame of a pointer that moves right at 500 pixels a second from time 10, and lets go at `release`. */
static void read_merged(InputClock *clock, Input *input, double now, double release) {
    double end = fmin(now, release), start = clock->record_time;
    InputEvent motion = {INPUT_MOTION, .at.x = (float)(500 * (end - 10)),
                         .motion.x = (float)(500 * (end - start)),
                         .time = input_clock_date(clock, now - end, now)};
    InputEvent button = {INPUT_KEY, KEY_MOUSE_LEFT, .time = motion.time};
    input->events.count = 0;
    assert_true(array_push(&input->events, motion) && (now < release || array_push(&input->events, button)));
    input_clock_finish(clock, input, now);
}

TEST(merged_motions_keep_to_the_stroke_at_any_frame_rate) {
    const double frames[] = {1 / 144.0, 1 / 60.0, 1 / 25.0, 1 / 5.0};
    for (int i = 0; i < COUNT_OF(frames) * 9; i++) {
        double frame = frames[i / 9], release = 10 + frame * (3.1 + 0.1 * (i % 9));
        InputClock clock = {0};
        Input input = {0};
        input_clock_finish(&clock, &input, 10);
        double gap = INFINITY, last = 10;
        for (int read = 1; read <= 4; read++) {
            read_merged(&clock, &input, 10 + read * frame, release);
            for (int j = 0; j < input.events.count && input.events.at[j].kind == INPUT_MOTION; j++) {
                assert_near(input.events.at[j].at.x, 500 * (input.events.at[j].time - 10), 0.01);
                gap = input.events.at[j].time - last;
                last = input.events.at[j].time;
            }
        }
        assert_true(gap <= 0.051); /* a longer one gives no speed */
        array_free(&input.events);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stamps_keep_their_spacing_across_the_wrap_and_none_lies_in_the_future),
        cmocka_unit_test(motions_with_no_stamp_are_spread_over_the_frame),
        cmocka_unit_test(a_coarse_age_dates_only_what_waited_through_a_slow_frame),
        cmocka_unit_test(merged_motions_keep_to_the_stroke_at_any_frame_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
