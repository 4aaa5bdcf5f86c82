/* cmocka, with the headers it needs first and the assertions that it lacks. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define assert_near(actual, expected, tolerance)                                                             \
    check_near((actual), (expected), (tolerance), #actual, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains((text), (part), __FILE__, __LINE__)

/* Opens a test function that needs no fixture. */
#define TEST(name) static void name(void **state __attribute__((unused)))

/* Whether this is Windows, in which case it prints why what follows is left out. */
bool skips_on_windows(const char *reason);

void check_near(double actual, double expected, double tolerance, const char *what, const char *file,
                int line);
void check_contains(const char *text, const char *part, const char *file, int line);
