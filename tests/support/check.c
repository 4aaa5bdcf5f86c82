#include "support/check.h"

#include "core/os/program.h"

#include <math.h>
#include <string.h>

bool skips_on_windows(const char *reason) {
    bool is_windows = strcmp(program_system(), "Windows") == 0;
    if (is_windows)
        print_message("Skipped: %s\n", reason);
    return is_windows;
}

void check_near(double actual, double expected, double tolerance, const char *what, const char *file,
                int line) {
    if (fabs(actual - expected) <= tolerance)
        return;
    print_error("%s is %.17g, expected %.17g within %g\n", what, actual, expected, tolerance);
    _fail(file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (text && strstr(text, part))
        return;
    print_error("expected \"%s\" in:\n%s\n", part, text ? text : "(null)");
    _fail(file, line);
}
