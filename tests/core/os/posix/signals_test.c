#include "core/os/clock.h"
#include "core/os/subprocess.h"
#include "support/check.h"

#include <signal.h>
#include <stdlib.h>

static void behave(const char *how) {
    if (how[0] == 'c')
        abort();
    while (how[0] == 'h')
        clock_now();
}

TEST(the_verdict_holds_whatever_the_parent_did_with_signals) {
    sigset_t all, before;
    sigfillset(&all);
    signal(SIGCHLD, SIG_IGN);
    sigprocmask(SIG_SETMASK, &all, &before);
    assert_true(subprocess_survives(behave, "return", 10));
    assert_false(subprocess_survives(behave, "crash", 10));
    assert_false(subprocess_survives(behave, "hang", 1));
    sigprocmask(SIG_SETMASK, &before, NULL);
    signal(SIGCHLD, SIG_DFL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_verdict_holds_whatever_the_parent_did_with_signals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
