/* The processor-time timer, trials in a child process, and what each C library does its own way. */
#include "core/os/clock.h"
#include "core/os/cpu_timer.h"
#include "core/os/memory.h"
#include "core/os/subprocess.h"
#include "core/os/thread.h"
#include "support/check.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void count_periods(void *context, int periods) {
    *(volatile int *)context += periods;
}

TEST(the_timer_counts_work_and_not_sleep) {
    volatile int periods = 0;
    CpuTimer timer = {.callback = count_periods, .context = (void *)&periods};
    assert_true(cpu_timer_start(&timer, 0.05));
    clock_sleep(0.15);
    assert_int_equal(periods, 0);
    for (double start = clock_now(); periods < 2 && clock_now() - start < 30;)
        continue;
    cpu_timer_stop(&timer);
    assert_true(periods >= 2);
}

static void behave(const char *how) {
    if (how[0] == 'c')
        abort();
    if (how[0] == 't')
        __builtin_trap();
    while (how[0] == 'h')
        clock_now();
}

TEST(a_crash_or_a_hang_ends_only_the_child) {
    assert_true(subprocess_survives(behave, "return", 10));
    assert_false(subprocess_survives(behave, "crash", 10));
    assert_false(subprocess_survives(behave, "trap", 10));
    assert_false(subprocess_survives(behave, "hang", 1));
    assert_true(subprocess_survives(behave, "return", 10));
}

static void sum_curves(void *context) {
    double *sum = context;
    for (volatile int i = 1; i < 1000; i++)
        *sum = fmod(*sum * 3, 1) + sin(i * 0.7) + exp(i * 1e-3) + pow(i, 0.3) + log(i);
}

TEST(every_thread_computes_the_same_bits) {
    double here = 0, there = 0;
    sum_curves(&here);
    thread_join(thread_start(sum_curves, &there));
    assert_memory_equal(&here, &there, sizeof here);
}

TEST(a_power_of_ten_is_the_number_that_is_written_so) {
    for (volatile int exponent = -22; exponent <= 22; exponent++) {
        char written[16];
        snprintf(written, sizeof written, "1e%d", exponent);
        assert_near(pow(10, exponent), strtod(written, NULL), 0);
    }
}

TEST(a_search_for_bytes_agrees_with_strstr) {
    uint32_t random = 1;
    for (int round = 0; round < 5000; round++) {
        char text[2][16] = {{0}};
        for (int i = 0; i < 2; i++) {
            for (int at = 0; at < (i == 0 ? round % 13 : round % 5); at++)
                text[i][at] = (random = random * 1664525 + 1013904223) >> 31 ? 'a' : '\xE6';
        }
        assert_ptr_equal(memory_find(text[0], strlen(text[0]), text[1], strlen(text[1])),
                         strstr(text[0], text[1]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_timer_counts_work_and_not_sleep),
        cmocka_unit_test(a_crash_or_a_hang_ends_only_the_child),
        cmocka_unit_test(every_thread_computes_the_same_bits),
        cmocka_unit_test(a_power_of_ten_is_the_number_that_is_written_so),
        cmocka_unit_test(a_search_for_bytes_agrees_with_strstr),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
