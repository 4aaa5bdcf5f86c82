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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stamps_keep_their_spacing_across_the_wrap_and_none_lies_in_the_future),
        cmocka_unit_test(motions_with_no_stamp_are_spread_over_the_frame),
        cmocka_unit_test(a_coarse_age_dates_only_what_waited_through_a_slow_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
