#include "engine/script/watchdog.h"

#include <errno.h>
#include <string.h>

/* Setting a hook visits every frame, which deep in a recursion takes longer than a timer tick. Done at every
   one, it would leave the script no time to reach the hook. */
enum { TIMER_TICKS_BETWEEN_HOOKS = 8 };

static void set_hook(Watchdog *watchdog) {
    watchdog->quiet_timer_ticks = TIMER_TICKS_BETWEEN_HOOKS;
    watchdog->hook_requested = 1;
    lua_sethook(watchdog->running, watchdog->hook, LUA_MASKCOUNT | watchdog->line_mask, 1);
}

void watchdog_request_hook(Watchdog *watchdog) {
    watchdog->hook_requested = 1;
    if (!(lua_gethookmask(watchdog->running) & LUA_MASKCOUNT))
        set_hook(watchdog);
}

static void timer_tick(void *context, int periods) {
    Watchdog *watchdog = context;
    if (!watchdog->running)
        return;
    watchdog->call_timer_ticks += periods;
    watchdog->busy_timer_ticks += periods;
    bool is_due = watchdog_is_overdue(watchdog) || watchdog->busy_timer_ticks > watchdog->busy_limit;
    if (is_due && (!watchdog->hook_requested || --watchdog->quiet_timer_ticks <= 0))
        set_hook(watchdog);
}

bool watchdog_start(Watchdog *watchdog, lua_Hook hook, Error *error) {
    if (!WATCHDOG_ENABLED)
        return true;
    watchdog->hook = hook;
    watchdog->timer = (CpuTimer){.callback = timer_tick, .context = watchdog};
    if (cpu_timer_start(&watchdog->timer, WATCHDOG_TIMER_TICK_SECONDS))
        return true;
    return error_set(error, "cannot start the timer that guards against endless loops: %s",
                     error_reason(errno));
}

void watchdog_stop(Watchdog *watchdog) {
    cpu_timer_stop(&watchdog->timer);
}
