#include "core/os/clock.h"

#include <uv.h>

double clock_now(void) {
    return (double)uv_hrtime() * 1e-9;
}
